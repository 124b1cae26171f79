//! A line of the journal, and the checksum that ends it as a RON comment.

const COMMENT: &str = " // ";
const DIGITS: usize = 16;

#[derive(Default)]
pub(super) struct Line {
    /// Without the checksum.
    pub text: String,
    checksum: Checksum,
}

#[derive(Default)]
enum Checksum {
    /// The line has just been made, or is of a format that has none.
    #[default]
    Unneeded,
    Missing,
    Stated(u64),
}

impl Line {
    pub fn new(text: String) -> Self {
        Self { text, checksum: Checksum::Unneeded }
    }

    pub fn read(line: &str, needs_checksum: bool) -> Self {
        let stated = || {
            let (text, end) =
                line.split_at_checked(line.len().checked_sub(COMMENT.len() + DIGITS)?)?;
            let checksum = u64::from_str_radix(end.strip_prefix(COMMENT)?, 16).ok()?;
            Some((text, Checksum::Stated(checksum)))
        };
        let absent = if needs_checksum { Checksum::Missing } else { Checksum::Unneeded };
        let (text, checksum) = stated().unwrap_or((line, absent));
        Self { text: text.to_owned(), checksum }
    }

    /// The text, unless it has changed since it was written.
    pub fn verified(&self) -> Option<&str> {
        let is_intact = match self.checksum {
            Checksum::Unneeded => true,
            Checksum::Missing => false,
            Checksum::Stated(checksum) => checksum == digest(&self.text),
        };
        is_intact.then_some(&self.text)
    }

    /// With its checksum and line break. A damaged line stays damaged.
    pub fn written(&self) -> String {
        let checksum = match self.checksum {
            Checksum::Unneeded => digest(&self.text),
            Checksum::Missing => return format!("{}\n", self.text),
            Checksum::Stated(checksum) => checksum,
        };
        format!("{}{COMMENT}{checksum:0DIGITS$x}\n", self.text)
    }
}

/// FNV-1a. It is saved, so it cannot be the standard library's hash, which may change. It finds
/// accidents, and is no defence against forgery.
pub fn digest(text: &str) -> u64 {
    continued_digest(0xCBF2_9CE4_8422_2325, text)
}

pub(super) fn continued_digest(hash: u64, text: &str) -> u64 {
    text.bytes().fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}
