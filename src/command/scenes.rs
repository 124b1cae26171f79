//! Commands for the running scenes: splitting the party, cutting between them, and clues.

use super::{
    Arg, Command, Form, Listing, Offer, ParseError, ParseResult, Typing,
    args::{people, who},
    argument::{Place, Scope, find_offer},
    names::{plain, try_find_ranked},
    parser::{Parser, new_name},
    story::titled,
};
use crate::{
    campaign::view::{View, list},
    table::{self, Action, Character, Destination, Id, Plan, Role, Text},
};

pub fn split() -> Command<(Arg<Destination>, Arg<Vec<Id>>)> {
    let ask = |Scope { view, .. }: Scope<'_>| {
        let prepared = view
            .unplayed()
            .map(|it| Offer::new(&it.title, Destination::Prepared(it.id)).detail("prepared"));
        Form::typed("new scene", Typing::Name, prepared, destination)
    };
    let to = Arg::new("TITLE", Place::Subject, |line| destination(line.subject()?, line.view), ask);
    let read = |line: &mut Parser<'_>| {
        if line.is_empty() {
            return Err(line.usage("Say who goes there"));
        }
        line.items().into_iter().map(|it| Ok(line.find_character(it)?.id)).collect()
    };
    let movers = Arg::new("WHO, …", Place::Rest, read, |Scope { view, .. }| {
        Form::choose("who goes", people(view, can_move)).many()
    });
    let help = "send some of the party to a scene of their own, while the rest wait";
    Command::new("split", help, (to, movers), |(to, movers)| match to {
        Destination::New(title) => {
            titled(title, |plain| Action::Split(Destination::New(plain), movers))
        }
        prepared => Action::Split(prepared, movers),
    })
}

pub fn cut() -> Command<(Arg<Option<Id>>,)> {
    let scene = Arg::listed("waiting scene", Place::Rest, |scope| waiting(scope.view));
    let args = (scene.usage("TITLE").optional("the one that has waited longest"),);
    Command::new("cut", "go to a scene that is waiting", args, |(scene,)| Action::Cut(scene))
}

pub fn send() -> Command<(Arg<Id>, Arg<table::Place>)> {
    let running = |scope: Scope<'_>| {
        let (view, mover) = (scope.view, scope.subject().ok());
        let live = view.scene.iter().map(|title| Offer::new(title, None).detail("live"));
        let all = live.chain(waiting(view).into_iter().map(|it| it.map(Some)));
        let is_new = |to| mover.is_none_or(|it| it.profile.waits_in != to || it.is_offstage());
        all.map(|it| if is_new(it.value) { it } else { it.only_if(false) }).collect::<Vec<_>>()
    };
    let to = Arg::listed("running scene", Place::Rest, running)
        .usage("TITLE")
        .reading(move |line| find_offer(line.something()?, "running scene", running(line.scope())));
    let args = (who(|_, it| can_move(it)), to);
    Command::new("move", "move someone to another running scene", args, |(who, to)| {
        Action::Move(who, to)
    })
}

pub fn found() -> Command<(Arg<Text>,)> {
    let help = "tick one of the scene's clues, and tell the players";
    Command::new("found", help, (clue(false),), |(clue,)| Action::Find(clue, true)).gm_only()
}

pub fn unfound() -> Command<(Arg<Text>,)> {
    let help = "untick a clue, and take it off the players' screen and log";
    Command::new("unfound", help, (clue(true),), |(clue,)| Action::Find(clue, false)).gm_only()
}

pub fn wrap() -> Command<()> {
    Command::new("wrap", "end the episode without starting the next", (), |()| Action::Wrap)
}

/// The longest waiting first.
pub fn waiting(view: &View) -> Vec<Offer<Id>> {
    let scenes = view.story.waiting.iter();
    scenes.map(|it| Offer::new(&it.title, it.id).detail(list(&view.party_in(it.id)))).collect()
}

fn can_move(character: &Character) -> bool {
    character.role() != Role::Ship
}

/// A prepared scene, by its title or a part of it, or else a new one. In quotes, only a whole
/// title will do.
fn destination(typed: &str, view: &View) -> ParseResult<Destination> {
    let is_running = |plan: &Plan| {
        let waiting = view.story.waiting.iter().map(|it| &it.title);
        waiting.chain(&view.scene).any(|title| title.is(&plan.title))
    };
    let fitting = view.gm_only.plans.iter().rev().filter(|plan| {
        plan.title.is(&plain(typed)) || !(typed.starts_with('"') || is_running(plan))
    });
    let titles = [false, true].map(|played| {
        let plans = fitting.clone().filter(|plan| plan.played == played);
        plans.map(|plan| (plan.title.to_string(), plan.id)).collect()
    });
    let page = || view.gm_only.pages.iter().rfind(|page| page.title.is(&plain(typed)));
    Ok(match try_find_ranked(typed, titles)?.or_else(|| Some(page()?.id)) {
        Some(plan) => Destination::Prepared(plan),
        None => Destination::New(new_name(typed)?),
    })
}

/// One that `is_found` already, or is not. Those win a match, so a word need fit only one of them.
fn clue(is_found: bool) -> Arg<Text> {
    let offers = move |scope: Scope<'_>| -> Vec<Offer<Text>> {
        let clues = scope.view.gm_only.script.clues.iter();
        clues
            .map(|it| Offer::new(&it.words, it.written.clone()).only_if(it.is_found == is_found))
            .collect()
    };
    Arg::listed("clue", Place::Rest, offers).reading(move |line| {
        let (typed, all) = (line.something()?, offers(line.scope()));
        if all.is_empty() {
            return Err(ParseError("This scene has no clues; `jot clue TEXT` adds one".into()));
        }
        let open =
            all.iter().filter(|it| it.choice.listing != Listing::Withheld).cloned().collect();
        find_offer(typed, "clue", open).or_else(|_| find_offer(typed, "clue", all))
    })
}
