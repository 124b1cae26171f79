//! One event in words, and who may read it.
//!
//! Invariant: a line is the GM's alone unless its wording says who else may read it, and every name
//! in it comes through the [`Presenter`].

use super::{Presenter, Tone};
use crate::table::{Event, Id, Mark};

/// One event in words.
pub(crate) struct Wording {
    pub text: String,
    pub tone: Tone,
    pub public: bool,
    pub mark: Option<Id>,
}

impl Presenter<'_> {
    /// `None` if this audience may not read the event, or if another line already covers it.
    pub(super) fn say(self, event: &Event) -> Option<Wording> {
        let said = self.common(event, |who| self.name(*who))?;
        let struck =
            said.mark.and_then(|id| self.campaign.amendments.get(id)).is_some_and(|it| it.struck);
        (!struck && (said.public || self.is_gm())).then_some(said)
    }

    /// A line that is public for as long as the thing that it marks is.
    pub(crate) fn marked(self, mark: Mark, tone: Tone, text: String) -> Wording {
        Wording { mark: Some(mark.id), ..said(tone, text).public_if(self.is_public(mark)) }
    }
}

pub(crate) fn said(tone: Tone, text: impl Into<String>) -> Wording {
    Wording { text: text.into(), tone, public: false, mark: None }
}

impl Wording {
    pub(crate) fn public(self) -> Self {
        self.public_if(true)
    }

    pub(crate) fn public_if(self, public: bool) -> Self {
        Self { public, ..self }
    }
}

/// "1 point", "2 points".
pub fn plural(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// "Abe, Bao and Cyd".
pub fn list(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
