//! The command for counters.

use super::{
    Arg, Command, Form, Offer, Typing,
    args::{amount, people, secret},
    argument::{Place, Scope},
    parser::{Parser, last_word, new_name, split_once},
};
use crate::rules::{Action, Amount, Count, Id, Name};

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
    let kept = |Scope { view, context }: Scope<'_>| {
        let counters = view.counters_of(context.subject);
        counters.map(|it| Offer::new(&it.name, it.name.clone()).detail(it.value)).collect()
    };
    Arg::suggested("name", Place::Rest, Typing::Name, new_name, kept).reading(|line| {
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
        new_name(name.trim_end_matches(','))
    })
}
