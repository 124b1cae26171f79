//! Which of a 2400 table's things have keys. No two that can be in one roll share a key.

use crate::rules::{
    Character, PartKind,
    hotkeys::{Alphabet, Claim},
};

const OWN: Alphabet =
    Alphabet { keys: "abcdefghijklmnopqrstuvwxyz", is_own: true, by_initial: true };
/// The capitals that no opponent has.
const RISKS: Alphabet = Alphabet { keys: "DNPRSTUVW[]{};'~", is_own: false, by_initial: true };

pub(in crate::rules) fn claims<'a>(holders: &[&'a Character]) -> Vec<Claim<'a>> {
    let mut claims = Vec::new();
    for holder in holders.iter().filter_map(|it| it.xx24().ok()) {
        let claim =
            |kind, name, alphabet| Claim { id: holder.id, part: Some(kind), name, alphabet };
        claims.extend(holder.sheet.skills.iter().map(|it| claim(PartKind::Trait, &it.name, OWN)));
        claims.extend(holder.sheet.items.iter().map(|it| claim(PartKind::Item, &it.name, OWN)));
        claims
            .extend(holder.sheet.defences.iter().map(|it| claim(PartKind::Defence, &it.name, OWN)));
        let dice = holder.standing.dice.iter().map(|it| (PartKind::Asset, &it.name));
        let abilities = holder.sheet.abilities.iter().map(|it| (PartKind::Trigger, &it.name));
        let functions = holder.sheet.functions.iter().map(|it| (PartKind::Trait, &it.name));
        let others = dice.chain(abilities).chain(functions);
        claims.extend(others.map(|(kind, name)| claim(kind, name, OWN)));
        claims.extend(holder.sheet.risks.iter().map(|it| claim(PartKind::Risk, it, RISKS)));
    }
    claims
}
