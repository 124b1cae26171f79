//! Making a character from a typed name, now or for a prepared scene.

use super::{
    Arg, Command, Form, ParseResult,
    args::name,
    argument::{Place, Scope},
    parser::{Parser, new_name},
};
use crate::{
    campaign::view::View,
    table::{Action, Draft, Name, Prep, Role, RuleSet},
};

pub(crate) fn new_character(
    verb: &'static str,
    help: &'static str,
    role: Role,
    rules: RuleSet,
) -> Command<(Arg<Draft>,)> {
    let blank = move |name, view: &View| Draft::under(&view.controls.packs, name, role, rules);
    let read = move |line: &mut Parser<'_>| Ok(blank(name("name").read(line)?, line.view));
    let ask = move |scope: Scope<'_>| {
        name("name").ask(scope).and_then(scope.view, move |it, view| Form::Done(blank(it, view)))
    };
    let draft = Arg::new("NAME", Place::Rest, read, ask);
    Command::new(verb, help, (draft,), |(draft,)| Action::Add(vec![draft]))
}

pub(crate) fn new_member(typed: &str, role: Role, view: &View) -> ParseResult<Prep> {
    casting(typed, |name| Ok(Prep::New(vec![Draft::new(new_name(name)?, role, view.rules)])))
}

/// "(hidden)" may follow the name, as it does in a file.
pub(super) fn casting(
    typed: &str,
    read: impl FnOnce(&str) -> ParseResult<Prep>,
) -> ParseResult<Prep> {
    let is_hidden = |mark: &str| ["hidden)", "secret)"].iter().any(|it| Name::same(it, mark));
    match typed.trim().rsplit_once('(').filter(|(_, mark)| is_hidden(mark)) {
        Some((name, _)) => Ok(Prep::Unseen(Box::new(read(name.trim())?))),
        None => read(typed),
    }
}
