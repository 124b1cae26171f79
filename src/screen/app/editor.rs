//! Text being typed.
//!
//! What is typed or pasted into it is cleaned, and refused past a command's limit.

use std::mem;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tui_input::{Input, InputRequest, backend::crossterm::to_input_request};
use unicode_segmentation::UnicodeSegmentation;

use crate::table::{clean, limits};

#[derive(Clone, Debug, Default)]
pub struct Editor {
    input: Input,
    /// All of it is, so that typing replaces it.
    is_selected: bool,
}

impl Editor {
    pub fn new(text: &str) -> Self {
        Self { input: Input::new(text.to_owned()), is_selected: false }
    }

    /// A draft that has come back. One line is selected, as it may not be wanted.
    pub fn restored(text: &str) -> Self {
        Self { is_selected: !text.contains('\n'), ..Self::new(text) }
    }

    pub fn is_selected(&self) -> bool {
        self.is_selected
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// In characters from the start.
    pub fn cursor(&self) -> usize {
        self.input.cursor()
    }

    pub fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    /// True if the text changed. The keys are a shell's.
    pub(super) fn key(&mut self, key: KeyEvent) -> bool {
        let request = request(key);
        if matches!(request, Some(InputRequest::DeletePrevChar | InputRequest::DeleteNextChar))
            && self.cut_selection()
        {
            return true;
        }
        self.is_selected &= matches!(request, None | Some(InputRequest::InsertChar(_)));
        match request {
            Some(InputRequest::InsertChar(typed)) => self.insert(&typed.to_string(), false).is_ok(),
            // The library would go on to the start of the word after.
            Some(InputRequest::GoToNextWord) => {
                let end = self.text()[..self.word_end()].chars().count();
                self.apply(InputRequest::SetCursor(end))
            }
            Some(InputRequest::DeleteNextWord) => {
                let (head, tail) = self.text().split_at(self.word_end());
                let (head, tail, cursor) = (head.to_owned(), tail.to_owned(), self.cursor());
                let is_cutting = head.len() > self.cursor_byte();
                // By way of the library, so that Ctrl-Y brings the word back.
                self.set(head, cursor);
                self.apply(InputRequest::DeleteTillEnd);
                self.set(format!("{}{tail}", self.text()), cursor);
                is_cutting
            }
            Some(InputRequest::Yank) => {
                let mut longer = self.clone();
                let fits = longer.apply(InputRequest::Yank)
                    && longer.text().chars().count() <= limits::COMMAND;
                if fits {
                    *self = longer;
                }
                fits
            }
            Some(request) => self.apply(request),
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
        self.cut_selection();
        let (before, after) = self.text().split_at(self.cursor_byte());
        self.set(format!("{before}{text}{after}"), self.cursor() + text.chars().count());
        // Any request that cuts nothing makes the next cut start afresh.
        self.apply(InputRequest::SetCursor(self.cursor()));
        Ok(())
    }

    /// By way of the library, so that Ctrl-Y brings it back.
    fn cut_selection(&mut self) -> bool {
        mem::take(&mut self.is_selected) && self.apply(InputRequest::DeleteLine)
    }

    fn apply(&mut self, request: InputRequest) -> bool {
        self.input.handle(request).is_some_and(|changed| changed.value)
    }

    fn set(&mut self, text: String, cursor: usize) {
        self.input = mem::take(&mut self.input).with_value(text).with_cursor(cursor);
    }

    fn cursor_byte(&self) -> usize {
        self.text().char_indices().nth(self.cursor()).map_or(self.text().len(), |(at, _)| at)
    }

    /// The byte after the word that the cursor is in or before.
    fn word_end(&self) -> usize {
        let cursor = self.cursor_byte();
        let mut ends = self.text().unicode_word_indices().map(|(at, word)| at + word.len());
        ends.find(|&end| end > cursor).unwrap_or(self.text().len())
    }
}

pub(super) fn request(key: KeyEvent) -> Option<InputRequest> {
    use InputRequest::{DeleteNextWord, DeletePrevWord, GoToNextWord, GoToPrevWord, InsertChar};
    use KeyCode::{Backspace, Char, Delete, Left, Right};

    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    let alt = key.modifiers.intersects(KeyModifiers::ALT | KeyModifiers::META);
    match key.code {
        Left if control || alt => Some(GoToPrevWord),
        Right if control || alt => Some(GoToNextWord),
        Backspace if control || alt => Some(DeletePrevWord),
        Delete if control || alt => Some(DeleteNextWord),
        // Alt-Backspace, where Backspace sends Ctrl-H.
        Char('h') if control && alt => Some(DeletePrevWord),
        // AltGr arrives as both, and is never needed for a plain letter.
        Char(typed) if control && alt => {
            (!typed.is_ascii_alphabetic()).then_some(InsertChar(typed))
        }
        Char('b' | 'B') if alt => Some(GoToPrevWord),
        Char('f' | 'F') if alt => Some(GoToNextWord),
        Char('d' | 'D') if alt => Some(DeleteNextWord),
        _ if alt => None,
        // Shift may still be down from a capital.
        code => {
            to_input_request(&Event::Key(KeyEvent::new(code, key.modifiers - KeyModifiers::SHIFT)))
        }
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::{Backspace, Char, Delete, Enter, Home, Left, Right};

    use super::*;

    const ALT: KeyModifiers = KeyModifiers::ALT;
    const CONTROL: KeyModifiers = KeyModifiers::CONTROL;
    const SHIFT: KeyModifiers = KeyModifiers::SHIFT;

    /// `|` marks the cursor, before and after.
    fn after(before: &str, keys: &[(KeyModifiers, KeyCode)]) -> String {
        let mut editor = Editor::default();
        editor.set(before.replace('|', ""), before.chars().position(|it| it == '|').unwrap());
        for &(modifiers, code) in keys {
            let text = editor.text().to_owned();
            let has_changed = editor.key(KeyEvent::new(code, modifiers));
            assert_eq!(has_changed, editor.text() != text);
        }
        let (head, tail) = editor.text().split_at(editor.cursor_byte());
        format!("{head}|{tail}")
    }

    #[test]
    fn word_motions_stop_at_the_far_end_of_a_word() {
        for back in [(ALT, Left), (CONTROL, Left), (ALT, Char('b'))] {
            assert_eq!(after("Zoë's ship, |Искра", &[back]), "Zoë's |ship, Искра");
            assert_eq!(after("|ship", &[back]), "|ship");
        }
        for on in [(ALT, Right), (CONTROL, Right), (ALT, Char('f'))] {
            assert_eq!(after("Z|oë's ship, Искра", &[on]), "Zoë's| ship, Искра");
            assert_eq!(after("ship|, Искра flies", &[on]), "ship, Искра| flies");
            assert_eq!(after("ship|!", &[on, on]), "ship!|");
        }
    }

    #[test]
    fn a_word_is_deleted_on_either_side() {
        for back in [(ALT, Backspace), (CONTROL, Backspace), (CONTROL | ALT, Char('h'))] {
            assert_eq!(after("the old ship| flies", &[back]), "the old | flies");
        }
        for on in [(ALT, Char('d')), (ALT | SHIFT, Char('D')), (ALT, Delete), (CONTROL, Delete)] {
            assert_eq!(after("thé| old ship", &[on]), "thé| ship");
            assert_eq!(after("ship|", &[on]), "ship|");
        }
    }

    #[test]
    fn deleted_words_come_back_but_not_past_the_limit() {
        let (cut, yank) = ((ALT, Char('d')), (CONTROL, Char('y')));
        let typed = (SHIFT, Char('A'));
        assert_eq!(after("| old red ship", &[cut, cut, typed, yank]), "A old red| ship");
        let full = "a".repeat(limits::COMMAND);
        assert_eq!(after(&format!("|{full}"), &[cut, yank, yank]), format!("{full}|"));
    }

    #[test]
    fn any_other_alt_key_does_nothing() {
        let keys = [Char('x'), Char('.'), Char('é'), Enter, Home].map(|code| (ALT, code));
        assert_eq!(after("a sh|ip", &keys), "a sh|ip");
        assert_eq!(after("a sh|ip", &[(CONTROL | ALT, Char('x'))]), "a sh|ip");
    }

    #[test]
    fn altgr_types_with_or_without_shift() {
        let keys = [(CONTROL | ALT | SHIFT, Char('Ł')), (CONTROL | ALT, Char('@'))];
        assert_eq!(after("|", &keys), "Ł@|");
    }
}
