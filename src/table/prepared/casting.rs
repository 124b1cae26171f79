//! Finding or making those whom a scene's cast names.

use super::{Casting, merge::Merge};
use crate::table::{
    Campaign, Character, Die, Draft, Id, Name, Plan, Presence, Result, Role, RuleSet, Stats,
    Transaction, plans, roster,
};

/// Who plays each name.
pub type Parts = Vec<(Name, Vec<Id>)>;

/// Changes the plan's cast as far as the file has changed it since `before`. `sheets` has whom each
/// of the file's own stat blocks became.
pub fn recast(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    merge: &mut Merge<'_>,
    plan: &mut Plan,
    cast: &[Casting],
    before: &Parts,
    sheets: &[(Name, Id)],
) -> Result<Parts> {
    let mut parts = Parts::new();
    for casting in cast {
        let old =
            before.iter().find(|(name, _)| name.is(&casting.name)).map(|(_, ids)| ids.clone());
        let members = match old {
            Some(old) if !merge.is_new("cast", casting) => old,
            old => {
                let sheet = sheets.iter().find(|(name, _)| name.is(&casting.name)).map(|it| it.1);
                let old = old.unwrap_or_else(|| namesakes(campaign, &plan.cast, &casting.name));
                let members = fill(campaign, tx, casting, old, sheet)?;
                for &who in &members {
                    if !plan.cast.contains(&who) {
                        plan.cast.push(who);
                    }
                    if plan.entrances.get(&who) != Some(&casting.entrance) {
                        plan.set_entrance(who, casting.entrance);
                    }
                }
                members
            }
        };
        parts.push((casting.name.clone(), members));
    }
    let left = members(before).filter(|&who| !members(&parts).any(|stays| stays == who));
    left.for_each(|who| plan.drop_cast(who));
    Ok(parts)
}

pub fn members(parts: &Parts) -> impl Iterator<Item = Id> {
    parts.iter().flat_map(|(_, members)| members).copied()
}

/// Whether players never met this one, who is in no scene now.
pub fn is_unused(campaign: &Campaign, character: &Character) -> bool {
    character.profile.hidden
        && character.profile.presence == Presence::Offstage
        && campaign.plans.iter().all(|plan| !plan.cast.contains(&character.id))
}

/// Removes those who were made only for a part, have lost it, and have had nothing written on them.
pub fn dismiss(campaign: &mut Campaign, tx: &mut Transaction<'_>, parts: &Parts) -> Result {
    for (name, members) in parts {
        for &who in members {
            let is_spare = campaign.characters.get(who).is_some_and(|character| {
                let is_blank = character.role() == Role::Extra
                    || character.stats == Stats::new(campaign.rules(), character.role());
                is_blank
                    && character.profile.notes.is_none()
                    && name.is(character.name().stem_and_number().0)
                    && is_unused(campaign, character)
            });
            if is_spare {
                roster::remove(campaign, tx, who)?;
            }
        }
    }
    Ok(())
}

fn namesakes(campaign: &Campaign, cast: &[Id], name: &Name) -> Vec<Id> {
    let members = cast.iter().filter_map(|&who| campaign.characters.get(who));
    let named = members.filter(|it| it.name().is(name) || name.is(it.name().stem_and_number().0));
    named.map(|it| it.id).collect()
}

/// Those who play a part: whoever played it `before`, else whoever has the name, and then as many
/// more like them as it takes.
fn fill(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    casting: &Casting,
    before: Vec<Id>,
    sheet: Option<Id>,
) -> Result<Vec<Id>> {
    let cast = &campaign.characters;
    let known = match sheet {
        Some(who) => cast.get(who),
        None => named(campaign, casting),
    };
    if known.is_some_and(|it| it.role().is_open()) || sheet.is_some() && known.is_none() {
        return Ok(Vec::new());
    }
    let mut members: Vec<&Character> = before.iter().filter_map(|&who| cast.get(who)).collect();
    if members.is_empty() {
        // Each scene has extras of its own.
        let known = known.filter(|it| casting.die.is_none() || it.role() != Role::Extra);
        members.extend(known.into_iter().flat_map(|it| cast.mob(it)));
    }
    let model = match members.first() {
        Some(first) => {
            let mut copy = Draft::copy_of(first);
            copy.profile.name = Name::new(first.name().stem_and_number().0)?;
            copy
        }
        None => blank(casting, campaign.rules()),
    };
    let mut ids: Vec<Id> = members.iter().map(|it| it.id).collect();
    if casting.count > 1 || casting.die.is_some() {
        ids.truncate(casting.count);
    }
    let group = members.first().map(|it| it.group());
    if casting.count > ids.len() {
        ids.extend(plans::add_unseen(campaign, tx, vec![model; casting.count - ids.len()])?);
    }
    for &who in &ids {
        let character = campaign.characters.find_mut(who)?;
        if character.role() == Role::Extra {
            let mob = group.filter(|_| ids.len() > 1);
            character.stats.engine().set_extra(&mut character.stats, casting.die, mob);
        }
    }
    Ok(ids)
}

/// By the whole name or, unless these are extras, by words that only one character's name has.
fn named<'a>(campaign: &'a Campaign, casting: &Casting) -> Option<&'a Character> {
    let whole = campaign.characters.iter().find(|it| it.name().is(&casting.name));
    let mut fitting = campaign.characters.iter().filter(|it| casting.is_short_for(it.name()));
    whole.or_else(|| {
        fitting.next().filter(|it| it.role() != Role::Extra && fitting.next().is_none())
    })
}

impl Casting {
    /// "Magistrate Venn" is short for Magistrate Isolde Venn, but three guards are not their captain.
    pub fn is_short_for(&self, name: &str) -> bool {
        let mut words = name.split(' ').map(|word| word.trim_matches(['"', '“', '”', ',']));
        self.die.is_none()
            && self.count == 1
            && self.name.split(' ').all(|word| words.any(|its| Name::same(word, its)))
    }
}

fn blank(casting: &Casting, rules: RuleSet) -> Draft {
    let is_extra =
        rules.game().has_role(Role::Extra) && (casting.die.is_some() || casting.count > 1);
    let role = if is_extra { Role::Extra } else { Role::Major };
    let mut draft = Draft::new(casting.name.clone(), role, rules);
    draft.stats.engine().set_extra(&mut draft.stats, is_extra.then_some(Die::D6), None);
    draft
}
