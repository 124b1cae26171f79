//! A trigger's questions as the blanks of a move.
//!
//! Invariant: an option is offered only if some way of answering the rest is accepted.

use std::sync::Arc;

use super::{
    Answers, HoldingKind, Inquiry, Question, Reroll, Slot, TriggerUse, Way, inquiry::holdings,
    phrase,
};
use crate::rules::{
    Blank, Die, Id, Name, Next, Part, PartKind,
    firefly::{Action, DiceInput, Shown, member, moves::faces},
};

impl Inquiry {
    /// `None` if it cannot be used now.
    pub fn blanks(self) -> Option<Next> {
        let answers = Answers::default();
        (self.is_ready().is_ok() && self.is_viable(&answers)).then(|| Arc::new(self).next(answers))
    }

    fn is_viable(&self, answers: &Answers) -> bool {
        let leads_on = |it: Answers| self.is_viable(&it);
        match self.question(answers) {
            Err(_) => false,
            Ok(Some(Question::Way(ways))) => (0..ways.len()).any(|it| leads_on(answers.way(it))),
            Ok(Some(Question::Whom(all))) => all.into_iter().any(|it| leads_on(answers.whom(it))),
            Ok(Some(Question::Pick { slot, among, .. })) => {
                among.into_iter().any(|it| leads_on(answers.name(slot, it)))
            }
            Ok(Some(Question::Name { slot, .. })) => {
                leads_on(answers.name(slot, Name::fixed("Something New")))
            }
            Ok(None) => {
                let rerolled = self.way(answers).and_then(|way| self.rerolled(way, answers));
                // A total that was called for no dice leaves nothing to roll again.
                self.consequences(answers).is_ok()
                    && rerolled.is_ok_and(|it| it.is_none_or(|(_, side)| !side.pool.is_empty()))
            }
        }
    }

    fn next(self: Arc<Self>, answers: Answers) -> Next {
        let Ok(Some(question)) = self.question(&answers) else { return self.dice(answers) };
        let (this, earlier) = (self.clone(), answers.clone());
        match question {
            Question::Way(ways) => {
                let places = (0..ways.len()).filter(|&it| self.is_viable(&answers.way(it)));
                let blank =
                    Blank::new("choice", places, move |it| this.clone().next(earlier.way(it)));
                Next::Choice(blank, ways.iter().map(Way::label).collect())
            }
            Question::Whom(mut all) => {
                all.retain(|&it| self.is_viable(&answers.whom(it)));
                Next::Who(Blank::new("for whom", all, move |it| {
                    this.clone().next(earlier.whom(it))
                }))
            }
            Question::Pick { slot, kind, bearer, mut among } => {
                among.retain(|it| self.is_viable(&answers.name(slot, it.clone())));
                // A hero die is no part of a sheet.
                if kind == HoldingKind::Hero {
                    let labels = among.iter().map(Name::to_string).collect();
                    let blank = Blank::new(kind.word(), 0..among.len(), move |place: usize| {
                        let picked = among.get(place).map(|it| earlier.name(slot, it.clone()));
                        this.clone().next(picked.unwrap_or_else(|| earlier.clone()))
                    });
                    return Next::Choice(blank, labels);
                }
                let parts = among.into_iter().map(|name| self.part(bearer, kind, name));
                Next::Part(Blank::new(kind.word(), parts, move |it: Part| {
                    this.clone().next(earlier.name(slot, it.name))
                }))
            }
            Question::Name { slot, kind, bearer, usual } => {
                let bearer = member(self.cast(), bearer).ok().filter(|_| slot == Slot::Taken);
                let had = bearer.into_iter().flat_map(|it| holdings(it, kind)).map(|it| it.0);
                let blank = Blank::new(kind.word(), had, move |it| {
                    this.clone().next(earlier.name(slot, it))
                });
                Next::Name(blank, usual.as_deref().unwrap_or_default().to_owned())
            }
        }
    }

    /// Which die is rolled again, and the faces if the dice are real.
    fn dice(&self, answers: Answers) -> Next {
        let usage = TriggerUse { who: self.user, name: self.trigger.name.clone(), answers };
        let rerolled = self
            .way(&usage.answers)
            .ok()
            .and_then(|way| Some((way.reroll()?, self.rerolled(way, &usage.answers).ok()??.1)));
        let Some(((what, whose), side)) = rerolled else {
            return Action::Trigger(usage, DiceInput::Program).into();
        };
        let dice: Vec<Die> = side.pool.iter().map(|it| it.die).collect();
        let shown = if let Shown::Faces(faces) = &side.shown { faces.clone() } else { Vec::new() };
        let is_real = side.real;
        let free: Vec<usize> = (0..dice.len()).filter(|&place| !side.is_bought(place)).collect();
        let finish = move |die: Option<usize>, thrown: Vec<Die>| {
            let mut usage = usage.clone();
            usage.answers.die = die;
            faces(is_real, thrown, move |faces| Action::Trigger(usage.clone(), faces.into()))
        };
        match what {
            Reroll::Pool => finish(None, dice),
            Reroll::Ones | Reroll::OnesAndTwos => {
                let low = dice.into_iter().zip(shown).filter(|it| Some(it.1) <= what.up_to());
                finish(None, low.map(|it| it.0).collect())
            }
            Reroll::Die => {
                let labels =
                    dice.iter().zip(shown).map(|(die, face)| format!("{die} showing {face}"));
                let labels = labels.collect();
                let blank = Blank::new("die to reroll", free, move |place| {
                    finish(Some(place), dice.get(place).copied().into_iter().collect())
                });
                // `Place` can only name a die on the move's own side.
                if whose.is_asked() { Next::Choice(blank, labels) } else { Next::Place(blank) }
            }
        }
    }

    fn part(&self, bearer: Id, kind: HoldingKind, name: Name) -> Part {
        let is_asset =
            member(self.cast(), bearer).is_ok_and(|it| it.standing.asset(&name).is_some());
        let kind = match kind {
            HoldingKind::Complication => PartKind::Harm,
            _ if is_asset => PartKind::Asset,
            _ => PartKind::Trait,
        };
        Part::new(bearer, kind, name)
    }
}

impl Way {
    /// What was chosen, in words.
    pub fn label(&self) -> String {
        if self.is_both {
            let mut traits: Vec<&Name> =
                self.chosen().filter_map(|it| it.traits()?.only()).collect();
            traits.dedup();
            let on = if let [only] = traits[..] { format!(", on {only}") } else { String::new() };
            return format!("both{on}: {}", phrase(self.chosen().filter(|it| it.is_cost())));
        }
        Some(phrase(self.chosen())).filter(|it| !it.is_empty()).unwrap_or("nothing more".into())
    }
}

impl Answers {
    fn way(&self, place: usize) -> Self {
        Self { way: Some(place), ..self.clone() }
    }

    fn whom(&self, who: Id) -> Self {
        Self { whom: Some(who), ..self.clone() }
    }

    fn name(&self, slot: Slot, name: Name) -> Self {
        let mut answers = self.clone();
        answers.names.insert(slot, name);
        answers
    }
}
