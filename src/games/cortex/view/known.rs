//! What a view knows of the table, for naming dice and putting a roll together.

use crate::{
    games::cortex::{Exchange, PoolDie, State},
    table::Who,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Known {
    /// With its rules, the dice on it that the audience knows of, and the last stakes.
    pub table: State,
    /// Each actor's last roll in this fight, the latest last.
    pub exchanges: Vec<Exchange>,
    /// Who is about to roll again in a contest.
    pub answering: Option<Who>,
    /// The dice that they rolled last in it, if the audience may read them.
    pub answerers_dice: Vec<PoolDie>,
}
