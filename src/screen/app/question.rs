//! Working through a form, a question at a time.
//!
//! Invariant: the last answer leaves its question as it was, so that a refusal loses nothing.

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    component::{Context, Intent},
    display::{Hint, List, ListItem, ListLayout},
    drafts::Draft,
    editor::Editor,
    input::{control, is_alt, moved_while_typing, number, plain},
};
use crate::{
    campaign::view::{View, capital, plural},
    command::{Answer, Choice, Form, Listing, Prompt, Question, Typing, closeness, parse_die},
    table::fold,
};

#[derive(Clone)]
pub(super) struct Questionnaire {
    title: String,
    question: Question<Intent>,
    earlier: Vec<Answered>,
    editor: Editor,
    cursor: usize,
    ticked: Vec<Answer>,
    /// The files that a path could go on to.
    completions: Vec<String>,
    /// The form that gets the answers instead while the switch is set to secret.
    secret_form: Option<Form<Intent>>,
    is_secret: bool,
}

#[derive(Clone)]
struct Answered {
    question: Question<Intent>,
    answer: Answer,
    words: String,
}

impl Questionnaire {
    pub fn new(title: impl Into<String>, question: Question<Intent>) -> Self {
        Self {
            title: title.into(),
            question,
            earlier: Vec::new(),
            editor: Editor::default(),
            cursor: 0,
            ticked: Vec::new(),
            completions: Vec::new(),
            secret_form: None,
            is_secret: false,
        }
    }

    pub fn with_switch(self, secret_form: Form<Intent>, is_secret: bool) -> Self {
        Self { secret_form: Some(secret_form), is_secret, ..self }
    }

    /// Readies the question: its usual text or the draft that was left, and the likeliest choice.
    /// One with a single answer is passed over, if another follows it.
    pub fn begin(&mut self, context: &mut Context<'_>) -> Intent {
        if let Some(only) = self.prompt().only_answer()
            && let Form::Ask(next) = self.question.answer(context.view, only.clone())
        {
            return self.go_on(only, *next, context);
        }
        let draft = context.memory.drafts.take(&self.draft_name(self.earlier.len(), self.prompt()));
        self.is_secret |= draft.as_ref().is_some_and(|it| it.is_secret);
        self.editor = match &draft {
            Some(draft) => Editor::restored(&draft.text),
            None => Editor::new(&self.prompt().start),
        };
        let ticked = self.prompt().choices.iter().enumerate().filter(|(_, it)| it.is_ticked);
        self.ticked = ticked.map(|(place, _)| Answer::Choice(place)).collect();
        let is_selected = |row: &Answer| {
            self.choice(row).is_some_and(|it| it.who().is_some() && it.who() == context.selected)
        };
        let is_first = self.earlier.is_empty() && self.prompt().skip.is_none();
        self.cursor = self.rows().iter().position(is_selected).filter(|_| is_first).unwrap_or(0);
        draft.map(|_| Intent::Say("Your draft is back".into())).into()
    }

    pub fn display(&self) -> List {
        let (prompt, rows) = (self.prompt(), self.rows());
        let item = |(place, row): (usize, &Answer)| {
            let detail = match (self.choice(row), row) {
                (Some(choice), _) => {
                    [choice.die.map_or("", |it| it.word()), &choice.detail].join(" ")
                }
                (None, Answer::Skip) => String::new(),
                (None, _) => "new".to_owned(),
            };
            ListItem {
                detail: detail.trim().to_owned(),
                tick: prompt.takes_many.then(|| self.ticked.contains(row)),
                ..ListItem::new(self.key_of(place, row), self.words(row))
            }
        };
        let items = rows.iter().enumerate().filter(|_| !prompt.choices.is_empty()).map(item);
        let folded = prompt.choices.iter().filter(|it| it.listing == Listing::Folded).count();
        let is_folded = folded > 0 && self.editor.is_empty() && prompt.choices.iter().any(is_shown);
        let note = is_folded
            .then(|| format!("{} found by typing a name", plural(folded, "more is", "more are")))
            .or((!self.completions.is_empty()).then(|| self.completions.join("  ")))
            .or(prompt.example.as_ref().map(|it| format!("such as  {it}")));
        // Where other ways are listed beside a typed line, the switch is for what is typed.
        let is_on_a_way =
            prompt.example.is_some() && !prompt.choices.is_empty() && self.editor.is_empty();
        List {
            title: self.heading(),
            items: items.collect(),
            cursor: Some(self.cursor),
            layout: ListLayout::Short,
            note,
            editor: Some((format!("{}:", capital(&prompt.label)), self.editor.clone())),
            is_secret: self.secret_form.as_ref().filter(|_| !is_on_a_way).map(|_| self.is_secret),
            ..List::default()
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        let prompt = self.prompt();
        let skip = prompt.skip.filter(|_| self.editor.is_empty() && prompt.choices.is_empty());
        let switch = if self.is_secret { "make it public" } else { "make it secret" };
        let hints = [
            Some(Hint::new('\n', skip.unwrap_or("done"))),
            prompt.takes_many.then(|| Hint::new(' ', "tick")),
            self.secret_form.as_ref().map(|_| Hint::new('\t', switch)),
            self.typed(Typing::Path).map(|_| Hint::new('\t', "complete")),
            match prompt.typing {
                _ if prompt.choices.is_empty() => None,
                Some(_) => Some(Hint::named("↑↓", KeyCode::Down, "or pick")),
                None => Some(Hint::typing("a-z", "by name")),
            },
            self.typed(Typing::Text).map(|_| Hint::control('j', "new line")),
            self.typed(Typing::Text).map(|_| Hint::control('o', "editor")),
        ];
        hints.into_iter().flatten().collect()
    }

    pub fn key(&mut self, key: KeyEvent, context: &mut Context<'_>) -> Intent {
        let (rows, is_empty) = (self.rows(), self.editor.is_empty());
        let is_ticking = self.prompt().takes_many && is_empty;
        if let Some(place) = moved_while_typing(self.cursor, rows.len(), key) {
            self.cursor = place;
            return Intent::Nothing;
        }
        let here = rows.get(self.cursor).cloned();
        match plain(key) {
            KeyCode::Esc => return Intent::Cancel,
            KeyCode::Enter if is_alt(key) => return self.paste("\n"),
            KeyCode::Enter if is_ticking => return self.finish_ticking(here, context),
            KeyCode::Enter => return self.take(here, context),
            KeyCode::Char(' ') if is_ticking => return self.take(here, context),
            KeyCode::Char(typed) if self.is_key(typed) && !is_alt(key) => {
                return self.press(typed, &rows, context);
            }
            KeyCode::Backspace if is_empty => return self.go_back(context),
            KeyCode::Tab if self.secret_form.is_some() => self.is_secret ^= true,
            KeyCode::Tab => {
                let suggestion = rows.iter().skip(self.cursor).find_map(|row| self.choice(row));
                if let Some(label) = suggestion.map(|it| it.label.clone()) {
                    self.rewrite(&label, Vec::new());
                }
            }
            _ if control(key) == Some('j') => return self.paste("\n"),
            _ if self.editor.key(key) => self.cursor = 0,
            _ => {}
        }
        Intent::Nothing
    }

    pub fn click(&mut self, place: usize, context: &mut Context<'_>) -> Intent {
        let row = self.rows().get(place).cloned();
        self.take(row, context)
    }

    pub fn paste(&mut self, text: &str) -> Intent {
        self.cursor = 0;
        let has_lines = self.prompt().typing == Some(Typing::Text);
        self.editor.insert(text, has_lines).err().map(Intent::Refuse).into()
    }

    /// What has been typed, if the question takes this kind of typing.
    pub fn typed(&self, kind: Typing) -> Option<&str> {
        (self.prompt().typing == Some(kind)).then(|| self.editor.text())
    }

    pub fn rewrite(&mut self, text: &str, completions: Vec<String>) {
        (self.editor, self.cursor, self.completions) = (Editor::new(text), 0, completions);
    }

    /// The title, and the answers so far.
    pub fn heading(&self) -> String {
        self.heading_at(self.earlier.len())
    }

    /// Every answer that was typed.
    pub fn drafts(&self) -> Vec<(String, Draft)> {
        let earlier = self.earlier.iter().map(|it| match &it.answer {
            Answer::Typed(text) => (&it.question.prompt, &**text),
            _ => (&it.question.prompt, ""),
        });
        let all = earlier.chain([(self.prompt(), self.editor.text())]).enumerate();
        all.filter(|(_, (prompt, text))| {
            prompt.typing.is_some() && !text.trim().is_empty() && *text != prompt.start
        })
        .map(|(place, (prompt, text))| {
            (self.draft_name(place, prompt), Draft { text: text.into(), is_secret: self.is_secret })
        })
        .collect()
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

    fn heading_at(&self, answered: usize) -> String {
        let answers: Vec<&str> = self.earlier[..answered].iter().map(|it| &*it.words).collect();
        if answers.is_empty() {
            self.title.clone()
        } else {
            let colon = if self.title.ends_with('?') { "" } else { ":" };
            format!("{}{colon} {}", self.title, answers.join(", "))
        }
    }

    fn draft_name(&self, answered: usize, prompt: &Prompt) -> String {
        [&*self.heading_at(answered), &prompt.label, &prompt.start].join("\n")
    }

    fn takes_keys(&self) -> bool {
        self.prompt().typing.is_none() && self.editor.is_empty()
    }

    /// Whether a character picks a choice, and is not the start of a name.
    fn is_key(&self, typed: char) -> bool {
        let is_listed = self.prompt().choices.iter().any(|it| it.key == Some(typed));
        self.takes_keys() && (typed.is_ascii_digit() || is_listed)
    }

    /// Its own number, or in a list where nothing has one, that of its place.
    fn key_of(&self, place: usize, row: &Answer) -> Option<char> {
        let is_keyed = self.prompt().choices.iter().any(|it| it.key.is_some());
        let key = if is_keyed { self.choice(row).and_then(|it| it.key) } else { number(place) };
        key.filter(|_| self.takes_keys())
    }

    fn press(&mut self, digit: char, rows: &[Answer], context: &mut Context<'_>) -> Intent {
        let listed =
            rows.iter().enumerate().find(|&(place, row)| self.key_of(place, row) == Some(digit));
        let keyed = self.prompt().choices.iter().position(|it| it.key == Some(digit));
        match listed.map(|(_, row)| row.clone()).or(keyed.map(Answer::Choice)) {
            Some(row) if self.choice(&row).is_some_and(|it| it.listing == Listing::Withheld) => {
                let name = self.words(&row);
                Intent::Refuse(format!("That is not for {name} now; pick one that is listed"))
            }
            Some(row) => self.take(Some(row), context),
            None => Intent::Refuse(format!("Nothing in this list has the number {digit}")),
        }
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
            Some(_) => rows.insert(0, Answer::Typed(typed.to_owned())),
        }
        rows
    }

    /// Ticks the row where several are wanted, and otherwise answers with it.
    fn take(&mut self, row: Option<Answer>, context: &mut Context<'_>) -> Intent {
        let is_typed = matches!(row, None | Some(Answer::Typed(_)));
        if is_typed && let Some(intent) = self.take_with_die(context) {
            return intent;
        }
        match row {
            None if self.editor.is_empty() => Intent::refuse("Type an answer, or Esc to go back"),
            None => Intent::refuse("Nothing on the list fits that; Backspace takes it back"),
            Some(row) if self.prompt().takes_many => {
                match self.ticked.iter().position(|it| *it == row) {
                    Some(place) => drop(self.ticked.remove(place)),
                    None => self.ticked.push(row),
                }
                self.editor = Editor::default();
                Intent::Nothing
            }
            Some(row) => self.answer(row, context),
        }
    }

    /// A die after a name answers the next question too, if that one asks for a die.
    fn take_with_die(&mut self, context: &mut Context<'_>) -> Option<Intent> {
        let (name, die) = self.editor.text().trim().rsplit_once(' ')?;
        let die = parse_die(die).ok()??;
        let mut named = Self { editor: Editor::new(name), ..self.clone() };
        let first = named.rows().into_iter().next()?;
        let Form::Ask(next) = named.question.answer(context.view, first.clone()) else {
            return None;
        };
        let place = next.prompt.choices.iter().position(|it| it.label == die.word())?;
        named.record(first, *next);
        let intent = named.answer(Answer::Choice(place), context);
        // A form that is done stays as it was typed, in case what it does is refused.
        if named.earlier.len() > self.earlier.len() + 1 {
            *self = named;
        }
        Some(intent)
    }

    /// With nothing ticked, it is the one under the cursor, unless none will do.
    fn finish_ticking(&mut self, here: Option<Answer>, context: &mut Context<'_>) -> Intent {
        let answer = match &self.ticked[..] {
            [] if self.prompt().skip.is_some() => Answer::Skip,
            [] => Answer::Several(here.into_iter().collect()),
            ticked => Answer::Several(ticked.to_vec()),
        };
        self.answer(answer, context)
    }

    fn answer(&mut self, answer: Answer, context: &mut Context<'_>) -> Intent {
        let form = match self.question.answer(context.view, answer.clone()) {
            Form::Ask(next) => return self.go_on(answer, *next, context),
            Form::Done(_) if self.is_secret => self.in_secret(answer.clone(), context.view),
            form => form,
        };
        match form {
            Form::Done(intent) => intent.closing(),
            Form::Refused(why) => Intent::Refuse(why),
            Form::Lacks(label) => {
                Intent::Refuse(format!("{} has no {label} for that", self.words(&answer)))
            }
            Form::Ask(_) => Intent::refuse("That cannot be secret; Tab makes it public"),
        }
    }

    /// What the answers come to in the secret form.
    fn in_secret(&self, last: Answer, view: &View) -> Form<Intent> {
        let answers = self.earlier.iter().map(|it| it.answer.clone()).chain([last]);
        let start = self.secret_form.clone().unwrap_or(Form::Refused("That is secret".into()));
        answers.fold(start, |form, answer| match form {
            Form::Ask(question) => question.answer(view, answer),
            ended => ended,
        })
    }

    fn go_on(
        &mut self,
        answer: Answer,
        next: Question<Intent>,
        context: &mut Context<'_>,
    ) -> Intent {
        self.record(answer, next);
        self.begin(context)
    }

    fn record(&mut self, answer: Answer, next: Question<Intent>) {
        let (words, question) = (self.words(&answer), std::mem::replace(&mut self.question, next));
        self.earlier.push(Answered { question, answer, words });
    }

    /// To the last question that was really asked.
    fn go_back(&mut self, context: &mut Context<'_>) -> Intent {
        let asked = self.earlier.iter().rposition(|it| it.question.prompt.only_answer().is_none());
        let Some(last) = asked.and_then(|place| self.earlier.drain(place..).next()) else {
            return Intent::Nothing;
        };
        self.question = last.question;
        self.begin(context);
        if let Answer::Typed(text) = last.answer {
            self.editor = Editor::new(&text);
        }
        Intent::Nothing
    }
}

fn is_shown(choice: &Choice) -> bool {
    matches!(choice.listing, Listing::Shown | Listing::Described)
}
