//! The JSON that Cortex Toolkit exports, respelt as the lines of a stat block.

use super::*;

/// Keys that hold the toolkit's own bookkeeping and layout, and nothing about the character.
const HOUSEKEEPING: &str = "$schema version id created modified dateCreated dateModified \
    dateTouched isTemplate portrait custom view style location hinder nounSingular nounPlural";
/// What it fills a box with until someone writes there.
const PLACEHOLDERS: &str = "|Name|Description|Trait description|Trait set description|\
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
        say(sheet, "Game: Firefly".to_owned())?;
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
        Some(it) if it.lists_traits() || matches!(it, Field::Assets | Field::Complications) => {
            &title
        }
        // Harm, which must not be offered as a help.
        _ if words(&title).iter().any(|it| is_among(it, "stress trauma")) => "",
        _ => "Traits",
    };
    for (key, value) in fields(set) {
        match key {
            "name" => {}
            "traits" => {
                list(value).iter().try_for_each(|it| read_trait(it, field, &title, None, sheet))?
            }
            "sfx" => list(value).iter().try_for_each(|it| trigger(it, "", sheet))?,
            _ => sheet.keep(0, &format!("{title}: {}", said(value))),
        }
    }
    Ok(())
}

/// Takes a trait, or a specialty of `skill`. `owner` is what the notes call its list.
fn read_trait(
    rated: &Value,
    field: &str,
    owner: &str,
    skill: Option<&str>,
    sheet: &mut SheetReader,
) -> Result<()> {
    let name = said(&rated["name"]);
    let die = match list(&rated["dice"]) {
        [] => said(&rated["value"]),
        _ => said(&rated["dice"]),
    };
    let is_unrated = die.is_empty() || number(&die) == Some(0);
    let die = any_die(&die).map(|it| it.to_string());
    if name.is_empty() || field.is_empty() || (die.is_none() && !is_unrated) {
        fields(rated).next().inspect(|_| sheet.keep(0, &format!("{owner}: {}", said(rated))));
        return sheet.check();
    }
    let is_skill = Field::of(field) == Some(Field::Skills);
    let is_own = matches!(
        Field::of(field),
        Some(Field::Distinctions | Field::Signatures | Field::Specialties)
    );
    let spelt = if is_standard(&name) && !is_own { name.clone() } else { quoted(&name) };
    let skill = skill.map(|it| format!("({it})")).unwrap_or_default();
    say(sheet, format!("{field}: {spelt} {} {skill}", die.unwrap_or_default()))?;
    for (key, value) in fields(rated) {
        match key {
            "name" | "value" | "dice" => {}
            "sfx" => list(value).iter().try_for_each(|it| trigger(it, &name, sheet))?,
            "traits" | "subtraits" if is_skill => list(value)
                .iter()
                .try_for_each(|it| read_trait(it, "Specialties", &name, Some(&spelt), sheet))?,
            _ => sheet.keep(0, &format!("{name}: {}", said(value))),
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
    let on = if on.is_empty() { "nothing".to_owned() } else { quoted(on) };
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
        let is_blank = match value {
            Value::Array(values) => values.is_empty(),
            Value::Object(fields) => fields.is_empty(),
            _ => said(value).is_empty() || *value == false || (key == "value" && *value == 0),
        };
        !is_blank && !is_among(key, HOUSEKEEPING)
    })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Any value as plain words.
fn said(value: &Value) -> String {
    match value {
        Value::String(text) if !PLACEHOLDERS.split('|').any(|it| it == text.trim()) => plain(text),
        Value::Null | Value::String(_) => String::new(),
        Value::Array(values) => values.iter().map(said).collect::<Vec<_>>().join("; "),
        Value::Object(_) => {
            let parts = fields(value).map(|(key, value)| match key {
                "name" | "description" => said(value),
                "value" if value.is_number() => format!("d{value}"),
                _ => format!("{key} {}", said(value)),
            });
            parts.collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}
