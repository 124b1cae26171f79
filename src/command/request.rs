//! What a command comes to, and the forms that ask for it.

use crate::{
    campaign::{history::Mending, view::View},
    table::{self, Action},
};

/// How shared mode refuses what is secret.
pub const GM_ONLY: &str = "That is for the GM's eyes; leave shared mode first (P)";

/// What a command, key or menu asks of a session.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Act(Box<Action>),
    /// The same, even if it shows players the name of someone hidden.
    Public(Box<Action>),
    /// An [`Action::Picture`] of the file at this path, as it was typed.
    Picture(Option<table::Id>, String),
    Undo,
    Redo,
    Mend(Mending),
    /// Says what a mending would change, and changes nothing.
    Preview(Mending),
}

/// A form whose later questions can look at the table as it then stands.
pub type Form<T> = table::form::Form<T, View>;

pub type Question<T> = table::form::Question<T, View>;

impl Request {
    pub fn action(&self) -> Option<&Action> {
        match self {
            Self::Act(action) | Self::Public(action) => Some(action),
            Self::Picture(..) | Self::Undo | Self::Redo | Self::Mend(_) | Self::Preview(_) => None,
        }
    }

    pub fn publicly(self) -> Self {
        if let Self::Act(action) = self { Self::Public(action) } else { self }
    }
}

impl<A: Into<Action>> From<A> for Request {
    fn from(action: A) -> Self {
        Self::Act(Box::new(action.into()))
    }
}
