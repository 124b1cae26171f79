//! The orders that only Prime has: about effect dice, stress, doom and shutting a trait down.

use super::{
    actions::{Options, by},
    cursor::Cursor,
};
use crate::{
    games::cortex::rules::{
        DieChange, EffectChange, Holding, HoldingKind, Operation, Size, Slot, Target, Which,
    },
    table::Die,
};

#[derive(Clone, Copy, PartialEq)]
enum StressVerb {
    Take,
    Inflict,
    StepUp,
    StepDown,
    Recover,
}

impl Cursor<'_> {
    pub fn prime_order(&mut self) -> Option<Options> {
        self.book.is_prime().then_some(())?;
        let readers = [Self::effect_die, Self::doom, Self::stress, Self::shutdown];
        readers.into_iter().find_map(|read| self.attempt(read))
    }

    /// "step up your effect die", "keep an extra effect die".
    fn effect_die(&mut self) -> Option<Options> {
        let change = self.pick(&[
            ("step up your|the|its? effect die; step your|the effect die up", EffectChange::Up),
            (
                "step down|back your|the|its? effect die; step your|the effect die down|back",
                EffectChange::Down,
            ),
            (
                "keep a|an|one extra|additional|second|more effect die; keep another effect die",
                EffectChange::Another,
            ),
        ])?;
        let times = if self.eat("twice; by? two steps|sizes") { 2 } else { 1 };
        self.eat("once; by? one|a step|size");
        self.eat("for free; at no cost");
        (self.subject == Target::Own).then(|| vec![vec![Operation::Effect(change).into(); times]])
    }

    /// "add a d6 to the doom pool".
    fn doom(&mut self) -> Option<Options> {
        self.expect("add a|an|one|another?")?;
        let die = self.die();
        (self.eat("doom? die") || die.is_some()).then_some(())?;
        self.expect("to the? doom pool?")?;
        by(Target::Own, Operation::Doom(die.unwrap_or(Die::D6)))
    }

    /// "take d6 Hurt stress", "step down your Afraid stress", "recover an ally's stress".
    fn stress(&mut self) -> Option<Options> {
        use StressVerb::*;
        let mut verb = self.pick(&[
            ("take|takes or step|steps up; take|takes|suffer|suffers|gain|gains", Take),
            ("inflict|deal|cause", Inflict),
            ("step|steps up", StepUp),
            ("step|steps down|back; reduce", StepDown),
            ("recover|recovers from?; remove|clear|eliminate", Recover),
        ]);
        let is_split = verb.is_none() && self.eat("step|steps");
        self.eat("one|any of");
        let owner = self.possessor();
        self.eat("a|an|any|one");
        let mut die = self.die();
        self.eat("of");
        let tracks = self.book.stress.iter();
        let track =
            tracks.filter_map(|it| Some((self.length_of_name(it)?, it))).max_by_key(|it| it.0);
        self.at += track.map_or(0, |(length, _)| length);
        die = die.or_else(|| self.die());
        self.expect("stress")?;
        self.eat("die|track");
        die = die.or_else(|| self.die());
        self.eat("of your choice|choosing");
        if is_split {
            verb = self.pick(&[("up", StepUp), ("down|back", StepDown)]);
        }
        let bearer =
            self.attempt(|cursor| cursor.expect("on|to|for|from").and_then(|()| cursor.person()));
        let usual = if verb? == Inflict { Target::Foe } else { self.subject };
        let which = track.map_or(Which::Asked(Slot::Track), |(_, it)| Which::Named(it.clone()));
        let stress = Holding(HoldingKind::Stress, which);
        let does = match (verb?, die) {
            (Take | Inflict, _) | (StepUp, None) => {
                Operation::Make(stress, die.map_or(Size::Usual, Size::Die))
            }
            (StepDown, None) => Operation::Shift(stress, DieChange::Back),
            (Recover, None) => Operation::Remove(stress),
            _ => return None,
        };
        (!self.book.stress.is_empty()).then(|| by(owner.or(bearer).unwrap_or(usual), does))?
    }

    /// "shut down Flight", "shut your Long Knife down until it is recovered".
    fn shutdown(&mut self) -> Option<Options> {
        let is_split = !self.eat("shut down; shutdown");
        if is_split {
            self.expect("shut")?;
        }
        let (whose, traits) = self.traits()?;
        (!is_split || self.eat("down")).then_some(())?;
        self.eat("until it is recovered; until recovered; until you recover it");
        by(whose, Operation::ShutDown(traits))
    }
}
