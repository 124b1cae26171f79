//! Campaigns of older formats: reading leaves them as they are, and playing on upgrades them.

use stakes::campaign::history::Entries;

use super::{
    disks::{failing_each_step, moments},
    *,
};

/// Its last file holds entries 129 to 136, and the bank is at 9.
fn released() -> Table {
    copy_of(&in_project("tests/fixtures/format-1/firefly"))
}

/// The files that cannot be made again.
fn saved(table: &Table) -> Files {
    let mut all = files(table.folder.path());
    all.retain(|path, _| !path.ends_with(".lock") && !path.ends_with(Folder::PLAYERS));
    all
}

fn without_checksums(journal: &str) -> String {
    journal
        .lines()
        .flat_map(|line| [line.rsplit_once(" // ").unwrap_or((line, "")).0, "\n"])
        .collect()
}

fn lone() -> Table {
    let table = released();
    fs::remove_dir_all(table.folder.journal()).unwrap();
    table
}

#[test]
fn reading_rewrites_neither_the_journal_nor_the_working_copy() {
    for table in [released(), lone()] {
        let before = saved(&table);
        for verb in ["show", "log", "export", "check", "restore"] {
            assert_eq!(ended(table.stakes(verb, &[]), 0).1, "");
        }
        ended(table.stakes("do", &["pp nobody: 1"]), 1);
        let mut screen = screen(&table);
        assert!(!screen.refresh().unwrap());
        refusal(&mut screen, "redo");
        assert!(table.folder.players_are_shown(&screen.public()));
        drop(screen);
        assert_eq!(saved(&table), before);
    }
}

#[test]
fn playing_on_leaves_full_files_alone_and_keeps_every_line_of_the_last() {
    let table = released();
    let [first, last] = [1, FILE + 1].map(|first| read(journal_file(&table, first)));
    assert_eq!(table.run(&["pp gm: +1"]).entry(), 137);
    assert_eq!(read(journal_file(&table, 1)), first);
    let upgraded = without_checksums(&read(journal_file(&table, FILE + 1)));
    assert!(upgraded.starts_with(&(last.replacen("(format:1)", "(format:3)", 1) + "(n:137,")));
    assert_has(&read(table.folder.working_copy()), "format: 3,");
    assert_eq!(bank(&table.open()), 10);
    assert_sound(&table.folder);
}

#[test]
fn a_lone_file_gets_its_journal_with_the_first_action() {
    let table = lone();
    table.run(&["pp gm: +1"]);
    assert_eq!((table.open().entry(), bank(&table.open())), (2, 10));
    assert_sound(&table.folder);
}

#[test]
fn a_hand_edit_of_format_1_is_taken_up_once() {
    let table = released();
    edit(&table, "bank: 9", "bank: 20");
    table.run(&["pp gm: +1"]);
    assert_eq!((table.open().entry(), bank(&table.open())), (138, 21));
}

#[test]
fn a_kill_or_a_failure_during_the_upgrade_leaves_no_new_entry_in_an_old_file() {
    let verify = |table: &Table| {
        let last = read(journal_file(table, FILE + 1));
        let has_action =
            last.contains("(n:137,") && last.trim_end().len() - last.rfind(')').unwrap() == 13;
        assert!(last.starts_with("(format:3)") || !last.contains("(n:137,"));
        assert!(bank(&table.open()) == 9 || has_action);
        table.run(&["note On"]);
        assert_sound(&table.folder);
    };
    let table = released();
    for files in moments(table.folder.path(), |disk| act(&mut open_on(&table, disk), "pp gm: 1")) {
        verify(&left_with(&files));
    }
    failing_each_step(|disk| {
        let table = released();
        let mut screen = screen_on(&table, disk);
        act(&mut screen, "pp gm: 1");
        screen.refresh().unwrap();
        assert_eq!((screen.trouble(), bank(&table.open())), (None, 1));
        verify(&table);
    });
}

#[test]
fn an_older_file_with_a_garbled_first_line_keeps_its_entries() {
    let table = released();
    replace_in(journal_file(&table, FILE + 1), "(format:1)", "(f?rmat:1)");
    assert_eq!(table.run(&["pp gm: +1"]).entry(), 137);
    assert_eq!(bank(&table.open()), 10);
}

/// A lone file of format 2, with Ida's and Jo's effects as that release saved them.
fn with_old_effects(triggers: &str, on_ida: &str, on_jo: &str) -> Table {
    let table = Table::empty(RuleSet::Firefly);
    let crew = |id: u32, name: &str, triggers: &str, boosts: &str| {
        format!(
            "(id: \"#{id}\", profile: (name: \"{name}\", role: Player), stats: Firefly(sheet: (traits: \
             [(kind: Skill, name: \"Influence\", die: d8)], triggers: [{triggers}]), standing: \
             (points: 3, boosts: [{boosts}])))"
        )
    };
    let (ida, jo) = (crew(1, "Ida", triggers, on_ida), crew(2, "Jo", "", on_jo));
    let campaign = format!("(title: \"Old\", game: Firefly(()), characters: [{ida}, {jo}])");
    fs::remove_dir_all(table.folder.journal()).unwrap();
    fs::write(table.folder.working_copy(), format!("(\nformat: 2,\ncampaign: {campaign})"))
        .unwrap();
    table
}

fn effects_left(table: &Table, command: &str) -> usize {
    let session = table.run(&[command]);
    stakes::games::cortex::members(&session.campaign().characters)
        .map(|it| it.standing.boosts.len())
        .sum()
}

const STEPPED_UP: &str = r#"(name: "Influence", change: Up, lasts: Scene)"#;
const TAGGED: &str =
    r#"(name: "Tag", costs: [Points(1)], effects: [Boost(Up, "Influence")], lasts: Scene)"#;

#[test]
fn an_old_effect_is_paid_for_once_and_ends_with_its_trigger() {
    let table = with_old_effects(TAGGED, STEPPED_UP, "");
    assert_has(&refusal(&mut table.open(), "trigger ida: tag"), "still in force");
    for command in ["end ida: tag", "remove ida: tag"] {
        assert_eq!(effects_left(&with_old_effects(TAGGED, STEPPED_UP, ""), command), 0);
    }
}

#[test]
fn an_old_effect_on_someone_else_ends_with_its_trigger() {
    let gift =
        r#"(name: "Gift", text: "Spend 1 PP to step up an ally's Influence for the scene.")"#;
    for effect in [STEPPED_UP.to_owned(), STEPPED_UP.replace(')', r#", from: "Gift")"#)] {
        assert_eq!(effects_left(&with_old_effects(gift, "", &effect), "end ida: gift"), 0);
    }
}

#[test]
fn an_old_effect_that_is_not_plainly_a_triggers_outlives_it() {
    let twins = format!("{TAGGED}, {}", TAGGED.replace("Tag", "Twin"));
    assert_eq!(effects_left(&with_old_effects(&twins, STEPPED_UP, ""), "remove ida: tag"), 1);
    assert_eq!(effects_left(&with_old_effects(TAGGED, "", STEPPED_UP), "remove ida: tag"), 1);
}

#[test]
fn entries_without_their_rolls_ids_are_read_with_the_ids_that_they_would_have_had() {
    let setting = "pc Ivo\nadd ivo: Fight d8\nscene Quay";
    let table = Table::from_script(stakes::table::Name::fixed("Test"), RuleSet::Firefly, setting);
    let played = [
        ("set d6 = 5", &[2][..]),
        ("note Between", &[]),
        ("raise ivo: fight = 6", &[2]),
        ("set d6 = 3", &[2, 5]),
        ("undo", &[]),
        ("settle", &[2]),
        ("set d6 = 4", &[8]),
        ("raise ivo: fight = 2", &[8]),
        ("reopen 2", &[8, 2]),
        ("settle", &[2]),
    ];
    drop(table.run(&played.map(|(command, _)| command)));
    let ids = || -> Vec<Vec<u64>> {
        let journal = Journal::open(&table.folder, Arc::new(disks::Unsynced)).unwrap();
        let of_entry = |number| {
            let entry = journal.entry(number).unwrap();
            let mut ids: Vec<u64> = entry.rolls.iter().flatten().map(|id| id.0).collect();
            ids.dedup();
            ids
        };
        (2..).take(played.len()).map(of_entry).collect()
    };
    assert_eq!(ids(), played.map(|(_, ids)| ids));
    for rest in read(journal_file(&table, 1)).split(",rolls:[").skip(1) {
        forge(&table, 1, &format!(",rolls:[{}]", rest.split_once(']').unwrap().0), "");
    }
    assert!(!read(journal_file(&table, 1)).contains("rolls:"));
    assert_eq!(ids(), played.map(|(_, ids)| ids));
}
