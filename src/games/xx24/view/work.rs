//! The jobs on offer, and what the goal would pay.

use crate::{games::xx24::Pay, table::Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorkView {
    pub offers: Vec<Job>,
    /// What reaching the goal would pay each of the team.
    pub pay_due: Option<Pay>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub task: Text,
    /// The task, the client and the place.
    pub words: String,
    /// `None` for players.
    pub twist: Option<Text>,
}
