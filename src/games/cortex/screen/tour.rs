//! The tours: a roll, real dice with a 1, a clue and a fight.

use crate::{
    campaign::view::View,
    screen::app::lesson::{CLUE, Lesson, SETTLE, has_verdict},
    table::MoveKind,
};

pub(crate) const FIREFLY: &[Lesson] = &[
    Lesson {
        at_rest: "{name} tries to talk the crew out of trouble. Press r to roll for it.",
        in_roll: "Type it as it is said, and watch the odds: social influence hard double. Then Enter.",
        is_done: has_verdict,
    },
    SETTLE,
    Lesson {
        at_rest: "Now a roll with real dice. Press r.",
        in_roll: "Type mental notice, and the two faces: 6 1. The GM's dice stay as they were. Enter.",
        is_done: has_jinx,
    },
    Lesson {
        at_rest: "A 1 is a jinx. Press x to buy it, and name the complication that it causes.",
        in_roll: "",
        is_done: |view| !has_jinx(view),
    },
    Lesson {
        at_rest: "The jinx has earned its roller a plot point. Enter settles the roll.",
        ..SETTLE
    },
    CLUE,
    Lesson {
        at_rest: "It comes to blows. Press f to start a fight, and Enter to take the foes as ticked.",
        in_roll: "",
        is_done: View::is_fight,
    },
    Lesson {
        at_rest: "{name} strikes first. Press r.",
        in_roll: "Naming a foe goes to their sheet. Type physical fight {foe} physical fight. Enter.",
        is_done: has_verdict,
    },
    Lesson {
        at_rest: "In a fight the loser is Taken Out, unless they stay in. Choose, or Enter settles it.",
        ..SETTLE
    },
];

pub(crate) const PRIME: &[Lesson] = &[
    Lesson {
        at_rest: "{name} poles the ferry through the fog. Press r to roll for it.",
        in_roll: "Type it as it is said, and watch the odds: bold boats ash challenging. Then Enter.",
        is_done: has_verdict,
    },
    SETTLE,
    Lesson {
        at_rest: "Now a roll with real dice. Press r.",
        in_roll: "Type quick talk owes, and the three faces: 6 5 1. The GM's dice stay as they were. Enter.",
        is_done: has_jinx,
    },
    Lesson {
        at_rest: "A 1 is a hitch. Press x to buy it, and pick Doom to add a die to the GM's pool.",
        in_roll: "",
        is_done: |view| !has_jinx(view),
    },
    Lesson {
        at_rest: "The hitch has earned its roller a plot point. Enter settles the roll.",
        ..SETTLE
    },
    CLUE,
    Lesson {
        at_rest: "{name} faces the tollmaster down. Press r.",
        in_roll: "Naming a foe goes to their sheet. Type bold talk third {foe} boathook frightened. Enter.",
        is_done: has_verdict,
    },
    Lesson {
        at_rest: "Press i to turn the winner's effect die into stress. Enter settles the roll.",
        ..SETTLE
    },
];

fn has_jinx(view: &View) -> bool {
    view.controls.moves.iter().any(|it| it.kind == MoveKind::Jinx)
}
