//! The JSON that Cortex Toolkit exports: one character, or any list or wrapping of them.

use serde_json::Value;

use super::{
    Error, firefly,
    label::{Label, standard},
    markup::{Line, plain},
    pending::{Body, Pending, Title},
    sheets::Sheets,
    syntax::{any_die, quoted},
};
use crate::rules::{
    Die, Name, RuleSet, Text,
    firefly::{TraitKind, Trigger},
};

/// Keys that hold the toolkit's own bookkeeping and layout, and nothing about the character.
const HOUSEKEEPING: [&str; 15] = [
    "$schema",
    "version",
    "id",
    "created",
    "modified",
    "dateCreated",
    "dateModified",
    "dateTouched",
    "isTemplate",
    "portrait",
    "custom",
    "view",
    "style",
    "location",
    "hinder",
];

/// `[b]Name[/b]` and `{{Infobox}}` start with a bracket too.
pub fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '"'))
    ) || text.contains("\"traitSets\": [")
}

pub fn read(text: &str, sheets: &mut Sheets) -> Result<(), Error> {
    let json: Value = serde_json::from_str(text).map_err(|cause| Error::Json(cause.to_string()))?;
    let characters = characters(&json);
    if characters.is_empty() {
        return Err(Error::NotToolkit);
    }
    if sheets.rules != RuleSet::Firefly {
        let whose = "A Cortex Toolkit sheet".to_owned();
        return Err(Error::OtherGame { whose, sheet: RuleSet::Firefly, campaign: sheets.rules });
    }
    for character in characters {
        let name = Name::new(&words(&character["name"])).ok();
        let title =
            |name| Title { name, line: Line::default(), is_stated: true, is_one_line: false };
        sheets.now.title = name.clone().map(title);
        let now = &mut sheets.now;
        say(now, "Game: Firefly");
        for (key, value) in fields(character) {
            match key {
                "name" if name.is_some() => {}
                "traitSets" => list(value).iter().try_for_each(|set| trait_set(set, now))?,
                "plotPoints" => say(now, &format!("Plot points: {}", words(value))),
                "player" | "notes" => say(now, &format!("{key}: {}", quoted(&words(value)))),
                _ => now.keep(0, &format!("{key}: {}", words(value))),
            }
            now.check()?;
        }
        sheets.end()?;
    }
    Ok(())
}

fn characters(json: &Value) -> Vec<&Value> {
    match json {
        Value::Object(object) if object.get("traitSets").is_some_and(Value::is_array) => vec![json],
        Value::Object(object) => object.values().flat_map(characters).collect(),
        Value::Array(values) => values.iter().flat_map(characters).collect(),
        _ => Vec::new(),
    }
}

fn trait_set(set: &Value, now: &mut Pending) -> Result<(), Error> {
    let title = words(&set["name"]);
    let label = Label::of(&title);
    for rated in list(&set["traits"]) {
        let (name, die) = (Name::new(&words(&rated["name"])).ok(), die(rated));
        let kind = label.and_then(firefly::kind);
        match (name, die, label) {
            (Some(name), Some(die), Some(Label::Assets | Label::Complications)) => {
                say(now, &format!("{title}: {} {die}", quoted(&name)));
                details(rated, &name, None, now);
            }
            (Some(name), _, _) if let Some(kind) = put(now, kind, &name, rated, None) => {
                details(rated, &name, Some(kind), now);
            }
            _ if fields(rated).next().is_some() => {
                now.keep(0, &format!("{title}: {}", words(rated)))
            }
            _ => {}
        }
        now.check()?;
    }
    list(&set["sfx"]).iter().for_each(|sfx| trigger(sfx, None, now));
    Ok(())
}

/// Writes a trait of a set that Firefly has, and gives its kind.
fn put(
    now: &mut Pending,
    listed: Option<TraitKind>,
    name: &Name,
    rated: &Value,
    skill: Option<&Name>,
) -> Option<TraitKind> {
    let Body::Firefly(reader) = &mut now.body else { return None };
    let spelled = |name: &Name| standard(name).map_or(name.clone(), |(_, name)| name);
    let is_odd =
        die(rated).is_none() && fields(rated).any(|(key, _)| key == "value" || key == "dice");
    let kind = listed.filter(|_| !is_odd)?;
    reader.put(kind, spelled(name), die(rated), skill.map(spelled).into_iter().collect())?;
    now.is_filled = true;
    Some(kind)
}

/// Everything about a trait but its name and die.
fn details(rated: &Value, name: &Name, kind: Option<TraitKind>, now: &mut Pending) {
    for (key, value) in fields(rated) {
        match key {
            "name" | "value" | "dice" => {}
            "sfx" => list(value).iter().for_each(|sfx| trigger(sfx, Some(name), now)),
            "traits" | "subtraits" if kind == Some(TraitKind::Skill) => {
                for under in list(value) {
                    let specialty = Name::new(&words(&under["name"])).ok();
                    match specialty.filter(|it| {
                        put(now, Some(TraitKind::Specialty), it, under, Some(name)).is_some()
                    }) {
                        Some(specialty) => details(under, &specialty, None, now),
                        None => now.keep(0, &format!("{name}: {}", words(under))),
                    }
                }
            }
            _ => now.keep(0, &format!("{name}: {}", words(value))),
        }
    }
}

fn trigger(sfx: &Value, on: Option<&Name>, now: &mut Pending) {
    let (name, text) = if sfx.is_string() {
        (words(sfx), String::new())
    } else {
        (words(&sfx["name"]), words(&sfx["description"]))
    };
    let is_built_in = name.eq_ignore_ascii_case("hinder") && text.is_empty();
    let name = Name::new(&name).ok().or(on.cloned().filter(|_| name.is_empty()));
    // A sheet that is past a limit is about to be refused.
    if is_built_in || now.check().is_err() {
        return;
    }
    match (name, &mut now.body) {
        (Some(name), Body::Firefly(reader)) if text.is_empty() || Text::new(&text).is_ok() => {
            let locked = sfx["locked"] == true || sfx["unlocked"] == false;
            let new = Trigger {
                on: on.cloned(),
                text: Text::new(&text).ok(),
                locked,
                ..Trigger::new(name)
            };
            if !super::trigger::is_built_in(&new) {
                reader.put_trigger(new);
            }
        }
        _ => now.keep(0, &words(sfx)),
    }
}

fn die(rated: &Value) -> Option<Die> {
    match list(&rated["dice"]) {
        [] => any_die(&words(&rated["value"])),
        [only] => any_die(&words(only)),
        _ => None,
    }
}

fn say(now: &mut Pending, text: &str) {
    now.read(&Line::default().saying(text.to_owned()), &[]);
}

/// The keys that say something. No points at all is something; a die of 0 is not.
fn fields(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let all = object.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value));
    all.filter(|&(key, value)| {
        let is_blank = match value {
            _ if key == "value" && super::syntax::number(&words(value)) == Some(0) => true,
            Value::Null | Value::Bool(false) => true,
            Value::String(text) => text.trim().is_empty(),
            Value::Array(values) => values.is_empty(),
            Value::Object(fields) => fields.is_empty(),
            _ => false,
        };
        !is_blank && !HOUSEKEEPING.contains(&key)
    })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Any value as plain words.
fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => plain(text),
        Value::Array(values) => values.iter().map(words).collect::<Vec<_>>().join("; "),
        Value::Object(_) => {
            let said = fields(value).map(|(key, value)| match key {
                "name" | "description" => words(value),
                "value" if value.is_number() => format!("d{value}"),
                _ => format!("{key} {}", words(value)),
            });
            said.collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}
