//! The one way in which a campaign changes.

use super::{
    Action, Campaign, Character, Dice, Event, Refusal, Result, Transaction, links, pack, reopening,
    scenes,
};

/// What an action needs besides the campaign.
pub struct Context<'a> {
    pub dice: &'a mut dyn Dice,
    /// The lowest id that has never been handed out, undone actions included.
    pub next_id: u32,
    /// Seconds of play so far.
    pub played: u64,
}

/// What an accepted action leaves behind.
#[derive(Debug)]
pub struct Outcome {
    pub campaign: Campaign,
    pub events: Vec<Event>,
    pub next_id: u32,
}

/// Plays one action on a copy of the campaign.
pub fn apply(before: &Campaign, action: Action, context: Context<'_>) -> Result<Outcome> {
    let mut campaign = before.clone();
    let mut tx = Transaction {
        dice: context.dice,
        next_id: context.next_id.max(before.next_id()),
        played: context.played,
        events: Vec::new(),
    };
    // A hand edit or a revert can leave the saved numbers stale. Keep those that the screen has
    // shown.
    campaign.numbers = before.current_numbers();
    action.play(&mut campaign, &mut tx)?;
    reopening::finish(before, &mut campaign, &tx.events)?;
    before.rules().game().follow_up(before, &mut campaign, &mut tx)?;
    pack::follow(before, &mut campaign, &mut tx);
    scenes::announce_fetched(before, &mut campaign, &mut tx)?;
    scenes::end_deserted(&mut campaign, &mut tx)?;
    campaign.story.handout = campaign.handout().map(|page| page.id);
    if tx.events.iter().any(|event| matches!(event, Event::Episode { .. })) {
        campaign.free_numbers();
    }
    campaign.numbers = campaign.current_numbers();
    campaign.note_renames(&tx.events);
    links::follow_renames(&mut campaign, &tx.events);
    // A player's wait for the spotlight starts when they arrive.
    let arrivals = tx.events.iter().filter_map(Event::arrival).filter(|_| context.played > 0);
    for who in tx.events.iter().flat_map(Event::featured).chain(arrivals) {
        if campaign.characters.get(who).is_some_and(Character::is_player) {
            campaign.spotlight.last.insert(who, context.played);
        }
    }
    campaign.validate_after(before).map_err(Refusal::Invalid)?;
    Ok(Outcome { campaign, events: tx.events, next_id: tx.next_id })
}
