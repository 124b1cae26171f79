//! A text of several lines being written: in the GM's own editor if they have one, and else here.
//!
//! Invariant: it stays open until what it comes to is done, so a refusal or a failing editor loses
//! nothing.

use std::{cell::RefCell, rc::Rc};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::{CursorMove, TextArea, WrapMode};
use tui_input::InputRequest;

use crate::{
    campaign::view::View,
    command::ParseError,
    screen::app::{
        component::{Component, Context, Intent},
        display::{Display, Hint, SharedText},
        drafts::Draft,
        editor::request,
        effect::Effect,
        input::{control, is_alt},
    },
    table::{Text, TextError, clean, limits},
};

#[derive(Clone)]
struct Composer {
    title: String,
    start: String,
    area: SharedText,
    finish: Rc<dyn Fn(Option<Text>) -> Intent>,
}

/// Opens `start` for editing. `finish` is given what it becomes, if it changes. The title
/// names its draft, so no two texts may share one.
pub(in crate::screen::app) fn compose(
    title: impl Into<String>,
    start: &str,
    finish: impl Fn(Option<Text>) -> Intent + 'static,
) -> Intent {
    let (title, start) = (title.into(), start.to_owned());
    Intent::open(Composer { title, start, area: SharedText::default(), finish: Rc::new(finish) })
}

impl Composer {
    fn text(&self) -> String {
        self.area.borrow().lines().join("\n")
    }

    fn set(&mut self, text: &str) {
        let mut area = TextArea::from(clean(text).lines());
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_cursor_line_style(Default::default());
        area.set_cursor_style(Default::default());
        area.move_cursor(CursorMove::Bottom);
        area.move_cursor(CursorMove::End);
        self.area = Rc::new(RefCell::new(area));
    }

    fn insert(&mut self, text: &str) -> Intent {
        if self.text().chars().count() + text.chars().count() > limits::COMMAND {
            let most = limits::TEXT;
            return Intent::Refuse(format!(
                "That is past the limit of {most} characters; paste less"
            ));
        }
        self.area.borrow_mut().insert_str(clean(text));
        Intent::Nothing
    }

    fn in_editor(&self, is_asked: bool) -> Intent {
        Effect::Edit { draft: self.title.clone(), text: self.text(), is_asked }.into()
    }

    fn save(&self) -> Intent {
        match Text::new(&self.text()) {
            Err(error @ TextError::TooLong { .. }) => Intent::Refuse(ParseError::from(error).0),
            text if text.as_deref().unwrap_or_default() == self.start.trim() => Intent::Close,
            text => (self.finish)(text.ok()).closing(),
        }
    }
}

impl Component for Composer {
    fn display(&self, _: &View) -> Display {
        Display::Text { title: self.title.clone(), area: self.area.clone() }
    }

    fn hints(&self, _: &View) -> Vec<Hint> {
        vec![
            Hint::control('s', "save"),
            Hint::control('u', "undo"),
            Hint::control('o', "your own editor"),
        ]
    }

    fn key(&mut self, key: KeyEvent, _: &mut Context<'_>) -> Intent {
        let with_alt = |letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::ALT);
        // Words are moved over and cut by the same keys as on a single line.
        let key = match (key.code, control(key), request(key)) {
            (KeyCode::Esc, ..) => return Intent::Cancel,
            (_, Some('s'), _) => return self.save(),
            (_, Some('o'), _) => return self.in_editor(true),
            (_, Some('j'), _) | (KeyCode::Enter, ..) => return self.insert("\n"),
            (.., Some(InputRequest::InsertChar(typed))) => return self.insert(&typed.to_string()),
            (.., Some(InputRequest::GoToPrevWord)) => with_alt('b'),
            (.., Some(InputRequest::GoToNextWord)) => with_alt('f'),
            (.., Some(InputRequest::DeletePrevWord)) => with_alt('h'),
            (.., Some(InputRequest::DeleteNextWord)) => with_alt('d'),
            _ if is_alt(key) => return Intent::Nothing,
            _ => key,
        };
        self.area.borrow_mut().input(key);
        Intent::Nothing
    }

    fn paste(&mut self, text: &str, _: &View) -> Option<Intent> {
        Some(self.insert(text))
    }

    fn fill(&mut self, text: &str) -> Option<Intent> {
        self.set(text);
        Some(self.save())
    }

    fn drafts(&self) -> Vec<(String, Draft)> {
        let text = Some(self.text()).filter(|text| *text != self.start);
        text.map(|text| (self.title.clone(), Draft::of(text))).into_iter().collect()
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn opened(&mut self, context: &mut Context<'_>) -> Intent {
        let draft = context.memory.drafts.take(&self.title).map(|draft| draft.text);
        self.set(&draft.clone().unwrap_or_else(|| self.start.clone()));
        let note = draft.map(|_| Intent::Say("Your draft is back".into()));
        Intent::from(note).then(self.in_editor(false))
    }
}
