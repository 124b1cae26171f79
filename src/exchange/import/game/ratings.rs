//! The attributes and skills that any game knows by name.

use crate::games::{cortex, xx24};

/// Whether this attribute or skill needs no field above it.
pub fn is_standard(name: &str) -> bool {
    cortex::import::standard(name).is_some()
}

pub fn is_rating(name: &str) -> bool {
    is_standard(name) || xx24::import::is_skill(name)
}
