//! Commands for what happens between rolls: points, complications, assets and turns.

use super::{
    parts::{any_complication, key_of, name_before_die},
    pool::rollable,
};
use crate::{
    campaign::view::{View, sheet},
    command::{
        Arg, Command, Form, Listing, Offer, ParseResult, Typing,
        args::{self, amount, anyone, people, people_or_gm, secret, side, who},
        argument::{Place, Scope},
        names::{Named, find, try_find, whole},
        parser::{Parser, last_word, unrated_name},
    },
    games::cortex::{Action, SheetKey},
    table::{self, Amount, Character, Die, Id, Name, Role, Step, Turn, Who},
};

pub fn points() -> Command<(Arg<Who>, Arg<Amount>)> {
    let purses = side(|view| people_or_gm(view, Character::is_player));
    Command::new("pp", "give, take or set plot points", (purses, amount()), |(who, amount)| {
        Action::Points(who, amount)
    })
    .alias("points")
}

type ComplicationArgs = (Arg<Id>, Arg<Name>, Arg<Option<Die>>);

pub fn complication() -> Command<ComplicationArgs> {
    let size =
        args::die(Place::Suffix, |_| Die::ALL[1..].into()).optional("the usual: d6, or a step up");
    let args = (anyone(), any_complication().usage("NAME").reading(name_before_die), size);
    Command::new(
        "complication",
        "give a complication, or make one worse",
        args,
        |(who, name, die)| Action::Complication { who, name, die: die.unwrap_or(Die::D6) },
    )
    .alias("comp")
}

pub fn step() -> Command<(Arg<Id>, Arg<SheetKey>, Arg<Step>)> {
    let rated = Arg::listed("die", Place::Rest, |scope| {
        let Ok(owner) = scope.subject() else { return Vec::new() };
        let lines = sheet::lines(owner).into_iter().filter(|line| line.die.is_some());
        lines
            .filter_map(|line| {
                key_of(&line).map(|key| args::line_offer(&line).map(|_| key.clone()))
            })
            .collect()
    });
    let ways = |_: Scope<'_>| {
        vec![
            Offer::new("up", Step::Up),
            Offer::new("back", Step::Back),
            Offer::new("down", Step::Back).only_if(false),
        ]
    };
    let args = (
        anyone(),
        rated.usage("NAME").reading(read_rated),
        args::word("way", Place::Suffix, ways).usage(" up|back"),
    );
    Command::new("step", "step a complication, asset or trait", args, |(who, part, step)| {
        Action::Step { who, part, step }
    })
}

pub fn asset() -> Command<(Arg<Id>, Arg<Name>)> {
    let args = (
        who(|_, it| it.role() != Role::Ship),
        Arg::typed("name", Place::Rest, Typing::Name, unrated_name),
    );
    Command::new("asset", "spend a point on a d6 asset for the scene", args, |(who, name)| {
        Action::Asset { who, name }
    })
}

pub fn extend() -> Command<(Arg<Id>, Arg<Name>)> {
    let asset = args::part("asset", Place::Rest, |_, line| {
        matches!(key_of(line)?, SheetKey::Asset(_)).then_some(true)
    });
    Command::new(
        "extend",
        "spend a point to make an asset last the episode",
        (anyone(), asset.usage("NAME")),
        |(who, name)| Action::Extend { who, name },
    )
}

pub fn grant() -> Command<(Arg<Id>, Arg<Die>)> {
    let args = (
        who(|_, it| matches!(it.role(), Role::Player | Role::Major)),
        args::die(Place::Rest, |_| Die::ALL.into()),
    );
    Command::new("grant", "give a hero die", args, |(who, die)| Action::GrantHero(who, die))
}

pub fn scene_trait() -> Command<(Arg<Name>, Arg<Die>, Arg<bool>)> {
    let name = Arg::typed("name", Place::Rest, Typing::Name, unrated_name).reading(|line| {
        let name = name_before_die(line)?;
        if line.is_empty() { Err(line.usage("A scene trait needs a die")) } else { Ok(name) }
    });
    let args = (name, args::die(Place::Suffix, |_| Die::ALL.into()), secret());
    Command::new("trait", "add a scene trait, or change its die", args, |(name, die, secret)| {
        Action::SceneTrait { name, die, secret }
    })
}

pub fn job() -> Command<()> {
    Command::new("job", "roll a job", (), |()| table::Action::Job { payer: None, faces: None })
}

/// With `None`, the fight ends.
pub fn fight() -> Command<(Arg<Option<Vec<Id>>>,)> {
    let read = |line: &mut Parser<'_>| {
        let ends = line.rest.trim().eq_ignore_ascii_case("end");
        line.rest = if ends { "" } else { line.rest };
        read_members(line).map(|members| Some(members).filter(|_| !ends))
    };
    // With nobody to tick, the crew fight each other.
    let ask = |Scope { view, .. }: Scope<'_>| {
        let mut foes = foes(view, |_| true);
        for it in &mut foes {
            it.choice.is_ticked = it.choice.listing == Listing::Shown
                && view.cast.get(it.value).is_some_and(|it| !it.profile.hidden);
        }
        if foes.is_empty() {
            Form::Done(Some(Vec::new()))
        } else {
            Form::choose("against", foes).many().map(view, Some)
        }
    };
    let help = "start a fight with these GM characters; `fight end` ends it";
    Command::new("fight", help, (Arg::new("[WHO, …]", Place::Rest, read, ask),), |(members,)| {
        members.map_or(Action::EndFight, Action::Fight)
    })
}

pub fn turn() -> Command<(Arg<Id>,)> {
    let next = who(|view, it| {
        let is_new_round = view.turn.as_ref().is_none_or(|turn| turn.waiting.is_empty());
        let is_free = is_new_round || view.turn_of(it.id).is_none_or(|turn| turn == Turn::Waiting);
        it.is_active() && is_free && it.role() != Role::Ship && (it.is_here() || !it.is_player())
    });
    Command::new("turn", "pass the turn", (next,), |(who,)| Action::Turn(who))
}

pub fn join() -> Command<(Arg<Vec<Id>>,)> {
    let read = |line: &mut Parser<'_>| {
        if line.is_empty() { Err(line.usage("Say who joins")) } else { read_members(line) }
    };
    let ask = |Scope { view, .. }: Scope<'_>| {
        Form::choose(
            "GM character",
            foes(view, |it| view.turn.is_some() && view.turn_of(it.id).is_none()),
        )
        .many()
    };
    Command::new(
        "join",
        "bring GM characters into the turn order",
        (Arg::new("WHO, …", Place::Rest, read, ask),),
        |(members,)| Action::Join(members),
    )
}

pub fn leave() -> Command<(Arg<Id>,)> {
    let who = who(|view, it| !it.is_player() && view.turn_of(it.id).is_some());
    Command::new("leave", "take a GM character out of the turn order", (who,), |(who,)| {
        Action::Leave(who)
    })
}

fn foes(view: &View, fit: impl Fn(&Character) -> bool) -> Vec<Offer<Id>> {
    people(view, |it| !it.role().is_open() && it.is_active() && fit(it))
}

fn read_members(line: &mut Parser<'_>) -> ParseResult<Vec<Id>> {
    line.items()
        .into_iter()
        .map(|typed| Ok(line.find_character(typed.trim_end_matches(':'))?.id))
        .collect()
}

/// A complication if one fits, else an asset or a trait. It leaves the last word.
fn read_rated(line: &mut Parser<'_>) -> ParseResult<SheetKey> {
    let (owner, (typed, way)) = (line.owner()?, last_word(line.something()?));
    if !["up", "back", "down"].iter().any(|it| it.eq_ignore_ascii_case(way)) {
        return Err(line.usage("End with `up` or `back`"));
    }
    line.rest = way;
    let had: Named<SheetKey> = sheet::conditions(owner)
        .iter()
        .filter_map(|it| Some((it.name.to_string(), key_of(it)?.clone())))
        .collect();
    let traits =
        rollable(line.view, owner).into_iter().map(|(text, name)| (text, SheetKey::Trait(name)));
    let all: Named<SheetKey> = had.iter().cloned().chain(traits).collect();
    let is_whole = whole(typed, &all).is_some();
    let complications =
        had.into_iter().filter(|(_, key)| !is_whole && matches!(key, SheetKey::Complication(_)));
    try_find(typed, complications.collect())?
        .map_or_else(|| find(typed, &format!("die of {}'s", owner.name()), all), Ok)
}
