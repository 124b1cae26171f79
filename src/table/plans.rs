//! Prepared scenes: writing them, starting them, and finding their clues.
//!
//! Invariant: a plan outlasts its scene, and players read nothing of it but its [`Disclosure`]s.

use super::{
    Attachment, Campaign, Clue, Draft, Entrance, Event, Id, Name, Plan, PlannedClock, PlannedPool,
    PlannedTrait, Presence, Refusal, Result, Role, Status, StoryEvent, Text, TimedAction,
    Transaction, limits, pictures, prose::Medium, roster, scenes, tools,
};

/// One change to a prepared scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Prep {
    Act(Option<Name>),
    /// In the live scene, players are given it at once.
    Aloud(Option<Text>),
    Text(Option<Text>),
    Picture(Option<Attachment>),
    /// Whether its picture is shown when it starts. In the live scene, that takes effect at once.
    RevealPicture(bool),
    Clue(Text),
    Handout(Id),
    Trait(PlannedTrait),
    Pool(PlannedPool),
    Timed(Option<TimedAction>),
    Cast(Id),
    /// Characters made for the scene, who wait unseen until it starts.
    New(Vec<Draft>),
    Entrance(Id, Entrance),
    /// Whoever this change casts stays hidden when the scene starts.
    Unseen(Box<Prep>),
    Note(Text),
    DropClue(Text),
    DropHandout(Id),
    DropTrait(Name),
    DropClock(Name),
    DropPool(Name),
    DropCast(Id),
    DropNotes,
}

impl Campaign {
    pub fn live_plan(&self) -> Option<&Plan> {
        self.plans.get(self.story.plan?)
    }

    pub(super) fn is_running(&self, plan: Id) -> bool {
        self.story.plan == Some(plan) || self.waiting.iter().any(|it| it.plan == Some(plan))
    }
}

pub(super) fn plan(campaign: &mut Campaign, tx: &mut Transaction<'_>, title: Name) -> Result {
    if campaign.plans.iter().any(|plan| plan.title.is(&title) && !plan.played) {
        return Err(Refusal::NameTaken(title));
    }
    let id = fresh_id(campaign, tx)?;
    campaign.plans.put(Plan::new(id, title.clone()));
    tx.log(Event::Planned { title });
    Ok(())
}

pub(super) fn fresh_id(campaign: &Campaign, tx: &mut Transaction<'_>) -> Result<Id> {
    if campaign.plans.len() >= limits::PLANS {
        return Err(Refusal::Limit { what: "prepared and played scenes", most: limits::PLANS });
    }
    Ok(tx.fresh_id())
}

pub(super) fn prep(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    id: Id,
    prep: Prep,
) -> Result {
    let mut plan = campaign.plans.get(id).cloned().ok_or(Refusal::Gone)?;
    change(campaign, tx, &mut plan, prep)?;
    tx.log(Event::Planned { title: plan.title.clone() });
    campaign.plans.put(plan);
    Ok(())
}

/// Changes the live scene, which gets a plan of its own if it was not prepared.
pub(super) fn jot(campaign: &mut Campaign, tx: &mut Transaction<'_>, change: Prep) -> Result {
    let id = match campaign.live_plan() {
        Some(plan) => plan.id,
        None => {
            let title = campaign.story.scene.clone().ok_or(Refusal::NotBegun)?;
            let id = fresh_id(campaign, tx)?;
            campaign.plans.put(Plan { played: true, ..Plan::new(id, title) });
            *campaign.story.plan.insert(id)
        }
    };
    prep(campaign, tx, id, change)
}

pub(super) fn start(campaign: &mut Campaign, tx: &mut Transaction<'_>, id: Id) -> Result {
    let (id, title) = to_play(campaign, tx, id)?;
    scenes::begin(campaign, tx, title)?;
    stage(campaign, tx, id)
}

/// The plan with this id, or that of the page with it, and its title as players get it.
pub(super) fn to_play(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    id: Id,
) -> Result<(Id, Name)> {
    if let Some(plan) = campaign.plans.iter().find(|plan| plan.id == id || plan.page == Some(id)) {
        return Ok((plan.id, Plan::public_title(&plan.title)));
    }
    let page = campaign.pages.get(id).ok_or(Refusal::Gone)?;
    // The page becomes the GM's notes, so its picture is not shown unasked.
    let (title, picture) = (page.title.clone(), page.picture.clone());
    let picture = picture.map(|picture| Attachment { waits: true, ..picture });
    let plan =
        Plan { page: Some(id), picture, ..Plan::new(fresh_id(campaign, tx)?, title.clone()) };
    let id = plan.id;
    campaign.plans.put(plan);
    Ok((id, Plan::public_title(&title)))
}

/// Fills the live scene, which has just begun, from a plan.
pub(super) fn stage(campaign: &mut Campaign, tx: &mut Transaction<'_>, id: Id) -> Result {
    let mut plan = campaign.plans.take(id).ok_or(Refusal::Gone)?;
    campaign.story.plan = Some(id);
    plan.played_in = campaign.story.episode.as_ref().map(|it| it.number);
    campaign.rules().game().stage(campaign, tx, &plan)?;
    for PlannedClock { name, segments, secret } in plan.clocks.clone() {
        if !campaign.clocks.iter().any(|it| it.name.is(&name)) {
            tools::clock(campaign, tx, name, segments, secret)?;
        }
    }
    for &who in &plan.cast {
        let character = campaign.characters.find_mut(who)?;
        if plan.played && character.profile.status == Status::Dead {
            continue;
        }
        character.enter();
        if character.profile.hidden && plan.entrance(character) == Entrance::Hidden {
            // Log nothing: once this character is revealed, the line would show that they had been
            // here all along.
            continue;
        }
        let is_revealed = plan.reveals(character);
        character.profile.hidden &= !is_revealed;
        tx.log(match is_revealed && character.role() != Role::Extra {
            true => Event::Hid { who, hidden: false },
            false => Event::Presence { who, presence: Presence::Here },
        });
    }
    plan.met = Some(plan.cast.iter().copied().collect());
    pictures::show(campaign, tx, &mut plan);
    // Last, so that it is what a small players' screen has in sight.
    tell(campaign, tx, &mut plan);
    if !std::mem::replace(&mut plan.played, true) {
        plan.notes.iter().try_for_each(|text| tools::note(tx, text.clone(), true))?;
    }
    campaign.plans.put(plan);
    Ok(())
}

/// Ticks one of the live scene's clues, or takes the tick and its line back.
pub(super) fn find(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    text: &Text,
    is_found: bool,
) -> Result {
    let mut plan = campaign.live_plan().cloned().ok_or(Refusal::Gone)?;
    let clue = plan.clues.iter_mut().find(|it| it.text == *text).ok_or(Refusal::Gone)?;
    clue.found = match (campaign.disclosed(&clue.found), is_found) {
        (Some(_), true) => return Err(Refusal::Already("found")),
        (None, false) => return Err(Refusal::Already("waiting to be found")),
        (Some(found), false) => {
            campaign.set_secret(found.line, true);
            tx.log(StoryEvent::Unfound { text: found.text.clone() });
            None
        }
        (None, true) => {
            let found =
                campaign.disclose(tx, text, Medium::Clue, &None).ok_or(Refusal::NothingToShow)?;
            tx.log(StoryEvent::Found { mark: found.mark(), text: found.text.clone() });
            Some(found)
        }
    };
    campaign.plans.put(plan);
    Ok(())
}

fn change(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    plan: &mut Plan,
    prep: Prep,
) -> Result {
    match prep {
        Prep::Act(act) => plan.act = act,
        Prep::Aloud(text) => {
            plan.aloud = text;
            if campaign.story.plan == Some(plan.id) {
                tell(campaign, tx, plan);
            }
        }
        Prep::Text(text) => plan.text = text,
        Prep::Picture(picture) => pictures::attach_to_scene(campaign, plan, picture)?,
        Prep::RevealPicture(is_shown) => pictures::reveal(campaign, tx, plan, is_shown)?,
        Prep::Clue(text) if plan.clues.iter().any(|it| it.text == text) => {
            return Err(Refusal::Already("one of its clues"));
        }
        Prep::Clue(text) => plan.clues.push(Clue { text, found: None }),
        Prep::Handout(page) if plan.handouts.contains(&page) => {
            return Err(Refusal::Already("one of its handouts"));
        }
        Prep::Handout(page) => {
            plan.handouts.push(campaign.pages.get(page).ok_or(Refusal::Gone)?.id)
        }
        Prep::Trait(_) | Prep::Timed(_) if !campaign.rules().game().has_scene_traits() => {
            return Err(Refusal::OtherGame);
        }
        Prep::Trait(new) => {
            plan.traits.retain(|old| !old.name.is(&new.name));
            plan.traits.push(new);
        }
        Prep::Pool(_) if !campaign.rules().game().has_named_pools() => {
            return Err(Refusal::OtherGame);
        }
        Prep::Pool(new) if new.dice.len() > limits::POOL => {
            return Err(Refusal::Limit { what: "dice in a pool", most: limits::POOL });
        }
        Prep::Pool(new) => {
            plan.pools.retain(|old| !old.name.is(&new.name));
            plan.pools.push(new);
        }
        Prep::Timed(timed) => plan.timed = timed,
        Prep::Cast(who) if plan.cast.contains(&who) => {
            return Err(Refusal::Already("in that scene"));
        }
        Prep::Cast(who) => plan.add_cast([roster::not_players(campaign, who)?.id]),
        Prep::New(drafts) => plan.add_cast(add_unseen(campaign, tx, drafts)?),
        Prep::Entrance(who, entrance) => {
            let mob = campaign.characters.mob(campaign.characters.find(who)?);
            let cast: Vec<Id> = mob.map(|it| it.id).filter(|it| plan.cast.contains(it)).collect();
            cast.into_iter().for_each(|member| plan.set_entrance(member, entrance));
        }
        Prep::Unseen(prep) => {
            let known = plan.cast.len();
            change(campaign, tx, plan, *prep)?;
            let newcomers = plan.cast.iter().skip(known);
            plan.entrances.extend(newcomers.map(|&who| (who, Entrance::Hidden)));
        }
        Prep::Note(text) => plan.notes.push(text),
        Prep::DropClue(text) => plan.clues.retain(|old| old.text != text),
        Prep::DropHandout(page) => plan.handouts.retain(|&old| old != page),
        Prep::DropTrait(name) => plan.traits.retain(|old| !old.name.is(&name)),
        Prep::DropClock(name) => plan.clocks.retain(|old| !old.name.is(&name)),
        Prep::DropPool(name) => plan.pools.retain(|old| !old.name.is(&name)),
        Prep::DropCast(who) => plan.drop_cast(who),
        Prep::DropNotes => plan.notes.clear(),
    }
    Ok(())
}

pub(super) fn add_unseen(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    mut drafts: Vec<Draft>,
) -> Result<Vec<Id>> {
    for Draft { profile, .. } in &mut drafts {
        (profile.hidden, profile.presence) = (true, Presence::Offstage);
    }
    roster::add(campaign, tx, drafts)
}

/// Gives players the text to read aloud. The log has it once, however often they come back.
fn tell(campaign: &mut Campaign, tx: &mut Transaction<'_>, plan: &mut Plan) {
    let told =
        campaign.disclose(tx, plan.aloud.as_deref().unwrap_or_default(), Medium::Aloud, &plan.told);
    if let Some(new) = told.as_ref().filter(|_| told != plan.told) {
        tx.log(StoryEvent::Read { mark: new.mark(), text: new.text.clone() });
    }
    plan.told = told;
}
