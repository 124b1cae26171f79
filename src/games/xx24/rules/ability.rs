//! Abilities: text on a sheet, which may have a number of uses.

use serde::{Deserialize, Serialize};

use crate::table::{Name, Text, fold, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    /// With none, there is no limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<u8>,
    /// With none, its uses come back only when the GM says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refresh: Option<Refresh>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: u8,
}

/// What brings an ability's uses back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Refresh {
    Scene,
    Session,
    Episode,
}

impl Refresh {
    pub const ALL: [Self; 3] = [Self::Scene, Self::Session, Self::Episode];

    pub fn word(self) -> &'static str {
        match self {
            Self::Scene => "scene",
            Self::Session => "session",
            Self::Episode => "episode",
        }
    }
}

impl Ability {
    pub fn named(name: Name) -> Self {
        Self { name, text: None, uses: None, refresh: None, spent: 0 }
    }

    pub fn uses_left(&self) -> Option<u8> {
        self.uses.map(|uses| uses.saturating_sub(self.spent))
    }

    /// Takes its uses from words such as "2 per scene", "once a session" or "3 uses". False, with
    /// nothing changed, if they say something else.
    pub fn limit(&mut self, words: &str) -> bool {
        let words = fold(words);
        let is_filler = |word: &&str| {
            ["", "use", "uses", "times", "x", "per", "a", "an", "each", "every"].contains(word)
        };
        let mut words = words.split([' ', '/', '×']).filter(|it| !is_filler(it));
        let uses = words.next().and_then(|count| match count {
            "once" | "one" => Some(1),
            "twice" | "two" => Some(2),
            "thrice" | "three" => Some(3),
            _ => count.trim_end_matches('x').parse().ok().filter(|&it| it > 0),
        });
        let refresh =
            words.next().map(|word| Refresh::ALL.into_iter().find(|it| it.word() == word));
        let is_limit = uses.is_some() && refresh != Some(None) && words.next().is_none();
        if is_limit {
            (self.uses, self.refresh) = (uses, refresh.flatten());
        }
        is_limit
    }
}
