//! Abilities: text on a sheet, which may have a number of uses.

use serde::{Deserialize, Serialize};

use super::{Event, Play, Refusal, Sheet};
use crate::table::{self, Id, Name, Result, Text, fold, is_default};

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

impl Sheet {
    pub(super) fn refresh(&mut self, due: &[Refresh]) {
        let is_due = |ability: &&mut Ability| ability.refresh.is_some_and(|it| due.contains(&it));
        self.abilities.iter_mut().filter(is_due).for_each(|it| it.spent = 0);
    }
}

impl Play<'_, '_> {
    /// Uses an ability, or one of an item that is counted.
    pub(super) fn use_up(&mut self, who: Id, name: Name) -> Result {
        self.cast.able(who)?;
        let Some(ability) = self.ability(who, &name)? else {
            let item = self.item(who, &name)?;
            let had = item.quantity.ok_or_else(|| Refusal::NotCounted(name.clone()))?;
            let left = had.checked_sub(1).ok_or(Refusal::NoneLeft { who, name: name.clone() })?;
            item.quantity = Some(left);
            self.tx.log(Event::Used { who, name, left: Some(left) });
            return Ok(());
        };
        if ability.uses_left() == Some(0) {
            return Err(Refusal::NoUses { who, name, refresh: ability.refresh }.into());
        }
        ability.spent += u8::from(ability.uses.is_some());
        let left = ability.uses_left().map(u32::from);
        self.tx.log(Event::Used { who, name, left });
        Ok(())
    }

    /// Sets an ability's uses, or the number of an item, outright.
    pub(super) fn set_left(&mut self, who: Id, name: Name, amount: table::Amount) -> Result {
        let short = Refusal::NoneLeft { who, name: name.clone() }.into();
        let left = match self.ability(who, &name)? {
            Some(ability) => {
                let limit = ability.uses.zip(ability.uses_left());
                let (uses, had) = limit.ok_or_else(|| Refusal::NotCounted(name.clone()))?;
                let left = amount.applied(had.into(), uses.into(), "its uses", short)?;
                ability.spent = uses - left as u8;
                left
            }
            None => {
                let item = self.item(who, &name)?;
                let had = item.quantity.unwrap_or(1);
                *item.quantity.insert(amount.applied(
                    had,
                    table::limits::POINTS,
                    "an item",
                    short,
                )?)
            }
        };
        self.tx.log(Event::Left { who, name, left });
        Ok(())
    }

    pub(super) fn ability(&mut self, who: Id, name: &str) -> Result<Option<&mut Ability>> {
        Ok(self.sheet(who)?.abilities.iter_mut().find(|it| it.name.is(name)))
    }
}
