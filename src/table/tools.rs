//! The table tools that all games share: notes, rulings, plain dice, clocks, safety and the
//! spotlight.

use super::{
    Boundary, Campaign, Clock, Event, Faces, HouseRule, Id, Mark, Name, Refusal, Result, Ruling,
    Text, Transaction,
    draws::Shelf,
    limits, roster,
    tables::{NewTable, RollTable},
};

pub(super) fn note(tx: &mut Transaction<'_>, text: Text, secret: bool) -> Result {
    let mark = tx.fresh_mark(secret);
    tx.log(Event::Note { mark, text });
    Ok(())
}

pub(super) fn ruling(campaign: &mut Campaign, tx: &mut Transaction<'_>, text: Text) -> Result {
    campaign.rulings.put(Ruling { id: tx.fresh_id(), text: text.clone(), kept: false });
    tx.log(Event::Ruling { text });
    Ok(())
}

pub(super) fn review(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    id: Id,
    review: Review,
) -> Result {
    let ruling = campaign.rulings.take(id).ok_or(Refusal::Gone)?;
    let (text, kept) = match review {
        Review::Keep if ruling.kept => return Err(Refusal::Already("kept")),
        Review::Keep => (ruling.text, true),
        Review::Reword(text) => (text, true),
        Review::Drop => (ruling.text, false),
    };
    if kept {
        campaign.rulings.put(Ruling { id, text: text.clone(), kept });
    }
    tx.log(Event::Reviewed { text, kept });
    Ok(())
}

pub(super) fn roll(
    tx: &mut Transaction<'_>,
    sides: &[u16],
    bonus: i32,
    faces: Faces,
    secret: bool,
) -> Result {
    let dice = sides.iter().copied().zip(tx.throw(sides, faces)?).collect();
    let mark = tx.fresh_mark(secret);
    tx.log(Event::Dice { mark, dice, bonus });
    Ok(())
}

pub(super) fn luck(
    tx: &mut Transaction<'_>,
    about: Option<Name>,
    faces: Faces,
    secret: bool,
) -> Result {
    let (face, mark) = (tx.throw_one(6, faces)?, tx.fresh_mark(secret));
    tx.log(Event::Luck { mark, about, face });
    Ok(())
}

/// Starts a clock, or resizes the one of that name. Resizing never reveals.
pub(super) fn clock(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    name: Name,
    segments: u16,
    secret: bool,
) -> Result {
    if !(1..=limits::SEGMENTS).contains(&segments) {
        return Err(Refusal::Limit { what: "segments in a clock", most: limits::SEGMENTS.into() });
    }
    let clock = match campaign.clocks.iter().find(|clock| clock.name.is(&name)).cloned() {
        Some(old) => {
            if secret {
                campaign.set_secret(old.id, true);
            }
            Clock {
                segments,
                filled: old.filled.min(segments),
                secret: secret || old.secret,
                ..old
            }
        }
        None => Clock { id: tx.fresh_id(), name, filled: 0, segments, secret },
    };
    log_clock(tx, &clock);
    campaign.clocks.put(clock);
    Ok(())
}

pub(super) fn tick(campaign: &mut Campaign, tx: &mut Transaction<'_>, id: Id, by: i32) -> Result {
    let clock = campaign.clocks.get_mut(id).ok_or(Refusal::Gone)?;
    let filled = i32::from(clock.filled).saturating_add(by).clamp(0, clock.segments.into()) as u16;
    if std::mem::replace(&mut clock.filled, filled) == filled {
        return Err(Refusal::Already(match by {
            ..0 => "empty",
            0 => "there",
            1.. => "full",
        }));
    }
    log_clock(tx, clock);
    Ok(())
}

fn log_clock(tx: &mut Transaction<'_>, clock: &Clock) {
    let Clock { id, name, filled, segments, secret } = clock.clone();
    tx.log(Event::Clock { mark: Mark { id, secret }, name, filled, segments });
}

pub(super) fn clear(campaign: &mut Campaign, tx: &mut Transaction<'_>, id: Id) -> Result {
    // The log's line for this names no owner, so it has to be made secret if the owner is hidden.
    if campaign.tracker(id).is_some_and(|it| !it.secret && !campaign.is_public(&it)) {
        campaign.set_secret(id, true);
    }
    let (name, secret) = label(campaign, id)?;
    let name = name.clone();
    campaign.remove_tracker(id);
    if campaign.tables.take(id).is_some() {
        campaign.shelf().check_unneeded(&name)?;
    }
    campaign.plans.take(id);
    campaign.pages.take(id);
    campaign.plans.iter_mut().for_each(|plan| plan.handouts.retain(|&page| page != id));
    tx.log(Event::Cleared { mark: Mark { id, secret }, name });
    Ok(())
}

pub(super) fn rename_thing(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    id: Id,
    to: Name,
) -> Result {
    if campaign.pages.get(id).is_some()
        && campaign.pages.iter().any(|it| it.id != id && it.title.is(&to))
    {
        return Err(Refusal::NameTaken(to));
    }
    let (name, secret) = label(campaign, id)?;
    let from = std::mem::replace(name, to.clone());
    if campaign.tables.get(id).is_some() {
        campaign.shelf().check_unneeded(&from)?;
    }
    campaign.rename_in_log(id, &to);
    tx.log(Event::ThingRenamed { mark: Mark { id, secret }, from, to });
    Ok(())
}

/// The name of anything but a character, and whether it is secret.
fn label(campaign: &mut Campaign, id: Id) -> Result<(&mut Name, bool)> {
    if campaign.tracker(id).is_some() {
        let (name, secret) = campaign.tracker_name_and_secrecy(id).ok_or(Refusal::Gone)?;
        return Ok((name, *secret));
    }
    let table = campaign.tables.get_mut(id).map(|table| (&mut table.name, true));
    table
        .or(campaign.plans.get_mut(id).map(|plan| (&mut plan.title, true)))
        .or(campaign.pages.get_mut(id).map(|page| (&mut page.title, true)))
        .ok_or(Refusal::Gone)
}

pub(super) fn pause(campaign: &mut Campaign, tx: &mut Transaction<'_>, paused: bool) -> Result {
    if std::mem::replace(&mut campaign.safety.paused, paused) == paused {
        return Err(Refusal::Already(if paused { "paused" } else { "playing" }));
    }
    tx.log(Event::Paused(paused));
    Ok(())
}

pub(super) fn forward(tx: &mut Transaction<'_>, text: Option<Text>) -> Result {
    tx.log(Event::Forwarded { text });
    Ok(())
}

pub(super) fn boundary(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    subject: Name,
    list: Option<Boundary>,
) -> Result {
    let safety = &mut campaign.safety;
    safety.out_of_bounds.retain(|listed| !listed.is(&subject));
    safety.off_screen.retain(|listed| !listed.is(&subject));
    match list {
        Some(Boundary::OutOfBounds) => safety.out_of_bounds.push(subject.clone()),
        Some(Boundary::OffScreen) => safety.off_screen.push(subject.clone()),
        None => {}
    }
    tx.log(Event::Boundary { subject, list });
    Ok(())
}

pub(super) fn spotlight(campaign: &mut Campaign, tx: &mut Transaction<'_>, who: Id) -> Result {
    roster::only_players(campaign, who)?;
    tx.log(Event::Spotlit { who });
    Ok(())
}

/// Opting out is the player's choice, so it covers every character of theirs.
pub(super) fn opt_out(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    who: Id,
    out: bool,
) -> Result {
    let player = roster::only_players(campaign, who)?.player_name().clone();
    for character in campaign
        .characters
        .iter()
        .filter(|other| other.is_player() && other.player_name().is(&player))
    {
        if out {
            campaign.spotlight.opted_out.insert(character.id);
        } else {
            campaign.spotlight.opted_out.remove(&character.id);
        }
    }
    tx.log(Event::OptedOut { who, out });
    Ok(())
}

pub(super) fn house_rule(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    rule: HouseRule,
    on: bool,
) -> Result {
    if on {
        campaign.house_rules.insert(rule);
    } else {
        campaign.house_rules.remove(&rule);
    }
    tx.log(Event::HouseRule { rule, on });
    Ok(())
}

#[derive(Clone, Debug, PartialEq)]
pub enum Review {
    Keep,
    Reword(Text),
    Drop,
}

impl Campaign {
    pub(crate) fn shelf(&self) -> Shelf<'_> {
        Shelf { own: &self.tables, packs: self.packs(), rules: self.rules() }
    }
}

/// Adds tables, or replaces those of the same name.
pub(super) fn keep_tables(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    tables: Vec<NewTable>,
) -> Result {
    for NewTable { name, dice, rows } in tables {
        let old = campaign.tables.iter().find(|old| old.name.is(&name));
        let id = old.map_or_else(|| tx.fresh_id(), |old| old.id);
        let other = campaign.shelf().find(&name).filter(|(_, old_rows)| *old_rows != rows);
        let replaced = other.map(|(_, old_rows)| old_rows.len());
        tx.log(Event::Table { name: name.clone(), rows: rows.len(), replaced });
        campaign.tables.put(RollTable { id, name, dice, rows });
    }
    Ok(())
}
