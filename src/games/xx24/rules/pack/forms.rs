//! The parts of a pack that are written one way and kept another.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};

use crate::{
    games::xx24::rules::Skill,
    table::{AnyDie, Die},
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
