//! What an event rests on even if it leaves it as it was, so that no revert takes that from under it.

use super::{Event, HarmKind, NamedPool, Position, member, members};
use crate::table::{self, Die, Id, Name, Status};

#[derive(PartialEq)]
pub(super) enum Footing<'a> {
    Nothing,
    Pool(Option<Vec<Die>>),
    /// Harm that goes past d12 stays d12, and its bearer may have been out already.
    Harm(Option<Die>, Status),
    Stress(Vec<(Id, &'a Name, Die)>),
}

impl<'a> Position<'a> {
    pub(super) fn footing_of(self, event: &table::Event) -> Footing<'a> {
        use table::Event::{Cortex, Episode, Session};
        let dice = |pool: Option<&NamedPool>| Footing::Pool(pool.map(NamedPool::sorted_dice));
        match event {
            Session | Episode { .. } => dice(self.table.doom()),
            Cortex(Event::Pool { mark, .. }) => dice(self.table.pools.get(mark.id)),
            Cortex(Event::Complication { who, name, die: Some(Die::D12), .. }) => {
                member(self.cast, *who).map_or(Footing::Nothing, |bearer| {
                    let die = bearer.standing.complication(name).map(|harm| harm.die);
                    Footing::Harm(die, bearer.profile.status)
                })
            }
            Cortex(Event::Rested { who }) => {
                let resting =
                    members(self.cast).filter(|it| who.map_or(it.is_playing(), |who| it.id == who));
                let stress = resting.flat_map(|bearer| {
                    let (who, tracks) = (bearer.id, bearer.standing.harms(HarmKind::Stress));
                    tracks.map(move |track| (who, &track.name, track.die))
                });
                Footing::Stress(stress.collect())
            }
            _ => Footing::Nothing,
        }
    }

    /// A piece of the saved form of each event whose footing may differ in `other`.
    pub(super) fn events_footed_otherwise_in(self, other: Self) -> Vec<String> {
        let mut events = Vec::new();
        if self.table.pools != other.table.pools {
            events.extend(["Session", "Episode(", "Pool("].map(String::from));
        }
        for who in members(self.cast).chain(members(other.cast)).map(|it| it.id) {
            let [ours, theirs] = [self, other].map(|position| {
                let bearer = member(position.cast, who).ok()?;
                Some((&bearer.standing.complications, bearer.profile.status, bearer.is_playing()))
            });
            if ours != theirs {
                events.extend([format!("Complication(who:\"{who}\""), "Rested(".to_owned()]);
            }
        }
        events
    }
}
