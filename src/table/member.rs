//! A character as one game sees it, with that game's sheet in hand.
//!
//! Invariant: a character of one game cannot be borrowed as a member of another.

use std::ops::Deref;

use super::{Character, Refusal, Result, Stats};
use crate::games::{cortex, xx24};

pub struct Member<'a, Sheet, Standing> {
    pub character: &'a Character,
    pub sheet: &'a Sheet,
    pub standing: &'a Standing,
}

impl Character {
    pub fn cortex(&self) -> Result<cortex::Member<'_>> {
        match &self.stats {
            Stats::Cortex { sheet, standing } => Ok(Member { character: self, sheet, standing }),
            Stats::Xx24 { .. } => Err(Refusal::OtherGame),
        }
    }

    pub fn xx24(&self) -> Result<xx24::Member<'_>> {
        match &self.stats {
            Stats::Xx24 { sheet, standing } => Ok(Member { character: self, sheet, standing }),
            Stats::Cortex { .. } => Err(Refusal::OtherGame),
        }
    }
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
