//! Commands for secrets, the safety tools and the spotlight.

use std::collections::HashSet;

use super::{
    Arg, Command, Form, Offer, ParseResult, Typing,
    args::{gm_character, name, people, player_character, text, who},
    argument::{Place, Scope},
    names::{Named, fits, plain, try_find_ranked, whole},
    parser::{Parser, split_once},
    story::{find_marked, marked_lines},
    things::{hideable_things, id_of, pages},
};
use crate::{
    campaign::view::View,
    table::{Action, Boundary, Character, Id, Name, Text},
};

pub fn reveal() -> Command<(Arg<Vec<Id>>,)> {
    let help = "show players a character, clock, page or line of the log; with `all`, a whole mob";
    Command::new("reveal", help, (secret_things(true),), |(ids,)| Action::hide_all(ids, false))
        .gm_only()
}

pub fn hide() -> Command<(Arg<Vec<Id>>,)> {
    Command::new(
        "hide",
        "hide a character, clock, page or line from players",
        (secret_things(false),),
        |(ids,)| Action::hide_all(ids, true),
    )
}

pub fn alias() -> Command<(Arg<Id>, Arg<Option<Name>>)> {
    let args = (gm_character(), name("name").optional("Someone"));
    Command::new("alias", "say what players call a hidden character", args, |(who, alias)| {
        Action::Alias(who, alias)
    })
    .gm_only()
}

pub fn pause() -> Command<()> {
    Command::new("pause", "pause the game, and cover the players' screen", (), |()| {
        Action::Pause(true)
    })
}

pub fn resume() -> Command<()> {
    Command::new("resume", "end the pause", (), |()| Action::Pause(false))
}

pub fn forward() -> Command<(Arg<Option<Text>>,)> {
    let to = text("to what", Typing::Line).usage("TEXT").optional("unsaid");
    Command::new("forward", "fast-forward past what is happening", (to,), |(text,)| {
        Action::Forward(text)
    })
}

pub fn ban() -> Command<(Arg<Name>,)> {
    Command::new("ban", "put a subject out of bounds", (name("subject"),), |(subject,)| {
        Action::Boundary(subject, Some(Boundary::OutOfBounds))
    })
}

pub fn veil() -> Command<(Arg<Name>,)> {
    Command::new("veil", "keep a subject off-screen", (name("subject"),), |(subject,)| {
        Action::Boundary(subject, Some(Boundary::OffScreen))
    })
}

pub fn allow() -> Command<(Arg<Name>,)> {
    let listed = Arg::listed("listed subject", Place::Rest, |Scope { view, .. }| {
        view.safety
            .out_of_bounds
            .iter()
            .chain(&view.safety.off_screen)
            .map(|it| Offer::new(it, it.clone()))
            .collect()
    });
    Command::new(
        "allow",
        "take a subject off the safety lists",
        (listed.usage("SUBJECT"),),
        |(subject,)| Action::Boundary(subject, None),
    )
}

pub fn real() -> Command<(Arg<Id>,)> {
    let help = "log that a player has rolled real dice, as their seat does";
    Command::new("real", help, (player_character(),), |(who,)| Action::RealDice(who))
}

pub fn spotlight() -> Command<(Arg<Id>,)> {
    Command::new("spotlight", "mark a moment in the spotlight", (player_character(),), |(who,)| {
        Action::Spotlight(who)
    })
}

pub fn optout() -> Command<(Arg<Id>,)> {
    Command::new("optout", "leave a player out of the spotlight", (player_character(),), |(who,)| {
        Action::OptOut(who, true)
    })
}

pub fn optin() -> Command<(Arg<Id>,)> {
    let who = who(|view, it| view.gm_only.opted_out.contains(&it.id));
    Command::new("optin", "count a player in the spotlight again", (who,), |(who,)| {
        Action::OptOut(who, false)
    })
}

/// Those of a character's mob who are hidden, or who are not.
pub fn mob_in_hiding(view: &View, of: &Character, hidden: bool) -> Vec<Id> {
    view.cast.mob(of).filter(|it| it.profile.hidden == hidden).map(|it| it.id).collect()
}

/// A form offers those that are `hidden`, or those that are not, and a mob as one.
fn secret_things(hidden: bool) -> Arg<Vec<Id>> {
    let ask = move |Scope { view, .. }: Scope<'_>| {
        let cast = people(view, |it| !it.is_player() && it.profile.hidden == hidden);
        let others = [
            hideable_things(view, |secret| secret == hidden),
            marked_lines(view, |it| it.secret == hidden),
        ];
        // A scene trait's key may be a character's too.
        let others = others.into_iter().flatten().map(|it| it.key(None));
        Form::choose("what", cast.into_iter().chain(others)).and_then(view, move |id, view| {
            Form::Done(view.cast.get(id).map_or(vec![id], |it| mob_in_hiding(view, it, hidden)))
        })
    };
    let read = move |line: &mut Parser<'_>| {
        let typed = line.something()?.trim_end_matches(':');
        let mob = split_once(typed, ':').filter(|(_, all)| all.trim().eq_ignore_ascii_case("all"));
        match mob.and_then(|(who, _)| line.find_character(who).ok()) {
            Some(one) => Ok(Some(mob_in_hiding(line.view, one, hidden))
                .filter(|it| !it.is_empty())
                .unwrap_or(vec![one.id])),
            None => Ok(vec![find_secret(typed, line, hidden)?]),
        }
    };
    Arg::new("WHO[: all]", Place::Rest, read, ask)
}

/// A character, else a clock or scene trait, else a page, else a line of the log by its id or its
/// words.
fn find_secret(typed: &str, line: &Parser<'_>, hidden: bool) -> ParseResult<Id> {
    let named = |offers: Vec<Offer<Id>>| -> Named<Id> {
        offers.into_iter().map(|it| (it.choice.label, it.value)).collect()
    };
    let characters: Named<Id> =
        line.characters().into_iter().map(|(name, it)| (name, it.id)).collect();
    if let Some(place) = whole(typed, &characters) {
        return Ok(characters[place].1);
    }
    let is_shown = |page: &Offer<Id>| line.view.story.handout(page.value).is_some();
    let pages = pages(line.view).into_iter().filter(|it| hidden || is_shown(it)).collect();
    let mut lists =
        [characters, named(hideable_things(line.view, |_| true)), named(pages), Vec::new()];
    let mut lines = named(marked_lines(line.view, |_| true));
    // The log's lines may be long, so they are searched only if nothing else fits.
    if whole(typed, &lines).is_some() {
        lists[3] = lines;
    } else if matches!(try_find_ranked(typed, lists.clone()), Ok(None)) {
        // The lines of one clock are hidden together, so it is no ambiguity if several of them fit.
        let (mut seen, words) = (HashSet::new(), plain(typed));
        lines.retain(|(text, id)| fits(&words, text) && seen.insert(*id));
        lists[3] = lines;
    }
    match id_of(typed) {
        Some(_) if lists.iter().all(|named| whole(typed, named).is_none()) => {
            find_marked(typed, line.view)
        }
        _ => try_find_ranked(typed, lists)?
            .map_or_else(|| line.find_character(typed).map(|it| it.id), Ok),
    }
}
