//! Handing a text to the reader of its kind, and telling its kind.

use super::{
    characters::sheets,
    error::{Error, Result},
    foreign,
    found::{Found, ImportKind},
    pack::{PackText, looks_like_a_pack},
    prep::{Document, Reading},
    setting::Setting,
    table,
    text::{json_in, normalised},
};
use crate::table::{RuleSet, digest, fold};

/// `fallback_name` is for a sheet or table that gives none, and is usually the file's.
pub fn read(
    text: &str,
    setting: impl Into<Setting>,
    kind: ImportKind,
    fallback_name: &str,
) -> Result<Found> {
    let (text, setting) = (normalised(text)?, setting.into());
    if kind == ImportKind::Pack {
        return PackText::read(&text).found(&setting);
    }
    if looks_like_a_pack(&text) {
        return Err(Error::new("This looks like a pack; import it as one"));
    }
    let json = json_in(&text)?;
    match kind {
        ImportKind::Prep if json.is_some() => Err(Error::unread("Prep in JSON")),
        ImportKind::Prep => {
            Document::parse(&text, setting.rules).read(&setting, fallback_name)?.found(&setting)
        }
        ImportKind::Table => table::read(&text, json.as_ref(), fallback_name),
        _ if says_it_is_prep(&text, setting.rules) => Err(Error::new(
            "This has scenes or handouts, and so is an evening's prep; import it with --as prep",
        )),
        _ => sheets(&text, json.as_ref(), setting, kind)?.finish(fallback_name),
    }
}

/// Reads a text as what it plainly is. `None` if the GM has to say, as for a sheet that names
/// neither its player nor its kind: taking a villain for crew would show players her sheet.
pub fn recognise(
    text: &str,
    setting: impl Into<Setting>,
    fallback_name: &str,
) -> Result<Option<(ImportKind, Found)>> {
    let (text, setting) = (normalised(text)?, setting.into());
    if looks_like_a_pack(&text) {
        return Ok(Some((ImportKind::Pack, PackText::read(&text).found(&setting)?)));
    }
    let json = json_in(&text)?;
    let document = Document::parse(if json.is_none() { &text } else { "" }, setting.rules);
    let reading = document.read(&setting, fallback_name);
    let as_prep =
        |reading: Result<Reading>| Ok(Some((ImportKind::Prep, reading?.found(&setting)?)));
    let has_rolls = json.is_some() || table::has_rolls(&text);
    // A roll table may stand under a quotation, and a sheet may well have one.
    let scenes =
        reading.as_ref().map_or(0, |it| if has_rolls { it.peopled_scenes() } else { it.scenes() });
    if scenes > 1 || document.says_it_is_prep() {
        return as_prep(reading);
    }
    match sheets(&text, json.as_ref(), setting.clone(), ImportKind::Pc) {
        Ok(cast) if cast.has_sheet() && cast.says_whose() => {
            Ok(Some((ImportKind::Pc, cast.finish(fallback_name)?)))
        }
        _ if scenes > 0 => as_prep(reading),
        // A table's heading or a line of notes, such as "Weather d4", reads as a trait.
        Ok(cast)
            if cast.has_sheet()
                && (cast.names_a_game() || !has_rolls && document.headings() < 4) =>
        {
            cast.finish(fallback_name).map(|_| None)
        }
        other if has_rolls => match table::read(&text, json.as_ref(), fallback_name) {
            Ok(found) => Ok(Some((ImportKind::Table, found))),
            Err(error) => Err(other.err().unwrap_or(error)),
        },
        // YAML has comments that read as headings.
        _ if document.headings() > 1 && foreign::refuse(&text, ImportKind::Table).is_ok() => {
            as_prep(reading)
        }
        other => other.map(|_| None),
    }
}

/// Prep as it was understood, with whatever faults it has.
pub fn read_prep(text: &str, setting: &Setting, name: &str) -> Result<Reading> {
    let text = normalised(text)?;
    match json_in(&text)? {
        Some(_) => Err(Error::unread("Prep in JSON")),
        None => Document::parse(&text, setting.rules).read(setting, name),
    }
}

/// What a campaign remembers of a file of prep, to tell when it has changed.
pub fn digest_of(text: &str) -> Option<String> {
    normalised(text).ok().map(|text| digest(&text))
}

fn says_it_is_prep(text: &str, rules: RuleSet) -> bool {
    let folded = fold(text);
    (folded.contains("scene") || folded.contains("handout"))
        && Document::parse(text, rules).says_it_is_prep()
}
