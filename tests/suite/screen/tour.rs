//! The tour, played by doing just what it says.

use crossterm::event::KeyCode;
use stakes::table::RuleSet::{self, Cortex, Firefly, Xx24};

use super::{Gm, sample};
use crate::support::Table;

/// Each step is what the tour has to say, and the keys that are then pressed.
fn play(rules: RuleSet, steps: &[(&str, &str)]) -> (Table, Gm) {
    let (table, mut gm) = sample(rules);
    gm.under_space("Take the tour");
    for (advice, keys) in steps {
        gm.sees(advice).types(keys);
    }
    gm.sees("That is all").key(KeyCode::Down).lacks("That is all");
    (table, gm)
}

#[test]
fn fireflys_reaches_real_dice_a_jinx_a_clue_and_a_fight() {
    let (_table, mut gm) = play(
        Firefly,
        &[
            ("Press r", "r"),
            ("Press 1, for Marit", "1"),
            ("social influence hard double", "social influence hard double\n"),
            ("Enter settles", "\n"),
            ("real dice. Press r", "r1"),
            ("mental notice, and the two faces: 6 1", "mental notice 6 1\n"),
            ("A 1 is a jinx. Press x", "xSalt in Her Eyes\n"),
            ("earned its roller a plot point", "\n"),
            ("Press v to show the players something, and 1", "v1"),
            ("Press f to start a fight, and Enter", "f\n"),
            ("strikes first. Press r", "r1"),
            ("physical fight greaves physical fight", "physical fight greaves physical fight\n"),
            ("the loser is Taken Out", "\n"),
        ],
    );
    gm.has("/characters/0/complications/Salt in Her Eyes", 6).has("/turn/round", 1);
    assert_eq!(gm.driver.app.view.story.found.len(), 1);
}

#[test]
fn that_of_2400_reaches_a_clue_a_fight_and_real_dice() {
    let (_table, mut gm) = play(
        Xx24,
        &[
            ("Press r", "r"),
            ("Press 1, for Ines", "1"),
            ("hacking injury", "hacking injury\n"),
            ("Enter settles", "\n"),
            ("Press v to show the players something, and 1", "v1"),
            ("with real dice. Press r", "r1"),
            (
                "drone serious injury helped, and the two faces: 2 3",
                "drone serious injury helped 2 3\n",
            ),
            ("Breaking an item", "\n"),
        ],
    );
    assert_eq!(gm.sees("3, setback").driver.app.view.story.found.len(), 1);
}

#[test]
fn primes_reaches_a_hitch_for_doom_a_clue_and_stress() {
    let (_table, mut gm) = play(
        Cortex,
        &[
            ("Press r", "r"),
            ("Press 1, for Isolde", "1"),
            ("bold boats ash challenging", "bold boats ash challenging\n"),
            ("Enter settles", "\n"),
            ("real dice. Press r", "r1"),
            ("quick talk owes, and the three faces: 6 5 1", "quick talk owes 6 5 1\n"),
            ("A 1 is a hitch. Press x", "x\n"),
            ("earned its roller a plot point", "\n"),
            ("Press v to show the players something, and 1", "v1"),
            ("faces the tollmaster down. Press r", "r1"),
            ("bold talk third hask boathook", "bold talk third hask boathook frightened\n"),
            ("Press i", "i\n\n"),
        ],
    );
    gm.has("/pools/Doom", vec![6, 6, 6]).sees("Hask now has Hurt d12");
}

#[test]
fn it_can_be_left_at_any_point() {
    let (_table, mut gm) = sample(Firefly);
    gm.driver.app.start_tour();
    gm.choose("make a roll").sees("Press 1").control('t').lacks("Press 1").sees("Who acts?");
}
