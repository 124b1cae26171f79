//! What the rules use and gather while one action is played.

use super::{Dice, Event, Faces, Id, Mark, Result, read_faces};

/// One action in progress: its dice, its fresh ids and what has happened so far.
pub(crate) struct Transaction<'a> {
    pub(crate) dice: &'a mut dyn Dice,
    pub(crate) next_id: u32,
    pub(crate) played: u64,
    pub(crate) events: Vec<Event>,
}

impl Transaction<'_> {
    pub(crate) fn log(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }

    pub(crate) fn fresh_id(&mut self) -> Id {
        let id = Id(self.next_id);
        self.next_id = self.next_id.saturating_add(1);
        id
    }

    pub(super) fn fresh_mark(&mut self, secret: bool) -> Mark {
        Mark { id: self.fresh_id(), secret }
    }

    /// The faces of dice with these numbers of sides: the real ones if given, else the program's.
    pub(crate) fn throw(&mut self, sides: &[u16], real: Faces) -> Result<Vec<u16>> {
        match real {
            Some(faces) => read_faces(sides, faces),
            None => Ok(sides.iter().map(|&sides| self.dice.roll(sides)).collect()),
        }
    }

    pub(crate) fn throw_one(&mut self, sides: u16, real: Faces) -> Result<u16> {
        Ok(self.throw(&[sides], real)?[0])
    }

    /// One of `items`, at random. There must be one.
    pub(crate) fn pick<'t, T>(&mut self, items: &'t [T]) -> &'t T {
        &items[usize::from(self.dice.roll(items.len() as u16)) - 1]
    }
}
