//! A 2400 sheet, as lines and as JSON.

use serde::Serialize;
use serde_json::Value;

use crate::{
    campaign::view::{
        self,
        json::{Object, dice, object, to_json},
        plural,
        sheet::{Class, LineState, Purse, Section, SheetLine},
    },
    games::xx24::{Ability, Item, Sheet, SheetKey, Standing, Stock},
    table::{Name, PartKind, Text},
};

pub(crate) fn lines(sheet: Option<&Sheet>, standing: &Standing) -> Vec<SheetLine> {
    let mut lines = sheet.map(sheet_lines).unwrap_or_default();
    lines.extend(standing.dice.iter().map(|it| SheetLine {
        die: Some(it.die),
        ..line("Dice", Class::Assets, Some(PartKind::Asset), SheetKey::PackDie(it.name.clone()))
    }));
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
    lines.extend(sheet.abilities.iter().map(ability));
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
    lines.extend(sheet.functions.iter().map(|it| SheetLine {
        detail: if it.broken { "broken" } else { "" }.to_owned(),
        sentence: it.text.as_deref().map(str::to_owned),
        state: state(!it.broken),
        ..line("Functions", Class::Gear, Some(PartKind::Trait), SheetKey::Function(it.name.clone()))
    }));
    let upgrade = |of: &Name, key| SheetLine {
        detail: of.to_string(),
        ..line("Upgrades", Class::Gear, None, key)
    };
    let of_functions = sheet.functions.iter().flat_map(|function| {
        function.upgrades.iter().map(|it| upgrade(&function.name, SheetKey::Upgrade(it.clone())))
    });
    let items = sheet.items.iter().map(|it| SheetLine {
        figure: it.quantity.map(|count| format!("×{count}")),
        detail: item_tags(it).join(", "),
        sentence: it.text.as_deref().map(str::to_owned),
        state: state(it.is_usable()),
        ..line("Items", Class::Gear, Some(PartKind::Item), SheetKey::Item(it.name.clone()))
    });
    let of_items = sheet.items.iter().flat_map(|item| {
        let key =
            |it: &Name| SheetKey::ItemUpgrade { item: item.name.clone(), upgrade: it.clone() };
        item.upgrades.iter().map(move |it| upgrade(&item.name, key(it)))
    });
    // A ship's upgrades follow its functions, and anyone else's their items.
    match sheet.functions.is_empty() {
        true => lines.extend(items.chain(of_items)),
        false => lines.extend(of_functions.chain(of_items).chain(items)),
    }
    lines
}

fn ability(ability: &Ability) -> SheetLine {
    let back = ability.refresh.map(|it| format!("Comes back each {}.", it.word()));
    let text = ability.text.as_ref().map(|text| {
        let needs_stop = back.is_some() && text.ends_with(char::is_alphanumeric);
        format!("{text}{}", if needs_stop { "." } else { "" })
    });
    let words: Vec<String> = text.into_iter().chain(back).collect();
    let key = SheetKey::Ability(ability.name.clone());
    SheetLine {
        figure: ability.uses_left().zip(ability.uses).map(|(left, of)| format!("{left}/{of}")),
        detail: words.join(" "),
        sentence: (!words.is_empty()).then(|| words.join(" ")),
        state: state(ability.uses_left() != Some(0)),
        ..line("Abilities", Class::Abilities, Some(PartKind::Trigger), key)
    }
}

fn state(is_usable: bool) -> LineState {
    if is_usable { LineState::Ready } else { LineState::Unusable }
}

fn line(title: &'static str, class: Class, part: Option<PartKind>, key: SheetKey) -> SheetLine {
    SheetLine::new(
        Section { title: title.into(), class, part },
        key.name(),
        view::SheetKey::Xx24(key),
    )
}

pub(crate) fn purse(standing: &Standing) -> Purse {
    let advances = (standing.advances > 0)
        .then(|| plural(standing.advances as usize, "increase", "increases"));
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
    tags.into_iter().flatten().chain(item.tags.iter().map(Name::to_string)).collect()
}

fn stock_word(stock: Stock) -> &'static str {
    match stock {
        Stock::Plenty => "supply",
        Stock::LastUse => "one use left",
        Stock::Out => "run out",
    }
}

#[derive(Serialize)]
struct SheetJson<'a> {
    skills: Object<'a, u16>,
    credits: u32,
    advances: u32,
    hindrances: Vec<&'a Name>,
    items: Object<'a, &'static str>,
    bulky: Vec<&'a Name>,
    features: &'a [Name],
    behaviour: &'a Option<Text>,
    quirk: &'a Option<Text>,
    defences: Object<'a, &'static str>,
    risks: &'a [Name],
    /// Each one's upgrades.
    functions: Object<'a, &'a [Name]>,
    broken_functions: Vec<&'a Name>,
    /// The uses that each has left.
    abilities: Object<'a, Option<u8>>,
    dice: Object<'a, u16>,
    quantities: Object<'a, u32>,
    tags: Object<'a, &'a [Name]>,
    upgrades: Object<'a, &'a [Name]>,
    descriptions: Object<'a, &'a Text>,
}

pub(crate) fn json(sheet: &Sheet, standing: &Standing) -> Value {
    let lists = |list: fn(&Item) -> &[Name]| {
        let each = sheet.items.iter().map(|item| (&*item.name, list(item)));
        object(each.filter(|(_, list)| !list.is_empty()))
    };
    let texts = (sheet.abilities.iter().map(|it| (&it.name, &it.text)))
        .chain(sheet.items.iter().map(|it| (&it.name, &it.text)))
        .chain(sheet.functions.iter().map(|it| (&it.name, &it.text)))
        .filter_map(|(name, text)| Some((&**name, text.as_ref()?)));
    let broken: Vec<_> = sheet.functions.iter().filter(|it| it.broken).map(|it| &it.name).collect();
    let state = |is_broken| if is_broken { "broken" } else { "ok" };
    to_json(SheetJson {
        skills: dice(sheet.skills.iter().map(|it| (&it.name, it.die))),
        credits: standing.credits,
        advances: standing.advances,
        hindrances: standing.hindrances.iter().map(|it| &it.name).collect(),
        items: object(sheet.items.iter().map(|it| (&*it.name, item_state(it)))),
        bulky: sheet.items.iter().filter(|it| it.bulky).map(|it| &it.name).collect(),
        features: &sheet.traits,
        behaviour: &sheet.behaviour,
        quirk: &sheet.quirk,
        defences: object(sheet.defences.iter().map(|it| (&*it.name, state(it.broken)))),
        risks: &sheet.risks,
        functions: object(sheet.functions.iter().map(|it| (&*it.name, &*it.upgrades))),
        broken_functions: broken,
        abilities: object(sheet.abilities.iter().map(|it| (&*it.name, it.uses_left()))),
        dice: dice(standing.dice.iter().map(|it| (&it.name, it.die))),
        quantities: object(sheet.items.iter().filter_map(|it| Some((&*it.name, it.quantity?)))),
        tags: lists(|item| &item.tags),
        upgrades: lists(|item| &item.upgrades),
        descriptions: object(texts),
    })
}

fn item_state(item: &Item) -> &'static str {
    match item.supply {
        _ if item.is_broken() => "broken",
        _ if item.has_run_out() => "out",
        Some(Stock::LastUse) => "last_use",
        _ => "ok",
    }
}
