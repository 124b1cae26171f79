//! Random keys, pastes and clicks at random sizes.

use std::sync::Arc;

use crossterm::event::{
    Event,
    KeyCode::{self, Backspace, Down, End, Enter, Esc, Left, Right, Tab, Up},
    KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng, seq::IndexedRandom};
use stakes::{
    campaign::history::Actor,
    screen::app::Display,
    session::{self, Env},
    table::RuleSet::{self, Cortex, Firefly, Xx24},
};

use super::Gm;
use crate::{
    random_play::{self, is_marked},
    storage::disks::Unsynced,
    vocabulary::foreign_words,
};

/// Keys that lead somewhere come more often than their share.
const KEYS: &str = "rraassvvmm111222334567890+-=@.,:/?   \
abcdefghijklmnopqstuvwxyzABCDEFGHIJKLMNOQRSTUVXYZ\"({é宁";
const NAMED_KEYS: &[KeyCode] = &[
    Enter, Enter, Enter, Enter, Enter, Enter, Enter, Enter, Esc, Esc, Esc, Esc, Tab, Tab,
    Backspace, Up, Down, Down, Left, Right, End,
];
/// Words of the roll screen that are on no card.
const WORDS: [&str; 8] = ["d4", "d8", "up", "back", "double", "2", "5", "9"];
const PASTES: [&str; 4] = ["Ann\nShoot d8\n", "\x1b[2J\u{202e}q\r\n", "d8 d6", "1-2 a\n3-6 b"];

#[test]
fn firefly_survives_them() {
    mash(Firefly, Actor::Gm, 1);
}

#[test]
fn xx24_survives_them() {
    mash(Xx24, Actor::Gm, 2);
}

#[test]
fn prime_survives_them() {
    mash(Cortex, Actor::Gm, 5);
}

#[test]
fn shared_mode_shows_no_secret_whatever_is_pressed() {
    mash(Firefly, Actor::SharedScreen, 3);
    mash(Xx24, Actor::SharedScreen, 4);
}

/// `STAKES_KEYS` runs more of them.
fn mash(rules: RuleSet, actor: Actor, seed: u64) {
    let count = std::env::var("STAKES_KEYS").map_or(1200, |count| count.parse().unwrap());
    let (table, _) = random_play::table(rules);
    let mut gm = Gm::with(&table, Env { disk: Arc::new(Unsynced), ..table.env() }, actor);
    let (mut rng, keys) = (ChaCha12Rng::seed_from_u64(seed), KEYS.chars().collect::<Vec<_>>());
    let mut rolls = 0;
    for _ in 0..count {
        let was_rolling = matches!(gm.driver.app.displays().last(), Some(Display::Roll(_)));
        let entry = gm.entry();
        match rng.random_range(0..100) {
            0..4 => gm.size = (rng.random_range(0..130), rng.random_range(0..36)),
            4 => _ = gm.paste(PASTES.choose(&mut rng).unwrap()),
            5 => _ = gm.control(*['p', 't', 'j', 'u', 'w'].choose(&mut rng).unwrap()),
            9..30 => _ = gm.key(*NAMED_KEYS.choose(&mut rng).unwrap()),
            6..9 => {
                let kind = *[MouseEventKind::Down(MouseButton::Left), MouseEventKind::ScrollDown]
                    .choose(&mut rng)
                    .unwrap();
                let (column, row) =
                    (rng.random_range(0..=gm.size.0), rng.random_range(0..=gm.size.1));
                gm.input(Event::Mouse(MouseEvent {
                    kind,
                    column,
                    row,
                    modifiers: KeyModifiers::NONE,
                }));
            }
            30..36 => begin_roll(&mut gm, &mut rng),
            36..50 if was_rolling => _ = gm.enter(),
            50..70 if was_rolling => say_something(&mut gm, &mut rng),
            _ => _ = gm.press(*keys.choose(&mut rng).unwrap()),
        }
        rolls += u64::from(was_rolling && gm.entry() > entry && gm.driver.app.view.roll.is_some());
        let screen = gm.screen();
        assert!(
            !screen.contains(['\x1b', '\u{202e}']) && foreign_words(&screen, rules).is_empty(),
            "{screen}"
        );
        assert!(actor == Actor::Gm || !is_marked(&screen), "{screen}");
    }
    assert!(gm.entry() > count / 100, "only {} actions were done", gm.entry());
    assert!(rolls > count / 120, "only {rolls} rolls were made");
    assert_eq!(table.open().campaign(), gm.driver.session.campaign());
    assert_eq!(session::check(&table.folder).unwrap(), [""; 0]);
}

fn begin_roll(gm: &mut Gm, rng: &mut ChaCha12Rng) {
    gm.back_out().back_out().press('r');
    (0..rng.random_range(1..6)).for_each(|_| say_something(gm, rng));
}

/// Random letters seldom make a name, so this types one that is on the roll screen.
fn say_something(gm: &mut Gm, rng: &mut ChaCha12Rng) {
    let Some(Display::Roll(roll)) = gm.driver.app.displays().pop() else { return };
    let tiles = roll.cards.iter().flat_map(|card| &card.tiles);
    let names: Vec<&str> = tiles.map(|tile| &*tile.name).collect();
    let words = if names.is_empty() || rng.random_ratio(1, 8) { &WORDS[..] } else { &names };
    gm.control('u').types(words.choose(rng).unwrap()).press(' ');
}
