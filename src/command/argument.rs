//! One argument of a command: a type, with the way to read it from a line and to ask for it.

use std::rc::Rc;

use super::{Choice, Form, Offer, ParseError, ParseResult, Typing, names::find, parser::Parser};
use crate::{
    campaign::view::View,
    table::{Character, HouseRule, Id, Name},
};

#[derive(Clone)]
pub struct Arg<T> {
    pub(super) syntax: Syntax,
    read: Read<T>,
    ask: Ask<T>,
    /// What it tells the arguments that follow.
    tells: Tell<T>,
}

type Read<T> = Rc<dyn Fn(&mut Parser<'_>) -> ParseResult<T>>;
type Tell<T> = Rc<dyn Fn(&T, &mut Context)>;
type Ask<T> = Rc<dyn Fn(Scope<'_>) -> Form<T>>;

/// How an argument is written.
#[derive(Clone)]
pub struct Syntax {
    pub place: Place,
    /// As help prints it.
    pub usage: String,
    pub is_optional: bool,
}

/// Where on the line an argument stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// The word `secret`, before the verb.
    Prefix,
    /// Before the colon.
    Subject,
    /// All that is left.
    Rest,
    /// Up to the next comma.
    Item,
    /// It reads what the argument before it has left, and its usage says how it is set off.
    Suffix,
    /// After the `=`.
    Dice,
}

/// What the earlier arguments have settled.
#[derive(Clone, Default)]
pub struct Context {
    pub secret: bool,
    /// The form is made only to see whether it has an answer, so a crowd need not be listed.
    pub is_trial: bool,
    /// The character, or the prepared scene, that the command is about.
    pub subject: Option<Id>,
    /// The part of their sheet that it is about.
    pub part: Option<Name>,
    pub house_rule: Option<HouseRule>,
}

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub view: &'a View,
    pub context: &'a Context,
}

impl<'a> Scope<'a> {
    pub fn subject(self) -> ParseResult<&'a Character> {
        let subject = self.context.subject.and_then(|who| self.view.cast.get(who));
        subject.ok_or_else(|| ParseError("They are no longer there; pick someone else".into()))
    }
}

impl<T: Clone + 'static> Arg<T> {
    pub(crate) fn new(
        usage: &str,
        place: Place,
        read: impl Fn(&mut Parser<'_>) -> ParseResult<T> + 'static,
        ask: impl Fn(Scope<'_>) -> Form<T> + 'static,
    ) -> Self {
        let syntax = Syntax { place, usage: usage.to_owned(), is_optional: false };
        Self { syntax, read: Rc::new(read), ask: Rc::new(ask), tells: Rc::new(|_, _| ()) }
    }

    /// One of a list, which the parser matches by name and a form offers.
    pub(crate) fn listed(
        label: &'static str,
        place: Place,
        offers: impl Fn(Scope<'_>) -> Vec<Offer<T>> + Clone + 'static,
    ) -> Self {
        let list = offers.clone();
        let read = move |line: &mut Parser<'_>| {
            let typed = line.cut(place)?;
            let whose = line.scope().subject().map(|it| format!(" of {}'s", it.name()));
            find_offer(typed, &format!("{label}{}", whose.unwrap_or_default()), list(line.scope()))
        };
        Self::new(&label.to_uppercase(), place, read, move |scope| {
            Form::choose(label, offers(scope))
        })
    }

    /// Whatever `read` makes of the text, from a line or from a form.
    pub(crate) fn typed(
        label: &'static str,
        place: Place,
        typing: Typing,
        read: fn(&str) -> ParseResult<T>,
    ) -> Self {
        Self::suggested(label, place, typing, read, |_| Vec::new())
    }

    pub(crate) fn suggested(
        label: &'static str,
        place: Place,
        typing: Typing,
        read: fn(&str) -> ParseResult<T>,
        offers: impl Fn(Scope<'_>) -> Vec<Offer<T>> + 'static,
    ) -> Self {
        let ask = move |scope: Scope<'_>| {
            Form::typed(label, typing, offers(scope), move |text, _| read(text))
        };
        Self::new(&label.to_uppercase(), place, move |line| read(line.cut(place)?), ask)
    }

    /// It may be left out, which comes to what `skip` says.
    pub(crate) fn optional(self, skip: &'static str) -> Arg<Option<T>> {
        let Self { syntax, read, ask, tells } = self;
        let place = syntax.place;
        Arg {
            syntax: Syntax { is_optional: true, ..syntax },
            read: Rc::new(
                move |line| if line.has(place) { read(line).map(Some) } else { Ok(None) },
            ),
            ask: Rc::new(move |scope| ask(scope).optional(scope.view, skip)),
            tells: Rc::new(move |value, context| value.iter().for_each(|it| tells(it, context))),
        }
    }

    pub(crate) fn usage(mut self, usage: &str) -> Self {
        usage.clone_into(&mut self.syntax.usage);
        self
    }

    pub(crate) fn reading(
        self,
        read: impl Fn(&mut Parser<'_>) -> ParseResult<T> + 'static,
    ) -> Self {
        Self { read: Rc::new(read), ..self }
    }

    /// A form asks for it only if `is_wanted`, and otherwise takes `usual`.
    pub(crate) fn asked_if(
        self,
        usual: T,
        is_wanted: impl Fn(Scope<'_>) -> bool + 'static,
    ) -> Self {
        let ask = self.ask.clone();
        Self {
            ask: Rc::new(
                move |scope| if is_wanted(scope) { ask(scope) } else { Form::Done(usual.clone()) },
            ),
            ..self
        }
    }

    pub(crate) fn telling(self, tells: fn(&T, &mut Context)) -> Self {
        Self { tells: Rc::new(tells), ..self }
    }

    pub(super) fn give(&mut self, value: T) {
        self.ask = Rc::new(move |_| Form::Done(value.clone()));
    }

    pub(crate) fn read(&self, line: &mut Parser<'_>) -> ParseResult<T> {
        let value = (self.read)(line)?;
        self.tell(&value, &mut line.context);
        Ok(value)
    }

    pub(super) fn ask(&self, scope: Scope<'_>) -> Form<T> {
        (self.ask)(scope)
    }

    pub(super) fn tell(&self, value: &T, context: &mut Context) {
        (self.tells)(value, context);
    }
}

/// An argument of any type, as help and completion see it.
pub trait AnyArg {
    fn syntax(&self) -> &Syntax;
    fn choices(&self, scope: Scope<'_>) -> Vec<Choice>;
    /// Reads it for what it tells the others.
    fn skim(&self, line: &mut Parser<'_>);
}

impl<T: Clone + 'static> AnyArg for Arg<T> {
    fn syntax(&self) -> &Syntax {
        &self.syntax
    }

    fn choices(&self, scope: Scope<'_>) -> Vec<Choice> {
        if let Form::Ask(question) = self.ask(scope) { question.prompt.choices } else { Vec::new() }
    }

    fn skim(&self, line: &mut Parser<'_>) {
        drop(self.read(line));
    }
}

pub(crate) fn find_offer<T>(typed: &str, what: &str, offers: Vec<Offer<T>>) -> ParseResult<T> {
    find(typed, what, offers.into_iter().map(|it| (it.choice.label, it.value)).collect())
}
