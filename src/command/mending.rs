//! Commands that mend the past.

use super::{
    Arg, Command, Form, Listing, Offer, ParseResult, Request,
    argument::{Place, Scope},
    parser::{Parser, after_word, first_word, keyword, last_word, number},
};
use crate::campaign::{
    history::Mending,
    view::{LogLine, View},
};

/// One way to mend the past: its verb, how the rest is read, and the offers that a form has.
type Way = (&'static str, Read, fn(&View) -> Vec<Offer<Mending>>);
type Read = fn(&str) -> ParseResult<Mending>;

const REVERT: Way = ("revert", read_revert, reverts);
const REOPEN: Way = ("reopen", read_reopen, reopenings);
const REWIND: Way = ("rewind", read_rewind, rewinds);

pub fn revert() -> Command<(Arg<Mending>,)> {
    let help = "take back one entry of the log, or a whole roll, and keep what followed";
    command(REVERT, "[roll] ENTRY", help)
}

pub fn reopen() -> Command<(Arg<Mending>,)> {
    command(REOPEN, "ENTRY", "open a settled roll again, with its dice as they lay")
}

pub fn rewind() -> Command<(Arg<Mending>,)> {
    let help = "go back to just after an entry of the log, or to the start of the scene";
    command(REWIND, "[ENTRY] [keeping|losing prep]", help)
}

pub fn preview() -> Command<(Arg<Mending>,)> {
    let ways = [REVERT, REOPEN, REWIND];
    let read = move |line: &mut Parser<'_>| {
        let (verb, rest) = first_word(line.something()?);
        keyword(verb, "command to preview", &ways.map(|(verb, read, _)| (verb, read)))?(rest)
    };
    let ask = move |Scope { view, .. }: Scope<'_>| {
        Form::choose("command", ways.map(|(verb, _, offers)| Offer::new(verb, offers)))
            .and_then(view, |offers, view| Form::choose("entry", offers(view)))
    };
    let help = "say what a revert, a reopen or a rewind would change, and change nothing";
    let mending = Arg::new("COMMAND", Place::Rest, read, ask);
    Command::new("preview", help, (mending,), |(mending,)| Request::Preview(mending))
}

fn command((verb, read, offers): Way, usage: &str, help: &'static str) -> Command<(Arg<Mending>,)> {
    let read = move |line: &mut Parser<'_>| match read(line.take()) {
        Err(error) => Err(line.usage(&error.0)),
        mending => mending,
    };
    let ask = move |scope: Scope<'_>| Form::choose("entry", offers(scope.view));
    let mending = Arg::new(usage, Place::Rest, read, ask);
    Command::new(verb, help, (mending,), |(mending,)| Request::Mend(mending))
}

fn read_revert(typed: &str) -> ParseResult<Mending> {
    match after_word(typed, "roll") {
        Some(typed) => entry(typed).map(Mending::RevertRoll),
        None => entry(typed).map(Mending::Revert),
    }
}

fn read_reopen(typed: &str) -> ParseResult<Mending> {
    entry(typed).map(Mending::Reopen)
}

fn read_rewind(typed: &str) -> ParseResult<Mending> {
    let (rest, last) = last_word(typed);
    let (rest, verb) = last_word(rest);
    let choice = [("keeping", true), ("losing", false)]
        .into_iter()
        .find(|(word, _)| verb.eq_ignore_ascii_case(word) && last.eq_ignore_ascii_case("prep"));
    let (typed, keeps_prep) = match choice {
        Some((_, keeps_prep)) => (rest.trim_end_matches(','), keeps_prep),
        None => (typed.trim(), true),
    };
    let to = Some(typed).filter(|it| !it.is_empty()).map(entry).transpose()?;
    Ok(Mending::Rewind { to, keeps_prep })
}

fn entry(typed: &str) -> ParseResult<u64> {
    if typed.trim().is_empty() {
        return Err(super::ParseError("Give an entry's number, as `stakes log` shows it".into()));
    }
    number(typed, "an entry")
}

fn reverts(view: &View) -> Vec<Offer<Mending>> {
    view.log.iter().rev().map(|line| offer(line, line.taking_back())).collect()
}

fn reopenings(view: &View) -> Vec<Offer<Mending>> {
    let rolls = view.log.iter().rev().filter(|line| line.is_roll);
    let settled = rolls.skip(usize::from(view.roll.is_some()));
    settled.map(|line| offer(line, Mending::Reopen(line.entry))).collect()
}

fn rewinds(view: &View) -> Vec<Offer<Mending>> {
    let rewind = |to| Mending::Rewind { to, keeps_prep: true };
    let mut lines: Vec<_> = view.log.iter().rev().collect();
    lines.dedup_by_key(|line| line.entry);
    let points = lines.into_iter().skip(1).map(|line| offer(line, rewind(Some(line.entry))));
    let start = Offer::new("the start of the scene", rewind(None)).listing(Listing::Described);
    [start].into_iter().chain(points).collect()
}

fn offer(line: &LogLine, mending: Mending) -> Offer<Mending> {
    Offer::new(&line.text, mending).listing(Listing::Described)
}
