//! The packs that a campaign uses, read as one.
//!
//! Invariant: a later pack's entry replaces an earlier one of its name.

use std::{collections::HashMap, ops::Deref, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{CounterRule, Fault, Keeper, Pack, PackTable};
use crate::table::{
    Id, Name, RuleSet, ValidationError, fold, limits,
    validate::{Check, at_most, unique},
};

/// In the order in which they stack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Packs(Vec<PackInUse>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackInUse {
    /// Shared, as the campaign is cloned for every action.
    pack: Arc<Pack>,
    /// It comes with the program, and only its name is saved.
    is_built_in: bool,
}

#[derive(Serialize, Deserialize)]
enum Saved<P> {
    /// Format 2 had one built-in pack, and did not name it.
    BuiltIn,
    Shipped(Name),
    Copy(P),
}

impl PackInUse {
    /// One of the program's own, which the tests keep sound.
    pub(crate) fn built_in(text: &str) -> Self {
        let pack = Pack::parse(text).expect("the built-in packs are tested");
        Self { pack: Arc::new(pack), is_built_in: true }
    }
}

impl Packs {
    /// What a new campaign uses if no pack is named.
    pub fn usual(rules: RuleSet) -> Self {
        rules.built_in_pack().into_iter().cloned().collect()
    }

    /// Whether they are enough, where the game itself comes from packs.
    pub fn are_playable(&self, rules: RuleSet) -> bool {
        let usual = rules.built_in_pack().and_then(|pack| pack.game_part());
        usual.is_none_or(|part| part.can_play(self))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Pack> + Clone {
        self.0.iter().map(|it| &**it)
    }

    pub fn in_use(&self) -> &[PackInUse] {
        &self.0
    }

    /// With this pack on top, or in the place of the one with its name.
    pub fn with(mut self, pack: PackInUse) -> Self {
        match self.0.iter_mut().find(|old| old.name.is(&pack.name)) {
            Some(old) => *old = pack,
            None => self.0.push(pack),
        }
        self
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.retain(|it| !it.name.is(name));
        self
    }

    pub fn counters(&self) -> Vec<&CounterRule> {
        self.all(|it| &it.counters, |it| &it.name)
    }

    pub fn tables(&self) -> Vec<&PackTable> {
        self.all(|it| &it.tables, |it| &it.name)
    }

    pub fn table(&self, name: &str) -> Option<&PackTable> {
        self.latest(|pack| pack.tables.iter().find(|it| it.name.is(name)))
    }

    /// What the packs say of a counter that this owner keeps.
    pub fn counter(&self, owner: Option<Id>, name: &str) -> Option<&CounterRule> {
        self.named_counter(name).filter(|it| (it.of == Keeper::Team) == owner.is_none())
    }

    /// The same for any character.
    pub fn own_counter(&self, name: &str) -> Option<&CounterRule> {
        self.named_counter(name).filter(|it| it.of != Keeper::Team)
    }

    fn named_counter(&self, name: &str) -> Option<&CounterRule> {
        self.latest(|pack| pack.counters.iter().find(|it| it.name.is(name)))
    }

    /// The table that a job's client is drawn from.
    pub fn clients(&self) -> &str {
        self.latest(|it| it.clients.as_deref()).unwrap_or("Names")
    }

    /// Each table that something in the packs draws from by its name, and what that is. The rows
    /// of tables are left out.
    pub(crate) fn tables_needed(&self) -> Vec<(&Name, &Name)> {
        let clients = self.latest(|pack| Some((pack.clients.as_ref()?, &pack.name)));
        let parts = self.iter().filter_map(Pack::game_part);
        parts.flat_map(|part| part.tables_needed(self)).chain(clients).collect()
    }

    pub(crate) fn validate(&self, rules: RuleSet) -> Check {
        at_most(self.0.len(), limits::PACKS, "packs")?;
        unique(self.iter().map(|it| &it.name), "name: ")?;
        for pack in self.iter() {
            let place = vec!["packs:".to_owned(), format!("\"{}\"", pack.name)];
            if let Some(cause) = pack.misfit(rules) {
                return Err(ValidationError { cause, trail: place });
            }
            if let Some(Fault { cause, trail }) = pack.faults().into_iter().next() {
                let cause = format!("the pack {} is faulty: {cause}", pack.name);
                return Err(ValidationError { cause, trail: [place, trail].concat() });
            }
        }
        Ok(())
    }

    fn latest<'a, T>(&'a self, find: impl Fn(&'a Pack) -> Option<T>) -> Option<T> {
        self.iter().rev().find_map(find)
    }

    fn all<T>(&self, list: fn(&Pack) -> &Vec<T>, name: fn(&T) -> &Name) -> Vec<&T> {
        pooled(self.iter().flat_map(list), name)
    }
}

/// The last of each name, in the place of the first.
pub(crate) fn pooled<'a, T>(all: impl Iterator<Item = &'a T>, name: fn(&T) -> &Name) -> Vec<&'a T> {
    let (mut pool, mut places) = (Vec::new(), HashMap::new());
    for entry in all {
        let place = *places.entry(fold(name(entry))).or_insert(pool.len());
        match pool.get_mut(place) {
            Some(old) => *old = entry,
            None => pool.push(entry),
        }
    }
    pool
}

impl FromIterator<PackInUse> for Packs {
    fn from_iter<I: IntoIterator<Item = PackInUse>>(packs: I) -> Self {
        packs.into_iter().fold(Self(Vec::new()), Self::with)
    }
}

impl From<Pack> for PackInUse {
    fn from(pack: Pack) -> Self {
        Self { pack: Arc::new(pack), is_built_in: false }
    }
}

impl Deref for PackInUse {
    type Target = Pack;

    fn deref(&self) -> &Pack {
        &self.pack
    }
}

impl Serialize for PackInUse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = match self.is_built_in {
            true => Saved::Shipped(self.name.clone()),
            false => Saved::Copy(&*self.pack),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PackInUse {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = match Saved::<Pack>::deserialize(deserializer)? {
            Saved::Copy(pack) => return Ok(pack.into()),
            Saved::Shipped(name) => name,
            Saved::BuiltIn => Name::fixed("24XX"),
        };
        let mut built_in = RuleSet::ALL.into_iter().filter_map(RuleSet::built_in_pack);
        let found = built_in.find(|pack| pack.name.is(&name)).cloned();
        found.ok_or_else(|| Error::custom(format!("no pack called {name} comes with the program")))
    }
}
