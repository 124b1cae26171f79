//! Who may ask for what.
//!
//! Invariant: [`authorise`] is asked before any request is committed; a hand edit is no request. A
//! new action is refused to everyone but the GM until someone decides otherwise. The verdict comes
//! before the rules are run, whose refusals could give a secret away.

mod room;

pub(super) use room::make_room;

use crate::{
    campaign::{
        history::{Actor, Entry, EntryKind},
        view::{Audience, LogLine, Presenter},
    },
    table::{Action, Campaign, Destination, Event, Id, Mark},
};

/// A request, with what it takes to judge it.
#[derive(Clone, Copy)]
pub(super) enum Proposal<'a> {
    Act(&'a Action),
    /// The entry, and the campaign that there would be without it.
    Undo(&'a Entry, &'a Campaign),
    /// The same, and who undid it.
    Redo(&'a Entry, &'a Campaign, Option<Actor>),
    Rewind,
    /// Taking back this entry, or mending the roll that it is part of. This is asked first, as any
    /// other refusal would tell of it.
    Revert(&'a Entry),
    PickRoll(&'a Entry),
    /// The entry that a revert or a mended roll would write, and the campaign after it.
    Mend(&'a Entry, &'a Campaign),
}

pub(super) fn authorise(actor: Actor, proposal: Proposal<'_>, campaign: &Campaign) -> bool {
    match (actor, proposal) {
        (Actor::Gm, _) => true,
        (Actor::Seat(who), Proposal::Act(action)) => campaign.allows_player(who, action),
        (Actor::Anonymous, Proposal::Act(Action::Pause(true) | Action::Forward(None))) => true,
        (Actor::Seat(_) | Actor::Anonymous, _) => false,
        (Actor::SharedScreen, Proposal::Act(action)) => is_in_plain_sight(action, campaign),
        (Actor::SharedScreen, Proposal::Revert(entry)) => {
            let lines = Presenter::new(campaign, Audience::Gm).entry_lines(entry);
            // An entry from a shared screen has a secret line if it renamed a secret to free its
            // name.
            let is_public = |line: &LogLine| !line.secret;
            lines.iter().any(is_public) && (entry.by == Some(actor) || lines.iter().all(is_public))
        }
        (Actor::SharedScreen, Proposal::PickRoll(entry)) => {
            !Presenter::new(campaign, Audience::Players).entry_lines(entry).is_empty()
        }
        (Actor::SharedScreen, Proposal::Undo(entry, after) | Proposal::Mend(entry, after)) => {
            gives_nothing_away(entry, campaign, after)
        }
        // What the GM took back in private may be just what players should not have seen.
        (Actor::SharedScreen, Proposal::Redo(entry, after, undone_by)) => {
            undone_by == Some(actor) && gives_nothing_away(entry, campaign, after)
        }
        // A rewind keeps every secret.
        (Actor::SharedScreen, Proposal::Rewind) => true,
    }
}

/// Whom an entry with these events is recorded as being by. A safety tool is asked for in
/// confidence.
pub(super) fn recorded(actor: Actor, events: &[Event]) -> Option<Actor> {
    let is_confidential = |event: &Event| {
        matches!(event, Event::Paused(_) | Event::Forwarded { .. } | Event::Rewound)
    };
    (!events.iter().any(is_confidential)).then_some(actor)
}

fn is_in_plain_sight(action: &Action, campaign: &Campaign) -> bool {
    let sees = |who: &Id| Presenter::new(campaign, Audience::Players).is_seen(*who);
    match action {
        Action::All(actions) => actions.iter().all(|it| is_in_plain_sight(it, campaign)),
        Action::Add(drafts) => drafts.iter().all(|it| !it.profile.hidden),
        Action::Remove(who)
        | Action::Player(who, _)
        | Action::Presence(who, _)
        | Action::Status(who, _)
        | Action::Move(who, _)
        | Action::RealDice(who)
        | Action::Spotlight(who)
        | Action::OptOut(who, _) => sees(who),
        Action::Hide(_, hidden) => *hidden,
        Action::Note { secret, .. }
        | Action::Roll { secret, .. }
        | Action::Luck { secret, .. }
        | Action::Draw { secret, .. }
        | Action::Clock { secret, .. } => !secret,
        Action::Count(count) => {
            // Refusing a counter that a pack makes secret tells players only what the pack says.
            let rule = campaign.packs().counter(count.owner, &count.name);
            let is_shown = campaign.counter(count.owner, &count.name).is_some_and(|it| !it.secret);
            let is_secret = count.secret || (rule.is_some_and(|it| it.secret) && !is_shown);
            !is_secret && count.owner.iter().all(sees)
        }
        Action::Tick(id, _) | Action::Clear(id) => {
            campaign.live_trackers().any(|it| it.id == *id && campaign.is_public(&it))
        }
        Action::Job { payer, .. } => payer.iter().all(sees),
        Action::Split(to, movers) => matches!(to, Destination::New(_)) && movers.iter().all(sees),
        Action::Handout(page) => page
            .iter()
            .filter_map(|&id| campaign.pages.get(id))
            .all(|page| campaign.disclosed(&page.shown).is_some_and(|it| it.is_of_page(page))),
        Action::Cut(_)
        | Action::Wrap
        | Action::RollUp(_)
        | Action::Episode(_)
        | Action::Session
        | Action::Scene(_)
        | Action::Retitle(..)
        | Action::Settle
        | Action::Amend(..)
        | Action::Ruling(_)
        | Action::Review(..)
        | Action::Pause(_)
        | Action::Forward(_)
        | Action::Boundary(..)
        | Action::HouseRule(..) => true,
        // Refuse all renaming. Refusing only a name that is hidden would confirm that name.
        Action::Rename(..) | Action::RenameThing(..) => false,
        Action::Recast(..)
        | Action::Alias(..)
        | Action::Notes(..)
        | Action::Opponent
        | Action::AddPack(_)
        | Action::DropPack(_)
        | Action::Restack(_)
        | Action::NextTime(_)
        | Action::Plan(_)
        | Action::Prep(..)
        | Action::Start(_)
        | Action::Jot(_)
        | Action::Find(..)
        | Action::Page(_)
        | Action::File(..)
        | Action::Picture(..)
        | Action::Prepared(_)
        | Action::Tables(_) => false,
        Action::Game(action) => {
            let subjects = campaign.rules().game().subjects(campaign, action);
            subjects.is_some_and(|all| all.iter().all(sees))
        }
    }
}

/// On a shared screen the GM cannot see what an undo or a redo would show. So it may change nothing
/// of what is secret or of what anything is called in hiding, and bring back nothing that was
/// rewound, or reverted in private.
fn gives_nothing_away(entry: &Entry, now: &Campaign, after: &Campaign) -> bool {
    let is_private = matches!(entry.kind, EntryKind::Rewind { .. })
        || (!entry.retracts.is_empty() && entry.by != Some(Actor::SharedScreen))
        || entry.events.contains(&Event::EditedByHand);
    let mut characters = now
        .characters
        .iter()
        .filter_map(|it| Some((&it.profile, &after.characters.get(it.id)?.profile)));
    let is_same_cover = characters.all(|(a, b)| {
        (a.hidden, &a.alias, &a.name, a.role) == (b.hidden, &b.alias, &b.name, b.role)
    });
    let starts_a_plan = now.story != after.story
        && now
            .plans
            .iter()
            .any(|plan| !plan.played && after.plans.get(plan.id).is_none_or(|it| it.played));
    let mut secrets = now.trackers().filter(|it| it.secret);
    let stays_secret = secrets.all(|old| after.tracker(old.id).is_none_or(|new| new.secret));
    let stays_unread = |id| [now, after].iter().all(|it| it.is_secret(Mark { id, secret: false }));
    let amended = now.amendments.iter().chain(after.amendments.iter()).map(|it| it.id);
    let is_same_log =
        amended.filter(|&id| now.amendments.get(id) != after.amendments.get(id)).all(stays_unread);
    !is_private
        && is_same_cover
        && !starts_a_plan
        && stays_secret
        && is_same_log
        && now.renames == after.renames
}
