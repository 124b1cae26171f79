//! Making characters from a specialty and an origin, and the gear list with its prices.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Item, Sheet, Skill, Standing, Tags};
use crate::rules::{Draft, Name, Profile, Role, Stats, Text, Transaction, fold};

/// The game's data.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameData {
    pub specialties: Vec<Package>,
    pub origins: Vec<Package>,
    pub skills: Vec<Name>,
    pub alien_traits: Vec<Name>,
    pub gear: Vec<(Name, Tags)>,
    /// A ship's functions, each with the upgrades on offer.
    pub functions: Vec<(Name, Vec<Name>)>,
}

/// What one specialty or origin gives. Where the game offers a choice, each way is a package of its
/// own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Package {
    pub name: Name,
    #[serde(default)]
    pub skills: Vec<Skill>,
    #[serde(default)]
    pub items: Vec<Name>,
    /// Items of which one is taken.
    #[serde(default)]
    pub one_of: Vec<Name>,
    #[serde(default)]
    pub increases: u32,
    /// Traits to invent.
    #[serde(default)]
    pub traits: usize,
}

pub static PARTS: LazyLock<GameData> = LazyLock::new(|| {
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options
        .from_str(include_str!("../../../assets/2400-parts.ron"))
        .expect("the shipped parts are tested")
});

/// What the gear list says of an item, in either spelling of armour.
pub fn usual_tags(name: &str) -> Tags {
    let name = fold(name).replace("armour", "armor");
    PARTS
        .gear
        .iter()
        .find(|(listed, _)| listed.is(&name))
        .map(|&(_, tags)| tags)
        .unwrap_or_default()
}

/// A new character, whose skill increases are left for the player to spend. `chosen` are the items
/// picked where a package offers a choice; otherwise the first is taken.
pub fn recruit(name: Name, packages: [&Package; 2], chosen: &[Name], traits: Vec<Name>) -> Draft {
    let (mut sheet, mut standing) = (Sheet::default(), Standing::new(Role::Player));
    let mut items = vec![Name::fixed("Comm")];
    for package in packages {
        sheet.traits.push(package.name.clone());
        sheet.skills.extend(package.skills.iter().cloned());
        let picked =
            package.one_of.iter().find(|it| chosen.contains(it)).or(package.one_of.first());
        items.extend(package.items.iter().chain(picked).cloned());
        standing.advances += package.increases;
    }
    sheet.traits.extend(traits);
    sheet.items =
        items.into_iter().map(|name| Item::new(name.clone(), usual_tags(&name))).collect();
    Draft { profile: Profile::new(name, Role::Player), stats: Stats::Xx24 { sheet, standing } }
}

pub(in crate::rules) fn random(tx: &mut Transaction<'_>, name: Name) -> Draft {
    let packages = [tx.pick(&PARTS.specialties), tx.pick(&PARTS.origins)];
    let chosen: Vec<Name> = packages
        .iter()
        .filter(|it| !it.one_of.is_empty())
        .map(|it| tx.pick(&it.one_of).clone())
        .collect();
    let first = usize::from(tx.dice.roll(PARTS.alien_traits.len() as u16));
    let traits =
        PARTS.alien_traits.iter().cycle().skip(first).take(packages[1].traits).cloned().collect();
    let mut draft = recruit(name, packages, &chosen, traits);
    if let Stats::Xx24 { sheet, standing } = &mut draft.stats {
        for _ in 0..std::mem::take(&mut standing.advances) {
            let mut open: Vec<Name> = PARTS
                .skills
                .iter()
                .chain(sheet.skills.iter().map(|it| &it.name))
                .cloned()
                .collect();
            open.retain(|name| sheet.skill(name).is_none_or(|skill| skill.die.up().is_some()));
            sheet.increase(tx.pick(&open));
        }
    }
    draft
}

pub(in crate::rules) fn opponent(name: Name, behaviour: Text, quirk: Text) -> Draft {
    let sheet = Sheet { behaviour: Some(behaviour), quirk: Some(quirk), ..Sheet::default() };
    Draft {
        profile: Profile::new(name, Role::Major),
        stats: Stats::Xx24 { sheet, standing: Standing::new(Role::Major) },
    }
}
