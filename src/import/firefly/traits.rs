//! Lines of traits: which kind each is, and what its brackets mean.

use super::{Reader, is_rated, skills, starts_with_standard};
use crate::{
    import::{
        entry::{Entry, Layout, entries, is_name_like},
        label::{Label, standard},
        markup::Line,
        pending::{Place, Reading},
        syntax::{self, split_once, words},
        trigger,
    },
    rules::{Die, Name, firefly::TraitKind},
};

impl Reader {
    /// A line of traits, or one that belongs to the trait above it.
    pub(super) fn traits(
        &mut self,
        listed: Option<TraitKind>,
        place: Place,
        line: &Line,
        text: &str,
        ahead: &[Line],
    ) -> Reading {
        let is_inline = matches!(place, Place::After(_));
        if !is_inline && self.is_trigger(line, text) {
            return self.trigger(line, text);
        }
        let is_under = |kind| {
            self.above().filter(|(it, depth)| it.kind == kind && line.depth > *depth).map(|it| it.0)
        };
        let skill = is_under(TraitKind::Skill)
            .map(|it| it.name.clone())
            .filter(|_| !starts_with_standard(text));
        let has_own_lines = !is_inline
            && ahead.iter().take(3).take_while(|it| !is_rated(&it.text)).any(is_of_distinction);
        let is_named = matches!(listed, Some(TraitKind::Distinction | TraitKind::Signature));
        let layout = match entries(text, Layout::Line, true)?
            .iter()
            .filter(|it| it.die.is_some())
            .count()
        {
            _ if is_inline && !trigger::mentions_rules(text) => Layout::List,
            0 if (is_named && line.bullet) || has_own_lines => Layout::One,
            1 if (is_named || has_own_lines) && !starts_with_standard(text) && !is_rated(text) => {
                Layout::One
            }
            _ => Layout::Line,
        };
        let entries = entries(text, layout, true)?;
        let first = entries.first()?;
        let is_distinction =
            has_own_lines && first.die.is_none_or(|die| die == Die::D8) && entries.len() == 1;
        let among_skills = entries
            .iter()
            .any(|it| standard(it.written_name).is_some_and(|it| it.0 == TraitKind::Skill));
        let kind = match listed {
            _ if skill.is_some()
                && matches!(listed, None | Some(TraitKind::Skill | TraitKind::Specialty)) =>
            {
                TraitKind::Specialty
            }
            Some(TraitKind::Attribute | TraitKind::Skill) | None if is_distinction => {
                TraitKind::Distinction
            }
            Some(TraitKind::Attribute)
                if !is_inline && self.sheet.of_kind(TraitKind::Attribute).count() >= 3 =>
            {
                TraitKind::Trait
            }
            Some(kind) => kind,
            None if among_skills => TraitKind::Skill,
            None => TraitKind::Trait,
        };
        let is_trait = match first.die {
            _ if is_inline || starts_with_standard(text) => true,
            // "Cabin 6" alone says too little.
            Some(_) if first.bare && kind == TraitKind::Trait && listed.is_none() => {
                entries.len() > 1 && first.is_rated()
            }
            Some(_) if listed.is_some() && (line.heading.is_some() || line.bullet) => {
                first.starts_rated()
            }
            Some(_) => first.is_rated(),
            // A description under a distinction is set deeper than it, or starts in the middle of a sentence.
            None => {
                let describes =
                    is_under(kind).is_some() || (listed.is_none() && !first.rest.is_empty());
                kind.usual_die().is_some()
                    && !describes
                    && !trigger::mentions_rules(text)
                    && entries.iter().all(|it| is_name_like(it.written_name))
            }
        };
        if !is_trait {
            // What follows belongs to this, whatever it is, and not to the trait before.
            self.above.take_if(|_| line.heading.is_some());
            return None;
        }
        let mut leftovers = Vec::new();
        let mut understood = false;
        for entry in &entries {
            let read = self.entry(
                kind,
                skill.as_ref().filter(|_| kind == TraitKind::Specialty),
                line,
                entry,
            );
            understood |= read.is_some();
            leftovers.extend(read.unwrap_or(vec![entry.whole.to_owned()]));
        }
        understood.then_some(leftovers)
    }

    fn entry(
        &mut self,
        listed: TraitKind,
        skill: Option<&Name>,
        line: &Line,
        entry: &Entry<'_>,
    ) -> Reading {
        let usual = standard(entry.written_name);
        if syntax::is_the_rest(entry.written_name) && entry.die == Some(Die::D4) {
            return Some(entry.leftover().into_iter().collect());
        }
        let (kind, name) = match usual {
            // "Specialties: Shoot (Rifles)", or "Shoot: Rifles".
            Some((TraitKind::Skill, skill)) if entry.die.is_none() => {
                let named = entry
                    .brackets
                    .iter()
                    .copied()
                    .chain((listed == TraitKind::Specialty).then_some(entry.rest));
                let named: Vec<&str> = named.filter(|it| !it.is_empty()).collect();
                let leftover = entry.leftover().filter(|_| listed != TraitKind::Specialty);
                let unread = named.iter().flat_map(|it| self.specialties(&skill, it));
                return (!named.is_empty()).then(|| unread.chain(leftover).collect());
            }
            Some(usual) => usual,
            None => (listed, entry.name()?),
        };
        let (name, die) = match ending_number(kind, entry) {
            Some(number) => (Name::new(&format!("{name} {number}")).ok()?, None),
            None => (name, entry.die.filter(|_| !entry.faulty)),
        };
        self.put(kind, name.clone(), die, skill.into_iter().cloned().collect())?;
        if skill.is_none() {
            self.above = Some((name.clone(), line.depth));
        }
        let mut leftovers = Vec::new();
        for bracket in &entry.brackets {
            match (kind, skills(bracket)) {
                (TraitKind::Skill, _) => leftovers.extend(self.specialties(&name, bracket)),
                (TraitKind::Specialty | TraitKind::Distinction, Some(skills)) => {
                    self.put(kind, name.clone(), None, skills)?
                }
                _ => leftovers.push(entry.remark(bracket)),
            }
        }
        let is_trigger = self.owner().is_some() && trigger::mentions_rules(entry.rest);
        if !(is_trigger && self.trigger(line, entry.rest).is_some()) {
            leftovers.extend(entry.leftover());
        }
        Some(leftovers)
    }

    /// Writes the specialties in a skill's brackets, and gives what is none.
    fn specialties(&mut self, skill: &Name, bracket: &str) -> Vec<String> {
        let labelled = split_once(bracket, ':')
            .filter(|(label, _)| Label::of(label) == Some(Label::Specialties));
        let Some(entries) =
            entries(labelled.map_or(bracket, |(_, names)| names), Layout::List, true)
        else {
            return vec![format!("{skill}: {bracket}")];
        };
        let unread = entries.iter().filter(|entry| {
            let is_history = entry.die.is_some()
                && ["was", "from", "up from", "formerly"].contains(&entry.written_name);
            let is_remark =
                Label::of(entry.written_name).is_some() || !entry.rest.is_empty() || is_history;
            let name = entry.name().filter(|_| {
                is_name_like(entry.written_name) && !is_remark && entry.brackets.is_empty()
            });
            name.and_then(|name| {
                self.put(TraitKind::Specialty, name, entry.die, vec![skill.clone()])
            })
            .is_none()
        });
        unread.map(|entry| format!("{skill}: {}", entry.whole)).collect()
    }
}

/// The 12 of the distinction "Veteran of Unit 12", which is no die as no distinction has that size.
fn ending_number(kind: TraitKind, entry: &Entry<'_>) -> Option<u16> {
    let die = entry.die.filter(|_| entry.bare)?;
    let is_legal = match kind {
        TraitKind::Distinction => die == Die::D8,
        TraitKind::Signature => matches!(die, Die::D6 | Die::D8),
        _ => true,
    };
    (!is_legal && entry.whole.starts_with(&format!("{} {}", entry.written_name, die.sides())))
        .then(|| die.sides())
}

/// Whether only a distinction has a line like this under it.
fn is_of_distinction(line: &Line) -> bool {
    let words = words(&line.text);
    Label::split(&line.text).is_some_and(|(label, ..)| label == Label::Highlights)
        || (trigger::mentions_rules(&line.text)
            && words.iter().any(|it| it == "d4")
            && words.iter().any(|it| it == "d8"))
}
