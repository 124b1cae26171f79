//! The words that head a part of a sheet, whether before a colon, on a line of their own or above a column.

use std::{collections::HashMap, sync::LazyLock};

use super::syntax::{split_once, top_level, words};
use crate::rules::{Name, RuleSet, firefly, xx24::creation::PARTS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Name,
    Ship,
    Game,
    Role,
    Player,
    Status,
    Presence,
    Hidden,
    Alias,
    Notes,
    /// Anything that a sheet has no place for, such as a character's age.
    Aside,

    Attributes,
    Skills,
    Specialties,
    Distinctions,
    Signatures,
    Traits,
    Highlights,
    Triggers,
    Assets,
    Complications,
    Boosts,
    HeroDice,
    Points,
    Guide,
    Callback,
    OwnDie,
    Mob,

    Origin,
    Gear,
    Credits,
    Advances,
    Hindrances,
    Behaviour,
    Quirk,
    Defences,
    Risks,
    Functions,
    Upgrades,
}

/// Each in the singular; a plural is the same label.
const SPELLINGS: [(Label, &str); 39] = [
    (
        Label::Name,
        "name|character|character name|full name|pc|pc name|npc|npc name|crewmember|crew member|ship name",
    ),
    (Label::Ship, "ship|starship|vessel"),
    (Label::Game, "game"),
    (Label::Role, "kind|type|role"),
    (Label::Player, "player|player name|played by"),
    (Label::Status, "status"),
    (Label::Presence, "presence"),
    (Label::Hidden, "hidden"),
    (Label::Alias, "alias"),
    (Label::Notes, "note|gm note|gm s note"),
    (
        Label::Aside,
        "age|height|weight|pronoun|gender|concept|description|background|backstory|history|bio|biography|appearance|\
         personality|relationship|quote|level|xp|class|tag|id|row|page|total|date|year|session|rank|crew|home",
    ),
    (Label::Attributes, "attribute|stat|ship attribute"),
    (Label::Skills, "skill|skills and specialty|skills specialty"),
    (Label::Specialties, "specialty|speciality|skill specialty"),
    (Label::Distinctions, "distinction|ship distinction"),
    (Label::Signatures, "signature|signature asset|sig asset"),
    (Label::Traits, "trait|talent"),
    (Label::Highlights, "highlight|highlighted|highlighted skill"),
    (Label::Triggers, "trigger|sfx"),
    (Label::Assets, "asset"),
    (Label::Complications, "complication"),
    (Label::Boosts, "in effect"),
    (Label::HeroDice, "hero die|hero dice|big damn hero die|big damn hero dice"),
    (Label::Points, "plot point|pp"),
    (Label::Guide, "episode guide"),
    (Label::Callback, "callback"),
    (Label::OwnDie, "die"),
    (Label::Mob, "mob"),
    (Label::Origin, "origin"),
    (Label::Gear, "gear|item|equipment|inventory|weapon|armor|armour|cybernetic|tool"),
    (Label::Credits, "credit|cred|money"),
    (Label::Advances, "advance|skill increase"),
    (Label::Hindrances, "hindrance|hinderance|injury|condition"),
    (Label::Behaviour, "behaviour|behavior"),
    (Label::Quirk, "quirk"),
    (Label::Defences, "defence|defense"),
    (Label::Risks, "risk"),
    (Label::Functions, "function"),
    (Label::Upgrades, "upgrade"),
];

static LABELS: LazyLock<HashMap<&str, Label>> = LazyLock::new(|| {
    SPELLINGS
        .iter()
        .flat_map(|&(label, all)| all.split('|').map(move |spelling| (spelling, label)))
        .collect()
});

impl Label {
    /// The label that is all of this text. "Distinction 2" and "Skills (d8)" are labels too.
    pub fn of(text: &str) -> Option<Self> {
        if text.len() > 40 || text.starts_with('"') {
            return None;
        }
        let mut words = words(text);
        if words.is_empty() {
            return text.contains('₡').then_some(Self::Credits);
        }
        words.pop_if(|last| matches!(&**last, "1" | "2" | "3" | "4" | "5" | "s"));
        let said = words.join(" ");
        let singular = said.strip_suffix("ies").map(|stem| format!("{stem}y"));
        let forms = [Some(&*said), said.strip_suffix('s'), singular.as_deref()];
        forms.into_iter().flatten().find_map(|form| LABELS.get(form).copied())
    }

    /// The label that a line starts with, as it is written, and what follows it.
    pub fn split(text: &str) -> Option<(Self, &str, &str)> {
        let before = |separator| {
            split_once(text, separator).and_then(|(head, rest)| Some((Self::of(head)?, head, rest)))
        };
        let dashed = || {
            let (head, rest) =
                [" - ", " – ", " — ", " = "].iter().find_map(|dash| text.split_once(dash))?;
            Some((Self::of(head)?, head, rest.trim()))
        };
        let counted = || {
            let (head, count) = text
                .rsplit_once(' ')
                .filter(|(_, it)| it.ends_with(|c: char| c.is_ascii_digit()))?;
            Self::of(head)
                .filter(|it| matches!(it, Self::Points | Self::Credits))
                .map(|label| (label, head, count))
        };
        let alone =
            || Self::of(text).filter(|_| !text.starts_with('₡')).map(|label| (label, text, ""));
        before(':').or_else(dashed).or_else(counted).or_else(alone)
    }

    /// Splits "Credits: 3 | Gear: comm" before each label.
    pub fn runs(text: &str) -> Vec<&str> {
        if Self::split(text).is_none_or(|(label, ..)| label.is_free_text()) {
            return vec![text];
        }
        let (mut runs, mut start, mut after_colon) = (Vec::new(), 0, 0);
        for (colon, _) in top_level(text).filter(|&(_, c)| c == ':') {
            let from = std::mem::replace(&mut after_colon, colon + 1);
            let starts = text[from..colon]
                .trim_end()
                .rmatch_indices(' ')
                .take(3)
                .map(|(at, _)| from + at + 1);
            let is_label = |&at: &usize| {
                text[at..].starts_with(char::is_alphabetic)
                    && Self::of(&text[at..colon]).is_some()
                    && at > from + 1
            };
            if let Some(at) = starts.filter(is_label).last().filter(|_| from > 0) {
                runs.push(
                    text[start..at].trim_end_matches([' ', '|', ',', ';', '.', '·', '•', '/', '-']),
                );
                start = at;
                if Self::of(&text[at..colon]).is_some_and(Self::is_free_text) {
                    break;
                }
            }
        }
        runs.push(&text[start..]);
        runs
    }

    /// The one game whose sheets have this part.
    pub fn game(self) -> Option<RuleSet> {
        match self {
            Self::Distinctions
            | Self::Signatures
            | Self::Highlights
            | Self::Points
            | Self::HeroDice => Some(RuleSet::Firefly),
            Self::Credits | Self::Hindrances | Self::Defences | Self::Risks | Self::Functions => {
                Some(RuleSet::Xx24)
            }
            _ => None,
        }
    }

    /// Whether it belongs to the trait above it, so that the list which that trait is in goes on afterwards.
    pub fn is_subordinate(self) -> bool {
        matches!(self, Self::Highlights | Self::Triggers)
    }

    /// Whether it says who the character is, in either game.
    pub fn is_of_profile(self) -> bool {
        matches!(
            self,
            Self::Game
                | Self::Role
                | Self::Player
                | Self::Status
                | Self::Presence
                | Self::Hidden
                | Self::Alias
        )
    }

    pub fn is_free_text(self) -> bool {
        matches!(self, Self::Notes | Self::Aside | Self::Triggers | Self::Behaviour | Self::Quirk)
    }
}

/// Whether this heads a column of something that a sheet holds.
pub fn is_column(text: &str) -> bool {
    Label::of(text).is_some_and(|label| {
        !matches!(label, Label::Name | Label::Aside | Label::Notes | Label::OwnDie)
    }) || standard(text).is_some()
        || is_xx24_skill(text)
}

/// A Firefly attribute or skill, in the spelling that the rules use.
pub fn standard(text: &str) -> Option<(firefly::TraitKind, Name)> {
    let text = if text.eq_ignore_ascii_case("labour") { "Labor" } else { text };
    // Every one is a single short word, which rules out most text cheaply.
    let word = Some(text).filter(|text| {
        text.len() <= "Influence".len() && text.bytes().all(|it| it.is_ascii_alphabetic())
    })?;
    firefly::standard_spelling(&Name::new(word).ok()?)
}

pub fn is_xx24_skill(text: &str) -> bool {
    let special = PARTS.specialties.iter().flat_map(|it| &it.skills).map(|skill| &skill.name);
    PARTS.skills.iter().chain(special).any(|skill| skill.eq_ignore_ascii_case(text))
}
