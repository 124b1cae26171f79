//! What a component is, and the only way that it has to affect anything else: an [`Intent`].

use std::rc::Rc;

use crossterm::event::KeyEvent;

use super::{
    display::{Display, Hint},
    drafts::{Draft, Drafts},
    effect::{Effect, Report, SeatOrder},
};
use crate::{campaign::view::View, command::Request, table::Id};

/// Something that opens over the table, and takes the keys while it is on top.
pub(crate) trait Component {
    fn display(&self, view: &View) -> Display;
    fn hints(&self, view: &View) -> Vec<Hint>;
    fn key(&mut self, key: KeyEvent, context: &mut Context<'_>) -> Intent;

    /// A click on one of its items.
    fn click(&mut self, _place: usize, _context: &mut Context<'_>) -> Intent {
        Intent::Nothing
    }

    /// `None` if it takes no text.
    fn paste(&mut self, _text: &str, _view: &View) -> Option<Intent> {
        None
    }

    /// Takes a long text that has been edited in its place. `None` if it holds none.
    fn fill(&mut self, _text: &str) -> Option<Intent> {
        None
    }

    /// Whether keys are going into a line of text.
    fn is_typing(&self) -> bool {
        false
    }

    fn opened(&mut self, _context: &mut Context<'_>) -> Intent {
        Intent::Nothing
    }

    /// The view has changed.
    fn refresh(&mut self, _view: &View) -> Freshness {
        Freshness::Same
    }

    fn receive(&mut self, _report: &Report, _view: &View) {}

    /// What has been typed into it and would be lost, each under a name that brings it back.
    fn drafts(&self) -> Vec<(String, Draft)> {
        Vec::new()
    }

    /// How far its text can scroll, as it was last drawn.
    fn limit_scroll(&mut self, _last_top: usize) {}

    fn purpose(&self) -> Purpose {
        Purpose::Other
    }
}

pub(crate) struct Context<'a> {
    pub view: &'a View,
    /// The character under the table's cursor.
    pub selected: Option<Id>,
    pub memory: &'a mut Memory,
}

/// What was typed into components that have since closed.
#[derive(Default)]
pub(crate) struct Memory {
    pub commands: Vec<String>,
    pub drafts: Drafts,
    /// The last roll was made with real dice.
    pub types_real_dice: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    Pause,
    ConfirmQuit,
    PickRoller,
    Roll,
    WrapUp,
    Previously,
    #[default]
    Other,
}

pub(crate) enum Freshness {
    Same,
    /// What was under its cursor, which had this name, is not there any more.
    CursorMoved(String),
    /// What it was about is not there any more.
    Gone(String),
}

/// What a key or a menu's item does, as a value for the router to carry out.
#[derive(Clone, Default)]
pub(crate) enum Intent {
    #[default]
    Nothing,
    /// It cannot be done now, for this reason.
    Refuse(String),
    Say(String),
    Effect(Effect),
    /// An effect that shows no page which the GM has yet to be asked about.
    Cleared(Effect),
    /// Opens an answer in the editor, from which it comes back as [`Self::Fill`].
    Edit {
        title: String,
        text: String,
    },
    /// An edited text, for the component that it came from.
    Fill(String),
    Open(Opener),
    Close,
    /// Closes, and keeps what was typed as a draft.
    Cancel,
    /// In order. An effect that is refused drops the rest.
    All(Vec<Intent>),
    /// Decided when its turn comes, from the table as it is then.
    Later(Rc<dyn Fn(&View) -> Intent>),
    Go(Route),
}

type Opener = Rc<dyn Fn(&View) -> Box<dyn Component>>;

/// Where only the router can go, as only it knows what else is open and how saving is going.
#[derive(Clone, Copy)]
pub(crate) enum Route {
    Help,
    HouseRules,
    RollHelp,
    Tour,
    /// Puts the cursor on the open roll.
    OpenRoll,
    /// Lists those who are offstage, or folds them away again.
    Unfold,
    RepairSave,
    Quit,
}

impl Intent {
    pub fn submit(request: impl Into<Request>) -> Self {
        Self::Effect(Effect::Submit(request.into()))
    }

    pub fn refuse(why: impl Into<String>) -> Self {
        Self::Refuse(why.into())
    }

    pub fn open(component: impl Component + Clone + 'static) -> Self {
        Self::open_with(move |_| component.clone())
    }

    pub fn open_with<C: Component + 'static>(make: impl Fn(&View) -> C + 'static) -> Self {
        Self::Open(Rc::new(move |view| Box::new(make(view))))
    }

    pub fn later<I: Into<Self>>(decide: impl Fn(&View) -> I + 'static) -> Self {
        Self::Later(Rc::new(move |view| decide(view).into()))
    }

    pub fn then(self, next: impl Into<Self>) -> Self {
        match self {
            Self::Refuse(_) => self,
            Self::All(all) => Self::All(all.into_iter().chain([next.into()]).collect()),
            first => Self::All(vec![first, next.into()]),
        }
    }

    /// The same, closing the component that it came from. A refusal leaves that open, with what was
    /// typed.
    pub fn closing(self) -> Self {
        match self {
            Self::Refuse(_) => self,
            Self::Effect(_) | Self::Cleared(_) => self.then(Self::Close),
            Self::Later(decide) => Self::later(move |view| decide(view).closing()),
            Self::All(mut all) if !all.is_empty() => all.remove(0).closing().then(Self::All(all)),
            other => Self::Close.then(other),
        }
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refuse(_))
    }
}

impl From<Effect> for Intent {
    fn from(effect: Effect) -> Self {
        Self::Effect(effect)
    }
}

impl From<Route> for Intent {
    fn from(route: Route) -> Self {
        Self::Go(route)
    }
}

impl<T: Into<Self>> From<Option<T>> for Intent {
    fn from(intent: Option<T>) -> Self {
        intent.map_or(Self::Nothing, Into::into)
    }
}

impl From<SeatOrder> for Intent {
    fn from(order: SeatOrder) -> Self {
        Effect::Seats(order).into()
    }
}
