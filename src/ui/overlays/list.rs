//! A box with text, a list and a line to type on. Menus, forms, the prompt and the picker are each one.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span, Text},
};
use unicode_width::UnicodeWidthStr;

use crate::{
    app::{Editor, Listed, Paragraph, Target},
    ui::{
        canvas::{Canvas, cells, editor_rows, first_in_sight, take_bottom, take_left, take_top},
        text::{abridged, fit, widest, wrapped},
        theme::{ACCENT, FAINT, STRONG},
    },
};

/// Rows of typed text in sight at once.
const TYPED_ROWS: u16 = 8;

#[derive(Default)]
pub(in crate::ui) struct List<'a> {
    pub title: &'a str,
    pub intro: &'a [Paragraph],
    pub rows: &'a [Listed],
    /// With no rows, the first paragraph in sight.
    pub cursor: Option<usize>,
    pub most_rows: Option<u16>,
    /// Lines between the list and the editor.
    pub foot: Vec<Line<'a>>,
    pub editor: Option<(&'a str, &'a Editor)>,
}

impl List<'_> {
    /// As tall as it needs, at the bottom of `area`.
    pub fn draw(self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let width = area.width.saturating_sub(4);
        let label = self.editor.map_or(0, |(label, _)| cells(label.width() + 1));
        let typed = self.editor.map_or(0, |(_, it)| {
            cells(editor_rows(it, width.saturating_sub(label)).0.len()).min(TYPED_ROWS)
        });
        let rows = cells(self.rows.len()).min(self.most_rows.unwrap_or(u16::MAX));
        let intro =
            height(self.intro, width, area.height) + u16::from(rows > 0 && !self.intro.is_empty());
        let border = take_bottom(&mut area, 2 + intro + rows + cells(self.foot.len()) + typed);
        let mut inside = canvas.panel(border, self.title);
        if let Some((words, editor)) = self.editor {
            let mut row = take_bottom(&mut inside, typed);
            canvas.line(take_left(&mut row, label), Line::styled(words, ACCENT));
            canvas.editor(row, editor);
        }
        canvas.widget(
            take_bottom(&mut inside, cells(self.foot.len())),
            Text::from(self.foot.clone()),
        );
        let room = rows.min(inside.height.saturating_sub(intro.min(2)).max(1));
        let listed = take_bottom(&mut inside, room);
        let is_cut = intro > inside.height + u16::from(rows > 0);
        paragraphs(
            canvas,
            &mut inside,
            self.intro,
            self.cursor.filter(|_| rows == 0 && is_cut).unwrap_or(0),
        );
        self.draw_rows(canvas, listed);
        let more = match self.rows.len() {
            count if count > listed.height.into() => {
                format!(" {} of {count} ", self.cursor.map_or(0, |it| it + 1))
            }
            0 if is_cut => " ↓ more ".to_owned(),
            _ => String::new(),
        };
        canvas.widget(
            take_bottom(&mut border.inner(Margin::new(2, 0)), 1),
            Line::raw(more).right_aligned(),
        );
    }

    fn draw_rows(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let sections = widest(self.rows.iter().map(|it| it.section));
        let has_keys = self.rows.iter().any(|it| it.key.is_some());
        let (width, details) =
            (usize::from(area.width), widest(self.rows.iter().map(|it| &*it.detail)));
        let room = width.saturating_sub(sections + details + 5).max(width / 2);
        let labels = widest(self.rows.iter().map(|it| &*it.label)).min(room);
        let first = first_in_sight(self.cursor.unwrap_or(0), self.rows.len(), area.height);
        for ((place, it), row) in self.rows.iter().enumerate().skip(first).zip(area.rows()) {
            let opens_section = place == first || self.rows[place - 1].section != it.section;
            let section = (sections > 0)
                .then(|| fit(if opens_section { it.section } else { "" }, sections + 1));
            let label = if it.detail.is_empty() {
                it.label.clone()
            } else {
                fit(&abridged(&it.label, labels), labels)
            };
            let spans = [
                section.map(|section| Span::styled(section, FAINT)),
                has_keys.then(|| Span::styled(format!("{} ", it.key.unwrap_or(' ')), ACCENT)),
                Some(Span::raw(label.replace('\n', " "))),
                (!it.detail.is_empty())
                    .then(|| Span::styled(format!("  {}", it.detail.replace('\n', " ")), FAINT)),
            ];
            canvas.line(row, spans.into_iter().flatten().collect::<Line<'_>>());
            canvas.target(row, Target::Item(place));
            if self.cursor == Some(place) {
                canvas.line(
                    Rect { x: row.x.saturating_sub(1), width: 1, ..row },
                    Line::styled("▸", ACCENT),
                );
                canvas.select(row);
            }
        }
    }
}

/// Draws from paragraph `first` until the room runs out.
pub(super) fn paragraphs(
    canvas: &mut Canvas<'_>,
    area: &mut Rect,
    all: &[Paragraph],
    first: usize,
) {
    let terms = term_width(all, area.width);
    for (place, paragraph) in all.iter().enumerate().skip(first) {
        match paragraph {
            _ if area.height == 0 => break,
            Paragraph::Heading(text) => {
                take_top(area, u16::from(place > first));
                canvas.paragraph(area, Line::styled(text.as_str(), ACCENT));
            }
            Paragraph::Text(text) => canvas.paragraph(area, text.as_str()),
            Paragraph::Entry(term, text) => {
                let mut right = *area;
                let mut left =
                    Rect { width: terms.saturating_sub(2), ..take_left(&mut right, terms) };
                canvas.paragraph(&mut left, Line::styled(term.as_str(), STRONG));
                canvas.paragraph(&mut right, text.as_str());
                take_top(area, area.height - left.height.min(right.height));
            }
        }
    }
}

/// The rows that [`paragraphs`] would use, counted only as far as past `most`.
fn height(all: &[Paragraph], width: u16, most: u16) -> u16 {
    let terms = term_width(all, width);
    let rows = |text: &str, width| wrapped(text.into(), width).1;
    let each =
        all.iter().enumerate().take(usize::from(most) + 1).map(
            |(place, paragraph)| match paragraph {
                Paragraph::Heading(text) => rows(text, width) + u16::from(place > 0),
                Paragraph::Text(text) => rows(text, width),
                Paragraph::Entry(term, text) => {
                    rows(term, terms.saturating_sub(2)).max(rows(text, width - terms))
                }
            },
        );
    cells(each.map(usize::from).sum())
}

fn term_width(all: &[Paragraph], width: u16) -> u16 {
    let terms = all
        .iter()
        .filter_map(|it| if let Paragraph::Entry(term, _) = it { Some(&**term) } else { None });
    cells(widest(terms) + 2).min(width / 2)
}
