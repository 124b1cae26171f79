//! The JSON that Cortex Toolkit exports, respelt as the lines of a stat block.

use serde_json::Value;

use super::trigger::is_hinder;
use crate::exchange::import::{
    Error, Result,
    cast::CastReader,
    field::Field::{self, *},
    markup::{SourceLine, plain},
    sheet::SheetReader,
    syntax::{any_die, is_among, json_objects, number, quoted, words},
    vocabulary::is_standard,
};

/// Keys that say nothing about the character.
const HOUSEKEEPING: &str = "$schema version id created modified dateCreated dateModified \
    dateTouched isTemplate portrait custom view style location hinder nounSingular nounPlural";
/// What it fills a box with until someone writes there.
const PLACEHOLDERS: &str = "Name|Description|Trait description|Trait set description|\
    SFX description|New trait|New SFX|Distinction 1|Distinction 2|Distinction 3";

pub fn read_json(json: &Value, cast: &mut CastReader) -> Result<()> {
    let characters = json_objects(json, "traitSets");
    if characters.is_empty() {
        return Err(match json_objects(json, "results")[..] {
            [] => Error::unread("JSON with no \"traitSets\" is not Cortex Toolkit's, and"),
            _ => Error::new("This is a roll table; import it as a table"),
        });
    }
    for (character, sets) in characters {
        let is_named =
            cast.begin(&SourceLine::default(), &quoted(&said(&character["name"])), true).is_ok();
        let sheet = &mut cast.sheet;
        say(sheet, "Game: Firefly".into())?;
        sheet.check_game(cast.rules)?;
        for (key, value) in fields(character) {
            match key {
                "name" if is_named => {}
                "traitSets" => sets.iter().try_for_each(|set| trait_set(set, sheet))?,
                "plotPoints" => say(sheet, format!("Plot points: {}", said(value)))?,
                "player" | "notes" => say(sheet, format!("{key}: {}", quoted(&said(value))))?,
                _ => sheet.keep(0, &format!("{key}: {}", said(value))),
            }
        }
        cast.end()?;
    }
    Ok(())
}

fn trait_set(set: &Value, sheet: &mut SheetReader) -> Result<()> {
    let title = said(&set["name"]);
    let field = match Field::of(&title) {
        Some(it) if it.lists_traits() || matches!(it, Assets | Complications) => &title,
        // Harm, which must not be offered as a help.
        _ if words(&title).iter().any(|it| is_among(it, "stress trauma")) => "",
        _ => "Traits",
    };
    details(set, "", field, "", sheet)
}

/// All but the name and die of a set or of the trait `on`. What it lists goes under `field`.
fn details(of: &Value, on: &str, field: &str, skill: &str, sheet: &mut SheetReader) -> Result<()> {
    let owner = said(&of["name"]);
    for (key, value) in fields(of) {
        match key {
            "name" | "value" | "dice" => {}
            "sfx" => list(value).iter().try_for_each(|it| trigger(it, on, sheet))?,
            "traits" | "subtraits" => {
                for rated in list(value).iter().filter(|it| !said(it).is_empty()) {
                    let name = said(&rated["name"]);
                    let die = said(
                        &rated[if list(&rated["dice"]).is_empty() { "value" } else { "dice" }],
                    );
                    let is_odd = any_die(&die).is_none() && !is_among(&die, " 0");
                    if name.is_empty() || field.is_empty() || is_odd {
                        sheet.keep(0, &format!("{owner}: {}", said(rated)));
                        continue;
                    }
                    let kind = Field::of(field);
                    let is_own = matches!(kind, Some(Distinctions | Signatures | Specialties));
                    let spelt =
                        if is_standard(&name) && !is_own { name.clone() } else { quoted(&name) };
                    let die = any_die(&die).map(|it| it.to_string()).unwrap_or_default();
                    say(sheet, format!("{field}: {spelt} {die} {skill}"))?;
                    let under = if kind == Some(Skills) { "Specialties" } else { "" };
                    details(rated, &name, under, &format!("({spelt})"), sheet)?;
                }
            }
            _ => sheet.keep(0, &format!("{owner}: {}", said(value))),
        }
    }
    Ok(())
}

fn trigger(sfx: &Value, on: &str, sheet: &mut SheetReader) -> Result<()> {
    let (name, text) = (said(sfx.get("name").unwrap_or(sfx)), said(&sfx["description"]));
    if is_hinder(&format!("{name} {text}")) || name.len() + text.len() == 0 {
        return Ok(());
    }
    let name = quoted(if name.is_empty() { on } else { &name });
    let on = if on.is_empty() { "nothing".into() } else { quoted(on) };
    let lock = if sfx["locked"] == true || sfx["unlocked"] == false { ", locked" } else { "" };
    say(sheet, format!("Trigger: {name} (on {on}{lock}): {}", quoted(&text)))
}

fn say(sheet: &mut SheetReader, text: String) -> Result<()> {
    sheet.read(&SourceLine::default().saying(text), &[]);
    sheet.check()
}

/// The keys that say something. No points at all is something; a die of 0 is not.
fn fields(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let all = object.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value));
    all.filter(|&(key, value)| {
        let is_blank = value
            .as_array()
            .map_or_else(|| !value.is_object() && said(value).is_empty(), Vec::is_empty);
        let is_zero = key == "value" && number(&said(value)) == Some(0);
        !(is_blank || is_zero || *value == false || is_among(key, HOUSEKEEPING))
    })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn said(value: &Value) -> String {
    match value {
        Value::String(text) if !PLACEHOLDERS.split('|').any(|it| it == text.trim()) => plain(text),
        Value::Null | Value::String(_) => String::new(),
        Value::Array(values) => values.iter().map(said).collect::<Vec<_>>().join("; "),
        Value::Object(_) => {
            let part =
                |(key, it)| if key == "name" { said(it) } else { format!("{key} {}", said(it)) };
            fields(value).map(part).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}
