//! What a pack for a Cortex Prime game holds, and the rulebook that a stack of them comes to.

use std::{
    ops::Deref,
    sync::{Arc, LazyLock, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{Edition, Effects, Rulebook, TraitSet};
use crate::games::GameFields;
use crate::table::{
    Die, Name, Pack, PackInUse, Packs, RuleSet, is_default, limits,
    pack::{
        Fault, GamePart, Known,
        check::{each, listed, within},
        pack_fields, pooled,
    },
};

pub const EXAMPLE: &str = include_str!("../../../../assets/packs/night-ferry.ron");

/// The game of a campaign that names no pack.
pub static SHIPPED: LazyLock<PackInUse> = LazyLock::new(|| PackInUse::built_in(EXAMPLE));

pack_fields! {
    pub struct Fields {
        pub sets: Vec<SetRule>,
        pub stress: Vec<Name>,
        pub trauma: Option<bool>,
        pub doom: Option<Vec<Die>>,
        pub effect_dice: Option<bool>,
        pub hero_dice: Option<bool>,
    }
}

/// A [`TraitSet`] as one pack has it. What it leaves out stays as the packs before it have it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetRule {
    name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    traits: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    ship_traits: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    untrained: Option<Die>,
    #[serde(default, skip_serializing_if = "is_default")]
    die: Option<Die>,
    #[serde(default, skip_serializing_if = "is_default")]
    hinder: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    free: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    assets: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    open: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    with_skills: Option<bool>,
}

/// A table's packs. Their rulebook is asked for with every die, so it is worked out once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stack {
    packs: Packs,
    #[serde(skip)]
    rulebook: OnceLock<Arc<Rulebook>>,
}

impl Stack {
    pub fn rulebook(&self, edition: Edition) -> &Arc<Rulebook> {
        match edition {
            Edition::Plus => edition.rulebook(),
            Edition::Prime => {
                self.rulebook.get_or_init(|| Arc::new(Rulebook::of_packs(&self.packs)))
            }
        }
    }

    pub(crate) fn packs_mut(&mut self) -> &mut Packs {
        self.rulebook.take();
        &mut self.packs
    }
}

impl From<Packs> for Stack {
    fn from(packs: Packs) -> Self {
        Self { packs, rulebook: OnceLock::new() }
    }
}

impl Deref for Stack {
    type Target = Packs;

    fn deref(&self) -> &Packs {
        &self.packs
    }
}

impl PartialEq for Stack {
    fn eq(&self, other: &Self) -> bool {
        self.packs == other.packs
    }
}

impl Eq for Stack {}

impl Rulebook {
    /// Stress tracks are pooled, and so are the traits of sets of one name. Any other field that a
    /// later pack gives replaces an earlier one's.
    pub fn of_packs(packs: &Packs) -> Self {
        let all = || packs.iter().filter_map(fields_of);
        let rules: Vec<&SetRule> = all().flat_map(|it| &it.sets).collect();
        let mut book = Self::clone(Edition::Prime.rulebook());
        let sets = pooled(rules.iter().copied(), |set| &set.name);
        book.sets = sets.into_iter().map(|set| pooled_set(&set.name, &rules)).collect();
        book.stress = pooled_names(all().flat_map(|it| &it.stress));
        for pack in all() {
            book.trauma = pack.trauma.unwrap_or(book.trauma);
            book.doom = pack.doom.clone().unwrap_or(book.doom);
            book.hero_dice = pack.hero_dice.unwrap_or(book.hero_dice);
            book.effects = match pack.effect_dice {
                Some(true) => Effects::Dice,
                Some(false) => Effects::Fixed,
                None => book.effects,
            };
        }
        book
    }
}

fn pooled_set(name: &Name, rules: &[&SetRule]) -> TraitSet {
    let alike = || rules.iter().filter(|set| set.name.is(name));
    let flag = |given: fn(&SetRule) -> Option<bool>| {
        alike().rev().find_map(|set| given(set)) == Some(true)
    };
    TraitSet {
        name: alike().next().map_or(name, |first| &first.name).clone(),
        traits: pooled_names(alike().flat_map(|set| &set.traits)),
        ship_traits: pooled_names(alike().flat_map(|set| &set.ship_traits)),
        untrained: alike().rev().find_map(|set| set.untrained),
        die: alike().rev().find_map(|set| set.die),
        hinder: flag(|set| set.hinder),
        free: flag(|set| set.free),
        assets: flag(|set| set.assets),
        open: flag(|set| set.open),
        with_skills: flag(|set| set.with_skills),
    }
}

fn pooled_names<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<Name> {
    pooled(names, |name| name).into_iter().cloned().collect()
}

fn fields_of(pack: &Pack) -> Option<&Fields> {
    if let Some(GameFields::Cortex(fields)) = &pack.game { Some(fields) } else { None }
}

impl GamePart for Fields {
    fn title(&self) -> &'static str {
        "Cortex Prime"
    }

    fn suits(&self, rules: RuleSet) -> bool {
        rules == RuleSet::Cortex
    }

    fn can_play(&self, stack: &Packs) -> bool {
        stack.iter().filter_map(fields_of).any(|pack| !pack.sets.is_empty())
    }

    fn faults(&self) -> Vec<Fault> {
        let traits = self.sets.iter().flat_map(|set| set.traits.iter().chain(&set.ship_traits));
        let checks = [
            listed("sets", self.sets.iter().map(|set| &set.name)),
            listed("sets", traits),
            listed("stress", &self.stress),
            within("doom", self.doom.iter().flatten().count(), limits::POOL),
        ];
        checks.into_iter().filter_map(Result::err).collect()
    }

    fn unknown_names(&self, known: &Known<'_>) -> Vec<Fault> {
        let book = Rulebook::of_packs(known.stack);
        let cause = "trauma comes of stress; name some tracks under `stress`";
        let lacks_tracks = self.trauma == Some(true) && book.stress.is_empty();
        let trauma = lacks_tracks.then(|| Fault::new(cause, "trauma"));
        let of_set = |rule: &SetRule| {
            let set = book.set(&rule.name)?;
            let cause = "`untrained` is the die for one of `traits`; list those too";
            (rule.untrained.is_some() && !set.is_common() && !set.open)
                .then(|| Fault::new(cause, "untrained"))
        };
        trauma.into_iter().chain(each("sets", &self.sets, |set| &set.name, of_set)).collect()
    }

    fn contents(&self) -> Vec<(String, Vec<String>)> {
        let names = |names: &[Name]| names.iter().map(Name::to_string).collect::<Vec<_>>();
        let sets = self.sets.iter().map(|set| match set.traits.is_empty() {
            false => (set.name.to_string(), names(&set.traits)),
            true => (set.name.to_string(), vec!["named by each player".to_owned()]),
        });
        let stress = [("Stress".to_owned(), names(&self.stress))];
        let doom = self
            .doom
            .iter()
            .map(|dice| ("Doom".to_owned(), dice.iter().map(Die::to_string).collect()));
        sets.chain(stress).chain(doom).collect()
    }
}
