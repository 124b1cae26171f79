//! What the players' seats and the GM's screen ask of each other.
//!
//! Invariant: a pool that a player gathers is their side of the GM's roll screen, so it offers the
//! same dice and asks the same questions.

use std::{net::IpAddr, rc::Rc};

use super::{
    component::Intent,
    components::roll::{Builder, Step, Typed},
    display::{Forecast, ListItem},
    games::game,
};
use crate::{
    command::Form,
    rules::{Action, Faces, Id, Name, Text},
    view::{Gathering, View},
};

/// What the GM asks of the seats. A number is a phone's code.
#[derive(Clone, Debug, PartialEq)]
pub enum SeatOrder {
    /// List the networks.
    Survey,
    Open(IpAddr),
    Close,
    Invite(bool),
    Admit(u16),
    TurnAway(u16),
    Revoke(u16),
    Write {
        who: Id,
        /// The page that it is a copy of, and its title.
        page: Option<(Id, Name)>,
        text: Text,
    },
    ReadNotes(Id),
    DeleteNotes(Id),
}

/// What seats need from a game's screen.
pub(super) trait SeatGame {
    fn seat_pool(&self, view: &View, who: Id) -> SeatPool;
    /// Opens the roll screen with this player's dice on it.
    fn roll_with(&self, view: &View, who: Id) -> Intent;
}

/// A roll whose first side a player can put together.
pub(super) trait SeatBuilder: Builder {
    /// Whether a tile is the player's to tick, and not the GM's or a helper's.
    fn is_players(&self, op: &Self::Op) -> bool;
    /// What `helper` could add.
    fn loans(&self, view: &View, helper: Id) -> Form<Self::Op>;
    fn action(&self, faces: Faces) -> Action;

    /// Follows the table, where the opponent may have changed.
    fn aim(&mut self, _view: &View) {}

    /// The name and the sides of each die, if the player rolls them as they are. With none, the GM
    /// has to say what is at stake first.
    fn dice(&self, _view: &View) -> Vec<(String, u16)> {
        Vec::new()
    }

    /// Takes a player's dice onto the GM's screen, with what the GM has added to their `earlier`
    /// ones. False if they are no part of this roll.
    fn adopt(&mut self, gathering: &Gathering, earlier: Option<&Gathering>) -> bool;
    /// What the GM's Enter does instead, while a side is as its player left it.
    fn defer(&self, view: &View, typed: &[Typed; 2]) -> Option<(&'static str, Action)>;
}

/// One player's dice, in either game. A change gives a new one.
#[derive(Clone)]
pub struct SeatPool(Rc<dyn AnyPool>);

impl SeatPool {
    pub fn new(view: &View, who: Id) -> Self {
        game(view.rules).seat_pool(view, who)
    }

    pub(super) fn of(builder: impl SeatBuilder) -> Self {
        Self(Rc::new(builder))
    }
}

impl std::ops::Deref for SeatPool {
    type Target = dyn AnyPool;
    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

/// A [`SeatBuilder`], without the type of its ops.
pub trait AnyPool {
    fn tiles(&self, view: &View) -> Vec<ListItem>;
    /// `place` is among the tiles.
    fn tick(&self, view: &View, place: usize) -> Form<SeatPool>;
    fn lend(&self, view: &View, helper: Id) -> Form<SeatPool>;
    fn aimed(&self, view: &View) -> SeatPool;
    fn summary(&self, view: &View) -> String;
    fn odds(&self, view: &View) -> Option<Forecast>;
    fn dice_to_roll(&self, view: &View) -> Vec<(String, u16)>;
    fn rolled(&self, faces: Faces) -> Action;
}

impl<B: SeatBuilder> AnyPool for B {
    fn tiles(&self, view: &View) -> Vec<ListItem> {
        own_tiles(self, view).map(|(item, _)| item).collect()
    }

    fn tick(&self, view: &View, place: usize) -> Form<SeatPool> {
        let tile = own_tiles(self, view).nth(place);
        tile.map_or(Form::Lacks("die".into()), |(_, op)| applied(self.clone(), op, view))
    }

    fn lend(&self, view: &View, helper: Id) -> Form<SeatPool> {
        let builder = self.clone();
        self.loans(view, helper).and_then(view, move |op, view| applied(builder.clone(), op, view))
    }

    fn aimed(&self, view: &View) -> SeatPool {
        let mut builder = self.clone();
        builder.aim(view);
        SeatPool::of(builder)
    }

    fn summary(&self, view: &View) -> String {
        let own = self.sides(view, &Default::default()).into_iter().next();
        own.map(|side| side.summary).unwrap_or_default()
    }

    fn odds(&self, view: &View) -> Option<Forecast> {
        self.forecast(view, &Default::default()).filter(|_| view.shows_odds())
    }

    fn dice_to_roll(&self, view: &View) -> Vec<(String, u16)> {
        self.dice(view)
    }

    fn rolled(&self, faces: Faces) -> Action {
        self.action(faces)
    }
}

fn own_tiles<B: SeatBuilder>(builder: &B, view: &View) -> impl Iterator<Item = (ListItem, B::Op)> {
    let own = builder.sides(view, &Default::default()).into_iter().take(1);
    let tiles = own.flat_map(|side| side.tiles).filter(|(_, op)| builder.is_players(op));
    tiles.map(|(tile, op)| (tile.item, op))
}

fn applied<B: SeatBuilder>(mut builder: B, op: B::Op, view: &View) -> Form<SeatPool> {
    match builder.apply(op, view) {
        Step::Done => Form::Done(builder.aimed(view)),
        Step::Ask(_, form) => {
            form.and_then(view, move |op, view| applied(builder.clone(), op, view))
        }
        Step::Refused(why) => Form::Refused(why),
        Step::Submit(_) => Form::Refused("That is for the GM to do".into()),
    }
}
