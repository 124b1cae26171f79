//! A box with text, a list and a line to type on. It rises from the bottom, so that the table stays
//! in sight.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, cells, editor_rows, first_in_sight, take_bottom, take_left},
    grid::Grid,
    odds,
    text::{Lines, abridged, column, fit, styled, widest, width, wrap},
    theme::{self, ACCENT, FAINT, GOOD, STRONG},
};
use crate::{
    screen::app::{List, ListLayout, Paragraph, Target},
    table::prose::Run,
};

/// Rows of typed text in sight at once.
const TYPED_ROWS: u16 = 8;
/// The fewest rows that a short list may be held to.
const SHORT: u16 = 6;

/// As tall as it needs, at the bottom of `area`.
pub(super) fn draw(canvas: &mut Canvas<'_>, mut area: Rect, list: &List) {
    let room = area.width.saturating_sub(4);
    let label = list.editor.as_ref().map_or(0, |(label, _)| cells(width(label) + 1).min(room / 2));
    let typed = list
        .editor
        .as_ref()
        .map_or(0, |(_, it)| cells(editor_rows(it, room - label).0.len()).min(TYPED_ROWS));
    let sheet = (list.layout == ListLayout::Sheet).then(|| Grid::new(&list.items, room.into()));
    let most =
        if list.layout == ListLayout::Short { (area.height * 2 / 5).max(SHORT) } else { u16::MAX };
    let rows = cells(sheet.as_ref().map_or(list.items.len(), |it| it.height)).min(most);
    let mut foot: Lines = list.note.iter().map(|note| styled(note, FAINT).into()).collect();
    foot.extend(list.forecast.iter().map(|it| odds::line(it, room.into())));
    let intro = paragraphs(&list.intro, room.into(), list.top + usize::from(area.height) + 1);
    let above = cells(intro.len()) + u16::from(rows > 0 && !intro.is_empty());
    let border = take_bottom(&mut area, 2 + above + rows + cells(foot.len()) + typed);
    let mut inside = canvas.panel(border, &list.title);
    match list.is_secret {
        Some(true) => canvas.aside(border, Line::styled(" secret ", theme::SECRET)),
        Some(false) => canvas.aside(border, Line::styled(" players will see this ", FAINT)),
        None => {}
    }
    if let Some((words, editor)) = &list.editor {
        let mut row = take_bottom(&mut inside, typed);
        canvas.line(take_left(&mut row, label), Line::styled(words, ACCENT));
        canvas.editor(row, editor);
    }
    canvas.lines(take_bottom(&mut inside, cells(foot.len())), foot);
    let height = rows.min(inside.height.saturating_sub(above.min(2)).max(1));
    let listed = take_bottom(&mut inside, height);
    let mut has_more = canvas.scrolled(inside, intro, list.top);
    match sheet {
        Some(sheet) => has_more = sheet.draw(canvas, listed, list.cursor, true),
        None => draw_rows(canvas, listed, list),
    }
    let more = match list.items.len() {
        count if list.layout != ListLayout::Sheet && count > listed.height.into() => {
            format!(" {} of {count} ", list.cursor.map_or(0, |it| it + 1))
        }
        _ if has_more => " ↓ more ".to_owned(),
        _ => String::new(),
    };
    canvas.aside(take_bottom(&mut border.inner(Margin::new(1, 0)), 1), more);
}

/// The first `most` rows, or a few more.
pub(super) fn paragraphs(all: &[Paragraph], room: usize, most: usize) -> Lines {
    let terms = all.iter().filter_map(|it| {
        if let Paragraph::Definition(term, _) = it { Some(&**term) } else { None }
    });
    let margin = (widest(terms) + 2).min(room / 2);
    let prose = |text: &str, style, room| -> Lines {
        text.lines().flat_map(|it| wrap(styled(it, style).into(), room)).collect()
    };
    let mut lines = Lines::new();
    for paragraph in all {
        match paragraph {
            _ if lines.len() > most => break,
            Paragraph::Heading(text) => {
                lines.extend((!lines.is_empty()).then(Line::default));
                lines.extend(prose(text, ACCENT, room));
            }
            Paragraph::Text(text) => lines.extend(prose(text, theme::PLAIN, room)),
            Paragraph::Shown(runs) => {
                lines.extend(shown(runs).into_iter().flat_map(|line| wrap(line, room)))
            }
            Paragraph::Definition(term, text) => {
                let (left, right) = (
                    prose(term, STRONG, margin.saturating_sub(2)),
                    prose(text, theme::PLAIN, room - margin),
                );
                let side = |lines: &Lines, row: usize| lines.get(row).cloned().unwrap_or_default();
                lines.extend((0..left.len().max(right.len())).map(|row| {
                    Line::from_iter(
                        column(side(&left, row), margin).into_iter().chain(side(&right, row)),
                    )
                }));
            }
        }
    }
    lines
}

/// Each part that is kept back is dim, and in brackets with its number.
fn shown(runs: &[Run]) -> Lines {
    let mut lines = vec![Line::default()];
    for Run { words, kept_back } in runs {
        let (words, style) = match kept_back {
            Some(part) => (format!("[{} {words}]", part + 1), FAINT),
            None => (words.clone(), theme::PLAIN),
        };
        for (place, piece) in words.split('\n').enumerate() {
            lines.extend((place > 0).then(Line::default));
            lines.last_mut().into_iter().for_each(|line| line.push_span(styled(piece, style)));
        }
    }
    lines
}

fn draw_rows(canvas: &mut Canvas<'_>, area: Rect, List { items, cursor, .. }: &List) {
    let (room, sections) = (usize::from(area.width), widest(items.iter().map(|it| &*it.section)));
    let has_keys = items.iter().any(|it| it.key.is_some());
    let first = first_in_sight(cursor.unwrap_or(0), items.len(), area.height);
    let detailed =
        || items.iter().skip(first).take(area.height.into()).filter(|it| !it.detail.is_empty());
    let most =
        room.saturating_sub(sections + widest(detailed().map(|it| &*it.detail)) + 5).max(room / 2);
    let labels = widest(detailed().map(|it| &*it.label)).min(most);
    for ((place, it), row) in items.iter().enumerate().skip(first).zip(area.rows()) {
        let opens_section = place == first || items[place - 1].section != it.section;
        let label = it.label.replace('\n', " ");
        let spans: [Option<Span<'_>>; 5] = [
            (sections > 0).then(|| {
                styled(fit(if opens_section { &it.section } else { "" }, sections + 1), FAINT)
            }),
            has_keys.then(|| styled(format!("{} ", it.key.unwrap_or(' ')), ACCENT)),
            it.tick.map(
                |is_ticked| if is_ticked { styled("[✓] ", GOOD) } else { styled("[ ] ", FAINT) },
            ),
            Some(styled(
                if it.detail.is_empty() { label } else { fit(&abridged(&label, labels), labels) },
                theme::emphasis(it.emphasis),
            )),
            (!it.detail.is_empty())
                .then(|| styled(format!("  {}", it.detail.replace('\n', " ")), FAINT)),
        ];
        canvas.line(row, spans.into_iter().flatten().collect::<Line<'_>>());
        canvas.target(row, Target::Item(place));
        if *cursor == Some(place) {
            canvas.line(
                Rect { x: row.x.saturating_sub(1), width: 1, ..row },
                Line::styled("▸", ACCENT),
            );
            canvas.select(row);
        }
    }
}
