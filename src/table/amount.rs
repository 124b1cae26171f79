//! A change to a number, as the GM gives it.

use super::{Refusal, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    By(i64),
    To(i64),
}

impl Amount {
    /// The new number, or the refusal `short` if it would be negative.
    pub(crate) fn applied(
        self,
        now: u32,
        most: u32,
        what: &'static str,
        short: Refusal,
    ) -> Result<u32> {
        let wanted = match self {
            Self::By(change) => i64::from(now).saturating_add(change),
            Self::To(number) => number,
        };
        match u32::try_from(wanted) {
            Ok(number) if number <= most => Ok(number),
            _ if wanted < 0 => Err(short),
            _ => Err(Refusal::Limit { what, most: most as usize }),
        }
    }
}
