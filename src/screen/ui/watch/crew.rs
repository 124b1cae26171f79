//! The players' characters: a word each, a row each, or a box each.

use ratatui::text::Line;

use super::{scene::phrase, sheets};
use crate::{
    campaign::view::{View, facts, plural, sheet},
    screen::ui::{
        text::{Lines, clip, column, first_lines, flow, hang, join, line_width, styled},
        theme::{FAINT, GOOD},
    },
    table::{Character, Turn},
};

/// More points than this are written as a number.
const MOST_PIPS: u32 = 5;

/// Several to a line, with their points, and their troubles too if `troubled`.
pub fn brief(view: &View, troubled: bool, width: usize) -> Lines {
    let crew = facts::crew(view);
    let each = crew.iter().map(|it| {
        let first = it.name().split(' ').next().unwrap_or_default();
        let is_shared =
            crew.iter().filter(|other| other.name().split(' ').next() == Some(first)).count() > 1;
        let name = clip(titled(view, it, if is_shared { it.name() } else { first }), 12);
        let troubles = if troubled {
            facts::troubles(view, it)
        } else {
            facts::condition(view, it).into_iter().collect()
        };
        let troubles = troubles.into_iter().map(phrase);
        join([name].into_iter().chain(purse(view, it)).chain(troubles), " ")
    });
    flow(each, "  ", width)
}

/// A row or two each.
pub fn rows(view: &View, width: usize) -> Lines {
    let crew = facts::crew(view);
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
    let gains = lines.iter().filter(|line| line.section.class == sheet::Class::Assets);
    flow(summary(view, character).into_iter().chain(gains.map(sheets::rated)), "  ", width)
}

/// With a pointer if it is their turn.
pub fn name(view: &View, character: &Character) -> Line<'static> {
    titled(view, character, character.name())
}

fn titled(view: &View, character: &Character, name: &str) -> Line<'static> {
    let pointer = if view.turn_of(character.id) == Some(Turn::Acting) { "▸ " } else { "" };
    phrase(vec![(format!("{pointer}{name}"), facts::name_style(view, character))])
}

/// What a player has to spend, in as few cells as will do.
fn purse(view: &View, character: &Character) -> Lines {
    let Some(purse) = sheet::purse(character) else { return Vec::new() };
    let amount = match (&view.currency, purse.amount) {
        (Some(_), amount) => styled(view.points(amount).unwrap_or_default(), GOOD),
        (None, 0) => styled("○", FAINT),
        (None, few @ ..=MOST_PIPS) => styled("●".repeat(few as usize), GOOD),
        (None, many) => styled(format!("●×{many}"), GOOD),
    };
    let extras = purse.extras.iter().map(|it| styled(it, GOOD));
    view.has_points().then_some(amount).into_iter().chain(extras).map(Line::from).collect()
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
pub fn summary(view: &View, character: &Character) -> Lines {
    let has_acted = view.turn_of(character.id) == Some(Turn::Acted);
    let acted = has_acted.then(|| styled("acted", FAINT).into());
    let held = purse_in_words(view, character).into_iter().chain(acted);
    let facts =
        [facts::troubles(view, character), facts::counters(view, Some(character.id))].concat();
    held.chain(facts.into_iter().map(phrase)).collect()
}
