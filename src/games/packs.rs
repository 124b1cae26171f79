//! Each game's side of packs: its own fields, and the packs that come with the program.
//!
//! Invariant: no two games have a field of one label, so a pack's labels tell its game.

use serde::{de::MapAccess, ser::SerializeStruct};

use super::{cortex, xx24};
use crate::table::{
    Campaign, PackInUse, RuleSet,
    pack::{GamePart, Labelled},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameFields {
    Cortex(Box<cortex::pack::Fields>),
    Xx24(Box<xx24::pack::Fields>),
}

impl GameFields {
    /// Each game's, with nothing in them, and their labels.
    fn blanks() -> [(Self, &'static [&'static str]); 2] {
        [
            (Self::Cortex(Box::default()), cortex::pack::Fields::LABELS),
            (Self::Xx24(Box::default()), xx24::pack::Fields::LABELS),
        ]
    }

    pub(crate) fn labels() -> Vec<&'static str> {
        Self::blanks().map(|(_, labels)| labels).concat()
    }

    /// The blank fields of the game that has this label.
    pub(crate) fn with_label(label: &str) -> Option<Self> {
        Self::blanks().into_iter().find_map(|(blank, own)| own.contains(&label).then_some(blank))
    }

    pub(crate) fn is_blank(&self) -> bool {
        Self::blanks().iter().any(|(blank, _)| blank == self)
    }

    pub(crate) fn part(&self) -> &dyn GamePart {
        match self {
            Self::Cortex(fields) => &**fields,
            Self::Xx24(fields) => &**fields,
        }
    }

    pub(crate) fn read<'de, M: MapAccess<'de>>(
        &mut self,
        label: &str,
        map: &mut M,
    ) -> Result<(), M::Error> {
        match self {
            Self::Cortex(fields) => fields.read(label, map),
            Self::Xx24(fields) => fields.read(label, map),
        }
    }

    pub(crate) fn write<S: SerializeStruct>(&self, out: &mut S) -> Result<(), S::Error> {
        match self {
            Self::Cortex(fields) => fields.write(out),
            Self::Xx24(fields) => fields.write(out),
        }
    }
}

impl RuleSet {
    /// The pack that a campaign uses unless others are named. A save holds only its name.
    pub fn built_in_pack(self) -> Option<&'static PackInUse> {
        match self {
            Self::Firefly => None,
            Self::Xx24 => Some(&xx24::pack::SRD),
        }
    }

    /// The text of a pack that shows how to write one.
    pub fn example_pack(self) -> Option<&'static str> {
        match self {
            Self::Firefly => None,
            Self::Xx24 => Some(xx24::pack::EXAMPLE),
        }
    }
}

/// Gives every character what the packs now say that they have.
pub(crate) fn fit_characters(campaign: &mut Campaign) {
    xx24::hand_out_all_dice(campaign);
}
