//! Files that come in and go out.

pub mod export;
pub mod import;
