//! Keeping secrets through a change that no rule made, such as a file from elsewhere.
//!
//! Invariant: whatever cannot be matched by id with certainty is kept secret, as the log's lines
//! are tied to ids.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::table::{Amendment, Campaign, Character, Departed, Id, Mark, Name, Role};

/// Whether the campaign itself keeps `id` from the players. A line that was logged in secret
/// carries its own mark.
pub fn is_concealed(campaign: &Campaign, id: Id) -> bool {
    let marked = || campaign.is_secret(Mark { id, secret: false });
    person(campaign, id).map_or_else(marked, |it| it.hidden)
}

/// What is concealed in `before` and not in `after`.
pub fn revealed(before: &Campaign, after: &Campaign) -> Vec<Id> {
    let ids = before.ids().chain(before.amendments.iter().map(|it| it.id));
    ids.filter(|&id| is_concealed(before, id) && !is_concealed(after, id)).collect()
}

/// Whether the players may be looking at something that they should no longer see.
pub fn withdraws(before: &Campaign, after: &Campaign) -> bool {
    let is_recast = |old: &Character| match after.characters.get(old.id) {
        Some(new) if old.profile.hidden => old.profile.alias != new.profile.alias,
        new => new.map(Character::departed) != Some(old.departed()),
    };
    before.safety != after.safety
        || before.amendments != after.amendments
        || before.characters.iter().any(is_recast)
        || before.ids().any(|id| !is_concealed(before, id) && is_concealed(after, id))
}

/// Hides a character, or makes a marked thing and its lines secret.
pub fn conceal(campaign: &mut Campaign, id: Id) {
    if let Some(Character { profile, .. }) = campaign.characters.get_mut(id) {
        profile.hidden = true;
        if profile.role.is_open() {
            profile.role = if profile.role.is_ship() { Role::GmShip } else { Role::Major };
        }
    } else if let Some(departed) = campaign.departed.get_mut(id) {
        departed.hidden = true;
    } else {
        campaign.set_secret(id, true);
    }
}

/// Lets the lines of each thing whose secrecy was changed by hand follow it, even once it is gone.
pub fn amend_lines(edited: &mut Campaign, now: &Campaign) {
    for id in now.ids().filter(|&id| now.name_of(id).is_some()) {
        let secret = is_concealed(edited, id);
        if edited.name_of(id).is_some() && secret != is_concealed(now, id) {
            edited.set_secret(id, secret);
        }
    }
}

/// Takes back all that `edited` would reveal, for when the `file` behind it may be of another copy
/// of the campaign. Ids from `free` up have no lines yet.
pub fn distrust(edited: &mut Campaign, file: &Campaign, now: &Campaign, free: Id) {
    edited.keep_secrets_of(now);
    let is_doubted = |&id: &Id| match (name(now, id), name(edited, id)) {
        (None, Some(_)) => id < free && edited.name_of(id).is_some(),
        (ours, theirs) => ours != theirs && is_concealed(file, id),
    };
    let doubted: Vec<Id> = edited.ids().filter(is_doubted).chain(revealed(now, edited)).collect();
    doubted.into_iter().for_each(|id| conceal(edited, id));
    keep_sheets_closed(edited, now);
    for amendment in edited.amendments.iter_mut().filter(|it| it.id < free) {
        let Amendment { secret, text, .. } =
            now.amendments.get(amendment.id).cloned().unwrap_or_default();
        if amendment.text != text {
            amendment.secret = Some(true);
        } else if amendment.secret == Some(false) {
            amendment.secret = secret;
        }
    }
}

/// The result of a revert of `now`, without anything that it would reveal or take off the safety
/// lists. `None` if nothing else is left of it.
pub fn without_reveals(mut reverted: Campaign, now: &Campaign) -> Option<Campaign> {
    let guarded = |mut campaign: Campaign| {
        campaign.safety.paused = now.safety.paused;
        campaign.safety.keep_subjects_of(&now.safety);
        campaign.keep_secrets_of(now);
        let present: HashSet<Id> = campaign.ids().collect();
        let shown = revealed(now, &campaign).into_iter().filter(|id| present.contains(id));
        shown.for_each(|id| conceal(&mut campaign, id));
        keep_sheets_closed(&mut campaign, now);
        campaign.story.handout = campaign.handout().map(|page| page.id);
        campaign
    };
    reverted.remember_departures(now);
    let is_idle = reverted == *now;
    Some(guarded(reverted)).filter(|it| is_idle || *it != guarded(now.clone()))
}

/// Every line of a closed sheet is in the log, even once its character is gone.
fn keep_sheets_closed(edited: &mut Campaign, now: &Campaign) {
    let present = edited.characters.iter_mut().map(|it| (it.id, &mut it.profile.role));
    for (id, role) in present.chain(edited.departed.iter_mut().map(|it| (it.id, &mut it.role))) {
        let closed = person(now, id).map(|it| it.role).filter(|it| role.is_open() && !it.is_open());
        *role = closed.unwrap_or(*role);
    }
}

/// `file` with a new id for each thing whose id has been used for something else in this campaign,
/// so that revealing one can never reveal the other. Such a thing starts out secret, unless it
/// belongs to the players.
pub fn renumbered(file: &Campaign, now: &Campaign, free: Id) -> serde_json::Result<Campaign> {
    let strangers = file.ids().filter(|&id| id < free && !is_same(now, file, id));
    let fresh: Vec<(Id, Id)> = strangers.zip((free.0.max(file.next_id())..).map(Id)).collect();
    let names = fresh.iter().map(|(old, new)| (old.to_string(), new.to_string())).collect();
    let mut file: Campaign = serde_json::from_value(with_ids(serde_json::to_value(file)?, &names))?;
    for (_, id) in fresh {
        if person(&file, id).map_or(file.name_of(id).is_some(), |it| !it.role.is_open()) {
            conceal(&mut file, id);
        }
    }
    Ok(file)
}

/// The same id under a new name counts as a rename only for the players' own characters, where that
/// gives nothing away.
fn is_same(now: &Campaign, file: &Campaign, id: Id) -> bool {
    match (person(now, id), person(file, id)) {
        (Some(ours), Some(theirs)) => {
            ours.name == theirs.name || (ours.role.is_open() && theirs.role.is_open())
        }
        (None, None) => now.name_of(id) == file.name_of(id) && now.ids().any(|it| it == id),
        _ => false,
    }
}

fn with_ids(value: Value, fresh: &HashMap<String, String>) -> Value {
    let renamed = |id: String| fresh.get(&id).cloned().unwrap_or(id);
    match value {
        Value::String(text) => renamed(text).into(),
        Value::Array(items) => items.into_iter().map(|it| with_ids(it, fresh)).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, it)| (renamed(key), with_ids(it, fresh))).collect()
        }
        other => other,
    }
}

/// A character, whether still here or removed.
fn person(campaign: &Campaign, id: Id) -> Option<Departed> {
    let present = campaign.characters.get(id).map(Character::departed);
    present.or_else(|| campaign.departed.get(id).cloned())
}

fn name(campaign: &Campaign, id: Id) -> Option<Name> {
    person(campaign, id).map(|it| it.name).or_else(|| campaign.name_of(id).cloned())
}
