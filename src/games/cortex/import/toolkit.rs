//! The JSON that Cortex Toolkit exports, respelt as the lines of a stat block.

use serde_json::Value;

use super::{Sets, trigger::is_hinder};
use crate::exchange::import::{
    Error, Result,
    cast::CastReader,
    field::Field::{self, *},
    markup::{SourceLine, plain},
    sheet::SheetReader,
    syntax::{any_die, is_among, json_objects, number, quoted, words},
};

/// Keys that say nothing about the character.
const HOUSEKEEPING: &str = "$schema version id created modified dateCreated dateModified \
    dateTouched isTemplate portrait custom view style location hinder nounSingular nounPlural";
/// What it fills a box with until someone writes there.
const PLACEHOLDERS: &str = "Name|Description|Trait description|Trait set description|\
    SFX description|New trait|New SFX|Distinction 1|Distinction 2|Distinction 3";

pub fn read_json(json: &Value, game: &str, known: &Sets, cast: &mut CastReader) -> Result<()> {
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
        say(sheet, format!("Game: {game}"))?;
        sheet.check_game(cast.rules)?;
        for (key, value) in fields(character) {
            match key {
                "name" if is_named => {}
                "traitSets" => sets.iter().try_for_each(|set| trait_set(set, known, sheet))?,
                "plotPoints" => say(sheet, format!("Plot points: {}", said(value)))?,
                "player" | "notes" => say(sheet, format!("{key}: {}", quoted(&said(value))))?,
                _ => sheet.keep(0, &format!("{key}: {}", said(value))),
            }
        }
        cast.end()?;
    }
    Ok(())
}

fn trait_set(set: &Value, known: &Sets, sheet: &mut SheetReader) -> Result<()> {
    let title = said(&set["name"]);
    if known.book.is_prime() {
        return details(set, "", &prime_label(set, &title, known, sheet), "", known, sheet);
    }
    let field = match Field::of(&title) {
        Some(it) if it.lists_traits() || matches!(it, Assets | Complications) => &title,
        // Harm, which must not be offered as a help.
        _ if words(&title).iter().any(|it| is_among(it, "stress trauma")) => "",
        _ => "Traits",
    };
    details(set, "", field, "", known, sheet)
}

/// A set that the game lacks keeps its own name.
fn prime_label(set: &Value, title: &str, known: &Sets, sheet: &SheetReader) -> String {
    let has = |word: &str| words(title).iter().any(|it| it == word);
    let is_drawn_as_stress = set["custom"]["cortexToolkit"]["style"]["body"] == "stress";
    match sheet.vocabulary.field(title) {
        Some(Assets | Complications | Stress | Trauma) => title.to_owned(),
        Some(field) if known.of_field(field).is_some() => title.to_owned(),
        _ if has("trauma") && !has("stress") => "Trauma".to_owned(),
        _ if has("stress") || is_drawn_as_stress => "Stress".to_owned(),
        _ if title.is_empty() => "Traits".to_owned(),
        _ => quoted(title),
    }
}

/// All but the name and die of a set or of the trait `on`. What it lists goes under `field`.
fn details(
    of: &Value,
    on: &str,
    field: &str,
    skill: &str,
    known: &Sets,
    sheet: &mut SheetReader,
) -> Result<()> {
    let owner = said(&of["name"]);
    for (key, value) in fields(of) {
        match key {
            "name" | "value" | "dice" => {}
            "sfx" => list(value).iter().try_for_each(|it| trigger(it, on, sheet))?,
            "traits" | "subtraits" => {
                for rated in list(value).iter().filter(|it| !said(it).is_empty()) {
                    rated_trait(rated, &owner, field, skill, known, sheet)?;
                }
            }
            _ => sheet.keep(0, &format!("{owner}: {}", said(value))),
        }
    }
    Ok(())
}

/// `owner` is the name of its set, or of the trait that it is under.
fn rated_trait(
    rated: &Value,
    owner: &str,
    field: &str,
    skill: &str,
    known: &Sets,
    sheet: &mut SheetReader,
) -> Result<()> {
    let kind = sheet.vocabulary.field(field);
    let is_harm = matches!(kind, Some(Stress | Trauma));
    // A track that is a set by itself has no other name.
    let name = Some(said(&rated["name"])).filter(|name| !(is_harm && name.is_empty()));
    let name = name.unwrap_or_else(|| owner.to_owned());
    let size = said(&rated[if list(&rated["dice"]).is_empty() { "value" } else { "dice" }]);
    let die = any_die(&size).map(|it| it.to_string()).unwrap_or_default();
    if name.is_empty() || field.is_empty() || die.is_empty() && !is_among(&size, " 0") {
        sheet.keep(0, &format!("{owner}: {}", said(rated)));
        return Ok(());
    }
    let is_lacked = kind
        .and_then(|it| known.of_field(it))
        .is_none_or(|set| known.book.set(&set.name).is_none());
    let is_own = matches!(kind, Some(Distinctions | Signatures | Specialties))
        || matches!(kind, Some(NamedSet(_))) && !is_lacked;
    let spelt = match kind {
        _ if is_harm && name.eq_ignore_ascii_case(field) => String::new(),
        Some(Trauma) if !words(&name).iter().any(|it| it == "trauma") => {
            quoted(&format!("{name} trauma"))
        }
        _ if known.standard(&name).is_some() && !is_own => name.clone(),
        _ => quoted(&name),
    };
    let is_blank = die.is_empty() && (is_harm || sheet.vocabulary.lists(&name));
    if !is_blank {
        say(sheet, format!("{field}: {spelt} {die} {skill}"))?;
    }
    let (under, skill) = match kind {
        Some(Skills | ListedSet(_)) => ("Specialties", format!("({spelt})")),
        // Such as the powers of a power set.
        _ if known.book.is_prime() && !is_harm => (field, String::new()),
        _ => ("", String::new()),
    };
    details(rated, &name, under, &skill, known, sheet)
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
