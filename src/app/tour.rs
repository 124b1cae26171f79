//! The guided tour: one roll, played with the real keys.
//!
//! Invariant: its advice comes from what is on screen, not from a script, so no key can put it out
//! of step.

use super::{
    component::{Component, Purpose},
    games::game,
};
use crate::view::View;

#[derive(Clone, Copy, Default)]
pub(super) struct Tour {
    has_seen_verdict: bool,
}

impl Tour {
    pub fn advice(self, view: &View, top: Option<&dyn Component>) -> String {
        let first = view.cast.at_table().find_map(|it| {
            Some((view.short_name(it.name(), true), view.controls.hotkeys.of(it.id)?))
        });
        let Some((name, key)) = first else {
            return "The tour needs a player's character. Press a, then r, to roll one up.".into();
        };
        match (top, &view.roll) {
            (Some(top), _) if top.purpose() == Purpose::PickRoller => format!(
                "Press {key} for {name}. Each character has one key, the same in every list."
            ),
            (Some(top), _) => top
                .lesson(view)
                .unwrap_or("The footer lists what you can do here. Esc goes back.".into()),
            (None, Some(roll)) if roll.has_verdict => "That is the verdict. Any choice under it \
                has a key, and u undoes it. Enter settles the roll."
                .into(),
            (None, Some(_)) => "The dice are not all down yet. Enter goes on.".into(),
            (None, None) if self.has_seen_verdict => "That was one roll, already saved. Space \
                lists every action, and ? has the keys and the rules."
                .into(),
            (None, None) => format!("{} Press r to roll for it.", game(view.rules).task(name)),
        }
    }

    /// The tour after one more key. Its last advice lasts until then.
    pub fn next(self, view: &View, is_at_rest: bool) -> Option<Self> {
        let has_verdict = view.roll.as_ref().is_some_and(|roll| roll.has_verdict);
        let is_over = self.has_seen_verdict && view.roll.is_none() && is_at_rest;
        (!is_over).then_some(Self { has_seen_verdict: self.has_seen_verdict || has_verdict })
    }
}
