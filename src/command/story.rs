//! Commands for scenes, episodes and the log.

use super::{
    Arg, Command, Listing, Offer, ParseResult, Typing,
    args::{self, name, secret, text},
    argument::Place,
    things::{find_thing, hideable_things, id_of},
};
use crate::{
    campaign::view::{LogLine, View},
    table::{Action, Heading, Id, MoveKind, Name, Text, prose},
};

pub fn settle() -> Command<()> {
    Command::new("settle", "close the open roll and apply its results", (), |()| Action::Settle)
        .makes(MoveKind::Settle)
}

pub fn scene() -> Command<(Arg<Name>,)> {
    Command::new("scene", "start the next scene", (name("title"),), |(title,)| {
        titled(title, Action::Scene)
    })
}

pub fn episode() -> Command<(Arg<Name>,)> {
    Command::new("episode", "start the next episode", (name("title"),), |(title,)| {
        titled(title, Action::Episode)
    })
}

pub fn session() -> Command<()> {
    Command::new("session", "start a new session of the same episode", (), |()| Action::Session)
}

pub fn retitle() -> Command<(Arg<Heading>, Arg<Name>)> {
    let headings =
        [("campaign", Heading::Campaign), ("episode", Heading::Episode), ("scene", Heading::Scene)];
    let heading = args::word("heading", Place::Subject, move |_| {
        headings.map(|(word, it)| Offer::new(word, it)).into()
    });
    let args = (heading.usage("scene|episode|campaign"), name("title"));
    Command::new("retitle", "change a title", args, |(heading, title)| match heading {
        Heading::Campaign => Action::Retitle(heading, title),
        _ => titled(title, |plain| Action::Retitle(heading, plain)),
    })
}

/// A remark in brackets in a title is the GM's, as it is in prep. It goes into a secret note.
pub(super) fn titled(written: Name, start: impl FnOnce(Name) -> Action) -> Action {
    if !written.split(' ').any(|word| word.trim_start_matches('\\').starts_with(['(', '['])) {
        return start(written);
    }
    let (plain, remarks) = prose::title_and_remarks(&written);
    let start = start(Name::new(&plain).unwrap_or(Name::fixed("Untitled")));
    match Text::new(&format!("Kept from the title: {}", remarks.join(" "))) {
        Ok(text) if !remarks.is_empty() => {
            Action::All(vec![start, Action::Note { text, secret: true }])
        }
        _ => start,
    }
}

pub fn note() -> Command<(Arg<Text>, Arg<bool>)> {
    Command::new(
        "note",
        "write in the log",
        (text("text", Typing::Text), secret()),
        |(text, secret)| Action::Note { text, secret },
    )
}

pub fn reword() -> Command<(Arg<Id>, Arg<Text>)> {
    let args = (log_line(Place::Subject), text("text", Typing::Text));
    Command::new("reword", "reword a note in the log", args, |(line, text)| {
        Action::Amend(line, Some(text))
    })
}

pub fn strike() -> Command<(Arg<Id>,)> {
    Command::new(
        "strike",
        "strike a note or plain roll from the log",
        (log_line(Place::Rest),),
        |(line,)| Action::Amend(line, None),
    )
}

pub fn next() -> Command<(Arg<Option<Text>>,)> {
    let note = text("text", Typing::Text).optional("no note");
    Command::new("next", "leave yourself a note for next time, or clear it", (note,), |(note,)| {
        Action::NextTime(note)
    })
    .gm_only()
}

fn log_line(place: Place) -> Arg<Id> {
    Arg::listed("line", place, |scope| marked_lines(scope.view, |_| true))
        .reading(move |line| find_marked(line.cut(place)?, line.view))
}

/// A note, plain roll or draw in the log. Players' screens can name only those that they show.
pub(super) fn find_marked(typed: &str, view: &View) -> ParseResult<Id> {
    match id_of(typed).filter(|_| !view.is_public()) {
        Some(id) => Ok(id),
        None => find_thing(
            typed,
            "recent line of the log",
            [marked_lines(view, |_| true), hideable_things(view, |_| true)].concat(),
        ),
    }
}

pub(super) fn marked_lines(view: &View, is_offered: impl Fn(&LogLine) -> bool) -> Vec<Offer<Id>> {
    let offer = |it: &LogLine| {
        Some(Offer::new(&it.text, it.mark?).listing(Listing::Described).only_if(is_offered(it)))
    };
    view.log.iter().rev().filter_map(offer).collect()
}
