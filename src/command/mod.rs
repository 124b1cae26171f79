//! The command language: one table of commands, and parsing, name matching and completion from it.
//!
//! Invariant: names are matched against a [`View`], so a command can name only what its audience can see. Nothing is
//! guessed, and no word is dropped.

mod common;
mod complete;
mod firefly;
mod form;
mod names;
mod parser;
mod pool;
mod reference;
mod sheets;
mod slots;
mod table;
mod xx24;

pub use complete::{Completion, complete};
pub use form::{Field, Form};
pub use names::fits;
pub use parser::{parse_dice, parse_die, quote};
pub use pool::parse_real;
pub use reference::reference;
pub use sheets::rollable;
pub use slots::{Input, Pick};
pub use table::{COMMANDS, Command, Group, Secrecy};

use crate::{
    rules::{self, Action, clean, limits},
    view::View,
};

/// How shared mode refuses what is secret.
pub const GM_ONLY: &str = "That is for the GM's eyes; leave shared mode first (P)";

/// What a command, key or menu asks of a session.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Act(Box<Action>),
    Undo,
    Redo,
    /// Back to just after this entry, or to the start of the scene.
    Rewind(Option<u64>),
}

/// Why a command was not understood, and what to do instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub String);

type ParseResult<T> = Result<T, ParseError>;

pub fn parse(text: &str, view: &View) -> Result<Request, ParseError> {
    if text.len() > 4 * limits::COMMAND || text.chars().count() > limits::COMMAND {
        return Err(ParseError(format!(
            "A command is at most {} characters; shorten it",
            limits::COMMAND
        )));
    }
    let text = clean(text);
    let (secret, verb, rest) = split_verb(&text);
    let command = find_verb(verb, view)?;
    if secret && command.secrecy != Secrecy::Optional {
        let verbs = available(view).filter(|it| it.secrecy == Secrecy::Optional).map(|it| it.name);
        return Err(ParseError(format!(
            "`secret` goes only before {}",
            verbs.collect::<Vec<_>>().join(", ")
        )));
    }
    if view.is_public() && (secret || command.secrecy == Secrecy::Always) {
        return Err(ParseError(GM_ONLY.into()));
    }
    let mut line = parser::Parser { view, command, rest, secret };
    let request = (command.parse)(&mut line)?;
    match line.rest.trim() {
        "" => Ok(request),
        extra => Err(line.usage(&format!("Did not expect \"{}\"", names::excerpt(extra)))),
    }
}

/// The lines of a script that are commands.
pub fn script_lines(script: &str) -> impl Iterator<Item = &str> {
    script.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The commands of this campaign's game.
pub fn available(view: &View) -> impl Iterator<Item = &'static Command> + use<> {
    let rules = view.rules();
    COMMANDS.iter().filter(move |command| command.game.is_none_or(|game| game == rules))
}

/// Whether the command is secret, its verb, and the rest.
fn split_verb(text: &str) -> (bool, &str, &str) {
    match parser::first_word(text) {
        (word, rest) if word.eq_ignore_ascii_case("secret") && !rest.is_empty() => {
            let (verb, rest) = parser::first_word(rest);
            (true, verb, rest)
        }
        (verb, rest) => (false, verb, rest),
    }
}

fn find_verb(verb: &str, view: &View) -> ParseResult<&'static Command> {
    let is_called =
        |command: &&Command| command.names().any(|name| name.eq_ignore_ascii_case(verb));
    available(view).find(is_called).ok_or_else(|| {
        let nearest = names::nearest(verb, available(view).map(|command| command.name));
        ParseError(match nearest {
            _ if verb.is_empty() => {
                "Type a command, such as `note`; `stakes commands` lists them".into()
            }
            _ if verb.eq_ignore_ascii_case("secret") => {
                "`secret` goes once, before a command such as `note`".into()
            }
            _ if COMMANDS.iter().any(|it| is_called(&it)) => {
                format!(
                    "`{verb}` is not a command in {}; `stakes commands` lists them",
                    view.rules().title()
                )
            }
            Some(nearest) => format!(
                "There is no command \"{}\"; did you mean `{nearest}`?",
                names::excerpt(verb)
            ),
            None => "There is no such command; `stakes commands` lists them".into(),
        })
    })
}

fn act(action: impl Into<Action>) -> ParseResult<Request> {
    Ok(Request::from(action.into()))
}

impl From<Action> for Request {
    fn from(action: Action) -> Self {
        Self::Act(Box::new(action))
    }
}

impl From<rules::TextError> for ParseError {
    fn from(error: rules::TextError) -> Self {
        Self(match error {
            rules::TextError::Empty => "A name or some text is missing; type one".into(),
            rules::TextError::TooLong { most } => {
                format!("That is past the limit of {most} characters; shorten it")
            }
        })
    }
}
