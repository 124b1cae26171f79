//! Commands for what packs bring to a sheet: abilities with their uses, and dice of their own.

use super::parts::key_of;
use crate::{
    campaign::view::sheet::LineState,
    command::{
        Arg, Command, Offer, Typing,
        args::{self, amount, anyone, player_character, text},
        argument::{Place, Scope},
        parser::{Parser, last_word},
    },
    games::xx24::{Action, SheetKey},
    table::{Amount, Id, Name, Step},
};

pub fn use_up() -> Command<(Arg<Id>, Arg<Name>)> {
    let what = args::part("ability", Place::Rest, |_, line| match key_of(line)? {
        SheetKey::Ability(_) => Some(line.state == LineState::Ready),
        SheetKey::Item(_) => line.figure.as_ref().map(|_| line.state == LineState::Ready),
        _ => None,
    });
    let help = "use an ability, or one of an item that is counted";
    Command::new("use", help, (anyone(), what), |(who, name)| Action::Use(who, name))
}

pub fn left() -> Command<(Arg<Id>, Arg<Name>, Arg<Amount>)> {
    let what = args::part("ability or item", Place::Item, |_, line| match key_of(line)? {
        SheetKey::Ability(_) => Some(line.figure.is_some()),
        SheetKey::Item(_) => Some(true),
        _ => None,
    });
    let help = "change the uses that an ability has left, or the number of an item";
    Command::new("left", help, (anyone(), what.usage("NAME"), amount()), |(who, name, amount)| {
        Action::Left(who, name, amount)
    })
}

pub fn describe() -> args::Describing {
    let what = args::part("ability or item", Place::Item, |_, line| {
        let key = key_of(line)?;
        matches!(key, SheetKey::Ability(_) | SheetKey::Item(_) | SheetKey::Function(_))
            .then_some(true)
    });
    let args = (anyone(), what.usage("NAME"), text("text", Typing::Text).optional("no words"));
    let help = "say what an ability, an item or a function is, for players to read";
    Command::new("describe", help, args, |(who, name, text)| Action::Describe(who, name, text))
}

pub fn reset() -> Command<(Arg<Id>, Arg<Name>)> {
    let help = "put a pack's die back to its first size";
    Command::new("reset", help, (player_character(), pack_die()), |(who, name)| {
        Action::StepDie(who, name, None)
    })
}

pub fn step() -> Command<(Arg<Id>, Arg<Name>, Arg<Step>)> {
    let die = pack_die().reading(|line: &mut Parser<'_>| {
        let (typed, way) = last_word(line.something()?);
        if !["up", "back", "down"].iter().any(|it| it.eq_ignore_ascii_case(way)) {
            return Err(line.usage("End with `up` or `back`"));
        }
        line.rest = typed;
        let name = pack_die().read(line)?;
        line.rest = way;
        Ok(name)
    });
    let ways = |_: Scope<'_>| {
        let down = Offer::new("down", Step::Back).only_if(false);
        vec![Offer::new("up", Step::Up), Offer::new("back", Step::Back), down]
    };
    let args = (player_character(), die, args::word("way", Place::Suffix, ways).usage(" up|back"));
    Command::new("step", "move a pack's die by one size", args, |(who, name, step)| {
        Action::StepDie(who, name, Some(step))
    })
}

fn pack_die() -> Arg<Name> {
    args::part("die", Place::Rest, |_, line| {
        matches!(key_of(line)?, SheetKey::PackDie(_)).then_some(true)
    })
}
