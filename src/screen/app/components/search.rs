//! Searching the whole log. The lines arrive later, so typing never waits for them.

use crossterm::event::{KeyCode, KeyEvent};

use crate::{
    campaign::view::{LogLine, View, plural},
    screen::app::{
        component::{Component, Context, Intent},
        display::{Display, Hint},
        editor::Editor,
        effect::{Effect, Report},
        input::moved_while_typing,
    },
};

/// No more lines than this are listed, so that memory does not grow with the campaign.
pub const MOST_FOUND: usize = 1000;

#[derive(Clone)]
pub(in crate::screen::app) struct Search {
    editor: Editor,
    /// The best first.
    lines: Vec<LogLine>,
    cursor: usize,
    /// The lines answer the query as it stands.
    is_fresh: bool,
    /// They are all that will come.
    is_complete: bool,
    open: fn(&View, &LogLine) -> Intent,
}

impl Search {
    pub fn new(open: fn(&View, &LogLine) -> Intent) -> Self {
        Self {
            editor: Editor::default(),
            lines: Vec::new(),
            cursor: 0,
            is_fresh: false,
            is_complete: false,
            open,
        }
    }

    pub fn about(self, words: &str) -> Self {
        Self { editor: Editor::new(words), ..self }
    }

    fn again(&mut self) -> Intent {
        (self.cursor, self.is_fresh, self.is_complete) = (0, false, false);
        Effect::Search(self.editor.text().to_owned()).into()
    }
}

impl Component for Search {
    fn display(&self, _: &View) -> Display {
        let count = match self.lines.len() {
            _ if !self.is_complete => "searching…".to_owned(),
            MOST_FOUND => format!("the latest {MOST_FOUND} lines; type more to reach further back"),
            count => plural(count, "line", "lines"),
        };
        Display::Search {
            title: format!("Search the log: {count}"),
            lines: self.lines.clone(),
            cursor: self.cursor,
            query: self.editor.clone(),
        }
    }

    fn hints(&self, _: &View) -> Vec<Hint> {
        vec![Hint::named("↑↓", KeyCode::Up, "move"), Hint::new('\n', "put it right")]
    }

    fn key(&mut self, key: KeyEvent, context: &mut Context<'_>) -> Intent {
        let last = self.lines.len().saturating_sub(1);
        match moved_while_typing(last.saturating_sub(self.cursor), self.lines.len(), key) {
            Some(from_top) => self.cursor = last - from_top,
            None if key.code == KeyCode::Esc => return Intent::Close,
            None if key.code == KeyCode::Enter && !self.is_fresh => {
                return Intent::refuse("Still searching; press Enter again");
            }
            None if key.code == KeyCode::Enter => return self.click(self.cursor, context),
            None if self.editor.key(key) => return self.again(),
            None => {}
        }
        Intent::Nothing
    }

    fn click(&mut self, place: usize, context: &mut Context<'_>) -> Intent {
        self.lines.get(place).map(|line| (self.open)(context.view, line).closing()).into()
    }

    fn paste(&mut self, text: &str, _: &View) -> Option<Intent> {
        Some(self.editor.insert(text, false).map_or_else(Intent::Refuse, |()| self.again()))
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn opened(&mut self, _: &mut Context<'_>) -> Intent {
        self.again()
    }

    fn receive(&mut self, report: &Report, _: &View) {
        if let Report::Found { query, lines, is_complete } = report
            && query == self.editor.text()
        {
            (self.cursor, self.is_complete) =
                (self.cursor.min(lines.len().saturating_sub(1)), *is_complete);
            self.lines.clone_from(lines);
            self.is_fresh = true;
        }
    }
}
