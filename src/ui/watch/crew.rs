//! The players' characters: a word each, a row each, or a whole sheet each.

use std::cmp::Reverse;

use ratatui::{style::Style, text::Line};

use crate::{
    rules::{Character, Die, Presence, Role, Stats, Turn},
    ui::{
        text::{Lines, clip, column, first_lines, flow, hang, join, labelled, line_width, styled},
        theme::{ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG},
    },
    view::{
        View, plural,
        sheet::{self, SheetLine},
    },
};

/// More points than this are written as a number.
const MOST_PIPS: u32 = 5;

/// A sheet's sections in the order in which a player needs them, as the end may be cut off.
const SECTIONS: [&str; 11] = [
    "Assets",
    "Attributes",
    "Skills",
    "Distinctions",
    "Signature assets",
    "Specialties",
    "Items",
    "Traits",
    "Triggers",
    "Functions",
    "Upgrades",
];

/// Those at the table come first.
pub fn members(view: &View) -> Vec<&Character> {
    let mut crew: Vec<_> =
        view.cast.iter().filter(|it| it.is_player() && !is_retired(it)).collect();
    crew.sort_by_key(|it| !it.is_at_table());
    crew
}

pub fn ships(view: &View) -> impl Iterator<Item = &Character> {
    view.cast.iter().filter(|it| it.role() == Role::Ship && !is_retired(it))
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
        join([name].into_iter().chain(purse(it)).chain(troubles), " ")
    });
    flow(each, "  ", width)
}

/// A row or two each, and up to `sheet_rows` more of the sheet.
pub fn rows(view: &View, sheet_rows: usize, width: usize) -> Lines {
    let crew = members(view);
    let names = crew.iter().map(|it| line_width(&name(view, it))).max().unwrap_or(0).min(width / 3);
    let rest = width.saturating_sub(names + 2);
    let each = crew.iter().flat_map(|it| {
        let mut lines = first_lines(flow(standing(view, it), "  ", rest), rest, 2);
        if sheet_rows > 0 {
            let facts = sections(it).into_iter().flat_map(|(_, facts)| facts).map(|it| fact(&it));
            lines.extend(first_lines(flow(facts, ", ", rest), rest, sheet_rows));
        }
        hang(join([column(name(view, it), names), "  ".into()], ""), lines)
    });
    each.collect()
}

/// What goes in a character's own box.
pub fn card(view: &View, character: &Character, width: usize) -> Lines {
    let mut lines = flow(standing(view, character), "  ", width);
    for (section, facts) in sections(character) {
        if section == "Skills" && matches!(character.stats, Stats::Firefly { .. }) {
            // A crew member has a dozen, so each die is written once.
            for alike in facts.chunk_by(|a, b| a.die == b.die) {
                let die = alike[0].die.map_or("", |die| die.word());
                let names = alike.iter().map(|it| it.name.to_string().into());
                lines.extend(hang(
                    styled(format!("{die:4}"), STRONG),
                    flow(names, " ", width.saturating_sub(4)),
                ));
            }
        } else {
            let heading = if section == "Attributes" {
                String::new()
            } else {
                format!("{}: ", section.trim_end_matches(" assets"))
            };
            lines.extend(labelled(styled(heading, FAINT), facts.iter().map(fact).collect(), width));
        }
    }
    lines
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

fn is_retired(character: &Character) -> bool {
    character.profile.presence == Presence::Retired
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
fn purse(character: &Character) -> Lines {
    match &character.stats {
        Stats::Firefly { standing, .. } => {
            let points = match standing.points {
                0 => styled("○", FAINT),
                few @ ..=MOST_PIPS => styled("●".repeat(few as usize), GOOD),
                many => styled(format!("●×{many}"), GOOD),
            };
            let heroes = standing.hero_dice.iter().map(|die| styled(die, GOOD).into());
            [points.into()].into_iter().chain(heroes).collect()
        }
        Stats::Xx24 { standing, .. } => vec![styled(format!("₡{}", standing.credits), GOOD).into()],
    }
}

/// What changes in play.
fn standing(view: &View, character: &Character) -> Lines {
    let mut items = Vec::new();
    if character.is_player() {
        let mut purse = purse(character).into_iter();
        let held = purse.next().unwrap_or_default();
        match &character.stats {
            Stats::Firefly { standing, .. } => {
                let words = plural(standing.points as usize, "plot point", "plot points");
                let pips = (standing.points <= MOST_PIPS).then_some(held);
                items.push(join(pips.into_iter().chain([words.into()]), " "));
                items.extend(
                    (purse.len() > 0).then(|| join(["hero".into()].into_iter().chain(purse), " ")),
                );
            }
            Stats::Xx24 { standing, .. } => {
                let increases =
                    plural(standing.advances as usize, "skill increase", "skill increases");
                items.push(held);
                items.extend((standing.advances > 0).then(|| styled(increases, GOOD).into()));
            }
        }
    }
    items.extend(
        (view.turn_of(character.id) == Some(Turn::Acted)).then(|| styled("acted", FAINT).into()),
    );
    items.extend(troubles(character));
    items
}

fn sections(character: &Character) -> Vec<(&'static str, Vec<SheetLine>)> {
    let mut all: Vec<_> = sheet::sections(character)
        .into_iter()
        .map(|(section, lines)| (section.title, lines))
        .collect();
    for (_, skills) in all.iter_mut().filter(|(section, _)| *section == "Skills") {
        skills.sort_by_key(|it| Reverse(it.die));
    }
    SECTIONS
        .iter()
        .filter_map(|wanted| all.iter().find(|(section, _)| section == wanted).cloned())
        .collect()
}

fn fact(fact: &SheetLine) -> Line<'static> {
    let is_usual = |die| {
        matches!((fact.section.title, die), ("Distinctions", Die::D8) | ("Specialties", Die::D6))
    };
    let die = fact.die.filter(|&die| !is_usual(die)).map(|die| styled(format!(" {die}"), STRONG));
    let tags = (fact.section.title == "Items" && !fact.detail.is_empty())
        .then(|| styled(format!(" ({})", fact.detail), FAINT));
    [Some(styled(&fact.name, PLAIN)), die, tags].into_iter().flatten().collect()
}
