//! A power cut at each step of saving, which drops or garbles whatever has not been synced.

use std::{
    fs::File,
    io::{self, Write},
    os::unix::fs::{FileExt, MetadataExt},
    sync::Mutex,
};

use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng};

use super::*;

/// Keeps account of what is sure to be on the platter, and of what a cut might leave at each step.
struct Platter(Mutex<Account>);

struct Account {
    root: PathBuf,
    /// Every file that there has been, held open so that its inode is not used again, with what it
    /// held at its last sync.
    files: BTreeMap<u64, (File, Vec<u8>)>,
    /// The inode that each name had at its folder's last sync.
    names: BTreeMap<PathBuf, u64>,
    rng: ChaCha12Rng,
    /// The actions that have been reported as done.
    done: u32,
    cuts: Vec<Cut>,
}

#[derive(PartialEq)]
struct Cut {
    files: Files,
    done: u32,
    /// Random bytes may look like damage, which nothing else does.
    has_noise: bool,
}

fn contents(file: &File) -> Vec<u8> {
    let mut bytes = vec![0; file.metadata().unwrap().len() as usize];
    file.read_exact_at(&mut bytes, 0).unwrap();
    bytes
}

impl Account {
    /// The inode that each name has now.
    fn look(&mut self) -> BTreeMap<PathBuf, u64> {
        let inodes = files(&self.root).into_keys().map(|name| {
            let file = File::open(self.root.join(&name)).unwrap();
            let inode = file.metadata().unwrap().ino();
            self.files.entry(inode).or_insert((file, Vec::new()));
            (name, inode)
        });
        inodes.collect()
    }

    fn sync(&mut self, inode: u64) {
        let now = self.look();
        if let Some((file, synced)) = self.files.get_mut(&inode) {
            *synced = contents(file);
        }
        let is_inside =
            |name: &Path| self.root.join(name).parent().unwrap().metadata().unwrap().ino() == inode;
        self.names.retain(|name, _| !is_inside(name));
        self.names.extend(now.into_iter().filter(|(name, _)| is_inside(name)));
    }

    fn cut(&mut self) {
        let now = self.look();
        for harm in 0..5 {
            let mut left = Files::new();
            for name in now.keys().chain(self.names.keys().filter(|it| !now.contains_key(*it))) {
                let is_renamed = harm > 0 && self.rng.random();
                let Some(inode) = if is_renamed { &now } else { &self.names }.get(name) else {
                    continue;
                };
                let ((file, synced), rng) = (&self.files[inode], &mut self.rng);
                let mut bytes = contents(file);
                let safe = bytes.iter().zip(synced).take_while(|(a, b)| a == b).count();
                let middle = rng.random_range(safe..=bytes.len());
                match harm {
                    0 => bytes.clone_from(synced),
                    1 => bytes.truncate(middle),
                    2 => bytes[middle..].fill(0),
                    3 => bytes[safe..middle].fill(0),
                    _ => rng.fill(&mut bytes[safe..middle]),
                }
                left.insert(name.clone(), bytes);
            }
            let cut = Cut { files: left, done: self.done, has_noise: harm == 4 };
            if !self.cuts.contains(&cut) {
                self.cuts.push(cut);
            }
        }
    }
}

impl Disk for Platter {
    fn write(&self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        file.write_all(bytes).map(|()| self.0.lock().unwrap().cut())
    }

    fn sync(&self, file: &File) -> io::Result<()> {
        file.metadata().map(|it| self.0.lock().unwrap().sync(it.ino()))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to).map(|()| self.0.lock().unwrap().cut())
    }
}

/// Adds to the bank twice on a screen, and opens what each cut would have left.
fn survives_every_cut(table: &Table) {
    let start = bank(&copy_of(table.folder.path()).open());
    let (files, names, cuts) = Default::default();
    let (root, rng) = (table.folder.path().to_owned(), ChaCha12Rng::seed_from_u64(1));
    let mut account = Account { root, files, names, rng, done: 0, cuts };
    account.names = account.look();
    account.files.values_mut().for_each(|(file, synced)| *synced = contents(file));
    let platter = Arc::new(Platter(Mutex::new(account)));
    let mut screen = screen_on(table, platter.clone());
    for _ in 0..2 {
        screen.run("pp gm: +1", Actor::Gm).unwrap();
        let mut account = platter.0.lock().unwrap();
        account.done += 1;
        account.cut();
        drop(account);
        screen.finish_saving();
    }
    let cuts = std::mem::take(&mut platter.0.lock().unwrap().cuts);
    assert!(cuts.len() > 20);
    for Cut { files, done, has_noise } in cuts {
        let left = left_with(&files);
        let mut session = open_on(&left, Arc::new(disks::Unsynced));
        let kept = bank(&session) - start;
        assert!((done..=done + 1).contains(&kept), "{kept} of {done}");
        act(&mut session, "pp gm: 500");
        assert!(left.folder.players_are_shown(&session.public()));
        if has_noise {
            assert_eq!(bank(&left.open()), 500);
        } else {
            assert_sound(&left.folder);
        }
    }
}

#[test]
fn a_cut_while_appending_or_beginning_a_file_loses_nothing_that_was_done() {
    survives_every_cut(&table_at(FILE - 1));
}

#[test]
fn nor_does_one_while_a_hand_edit_or_a_lone_file_is_taken_up() {
    for is_alone in [false, true] {
        let table = small_table();
        edit(&table, "bank: 1", "bank: 9");
        if is_alone {
            fs::remove_dir_all(table.folder.journal()).unwrap();
        }
        survives_every_cut(&table);
    }
}

#[test]
fn nor_does_one_while_format_1_is_upgraded() {
    survives_every_cut(&copy_of(&in_project("tests/fixtures/format-1/firefly")));
}
