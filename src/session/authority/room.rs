//! Making room for a name that is typed in front of the players.
//!
//! Invariant: players get the same result whether or not a secret has the name that they chose.

use crate::{
    campaign::view::Namesakes,
    table::{Action, Campaign, Id, Name, TrackerKind},
};

/// The action, with any secret of the same name numbered out of its way.
pub(in crate::session) fn make_room(action: Action, campaign: &Campaign) -> Action {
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
        Action::Clock { ref name, .. } => renumber(campaign, TrackerKind::Clock, None, name),
        Action::Count(ref count) => {
            renumber(campaign, TrackerKind::Counter, count.owner, &count.name)
        }
        Action::Game(ref own) => campaign
            .rules()
            .game()
            .tracker_named(own)
            .and_then(|(kind, name)| renumber(campaign, kind, None, name)),
        _ => None,
    };
    match renumbering {
        Some(first) => Action::All(vec![first, action]),
        None => action,
    }
}

/// Renames the secret tracker that has this name, if there is one.
fn renumber(
    campaign: &Campaign,
    kind: TrackerKind,
    owner: Option<Id>,
    name: &Name,
) -> Option<Action> {
    let alike: Vec<_> =
        campaign.live_trackers().filter(|it| it.kind() == kind && it.owner == owner).collect();
    let secret = alike.iter().find(|it| it.secret && it.name.is(name))?;
    let is_taken = |name: &str| alike.iter().any(|it| it.name.is(name));
    Some(Action::RenameThing(secret.id, secret.name.numbered(is_taken)))
}
