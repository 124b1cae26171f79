//! The guided tour: one exchange, played with the real keys.
//!
//! Invariant: its advice comes from what is on screen, not from a script, so no key can put it out of step.

use crossterm::event::KeyEvent;

use super::{App, Overlay, input::control};
use crate::rules::RuleSet;

#[derive(Clone, Copy, Default)]
pub(super) struct Tour {
    has_seen_verdict: bool,
}

impl App {
    pub fn start_tour(&mut self) {
        self.tour = Some(Tour::default());
    }

    /// What the tour says to do now.
    pub fn advice(&self) -> Option<&'static str> {
        let (tour, is_firefly) = (self.tour?, self.view.rules() == RuleSet::Firefly);
        let is_building =
            self.overlays.iter().any(|it| matches!(it, Overlay::Pool(_) | Overlay::Risk(_)));
        Some(match (self.overlays.last(), &self.view.roll) {
            (Some(Overlay::Pool(builder)), _) if builder.is_setting() => {
                "The defender sets the stakes first. A letter ticks a die, such as a scene trait. Enter rolls."
            }
            (Some(Overlay::Pool(_)), _) => {
                "Tick an attribute (p), a skill (f) and a distinction by their letters, and watch the odds. Enter raises."
            }
            (Some(Overlay::Risk(_)), _) => {
                "Name the risk (I for injury) and tick a skill by its letter, and watch the odds. Enter announces it."
            }
            (Some(Overlay::Menu(menu)), _)
                if menu.filter.is_some() && !is_building && is_firefly =>
            {
                "Pick who acts, then what stands in their way: 3 is a hard task. A number or Enter picks."
            }
            (Some(Overlay::Menu(menu)), _) if menu.filter.is_some() => {
                "Pick one with its number, or with Enter."
            }
            (Some(_), _) => "The footer lists what you can do here. Esc goes back to the table.",
            (None, Some(roll)) if roll.has_verdict() => {
                "Faces in [brackets] count. Each legal choice has a key: try one, and u takes it back. Enter settles."
            }
            (None, Some(_)) if is_firefly => "The stakes are set. Enter picks who raises them.",
            (None, Some(_)) => {
                "The player sees the risk and its odds, and may still back out. Enter rolls."
            }
            (None, None) if tour.has_seen_verdict => {
                "That is one exchange, already saved. Space lists every action, and ? has the keys and the rules."
            }
            (None, None) => {
                "Welcome. The scene is in the Log, and the panes hold the table. Press r to make a roll."
            }
        })
    }

    /// The last advice lasts until the next key.
    pub(super) fn advance_tour(&mut self, key: KeyEvent) {
        let has_verdict = self.view.roll.as_ref().is_some_and(|roll| roll.has_verdict());
        self.tour = match self.tour {
            None if control(key) == Some('t') => Some(Tour::default()),
            Some(_) if control(key) == Some('t') => None,
            Some(tour)
                if tour.has_seen_verdict
                    && self.view.roll.is_none()
                    && self.overlays.is_empty() =>
            {
                None
            }
            tour => {
                tour.map(|tour| Tour { has_seen_verdict: tour.has_seen_verdict || has_verdict })
            }
        };
    }
}
