//! What goes to standard error.

use std::io::{self, Write};

use crate::table::clean;

/// Paths and other people's errors can hold anything, so they are cleaned here.
pub(super) fn complain(message: &str) {
    // With stderr gone there is nobody left to tell.
    drop(writeln!(io::stderr(), "stakes: {}", clean(message)));
}
