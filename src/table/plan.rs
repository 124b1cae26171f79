//! A prepared scene.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize, de::IgnoredAny};

use super::{
    Attachment, Character, Die, Disclosure, Id, Name, Role, ShownPicture, Status, Text, is_default,
    list::keyed, prose,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub id: Id,
    pub title: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub act: Option<Name>,
    /// Markdown to read aloud, which players are given when the scene starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aloud: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub told: Option<Disclosure>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<Attachment>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pictured: Option<ShownPicture>,
    /// The GM's own Markdown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub clues: Vec<Clue>,
    /// Format 2 listed here what was written at the table.
    #[serde(default, skip_serializing, deserialize_with = "ignored")]
    pub jotted: (),
    /// The page that was started as this scene, and is its notes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub page: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<PlannedTrait>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub clocks: Vec<PlannedClock>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pools: Vec<PlannedPool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timed: Option<TimedAction>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub handouts: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cast: Vec<Id>,
    /// Earlier saves have members with none. Of those, only extras are revealed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entrances: BTreeMap<Id, Entrance>,
    /// Its cast when it last started, whom it does not reveal again. Where a played scene does not
    /// say, that is all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub met: Option<BTreeSet<Id>>,
    /// They go in the log, in secret, when the scene is first played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub played: bool,
    /// The number of the episode in which it was last played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub played_in: Option<u32>,
}

impl Plan {
    pub(super) fn new(id: Id, title: Name) -> Self {
        let (act, aloud, told, text, clues, traits) = Default::default();
        let (clocks, handouts, cast, entrances, notes, played, played_in) = Default::default();
        Self {
            id,
            title,
            act,
            aloud,
            told,
            text,
            clues,
            picture: None,
            pictured: None,
            jotted: (),
            page: None,
            traits,
            clocks,
            pools: Vec::new(),
            timed: None,
            handouts,
            cast,
            entrances,
            met: None,
            notes,
            played,
            played_in,
        }
    }

    pub fn entrance(&self, of: &Character) -> Entrance {
        if of.profile.hidden && self.has_met(of.id) {
            return Entrance::Hidden;
        }
        let usual = if of.role() == Role::Extra { Entrance::Revealed } else { Entrance::Hidden };
        self.entrances.get(&of.id).copied().unwrap_or(usual)
    }

    /// Whether starting the scene would bring this one out of hiding.
    pub fn reveals(&self, character: &Character) -> bool {
        character.profile.hidden
            && character.profile.status != Status::Dead
            && self.cast.contains(&character.id)
            && self.entrance(character) == Entrance::Revealed
    }

    fn has_met(&self, who: Id) -> bool {
        self.played && self.met.as_ref().is_none_or(|met| met.contains(&who))
    }

    pub(super) fn set_entrance(&mut self, who: Id, entrance: Entrance) {
        if self.played {
            self.met.get_or_insert_with(|| self.cast.iter().copied().collect()).remove(&who);
        }
        self.entrances.insert(who, entrance);
    }

    /// What players get of a title, once its scene starts.
    pub fn public_title(title: &Name) -> Name {
        prose::title(title).unwrap_or(Name::fixed("A New Scene"))
    }

    pub(super) fn texts_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        let clues = self.clues.iter_mut().map(|clue| &mut clue.text);
        self.aloud.iter_mut().chain(&mut self.text).chain(clues).chain(&mut self.notes)
    }

    pub(super) fn add_cast(&mut self, members: impl IntoIterator<Item = Id>) {
        for who in members {
            self.cast.push(who);
            self.set_entrance(who, Entrance::Revealed);
        }
    }

    pub(super) fn drop_cast(&mut self, who: Id) {
        self.cast.retain(|&member| member != who);
        self.entrances.remove(&who);
    }

    pub(super) fn longest_list(&self) -> usize {
        let Self { traits, notes, clues, clocks, pools, handouts, .. } = self;
        let lengths =
            [traits.len(), notes.len(), clues.len(), clocks.len(), pools.len(), handouts.len()];
        lengths.into_iter().max().unwrap_or(0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clue {
    #[serde(rename = "title")]
    pub text: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub found: Option<Disclosure>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlannedTrait {
    pub name: Name,
    pub die: Die,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlannedClock {
    pub name: Name,
    pub segments: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

/// A name and some dice that the GM will roll, such as a crisis.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlannedPool {
    pub name: Name,
    pub dice: Vec<Die>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

impl PlannedPool {
    /// "Flood d8 d8 d6".
    pub fn words(&self) -> String {
        self.dice.iter().fold(self.name.to_string(), |words, die| format!("{words} {die}"))
    }
}

/// Something that has to be done before its beats run out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimedAction {
    pub name: Name,
    pub beats: u16,
}

/// What becomes of someone hidden when their scene starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entrance {
    Revealed,
    Hidden,
}

fn ignored<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<(), D::Error> {
    IgnoredAny::deserialize(deserializer).map(drop)
}

keyed!(Plan);
