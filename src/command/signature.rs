//! A command: its arguments, declared once as types, and the request that they come to.
//!
//! Invariant: the parser, completion, forms and help all work from that one declaration.

use std::rc::Rc;

use super::{
    Arg, Form, ParseResult, Request,
    argument::{AnyArg, Context, Place, Scope},
    parser::Parser,
};
use crate::{campaign::view::View, table::MoveKind};

/// A command that still knows the types of its arguments, so that a menu can give the first ones.
pub struct Command<A: Arguments> {
    about: About,
    args: A,
    build: Rc<dyn Fn(A::Values) -> Request>,
}

/// Any command, as the table lists it.
#[derive(Clone)]
pub struct Verb {
    pub about: About,
    pub(super) args: Vec<Rc<dyn AnyArg>>,
    read: Rc<Read>,
    ask: Rc<Ask>,
}

type Read = dyn Fn(&mut Parser<'_>) -> ParseResult<Request>;
type Ask = dyn Fn(&View, Context) -> Form<Request>;

#[derive(Clone, Copy)]
pub struct About {
    pub name: &'static str,
    pub alias: Option<&'static str>,
    pub help: &'static str,
    /// It is about secrets, so a shared screen refuses it before anything is typed.
    pub is_gm_only: bool,
    /// A game with no money has no use for it.
    pub needs_money: bool,
    /// A form for it makes something secret.
    pub in_secret: bool,
    /// The move of the open roll that it makes, which is how a screen does it.
    pub makes: Option<MoveKind>,
    /// Its items are the dice of a roll, which may come `from` someone.
    pub takes_dice: bool,
}

/// A tuple of arguments.
pub trait Arguments: Clone + 'static {
    type Values: Clone + 'static;
    fn read(&self, line: &mut Parser<'_>) -> ParseResult<Self::Values>;
    fn ask(&self, view: &View, context: Context) -> Form<Self::Values>;
    fn erased(&self) -> Vec<Rc<dyn AnyArg>>;
}

impl<A: Arguments> Command<A> {
    pub(crate) fn new<R: Into<Request>>(
        name: &'static str,
        help: &'static str,
        args: A,
        build: impl Fn(A::Values) -> R + 'static,
    ) -> Self {
        let about = About {
            name,
            alias: None,
            help,
            is_gm_only: false,
            needs_money: false,
            in_secret: false,
            makes: None,
            takes_dice: false,
        };
        Self { about, args, build: Rc::new(move |values| build(values).into()) }
    }

    pub(crate) fn alias(mut self, alias: &'static str) -> Self {
        self.about.alias = Some(alias);
        self
    }

    pub(crate) fn of_dice(mut self) -> Self {
        self.about.takes_dice = true;
        self
    }

    pub(crate) fn gm_only(mut self) -> Self {
        self.about.is_gm_only = true;
        self
    }

    pub(crate) fn of_money(mut self) -> Self {
        self.about.needs_money = true;
        self
    }

    pub(crate) fn makes(mut self, kind: MoveKind) -> Self {
        self.about.makes = Some(kind);
        self
    }
}

impl Verb {
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.about.name].into_iter().chain(self.about.alias)
    }

    /// Whether it may follow `secret`.
    pub fn may_be_secret(&self) -> bool {
        self.has(Place::Prefix)
    }

    pub fn in_secret(mut self, secret: bool) -> Self {
        self.about.in_secret = secret && self.may_be_secret();
        self
    }

    /// Whether it is worth offering in this campaign.
    pub fn applies(&self, view: &View) -> bool {
        view.has_points() || !self.about.needs_money
    }

    /// Typing a secret on a shared screen is itself the leak.
    pub fn suits(&self, view: &View) -> bool {
        !(view.is_public() && (self.about.is_gm_only || self.about.in_secret))
    }

    pub fn form(&self, view: &View) -> Form<Request> {
        (self.ask)(view, self.context()).without_dead_ends(view)
    }

    /// Whether its [`form`](Self::form) would be refused at once, which is quicker to tell.
    pub fn is_futile(&self, view: &View) -> bool {
        (self.ask)(view, Context { is_trial: true, ..self.context() }).is_futile(view)
    }

    fn context(&self) -> Context {
        Context { secret: self.about.in_secret, ..Context::default() }
    }

    /// `jinx WHO: COMPLICATION`.
    pub fn usage(&self) -> String {
        let (mut usage, mut previous) = (self.about.name.to_owned(), None);
        for syntax in self.args.iter().map(|it| it.syntax()).filter(|it| it.place != Place::Prefix)
        {
            let lead = match (previous.replace(syntax.place), syntax.place) {
                (None, place) => {
                    usage.push(' ');
                    if place == Place::Dice { "= " } else { "" }
                }
                (_, Place::Dice) => " = ",
                (_, Place::Suffix) => "",
                // A subject that may be left out takes its colon with it.
                (Some(Place::Subject), _) if usage.ends_with(']') => {
                    usage.insert_str(usage.len() - 1, ": ");
                    ""
                }
                (Some(Place::Subject), _) => ": ",
                _ => ", ",
            };
            let piece = format!("{lead}{}", syntax.usage);
            usage += &if syntax.is_optional { format!("[{piece}]") } else { piece };
        }
        usage
    }

    pub(super) fn read(&self, line: &mut Parser<'_>) -> ParseResult<Request> {
        if self.has(Place::Dice) {
            line.set_dice_aside();
        }
        (self.read)(line)
    }

    pub(super) fn has(&self, place: Place) -> bool {
        self.args.iter().any(|it| it.syntax().place == place)
    }
}

impl<A: Arguments> From<Command<A>> for Verb {
    fn from(Command { about, args, build }: Command<A>) -> Self {
        let (parsed, finish) = (args.clone(), build.clone());
        Self {
            about,
            args: args.erased(),
            read: Rc::new(move |line| parsed.read(line).map(&*finish)),
            ask: Rc::new(move |view, context| {
                let build = build.clone();
                args.ask(view, context).map(view, move |values| build(values))
            }),
        }
    }
}

impl Arguments for () {
    type Values = ();

    fn read(&self, _: &mut Parser<'_>) -> ParseResult<()> {
        Ok(())
    }

    fn ask(&self, _: &View, _: Context) -> Form<()> {
        Form::Done(())
    }

    fn erased(&self) -> Vec<Rc<dyn AnyArg>> {
        Vec::new()
    }
}

/// Implements [`Arguments`] for a tuple in terms of its tail, and then for that tail.
macro_rules! arguments {
    () => {};
    ($first:ident: $First:ident $(, $rest:ident: $Rest:ident)*) => {
        impl<$First: Clone + 'static $(, $Rest: Clone + 'static)*>
            Arguments for (Arg<$First>, $(Arg<$Rest>,)*)
        {
            type Values = ($First, $($Rest,)*);

            fn read(&self, line: &mut Parser<'_>) -> ParseResult<Self::Values> {
                let ($first, $($rest,)*) = self;
                Ok(($first.read(line)?, $($rest.read(line)?,)*))
            }

            fn ask(&self, view: &View, context: Context) -> Form<Self::Values> {
                let ($first, $($rest,)*) = self.clone();
                let tail = ($($rest,)*);
                $first.ask(Scope { view, context: &context }).and_then(view, move |value, view| {
                    let mut context = context.clone();
                    $first.tell(&value, &mut context);
                    let whole = move |($($rest,)*)| (value.clone(), $($rest,)*);
                    tail.ask(view, context).map(view, whole)
                })
            }

            fn erased(&self) -> Vec<Rc<dyn AnyArg>> {
                let ($first, $($rest,)*) = self.clone();
                vec![Rc::new($first) $(, Rc::new($rest))*]
            }
        }

        impl<$First: Clone + 'static $(, $Rest: Clone + 'static)*>
            Command<(Arg<$First>, $(Arg<$Rest>,)*)>
        {
            /// Gives the first argument, so that a form does not ask for it.
            pub fn first(mut self, value: $First) -> Self {
                self.args.0.give(value);
                self
            }
        }

        impl<Head: Clone + 'static, $First: Clone + 'static $(, $Rest: Clone + 'static)*>
            Command<(Arg<Head>, Arg<$First>, $(Arg<$Rest>,)*)>
        where
            (Arg<Head>, Arg<$First>, $(Arg<$Rest>,)*): Arguments,
        {
            pub fn second(mut self, value: $First) -> Self {
                self.args.1.give(value);
                self
            }
        }

        arguments!($($rest: $Rest),*);
    };
}

arguments!(a: A, b: B, c: C, d: D, e: E);
