//! A whole line: its prefix, its verb, and the request that it reads as.

use super::{
    argument::Context,
    catalogue::available,
    names, parser,
    request::{GM_ONLY, Request},
    signature::Verb,
};
use crate::{
    campaign::view::View,
    table::{
        RuleSet, clean, excerpt,
        form::{ParseError, ParseResult},
        limits,
    },
};

pub fn parse(text: &str, view: &View) -> Result<Request, ParseError> {
    if text.len() > 4 * limits::COMMAND || text.chars().count() > limits::COMMAND {
        return Err(ParseError(format!(
            "A command is at most {} characters; shorten it",
            limits::COMMAND
        )));
    }
    let text = clean(text);
    let (public, text) = split_public(&text);
    let (secret, verb, rest) = split_verb(text);
    if public && secret {
        return Err(ParseError("A command is `public` or `secret`; leave one out".into()));
    }
    let verb = find_verb(verb, view)?;
    if secret && !verb.may_be_secret() {
        let verbs: Vec<_> =
            available(view.rules).filter(Verb::may_be_secret).map(|it| it.about.name).collect();
        return Err(ParseError(format!("`secret` goes only before {}", verbs.join(", "))));
    }
    if view.is_public() && (secret || public || verb.about.is_gm_only) {
        return Err(ParseError(GM_ONLY.into()));
    }
    let context = Context { secret, ..Context::default() };
    let mut line = parser::Parser { view, verb: &verb, rest, context, dice: None };
    let request = verb.read(&mut line)?;
    match line.rest.trim() {
        "" if public => Ok(request.publicly()),
        "" => Ok(request),
        extra => Err(line.usage(&format!("Did not expect \"{}\"", excerpt(extra)))),
    }
}

/// The lines of a script that are commands.
pub fn script_lines(script: &str) -> impl Iterator<Item = &str> {
    script.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Whether a line is one that a shared screen refuses, as far as it has been typed.
pub fn is_gm_only(text: &str, view: &View) -> bool {
    let (verb, _) = parser::first_word(text);
    is_prefix(verb) || verb_called(verb, view).is_some_and(|it| it.about.is_gm_only)
}

/// Whether the command lists dice, and so may have odds.
pub fn takes_dice(text: &str, view: &View) -> bool {
    verb_called(split_verb(split_public(text).1).1, view).is_some_and(|it| it.about.takes_dice)
}

fn is_prefix(word: &str) -> bool {
    ["secret", "public"].iter().any(|prefix| word.eq_ignore_ascii_case(prefix))
}

/// Whether the command starts with `public`, and the rest.
pub(super) fn split_public(text: &str) -> (bool, &str) {
    match text.trim_start().split_once(char::is_whitespace) {
        Some((word, rest)) if word.eq_ignore_ascii_case("public") => (true, rest),
        _ => (false, text),
    }
}

/// Whether the command is secret, its verb, and the rest.
pub(super) fn split_verb(text: &str) -> (bool, &str, &str) {
    match parser::first_word(text) {
        (word, rest) if word.eq_ignore_ascii_case("secret") && !rest.is_empty() => {
            let (verb, rest) = parser::first_word(rest);
            (true, verb, rest)
        }
        (verb, rest) => (false, verb, rest),
    }
}

pub(super) fn verb_called(word: &str, view: &View) -> Option<Verb> {
    available(view.rules).find(|command| is_called(command, word))
}

fn is_called(command: &Verb, word: &str) -> bool {
    command.names().any(|name| name.eq_ignore_ascii_case(word))
}

/// Saying why there is none looks through every game's commands, which is too slow for each key.
fn find_verb(verb: &str, view: &View) -> ParseResult<Verb> {
    verb_called(verb, view).ok_or_else(|| {
        let nearest = names::nearest(verb, available(view.rules).map(|command| command.about.name));
        ParseError(match nearest {
            _ if verb.is_empty() => {
                "Type a command, such as `note`; `stakes commands` lists them".into()
            }
            _ if is_prefix(verb) => {
                format!("`{verb}` goes once, before a command such as `note`")
            }
            _ if RuleSet::ALL.into_iter().flat_map(available).any(|it| is_called(&it, verb)) => {
                format!(
                    "`{verb}` is not a command in {}; `stakes commands` lists them",
                    view.rules.title()
                )
            }
            Some(nearest) => {
                format!("There is no command \"{}\"; did you mean `{nearest}`?", excerpt(verb))
            }
            None => "There is no such command; `stakes commands` lists them".into(),
        })
    })
}
