//! A trigger's pieces in plain words.
//!
//! Invariant: the reader takes these words back as the same pieces, so they serve to export a
//! reading and to correct one.

use super::{
    Clause, Holding, HoldingKind, Operation, Piece, Reading, Reroll, Size, Slot, Target, Timing,
    Traits, Which, reader::spell,
};
use crate::{
    games::cortex::rules::{one_of, singular, standard_spelling},
    table::{Name, with_article},
};

/// Remembers what has been spoken of, so that the second time it is "that complication".
#[derive(Clone, Default)]
struct Writer {
    holdings: Vec<Holding>,
    traits: Vec<Traits>,
}

/// "step up Shoot for the roll and gain a plot point".
pub fn phrase<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> String {
    Writer::default().all(pieces)
}

impl Reading {
    /// "spend 1 plot point to step up or double Shoot for the roll"; empty if it does nothing.
    pub fn words(&self) -> String {
        let (mut writer, mut text) = (Writer::default(), String::new());
        let is_cost = |clause: &Clause| {
            !matches!(clause, Clause::Optional(_)) && clause.pieces().iter().all(|it| it.is_cost())
        };
        let first_effect = self.clauses.iter().position(|it| !is_cost(it));
        for (place, clause) in self.clauses.iter().enumerate() {
            let previous = place.checked_sub(1).map(|it| &self.clauses[it]);
            let when = timing_of(clause);
            let is_apart = previous.is_some_and(|it| timing_of(it) != when || has_sentence(it))
                || matches!(clause, Clause::Optional(_));
            let is_paid_for = first_effect == Some(place) && !text.contains("; ");
            text += match (previous, clause) {
                (None, _) => "",
                _ if is_apart => "; ",
                _ if is_paid_for => " to ",
                (Some(Clause::Always(_)), Clause::Always(_)) => " and ",
                _ => ", and also ",
            };
            if when != Timing::Now && (is_apart || previous.is_none()) {
                text += &format!("{}, ", timing(when));
            }
            text += &writer.clause(clause);
        }
        match self.once_per {
            Some(span) if text.is_empty() => format!("once per {}", span.words()),
            Some(span) => format!("once per {}, {text}", span.words()),
            None => text,
        }
    }
}

impl Writer {
    fn clause(&mut self, clause: &Clause) -> String {
        match clause {
            Clause::Always(piece) => self.piece(piece),
            Clause::Either { options, both: None } => self.options(options),
            Clause::Either { options, both: Some(price) } => {
                format!("{}; {} to do both", self.options(options), self.all(price))
            }
            Clause::Optional(options) => format!("you may also {}", self.options(options)),
        }
    }

    fn options(&mut self, options: &[Vec<Piece>]) -> String {
        let before = self.clone();
        let mut each = Vec::new();
        for option in options {
            let mut writer = before.clone();
            each.push(writer.all(option));
            self.holdings.extend(writer.holdings);
            self.traits.extend(writer.traits);
        }
        let is_simple = options.iter().all(|it| it.len() == 1);
        match &each[..] {
            [up, double] if is_simple && up.replacen("step up", "double", 1) == *double => {
                up.replacen("step up", "step up or double", 1)
            }
            [_, _, ..] if !is_simple => format!("either {}", each.join(", or ")),
            _ => each.join(" or "),
        }
    }

    fn all<'a>(&mut self, pieces: impl IntoIterator<Item = &'a Piece>) -> String {
        let each = pieces.into_iter().map(|it| match it.when {
            Timing::Now => self.piece(it),
            when => format!("{} {}", self.piece(it), timing(when)),
        });
        each.collect::<Vec<_>>().join(" and ")
    }

    fn piece(&mut self, piece: &Piece) -> String {
        use Operation::*;
        let whose = piece.whose;
        let have =
            if whose == Target::Own { String::new() } else { format!("have {} ", person(whose)) };
        let words = match &piece.does {
            Spend(1) => format!("{have}spend 1 plot point"),
            Spend(points) => format!("{have}spend {points} plot points"),
            Gain(1) => format!("{have}gain a plot point"),
            Gain(points) => format!("{have}gain {points} plot points"),
            Hero(Size::Die(die)) => format!("{have}bank a hero {die}"),
            Hero(size) => format!("{have}bank a hero die{}", self.size(whose, size)),
            Reroll(self::Reroll::Die) => format!("{have}reroll a die"),
            Reroll(self::Reroll::Ones) => format!("{have}reroll the 1s"),
            Reroll(self::Reroll::OnesAndTwos) => format!("{have}reroll the 1s and 2s"),
            Keep => "keep an extra die".to_owned(),
            Become(traits, die) if let Some(way) = piece.only => {
                format!("{} {} to {die}", way.verb(), self.traits(whose, traits))
            }
            Resize(it, die) if let Some(way) = piece.only => {
                format!("{} {} to {die}", way.verb(), self.holding(whose, it))
            }
            Reroll(self::Reroll::Pool) => format!("{have}reroll the pool"),
            Change(traits, change) => format!("{} {}", change.verb(), self.traits(whose, traits)),
            ChangeUnnamed(die, change) if whose == Target::Own => {
                format!("{} the {}", change.verb(), die.words())
            }
            ChangeUnnamed(die, change) => {
                format!("{} {}'s {}", change.verb(), person(whose), die.words())
            }
            Become(traits, die) => format!("replace {} with a {die}", self.traits(whose, traits)),
            Swap(traits, others) => {
                format!(
                    "{have}roll {} instead of {}",
                    self.traits(Target::Own, traits),
                    names(others)
                )
            }
            Add(Size::Die(die)) => format!("{have}add a {die}"),
            Add(size) => format!("{have}add a die{}", self.size(whose, size)),
            Twos => format!("{have}count 2s as jinxes"),
            Effect(change) => change.words().to_owned(),
            Doom(die) => format!("add a {die} to the doom pool"),
            ShutDown(traits) => format!("shut down {}", self.traits(whose, traits)),
            Remove(it @ Holding(HoldingKind::Stress, _)) => {
                format!("recover {}", self.holding(whose, it))
            }
            Make(it, size) => format!("{have}{}{}", self.making(it), self.size(whose, size)),
            Shift(it, change) => format!("{} {}", change.verb(), self.holding(whose, it)),
            Resize(it, die) => format!("set {} to {die}", self.holding(whose, it)),
            Remove(it) => format!("remove {}", self.holding(whose, it)),
            Ignore(it) => format!("ignore {}", self.holding(whose, it)),
            Exploit(it) => format!("roll {} as an asset", self.holding(whose, it)),
            Transfer { from, to, bearer } => {
                let source = self.holding(whose, from);
                match &to.1 {
                    _ if from == to => format!("move {source} to {}", person(*bearer)),
                    Which::Asked(_) if from.0 == to.0 => format!("rename {source}"),
                    _ => format!("turn {source} into {}", self.holding(Target::Own, to)),
                }
            }
        };
        match piece.lasts {
            Some(span) => format!("{words} for the {}", span.words()),
            None => words,
        }
    }

    fn making(&mut self, holding: &Holding) -> String {
        match holding {
            Holding(HoldingKind::Complication, Which::Named(name)) => {
                format!("take or step up {}", spell(name))
            }
            Holding(HoldingKind::Complication | HoldingKind::Stress, _) => {
                format!("take or step up {}", self.holding(Target::Own, holding))
            }
            Holding(HoldingKind::Asset, _) => {
                format!("make {}", self.holding(Target::Own, holding))
            }
            Holding(HoldingKind::Specialty | HoldingKind::Hero, _) => {
                format!("gain {}", self.holding(Target::Own, holding))
            }
        }
    }

    fn holding(&mut self, whose: Target, holding: &Holding) -> String {
        let (kind, is_own) = (holding.0.word(), whose == Target::Own);
        let is_known = self.holdings.contains(holding);
        self.holdings.push(holding.clone());
        let owner = if is_own { String::new() } else { format!("{}'s ", person(whose)) };
        match &holding.1 {
            Which::Named(track) if holding.0 == HoldingKind::Stress => {
                format!("{owner}{track} stress")
            }
            _ if holding.0 == HoldingKind::Stress => format!("{owner}stress"),
            Which::Named(name) if is_own => format!("the {kind} {}", spell(name)),
            Which::Named(name) => format!("{}'s {kind} {}", person(whose), spell(name)),
            Which::Asked(_) if is_known => format!("that {kind}"),
            Which::Asked(Slot::Signature) if is_own => "a signature asset".to_owned(),
            Which::Asked(Slot::Signature) => format!("{}'s signature asset", person(whose)),
            Which::Asked(_) if !is_own => format!("{}'s {kind}", person(whose)),
            Which::Asked(_) => with_article(kind),
            Which::Every if is_own => format!("all your {kind}s"),
            Which::Every => format!("all {}'s {kind}s", person(whose)),
        }
    }

    fn traits(&mut self, whose: Target, traits: &Traits) -> String {
        let is_known = self.traits.contains(traits);
        self.traits.push(traits.clone());
        match traits {
            Traits::OneOf(all) if whose == Target::Own => names(all),
            Traits::OneOf(all) => format!("{}'s {}", person(whose), names(all)),
            Traits::AnyOf(set) if is_known => format!("that {}", singular(set)),
            Traits::AnyOf(set) if whose == Target::Own => one_of(set),
            Traits::AnyOf(set) => format!("{}'s {}", person(whose), singular(set)),
        }
    }

    fn size(&mut self, whose: Target, size: &Size) -> String {
        match size {
            Size::Usual => String::new(),
            Size::Die(die) => format!(" {die}"),
            Size::Of(traits @ Traits::OneOf(_)) if whose != Target::Own => {
                format!(" equal to your {}", self.traits(Target::Own, traits))
            }
            Size::Of(traits) => format!(" equal to {}", self.traits(Target::Own, traits)),
            Size::Like(whose, model) => format!(" equal to {}", self.holding(*whose, model)),
        }
    }
}

fn timing_of(clause: &Clause) -> Timing {
    if let Clause::Always(piece) = clause { piece.when } else { Timing::Now }
}

/// Whether its words end in a sentence of their own, which nothing else may run on from.
fn has_sentence(clause: &Clause) -> bool {
    matches!(clause, Clause::Optional(_) | Clause::Either { both: Some(_), .. })
}

fn timing(when: Timing) -> &'static str {
    match when {
        Timing::Now => "at once",
        Timing::Afterward => "after the roll",
        Timing::OnWin => "if the roll is won",
        Timing::OnLoss => "if the roll is lost",
        Timing::OnExtraordinary => "if the roll is extraordinary",
        Timing::OnJinx => "if the roll has a jinx",
    }
}

fn person(target: Target) -> &'static str {
    match target {
        Target::Own => "yourself",
        Target::Ship => "the ship",
        Target::Ally => "a crewmate",
        Target::Foe => "an opponent",
        Target::Other => "another character",
        Target::Anyone => "anyone",
    }
}

fn names(all: &[Name]) -> String {
    let each =
        all.iter().map(|it| standard_spelling(it).map_or_else(|| spell(it), |_| it.to_string()));
    each.collect::<Vec<_>>().join(" or ")
}
