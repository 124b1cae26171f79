//! The `:` prompt, with its history and completion.

use crossterm::event::{KeyCode, KeyEvent};

use crate::{
    campaign::view::View,
    command::{self, Completion, Request, is_gm_only},
    screen::app::{
        component::{Component, Context, Intent, Route},
        display::{Display, Forecast, Hint, List, ListItem, ListLayout},
        drafts::Draft,
        editor::Editor,
        effect::Effect,
        input::control,
    },
};

const TITLE: &str = "Command";

#[derive(Clone)]
pub(in crate::screen::app) struct Prompt {
    completions: Vec<Completion>,
    /// The completion that Tab has put in the line.
    taken: Option<usize>,
    editor: Editor,
    /// How far back in the history the line is from, and what was being typed before.
    recalled: Option<(usize, String)>,
    /// The line is a secret one, on a shared screen.
    is_masked: bool,
    odds_of: fn(&Request, &View) -> Option<Forecast>,
}

impl Prompt {
    pub fn new(view: &View, odds_of: fn(&Request, &View) -> Option<Forecast>) -> Self {
        Self {
            completions: command::complete("", view),
            taken: None,
            editor: Editor::default(),
            recalled: None,
            is_masked: false,
            odds_of,
        }
    }

    /// The line. On a shared screen, what follows a secret verb is masked.
    fn shown(&self, view: &View) -> Editor {
        match self.editor.text().trim_start().split_once(' ') {
            Some((verb, rest)) if view.is_public() && is_gm_only(verb, view) => {
                Editor::new(&format!("{verb} {}", "•".repeat(rest.chars().count())))
            }
            _ => self.editor.clone(),
        }
    }

    /// The odds of the roll being typed, leaving out a last item that is not whole yet.
    fn forecast(&self, view: &View) -> Option<Forecast> {
        let line = Some(self.editor.text()).filter(|line| command::takes_dice(line, view))?;
        let line = line.split_once('=').map_or(line, |(roll, _)| roll);
        let without_last = line.rsplit_once(',').map(|(whole, _)| whole);
        let request = [line]
            .into_iter()
            .chain(without_last)
            .find_map(|line| command::parse(line, view).ok())?;
        (self.odds_of)(&request, view)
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

impl Component for Prompt {
    fn display(&self, view: &View) -> Display {
        let item = |it: &Completion| ListItem {
            detail: it.detail.clone(),
            ..ListItem::new(None, &it.label)
        };
        Display::List(Box::new(List {
            title: TITLE.to_owned(),
            items: self.completions.iter().map(item).collect(),
            cursor: self.taken,
            layout: ListLayout::Short,
            forecast: self.forecast(view),
            editor: Some((":".to_owned(), self.shown(view))),
            ..List::default()
        }))
    }

    fn hints(&self, _: &View) -> Vec<Hint> {
        vec![
            Hint::new('\n', "run"),
            Hint::new('\t', "complete"),
            Hint::named("↑↓", KeyCode::Up, "history"),
        ]
    }

    fn key(&mut self, key: KeyEvent, Context { view, memory, .. }: &mut Context<'_>) -> Intent {
        let line = self.editor.text().trim().to_owned();
        if !line.is_empty() && !self.is_masked && key.code == KeyCode::Enter {
            memory.commands.retain(|earlier| *earlier != line);
            memory.commands.push(line.clone());
        }
        match key.code {
            KeyCode::Esc => return Intent::Cancel,
            KeyCode::Enter | KeyCode::Backspace if self.editor.is_empty() => return Intent::Close,
            KeyCode::Enter => return submit(line).closing(),
            KeyCode::Tab => self.cycle(1),
            KeyCode::BackTab => self.cycle(self.completions.len().saturating_sub(1)),
            KeyCode::Up | KeyCode::Down => self.recall(key.code == KeyCode::Up, &memory.commands),
            _ if control(key) == Some('j') => return self.paste("\n", view).into(),
            _ if self.editor.key(key) => {
                (self.completions, self.taken, self.recalled) =
                    (command::complete(self.editor.text(), view), None, None);
            }
            _ => {}
        }
        self.is_masked = view.is_public() && is_gm_only(self.editor.text().trim(), view);
        Intent::Nothing
    }

    fn click(&mut self, place: usize, context: &mut Context<'_>) -> Intent {
        if let Some(completion) = self.completions.get(place) {
            self.editor = Editor::new(&completion.line);
            (self.completions, self.taken) =
                (command::complete(self.editor.text(), context.view), None);
        }
        Intent::Nothing
    }

    fn paste(&mut self, text: &str, view: &View) -> Option<Intent> {
        (self.completions, self.taken, self.recalled) = Default::default();
        let pasted = self.editor.insert(text, true);
        self.is_masked = view.is_public() && is_gm_only(self.editor.text().trim(), view);
        Some(pasted.err().map(Intent::Refuse).into())
    }

    fn opened(&mut self, context: &mut Context<'_>) -> Intent {
        if let Some(draft) = context.memory.drafts.take(TITLE) {
            self.editor = Editor::restored(&draft.text);
        }
        Intent::Nothing
    }

    fn drafts(&self) -> Vec<(String, Draft)> {
        let line =
            Some(self.editor.text()).filter(|line| !line.trim().is_empty() && !self.is_masked);
        line.map(|line| (TITLE.to_owned(), Draft::of(line))).into_iter().collect()
    }

    fn is_typing(&self) -> bool {
        true
    }
}

fn submit(line: String) -> Intent {
    match line.as_str() {
        "q" | "q!" | "wq" | "x" | "quit" => Route::Quit.into(),
        "w" => Intent::refuse("Every action is saved as it is done"),
        "help" => Route::Help.into(),
        _ => Effect::Run(line).into(),
    }
}
