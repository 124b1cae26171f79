//! The GM's screen, but for its drawing: what each key means now.
//!
//! Invariant: an [`App`] does no I/O and knows only a view. It changes the campaign by returning
//! an [`Effect`], and keeps what was typed until it hears that the effect was done. Components know
//! nothing of each other; the router alone knows them all.

pub(crate) mod binding;
mod choices;
pub(crate) mod component;
pub(crate) mod components;
pub(crate) mod display;
mod drafts;
mod editor;
mod effect;
pub(crate) mod game;
mod incoming;
mod input;
pub(crate) mod items;
mod keys;
pub(crate) mod lesson;
mod menus;
mod palette;
mod picker;
mod question;
pub(crate) mod roll;
mod router;
pub(crate) mod seat;
mod table;
mod tour;

pub use choices::hints as choice_hints;
pub use components::search::MOST_FOUND;
pub use display::*;
pub use drafts::{Draft, Drafts};
pub use editor::Editor;
pub use effect::{Effect, Report, SeatOrder};
pub use incoming::{Incoming, Outline};
pub use items::sheet_items;
pub use keys::reference as key_reference;
pub use menus::{imports::notice as prep_notice, seats::notice as seats_notice};
pub use picker::{PackOnOffer, Picked, Picker};
pub use roll::display::{
    CardDisplay, Column, Highlight, PartState, PoolPart, RollDisplay, TileDisplay,
};
pub use router::{App, Message, Outcome, Source};
pub use seat::SeatPool;
pub use table::{Panes, Row};
