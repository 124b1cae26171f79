//! Files that are taken away from an open campaign.

use stakes::session::SaveProblem;

use super::*;

fn is_unsaved(screen: &Session) -> bool {
    matches!(screen.trouble(), Some(SaveProblem::NotSaved(cause)) if cause.contains("missing"))
}

#[test]
fn a_screen_plays_on_without_its_journal_and_goes_on_in_it_when_it_returns() {
    for (entry, is_copied) in [(6, false), (FILE, false), (FILE + 2, true)] {
        let table = table_at(entry);
        let (mut screen, away) = (screen(&table), table.scratch.path().join("away"));
        act(&mut screen, "reveal boss");
        fs::rename(table.folder.journal(), &away).unwrap();
        assert!(screen.refresh().unwrap() && is_unsaved(&screen));
        ["pp gm: 500", "hide boss"].iter().for_each(|command| act(&mut screen, command));
        screen.refresh().unwrap();
        assert!(is_unsaved(&screen) && !table.folder.journal().exists());
        assert!(!read(table.folder.players()).contains("Boss"));

        if is_copied {
            write_files(&table.folder.journal(), &files(&away));
        } else {
            fs::rename(away, table.folder.journal()).unwrap();
        }
        assert!(screen.refresh().unwrap());
        assert_eq!((screen.trouble(), table.open().entry()), (None, entry + 3));
        assert_eq!(log(&table.open()), log(&screen));
        assert_sound(&table.folder);
    }
}

#[test]
fn the_banner_goes_when_the_journal_returns_with_nothing_played() {
    let table = small_table();
    let (mut screen, away) = (screen(&table), table.scratch.path().join("away"));
    fs::rename(journal_file(&table, 1), &away).unwrap();
    assert!(screen.refresh().unwrap() && is_unsaved(&screen));
    fs::rename(away, journal_file(&table, 1)).unwrap();
    assert!(screen.refresh().unwrap());
    assert_eq!((screen.trouble(), screen.entry()), (None, 5));
}

#[test]
fn a_running_script_stops_when_its_journal_goes() {
    let table = small_table();
    let mut session = table.open();
    fs::remove_dir_all(table.folder.journal()).unwrap();
    assert_has(&refusal(&mut session, "note Lost"), "the journal is missing");
    assert!(!table.folder.journal().exists());
}

#[test]
fn a_screen_makes_no_file_again_while_its_campaign_is_being_deleted() {
    let names = [".lock", "players.ron", "campaign.ron", "journal"];
    for (start, step) in (0..4).flat_map(|start| [(start, 1), (start, 3)]) {
        let table = small_table();
        let mut screen = screen(&table);
        act(&mut screen, "pp gm: 5");
        for name in (0..4).map(|place| names[(start + place * step) % 4]) {
            let path = table.folder.path().join(name);
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
            screen.refresh().unwrap();
            screen.finish_saving();
        }
        assert!(is_unsaved(&screen));
        drop(screen);
        fs::remove_dir(table.folder.path()).unwrap();
    }
}
