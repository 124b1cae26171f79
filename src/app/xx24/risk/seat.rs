//! A player's skill and help, gathered at their seat.

use super::{Op, RiskBuilder};
use crate::{
    app::{
        component::Intent,
        components::roll::{RollScreen, Typed},
        seat::{SeatBuilder, SeatGame, SeatPool},
        xx24::Xx24,
    },
    command::{Answer, Form},
    rules::{
        self, Faces, Id,
        xx24::{Action, Attempt},
    },
    view::{Gathering, View},
};

impl SeatGame for Xx24 {
    fn seat_pool(&self, _: &View, who: Id) -> SeatPool {
        SeatPool::of(RiskBuilder(Attempt::new(who)))
    }

    fn roll_with(&self, _: &View, who: Id) -> Intent {
        RollScreen::open(RiskBuilder(Attempt::new(who)))
    }
}

impl SeatBuilder for RiskBuilder {
    fn is_players(&self, op: &Op) -> bool {
        !matches!(op, Op::AskAlly)
    }

    fn loans(&self, view: &View, helper: Id) -> Form<Op> {
        let Form::Ask(ally) = self.allies(view) else { return Form::Lacks("ally".into()) };
        let place = ally.prompt.choices.iter().position(|it| it.who == Some(helper));
        place.map_or(Form::Lacks("ally".into()), |it| ally.answer(view, Answer::Choice(it)))
    }

    fn action(&self, _: Faces) -> rules::Action {
        Action::Warn(self.0.clone()).into()
    }

    /// What is at stake stays the GM's.
    fn adopt(&mut self, gathering: &Gathering, earlier: Option<&Gathering>) -> bool {
        let Some(theirs) = attempt(gathering).filter(|it| it.who == self.0.who) else {
            return false;
        };
        let Attempt { risking, against, battle, severity, hindered, aid, .. } = self.0.clone();
        self.0 = Attempt { risking, against, battle, severity, ..theirs.clone() };
        if let Some(earlier) = earlier.and_then(attempt) {
            self.0.hindered |= hindered && !earlier.hindered;
            let is_added = |it: &_| !earlier.aid.contains(it) && !theirs.aid.contains(it);
            self.0.aid.extend(aid.into_iter().filter(is_added));
        }
        true
    }

    /// A player hears the risk before the dice fall, and may back out.
    fn defer(&self, view: &View, typed: &[Typed; 2]) -> Option<(&'static str, rules::Action)> {
        view.controls.seating.gathering(self.0.who).filter(|_| typed[0].numbers().is_empty())?;
        Some(("announce it, for the player to roll", self.action(None)))
    }
}

fn attempt(gathering: &Gathering) -> Option<&Attempt> {
    match &gathering.action {
        rules::Action::Xx24(Action::Warn(attempt)) => Some(attempt),
        _ => None,
    }
}
