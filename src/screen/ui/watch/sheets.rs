//! A sheet's sections, each laid out by what it holds.

use ratatui::{style::Style, text::Line};

use crate::{
    campaign::view::sheet::{self, Class, LineState, Section, SheetLine},
    screen::ui::{
        text::{Lines, flow, hang, join, styled, wrap},
        theme::{ACCENT, FAINT, PLAIN, STRONG},
    },
    table::Character,
};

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

fn in_full(line: &SheetLine) -> Line<'static> {
    let detail = (!line.detail.is_empty()).then(|| styled(format!("({})", line.detail), FAINT));
    join([rated(line)].into_iter().chain(detail.map(Line::from)), " ")
}

pub fn rated(line: &SheetLine) -> Line<'static> {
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
