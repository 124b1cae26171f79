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
    /// A trigger that is only words is read, so that it runs.
    pub reads_triggers: bool,
}

/// A new campaign of this game.
impl From<RuleSet> for Setting {
    fn from(rules: RuleSet) -> Self {
        let campaign = crate::rules::Campaign::new(Name::fixed("New"), rules);
        Self { rules, packs: campaign.packs().clone(), tables: Vec::new(), reads_triggers: false }
    }
}

impl From<&View> for Setting {
    fn from(view: &View) -> Self {
        let tables = view.gm_only.tables.iter().map(|(_, name, _)| name.clone()).collect();
        Self { rules: view.rules, packs: view.controls.packs.clone(), tables, reads_triggers: true }
    }
}
