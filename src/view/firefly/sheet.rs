//! A Firefly sheet, as lines and as JSON.

use serde_json::{Value, json};

use crate::{
    rules::{
        Die, Name, PartKind,
        firefly::{
            Cost, DieChange, Duration, Effect, Sheet, SheetKey, Standing, TraitKind, Trigger,
        },
    },
    view::{
        games,
        json::{dice, object},
        plural,
        sheet::{Class, LineState, Purse, Section, SheetLine},
        wording::{capital, list},
    },
};

pub(in crate::view) fn lines(sheet: Option<&Sheet>, standing: &Standing) -> Vec<SheetLine> {
    let section = |title, class, part| Section { title, class, part };
    let mut lines = Vec::from_iter(sheet.into_iter().flat_map(|sheet| traits(sheet, standing)));
    lines.extend(sheet.iter().flat_map(|it| &it.triggers).map(|it| {
        let tags = Some(trigger_tags(it).join(", ")).filter(|tags| !tags.is_empty());
        let detail: Vec<String> =
            tags.into_iter().chain(it.text.as_deref().map(str::to_owned)).collect();
        SheetLine {
            detail: detail.join(": "),
            sentence: Some(trigger_sentence(it)),
            state: if it.locked { LineState::Unusable } else { LineState::Ready },
            ..line(
                section("Triggers", Class::Abilities, Some(PartKind::Trigger)),
                &it.name,
                SheetKey::Trigger,
            )
        }
    }));
    lines.extend(standing.assets.iter().map(|it| SheetLine {
        die: Some(it.die),
        detail: span_word(it.lasts).into(),
        ..line(section("Assets", Class::Boons, Some(PartKind::Asset)), &it.name, SheetKey::Asset)
    }));
    lines.extend(standing.complications.iter().map(|it| SheetLine {
        die: Some(it.die),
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
        let boosts = standing.boosts.iter().filter(|boost| boost.name.is(&it.name));
        let boosts =
            boosts.map(|it| format!("{} for the {}", change_word(it.change), span_word(it.lasts)));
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

fn line(section: Section, name: &Name, key: impl FnOnce(Name) -> SheetKey) -> SheetLine {
    SheetLine::new(section, name.clone(), games::SheetKey::Firefly(key(name.clone())))
}

pub(in crate::view) fn purse(standing: &Standing) -> Purse {
    let heroes: Vec<&str> = standing.hero_dice.iter().map(|die| die.word()).collect();
    let heroes = (!heroes.is_empty()).then(|| format!("hero {}", heroes.join(" ")));
    Purse { amount: standing.points, extras: heroes.into_iter().collect() }
}

/// What a trigger costs and does, then its own words.
pub fn trigger_sentence(trigger: &Trigger) -> String {
    let parts = [
        trigger_workings(trigger).map(|it| capital(&it) + "."),
        trigger.text.as_deref().map(|it| it.replace('\n', " ")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// "spend 1 plot point to step up Shoot for the roll"; nothing for one that is only words.
pub fn trigger_workings(trigger: &Trigger) -> Option<String> {
    let lasts = format!("for the {}", span_word(trigger.lasts));
    let costs = trigger.costs.iter().map(|cost| match cost {
        Cost::Points(points) => {
            format!("spend {}", plural(*points as usize, "plot point", "plot points"))
        }
        Cost::Complication(name) => format!("take or step up {name}"),
        Cost::StepBack(name) => format!("step back {name}"),
    });
    let effects = trigger.effects.iter().map(|effect| match effect {
        Effect::Boost(DieChange::Double, name) => format!("double {name} {lasts}"),
        Effect::Boost(change, name) => format!("step {} {name} {lasts}", change_word(*change)),
        Effect::RerollDie => "reroll a die".to_owned(),
        Effect::RerollPool => "reroll the pool".to_owned(),
        Effect::GainPoint => "gain a plot point".to_owned(),
        Effect::GainHero(die) => format!("bank a hero {die}"),
        Effect::Asset(name, die) => format!("make the asset {name} {die} {lasts}"),
        Effect::Ease => "step back a complication".to_owned(),
    });
    let halves = [list(&costs.collect::<Vec<_>>()), list(&effects.collect::<Vec<_>>())];
    let halves: Vec<String> = halves.into_iter().filter(|it| !it.is_empty()).collect();
    (!halves.is_empty()).then(|| halves.join(" to "))
}

/// A trigger's costs and effects, in the words that `define` takes.
pub fn trigger_tags(trigger: &Trigger) -> Vec<String> {
    let costs = trigger.costs.iter().map(|cost| match cost {
        Cost::Points(points) => format!("cost {points}"),
        Cost::Complication(name) => format!("take {name}"),
        Cost::StepBack(name) => format!("weaken {name}"),
    });
    let effects = trigger.effects.iter().map(|effect| match effect {
        Effect::Boost(change, name) => format!("{} {name}", change_word(*change)),
        Effect::RerollDie => "reroll die".to_owned(),
        Effect::RerollPool => "reroll pool".to_owned(),
        Effect::GainPoint => "gain point".to_owned(),
        Effect::GainHero(die) => format!("hero {die}"),
        Effect::Asset(name, die) => format!("asset {name} {die}"),
        Effect::Ease => "ease".to_owned(),
    });
    let lasts =
        (trigger.lasts != Duration::Roll).then(|| format!("lasts {}", span_word(trigger.lasts)));
    let (on, locked) = (
        trigger.on.as_ref().map(|on| format!("on {on}")),
        trigger.locked.then(|| "locked".to_owned()),
    );
    locked.into_iter().chain(on).chain(costs).chain(effects).chain(lasts).collect()
}

pub fn change_word(change: DieChange) -> &'static str {
    ["up", "back", "double"][change as usize]
}

pub fn span_word(span: Duration) -> &'static str {
    ["roll", "scene", "episode"][span as usize]
}

pub(in crate::view) fn json(sheet: &Sheet, standing: &Standing) -> Value {
    let of = |kind| dice(sheet.of_kind(kind).map(|it| (&it.name, it.die)));
    json!({
        "attributes": of(TraitKind::Attribute),
        "skills": of(TraitKind::Skill),
        "specialties": of(TraitKind::Specialty),
        "distinctions": of(TraitKind::Distinction),
        "signature_assets": of(TraitKind::Signature),
        "traits": of(TraitKind::Trait),
        "die": sheet.die.map(Die::sides),
        "triggers": object(sheet.triggers.iter().map(|it| (&*it.name, json!(if it.locked { "locked" } else { "unlocked" })))),
        "episode_guide": sheet.guide.iter().map(|it| json!({ "title": it.title, "spent": it.spent })).collect::<Vec<_>>(),
        "plot_points": standing.points,
        "hero_dice": standing.hero_dice.iter().map(|die| die.sides()).collect::<Vec<_>>(),
        "assets": dice(standing.assets.iter().map(|it| (&it.name, it.die))),
        "complications": dice(standing.complications.iter().map(|it| (&it.name, it.die))),
    })
}
