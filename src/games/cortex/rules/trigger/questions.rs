//! The form that asks whatever a trigger leaves open.
//!
//! Invariant: an option is offered only if some way of answering the rest is accepted.

use std::sync::Arc;

use super::{
    Answers, HoldingKind, Inquiry, Missing, Reroll, Slot, TriggerUse, Way, inquiry::holdings,
    phrase,
};
use crate::{
    games::cortex::rules::{Action, DiceInput, Shown, member, moves::faces},
    table::{
        self, Character, Die, Id, Name, Part, PartKind,
        form::{Form, Offer, Subject},
        moves::ask_name,
    },
};

impl Inquiry {
    pub fn is_usable(&self) -> bool {
        self.is_ready().is_ok() && self.is_viable(&Answers::default())
    }

    pub fn form(self: Arc<Self>) -> Form<table::Action> {
        self.next(Answers::default())
    }

    fn is_viable(&self, answers: &Answers) -> bool {
        let leads_on = |it: Answers| self.is_viable(&it);
        match self.missing(answers) {
            Err(_) => false,
            Ok(Some(Missing::Way(ways))) => (0..ways.len()).any(|it| leads_on(answers.way(it))),
            Ok(Some(Missing::Whom(all))) => all.into_iter().any(|it| leads_on(answers.whom(it))),
            Ok(Some(Missing::Pick { slot, among, .. })) => {
                among.into_iter().any(|it| leads_on(answers.name(slot, it)))
            }
            Ok(Some(Missing::Name { slot, .. })) => {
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

    fn next(self: Arc<Self>, answers: Answers) -> Form<table::Action> {
        let Ok(Some(missing)) = self.missing(&answers) else { return self.dice(answers) };
        let answered = match missing {
            Missing::Way(ways) => {
                let offers = ways
                    .iter()
                    .enumerate()
                    .map(|(place, way)| Offer::new(way.label(), answers.way(place)));
                self.choose("choice", offers)
            }
            Missing::Whom(all) => {
                let offer = |who: &Character| {
                    Offer::new(who.name(), answers.whom(who.id)).about(Subject::Character(who.id))
                };
                self.choose(
                    "for whom",
                    all.into_iter().filter_map(|who| self.cast().get(who)).map(offer),
                )
            }
            Missing::Pick { slot, kind, bearer, among } => {
                let offers = among.into_iter().map(|name| {
                    let offer = Offer::new(&name, answers.name(slot, name.clone()));
                    match kind {
                        // Neither need be on the sheet.
                        HoldingKind::Hero | HoldingKind::Stress => offer,
                        _ => offer.about(Subject::Part(self.part(bearer, kind, name))),
                    }
                });
                self.choose(kind.word(), offers)
            }
            Missing::Name { slot, kind, bearer, usual } => {
                let bearer = member(self.cast(), bearer).ok().filter(|_| slot == Slot::Taken);
                let had = bearer
                    .into_iter()
                    .flat_map(|it| holdings(it, kind, self.book()))
                    .map(|it| it.0);
                let name =
                    ask_name(kind.word(), had).starting(usual.as_deref().unwrap_or_default());
                name.map(&(), move |name| answers.name(slot, name))
            }
        };
        answered.then(move |answers| self.clone().next(answers))
    }

    fn choose(&self, label: &str, offers: impl Iterator<Item = Offer<Answers>>) -> Form<Answers> {
        Form::choose(label, offers.filter(|offer| self.is_viable(&offer.value)))
    }

    /// Which die is rolled again, and the faces if the dice are real.
    fn dice(&self, answers: Answers) -> Form<table::Action> {
        let usage = TriggerUse { who: self.user, name: self.trigger.name.clone(), answers };
        let rerolled = self
            .way(&usage.answers)
            .ok()
            .and_then(|way| Some((way.reroll()?, self.rerolled(way, &usage.answers).ok()??)));
        let Some(((what, _), (end, side))) = rerolled else {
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
                let offer = |place: usize| {
                    let subject = Subject::Rolled { side: end as usize, place };
                    Offer::new(dice[place], (place, dice[place])).about(subject)
                };
                Form::choose("die to reroll", free.into_iter().map(offer))
                    .then(move |(place, die)| finish(Some(place), vec![die]))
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
