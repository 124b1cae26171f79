//! Adding and dropping packs, and keeping the counters in step with them.

use super::{Keeper, PackInUse, Packs};
use crate::table::{Action, Campaign, Character, Event, Id, Refusal, Result, Transaction};

pub fn add(campaign: &mut Campaign, tx: &mut Transaction<'_>, pack: PackInUse) -> Result {
    // A file that has not changed is no mistake, and is logged as any other.
    if campaign.packs().in_use().contains(&pack) {
        tx.log(Event::Pack { name: pack.name.clone(), in_use: true });
    }
    restack(campaign, tx, campaign.packs().clone().with(pack))
}

pub fn restack(campaign: &mut Campaign, tx: &mut Transaction<'_>, packs: Packs) -> Result {
    let rules = campaign.rules();
    if let Some(misfit) = packs.iter().find_map(|pack| pack.misfit(rules)) {
        return Err(Refusal::OtherGamesPack(misfit));
    }
    if !packs.are_playable(rules) {
        return Err(Refusal::LastPack);
    }
    let old = std::mem::replace(campaign.game.packs_mut(), packs.clone());
    old.tables().into_iter().try_for_each(|it| campaign.shelf().check_unneeded(&it.name))?;
    for gone in old.iter().filter(|it| packs.iter().all(|new| !new.name.is(&it.name))) {
        tx.log(Event::Pack { name: gone.name.clone(), in_use: false });
    }
    for new in packs.in_use().iter().filter(|it| !old.in_use().contains(it)) {
        tx.log(Event::Pack { name: new.name.clone(), in_use: true });
    }
    Ok(())
}

/// Starts the packs' counters for whoever has just arrived, or for all if the packs have changed.
pub fn follow(before: &Campaign, campaign: &mut Campaign, tx: &mut Transaction<'_>) {
    let is_restacked = tx.events.iter().any(|event| matches!(event, Event::Pack { .. }));
    let mut arrivals: Vec<Id> = tx.events.iter().filter_map(Event::newcomer).collect();
    if is_restacked {
        arrivals = campaign.characters.iter().map(|it| it.id).collect();
        campaign.bind_counters(before.packs()).into_iter().for_each(|event| tx.log(event));
        start_counters(campaign, tx, None);
    }
    for who in arrivals {
        if campaign.characters.get(who).is_some_and(Character::is_player) {
            start_counters(campaign, tx, Some(who));
        }
    }
}

fn start_counters(campaign: &mut Campaign, tx: &mut Transaction<'_>, owner: Option<Id>) {
    let packs = campaign.packs().clone();
    for rule in packs.counters() {
        if (rule.of == Keeper::Team) == owner.is_none()
            && campaign.counter(owner, &rule.name).is_none()
        {
            campaign.counters.put(rule.start(tx.fresh_id(), owner));
        }
    }
}

impl Campaign {
    /// After a change of packs has been taken back, brings whoever was made since into line.
    pub fn follow_reverted_packs(&mut self, before: &Self) {
        if self.packs() != before.packs() {
            self.rules().game().fit_to_packs(self);
            self.bind_counters(before.packs());
        }
    }

    /// Gives each counter the bounds that the packs now set, hides one that they have made secret
    /// since the `old` ones, and tells of each that had to move.
    fn bind_counters(&mut self, old: &Packs) -> Vec<Event> {
        let (packs, mut moves, mut hidden) = (self.packs().clone(), Vec::new(), Vec::new());
        for counter in self.counters.iter_mut() {
            let [rule, was] = [&packs, old].map(|it| it.counter(counter.owner, &counter.name));
            if rule.is_some_and(|it| it.secret) && !was.is_some_and(|it| it.secret) {
                counter.secret = true;
                hidden.push(counter.id);
            }
            (counter.min, counter.max) = rule.map_or((None, None), |it| (it.min, it.max));
            let now = rule.map_or(counter.value, |it| it.bounded(counter.value));
            let change = now - std::mem::replace(&mut counter.value, now);
            moves.extend((change != 0).then(|| counter.event(change)));
        }
        hidden.into_iter().for_each(|id| self.set_secret(id, true));
        moves
    }
}

impl PackInUse {
    /// The action that puts it on top of a campaign's packs, or updates the one of its name.
    pub fn adding(self) -> Action {
        Action::AddPack(self)
    }
}

impl Packs {
    /// The action that makes these a campaign's packs.
    pub fn using(self) -> Action {
        Action::Restack(self)
    }
}
