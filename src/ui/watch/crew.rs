//! The players' characters: a word each, a row each, or a box each.

use ratatui::{style::Style, text::Line};

use super::sheets;
use crate::{
    rules::{Character, Id, Role, Turn},
    ui::{
        text::{Lines, clip, column, first_lines, flow, hang, join, line_width, styled},
        theme::{ACCENT, BAD, FAINT, GOOD, STRONG},
    },
    view::{View, plural, sheet},
};

/// More points than this are written as a number.
const MOST_PIPS: u32 = 5;

/// The living, with those at the table first.
pub fn members(view: &View) -> Vec<&Character> {
    let mut crew: Vec<_> = view.cast.iter().filter(|it| it.is_player() && !it.is_gone()).collect();
    crew.sort_by_key(|it| !it.is_playing_here());
    crew
}

pub fn ships(view: &View) -> impl Iterator<Item = &Character> {
    view.cast.iter().filter(|it| it.role() == Role::Ship && !it.is_gone())
}

/// Every sheet that players may read. Those that have left the screen come last.
pub fn sheets(view: &View) -> Vec<&Character> {
    let gone = view.cast.iter().filter(|it| it.role().is_open() && it.is_gone());
    members(view).into_iter().chain(ships(view)).chain(gone).collect()
}

/// Several to a line, with their points, and their troubles too if `troubled`.
pub fn brief(view: &View, troubled: bool, width: usize) -> Lines {
    let crew = members(view);
    let each = crew.iter().map(|it| {
        let first = it.name().split(' ').next().unwrap_or_default();
        let is_shared =
            crew.iter().filter(|other| other.name().split(' ').next() == Some(first)).count() > 1;
        let name = clip(titled(view, it, if is_shared { it.name() } else { first }), 12);
        let troubles = if troubled { troubles(it) } else { condition(it).into_iter().collect() };
        join([name].into_iter().chain(purse(view, it)).chain(troubles), " ")
    });
    flow(each, "  ", width)
}

/// A row or two each.
pub fn rows(view: &View, width: usize) -> Lines {
    let crew = members(view);
    let names = crew.iter().map(|it| line_width(&name(view, it))).max().unwrap_or(0).min(width / 3);
    let rest = width.saturating_sub(names + 2);
    let each = crew.iter().flat_map(|it| {
        let lines = first_lines(card(view, it, rest), rest, 2);
        hang(join([column(name(view, it), names), "  ".into()], ""), lines)
    });
    each.collect()
}

/// How a character is, and what they have picked up in play.
pub fn card(view: &View, character: &Character, width: usize) -> Lines {
    let lines = sheet::lines(character);
    let gains = lines.iter().filter(|line| line.section.class == sheet::Class::Boons);
    flow(standing(view, character).into_iter().chain(gains.map(sheets::rated)), "  ", width)
}

/// What each could do for a point, which tables forget.
pub fn cues(view: &View) -> Lines {
    let here =
        members(view).into_iter().chain(ships(view)).filter(|it| it.is_here() && it.is_active());
    let each = here.flat_map(|it| {
        let name = view.short_name(it.name(), it.is_player());
        sheet::cues(it)
            .into_iter()
            .map(move |(_, cue)| Line::from(vec![styled(format!("{name}: "), STRONG), cue.into()]))
    });
    each.collect()
}

/// With a pointer if it is their turn.
pub fn name(view: &View, character: &Character) -> Line<'static> {
    titled(view, character, character.name())
}

pub fn name_style(view: &View, character: &Character) -> Style {
    match view.turn_of(character.id) {
        Some(Turn::Acting) => ACCENT,
        _ if sheet::condition(character).is_some() => FAINT,
        _ => STRONG,
    }
}

/// What keeps a character down, then their complications or hindrances.
pub fn troubles(character: &Character) -> Lines {
    let ailments = sheet::harms(character).map(|it| styled(it.brief(), BAD).into());
    condition(character).into_iter().chain(ailments).collect()
}

fn titled(view: &View, character: &Character, name: &str) -> Line<'static> {
    let pointer = if view.turn_of(character.id) == Some(Turn::Acting) { "▸ " } else { "" };
    styled(format!("{pointer}{name}"), name_style(view, character)).into()
}

fn condition(character: &Character) -> Option<Line<'static>> {
    sheet::condition(character).map(|word| {
        styled(format!("({word})"), if character.is_active() { FAINT } else { BAD }).into()
    })
}

/// What a player has to spend, in as few cells as will do.
fn purse(view: &View, character: &Character) -> Lines {
    let Some(purse) = sheet::purse(character) else { return Vec::new() };
    let amount = match (&view.currency, purse.amount) {
        (Some(sign), amount) => styled(format!("{sign}{amount}"), GOOD),
        (None, 0) => styled("○", FAINT),
        (None, few @ ..=MOST_PIPS) => styled("●".repeat(few as usize), GOOD),
        (None, many) => styled(format!("●×{many}"), GOOD),
    };
    let extras = purse.extras.iter().map(|it| styled(it, GOOD));
    [amount].into_iter().chain(extras).map(Line::from).collect()
}

/// The same, with pips spelt out.
pub fn purse_in_words(view: &View, character: &Character) -> Lines {
    let (mut pieces, terms) = (purse(view, character), view.terms());
    if let Some(purse) = sheet::purse(character).filter(|_| view.currency.is_none()) {
        let pips = (purse.amount <= MOST_PIPS).then(|| pieces[0].clone());
        let words = plural(purse.amount as usize, terms.point, &terms.points.to_lowercase());
        pieces[0] = join(pips.into_iter().chain([words.into()]), " ");
    }
    pieces
}

/// What changes in play.
pub fn standing(view: &View, character: &Character) -> Lines {
    let has_acted = view.turn_of(character.id) == Some(Turn::Acted);
    let acted = has_acted.then(|| styled("acted", FAINT).into());
    let held = purse_in_words(view, character).into_iter().chain(acted);
    held.chain(troubles(character)).chain(counters(view, Some(character.id))).collect()
}

/// A character's, or with `None` the team's.
pub fn counters(view: &View, owner: Option<Id>) -> Lines {
    let each = view.counters_of(owner);
    each.map(|it| join([it.name.to_string().into(), styled(it.reading(), STRONG).into()], " "))
        .collect()
}
