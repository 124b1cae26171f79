//! What a verb is done to: people, traits and other dice.
//!
//! Invariant: a trait is one that the rulebook lists or one on the sheet. Any other word is no trait, whatever
//! its capitals.

use super::{
    cursor::{Cursor, Referents},
    words::{self, QUOTED},
};
use crate::{
    games::cortex::rules::{
        HoldingKind, Size, Target, TraitSet, Traits, UnnamedDie, Which, singular,
    },
    table::{Die, Name},
};

const ALLIES: &str = "crewmember|crewmate|ally|friend|teammate|shipmate|companion|partner|patient";
const FOES: &str =
    "opponent|enemy|foe|target|attacker|adversary|victim|rival|gmc|npc|pursuer|opposition";
const PEOPLE: &str = "character|person|player|passenger";
const PRONOUN: &str = "it; that|the|this same? die";

#[derive(Clone, PartialEq)]
pub enum Noun {
    Traits(Target, Traits),
    Unnamed(Target, UnnamedDie),
    Held(Held),
}

/// A complication, an asset or a specialty.
#[derive(Clone, PartialEq)]
pub struct Held {
    /// `None` if the words do not say.
    pub whose: Option<Target>,
    pub kind: HoldingKind,
    /// `None` for one that is to be asked for, and has yet to be given a slot.
    pub which: Option<Which>,
    pub size: Size,
}

impl Cursor<'_> {
    pub fn die(&mut self) -> Option<Die> {
        self.peek()?.die().inspect(|_| self.at += 1)
    }

    /// "1 PP", "a Plot Point", "another PP".
    pub fn points(&mut self) -> Option<u32> {
        self.attempt(|cursor| {
            let is_another = cursor.eat("an additional|extra; a second; another");
            let count = cursor.pick(&[("1|one|a", 1), ("2|two", 2), ("3|three", 3)]);
            cursor.eat("more|additional|extra");
            cursor.eat("of your own?");
            cursor.expect("pp|point|points")?;
            count.or(is_another.then_some(1))
        })
    }

    pub fn person(&mut self) -> Option<Target> {
        let person = self.attempt(|cursor| {
            if cursor.eat("yourself|you or") {
                return cursor.person().map(|_| Target::Anyone);
            }
            if cursor.eat("them|they|him|her|he|she") {
                return cursor
                    .referents
                    .person
                    .or((!cursor.referents.is_lost).then_some(Target::Other));
            }
            let fixed = [
                ("your|the|this ship|boat|vessel", Target::Ship),
                ("anyone|anybody|someone|somebody else", Target::Other),
                ("anyone|anybody", Target::Anyone),
                ("someone|somebody; another 's", Target::Other),
                (
                    "a|another|any|one other? member of your|the crew; one of your|the crew",
                    Target::Ally,
                ),
                ("one of your fellow? allies|crewmates|crewmembers|friends", Target::Ally),
                ("one of your opponents|enemies|foes", Target::Foe),
            ];
            let before = cursor.at;
            if let Some(person) = cursor.pick(&fixed) {
                cursor.at -= usize::from(
                    cursor.words[before..cursor.at].last().is_some_and(|it| it.is("'s")),
                );
                return Some(person);
            }
            let is_definite = cursor.sees("the|that|this");
            let may_be_user = cursor.sees("a|any|one");
            cursor.expect("a|an|another|any|one|the|that|this|your")?;
            let may_be_user = !cursor.eat("other|fellow|different|allied") && may_be_user;
            cursor.eat("nearby|willing|chosen|single|injured|wounded|same|opposing");
            let person = if may_be_user && cursor.eat("crewmember|character") {
                Target::Anyone
            } else {
                cursor.pick(&[
                    (ALLIES, Target::Ally),
                    (FOES, Target::Foe),
                    (PEOPLE, Target::Other),
                ])?
            };
            Some(cursor.referents.person.filter(|_| is_definite).unwrap_or(person))
        })?;
        if person.is_asked() {
            self.referents.person = Some(person);
        }
        Some(person)
    }

    /// The first person of this sort that the sentence speaks of anywhere.
    pub fn mentions(&self, is_foe: bool) -> bool {
        let others = "someone|somebody|character|person";
        self.words.iter().any(|it| it.is(if is_foe { FOES } else { ALLIES }) || it.is(others))
    }

    /// "your", "their", "another Crewmember's".
    pub fn possessor(&mut self) -> Option<Target> {
        let of_person = |cursor: &mut Self| cursor.person().filter(|_| cursor.eat("'s"));
        let shared = self.attempt(|cursor| {
            cursor.expect("your|yours own? or")?;
            of_person(cursor).map(|_| Target::Anyone)
        });
        shared.or_else(|| self.attempt(of_person)).or_else(|| {
            self.attempt(|cursor| {
                if cursor.eat("your own?") {
                    Some(Target::Own)
                } else if cursor.eat("its") {
                    Some(Target::Ship)
                } else {
                    cursor.expect("his or her own?; their|his|her own?")?;
                    let subject = Some(cursor.subject).filter(|it| *it != Target::Own);
                    let known = subject.or(cursor.referents.person);
                    known.or((!cursor.referents.is_lost).then_some(Target::Other))
                }
            })
        })
    }

    /// In "step back Physical to double it", the die that changes is not the one that paid.
    pub fn pass_over_prices(&mut self) {
        let mut ahead = self.clone();
        while ahead.eat("step|up|back|down|or|and|double|make|set|raise|reduce|remove|ignore") {}
        let is_bought = self.is_paid_for && ahead.sees(PRONOUN);
        let Referents { nouns, prices, .. } = &mut self.referents;
        while is_bought && nouns.pop_if(|it| prices.contains(it)).is_some() {}
    }

    /// What "it" stands for, or else whatever is named.
    pub fn noun(&mut self) -> Option<Noun> {
        if let Some(Noun::Held(last)) = self.referents.nouns.last().cloned()
            && self.eat("a new one")
        {
            return Some(Noun::Held(Held { whose: None, which: None, ..last }));
        }
        if self.sees(PRONOUN) && !self.sees("the die that? you|they|lent") {
            let last = self.referents.nouns.last()?.clone();
            self.eat(PRONOUN);
            return Some(last);
        }
        let noun = self.attempt(Self::held).map(Noun::Held);
        noun.or_else(|| self.attempt(Self::unnamed_die))
            .or_else(|| self.traits().map(|(whose, traits)| Noun::Traits(whose, traits)))
    }

    /// "your Fight or Shoot die", "a Skill", "that Attribute".
    pub fn traits(&mut self) -> Option<(Target, Traits)> {
        self.attempt(|cursor| {
            cursor.eat("either");
            let is_one_of = cursor.eat("one|any of");
            let whose = cursor.possessor();
            let is_definite = whose.is_none() && cursor.eat("the|that|this same?");
            let is_any = whose.is_none() && !is_definite && cursor.eat("a|an|any|one one|other?");
            let found = match cursor.set() {
                Some((_, is_plural)) if is_plural && !is_one_of => return None,
                Some((set, _)) => cursor.any_trait(whose, set, is_definite)?,
                None if is_any => return None,
                None => (whose.unwrap_or(cursor.subject), Traits::OneOf(cursor.trait_names()?)),
            };
            cursor.eat(
                "'s? normal|usual|original|full|current? die rating|size|type?; 's? normal|\
                usual|original? rating",
            );
            cursor.eat("of your choice|choosing");
            Some(found)
        })
    }

    /// "skill" or "skills", with whether it is the plural. Firefly's other sets are holdings.
    fn set(&mut self) -> Option<(Name, bool)> {
        let book = self.book;
        let sets = book.sets.iter().filter(|it| book.is_prime() || it.is_common() || it.hinder);
        let mut forms =
            sets.flat_map(|it| [(it, singular(&it.name), false), (it, it.name.to_string(), true)]);
        let (length, set, is_plural) = forms.find_map(|(set, words, is_plural)| {
            Some((self.length_of_name(&words)?, set, is_plural))
        })?;
        self.at += length;
        Some((set.name.clone(), is_plural))
    }

    /// How many words spell this name, if they come next.
    pub fn length_of_name(&self, name: &str) -> Option<usize> {
        let (first, rest) = (self.peek()?, self.rest());
        // Most names are one plain word, which needs no splitting.
        if name.bytes().all(|byte| byte.is_ascii_alphabetic())
            && name.eq_ignore_ascii_case(&first.text)
        {
            return Some(1);
        }
        let may_fit = !name.is_ascii()
            || !name.starts_with(char::is_alphabetic)
            || first.text.starts_with(&name[..1].to_lowercase());
        let own = may_fit.then(|| words::split(name))?;
        let fits = rest.len() >= own.len() && own.iter().zip(rest).all(|(a, b)| a.text == b.text);
        (fits && !own.is_empty()).then_some(own.len())
    }

    fn any_trait(
        &self,
        whose: Option<Target>,
        set: Name,
        is_definite: bool,
    ) -> Option<(Target, Traits)> {
        let mut earlier = self.referents.nouns.iter().rev().filter_map(|it| match it {
            Noun::Traits(whose, traits) => Some((*whose, traits.clone())),
            _ => None,
        });
        let is_of_kind = |traits: &Traits| match traits {
            Traits::AnyOf(other) => *other == set,
            Traits::OneOf(names) => names.iter().all(|name| {
                let written = self.sheet.find(name).map(|it| &it.set);
                written.or(self.book.listed(name).map(|(set, _)| &set.name)) == Some(&set)
            }),
        };
        match earlier.find(|(_, it)| is_of_kind(it)) {
            Some(same) if is_definite => Some(same),
            // A second one would be taken for the first.
            Some((_, Traits::AnyOf(_))) => None,
            _ if is_definite && self.referents.is_lost => None,
            _ => Some((whose.unwrap_or(self.subject), Traits::AnyOf(set))),
        }
    }

    /// "Fight", "Fight or your Shoot", "Fight, Know, or Sneak".
    fn trait_names(&mut self) -> Option<Vec<Name>> {
        let mut names = vec![self.trait_name()?];
        let more = self.attempt(|cursor| {
            let mut more = Vec::new();
            while let Some(name) =
                cursor.attempt(|cursor| cursor.expect(", your?").and_then(|()| cursor.trait_name()))
            {
                more.push(name);
            }
            let first = cursor.attempt(|cursor| {
                cursor.expect(",? or your?").and_then(|()| cursor.trait_name())
            })?;
            more.push(first);
            while let Some(name) = cursor
                .attempt(|cursor| cursor.expect("or your?").and_then(|()| cursor.trait_name()))
            {
                more.push(name);
            }
            Some(more)
        });
        names.extend(more.into_iter().flatten());
        Some(names)
    }

    pub fn trait_name(&mut self) -> Option<Name> {
        let (first, rest) = (self.peek()?, self.rest());
        let written = self.sheet.traits.iter().map(|it| &it.name);
        let listed = self.book.sets.iter().flat_map(TraitSet::listed);
        let known =
            listed.chain(written).filter_map(|name| Some((self.length_of_name(name)?, name)));
        let is_known = |it: &Name| self.sheet.find(it).is_some() || self.book.listed(it).is_some();
        let (length, name) = match known.max_by_key(|it| it.0) {
            _ if first.is(QUOTED) => (1, self.name(&rest[..1]).filter(is_known)?),
            Some((length, name)) => (length, name.clone()),
            None => (1, self.book.listed("Engines").filter(|_| first.is("engine"))?.1.clone()),
        };
        self.at += length;
        if !self.eat("signature asset; specialty") {
            self.set();
        }
        self.attempt(|cursor| {
            cursor.expect("die|dice").filter(|()| !cursor.sees("rating|size|type"))
        });
        Some(name)
    }

    fn unnamed_die(&mut self) -> Option<Noun> {
        let mut whose = self.possessor().or_else(|| self.eat("the|a").then_some(self.subject))?;
        let die = self.pick(&[
            ("largest|biggest|highest|highest-rated|best rated? die", UnnamedDie::Largest),
            ("smallest|lowest|lowest-rated rated? die", UnnamedDie::Smallest),
            (
                "lent|loaned die; die that? you lend|lent|loan them|him|her?; die you are? lending",
                UnnamedDie::Lent,
            ),
            ("borrowed die; die that? they lend|lent you?; die lent to you", UnnamedDie::Borrowed),
        ])?;
        let of_pool = self.attempt(|cursor| {
            cursor.expect("in|of")?;
            let whose = cursor.possessor().or_else(|| cursor.eat("the|a|that").then_some(whose))?;
            cursor.expect("dice? pool|roll").map(|()| whose)
        });
        whose = of_pool.unwrap_or(whose);
        Some(Noun::Unnamed(whose, die))
    }
}
