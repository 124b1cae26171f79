//! A character as one game sees it, with that game's sheet in hand.
//!
//! Invariant: a character of one game cannot be borrowed as a member of another.

use std::ops::Deref;

use super::Character;

pub struct Member<'a, Sheet, Standing> {
    pub character: &'a Character,
    pub sheet: &'a Sheet,
    pub standing: &'a Standing,
}

impl<Sheet, Standing> Clone for Member<'_, Sheet, Standing> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Sheet, Standing> Copy for Member<'_, Sheet, Standing> {}

impl<Sheet, Standing> Deref for Member<'_, Sheet, Standing> {
    type Target = Character;

    fn deref(&self) -> &Character {
        self.character
    }
}
