//! Long histories: undo across files and restarts, and how little of the journal is read.

use super::*;

#[test]
fn undo_and_redo_go_to_any_depth_across_files_and_restarts() {
    const LAST: u32 = FILE as u32 + 12;
    let table = table_at(LAST.into());
    let end = table.open().campaign().clone();
    let mut session = screen(&table);
    let mut walk = |command, banks: Vec<u32>| {
        for expected in banks {
            if expected % 43 == 0 {
                session = screen(&table);
            }
            act(&mut session, command);
            assert_eq!(bank(&session), expected);
        }
        refusal(&mut session, command);
        session.campaign().clone()
    };
    let start = walk("undo", (6..LAST).rev().chain([1, 1, 1, 1, 0]).collect());
    assert_eq!(start, *Table::empty(RuleSet::Firefly).open().campaign());
    assert_eq!(walk("redo", [1; 4].into_iter().chain(6..=LAST).collect()), end);

    let rewound = table.run(&["rewind 20"]);
    assert_eq!(bank(&rewound), 20);
    assert_eq!(*table.run(&["undo"]).campaign(), end);
    assert_sound(&table.folder);
}

#[test]
fn the_log_is_the_same_read_forwards_or_backwards() {
    let table = table_at(FILE - 4);
    let script = "roll d6; undo; note a:[b,c; scene One; luck; undo; redo; note Gone; rewind; \
        roll d8; undo; note End";
    let archive = table.run(&script.split("; ").collect::<Vec<_>>()).archive();
    for audience in [Audience::Gm, Audience::Players] {
        let presenter = archive.presenter(audience);
        let forwards: Vec<_> = archive.oldest_first().flat_map(|it| presenter.lines(&it)).collect();
        assert_eq!(forwards, presenter.log(archive.timeline()));
        assert_eq!(
            forwards.iter().any(|it| it.text.contains("taken back")),
            audience == Audience::Players
        );
    }
}

#[test]
fn secret_actions_leave_the_players_file_as_it_is() {
    let table = table_at(70);
    let (mut session, before) = (screen(&table), read(table.folder.players()));
    (0..70).for_each(|_| act(&mut session, "secret note Hush"));
    assert_eq!(read(table.folder.players()), before);
}

#[test]
fn undo_and_redo_do_not_write_a_large_change_again() {
    let table = table_at(FILE - 4);
    let without = table.open().campaign().clone();
    let rows: Vec<_> = (0..900).map(|row| format!("Result number {row}")).collect();
    let with = table.run(&[&format!("table Loot: {}", rows.join(", "))]).campaign().clone();
    let before = read(journal_file(&table, 1)).len();
    for _ in 0..3 {
        assert_eq!(*table.run(&["undo"]).campaign(), without);
        assert_eq!(*table.open().campaign(), without);
        assert_eq!(*table.run(&["redo"]).campaign(), with);
        assert_eq!(*table.open().campaign(), with);
    }
    let grown = read(journal_file(&table, 1)).len() + read(journal_file(&table, FILE + 1)).len();
    assert!(grown - before < 3000, "{before} became {grown}");
    assert_sound(&table.folder);

    // With the entry that they refer to lost, the table comes back from campaign.ron.
    fs::remove_file(journal_file(&table, 1)).unwrap();
    assert_has(&session::check(&table.folder).unwrap().concat(), "refers to one that is lost");
    assert_eq!(*table.open().campaign(), with);
}

/// Linux counts the bytes that each thread reads.
#[cfg(target_os = "linux")]
mod reading {
    use stakes::{
        campaign::history::Entries,
        table::{Event, Id, Mark, Text},
    };

    use super::*;

    #[derive(Clone, Copy, Debug)]
    enum Past {
        Notes,
        SecretNotes,
        /// Notes, and then nearly as many undos.
        Undos,
    }

    fn table_with(past: Past, files: u64) -> Table {
        let (table, last) = (small_table(), files * FILE + 10);
        extend(&table, last, |journal, next, _| {
            if matches!(past, Past::Undos) && next.number > last / 2 + 40 {
                let head = journal.head().unwrap();
                return next.undoing(&journal.entry(head.top).unwrap(), false, head.redo);
            }
            let mark = Mark { id: Id(next.next_id), secret: matches!(past, Past::SecretNotes) };
            let events =
                vec![Event::Note { mark, text: Text::new("A line of the story").unwrap() }];
            Entry { next_id: next.next_id + 1, events, ..next }
        });
        table
    }

    fn bytes_read(work: impl FnOnce()) -> u64 {
        let count = || {
            read("/proc/thread-self/io").split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
        };
        let before = count();
        work();
        count() - before
    }

    #[test]
    fn play_reads_a_few_files_however_long_the_journal_and_the_log_reads_each_about_twice() {
        for past in [Past::Notes, Past::SecretNotes, Past::Undos] {
            let table = table_with(past, 16);
            let whole: u64 =
                files(&table.folder.journal()).values().map(|bytes| bytes.len() as u64).sum();
            let playing = bytes_read(|| {
                let session = table.run(&["pp gm: 5", "undo", "undo", "redo"]);
                drop((session.view(Audience::Gm), session.view(Audience::Players)));
            });
            assert!(playing < whole / 3, "{past:?}: {playing} of {whole}");
            let session = table.open();
            let logging = bytes_read(|| drop(log(&session)));
            assert!(
                (whole / 2..=whole * 21 / 10).contains(&logging),
                "{past:?}: {logging} of {whole}"
            );
        }
    }
}
