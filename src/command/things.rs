//! Naming what is not a character: a tracker, a table, a page or a prepared scene.

use std::{cmp::Reverse, collections::HashMap};

use super::{
    Arg, Form, Offer, ParseResult,
    argument::{Place, Scope, find_offer},
    names::try_find,
    parser::{self, Parser},
};
use crate::{
    campaign::view::View,
    table::{Id, Plan, Tracker, fold},
};

/// Something by name, or by its id where two share one.
pub(super) fn thing(
    what: &'static str,
    place: Place,
    offers: fn(&View) -> Vec<Offer<Id>>,
) -> Arg<Id> {
    let read = move |line: &mut Parser<'_>| find_thing(line.cut(place)?, what, offers(line.view));
    Arg::new(&what.to_uppercase(), place, read, move |scope| Form::choose(what, offers(scope.view)))
}

pub(super) fn find_thing(typed: &str, what: &str, offers: Vec<Offer<Id>>) -> ParseResult<Id> {
    match id_of(typed).filter(|&id| offers.iter().any(|it| it.value == id)) {
        Some(id) => Ok(id),
        None => find_offer(typed, what, offers),
    }
}

/// One of the `others` is meant only if none of the `preferred` fits.
pub(super) fn find_preferring(
    typed: &str,
    what: &str,
    preferred: Vec<Offer<Id>>,
    others: Vec<Offer<Id>>,
) -> ParseResult<Id> {
    let named = preferred.iter().map(|it| (it.choice.label.clone(), ())).collect();
    let has_fit = !matches!(try_find(typed, named), Ok(None));
    find_thing(typed, what, if has_fit { preferred } else { [preferred, others].concat() })
}

pub(super) fn any_thing(place: Place) -> Arg<Id> {
    let written = |view: &View| [pages(view), plans(view, true)].concat();
    let read = move |line: &mut Parser<'_>| {
        find_preferring(line.cut(place)?, "such thing", things(line.view), written(line.view))
    };
    Arg::new("NAME", place, read, move |Scope { view, .. }| {
        Form::choose("thing", [things(view), written(view)].concat())
    })
}

pub(super) fn id_of(typed: &str) -> Option<Id> {
    Id::try_from(parser::unquote(typed).into_owned()).ok()
}

/// The trackers. `is_offered` is told whether each is secret.
pub(super) fn hideable_things(view: &View, is_offered: impl Fn(bool) -> bool) -> Vec<Offer<Id>> {
    let offer = |tracker: &Tracker| {
        Offer::new(view.tracker_title(tracker), tracker.id)
            .detail(tracker.kind().noun())
            .only_if(is_offered(tracker.secret))
    };
    view.trackers.iter().map(offer).collect()
}

/// Everything with a name that is not a character, or on one.
pub(super) fn things(view: &View) -> Vec<Offer<Id>> {
    let tables = view.gm_only.tables.iter().map(|(id, name, _)| Offer::new(name, *id));
    [hideable_things(view, |_| true), tables.collect(), plans(view, false)].concat()
}

/// Those that have been `played`, or those that have not. Of namesakes, the newest is first.
pub(super) fn plans(view: &View, played: bool) -> Vec<Offer<Id>> {
    let offer = |it: &Plan| {
        let detail = if played { "played" } else { it.act.as_deref().unwrap_or_default() };
        Offer::new(&it.title, it.id).detail(detail)
    };
    let mut plans: Vec<&Plan> =
        view.gm_only.plans.iter().filter(|it| it.played == played).collect();
    let mut first_called = HashMap::new();
    plans.sort_by_cached_key(|it| {
        (*first_called.entry(fold(&it.title)).or_insert(it.id), Reverse(it.id))
    });
    plans.into_iter().map(offer).collect()
}

/// The live scene's first. A shared screen knows only those that players may read.
pub fn pages(view: &View) -> Vec<Offer<Id>> {
    if view.is_public() {
        return view.story.handouts.iter().map(|it| Offer::new(&it.title, it.page)).collect();
    }
    let mut pages: Vec<_> = view.gm_only.pages.iter().collect();
    let of_scene = &view.gm_only.script.pages;
    let mut first_called = HashMap::new();
    pages.sort_by_cached_key(|page| {
        let in_scene = of_scene.iter().position(|&it| it == page.id).unwrap_or(usize::MAX);
        (in_scene, *first_called.entry(fold(&page.title)).or_insert(page.id), page.rank(of_scene))
    });
    let offer = |it: &crate::table::Page| {
        let is_shown = view.story.handout(it.id).is_some();
        let detail =
            if is_shown { "handed out" } else { it.section.as_deref().unwrap_or_default() };
        Offer::new(&it.title, it.id).detail(detail)
    };
    pages.into_iter().map(offer).collect()
}
