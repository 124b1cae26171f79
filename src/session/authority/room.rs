//! Making room for a name that is typed in front of the players.
//!
//! Invariant: players get the same result whether or not a secret has the name that they chose.

use crate::{
    campaign::view::Namesakes,
    games::cortex,
    table::{Action, Campaign, Id, Name},
};

/// The action, with any secret of the same name numbered out of its way.
pub(in crate::session) fn make_room(action: Action, campaign: &Campaign) -> Action {
    let clocks = campaign.clocks.iter().map(|it| (it.id, &it.name, it.secret));
    let traits = campaign.scene_traits().iter().map(|it| (it.id, &it.name, it.secret));
    let renumbering = match action {
        Action::All(all) => {
            return Action::All(all.into_iter().map(|it| make_room(it, campaign)).collect());
        }
        Action::Add(mut drafts) => {
            let namesakes = Namesakes::of(campaign);
            for draft in &mut drafts {
                draft.profile.name = namesakes.name_shown_as(&draft.profile.name);
            }
            return Action::Add(drafts);
        }
        Action::Clock { ref name, .. } => renumber(name, clocks.collect()),
        Action::Count(ref count) => {
            let counters = campaign.counters.iter().filter(|it| it.owner == count.owner);
            renumber(&count.name, counters.map(|it| (it.id, &it.name, it.secret)).collect())
        }
        ref other => {
            cortex::authority::scene_trait(other).and_then(|name| renumber(name, traits.collect()))
        }
    };
    match renumbering {
        Some(first) => Action::All(vec![first, action]),
        None => action,
    }
}

/// Each of `things` is an id, a name and whether it is secret.
fn renumber(name: &Name, things: Vec<(Id, &Name, bool)>) -> Option<Action> {
    let &(id, old, _) = things.iter().find(|(_, other, secret)| *secret && other.is(name))?;
    let is_taken = |name: &str| things.iter().any(|(_, other, _)| other.is(name));
    Some(Action::Relabel(id, old.numbered(is_taken)))
}
