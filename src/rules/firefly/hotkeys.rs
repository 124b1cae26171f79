//! Which of a Firefly table's things have keys. No two that can be in one pool share a key.

use super::{ATTRIBUTES, SHIP_ATTRIBUTES, SKILLS};
use crate::rules::{
    Character, PartKind, SceneTrait,
    hotkeys::{Alphabet, Claim},
};

/// The attributes, a ship's attributes and the skills, which are the same on every sheet.
const STANDARD: &str = "mpsEHScdfxyuiwlvnoehagrtb";
const OWN: Alphabet = Alphabet { keys: "ABCDFGIJKLkqz", is_own: true, by_initial: false };
/// For what may turn up in anyone's pool: scene traits, complications, and a ship's things.
const SHARED: Alphabet = Alphabet { keys: "MNOPQRTUVWXYZ[]{};'~", is_own: false, by_initial: true };

pub fn standard_key(name: &str) -> Option<char> {
    let names = ATTRIBUTES.into_iter().chain(SHIP_ATTRIBUTES).chain(SKILLS);
    names.zip(STANDARD.chars()).find(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, key)| key)
}

pub(in crate::rules) fn claims<'a>(
    traits: impl Iterator<Item = &'a SceneTrait>,
    holders: &[&'a Character],
) -> Vec<Claim<'a>> {
    let scene = traits.map(|it| Claim { id: it.id, part: None, name: &it.name, alphabet: SHARED });
    let mut claims: Vec<Claim<'_>> = scene.collect();
    for holder in holders.iter().filter_map(|it| it.firefly().ok()) {
        let own = if holder.role().is_ship() { SHARED } else { OWN };
        let claim =
            |kind, name, alphabet| Claim { id: holder.id, part: Some(kind), name, alphabet };
        let traits = holder.sheet.traits.iter().filter(|it| standard_key(&it.name).is_none());
        let triggers = holder.sheet.triggers.iter().filter(|it| !it.locked);
        claims.extend(traits.map(|it| claim(PartKind::Trait, &it.name, own)));
        claims
            .extend(holder.standing.assets.iter().map(|it| claim(PartKind::Asset, &it.name, own)));
        claims.extend(triggers.map(|it| claim(PartKind::Trigger, &it.name, own)));
        claims.extend(
            holder.standing.complications.iter().map(|it| claim(PartKind::Harm, &it.name, SHARED)),
        );
    }
    claims
}
