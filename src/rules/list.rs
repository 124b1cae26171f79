//! Ids, and lists of the things that have one.
//!
//! Invariant: a [`List`] is in id order, which is the order in which its things were made.

use std::{fmt, ops::Deref};

use serde::{Deserialize, Serialize};

/// Names a character, clock, note or the like for good: an id is never handed out twice. Saved as
/// `"#7"`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Id(pub u32);

pub trait Keyed {
    fn id(&self) -> Id;
}

/// Implements [`Keyed`] for structs with an `id` field.
macro_rules! keyed {
    ($($type:ty),*) => {$(
        impl $crate::rules::Keyed for $type {
            fn id(&self) -> $crate::rules::Id {
                self.id
            }
        }
    )*};
}
pub(super) use keyed;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct List<T>(Vec<T>);

impl<T: Keyed> List<T> {
    pub fn get(&self, id: Id) -> Option<&T> {
        self.place(id).ok().map(|index| &self.0[index])
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.place(id).ok().map(|index| &mut self.0[index])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }

    /// Adds `item`, or replaces the one with its id.
    pub fn put(&mut self, item: T) {
        match self.place(item.id()) {
            Ok(index) => self.0[index] = item,
            Err(index) => self.0.insert(index, item),
        }
    }

    pub fn take(&mut self, id: Id) -> Option<T> {
        self.place(id).ok().map(|index| self.0.remove(index))
    }

    fn place(&self, id: Id) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, Keyed::id)
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Keyed> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items: Vec<T> = items.into_iter().collect();
        items.sort_by_key(Keyed::id);
        Self(items)
    }
}

impl<'de, T: Keyed + Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Id {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let number = text.strip_prefix('#').and_then(|number| number.parse().ok());
        number
            .filter(|&number| number < 1_000_000_000)
            .map(Self)
            .ok_or("an id is written like \"#7\"")
    }
}
