//! What was rolled lately, for the roll screen.

use crate::games::cortex::{Exchange, PoolDie, Table};

/// What was rolled lately, which the next roll starts from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recent {
    pub stakes: Vec<PoolDie>,
    pub bouts: Vec<Exchange>,
}

impl Recent {
    pub(crate) fn of(table: &Table) -> Self {
        let bouts = table.turn.iter().flat_map(|order| order.bouts.clone());
        Self { stakes: table.last_stakes.clone(), bouts: bouts.collect() }
    }
}
