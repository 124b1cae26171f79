//! Campaigns that are copied, checked out or sent, their permissions, and their titles.

use stakes::{campaign::store::Library, table::Name};

use super::*;

#[test]
fn a_checkout_with_crlf_opens_and_plays_on_across_files() {
    let original = table_at(FILE + 2);
    let table = Table::vacant();
    let mut checkout = files(original.folder.path());
    checkout.retain(|path, _| path.extension().is_some() && !path.ends_with("players.ron"));
    checkout
        .values_mut()
        .for_each(|bytes| *bytes = str::from_utf8(bytes).unwrap().replace('\n', "\r\n").into());
    write_files(table.folder.path(), &checkout);
    assert_sound(&table.folder);
    let mut session = table.open();
    assert_eq!((session.take_warnings().len(), log(&session)), (0, log(&original.open())));
    assert_eq!(bank(&table.run(&["undo"; 4])), 126);
    assert_sound(&table.folder);
}

#[test]
fn a_journal_that_lost_its_last_line_break_keeps_its_last_entry() {
    let table = table_at(6);
    fs::write(
        journal_file(&table, 1),
        format!("\u{FEFF}{}", read(journal_file(&table, 1)).trim_end()),
    )
    .unwrap();
    assert_eq!(bank(&table.run(&["pp gm: +1"])), 7);
    assert_eq!(bank(&table.run(&["undo", "undo"])), 1);
    assert_sound(&table.folder);
}

#[test]
fn a_working_copy_sent_alone_opens_and_keeps_its_secrets() {
    let (original, table) = (small_table(), Table::vacant());
    fs::create_dir(table.folder.path()).unwrap();
    fs::copy(original.folder.working_copy(), table.folder.working_copy()).unwrap();
    assert_sound(&table.folder);
    let by_file = table
        .binary()
        .arg("show")
        .arg(table.folder.working_copy())
        .arg("--players")
        .output()
        .unwrap();
    let (shown, warnings) = ended(by_file, 0);
    assert!(
        shown.contains("Bao") && !shown.contains("Boss") && warnings.is_empty(),
        "{shown}{warnings}"
    );
    let mut session = table.run(&["pc Wen", "undo"]);
    refusal(&mut session, "undo");
    assert_eq!(session.campaign(), original.open().campaign());
    assert_sound(&table.folder);
}

#[test]
fn the_players_file_is_mended_at_every_open() {
    let table = small_table();
    let sound = read(table.folder.players());
    for damaged in ["", "garbled", &sound.replace("Bao", "Wen")] {
        fs::write(table.folder.players(), damaged).unwrap();
        table.open();
        assert_eq!(read(table.folder.players()), sound);
    }
}

#[cfg(unix)] // These are Unix's permissions.
#[test]
fn only_the_players_file_is_open_to_other_accounts() {
    use std::{fs::Permissions, os::unix::fs::PermissionsExt};
    let others = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o077;
    let open_files = |table: &Table| {
        let folder = table.folder.path();
        assert_eq!(others(&table.folder.journal()), 0);
        files(folder)
            .into_keys()
            .map(|it| (others(&folder.join(&it)), it))
            .filter(|it| it.0 != 0)
            .collect::<Vec<_>>()
    };
    let (table, only_players) = (table_at(FILE + 1), [(0o044, PathBuf::from("players.ron"))]);
    fs::write(table.folder.working_copy(), "garbled").unwrap();
    session::restore(table.folder.clone(), table.env()).unwrap();
    assert_eq!(open_files(&table), only_players);
    assert_eq!(others(table.folder.path()), 0o011);

    for mode in [0o664, 0o600] {
        let copy = copy_of(table.folder.path());
        fs::write(copy.folder.path().join("campaign.ron~"), "an editor's backup").unwrap();
        let set = |path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
        files(copy.folder.path()).keys().for_each(|path| set(copy.folder.path().join(path), mode));
        set(copy.folder.journal(), if mode == 0o600 { 0o700 } else { 0o775 });
        copy.open();
        assert_eq!(open_files(&copy), only_players);
    }
}

fn make(library: &Library, title: &str) -> Folder {
    let title = Name::new(title).unwrap();
    let folder = library.place(&title).unwrap();
    let env = Env { disk: Arc::new(disks::Unsynced), ..Env::command(None) };
    Session::create(folder.clone(), title, RuleSet::Xx24, "", env).unwrap();
    folder
}

#[test]
fn any_title_gets_a_safe_folder_of_its_own_and_is_found_again() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::new(home.path().to_owned());
    let long = "𠮷".repeat(120);
    let titles = [
        ("Mal/Zoë (S1)", "mal-zoe-s1"),
        ("Mal Zoe S1", "mal-zoe-s1-2"),
        ("CON", "con-campaign"),
        ("lpt1", "lpt1-campaign"),
        ("nul.txt", "nul-txt"),
        ("a/../../b", "a-b"),
        ("C:\\Games\\*?<>|", "c-games"),
        ("\"title: \" 'x' // y", "title-x-y"),
        ("-rf", "rf"),
        ("???", "campaign"),
        ("🚀", "campaign-2"),
        ("长途", "长途"),
        ("Red\u{1b}[31m \u{202E}Sky", "red-sky"),
        (&long, &"𠮷".repeat(48)),
    ];
    for (title, name) in titles {
        assert_eq!(make(&library, title).path(), home.path().join(name));
    }
    for (title, name) in titles {
        assert_eq!(library.find(title, Audience::Gm).unwrap().path(), home.path().join(name));
        let taken = library.place(&Name::new(title).unwrap());
        assert!(
            matches!(taken, Err(stakes::campaign::store::Error::Exists(path)) if path == home.path().join(name))
        );
    }
    assert_eq!(
        library.find("mal/zoe (s1)", Audience::Gm).unwrap(),
        library.find("mal-zoe-s1", Audience::Gm).unwrap()
    );
}

#[test]
fn a_damaged_campaign_is_found_by_title_and_a_backup_is_not_mistaken_for_it() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::new(home.path().to_owned());
    let folder = make(&library, "The Long Haul");
    fs::write(folder.working_copy(), "").unwrap();
    fs::remove_file(folder.players()).unwrap();
    assert_eq!(library.find("the long haul", Audience::Gm).unwrap(), folder);

    write_files(&home.path().join("backup"), &files(folder.path()));
    assert_has(
        &library.find("The Long Haul", Audience::Gm).unwrap_err().to_string(),
        "several campaigns have that title",
    );
    assert_eq!(library.find("the-long-haul", Audience::Gm).unwrap(), folder);
}

#[test]
fn players_find_a_campaign_by_their_own_file_or_else_by_its_folder() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::new(home.path().to_owned());
    let folder = make(&library, "The Long Haul");
    replace_in(folder.working_copy(), "The Long Haul", "Not Yet Taken Up");
    assert_eq!(library.find("Not Yet Taken Up", Audience::Gm).unwrap(), folder);
    assert!(library.find("Not Yet Taken Up", Audience::Players).is_err());
    fs::remove_file(folder.players()).unwrap();
    assert_eq!(library.find("The Long Haul", Audience::Players).unwrap(), folder);
}

#[test]
fn what_a_failed_new_left_does_not_cost_a_title_its_folder() {
    let home = tempfile::tempdir().unwrap();
    write_files(
        home.path(),
        &[("one/.lock".into(), vec![]), ("two/mine.txt".into(), vec![])].into(),
    );
    let library = Library::new(home.path().to_owned());
    assert!(
        make(&library, "One").path().ends_with("one")
            && make(&library, "Two").path().ends_with("two-2")
    );
}

#[test]
fn check_names_a_sync_tools_conflict_copies_and_no_other_strays() {
    let table = small_table();
    let put = |name: &str| fs::write(table.folder.path().join(name), "").unwrap();
    let strays = ["campaign.ron~", "campaign.ron.damaged", "campaigns.ron", "journal notes.md"];
    strays.into_iter().chain(["notes.ron", "journal/0000000001.ron.damaged"]).for_each(put);
    assert_sound(&table.folder);
    let copies = [
        "campaign (Ada's conflicted copy 2025-01-02).ron",
        "campaign 2.ron",
        "campaign-LAPTOP.ron",
        "campaign.ron.conflict1",
        "campaign.ron.orig",
        "journal 2",
        "journal/0000000001 (1).ron",
        "journal/0000000001.sync-conflict-20250102-190000-ABCDEFG.ron",
        "seats (conflicted copy 2025-01-02 190000).ron",
    ];
    fs::create_dir(table.folder.path().join("journal 2")).unwrap();
    copies.into_iter().filter(|name| *name != "journal 2").for_each(put);
    let faults = session::check(&table.folder).unwrap();
    assert_eq!(faults.len(), copies.len());
    for (fault, name) in faults.iter().zip(copies) {
        assert_has(&fault.replace('\\', "/"), &format!("{name}: this looks like a sync tool's"));
    }
}

#[cfg(unix)] // On Windows, making a link takes a privilege.
#[test]
fn a_linked_file_stays_a_link_through_play_and_restore() {
    let table = small_table();
    let (link, target) = (table.folder.working_copy(), table.scratch.path().join("kept.ron"));
    fs::rename(&link, &target).unwrap();
    std::os::unix::fs::symlink("../kept.ron", &link).unwrap();
    table.run(&["pp gm: 7"]);
    assert!(link.is_symlink() && read(&target).contains("bank: 7"));
    for damage in [|path| fs::write(path, "garbled"), fs::remove_file] {
        damage(&target).unwrap();
        session::restore(table.folder.clone(), table.env()).unwrap();
        assert!(link.is_symlink() && read(&target).contains("bank: 7"));
    }
}

#[cfg(unix)] // On Windows, making a link takes a privilege.
#[test]
fn a_link_to_another_kind_of_file_is_not_written_through() {
    let (table, name) = (small_table(), "letter.txt");
    fs::write(table.scratch.path().join(name), "Dear Bao").unwrap();
    fs::remove_file(table.folder.players()).unwrap();
    std::os::unix::fs::symlink(format!("../{name}"), table.folder.players()).unwrap();
    table.run(&["pp gm: 7"]);
    assert_eq!(read(table.scratch.path().join(name)), "Dear Bao");
}
