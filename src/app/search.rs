//! Searching the whole log. The lines arrive later, so typing never waits for them.

use crossterm::event::{KeyCode, KeyEvent};

use super::{Editor, Effect, deed::Deed, input::moved_while_typing, menus};
use crate::view::{LogLine, View};

#[derive(Clone, Default)]
pub struct Search {
    pub editor: Editor,
    /// Newest first.
    pub lines: Vec<LogLine>,
    pub cursor: usize,
    /// The lines answer the query as it stands, and are all that will come.
    pub is_complete: bool,
}

impl Search {
    /// No more lines than this are listed, so that memory does not grow with the campaign.
    pub const MOST: usize = 1000;

    pub(super) fn key(&mut self, key: KeyEvent, view: &View) -> Deed {
        let last = self.lines.len().saturating_sub(1);
        match moved_while_typing(last.saturating_sub(self.cursor), self.lines.len(), key) {
            Some(from_top) => self.cursor = last - from_top,
            None if key.code == KeyCode::Enter => {
                return self
                    .lines
                    .get(self.cursor)
                    .map(|line| menus::story::line(view, line).closing())
                    .into();
            }
            None if self.editor.key(key) => return self.again(),
            None => {}
        }
        Deed::Nothing
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<Deed, String> {
        self.editor.insert(text, false).map(|()| self.again())
    }

    pub(super) fn found(&mut self, query: &str, lines: Vec<LogLine>, is_complete: bool) {
        if query == self.editor.text() {
            (self.cursor, self.is_complete) =
                (self.cursor.min(lines.len().saturating_sub(1)), is_complete);
            self.lines = lines;
        }
    }

    fn again(&mut self) -> Deed {
        (self.cursor, self.is_complete) = (0, false);
        Effect::Search(self.editor.text().to_owned()).into()
    }
}
