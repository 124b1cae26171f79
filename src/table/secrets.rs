//! Hiding and revealing, after the fact as well as before it.
//!
//! Invariant: no entry of the journal is ever changed. A change of mind about an old line is an
//! [`Amendment`] in the campaign.

use super::{
    Amendment, Campaign, Edit, Event, Id, Mark, Name, Refusal, Renames, Result, Role, Text,
    Transaction, roster,
};

impl Campaign {
    /// Whether what `mark` names is secret now.
    pub fn is_secret(&self, mark: Mark) -> bool {
        let amended = || self.amendments.get(mark.id)?.secret;
        self.tracker(mark.id).map(|tracker| tracker.secret).or_else(amended).unwrap_or(mark.secret)
    }

    /// Hides whatever was hidden in `later`, so that going back in time gives nothing away.
    pub fn keep_secrets_of(&mut self, later: &Self) {
        let hidden_later = |id| match later.characters.get(id) {
            Some(character) => character.profile.hidden,
            None => later.departed.get(id).is_some_and(|departed| departed.hidden),
        };
        for character in self.characters.iter_mut().filter(|character| hidden_later(character.id)) {
            character.profile.hidden = true;
            // An alias may have been replaced because it said too much.
            if let Some(now) =
                later.characters.get(character.id).filter(|_| character.profile.alias.is_some())
            {
                character.profile.alias.clone_from(&now.profile.alias);
            }
            if character.role().is_open() {
                character.profile.role =
                    if character.role().is_ship() { Role::GmShip } else { Role::Major };
            }
        }
        for amendment in later.amendments.iter() {
            let secret = amendment.secret.filter(|&secret| secret);
            let secret =
                secret.or(self.amendments.get(amendment.id).and_then(|earlier| earlier.secret));
            self.amendments.put(Amendment { secret, ..amendment.clone() });
            if amendment.secret == Some(true) {
                self.set_secret(amendment.id, true);
            }
        }
        self.keep_names_of(later);
    }

    /// Takes the names from `later`, as something may have been renamed because its old name gave a
    /// secret away.
    fn keep_names_of(&mut self, later: &Self) {
        let gone = later.departed.iter().map(|it| (it.id, it.role, &it.name));
        let named = later.characters.iter().map(|it| (it.id, it.role(), it.name())).chain(gone);
        for (id, _, name) in named.filter(|(_, role, _)| !role.is_open()) {
            if self.characters.get(id).is_some_and(|it| it.name() != name) {
                let name = name.numbered(|name| {
                    self.characters.iter().any(|it| it.id != id && it.name().is(name))
                });
                self.characters
                    .get_mut(id)
                    .into_iter()
                    .for_each(|it| it.profile.name = name.clone());
            }
        }
        for renames in later.renames.iter() {
            if let Some(character) = self.characters.get_mut(renames.id) {
                renames.parts.iter().for_each(|(from, to)| character.stats.rename_harm(from, to));
            }
            self.renames.put(renames.clone());
        }
        for amendment in later.amendments.iter() {
            let Some(name) = amendment.text.as_ref().and_then(|text| Name::new(text).ok()) else {
                continue;
            };
            let Some(tracker) = self.tracker(amendment.id) else { continue };
            let name = self.free_name(&tracker, &name);
            if let Some((old, _)) = self.tracker_name_and_secrecy(tracker.id) {
                *old = name;
            }
        }
    }

    pub(super) fn note_renames(&mut self, events: &[Event]) {
        for event in events {
            let Event::Sheet { who, name: from, edit: Edit::Renamed(to) } = event else { continue };
            if self.characters.get(*who).is_some_and(|it| !it.role().is_open()) {
                let mut parts = self.renames.take(*who).map(|it| it.parts).unwrap_or_default();
                parts
                    .iter_mut()
                    .filter(|(_, now)| now.is(from))
                    .for_each(|(_, now)| *now = to.clone());
                parts.retain(|(old, _)| !old.is(from) && !old.is(to));
                parts.push((from.clone(), to.clone()));
                self.renames.put(Renames { id: *who, parts });
            }
        }
    }

    /// Leaves a name behind for each character that was in `earlier` and has been deleted from a
    /// file by hand.
    pub fn remember_departures(&mut self, earlier: &Self) {
        for character in earlier.characters.iter() {
            if self.characters.get(character.id).is_none()
                && self.departed.get(character.id).is_none()
            {
                self.departed.put(character.departed());
            }
        }
    }

    /// Sets a marked thing's secrecy, on the thing while it lasts and for its log lines after that.
    pub fn set_secret(&mut self, id: Id, secret: bool) {
        if let Some((_, secrecy)) = self.tracker_name_and_secrecy(id) {
            *secrecy = secret;
        }
        self.amendments.put(Amendment { secret: Some(secret), ..self.amendment(id) });
    }

    /// Gives a tracker's old lines its new name, for after the thing itself is gone.
    pub(super) fn rename_in_log(&mut self, id: Id, name: &str) {
        self.amendments.put(Amendment { text: Text::new(name).ok(), ..self.amendment(id) });
    }

    fn amendment(&self, id: Id) -> Amendment {
        self.amendments.get(id).cloned().unwrap_or(Amendment { id, ..Amendment::default() })
    }
}

pub(super) fn hide(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    id: Id,
    hidden: bool,
) -> Result {
    let already = Refusal::Already(if hidden { "hidden" } else { "in plain sight" });
    if campaign.characters.get(id).is_some() {
        let profile = &mut roster::not_players(campaign, id)?.profile;
        if std::mem::replace(&mut profile.hidden, hidden) == hidden {
            return Err(already);
        }
        // A ship that is worth hiding is the GM's, and revealing it must not open its sheet.
        if profile.role == Role::Ship {
            profile.role = Role::GmShip;
        }
        tx.log(Event::Hid { who: id, hidden });
        return Ok(());
    }
    check_line(tx, id)?;
    if campaign.is_secret(Mark { id, secret: !hidden }) == hidden {
        return Err(already);
    }
    campaign.set_secret(id, hidden);
    tx.log(Event::SecrecySet { id, name: campaign.name_of(id).cloned(), secret: hidden });
    Ok(())
}

/// A trait that is written again in secret takes its old lines with it, even once the scene is
/// over.
pub(crate) fn hide_tracker(campaign: &mut Campaign, kind: super::TrackerKind, name: &str) {
    let found = campaign.live_trackers().find(|it| it.kind() == kind && it.name.is(name));
    if let Some(tracker) = found {
        campaign.set_secret(tracker.id, true);
    }
}

pub(super) fn amend(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    id: Id,
    text: Option<Text>,
) -> Result {
    check_line(tx, id)?;
    let struck = text.is_none();
    let earlier = campaign.amendment(id);
    campaign.amendments.put(Amendment { text: text.or(earlier.text), struck, ..earlier });
    tx.log(Event::Amended { id, struck });
    Ok(())
}

/// An id that is yet to be handed out must not be amended, or a future secret would be born public.
fn check_line(tx: &Transaction<'_>, id: Id) -> Result {
    if (1..tx.next_id).contains(&id.0) { Ok(()) } else { Err(Refusal::NoSuchLine(id)) }
}
