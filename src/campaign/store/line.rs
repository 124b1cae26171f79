//! A text, and the checksum that ends it as a RON comment.

use std::sync::Arc;

const COMMENT: &str = " // ";
const DIGITS: usize = 8;

/// A line of the journal.
#[derive(Clone, Default)]
pub(super) struct Line {
    /// Without the checksum.
    pub text: Arc<str>,
    /// That of the text as it is now.
    pub checksum: u32,
    stated: Stated,
}

#[derive(Clone, Copy, Default)]
enum Stated {
    /// The line is of a format that has none.
    #[default]
    Unneeded,
    Missing,
    Checksum(u32),
}

impl Line {
    pub fn new(text: String) -> Self {
        let checksum = checksum(&text);
        Self { text: text.into(), checksum, stated: Stated::Checksum(checksum) }
    }

    pub fn read(line: &str, needs_checksum: bool) -> Self {
        let found = split_checksum(line).map(|(text, sum)| (text, Stated::Checksum(sum)));
        let absent = if needs_checksum { Stated::Missing } else { Stated::Unneeded };
        let (text, stated) = found.unwrap_or((line, absent));
        Self { text: text.into(), checksum: checksum(text), stated }
    }

    /// The text, unless it has changed since it was written.
    pub fn verified(&self) -> Option<&str> {
        let is_intact = match self.stated {
            Stated::Unneeded => true,
            Stated::Missing => false,
            Stated::Checksum(stated) => stated == self.checksum,
        };
        is_intact.then_some(&self.text)
    }

    /// Whether damage to it would show without parsing it.
    pub fn is_checked(&self) -> bool {
        !matches!(self.stated, Stated::Unneeded)
    }

    /// With its checksum and line break. A damaged line stays damaged.
    pub fn written(&self) -> String {
        let checksum = match self.stated {
            Stated::Unneeded => self.checksum,
            Stated::Missing => return format!("{}\n", self.text),
            Stated::Checksum(stated) => stated,
        };
        format!("{}{COMMENT}{checksum:0DIGITS$x}\n", self.text)
    }
}

/// With its checksum and a line break.
pub fn sealed(text: String) -> String {
    let ending = format!("{COMMENT}{:0DIGITS$x}\n", checksum(&text));
    text + &ending
}

/// The text before a checksum at its end, and that checksum, whether or not it fits.
pub(super) fn split_checksum(line: &str) -> Option<(&str, u32)> {
    let (text, end) = line.split_at_checked(line.len().checked_sub(COMMENT.len() + DIGITS)?)?;
    Some((text, u32::from_str_radix(end.strip_prefix(COMMENT)?, 16).ok()?))
}

/// It finds accidents, and is no defence against forgery.
pub(super) fn checksum(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}

/// FNV-1a. It is saved, so it cannot be the standard library's hash, which may change.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    bytes.into_iter().fold(0xCBF2_9CE4_8422_2325, mix)
}
