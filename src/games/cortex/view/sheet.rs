//! A Firefly sheet, as lines and as JSON.

use serde::Serialize;
use serde_json::Value;

use super::triggers::{
    modifier_words, reading_report, trigger_passage, trigger_sentence, trigger_tags,
};
use crate::{
    campaign::view::{
        self,
        json::{Object, dice, object, to_json},
        sheet::{Class, LineState, Purse, Section, SheetLine},
    },
    games::cortex::{
        Boost, Modifier, Sheet, SheetKey, Standing, Trait, TraitKind, Trigger, standard_spelling,
    },
    table::{Die, Name, PartKind},
};

pub(crate) fn lines(sheet: Option<&Sheet>, standing: &Standing) -> Vec<SheetLine> {
    let section = |title, class, part| Section { title, class, part };
    let mut lines = Vec::from_iter(sheet.into_iter().flat_map(|sheet| traits(sheet, standing)));
    lines.extend(
        sheet.iter().flat_map(|sheet| sheet.triggers.iter().map(|it| trigger(it, sheet, standing))),
    );
    lines.extend(standing.assets.iter().map(|it| {
        let section = section("Assets", Class::Assets, Some(PartKind::Asset));
        let line = line(section, &it.name, SheetKey::Asset);
        rated(line, it.die, vec![it.lasts.words().into()], standing)
    }));
    lines.extend(standing.complications.iter().map(|it| {
        let section = section("Complications", Class::Harms, Some(PartKind::Harm));
        rated(line(section, &it.name, SheetKey::Complication), it.die, Vec::new(), standing)
    }));
    lines.extend(standing.boosts.iter().filter(|it| it.change != Modifier::Used).map(effect));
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
    // A skill that is not listed is a d4, which a trigger may have changed.
    let boosted = standing.boosts.iter().filter_map(|it| standard_spelling(&it.name));
    let mut unlisted: Vec<Trait> = Vec::new();
    for (kind, name) in boosted.filter(|it| it.0 == TraitKind::Skill) {
        let is_new = sheet.find(&name).is_none() && unlisted.iter().all(|it| it.name != name);
        unlisted.extend(is_new.then(|| Trait::new(kind, name, Die::D4)));
    }
    let mut traits: Vec<_> = sheet.traits.iter().chain(&unlisted).collect();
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
        let section = Section { title, class, part: Some(PartKind::Trait) };
        let skills = it.skills.iter().map(Name::to_string).collect();
        rated(line(section, &it.name, SheetKey::Trait), it.die, skills, standing)
    });
    each.collect()
}

/// A line with its die as it would be rolled now.
fn rated(line: SheetLine, listed: Die, mut details: Vec<String>, standing: &Standing) -> SheetLine {
    let (die, count) = standing.rolled(&line.name, listed);
    details.extend(((die, count) != (listed, 1)).then(|| format!("usually {listed}")));
    let figure = (count > 1).then(|| format!("{count}{die}"));
    SheetLine { die: Some(die), figure, detail: details.join(", "), ..line }
}

/// "Fight up", with how long it lasts and its trigger.
fn effect(Boost { name, change, lasts, source }: &Boost) -> SheetLine {
    let words = format!("{name} {}", modifier_words(change, str::to_owned));
    let from =
        source.iter().filter(|it| it.trigger != *name).map(|it| format!(", from {}", it.trigger));
    let section = Section { title: "In effect", class: Class::Assets, part: None };
    let label = Name::new(&words).unwrap_or_else(|_| name.clone());
    SheetLine {
        detail: lasts.words().to_owned() + &from.collect::<String>(),
        ..line(section, &label, |_| SheetKey::Effect(name.clone(), change.clone()))
    }
}

fn trigger(trigger: &Trigger, sheet: &Sheet, standing: &Standing) -> SheetLine {
    let tags = Some(trigger_tags(trigger).join(", ")).filter(|tags| !tags.is_empty());
    let detail: Vec<String> =
        tags.into_iter().chain(trigger.text.as_deref().map(str::to_owned)).collect();
    let report = format!("{} [{}]", detail.join(": "), reading_report(&trigger.does));
    let is_used = standing.has_used(&trigger.name);
    let section =
        Section { title: "Triggers", class: Class::Abilities, part: Some(PartKind::Trigger) };
    let cue = || {
        trigger
            .text
            .as_deref()
            .map_or_else(|| trigger_sentence(trigger), |it| it.replace('\n', " "))
    };
    SheetLine {
        detail: report.trim_start().to_owned(),
        sentence: Some(trigger_passage(trigger) + if is_used { " Used for now." } else { "" }),
        cue: (!trigger.locked && !is_used && trigger.earns(sheet)).then(cue),
        state: if trigger.locked { LineState::Unusable } else { LineState::Ready },
        ..line(section, &trigger.name, SheetKey::Trigger)
    }
}

fn line(section: Section, name: &Name, key: impl FnOnce(Name) -> SheetKey) -> SheetLine {
    SheetLine::new(section, name.clone(), view::SheetKey::Cortex(key(name.clone())))
}

pub(crate) fn purse(standing: &Standing) -> Purse {
    let heroes: Vec<&str> = standing.hero_dice.iter().map(|die| die.word()).collect();
    let heroes = (!heroes.is_empty()).then(|| format!("hero {}", heroes.join(" ")));
    Purse { amount: standing.points, extras: heroes.into_iter().collect() }
}

#[derive(Serialize)]
struct SheetJson<'a> {
    attributes: Object<'a, u16>,
    skills: Object<'a, u16>,
    specialties: Object<'a, u16>,
    distinctions: Object<'a, u16>,
    signature_assets: Object<'a, u16>,
    traits: Object<'a, u16>,
    die: Option<u16>,
    triggers: Object<'a, &'static str>,
    episode_guide: Vec<EpisodeJson<'a>>,
    plot_points: u32,
    hero_dice: Vec<u16>,
    assets: Object<'a, u16>,
    complications: Object<'a, u16>,
}

#[derive(Serialize)]
struct EpisodeJson<'a> {
    title: &'a str,
    spent: bool,
}

pub(crate) fn json(sheet: &Sheet, standing: &Standing) -> Value {
    let of = |kind| dice(sheet.of_kind(kind).map(|it| (&it.name, it.die)));
    let lock = |is_locked| if is_locked { "locked" } else { "unlocked" };
    let guide = sheet.guide.iter().map(|it| EpisodeJson { title: &it.title, spent: it.spent });
    to_json(SheetJson {
        attributes: of(TraitKind::Attribute),
        skills: of(TraitKind::Skill),
        specialties: of(TraitKind::Specialty),
        distinctions: of(TraitKind::Distinction),
        signature_assets: of(TraitKind::Signature),
        traits: of(TraitKind::Trait),
        die: sheet.die.map(Die::sides),
        triggers: object(sheet.triggers.iter().map(|it| (&*it.name, lock(it.locked)))),
        episode_guide: guide.collect(),
        plot_points: standing.points,
        hero_dice: standing.hero_dice.iter().map(|die| die.sides()).collect(),
        assets: dice(standing.assets.iter().map(|it| (&it.name, it.die))),
        complications: dice(standing.complications.iter().map(|it| (&it.name, it.die))),
    })
}
