//! From the sheets of any save format to today's.
//!
//! Formats 1 and 2 kept a trigger as lists of `costs` and `effects`, a `reading` of its words, or
//! only the words; and a trait's set as its `kind`. A journal keeps its old lines, so every format is read through here.
//!
//! Invariant: the result depends on one sheet alone, so a sheet is the same in `campaign.ron`, in a
//! journal's copy and in each change.

use serde::Deserialize;

use super::{Definition, Operation, Piece, Reading, Reroll, Size, Trigger};
use crate::{
    games::cortex::rules::{
        Boost, DieChange, Duration, FireflySet, GuideEntry, Modifier, OTHER_TRAITS, Rulebook,
        Sheet, Source, Trait,
    },
    table::{Die, Id, Name, Text, fold},
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Sheet")]
pub struct SavedSheet {
    die: Option<Die>,
    mob: Option<Id>,
    traits: Vec<SavedTrait>,
    triggers: Vec<SavedTrigger>,
    guide: Vec<GuideEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Trait")]
struct SavedTrait {
    set: Option<Name>,
    name: Name,
    die: Die,
    #[serde(default)]
    skills: Vec<Name>,

    kind: Option<FireflySet>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Trigger")]
struct SavedTrigger {
    name: Name,
    on: Option<Name>,
    text: Option<Text>,
    does: Option<Reading>,
    #[serde(default)]
    locked: bool,

    #[serde(default)]
    costs: Vec<Cost>,
    #[serde(default)]
    effects: Vec<Effect>,
    #[serde(default)]
    lasts: Duration,
    reading: Option<Reading>,
}

#[derive(Deserialize)]
enum Cost {
    Points(u32),
    Complication(Name),
    StepBack(Name),
}

#[derive(Deserialize)]
enum Effect {
    Boost(DieChange, Name),
    RerollDie,
    RerollPool,
    GainPoint,
    GainHero(Die),
    Asset(Name, Die),
    Ease,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Boost")]
pub struct SavedBoost {
    name: Name,
    change: Modifier,
    lasts: Duration,
    source: Option<Source>,

    from: Option<Name>,
}

impl From<SavedSheet> for Sheet {
    fn from(SavedSheet { die, mob, traits, triggers, guide }: SavedSheet) -> Self {
        let is_older = traits.iter().any(|it| it.kind.is_some());
        let traits = traits.into_iter().map(Into::into).collect();
        let mut sheet = Self { die, mob, traits, triggers: Vec::new(), guide };
        if is_older {
            sheet.arrange(Rulebook::firefly());
        }
        Self { triggers: triggers.into_iter().map(|it| it.on_sheet(&sheet)).collect(), ..sheet }
    }
}

impl From<SavedTrait> for Trait {
    fn from(SavedTrait { set, name, die, skills, kind }: SavedTrait) -> Self {
        let set = set.or(kind.map(Name::from)).unwrap_or(Name::fixed(OTHER_TRAITS));
        Self { set, name, die, skills }
    }
}

impl SavedTrigger {
    fn on_sheet(self, sheet: &Sheet) -> Trigger {
        let Self { name, on, text, does, locked, costs, effects, lasts, reading } = self;
        let tags: Vec<Operation> =
            costs.into_iter().map(Into::into).chain(effects.into_iter().map(Into::into)).collect();
        let lasts = Some(lasts).filter(|_| !tags.is_empty());
        let definition = Definition { on, locked, tags, lasts, ..Definition::new(name, text) };
        let words = definition.text.as_deref().unwrap_or_default();
        match (does, reading) {
            (Some(does), _) => definition.doing(does),
            // Format 2 misread some words.
            (None, Some(old)) if is_of_words(&old, words) => {
                definition.doing(Reading::of(words, sheet, Rulebook::firefly()))
            }
            (None, Some(old)) => definition.doing(old),
            (None, None) => definition.read(sheet, Rulebook::firefly()),
        }
    }
}

/// Whether a reading has been neither corrected nor changed by renaming a trait.
fn is_of_words(reading: &Reading, words: &str) -> bool {
    let (mut reading, words) = (reading.clone(), fold(words));
    !reading.is_corrected
        && reading.pieces_mut().flat_map(Piece::trait_names).all(|it| words.contains(&*fold(it)))
}

impl From<Cost> for Operation {
    fn from(cost: Cost) -> Self {
        match cost {
            Cost::Points(points) => Self::Spend(points),
            Cost::Complication(name) => Self::take(&name),
            Cost::StepBack(name) => Self::change(name, DieChange::Back),
        }
    }
}

impl From<Effect> for Operation {
    fn from(effect: Effect) -> Self {
        match effect {
            Effect::Boost(change, name) => Self::change(name, change),
            Effect::RerollDie => Self::Reroll(Reroll::Die),
            Effect::RerollPool => Self::Reroll(Reroll::Pool),
            Effect::GainPoint => Self::Gain(1),
            Effect::GainHero(die) => Self::Hero(Size::Die(die)),
            Effect::Asset(name, die) => Self::asset(name, die),
            Effect::Ease => Self::EASE,
        }
    }
}

impl From<SavedBoost> for Boost {
    fn from(SavedBoost { name, change, lasts, source, from }: SavedBoost) -> Self {
        Self { name, change, lasts, source: source.or(from.map(Source::own)) }
    }
}
