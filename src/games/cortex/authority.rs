//! Whom each of Firefly's actions is for.

use crate::{
    games::cortex,
    table::{Action, Campaign, GameState, Id, Name, Who},
};

/// Whom an action is for; `None` if it is about a secret.
pub(crate) fn subjects(action: &cortex::Action, campaign: &Campaign) -> Option<Vec<Id>> {
    use crate::games::cortex::Action::*;
    let GameState::Cortex(table) = &campaign.game else { return None };
    let position =
        cortex::Position { table, cast: &campaign.characters, house: &campaign.house_rules };
    // `gm` may stand for a character's side.
    let roller = |who: Who| {
        position.end_of(who).ok().and_then(|end| table.roll.as_ref()?.side(end)?.who).or(who)
    };
    Some(match action {
        SceneTrait { secret, .. } => return (!secret).then(Vec::new),
        Set(pool, _) | Raise(pool, _) => {
            pool.who.into_iter().chain(pool.triggers.iter().flat_map(of_trigger)).collect()
        }
        Trigger(usage, _) => of_trigger(usage).collect(),
        Opportunity { who, bearer, .. } => vec![*who, *bearer],
        AddDice(cortex::Pool { who, .. }, _)
        | Keep(who, _)
        | Hero(who, ..)
        | DropDie(who, _)
        | Retype(who, ..)
        | Highest(who, _) => roller(*who).into_iter().collect(),
        High(who) => who.flatten().into_iter().collect(),
        Points(who, _) => who.iter().copied().collect(),
        Fight(members) | Join(members) => members.clone(),
        Low | EndFight | Restake | Timed(_) | EndTimed | Stall => Vec::new(),
        Recover { who, .. }
        | Jinx { bearer: who, .. }
        | Stay { bearer: who, .. }
        | Fall(who)
        | Complication { who, .. }
        | Step { who, .. }
        | Asset { who, .. }
        | Extend { who, .. }
        | GrantHero(who, _)
        | Interpret { who, .. }
        | Leave(who)
        | Reserve(who)
        | Turn(who)
        | Write(who, _)
        | Erase(who, _)
        | RenamePart(who, ..)
        | Define(who, _)
        | Lock { who, .. }
        | Highlight { who, .. }
        | Grow(who, _)
        | Callback { who, .. } => vec![*who],
    })
}

/// The scene trait that an action writes.
pub(crate) fn scene_trait(action: &Action) -> Option<&Name> {
    match action {
        Action::Cortex(cortex::Action::SceneTrait { name, .. }) => Some(name),
        _ => None,
    }
}

fn of_trigger(usage: &cortex::TriggerUse) -> impl Iterator<Item = Id> {
    [usage.who].into_iter().chain(usage.answers.whom)
}
