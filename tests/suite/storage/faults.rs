//! A fault at every step of loading and saving: once or for good, and alone or with another.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Write},
    sync::Mutex,
};

use stakes::campaign::store::{self, RealDisk};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Call {
    Read,
    List,
    Write,
    Sync,
    Rename,
    Truncate,
    Remove,
}

/// Whether the last of these calls fails.
type Plan = Box<dyn Fn(&[Call]) -> bool + Send + Sync>;

/// A disk that fails by a plan until it is mended.
struct Faulty(Mutex<(Option<Plan>, Vec<Call>)>);

impl Faulty {
    fn new(plan: impl Fn(&[Call]) -> bool + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self(Mutex::new((Some(Box::new(plan)), Vec::new()))))
    }

    /// Returns how many calls there have been.
    fn mend(&self) -> usize {
        let (plan, calls) = &mut *self.0.lock().unwrap();
        *plan = None;
        calls.len()
    }

    fn call(&self, call: Call) -> io::Result<()> {
        let (plan, calls) = &mut *self.0.lock().unwrap();
        calls.push(call);
        let fails = plan.as_ref().is_some_and(|plan| plan(calls));
        if fails { Err(io::Error::other("the disk failed")) } else { Ok(()) }
    }
}

impl Disk for Faulty {
    fn read(&self, file: &File, most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
        self.call(Call::Read).and_then(|()| RealDisk.read(file, most, bytes))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.call(Call::List).and_then(|()| RealDisk.list(folder))
    }

    fn write(&self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        self.call(Call::Write).and_then(|()| file.write_all(bytes))
    }

    fn sync(&self, _: &File) -> io::Result<()> {
        self.call(Call::Sync)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.call(Call::Rename).and_then(|()| fs::rename(from, to))
    }

    fn truncate(&self, file: &File, length: u64) -> io::Result<()> {
        self.call(Call::Truncate).and_then(|()| file.set_len(length))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.call(Call::Remove).and_then(|()| fs::remove_file(path))
    }
}

/// Runs `attempt` with its first call failing, then its second, and so on: once, along with the
/// next or the one after, for every later call of its kind, and for every later call.
fn with_each_fault(attempt: impl Fn(Arc<Faulty>)) {
    let ways: [fn(&[Call]) -> bool; 5] = [
        |since| since.len() == 1,
        |since| since.len() <= 2,
        |since| matches!(since.len(), 1 | 3),
        |since| since.first() == since.last(),
        |_| true,
    ];
    let sound = Faulty::new(|_| false);
    attempt(sound.clone());
    for (first, fails) in (0..sound.mend()).flat_map(|first| ways.map(|way| (first, way))) {
        attempt(Faulty::new(move |calls| calls.len() > first && fails(&calls[first..])));
    }
}

/// A table whose next entry is appended, one where it begins a file, and one with a stale edit.
fn tables() -> [Table; 3] {
    let stale = table_at(FILE - 1);
    let buffer = read(stale.folder.working_copy());
    stale.run(&["pp bao: 3", "pp bao: 4"]);
    fs::write(stale.folder.working_copy(), buffer.replace("die: d8", "die: d12")).unwrap();
    [small_table(), table_at(FILE), stale]
}

/// What a table comes to on a sound disk.
fn after(table: &Table, commands: &[&str]) -> Campaign {
    let copy = copy_of(table.folder.path());
    let mut session = open_on(&copy, Arc::new(disks::Unsynced));
    commands.iter().for_each(|command| act(&mut session, command));
    session.campaign().clone()
}

/// The campaign, which must be sound and have had nothing set aside.
#[track_caller]
fn survivor(table: &Table) -> Campaign {
    let mut session = open_on(table, Arc::new(disks::Unsynced));
    assert_eq!(session.take_warnings(), [""; 0]);
    let names = format!("{:?}", files(table.folder.path()).keys());
    assert!(!names.contains("damaged"), "{names}");
    session.campaign().clone()
}

#[test]
fn a_command_is_saved_if_it_says_so_and_is_not_if_it_says_that() {
    for original in tables() {
        let (without, with) = (after(&original, &[]), after(&original, &["pp gm: 500"]));
        with_each_fault(|disk| {
            let table = copy_of(original.folder.path());
            let result = Session::open(table.folder.clone(), Env { disk, ..table.env() })
                .map_err(session::Error::Store)
                .and_then(|mut session| session.run("pp gm: 500", Actor::Gm));
            let found = survivor(&table);
            match result {
                Ok(_) => assert_eq!(found, with),
                Err(session::Error::Store(store::Error::Uncertain { .. })) => {
                    assert!(found == with || found == without);
                }
                Err(error) => assert_eq!(found, without, "{error}"),
            }
        });
    }
}

#[test]
fn a_screen_has_saved_all_that_it_accepted_once_the_disk_is_mended() {
    let (original, with_play) = (table_at(FILE - 1), std::cell::Cell::new(0));
    with_each_fault(|disk| {
        let table = copy_of(original.folder.path());
        let env = Env { disk: disk.clone(), ..Env::screen(None) };
        let Ok(mut screen) = Session::open(table.folder.clone(), env) else { return };
        let accepted = (0..2).filter(|_| screen.run("pp gm: +1", Actor::Gm).is_ok()).count();
        screen.finish_saving();
        drop(screen.refresh());
        let calls = disk.mend();
        screen.refresh().unwrap();
        assert_eq!((screen.trouble(), bank(&screen)), (None, 127 + accepted as u32), "{calls}");
        assert_eq!(survivor(&table), *screen.campaign());
        with_play.update(|count| count + usize::from(accepted > 0));
    });
    assert!(with_play.get() >= 10, "only {} screens accepted anything", with_play.get());
}

#[test]
fn an_old_file_that_cannot_be_read_is_not_taken_for_a_lost_one() {
    let original = table_at(2 * FILE + 1);
    let (without, with) = (after(&original, &[]), after(&original, &["rewind 200"]));
    let calls = Faulty::new(|_| false);
    act(&mut open_on(&copy_of(original.folder.path()), calls.clone()), "rewind 200");
    for failing in 1..=calls.mend() {
        let (table, disk) =
            (copy_of(original.folder.path()), Faulty::new(move |calls| calls.len() == failing));
        let session = Session::open(table.folder.clone(), Env { disk, ..table.env() });
        let is_done = session.is_ok_and(|mut it| it.run("rewind 200", Actor::Gm).is_ok());
        assert_eq!(survivor(&table), *if is_done { &with } else { &without });
    }
}

#[test]
fn a_line_that_can_be_neither_synced_nor_cut_off_is_blanked() {
    for is_unterminated in [false, true] {
        let table = small_table();
        if is_unterminated {
            fs::write(journal_file(&table, 1), read(journal_file(&table, 1)).trim_end()).unwrap();
        }
        let disk = Faulty::new(|calls| matches!(calls.last(), Some(Call::Sync | Call::Truncate)));
        let error = open_on(&table, disk).run("note Unsaved", Actor::Gm).unwrap_err();
        assert!(matches!(error, session::Error::Store(store::Error::Io { .. })), "{error}");
        assert_sound(&table.folder);
        assert_eq!(log(&table.run(&["note Saved"]))[5..], ["Saved"]);
        assert_sound(&table.folder);
    }
}

/// Their ways are imitated with Unix's own calls.
#[cfg(unix)]
mod other_platforms {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use rustix::{fs::OFlags, io::Errno};

    use super::*;

    /// As on Windows, a file that is open to append cannot be truncated.
    struct Windows;

    impl Disk for Windows {
        fn truncate(&self, file: &File, length: u64) -> io::Result<()> {
            if rustix::fs::fcntl_getfl(file)?.contains(OFlags::APPEND) {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            file.set_len(length)
        }
    }

    #[test]
    fn a_torn_line_is_cut_off_where_a_file_open_to_append_cannot_be() {
        let table = small_table();
        let torn = read(journal_file(&table, 1)) + "(n:6," + &"x".repeat(500);
        fs::write(journal_file(&table, 1), torn).unwrap();
        act(&mut open_on(&table, Arc::new(Windows)), "note On");
        let journal = read(journal_file(&table, 1));
        assert_has(journal.lines().last().unwrap(), "\"On\")])");
        assert!(journal.ends_with('\n') && !journal.contains("xx"));
        assert_sound(&table.folder);
    }

    /// Answers a full sync with this error, and counts the plain ones.
    struct Share(Errno, AtomicUsize);

    impl Disk for Share {
        fn sync(&self, _: &File) -> io::Result<()> {
            Err(self.0.into())
        }

        fn sync_plainly(&self, file: &File) -> io::Result<()> {
            self.1.fetch_add(1, Relaxed);
            RealDisk.sync_plainly(file)
        }
    }

    #[test]
    fn a_full_sync_that_is_refused_becomes_a_plain_one_and_one_that_fails_does_not() {
        let answers = [(Errno::NOTSUP, 2), (Errno::INVAL, 2), (Errno::NOTTY, 2), (Errno::IO, 0)];
        for (answer, plain_syncs) in answers {
            let (table, disk) = (small_table(), Arc::new(Share(answer, AtomicUsize::new(0))));
            let is_done = open_on(&table, disk.clone()).run("note On", Actor::Gm).is_ok();
            assert_eq!((is_done, disk.1.load(Relaxed)), (plain_syncs > 0, plain_syncs));
        }
    }
}
