//! A sentence: what leads up to its actions, what joins them and what stands between.
//!
//! Invariant: a condition is passed over only if it governs the whole trigger, or a part that can
//! be declined. Anything else would be done when it should not be.

use super::{
    actions::{Options, is_all_cost},
    alterations::Verb,
    asides::{CONDITIONS, has_rule},
    cursor::Cursor,
    draft::{Draft, Joint, Link, Sentence},
    words::Word,
};
use crate::games::cortex::rules::{HoldingKind, Operation, Piece, Target, Timing, Which};

const OPENERS: &str = "in|on|at|with|during|for|to|by|because|against|as|under|without|aboard|\
    around|among|outside|inside|alone|given|faced";
/// What is a price even in a condition.
const PRICES: &str = "step|replace; take|create or step; give up; sacrifice";

impl<'a> Cursor<'a> {
    pub fn sentence(&mut self) -> Option<Sentence> {
        (0..self.words.len()).find_map(|start| {
            self.attempt(|cursor| {
                let mut draft = cursor.lead(start)?;
                cursor.actions(&mut draft)?;
                draft.finish(cursor.is_first)
            })
        })
    }

    /// The points that a sentence starts by spending, whatever it goes on to say.
    pub fn opening_price(&mut self) -> Option<u32> {
        (0..self.words.len()).find_map(|start| {
            self.attempt(|cursor| {
                cursor.lead(start)?;
                cursor.expect("you? may|can? spend|pay")?;
                cursor.points().filter(|_| !cursor.sees("or|per; for each|every; to do both"))
            })
        })
    }

    /// Reads the words before `start` as what leads up to the first action.
    fn lead(&mut self, start: usize) -> Option<Draft> {
        let (mut draft, mut lead) = (Draft::default(), &self.words[..start]);
        self.at = start;
        match lead {
            [] => return Some(draft),
            [only] if only.is("then|but|and|also") => return Some(draft),
            [before @ .., last] if last.is(",") => lead = before,
            [before @ .., last] if last.is("then") && !has_comma(before) => lead = before,
            [before @ .., last] if last.is("to|and") && self.is_action(before, last) => {
                self.is_paid_for = last.is("to");
                self.overhear(before);
                return Some(Draft { is_judged: true, ..draft });
            }
            // With no comma, only an unmistakable order can end a condition.
            [.., last] => {
                let is_order = self.sees("you may|can|must; spend|gain|step|double|reroll");
                let is_subject = last.is(
                    "you|they|to|and|or|may|can|must|not|don't|never|would|also|a|the|your|gm|\
                     opponents|enemies|allies|others|crewmembers|crewmates|someone|them|\
                     opponent|crewmember|ally",
                );
                let is_timing =
                    self.within(lead).could(|cursor| cursor.timing().filter(|_| cursor.is_done()));
                (is_timing || (is_order && !is_subject && !has_comma(lead))).then_some(())?;
            }
        }
        for part in lead.split(|it| it.is(",")).filter(|it| !it.is_empty()) {
            self.lead_part(part, &mut draft)?;
        }
        Some(draft)
    }

    /// "Lose your temper to…": something done in the story, which the GM judges.
    fn is_action(&self, words: &'a [Word], joint: &Word) -> bool {
        let cursor = self.within(words);
        let is_order = !cursor.sees(CONDITIONS)
            && !cursor.sees(OPENERS)
            && !cursor.sees(
                "the|a|an|your|they|he|she|it|this|each|all|any|anyone|someone|\
                everyone|gm|their|no",
            );
        let turns_it = |it: &Word| {
            it.is("not|never|don't|cannot|can't|refuse|force|make|allow|let|cause|have|get|ask|\
                 order|compel|convince|permit|enable|help|need|try|fail|gm|,|or|step|spend|gain|\
                 take|up|back")
        };
        let is_own = joint.is("and")
            || self.could(|cursor| {
                cursor.action().filter(|it| !it.iter().flatten().any(Piece::is_cost))
            });
        self.is_first
            && words.len() > 1
            && is_order
            && is_own
            && !words.iter().any(turns_it)
            && self.is_fiction(words, false)
    }

    fn lead_part(&mut self, part: &'a [Word], draft: &mut Draft) -> Option<()> {
        let mut cursor = self.within(part);
        cursor.eat("but|and|then|also|however");
        let obliged = "if|when you do so|this?; in return|exchange; to do so|this; in doing so; \
            as a result|cost|price";
        if cursor.is_done()
            || cursor
                .attempt(|cursor| cursor.expect(obliged).filter(|()| cursor.is_done()))
                .is_some()
        {
            draft.is_obliged = true;
        } else if let Some(span) =
            cursor.attempt(|cursor| cursor.duration().filter(|_| cursor.is_done()))
        {
            draft.lasts = Some(span);
        } else if let Some(when) =
            cursor.attempt(|cursor| cursor.timing().filter(|_| cursor.is_done()))
        {
            // At the very start, "after you roll" says when the trigger may be used.
            draft.when = Some(when).filter(|&it| !self.is_first || it != Timing::Afterward);
            self.referents.timing = draft.when;
        } else if let Some(price) =
            cursor.attempt(|cursor| cursor.price().filter(|_| cursor.is_done()))
        {
            draft.pay_first(price);
            self.referents = cursor.referents;
        } else if cursor.starts_condition() {
            self.condition(part, draft)?;
        } else {
            let is_participle =
                cursor.peek()?.text.ends_with("ing") || cursor.peek()?.text.ends_with("ed");
            let goes_on = draft.is_judged && (!has_rule(part) || cursor.sees("or"));
            let is_setting = (cursor.sees(OPENERS) || is_participle)
                && !has_rule(part)
                && !cursor.sees("for each|every");
            (goes_on || is_setting).then_some(())?;
            draft.is_judged = true;
            self.overhear(part);
        }
        Some(())
    }

    /// A condition is passed over, but for one that is itself a price: "when you step up a
    /// Complication".
    fn condition(&mut self, words: &'a [Word], draft: &mut Draft) -> Option<()> {
        let mut cursor = self.within(words);
        cursor.is_paid_for = false;
        cursor.eat(CONDITIONS);
        let is_own = cursor.eat("you voluntarily|willingly? choose to; you voluntarily|willingly?");
        if let Some(start) = self.later_price(words) {
            cursor.overhear(&words[..start]);
            cursor.at = start;
        }
        // A d4 "instead of a d8" is a distinction's, and is asked for in the pool.
        let is_handicap = (cursor.sees("roll|use a d4 instead|in|rather")
            && !cursor.rest().iter().any(|it| it.is("d8")))
            || (cursor.sees("roll|use") && cursor.sees_a_cost());
        let is_price = is_own && (cursor.sees(PRICES) || is_handicap);
        let is_bare_payment = is_own
            && cursor.could(|cursor| {
                cursor.expect("spend|pay").and(cursor.points()).filter(|_| cursor.is_done())
            });
        let price = (is_price || is_bare_payment).then(|| cursor.action());
        match price {
            Some(Some(options)) if is_all_cost(&options) => {
                let mut price =
                    Draft { links: vec![Link::new(Joint::Then, options)], ..Draft::default() };
                if let Some(span) = cursor.duration() {
                    price.last_for(span)?;
                }
                (!has_rule(cursor.rest())).then_some(())?;
                draft.pay_first(price.links.pop()?.options);
                self.referents = cursor.referents;
            }
            Some(None) if has_rule(cursor.rest().get(2..)?) => return None,
            _ => {
                self.overhear(words);
                match self.within(words).result_of_a_roll().filter(|_| self.is_first) {
                    Some(when) if draft.links.is_empty() => draft.when = Some(when),
                    Some(when) => draft.wait(when, true),
                    None => {}
                }
            }
        }
        draft.is_judged = true;
        Some(())
    }

    /// Where the price starts in "when you charge in and step back Notice". It is paid whether it
    /// is part of the condition or an order of its own.
    fn later_price(&self, condition: &'a [Word]) -> Option<usize> {
        let mut cursor = self.within(condition);
        (cursor.eat(CONDITIONS) && cursor.eat("you") && !cursor.sees(PRICES)).then_some(())?;
        (cursor.at + 1..condition.len()).filter(|&at| condition[at - 1].is("and")).find(|&at| {
            let mut rest = self.within(&condition[at..]);
            rest.is_paid_for = false;
            rest.overhear(&condition[..at]);
            rest.sees(PRICES) && rest.sees_a_cost()
        })
    }

    fn sees_a_cost(&self) -> bool {
        self.could(|cursor| cursor.action().filter(is_all_cost))
    }

    /// "by spending 1 PP", "at the cost of a Complication", "for 1 PP".
    fn price(&mut self) -> Option<Options> {
        self.attempt(|cursor| {
            cursor.is_paid_for = false;
            let options = if cursor.eat(",? by") {
                cursor.action()?
            } else {
                let is_cost = cursor.eat(",? at|for the|a cost|price of");
                (is_cost || cursor.eat("for")).then_some(())?;
                let points = cursor.points().map(|it| Operation::Spend(it).into());
                let piece = points.or_else(|| {
                    let noun = cursor.noun().filter(|_| is_cost)?;
                    cursor.altered(Verb::Take, &noun)
                });
                vec![vec![piece?]]
            };
            let mut price =
                Draft { links: vec![Link::new(Joint::Then, options)], ..Draft::default() };
            if let Some(span) = cursor.duration() {
                price.last_for(span)?;
            }
            price.links.pop().map(|it| it.options).filter(is_all_cost)
        })
    }

    fn actions(&mut self, draft: &mut Draft) -> Option<()> {
        draft.is_offered = self.sees("you may|can");
        self.is_paid_for |= !draft.links.is_empty();
        let mut joint = if draft.links.is_empty() { Joint::Then } else { Joint::To };
        let (mut slots, mut since_to) =
            (self.referents.slots.clone(), self.referents.slots.clone());
        loop {
            // Options are not taken together, so each may ask for the same thing.
            match joint {
                Joint::Or => {
                    slots.extend(std::mem::replace(&mut self.referents.slots, since_to.clone()))
                }
                Joint::To | Joint::Then => since_to.clone_from(&self.referents.slots),
                Joint::And | Joint::Comma => {}
            }
            self.is_paid_for |= joint == Joint::To;
            draft.has_either |= self.eat("you? may|can? also? either");
            let (start, options) = (self.at, self.action()?);
            let says_any = self.words[start..self.at]
                .windows(2)
                .any(|it| it[0].is("any") && !it[1].is("of|one"));
            let needs_one = |piece: &Piece| piece.mentions().iter().any(|it| !it.is_new);
            let is_if_any = says_any && options.iter().flatten().all(needs_one);
            draft.links.push(Link { joint, options, is_if_any });
            match self.asides(draft)? {
                Some(next) => joint = next,
                None => {
                    self.referents.slots.extend(slots);
                    return Some(());
                }
            }
        }
    }

    /// Reads up to the next action, and gives the joint before it if there is one.
    fn asides(&mut self, draft: &mut Draft) -> Option<Option<Joint>> {
        let mut is_adjacent = true;
        while !self.is_done() {
            if self.eat(",? as well; ,? too") || self.forgone().is_some() {
            } else if self.eat("to do|get|have|gain both") {
                draft.does_both = true;
            } else if self.eat("to do so|this|that|it; to use|activate this trigger?") {
                draft.is_obliged = true;
            } else if let Some(price) = (!draft.is_all_price()).then(|| self.price()).flatten() {
                draft.pay_first(price);
            } else if let Some(span) = self.duration() {
                draft.last_for(span).or((!is_adjacent).then_some(()))?;
            } else if let Some(when) =
                self.attempt(|cursor| cursor.expect(",?").and_then(|()| cursor.timing()))
            {
                draft.wait(when, self.is_first);
            } else if let Some(joint) = self.joint(draft) {
                return (!draft.does_both).then_some(Some(joint));
            } else {
                self.passage(draft)?;
                is_adjacent = false;
            }
        }
        Some(None)
    }

    /// "instead of taking a Complication" is something that nobody has to do.
    fn forgone(&mut self) -> Option<()> {
        self.attempt(|cursor| {
            cursor.expect(",? instead of taking|suffering; ,? rather than take|taking")?;
            cursor.held().map(drop)
        })
    }

    /// Only if an action follows it.
    fn joint(&mut self, draft: &mut Draft) -> Option<Joint> {
        let (joint, when) = self.attempt(|cursor| {
            let is_later = cursor.sees(",? and|but? then");
            let joint = cursor.pick(&[
                (",? in order to; to; ,? so that? you may|can", Joint::To),
                (",? and|but? then; ,? but; , and also", Joint::Then),
                (",? and", Joint::And),
                (",? or", Joint::Or),
                (",", Joint::Comma),
            ])?;
            let when = cursor.attempt(|cursor| {
                cursor.expect(",?").and_then(|()| cursor.timing()).inspect(|_| _ = cursor.eat(","))
            });
            let leads_on = cursor.could(|cursor| {
                (cursor.is_paid_for, cursor.referents.slots) = (true, Vec::new());
                cursor.eat("you? may|can? either");
                cursor.action()
            });
            // What follows a change to the dice with "then" follows the roll.
            let follows_dice = is_later
                && draft.when.is_none()
                && draft.pieces().any(|piece| {
                    piece.changes_pool()
                        && !piece.is_cost()
                        && piece.lasts.is_none_or(|it| it.is_one_roll())
                });
            leads_on.then_some((joint, when.or(follows_dice.then_some(Timing::Afterward))))
        })?;
        if let Some(when) = when {
            draft.settle_timing();
            draft.when = Some(when);
            return Some(Joint::Then);
        }
        Some(joint)
    }

    /// Passes over a condition, or some fiction.
    fn passage(&mut self, draft: &mut Draft) -> Option<()> {
        self.eat(",? but? only; ,");
        let (start, is_condition) = (self.at, self.starts_condition());
        let last = draft.links.last()?.clone();
        let pieces = || last.options.iter().flatten();
        let is_all_price = draft.is_all_price();
        let is_only_spent = draft.pieces().all(|it| matches!(it.does, Operation::Spend(_)));
        (is_condition || self.starts_fiction()).then_some(())?;
        self.at += 1;
        while !self.is_done()
            && !self.ends_passage(&self.words[start..self.at], is_condition, is_all_price, draft)
        {
            self.at += 1;
        }
        let words = &self.words[start..self.at];
        if is_condition {
            let is_on_a_part = draft.links.len() > 1
                && last.joint != Joint::To
                && (last.joint == Joint::Then
                    || (pieces().any(Piece::is_cost) && !words[0].is("when|whenever")));
            let mut after_commas = words.split(|it| it.is(",")).skip(1);
            let price = self.later_price(words);
            let hides_an_order = (1..words.len()).filter(|at| Some(at + 1) != price).any(|at| {
                let mut cursor = self.within(&words[at..]);
                cursor.eat("and|but|then")
                    && has_rule(cursor.rest())
                    && (cursor.sees("you? may|can? step|double|reroll|gain|spend|remove|add|take")
                        || cursor.could(Self::action))
            });
            (!is_on_a_part
                && !hides_an_order
                && after_commas.all(|it| {
                    !has_rule(it)
                        && !self
                            .within(it)
                            .could(|cursor| cursor.expect("or|and").and(cursor.traits()))
                }))
            .then_some(())?;
            return self.condition(words, draft);
        }
        let is_of_all = pieces().flat_map(Piece::mentions).any(|it| it.holding.1 == Which::Every);
        // "step up Fight for a crewmate" may be theirs.
        let is_for_another = pieces()
            .any(|it| it.whose == Target::Own && !matches!(it.does, Operation::Spend(_)))
            && self.within(words).could(|cursor| {
                cursor.expect("for").and(cursor.person()).filter(|it| it.is_asked())
            });
        // "a Complication inflicted by your shot" is not the user's, whoever's it is.
        let is_inflicted = pieces().flat_map(Piece::mentions).any(|it| it.whose == Target::Own)
            && (words.iter().any(|it| it.text.starts_with("inflict"))
                || self.within(words).sees("that|which? you cause|caused"));
        // "an Asset from an opponent's roll" stays on their sheet.
        let is_of_a_roll = pieces().any(|it| !it.mentions().is_empty())
            && (words[0].is("from|out")
                || (words[0].is("in")
                    && pieces().any(|it| matches!(it.does, Operation::Remove(_)))))
            && words.iter().any(|it| it.is("roll|action|attack"));
        // "an Asset that a crewmate is using" may be theirs.
        let is_anothers = pieces()
            .flat_map(Piece::mentions)
            .any(|it| !it.is_new && it.holding.0 == HoldingKind::Asset && it.whose != Target::Foe)
            && !words[0].is("to|for|against|when|in|on|at|during")
            && (0..words.len())
                .any(|at| self.within(&words[at..]).person().is_some_and(Target::is_asked));
        if is_of_a_roll || is_anothers {
            return None;
        }
        let is_purpose = is_all_price && words[0].is("to");
        // What is bought with the help of a trait is more than fiction.
        let names_a_trait = (1..words.len()).any(|at| {
            words[at].is("skill|attribute|distinction")
                || (words[at].is_capital && self.within(&words[at..]).could(Self::trait_name))
        });
        if is_purpose && names_a_trait && self.is_done() {
            return None;
        }
        draft.has_purpose |= is_purpose;
        (self.is_fiction(words, is_only_spent) && !is_of_all && !is_for_another && !is_inflicted)
            .then_some(())
    }

    /// "for a scene", after the `condition` "when you have lain still".
    fn sees_time_gone_by(&self, condition: &[Word]) -> bool {
        let is_perfect = condition.windows(2).any(|it| {
            it[0].is("have|has|had|haven't|hasn't|you've|they've")
                && !it[1].is("a|an|the|no|your|their|any|some|to|more|less|fewer")
        });
        let is_to_come = self.sees("for the|your rest|remainder|duration|next");
        let is_set_off = condition.last().is_some_and(|it| it.is(","));
        !is_set_off
            && (self.sees("for a|an|one whole|entire|full")
                || (is_perfect && self.sees("for") && !is_to_come))
    }

    fn ends_passage(
        &self,
        so_far: &'a [Word],
        is_condition: bool,
        is_all_price: bool,
        draft: &Draft,
    ) -> bool {
        let joint = self.clone().joint(&mut Draft::default());
        let causes = "force|make|allow|let|cause|have|get|ask|order|compel|convince|permit|enable|\
            gm|them|him|her|tries|attempts";
        let ends_in_person = |at| {
            self.within(&so_far[at..]).could(|cursor| cursor.person().filter(|_| cursor.is_done()))
        };
        let is_caused = || {
            so_far.iter().any(|it| it.is(causes))
                || (!is_condition && (1..so_far.len()).any(ends_in_person))
        };
        let resumes = match joint {
            Some(Joint::To) => is_all_price && !is_caused() && !has_rule(so_far),
            Some(Joint::Then) => true,
            Some(Joint::Or) => self.sees(","),
            Some(_) => !is_condition || self.sees(", and"),
            None => false,
        };
        let span = self.clone().duration().filter(|it| !is_condition || !it.is_one_roll());
        // "when you arm for the fight" is all condition.
        let span = span.filter(|_| !is_condition || !self.sees("for the fight|brawl|battle"));
        let span = span.filter(|_| !is_condition || !self.sees_time_gone_by(so_far));
        let is_lasting = span.is_some_and(|span| draft.clone().last_for(span).is_some());
        resumes
            || is_lasting
            || (!is_condition
                && (self.sees(CONDITIONS)
                    || self.sees("to do both")
                    || self.could(Self::price)
                    || self.could(Self::timing)))
    }
}

fn has_comma(words: &[Word]) -> bool {
    words.iter().any(|it| it.is(","))
}
