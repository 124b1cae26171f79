//! Reverts against a model, which plays again from the start every entry that still stands.

mod prime;
mod sieve;

use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng, seq::IndexedRandom};
use stakes::{
    campaign::{history::Actor, view::Cause},
    session::{Env, Error, Session},
    table::{Name, RuleSet, Tally},
};

use crate::{random_play, storage::disks::Unsynced, support::Table};

const STEPS: usize = 110;
const POINTS: usize = 0;
const FILLED: usize = 1;
const HEAT: usize = 2;
const SEGMENTS: usize = 3;

/// Ada's points, the clock's filled segments, the counter, and the clock's size.
type Numbers = [i64; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Add(usize, i64),
    Set(usize, i64),
    /// A tick that ran past an end of the clock.
    Capped(i64),
    Resize(i64),
    TopUp,
}

impl Change {
    fn play(self, numbers: &mut Numbers) {
        match self {
            Self::Add(which, by) => numbers[which] += by,
            Self::Set(which, to) => numbers[which] = to,
            Self::Capped(by) => {
                numbers[FILLED] = (numbers[FILLED] + by).clamp(0, numbers[SEGMENTS])
            }
            Self::Resize(size) => {
                (numbers[SEGMENTS], numbers[FILLED]) = (size, numbers[FILLED].min(size))
            }
            Self::TopUp => numbers[POINTS] = numbers[POINTS].max(1),
        }
    }

    fn number(self) -> usize {
        match self {
            Self::Add(which, _) | Self::Set(which, _) => which,
            Self::Capped(_) | Self::Resize(_) => FILLED,
            Self::TopUp => POINTS,
        }
    }
}

/// An entry: the change that it is about, and whether reverting it would put that back.
#[derive(Clone, Copy)]
struct Line {
    entry: u64,
    change: usize,
    restores: bool,
    is_reverted: bool,
}

#[derive(Default)]
struct Model {
    /// Each with whether it stands.
    changes: Vec<(Change, bool)>,
    lines: Vec<Line>,
}

impl Model {
    fn numbers(&self) -> Numbers {
        let mut numbers = [1, 0, 0, 6];
        self.changes.iter().filter(|it| it.1).for_each(|(change, _)| change.play(&mut numbers));
        numbers
    }

    /// Whether a change and all that stands after it on the same number are plain sums.
    fn is_a_sum(&self, place: usize) -> bool {
        let (first, later) = (self.changes[place].0, &self.changes[place + 1..]);
        let later = later.iter().filter(|it| it.1 && it.0.number() == first.number());
        later.map(|it| it.0).chain([first]).all(|it| matches!(it, Change::Add(..)))
    }
}

#[test]
fn a_revert_gives_what_play_without_the_entry_would_have_or_is_refused() {
    for seed in random_play::seeds() {
        let counts = [false, true].map(|carries| play(seed, carries));
        let [taken, restored, refused] = [0, 1, 2].map(|kind| counts[0][kind] + counts[1][kind]);
        assert!(taken >= 10 && restored >= 3 && refused >= 10, "seed {seed}: {counts:?}");
    }
}

/// Gives how many reverts took something back, put something back, and were refused.
fn play(seed: u64, carries_points: bool) -> [usize; 3] {
    let rule = if carries_points { "yes" } else { "no" };
    let setting = format!("pc Ada\nclock Storm: 6\ncount team: Heat 0\nrule carry-points: {rule}");
    let table = Table::from_script(Name::fixed("Test"), RuleSet::Firefly, &setting);
    let env = Env { disk: std::sync::Arc::new(Unsynced), defers: true, ..table.env() };
    let mut session = Session::open(table.folder.clone(), env).unwrap();
    let rng = &mut ChaCha12Rng::seed_from_u64(seed * 2 + u64::from(carries_points));
    let (mut model, mut counts, mut played) = (Model::default(), [0; 3], Vec::new());
    for _ in 0..STEPS {
        let recent = model.lines.len().saturating_sub(8)..model.lines.len();
        if recent.is_empty() || rng.random_bool(0.45) {
            let (command, change) = random_change(rng, model.numbers(), carries_points);
            if session.run(&command, Actor::Gm).is_ok() {
                played.push(format!("{}: {command}", session.entry()));
                let (entry, place) = (session.entry(), model.changes.len());
                model.lines.push(Line {
                    entry,
                    change: place,
                    restores: false,
                    is_reverted: false,
                });
                model.changes.push((change, true));
            }
        } else {
            let place = rng.random_range(recent);
            let line = model.lines[place];
            let is_due = model.changes[line.change].1 != line.restores;
            let result = session.run(&format!("revert {}", line.entry), Actor::Gm);
            let at = format!("seed {seed}, revert {} after {played:#?}", line.entry);
            model.changes[line.change].1 ^= is_due;
            match result {
                Ok(done) => {
                    assert!(is_due, "done twice; {at}");
                    let verb = if line.restores { "Put back: " } else { "Taken back: " };
                    assert!(
                        done.lines[0].starts_with(verb) && !done.lines[0][9..].contains("back:"),
                        "{at}"
                    );
                    played.push(format!("{}: revert {}", session.entry(), line.entry));
                    model.lines[place].is_reverted = true;
                    model.lines.push(Line {
                        entry: session.entry(),
                        restores: !line.restores,
                        is_reverted: false,
                        ..line
                    });
                    counts[usize::from(line.restores)] += 1;
                }
                Err(Error::Refused { message, cause }) => {
                    let message = message.to_string();
                    let [points, filled, _, segments] = model.numbers();
                    let fits = points >= 0 && (0..=segments).contains(&filled);
                    let is_newest =
                        model.lines[place + 1..].iter().all(|it| it.change != line.change);
                    let is_plain =
                        is_due && is_newest && !line.is_reverted && model.is_a_sum(line.change);
                    assert!(!(is_plain && fits), "{message}; {at}");
                    if let Some(Cause::InTheWay(later)) = cause {
                        assert!(message.contains(&format!("Entry {} ", later.line.entry)), "{at}");
                    }
                    model.changes[line.change].1 ^= is_due;
                    counts[2] += 1;
                }
                Err(error) => panic!("{error}; {at}"),
            }
        }
        assert_eq!(numbers(&session), model.numbers(), "seed {seed}: {played:#?}");
    }
    counts
}

fn random_change(rng: &mut ChaCha12Rng, now: Numbers, carries_points: bool) -> (String, Change) {
    let (by, to) = (*[-3, -2, -1, 1, 2, 3].choose(rng).unwrap(), rng.random_range(0..4));
    match rng.random_range(0..16) {
        0..=3 => (format!("pp ada: {by:+}"), Change::Add(POINTS, by)),
        4 => (format!("pp ada: {to}"), Change::Set(POINTS, to)),
        5..=9 => {
            let fits = (0..=now[SEGMENTS]).contains(&(now[FILLED] + by));
            (
                format!("tick storm: {by}"),
                if fits { Change::Add(FILLED, by) } else { Change::Capped(by) },
            )
        }
        10 | 11 => (format!("clock Storm: {}", 2 * to + 2), Change::Resize(2 * to + 2)),
        12 => (format!("count team: Heat {by:+}"), Change::Add(HEAT, by)),
        13 => (format!("count team: Heat {to}"), Change::Set(HEAT, to)),
        14 => ("session".into(), Change::TopUp),
        _ => (
            "episode Next".into(),
            if carries_points { Change::TopUp } else { Change::Set(POINTS, 1) },
        ),
    }
}

fn numbers(session: &Session) -> Numbers {
    let campaign = session.campaign();
    let (ada, clock) = (campaign.characters[0].id, &campaign.clocks[0]);
    let points = Tally::Purse(ada).read(campaign).unwrap().value;
    [points, clock.filled.into(), campaign.counters[0].value.into(), clock.segments.into()]
}

#[test]
fn an_episode_is_judged_by_the_house_rules_that_it_began_with() {
    let table = Table::from_script(Name::fixed("Test"), RuleSet::Firefly, "pc Ada\npp ada: 2");
    let commands = ["pp ada: -1", "episode Two", "note Kept", "rule carry-points: yes", "rewind 4"];
    let refusal = table.run(&commands).run("revert 2", Actor::Gm).unwrap_err().to_string();
    assert!(refusal.contains("Entry 3 has since reset"), "{refusal}");
}
