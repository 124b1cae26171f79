//! A step of the tour, and those that every game has.

use crate::campaign::view::View;

/// `{name}` and `{number}` are those of the first player's character, and `{foe}` is a word of the
/// name of a GM character on stage.
pub(crate) struct Lesson {
    pub at_rest: &'static str,
    /// What to type once the roll screen knows who acts.
    pub in_roll: &'static str,
    pub is_done: fn(&View) -> bool,
}

pub(crate) const SETTLE: Lesson = Lesson {
    at_rest: "That is the verdict, and beside it what the rules allow now. Enter settles the roll.",
    in_roll: "",
    is_done: |view| view.roll.is_none(),
};

pub(crate) const CLUE: Lesson = Lesson {
    at_rest: "{name} looks around. Press v to show the players something, and 1 for a clue.",
    in_roll: "",
    is_done: |view| !view.story.found.is_empty() || view.gm_only.script.clues.is_empty(),
};

pub(crate) fn has_verdict(view: &View) -> bool {
    view.roll.as_ref().is_some_and(|roll| roll.has_verdict)
}
