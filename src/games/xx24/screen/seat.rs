//! A player's skill and help, gathered at their seat.

use super::{
    Xx24,
    risk::{Op, RiskBuilder},
};
use crate::{
    campaign::view::{TypedFaces, View},
    command::Form,
    games::xx24::{
        Action, Aid, Risk,
        command::ask_aid,
        view::phrases::{SHARED_RISK, lent_die},
    },
    screen::app::{
        roll::builder::{Builder, Tile},
        seat::{SeatBuilder, SeatGame, SeatPool},
    },
    table::{self, Id},
};

impl SeatGame for Xx24 {
    fn seat_pool(&self, view: &View, who: Id) -> SeatPool {
        SeatPool::of(RiskBuilder::new(view, who))
    }
}

impl SeatBuilder for RiskBuilder {
    const HELPERS_RISK: &'static str = SHARED_RISK;

    /// An ally joins from their own seat, and the ship is one line that asks for a function.
    fn is_players(&self, tile: &Tile<Op>, view: &View) -> bool {
        match &tile.take {
            Op::Helper(who) => tile.shown.is_ticked || !view.cast.is_player(*who),
            Op::Aid(Aid::Function(..), _) => tile.shown.is_ticked,
            Op::Aid(..) => !tile.shown.column.is_folded(),
            Op::Hindered(_) => tile.shown.name == "hindered",
            _ => true,
        }
    }

    fn tap(self, tile: Tile<Op>, view: &View) -> Form<Self> {
        self.apply(tile.put_back.unwrap_or(tile.take), view)
    }

    fn loans(&self, view: &View, helper: Id) -> Form<Tile<Op>> {
        if !view.cast.able(helper).is_ok_and(|it| it.is_playing_here()) {
            return Form::Lacks("ally".into());
        }
        let given = self.attempt.aid.clone();
        ask_aid(helper, view).map(view, move |aid| {
            let is_added = !given.contains(&aid);
            Tile::new(Default::default(), Op::Aid(aid, is_added))
        })
    }

    fn take_back(&mut self, view: &View, helper: Id) -> Option<String> {
        let risk = Risk::new(&self.attempt, &view.cast, &view.controls.packs).ok()?;
        let (_, lent) = lent_die(&risk, helper)?;
        self.attempt.aid.retain(|aid| !matches!(aid, Aid::Ally { who, .. } if *who == helper));
        Some(lent)
    }

    fn action(&self, _: &TypedFaces, _: &View) -> table::Action {
        Action::Warn(self.attempt.clone()).into()
    }
}
