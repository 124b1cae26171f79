//! The stated limits, and text that could steer a terminal.

use stakes::{
    campaign::store::{self, read_players},
    table::limits,
};

use super::*;

#[test]
fn the_documented_limits_are_the_programs() {
    let documented: Vec<(&str, u64)> = (include_str!("../../../docs/reference/limits.md").lines())
        .filter_map(|line| {
            let (what, most) = line.strip_prefix("| ")?.strip_suffix(" |")?.split_once(" | ")?;
            let (number, unit) = most.split_once(' ').unwrap_or((most, ""));
            let shift = [("", 0), ("MB", 20), ("GB", 30)].into_iter().find(|it| it.0 == unit)?.1;
            Some((what, number.replace(',', "").parse::<u64>().ok()? << shift))
        })
        .collect();
    let actual = [
        ("Dice in", limits::POOL as u64),
        ("Sides", limits::SIDES.into()),
        ("Plot points", limits::POINTS.into()),
        ("Credits", limits::CREDITS.into()),
        ("A counter", limits::COUNT as u64),
        ("Packs", limits::PACKS as u64),
        ("Draws within", limits::DRAW_DEPTH as u64),
        ("Length of a name", limits::NAME as u64),
        ("Length of a note", limits::TEXT as u64),
        ("Length of a command", limits::COMMAND as u64),
        ("Characters", limits::CHARACTERS as u64),
        ("Entries of one list", limits::LIST as u64),
        ("Prepared scenes", limits::PLANS as u64),
        ("Pages", limits::PAGES as u64),
        ("Scenes that run", limits::SCENES as u64),
        ("Extras", limits::MOB as u64),
        ("Segments", limits::SEGMENTS.into()),
        ("Beats", limits::BEATS.into()),
        ("Size of `campaign.ron`", limits::FILE),
        ("Size of a picture", limits::PICTURE),
        ("Size of one file of the journal", limits::JOURNAL_FILE),
        ("Levels of nesting", limits::NESTING as u64),
    ];
    let declared = include_str!("../../../src/table/limits.rs").matches("pub const").count();
    assert_eq!((documented.len(), actual.len()), (declared, declared));
    for (row, limit) in documented.iter().zip(actual) {
        assert!(row.0.starts_with(limit.0) && row.1 == limit.1, "{row:?} is not {limit:?}");
    }
}

#[test]
fn what_is_at_a_limit_is_saved_and_what_is_past_it_is_refused_with_the_limit() {
    type Command = fn(usize) -> String;
    let cases: [(RuleSet, usize, Command); 11] = [
        (RuleSet::Firefly, limits::POOL, |n| format!("set {n}d12")),
        (RuleSet::Firefly, limits::POOL, |n| format!("roll {n}d6")),
        (RuleSet::Firefly, limits::SIDES.into(), |n| format!("table Loot: 1 Salt, 2-{n} Seed")),
        (RuleSet::Firefly, limits::POINTS as usize, |n| format!("pp bao: {n}")),
        (RuleSet::Xx24, limits::CREDITS as usize, |n| format!("credits bao: {n}")),
        (RuleSet::Firefly, limits::NAME, |n| format!("pc {}", "长".repeat(n))),
        (RuleSet::Firefly, limits::TEXT, |n| format!("note {}", "🚀".repeat(n))),
        (RuleSet::Firefly, limits::COMMAND, |n| format!("{:n$}", "luck")),
        (RuleSet::Firefly, limits::MOB, |n| format!("extra Thug d6 x{n}")),
        (RuleSet::Firefly, limits::SEGMENTS.into(), |n| format!("clock Alarm: {n}")),
        (RuleSet::Firefly, limits::LIST, |n| {
            format!(
                "add bao: {}",
                (0..n).map(|it| format!("specialty S{it}")).collect::<Vec<_>>().join(", ")
            )
        }),
    ];
    for (rules, most, command) in cases {
        let table = Table::empty(rules);
        let mut session = table.run(&["pc Bao"]);
        let before = files(table.folder.path());
        assert_has(&refusal(&mut session, &command(most + 1)), &most.to_string());
        assert_eq!(files(table.folder.path()), before);
        act(&mut session, &command(most));
        assert_eq!((table.open().entry(), table.open().campaign()), (3, session.campaign()));
        assert_sound(&table.folder);
    }
}

#[test]
fn hero_dice_keep_to_the_limit_of_a_list() {
    let grants = "\ngrant bao: d6".repeat(limits::LIST);
    let table = Table::from_script(
        stakes::table::Name::fixed("Test"),
        RuleSet::Firefly,
        &format!("pc Bao{grants}"),
    );
    let mut session = table.open();
    assert_has(&refusal(&mut session, "grant bao: d6"), &limits::LIST.to_string());
    for command in ["set d4 = 2", "raise bao: d10 d10 = 9 9", "settle"] {
        act(&mut session, command);
    }
    assert_sound(&table.folder);
    assert_eq!(table.open().campaign(), session.campaign());
}

#[test]
fn a_cast_at_its_limit_loads_and_takes_no_more() {
    let table = Table::empty(RuleSet::Xx24);
    let character =
        |it| format!("(id: \"#{it}\", profile: (name: \"N{it}\", role: Major), stats: Xx24()),");
    edit(
        &table,
        "characters: [",
        &format!("characters: [{}", (1..=limits::CHARACTERS).map(character).collect::<String>()),
    );
    assert_has(&refusal(&mut table.open(), "npc One More"), "1000");
}

#[test]
fn a_huge_or_deeply_nested_file_is_refused_briefly_and_can_be_restored() {
    let table = small_table();
    let sound = read(table.folder.working_copy());
    let grow =
        |path, length| fs::File::options().write(true).open(path).unwrap().set_len(length).unwrap();
    for filler in ["(", "[", "Some(", "/*", "x"] {
        fs::write(
            table.folder.working_copy(),
            sound.replace("roll: ", &format!("roll: {}", filler.repeat(100_000))),
        )
        .unwrap();
        assert!(open_error(&table).len() < 1000);
    }
    grow(table.folder.working_copy(), limits::FILE + 1);
    assert_has(&open_error(&table), "past the limit of 16 MB");
    session::restore(table.folder.clone(), table.env()).unwrap();
    assert_eq!(read(table.folder.working_copy()), sound);

    grow(journal_file(&table, 1), limits::JOURNAL_FILE + 1);
    assert!(matches!(
        Session::open(table.folder.clone(), table.env()),
        Err(store::Error::TooLarge { .. })
    ));
}

/// Raw, and as RON escapes.
const STEERING: [&str; 2] = [
    "\u{1b}[2J\u{1b}]0;title\u{7}\u{202E}\u{2066}\u{9b}",
    r"\u{1b}[2J\u{1b}]0;title\u{7}\u{202E}\u{2066}\u{9b}",
];

#[track_caller]
fn assert_plain(text: &str) {
    let steers = |c: char| {
        (c.is_control() && c != '\n')
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    assert!(!text.contains(steers), "{text:?}");
}

#[test]
fn nothing_typed_or_edited_into_a_file_can_steer_a_terminal() {
    for steering in STEERING {
        let table = small_table();
        let printed = |verb, args: &[&str], code| {
            let (out, error) = ended(table.stakes(verb, args), code);
            assert_plain(&(out.clone() + &error));
            out
        };
        replace_in(table.folder.players(), "Bao joins", &format!("Bao{steering} joins"));
        assert_has(
            &read_players(&table.folder.players()).unwrap_err().to_string(),
            "control characters",
        );

        edit(&table, "\"Bao\"", &format!("\"Wen{steering}\""));
        forge(&table, 1, "The vault", &format!("The safe{steering}"));
        printed("restore", &["--take-file"], 0);
        printed(
            "do",
            &[&format!("note Typed{}", STEERING[0]), &format!("pp {}x: 1", STEERING[0])],
            1,
        );
        for args in [&[][..], &["--json"], &["--players"]] {
            assert_has(&printed("show", args, 0), "Wen");
            assert_has(&printed("log", args, 0), "Typed");
        }
        assert_has(&printed("log", &[], 0), "The safe");

        edit(&table, "role: Player", &format!("role: {steering}"));
        printed("check", &[], 1);
        assert_plain(&open_error(&table));
    }
}

#[cfg(unix)] // Windows allows no control character in a name.
#[test]
fn nor_can_the_name_of_a_folder() {
    let table = Table::vacant();
    let path = table.scratch.path().join(format!("x{}", STEERING[0]));
    for (args, code) in
        [(&["show"][..], 1), (&["new", "--rules", "2400"], 0), (&["new", "--rules", "2400"], 1)]
    {
        let (out, error) = ended(table.binary().args(args).arg(&path).output().unwrap(), code);
        assert_plain(&(out + &error));
    }
}

#[test]
fn the_bound_on_the_working_copys_size_holds() {
    let table = small_table();
    let mut session = table.open();
    let size_after = |before, session: &Session| {
        let journal = Journal::open(&table.folder, Arc::new(disks::Unsynced)).unwrap();
        let entry = Entry::clone(&journal.head().unwrap()).into();
        store::WorkingCopy::size_after(before, &entry, session.campaign(), Path::new("")).unwrap()
    };
    for command in ["set 30d4", "extra Thug d6 x30", "fight thug", "table Loot: a, b, c, d, e, f"] {
        let before = read(table.folder.working_copy()).len();
        act(&mut session, command);
        let after = read(table.folder.working_copy()).len();
        assert!(size_after(before, &session) >= after, "{command}");
        // Near the limit it is measured, and so comes down again.
        assert!((after..after + 300).contains(&size_after(limits::FILE as usize, &session)));
    }
}
