//! What a view knows of the table, for naming dice and putting a roll together.

use std::sync::LazyLock;

use crate::{
    campaign::view::{Presenter, View, plural},
    games::{
        GameControls,
        cortex::{Exchange, Position, Rulebook, Table},
    },
    table::{Tracked, Who},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Known {
    /// With its rules, the dice on it that the audience knows of, and the last stakes.
    pub table: Table,
    /// Each actor's last roll in this fight, the latest last.
    pub exchanges: Vec<Exchange>,
    /// Who is about to roll again in a contest.
    pub answering: Option<Who>,
}

impl<'a> Presenter<'a> {
    pub(super) fn known(self, whole: &Table) -> Known {
        let mut table = Table { last_stakes: whole.last_stakes.clone(), ..whole.bare() };
        table.traits =
            whole.traits.iter().filter(|it| self.knows_of(&it.tracker())).cloned().collect();
        table.pools =
            whole.pools.iter().filter(|it| self.knows_of(&it.tracker())).cloned().collect();
        let behind = whole.roll.as_ref().and_then(|contest| contest.answering.as_ref());
        let answering = behind.map(|side| side.who.filter(|&who| self.sees(who)));
        let exchanges = whole.turn.iter().flat_map(|order| order.bouts.clone());
        Known { table, exchanges: exchanges.collect(), answering }
    }

    /// "1 jinx", or "2 hitches".
    pub(super) fn jinxes(self, count: usize) -> String {
        let [one, several] = self.rulebook().edition.jinx_words();
        plural(count, one, several)
    }

    pub(super) fn jinx(self) -> &'static str {
        self.rulebook().edition.jinx_words()[0]
    }

    pub fn rulebook(self) -> &'a Rulebook {
        self.campaign.game.cortex().map_or(Rulebook::firefly(), |table| table.rulebook())
    }
}

impl View {
    /// A view that was read from the players' file knows nothing.
    pub(crate) fn known(&self) -> &Known {
        static NOTHING: LazyLock<Known> = LazyLock::new(Known::default);
        if let Some(GameControls::Cortex(known)) = &self.controls.game { known } else { &NOTHING }
    }

    pub fn position(&self) -> Position<'_> {
        Position { table: &self.known().table, cast: &self.cast, house: &self.house }
    }

    pub fn rulebook(&self) -> &Rulebook {
        self.position().book()
    }
}
