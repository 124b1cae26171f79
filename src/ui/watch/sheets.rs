//! A sheet's sections, each laid out by what it holds.

use std::cmp::Reverse;

use ratatui::{style::Style, text::Line};

use crate::{
    rules::Character,
    ui::{
        text::{Lines, flow, hang, join, labelled, styled, wrap},
        theme::{ACCENT, FAINT, PLAIN, STRONG},
    },
    view::sheet::{self, Class, LineState, Section, SheetLine},
};

/// With more rated names than this in a section, each die is written once.
const MOST_RATED: usize = 6;

/// What a player reaches for, with nothing between the sections.
pub fn run_on(character: &Character, width: usize) -> Lines {
    let lines = in_play(character).into_iter().flat_map(|(_, lines)| lines);
    flow(lines.map(|it| fact(&it)), ", ", width)
}

/// What a player reaches for, a section to a paragraph.
pub fn compact(character: &Character, width: usize) -> Lines {
    let section = |(section, lines): (Section, Vec<SheetLine>)| match section.class {
        Class::Dice if lines.len() > MOST_RATED => by_die(&lines, width),
        Class::Dice => flow(lines.iter().map(fact), " · ", width),
        _ => {
            let heading = styled(format!("{}: ", section.title), FAINT);
            labelled(heading, lines.iter().map(fact).collect(), width)
        }
    };
    in_play(character).into_iter().flat_map(section).collect()
}

/// Every line, and all that it says.
pub fn whole(character: &Character, width: usize) -> Lines {
    let rest = width.saturating_sub(2);
    let section = |(section, lines): (Section, Vec<SheetLine>)| {
        let body = match section.class {
            Class::Abilities | Class::Prose => {
                lines.iter().flat_map(|it| passage(it, rest)).collect()
            }
            _ => {
                let (described, bare): (Vec<_>, Vec<_>) =
                    lines.iter().partition(|it| it.description().is_some());
                let passages = described.into_iter().flat_map(|it| passage(it, rest));
                flow(bare.into_iter().map(in_full), " · ", rest)
                    .into_iter()
                    .chain(passages)
                    .collect()
            }
        };
        [vec![styled(section.title, ACCENT).into()], hang("  ", body)].concat()
    };
    sheet::sections(character).into_iter().flat_map(section).collect()
}

/// The sections in the order in which a player needs them, as the end may be cut off.
fn in_play(character: &Character) -> Vec<(Section, Vec<SheetLine>)> {
    let need = |section: &Section| match section.class {
        Class::Boons => Some((0, None)),
        Class::Dice => Some((1, None)),
        Class::Gear => Some((2, None)),
        Class::Traits(usual) => Some((3, Some(Reverse(usual)))),
        Class::Abilities => Some((4, None)),
        // The first two stand beside the name, and the others are not rolled.
        Class::Harms | Class::Tokens | Class::Prose | Class::Records => None,
    };
    let mut sections = sheet::sections(character);
    sections.retain(|(section, _)| need(section).is_some());
    sections.sort_by_key(|(section, _)| need(section));
    for (_, lines) in sections.iter_mut().filter(|(section, _)| section.class == Class::Dice) {
        lines.sort_by_key(|it| Reverse((it.die, it.figure.clone())));
    }
    sections
}

fn by_die(lines: &[SheetLine], width: usize) -> Lines {
    let alike = |alike: &[SheetLine]| {
        let die = format!("{:3} ", alike[0].rating().unwrap_or_default());
        let names = alike.iter().map(|it| it.name.to_string().into());
        hang(styled(&die, STRONG), flow(names, " ", width.saturating_sub(die.len())))
    };
    lines.chunk_by(|a, b| a.rating() == b.rating()).flat_map(alike).collect()
}

/// Without what goes without saying.
fn fact(line: &SheetLine) -> Line<'static> {
    match line.section.class {
        Class::Gear => in_full(line),
        Class::Abilities => styled(line.short(), style(line)).into(),
        Class::Traits(usual) if usual == line.die && line.figure.is_none() => {
            styled(&line.name, style(line)).into()
        }
        _ => rated(line),
    }
}

fn in_full(line: &SheetLine) -> Line<'static> {
    let detail = (!line.detail.is_empty()).then(|| styled(format!("({})", line.detail), FAINT));
    join([rated(line)].into_iter().chain(detail.map(Line::from)), " ")
}

fn rated(line: &SheetLine) -> Line<'static> {
    let die = line.rating().map(|die| styled(format!(" {die}"), STRONG));
    [styled(&line.name, style(line))].into_iter().chain(die).collect()
}

fn passage(line: &SheetLine, width: usize) -> Lines {
    let name = (line.section.class != Class::Prose)
        .then(|| styled(format!("{}.", line.short()), style(line).patch(STRONG)));
    let words = line.sentence.as_ref().map(|it| styled(it.replace('\n', " "), style(line)));
    wrap(join(name.into_iter().chain(words).map(Line::from), " "), width)
}

fn style(line: &SheetLine) -> Style {
    if line.state == LineState::Unusable { FAINT } else { PLAIN }
}
