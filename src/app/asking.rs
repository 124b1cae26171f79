//! Filling in a command one blank at a time, so that nobody has to know the command.

use std::{collections::HashSet, rc::Rc};

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    Editor, Hint, Listed, Overlay,
    deed::Deed,
    input::{control, moved_while_typing, number, numbered},
    prompt::is_secret,
};
use crate::{
    command::{self, Field, Form, GM_ONLY, Input, Pick, fits, parse_die, quote},
    rules::{Character, fold},
    view::View,
};

/// Questions to ask, and what to do with the answers.
#[derive(Clone)]
pub(super) struct Ask {
    pub title: String,
    template: String,
    /// Names that answer the first blanks.
    given: Vec<String>,
    /// Picks for the first blank that is asked, in place of its usual ones.
    among: Option<Vec<Pick>>,
    /// Those of them that start ticked.
    ticked: Vec<Pick>,
    /// What the first blank that takes typing starts with.
    typed: String,
    /// A blank with one possible answer is not asked.
    hasty: bool,
    finish: Option<Finish>,
    after: Deed,
}

/// Takes the answers as they read, in place of running the command that they spell.
type Finish = Rc<dyn Fn(&View, &[String]) -> Deed>;

#[derive(Clone)]
pub struct Asking {
    pub editor: Editor,
    pub cursor: usize,
    ask: Ask,
    form: Form,
    answers: Vec<Pick>,
    /// The blanks that were asked, for Backspace to return to.
    asked: Vec<usize>,
    picks: Vec<Pick>,
    input: Input,
    ticked: Vec<Pick>,
}

impl Ask {
    /// Names never go in a template, where a brace would be a blank; they are [`Self::given`].
    pub fn new(title: impl Into<String>, template: impl Into<String>) -> Self {
        let (given, among, typed, ticked, hasty, finish, after) = Default::default();
        Self {
            title: title.into(),
            template: template.into(),
            given,
            among,
            typed,
            ticked,
            hasty,
            finish,
            after,
        }
    }

    /// The form of a command of this game, which may have `secret` before it.
    pub fn command(view: &View, verb: &str) -> Option<Self> {
        let name = verb.trim_start_matches("secret ");
        let command = command::available(view).find(|it| it.name == name)?;
        let secretly = if name == verb { "" } else { ", in secret" };
        Some(Self::new(
            format!("{}{secretly}", capital(command.help)),
            format!("{verb} {}", command.form),
        ))
    }

    pub fn given<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { given: names.into_iter().map(str::to_owned).collect(), ..self }
    }

    pub fn among(self, picks: Vec<Pick>) -> Self {
        Self { among: Some(picks), ..self }
    }

    pub fn typed(self, text: &str) -> Self {
        Self { typed: text.to_owned(), ..self }
    }

    pub fn ticked(self, ticked: Vec<Pick>) -> Self {
        Self { ticked, ..self }
    }

    pub fn hasty(self) -> Self {
        Self { hasty: true, ..self }
    }

    pub fn finish(self, finish: impl Fn(&View, &[String]) -> Deed + 'static) -> Self {
        Self { finish: Some(Rc::new(finish)), ..self }
    }

    pub fn after(self, after: impl Into<Deed>) -> Self {
        Self { after: after.into(), ..self }
    }

    /// Checked before anything is typed, as typing a secret on a shared screen is itself the leak.
    pub fn is_allowed(&self, view: &View) -> bool {
        !(view.is_public() && is_secret(&self.template, view))
    }

    pub fn begin(self, view: &View, selected: Option<&Character>) -> Deed {
        if !self.is_allowed(view) {
            return Deed::cannot(GM_ONLY);
        }
        let mut asking = Asking {
            editor: Editor::default(),
            cursor: 0,
            form: Form::new(&self.template),
            answers: self.given.iter().map(|name| Pick::name(name, "")).collect(),
            asked: Vec::new(),
            picks: Vec::new(),
            input: Input::Nothing,
            ticked: self.ticked.clone(),
            ask: self,
        };
        asking.next_blank(view).unwrap_or_else(|| {
            let is_selected =
                |pick: &Pick| selected.is_some_and(|it| pick.value == quote(it.name()));
            asking.cursor = asking.rows().iter().position(is_selected).unwrap_or(0);
            Overlay::Asking(Box::new(asking)).into()
        })
    }
}

impl Asking {
    /// The title, and the answers so far.
    pub fn title(&self) -> String {
        let answers: Vec<&str> =
            self.answers.iter().map(|it| &*it.label).filter(|it| is_name(it)).collect();
        if answers.is_empty() {
            self.ask.title.clone()
        } else {
            format!("{}: {}", self.ask.title, answers.join(", "))
        }
    }

    pub fn label(&self) -> String {
        self.field().map(|field| capital(&field.label.replace('|', ", "))).unwrap_or_default()
    }

    pub fn listed(&self) -> Vec<Listed> {
        let (is_numbered, many) = (self.is_numbered(), self.field().is_some_and(|it| it.many));
        let listed = |(place, pick): (usize, Pick)| Listed {
            key: number(place).filter(|_| is_numbered),
            section: "",
            label: match self.ticked.iter().any(|it| it.value == pick.value) {
                _ if pick.value.is_empty() => {
                    self.field().map_or("", Field::when_skipped).to_owned()
                }
                true => format!("[x] {}", pick.label),
                false if many => format!("[ ] {}", pick.label),
                false => pick.label,
            },
            detail: pick.detail,
        };
        if self.picks.is_empty() && self.ticked.is_empty() {
            return Vec::new();
        }
        self.rows().into_iter().enumerate().map(listed).collect()
    }

    pub(super) fn key(&mut self, key: KeyEvent, view: &View) -> Deed {
        let rows = self.rows();
        let many = self.field().is_some_and(|it| it.many);
        let picked = numbered(key).filter(|&place| self.is_numbered() && place < rows.len());
        if let Some(place) = moved_while_typing(self.cursor, rows.len(), key).or(picked) {
            self.cursor = place;
        }
        let here = rows.get(self.cursor).cloned();
        let (enter, empty) = (key.code == KeyCode::Enter, self.editor.is_empty());
        match key.code {
            _ if many
                && (picked.is_some()
                    || (enter && !empty)
                    || (key.code == KeyCode::Char(' ') && empty)) =>
            {
                self.tick(here);
            }
            _ if enter || picked.is_some() => return self.answer(here, view),
            KeyCode::Tab if self.input != Input::Nothing => {
                let suggestion = rows.iter().skip(self.cursor).find(|it| self.picks.contains(it));
                suggestion
                    .into_iter()
                    .for_each(|it| (self.editor, self.cursor) = (Editor::new(&it.label), 0));
            }
            KeyCode::Backspace if empty && self.asked.len() > 1 => self.go_back(view),
            _ if control(key) == Some('j') && self.input == Input::Text => {
                return self.paste("\n").unwrap_or_else(Deed::Cannot);
            }
            _ if self.editor.key(key) => self.cursor = 0,
            _ => {}
        }
        Deed::Nothing
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<Deed, String> {
        self.cursor = 0;
        self.editor.insert(text, self.input == Input::Text).map(|()| Deed::Nothing)
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        let field = self.field();
        let skips =
            self.editor.is_empty() && self.picks.is_empty() && field.is_some_and(|it| it.optional);
        let rolls = field.is_some_and(|it| it.label.starts_with("face"));
        let enter = if skips {
            ["leave it out", "let the program roll"][usize::from(rolls)]
        } else {
            "take it"
        };
        let hints = [
            (true, ("Enter", enter)),
            (field.is_some_and(|it| it.many), ("Space", "tick")),
            (self.is_numbered(), ("1-9", "pick")),
            (
                !self.picks.is_empty(),
                ("a-z", if self.input == Input::Nothing { "narrow" } else { "or type your own" }),
            ),
            (self.input == Input::Text, ("Ctrl-J", "new line")),
            (self.asked.len() > 1 && self.editor.is_empty(), ("Backspace", "last question")),
        ];
        Hint::all(hints.into_iter().filter(|(applies, _)| *applies).map(|(_, hint)| hint))
    }

    fn field(&self) -> Option<&Field> {
        self.form.fields.get(self.answers.len())
    }

    /// Dice are picked by typing their size.
    fn is_numbered(&self) -> bool {
        let is_die = |pick: &Pick| matches!(parse_die(&pick.label), Ok(Some(_)));
        self.input == Input::Nothing && self.editor.is_empty() && !self.picks.iter().all(is_die)
    }

    /// The picks that fit what is typed, with the typed text itself or a skip where either will do.
    fn rows(&self) -> Vec<Pick> {
        let (typed, field) = (self.editor.text().trim(), self.field());
        let own =
            self.ticked.iter().filter(|it| self.picks.iter().all(|pick| pick.value != it.value));
        let mut rows: Vec<Pick> = own.chain(&self.picks).cloned().collect();
        if typed.is_empty() {
            let skip = field.is_some_and(|it| it.optional && !it.many).then(|| Pick::word("", ""));
            return skip.into_iter().chain(rows).collect();
        }
        rows.retain(|it| {
            fits(typed, &it.label) || fits(&format!("d{typed}"), &it.label) && it.label.len() <= 3
        });
        rows.sort_by_key(|it| fold(&it.label) != fold(typed));
        match self.input {
            _ if rows.first().is_some_and(|it| fold(&it.label) == fold(typed)) => {}
            Input::Nothing => {}
            // Only a whole name means a complication that someone already has.
            Input::Name if field.is_some_and(|it| it.slot == "harm") => {
                rows.insert(0, Pick::name(typed, "new"))
            }
            Input::Name => rows.push(Pick::name(typed, "new")),
            Input::Line | Input::Text => rows.insert(0, Pick::word(typed, "")),
        }
        rows
    }

    fn tick(&mut self, pick: Option<Pick>) {
        let Some(pick) = pick else { return };
        match self.ticked.iter().position(|it| it.value == pick.value) {
            Some(place) => drop(self.ticked.remove(place)),
            None => self.ticked.push(pick),
        }
        self.editor = Editor::default();
    }

    /// The last answer is tried on a copy, so that a refusal leaves the question as it was.
    fn answer(&mut self, here: Option<Pick>, view: &View) -> Deed {
        let join =
            |part: fn(&Pick) -> &str| self.ticked.iter().map(part).collect::<Vec<_>>().join(", ");
        let is_ticked =
            self.field().is_some_and(|it| it.many && (it.optional || !self.ticked.is_empty()));
        let answer = match here {
            _ if is_ticked => {
                Pick { value: join(|it| &it.value), ..Pick::word(&join(|it| &it.label), "") }
            }
            Some(pick) => pick,
            None if self.editor.is_empty() => {
                return Deed::cannot("Type an answer, or Esc to go back");
            }
            None => return Deed::cannot("Nothing on the list fits that; Backspace takes it back"),
        };
        let mut next =
            Self { editor: Editor::default(), cursor: 0, ticked: Vec::new(), ..self.clone() };
        next.answers.push(answer);
        next.next_blank(view).map(Deed::closing).unwrap_or_else(|| {
            *self = next;
            Deed::Nothing
        })
    }

    /// Moves to the next blank that needs asking. With none left, gives what the answers come to.
    fn next_blank(&mut self, view: &View) -> Option<Deed> {
        while let Some(field) = self.field().cloned() {
            self.offer(&field, view);
            match (&self.picks[..], self.input) {
                ([], Input::Nothing) if field.optional => self.answers.push(Pick::word("", "")),
                ([], Input::Nothing) => return Some(Deed::cannot(self.lack(&field, view))),
                ([only], Input::Nothing) if self.ask.hasty && !field.slot.ends_with('|') => {
                    self.answers.push(only.clone())
                }
                _ => {
                    self.asked.push(self.answers.len());
                    if self.input != Input::Nothing {
                        self.editor = Editor::new(&std::mem::take(&mut self.ask.typed));
                    }
                    return None;
                }
            }
        }
        let each =
            |part: fn(&Pick) -> &String| self.answers.iter().map(part).cloned().collect::<Vec<_>>();
        let deed = match &self.ask.finish {
            Some(finish) => finish(view, &each(|it| &it.label)),
            None => Deed::run(self.form.fill(&each(|it| &it.value))),
        };
        Some(deed.then(self.ask.after.clone()))
    }

    fn offer(&mut self, field: &Field, view: &View) {
        let earlier: Vec<String> = self.answers.iter().map(|it| it.value.clone()).collect();
        (self.picks, self.input) = field.offer(view, &earlier);
        if let Some(among) =
            self.ask.among.clone().filter(|_| self.answers.len() == self.ask.given.len())
        {
            self.picks = among;
        } else if let Some(next) = self.after_who() {
            let stuck: HashSet<&str> = view
                .cast
                .iter()
                .filter(|it| !next.can_answer_for(view, it))
                .map(|it| &**it.name())
                .collect();
            self.picks.retain(|pick| !stuck.contains(&*pick.label));
        }
    }

    /// While whom it is about is being asked, the blank after that.
    fn after_who(&self) -> Option<&Field> {
        let [first, next, ..] = &self.form.fields[..] else { return None };
        (self.answers.is_empty() && matches!(&*first.slot, "who" | "pc")).then_some(next)
    }

    fn lack(&self, field: &Field, view: &View) -> String {
        if let Some(next) = self.after_who().filter(|_| !field.offer(view, &[]).0.is_empty()) {
            return format!("Nobody has any {} for that", next.label);
        }
        match self.answers.first().filter(|it| is_name(&it.label)) {
            _ if field.slot == "roller" => "No roll is open; r starts one".to_owned(),
            _ if field.label == "who" => {
                "There is nobody for that; a in Characters adds someone".to_owned()
            }
            Some(first) => format!("{} has no {} for that", first.label, field.label),
            None => {
                format!("There is no {} for that yet; Space lists the ways to add one", field.label)
            }
        }
    }

    fn go_back(&mut self, view: &View) {
        self.asked.pop();
        let place = self.asked.last().copied().unwrap_or(0);
        let earlier = self.answers.split_off(place).into_iter().next();
        let Some((field, earlier)) = self.field().cloned().zip(earlier) else { return };
        self.offer(&field, view);
        self.ticked.clear();
        self.editor = Editor::new(if self.input == Input::Nothing || field.many {
            ""
        } else {
            &earlier.label
        });
        self.cursor = self.rows().iter().position(|it| it.value == earlier.value).unwrap_or(0);
    }
}

/// Not a skip, and not the id that stands for a line of the log.
fn is_name(answer: &str) -> bool {
    !answer.trim_start_matches(|c: char| c == '#' || c.is_ascii_digit()).is_empty()
}

pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
