//! The jobs on offer, and what the goal would pay.

use crate::{
    campaign::view::Presenter,
    games::xx24::{Pay, Table},
    table::{JobOffer, Text},
};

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

impl Presenter<'_> {
    pub(crate) fn work(self, table: &Table) -> WorkView {
        let job = |it: &JobOffer| Job {
            task: it.task.clone(),
            words: it.words(),
            twist: self.is_gm().then(|| it.twist.clone()),
        };
        WorkView {
            offers: table.work.offers.iter().map(job).collect(),
            pay_due: table.pay_due(&self.campaign.house_rules),
        }
    }
}
