//! What the lines of a Firefly sheet mean.

mod traits;

use super::{
    block,
    entry::{Entry, Layout, entries, is_name_like},
    label::{Label, standard},
    markup::Line,
    pending::{Place, Reading},
    syntax::{self, any_die, pieces, split_once},
    trigger,
};
use crate::rules::{
    Die, Name, Role, Stats,
    firefly::{
        Asset, Boost, Complication, Duration, GuideEntry, SHIP_ATTRIBUTES, Sheet, Standing, Trait,
        TraitKind, Trigger,
    },
    limits,
};

#[derive(Default)]
pub struct Reader {
    pub sheet: Sheet,
    pub standing: Standing,
    pub points: Option<u32>,
    /// What the extras of one mob have in common.
    pub mob: Option<Name>,
    /// The trait that lines set under it belong to, and how deep it is set.
    above: Option<(Name, usize)>,
}

impl Reader {
    pub fn knows(label: Label) -> bool {
        use Label::*;
        kind(label).is_some()
            || [
                Highlights,
                Triggers,
                Assets,
                Complications,
                Boosts,
                HeroDice,
                Points,
                Guide,
                Callback,
                OwnDie,
                Mob,
            ]
            .contains(&label)
    }

    pub fn read(&mut self, place: Place, line: &Line, text: &str, ahead: &[Line]) -> Reading {
        match place.label() {
            Some(Label::Triggers)
                if place == Place::After(Label::Triggers)
                    || self.is_trigger(line, text)
                    || !is_rated(text) =>
            {
                return self.trigger(line, text);
            }
            Some(Label::Triggers) | None => return self.traits(None, place, line, text, ahead),
            Some(label) if kind(label).is_some() => {
                return self.traits(kind(label), place, line, text, ahead);
            }
            // A list with no heading of its own may follow any other.
            Some(_) if matches!(place, Place::Under(_)) && starts_with_standard(text) => {
                return self.traits(None, place, line, text, ahead);
            }
            Some(Label::Highlights) if is_rated(text) && matches!(place, Place::Under(_)) => {
                return self.traits(None, place, line, text, ahead);
            }
            Some(Label::Highlights) => self.highlight(text)?,
            Some(Label::Points) => {
                self.points = Some(syntax::number(text).filter(|&it| it <= limits::POINTS)?)
            }
            Some(Label::OwnDie) => {
                self.sheet.die = Some(any_die(text).filter(|_| self.sheet.die.is_none())?)
            }
            Some(Label::Mob) => self.mob = Some(syntax::name(text)?),
            Some(Label::Callback) => {
                self.standing.called_back = text.eq_ignore_ascii_case("made").then_some(true)?
            }
            Some(Label::HeroDice) => {
                let dice = text.split([' ', ',', ';']).filter(|word| !word.is_empty()).map(any_die);
                self.standing.hero_dice.extend(dice.collect::<Option<Vec<Die>>>()?);
            }
            Some(label) if Self::knows(label) => {
                let layout =
                    if matches!(place, Place::After(_)) { Layout::List } else { Layout::Line };
                let entries =
                    entries(text, layout, label != Label::Guide && label != Label::Boosts)?;
                let is_prose = layout == Layout::Line
                    && !entries.iter().all(|it| is_name_like(it.written_name));
                let mut read = |entry: &Entry<'_>| {
                    self.in_play(label, entry).unwrap_or(vec![entry.whole.to_owned()])
                };
                return (!is_prose).then(|| entries.iter().flat_map(&mut read).collect());
            }
            Some(_) => return None,
        }
        Some(Vec::new())
    }

    /// Writes a trait. A second mention may add to the first, but never changes it.
    pub fn put(
        &mut self,
        kind: TraitKind,
        name: Name,
        die: Option<Die>,
        skills: Vec<Name>,
    ) -> Option<()> {
        match self.sheet.traits.iter_mut().find(|old| old.name.is(&name)) {
            Some(old) if old.kind == kind && die.is_none_or(|die| die == old.die) => {
                let new: Vec<Name> =
                    skills.into_iter().filter(|skill| !old.skills.contains(skill)).collect();
                old.skills.extend(new);
            }
            Some(_) => return None,
            None => {
                self.sheet.traits.push(Trait { kind, name, die: die.or(kind.usual_die())?, skills })
            }
        }
        Some(())
    }

    pub fn put_trigger(&mut self, new: Trigger) {
        let name = new.name.numbered(|name| self.sheet.trigger(name).is_some());
        self.sheet.triggers.push(Trigger { name, ..new });
    }

    /// A new part of the sheet begins, so nothing more belongs to the trait above.
    pub fn turn_page(&mut self) {
        self.above = None;
    }

    pub fn longest_list(&self) -> usize {
        let Self { sheet, standing, .. } = self;
        let of_sheet = [sheet.traits.len(), sheet.triggers.len()];
        let of_standing =
            [standing.assets.len(), standing.complications.len(), standing.boosts.len()];
        let highlights = sheet.traits.iter().map(|it| it.skills.len());
        of_sheet.into_iter().chain(of_standing).chain(highlights).max().unwrap_or(0)
    }

    /// What a sheet that does not say looks like.
    pub fn role(&self, kind: super::ImportKind) -> Role {
        let attributes: Vec<&Trait> = self.sheet.of_kind(TraitKind::Attribute).collect();
        match attributes[..] {
            [_, ..] if attributes.iter().all(|it| SHIP_ATTRIBUTES.contains(&&*it.name)) => {
                Role::Ship
            }
            [] if kind == super::ImportKind::Npc
                && self.sheet.traits.is_empty()
                && self.sheet.die.is_some() =>
            {
                Role::Extra
            }
            [] if kind == super::ImportKind::Npc => Role::Minor,
            _ => Role::Player,
        }
    }

    pub fn stats(&self, name: &Name, role: Role, is_stated: bool) -> Stats {
        let mut sheet = self.sheet.clone();
        // Only an extra is a die; anyone else with one beside their name has it as a trait.
        let has_room = sheet.find(name).is_none() && sheet.traits.len() < limits::LIST;
        if let Some(die) = sheet.die.take_if(|_| role == Role::Minor && has_room && !is_stated) {
            sheet.traits.insert(0, Trait::new(TraitKind::Trait, name.clone(), die));
        }
        let points = self.points.unwrap_or(Standing::new(role).points);
        Stats::Firefly { sheet, standing: Standing { points, ..self.standing.clone() } }
    }

    fn highlight(&mut self, text: &str) -> Option<()> {
        let owner =
            self.above().filter(|(it, _)| it.kind == TraitKind::Distinction)?.0.name.clone();
        let entries = entries(text, Layout::List, false)?;
        let name = |it: &Entry<'_>| {
            let is_plain =
                it.rest.is_empty() && it.brackets.is_empty() && is_name_like(&it.name()?);
            it.name().filter(|_| is_plain)
        };
        let named = entries.iter().map(name).collect::<Option<Vec<Name>>>()?;
        let skills = named
            .iter()
            .flat_map(|it| skills(&it.replace(" and ", ", ")).unwrap_or(vec![it.clone()]));
        self.put(TraitKind::Distinction, owner, None, skills.collect())
    }

    fn is_trigger(&self, line: &Line, text: &str) -> bool {
        let (text, mark) = trigger::unmarked(line, text);
        let first = block::rated(text).filter(|it| !trigger::mentions_rules(it.written_name));
        let is_named_under =
            self.above().is_some_and(|(_, depth)| line.bullet && line.depth > depth)
                && split_once(text, ':').is_some_and(|(name, _)| is_name_like(name));
        let is_trait =
            first.is_some_and(|it| !it.written_name.to_lowercase().starts_with("spend "));
        self.owner().is_some()
            && !is_trait
            && (mark.is_some() || is_named_under || trigger::mentions_rules(text))
    }

    fn trigger(&mut self, line: &Line, text: &str) -> Reading {
        let (text, unlocked) = trigger::unmarked(line, text);
        let new = trigger::read(text, self.owner())?;
        if !trigger::is_built_in(&new) || text.contains("(on ") {
            self.put_trigger(Trigger { locked: new.locked || unlocked == Some(false), ..new });
        }
        Some(Vec::new())
    }

    /// Takes an asset, a complication, a trigger's lasting effect or an episode.
    fn in_play(&mut self, label: Label, entry: &Entry<'_>) -> Reading {
        let (name, die, standing) =
            (entry.name()?, entry.die.unwrap_or(Die::D6), &mut self.standing);
        let tags: Vec<String> =
            entry.brackets.iter().flat_map(|it| pieces(it)).map(str::to_lowercase).collect();
        match (label, &tags.iter().map(String::as_str).collect::<Vec<_>>()[..]) {
            (Label::Assets, tags @ ([] | [_])) if standing.asset(&name).is_none() => {
                let lasts =
                    tags.first().map_or(Some(Duration::Episode), |word| trigger::span(word))?;
                standing.assets.push(Asset { name, die, lasts });
            }
            (Label::Complications, [] | ["tried"])
                if die > Die::D4 && standing.complication(&name).is_none() =>
            {
                standing.complications.push(Complication { name, die, tried: !tags.is_empty() });
            }
            (Label::Boosts, [change, span]) => {
                standing.boosts.push(Boost {
                    name,
                    change: trigger::change(change)?,
                    lasts: trigger::span(span)?,
                });
            }
            (Label::Guide, [] | ["spent"]) => {
                self.sheet.guide.push(GuideEntry { title: name, spent: !tags.is_empty() })
            }
            _ => return None,
        }
        self.above = None;
        Some(entry.leftover().into_iter().collect())
    }

    fn above(&self) -> Option<(&Trait, usize)> {
        let (name, depth) = self.above.as_ref()?;
        Some((self.sheet.find(name)?, *depth))
    }

    /// The trait above, if it is of a kind that has triggers.
    fn owner(&self) -> Option<Name> {
        let (above, _) = self.above()?;
        matches!(above.kind, TraitKind::Distinction | TraitKind::Signature | TraitKind::Trait)
            .then(|| above.name.clone())
    }
}

pub fn kind(label: Label) -> Option<TraitKind> {
    let labels = [
        Label::Attributes,
        Label::Skills,
        Label::Specialties,
        Label::Distinctions,
        Label::Signatures,
        Label::Traits,
    ];
    labels.into_iter().zip(TraitKind::ALL).find(|&(it, _)| it == label).map(|(_, kind)| kind)
}

/// The skills that a bracket names, if that is all that it does. One of the table's own is in quotes.
fn skills(bracket: &str) -> Option<Vec<Name>> {
    let labelled =
        split_once(bracket, ':').filter(|(label, _)| Label::of(label) == Some(Label::Highlights));
    let skill = |piece: &str| {
        standard(piece).map(|(_, name)| name).or_else(|| Name::new(&syntax::unquote(piece)?).ok())
    };
    pieces(labelled.map_or(bracket, |(_, skills)| skills)).into_iter().map(skill).collect()
}

fn is_rated(text: &str) -> bool {
    block::rated(text).is_some()
}

fn starts_with_standard(text: &str) -> bool {
    let first = entries(text, Layout::Line, true).and_then(|all| all.into_iter().next());
    first.is_some_and(|it| {
        standard(it.written_name).is_some() && (it.die.is_some() || !it.brackets.is_empty())
    })
}
