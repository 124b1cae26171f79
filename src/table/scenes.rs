//! Running scenes: the one that is live, and those that wait while the party is split.
//!
//! Invariant: only [`Profile::waits_in`](super::Profile) says which scene a character is in. The
//! players' ship goes with whichever scene is live.

use std::collections::HashSet;

use super::{
    Campaign, Character, Event, Id, Name, Presence, Refusal, Result, Role, RuleSet, SceneState,
    Status, StoryEvent, Transaction, WaitingScene, limits, plans,
};

/// Where some of the party split off to.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    New(Name),
    Prepared(Id),
}

/// A waiting scene, or with `None` the live one.
pub type Place = Option<Id>;

/// Ends every running scene, and begins one with the whole party.
pub(super) fn begin(campaign: &mut Campaign, tx: &mut Transaction<'_>, title: Name) -> Result {
    end_all(campaign, tx)?;
    campaign.story.scene = Some(title.clone());
    tx.log(Event::Scene { title });
    Ok(())
}

pub(super) fn end_all(campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
    leave(campaign, tx)?;
    campaign.waiting = Default::default();
    let rules = campaign.rules();
    campaign.characters.iter_mut().for_each(|it| end_for(it, rules));
    (campaign.story.scene, campaign.story.plan) = (None, None);
    Ok(())
}

pub(super) fn split(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    destination: Destination,
    movers: &[Id],
) -> Result {
    let (title, plan) = match destination {
        Destination::New(title) => (title, None),
        Destination::Prepared(id) => {
            let (id, title) = plans::to_play(campaign, tx, id)?;
            (title, Some(id))
        }
    };
    let mut running = campaign.waiting.iter().map(|it| &it.title).chain(&campaign.story.scene);
    if running.any(|it| it.is(&title)) || plan.is_some_and(|id| campaign.is_running(id)) {
        return Err(Refusal::Running(title));
    }
    if !movers.iter().filter_map(|&who| campaign.characters.get(who)).any(Character::is_playing) {
        return Err(Refusal::NoPlayers);
    }
    let mut left = vec![park(campaign, tx)?];
    campaign.story.scene = Some(title.clone());
    tx.log(Event::Scene { title: title.clone() });
    for &who in movers {
        left.extend(carry(campaign, who, None)?);
    }
    let mut named = HashSet::new();
    tx.log(StoryEvent::Split {
        who: movers.iter().copied().filter(|&it| named.insert(it)).collect(),
    });
    plan.into_iter().try_for_each(|id| plans::stage(campaign, tx, id))?;
    left.into_iter().for_each(|scene| end_unless(campaign, tx, scene, Character::is_playing));
    if campaign.waiting.len() >= limits::SCENES {
        return Err(Refusal::Limit { what: "running scenes", most: limits::SCENES });
    }
    Ok(())
}

/// Goes to a waiting scene, or with `None` to the one that has waited longest.
pub(super) fn cut(campaign: &mut Campaign, tx: &mut Transaction<'_>, to: Option<Id>) -> Result {
    let longest = campaign.waiting.first().ok_or(Refusal::NotSplit)?.id;
    go_to(campaign, tx, to.unwrap_or(longest)).map(drop)
}

pub(super) fn send(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    who: Id,
    to: Place,
) -> Result {
    let title = match to {
        Some(id) => campaign.waiting.get(id).ok_or(Refusal::Gone)?.title.clone(),
        None => campaign.story.scene.clone().ok_or(Refusal::NotBegun)?,
    };
    let mover = campaign.characters.find(who)?;

    if mover.profile.waits_in == to && !mover.is_offstage() {
        return Err(Refusal::Already("in that scene"));
    }
    let is_last = mover.is_playing_here() && campaign.characters.at_table().count() == 1;
    if mover.is_here() {
        campaign.rules().game().leave_scene(campaign, tx)?;
    }
    let mut left = carry(campaign, who, to)?;
    tx.log(StoryEvent::Moved { who, title });
    if let Some(to) = to.filter(|_| is_last) {
        left = Some(go_to(campaign, tx, to)?);
    }
    left.into_iter().for_each(|scene| end_unless(campaign, tx, scene, Character::is_playing));
    Ok(())
}

/// A roll or a fight brings on a GM character who was waiting elsewhere. Their mob comes too, and
/// the log says so.
pub(super) fn announce_fetched(
    before: &Campaign,
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
) -> Result {
    let is_told =
        |it: &Event| it.starts_scene() || matches!(it, Event::Story(StoryEvent::Moved { .. }));
    let Some(title) = campaign
        .story
        .scene
        .clone()
        .filter(|_| !before.waiting.is_empty() && !tx.events.iter().any(is_told))
    else {
        return Ok(());
    };
    let mut mobs = HashSet::new();
    for was in
        before.characters.iter().filter(|it| it.profile.waits_in.is_some() && !it.role().is_open())
    {
        if campaign.characters.get(was.id).is_some_and(Character::is_here)
            && mobs.insert(was.group())
        {
            carry(campaign, was.id, None)?;
            tx.log(StoryEvent::Moved { who: was.id, title: title.clone() });
        }
    }
    Ok(())
}

/// Ends the scenes that an action has left with no player's character. One who is away keeps theirs
/// waiting, and a death leaves the live scene to be played out.
pub(super) fn end_deserted(campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
    let Some(longest) = campaign.waiting.first().map(|it| it.id) else { return Ok(()) };
    let is_left = |it: &Character| it.is_player() && it.profile.presence != Presence::Retired;
    if !campaign.characters.iter().any(|it| is_left(it) && it.profile.waits_in.is_none()) {
        go_to(campaign, tx, longest)?;
    }
    for scene in campaign.waiting.iter().map(|it| it.id).collect::<Vec<_>>() {
        end_unless(campaign, tx, scene, |it| is_left(it) && it.profile.status != Status::Dead);
    }
    Ok(())
}

/// Gives the id under which the scene that was live now waits.
fn go_to(campaign: &mut Campaign, tx: &mut Transaction<'_>, id: Id) -> Result<Id> {
    let left = park(campaign, tx)?;
    let WaitingScene { title, plan, setting, .. } =
        campaign.waiting.take(id).ok_or(Refusal::Gone)?;
    for character in campaign.characters.iter_mut().filter(|it| it.profile.waits_in == Some(id)) {
        character.profile.waits_in = None;
    }
    campaign.rules().game().resume_scene(campaign, tx, setting);
    (campaign.story.scene, campaign.story.plan) = (Some(title.clone()), plan);
    tx.log(StoryEvent::Cut { title });
    Ok(left)
}

/// Sets the live scene aside with everyone in it, and leaves an empty one.
fn park(campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result<Id> {
    let (setting, id) = (leave(campaign, tx)?, tx.fresh_id());
    let title = campaign.story.scene.take().unwrap_or(Name::fixed("Where We Began"));
    let plan = campaign.story.plan.take();
    campaign.waiting.put(WaitingScene { id, title, since: tx.played, plan, setting });
    for Character { profile, .. } in campaign.characters.iter_mut() {
        let is_on_stage = !matches!(profile.presence, Presence::Offstage | Presence::Retired);
        if is_on_stage && profile.role != Role::Ship {
            profile.waits_in.get_or_insert(id);
        }
    }
    Ok(id)
}

/// Takes a character and their mob to another scene. Gives the waiting one that they were in.
fn carry(campaign: &mut Campaign, who: Id, to: Place) -> Result<Place> {
    let mover = campaign.characters.find(who)?;
    if mover.role() == Role::Ship {
        return Err(Refusal::Already("with the players in every scene"));
    }
    let from = mover.profile.waits_in;
    for member in campaign.characters.mob(mover).map(|it| it.id).collect::<Vec<_>>() {
        let character = campaign.characters.find_mut(member)?;
        character.enter();
        character.profile.waits_in = to;
        campaign.rules().game().end_turn_of(campaign, member);
    }
    Ok(from)
}

/// Ends a waiting scene unless someone in it `keeps` it going.
fn end_unless(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    id: Id,
    keeps: impl Fn(&Character) -> bool,
) {
    let (rules, is_in) = (campaign.rules(), |it: &Character| it.profile.waits_in == Some(id));
    if !campaign.characters.iter().any(|it| is_in(it) && keeps(it))
        && let Some(scene) = campaign.waiting.take(id)
    {
        campaign.characters.iter_mut().filter(|it| is_in(it)).for_each(|it| end_for(it, rules));
        tx.log(StoryEvent::Ended { title: scene.title });
    }
}

pub(super) fn end_for(character: &mut Character, rules: RuleSet) {
    rules.game().end_scene_for(character);
    character.profile.waits_in = None;
    if !character.role().is_open() {
        character.profile.presence = Presence::Offstage;
    }
}

/// Settles the open roll, and clears the table of what belongs to the live scene.
fn leave(campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result<SceneState> {
    campaign.rules().game().leave_scene(campaign, tx)?;
    Ok(campaign.rules().game().take_scene(&mut campaign.game))
}
