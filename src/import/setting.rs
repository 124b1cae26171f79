//! What an import needs to know of the campaign that it is for.

use crate::{
    rules::{Name, Packs, RuleSet},
    view::View,
};

#[derive(Clone)]
pub struct Setting {
    pub rules: RuleSet,
    pub packs: Packs,
    /// The names of the campaign's own roll tables.
    pub tables: Vec<Name>,
    /// The names of the players' characters and their ship, whose sheets prep leaves alone.
    pub players: Vec<Name>,
}

/// A new campaign of this game.
impl From<RuleSet> for Setting {
    fn from(rules: RuleSet) -> Self {
        let campaign = crate::rules::Campaign::new(Name::fixed("New"), rules);
        let (tables, players) = Default::default();
        Self { rules, packs: campaign.packs().clone(), tables, players }
    }
}

impl From<&View> for Setting {
    fn from(view: &View) -> Self {
        let tables = view.gm_only.tables.iter().map(|(_, name, _)| name.clone()).collect();
        let players = view.cast.iter().filter(|it| it.role().is_open());
        let players = players.map(|it| it.name().clone()).collect();
        let packs = view.controls.packs.clone();
        Self { rules: view.rules, packs, tables, players }
    }
}
