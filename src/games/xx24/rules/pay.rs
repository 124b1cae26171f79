//! What a job pays.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::table::{lexer::DiceTerm, limits};

/// What each character gets. Saved as it is written: `"d6"`, `"2d6+1"` or `"3"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenPay", into = "String")]
pub struct Pay {
    pub(super) dice: usize,
    pub(super) sides: u16,
    pub(super) flat: u32,
}

impl Pay {
    pub const D6: Self = Self { dice: 1, sides: 6, flat: 0 };

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches('₡').replace(' ', "");
        if let Ok(flat) = text.parse() {
            return (flat <= limits::CREDITS).then_some(Self { dice: 0, sides: 0, flat });
        }
        let (term, flat) = text.split_once('+').unwrap_or((&text, "0"));
        let term = DiceTerm::parse(term)?;
        let (dice, sides, flat) = (term.dice().into(), term.sides, flat.parse().ok()?);
        let is_within = (1..=limits::POOL).contains(&dice)
            && (2..=limits::SIDES).contains(&sides)
            && flat <= limits::CREDITS;
        is_within.then_some(Self { dice, sides, flat })
    }

    pub fn is_nothing(self) -> bool {
        self.dice == 0 && self.flat == 0
    }

    /// "₡3", "d6 credits" or "d6 gp".
    pub fn words(self, sign: &str) -> String {
        match self.is_rolled() && !crate::table::is_a_word(sign) {
            true => format!("{self} credits"),
            false => crate::table::money(sign, self),
        }
    }

    pub fn is_rolled(self) -> bool {
        self.dice > 0
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "pay is written like 3, \"d6\" or \"2d6+1\"")]
enum WrittenPay {
    Number(u32),
    Words(String),
}

impl fmt::Display for Pay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { dice, sides, flat } = *self;
        match dice {
            0 => return write!(f, "{flat}"),
            1 => write!(f, "d{sides}")?,
            _ => write!(f, "{dice}d{sides}")?,
        }
        if flat > 0 { write!(f, "+{flat}") } else { Ok(()) }
    }
}

impl From<Pay> for String {
    fn from(pay: Pay) -> Self {
        pay.to_string()
    }
}

impl TryFrom<WrittenPay> for Pay {
    type Error = &'static str;

    fn try_from(written: WrittenPay) -> Result<Self, Self::Error> {
        let pay = match written {
            WrittenPay::Number(number) => Self::parse(&number.to_string()),
            WrittenPay::Words(words) => Self::parse(&words),
        };
        pay.ok_or("pay is written like 3, \"d6\" or \"2d6+1\"")
    }
}
