//! The parts of a sheet that commands name.

use crate::{
    campaign::view::{
        self,
        sheet::{LineState, SheetLine},
    },
    command::{
        Arg, Offer, ParseError, ParseResult, args,
        argument::{Place, find_offer},
        names::try_find,
        parser::after_word,
    },
    games::xx24::{Item, Member, SheetKey},
    table::{Character, Name},
};

pub(super) fn member(character: &Character) -> ParseResult<Member<'_>> {
    character.xx24().map_err(|_| ParseError("That character belongs to another game".into()))
}

pub(super) fn key_of(line: &SheetLine) -> Option<&SheetKey> {
    if let view::SheetKey::Xx24(key) = &line.key { Some(key) } else { None }
}

/// Whether a line is an item that `fits`, or a defence or function for which `defence` holds;
/// `None` for any other.
pub(super) fn is_gear(
    owner: &Character,
    line: &SheetLine,
    fits: fn(&Item) -> bool,
    defence: Option<LineState>,
) -> Option<bool> {
    match key_of(line)? {
        SheetKey::Item(name) => owner.xx24().ok()?.sheet.item(name).map(fits),
        SheetKey::Defence(_) | SheetKey::Function(_) => Some(defence == Some(line.state)),
        _ => None,
    }
}

/// An item, an opponent's defence or a ship's function that can still break.
pub(super) fn unbroken() -> Arg<Name> {
    gear(|owner, line| is_gear(owner, line, |it| !it.is_broken(), Some(LineState::Ready)))
}

/// The same, without what has run out.
pub(super) fn defence() -> Arg<Name> {
    gear(|owner, line| is_gear(owner, line, |it| it.is_usable(), Some(LineState::Ready)))
}

/// `hull` is a ship's Hull armour, and `function hull` its Hull.
pub(super) fn gear(fit: fn(&Character, &SheetLine) -> Option<bool>) -> Arg<Name> {
    args::part("item", Place::Rest, fit).reading(move |line| {
        let (owner, typed) = (line.owner()?, line.something()?);
        let function = after_word(typed, "function").filter(|_| owner.role().is_ship());
        let typed = function.filter(|it| !it.is_empty()).unwrap_or(typed);
        find_part(typed, owner, "item", fit, function.is_some())
    })
}

/// One of the lines that `fit`, looked for among the functions first or else last.
pub(super) fn find_part(
    typed: &str,
    owner: &Character,
    what: &str,
    fit: fn(&Character, &SheetLine) -> Option<bool>,
    functions_first: bool,
) -> ParseResult<Name> {
    let is_first =
        |line: &SheetLine| matches!(key_of(line), Some(SheetKey::Function(_))) == functions_first;
    let first = args::parts(owner, |owner, line| fit(owner, line).filter(|_| is_first(line)));
    match try_find(typed, first.into_iter().map(|it| (it.choice.label, it.value)).collect())? {
        Some(name) => Ok(name),
        None => {
            find_offer(typed, &format!("{what} of {}'s", owner.name()), args::parts(owner, fit))
        }
    }
}

pub(super) fn named(name: &Name) -> Offer<Name> {
    Offer::new(name, name.clone())
}
