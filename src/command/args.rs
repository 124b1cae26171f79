//! The arguments that many commands take.

use std::collections::HashMap;

use super::{
    Arg, Form, Listing, Offer, ParseError, ParseResult, Typing,
    argument::{Place, Scope},
    names::find,
    parser::{self, Parser, keyword, new_name},
};
use crate::{
    campaign::view::{
        DieView, View,
        sheet::{self, SheetLine},
    },
    table::{
        Amount, Character, Die, Faces, Id, Name, Text, Who,
        form::{MOST_TRIED, Subject},
        parse_faces,
    },
};

/// Stands for the GM in every list of people.
const GM_KEY: char = '0';

/// Whom the command is about. It may name anyone; a form offers those who `fit`.
pub(crate) fn who(fit: fn(&View, &Character) -> bool) -> Arg<Id> {
    let ask = move |scope: Scope<'_>| {
        let fits = |it: &Character| fit(scope.view, it);
        let mut fitting = scope.view.cast.iter().filter(|it| fits(it));
        let last = scope.context.is_trial.then(|| fitting.nth(MOST_TRIED)).flatten();
        let is_listed = |it: &Character| last.is_none_or(|last| it.id <= last.id) && fits(it);
        Form::choose("character", people(scope.view, is_listed))
    };
    Arg::new("WHO", Place::Subject, |line| line.who(), ask)
        .telling(|who, it| it.subject = Some(*who))
}

pub(crate) fn anyone() -> Arg<Id> {
    who(|_, _| true)
}

pub(crate) fn player_character() -> Arg<Id> {
    who(|_, it| it.is_player())
}

pub(super) fn gm_character() -> Arg<Id> {
    who(|_, it| !it.role().is_open())
}

/// A character, or `gm`.
pub(crate) fn side(offers: fn(&View) -> Vec<Offer<Who>>) -> Arg<Who> {
    let ask = move |scope: Scope<'_>| Form::choose("character", offers(scope.view));
    Arg::new("WHO", Place::Subject, |line| line.side(), ask).telling(|who, it| it.subject = *who)
}

/// Players' characters first, each under its number. Those offstage or dead are folded away, and
/// so is all of a mob but one.
pub fn people(view: &View, fit: impl Fn(&Character) -> bool) -> Vec<Offer<Id>> {
    let mut cast: Vec<&Character> = view.cast.iter().filter(|it| fit(it)).collect();
    let mut mobs = HashMap::<Id, (&Character, usize)>::new();
    for it in cast.iter().filter(|it| it.is_in_mob()) {
        let (leader, size) = mobs.entry(it.group()).or_insert((it, 0));
        *leader = if leader.is_active() || !it.is_active() { leader } else { it };
        *size += usize::from(it.is_active());
    }
    cast.sort_by_cached_key(|it| {
        let number = view.controls.numbers.of(it.id);
        (!it.is_player(), number.unwrap_or(char::MAX))
    });
    let offer = |it: &Character| {
        let (leader, size) = mobs.get(&it.group()).copied().unwrap_or((it, 1));

        let mut detail = sheet::about(it, view.terms());
        if size > 1 {
            detail = format!("mob of {size}, {detail}");
        }
        if let Some(turn) = view.turn_of(it.id) {
            detail = [turn.word(), &detail].join(", ");
        }
        let offer = Offer::new(it.name(), it.id).key(view.controls.numbers.of(it.id)).listing(
            if it.is_out_of_the_way() || leader.id != it.id {
                Listing::Folded
            } else {
                Listing::Shown
            },
        );
        offer.about(Subject::Character(it.id)).detail(detail)
    };
    cast.into_iter().map(offer).collect()
}

pub fn people_or_gm(view: &View, fit: impl Fn(&Character) -> bool) -> Vec<Offer<Who>> {
    let gm = Offer::new("GM", None).key(Some(GM_KEY));
    people(view, fit).into_iter().map(|it| it.map(Some)).chain([gm]).collect()
}

/// Whether the command followed `secret`.
pub(crate) fn secret() -> Arg<bool> {
    Arg::new(
        "",
        Place::Prefix,
        |line| Ok(line.context.secret),
        |scope| Form::Done(scope.context.secret),
    )
}

pub(crate) fn name(label: &'static str) -> Arg<Name> {
    Arg::typed(label, Place::Rest, Typing::Name, new_name)
}

pub(crate) fn text(label: &'static str, typing: Typing) -> Arg<Text> {
    Arg::typed(label, Place::Rest, typing, |typed| Ok(Text::new(typed)?))
}

pub(crate) fn amount() -> Arg<Amount> {
    let usual = |_: Scope<'_>| {
        let amounts = [
            ("+1", Amount::By(1)),
            ("-1", Amount::By(-1)),
            ("+2", Amount::By(2)),
            ("0", Amount::To(0)),
        ];
        amounts.map(|(label, amount)| Offer::new(label, amount)).into()
    };
    Arg::suggested("amount", Place::Rest, Typing::Line, parser::parse_amount, usual)
}

/// A form asks for these only at a table that has been typing its dice.
pub(crate) fn faces() -> Arg<Faces> {
    new_faces().asked_if(None, |scope| scope.view.controls.types_real_dice)
}

pub(crate) fn face() -> Arg<Faces> {
    let face = real_dice("face of a real die").usage("FACE");
    face.asked_if(None, |scope| scope.view.controls.types_real_dice)
}

pub(crate) fn new_faces() -> Arg<Faces> {
    real_dice("faces of real dice").usage("FACES")
}

fn real_dice(label: &'static str) -> Arg<Faces> {
    Arg::typed(label, Place::Dice, Typing::Line, parse_faces).optional("the program rolls")
}

pub(crate) fn die(place: Place, sizes: fn(Scope<'_>) -> Vec<Die>) -> Arg<Die> {
    let read = |line: &mut Parser<'_>| {
        let word = line.something()?;
        parser::parse_die(word)?.ok_or_else(|| parser::no_such_die(word))
    };
    let usage = if place == Place::Suffix { " DIE" } else { "DIE" };
    Arg::new(usage, place, read, move |scope| Form::choose("die", dice(sizes(scope))))
}

/// Each is picked by the last digit of its size.
pub fn dice(sizes: impl IntoIterator<Item = Die>) -> Vec<Offer<Die>> {
    sizes.into_iter().map(|die| Offer::new(die, die).key(die.word().chars().last())).collect()
}

/// One of a few fixed words, or the start of one.
pub(crate) fn word<T: Copy + 'static>(
    label: &'static str,
    place: Place,
    words: impl Fn(Scope<'_>) -> Vec<Offer<T>> + Clone + 'static,
) -> Arg<T> {
    let offers = words.clone();
    Arg::listed(label, place, words).reading(move |line| {
        let typed = line.cut(place)?;
        let offers = offers(line.scope());
        keyword(
            typed,
            label,
            &offers.iter().map(|it| (&*it.choice.label, it.value)).collect::<Vec<_>>(),
        )
    })
}

/// The name of something on the subject's sheet. `fit` says which lines a command may name, and
/// whether a form offers each.
pub(crate) fn part(
    label: &'static str,
    place: Place,
    fit: fn(&Character, &SheetLine) -> Option<bool>,
) -> Arg<Name> {
    let offers =
        move |scope: Scope<'_>| scope.subject().map(|owner| parts(owner, fit)).unwrap_or_default();
    Arg::listed(label, place, offers).telling(|name, it| it.part = Some(name.clone()))
}

pub(crate) fn parts(
    owner: &Character,
    fit: impl Fn(&Character, &SheetLine) -> Option<bool>,
) -> Vec<Offer<Name>> {
    let lines = sheet::lines(owner).into_iter();
    lines.filter_map(|line| Some(line_offer(&line).only_if(fit(owner, &line)?))).collect()
}

pub fn line_offer(line: &SheetLine) -> Offer<Name> {
    let detail = format!(
        "{} {}",
        line.die.map_or("", Die::word),
        line.sentence.as_ref().unwrap_or(&line.detail)
    );
    Offer::new(&line.name, line.name.clone()).detail(detail.trim())
}

/// A die of the open roll, by its place from 1 or by what it stands for.
pub(crate) fn rolled_die(place: Place, dice: fn(Scope<'_>) -> &[DieView]) -> Arg<usize> {
    let read = move |line: &mut Parser<'_>| place_of(line.cut(place)?, dice(line.scope()));
    Arg::new("DIE", place, read, move |scope| Form::choose("die", places(dice(scope))))
}

pub fn places(dice: &[DieView]) -> Vec<Offer<usize>> {
    let offer =
        |(place, it): (usize, &DieView)| Offer::new(it.long(), place).listing(Listing::Described);
    dice.iter().enumerate().map(offer).collect()
}

/// A die of the open roll by its place from 1, or by what it stands for.
fn place_of(typed: &str, dice: &[DieView]) -> ParseResult<usize> {
    match parser::unquote(typed).parse::<usize>() {
        Ok(place) => {
            place.checked_sub(1).ok_or_else(|| ParseError("Dice are counted from 1".into()))
        }
        Err(_) => {
            let labels = dice.iter().enumerate().map(|(place, it)| (it.label.clone(), place));
            let sizes = dice
                .iter()
                .enumerate()
                .filter(|(_, it)| dice.iter().filter(|other| other.die == it.die).count() == 1);
            find(
                typed,
                "die in the roll",
                labels.chain(sizes.map(|(place, it)| (it.die.to_string(), place))).collect(),
            )
        }
    }
}

/// A command that gives words to one part of a sheet.
pub type Describing = super::Command<(Arg<Id>, Arg<Name>, Arg<Option<Text>>)>;
