//! The guided tour: a few minutes of play, with the real keys.
//!
//! Invariant: a lesson ends when the table shows it done, so no key can put the tour out of step.

use super::component::Purpose;
use crate::{campaign::view::View, table::Character};

const LAST_WORDS: &str = "That is all, and it is saved. Enter on anything lists what can be done \
    to it, and Space finds the rest. For a campaign of your own, quit with q and start again.";

/// The place of the lesson that is being given.
#[derive(Clone, Copy, Default)]
pub(super) struct Tour(usize);

impl Tour {
    /// `top` is what is open over the table.
    pub fn advice(self, view: &View, top: Option<Purpose>) -> String {
        let numbered = |it: &'_ Character| view.controls.numbers.of(it.id);
        let Some((first, number)) = view.cast.at_table().find_map(|it| Some((it, numbered(it)?)))
        else {
            return "The tour needs a player's character. Press a to add one.".into();
        };
        let words = match (view.rules.game().tour().get(self.0), top) {
            (None, _) => LAST_WORDS,
            (Some(_), Some(Purpose::PickRoller)) => "Who acts? Press {number}, for {name}.",
            (Some(lesson), Some(Purpose::Roll)) if !lesson.in_roll.is_empty() => lesson.in_roll,
            (Some(lesson), _) => lesson.at_rest,
        };
        let is_foe = |it: &&Character| !it.role().is_open() && it.is_here() && !it.profile.hidden;
        let foe = view.cast.iter().find(is_foe).map(|it| view.short_name(it.name(), false));
        words
            .replace("{number}", &number.to_string())
            .replace("{foe}", &foe.unwrap_or("hard").to_lowercase())
            .replace("{name}", view.short_name(first.name(), true))
    }

    /// The tour as the table now stands.
    pub fn follow(self, view: &View) -> Self {
        let lessons = view.rules.game().tour().iter().skip(self.0);
        Self(self.0 + lessons.take_while(|lesson| (lesson.is_done)(view)).count())
    }

    pub fn is_over(self, view: &View) -> bool {
        self.0 >= view.rules.game().tour().len()
    }
}
