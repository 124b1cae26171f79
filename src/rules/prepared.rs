//! Taking in an evening's prep.
//!
//! Invariant: what has the same title is updated, and play is left alone: nobody is revealed, moved
//! or healed, no clue is found or lost, and players are given no word of it.

use std::collections::BTreeMap;

use super::{
    Campaign, Character, Clue, Die, Draft, Entrance, Event, Id, Name, PageDraft, Plan,
    PlannedClock, PlannedTrait, Presence, Result, Role, RuleSet, Stats, Text, Transaction, fold,
    pages, plans, roster,
};

/// How alike a new clue must be to the one in its place, from 0 to 1, to be that one reworded.
const REWORDED: f64 = 0.6;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prepared {
    /// The GM's characters. Several of one name are a mob.
    pub characters: Vec<Draft>,
    pub pages: Vec<PageDraft>,
    pub scenes: Vec<SceneDraft>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SceneDraft {
    pub title: Name,
    pub act: Option<Name>,
    pub aloud: Option<Text>,
    pub text: Option<Text>,
    pub clues: Vec<Text>,
    pub traits: Vec<PlannedTrait>,
    pub clocks: Vec<PlannedClock>,
    /// Titles of pages.
    pub handouts: Vec<Name>,
    pub cast: Vec<Casting>,
}

/// Someone in a scene's cast, who is made if there is nobody of that name.
#[derive(Clone, Debug, PartialEq)]
pub struct Casting {
    pub name: Name,
    /// An extra's.
    pub die: Option<Die>,
    pub count: usize,
    pub entrance: Entrance,
}

pub(super) fn take_in(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    prepared: Prepared,
) -> Result {
    for alike in prepared.characters.chunk_by(|a, b| a.profile.name == b.profile.name) {
        write_character(campaign, tx, alike)?;
    }
    prepared.pages.into_iter().try_for_each(|page| pages::write(campaign, tx, page))?;
    prepared.scenes.into_iter().try_for_each(|scene| write_scene(campaign, tx, scene))
}

/// A player's character of that name is left alone.
fn write_character(campaign: &mut Campaign, tx: &mut Transaction<'_>, alike: &[Draft]) -> Result {
    let Some(draft) = alike.first() else { return Ok(()) };
    let name = &draft.profile.name;
    let Some(known) = campaign.characters.iter().find(|it| it.name().is(name)) else {
        return plans::add_unseen(campaign, tx, alike.to_vec()).map(drop);
    };
    let theirs = campaign.characters.mob(known).filter(|it| !it.role().is_open());
    for who in theirs.map(|it| it.id).collect::<Vec<_>>() {
        let character = campaign.characters.find_mut(who)?;
        let before = character.clone();
        rewrite(character, draft.clone());
        if *character != before {
            tx.log(Event::Annotated { who });
        }
    }
    Ok(())
}

fn rewrite(character: &mut Character, Draft { profile, stats, .. }: Draft) {
    character.profile.notes = profile.notes.or(character.profile.notes.take());
    character.profile.alias = character.profile.alias.take().or(profile.alias);
    match (&mut character.stats, stats) {
        (Stats::Firefly { sheet, .. }, Stats::Firefly { sheet: mut new, .. }) => {
            new.mob = sheet.mob;
            *sheet = new;
        }
        (Stats::Xx24 { sheet, .. }, Stats::Xx24 { sheet: mut new, .. }) => {
            for defence in &mut new.defences {
                defence.broken =
                    sheet.defences.iter().any(|it| it.broken && it.name.is(&defence.name));
            }
            for item in &mut new.items {
                item.damage = sheet.item(&item.name).map_or(item.damage, |it| it.damage);
            }
            *sheet = new;
        }
        _ => {}
    }
}

fn write_scene(campaign: &mut Campaign, tx: &mut Transaction<'_>, scene: SceneDraft) -> Result {
    let SceneDraft { title, act, aloud, text, clues, traits, clocks, handouts, cast } = scene;
    let known = campaign.plans.iter().filter(|it| it.title.is(&title)).min_by_key(|it| it.played);
    let old = match known {
        Some(old) => old.clone(),
        None => Plan::new(plans::fresh_id(campaign, tx)?, title),
    };
    let (mut members, mut entrances) = (Vec::new(), BTreeMap::new());
    for casting in &cast {
        for who in fill(campaign, tx, casting, &old.cast)? {
            if entrances.insert(who, casting.entrance).is_none() {
                members.push(who);
            }
        }
    }
    let page = |title: &Name| campaign.pages.iter().find(|it| it.title.is(title)).map(|it| it.id);
    let plan = Plan {
        act,
        aloud,
        text: with_jotted(&old, text)?,
        clues: merged_clues(&old, clues),
        traits,
        clocks,
        handouts: handouts.iter().filter_map(page).collect(),
        cast: members,
        entrances,
        ..old.clone()
    };
    if campaign.plans.get(plan.id) != Some(&plan) {
        tx.log(Event::Planned { title: plan.title.clone() });
        campaign.plans.put(plan);
    }
    let unused: Vec<Id> = old.cast.into_iter().filter(|&who| is_spare(campaign, who)).collect();
    unused.into_iter().try_for_each(|who| roster::remove(campaign, tx, who))
}

/// The prep's text, and under it the lines that the GM has written on the scene since.
fn with_jotted(old: &Plan, text: Option<Text>) -> Result<Option<Text>> {
    let is_own = |line: &&str| {
        old.jotted.iter().any(|it| **it == *line.trim())
            && !text.iter().flat_map(|it| it.lines()).any(|it| it.trim() == line.trim())
    };
    let own: Vec<&str> = old.text.iter().flat_map(|it| it.lines()).filter(is_own).collect();
    if own.is_empty() {
        return Ok(text);
    }
    let prepared = text.as_deref().unwrap_or_default();
    Ok(Some(Text::new(&format!("{prepared}\n\n{}", own.join("\n")))?))
}

/// A clue that has been found stays so, even if the prep rewords it or no longer lists it. One that
/// was jotted stays too.
fn merged_clues(Plan { clues: old, jotted, .. }: &Plan, texts: Vec<Text>) -> Vec<Clue> {
    let stays = |it: &&Clue| it.found.is_some() || jotted.contains(&it.text);
    let mut dropped: Vec<&Clue> =
        old.iter().filter(stays).filter(|it| !texts.contains(&it.text)).collect();
    let mut found = |place: usize, text: &Text| match old.iter().find(|it| it.text == *text) {
        Some(same) => same.found.clone(),
        None => {
            let was =
                old.get(place).filter(|it| strsim::sorensen_dice(&it.text, text) >= REWORDED)?;
            dropped
                .extract_if(.., |it| it.text == was.text && it.found.is_some())
                .next()?
                .found
                .clone()
        }
    };
    let listed = texts
        .iter()
        .enumerate()
        .map(|(place, text)| Clue { text: text.clone(), found: found(place, text) });
    let listed: Vec<Clue> = listed.collect();
    listed.into_iter().chain(dropped.into_iter().cloned()).collect()
}

/// An extra whom players never met, and who is in no scene now.
fn is_spare(campaign: &Campaign, who: Id) -> bool {
    campaign.plans.iter().all(|it| !it.cast.contains(&who))
        && campaign.characters.get(who).is_some_and(|it| {
            it.role() == Role::Extra
                && it.profile.hidden
                && it.profile.presence == Presence::Offstage
        })
}

/// Those who play a part: whoever played it `before`, else whoever has the name, and then as many
/// more like them as it takes.
fn fill(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    casting: &Casting,
    before: &[Id],
) -> Result<Vec<Id>> {
    let (cast, name) = (&campaign.characters, &casting.name);
    let is_namesake =
        |it: &&Character| it.name().is(name) || name.is(it.name().stem_and_number().0);
    let mut members: Vec<&Character> =
        before.iter().filter_map(|&who| cast.get(who)).filter(is_namesake).collect();
    // Each scene has extras of its own.
    let known =
        named(campaign, name).filter(|it| casting.die.is_none() || it.role() != Role::Extra);
    if known.is_some_and(|it| it.role().is_open()) {
        return Ok(Vec::new());
    }
    if members.is_empty() {
        members.extend(known.into_iter().flat_map(|it| cast.mob(it)));
    }
    let model = match members.first() {
        Some(first) => {
            let mut copy = Draft::copy_of(first);
            copy.profile.name = Name::new(first.name().stem_and_number().0)?;
            copy
        }
        None => blank(casting, campaign.rules()),
    };
    let mut ids: Vec<Id> = members.iter().map(|it| it.id).collect();
    if casting.count > 1 || casting.die.is_some() {
        ids.truncate(casting.count);
    }
    let group = members.first().map(|it| it.group());
    ids.extend(plans::add_unseen(
        campaign,
        tx,
        vec![model; casting.count.saturating_sub(ids.len())],
    )?);
    for &who in &ids {
        let character = campaign.characters.find_mut(who)?;
        if let (Role::Extra, Stats::Firefly { sheet, .. }) =
            (character.role(), &mut character.stats)
        {
            sheet.die = casting.die.or(sheet.die);
            sheet.mob = group.filter(|_| ids.len() > 1).or(sheet.mob);
        }
    }
    Ok(ids)
}

/// By the whole name, or by words that only one character's name has.
fn named<'a>(campaign: &'a Campaign, name: &Name) -> Option<&'a Character> {
    let spaced = |name: &str| format!(" {} ", fold(name));
    let words = spaced(name);
    let mut fitting = campaign.characters.iter().filter(|it| spaced(it.name()).contains(&words));
    let whole = campaign.characters.iter().find(|it| it.name().is(name));
    whole.or_else(|| {
        fitting.next().filter(|it| it.role() != Role::Extra && fitting.next().is_none())
    })
}

fn blank(casting: &Casting, rules: RuleSet) -> Draft {
    let is_extra = rules == RuleSet::Firefly && (casting.die.is_some() || casting.count > 1);
    let role = if is_extra { Role::Extra } else { Role::Major };
    let mut draft = Draft::new(casting.name.clone(), role, rules);
    if let Stats::Firefly { sheet, .. } = &mut draft.stats {
        sheet.die = is_extra.then_some(Die::D6);
    }
    draft
}
