//! Stress and trauma. Each is kept among the complications, as it is rolled and stepped like one.

use crate::games::cortex::rules::{Event, HarmKind, Play, Refusal, Rulebook, member, members};
use crate::table::{self, Cast, Die, Id, Name, Result, Stats, Status};

impl Rulebook {
    /// Harm that has a track's name is stress, however it comes.
    pub fn kind_of_harm(&self, name: &Name) -> (HarmKind, Name) {
        let is_its_trauma = |track: &&Name| self.trauma && trauma_of(track).is(name);
        match (self.track(name), self.stress.iter().find(is_its_trauma)) {
            (Some(track), _) => (HarmKind::Stress, track.clone()),
            (None, Some(track)) => (HarmKind::Trauma, trauma_of(track)),
            (None, None) => (HarmKind::Complication, name.clone()),
        }
    }

    /// After a change of packs, harm whose track has gone is a complication, and the other way
    /// round. Gives each one that has changed, with its bearer.
    pub(crate) fn reclassify_harm(&self, cast: &mut Cast) -> Vec<(Id, Name, Die)> {
        let mut changed = Vec::new();
        for character in cast.iter_mut() {
            let Stats::Cortex { standing, .. } = &mut character.stats else { continue };
            for harm in &mut standing.complications {
                let (kind, _) = self.kind_of_harm(&harm.name);
                if std::mem::replace(&mut harm.kind, kind) != kind {
                    changed.push((character.id, harm.name.clone(), harm.die));
                }
            }
        }
        changed
    }
}

impl HarmKind {
    /// What harm of this kind is called on a track.
    pub fn on(self, track: &Name) -> Name {
        if self == Self::Trauma { trauma_of(track) } else { track.clone() }
    }
}

const TRAUMA: &str = " trauma";

/// "Hurt trauma".
pub fn trauma_of(track: &Name) -> Name {
    Name::new(&format!("{track}{TRAUMA}")).unwrap_or_else(|_| track.clone())
}

pub fn track_of(trauma: &str) -> &str {
    trauma.strip_suffix(TRAUMA).unwrap_or(trauma)
}

impl Play<'_, '_> {
    pub(crate) fn stress(&mut self, who: Id, track: Name, die: Die) -> Result {
        self.book.track(&track).ok_or_else(|| Refusal::NoSuchTrack(track.clone()))?;
        self.complicate(who, track, die.max(Die::D6))
    }

    /// What comes of a harm that has gone past d12.
    pub(crate) fn overwhelm(&mut self, who: Id, name: &Name) -> Result {
        match member(self.cast, who)?.standing.complication(name).map(|harm| harm.kind) {
            Some(HarmKind::Trauma) => {
                let status = &mut self.cast.find_mut(who)?.profile.status;
                if std::mem::replace(status, Status::Dead) != Status::Dead {
                    self.tx.log(table::Event::Status { who, status: Status::Dead, in_play: true });
                }
                Ok(())
            }
            Some(HarmKind::Stress) if self.book.trauma => {
                self.take_out(who)?;
                self.complicate(who, trauma_of(name), Die::D6)
            }
            _ => self.take_out(who),
        }
    }

    /// One character, or else every player's who is at the table.
    pub(crate) fn rest(&mut self, who: Option<Id>) -> Result {
        self.move_on()?;
        let resting: Vec<Id> = match who {
            Some(who) => vec![self.cast.find(who)?.id],
            None => members(self.cast).filter(|it| it.is_playing()).map(|it| it.id).collect(),
        };
        self.tx.log(Event::Rested { who });
        for who in resting {
            let stress = member(self.cast, who)?.standing.harms(HarmKind::Stress);
            for name in stress.map(|harm| harm.name.clone()).collect::<Vec<_>>() {
                self.ease_and_log(who, name)?;
            }
        }
        Ok(())
    }
}
