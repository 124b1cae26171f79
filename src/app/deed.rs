//! What a key or a menu item does, as a value, and the loop that carries one out.

use std::{path::PathBuf, rc::Rc};

use super::{App, Menu, Message, Overlay, asking::Ask};
use crate::{command::Request, rules::Action};

/// What the app asks of the world. Each is answered by [`App::answer`].
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Run(String),
    Submit(Request),
    Search(String),
    Count,
    Previously,
    /// Read a file to import.
    Read(String),
    /// List the other campaigns, then read the characters of one.
    Campaigns,
    Visit(PathBuf),
    Share(bool),
    Retry,
    SaveAs(String),
    Restore,
    Suspend,
    Quit,
}

#[derive(Clone, Default)]
pub(super) enum Deed {
    #[default]
    Nothing,
    /// It cannot be done now, for this reason.
    Cannot(String),
    Effect(Effect),
    Open(Box<Overlay>),
    Ask(Box<Ask>),
    Close,
    /// In order. An effect that is refused drops the rest.
    All(Vec<Deed>),
    With(Rc<dyn Fn(&mut App) -> Deed>),
}

impl Deed {
    pub fn run(command: impl Into<String>) -> Self {
        Self::Effect(Effect::Run(command.into()))
    }

    pub fn act(action: impl Into<Action>) -> Self {
        Self::Effect(Effect::Submit(action.into().into()))
    }

    pub fn cannot(why: impl Into<String>) -> Self {
        Self::Cannot(why.into())
    }

    pub fn with(change: impl Fn(&mut App) -> Self + 'static) -> Self {
        Self::With(Rc::new(change))
    }

    pub fn then(self, next: impl Into<Self>) -> Self {
        match self {
            Self::All(deeds) => Self::All(deeds.into_iter().chain([next.into()]).collect()),
            first => Self::All(vec![first, next.into()]),
        }
    }

    /// The deed, closing the overlay that it came from. One that is refused leaves it open, with what was typed.
    pub fn closing(self) -> Self {
        match self {
            Self::Cannot(_) => self,
            Self::Effect(_) => self.then(Self::Close),
            Self::All(mut deeds) if !deeds.is_empty() => {
                deeds.remove(0).closing().then(Self::All(deeds))
            }
            other => Self::Close.then(other),
        }
    }
}

impl App {
    pub(super) fn begin(&mut self, deed: Deed) -> Option<Effect> {
        self.queue = [deed].into();
        self.proceed()
    }

    /// Works through the queue as far as the next effect, which stays at its front until it is answered.
    pub(super) fn proceed(&mut self) -> Option<Effect> {
        while let Some(deed) = self.queue.pop_front() {
            match deed {
                Deed::Nothing => {}
                Deed::Cannot(why) => {
                    self.message = Some(Message::Refused(why));
                    self.queue.clear();
                }
                Deed::Effect(effect) => {
                    self.queue.push_front(Deed::Effect(effect.clone()));
                    return Some(effect);
                }
                Deed::Open(overlay) => self.overlays.push(*overlay),
                Deed::Ask(ask) => self.queue.push_front(ask.begin(&self.view, self.selected())),
                Deed::Close => drop(self.overlays.pop()),
                Deed::All(deeds) => {
                    deeds.into_iter().rev().for_each(|deed| self.queue.push_front(deed))
                }
                Deed::With(change) => {
                    let next = change(self);
                    self.queue.push_front(next);
                }
            }
        }
        None
    }
}

impl From<Effect> for Deed {
    fn from(effect: Effect) -> Self {
        Self::Effect(effect)
    }
}

impl From<Overlay> for Deed {
    fn from(overlay: Overlay) -> Self {
        Self::Open(Box::new(overlay))
    }
}

impl From<Menu> for Deed {
    fn from(menu: Menu) -> Self {
        Overlay::Menu(menu).into()
    }
}

impl From<Ask> for Deed {
    fn from(ask: Ask) -> Self {
        Self::Ask(Box::new(ask))
    }
}

impl<T: Into<Self>> From<Option<T>> for Deed {
    fn from(deed: Option<T>) -> Self {
        deed.map_or(Self::Nothing, Into::into)
    }
}
