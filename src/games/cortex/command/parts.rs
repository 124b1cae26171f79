//! The parts of a sheet or a roll that commands name.

use crate::{
    campaign::view::{
        self, DieView, SideView, View,
        sheet::{self, LineState, SheetLine},
    },
    command::{
        Arg, Form, Offer, ParseError, ParseResult, Typing, args,
        argument::{Place, Scope},
        parser::{Parser, new_name, trailing_die, unrated_name},
    },
    games::cortex::{FireflySet, Member, SheetKey},
    table::{Character, Die, Name},
};

/// A new name, then its die.
pub fn ask_rated(view: &View) -> Form<(Name, Die)> {
    Form::typed("name", Typing::Name, [], |typed, _| crate::command::parser::unrated_name(typed))
        .and_then(view, |name, view| {
            Form::choose("die", args::dice(Die::ALL)).map(view, move |die| (name.clone(), die))
        })
}

pub(super) fn member(character: &Character) -> ParseResult<Member<'_>> {
    character.cortex().map_err(|_| ParseError("That character belongs to another game".into()))
}

pub(super) fn key_of(line: &SheetLine) -> Option<&SheetKey> {
    if let view::SheetKey::Cortex(key) = &line.key { Some(key) } else { None }
}

pub(super) fn kind_of(owner: &Character, line: &SheetLine) -> Option<FireflySet> {
    let SheetKey::Trait(name) = key_of(line)? else { return None };
    FireflySet::named(&owner.cortex().ok()?.sheet.find(name)?.set)
}

/// One of the subject's complications.
pub(super) fn own_complication(place: Place) -> Arg<Name> {
    args::part("complication", place, |_, line| {
        matches!(key_of(line)?, SheetKey::Complication(_)).then_some(true)
    })
}

/// One of the subject's triggers. A form offers those that are `locked`, or those that are not.
pub(super) fn is_trigger(line: &SheetLine, locked: bool) -> Option<bool> {
    matches!(key_of(line)?, SheetKey::Trigger(_))
        .then_some((line.state == LineState::Unusable) == locked)
}

/// The dice that the subject, or else the GM, has in the open roll.
pub(super) fn dice_of(Scope { view, context }: Scope<'_>) -> &[DieView] {
    let sides = || view.roll.iter().flat_map(|roll| &roll.sides);
    let is_gms = |side: &&SideView| !side.who.is_some_and(|it| view.cast.is_player(it));
    let side = sides().find(|side| side.who == context.subject);
    side.or_else(|| sides().find(is_gms).filter(|_| context.subject.is_none()))
        .map_or(&[], |side| &side.dice)
}

/// Only a whole name means a complication that the subject already has.
pub(super) fn any_complication() -> Arg<Name> {
    Arg::suggested("complication", Place::Rest, Typing::Line, unrated_name, |scope| {
        let had = scope.subject().into_iter().flat_map(sheet::harms);
        let had: Vec<_> = had
            .map(|it| Offer::new(&it.name, it.name.clone()).detail(it.die.map_or("", Die::word)))
            .collect();
        let tracks = scope
            .view
            .rulebook()
            .stress
            .iter()
            .filter(|track| had.iter().all(|it| it.value != **track));
        let tracks: Vec<_> =
            tracks.map(|track| Offer::new(track, track.clone()).detail("stress")).collect();
        [had, tracks].concat()
    })
}

/// Leaves any die that follows the name.
pub(super) fn name_before_die(line: &mut Parser<'_>) -> ParseResult<Name> {
    let (name, die) = trailing_die(line.something()?)?;
    line.rest = die.map_or("", Die::word);
    new_name(name)
}
