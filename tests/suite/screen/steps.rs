//! What a GM does at the keyboard.
//!
//! Invariant: a step names what the screen offers, and presses the key that the screen gives for
//! it. So a story fails if the screen does not show the way.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use stakes::screen::app::{self, Display, Hint, List, Pane, PoolPart, RollDisplay};
use unicode_width::UnicodeWidthStr;

use super::Gm;

impl Gm {
    /// Picks the item, choice or action whose words start with `label`.
    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        let list = self.listed();
        let item = list.items.iter().position(|it| it.label.starts_with(label));
        match (item.map(|place| (place, list.items[place].key)), self.hint(label)) {
            (Some((_, Some(key))), _) => self.press(key),
            (Some((place, None)), _) => self.move_to(place).enter(),
            (None, Some(hint)) => {
                hint.presses.into_iter().fold(self, |gm, key| gm.input(Event::Key(key)))
            }
            (None, None) if list.editor.is_some() => self.answer(label),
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

    /// Searches Space for the action whose words start with `label`, and does it.
    #[track_caller]
    pub fn under_space(&mut self, label: &str) -> &mut Self {
        let items = self.press(' ').types(label).listed().items;
        let Some(place) = items.iter().position(|it| it.label.starts_with(label)) else {
            panic!("Space does not find {label:?} in\n{}", self.screen())
        };
        self.move_to(place).enter()
    }

    /// Opens the roll screen for someone.
    #[track_caller]
    pub fn roll_for(&mut self, who: &str) -> &mut Self {
        self.choose("make a roll").says(who)
    }

    /// Types part of a roll, all of which has to be understood.
    #[track_caller]
    pub fn says(&mut self, words: &str) -> &mut Self {
        let roll = self.types(words).press(' ').roll_screen();
        let is_known = !roll.cards.iter().flat_map(|card| &card.pool).any(PoolPart::is_unknown);
        assert!(is_known && roll.word.is_empty(), "{words:?} is not taken in\n{}", self.screen());
        self
    }

    /// Types real dice for the one who acts, then for the other side, and rolls.
    #[track_caller]
    pub fn real_dice(&mut self, own: &str, others: &str) -> &mut Self {
        if self.roll_screen().focus != 0 {
            self.key(KeyCode::Tab);
        }
        self.types(own).key(KeyCode::Tab).answer(others)
    }

    /// What the actor's card, or with 1 the other, says will be rolled.
    #[track_caller]
    pub fn holds(&mut self, side: usize, pool: &str) -> &mut Self {
        let parts: Vec<_> =
            self.roll_screen().cards[side].pool.iter().map(PoolPart::words).collect();
        assert_eq!(parts.join(" + "), pool, "in\n{}", self.screen());
        self
    }

    /// Esc goes to the open roll's choices, where Enter is the way on.
    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        self.back_out().sees("Enter settle").enter()
    }

    /// Puts the cursor on a character's row.
    #[track_caller]
    pub fn select(&mut self, name: &str) -> &mut Self {
        let app = &self.driver.app;
        let who = app.view.cast.iter().find(|it| it.name().starts_with(name)).unwrap().id;
        if let Some(number) = app.view.controls.numbers.of(who) {
            return self.press(number);
        }
        let rows = app.table.rows(Pane::Characters).len();
        self.pane(Pane::Characters).key(KeyCode::Home);
        for _ in 0..rows {
            if self.driver.app.table.selected() == Some(who) {
                return self;
            }
            self.key(KeyCode::Down);
        }
        panic!("{name} has no row in\n{}", self.screen())
    }

    /// Presses Tab until the cursor is in this pane.
    #[track_caller]
    pub fn pane(&mut self, pane: Pane) -> &mut Self {
        for _ in 0..4 {
            if self.driver.app.table.focus == pane {
                return self;
            }
            self.key(KeyCode::Tab);
        }
        panic!("Tab does not reach {pane:?} in\n{}", self.screen())
    }

    #[track_caller]
    pub fn open_sheet(&mut self, name: &str) -> &mut Self {
        self.select(name).enter().choose("Their sheet")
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

    /// The list that is open on top, or else an empty one.
    pub fn listed(&self) -> List {
        match self.driver.app.displays().pop() {
            Some(Display::List(list)) => *list,
            _ => List::default(),
        }
    }

    #[track_caller]
    pub fn roll_screen(&mut self) -> RollDisplay {
        match self.driver.app.displays().pop() {
            Some(Display::Roll(roll)) => *roll,
            _ => panic!("no roll is being typed in\n{}", self.screen()),
        }
    }

    /// To an item of the open list, by the arrows. On a sheet, left and right pass over none.
    fn move_to(&mut self, place: usize) -> &mut Self {
        let list = self.listed();
        let (from, has_editor) = (list.cursor.unwrap_or(0), list.editor.is_some());
        let key = match (place > from, has_editor) {
            (true, true) => KeyCode::Down,
            (false, true) => KeyCode::Up,
            (true, false) => KeyCode::Right,
            (false, false) => KeyCode::Left,
        };
        (0..place.abs_diff(from)).fold(self, |gm, _| gm.key(key))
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
