//! Ids, and lists of the things that have one.
//!
//! Invariant: a [`List`] is in id order, which is the order in which its things were made.

use std::{borrow::Borrow, fmt, iter, marker::PhantomData, ops::Deref, ptr, slice, sync::Arc};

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
        impl $crate::table::Keyed for $type {
            fn id(&self) -> $crate::table::Id {
                self.id
            }
        }
    )*};
}
pub(super) use keyed;

/// Things that are slow to copy are `Held` in an [`Arc`]. Copies of the list then share each one
/// until it is changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List<T, Held = T>(Vec<Held>, PhantomData<T>);

/// A `T` itself, or a shared one.
pub trait Holder<T>: Borrow<T> + From<T> {
    fn to_mut(&mut self) -> &mut T;
    fn into_owned(self) -> T;
}

impl<T: Keyed, Held: Holder<T>> List<T, Held> {
    pub fn get(&self, id: Id) -> Option<&T> {
        self.place(id).ok().map(|index| self.0[index].borrow())
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.place(id).ok().map(|index| self.0[index].to_mut())
    }

    pub fn iter(&self) -> iter::Map<slice::Iter<'_, Held>, fn(&Held) -> &T> {
        self.0.iter().map(Held::borrow)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(Held::to_mut)
    }

    /// Adds `item`, or replaces the one with its id.
    pub fn put(&mut self, item: T) {
        match self.place(item.id()) {
            Ok(index) => self.0[index] = item.into(),
            Err(index) => self.0.insert(index, item.into()),
        }
    }

    pub fn take(&mut self, id: Id) -> Option<T> {
        self.place(id).ok().map(|index| self.0.remove(index).into_owned())
    }

    /// Whether this very item, and so certainly an equal one, is in the list.
    pub fn shares(&self, item: &T) -> bool {
        self.get(item.id()).is_some_and(|own| ptr::eq(own, item))
    }

    fn place(&self, id: Id) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |it| it.borrow().id())
    }
}

impl<T> Holder<T> for T {
    fn to_mut(&mut self) -> &mut T {
        self
    }

    fn into_owned(self) -> T {
        self
    }
}

impl<T: Clone> Holder<T> for Arc<T> {
    fn to_mut(&mut self) -> &mut T {
        Self::make_mut(self)
    }

    fn into_owned(self) -> T {
        Self::unwrap_or_clone(self)
    }
}

impl<T: Keyed> Keyed for Arc<T> {
    fn id(&self) -> Id {
        T::id(self)
    }
}

impl<T, Held> Default for List<T, Held> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<T, Held> Deref for List<T, Held> {
    type Target = [Held];
    fn deref(&self) -> &[Held] {
        &self.0
    }
}

impl<T: Keyed, Held: Holder<T>> FromIterator<T> for List<T, Held> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items: Vec<Held> = items.into_iter().map(Held::from).collect();
        items.sort_by_key(|it| it.borrow().id());
        Self(items, PhantomData)
    }
}

impl<T: Keyed + Serialize, Held: Holder<T>> Serialize for List<T, Held> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Keyed + Deserialize<'de>, Held: Holder<T>> Deserialize<'de> for List<T, Held> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<T>::deserialize(deserializer).map(Self::from_iter)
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
