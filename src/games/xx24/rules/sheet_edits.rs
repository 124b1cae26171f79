//! The GM's direct hand on a sheet: writing, renaming and erasing anything on it.

use super::{
    Ability, Addition, Defence, Event, Function, Item, Play, Refusal, Sheet, SheetKey, Standing,
};
use crate::table::{self, Die, Edit, Id, Name, Result, Text};

impl Play<'_, '_> {
    pub(super) fn write(&mut self, who: Id, entry: Addition) -> Result {
        let packs = self.table.packs.clone();
        let sheet = self.sheet(who)?;
        let mut written = None;
        let name = match entry {
            Addition::Skill(_, die) if die < Die::D8 => return Err(Refusal::SkillTooSmall.into()),
            Addition::Skill(name, die) => {
                let name = packs.skill_spelling(name);
                sheet.put_skill(name.clone(), die);
                written = Some(die);
                name
            }
            Addition::Item(name, tags) => {
                match (sheet.items.iter_mut().find(|old| old.name.is(&name)), tags) {
                    // New tags for an item that is there replace the old ones, and leave its wear,
                    // its number, its description and its upgrades alone.
                    (Some(old), Some(tags)) => {
                        let new = Item::new(old.name.clone(), tags);
                        *old = Item {
                            damage: old.damage,
                            quantity: new.quantity.or(old.quantity),
                            text: old.text.take(),
                            upgrades: std::mem::take(&mut old.upgrades),
                            supply: new.supply.and(old.supply.or(new.supply)),
                            ..new
                        };
                        name
                    }
                    (_, tags) => sheet.carry(Item::new(
                        name.clone(),
                        tags.unwrap_or_default().or(packs.usual_tags(&name)),
                    )),
                }
            }
            Addition::Ability(new) => {
                let name = new.name.clone();
                match sheet.abilities.iter_mut().find(|old| old.name.is(&name)) {
                    Some(old) if new.uses.is_some() => {
                        (old.uses, old.refresh) = (new.uses, new.refresh)
                    }
                    Some(_) => return Err(table::Refusal::NameTaken(name)),
                    None => {
                        sheet.abilities.push(match packs.ability(&name).map(|it| it.ability()) {
                            Some(listed) if new.uses.is_none() => listed,
                            Some(listed) => Ability { text: listed.text, ..new },
                            None => new,
                        })
                    }
                }
                name
            }
            Addition::Behaviour(text) => {
                sheet.behaviour = Some(text);
                Name::fixed("behaviour")
            }
            Addition::Quirk(text) => {
                sheet.quirk = Some(text);
                Name::fixed("quirk")
            }
            Addition::Trait(name) => list(&mut sheet.traits, name, |it| it, |name| name)?,
            Addition::Risk(name) => list(&mut sheet.risks, name, |it| it, |name| name)?,
            Addition::Defence(name) => list(
                &mut sheet.defences,
                name,
                |it| &it.name,
                |name| Defence { name, broken: false },
            )?,
            Addition::Function(name) => {
                list(&mut sheet.functions, name, |it| &it.name, |name| Function::new(&packs, name))?
            }
        };
        self.tx.log(table::Event::Sheet { who, name, edit: Edit::Written(written) });
        Ok(())
    }

    /// Says what an ability, an item or a function is, for players to read.
    pub(super) fn describe(&mut self, who: Id, name: Name, text: Option<Text>) -> Result {
        let Sheet { abilities, items, functions, .. } = self.sheet(who)?;
        let abilities = abilities.iter_mut().map(|it| (&it.name, &mut it.text));
        let items = items.iter_mut().map(|it| (&it.name, &mut it.text));
        let functions = functions.iter_mut().map(|it| (&it.name, &mut it.text));
        let found = abilities.chain(items).chain(functions).find(|it| it.0.is(&name));
        *found.ok_or_else(|| table::Refusal::NotOnSheet { who, name: name.clone() })?.1 = text;
        self.tx.log(table::Event::Sheet { who, name, edit: Edit::Written(None) });
        Ok(())
    }

    pub(super) fn erase(&mut self, who: Id, part: SheetKey) -> Result {
        let (sheet, standing) = self.stats(who)?;
        let before = (sheet.clone(), standing.clone());
        let name = part.name();
        match &part {
            SheetKey::Skill(_) => sheet.skills.retain(|it| !it.name.is(&name)),
            SheetKey::Item(_) => sheet.items.retain(|it| !it.name.is(&name)),
            SheetKey::Trait(_) => sheet.traits.retain(|it| !it.is(&name)),
            SheetKey::Behaviour => sheet.behaviour = None,
            SheetKey::Quirk => sheet.quirk = None,
            SheetKey::Defence(_) => sheet.defences.retain(|it| !it.name.is(&name)),
            SheetKey::Risk(_) => sheet.risks.retain(|it| !it.is(&name)),
            SheetKey::Function(_) => sheet.functions.retain(|it| !it.name.is(&name)),
            SheetKey::Upgrade(_) => sheet
                .functions
                .iter_mut()
                .for_each(|function| function.upgrades.retain(|it| !it.is(&name))),
            SheetKey::ItemUpgrade { item, .. } => {
                let items = sheet.items.iter_mut().filter(|it| it.name.is(item));
                items.for_each(|item| item.upgrades.retain(|it| !it.is(&name)))
            }
            SheetKey::Ability(_) => sheet.abilities.retain(|it| !it.name.is(&name)),
            SheetKey::PackDie(_) => return Err(Refusal::SetByPack(name).into()),
            SheetKey::Hindrance(_) => standing.hindrances.retain(|it| !it.name.is(&name)),
        }
        if before.0 == *sheet && before.1 == *standing {
            return Err(table::Refusal::NotOnSheet { who, name });
        }
        match part {
            SheetKey::Hindrance(_) => self.tx.log(Event::Healed { who, name }),
            _ => self.tx.log(table::Event::Sheet { who, name, edit: Edit::Removed }),
        }
        Ok(())
    }

    pub(super) fn rename_part(&mut self, who: Id, part: SheetKey, to: Name) -> Result {
        let (sheet, standing) = self.stats(who)?;
        let from = part.name();
        if let SheetKey::PackDie(name) = part {
            return Err(Refusal::SetByPack(name).into());
        }
        let found = names_like(&part, sheet, standing).into_iter().find(|name| name.is(&from));
        *found.ok_or_else(|| table::Refusal::NotOnSheet { who, name: from.clone() })? = to.clone();
        self.tx.log(table::Event::Sheet { who, name: from, edit: Edit::Renamed(to) });
        Ok(())
    }
}

impl SheetKey {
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
            | Self::ItemUpgrade { upgrade: name, .. }
            | Self::Ability(name)
            | Self::PackDie(name)
            | Self::Hindrance(name) => name.clone(),
        }
    }
}

/// Adds to a list of named things, unless the name is there already.
fn list<T>(
    items: &mut Vec<T>,
    name: Name,
    name_of: fn(&T) -> &Name,
    make: impl Fn(Name) -> T,
) -> Result<Name> {
    if items.iter().any(|it| name_of(it).is(&name)) {
        return Err(table::Refusal::NameTaken(name));
    }
    items.push(make(name.clone()));
    Ok(name)
}

fn names_like<'a>(
    part: &SheetKey,
    sheet: &'a mut Sheet,
    standing: &'a mut Standing,
) -> Vec<&'a mut Name> {
    match part {
        SheetKey::Skill(_) => sheet.skills.iter_mut().map(|it| &mut it.name).collect(),
        SheetKey::Item(_) => sheet.items.iter_mut().map(|it| &mut it.name).collect(),
        SheetKey::Trait(_) => sheet.traits.iter_mut().collect(),
        SheetKey::Defence(_) => sheet.defences.iter_mut().map(|it| &mut it.name).collect(),
        SheetKey::Risk(_) => sheet.risks.iter_mut().collect(),
        SheetKey::Function(_) => sheet.functions.iter_mut().map(|it| &mut it.name).collect(),
        SheetKey::Upgrade(_) => {
            sheet.functions.iter_mut().flat_map(|it| &mut it.upgrades).collect()
        }
        SheetKey::Hindrance(_) => standing.hindrances.iter_mut().map(|it| &mut it.name).collect(),
        SheetKey::ItemUpgrade { item, .. } => {
            let items = sheet.items.iter_mut().filter(|it| it.name.is(item));
            items.flat_map(|it| &mut it.upgrades).collect()
        }
        SheetKey::Ability(_) => sheet.abilities.iter_mut().map(|it| &mut it.name).collect(),
        SheetKey::Behaviour | SheetKey::Quirk | SheetKey::PackDie(_) => Vec::new(),
    }
}
