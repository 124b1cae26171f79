//! A 2400 sheet, as lines and as JSON.

use serde_json::{Value, json};

use crate::{
    rules::{
        PartKind, Text,
        xx24::{Item, Sheet, SheetKey, Standing, Stock},
    },
    view::{
        games,
        json::{dice, object},
        plural,
        sheet::{Class, LineState, Purse, Section, SheetLine},
    },
};

pub(in crate::view) fn lines(sheet: Option<&Sheet>, standing: &Standing) -> Vec<SheetLine> {
    let mut lines = sheet.map(sheet_lines).unwrap_or_default();
    lines.extend(standing.hindrances.iter().map(|it| {
        let line = line(
            "Hindrances",
            Class::Harms,
            Some(PartKind::Harm),
            SheetKey::Hindrance(it.name.clone()),
        );
        if it.momentary {
            SheetLine { detail: "momentary".into(), state: LineState::Passing, ..line }
        } else {
            line
        }
    }));
    lines
}

fn sheet_lines(sheet: &Sheet) -> Vec<SheetLine> {
    let names = Class::Traits(None);
    let prose = |title, key, text: &Option<Text>| {
        let detail = text.as_deref()?.to_owned();
        Some(SheetLine {
            sentence: Some(detail.clone()),
            detail,
            ..line(title, Class::Prose, None, key)
        })
    };
    let mut lines = Vec::from_iter(
        sheet.traits.iter().map(|it| line("Traits", names, None, SheetKey::Trait(it.clone()))),
    );
    lines.extend(sheet.skills.iter().map(|it| SheetLine {
        die: Some(it.die),
        ..line("Skills", Class::Dice, Some(PartKind::Trait), SheetKey::Skill(it.name.clone()))
    }));
    lines.extend(prose("Behaviour", SheetKey::Behaviour, &sheet.behaviour));
    lines.extend(prose("Quirk", SheetKey::Quirk, &sheet.quirk));
    lines.extend(sheet.defences.iter().map(|it| {
        let line = line(
            "Defences",
            Class::Gear,
            Some(PartKind::Defence),
            SheetKey::Defence(it.name.clone()),
        );
        if it.broken {
            SheetLine { detail: "broken".into(), state: LineState::Unusable, ..line }
        } else {
            line
        }
    }));
    lines.extend(
        sheet
            .risks
            .iter()
            .map(|it| line("Risks", names, Some(PartKind::Risk), SheetKey::Risk(it.clone()))),
    );
    lines.extend(
        sheet
            .functions
            .iter()
            .map(|it| line("Functions", names, None, SheetKey::Function(it.name.clone()))),
    );
    for function in &sheet.functions {
        lines.extend(function.upgrades.iter().map(|it| SheetLine {
            detail: function.name.to_string(),
            ..line("Upgrades", Class::Gear, None, SheetKey::Upgrade(it.clone()))
        }));
    }
    lines.extend(sheet.items.iter().map(|it| SheetLine {
        detail: item_tags(it).join(", "),
        state: if it.is_broken() || it.supply == Some(Stock::Out) {
            LineState::Unusable
        } else {
            LineState::Ready
        },
        ..line("Items", Class::Gear, Some(PartKind::Item), SheetKey::Item(it.name.clone()))
    }));
    lines
}

fn line(title: &'static str, class: Class, part: Option<PartKind>, key: SheetKey) -> SheetLine {
    SheetLine::new(Section { title, class, part }, key.name(), games::SheetKey::Xx24(key))
}

pub(in crate::view) fn purse(standing: &Standing) -> Purse {
    let advances =
        (standing.advances > 0).then(|| plural(standing.advances as usize, "advance", "advances"));
    Purse { amount: standing.credits, extras: advances.into_iter().collect() }
}

pub fn item_tags(item: &Item) -> Vec<String> {
    let tags = [
        item.bulky.then(|| "bulky".to_owned()),
        item.superior.then(|| "superior".to_owned()),
        match item.breaks {
            _ if item.is_broken() => Some("broken".to_owned()),
            Some(_) => {
                Some(format!("{} left", plural(item.breaks_left().into(), "break", "breaks")))
            }
            None => None,
        },
        item.supply.map(|stock| stock_word(stock).to_owned()),
    ];
    tags.into_iter().flatten().collect()
}

pub(super) fn stock_word(stock: Stock) -> &'static str {
    ["supply", "one use left", "run out"][stock as usize]
}

pub(in crate::view) fn json(sheet: &Sheet, standing: &Standing) -> Value {
    json!({
        "skills": dice(sheet.skills.iter().map(|it| (&it.name, it.die))),
        "credits": standing.credits,
        "advances": standing.advances,
        "hindrances": standing.hindrances.iter().map(|it| &it.name).collect::<Vec<_>>(),
        "items": object(sheet.items.iter().map(|it| (&*it.name, json!(item_state(it))))),
        "bulky": sheet.items.iter().filter(|it| it.bulky).map(|it| &it.name).collect::<Vec<_>>(),
        "features": sheet.traits,
        "behaviour": sheet.behaviour,
        "quirk": sheet.quirk,
        "defences": object(sheet.defences.iter().map(|it| (&*it.name, json!(if it.broken { "broken" } else { "ok" })))),
        "risks": sheet.risks,
        "functions": object(sheet.functions.iter().map(|it| (&*it.name, json!(it.upgrades)))),
    })
}

fn item_state(item: &Item) -> &'static str {
    match item.supply {
        _ if item.is_broken() => "broken",
        Some(Stock::LastUse) => "last_use",
        Some(Stock::Out) => "out",
        Some(Stock::Plenty) | None => "ok",
    }
}
