//! The GM's direct hand on a sheet: writing, stepping, renaming and erasing anything on it.

use super::{
    Addition, Asset, Boost, Duration, Event, GuideEntry, Modifier, OTHER_TRAITS, Piece, Play,
    Reading, Refusal, Rulebook, Sheet, SheetKey, Standing, Trait, TraitSet, Trigger,
    boost::effect_name,
};
use crate::table::{self, Die, Edit, Id, Name, Result, Role, Step, Text};

impl Play<'_, '_> {
    pub(super) fn write(&mut self, who: Id, entry: Addition) -> Result {
        match entry {
            Addition::Trait { set, name, die, skills } => {
                self.write_trait(who, set, name, die, skills)
            }
            Addition::OwnDie(die) => {
                self.sheet(who)?.die = Some(die);
                self.log_edit(who, Name::fixed("own die"), Edit::Written(Some(die)))
            }
            Addition::Asset(name, die) => {
                let lasts = self.asset(who, &name).map_or(Duration::Scene, |old| old.lasts);
                self.put_asset(who, Asset { name, die, lasts })
            }
            Addition::Episode(title) => {
                self.sheet(who)?.guide.push(GuideEntry { title: title.clone(), spent: false });
                self.log_edit(who, title, Edit::Written(None))
            }
        }
    }

    fn write_trait(
        &mut self,
        who: Id,
        set: Option<Name>,
        name: Name,
        die: Option<Die>,
        skills: Vec<Name>,
    ) -> Result {
        let role = self.cast.find(who)?.role();
        let book = self.book.clone();
        let old = self.sheet(who)?.find(&name).cloned();
        if old.as_ref().zip(set.as_ref()).is_some_and(|(old, set)| !old.set.is(set)) {
            return Err(table::Refusal::NameTaken(name));
        }
        let set = match set.or(old.as_ref().map(|old| old.set.clone())) {
            Some(set) => set,
            None => usual_set(&book, &name, role).ok_or_else(|| Refusal::NeedsSet(name.clone()))?,
        };
        let die = die
            .or(old.as_ref().map(|old| old.die))
            .or(book.set(&set).and_then(|set| set.die))
            .ok_or_else(|| Refusal::NeedsDie { set: set.clone() })?;
        let mut skills: Vec<Name> = skills.into_iter().map(|it| book.spelled(it)).collect();
        let name = match old {
            Some(old) => {
                skills = if skills.is_empty() { old.skills } else { skills };
                old.name
            }
            None if book.set(&set).is_some_and(TraitSet::is_common) => book.spelled(name),
            None => name,
        };
        self.put_trait(who, Trait { set, name, die, skills })
    }

    pub(super) fn put_trait(&mut self, who: Id, new: Trait) -> Result {
        let (name, die) = (new.name.clone(), new.die);
        self.sheet(who)?.put(new);
        self.log_edit(who, name, Edit::Written(Some(die)))
    }

    /// The trait of this name, as it is rolled if the sheet leaves it out.
    pub(super) fn trait_or_untrained(&mut self, who: Id, name: Name) -> Result<Trait> {
        let listed = self.sheet(who)?.find(&name).cloned();
        listed
            .or_else(|| self.book.untrained(&name))
            .ok_or(table::Refusal::NotOnSheet { who, name })
    }

    pub(super) fn step(&mut self, who: Id, part: SheetKey, step: Step) -> Result {
        let stepped = |die: Die| die.stepped(step).ok_or(Refusal::PastTheLadder(die));
        match (part, step) {
            (SheetKey::Complication(name), Step::Up) => {
                self.complication(who, &name)?;
                self.complicate(who, name, Die::D6)
            }
            (SheetKey::Complication(name), Step::Back) => self.ease_and_log(who, name),
            (SheetKey::Asset(name), _) => {
                let old = self.asset(who, &name)?;
                self.put_asset(who, Asset { die: stepped(old.die)?, ..old })
            }
            (SheetKey::Trait(name), _) => {
                let old = self.trait_or_untrained(who, name)?;
                self.put_trait(who, Trait { die: stepped(old.die)?, ..old })
            }
            (
                SheetKey::Trigger(_)
                | SheetKey::Effect(..)
                | SheetKey::EffectsOf(_)
                | SheetKey::HeroDie(_)
                | SheetKey::Episode(_),
                _,
            ) => Err(table::Refusal::Gone),
        }
    }

    pub(super) fn erase(&mut self, who: Id, part: SheetKey) -> Result {
        let (sheet, standing) = self.stats(who)?;
        let mut gone = Vec::new();
        let (name, found) = match &part {
            SheetKey::Trait(name) => {
                let is_its = |it: &mut Trigger| it.on.as_ref().is_some_and(|on| on.is(name));
                gone.extend(sheet.triggers.extract_if(.., is_its).map(|it| it.name));
                standing.last_pool.retain(|it| !it.is(name));
                (name.clone(), remove(&mut sheet.traits, |it| it.name.is(name)))
            }
            SheetKey::Trigger(name) => {
                gone.push(name.clone());
                (name.clone(), remove(&mut sheet.triggers, |it| it.name.is(name)))
            }
            SheetKey::EffectsOf(trigger) => return self.end_trigger(who, trigger),
            SheetKey::Effect(name, change) => (
                effect_name(if change.is_on_a_die() { "on" } else { "of" }, name),
                remove(&mut standing.boosts, |it| it.name.is(name) && it.change == *change),
            ),
            SheetKey::Episode(name) => {
                (name.clone(), remove(&mut sheet.guide, |it| it.title.is(name)))
            }
            SheetKey::Asset(name) => {
                (name.clone(), remove(&mut standing.assets, |it| it.name.is(name)))
            }
            SheetKey::Complication(name) => {
                (name.clone(), remove(&mut standing.complications, |it| it.name.is(name)))
            }
            SheetKey::HeroDie(die) => (
                Name::new(&format!("hero {die}"))?,
                remove(&mut standing.hero_dice, |it| it == die),
            ),
        };
        gone.iter().try_for_each(|trigger| self.forget_trigger(who, trigger))?;
        match part {
            _ if !found => Err(table::Refusal::NotOnSheet { who, name }),
            SheetKey::Complication(_) => {
                self.log_complication(who, name, None);
                Ok(())
            }
            _ => self.log_edit(who, name, Edit::Removed),
        }
    }

    pub(super) fn rename_part(&mut self, who: Id, part: SheetKey, to: Name) -> Result {
        if let SheetKey::Trigger(from) = &part {
            self.rename_effects(who, from, &to);
        }
        let (sheet, standing) = self.stats(who)?;
        let (from, mentions): (Name, Vec<&mut Name>) = match part {
            SheetKey::Trait(from) => (from, trait_mentions(sheet, standing)),
            SheetKey::Trigger(from) => {
                let used = standing.boosts.iter_mut().filter(|it| it.change == Modifier::Used);
                let names = sheet.triggers.iter_mut().map(|it| &mut it.name);
                (from, names.chain(used.map(|it| &mut it.name)).collect())
            }
            SheetKey::Episode(from) => {
                (from, sheet.guide.iter_mut().map(|it| &mut it.title).collect())
            }
            SheetKey::Asset(from) => {
                let names = standing.assets.iter_mut().map(|it| &mut it.name);
                (from, names.chain(boosted(&mut standing.boosts)).collect())
            }
            SheetKey::Complication(from) => {
                let names = standing.complications.iter_mut().map(|it| &mut it.name);
                (from, names.chain(boosted(&mut standing.boosts)).collect())
            }
            SheetKey::Effect(..) | SheetKey::EffectsOf(_) | SheetKey::HeroDie(_) => {
                return Err(table::Refusal::Gone);
            }
        };
        if mentions.into_iter().filter(|name| name.is(&from)).map(|name| *name = to.clone()).count()
            == 0
        {
            return Err(table::Refusal::NotOnSheet { who, name: from });
        }
        let recovery = self.table.roll.as_mut().and_then(|roll| roll.recovery.as_mut());
        if let Some(recovery) = recovery.filter(|it| it.who == who && it.complication.is(&from)) {
            recovery.complication = to.clone();
        }
        self.log_edit(who, from, Edit::Renamed(to))
    }

    /// Writes a trigger, in place of any of that name.
    pub(super) fn define(&mut self, who: Id, trigger: Trigger) -> Result {
        if self.book.is_prime() && trigger.is_hinder() {
            return Err(Refusal::HinderIsGiven.into());
        }
        let (name, reading) = (trigger.name.clone(), trigger.does.clone());
        self.put_trigger(who, trigger)?;
        if reading != Reading::default() {
            self.tx.log(Event::Read { who, name, reading });
        }
        Ok(())
    }

    pub(super) fn interpret(&mut self, who: Id, name: &Name, words: Option<Text>) -> Result {
        let sheet = super::member(self.cast, who)?.sheet;
        let old = sheet
            .trigger(name)
            .ok_or_else(|| table::Refusal::NotOnSheet { who, name: name.clone() })?;
        let is_corrected = words.is_some();
        let words = words.or(old.text.clone()).ok_or(Refusal::NoWords)?;
        let does = Reading { is_corrected, ..Reading::of(&words, sheet, &self.book) };
        let new = Trigger { does, ..old.clone() };
        self.define(who, new)
    }

    fn put_trigger(&mut self, who: Id, trigger: Trigger) -> Result {
        let name = trigger.name.clone();
        let old = self.sheet(who)?.trigger(&name);
        if old.is_some_and(|old| trigger.locked || old.does.clauses != trigger.does.clauses) {
            self.end_effects(who, &name);
        }
        let triggers = &mut self.sheet(who)?.triggers;
        match triggers.iter_mut().find(|old| old.name.is(&name)) {
            Some(old) => *old = trigger,
            None => triggers.push(trigger),
        }
        self.log_edit(who, name, Edit::Written(None))
    }

    pub(super) fn lock(&mut self, who: Id, name: &Name, locked: bool) -> Result {
        let old = self.sheet(who)?.trigger(name).cloned();
        match old.ok_or_else(|| table::Refusal::NotOnSheet { who, name: name.clone() })? {
            old if old.locked == locked => {
                Err(table::Refusal::Already(if locked { "locked" } else { "unlocked" }))
            }
            old => self.put_trigger(who, Trigger { locked, ..old }),
        }
    }

    /// As in making a character, a highlight steps its skill up.
    pub(super) fn highlight(&mut self, who: Id, name: &Name, skill: Name) -> Result {
        let skill = self.trait_or_untrained(who, skill)?;
        let mut traits = self.sheet(who)?.traits.iter_mut();
        let distinction =
            traits.find(|it| it.is_in(super::FireflySet::Distinction) && it.name.is(name));
        let highlights =
            &mut distinction.ok_or_else(|| Refusal::NotADistinction(name.clone()))?.skills;
        if highlights.contains(&skill.name) {
            return Err(table::Refusal::Already("highlighted there"));
        }
        highlights.push(skill.name.clone());
        self.put_trait(who, Trait { die: skill.die.up().unwrap_or(skill.die), ..skill })
    }

    pub(super) fn log_edit(&mut self, who: Id, name: Name, edit: Edit) -> Result {
        self.tx.log(table::Event::Sheet { who, name, edit });
        Ok(())
    }
}

/// The set of a new trait for which none is named.
fn usual_set(book: &Rulebook, name: &Name, role: Role) -> Option<Name> {
    let other = || Name::fixed(OTHER_TRAITS);
    match book.listed(name) {
        Some((set, _)) if set.open && matches!(role, Role::Minor | Role::Extra) => Some(other()),
        Some((set, _)) => Some(set.name.clone()),
        // Players are told the names of a GM character's skills, so none is made by a guess.
        None if !role.is_open() => Some(other()),
        None => book.open_set().map(|set| set.name.clone()),
    }
}

fn remove<T>(items: &mut Vec<T>, wanted: impl FnMut(&T) -> bool) -> bool {
    items.iter().position(wanted).map(|place| items.remove(place)).is_some()
}

/// The names of the dice that triggers have changed.
fn boosted(boosts: &mut [Boost]) -> impl Iterator<Item = &mut Name> {
    boosts.iter_mut().filter(|it| it.change.is_on_a_die()).map(|it| &mut it.name)
}

/// Every place where a trait's name can stand, so that a rename leaves no trigger pointing at
/// nothing.
fn trait_mentions<'a>(sheet: &'a mut Sheet, standing: &'a mut Standing) -> Vec<&'a mut Name> {
    let mut names: Vec<&mut Name> = standing.last_pool.iter_mut().collect();
    for boost in standing.boosts.iter_mut().filter(|it| it.change.is_on_a_die()) {
        names.push(&mut boost.name);
        if let Modifier::RolledAs(other) = &mut boost.change {
            names.push(other);
        }
    }
    for it in &mut sheet.traits {
        names.push(&mut it.name);
        names.extend(&mut it.skills);
    }
    for trigger in &mut sheet.triggers {
        names.extend(&mut trigger.on);
        names.extend(trigger.does.pieces_mut().flat_map(Piece::trait_names));
    }
    names
}
