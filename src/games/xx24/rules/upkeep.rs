//! Keeping the table in step with its packs, as characters, packs and sessions come and go.
//!
//! A player's character is given the packs' dice on arriving, and whenever the packs change.

use super::{Ability, Function, Refresh, house, pack::DieRule};
use crate::table::{
    self, Campaign, Character, GameState, Id, Name, Packs, Result, Stats, Transaction,
};

/// Does whatever the packs make follow from the events so far.
pub(super) fn follow_packs(
    before: &Campaign,
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
) -> Result {
    let mut is_restacked = false;
    for event in &tx.events {
        if let GameState::Xx24(table) = &mut campaign.game {
            table.work.has_looked &= !(event.starts_scene() || *event == table::Event::Session);
        }
        match event {
            table::Event::Pack { .. } => is_restacked = true,
            table::Event::Session => refresh(campaign, &[Refresh::Session]),
            table::Event::Episode { .. } => refresh(campaign, &Refresh::ALL),
            _ => {}
        }
    }
    if is_restacked {
        update_abilities(before.packs(), campaign)?;
        switch_pay(before.packs(), campaign, tx);
        hand_out_all_dice(campaign);
    }
    let arrivals: Vec<Id> = tx.events.iter().filter_map(table::Event::newcomer).collect();
    for who in arrivals {
        let packs = campaign.packs().clone();
        if let Some(character) = campaign.characters.get_mut(who) {
            hand_out_dice(character, &packs);
        }
    }
    Ok(())
}

/// The abilities on the sheets are the packs' own, so they follow an update.
fn update_abilities(old: &Packs, campaign: &mut Campaign) -> Result {
    let packs = campaign.packs().clone();
    for option in packs.steps().into_iter().flat_map(|(_, options)| options) {
        let is_lost = |it: &&Name| old.ability(it).is_some() && packs.ability(it).is_none();
        if let Some(name) = option.abilities.iter().find(is_lost) {
            return Err(table::Refusal::Needed { name: name.clone(), by: option.name.clone() });
        }
    }
    for character in campaign.characters.iter_mut() {
        let Stats::Xx24 { sheet, .. } = &mut character.stats else { continue };
        for ability in &mut sheet.abilities {
            let (was, now) = (old.ability(&ability.name), packs.ability(&ability.name));
            let unspent = Ability { spent: 0, ..ability.clone() };
            if let Some(now) = now.filter(|_| was.is_some_and(|it| it.ability() == unspent)) {
                *ability = Ability { spent: ability.spent, ..now.ability() };
            }
        }
    }
    Ok(())
}

/// A pack that says what an advance pays sets the house rule, which the GM can then change.
fn switch_pay(old: &Packs, campaign: &mut Campaign, tx: &mut Transaction<'_>) {
    let Some(pay) = campaign.packs().advance_pays().filter(|&it| Some(it) != old.advance_pays())
    else {
        return;
    };
    let (rule, on) = (house::ADVANCE_PAYS, !pay.is_nothing());
    match on {
        true => campaign.house_rules.insert(rule),
        false => campaign.house_rules.remove(&rule),
    };
    tx.log(table::Event::HouseRule { rule, on });
}

fn refresh(campaign: &mut Campaign, due: &[Refresh]) {
    for character in campaign.characters.iter_mut() {
        let Stats::Xx24 { sheet, .. } = &mut character.stats else { return };
        sheet.refresh(due);
    }
}

fn hand_out_dice(character: &mut Character, packs: &Packs) {
    let is_player = character.is_player();
    let Stats::Xx24 { standing, .. } = &mut character.stats else { return };
    let dice = packs.dice().into_iter().filter(|_| is_player);
    let place = |rule: &DieRule| standing.die(&rule.name).map_or(0, |held| rule.place_of(held));
    standing.dice = dice.filter_map(|rule| rule.at(place(rule))).collect();
}

pub(super) fn hand_out_all_dice(campaign: &mut Campaign) {
    let packs = campaign.packs().clone();
    campaign.characters.iter_mut().for_each(|character| hand_out_dice(character, &packs));
}

impl Function {
    /// With what the packs say that it does.
    pub fn new(packs: &Packs, name: Name) -> Self {
        let text = packs.function(&name).and_then(|it| it.text.clone());
        Self { name, upgrades: Vec::new(), text, broken: false }
    }
}
