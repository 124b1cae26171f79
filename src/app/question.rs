//! Working through a form, a question at a time.
//!
//! Invariant: a choice that has a key of its own is picked by that key in every list, and the last
//! answer leaves its question as it was, so that a refusal loses nothing.

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    component::Context,
    display::{Hint, List, ListItem, ListLayout},
    editor::Editor,
    input::{control, is_alt, moved_while_typing, number, plain},
};
use crate::{
    command::{Answer, Choice, Form, Listing, Prompt, Question, Typing, closeness},
    rules::fold,
    view::{capital, plural},
};

#[derive(Clone)]
pub(super) struct Questionnaire<T> {
    title: String,
    question: Question<T>,
    /// The questions before this one, each with its answer in words.
    earlier: Vec<(Question<T>, String)>,
    editor: Editor,
    /// Letters narrow the list, though some of them are keys.
    is_finding: bool,
    cursor: usize,
    ticked: Vec<Answer>,
}

pub(super) enum Progress<T> {
    Waiting,
    /// Still waiting, with something to say.
    Note(&'static str),
    Done(T),
    Refused(String),
    Cancelled,
}

impl<T: Clone> Questionnaire<T> {
    pub fn new(title: impl Into<String>, question: Question<T>) -> Self {
        let (earlier, editor, is_finding, cursor, ticked) = Default::default();
        Self { title: title.into(), question, earlier, editor, is_finding, cursor, ticked }
    }

    /// Readies the question: its usual text or the draft that was left, and the likeliest choice.
    pub fn begin(&mut self, context: &mut Context<'_>) -> Progress<T> {
        let draft = context.memory.drafts.remove(&self.draft_name());
        self.editor = Editor::new(draft.as_deref().unwrap_or(&self.prompt().start));
        let ticked = self.prompt().choices.iter().enumerate().filter(|(_, it)| it.is_ticked);
        (self.ticked, self.is_finding) =
            (ticked.map(|(place, _)| Answer::Choice(place)).collect(), false);
        let is_selected = |row: &Answer| {
            self.choice(row).is_some_and(|it| it.who.is_some() && it.who == context.selected)
        };
        self.cursor = self
            .rows()
            .iter()
            .position(is_selected)
            .filter(|_| self.earlier.is_empty() && self.prompt().skip.is_none())
            .unwrap_or(0);
        draft.map_or(Progress::Waiting, |_| Progress::Note("Your draft is back; Ctrl-U clears it"))
    }

    pub fn display(&self) -> List {
        let (prompt, rows) = (self.prompt(), self.rows());
        let item = |(place, row): (usize, &Answer)| {
            let choice = self.choice(row);
            let detail =
                choice.map_or(if *row == Answer::Skip { "" } else { "new" }, |it| &it.detail);
            let tick = prompt.takes_many.then(|| self.ticked.contains(row));
            ListItem {
                detail: detail.to_owned(),
                tick,
                ..ListItem::new(self.key_of(place, row), self.words(row))
            }
        };
        let items: Vec<_> =
            rows.iter().enumerate().filter(|_| !prompt.choices.is_empty()).map(item).collect();
        let folded = prompt.choices.iter().filter(|it| it.listing == Listing::Folded).count();
        let is_folded = folded > 0 && self.editor.is_empty() && prompt.choices.iter().any(is_shown);
        List {
            title: self.heading(),
            items,
            cursor: Some(self.cursor),
            layout: ListLayout::Short,
            note: is_folded.then(|| {
                format!("{} found by typing a name", plural(folded, "more is", "more are"))
            }),
            editor: Some((format!("{}:", capital(&prompt.label)), self.editor.clone())),
            ..List::default()
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        let prompt = self.prompt();
        let skip = prompt.skip.filter(|_| self.editor.is_empty() && prompt.choices.is_empty());
        let has_letters =
            prompt.choices.iter().any(|it| it.key.is_some_and(|key| key.is_lowercase()));
        let hints = [
            Some(Hint::new(
                '\n',
                skip.unwrap_or(if prompt.takes_many { "done" } else { "take it" }),
            )),
            prompt.takes_many.then(|| Hint::new(' ', "tick")),
            match prompt.typing {
                _ if prompt.choices.is_empty() => None,
                Some(_) => Some(Hint::typing("a-z", "or type your own")),
                None if has_letters => Some(Hint::new('/', "by name")),
                None => Some(Hint::typing("a-z", "by name")),
            },
            (prompt.typing == Some(Typing::Text)).then(|| Hint::control('j', "new line")),
            self.long_text().map(|_| Hint::control('o', "editor")),
            (!self.earlier.is_empty() && self.editor.is_empty())
                .then(|| Hint::named("Backspace", KeyCode::Backspace, "last question")),
        ];
        hints.into_iter().flatten().collect()
    }

    pub fn key(&mut self, key: KeyEvent, context: &mut Context<'_>) -> Progress<T> {
        let (rows, many, is_empty) =
            (self.rows(), self.prompt().takes_many, self.editor.is_empty());
        if let Some(place) = moved_while_typing(self.cursor, rows.len(), key) {
            self.cursor = place;
            return Progress::Waiting;
        }
        let here = rows.get(self.cursor).cloned();
        match plain(key) {
            KeyCode::Esc => return self.cancel(context),
            KeyCode::Enter if is_alt(key) => return self.paste("\n"),
            KeyCode::Enter if many && is_empty => return self.finish_ticking(here, context),
            KeyCode::Enter => return self.take(here, context),
            KeyCode::Char(' ') if many && is_empty => return self.take(here, context),
            KeyCode::Char(typed) if self.takes_keys() && !is_alt(key) => {
                if let Some(progress) = self.press(typed, &rows, context) {
                    return progress;
                }
            }
            KeyCode::Backspace if is_empty => return self.go_back(context),
            KeyCode::Tab => {
                let suggestion = rows.iter().skip(self.cursor).find_map(|row| self.choice(row));
                if let Some(label) = suggestion.map(|it| it.label.clone()) {
                    (self.editor, self.cursor) = (Editor::new(&label), 0);
                }
            }
            _ if control(key) == Some('j') => return self.paste("\n"),
            _ => {}
        }
        if self.editor.key(key) {
            self.cursor = 0;
        }
        Progress::Waiting
    }

    pub fn click(&mut self, place: usize, context: &mut Context<'_>) -> Progress<T> {
        let row = self.rows().get(place).cloned();
        self.take(row, context)
    }

    pub fn paste(&mut self, text: &str) -> Progress<T> {
        self.cursor = 0;
        let has_lines = self.prompt().typing == Some(Typing::Text);
        self.editor.insert(text, has_lines).map_or_else(Progress::Refused, |()| Progress::Waiting)
    }

    /// What has been typed, if the answer may run to several lines.
    pub fn long_text(&self) -> Option<&str> {
        (self.prompt().typing == Some(Typing::Text)).then(|| self.editor.text())
    }

    pub fn rewrite(&mut self, text: &str) {
        (self.editor, self.cursor) = (Editor::new(text), 0);
    }

    fn prompt(&self) -> &Prompt {
        &self.question.prompt
    }

    fn choice(&self, row: &Answer) -> Option<&Choice> {
        if let Answer::Choice(place) = row { self.prompt().choices.get(*place) } else { None }
    }

    fn words(&self, row: &Answer) -> String {
        match row {
            Answer::Choice(_) => self.choice(row).map(|it| it.label.clone()).unwrap_or_default(),
            Answer::Typed(text) => text.clone(),
            Answer::Several(all) => {
                all.iter().map(|it| self.words(it)).collect::<Vec<_>>().join(", ")
            }
            Answer::Skip => self.prompt().skip.unwrap_or_default().to_owned(),
        }
    }

    /// The title, and the answers so far.
    pub fn heading(&self) -> String {
        let answers: Vec<&str> = self.earlier.iter().map(|(_, answer)| &**answer).collect();
        if answers.is_empty() {
            self.title.clone()
        } else {
            let colon = if self.title.ends_with('?') { "" } else { ":" };
            format!("{}{colon} {}", self.title, answers.join(", "))
        }
    }

    fn draft_name(&self) -> String {
        [self.heading(), self.prompt().label.clone(), self.prompt().start.clone()].join("\n")
    }

    fn takes_keys(&self) -> bool {
        self.prompt().typing.is_none() && self.editor.is_empty() && !self.is_finding
    }

    /// Its own key, or in a list where nothing has one, its number.
    fn key_of(&self, place: usize, row: &Answer) -> Option<char> {
        let is_keyed = self.prompt().choices.iter().any(|it| it.key.is_some() || it.who.is_some());
        let key = if is_keyed { self.choice(row).and_then(|it| it.key) } else { number(place) };
        key.filter(|_| self.takes_keys())
    }

    /// `None` if the key is the start of a name.
    fn press(
        &mut self,
        typed: char,
        rows: &[Answer],
        context: &mut Context<'_>,
    ) -> Option<Progress<T>> {
        let listed =
            rows.iter().enumerate().find(|&(place, row)| self.key_of(place, row) == Some(typed));
        let keyed = self.prompt().choices.iter().position(|it| it.key == Some(typed));
        Some(match listed.map(|(_, row)| row.clone()).or(keyed.map(Answer::Choice)) {
            Some(row) if self.choice(&row).is_some_and(|it| it.listing == Listing::Withheld) => {
                Progress::Refused(format!(
                    "That is not for {} now; pick one that is listed",
                    self.words(&row)
                ))
            }
            Some(row) => self.take(Some(row), context),
            None if typed == '/' => {
                self.is_finding = true;
                Progress::Waiting
            }
            None if typed.is_alphabetic() => return None,
            None => Progress::Refused(format!("Nothing in this list has the key {typed}")),
        })
    }

    /// The choices that fit what is typed, with the typed text itself or a skip where either will
    /// do.
    fn rows(&self) -> Vec<Answer> {
        let (typed, prompt) = (self.editor.text().trim(), self.prompt());
        let open =
            prompt.choices.iter().enumerate().filter(|(_, it)| it.listing != Listing::Withheld);
        if typed.is_empty() {
            let all_folded = !prompt.choices.iter().any(is_shown);
            let skip = prompt.skip.filter(|_| !prompt.takes_many).map(|_| Answer::Skip);
            let own = self.ticked.iter().filter(|it| matches!(it, Answer::Typed(_))).cloned();
            let shown = open
                .filter(|(_, it)| all_folded || is_shown(it))
                .map(|(place, _)| Answer::Choice(place));
            return skip.into_iter().chain(own).chain(shown).collect();
        }
        let mut fitting: Vec<_> =
            open.filter_map(|(place, it)| Some((closeness(typed, &it.label)?, place))).collect();
        fitting.sort();
        let is_whole = fitting
            .first()
            .is_some_and(|&(_, place)| fold(&prompt.choices[place].label) == fold(typed));
        let mut rows: Vec<Answer> =
            fitting.into_iter().map(|(_, place)| Answer::Choice(place)).collect();
        match prompt.typing.filter(|_| !is_whole) {
            None => {}
            Some(Typing::Name) => rows.push(Answer::Typed(typed.to_owned())),
            Some(Typing::Line | Typing::Text) => rows.insert(0, Answer::Typed(typed.to_owned())),
        }
        rows
    }

    /// Ticks the row where several are wanted, and otherwise answers with it.
    fn take(&mut self, row: Option<Answer>, context: &mut Context<'_>) -> Progress<T> {
        match row {
            None if self.editor.is_empty() => {
                Progress::Refused("Type an answer, or Esc to go back".into())
            }
            None => {
                Progress::Refused("Nothing on the list fits that; Backspace takes it back".into())
            }
            Some(row) if self.prompt().takes_many => {
                match self.ticked.iter().position(|it| *it == row) {
                    Some(place) => drop(self.ticked.remove(place)),
                    None => self.ticked.push(row),
                }
                (self.editor, self.is_finding) = Default::default();
                Progress::Waiting
            }
            Some(row) => self.answer(row, context),
        }
    }

    /// With nothing ticked, it is the one under the cursor, unless none will do.
    fn finish_ticking(&mut self, here: Option<Answer>, context: &mut Context<'_>) -> Progress<T> {
        let answer = match &self.ticked[..] {
            [] if self.prompt().skip.is_some() => Answer::Skip,
            [] => Answer::Several(here.into_iter().collect()),
            ticked => Answer::Several(ticked.to_vec()),
        };
        self.answer(answer, context)
    }

    fn answer(&mut self, answer: Answer, context: &mut Context<'_>) -> Progress<T> {
        let words = self.words(&answer);
        match self.question.answer(context.view, answer) {
            Form::Done(value) => Progress::Done(value),
            Form::Refused(why) => Progress::Refused(why),
            Form::Lacks(label) => Progress::Refused(format!("{words} has no {label} for that")),
            Form::Ask(next) => {
                self.earlier.push((std::mem::replace(&mut self.question, *next), words));
                self.begin(context)
            }
        }
    }

    fn go_back(&mut self, context: &mut Context<'_>) -> Progress<T> {
        self.is_finding = false;
        let Some((question, answer)) = self.earlier.pop() else { return Progress::Waiting };
        self.question = question;
        self.begin(context);
        if self.prompt().typing.is_some() && !self.prompt().takes_many {
            self.editor = Editor::new(&answer);
        }
        Progress::Waiting
    }

    /// Every answer that was typed is kept as a draft.
    fn cancel(&mut self, context: &mut Context<'_>) -> Progress<T> {
        let mut typed = self.editor.text().to_owned();
        loop {
            let prompt = self.prompt();
            if prompt.typing.is_some()
                && !typed.trim().is_empty()
                && typed != prompt.start
                && Some(&*typed) != prompt.skip
            {
                context.memory.drafts.insert(self.draft_name(), typed);
            }
            let Some((question, answer)) = self.earlier.pop() else { return Progress::Cancelled };
            (self.question, typed) = (question, answer);
        }
    }
}

fn is_shown(choice: &Choice) -> bool {
    matches!(choice.listing, Listing::Shown | Listing::Described)
}
