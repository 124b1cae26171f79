//! Lines of traits: which kind each is, and what its brackets mean.

use super::{CortexReader, Set, Sets, TraitAbove, trigger::is_hinder, without_field};
use crate::{
    exchange::import::{
        field::Field::{self, *},
        list::{ALL_READ, Layout, Leftovers, ListItem, first_item, items, rated, read_each},
        markup::{BOLD, SourceLine},
        names::{is_name_like, is_prose, is_skill_name},
        stats::Passage,
        syntax::is_the_rest,
    },
    games::cortex::{FireflySet, HarmKind},
    table::{Die, Name, fold, lexer::Syntax, prose::is_secret_label},
};
use FireflySet::{Attribute, Distinction, Signature, Skill, Specialty};

impl CortexReader {
    pub(super) fn traits(&mut self, set: Option<Set>, passage: Passage) -> Leftovers {
        let Passage { is_inline, is_single, line, text, ahead, .. } = passage;
        if !is_inline && self.is_trigger(line, text) {
            return self.trigger(line, text);
        }
        let (sets, listed) = (&self.sets, set.as_ref().map(|set| set.kind));
        let is_prime = sets.book.is_prime();
        let text =
            &*with_specialties_bracketed(text, sets).unwrap_or_else(|| sets.with_dice_marked(text));
        let above = |kind| self.above.as_ref().filter(|it| it.kind == kind);
        let is_under = |kind| above(kind).filter(|it| line.depth > it.depth);
        // A mechanic may specialise in Engines, which is also a ship's attribute.
        let is_specialty = listed == Some(Specialty) || is_under(Skill).is_some();
        let is_standard = first_item(text, Layout::Described, true)
            .is_some_and(|it| !(is_specialty && sets.book.is_ship_trait(it.head)))
            && self.starts_with_standard(text);
        let skill = is_under(Skill).map(|it| it.name.clone()).filter(|_| !is_standard);
        // Only a distinction has such lines under it.
        let mut under =
            ahead.iter().take(3).map(|it| &it.text).take_while(|it| rated(it).is_none());
        let has_own_lines = !is_inline
            && under.any(|it| is_hinder(it) || matches!(Field::split(it), Some((Highlights, ..))));
        let is_named = matches!(listed, Some(Distinction | Signature));
        let layout =
            match items(text, Layout::Described, true)?.iter().flat_map(|it| it.die).count() {
                0 | 1 if is_single && is_named => Layout::One,
                _ if is_inline && !self.mentions_rules(text) => Layout::List,
                0 if (is_named && line.bullet) || has_own_lines => Layout::One,
                1 if (is_named || has_own_lines) && !is_standard && rated(text).is_none() => {
                    Layout::One
                }
                _ => Layout::Described,
            };
        let items = items(text, layout, true)?;
        let first = items.first()?;
        let is_distinction =
            has_own_lines && first.die.is_none_or(|die| die == Die::D8) && items.len() == 1;
        let among_skills = items.iter().any(|it| sets.is_standard(it.head, Skill));
        let is_full = !is_inline && !is_prime && self.sheet.of_kind(Attribute).count() >= 3;
        let kind = match listed {
            _ if skill.is_some() && matches!(listed, None | Some(Skill | Specialty)) => Specialty,
            Some(Attribute | Skill) | None if is_distinction => Distinction,
            Some(Attribute) if is_full => FireflySet::Trait,
            Some(kind) => kind,
            None if among_skills && !is_prime => Skill,
            None => FireflySet::Trait,
        };
        // A pack's own list is complete, so under its heading any other name starts something else.
        let is_complete =
            |set: &Set| sets.book.set(&set.name).is_some_and(|set| set.is_common() && !set.open);
        let set = match set.filter(|set| set.kind == kind) {
            Some(set) if is_prime && !is_inline && is_complete(&set) => {
                sets.of_kind(FireflySet::Trait)
            }
            Some(set) => set,
            None => sets.of_kind(kind),
        };

        let is_trait = match first.die {
            _ if is_full
                && sets.is_standard(first.head, Attribute)
                && self.sheet.find(first.head).is_none() =>
            {
                kind == Specialty
            }
            _ if is_inline || is_standard => true,
            // "Cabin 6" alone says too little.
            Some(_) if first.bare && kind == FireflySet::Trait && listed.is_none() => {
                items.len() > 1 && items.iter().all(ListItem::is_rated)
            }
            // Among skills, a heading starts something else.
            Some(_) if kind == Skill && line.outranks(Some(BOLD)) => false,
            Some(_) if listed.is_some() && (line.heading.is_some() || line.bullet) => {
                first.starts_rated()
            }
            Some(_) => first.is_rated(),
            None => {
                // A description is set deeper than its trait, is a sentence, or lacks the die.
                let lacks_die = |it: &TraitAbove| {
                    kind == Distinction && it.is_rated && !(has_own_lines && it.has_hinder)
                };
                let is_plain = !line.bullet && line.heading.is_none();
                let describes = is_under(kind).is_some()
                    || (listed.is_none() && !first.rest.is_empty())
                    || (is_plain
                        && above(kind).is_some_and(|it| is_prose(first.head) || lacks_die(it)));
                set.die.is_some()
                    && !describes
                    && !self.mentions_rules(text)
                    && !fold(text).contains("triggers")
                    && items.iter().all(|it| is_name_like(it.head))
            }
        };
        if !is_trait {
            // What follows belongs to this, whatever it is, and not to the trait before.
            self.above.take_if(|_| line.heading.is_some());
            return None;
        }
        self.has_cut_at_comma |= kind == Distinction
            && text.contains(',')
            && items.iter().rev().skip(1).any(|it| it.whole == it.head && !it.is_exact());
        let leftovers = read_each(&items, |it| {
            self.item(&set, skill.as_ref().filter(|_| kind == Specialty), line, it)
        });
        // Prime's rules are often listed after all the traits, and are not those of the last.
        self.above.take_if(|_| is_prime && (items.len() > 1 || is_inline && kind != Distinction));
        leftovers
    }

    fn item(
        &mut self,
        set: &Set,
        skill: Option<&Name>,
        line: &SourceLine,
        item: &ListItem,
    ) -> Leftovers {
        let (listed, book) = (set.kind, self.sets.book.clone());
        let usual = self
            .sets
            .standard(item.head)
            .filter(|_| !(listed == Specialty && book.is_ship_trait(item.head)));
        let is_harm = item.name().is_some_and(|name| self.known_harm(&name).is_some());
        if is_harm && usual.is_none() && listed == FireflySet::Trait && !item.is_exact() {
            return self.harm(HarmKind::Stress, item);
        }
        if is_the_rest(item.head) && !item.is_exact() && item.die == Some(Die::D4) {
            return Some(item.leftover().into_iter().collect());
        }
        let is_talk =
            matches!(listed, Skill | Attribute) && usual.is_none() && !is_skill_name(item.head);
        let (set, name) = match usual {
            _ if item.is_secret() || is_talk && !item.is_exact() => return None,
            // "Specialties: Shoot (Rifles)", or "Shoot: Rifles".
            Some((Set { kind: Skill, .. }, skill)) if item.die.is_none() => {
                let is_listed = listed == Specialty && !item.rest.is_empty();
                let named: Vec<_> =
                    item.brackets.iter().chain(is_listed.then_some(&item.rest)).collect();
                let unread = named.iter().flat_map(|it| self.specialties(&skill, it));
                return (!named.is_empty())
                    .then(|| unread.chain(item.leftover().filter(|_| !is_listed)).collect());
            }
            Some(usual) => usual,
            None => (set.clone(), item.name()?),
        };
        let kind = set.kind;
        // The 12 of "Veteran of Unit 12" is no die, as no distinction has that size.
        let is_odd = |&die: &Die| {
            item.bare
                && item.whole.starts_with(&format!("{name} {}", die.sides()))
                && (kind == Distinction || kind == Signature && die != Die::D6 && !book.is_prime())
                && die != Die::D8
        };
        let (name, die) = match item.die.filter(is_odd) {
            Some(die) => (Name::new(&format!("{name} {}", die.sides())).ok()?, None),
            None => (name, item.die.filter(|_| !item.faulty)),
        };
        self.put(&set, name.clone(), die, skill.into_iter().cloned().collect())?;
        if skill.is_none() {
            self.above = Some(TraitAbove {
                kind,
                name: name.clone(),
                depth: line.depth,
                is_rated: die.is_some(),
                has_hinder: false,
            });
        }
        let mut leftovers = Vec::new();
        for bracket in &item.brackets {
            match (kind, self.skills(bracket)) {
                (Skill, _) => leftovers.extend(self.specialties(&name, bracket)),
                (Specialty | Distinction, Some(skills)) => {
                    self.put(&set, name.clone(), None, skills)?
                }
                _ => leftovers.push(item.remark(bracket)),
            }
        }
        let is_trigger = self.owner().is_some() && self.mentions_rules(item.rest);
        if !(is_trigger && self.trigger(line, item.rest).is_some()) {
            leftovers.extend(item.leftover());
        }
        Some(leftovers)
    }

    /// Writes the specialties in a skill's brackets, and gives what is none.
    fn specialties(&mut self, skill: &Name, bracket: &str) -> Vec<String> {
        let read = |item: &ListItem| {
            let name = item.head;
            let is_history = item.die.is_some() && ["from", "up from", "formerly"].contains(&name);
            let is_plain = is_name_like(name)
                && Field::of(name).is_none()
                && !is_secret_label(name)
                && item.rest.is_empty()
                && item.brackets.is_empty();
            self.put(
                &self.sets.of_kind(Specialty),
                item.name().filter(|_| is_plain && !is_history)?,
                item.die,
                vec![skill.clone()],
            )
            .and(ALL_READ)
        };
        let unread = items(without_field(bracket, Specialties), Layout::List, true)
            .and_then(|it| read_each(&it, read));
        unread.unwrap_or(vec![bracket.into()]).iter().map(|it| format!("{skill}: {it}")).collect()
    }
}

/// "Know d8 | Old Maps d6; Tides d6" as "Know d8 (Old Maps d6; Tides d6)".
fn with_specialties_bracketed(text: &str, sets: &Sets) -> Option<String> {
    Syntax::Sheet.top_level(text).filter(|&(_, c)| "|/:-–—".contains(c)).take(3).find_map(
        |(at, mark)| {
            let (head, tail) = (&text[..at], &text[at + mark.len_utf8()..]);
            let skill = rated(head).filter(|it| it.whole == head.trim() && it.rest.is_empty())?;
            let is_specialty = |it: &ListItem| {
                (sets.standard(it.head).is_none() || sets.book.is_ship_trait(it.head))
                    && it.die.map_or(mark == '|', |die| die == Die::D6)
            };
            let is_due = sets.is_standard(skill.head, Skill)
                && items(tail, Layout::List, true)?.iter().all(is_specialty);
            is_due.then(|| format!("{head} ({tail})"))
        },
    )
}
