//! Characters, with their Cortex stats in hand.

use super::{Sheet, Standing};
use crate::table::{Cast, Id, Result};

pub type Member<'a> = crate::table::member::Member<'a, Sheet, Standing>;

pub fn member(cast: &Cast, who: Id) -> Result<Member<'_>> {
    cast.find(who)?.cortex()
}

pub fn members(cast: &Cast) -> impl Iterator<Item = Member<'_>> + Clone {
    cast.iter().filter_map(|character| character.cortex().ok())
}
