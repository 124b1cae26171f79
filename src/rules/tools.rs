//! The table tools that both games share: notes, rulings, plain dice, clocks, safety and the spotlight.

use super::{
    Boundary, Campaign, Clock, Event, Faces, Game, HouseRule, Id, Mark, Name, Refusal, Review, Rule, Ruling, Run, Text,
    limits, roster,
};

pub(super) fn note(run: &mut Run<'_>, text: Text, secret: bool) -> Rule {
    let mark = run.fresh_mark(secret);
    run.log(Event::Note { mark, text });
    Ok(())
}

pub(super) fn ruling(campaign: &mut Campaign, run: &mut Run<'_>, text: Text) -> Rule {
    campaign.rulings.put(Ruling { id: run.fresh_id(), text: text.clone(), kept: false });
    run.log(Event::Ruling { text });
    Ok(())
}

pub(super) fn review(campaign: &mut Campaign, run: &mut Run<'_>, id: Id, review: Review) -> Rule {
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
    run.log(Event::Reviewed { text, kept });
    Ok(())
}

pub(super) fn roll(run: &mut Run<'_>, sides: &[u16], faces: Faces, secret: bool) -> Rule {
    let dice = sides.iter().copied().zip(run.throw(sides, faces)?).collect();
    let mark = run.fresh_mark(secret);
    run.log(Event::Dice { mark, dice });
    Ok(())
}

pub(super) fn luck(run: &mut Run<'_>, faces: Faces, secret: bool) -> Rule {
    let (face, mark) = (run.throw_one(6, faces)?, run.fresh_mark(secret));
    run.log(Event::Luck { mark, face });
    Ok(())
}

/// Starts a clock, or resizes the one of that name. Resizing never reveals.
pub(super) fn clock(campaign: &mut Campaign, run: &mut Run<'_>, name: Name, segments: u16, secret: bool) -> Rule {
    if !(1..=limits::SEGMENTS).contains(&segments) {
        return Err(Refusal::Limit { what: "segments in a clock", most: limits::SEGMENTS.into() });
    }
    let clock = match campaign.clocks.iter().find(|clock| clock.name.is(&name)).cloned() {
        Some(old) => {
            if secret {
                campaign.veil(old.id, true);
            }
            Clock { segments, filled: old.filled.min(segments), secret: secret || old.secret, ..old }
        }
        None => Clock { id: run.fresh_id(), name, filled: 0, segments, secret },
    };
    log_clock(run, &clock);
    campaign.clocks.put(clock);
    Ok(())
}

pub(super) fn tick(campaign: &mut Campaign, run: &mut Run<'_>, id: Id, by: i32) -> Rule {
    let clock = campaign.clocks.get_mut(id).ok_or(Refusal::Gone)?;
    let filled = i32::from(clock.filled).saturating_add(by).clamp(0, clock.segments.into()) as u16;
    if std::mem::replace(&mut clock.filled, filled) == filled {
        return Err(Refusal::Already(["empty", "there", "full"][(by.signum() + 1) as usize]));
    }
    log_clock(run, clock);
    Ok(())
}

fn log_clock(run: &mut Run<'_>, clock: &Clock) {
    let Clock { id, name, filled, segments, secret } = clock.clone();
    run.log(Event::Clock { mark: Mark { id, secret }, name, filled, segments });
}

pub(super) fn clear(campaign: &mut Campaign, run: &mut Run<'_>, id: Id) -> Rule {
    let (name, secret) = label(campaign, id)?;
    let name = name.clone();
    campaign.clocks.take(id);
    campaign.tables.take(id);
    campaign.plans.take(id);
    if let Game::Firefly(table) = &mut campaign.game {
        table.traits.take(id);
    }
    run.log(Event::Cleared { mark: Mark { id, secret }, name });
    Ok(())
}

pub(super) fn relabel(campaign: &mut Campaign, run: &mut Run<'_>, id: Id, to: Name) -> Rule {
    let (name, secret) = label(campaign, id)?;
    let from = std::mem::replace(name, to.clone());
    campaign.rename_in_log(id, &to);
    run.log(Event::Relabelled { mark: Mark { id, secret }, from, to });
    Ok(())
}

/// The name of a clock, roll table, prepared scene or scene trait, and whether it is secret.
fn label(campaign: &mut Campaign, id: Id) -> Rule<(&mut Name, bool)> {
    let scene_trait = match &mut campaign.game {
        Game::Firefly(table) => table.traits.get_mut(id).map(|it| (&mut it.name, it.secret)),
        Game::Xx24(_) => None,
    };
    scene_trait
        .or(campaign.clocks.get_mut(id).map(|clock| (&mut clock.name, clock.secret)))
        .or(campaign.tables.get_mut(id).map(|table| (&mut table.name, true)))
        .or(campaign.plans.get_mut(id).map(|plan| (&mut plan.title, true)))
        .ok_or(Refusal::Gone)
}

pub(super) fn pause(campaign: &mut Campaign, run: &mut Run<'_>, paused: bool) -> Rule {
    if std::mem::replace(&mut campaign.safety.paused, paused) == paused {
        return Err(Refusal::Already(if paused { "paused" } else { "playing" }));
    }
    run.log(Event::Paused(paused));
    Ok(())
}

pub(super) fn forward(run: &mut Run<'_>, text: Option<Text>) -> Rule {
    run.log(Event::Forwarded { text });
    Ok(())
}

pub(super) fn boundary(campaign: &mut Campaign, run: &mut Run<'_>, subject: Name, list: Option<Boundary>) -> Rule {
    let safety = &mut campaign.safety;
    safety.out_of_bounds.retain(|listed| !listed.is(&subject));
    safety.off_screen.retain(|listed| !listed.is(&subject));
    match list {
        Some(Boundary::OutOfBounds) => safety.out_of_bounds.push(subject.clone()),
        Some(Boundary::OffScreen) => safety.off_screen.push(subject.clone()),
        None => {}
    }
    run.log(Event::Boundary { subject, list });
    Ok(())
}

pub(super) fn spotlight(campaign: &mut Campaign, run: &mut Run<'_>, who: Id) -> Rule {
    roster::only_players(campaign, who)?;
    run.log(Event::Spotlit { who });
    Ok(())
}

/// Opting out is the player's choice, so it covers every character of theirs.
pub(super) fn opt_out(campaign: &mut Campaign, run: &mut Run<'_>, who: Id, out: bool) -> Rule {
    let seat = roster::only_players(campaign, who)?.seat().clone();
    for character in campaign.characters.iter().filter(|other| other.is_player() && other.seat().is(&seat)) {
        if out {
            campaign.spotlight.opted_out.insert(character.id);
        } else {
            campaign.spotlight.opted_out.remove(&character.id);
        }
    }
    run.log(Event::OptedOut { who, out });
    Ok(())
}

pub(super) fn house_rule(campaign: &mut Campaign, run: &mut Run<'_>, rule: HouseRule, on: bool) -> Rule {
    if on {
        campaign.house_rules.insert(rule);
    } else {
        campaign.house_rules.remove(&rule);
    }
    run.log(Event::HouseRule { rule, on });
    Ok(())
}
