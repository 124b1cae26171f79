//! The selected character's sheet: in brief under the list, or whole in a pane of its own.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};

use crate::{
    rules::Character,
    ui::{
        canvas::{Canvas, take_bottom, take_top},
        text::{flow, wrapped},
        theme::{FAINT, SECRET, STRONG},
    },
    view::sheet::{self, Fact},
};

const MORE: &str = " i opens the whole sheet ";

pub(super) fn draw_brief(canvas: &mut Canvas<'_>, mut area: Rect, character: Option<&Character>) {
    let Some(character) = character.filter(|_| area.height > 1) else { return };
    let rule = take_top(&mut area, 1).inner(Margin::new(1, 0));
    let mut area = area.inner(Margin::new(1, 0));
    // Other panes list these.
    let mut sections = sheet::sections(character);
    sections.retain(|(section, _)| {
        !matches!(*section, "Complications" | "Hindrances" | "Assets" | "Hero dice")
    });
    let sections: Vec<_> =
        sections.into_iter().map(|(section, facts)| pieces(section, facts, Fact::short)).collect();
    let mut lines: Vec<_> =
        sections.iter().flat_map(|pieces| flow(pieces.clone(), " ", area.width.into())).collect();
    if lines.len() > area.height.into() {
        lines = flow(sections.concat(), " ", area.width.into());
    }
    lines.extend(notes(character));
    let is_cut = wrapped(lines.clone().into(), area.width).1 > area.height;
    canvas.line(rule, Line::styled("─".repeat(rule.width.into()), FAINT));
    canvas.widget(rule, Line::styled(if is_cut { MORE } else { "" }, FAINT).right_aligned());
    canvas.paragraph(&mut area, lines);
}

pub(super) fn draw_whole(canvas: &mut Canvas<'_>, area: Rect, character: Option<&Character>) {
    let Some(character) = character else { return };
    let title = vec![
        Span::styled(format!(" {} ", character.name()), STRONG),
        format!("{} ", sheet::about(character)).into(),
    ];
    canvas.title(area, title);
    let mut inside = area.inner(Margin::new(2, 1));
    let mut lines = Vec::new();
    for (section, facts) in sheet::sections(character) {
        let words = if section == "Distinctions" { Fact::short } else { Fact::text };
        lines.extend(flow(pieces(section, facts, words), " ", inside.width.into()));
    }
    lines.extend(notes(character));
    if lines.is_empty() {
        lines.push(Line::styled("Nothing to show. i then a writes on the sheet.", FAINT));
    }
    let is_cut = wrapped(lines.clone().into(), inside.width).1 > inside.height;
    if is_cut {
        canvas.widget(take_bottom(&mut inside, 1), Line::styled(MORE, FAINT).right_aligned());
    }
    canvas.paragraph(&mut inside, lines);
}

/// A section as pieces that are not to be split, the best skills first.
fn pieces(
    section: &'static str,
    mut facts: Vec<Fact>,
    words: fn(&Fact) -> String,
) -> Vec<Line<'static>> {
    if section == "Skills" {
        facts.sort_by_key(|fact| std::cmp::Reverse(fact.die));
    }
    let mut heading =
        (section != "Attributes").then(|| Span::styled(format!("{section}: "), FAINT));
    let piece = |(place, fact)| {
        let text = words(fact).replace('\n', " ") + if place + 1 < facts.len() { "," } else { " " };
        heading.take().into_iter().chain([text.into()]).collect()
    };
    facts.iter().enumerate().map(piece).collect()
}

fn notes(character: &Character) -> impl Iterator<Item = Line<'static>> {
    character
        .profile
        .notes
        .iter()
        .flat_map(|notes| notes.lines())
        .map(|line| Line::styled(format!("GM: {line}"), SECRET))
}
