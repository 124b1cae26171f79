//! The parts of a pack that are written one way and kept another.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};

use crate::{
    games::xx24::rules::Skill,
    table::{AnyDie, Die, Name, TextError},
};

/// `{"Engines": d8, "Climbing": d8}`, in the order written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Skills(pub Vec<Skill>);

impl Serialize for Skills {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|it| (&it.name, it.die)))
    }
}

impl<'de> Deserialize<'de> for Skills {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Skills {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("skills written like {\"Climbing\": d8}")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((name, die)) = map.next_entry()? {
            self.0.push(Skill { name, die });
        }
        Ok(self)
    }
}

pub(super) fn sizes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Die>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Size(#[serde(deserialize_with = "AnyDie::deserialize")] Die);
    Ok(Vec::<Size>::deserialize(deserializer)?.into_iter().map(|it| it.0).collect())
}

/// A name, or `""` to say that there is none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct NameOrNothing(Option<Name>);

impl NameOrNothing {
    pub fn name(&self) -> Option<&Name> {
        self.0.as_ref()
    }
}

impl TryFrom<String> for NameOrNothing {
    type Error = TextError;

    fn try_from(text: String) -> Result<Self, TextError> {
        (!text.trim().is_empty()).then(|| Name::new(&text)).transpose().map(Self)
    }
}

impl From<NameOrNothing> for String {
    fn from(written: NameOrNothing) -> Self {
        written.0.map(|name| name.to_string()).unwrap_or_default()
    }
}
