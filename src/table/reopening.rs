//! A roll that is opened again, after the story has moved on.
//!
//! Invariant: a roller who has since fallen or left the scene can still play a reopened roll.
//! Settling it again does not bring back anything that ended with its scene.

use super::{Campaign, Character, Event, Reopened, Result, RuleSet, scenes};

impl Campaign {
    /// Readies a roll that has just been put back on the table. `settled` is the campaign in which
    /// it was last open.
    pub fn reopen_roll(&mut self, settled: &Self, when: Reopened) {
        let game = self.rules().game();
        game.reopen(self, settled);
        for who in game.rollers(self) {
            if let Ok(then) = settled.characters.able(who)
                && let Some(character) = self.characters.get_mut(who)
            {
                character.profile.reopened = then.profile.reopened.max(Some(when));
            }
        }
    }

    /// The campaign once its scene has ended, but for the open roll, which stays as it is.
    pub fn after_scene(&self) -> Self {
        let (mut after, rules) = (self.clone(), self.rules());
        after.characters.iter_mut().for_each(|character| scenes::end_for(character, rules));
        after.waiting = Default::default();
        (after.story.scene, after.story.plan) = (None, None);
        rules.game().expire_scene(&mut after.game);
        after
    }

    /// The same once its episode has ended.
    pub fn after_episode(&self) -> Self {
        let mut after = self.after_scene();
        after.story.is_wrapped = false;
        self.rules().game().expire_episode(&mut after);
        after
    }
}

/// Takes the marks off once an action has closed the roll.
pub(super) fn finish(before: &Campaign, campaign: &mut Campaign, events: &[Event]) -> Result {
    let Some(close) = events.iter().position(Event::closes_a_roll) else { return Ok(()) };
    for old in before.characters.iter().filter(|it| it.profile.reopened.is_some()) {
        let Some(character) = campaign.characters.get_mut(old.id) else { continue };
        if character.profile.reopened.take() == Some(Reopened::AfterItsScene) {
            drop_what_has_passed(old, character, before.rules());
        }
        // The same action may start a new roll, which someone who is Taken Out cannot be in.
        let mut next_rolls = events[close..].iter().filter(|it| it.opens_a_roll());
        if next_rolls.any(|it| it.featured().contains(&old.id)) {
            campaign.characters.able(old.id)?;
        }
    }
    Ok(())
}

fn drop_what_has_passed(old: &Character, new: &mut Character, rules: RuleSet) {
    let mut later = new.clone();
    scenes::end_for(&mut later, rules);
    if later.profile.status != new.profile.status {
        new.profile.status = old.profile.status;
    }
    rules.game().drop_momentary_harm(old, new);
}
