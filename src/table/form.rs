//! Questions that are asked one at a time, and end in a typed value. A move, a trigger, a command
//! and a menu all ask in this way, of the GM or of a player.
//!
//! Invariant: an answer is one of the values that were offered, or is read by the argument's own
//! parser. A form never goes through command text.

use std::rc::Rc;

use super::{Die, Id, MoveKind, Part, TextError, Who};

pub const MOST_TRIED: usize = 24;

/// `C` is what is at hand when a question is answered. The rules' own questions need nothing.
pub enum Form<T, C = ()> {
    Done(T),
    Ask(Box<Question<T, C>>),
    /// There is nothing that could answer the question with this label.
    Lacks(String),
    /// The last answer will not do, for this reason.
    Refused(String),
}

pub struct Question<T, C = ()> {
    pub prompt: Prompt,
    next: Continuation<T, C>,
}

/// What a question shows.
#[derive(Clone, Debug, Default)]
pub struct Prompt {
    pub label: String,
    pub choices: Vec<Choice>,
    /// What may be typed in place of a choice.
    pub typing: Option<Typing>,
    /// What the typed text starts as.
    pub start: String,
    /// What leaving it out comes to, if it may be left out.
    pub skip: Option<&'static str>,
    /// An answer that would do, where it is not plain what to type.
    pub example: Option<String>,
    pub takes_many: bool,
    /// The name and the sides of each die, if it asks for their faces.
    pub dice: Vec<(String, u16)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    /// One line. A choice that it is the start of is likelier than something new.
    Name,
    /// One line, taken as it is unless it is the whole of a choice.
    Line,
    Text,
    /// Of a file or a folder.
    Path,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    pub detail: String,
    pub die: Option<Die>,
    /// The digit that stands for it everywhere.
    pub key: Option<char>,
    pub subject: Option<Subject>,
    pub listing: Listing,
    /// It starts ticked, where several are wanted.
    pub is_ticked: bool,
}

/// What a choice stands for, by which a view can say more of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Character(Id),
    Part(Part),
    Size(Die),
    Tracker(Id),
    /// A die of the open roll.
    Rolled {
        side: usize,
        place: usize,
    },
    /// One way to make a move, which the open roll's list of choices puts in words.
    Detail {
        kind: MoveKind,
        who: Who,
        place: usize,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    #[default]
    Shown,
    /// Shown, but a command does not name it by its label.
    Described,
    /// Out of the way until it is asked for by name.
    Folded,
    /// A command may name it, to be told why it will not do.
    Withheld,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A place among the choices.
    Choice(usize),
    Typed(String),
    Several(Vec<Answer>),
    Skip,
}

/// A choice, and what it stands for.
#[derive(Clone)]
pub struct Offer<T> {
    pub choice: Choice,
    pub value: T,
}

/// Why what was typed was not understood, and what to do instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub String);

pub type ParseResult<T> = Result<T, ParseError>;

impl Choice {
    pub fn who(&self) -> Option<Id> {
        if let Some(Subject::Character(who)) = self.subject { Some(who) } else { None }
    }
}

impl Prompt {
    /// The answer, if there is only one that could be given.
    pub fn only_answer(&self) -> Option<Answer> {
        let choices = self.choices.iter().enumerate();
        let mut open = choices.filter(|(_, choice)| choice.listing != Listing::Withheld);
        let is_free = self.typing.is_some() || self.skip.is_some() || self.takes_many;
        let (place, _) = open.next().filter(|_| !is_free && open.next().is_none())?;
        Some(Answer::Choice(place))
    }
}

impl<T> Offer<T> {
    pub fn new(label: impl ToString, value: T) -> Self {
        Self { choice: Choice { label: label.to_string(), ..Choice::default() }, value }
    }

    pub fn detail(mut self, detail: impl ToString) -> Self {
        self.choice.detail = detail.to_string();
        self
    }

    pub fn key(mut self, key: Option<char>) -> Self {
        self.choice.key = key;
        self
    }

    pub fn about(mut self, subject: Subject) -> Self {
        self.choice.subject = Some(subject);
        self
    }

    pub fn die(mut self, die: Option<Die>) -> Self {
        self.choice.die = die;
        self
    }

    pub fn folded_if(self, is_folded: bool) -> Self {
        if is_folded { self.listing(Listing::Folded) } else { self }
    }

    pub fn listing(mut self, listing: Listing) -> Self {
        self.choice.listing = listing;
        self
    }

    pub fn only_if(self, is_offered: bool) -> Self {
        if is_offered { self } else { self.listing(Listing::Withheld) }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Offer<U> {
        Offer { choice: self.choice, value: change(self.value) }
    }
}

impl<T: Clone + 'static, C: 'static> Form<T, C> {
    pub fn choose(label: &str, offers: impl IntoIterator<Item = Offer<T>>) -> Self {
        let form = Self::asking(label, offers, None, |_, _| {
            Err(ParseError("Pick one from the list".into()))
        });
        let is_open = |it: &Choice| it.listing != Listing::Withheld;
        if form.choices().iter().any(is_open) { form } else { Self::Lacks(label.to_owned()) }
    }

    /// Anything may be typed, and `offers` are suggestions.
    pub fn typed(
        label: &str,
        typing: Typing,
        offers: impl IntoIterator<Item = Offer<T>>,
        read: impl Fn(&str, &C) -> ParseResult<T> + 'static,
    ) -> Self {
        Self::asking(label, offers, Some(typing), read)
    }

    pub fn and_then<U: Clone + 'static>(
        self,
        context: &C,
        then: impl Fn(T, &C) -> Form<U, C> + 'static,
    ) -> Form<U, C> {
        self.chain(context, Rc::new(then))
    }

    pub fn map<U: Clone + 'static>(
        self,
        context: &C,
        change: impl Fn(T) -> U + 'static,
    ) -> Form<U, C> {
        self.and_then(context, move |value, _| Form::Done(change(value)))
    }

    /// The first question may be left out, which comes to what `skip` says.
    pub fn optional(self, context: &C, skip: &'static str) -> Form<Option<T>, C> {
        match self.map(context, Some) {
            Form::Lacks(_) => Form::Done(None),
            Form::Ask(question) => {
                let Question { prompt, next } = *question;
                Form::ask(
                    Prompt { skip: Some(skip), ..prompt },
                    move |context, answer| match answer {
                        Answer::Skip => Form::Done(None),
                        answer => next(context, answer),
                    },
                )
            }
            other => other,
        }
    }

    /// Passes over the first question, if it has only one answer.
    pub fn sole(self, context: &C) -> Self {
        match &self {
            Self::Ask(question) if let Some(only) = question.prompt.only_answer() => {
                question.answer(context, only)
            }
            _ => self,
        }
    }

    /// One question that takes any number of answers.
    pub fn many(self) -> Form<Vec<T>, C> {
        let question = match self {
            Self::Ask(question) => question,
            Self::Done(value) => return Form::Done(vec![value]),
            Self::Lacks(label) => return Form::Lacks(label),
            Self::Refused(why) => return Form::Refused(why),
        };
        Form::ask(Prompt { takes_many: true, ..question.prompt.clone() }, move |context, answer| {
            let answers =
                if let Answer::Several(answers) = answer { answers } else { vec![answer] };
            let each = answers.into_iter().map(|answer| match question.answer(context, answer) {
                Self::Done(value) => Ok(value),
                Self::Refused(why) => Err(why),
                Self::Ask(_) | Self::Lacks(_) => Err("That needs more than a tick".to_owned()),
            });
            each.collect::<Result<_, _>>().map_or_else(Form::Refused, Form::Done)
        })
    }

    /// Changes how the first question is put.
    pub fn prompted(mut self, change: impl FnOnce(&mut Prompt)) -> Self {
        if let Self::Ask(question) = &mut self {
            change(&mut question.prompt);
        }
        self
    }

    pub fn starting(self, text: &str) -> Self {
        self.prompted(|prompt| text.clone_into(&mut prompt.start))
    }

    /// Withholds each character for whom the next question would have no answer.
    pub fn without_dead_ends(self, context: &C) -> Self {
        let Self::Ask(mut question) = self else { return self };
        let mut lacking = None;
        // Only so many, as a crowd would make the form slow to open.
        for place in 0..question.prompt.choices.len().min(MOST_TRIED) {
            if let Some(label) = question.dead_end(context, place) {
                question.prompt.choices[place].listing = Listing::Withheld;
                lacking = Some(label);
            }
        }
        let is_empty = question.prompt.choices.iter().all(|it| it.listing == Listing::Withheld);
        lacking.filter(|_| is_empty).map_or(Self::Ask(question), Self::Lacks)
    }

    /// Whether it would be refused before its first question, once its dead ends are withheld. This
    /// tries no more of them than it has to.
    pub fn is_futile(&self, context: &C) -> bool {
        let Self::Ask(question) = self else { return !matches!(self, Self::Done(_)) };
        let choices = question.prompt.choices.iter().enumerate();
        let mut open = choices.filter(|(_, it)| it.listing != Listing::Withheld).peekable();
        open.peek().is_some()
            && open
                .all(|(place, _)| place < MOST_TRIED && question.dead_end(context, place).is_some())
    }

    pub fn choices(&self) -> &[Choice] {
        if let Self::Ask(question) = self { &question.prompt.choices } else { &[] }
    }

    pub fn ask(prompt: Prompt, next: impl Fn(&C, Answer) -> Self + 'static) -> Self {
        Self::Ask(Box::new(Question { prompt, next: Rc::new(next) }))
    }

    fn asking(
        label: &str,
        offers: impl IntoIterator<Item = Offer<T>>,
        typing: Option<Typing>,
        read: impl Fn(&str, &C) -> ParseResult<T> + 'static,
    ) -> Self {
        let (choices, values): (_, Vec<T>) =
            offers.into_iter().map(|it| (it.choice, it.value)).unzip();
        let prompt = Prompt { label: label.to_owned(), choices, typing, ..Prompt::default() };
        Self::ask(prompt, move |context, answer| match answer {
            Answer::Choice(place) if place < values.len() => Self::Done(values[place].clone()),
            Answer::Typed(text) => read(&text, context).into(),
            _ => Self::Refused("This needs one answer; Esc goes back".into()),
        })
    }

    fn chain<U: Clone + 'static>(self, context: &C, then: Then<T, U, C>) -> Form<U, C> {
        match self {
            Self::Done(value) => then(value, context),
            Self::Ask(question) => {
                let Question { prompt, next } = *question;
                Form::ask(prompt, move |context, answer| {
                    next(context, answer).chain(context, then.clone())
                })
            }
            Self::Lacks(label) => Form::Lacks(label),
            Self::Refused(why) => Form::Refused(why),
        }
    }
}

type Continuation<T, C> = Rc<dyn Fn(&C, Answer) -> Form<T, C>>;
type Then<T, U, C> = Rc<dyn Fn(T, &C) -> Form<U, C>>;

impl<T, C> Question<T, C> {
    pub fn answer(&self, context: &C, answer: Answer) -> Form<T, C> {
        (self.next)(context, answer)
    }

    /// What the next question would lack, if this choice is a character who cannot answer it.
    fn dead_end(&self, context: &C, place: usize) -> Option<String> {
        let choice = &self.prompt.choices[place];
        if choice.who().is_none() || choice.listing == Listing::Withheld || self.prompt.takes_many {
            return None;
        }
        if let Form::Lacks(label) = self.answer(context, Answer::Choice(place)) {
            Some(label)
        } else {
            None
        }
    }
}

impl<T, C> From<ParseResult<T>> for Form<T, C> {
    fn from(result: ParseResult<T>) -> Self {
        result.map_or_else(|ParseError(why)| Self::Refused(why), Self::Done)
    }
}

impl<T: Clone, C> Clone for Form<T, C> {
    fn clone(&self) -> Self {
        match self {
            Self::Done(value) => Self::Done(value.clone()),
            Self::Ask(question) => Self::Ask(question.clone()),
            Self::Lacks(label) => Self::Lacks(label.clone()),
            Self::Refused(why) => Self::Refused(why.clone()),
        }
    }
}

impl<T, C> Clone for Question<T, C> {
    fn clone(&self) -> Self {
        Self { prompt: self.prompt.clone(), next: self.next.clone() }
    }
}

impl From<TextError> for ParseError {
    fn from(error: TextError) -> Self {
        Self(match error {
            TextError::Empty => "A name or some text is missing; type one".into(),
            TextError::TooLong { most } => {
                format!("That is past the limit of {most} characters; shorten it")
            }
        })
    }
}
