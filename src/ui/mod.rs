//! Draws panes and overlays from a view.
//!
//! Invariant: drawing changes nothing, and no size of terminal panics.

pub mod theme;
pub mod watch;
