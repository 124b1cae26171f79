//! The players' screen where it has a keyboard: whole sheets and the log, a page at a time.
//!
//! Invariant: it remembers only where the reader is. Every frame is drawn from the view as it now
//! stands, so a pause or a withdrawn secret is obeyed at once on every page.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
    text::Line,
    widgets::Paragraph,
};

use super::{crew, handout, layout, scene, sheets};
use crate::{
    campaign::view::{Public, View, facts, sheet},
    screen::ui::{
        font::Font,
        text::{Lines, clip, flow, join, styled},
        theme::{self, ACCENT, FAINT, STRONG, Theme},
    },
    table::{Character, Id},
};

/// Below this many rows the table has none to spare for its hints.
const HINTED: u16 = 14;

#[derive(Default)]
pub struct Browser {
    page: Page,
    /// Rows scrolled from the top of a sheet, or from the end of the log.
    scrolled: usize,
    /// The rows of the page that were last in sight.
    rows: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Table,
    Sheet(Id),
    Log,
    /// It takes the place of any other, for as long as the GM shows it.
    Handout(Id),
}

impl Browser {
    pub fn press(&mut self, key: KeyCode, view: Option<&Public>) {
        let Some(view) = view.filter(|it| !it.safety.paused) else { return };
        let leaf = self.rows.saturating_sub(1).max(1) as isize;
        match key {
            KeyCode::Esc => self.turn_to(Page::Table),
            KeyCode::Right | KeyCode::Tab => {
                self.leaf_through(facts::open_sheets(view).into_iter())
            }
            KeyCode::Left | KeyCode::BackTab => {
                self.leaf_through(facts::open_sheets(view).into_iter().rev());
            }
            KeyCode::Up => self.scroll(-1),
            KeyCode::Down => self.scroll(1),
            KeyCode::PageUp => self.scroll(-leaf),
            KeyCode::PageDown => self.scroll(leaf),
            KeyCode::Home => self.scroll(-isize::MAX),
            KeyCode::End => self.scroll(isize::MAX),
            _ => {}
        }
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, view: Option<&Public>, theme: Theme) {
        let Some(view) = view.filter(|it| !it.safety.paused) else {
            self.turn_to(Page::Table);
            return super::draw(frame, view, theme);
        };
        if let Some(shown) = view.story.shown_handout() {
            if self.page != Page::Handout(shown.page) {
                self.turn_to(Page::Handout(shown.page));
            }
            self.rows = usize::from(frame.area().height).saturating_sub(1);
            let most = handout::draw(frame, view, shown, Font::all(theme), self.scrolled);
            self.scrolled = self.scrolled.min(most);
            return;
        }
        let owner = facts::open_sheets(view).into_iter().find(|it| self.page == Page::Sheet(it.id));
        if owner.is_none() && self.page != Page::Log {
            self.turn_to(Page::Table);
        }
        let hinted = self.page != Page::Table || frame.area().height >= HINTED;
        let [area, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(hinted.into())])
                .areas(frame.area());
        frame.render_widget(self.hints(foot.width.into()).centered(), foot);
        match self.page {
            Page::Table => layout::draw(frame, area, view, theme),
            Page::Sheet(_) | Page::Log | Page::Handout(_) => {
                self.draw_page(frame, area, view, owner)
            }
        }
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.scrolled) = (page, 0);
    }

    /// Goes to the next of these sheets, and after the last to the table.
    fn leaf_through<'a>(&mut self, sheets: impl Iterator<Item = &'a Character>) {
        let mut pages = sheets.map(|it| Page::Sheet(it.id));
        if let Page::Sheet(_) = self.page {
            pages.find(|&it| it == self.page);
        }
        self.turn_to(pages.next().unwrap_or_default());
    }

    fn scroll(&mut self, down: isize) {
        match self.page {
            Page::Table => self.turn_to(Page::Log),
            Page::Sheet(_) | Page::Handout(_) => {
                self.scrolled = self.scrolled.saturating_add_signed(down)
            }
            Page::Log => self.scrolled = self.scrolled.saturating_add_signed(-down),
        }
    }

    /// The owner's sheet, or else the log, under what nobody should miss while they read.
    fn draw_page(
        &mut self,
        frame: &mut Frame<'_>,
        area: Rect,
        view: &View,
        owner: Option<&Character>,
    ) {
        let width = usize::from(area.width);
        let verdict = view.roll.as_ref().map(|roll| {
            let words = [styled("Roll:", FAINT), styled(&roll.verdict, theme::mood(roll.mood))];
            clip(join(words.map(Line::from), " "), width).centered()
        });
        let top: Lines = [verdict.unwrap_or_else(|| scene::heading(view, width))]
            .into_iter()
            .chain(scene::fast_forward(view, width))
            .collect();
        let [top_area, body] =
            Layout::vertical([Constraint::Length(layout::rows(&top)), Constraint::Fill(1)])
                .areas(area);
        frame.render_widget(Paragraph::new(top), top_area);
        let title = owner.map_or(styled("Log", STRONG).into(), |it| {
            join(
                [crew::name(view, it), styled(sheet::about(it, view.terms()), FAINT).into()],
                " · ",
            )
        });
        let mut unseen = [0, 0];
        layout::pane(frame, body, title, ACCENT, |width, height| {
            let lines = match owner {
                Some(it) => {
                    [flow(crew::summary(view, it), "  ", width), sheets::whole(it, width)].concat()
                }
                None => scene::log(view, width, usize::MAX),
            };
            let most = lines.len().saturating_sub(height);
            (self.scrolled, self.rows) = (self.scrolled.min(most), height);
            let above = if owner.is_some() { self.scrolled } else { most - self.scrolled };
            unseen = [above, most - above];
            lines.into_iter().skip(above).take(height).collect()
        });
        let more = ["↑", "↓"].into_iter().zip(unseen).filter(|(_, rows)| *rows > 0);
        let more: String = more.map(|(arrow, rows)| format!(" {arrow} {rows} more ")).collect();
        if let Some(edge) = body.inner(Margin::new(2, 0)).rows().next_back() {
            frame.render_widget(Line::from(styled(more, STRONG)).right_aligned(), edge);
        }
    }

    fn hints(&self, width: usize) -> Line<'static> {
        let hints: &[_] = match self.page {
            Page::Table => &[("←→", "sheets"), ("↑↓", "log"), ("q", "quit")],
            Page::Sheet(_) | Page::Log | Page::Handout(_) => {
                &[("Esc", "table"), ("←→", "sheets"), ("↑↓", "scroll")]
            }
        };
        let hint = |(key, label)| vec![styled(key, ACCENT), styled(format!(" {label}"), FAINT)];
        clip(join(hints.iter().map(|&it| hint(it).into()), "  "), width)
    }
}
