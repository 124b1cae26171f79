//! The frozen campaigns that every release must open, and the examples in `saves/`.
//!
//! Each was made from the script beside it, by `cargo test --test suite remake -- --ignored`, which
//! makes whichever folders are missing. Once released, a frozen campaign is never remade.

use std::collections::BTreeSet;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use stakes::{
    campaign::{
        history::{Actor, Change, Entries, EntryKind},
        store::WorkingCopy,
    },
    games::{cortex, xx24},
    table::{self, Name},
};

use super::*;

/// Each with its game, and the game that it began in. One is the same game's of the format before,
/// played on, if there is such a one.
const FROZEN: [(&str, RuleSet, RuleSet); 7] = [
    ("tests/fixtures/format-1/firefly", RuleSet::Firefly, RuleSet::Xx24),
    ("tests/fixtures/format-1/2400", RuleSet::Xx24, RuleSet::Firefly),
    ("tests/fixtures/format-2/firefly", RuleSet::Firefly, RuleSet::Xx24),
    ("tests/fixtures/format-2/2400", RuleSet::Xx24, RuleSet::Firefly),
    ("tests/fixtures/format-3/firefly", RuleSet::Firefly, RuleSet::Xx24),
    ("tests/fixtures/format-3/2400", RuleSet::Xx24, RuleSet::Firefly),
    ("tests/fixtures/format-3/cortex", RuleSet::Cortex, RuleSet::Firefly),
];

const EXAMPLES: [(&str, RuleSet); 3] = [
    ("saves/the-salt-road", RuleSet::Firefly),
    ("saves/dead-air", RuleSet::Xx24),
    ("saves/the-last-crossing", RuleSet::Cortex),
];

/// A copy, which opens without a fault as the campaign that its `campaign.ron` holds.
fn opened(path: &str, rules: RuleSet) -> (Table, Session) {
    let table = copy_of(&in_project(path));
    assert_sound(&table.folder);
    let saved = WorkingCopy::read(&read(table.folder.working_copy()), &table.folder.working_copy())
        .unwrap();
    let mut session = screen(&table);
    assert_eq!(
        (session.entry(), session.campaign(), saved.campaign.rules()),
        (saved.entry, &saved.campaign, rules)
    );
    assert_eq!((session.take_warnings().len(), session.trouble()), (0, None));
    (table, session)
}

#[test]
fn a_frozen_campaign_opens_and_undoes_to_its_start() {
    for (path, rules, first_rules) in FROZEN {
        let (table, session) = opened(path, rules);
        assert!(session.entry() > FILE);
        assert!(log(&session).contains(&"The doors are welded shut.".to_owned()));
        let mut session = table.open();
        while session.run("undo", Actor::Gm).is_ok() {}
        // Only `allow` takes a subject off the safety lists.
        let mut start = Campaign::new(Name::fixed("Test"), first_rules);
        start.safety.keep_subjects_of(&session.campaign().safety);
        assert_eq!(*session.campaign(), start);
        assert_sound(&table.folder);
    }
}

/// The variants of the enum that `T` is or starts with, from the parser's complaint about one that
/// it lacks.
fn variants<T: DeserializeOwned>(unknown: &str) -> BTreeSet<String> {
    match ron::from_str::<T>(unknown).err().map(|error| error.code) {
        Some(ron::Error::NoSuchEnumVariant { expected, .. }) => {
            let older_names = ["Hotkeys", "Firefly", "FireflySheet", "FireflyStanding"];
            expected
                .iter()
                .filter(|it| !older_names.contains(it))
                .map(|&it| it.to_owned())
                .collect()
        }
        other => panic!("{other:?}"),
    }
}

fn variant(value: &impl Serialize) -> String {
    match serde_json::to_value(value).unwrap() {
        Value::String(name) => name,
        Value::Object(fields) => fields.keys().next().unwrap().clone(),
        Value::Array(items) => variant(&items[0]),
        other => panic!("{other}"),
    }
}

/// Those of each format begin with the whole of those of the one before.
#[test]
fn the_frozen_campaigns_use_every_kind_of_entry_event_and_change() {
    let mut unused = [
        variants::<Change>("(Unknown"),
        variants::<cortex::Event>("Unknown"),
        variants::<xx24::Event>("Unknown"),
    ];
    for &(path, rules, _) in FROZEN.iter().filter(|(path, ..)| path.contains("format-3")) {
        let [changes, cortex_events, xx24_events] = &mut unused;
        let [mut kinds, mut events, mut story_events] = [
            variants::<EntryKind>("Unknown"),
            variants::<table::Event>("Unknown"),
            variants::<table::StoryEvent>("Unknown"),
        ];
        let journal =
            Journal::open(&Folder::new(in_project(path)), Arc::new(disks::Unsynced)).unwrap();
        for entry in (1..).map_while(|number| journal.entry(number)) {
            kinds.remove(&variant(&entry.kind));
            changes.retain(|kind| !entry.changes.iter().any(|it| variant(it) == *kind));
            for event in &entry.events {
                events.remove(&variant(event));
                match event {
                    table::Event::Cortex(event) => cortex_events.remove(&variant(event)),
                    table::Event::Xx24(event) => xx24_events.remove(&variant(event)),
                    table::Event::Story(event) => story_events.remove(&variant(event)),
                    _ => false,
                };
            }
        }
        // Prime's need only use what is its own.
        let other_game = match rules {
            RuleSet::Firefly => "Xx24",
            RuleSet::Xx24 => "Cortex",
            RuleSet::Cortex => continue,
        };
        assert_eq!(
            (kinds, events, story_events),
            ([].into(), [other_game.to_owned()].into(), [].into()),
            "unused in {path}"
        );
    }
    assert_eq!(unused, [const { BTreeSet::new() }; 3], "unused");
}

#[test]
fn a_frozen_campaign_is_whole_in_its_journal_alone() {
    for (path, rules, _) in FROZEN {
        let (table, session) = opened(path, rules);
        fs::remove_file(table.folder.working_copy()).unwrap();
        session::restore(table.folder.clone(), table.env()).unwrap();
        assert_eq!(table.open().campaign(), session.campaign(), "{path}");
    }
}

#[test]
fn an_example_opens_with_some_play_to_undo() {
    for (path, rules) in EXAMPLES {
        let (_table, mut session) = opened(path, rules);
        assert_eq!(session.campaign().title, session::sample(rules).0);
        ["undo"; 5].iter().for_each(|command| act(&mut session, command));
    }
}

#[test]
#[ignore = "writes into the project"]
fn remake() {
    for (place, (path, rules, first_rules)) in FROZEN.into_iter().enumerate() {
        let earlier = FROZEN[..place].iter().rfind(|(_, game, _)| *game == rules);
        let played_on = earlier.map(|(earlier, ..)| copy_of(&in_project(earlier)));
        make(path, played_on.unwrap_or_else(|| Table::empty(first_rules)));
    }
    for (path, rules) in EXAMPLES {
        make(path, Table::sample(rules));
    }
}

fn make(path: &str, table: Table) {
    if in_project(path).exists() {
        return;
    }
    play(path, &table);
    let mut made = files(table.folder.path());
    made.retain(|name, _| !name.ends_with(".lock") && !name.ends_with(Folder::PLAYERS));
    write_files(&in_project(path), &made);
}

/// In a script, `# edit FROM ... TO => NEW` replaces that stretch of `campaign.ron` by hand,
/// `# pack NAME` adds a test pack, `# prep MARKDOWN` imports a line of prep,
/// `# seat NAME: COMMAND` is done from that character's seat, and `# fill` writes long pages and
/// then notes, until the journal begins a file with no copy of the campaign.
fn play(path: &str, table: &Table) {
    let mut session = screen(table);
    for line in read(in_project(&format!("{path}.txt"))).lines() {
        table.wait(40);
        if let Some((from, rest)) =
            line.strip_prefix("# edit ").and_then(|it| it.split_once(" ... "))
        {
            let ((to, new), text) =
                (rest.split_once(" => ").unwrap(), read(table.folder.working_copy()));
            let stretch = &text[text.find(from).unwrap()..];
            edit(table, &stretch[..stretch.find(to).unwrap() + to.len()], new);
            assert!(session.refresh().unwrap() && session.trouble().is_none(), "{line}");
        }
        if let Some(name) = line.strip_prefix("# pack ") {
            session.submit(crate::packs::fixture(name).adding().into(), Actor::Gm).unwrap();
        }
        if let Some(markdown) = line.strip_prefix("# prep ") {
            let rules = session.campaign().rules();
            let prep = stakes::exchange::import::read(
                markdown,
                rules,
                stakes::exchange::import::ImportKind::Prep,
                "prep",
            )
            .unwrap();
            session.submit(prep.action.into(), Actor::Gm).unwrap();
        }
        if let Some((name, command)) =
            line.strip_prefix("# seat ").and_then(|it| it.split_once(": "))
        {
            let seated =
                session.campaign().characters.iter().find(|it| &**it.name() == name).unwrap().id;
            session.run(command, Actor::Seat(seated)).unwrap();
        }
        if line == "# fill" {
            let prose = "The tide is out. ".repeat(580);
            (1..=4).for_each(|page| act(&mut session, &format!("page Tides {page}: {prose}")));
            (session.entry()..=FILE).for_each(|_| act(&mut session, "note The ferry is late."));
            assert_has(&read(journal_file(table, FILE + 1)), "\n() // ");
        }
        stakes::command::script_lines(line).for_each(|command| act(&mut session, command));
    }
}
