//! The campaign folder: its lock, its journal, its working copy and the players' file.
//!
//! Invariant: a file is either appended to or replaced whole by a rename, and only a failed or torn
//! append is cut off. So a crash leaves at worst a torn last line or a stray temporary file.

mod conflicts;
mod disk;
mod drafts;
mod error;
mod excerpt;
mod file_names;
mod folder;
mod format;
mod journal;
mod library;
mod line;
mod lock;
mod metadata;
mod pictures;
mod players;
mod seats;
mod segment;
mod spare;
mod typed_path;
mod verify;

pub use conflicts::ConflictCopies;
pub use disk::{Disk, RealDisk, decode, read_text};
pub use error::{Error, Result};
pub use file_names::{check_file_names, is_device};
pub use folder::Folder;
pub use format::{EntryLine, FORMAT, WorkingCopy};
pub use journal::Journal;
pub use library::{Library, Listing, as_path};
pub use line::{digest, sealed};
pub use lock::Lock;
pub use pictures::PictureFile;
pub use players::{PlayersText, read_players};
pub use segment::Opening;
pub use typed_path::dropped_path;
pub use verify::verify;
