//! Commands for scenes, episodes, the log, and scenes prepared ahead.

use super::{
    Arg, Command, Form, Listing, Offer, ParseError, ParseResult, Typing,
    args::{self, name, people, secret, text},
    argument::{Place, Scope, find_offer},
    games::{self, PrepKind},
    names::find,
    parser::{Parser, after_word, first_word, new_name},
    tools::{find_thing, id_of, thing, veiled_things},
};
use crate::{
    rules::{Action, Draft, Heading, Id, MoveKind, Name, Prep, Role, Text},
    view::{LogLine, View},
};

pub fn settle() -> Command<()> {
    Command::new("settle", "close the open roll and apply its results", (), |()| Action::Settle)
        .makes(MoveKind::Settle)
}

pub fn scene() -> Command<(Arg<Name>,)> {
    Command::new("scene", "start the next scene", (name("title"),), |(title,)| Action::Scene(title))
}

pub fn episode() -> Command<(Arg<Name>,)> {
    Command::new("episode", "start the next episode", (name("title"),), |(title,)| {
        Action::Episode(title)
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
    Command::new("retitle", "change a title", args, |(heading, title)| {
        Action::Retitle(heading, title)
    })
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

pub fn plan() -> Command<(Arg<Name>,)> {
    Command::new("plan", "prepare a scene ahead, in secret", (name("title"),), |(title,)| {
        Action::Plan(title)
    })
    .gm_only()
}

pub fn prep() -> Command<(Arg<Id>, Arg<Prep>)> {
    let ask = |scope: Scope<'_>| {
        let kinds =
            prep_kinds(scope.view).into_iter().map(|it| Offer::new(it.word, it).detail(it.help));
        Form::choose("what", kinds).and_then(scope.view, |kind, view| (kind.ask)(false, view))
    };
    let plan = prepared(Place::Subject).telling(|id, it| it.subject = Some(*id));
    let args = (plan, Arg::new("KIND NAME", Place::Rest, read_prep, ask));
    Command::new(
        "prep",
        "add to a prepared scene, or `drop` something from it",
        args,
        |(plan, prep)| Action::Prep(plan, prep),
    )
    .gm_only()
}

pub fn start() -> Command<(Arg<Id>,)> {
    Command::new("start", "start a prepared scene", (prepared(Place::Rest),), |(plan,)| {
        Action::Start(plan)
    })
    .gm_only()
}

pub fn prep_kinds(view: &View) -> Vec<PrepKind> {
    let cast = PrepKind {
        word: "cast",
        key: 'c',
        is_public: false,
        help: "someone from the cast",
        may_be_secret: false,
        read: |typed, _, view| {
            let cast = view.cast.iter().map(|it| (it.name().to_string(), Prep::Cast(it.id)));
            find(typed, "character", cast.collect())
        },
        ask: |_, view| {
            let cast = people(view, |it| !it.role().is_open()).into_iter();
            Form::choose("GM character", cast.map(|it| it.listing(Listing::Shown).map(Prep::Cast)))
        },
    };
    let npc = PrepKind {
        word: "npc",
        key: 'n',
        is_public: false,
        help: "a new GM character",
        may_be_secret: true,
        read: |typed, _, view| new_member(typed, Role::Major, view),
        ask: |_, _| {
            Form::typed("name", Typing::Name, [], |typed, view| {
                new_member(typed, Role::Major, view)
            })
        },
    };
    let note = PrepKind {
        word: "note",
        key: 'w',
        is_public: false,
        help: "a note for yourself",
        may_be_secret: true,
        read: |typed, _, _| Ok(Prep::Note(Text::new(typed)?)),
        ask: |_, _| {
            Form::typed("text", Typing::Text, [], |typed, _| Ok(Prep::Note(Text::new(typed)?)))
        },
    };
    [&[cast, npc], games::prep_kinds(view.rules), &[note]].concat()
}

pub(super) fn new_member(typed: &str, role: Role, view: &View) -> ParseResult<Prep> {
    Ok(Prep::New(vec![Draft::new(new_name(typed)?, role, view.rules)]))
}

fn read_prep(line: &mut Parser<'_>) -> ParseResult<Prep> {
    let body = line.something()?;
    let (secret, body) = after_word(body, "secret").map_or((false, body), |rest| (true, rest));
    let (word, rest) = first_word(body);
    let kinds = prep_kinds(line.view);
    let no_secret = || ParseError("`secret` has no meaning there; leave it out".into());
    match kinds.iter().find(|it| it.word.eq_ignore_ascii_case(word)) {
        Some(kind) if secret && !kind.may_be_secret => Err(no_secret()),
        Some(kind) => (kind.read)(rest, secret, line.view),
        None if !word.eq_ignore_ascii_case("drop") => {
            let words: Vec<&str> = kinds.iter().map(|it| it.word).collect();
            Err(ParseError(format!("Say what to prepare: {} or drop", words.join(", "))))
        }
        None if secret => Err(no_secret()),
        None => {
            let plan =
                line.view.gm_only.plans.iter().filter(|it| Some(it.id) == line.context.subject);
            let traits = plan
                .clone()
                .flat_map(|plan| &plan.traits)
                .map(|it| Offer::new(&it.name, Prep::DropTrait(it.name.clone())));
            let cast = plan.flat_map(|plan| &plan.cast).filter_map(|&who| {
                Some(Offer::new(line.view.cast.get(who)?.name(), Prep::DropCast(who)))
            });
            find_offer(
                rest,
                "part of that scene",
                traits.chain(cast).chain([Offer::new("notes", Prep::DropNotes)]).collect(),
            )
        }
    }
}

pub(super) fn plans(view: &View) -> Vec<Offer<Id>> {
    view.gm_only.plans.iter().map(|plan| Offer::new(&plan.title, plan.id)).collect()
}

fn prepared(place: Place) -> Arg<Id> {
    thing("prepared scene", place, plans).usage("SCENE")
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
            [marked_lines(view, |_| true), veiled_things(view, |_| true)].concat(),
        ),
    }
}

pub(super) fn marked_lines(view: &View, is_offered: impl Fn(&LogLine) -> bool) -> Vec<Offer<Id>> {
    let offer = |it: &LogLine| {
        Some(Offer::new(&it.text, it.mark?).listing(Listing::Described).only_if(is_offered(it)))
    };
    view.log.iter().rev().filter_map(offer).collect()
}
