//! The `:` prompt, with its history and completion.

use crossterm::event::{KeyCode, KeyEvent};

use super::{Editor, Forecast, deed::Deed, input::control, menus};
use crate::{
    command::{self, Completion, Secrecy},
    view::View,
};

#[derive(Clone, Default)]
pub struct Prompt {
    pub completions: Vec<Completion>,
    /// The completion that Tab has put in the line.
    pub taken: Option<usize>,
    editor: Editor,
    /// How far back in the history the line is from, and what was being typed before.
    recalled: Option<(usize, String)>,
}

impl Prompt {
    pub(super) fn new(view: &View) -> Self {
        Self { completions: command::complete("", view), ..Self::default() }
    }

    /// The line. On a shared screen, what follows a secret verb is masked.
    pub fn shown(&self, view: &View) -> Editor {
        match self.editor.text().trim_start().split_once(' ') {
            Some((verb, rest)) if view.is_public() && is_secret(verb, view) => {
                Editor::new(&format!("{verb} {}", "•".repeat(rest.chars().count())))
            }
            _ => self.editor.clone(),
        }
    }

    /// The odds of the roll being typed, leaving out a last item that is not whole yet.
    pub fn forecast(&self, view: &View) -> Option<Forecast> {
        let line = self.editor.text();
        let line = line.split_once('=').map_or(line, |(roll, _)| roll);
        let without_last = line.rsplit_once(',').map(|(whole, _)| whole);
        let request = [line]
            .into_iter()
            .chain(without_last)
            .find_map(|line| command::parse(line, view).ok())?;
        Forecast::of(&request, view)
    }

    pub(super) fn key(&mut self, key: KeyEvent, view: &View, history: &mut Vec<String>) -> Deed {
        let line = self.editor.text().trim().to_owned();
        let is_masked = view.is_public() && is_secret(&line, view);
        if !line.is_empty() && !is_masked && matches!(key.code, KeyCode::Enter | KeyCode::Esc) {
            history.retain(|earlier| *earlier != line);
            history.push(line.clone());
        }
        match key.code {
            KeyCode::Esc => return Deed::Close,
            KeyCode::Enter | KeyCode::Backspace if self.editor.is_empty() => return Deed::Close,
            KeyCode::Enter => return submit(line),
            KeyCode::Tab => self.cycle(1),
            KeyCode::BackTab => self.cycle(self.completions.len().saturating_sub(1)),
            KeyCode::Up | KeyCode::Down => self.recall(key.code == KeyCode::Up, history),
            _ if control(key) == Some('j') => return self.paste("\n").unwrap_or_else(Deed::Cannot),
            _ if self.editor.key(key) => {
                (self.completions, self.taken, self.recalled) =
                    (command::complete(self.editor.text(), view), None, None);
            }
            _ => {}
        }
        Deed::Nothing
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<Deed, String> {
        (self.completions, self.taken, self.recalled) = Default::default();
        self.editor.insert(text, true).map(|()| Deed::Nothing)
    }

    fn cycle(&mut self, step: usize) {
        let count = self.completions.len();
        let place = self
            .taken
            .map_or(if step == 1 { 0 } else { step }, |taken| (taken + step) % count.max(1));
        if let Some(completion) = self.completions.get(place) {
            (self.editor, self.taken) = (Editor::new(&completion.line), Some(place));
        }
    }

    fn recall(&mut self, older: bool, history: &[String]) {
        let (back, draft) = self.recalled.take().unwrap_or((0, self.editor.text().to_owned()));
        let back = if older { (back + 1).min(history.len()) } else { back.saturating_sub(1) };
        self.editor =
            Editor::new(history.get(history.len().saturating_sub(back)).unwrap_or(&draft));
        (self.completions, self.taken, self.recalled) = (Vec::new(), None, Some((back, draft)));
    }
}

fn submit(line: String) -> Deed {
    match line.as_str() {
        "q" | "q!" | "wq" | "x" | "quit" => Deed::with(|app| menus::saving::quit(app)).closing(),
        "w" => Deed::cannot("Every action is saved as it is done"),
        "help" => Deed::from(super::Overlay::Help(super::Help::default())).closing(),
        _ => Deed::run(line).closing(),
    }
}

/// Whether a command line is one that shared mode refuses.
pub(super) fn is_secret(line: &str, view: &View) -> bool {
    let verb = line.split_whitespace().next().unwrap_or_default().to_lowercase();
    let mut secret = command::available(view).filter(|it| it.secrecy == Secrecy::Always);
    verb == "secret" || secret.any(|it| it.names().any(|name| name == verb))
}
