//! Episodes, sessions and scenes, and scenes prepared ahead.

use super::{
    Campaign, Episode, Event, Heading, Id, Name, Plan, Prep, Presence, Refusal, Result, Role,
    RuleSet, Text, Transaction, action::GamePlay, roster, tools,
};

pub(super) fn episode(campaign: &mut Campaign, tx: &mut Transaction<'_>, title: Name) -> Result {
    end_scene(campaign, tx)?;
    let finished = campaign.story.episode.take();
    let number = finished.as_ref().map_or(1, |episode| episode.number.saturating_add(1));
    campaign.story.episode = Some(Episode { number, title: title.clone() });
    tx.log(Event::Episode { number, title });
    if let GamePlay::Firefly(mut play) = campaign.table(tx) {
        play.begin_episode(finished.map(|episode| episode.title));
    }
    Ok(())
}

pub(super) fn session(campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
    tx.log(Event::Session);
    if let GamePlay::Firefly(mut play) = campaign.table(tx) {
        play.begin_session()?;
    }
    Ok(())
}

pub(super) fn scene(campaign: &mut Campaign, tx: &mut Transaction<'_>, title: Name) -> Result {
    end_scene(campaign, tx)?;
    campaign.story.scene = Some(title.clone());
    tx.log(Event::Scene { title });
    Ok(())
}

fn end_scene(campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
    match campaign.table(tx) {
        GamePlay::Firefly(mut play) => play.end_scene()?,
        GamePlay::Xx24(mut play) => play.end_scene()?,
    }
    for character in campaign.characters.iter_mut().filter(|character| !character.role().is_open())
    {
        character.profile.presence = Presence::Offstage;
    }
    campaign.story.scene = None;
    Ok(())
}

pub(super) fn retitle(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    heading: Heading,
    title: Name,
) -> Result {
    let current = match heading {
        Heading::Campaign => Some(&mut campaign.title),
        Heading::Episode => campaign.story.episode.as_mut().map(|episode| &mut episode.title),
        Heading::Scene => campaign.story.scene.as_mut(),
    };
    *current.ok_or(Refusal::NothingToRetitle)? = title.clone();
    tx.log(Event::Retitled { title });
    Ok(())
}

pub(super) fn next_time(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    text: Option<Text>,
) -> Result {
    campaign.story.next_time.clone_from(&text);
    tx.log(Event::NextTime { text });
    Ok(())
}

pub(super) fn plan(campaign: &mut Campaign, tx: &mut Transaction<'_>, title: Name) -> Result {
    if campaign.plans.iter().any(|plan| plan.title.is(&title)) {
        return Err(Refusal::NameTaken(title));
    }
    let id = tx.fresh_id();
    campaign.plans.put(Plan {
        id,
        title: title.clone(),
        traits: Vec::new(),
        cast: Vec::new(),
        notes: Vec::new(),
    });
    tx.log(Event::Planned { title });
    Ok(())
}

pub(super) fn prep(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    id: Id,
    prep: Prep,
) -> Result {
    let mut plan = campaign.plans.take(id).ok_or(Refusal::Gone)?;
    match prep {
        Prep::Trait(_) if campaign.rules() != RuleSet::Firefly => return Err(Refusal::OtherGame),
        Prep::Trait(new) => {
            plan.traits.retain(|old| !old.name.is(&new.name));
            plan.traits.push(new);
        }
        Prep::Cast(who) if plan.cast.contains(&who) => {
            return Err(Refusal::Already("in that scene"));
        }
        Prep::Cast(who) => plan.cast.push(roster::not_players(campaign, who)?.id),
        Prep::New(mut drafts) => {
            for draft in &mut drafts {
                (draft.profile.hidden, draft.profile.presence) = (true, Presence::Offstage);
            }
            plan.cast.extend(roster::add(campaign, tx, drafts)?);
        }
        Prep::Note(text) => plan.notes.push(text),
        Prep::DropTrait(name) => plan.traits.retain(|old| !old.name.is(&name)),
        Prep::DropCast(who) => plan.cast.retain(|&member| member != who),
        Prep::DropNotes => plan.notes.clear(),
    }
    tx.log(Event::Planned { title: plan.title.clone() });
    campaign.plans.put(plan);
    Ok(())
}

/// Extras step into plain sight; anyone else who was hidden stays so.
pub(super) fn start(campaign: &mut Campaign, tx: &mut Transaction<'_>, id: Id) -> Result {
    let plan = campaign.plans.take(id).ok_or(Refusal::Gone)?;
    scene(campaign, tx, plan.title)?;
    if let GamePlay::Firefly(mut play) = campaign.table(tx) {
        plan.traits
            .into_iter()
            .for_each(|planned| play.scene_trait(planned.name, planned.die, planned.secret));
    }
    for who in plan.cast {
        let character = campaign.characters.find_mut(who)?;
        character.enter();
        character.profile.hidden &= character.role() != Role::Extra;
        tx.log(Event::Presence { who, presence: Presence::Here });
    }
    plan.notes.into_iter().try_for_each(|text| tools::note(tx, text, true))
}
