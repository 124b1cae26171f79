//! Where keys, pastes and the mouse go: to the top overlay, or else to the panes.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::{App, Effect, Hint, Overlay, Pane, deed::Deed, keys, menus};

/// What is under the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Pane(Pane),
    Row(Pane, usize),
    /// A row or tile of the top overlay.
    Item(usize),
}

/// Rows that Page Up and Page Down move by.
const PAGE: usize = 10;

impl App {
    pub fn key(&mut self, key: KeyEvent) -> Option<Effect> {
        self.message = None;
        self.advance_tour(key);
        let deed = match control(key) {
            Some('c') => menus::saving::quit(self),
            Some('z') => Effect::Suspend.into(),
            Some('p') => menus::safety::toggle(self),
            Some('t') => Deed::Nothing,
            _ => self.route(key),
        };
        self.begin(deed)
    }

    /// Pasted text is text: it goes where typing would, or else is read as a sheet. It never runs as keys.
    pub fn paste(&mut self, text: &str) -> Option<Effect> {
        self.message = None;
        let pasted = match self.overlays.last_mut() {
            Some(Overlay::Asking(asking)) => asking.paste(text),
            Some(Overlay::Prompt(prompt)) => prompt.paste(text),
            Some(Overlay::Search(search)) => search.paste(text),
            Some(Overlay::Help(help)) => help.paste(text),
            Some(Overlay::Menu(menu)) if menu.filter.is_some() => menu.paste(text),
            Some(Overlay::Menu(_)) | None => {
                Ok(menus::importing::preview(&self.view, text, "Pasted"))
            }
            Some(_) => Err("Nothing here takes pasted text; Esc closes it".to_owned()),
        };
        self.begin(pasted.unwrap_or_else(Deed::Cannot))
    }

    /// A click selects. In a list, a click on what is selected takes it.
    pub fn click(&mut self, target: Target) -> Option<Effect> {
        let (cursor, place) = match (self.overlays.last_mut(), target) {
            (None, Target::Pane(pane) | Target::Row(pane, _)) => {
                self.focus = pane;
                let Target::Row(_, place) = target else { return None };
                self.cursors[pane as usize] = place;
                return None;
            }
            (Some(Overlay::Pool(builder)), Target::Item(place)) => {
                let deed = builder.press(place, &self.view);
                return self.begin(deed);
            }
            (Some(Overlay::Risk(builder)), Target::Item(place)) => {
                let deed = builder.press(place, &self.view);
                return self.begin(deed);
            }
            (Some(Overlay::Menu(menu)), Target::Item(place)) => (&mut menu.cursor, place),
            (Some(Overlay::Asking(asking)), Target::Item(place)) => (&mut asking.cursor, place),
            (Some(Overlay::Search(search)), Target::Item(place)) => (&mut search.cursor, place),
            _ => return None,
        };
        if std::mem::replace(cursor, place) == place {
            self.key(KeyCode::Enter.into())
        } else {
            None
        }
    }

    pub fn scroll(&mut self, over: Option<Target>, down: bool) -> Option<Effect> {
        match (self.overlays.last(), over) {
            (Some(Overlay::Prompt(_)), _) => return None,
            (None, Some(Target::Pane(pane) | Target::Row(pane, _))) => self.focus = pane,
            _ => {}
        }
        self.key(if down { KeyCode::Down } else { KeyCode::Up }.into())
    }

    /// What can be done now, most useful first.
    pub fn hints(&self) -> Vec<Hint> {
        match self.overlays.last() {
            None => keys::hints(self),
            Some(Overlay::Menu(menu)) => menu.hints(),
            Some(Overlay::Asking(asking)) => asking.hints(),
            Some(Overlay::Prompt(_)) => {
                Hint::all([("Enter", "run"), ("Tab", "complete"), ("↑↓", "history")])
            }
            Some(Overlay::Pool(builder)) => builder.hints(&self.view),
            Some(Overlay::Risk(builder)) => builder.hints(),
            Some(Overlay::Help(help)) => help.hints(),
            Some(Overlay::Search(_)) => {
                Hint::all([("↑↓", "move"), ("Enter", "change the line, or rewind to it")])
            }
            Some(Overlay::Statistics(_)) => Vec::new(),
        }
    }

    fn route(&mut self, key: KeyEvent) -> Deed {
        let view = &self.view;
        match self.overlays.last_mut() {
            None => self.at_rest(key),
            Some(Overlay::Prompt(prompt)) => prompt.key(key, view, &mut self.history),
            Some(Overlay::Help(help)) => help.key(key, view),
            Some(_) if key.code == KeyCode::Esc => Deed::Close,
            Some(Overlay::Menu(menu)) => menu.key(key),
            Some(Overlay::Asking(asking)) => asking.key(key, view),
            Some(Overlay::Pool(builder)) => builder.key(key, view),
            Some(Overlay::Risk(builder)) => builder.key(key, view),
            Some(Overlay::Search(search)) => search.key(key, view),
            Some(Overlay::Statistics(_)) => Deed::Close,
        }
    }

    fn at_rest(&mut self, key: KeyEvent) -> Deed {
        let (pane, panes) = (self.focus as usize, Pane::ALL.len());
        let rows = self.focus.rows(&self.view).len();
        // The log is listed newest first and drawn newest last.
        let flip = |place: usize| {
            if self.focus == Pane::Log { rows.saturating_sub(place + 1) } else { place }
        };
        match (plain(key), moved(flip(self.cursors[pane]), rows, arrows(key))) {
            (_, Some(place)) => self.cursors[pane] = flip(place),
            (KeyCode::Tab | KeyCode::Right, _) => self.focus = Pane::ALL[(pane + 1) % panes],
            (KeyCode::BackTab | KeyCode::Left, _) => {
                self.focus = Pane::ALL[(pane + panes - 1) % panes]
            }
            (KeyCode::Char(digit @ '1'..='5'), _) => {
                self.focus = Pane::ALL[digit as usize - '1' as usize]
            }
            (KeyCode::Esc, _) => {
                (self.focus, self.cursors[Pane::Log as usize]) = (Pane::Characters, 0)
            }
            (KeyCode::Enter, _) => return keys::press(self, '\n'),
            (KeyCode::Delete, _) => return keys::press(self, 'd'),
            (KeyCode::Char(typed), _) => return keys::press(self, typed),
            _ => {}
        }
        Deed::Nothing
    }
}

/// The letter that is held with Ctrl. AltGr, which some layouts type with, arrives as Ctrl and Alt.
pub(super) fn control(key: KeyEvent) -> Option<char> {
    let held =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    key.code.as_char().filter(|_| held)
}

/// The key, unless it is a letter held with Ctrl.
pub(super) fn plain(key: KeyEvent) -> KeyCode {
    if control(key).is_some() { KeyCode::Null } else { key.code }
}

/// The key, with `j` and `k` as arrows.
pub(super) fn arrows(key: KeyEvent) -> KeyCode {
    match plain(key) {
        KeyCode::Char('j') => KeyCode::Down,
        KeyCode::Char('k') => KeyCode::Up,
        other => other,
    }
}

/// Where a key that moves puts the cursor in a list of `length`.
pub(super) fn moved(cursor: usize, length: usize, key: KeyCode) -> Option<usize> {
    let place = match key {
        KeyCode::Up => cursor.saturating_sub(1),
        KeyCode::Down => cursor + 1,
        KeyCode::PageUp => cursor.saturating_sub(PAGE),
        KeyCode::PageDown => cursor + PAGE,
        KeyCode::Home => 0,
        KeyCode::End => length,
        _ => return None,
    };
    Some(place.min(length.saturating_sub(1)))
}

/// The same, where text is being typed and so has Home and End for itself.
pub(super) fn moved_while_typing(cursor: usize, length: usize, key: KeyEvent) -> Option<usize> {
    moved(cursor, length, key.code).filter(|_| !matches!(key.code, KeyCode::Home | KeyCode::End))
}

/// The row that a digit names in a numbered list.
pub(super) fn numbered(key: KeyEvent) -> Option<usize> {
    Some(plain(key).as_char()?.to_digit(10)?.checked_sub(1)? as usize)
}

/// The digit that names a row.
pub(super) fn number(place: usize) -> Option<char> {
    char::from_digit(u32::try_from(place).ok()? + 1, 10)
}
