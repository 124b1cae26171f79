//! What a phone can ask for, and what it is answered.
//!
//! Invariant: a request holds no command text and no action. It picks among what the seat was
//! offered, and the offer is worked out afresh from the table as it is now.

use serde::{Deserialize, Serialize};

use crate::table::Id;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(super) struct Application {
    /// A television has no character.
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub who: Option<Id>,
}

/// What a phone is told when it has asked to join.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Joined {
    pub token: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(super) struct Envelope {
    /// To take an offer, the id that the seat was last given. For anything else the phone picks
    /// one, and sends it again until it has a reply.
    pub id: u64,
    pub request: SeatRequest,
}

#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum SeatRequest {
    Take(Taking),
    Note { text: String },
    Pause,
    Forward,
    Rewind,
}

/// One of a character's offers, with the answers to its questions so far.
#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(super) struct Taking {
    #[cfg_attr(test, ts(as = "String"))]
    pub who: Id,
    pub offer: String,
    pub answers: Vec<Answer>,
}

/// A choice is named by its place and its label, as the list may have changed since it was shown.
#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Answer {
    Pick(usize, String),
    Several(Vec<(usize, String)>),
    Typed(String),
    Skip,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Reply {
    /// For the next offer that the seat takes.
    pub id: u64,
    #[serde(flatten)]
    pub outcome: Outcome,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    /// With what it did, in the players' words.
    Done(String),
    /// It is played, but is not on the GM's disk. With a warning.
    Unsaved(String),
    Refused(String),
    Question(Question),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Question {
    pub label: String,
    /// Each with its place, its label and its detail.
    pub choices: Vec<(usize, String, String)>,
    pub many: bool,
    /// What typing starts from, if anything may be typed.
    pub typing: Option<String>,
    pub skip: Option<&'static str>,
    /// The name and the sides of each die whose face is wanted.
    pub dice: Vec<(String, u16)>,
}

impl SeatRequest {
    pub fn is_safety(&self) -> bool {
        matches!(self, Self::Pause | Self::Forward | Self::Rewind)
    }
}

impl Outcome {
    pub fn done() -> Self {
        Self::Done(String::new())
    }

    pub fn refused(why: &str) -> Self {
        Self::Refused(why.to_owned())
    }
}
