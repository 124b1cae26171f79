//! Matching what was typed against names.

use super::{Mistake, Parsed, line::unquote};
use crate::rules::fold;

/// Things that can be named, each under its name.
pub(super) type Named<T> = Vec<(String, T)>;

/// Whether `typed` is the start of `name`, or of any word in it.
pub fn fits(typed: &str, name: &str) -> bool {
    let (typed, name) = (fold(typed), fold(name));
    let mut previous = ' ';
    name.char_indices()
        .any(|(at, c)| !std::mem::replace(&mut previous, c).is_alphanumeric() && name[at..].starts_with(&typed))
}

/// The one thing that `typed` names. `what` finishes "No …".
pub(super) fn find<T>(typed: &str, what: &str, named: Named<T>) -> Parsed<T> {
    let hint = match nearest(&unquote(typed), named.iter().map(|(name, _)| name.as_str())) {
        Some(nearest) => format!("the nearest is {nearest}"),
        None => "there is none yet".to_owned(),
    };
    try_find(typed, named)?.ok_or_else(|| match typed.trim() {
        "" => Mistake(format!("Name the {what}")),
        typed => Mistake(format!("No {what} fits \"{}\"; {hint}", excerpt(&unquote(typed)))),
    })
}

/// A whole name wins, the first if there are several. Otherwise the start of a word will do, if only one name fits.
pub(super) fn try_find<T>(typed: &str, mut named: Named<T>) -> Parsed<Option<T>> {
    let plain = unquote(typed).split_whitespace().collect::<Vec<_>>().join(" ");
    if plain.is_empty() {
        return Ok(None);
    }
    let whole = |wanted: String| named.iter().position(|(name, _)| fold(name) == wanted);
    if let Some(place) = whole(fold(&plain)).or_else(|| whole(fold(typed.trim()))) {
        return Ok(Some(named.swap_remove(place).1));
    }
    named.retain(|(name, _)| fits(&plain, name));
    if named.iter().any(|(name, _)| *name != named[0].0) {
        let mut names: Vec<String> = named.iter().take(8).map(|(name, _)| excerpt(name)).collect();
        let last = if named.len() > 8 { "more".to_owned() } else { names.pop().unwrap_or_default() };
        return Err(Mistake(format!("\"{}\" fits {} and {last}; type more of one", excerpt(&plain), names.join(", "))));
    }
    Ok(named.into_iter().next().map(|(_, thing)| thing))
}

pub(super) fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(&excerpt(typed));
    let closeness = |name: &str| {
        let name = fold(&excerpt(name));
        name.split(' ').chain([name.as_str()]).map(|word| strsim::jaro_winkler(&typed, word)).fold(0.0, f64::max)
    };
    names.map(|name| (closeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// Enough of someone's text to recognise it by in a message of one line.
pub(super) fn excerpt(text: &str) -> String {
    let mut short: String = text.chars().take(40).map(|c| if c == '\n' { ' ' } else { c }).collect();
    short.extend(text.chars().nth(40).map(|_| '…'));
    short
}
