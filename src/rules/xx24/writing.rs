//! The GM's direct hand on a sheet: writing, renaming and erasing anything on it.

use super::{Defence, Entry, Event, Function, Item, Part, Play, Refusal, Sheet, Standing, making};
use crate::rules::{self, Die, Edit, Id, Name, Rule};

impl Play<'_, '_> {
    pub(super) fn write(&mut self, who: Id, entry: Entry) -> Rule {
        let sheet = self.sheet(who)?;
        let mut written = None;
        let name = match entry {
            Entry::Skill(_, die) if die < Die::D8 => return Err(Refusal::SkillTooSmall.into()),
            Entry::Skill(name, die) => {
                sheet.put_skill(name.clone(), die);
                written = Some(die);
                name
            }
            Entry::Item(name, tags) => match (sheet.items.iter_mut().find(|old| old.name.is(&name)), tags) {
                // New tags for an item that is there replace the old ones, and leave its wear alone.
                (Some(old), Some(tags)) => {
                    let new = Item::new(old.name.clone(), tags);
                    *old = Item { damage: old.damage, supply: new.supply.and(old.supply.or(new.supply)), ..new };
                    name
                }
                _ => sheet.carry(Item::new(name.clone(), tags.unwrap_or_default().or(making::usual_tags(&name)))),
            },
            Entry::Behaviour(text) => {
                sheet.behaviour = Some(text);
                Name::fixed("behaviour")
            }
            Entry::Quirk(text) => {
                sheet.quirk = Some(text);
                Name::fixed("quirk")
            }
            Entry::Trait(name) => list(&mut sheet.traits, name, |it| it, |name| name)?,
            Entry::Risk(name) => list(&mut sheet.risks, name, |it| it, |name| name)?,
            Entry::Defence(name) => {
                list(&mut sheet.defences, name, |it| &it.name, |name| Defence { name, broken: false })?
            }
            Entry::Function(name) => {
                list(&mut sheet.functions, name, |it| &it.name, |name| Function { name, upgrades: Vec::new() })?
            }
        };
        self.run.log(rules::Event::Sheet { who, name, edit: Edit::Written(written) });
        Ok(())
    }

    pub(super) fn erase(&mut self, who: Id, part: Part) -> Rule {
        let (sheet, standing) = self.stats(who)?;
        let before = (sheet.clone(), standing.clone());
        let name = part.name();
        match &part {
            Part::Skill(_) => sheet.skills.retain(|it| !it.name.is(&name)),
            Part::Item(_) => sheet.items.retain(|it| !it.name.is(&name)),
            Part::Trait(_) => sheet.traits.retain(|it| !it.is(&name)),
            Part::Behaviour => sheet.behaviour = None,
            Part::Quirk => sheet.quirk = None,
            Part::Defence(_) => sheet.defences.retain(|it| !it.name.is(&name)),
            Part::Risk(_) => sheet.risks.retain(|it| !it.is(&name)),
            Part::Function(_) => sheet.functions.retain(|it| !it.name.is(&name)),
            Part::Upgrade(_) => sheet.functions.iter_mut().for_each(|it| it.upgrades.retain(|it| !it.is(&name))),
            Part::Hindrance(_) => standing.hindrances.retain(|it| !it.name.is(&name)),
        }
        if before.0 == *sheet && before.1 == *standing {
            return Err(rules::Refusal::NotOnSheet { who, name });
        }
        match part {
            Part::Hindrance(_) => self.run.log(Event::Healed { who, name }),
            _ => self.run.log(rules::Event::Sheet { who, name, edit: Edit::Removed }),
        }
        Ok(())
    }

    pub(super) fn relabel(&mut self, who: Id, part: Part, to: Name) -> Rule {
        let (sheet, standing) = self.stats(who)?;
        let from = part.name();
        let found = names_like(&part, sheet, standing).into_iter().find(|name| name.is(&from));
        *found.ok_or_else(|| rules::Refusal::NotOnSheet { who, name: from.clone() })? = to.clone();
        self.run.log(rules::Event::Sheet { who, name: from, edit: Edit::Renamed(to) });
        Ok(())
    }
}

impl Part {
    pub fn name(&self) -> Name {
        match self {
            Self::Behaviour => Name::fixed("behaviour"),
            Self::Quirk => Name::fixed("quirk"),
            Self::Skill(name)
            | Self::Item(name)
            | Self::Trait(name)
            | Self::Defence(name)
            | Self::Risk(name)
            | Self::Function(name)
            | Self::Upgrade(name)
            | Self::Hindrance(name) => name.clone(),
        }
    }
}

/// Adds to a list of named things, unless the name is there already.
fn list<T>(items: &mut Vec<T>, name: Name, name_of: fn(&T) -> &Name, make: fn(Name) -> T) -> Rule<Name> {
    if items.iter().any(|it| name_of(it).is(&name)) {
        return Err(rules::Refusal::NameTaken(name));
    }
    items.push(make(name.clone()));
    Ok(name)
}

fn names_like<'a>(part: &Part, sheet: &'a mut Sheet, standing: &'a mut Standing) -> Vec<&'a mut Name> {
    match part {
        Part::Skill(_) => sheet.skills.iter_mut().map(|it| &mut it.name).collect(),
        Part::Item(_) => sheet.items.iter_mut().map(|it| &mut it.name).collect(),
        Part::Trait(_) => sheet.traits.iter_mut().collect(),
        Part::Defence(_) => sheet.defences.iter_mut().map(|it| &mut it.name).collect(),
        Part::Risk(_) => sheet.risks.iter_mut().collect(),
        Part::Function(_) => sheet.functions.iter_mut().map(|it| &mut it.name).collect(),
        Part::Upgrade(_) => sheet.functions.iter_mut().flat_map(|it| &mut it.upgrades).collect(),
        Part::Hindrance(_) => standing.hindrances.iter_mut().map(|it| &mut it.name).collect(),
        Part::Behaviour | Part::Quirk => Vec::new(),
    }
}
