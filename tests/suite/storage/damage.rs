//! `check`, `restore`, damaged journals and newer formats.

use stakes::{campaign::store::FORMAT, session::SaveProblem};

use super::{stale_files::take_file, *};

/// Replaces the line of one entry.
fn spoil(table: &Table, entry: u64, with: impl Fn(&str) -> Vec<u8>) {
    let path = journal_file(table, (entry - 1) / FILE * FILE + 1);
    let text = read(&path);
    let line = |line: &str| {
        if line.starts_with(&format!("(n:{entry},")) { with(line) } else { line.into() }
    };
    fs::write(path, text.split_inclusive('\n').flat_map(line).collect::<Vec<u8>>()).unwrap();
}

type Spoiler = fn(&str) -> Vec<u8>;

const SPOILERS: [Spoiler; 4] = [
    |_| b"garbage\n".into(),
    |_| b"\xFF\xFE\0\n".into(),
    |line| format!("{}\n", &line[..line.len() - 9]).into(),
    |_| Vec::new(),
];

#[track_caller]
fn only_fault(table: &Table) -> String {
    let before = files(table.folder.path());
    let mut faults = session::check(&table.folder).unwrap();
    assert_eq!((faults.len(), files(table.folder.path())), (1, before), "{faults:?}");
    faults.remove(0)
}

#[test]
fn restore_rebuilds_a_missing_empty_or_garbled_file_and_keeps_each_damaged_one() {
    let table = table_at(FILE + 3);
    let (path, sound) = (table.folder.working_copy(), read(table.folder.working_copy()));
    let damages: [(Option<&[u8]>, _); 4] = [
        (None, "up to entry 131\n"),
        (Some(b""), "campaign.ron.damaged\n"),
        (Some(b"\xFF\0\x80"), "campaign.ron.damaged-2\n"),
        (Some(&sound.as_bytes()[..300]), "campaign.ron.damaged-3\n"),
    ];
    for (damage, said) in damages {
        damage.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        let before = files(table.folder.path());
        for (verb, args) in [("check", &[][..]), ("show", &[]), ("log", &[]), ("do", &["note No"])]
        {
            let error = ended(table.stakes(verb, args), 1).1;
            assert!(error.contains("campaign.ron") && error.contains("stakes restore"), "{error}");
        }
        assert_eq!(files(table.folder.path()), before);
        assert_has(&ended(table.stakes("restore", &[]), 0).0, said);
        assert_eq!(read(&path), sound);
        assert_eq!(fs::read(table.folder.path().join(said.trim())).ok().as_deref(), damage);
    }
    let before = files(table.folder.path());
    assert_has(&ended(table.stakes("restore", &[]), 0).0, "nothing to restore");
    assert_has(&ended(table.stakes("check", &[]), 0).0, "sound");
    assert_eq!(files(table.folder.path()), before);
}

#[test]
fn a_screen_opens_a_garbled_campaign_and_can_restore_it() {
    let table = small_table();
    fs::write(table.folder.working_copy(), "garbled").unwrap();
    let mut screen = screen(&table);
    act(&mut screen, "pp gm: 5");
    assert!(matches!(screen.trouble(), Some(SaveProblem::Invalid(_))));
    assert_has(&screen.restore().unwrap(), "up to entry 6");
    assert_eq!((screen.trouble(), bank(&table.open())), (None, 5));
}

#[test]
fn with_no_journal_restore_says_so_and_touches_nothing() {
    let table = small_table();
    fs::remove_dir_all(table.folder.journal()).unwrap();
    edit(&table, "die: d8", "die: d7");
    let before = files(table.folder.path());
    assert_has(&ended(table.stakes("restore", &[]), 1).1, "no journal to rebuild it from");
    assert_eq!(files(table.folder.path()), before);
}

#[test]
fn a_bad_old_line_costs_that_line_and_undo_stops_there() {
    let original = table_at(FILE + 2);
    let mut whole = log(&original.open());
    whole.retain(|line| !line.ends_with("127"));
    assert_eq!(whole.len(), log(&original.open()).len() - 1);
    for spoiler in SPOILERS {
        let table = copy_of(original.folder.path());
        spoil(&table, 127, spoiler);
        assert_has(&only_fault(&table), "0000000001.ron:");
        assert_eq!(log(&table.open()), whole);
        assert_has(&ended(table.stakes("log", &[]), 0).1, "damaged at entry 127");
        assert_has(
            &session::restore(table.folder.clone(), table.env()).unwrap(),
            "The journal is damaged",
        );
        let mut session = table.run(&["undo"; 3]);
        assert_has(&refusal(&mut session, "undo"), "damaged");
        assert_eq!(bank(&session), 127);
        assert_eq!(bank(&table.run(&["redo", "pp gm: +1"])), 129);
    }
}

#[test]
fn a_bad_recent_line_costs_nothing_of_the_table() {
    let original = small_table();
    let campaign = original.run(&["fight boss", "turn bao", "pp gm: 9"]).campaign().clone();
    for (entry, spoiler) in (1..=8).flat_map(|entry| SPOILERS.map(|spoiler| (entry, spoiler))) {
        let table = copy_of(original.folder.path());
        spoil(&table, entry, spoiler);
        assert!(!session::check(&table.folder).unwrap().is_empty());
        let damaged = fs::read(journal_file(&table, 1)).unwrap();
        // A last line that leaves no trace may as well never have been here.
        let is_traceless = entry == 8 && spoiler("a line of the journal").is_empty();
        if is_traceless {
            assert_has(&open_error(&table), "--take-file");
            take_file(&table);
        }
        let mut session = open_on(&table, Arc::new(disks::Unsynced));
        assert_eq!(*session.campaign(), campaign, "entry {entry}");
        assert!(is_traceless || session.take_warnings()[0].contains("journal"));
        act(&mut session, "pp gm: +1");
        let reopened = table.open();
        assert_eq!((reopened.entry(), reopened.campaign()), (session.entry(), session.campaign()));
        assert!(fs::read(journal_file(&table, 1)).unwrap().starts_with(&damaged));
    }
}

#[test]
fn losing_the_last_lines_does_not_bring_back_what_they_took_back() {
    let endings: [(&[&str], u64); 4] = [
        (&["undo"], 1),
        (&["rewind"], 1),
        (&["rewind", "undo", "redo"], 1),
        (&["rewind", "pp gm: 3"], 2),
    ];
    for ((ending, lost), spoiler) in
        endings.into_iter().flat_map(|it| [(it, SPOILERS[0]), (it, SPOILERS[3])])
    {
        let table = small_table();
        let session = table.run(&[&["scene Calm", "note Awful"], ending].concat());
        (0..lost).for_each(|back| spoil(&table, session.entry() - back, spoiler));
        if spoiler("").is_empty() {
            screen(&table);
            assert!(!read(table.folder.players()).contains("Awful"));
            take_file(&table);
        }
        let reopened = table.open();
        assert_eq!(reopened.campaign(), session.campaign());
        let public =
            crate::reading::text(&reopened, Audience::Players) + &read(table.folder.players());
        assert!(
            public.contains("Scene: Calm") && !public.contains("Awful"),
            "{ending:?}: {public}"
        );
    }
}

#[test]
fn a_bad_copy_of_the_state_is_made_up_for() {
    for (entry, first) in [(9, 1), (FILE + 9, FILE + 1)] {
        let table = table_at(entry);
        let behind = read(table.folder.working_copy());
        let mut open = table.run(&["pp gm: +1"]);
        replace_in(journal_file(&table, first), "house_rules", "h?use_rules");
        fs::write(table.folder.working_copy(), behind).unwrap();
        assert_has(&only_fault(&table), ".ron:2: ");
        assert_eq!((table.open().entry(), u64::from(bank(&table.open()))), (entry + 1, entry + 1));
        act(&mut open, "undo");
        assert_eq!(u64::from(bank(&table.open())), entry);
    }
}

#[test]
fn a_lost_or_garbled_file_of_the_journal_costs_only_its_log() {
    let original = table_at(FILE + 5);
    for (first, is_garbled) in [(1, false), (1, true), (FILE + 1, false), (FILE + 1, true)] {
        let table = copy_of(original.folder.path());
        let path = journal_file(&table, first);
        if is_garbled { fs::write(&path, "garbled\n") } else { fs::remove_file(&path) }.unwrap();
        assert!((1..=3).contains(&session::check(&table.folder).unwrap().len()));
        if first > 1 && !is_garbled {
            assert_has(&open_error(&table), "--take-file");
            take_file(&table);
        }
        let mut session = table.open();
        assert_eq!(
            session.take_warnings().concat().contains("damaged after entry 128"),
            first > 1 && is_garbled
        );
        act(&mut session, "pp gm: +1");
        assert_eq!(bank(&table.open()), 134);
        assert_eq!(
            files(&table.folder.journal()).values().any(|bytes| bytes == b"garbled\n"),
            is_garbled
        );
    }
}

#[test]
fn a_changed_word_or_a_lost_checksum_is_found_and_leaves_the_table_as_it_was() {
    let original = small_table();
    let campaign = original.run(&["pp gm: 9"]).campaign().clone();
    let changes =
        [("vault", "fault", 7), ("Bank(9)", "Bank(8)", 8), ("Test", "Text", 2), (" // ", "//", 2)];
    for (old, new, line) in changes {
        let table = copy_of(original.folder.path());
        replace_in(journal_file(&table, 1), old, new);
        assert_has(&session::check(&table.folder).unwrap().concat(), &format!("1.ron:{line}: "));
        assert_eq!(*table.open().campaign(), campaign, "{new}");
    }
}

#[test]
fn check_finds_an_entry_that_does_not_follow() {
    let table = table_at(FILE + 2);
    forge(&table, 1, "(Bank(20),", "(Bank(777),");
    assert_has(&only_fault(&table), "entry 21 does not follow");
    forge(&table, 1, "(Bank(777),", "(Bank(20),");
    forge(&table, FILE + 1, "\"Shoot\"", "\"Shout\"");
    assert_has(
        &session::check(&table.folder).unwrap().concat(),
        "not what the entries before it come to",
    );
}

#[test]
fn a_line_that_parses_but_makes_nonsense_is_passed_over() {
    let nonsense = [
        ("\"Boss\"", "\"Bao\""),
        ("\"#2\"", "\"#999999999\""),
        ("next_id:3", "next_id:4294967295"),
    ];
    for ((old, new), has_working_copy) in
        nonsense.into_iter().flat_map(|it| [(it, true), (it, false)])
    {
        let table = small_table();
        forge(&table, 1, old, new);
        only_fault(&table);
        if has_working_copy {
            assert_has(&table.open().take_warnings()[0], "damaged");
        } else {
            fs::remove_file(table.folder.working_copy()).unwrap();
            assert_has(&session::restore(table.folder.clone(), table.env()).unwrap(), "damaged");
        }
        table.run(&["pc Wen"]);
        assert_eq!(table.open().campaign().characters.len(), if has_working_copy { 3 } else { 2 });
    }
}

#[test]
fn a_stray_file_with_a_huge_number_is_one_fault_and_no_delay() {
    let table = small_table();
    fs::write(journal_file(&table, 70_000_000 * FILE + 1), "").unwrap();
    fs::write(table.folder.journal().join("notes.txt"), "mine").unwrap();
    assert_has(&session::check(&table.folder).unwrap().concat(), "the file is missing");
    assert_eq!(table.run(&["note On"]).entry(), 6);
}

#[test]
fn a_campaign_from_a_newer_program_is_refused_untouched() {
    let newer = FORMAT + 1;
    for in_journal in [false, true] {
        let table = small_table();
        if in_journal {
            replace_in(
                journal_file(&table, 1),
                &format!("(format:{FORMAT})"),
                &format!("(format:{newer},more:[])"),
            );
        } else {
            edit(
                &table,
                &format!("format: {FORMAT},"),
                &format!("format: {newer},\n  novelty: {{{{"),
            );
        }
        [".lock", "players.ron"]
            .iter()
            .for_each(|name| fs::remove_file(table.folder.path().join(name)).unwrap());
        let before = files(table.folder.path());
        for (verb, args) in [
            ("show", &[][..]),
            ("log", &[]),
            ("check", &[]),
            ("restore", &[]),
            ("do", &["note No"]),
        ] {
            assert_has(&ended(table.stakes(verb, args), 1).1, "get a newer stakes");
        }
        let refusal = Session::open(table.folder.clone(), Env::screen(None)).err().unwrap();
        assert_has(&refusal.to_string(), "get a newer stakes");
        assert_eq!(files(table.folder.path()), before);
    }
}

#[test]
fn an_open_screen_stops_writing_once_a_newer_program_has() {
    let table = small_table();
    let mut screen = screen(&table);
    edit(&table, &format!("format: {FORMAT},"), &format!("format: {},", FORMAT + 1));
    let before = files(table.folder.path());
    assert_has(&refusal(&mut screen, "note No"), "get a newer stakes");
    assert_has(&screen.restore().unwrap_err().to_string(), "get a newer stakes");
    assert_eq!(files(table.folder.path()), before);
}
