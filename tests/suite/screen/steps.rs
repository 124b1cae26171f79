//! What a GM does at the keyboard.
//!
//! Invariant: a step names what the screen offers, and presses the key that the screen gives for
//! it. So a story fails if the screen does not show the way.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use stakes::app::{self, Display, Hint, ListItem};
use unicode_width::UnicodeWidthStr;

use super::Gm;

impl Gm {
    /// Picks the item, die, choice or action whose words start with `label`.
    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        let (items, has_editor) = self.listed();
        let item = items.iter().position(|it| it.label.starts_with(label));
        match (item.map(|place| items[place].key), self.hint(label)) {
            (Some(Some(key)), _) => self.press(key),
            (None, Some(hint)) => {
                hint.presses.into_iter().fold(self, |gm, key| gm.input(Event::Key(key)))
            }
            _ if has_editor => self.answer(label),
            (Some(None), _) => self.click(label),
            (None, None) => panic!("nothing offers {label:?} in\n{}", self.screen()),
        }
    }

    /// One choice after another.
    #[track_caller]
    pub fn go(&mut self, labels: &[&str]) -> &mut Self {
        for label in labels {
            self.choose(label);
        }
        self
    }

    /// Opens the roll screen for someone.
    #[track_caller]
    pub fn roll_for(&mut self, who: &str) -> &mut Self {
        self.go(&["make a roll", who])
    }

    /// Types real dice for the side in focus, then for the other, and rolls.
    pub fn real_dice(&mut self, own: &str, others: &str) -> &mut Self {
        self.types(own).key(KeyCode::Tab).answer(others)
    }

    /// Puts the cursor on a character, by the key beside their name.
    #[track_caller]
    pub fn select(&mut self, name: &str) -> &mut Self {
        let view = &self.driver.app.view;
        let who = view.cast.iter().find(|it| it.name().starts_with(name)).unwrap();
        let key = view.controls.numbers.of(who.id).unwrap();
        self.press(key)
    }

    #[track_caller]
    pub fn open_sheet(&mut self, name: &str) -> &mut Self {
        self.select(name).choose("open")
    }

    pub fn command(&mut self, line: &str) -> &mut Self {
        self.press(':').answer(line)
    }

    pub fn answer(&mut self, text: &str) -> &mut Self {
        self.types(text).enter()
    }

    /// Replaces what is in the line, and answers with that.
    pub fn rewrite(&mut self, text: &str) -> &mut Self {
        self.control('u').answer(text)
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, Self::press)
    }

    pub fn enter(&mut self) -> &mut Self {
        self.key(KeyCode::Enter)
    }

    pub fn back_out(&mut self) -> &mut Self {
        self.key(KeyCode::Esc)
    }

    pub fn press(&mut self, key: char) -> &mut Self {
        self.key(match key {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            other => KeyCode::Char(other),
        })
    }

    pub fn key(&mut self, key: KeyCode) -> &mut Self {
        self.input(Event::Key(key.into()))
    }

    pub fn control(&mut self, letter: char) -> &mut Self {
        self.input(Event::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)))
    }

    pub fn alt(&mut self, key: KeyCode) -> &mut Self {
        self.input(Event::Key(KeyEvent::new(key, KeyModifiers::ALT)))
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), text)
    }

    /// On the lowest line that has this text, which is where menus open.
    #[track_caller]
    pub fn mouse(&mut self, kind: MouseEventKind, text: &str) -> &mut Self {
        let screen = self.screen();
        let found = screen
            .lines()
            .enumerate()
            .filter_map(|(row, line)| Some((row, line.split_once(text)?.0.width())))
            .last();
        let Some((row, column)) = found else { panic!("no {text:?} in\n{screen}") };
        let (row, column) = (row as u16, column as u16);
        self.input(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    /// What is open on top lists these, and may take a typed name.
    fn listed(&self) -> (Vec<ListItem>, bool) {
        match self.driver.app.displays().pop() {
            Some(Display::List(list)) => (list.items, list.editor.is_some()),
            _ => (Vec::new(), false),
        }
    }

    /// In the footer; or at rest, among the open roll's choices or in help.
    fn hint(&self, label: &str) -> Option<Hint> {
        let (app, mut hints) = (&self.driver.app, Vec::new());
        if app.displays().is_empty() {
            hints.extend(app::choice_hints(&app.view));
            hints.extend(app::key_reference(app.view.rules).into_iter().flat_map(|(_, keys)| keys));
        }
        hints.extend(app.hints().concat());
        hints.into_iter().find(|it| it.label.starts_with(label) && !it.presses.is_empty())
    }
}
