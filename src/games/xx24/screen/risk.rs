//! Putting a 2400 roll together: the skill, what hinders, what helps, and what is at stake.

use super::cards;
use crate::{
    campaign::view::View,
    command::{Form, Request, Typing, people},
    games::{
        GameAction,
        xx24::{
            self, Action, Aid, Attempt, Basis, Event, Risk, Severity,
            command::ask_aid,
            view::{bands, burdens},
        },
    },
    screen::app::{
        component::Intent,
        display::Forecast,
        roll::{
            self,
            builder::{Builder, Finish, Tile},
            display::CardDisplay,
        },
    },
    table::{self, Id, Name},
};

#[derive(Clone)]
pub(super) struct RiskBuilder {
    pub attempt: Attempt,
    /// No skill is meant, which is not the same as none being named yet.
    pub is_unskilled: bool,
    pub faces: Vec<u16>,
    /// The player is to hear the risk before the dice fall, and may back out.
    pub announces: bool,
    focus: usize,
}

/// A `false` or a `None` takes the thing out again.
#[derive(Clone)]
pub(super) enum Op {
    Skill(Option<Name>),
    Unskilled(bool),
    Hindered(bool),
    Aid(Aid, bool),
    /// An ally or a ship, who is asked what they add.
    Helper(Id),
    Severity(Option<Severity>),
    Risking(Option<Name>),
    AskWords,
    Against(Option<Id>),
    Battle(bool),
    Announce(bool),
    Face(u16),
    GoTo(usize),
}

pub(super) fn start(view: &View) -> Intent {
    let rollers = people(view, |it| it.is_playing_here() && it.is_active());
    let who = Form::choose("who takes the risk", rollers);
    roll::open(who.and_then(view, |who, view| Form::Done(RiskBuilder::new(view, who))))
}

pub(super) fn forecast_of(request: &Request, view: &View) -> Option<Forecast> {
    let Request::Act(action) = request else { return None };
    let table::Action::Game(GameAction::Xx24(Action::Warn(attempt) | Action::Risk(attempt, _))) =
        &**action
    else {
        return None;
    };
    forecast(view, attempt).filter(|_| view.shows_odds())
}

fn forecast(view: &View, attempt: &Attempt) -> Option<Forecast> {
    let risk = Risk::new(attempt, &view.cast, &view.controls.packs).ok()?;
    Some(Forecast::Bands(bands(&risk, &view.controls.packs, risk.risking.as_deref())))
}

impl RiskBuilder {
    /// It starts from what the player has picked at their seat, and is then announced to them.
    pub fn new(view: &View, who: Id) -> Self {
        let seated = view.controls.seating.gathering(who).and_then(|it| match &it.action {
            table::Action::Game(GameAction::Xx24(Action::Warn(attempt))) => Some(attempt.clone()),
            _ => None,
        });
        let announces = seated.is_some();
        let attempt = seated.unwrap_or(Attempt::new(who));
        Self { attempt, is_unskilled: false, faces: Vec::new(), announces, focus: 0 }
    }
}

impl Builder for RiskBuilder {
    type Op = Op;

    const KEYWORDS: &'static [&'static str] = &["against"];

    fn card(&self, side: usize, view: &View) -> CardDisplay {
        if side == 0 { cards::roller(self, view) } else { cards::stakes(self, view) }
    }

    fn tiles(&self, side: usize, view: &View) -> Vec<Tile<Op>> {
        if side == 0 { cards::roller_tiles(self, view) } else { cards::stakes_tiles(self, view) }
    }

    fn keyword(&self, word: &str) -> Option<Op> {
        if word == "against" { Some(Op::GoTo(1)) } else { word.parse().ok().map(Op::Face) }
    }

    fn apply(mut self, op: Op, view: &View) -> Form<Self> {
        let attempt = &mut self.attempt;
        match op {
            Op::Skill(skill) => (attempt.skill, self.is_unskilled) = (skill, false),
            Op::Unskilled(is_so) => (attempt.skill, self.is_unskilled) = (None, is_so),
            Op::Hindered(is_so) => attempt.hindered = is_so,
            Op::Aid(aid, is_added) => {
                attempt.aid.retain(|old| !takes_the_place_of(&aid, old));
                attempt.aid.extend(is_added.then_some(aid));
            }
            Op::Helper(who) => {
                let add = move |aid, view: &View| self.clone().apply(Op::Aid(aid, true), view);
                return ask_aid(who, view).and_then(view, add);
            }
            Op::Severity(severity) => attempt.severity = severity,
            Op::Risking(words) => {
                // A severity that was named first stands, unless these words name their own.
                attempt.severity.take_if(|_| {
                    view.controls.packs.severity_in(words.as_ref()) != Severity::Other
                });
                attempt.risking = words;
            }
            Op::AskWords => {
                let words =
                    Form::typed("risking what", Typing::Line, [], |it, _| Ok(Name::new(it)?));
                let add =
                    move |words, view: &View| self.clone().apply(Op::Risking(Some(words)), view);
                return words.and_then(view, add);
            }
            Op::Against(foe) => attempt.against = foe,
            Op::Battle(is_so) => attempt.battle = is_so,
            Op::Announce(is_so) => self.announces = is_so,
            Op::Face(face) => self.faces.push(face),
            Op::GoTo(side) => self.focus = side,
        }
        Form::Done(self)
    }

    fn focus(&self) -> usize {
        self.focus
    }

    fn go_to(side: usize) -> Op {
        Op::GoTo(side)
    }

    fn actor(&self) -> Option<Id> {
        Some(self.attempt.who)
    }

    fn again(&self, events: &[table::Event], view: &View) -> Vec<Op> {
        let Some(table::Event::Xx24(Event::Warned {
            who,
            dice,
            risking,
            against,
            battle,
            severity,
            posed_by,
        })) = events.first()
        else {
            return Vec::new();
        };
        let of_die = |die: &xx24::RiskDie| match (die.who.filter(|it| it != who), die.basis.clone())
        {
            (Some(who), basis) => {
                let hindered = basis == Basis::Hindered;
                let skill = if let Basis::Skill(name) = basis { Some(name) } else { None };
                Op::Aid(Aid::Ally { who, skill, hindered }, true)
            }
            (None, Basis::Skill(name)) => Op::Skill(Some(name)),
            (None, Basis::Unskilled) => Op::Unskilled(true),
            (None, Basis::Hindered) => Op::Hindered(true),
            (None, Basis::Help(item)) => Op::Aid(Aid::Help(item), true),
            (None, Basis::Function(ship, name)) => Op::Aid(Aid::Function(ship, name), true),
            (None, Basis::PackDie(name)) => Op::Aid(Aid::PackDie(name), true),
        };
        let is_possible = |op: &Op| match self.clone().apply(op.clone(), view) {
            Form::Done(with) => Risk::new(&with.attempt, &view.cast, &view.controls.packs).is_ok(),
            _ => false,
        };
        // A shared screen does not have a hidden opponent, or their words.
        let is_known = posed_by.is_none_or(|who| view.cast.get(who).is_some());
        let terms = [
            Op::Against(against.filter(|&who| view.cast.able(who).is_ok())),
            Op::Risking(risking.clone().filter(|_| is_known)),
            Op::Severity(severity.clone()),
            Op::Battle(*battle),
        ];
        let is_named = |op: &Op| {
            !matches!(
                op,
                Op::Against(None) | Op::Risking(None) | Op::Severity(None) | Op::Battle(false)
            )
        };
        dice.iter()
            .map(of_die)
            .filter(is_possible)
            .chain(terms.into_iter().filter(is_named))
            .collect()
    }

    fn forecast(&self, view: &View) -> Option<Forecast> {
        forecast(view, &self.attempt).filter(|_| self.faces.is_empty())
    }

    fn advice(&self, view: &View) -> Option<String> {
        let risk = Risk::new(&self.attempt, &view.cast, &view.controls.packs).ok()?;
        let masked = risk.posed_by.and_then(|it| view.cast.get(it)).filter(|it| it.profile.hidden);
        let hindering = Some(burdens(xx24::member(&view.cast, risk.who).ok()?))
            .filter(|it| !it.is_empty() && !self.attempt.hindered);
        let advice = [
            risk.odds()
                .success
                .is_impossible()
                .then(|| "Success is impossible without help.".to_owned()),
            hindering.map(|it| format!("May hinder: {}.", it.join(", "))),
            masked.map(|it| {
                format!("{} is hidden, so players see the harm, from Someone.", it.name())
            }),
        ];
        Some(advice.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty())
    }

    fn finish(&self, _: &View) -> Result<Finish, String> {
        let (attempt, has_real_dice) = (self.attempt.clone(), !self.faces.is_empty());
        let (words, action) = if self.announces && !has_real_dice {
            ("announce", Action::Warn(attempt))
        } else {
            ("roll", Action::Risk(attempt, has_real_dice.then(|| self.faces.clone())))
        };
        Ok(Finish { words, action: action.into(), has_real_dice })
    }
}

/// Circumstances, an item or the ship help once between them, and so does each ally and each die.
fn takes_the_place_of(new: &Aid, old: &Aid) -> bool {
    match (new, old) {
        (Aid::Help(_) | Aid::Function(..), Aid::Help(_) | Aid::Function(..)) => true,
        (Aid::Ally { who: new, .. }, Aid::Ally { who: old, .. }) => new == old,
        _ => new == old,
    }
}
