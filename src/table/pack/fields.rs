//! Reading and writing a pack, whose shared fields and whose game's stand in one list.
//!
//! Serde's `flatten` would do this, but RON writes a flattened struct as a map, and cannot read
//! bare words such as `d8` through it.

use std::{fmt, sync::LazyLock};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
    ser::SerializeStruct,
};

use super::{CounterRule, Labelled, Pack, PackTable, pack_fields};
use crate::{
    games::GameFields,
    table::{Name, Text},
};

pack_fields! {
    struct Shared {
        name: Option<Name>,
        credit: Option<Text>,
        rules: Option<Text>,
        counters: Vec<CounterRule>,
        clients: Option<Name>,
        tables: Vec<PackTable>,
    }
}

static LABELS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [Shared::LABELS, &GameFields::labels()].concat());

#[derive(Deserialize)]
#[serde(field_identifier)]
enum Label {
    // Serde reads any label into the last variant of such an enum.
    Any(String),
}

impl Serialize for Pack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { name, credit, rules, counters, clients, tables, game } = self.clone();
        let mut out = serializer.serialize_struct("Pack", LABELS.len())?;
        Shared { name: Some(name), credit, rules, counters, clients, tables }.write(&mut out)?;
        game.iter().try_for_each(|fields| fields.write(&mut out))?;
        out.end()
    }
}

impl<'de> Deserialize<'de> for Pack {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Pack", &LABELS, PackVisitor)
    }
}

struct PackVisitor;

impl<'de> Visitor<'de> for PackVisitor {
    type Value = Pack;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a pack")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Pack, M::Error> {
        let (mut shared, mut game, mut seen) = (Shared::default(), None, Vec::new());
        while let Some(Label::Any(written)) = map.next_key()? {
            let label = LABELS.iter().find(|label| **label == written);
            let label = *label.ok_or_else(|| Error::unknown_field(&written, &LABELS))?;
            if seen.contains(&label) {
                return Err(Error::duplicate_field(label));
            }
            seen.push(label);
            let Some(blank) = GameFields::with_label(label) else {
                shared.read(label, &mut map)?;
                continue;
            };
            let wanted = blank.part().title();
            let fields = game.get_or_insert(blank);
            let title = fields.part().title();
            if title != wanted {
                return Err(Error::custom(format!(
                    "`{label}` is for {wanted}, and what is above it for {title}; a pack is for \
                     one game"
                )));
            }
            fields.read(label, &mut map)?;
        }
        let Shared { name, credit, rules, counters, clients, tables } = shared;
        let name = name.ok_or_else(|| Error::missing_field("name"))?;
        // Empty lists are not saved, so they must not tie a pack to a game.
        let game = game.filter(|fields| !fields.is_blank());
        Ok(Pack { name, credit, rules, counters, clients, tables, game })
    }
}
