//! The facts of the scene, as the players' screen and the phones both list them.

use serde::Serialize;

use self::TextStyle::{Accent, Bad, Faint, Plain, Strong};
use super::{
    Tone, View,
    sheet::{self, Class, LineState},
};
use crate::table::{Character, Die, Gauge, Id, Name, Role, Tracker, Turn};

/// A list with a heading.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Topic {
    pub label: &'static str,
    pub items: Vec<Phrase>,
}

pub type Phrase = Vec<(String, TextStyle)>;

/// The terminal and the page each have their own look for these.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum TextStyle {
    Plain,
    Faint,
    Strong,
    Accent,
    Bad,
}

/// The most pressing first. A clock with more segments than `width` is written as a number.
pub fn topics(view: &View, width: usize) -> Vec<Topic> {
    let others = mobs(view, |it| !it.role().is_open() && it.is_here() && !it.is_gone());
    let rulings = view.rulings.iter().filter(|it| !it.kept).map(|it| plain(&it.text));
    let elsewhere = view.story.waiting.iter();
    let elsewhere =
        elsewhere.map(|it| plain(&format!("{} in {}", view.party_in(it.id).join(", "), it.title)));
    let pace = [("Turn", turn(view)), ("Goal", view.goal.iter().map(|goal| plain(goal)).collect())];
    let trackers = view.table_trackers_by_kind().into_iter().map(|(kind, trackers)| {
        (kind.topic(), trackers.into_iter().map(|it| tracker(it, width)).collect())
    });
    let rest = [
        ("Here", others.iter().map(|mob| other(view, mob)).collect()),
        ("Found", view.story.found.iter().map(|clue| plain(clue)).collect()),
        ("Waiting", elsewhere.collect()),
        ("GM", view.bank.iter().map(|bank| plain(&format!("{bank} in the bank"))).collect()),
        ("Ship", ships(view).flat_map(|it| ship(view, it)).collect()),
        ("Rulings", rulings.collect()),
        ("Earn", cues(view)),
    ];
    let filled =
        pace.into_iter().chain(trackers).chain(rest).filter(|(_, items)| !items.is_empty());
    filled.map(|(label, items)| Topic { label, items }).collect()
}

/// The living, with those at the table first.
pub fn crew(view: &View) -> Vec<&Character> {
    let mut crew: Vec<_> = view.cast.iter().filter(|it| it.is_player() && !it.is_gone()).collect();
    crew.sort_by_key(|it| !it.is_playing_here());
    crew
}

/// Every sheet that players may read. The dead and the retired come last.
pub fn open_sheets(view: &View) -> Vec<&Character> {
    let gone = view.cast.iter().filter(|it| it.role().is_open() && it.is_gone());
    crew(view).into_iter().chain(ships(view)).chain(gone).collect()
}

/// The words of a fast-forward, until play has moved on.
pub fn skipped(view: &View) -> Option<&str> {
    // Look past a pause, and past the start of the scene that was skipped to.
    let latest =
        view.log.iter().rev().find(|line| !matches!(line.tone, Tone::Bookkeeping | Tone::Scene));
    latest.filter(|line| line.tone == Tone::FastForward).map(|line| &*line.text)
}

pub fn name_style(view: &View, character: &Character) -> TextStyle {
    match view.turn_of(character.id) {
        Some(Turn::Acting) => Accent,
        _ if sheet::condition(character, view.terms()).is_some() => Faint,
        _ => Strong,
    }
}

pub fn condition(view: &View, character: &Character) -> Option<Phrase> {
    let style = if character.is_active() { Faint } else { Bad };
    sheet::condition(character, view.terms()).map(|word| phrase(format!("({word})"), style))
}

/// A character's condition, then their complications or hindrances.
pub fn troubles(view: &View, character: &Character) -> Vec<Phrase> {
    let harms = sheet::harms(character).map(|it| phrase(it.brief(), Bad));
    condition(view, character).into_iter().chain(harms).collect()
}

/// A character's, or with `None` the team's.
pub fn counters(view: &View, owner: Option<Id>) -> Vec<Phrase> {
    view.counters_of(owner).map(|it| tracker(it, 0)).collect()
}

fn ships(view: &View) -> impl Iterator<Item = &Character> {
    view.cast.iter().filter(|it| it.role() == Role::Ship && !it.is_gone())
}

fn turn(view: &View) -> Vec<Phrase> {
    let acting = view.turn.iter().flat_map(|turn| &turn.current);
    let name = |mob: &Vec<&Character>| match mob[..] {
        [only] => view.short_name(only.name(), only.is_player()).to_owned(),
        _ => sheet::mob_name(mob),
    };
    let waiting = mobs(view, |it| view.turn_of(it.id) == Some(Turn::Waiting));
    let waiting: Vec<String> = waiting.iter().map(name).collect();
    let waiting = (!waiting.is_empty()).then(|| plain(&format!("to go: {}", waiting.join(", "))));
    acting.map(|name| phrase(format!("▸ {name}"), Accent)).chain(waiting).collect()
}

fn ship(view: &View, ship: &Character) -> Vec<Phrase> {
    let lines = sheet::lines(ship);
    let of_class = |class| lines.iter().filter(move |line| line.section.class == class);
    let attributes = of_class(Class::Dice).filter_map(|line| Some(rated(&line.name, line.die?)));
    // What is broken first, as the end may be cut off.
    let mut fittings: Vec<_> = of_class(Class::Gear).filter(|line| line.die.is_none()).collect();
    fittings.sort_by_key(|line| line.state != LineState::Unusable);
    let fittings = fittings.into_iter().map(|line| {
        phrase(line.short(), if line.state == LineState::Unusable { Bad } else { Plain })
    });
    [other(view, &[ship])].into_iter().chain(attributes).chain(fittings).collect()
}

/// What each could do for a point, which tables forget.
fn cues(view: &View) -> Vec<Phrase> {
    let able =
        crew(view).into_iter().chain(ships(view)).filter(|it| it.is_here() && it.is_active());
    let each = able.flat_map(|owner| {
        let name = format!("{}: ", view.short_name(owner.name(), owner.is_player()));
        let cues = sheet::cues(owner).into_iter();
        cues.map(move |(_, cue)| [phrase(&name, Strong), phrase(cue, Plain)].concat())
    });
    each.collect()
}

/// A clock's segments come first, so that a long name cannot push them off the screen.
fn tracker(tracker: &Tracker, width: usize) -> Phrase {
    let Gauge::Clock { filled, segments } = tracker.gauge else {
        return join([plain(&tracker.name), phrase(tracker.reading(), Strong)], " ");
    };
    let empty = segments.saturating_sub(filled);
    let style = if empty == 0 { Bad } else { Accent };
    let face = match usize::from(segments) <= width {
        true => vec![("■".repeat(filled.into()), style), ("□".repeat(empty.into()), Plain)],
        false => phrase(tracker.reading(), style),
    };
    join([face, plain(&tracker.name)], " ")
}

/// Those who are `wanted`, with each mob's together.
fn mobs(view: &View, wanted: impl Fn(&Character) -> bool) -> Vec<Vec<&Character>> {
    let mut mobs: Vec<Vec<&Character>> = Vec::new();
    for character in view.cast.iter().filter(|it| wanted(it)) {
        match mobs.iter_mut().find(|mob| mob[0].rolls_with(character)) {
            Some(mob) => mob.push(character),
            None => mobs.push(vec![character]),
        }
    }
    mobs
}

/// One character, or a mob with how many of it are out.
fn other(view: &View, mob: &[&Character]) -> Phrase {
    let leader = mob.iter().find(|it| it.is_active()).unwrap_or(&mob[0]);
    let style = Some(name_style(view, leader)).filter(|&style| style != Strong).unwrap_or(Plain);
    let die = sheet::own_die(leader).map(|die| phrase(die, Strong));
    let troubles = match mob {
        [only] => [troubles(view, only), counters(view, Some(only.id))].concat(),
        _ => {
            let out = mob.iter().filter(|it| !it.is_active()).count();
            let out = (out > 0).then(|| phrase(format!("({out} out)"), Bad));
            let active = mob.iter().filter(|it| it.is_active());
            out.into_iter().chain(active.flat_map(|it| troubles(view, it))).collect()
        }
    };
    let troubles = (!troubles.is_empty()).then(|| join(troubles, ", "));
    join([Some(phrase(sheet::mob_name(mob), style)), die, troubles].into_iter().flatten(), " ")
}

fn rated(name: &Name, die: Die) -> Phrase {
    join([plain(name), phrase(die, Strong)], " ")
}

/// On one line.
fn plain(text: &str) -> Phrase {
    phrase(text.replace('\n', " "), Plain)
}

fn phrase(text: impl ToString, style: TextStyle) -> Phrase {
    vec![(text.to_string(), style)]
}

fn join(phrases: impl IntoIterator<Item = Phrase>, gap: &str) -> Phrase {
    phrases.into_iter().collect::<Vec<_>>().join(&(gap.to_owned(), Faint))
}
