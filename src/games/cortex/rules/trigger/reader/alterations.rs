//! The verbs that go with any noun: stepping, doubling, taking, making, removing and ignoring.
//!
//! Invariant: a verb that makes no sense for its noun reads as nothing.

use super::{
    actions::Options,
    cursor::Cursor,
    nouns::{Held, Noun},
    words::Word,
};
use crate::games::cortex::rules::{
    DieChange, Duration, Holding, HoldingKind, Operation, Piece, Size, Slot, Target, Which,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Change(DieChange),
    Take,
    Create,
    Inflict,
    Remove,
    Ignore,
}

const VERBS: [(&str, Verb); 8] = [
    ("step|steps up", Verb::Change(DieChange::Up)),
    ("step|steps back|down; reduce", Verb::Change(DieChange::Back)),
    ("double|doubles", Verb::Change(DieChange::Double)),
    (
        "take|takes on?; suffer|suffers|accept|gain|gains|get|gets|receive|receives|earn|acquire; \
         pick up; start|begin|enter a|an|the|each|every? scene|episode with",
        Verb::Take,
    ),
    ("create|creates|make|add|introduce|establish|declare|produce", Verb::Create),
    ("inflict|impose", Verb::Inflict),
    (
        "remove|removes|eliminate|discard|lose|loses|sacrifice|destroy|clear|erase|spend|expend; \
         give|use up; get rid of; shut down; shake off",
        Verb::Remove,
    ),
    ("ignore the effect|effects of; ignore|ignores|disregard", Verb::Ignore),
];

impl Cursor<'_> {
    /// "step up or double your Fight", "take or step up a Hunted Complication", "step it back".
    pub fn alteration(&mut self) -> Option<Options> {
        let opens_episode = self.sees("start|begin a|an|the|each|every? episode with");
        // "make an Asset last the episode" makes none.
        let prolongs = |it: &[Word]| it[1].is("last") && !it[0].is("that|which|to|will|the|your");
        if self.sees("make") && self.rest().windows(2).any(prolongs) {
            return None;
        }
        self.pass_over_prices();
        let (verbs, is_choice, mut nouns) = self.attempt(Self::split_verb).or_else(|| {
            let (verbs, is_choice) = self.verbs()?;
            Some((verbs, is_choice, self.nouns()?))
        })?;
        if let ([Verb::Remove], [Noun::Held(held)]) = (&verbs[..], &mut nouns[..]) {
            // What is taken out of a pool stays on the sheet.
            (!self.words[self.at - 1].is("pool")).then_some(())?;
            held.whose = held.whose.or_else(|| {
                self.attempt(|cursor| {
                    cursor.expect("from").and(cursor.person()).filter(|_| !cursor.sees("'s"))
                })
            });
        }
        // To take a complication that is there already is to step it up.
        let is_complication =
            |it: &Noun| matches!(it, Noun::Held(it) if it.kind == HoldingKind::Complication);
        let worsens = is_choice
            && verbs.contains(&Verb::Change(DieChange::Up))
            && nouns.iter().all(is_complication);
        let maker = verbs.iter().find(|it| matches!(it, Verb::Take | Verb::Create | Verb::Inflict));
        let verbs = maker.filter(|_| worsens).map_or(verbs.clone(), |it| vec![*it]);
        let resized = self.attempt(|cursor| {
            cursor.expect("from a? d4|d6|d8? to a?; to a?").and_then(|()| cursor.die())
        });
        if let Some(die) = resized {
            let (&[Verb::Change(way @ (DieChange::Up | DieChange::Back))], [noun]) =
                (&verbs[..], &nouns[..])
            else {
                return None;
            };
            return self.resized(noun, die, Some(way));
        }
        let times = if self.eat("twice; by? two steps|times|sizes") { 2 } else { 1 };
        self.eat("again|further|once; by? one|a more? step|size");
        let (before, mut options) = (self.referents.slots.clone(), Options::new());
        for verb in verbs {
            let slots = std::mem::replace(&mut self.referents.slots, before.clone());
            let mut pieces = Vec::new();
            for noun in &mut nouns {
                let mut piece = self.altered(verb, noun)?;
                piece.lasts =
                    piece.usual_duration().filter(|_| opens_episode).map(|_| Duration::Episode);
                if !is_choice {
                    *noun = self.referents.nouns.last()?.clone();
                }
                pieces.extend(std::iter::repeat_n(piece, times));
            }
            self.referents.slots.extend(slots);
            options.push(pieces);
        }
        (times == 1
            || options
                .iter()
                .flatten()
                .all(|it| matches!(it.does, Operation::Change(..) | Operation::Shift(..))))
        .then(|| if is_choice { options } else { vec![options.concat()] })
    }

    /// "step your Fight up".
    fn split_verb(&mut self) -> Option<(Vec<Verb>, bool, Vec<Noun>)> {
        self.expect("step|steps")?;
        let nouns = self.nouns()?;
        let change = self.pick(&[("up", DieChange::Up), ("back|down", DieChange::Back)])?;
        Some((vec![Verb::Change(change)], false, nouns))
    }

    /// With whether there is a choice among them.
    fn verbs(&mut self) -> Option<(Vec<Verb>, bool)> {
        let verb = |cursor: &mut Self| {
            if cursor.eat("get rid of") { Some(Verb::Remove) } else { cursor.pick(&VERBS) }
        };
        self.eat("both");
        let (mut verbs, mut is_choice) = (vec![verb(self)?], false);
        let ways =
            [("up", Verb::Change(DieChange::Up)), ("back|down", Verb::Change(DieChange::Back))];
        if let Some((is_or, second)) = self.attempt(|cursor| {
            let is_or = cursor.pick(&[("or", true), ("and", false)])?;
            Some((is_or, verb(cursor).or_else(|| cursor.pick(&ways))?))
        }) {
            verbs.push(second);
            is_choice = is_or;
        }
        Some((verbs, is_choice))
    }

    /// Several are joined by "and"; an "or" between traits is inside one noun.
    fn nouns(&mut self) -> Option<Vec<Noun>> {
        self.eat("both");
        let mut nouns = vec![self.placed_noun()?];
        while let Some(next) = self.attempt(|cursor| {
            cursor.expect(",? and; ,")?;
            let is_owned = cursor.could(Self::possessor);
            match (cursor.placed_noun()?, nouns.last()?) {
                _ if cursor.sees("becomes|is|starts|counts") => None,
                (Noun::Traits(_, traits), Noun::Traits(whose, _)) if !is_owned => {
                    Some(Noun::Traits(*whose, traits))
                }
                (noun, _) => Some(noun),
            }
        }) {
            nouns.push(next);
        }
        Some(nouns)
    }

    /// A noun with whoever it is on, or a bare name after "take or step up".
    fn placed_noun(&mut self) -> Option<Noun> {
        let is_taken = self.words[..self.at].last_chunk().is_some_and(|[a, b, c, d]| {
            a.is("take|takes") && b.is("or") && c.is("step|steps") && d.is("up")
        });
        let bare = |cursor: &mut Self| {
            let which = Some(Which::Named(cursor.trailing_name()?));
            let size = cursor.size().unwrap_or_default();
            Some(Noun::Held(Held { whose: None, kind: HoldingKind::Complication, which, size }))
        };
        let noun = if is_taken && !self.sees("a|an|the|your|one") {
            let is_plain = self.could(|cursor| {
                bare(cursor).filter(|_| {
                    !cursor.sees("complication") && !cursor.peek().is_some_and(|it| it.is_capital)
                })
            });
            if is_plain { bare(self) } else { self.noun() }
        } else {
            self.noun()
        };
        let Noun::Held(mut held) = noun.clone()? else { return noun };
        if held.kind == HoldingKind::Complication
            && let Some(victim) = self.attempt(Self::victim)
        {
            // One that a roll has yet to inflict cannot be picked beforehand.
            self.referents.timing.is_none().then_some(())?;
            held.which = held.which.filter(|_| held.whose.is_none_or(|it| it == victim));
            held.whose = Some(victim);
        } else if held.whose.is_none() && self.eat("yourself; of your own") {
            held.whose = Some(Target::Own);
        } else if held.whose.is_none() {
            held.whose = self.attempt(|cursor| {
                cursor.expect("on|for|to|of|affecting; belonging to; held|suffered by")?;
                if cursor.eat("yourself") && !cursor.sees("or") {
                    Some(Target::Own)
                } else {
                    cursor.person().filter(|_| !cursor.sees("'s"))
                }
            });
        }
        Some(Noun::Held(held))
    }

    /// Who bears the complication that "you inflict", or that "your opponent takes".
    fn victim(&mut self) -> Option<Target> {
        self.eat("that|which");
        if self.eat("you just? inflict|inflicted|impose|imposed|deal|dealt|give|gave") {
            let named =
                self.attempt(|cursor| cursor.expect("on|upon|to?").and_then(|()| cursor.person()));
            return Some(named.or(self.referents.person).unwrap_or(Target::Foe));
        }
        self.person().filter(|_| self.eat("just? take|takes|took|suffer|suffers|suffered|has|have"))
    }

    pub fn altered(&mut self, verb: Verb, noun: &Noun) -> Option<Piece> {
        use {DieChange::*, HoldingKind::*};
        let held = match (noun, verb) {
            (Noun::Held(held), _) => held,
            (Noun::Traits(whose, traits), Verb::Change(change)) => {
                self.referents.nouns.push(noun.clone());
                return Some(Piece {
                    whose: *whose,
                    ..Operation::Change(traits.clone(), change).into()
                });
            }
            (Noun::Unnamed(whose, die), Verb::Change(change)) => {
                self.referents.nouns.push(noun.clone());
                return Some(Piece {
                    whose: *whose,
                    ..Operation::ChangeUnnamed(*die, change).into()
                });
            }
            _ => return None,
        };
        let is_new = matches!(verb, Verb::Take | Verb::Create | Verb::Inflict);
        let is_worse = held.kind == Complication && matches!(verb, Verb::Change(Up | Double));
        let is_harm = is_worse
            || (matches!(held.kind, Asset | Hero)
                && matches!(verb, Verb::Change(Back) | Verb::Remove | Verb::Ignore));
        // Where the words leave the bearer out and someone else is in the sentence, it is asked.
        let usual = match verb {
            _ if self.subject != Target::Own => self.subject,
            Verb::Inflict => self.referents.person.unwrap_or(Target::Foe),
            Verb::Create if held.kind == Complication && self.is_paid_for => Target::Anyone,
            _ if is_new || matches!(held.which, Some(Which::Named(_))) => Target::Own,
            _ if (self.is_paid_for || !is_harm) && self.mentions(is_harm) => Target::Anyone,
            _ => Target::Own,
        };
        let slot =
            if is_new || is_worse { held.kind.slot_for_new() } else { held.kind.slot_for_old() };
        let (whose, holding) = self.hold(held, slot, usual)?;
        let does = match (verb, &holding) {
            (_, Holding(_, Which::Every | Which::Asked(Slot::Signature))) if is_new => return None,
            _ if is_new => Operation::Make(holding, held.size.clone()),
            (Verb::Change(Up), Holding(Complication, Which::Named(_))) => {
                Operation::Make(holding, held.size.clone())
            }
            // "step back a d6 Complication" is for some and not others.
            _ if held.size != Size::Usual => return None,
            (_, Holding(Specialty, _)) => return None,
            (Verb::Change(change), _) => Operation::Shift(holding, change),
            (Verb::Remove, _) => Operation::Remove(holding),
            _ => Operation::Ignore(holding),
        };
        Some(Piece { whose, ..does.into() })
    }
}
