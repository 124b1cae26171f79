//! Each player's share of the spotlight, and what they have earned and spent, counted as the log
//! streams by.

use std::collections::HashMap;

use super::Presenter;
use crate::{
    campaign::history::TimelineItem,
    table::{Event, Id, Name, fold},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics(pub Vec<PlayerStats>);

/// One player's figures. Points are whatever the game has them spend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerStats {
    pub player: Name,
    /// Actions in which they rolled, took a turn or had a marked moment.
    pub moments: u64,
    pub earned: u64,
    pub spent: u64,
}

impl Presenter<'_> {
    pub fn statistics(self, item: impl Iterator<Item = TimelineItem>) -> Statistics {
        let mut shares: Vec<PlayerStats> = Vec::new();
        let (mut seats, mut places) = (HashMap::<Id, usize>::new(), HashMap::new());
        for character in self.campaign.characters.iter().filter(|it| it.is_player()) {
            let player = character.player_name();
            let place = *places.entry(fold(player)).or_insert(shares.len());
            if place == shares.len() {
                shares.push(PlayerStats {
                    player: player.clone(),
                    moments: 0,
                    earned: 0,
                    spent: 0,
                });
            }
            seats.insert(character.id, place);
        }
        let place_of = |who: Id| seats.get(&who).copied();
        for item in item {
            let TimelineItem::Entry(entry) = item else { continue };
            let featured = entry.events.iter().flat_map(Event::featured).filter_map(place_of);
            for place in featured.collect::<std::collections::BTreeSet<_>>() {
                shares[place].moments += 1;
            }
            for (who, change) in entry.events.iter().filter_map(points_moved) {
                let Some(share) = place_of(who).map(|place| &mut shares[place]) else { continue };
                *(if change > 0 { &mut share.earned } else { &mut share.spent }) +=
                    change.unsigned_abs();
            }
        }
        Statistics(shares)
    }
}

fn points_moved(event: &Event) -> Option<(Id, i64)> {
    event.engine()?.points_moved(event)
}
