//! Keeping the table in step with its packs, as characters, packs and sessions come and go.
//!
//! Invariant: every player's character holds exactly the packs' dice.

use super::{
    Event, Packs, Play, Refresh, Refusal,
    pack::{DieRule, Keeper},
};
use crate::table::{
    self, Campaign, Character, GameState, HouseRule, Id, Name, PackInUse, Result, RuleSet, Stats,
    Transaction,
};

/// Does whatever the packs make follow from the events so far.
pub(crate) fn follow_packs(
    before: &Campaign,
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
) -> Result {
    let (mut arrivals, mut is_restacked) = (Vec::new(), false);
    for event in &tx.events {
        if let GameState::Xx24(table) = &mut campaign.game {
            table.work.has_looked &= !(event.starts_scene() || *event == table::Event::Session);
        }
        match event {
            table::Event::Joined { who, .. } | table::Event::Recast { who, .. } => {
                arrivals.push(*who)
            }
            table::Event::Xx24(Event::Pack { .. }) => is_restacked = true,
            table::Event::Session => refresh(campaign, &[Refresh::Session]),
            table::Event::Episode { .. } => refresh(campaign, &Refresh::ALL),
            _ => {}
        }
    }
    if arrivals.is_empty() && !is_restacked {
        return Ok(());
    }
    let packs = campaign.packs().clone();
    if is_restacked {
        arrivals = campaign.characters.iter().map(|it| it.id).collect();
        campaign.bind_counters(before.packs()).into_iter().for_each(|event| tx.log(event));
        start_counters(campaign, tx, &packs, None);
    }
    for who in arrivals {
        let Some(character) = campaign.characters.get_mut(who) else { continue };
        hand_out_dice(character, &packs);
        if character.is_player() && character.stats.rules() == RuleSet::Xx24 {
            start_counters(campaign, tx, &packs, Some(who));
        }
    }
    switch_pay(campaign, tx);
    Ok(())
}

impl Play<'_, '_> {
    pub(super) fn add_pack(&mut self, pack: PackInUse) -> Result {
        // A file that has not changed is no mistake, and is logged as any other.
        if self.table.packs.in_use().contains(&pack) {
            self.tx.log(Event::Pack { name: pack.name.clone(), in_use: true });
        }
        self.restack(self.table.packs.clone().with(pack))
    }

    pub(super) fn restack(&mut self, packs: Packs) -> Result {
        let old = std::mem::replace(&mut self.table.packs, packs.clone());
        if packs.in_use().is_empty() {
            return Err(Refusal::LastPack.into());
        }
        let shelf = super::shelf(self.own_tables, &packs);
        old.tables().into_iter().try_for_each(|it| shelf.check_unneeded(&it.name))?;
        for option in packs.steps().into_iter().flat_map(|(_, options)| options) {
            let is_lost = |it: &&Name| old.ability(it).is_some() && packs.ability(it).is_none();
            if let Some(name) = option.abilities.iter().find(is_lost) {
                return Err(table::Refusal::Needed { name: name.clone(), by: option.name.clone() });
            }
        }
        for gone in old.iter().filter(|it| packs.iter().all(|new| !new.name.is(&it.name))) {
            self.tx.log(Event::Pack { name: gone.name.clone(), in_use: false });
        }
        for new in packs.in_use().iter().filter(|it| !old.in_use().contains(it)) {
            self.tx.log(Event::Pack { name: new.name.clone(), in_use: true });
        }
        // The abilities on the sheets are the packs' own, so they follow an update.
        for character in self.cast.iter_mut() {
            let Stats::Xx24 { sheet, .. } = &mut character.stats else { continue };
            for ability in &mut sheet.abilities {
                let (was, now) = (old.ability(&ability.name), packs.ability(&ability.name));
                let unspent = super::Ability { spent: 0, ..ability.clone() };
                if let Some(now) = now.filter(|_| was.is_some_and(|it| it.ability() == unspent)) {
                    *ability = super::Ability { spent: ability.spent, ..now.ability() };
                }
            }
        }
        if let Some(pay) = packs.advance_pays().filter(|&it| Some(it) != old.advance_pays()) {
            let (rule, on) = (HouseRule::AdvancePays, !pay.is_nothing());
            self.tx.log(table::Event::HouseRule { rule, on });
        }
        Ok(())
    }
}

/// A pack that says what an advance pays sets the house rule, which the GM can then change.
fn switch_pay(campaign: &mut Campaign, tx: &Transaction<'_>) {
    for event in &tx.events {
        match *event {
            table::Event::HouseRule { rule, on: true } => campaign.house_rules.insert(rule),
            table::Event::HouseRule { rule, on: false } => campaign.house_rules.remove(&rule),
            _ => continue,
        };
    }
}

fn refresh(campaign: &mut Campaign, due: &[Refresh]) {
    for character in campaign.characters.iter_mut() {
        let Stats::Xx24 { sheet, .. } = &mut character.stats else { return };
        sheet.refresh(due);
    }
}

fn start_counters(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    packs: &Packs,
    owner: Option<Id>,
) {
    for rule in packs.counters() {
        if (rule.of == Keeper::Team) == owner.is_none()
            && campaign.counter(owner, &rule.name).is_none()
        {
            campaign.counters.put(rule.start(tx.fresh_id(), owner));
        }
    }
}

fn hand_out_dice(character: &mut Character, packs: &Packs) {
    let is_player = character.is_player();
    let Stats::Xx24 { standing, .. } = &mut character.stats else { return };
    let dice = packs.dice().into_iter().filter(|_| is_player);
    let place = |rule: &DieRule| standing.die(&rule.name).map_or(0, |held| rule.place_of(held));
    standing.dice = dice.filter_map(|rule| rule.at(place(rule))).collect();
}

impl Campaign {
    /// After a change of packs has been taken back, brings whoever was made since into line.
    pub fn follow_reverted_packs(&mut self, before: &Self) {
        let packs = self.packs().clone();
        if packs != *before.packs() {
            self.characters.iter_mut().for_each(|it| hand_out_dice(it, &packs));
            self.bind_counters(before.packs());
        }
    }

    /// Gives each counter the bounds that the packs now set, hides one that they have made secret
    /// since the `old` ones, and tells of each that had to move.
    fn bind_counters(&mut self, old: &Packs) -> Vec<table::Event> {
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
