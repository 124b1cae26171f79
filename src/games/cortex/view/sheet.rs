//! A Cortex sheet, as lines.

use super::triggers::{
    boost_words, reading_report, trigger_passage, trigger_sentence, trigger_tags,
};
use crate::{
    campaign::view::{
        self,
        sheet::{Class, LineState, Purse, Section, SheetLine},
    },
    games::cortex::{
        Boost, HarmKind, Modifier, Rulebook, Sheet, SheetKey, Standing, Trait, Trigger,
    },
    table::{Die, Name, PartKind},
};

pub(crate) fn lines(sheet: Option<&Sheet>, standing: &Standing) -> Vec<SheetLine> {
    let section = |title: &'static str, class, part| Section { title: title.into(), class, part };
    let mut lines = Vec::from_iter(sheet.into_iter().flat_map(|sheet| traits(sheet, standing)));
    lines.extend(
        sheet.iter().flat_map(|sheet| sheet.triggers.iter().map(|it| trigger(it, standing))),
    );
    lines.extend(standing.assets.iter().map(|it| {
        let section = section("Assets", Class::Assets, Some(PartKind::Asset));
        let line = line(section, &it.name, SheetKey::Asset);
        rated(line, it.die, vec![it.lasts.words().into()], standing)
    }));
    let harms = [
        (HarmKind::Stress, "Stress"),
        (HarmKind::Trauma, "Trauma"),
        (HarmKind::Complication, "Complications"),
    ];
    for (kind, title) in harms {
        lines.extend(standing.harms(kind).map(|it| {
            let section = section(title, Class::Harms, Some(PartKind::Harm));
            let noun = (kind == HarmKind::Stress).then_some("stress");
            let line = SheetLine { noun, ..line(section, &it.name, SheetKey::Complication) };
            rated(line, it.die, Vec::new(), standing)
        }));
    }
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

/// A sheet is drawn without its rulebook, which the players' screen does not have. So a set is laid
/// out as Firefly's of the same name is, or else in columns if its names are single words.
fn traits(sheet: &Sheet, standing: &Standing) -> Vec<SheetLine> {
    let firefly = Rulebook::firefly();
    // A trigger may have changed a skill that is not listed.
    let mut whole = Sheet { traits: sheet.traits.clone(), ..Sheet::default() };
    let boosted = standing.boosts.iter().filter(|it| firefly.listed(&it.name).is_some());
    // Another game may call its sets the same, and roll another die for what a sheet leaves out.
    let is_fireflys = sheet.traits.iter().all(|it| {
        let set = firefly.set(&it.set);
        set.is_some_and(|set| set.open || !set.is_common() || firefly.listed(&it.name).is_some())
    });
    for untrained in boosted.filter_map(|it| firefly.untrained(&it.name)) {
        if is_fireflys && whole.find(&untrained.name).is_none() {
            whole.put(untrained);
        }
    }
    let mut lines = Vec::new();
    for set in whole.sets() {
        let mut traits: Vec<&Trait> = whole.in_set(set).collect();
        let class = match firefly.set(set) {
            Some(set) if set.is_common() => Class::Dice,
            Some(set) => Class::Traits(set.die.filter(|_| !set.assets)),
            None if traits.iter().any(|it| it.name.contains(' ')) => Class::Traits(None),
            None => Class::Dice,
        };
        if class == Class::Dice {
            traits.sort_by_key(|it| &it.name);
        }
        let section = Section { title: set.to_string().into(), class, part: Some(PartKind::Trait) };
        lines.extend(traits.into_iter().map(|it| {
            let skills = it.skills.iter().map(Name::to_string).collect();
            rated(line(section.clone(), &it.name, SheetKey::Trait), it.die, skills, standing)
        }));
    }
    lines
}

/// A line with its die as it would be rolled now.
fn rated(line: SheetLine, listed: Die, mut details: Vec<String>, standing: &Standing) -> SheetLine {
    let (die, count) = standing.rolled(&line.name, listed);
    details.extend(((die, count) != (listed, 1)).then(|| format!("usually {listed}")));
    let figure = (count > 1).then(|| format!("{count}{die}"));
    let state = if standing.has_shut_down(&line.name) { LineState::Unusable } else { line.state };
    SheetLine { die: Some(die), figure, detail: details.join(", "), state, ..line }
}

/// "Fight up", with how long it lasts and its trigger.
fn effect(boost: &Boost) -> SheetLine {
    let Boost { name, change, lasts, source } = boost;
    let words = format!("{name} {}", boost_words(boost, str::to_owned));
    let from =
        source.iter().filter(|it| it.trigger != *name).map(|it| format!(", from {}", it.trigger));
    let section = Section { title: "In effect".into(), class: Class::Assets, part: None };
    let label = Name::new(&words).unwrap_or_else(|_| name.clone());
    SheetLine {
        detail: lasts.words().to_owned() + &from.collect::<String>(),
        ..line(section, &label, |_| SheetKey::Effect(name.clone(), change.clone()))
    }
}

fn trigger(trigger: &Trigger, standing: &Standing) -> SheetLine {
    let tags = Some(trigger_tags(trigger).join(", ")).filter(|tags| !tags.is_empty());
    let detail: Vec<String> =
        tags.into_iter().chain(trigger.text.as_deref().map(str::to_owned)).collect();
    let report = format!("{} [{}]", detail.join(": "), reading_report(&trigger.does));
    let is_used = standing.has_used(&trigger.name);
    let section = Section {
        title: "Triggers".into(),
        class: Class::Abilities,
        part: Some(PartKind::Trigger),
    };
    let cue = || {
        trigger
            .text
            .as_deref()
            .map_or_else(|| trigger_sentence(trigger), |it| it.replace('\n', " "))
    };
    SheetLine {
        detail: report.trim_start().to_owned(),
        sentence: Some(trigger_passage(trigger) + if is_used { " Used for now." } else { "" }),
        cue: (!trigger.locked && !is_used && trigger.earns()).then(cue),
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
