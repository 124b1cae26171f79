//! The loader never panics, whatever is in a campaign's files, and never makes them worse.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed, TestRunner},
};
use stakes::campaign::store::read_players;

use super::*;

/// Most damage is a syntax error, so most of these are aimed at values and whole lines, which get
/// further.
#[derive(Clone, Debug)]
enum Damage {
    Number(Index, &'static str),
    /// Puts one of the file's words in the place of another.
    Word(Index, Index),
    EmptyList(Index),
    DropLine(Index),
    CopyLine(Index, Index),
    Byte(Index, u8),
    Cut(Index),
}

fn damage() -> impl Strategy<Value = Damage> {
    const NUMBERS: &[&str] = &[
        "0",
        "1",
        "2",
        "3",
        "7",
        "12",
        "129",
        "255",
        "65535",
        "999999999",
        "4294967295",
        "18446744073709551615",
    ];
    let place = any::<Index>;
    prop_oneof![
        8 => (place(), select(NUMBERS)).prop_map(|(at, number)| Damage::Number(at, number)),
        2 => (place(), place()).prop_map(|(at, from)| Damage::Word(at, from)),
        3 => place().prop_map(Damage::EmptyList),
        3 => place().prop_map(Damage::DropLine),
        2 => (place(), place()).prop_map(|(at, from)| Damage::CopyLine(at, from)),
        1 => (place(), any::<u8>()).prop_map(|(at, byte)| Damage::Byte(at, byte)),
        1 => place().prop_map(Damage::Cut),
    ]
}

impl Damage {
    /// `None` if the file has no such place.
    fn apply(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let runs = |inside: fn(&u8) -> bool, at: &Index| {
            let starts = (0..bytes.len())
                .filter(|&i| inside(&bytes[i]) && (i == 0 || !inside(&bytes[i - 1])));
            let start = pick(starts.collect(), at)?;
            Some(start..start + bytes[start..].iter().take_while(|it| inside(it)).count())
        };
        let (line, word) =
            (|at| runs(|&it| it != b'\n', at), |at| runs(u8::is_ascii_alphabetic, at));
        let anywhere = |at| pick((0..bytes.len()).collect(), at);
        let (range, new) = match self {
            Self::Number(at, number) => (runs(u8::is_ascii_digit, at)?, number.as_bytes()),
            Self::Word(at, from) => (word(at)?, &bytes[word(from)?]),
            Self::EmptyList(at) => {
                let start = runs(|&it| it == b'[', at)?.end;
                (start..start + bytes[start..].iter().position(|&it| it == b']')?, &[][..])
            }
            Self::DropLine(at) => (line(at)?, &[][..]),
            Self::CopyLine(at, from) => (line(at)?, &bytes[line(from)?]),
            Self::Byte(at, byte) => {
                (anywhere(at).map(|at| at..at + 1)?, std::slice::from_ref(byte))
            }
            Self::Cut(at) => (anywhere(at)?..bytes.len(), &[][..]),
        };
        Some([&bytes[..range.start], new, &bytes[range.end..]].concat())
    }
}

fn pick(places: Vec<usize>, at: &Index) -> Option<usize> {
    (!places.is_empty()).then(|| *at.get(&places))
}

/// Everything that a program does with a campaign's files.
/// Gives whether a screen could open it.
fn exercise(table: &Table) -> bool {
    let env = |plays_on| Env { plays_on, disk: Arc::new(disks::Unsynced), ..table.env() };
    drop(read_players(&table.folder.players()).map(|view| (view.text(), view.json())));
    let (before, faults) =
        (fs::read(table.folder.working_copy()).ok(), session::check(&table.folder));
    if let Err(error) = Session::open(table.folder.clone(), env(false)) {
        assert!(!faults.is_ok_and(|it| it.is_empty()), "check missed: {error}");
        assert_eq!(fs::read(table.folder.working_copy()).ok(), before);
    }
    let Ok(mut screen) = Session::open(table.folder.clone(), env(true)) else { return false };
    for audience in [Audience::Gm, Audience::Players] {
        drop((screen.view(audience).text(), screen.view(audience).json()));
    }
    log(&screen);
    screen.restore().unwrap();
    for command in ["settle", "undo", "undo", "redo", "rewind", "note On"] {
        drop(screen.run(command, Actor::Gm));
    }
    let reopened = Session::open(table.folder.clone(), env(false)).unwrap();
    assert!(reopened.entry() >= screen.entry());
    assert_eq!(reopened.campaign(), screen.campaign());
    true
}

fn survives_damage(rules: RuleSet, script: &str) {
    let original = Table::empty(rules);
    original.run(&script.split("; ").collect::<Vec<_>>());
    let sound = files(original.folder.path());
    let names =
        &["campaign.ron", "journal/0000000001.ron", "journal/0000000001.ron", "players.ron"][..];
    let harm = (select(names), damage());
    let cases = std::env::var("PROPTEST_CASES").map_or(24, |it| it.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    };
    let opened = std::cell::Cell::new(0);
    let outcome =
        TestRunner::new(config).run(&(prop::collection::vec(harm, 1..4), 0..4), |(harms, luck)| {
            let (table, mut files) = (Table::vacant(), sound.clone());
            for (name, damage) in harms {
                let bytes = files.get_mut(Path::new(name)).unwrap();
                *bytes = damage.apply(bytes).unwrap_or(bytes.clone());
            }
            // With it gone, nothing mends what the journal says.
            files.retain(|path, _| luck > 0 || !path.ends_with("campaign.ron"));
            write_files(table.folder.path(), &files);
            opened.update(|count| count + u32::from(exercise(&table)));
            Ok(())
        });
    outcome.unwrap();
    assert!(opened.get() >= cases / 2, "only {} of {cases} could be opened", opened.get());
}

#[test]
fn damage_to_a_firefly_campaign_never_panics() {
    survives_damage(
        RuleSet::Firefly,
        "pc Bao; add bao: Shoot d8, distinction Old Hand; npc Boss; scene Dock; clock Alarm: 4; \
         table Loot: a, b; complication bao: Hurt; grant bao: d8; pp bao: 5; fight boss; turn \
         bao; roll 2d6; undo; set boss: d8, d8, hurt from bao = 5 1 3; high; raise bao: shoot, \
         old hand, d6, d6 = 1 4 2 2; keep bao; hero bao: d8 = 3",
    );
}

#[test]
fn damage_to_a_2400_campaign_never_panics() {
    survives_damage(
        RuleSet::Xx24,
        "pc Bao; pc Wen; add bao: Climbing d10, item Vest (breaks 1), item Flares (supply); npc \
         Boss; scene Dock; add boss: defence Shell; plan Later; prep later: cast boss; note \
         Gone; rewind; supply bao: flares = 3; hindrance wen: Shaken; risk bao: climbing, \
         unskilled from wen, risking injury = 2 1; break bao: vest",
    );
}
