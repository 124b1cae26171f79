//! Matching what was typed against names.

use std::iter;

use super::{ParseError, ParseResult};
use crate::table::{Name, excerpt, fold, lexer::Syntax, spelling};

/// How many of the names that fit a message lists.
const MOST_LISTED: usize = 8;

/// Things that can be named, each under its name.
pub(crate) type Named<T> = Vec<(String, T)>;

/// Whether `typed` is the start of `name`, or of any word in it.
pub fn fits(typed: &str, name: &str) -> bool {
    word_starts(&fold(typed), &fold(name)).next().is_some()
}

/// How well `typed` fits a name, the lowest best: as all of it, as a whole word, or as the start of
/// one.
pub fn closeness(typed: &str, name: &str) -> Option<u8> {
    let (typed, name) = (fold(typed), fold(name));
    let is_word = |at: usize| !name[at + typed.len()..].starts_with(char::is_alphanumeric);
    word_starts(&typed, &name)
        .map(|at| if typed == name { 0 } else { 2 - u8::from(is_word(at)) })
        .min()
}

/// Each place where a word of `name` starts with `typed`. Both are folded.
fn word_starts(typed: &str, name: &str) -> impl Iterator<Item = usize> {
    let after =
        move |from: usize| Some(from + name[from..].find(typed)?).filter(|&at| at < name.len());
    let all = iter::successors(after(0), move |&at| after(name.ceil_char_boundary(at + 1)));
    all.filter(|&at| !name[..at].ends_with(char::is_alphanumeric))
}

/// The one thing that `typed` names. `what` finishes "No …".
pub(crate) fn find<T>(typed: &str, what: &str, mut named: Named<T>) -> ParseResult<T> {
    match place(typed, &named)? {
        Some(place) => Ok(named.swap_remove(place).1),
        None => Err(none_fits(typed, what, &named)),
    }
}

pub(crate) fn try_find<T>(typed: &str, mut named: Named<T>) -> ParseResult<Option<T>> {
    Ok(place(typed, &named)?.map(|place| named.swap_remove(place).1))
}

/// Like [`try_find`] over several lists: a whole name in any wins, and otherwise the first list
/// with a fit does.
pub(crate) fn try_find_ranked<T, const N: usize>(
    typed: &str,
    lists: [Named<T>; N],
) -> ParseResult<Option<T>> {
    let has_whole = |named: &Named<T>| whole(typed, named).is_some();
    let first = lists.iter().position(has_whole).unwrap_or(0);
    lists.into_iter().skip(first).find_map(|named| try_find(typed, named).transpose()).transpose()
}

pub(crate) fn none_fits<T>(typed: &str, what: &str, named: &Named<T>) -> ParseError {
    let typed = Syntax::Command.literal(typed);
    ParseError(match nearest(&typed, named.iter().map(|(name, _)| name.as_str())) {
        _ if typed.is_empty() => format!("Name the {what}"),
        Some(nearest) => {
            format!("No {what} fits \"{}\"; the nearest is {nearest}", excerpt(&typed))
        }
        None => format!("No {what} fits \"{}\"; there is none yet", excerpt(&typed)),
    })
}

/// A whole name wins, the first if there are several. Otherwise the start of a word will do, if
/// only one name fits.
fn place<T>(typed: &str, named: &Named<T>) -> ParseResult<Option<usize>> {
    let plain = plain(typed);
    if plain.is_empty() {
        return Ok(None);
    }
    if let Some(place) = whole(typed, named) {
        return Ok(Some(place));
    }
    let mut names: Vec<&str> = Vec::new();
    // With the first Thug gone, "thug 1" is nobody, and not the start of Thug 10.
    let is_longer_number = |name: &str| {
        plain.ends_with(" 1")
            && name.ends_with(|c: char| c.is_ascii_digit())
            && !name.ends_with(" 1")
    };
    for (name, _) in named.iter().filter(|(name, _)| fits(&plain, name) && !is_longer_number(name))
    {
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

/// Where the name is that `typed` spells in full. Between two that differ by an accent, the exact
/// spelling decides. The first of a numbered group has no number, and answers to 1.
pub(crate) fn whole<T>(typed: &str, named: &Named<T>) -> Option<usize> {
    let place = |typed: &str| {
        let mut alike = (0..named.len()).filter(|&place| Name::same(&named[place].0, typed));
        let spelled = alike.clone().find(|&place| spelling(&named[place].0) == spelling(typed));
        spelled.or_else(|| alike.next())
    };
    let plain = plain(typed);
    place(&plain).or_else(|| place(typed.trim())).or_else(|| first_of_group(&plain, named))
}

fn first_of_group<T>(typed: &str, named: &Named<T>) -> Option<usize> {
    let stem = typed.strip_suffix(" 1")?;
    let leads_a_group = |name: &str| {
        named.iter().any(|(other, _)| {
            other.strip_prefix(name).is_some_and(|rest| rest.trim_start().parse::<u32>().is_ok())
        })
    };
    let is_first = |name: &str| {
        Name::same(name, stem)
            || (!name.ends_with(|c: char| c.is_ascii_digit())
                && fits(stem, name)
                && leads_a_group(name))
    };
    let mut firsts = named.iter().enumerate().filter(|(_, (name, _))| is_first(name));
    firsts.next().filter(|_| firsts.next().is_none()).map(|(place, _)| place)
}

pub(super) fn plain(typed: &str) -> String {
    Syntax::Command.literal(typed).split_whitespace().collect::<Vec<_>>().join(" ")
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
