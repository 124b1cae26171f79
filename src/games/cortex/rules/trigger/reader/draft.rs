//! The actions of one sentence as they are gathered, and the clauses that they come to.
//!
//! Invariant: joints that could be grouped in two ways are not read.

use super::actions::{Options, is_all_cost};
use crate::games::cortex::rules::{
    Clause, Duration, Holding, HoldingKind, Operation, Piece, Timing, Way,
};

const MOST_OPTIONS: usize = 12;

pub struct Sentence {
    pub clauses: Vec<Clause>,
    /// "Spend 1 PP to do both".
    pub price_of_both: Option<Vec<Piece>>,
    /// All that its price buys is in the story, and so is the GM's to give.
    pub buys_fiction: bool,
    /// It has a condition that the GM judges.
    pub is_judged: bool,
    /// Something is paid in it for something else.
    pub is_bought: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    To,
    And,
    Or,
    /// Or "but".
    Then,
    /// It means what the next joint does.
    Comma,
}

/// An action, and how it is joined to the one before.
#[derive(Clone)]
pub struct Link {
    pub joint: Joint,
    pub options: Options,
    /// It is done to "any" such thing, and there may be none.
    pub is_if_any: bool,
}

impl Link {
    pub fn new(joint: Joint, options: Options) -> Self {
        Self { joint, options, is_if_any: false }
    }

    fn timing(&self) -> Timing {
        self.options.iter().flatten().next().map_or(Timing::Now, |it| it.when)
    }
}

#[derive(Clone, Default)]
pub struct Draft {
    pub links: Vec<Link>,
    /// What was said before the actions, and holds for them all.
    pub lasts: Option<Duration>,
    pub when: Option<Timing>,
    /// How many links came before `when` was said.
    pub settled: usize,
    /// It has a condition that the GM judges.
    pub is_judged: bool,
    /// "If you do, …", "…to do so".
    pub is_obliged: bool,
    pub is_offered: bool,
    pub has_either: bool,
    /// A price buys something in the story.
    pub has_purpose: bool,
    pub does_both: bool,
}

impl Draft {
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.links.iter().flat_map(|it| &it.options).flatten()
    }

    pub fn is_all_price(&self) -> bool {
        self.pieces().all(Piece::is_cost)
    }

    /// A price comes first, wherever the sentence has it.
    pub fn pay_first(&mut self, options: Options) {
        if let Some(first) = self.links.first_mut() {
            first.joint = Joint::To;
        }
        self.links.insert(0, Link::new(Joint::Then, options));
        self.settled += usize::from(self.settled > 0);
    }

    /// A duration is for the action before it, and for any earlier die that has none of its own,
    /// back to a "but" or a "then".
    pub fn last_for(&mut self, span: Duration) -> Option<()> {
        let start = self.links.iter().rposition(|it| it.joint == Joint::Then).unwrap_or(0);
        let (last, earlier) = self.links[start..].split_last_mut()?;
        for piece in last.options.iter_mut().flatten() {
            match &piece.does {
                Operation::Shift(..) | Operation::Resize(..) => {
                    piece.lasts = piece.lasts.or(Some(span))
                }
                // An asset that is given up for a while is left out of pools for that long.
                Operation::Remove(holding) => {
                    (piece.does, piece.lasts) = (Operation::Ignore(holding.clone()), Some(span));
                }
                _ if piece.usual_duration().is_some() => piece.lasts = piece.lasts.or(Some(span)),
                Operation::Make(..) | Operation::Transfer { .. } => return None,
                _ => span.is_one_roll().then_some(())?,
            }
        }
        let is_an_assets = last.options.iter().flatten().all(|it| !it.changes_pool());
        for piece in earlier.iter_mut().flat_map(|it| &mut it.options).flatten() {
            if piece.changes_pool() && (!is_an_assets || piece.is_cost()) {
                piece.lasts = piece.lasts.or(Some(span));
            }
        }
        Some(())
    }

    /// The last action waits, unless all that this says is when the trigger may be used.
    pub fn wait(&mut self, when: Timing, is_first: bool) {
        let is_alone = self.links.len() == 1;
        let Some(last) = self.links.last_mut() else { return };
        let has = |test: fn(&Piece) -> bool| last.options.iter().flatten().any(test);
        let is_paid_for =
            last.joint == Joint::To && (has(Piece::changes_pool) || has(saves_a_roll));
        let is_occasion = is_alone && (when == Timing::Afterward || has(saves_a_roll));
        if is_first && (is_occasion || is_paid_for) {
            self.is_judged = true;
        } else {
            last.options.iter_mut().flatten().for_each(|it| it.when = when);
        }
    }

    /// Gives the actions so far the timing that led up to them, before another takes over.
    pub fn settle_timing(&mut self) {
        let when = self.when.unwrap_or_default();
        for piece in
            self.links.iter_mut().skip(self.settled).flat_map(|it| &mut it.options).flatten()
        {
            piece.when = if piece.when == Timing::Now { when } else { piece.when };
        }
        self.settled = self.links.len();
    }

    pub fn finish(mut self, is_first: bool) -> Option<Sentence> {
        // "If you fail, spend 1 PP to reroll" says when the trigger may be used.
        if is_first && self.settled == 0 && self.pieces().any(saves_a_roll) {
            self.when = None;
        }
        let waits = self.when.is_some() && self.settled == 0;
        self.settle_timing();
        for piece in self.links.iter_mut().flat_map(|it| &mut it.options).flatten() {
            let usual = piece.usual_duration();
            let may_last =
                usual.is_some() || matches!(piece.does, Operation::Shift(..) if !piece.is_cost());
            piece.lasts = piece.lasts.or(self.lasts.filter(|_| may_last)).or(usual);
            piece.lasts = piece.lasts.map(|it| plainly(it, &piece.does));
            (piece.when == Timing::Now || !saves_a_roll(piece)).then_some(())?;
        }
        self.part_outcomes()?;
        let price_of_both = match self.does_both {
            true => {
                Some(self.links.pop()?.options).filter(|it| it.len() == 1).map(|it| it.concat())
            }
            false => None,
        };
        if self.does_both && !price_of_both.as_ref()?.iter().all(Piece::is_cost) {
            return None;
        }
        let is_bought = self.has_purpose || self.links.iter().any(|it| it.joint == Joint::To);
        let is_optional =
            !is_first && (self.is_offered || (is_bought && !self.is_obliged)) && !self.does_both;
        if (is_optional && waits)
            || (self.is_judged && !is_first && !is_optional && !self.does_both)
        {
            return None;
        }
        let has_more = !is_first || self.links.len() > 1;
        self.links.iter_mut().for_each(|it| it.is_if_any &= has_more && !is_bought);
        let mut clauses = self.clauses()?;
        clauses.sort_by_key(|it| matches!(it, Clause::Optional(_)));
        if is_optional {
            clauses = vec![Clause::Optional(options_of(&clauses)?)];
        }
        let buys_fiction = self.has_purpose && self.is_all_price() && !self.does_both;
        Some(Sentence {
            clauses,
            price_of_both,
            buys_fiction,
            is_judged: self.is_judged,
            is_bought,
        })
    }

    /// In "this if you win or that if you lose" the dice choose, and not the user.
    fn part_outcomes(&mut self) -> Option<()> {
        for at in 1..self.links.len() {
            let (before, after) = (self.links[at - 1].timing(), self.links[at].timing());
            if self.links[at].joint == Joint::Or && before != after {
                (before != Timing::Now && after != Timing::Now).then_some(())?;
                self.links[at].joint = Joint::Then;
            }
        }
        Some(())
    }

    fn clauses(&mut self) -> Option<Vec<Clause>> {
        let mut next = Joint::And;
        for link in self.links.iter_mut().rev() {
            match link.joint {
                Joint::Comma => link.joint = next,
                Joint::Or => next = Joint::Or,
                _ => next = Joint::And,
            }
        }
        // "Spend 1 PP to do this, or take a Complication to do that."
        let fork = (1..self.links.len()).rfind(|&at| {
            self.links[at].joint == Joint::Or
                && !self.links[..at].iter().all(|it| is_all_cost(&it.options))
                && self.links[at..].iter().any(|it| it.joint == Joint::To)
                && is_all_cost(&self.links[at].options)
        });
        let Some(fork) = fork else { return self.joined(&self.links) };
        let (left, right) = (self.joined(&self.links[..fork])?, self.joined(&self.links[fork..])?);
        Some(vec![Clause::Either {
            options: [options_of(&left)?, options_of(&right)?].concat(),
            both: None,
        }])
    }

    fn joined(&self, links: &[Link]) -> Option<Vec<Clause>> {
        let mut clauses = Vec::new();
        for group in links.chunk_by(|_, next| matches!(next.joint, Joint::And | Joint::Or)) {
            let sides: Vec<&[Link]> = group.chunk_by(|_, next| next.joint == Joint::And).collect();
            let all_of = |links: &[Link]| -> Vec<Clause> {
                let each = links.iter().flat_map(|it| match it.is_if_any {
                    true => vec![Clause::Optional(it.options.clone())],
                    false => clauses_of(it.options.clone()),
                });
                each.collect()
            };
            match sides[..] {
                [only] => clauses.extend(all_of(only)),
                // "A and B or C" could be read two ways.
                _ if sides.len() < group.len() && !self.has_either => return None,
                _ => {
                    let options = sides.iter().map(|it| options_of(&all_of(it)));
                    clauses.extend(clauses_of(options.collect::<Option<Vec<_>>>()?.concat()));
                }
            }
        }
        Some(clauses)
    }
}

/// "The next roll" is the roll, but for 2s that might be meant for a reroll. An asset is there from
/// now, however long it lasts.
fn plainly(span: Duration, does: &Operation) -> Duration {
    match (span, does) {
        (Duration::NextRoll, Operation::Twos) => span,
        (Duration::NextRoll, _) => Duration::Roll,
        (
            Duration::NextScene,
            Operation::Make(Holding(HoldingKind::Asset | HoldingKind::Specialty, _), _),
        ) => Duration::TwoScenes,
        _ => span,
    }
}

/// Whether it is too late for this once the roll is settled.
fn saves_a_roll(piece: &Piece) -> bool {
    matches!(piece.does, Operation::Reroll(_) | Operation::Keep)
}

fn clauses_of(options: Options) -> Vec<Clause> {
    match <[_; 1]>::try_from(options) {
        Ok([pieces]) => pieces.into_iter().map(Clause::Always).collect(),
        Err(options) => vec![Clause::Either { options, both: None }],
    }
}

pub fn options_of(clauses: &[Clause]) -> Option<Options> {
    let ways = Way::of_clauses(clauses);
    (ways.len() <= MOST_OPTIONS).then(|| ways.into_iter().map(|it| it.pieces).collect())
}
