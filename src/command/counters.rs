//! The command for counters.

use super::{
    Arg, Command, Form, Offer, ParseError, ParseResult, Typing,
    args::{amount, people, secret},
    argument::{Place, Scope},
    parser::{Parser, last_word, new_name, split_once},
};
use crate::{
    campaign::view::View,
    table::{Action, Amount, Count, Id, Name, TrackerKind},
};

/// Stands for the team in the list of owners.
const TEAM_KEY: char = '0';

type CountArgs = (Arg<Option<Id>>, Arg<Name>, Arg<Amount>, Arg<bool>);

pub fn count() -> Command<CountArgs> {
    let mut amount = amount().usage(" AMOUNT");
    amount.syntax.place = Place::Suffix;
    Command::new(
        "count",
        "change or start a counter, a character's or the team's",
        (owner(), name(), amount, secret()),
        |(owner, name, amount, secret)| Action::Count(Count { owner, name, amount, secret }),
    )
}

/// A character, or `team`.
fn owner() -> Arg<Option<Id>> {
    let read = |line: &mut Parser<'_>| match split_once(line.rest, ':') {
        Some((who, rest)) if who.trim().eq_ignore_ascii_case("team") => {
            line.rest = rest;
            Ok(None)
        }
        Some(_) => line.who().map(Some),
        None => Err(line.usage("Say whose it is, a character's or `team`, before a colon")),
    };
    let ask = |scope: Scope<'_>| {
        let team = Offer::new("team", None).key(Some(TEAM_KEY));
        let cast = people(scope.view, |_| true).into_iter().map(|it| it.map(Some));
        Form::choose("whose", [team].into_iter().chain(cast))
    };
    Arg::new("WHO", Place::Subject, read, ask).telling(|who, it| it.subject = *who)
}

fn name() -> Arg<Name> {
    let ask = |Scope { view, context }: Scope<'_>| {
        let owner = context.subject;
        let kept = view.counters_of(owner);
        let kept = kept.map(|it| Offer::new(&it.name, it.name.clone()).detail(it.reading()));
        Form::typed("name", Typing::Name, kept, move |typed, view| owned_name(typed, owner, view))
    };
    let read = |line: &mut Parser<'_>| {
        let typed = line.something()?;
        let (mut name, amount) = last_word(typed);
        // "Debt + 1" has its sign apart.
        if let (before, "+" | "-" | "−") = last_word(name) {
            name = before;
        }
        if name.is_empty() || !amount.ends_with(|c: char| c.is_ascii_digit()) {
            return Err(line.usage("Give its name, and then +1, -1 or a number"));
        }
        line.rest = &typed[name.len()..];
        owned_name(name.trim_end_matches(','), line.context.subject, line.view)
    };
    Arg::new("NAME", Place::Rest, read, ask)
}

/// A name that is the team's starts no counter for a character, nor the other way round.
fn owned_name(typed: &str, owner: Option<Id>, view: &View) -> ParseResult<Name> {
    let (name, packs) = (new_name(typed)?, &view.controls.packs);
    let is_theirs = view.counters_of(owner).any(|it| it.name.is(&name));
    let rule = if owner.is_some() { packs.counter(None, &name) } else { packs.own_counter(&name) };
    let mut namesakes = view.trackers_of(TrackerKind::Counter).filter(|it| it.name.is(&name));
    let is_astray = namesakes.any(|it| it.owner.is_some() != owner.is_some())
        || rule.is_some_and(|it| !it.secret);
    match owner {
        _ if is_theirs || !is_astray => Ok(name),
        Some(_) => Err(ParseError(format!("{name} is the team's; count it with `team:`"))),
        None => Err(ParseError(format!("{name} is a character's; say whose, in place of `team`"))),
    }
}
