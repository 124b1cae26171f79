//! Editing `campaign.ron` by hand, with the program open or closed.

use stakes::session::SaveProblem;

use super::{
    disks::{Step, stepped},
    *,
};

fn clock(id: &str) -> String {
    format!("clocks: [(id: \"{id}\", name: \"Alarm\", filled: 0, segments: 4)]")
}

#[test]
fn an_edit_is_an_entry_that_restore_keeps_and_undo_takes_back() {
    let table = small_table();
    let before = table.open().campaign().clone();
    edit(&table, "die: d8", "die: d12");
    let edited = table.open();
    assert_eq!(edited.entry(), 6);
    assert_ne!(*edited.campaign(), before);

    fs::remove_file(table.folder.working_copy()).unwrap();
    session::restore(table.folder.clone(), table.env()).unwrap();
    assert_has(&read(table.folder.working_copy()), "die: d12");
    assert_eq!(*table.run(&["undo"]).campaign(), before);
    assert_eq!(table.run(&["redo"]).campaign(), edited.campaign());
    assert_sound(&table.folder);
}

#[test]
fn an_open_screen_takes_up_an_edit_on_refresh_or_before_it_acts() {
    let table = small_table();
    let mut screen = screen(&table);
    edit(&table, "\"Bao\"", "\"Bao Lin\"");
    assert!(screen.refresh().unwrap());
    assert_has(&read(table.folder.players()), "Bao Lin");
    edit(&table, "bank: 1", "bank: 9");
    act(&mut screen, "pp gm: +1");
    assert_eq!((bank(&screen), screen.entry()), (10, 8));
    edit(&table, "bank: 10", "bank: 20");
    refusal(&mut screen, "nonsense");
    assert_has(&read(journal_file(&table, 1)), "Bank(20)");
}

#[test]
fn a_file_loads_as_editors_save_it() {
    type Saved = fn(String) -> Vec<u8>;
    let ways: [Saved; 6] = [
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace("story:", "// format: 9\n/* a /* nested */ remark */ story:").into(),
        |text| text.replace("die: d8)", "die: D8,)").replace("  ", "\t").trim_end().into(),
        |text| text.lines().filter(|line| !line.starts_with("//")).collect::<String>().into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for saved in ways {
        let table = small_table();
        let text = read(table.folder.working_copy());
        fs::write(table.folder.working_copy(), saved(text.clone())).unwrap();
        assert_eq!(table.open().entry(), 5);
        fs::write(table.folder.working_copy(), saved(text.replace("bank: 1", "bank: 9"))).unwrap();
        assert_eq!((bank(&table.open()), table.open().entry()), (9, 6));
    }
}

#[test]
fn a_mistake_gets_its_file_line_and_cause_and_nothing_is_touched() {
    let original = small_table();
    original.run(&["fight boss", "turn bao"]);
    let long_name = format!("name: \"{}\"", "x".repeat(121));
    let mistakes = [
        ("bank: 1,", "bank 1,", "colon"),
        ("bank: 1,", "bnak: 1,", "bnak"),
        ("bank: 1,", "bank: -1,", "out of bounds"),
        ("bank: 1,", "bank: 1000,", "999"),
        ("role: Player", "role: Captain", "Captain"),
        ("die: d8", "die: d7", "d7"),
        ("current: \"#1\"", "current: \"#99\"", "no character has the id #99"),
        ("name: \"Boss\"", "name: \"Bao\"", "used twice"),
        ("name: \"Boss\"", "name: \"\"", "empty"),
        ("name: \"Boss\"", &long_name, "120"),
        ("clocks: []", &clock("#2"), "used twice"),
        ("clocks: []", &clock("#3"), "from #4 up"),
        ("clocks: []", &clock("#999999999"), "ids go up to"),
        ("clocks: []", &clock("seven"), "written like"),
    ];
    for (old, new, cause) in mistakes {
        let table = copy_of(original.folder.path());
        let line =
            read(table.folder.working_copy()).lines().position(|line| line.contains(old)).unwrap()
                + 1;
        edit(&table, old, new);
        let (before, error) = (files(table.folder.path()), open_error(&table));
        assert_has(&error, &format!("campaign.ron:{line}: "));
        assert_has(&error, cause);
        assert_eq!(session::check(&table.folder).unwrap(), [error]);
        assert_eq!(files(table.folder.path()), before);
    }
}

#[test]
fn a_file_in_a_legacy_encoding_gets_the_line_at_fault() {
    let table = small_table();
    let text = read(table.folder.working_copy());
    let (start, end) = text.split_once("Bao").unwrap();
    fs::write(table.folder.working_copy(), [start.as_bytes(), b"In\xE9s", end.as_bytes()].concat())
        .unwrap();
    assert_has(
        &open_error(&table),
        &format!("campaign.ron:{}: this is not UTF-8", start.lines().count()),
    );
}

#[test]
fn a_screen_plays_on_past_a_typo_and_takes_the_edit_once_it_is_mended() {
    let table = small_table();
    let mut screen = screen(&table);
    edit(&table, "die: d8", "die: d11");
    let typed = read(table.folder.working_copy());
    assert!(screen.refresh().unwrap());
    act(&mut screen, "pp gm: 5");
    assert!(matches!(screen.trouble(), Some(SaveProblem::Invalid(cause)) if cause.contains("d11")));
    assert_eq!(read(table.folder.working_copy()), typed);
    assert!(table.folder.players_are_shown(&screen.public()));

    edit(&table, "die: d11", "die: d12");
    assert!(screen.refresh().unwrap());
    assert_eq!((screen.trouble(), bank(&table.open())), (None, 5));
    assert_has(&read(table.folder.working_copy()), "die: d12");
}

#[test]
fn a_file_that_is_merely_behind_is_rewritten() {
    let table = small_table();
    let old = read(table.folder.working_copy());
    table.run(&["pc Wen", "remove boss"]);
    let new = files(table.folder.path());
    fs::write(table.folder.working_copy(), old).unwrap();
    table.open();
    assert_eq!(files(table.folder.path()), new);
}

#[test]
fn a_stale_buffer_brings_only_its_own_edits_however_often_it_is_saved() {
    let table = small_table();
    let mut buffer = read(table.folder.working_copy());
    let mut save = |old, new| {
        buffer = buffer.replace(old, new);
        fs::write(table.folder.working_copy(), &buffer).unwrap();
    };
    table.run(&["pp bao: 7", "scene Docks"]);
    save("bank: 1", "bank: 9");
    assert_eq!(bank(&table.run(&["pp gm: +1"])), 10);
    save("die: d8", "die: d12");
    assert_eq!(bank(&table.open()), 10);
    for piece in ["die: d12", "points: 7", "Docks"] {
        assert_has(&read(table.folder.working_copy()), piece);
    }
    save("bank: 9", "bank: 3");
    assert_eq!(bank(&table.open()), 3);
    assert_sound(&table.folder);
}

#[test]
fn a_stale_edit_that_no_longer_fits_is_left_alone() {
    let table = small_table();
    let buffer = read(table.folder.working_copy());
    table.run(&["pc Wen"]);
    fs::write(table.folder.working_copy(), buffer.replace("\"Bao\"", "\"Wen\"")).unwrap();
    assert_has(&open_error(&table), "no longer fits");
    assert_eq!(session::check(&table.folder).unwrap().len(), 1);
}

#[test]
fn an_old_file_of_this_campaign_can_be_taken_whole() {
    let table = small_table();
    let (old, then) = (read(table.folder.working_copy()), table.open().campaign().clone());
    table.run(&["pp gm: 9", "scene Docks"]);
    fs::write(table.folder.working_copy(), old).unwrap();
    super::stale_files::take_file(&table);
    assert_eq!(*table.open().campaign(), then);
    assert_eq!(bank(&table.run(&["undo"])), 9);
}

#[test]
fn something_new_takes_the_id_that_the_heading_offers() {
    let table = small_table();
    assert_has(&read(table.folder.working_copy()), "an id from #4 up");
    edit(&table, "clocks: []", &clock("#4"));
    let session = table.run(&["tick alarm", "pc Wen"]);
    assert_eq!(session.campaign().characters.last().unwrap().id.0, 5);
    assert!(!read(table.folder.players()).contains("vault"));
}

#[test]
fn a_character_deleted_by_hand_is_still_named_in_the_log_and_still_hidden() {
    let table = small_table();
    let (before, text) = (log(&table.open()), read(table.folder.working_copy()));
    let (start, end) = (
        text.find("      (\n        id: \"#2\"").unwrap(),
        text.find("    ],\n    clocks").unwrap(),
    );
    edit(&table, &text[start..end], "");
    let session = table.open();
    assert_eq!((session.campaign().characters.len(), &log(&session)[..5]), (1, &before[..]));
    assert!(!read(table.folder.players()).contains("Boss"));
}

#[test]
fn an_edit_saved_in_the_middle_of_an_action_is_not_overwritten() {
    let table = small_table();
    let path = table.folder.working_copy();
    let edited = read(&path).replace("die: d8", "die: d12");
    let disk =
        stepped(move |step| if step == Step::Sync { fs::write(&path, &edited) } else { Ok(()) });
    act(&mut open_on(&table, disk), "pp gm: 5");
    assert_eq!(bank(&table.open()), 5);
    assert_has(&read(table.folder.working_copy()), "die: d12");
}

#[test]
fn an_edit_and_play_share_a_record_field_by_field() {
    let table = small_table();
    let buffer = read(table.folder.working_copy());
    table.run(&["add bao: Fly d6", "rename bao: Bao Lin"]);
    let edited =
        buffer.replace("die: d8", "die: d12").replace("Player,", "Player, player: \"Sam\",");
    fs::write(table.folder.working_copy(), edited).unwrap();
    assert_eq!(table.open().take_warnings(), [""; 0]);
    for piece in ["\"Shoot\", die: d12", "\"Fly\", die: d6", "Bao Lin", "Sam"] {
        assert_has(&read(table.folder.working_copy()), piece);
    }
}

#[test]
fn an_edit_to_what_play_has_removed_does_not_bring_it_back() {
    let table = small_table();
    let buffer = read(table.folder.working_copy());
    let campaign = table.run(&["remove boss"]).campaign().clone();
    fs::write(table.folder.working_copy(), buffer.replace("\"Boss\"", "\"Chief\"")).unwrap();
    let mut session = table.open();
    assert_eq!(*session.campaign(), campaign);
    assert_has(&session.take_warnings().concat(), "Boss has since been removed");
    assert_has(&read(table.folder.path().join("campaign.ron.edited")), "Chief");
}

#[test]
fn an_edit_that_replaces_what_play_did_says_so_and_is_undone_by_itself() {
    let table = small_table();
    let buffer = read(table.folder.working_copy());
    table.run(&["pp gm: 4"]);
    fs::write(table.folder.working_copy(), buffer.replace("bank: 1", "bank: 9")).unwrap();
    assert_has(&ended(table.stakes("show", &[]), 0).1, "play has since changed");
    let mut session = table.open();
    assert_has(&session.take_warnings().concat(), "bank replaces play's 4");
    assert_eq!((bank(&session), bank(&table.run(&["undo"]))), (9, 4));
}

#[test]
fn prose_that_both_changed_keeps_both_however_often_the_buffer_is_saved() {
    let table = small_table();
    table.run(&["about boss: Tall"]);
    let buffer = read(table.folder.working_copy());
    table.run(&["about boss: Tall, and limps"]);
    for typed in ["Tall, rich", "Tall, rich", "Tall, very rich", "Rich"] {
        fs::write(table.folder.working_copy(), buffer.replace("Tall", typed)).unwrap();
        let notes = table.open().campaign().characters[1].profile.notes.clone().unwrap();
        let mut lines: Vec<&str> = notes.lines().collect();
        lines.retain(|line| *line != "Tall, and limps");
        assert_eq!((notes.lines().count(), lines), (2, vec![typed]), "{notes}");
    }
}

#[test]
fn a_file_with_comments_is_kept_and_marks_in_text_are_no_comments() {
    let table = small_table();
    table.run(&["ruling See https://example.org /* or not */"]);
    edit(&table, "bank: 1", "bank: 2");
    assert_eq!(table.open().take_warnings(), [""; 0]);
    for (comment, kept) in [("// ask Sam\n", "edited"), ("/* ask Mo */", "edited-2")] {
        edit(&table, "bank:", &format!("{comment} bank:"));
        let (typed, kept) = (read(table.folder.working_copy()), format!("campaign.ron.{kept}"));
        assert_sound(&table.folder);
        assert_has(&table.open().take_warnings()[0], &kept);
        assert_eq!(read(table.folder.path().join(kept)), typed);
    }
}

#[test]
fn an_old_file_whose_part_of_the_journal_is_lost_reverts_nothing_and_is_kept() {
    for (stamp, lost) in [(20, 1), (FILE + 20, FILE + 1)] {
        let table = table_at(2 * FILE + 30);
        let campaign = table.open().campaign().clone();
        let old = read(table_at(stamp).folder.working_copy());
        fs::write(table.folder.working_copy(), &old).unwrap();
        fs::remove_file(journal_file(&table, lost)).unwrap();
        assert_has(&session::check(&table.folder).unwrap()[0], "is lost");
        session::restore(table.folder.clone(), table.env()).unwrap();
        let session = table.open();
        assert_eq!((session.entry(), session.campaign()), (2 * FILE + 30, &campaign));
        assert_eq!(read(table.folder.path().join("campaign.ron.damaged")), old);
        assert_eq!(table.open().take_warnings(), [""; 0]);
    }
}

#[test]
fn a_bad_line_before_an_old_files_stamp_does_not_pass_for_an_edit() {
    let table = table_at(7);
    let old = read(table.folder.working_copy());
    table.run(&["pp gm: 50"]);
    replace_in(journal_file(&table, 1), "(n:7,", "(n:7?");
    fs::write(table.folder.working_copy(), old.replace("die: d8", "die: d12")).unwrap();
    assert_eq!(bank(&table.open()), 50);
    assert_has(&read(table.folder.working_copy()), "die: d12");
}

#[test]
fn text_is_saved_as_it_was_typed_and_reads_back() {
    let texts = ["हवा नमक उड़ाती है", "Say \"#1\"## twice \\n", "One\nformat: 9\n  three"];
    for text in texts {
        let table = small_table();
        table.run(&[&format!("ruling {text}")]);
        assert_has(&read(table.folder.working_copy()), text);
        let players = stakes::campaign::store::read_players(&table.folder.players()).unwrap();
        assert_eq!(&*players.rulings[0].text, text);
        edit(&table, "name: \"Bao\"", "name: \"Mei\"");
        let edited = table.open();
        assert_eq!(&**edited.campaign().characters[0].name(), "Mei");
        assert_eq!(&*edited.campaign().rulings[0].text, text);
    }
}

#[test]
fn a_name_that_is_used_twice_is_found_in_any_script_and_with_quotes() {
    for name in ["\"सिंधु\"", "r#\"Bao \"Two\" Li\"#"] {
        let table = small_table();
        let text = read(table.folder.working_copy());
        let line = text.lines().position(|it| it.contains("\"Boss\"")).unwrap() + 1;
        edit(&table, "\"Bao\"", name);
        edit(&table, "\"Boss\"", name);
        assert_has(&open_error(&table), &format!("campaign.ron:{line}: the name"));
    }
}

#[test]
fn a_revert_gives_no_beat_to_a_timed_action_that_was_written_in_since() {
    let table = small_table();
    table.run(&["timed Lamp: 3", "set d6 = 4", "raise bao: d8 d8 = 3 2", "settle", "timed end"]);
    edit(&table, "bank: 1,", "bank: 1, timed: (name: \"Tide\", beats: 5),");
    assert_has(&refusal(&mut table.open(), "revert roll 8"), "has since changed");
}
