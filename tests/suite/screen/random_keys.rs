//! Random keys, pastes and clicks at random sizes.

use std::sync::Arc;

use crossterm::event::{
    Event,
    KeyCode::{self, Backspace, Down, End, Enter, Esc, Left, Right, Tab, Up},
    KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng, seq::IndexedRandom};
use stakes::{
    app::Display,
    history::Actor,
    rules::RuleSet::{self, Firefly, Xx24},
    session::{self, Env},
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
        let was_rolling = names_on_cards(&gm).is_some();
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
            // Letters seldom make a name, so most of a roll is said in whole words.
            30..90 if let Some(names) = names_on_cards(&gm) => {
                let word = names.choose(&mut rng).unwrap();
                gm.control('u').types(word).press(' ');
            }
            30..40 => _ = gm.back_out().back_out().press('r'),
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
    assert!(rolls > count / 400, "only {rolls} rolls were made");
    assert_eq!(table.open().campaign(), gm.driver.session.campaign());
    assert_eq!(session::check(&table.folder).unwrap(), [""; 0]);
}

/// What could be said next, if the roll screen is open.
fn names_on_cards(gm: &Gm) -> Option<Vec<String>> {
    let Display::Roll(roll) = gm.driver.app.displays().pop()? else { return None };
    let tiles = roll.cards.into_iter().flat_map(|card| card.tiles);
    Some(tiles.map(|tile| tile.name).chain(WORDS.map(String::from)).collect())
}
