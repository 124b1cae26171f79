//! Text being typed.
//!
//! Invariant: it holds only cleaned text, and no more than a command may.

use crossterm::event::{Event, KeyEvent};
use tui_input::{Input, InputRequest, backend::crossterm::to_input_request};

use crate::rules::{clean, limits};

#[derive(Clone, Debug, Default)]
pub struct Editor(Input);

impl Editor {
    pub fn new(text: &str) -> Self {
        Self(Input::new(text.to_owned()))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// In characters from the start.
    pub fn cursor(&self) -> usize {
        self.0.cursor()
    }

    pub fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    /// True if the text changed.
    pub(super) fn key(&mut self, key: KeyEvent) -> bool {
        match to_input_request(&Event::Key(key)) {
            Some(InputRequest::InsertChar(typed)) => self.insert(&typed.to_string(), false).is_ok(),
            Some(request) => self.0.handle(request).is_some_and(|changed| changed.value),
            None => false,
        }
    }

    /// Line breaks become spaces unless the text may have `lines`.
    pub(super) fn insert(&mut self, text: &str, lines: bool) -> Result<(), String> {
        if self.text().chars().count() + text.chars().count() > limits::COMMAND {
            return Err(format!(
                "That is past the limit of {} characters; paste less",
                limits::COMMAND
            ));
        }
        let text =
            if lines { clean(text) } else { clean(text).trim_matches('\n').replace('\n', " ") };
        let at =
            self.text().char_indices().nth(self.cursor()).map_or(self.text().len(), |(at, _)| at);
        let (before, after) = self.text().split_at(at);
        self.0 = Input::new(format!("{before}{text}{after}"))
            .with_cursor(self.cursor() + text.chars().count());
        Ok(())
    }
}
