//! What the players' seats and the GM's screen ask of each other.
//!
//! Invariant: a pool that a player gathers is their side of the GM's roll screen, so it offers the
//! same dice and asks the same questions.

use std::rc::Rc;

use super::{
    display::Forecast,
    effect::Effect,
    roll::{
        builder::{Builder, Tile},
        display::{PoolPart, TileDisplay},
    },
};
use crate::{
    campaign::view::{TypedFaces, View},
    command::{Form, Request},
    table::{Action, Id},
};

/// What seats need from a game's screen.
pub(crate) trait SeatGame {
    fn seat_pool(&self, view: &View, who: Id) -> SeatPool;

    /// The same action, with any faces that its roller has typed at their seat.
    fn with_typed_faces(&self, action: Action, _view: &View) -> Action {
        action
    }
}

/// However the GM rolls for a player, by keys or by a command, their real dice are not rolled again.
pub(super) fn keeping_typed_faces(effect: Effect, view: &View) -> Effect {
    fn keep(action: Action, view: &View) -> Action {
        match action {
            Action::All(all) => Action::All(all.into_iter().map(|it| keep(it, view)).collect()),
            action => view.rules.game().with_typed_faces(action, view),
        }
    }
    if view.controls.seating.gatherings.is_empty() {
        return effect;
    }
    let Some(Request::Act(action)) = effect.request(view) else { return effect };
    let kept = keep((*action).clone(), view);
    if kept == *action { effect } else { Effect::Submit(kept.into()) }
}

/// A roll whose first side a player can put together.
pub(crate) trait SeatBuilder: Builder {
    /// What someone who lends a die is told that they risk.
    const HELPERS_RISK: &'static str;

    /// Whether a tile is the player's to tap, and not the GM's or a helper's.
    fn is_players(&self, tile: &Tile<Self::Op>, view: &View) -> bool;
    fn tap(self, tile: Tile<Self::Op>, view: &View) -> Form<Self>;
    /// What `helper` could add.
    fn loans(&self, view: &View, helper: Id) -> Form<Tile<Self::Op>>;
    /// Takes out what `helper` has lent, and says what that was.
    fn take_back(&mut self, view: &View, helper: Id) -> Option<String>;
    fn action(&self, typed: &TypedFaces, view: &View) -> Action;

    /// Follows the table, where the opponent may have changed.
    fn aim(&mut self, _view: &View) {}

    /// The name and the sides of each die, if the player rolls them as they are. With none, the GM
    /// has to say what is at stake first.
    fn dice(&self, _view: &View) -> Vec<(String, u16)> {
        Vec::new()
    }
}

/// One player's dice, in any game. A change gives a new one.
#[derive(Clone)]
pub struct SeatPool(Rc<dyn AnyPool>);

impl SeatPool {
    pub fn new(view: &View, who: Id) -> Self {
        view.rules.game().seat_pool(view, who)
    }

    pub(crate) fn of(builder: impl SeatBuilder) -> Self {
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
    /// The tiles that are the player's to tap.
    fn offered(&self, view: &View) -> Vec<TileDisplay>;
    /// `place` is among those.
    fn tick(&self, view: &View, place: usize) -> Form<SeatPool>;
    fn lend(&self, view: &View, helper: Id) -> Form<SeatPool>;
    /// What `helper` has lent, and the pool without it.
    fn loan_from(&self, view: &View, helper: Id) -> Option<(String, SeatPool)>;
    fn helpers_risk(&self) -> &'static str;
    fn aimed(&self, view: &View) -> SeatPool;
    fn summary(&self, view: &View) -> String;
    fn odds(&self, view: &View) -> Option<Forecast>;
    fn dice_to_roll(&self, view: &View) -> Vec<(String, u16)>;
    fn rolled(&self, typed: &TypedFaces, view: &View) -> Action;
}

impl<B: SeatBuilder> AnyPool for B {
    fn offered(&self, view: &View) -> Vec<TileDisplay> {
        own_tiles(self, view).map(|tile| tile.shown).collect()
    }

    fn tick(&self, view: &View, place: usize) -> Form<SeatPool> {
        let tile = own_tiles(self, view).nth(place);
        tile.map_or(Form::Lacks("die".into()), |tile| tapped(self.clone(), tile, view))
    }

    fn lend(&self, view: &View, helper: Id) -> Form<SeatPool> {
        let builder = self.clone();
        let lend = move |tile, view: &View| tapped(builder.clone(), tile, view);
        self.loans(view, helper).and_then(view, lend)
    }

    fn loan_from(&self, view: &View, helper: Id) -> Option<(String, SeatPool)> {
        let mut without = self.clone();
        Some((without.take_back(view, helper)?, without.aimed(view)))
    }

    fn helpers_risk(&self) -> &'static str {
        B::HELPERS_RISK
    }

    fn aimed(&self, view: &View) -> SeatPool {
        let mut builder = self.clone();
        builder.aim(view);
        SeatPool::of(builder)
    }

    fn summary(&self, view: &View) -> String {
        self.card(0, view).pool.iter().map(PoolPart::words).collect::<Vec<_>>().join(", ")
    }

    fn odds(&self, view: &View) -> Option<Forecast> {
        self.forecast(view).filter(|_| view.shows_odds())
    }

    fn dice_to_roll(&self, view: &View) -> Vec<(String, u16)> {
        self.dice(view)
    }

    fn rolled(&self, typed: &TypedFaces, view: &View) -> Action {
        self.action(typed, view)
    }
}

fn own_tiles<B: SeatBuilder>(builder: &B, view: &View) -> impl Iterator<Item = Tile<B::Op>> {
    builder.tiles(0, view).into_iter().filter(move |tile| builder.is_players(tile, view))
}

fn tapped<B: SeatBuilder>(builder: B, tile: Tile<B::Op>, view: &View) -> Form<SeatPool> {
    builder.tap(tile, view).and_then(view, |builder, view| Form::Done(builder.aimed(view)))
}
