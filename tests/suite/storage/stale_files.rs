//! No secret reaches the players by way of a `campaign.ron` that is stale, or from another copy.

use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng, seq::IndexedRandom};

use super::*;
use crate::{
    random_play::{self, MARKER, is_marked},
    reading,
};

fn players_read(session: &Session) -> String {
    reading::text(session, Audience::Players) + &read(session.folder().players())
}

pub(super) fn take_file(table: &Table) -> String {
    session::take_file(table.folder.clone(), table.env()).unwrap()
}

fn without_line(text: &str, start: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with(start)).collect()
}

/// Plays a script in each of two copies, and puts the second's file over the first's.
fn swapped(ours: &str, theirs: &str) -> Table {
    let table = small_table();
    table.run(&["npc Known", "reveal known"]);
    let other = copy_of(table.folder.path());
    table.run(&ours.split("; ").collect::<Vec<_>>());
    other.run(&theirs.split("; ").collect::<Vec<_>>());
    fs::copy(other.folder.working_copy(), table.folder.working_copy()).unwrap();
    table
}

#[test]
fn a_clock_from_another_copy_gets_an_id_of_its_own_and_is_secret() {
    let table = swapped("secret note The mole is Wen", "clock Alarm: 4; tick alarm");
    assert!(!session::check(&table.folder).unwrap().is_empty());
    assert_has(&take_file(&table), "secret until you reveal it");
    let mut session = table.open();
    assert!(!players_read(&session).contains("Alarm"));
    act(&mut session, "reveal alarm");
    let public = players_read(&session);
    assert!(public.contains("Alarm") && !public.contains("mole"), "{public}");
    assert_sound(&table.folder);
}

#[test]
fn a_player_from_another_copy_stays_one_and_takes_no_hidden_characters_lines() {
    let table = swapped("npc Mole; add mole: Poison d8", "pc Wen; pp wen: 3");
    take_file(&table);
    let public = players_read(&table.open());
    assert!(public.contains("Wen") && !public.contains("Poison"), "{public}");
}

#[test]
fn a_file_with_no_digest_opens_no_sheet() {
    for theirs in ["pc Wen; pp wen: 3; note On", "pc Wen; remove wen; note On"] {
        let table = swapped("npc Mole; add mole: Poison d8; reveal mole", theirs);
        let text = without_line(&read(table.folder.working_copy()), "digest:");
        fs::write(table.folder.working_copy(), text).unwrap();
        assert!(!players_read(&screen(&table)).contains("Poison"));
        take_file(&table);
        assert!(!players_read(&table.open()).contains("Poison"));
    }
}

#[test]
fn another_copy_at_the_same_entry_is_not_taken_for_an_edit_that_reveals() {
    let table = swapped("hide known; note Same", "pp gm: 7; note Same");
    assert_has(&open_error(&table), "another copy");
    take_file(&table);
    let session = table.open();
    assert!(bank(&session) == 7 && !players_read(&session).contains("Known"));
}

#[test]
fn restore_sets_another_copys_file_aside() {
    let table = swapped("pp gm: 5; pp gm: 6", "pp gm: 7");
    session::restore(table.folder.clone(), table.env()).unwrap();
    assert_eq!(bank(&table.open()), 6);
    assert_has(&read(table.folder.path().join("campaign.ron.damaged")), "bank: 7");
}

#[test]
fn a_stale_editor_does_not_reveal_however_often_it_saves() {
    let table = small_table();
    table.run(&["reveal boss"]);
    let buffer = read(table.folder.working_copy());
    table.run(&["hide boss"]);
    for notes in ["Owes us", "Owes us twice"] {
        let edited = buffer.replace("role: Major,", &format!("role: Major, notes: {notes:?},"));
        fs::write(table.folder.working_copy(), edited).unwrap();
        assert!(!players_read(&table.open()).contains("Boss"));
        assert_has(&read(table.folder.working_copy()), notes);
    }
}

#[test]
fn an_edit_reveals_on_purpose_but_not_again_once_that_is_undone() {
    let table = small_table();
    let buffer = read(table.folder.working_copy()).replace("hidden: true,", "");
    table.run(&["pp gm: 5"]);
    fs::write(table.folder.working_copy(), &buffer).unwrap();
    assert_has(&players_read(&table.open()), "Boss");
    table.run(&["undo"]);
    fs::write(table.folder.working_copy(), &buffer).unwrap();
    assert!(!players_read(&table.open()).contains("Boss"));
}

#[test]
fn a_clock_hidden_by_hand_keeps_its_lines_secret_once_it_is_gone() {
    let table = small_table();
    table.run(&["clock Alarm: 4"]);
    edit(&table, "segments: 4,", "segments: 4, secret: true,");
    assert!(!players_read(&table.run(&["clear alarm"])).contains("Alarm"));
}

/// Scripts that end with their `@` secret and their `%` public. Each `|` is a moment at which an
/// editor may open the file.
const SCRIPTS: [&str; 24] = [
    "secret note @",
    "note @ | hide @",
    "note % | secret roll d100",
    "secret note % | reveal %",
    "secret clock @: 4 | tick @",
    "clock @: 4 | tick @ | hide @",
    "clock @: 4 | hide @ | clear @",
    "clock @: 4 | undo",
    "clock %: 4 | tick %",
    "secret clock %: 4 | reveal % | clear %",
    "npc @ | add @: @ d8",
    "npc @ | reveal @ | out @ | hide @",
    "npc @ | reveal @ | hide @ | remove @",
    "npc @ | reveal @ | undo",
    "npc % | add %: @ d8 | reveal %",
    "pc % | add %: % d8",
    "pc % | remove %",
    "npc @ | reveal @ | rename @: %",
    "clock @: 4 | call @: %",
    "table @: @ one, @ two",
    "plan @ | clear @",
    "secret trait @ d8",
    "trait @ d8 | hide @",
    "trait % d6",
];

struct Player {
    rng: ChaCha12Rng,
    names: u32,
    played: Vec<String>,
}

impl Player {
    /// Plays a few scripts, and returns the file as it was at each moment.
    fn play(&mut self, session: &mut Session) -> Vec<String> {
        let mut buffers = vec![read(session.folder().working_copy())];
        let has_traits = session.campaign().rules() == RuleSet::Firefly;
        let scripts: Vec<_> =
            SCRIPTS.iter().filter(|it| has_traits || !it.contains("trait")).collect();
        for _ in 0..self.rng.random_range(1..4) {
            self.names += 1;
            let script = scripts.choose(&mut self.rng).unwrap();
            let script = script.replace('@', &format!("{MARKER}{}q", self.names));
            for command in script.replace('%', &format!("Plain{}q", self.names)).split(" | ") {
                act(session, command);
                self.played.push(command.to_owned());
                buffers.push(read(session.folder().working_copy()));
            }
        }
        buffers
    }
}

#[test]
fn no_stale_or_swapped_file_gives_a_secret_away() {
    let rounds = 14 * random_play::seeds().count() as u64;
    let mut taken = 0;
    for seed in 0..rounds {
        let rules = if seed % 2 == 0 { RuleSet::Firefly } else { RuleSet::Xx24 };
        let (table, mut session) = random_play::table(rules);
        let mut gm = Player { rng: ChaCha12Rng::seed_from_u64(seed), names: 0, played: vec![] };
        let other = copy_of(table.folder.path());
        let stale = gm.play(&mut session).choose(&mut gm.rng).unwrap().clone();
        gm.played.push("and in the other copy".into());
        let swapped = gm.play(&mut open_on(&other, Arc::new(disks::Unsynced))).pop().unwrap();
        let noted = |notes| stale.replace("role: Major,", &format!("role: Major, alias: {notes},"));
        let before = files(table.folder.path());
        let arrivals = [
            vec![noted("\"One\""), noted("\"Two\"")],
            vec![without_line(&stale, "entry:")],
            vec![without_line(&swapped, "entry:")],
            vec![without_line(&swapped, "digest:")],
            vec![swapped],
        ];
        for (way, texts) in arrivals.iter().enumerate() {
            let table = left_with(&before);
            for text in texts {
                fs::write(table.folder.working_copy(), text).unwrap();
                let mut screen = screen(&table);
                let mut public = players_read(&screen);
                if screen.trouble() == Some(session::SaveProblem::OtherCopy) {
                    screen.take_file().unwrap();
                    public += &players_read(&screen);
                }
                taken += u64::from(screen.entry() > session.entry());
                let leaks: Vec<_> = public.lines().filter(|line| is_marked(line)).collect();
                assert!(leaks.is_empty(), "seed {seed}, way {way}: {:#?} {leaks:?}", gm.played);
            }
        }
    }
    assert!(taken > 2 * rounds, "only {taken} files were taken up");
}
