//! What a campaign's packs say of a 24XX game, read as one.
//!
//! Invariant: steps of one name pool their options, and otherwise a later pack's entry replaces an
//! earlier one of its name.

use super::{AbilityRule, Advancement, DieRule, Fields, FunctionRule, Gear, Package, ShipPlan};
use crate::{
    games::xx24::rules::{Bands, Item, Pay, Severity, Tags},
    table::{Name, Packs, fold, money, pack::pooled},
};

const CREDITS: u32 = 2;
const ITEM_UPGRADE: u32 = 1;
const SHIP_UPGRADE: u32 = 10;

impl Packs {
    /// Each step's name, and its options from every pack.
    pub fn steps(&self) -> Vec<(&Name, Vec<&Package>)> {
        let steps = || fields(self).flat_map(|it| &it.steps);
        let options = |name: &Name| {
            let alike = steps().filter(|it| it.name.is(name));
            pooled(alike.flat_map(|it| &it.options), |it| &it.name)
        };
        pooled(steps(), |it| &it.name).into_iter().map(|it| (&it.name, options(&it.name))).collect()
    }

    pub fn skills(&self) -> Vec<&Name> {
        all(self, |it| &it.skills, |it| it)
    }

    /// A skill as the packs spell it, if their lists or their options have it.
    pub fn skill_spelling(&self, typed: Name) -> Name {
        let listed = fields(self).rev().flat_map(|pack| {
            let options = pack.steps.iter().flat_map(|step| &step.options);
            let given = options.flat_map(|it| it.skills.0.iter().chain(&it.one_skill_of.0));
            pack.skills.iter().chain(given.map(|skill| &skill.name))
        });
        listed.into_iter().find(|name| name.is(&typed)).cloned().unwrap_or(typed)
    }

    pub fn bands(&self) -> Bands {
        latest(self, |it| it.bands).unwrap_or_default()
    }

    pub fn advancement(&self) -> Advancement {
        latest(self, |it| it.advancement).unwrap_or_default()
    }

    /// The usual ones as the packs have changed them, and then the packs' own.
    pub fn severities(&self) -> Vec<Severity> {
        let mut severities = Vec::from(Severity::USUAL);
        for rule in all(self, |it| &it.severities, |it| &it.name) {
            let new = Severity::OfPack(Box::new(rule.clone()));
            match severities.iter_mut().find(|usual| usual.is_called(&rule.name)) {
                Some(usual) => *usual = new,
                None => severities.push(new),
            }
        }
        severities
    }

    pub fn traits(&self) -> Vec<&Name> {
        all(self, |it| &it.traits, |it| it)
    }

    pub fn abilities(&self) -> Vec<&AbilityRule> {
        all(self, |it| &it.abilities, |it| &it.name)
    }

    pub fn gear(&self) -> Vec<&Gear> {
        all(self, |it| &it.gear, |it| &it.name)
    }

    pub fn dice(&self) -> Vec<&DieRule> {
        all(self, |it| &it.dice, |it| &it.name)
    }

    pub fn ability(&self, name: &str) -> Option<&AbilityRule> {
        latest(self, |pack| pack.abilities.iter().find(|it| it.name.is(name)))
    }

    pub fn die(&self, name: &str) -> Option<&DieRule> {
        latest(self, |pack| pack.dice.iter().find(|it| it.name.is(name)))
    }

    /// An item of the gear list, in either spelling of armour.
    pub fn listed_item(&self, name: &str) -> Option<&Gear> {
        let spelt = |name: &str| fold(name).replace("armour", "armor");
        let name = spelt(name);
        latest(self, |pack| pack.gear.iter().find(|it| spelt(&it.name) == name))
    }

    pub fn usual_tags(&self, name: &str) -> Tags {
        self.listed_item(name).map(Gear::usual_tags).unwrap_or_default()
    }

    /// An item as the gear list has it.
    pub fn item(&self, name: &Name) -> Item {
        Item::new(name.clone(), self.usual_tags(name))
    }

    pub fn item_upgrade_cost(&self, item: &str) -> u32 {
        self.listed_item(item).and_then(|it| it.upgrade_cost).unwrap_or(ITEM_UPGRADE)
    }

    /// A game that describes no ship has the SRD's.
    pub fn ship(&self) -> &ShipPlan {
        let plan = latest(self, |it| it.ship.as_ref()).or(Fields::srd().ship.as_ref());
        plan.expect("the SRD has a ship")
    }

    pub fn function(&self, name: &str) -> Option<&FunctionRule> {
        self.ship().functions.iter().find(|it| it.name.is(name))
    }

    pub fn ship_upgrade_cost(&self) -> u32 {
        self.ship().upgrade_cost.unwrap_or(SHIP_UPGRADE)
    }

    pub fn starting_credits(&self) -> u32 {
        if self.has_money() { latest(self, |it| it.start.credits).unwrap_or(CREDITS) } else { 0 }
    }

    pub fn starting_items(&self) -> &[Name] {
        latest(self, |it| it.start.items.as_deref()).unwrap_or_default()
    }

    /// The sign for money, which is empty in a game that has none.
    pub fn money(&self) -> &str {
        latest(self, |it| it.money.as_ref()).map_or("₡", |sign| sign.name().map_or("", |it| it))
    }

    pub fn has_money(&self) -> bool {
        !self.money().is_empty()
    }

    /// A cost as it is shown, unless all is free.
    pub fn price(&self, cost: u32) -> Option<String> {
        self.has_money().then(|| money(self.money(), cost))
    }

    /// What the packs say that a reached goal pays.
    pub fn advance_pays(&self) -> Option<Pay> {
        latest(self, |it| it.advance_pays)
    }

    /// What each character gets when the team is paid, and the GM names no sum.
    pub fn usual_pay(&self) -> Pay {
        self.advance_pays().filter(|it| !it.is_nothing()).unwrap_or(Pay::D6)
    }
}

fn fields(packs: &Packs) -> impl DoubleEndedIterator<Item = &Fields> {
    packs.iter().filter_map(Fields::of)
}

fn latest<'a, T>(packs: &'a Packs, find: impl Fn(&'a Fields) -> Option<T>) -> Option<T> {
    fields(packs).rev().find_map(find)
}

fn all<T>(packs: &Packs, list: fn(&Fields) -> &Vec<T>, name: fn(&T) -> &Name) -> Vec<&T> {
    pooled(fields(packs).flat_map(list), name)
}
