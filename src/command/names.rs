//! Matching what was typed against names.

use super::{ParseError, ParseResult, parser::unquote};
use crate::rules::fold;

/// How many of the names that fit a message lists.
const MOST_LISTED: usize = 8;

/// Things that can be named, each under its name.
pub(super) type Named<T> = Vec<(String, T)>;

/// Whether `typed` is the start of `name`, or of any word in it.
pub fn fits(typed: &str, name: &str) -> bool {
    let (typed, name) = (fold(typed), fold(name));
    let mut previous = ' ';
    name.char_indices().any(|(at, c)| {
        !std::mem::replace(&mut previous, c).is_alphanumeric() && name[at..].starts_with(&typed)
    })
}

/// The one thing that `typed` names. `what` finishes "No …".
pub(super) fn find<T>(typed: &str, what: &str, mut named: Named<T>) -> ParseResult<T> {
    match place(typed, &named)? {
        Some(place) => Ok(named.swap_remove(place).1),
        None => Err(none_fits(typed, what, &named)),
    }
}

pub(super) fn try_find<T>(typed: &str, mut named: Named<T>) -> ParseResult<Option<T>> {
    Ok(place(typed, &named)?.map(|place| named.swap_remove(place).1))
}

/// Like [`try_find`] over several lists: a whole name in any wins, and otherwise the first list with a fit does.
pub(super) fn try_find_ranked<T, const N: usize>(
    typed: &str,
    lists: [Named<T>; N],
) -> ParseResult<Option<T>> {
    let has_whole = |named: &Named<T>| whole(typed, named).is_some();
    let first = lists.iter().position(has_whole).unwrap_or(0);
    lists.into_iter().skip(first).find_map(|named| try_find(typed, named).transpose()).transpose()
}

pub(super) fn none_fits<T>(typed: &str, what: &str, named: &Named<T>) -> ParseError {
    let typed = unquote(typed);
    ParseError(match nearest(&typed, named.iter().map(|(name, _)| name.as_str())) {
        _ if typed.is_empty() => format!("Name the {what}"),
        Some(nearest) => {
            format!("No {what} fits \"{}\"; the nearest is {nearest}", excerpt(&typed))
        }
        None => format!("No {what} fits \"{}\"; there is none yet", excerpt(&typed)),
    })
}

/// A whole name wins, the first if there are several. Otherwise the start of a word will do, if only one name fits.
fn place<T>(typed: &str, named: &Named<T>) -> ParseResult<Option<usize>> {
    let plain = plain(typed);
    if plain.is_empty() {
        return Ok(None);
    }
    if let Some(place) = whole(typed, named) {
        return Ok(Some(place));
    }
    let mut names: Vec<&str> = Vec::new();
    for (name, _) in named.iter().filter(|(name, _)| fits(&plain, name)) {
        if names.len() <= MOST_LISTED && !names.contains(&name.as_str()) {
            names.push(name);
        }
    }
    let [listed @ .., last] = &names[..] else { return Ok(None) };
    if listed.is_empty() {
        return Ok(named.iter().position(|(name, _)| name == last));
    }
    let last = if listed.len() == MOST_LISTED { "more".to_owned() } else { excerpt(last) };
    let listed: Vec<String> = listed.iter().map(|name| excerpt(name)).collect();
    Err(ParseError(format!(
        "\"{}\" fits {} and {last}; type more of one",
        excerpt(&plain),
        listed.join(", ")
    )))
}

/// Where the name is that `typed` spells in full.
pub(super) fn whole<T>(typed: &str, named: &Named<T>) -> Option<usize> {
    let place = |wanted: String| named.iter().position(|(name, _)| fold(name) == wanted);
    place(fold(&plain(typed))).or_else(|| place(fold(typed.trim())))
}

fn plain(typed: &str) -> String {
    unquote(typed).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(&excerpt(typed));
    let closeness = |name: &str| {
        let name = fold(&excerpt(name));
        name.split(' ')
            .chain([name.as_str()])
            .map(|word| strsim::jaro_winkler(&typed, word))
            .fold(0.0, f64::max)
    };
    names
        .map(|name| (closeness(name), name))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// Enough of someone's text to recognise it by in a message of one line.
pub(super) fn excerpt(text: &str) -> String {
    let mut short: String =
        text.chars().take(40).map(|c| if c == '\n' { ' ' } else { c }).collect();
    short.extend(text.chars().nth(40).map(|_| '…'));
    short
}
