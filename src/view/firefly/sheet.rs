//! A Firefly sheet, as lines and as JSON.

use serde_json::{Value, json};

use super::triggers::{in_force, reading_report, trigger_passage, trigger_sentence, trigger_tags};
use crate::{
    rules::{
        Die, Name, PartKind,
        firefly::{Sheet, SheetKey, Standing, TraitKind, Trigger},
    },
    view::{
        games,
        json::{dice, object},
        sheet::{Class, LineState, Purse, Section, SheetLine},
    },
};

pub(in crate::view) fn lines(sheet: Option<&Sheet>, standing: &Standing) -> Vec<SheetLine> {
    let section = |title, class, part| Section { title, class, part };
    let mut lines = Vec::from_iter(sheet.into_iter().flat_map(|sheet| traits(sheet, standing)));
    lines.extend(
        sheet.iter().flat_map(|sheet| sheet.triggers.iter().map(|it| trigger(it, sheet, standing))),
    );
    lines.extend(standing.assets.iter().map(|it| {
        SheetLine {
            die: Some(it.die),
            detail: [vec![it.lasts.words().into()], in_force(&standing.boosts, &it.name)]
                .concat()
                .join(", "),
            ..line(
                section("Assets", Class::Boons, Some(PartKind::Asset)),
                &it.name,
                SheetKey::Asset,
            )
        }
    }));
    lines.extend(standing.complications.iter().map(|it| SheetLine {
        die: Some(it.die),
        detail: in_force(&standing.boosts, &it.name).join(", "),
        ..line(
            section("Complications", Class::Harms, Some(PartKind::Harm)),
            &it.name,
            SheetKey::Complication,
        )
    }));
    lines.extend(standing.hero_dice.iter().map(|&die| {
        line(section("Hero dice", Class::Tokens, None), &Name::fixed(die.word()), |_| {
            SheetKey::HeroDie(die)
        })
    }));
    lines.extend(sheet.iter().flat_map(|it| &it.guide).map(|it| SheetLine {
        detail: if it.spent { "spent".into() } else { String::new() },
        state: if it.spent { LineState::Unusable } else { LineState::Ready },
        ..line(section("Episode guide", Class::Records, None), &it.title, SheetKey::Episode)
    }));
    lines
}

fn traits(sheet: &Sheet, standing: &Standing) -> Vec<SheetLine> {
    let mut traits: Vec<_> = sheet.traits.iter().collect();
    traits.sort_by_key(|it| (it.kind, (it.kind <= TraitKind::Skill).then_some(&it.name)));
    let each = traits.into_iter().map(|it| {
        let (title, class) = match it.kind {
            TraitKind::Attribute => ("Attributes", Class::Dice),
            TraitKind::Skill => ("Skills", Class::Dice),
            TraitKind::Specialty => ("Specialties", Class::Traits(it.kind.usual_die())),
            TraitKind::Distinction => ("Distinctions", Class::Traits(it.kind.usual_die())),
            TraitKind::Signature => ("Signature assets", Class::Traits(None)),
            TraitKind::Trait => ("Traits", Class::Traits(None)),
        };
        let boosts = in_force(&standing.boosts, &it.name);
        let detail: Vec<String> = it.skills.iter().map(Name::to_string).chain(boosts).collect();
        let section = Section { title, class, part: Some(PartKind::Trait) };
        SheetLine {
            die: Some(it.die),
            detail: detail.join(", "),
            ..line(section, &it.name, SheetKey::Trait)
        }
    });
    each.collect()
}

fn trigger(trigger: &Trigger, sheet: &Sheet, standing: &Standing) -> SheetLine {
    let tags = Some(trigger_tags(trigger).join(", ")).filter(|tags| !tags.is_empty());
    let detail: Vec<String> =
        tags.into_iter().chain(trigger.text.as_deref().map(str::to_owned)).collect();
    let report = trigger.reading.as_ref().map(|it| format!(" [{}]", reading_report(it)));
    let is_as_written = trigger.reading.as_ref().is_some_and(|it| !it.is_corrected)
        && trigger.costs.is_empty()
        && trigger.effects.is_empty();
    let passage = trigger_passage(trigger, is_as_written);
    let is_ready = !trigger.locked && !standing.has_used(&trigger.name);
    let in_force = in_force(&standing.boosts, &trigger.name);
    let note = (!in_force.is_empty()).then(|| format!(" Now: {}.", in_force.join(", ")));
    let section =
        Section { title: "Triggers", class: Class::Abilities, part: Some(PartKind::Trigger) };
    let cue = || {
        trigger
            .text
            .as_deref()
            .map_or_else(|| trigger_sentence(trigger), |it| it.replace('\n', " "))
    };
    SheetLine {
        detail: detail.join(": ") + &report.unwrap_or_default(),
        sentence: Some(passage + &note.unwrap_or_default()),
        cue: (is_ready && trigger.earns(sheet)).then(cue),
        state: if trigger.locked { LineState::Unusable } else { LineState::Ready },
        ..line(section, &trigger.name, SheetKey::Trigger)
    }
}

fn line(section: Section, name: &Name, key: impl FnOnce(Name) -> SheetKey) -> SheetLine {
    SheetLine::new(section, name.clone(), games::SheetKey::Firefly(key(name.clone())))
}

pub(in crate::view) fn purse(standing: &Standing) -> Purse {
    let heroes: Vec<&str> = standing.hero_dice.iter().map(|die| die.word()).collect();
    let heroes = (!heroes.is_empty()).then(|| format!("hero {}", heroes.join(" ")));
    Purse { amount: standing.points, extras: heroes.into_iter().collect() }
}

pub(in crate::view) fn json(sheet: &Sheet, standing: &Standing) -> Value {
    let of = |kind| dice(sheet.of_kind(kind).map(|it| (&it.name, it.die)));
    let lock = |is_locked| json!(if is_locked { "locked" } else { "unlocked" });
    let guide = sheet.guide.iter().map(|it| json!({ "title": it.title, "spent": it.spent }));
    json!({
        "attributes": of(TraitKind::Attribute),
        "skills": of(TraitKind::Skill),
        "specialties": of(TraitKind::Specialty),
        "distinctions": of(TraitKind::Distinction),
        "signature_assets": of(TraitKind::Signature),
        "traits": of(TraitKind::Trait),
        "die": sheet.die.map(Die::sides),
        "triggers": object(sheet.triggers.iter().map(|it| (&*it.name, lock(it.locked)))),
        "episode_guide": guide.collect::<Vec<_>>(),
        "plot_points": standing.points,
        "hero_dice": standing.hero_dice.iter().map(|die| die.sides()).collect::<Vec<_>>(),
        "assets": dice(standing.assets.iter().map(|it| (&it.name, it.die))),
        "complications": dice(standing.complications.iter().map(|it| (&it.name, it.die))),
    })
}
