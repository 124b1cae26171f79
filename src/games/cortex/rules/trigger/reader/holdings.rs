//! Complications, assets and specialties: whose, which and how large.
//!
//! Invariant: words in capitals before "Complication" or "Asset" are its name. Any others only
//! describe it, and the name is asked at the time.

use super::{
    asides::has_rule,
    cursor::Cursor,
    nouns::{Held, Noun},
    words::{QUOTED, Word},
};
use crate::{
    games::cortex::rules::{Holding, HoldingKind, Size, Slot, Target, Which},
    table::Name,
};

/// What may stand between the capitals of a name.
const IN_NAMES: &str = "of|the|in|on|a|an|to|for|and|with|at|my|by|from|'s|,|.";
/// What cannot be part of a description.
const NOT_ADJECTIVES: &str = "a|an|the|to|your|their|you|it|when|if|while|for|of|on|in|with|\
    from|that|step|take|gain|create|spend|is|are|has|by|as|into|each|every|all|two|three|no|not|\
    's|.|then|but|highest|largest|biggest|lowest|smallest|worst|instead|against";
const LONGEST_NAME: usize = 9;

impl Cursor<'_> {
    /// "a d8 Hunted Complication", "one of your Assets", "the asset Spare Key".
    pub fn held(&mut self) -> Option<Held> {
        let is_every = self.eat("all|every|each of?");
        let is_one_of = self.eat("one|any of; any one of");
        let mut whose = self.possessor();
        let is_definite = whose.is_none() && self.eat("the|that|this same?");
        let is_anyones = self.sees("any") && self.is_paid_for;
        let has_article = whose.is_some() || is_definite || self.eat("a|an|one|any|another");
        let mut die = self.die();
        if self.eat("banked? big damn hero die|dice; banked? bdh|hero die|dice") {
            let earlier = self.earlier(HoldingKind::Hero).filter(|_| is_definite);
            let size = die.map(Size::Die).unwrap_or_default();
            let new = Held { whose, kind: HoldingKind::Hero, which: None, size };
            let is_one = is_one_of || self.words[self.at - 1].is("die");
            return (has_article && is_one && !is_every).then(|| earlier.unwrap_or(new));
        }
        let is_head = |it: &Word| it.is("complication|complications|asset|assets|specialty");
        let length = self.rest().iter().take(LONGEST_NAME + 2).position(is_head)?;
        let (mut middle, head) = (&self.rest()[..length], &self.rest()[length]);
        self.at += length + 1;
        if let [before @ .., last] = middle
            && last.die().is_some()
        {
            (middle, die) = (before, last.die());
        }
        while let [first, after @ ..] = middle
            && !first.is_capital
            && (first.is("new|existing|temporary|free|current|single|own") || first.die().is_some())
        {
            (middle, die) = (after, die.or(first.die()));
        }
        let is_signature = middle.last().is_some_and(|it| it.is("signature"));
        middle = &middle[..middle.len() - usize::from(is_signature)];
        if let [only] = middle
            && only.is("ship")
            && !only.is_capital
        {
            (middle, whose) = (&[], Some(Target::Ship));
        }
        let kind = match &*head.text {
            "complication" | "complications" => HoldingKind::Complication,
            "specialty" => HoldingKind::Specialty,
            _ => HoldingKind::Asset,
        };
        let is_plural = head.is("complications|assets");
        let is_every = is_every || (is_plural && !is_one_of && whose.is_some());
        let mut name = self.title(middle)?;
        if (is_plural && !is_every && !is_one_of)
            || !(has_article || is_every || name.is_some() || die.is_some())
        {
            return None;
        }
        die = die.or_else(|| self.die());
        if name.is_none() {
            let is_called = self.eat(",? called|named");
            let may_follow = is_called || (middle.is_empty() && (is_definite || whose.is_some()));
            name = may_follow.then(|| self.trailing_name()).flatten();
            if is_called && name.is_none() {
                return None;
            }
        }
        self.eat("of your choice|choosing");
        if kind == HoldingKind::Asset && whose.is_none() {
            whose = self.attempt(Self::maker);
        }
        let size = die.map(Size::Die).or_else(|| self.size());
        let size =
            size.or_else(|| self.attempt(|cursor| cursor.examples().and_then(|()| cursor.size())));
        let size = size.unwrap_or_default();
        // One that is on the scene has no bearer, and a piece needs one.
        let places = "scene|location|area|room";
        let is_placed = self.sees(&format!("to|on|onto the|this|a {places}"))
            || matches!(middle, [only] if only.is(places));
        if is_placed && kind == HoldingKind::Complication {
            return None;
        }
        if size != Size::Usual && kind == HoldingKind::Asset {
            self.eat(",? instead of a? d6");
        }
        let which = match (name, self.earlier(kind)) {
            // Which of them a description takes in is the GM's to judge.
            _ if is_every => Some((middle.is_empty() && !is_signature).then_some(Which::Every)?),
            (Some(name), _) => Some(Which::Named(name)),
            (None, Some(same)) if is_definite => return Some(Held { size, ..same }),
            (None, _) => is_signature.then_some(Which::Asked(Slot::Signature)),
        };
        self.eat("in your|their|the dice? pool");
        let is_anyones = is_anyones && kind == HoldingKind::Complication && self.is_done();
        Some(Held { whose: whose.or(is_anyones.then_some(Target::Anyone)), kind, which, size })
    }

    /// Who has the asset "that a crewmate made", or that was "created by an opponent".
    fn maker(&mut self) -> Option<Target> {
        let made = "made|makes|created|creates|built|builds";
        let is_passive = self.eat(&format!("that|which? was|is? {made} by"));
        if !is_passive {
            self.eat("that|which");
        }
        let is_crew = self.sees("a|any|one crewmember");
        let person = self.person().filter(|it| it.is_asked())?;
        (is_passive || self.eat(&format!("has|have? just? {made}"))).then_some(())?;
        Some(if is_crew { Target::Ally } else { person })
    }

    fn earlier(&self, kind: HoldingKind) -> Option<Held> {
        self.referents.nouns.iter().rev().find_map(|it| match it {
            Noun::Held(it) if it.kind == kind => Some(it.clone()),
            _ => None,
        })
    }

    /// Passes over "(such as a forged pass)".
    fn examples(&mut self) -> Option<()> {
        self.expect(", such as; , like; , for example|instance ,?")?;
        let is_end = |at: &usize| {
            self.words[*at].is(",") && self.within(&self.words[at + 1..]).could(Self::size)
        };
        let end = (self.at..self.words.len()).find(is_end)?;
        (!has_rule(&self.words[self.at..end])).then(|| self.at = end + 1)
    }

    /// The name that these words give, if any; `None` if they are neither name nor description.
    fn title(&self, words: &[Word]) -> Option<Option<Name>> {
        let is_trait = |word: &Word| self.book.listed(&word.text).is_some();
        let is_sort = |it: &Word| {
            is_trait(it)
                || it.is("or|,")
                || ["-based", "-related"].iter().any(|end| it.text.ends_with(end))
        };
        let is_term = |it: &Word| it.is("pp|die|dice|jinx|jinxes") || it.die().is_some();
        let is_in_name =
            |it: &Word| !is_term(it) && (it.is_capital || it.is(IN_NAMES) || it.is("or"));
        match words {
            [] => Some(None),
            [only] if only.is(QUOTED) => self.name(words).map(Some),
            _ if words.iter().all(is_sort) && !words[words.len() - 1].is("or|,") => Some(None),
            // "your Fight and Hunted Complication" is two things.
            [first, second, ..]
                if is_trait(first) && second.is("and|to|for|,") && !second.is_capital =>
            {
                None
            }
            [first, .., last] | [first @ last]
                if first.is_capital
                    && (last.is_capital || last.is("."))
                    && words.iter().all(is_in_name) =>
            {
                // "a Hunted or Broke Complication" is a choice, which is made by naming one.
                if words.iter().any(|it| it.is("or")) {
                    Some(None)
                } else {
                    self.name(words).map(Some)
                }
            }
            _ => {
                let is_adjective = |it: &Word| !it.is_of_the_rules() && !it.is(NOT_ADJECTIVES);
                (words.iter().all(is_adjective) && !words[words.len() - 1].is("or|and|,"))
                    .then_some(None)
            }
        }
    }

    /// A name in quotes or capitals, with no word after it to say what it is.
    pub fn trailing_name(&mut self) -> Option<Name> {
        let rest = self.rest();
        let is_capital =
            |it: &Word| it.is_capital && it.die().is_none() && !it.is("pp|complication|asset");
        let length = if rest.first()?.is(QUOTED) {
            1
        } else {
            let run = rest
                .iter()
                .take(LONGEST_NAME)
                .take_while(|it| is_capital(it) || it.is("of|the|in|'s"));
            rest[..run.count()].iter().rposition(is_capital).filter(|_| is_capital(&rest[0]))? + 1
        };
        self.name(&rest[..length]).inspect(|_| self.at += length)
    }

    /// "at d8", "equal to your Know", "the same size as that Complication".
    pub fn size(&mut self) -> Option<Size> {
        let rated = self.attempt(|cursor| {
            cursor
                .eat(",? with a die? rating of; ,? rated|starting|sized at? a?; at|of|as|worth a?");
            cursor.die().inspect(|_| _ = cursor.eat("rating"))
        });
        rated.map(Size::Die).or_else(|| {
            self.attempt(|cursor| {
                cursor.eat(
                    ",? with|at|of a die? rating|size; ,? with|at a die; that|which is; rated",
                );
                cursor.expect(
                    ",? equal|equivalent in? size|rating? to; of|at|with? the same die? size|\
                     rating|type as; the size of; matching",
                )?;
                cursor.eat("the die? size|rating of");
                if cursor.eat("its normal|usual|original|full|current? die? rating|size") {
                    return cursor.size_of(cursor.referents.nouns.last()?.clone());
                }
                let noun = cursor.noun()?;
                cursor.eat("'s die? rating|size; 's die");
                cursor.size_of(noun)
            })
            .or_else(|| {
                self.attempt(|cursor| {
                    cursor.expect("of|at|with the? same|equal|that die? size|rating")?;
                    cursor
                        .size_of(cursor.referents.nouns.last()?.clone())
                        .filter(|_| !cursor.sees("as|to"))
                })
            })
        })
    }

    pub fn size_of(&mut self, noun: Noun) -> Option<Size> {
        match noun {
            Noun::Traits(Target::Own | Target::Ship, traits) => Some(Size::Of(traits)),
            Noun::Held(it) if it.which != Some(Which::Every) => {
                let (whose, model) = self.hold(&it, it.kind.slot_for_old(), self.subject)?;
                Some(Size::Like(whose, model))
            }
            _ => None,
        }
    }

    /// Gives a holding its bearer and, if it is to be asked for, a slot; "it" then means that one.
    pub fn hold(&mut self, held: &Held, slot: Slot, usual: Target) -> Option<(Target, Holding)> {
        let which = match &held.which {
            Some(which) => which.clone(),
            None if self.referents.slots.contains(&slot) => return None,
            None => {
                self.referents.slots.push(slot);
                Which::Asked(slot)
            }
        };
        let (whose, kind) = (held.whose.unwrap_or(usual), held.kind);
        let known =
            Held { whose: Some(whose), kind, which: Some(which.clone()), size: Size::Usual };
        self.referents.nouns.push(Noun::Held(known));
        Some((whose, Holding(kind, which)))
    }
}

impl HoldingKind {
    pub(super) fn slot_for_old(self) -> Slot {
        match self {
            Self::Complication => Slot::Eased,
            Self::Asset | Self::Specialty => Slot::Held,
            Self::Hero => Slot::Hero,
            Self::Stress => Slot::Track,
        }
    }

    pub(super) fn slot_for_new(self) -> Slot {
        if self == Self::Complication { Slot::Taken } else { Slot::Made }
    }
}
