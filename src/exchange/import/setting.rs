//! What an import needs to know of the campaign that it is for.

use super::vocabulary::Vocabulary;
use crate::{
    campaign::view::View,
    table::{HeadingKind, Name, Packs, RuleSet, Source},
};

#[derive(Clone)]
pub struct Setting {
    pub rules: RuleSet,
    pub packs: Packs,
    /// The names of the campaign's own roll tables.
    pub tables: Vec<Name>,
    /// The names of the players' characters and their ship, whose sheets prep leaves alone.
    pub players: Vec<Name>,
    /// The files that its prep has come from.
    pub sources: Vec<Source>,
    /// Where the text is on disk.
    pub path: Option<String>,
    /// What the GM now says that some headings of prep are.
    pub choices: Vec<(Name, HeadingKind)>,
}

impl Setting {
    pub(crate) fn vocabulary(&self) -> Vocabulary {
        self.rules.game().vocabulary(&self.packs)
    }
}

/// A new campaign of this game.
impl From<RuleSet> for Setting {
    fn from(rules: RuleSet) -> Self {
        let campaign = crate::table::Campaign::new(Name::fixed("New"), rules);
        let (tables, players, sources, path, choices) = Default::default();
        Self { rules, packs: campaign.packs().clone(), tables, players, sources, path, choices }
    }
}

impl From<&View> for Setting {
    fn from(view: &View) -> Self {
        let tables = view.gm_only.tables.iter().map(|(_, name, _)| name.clone()).collect();
        let players = view.cast.iter().filter(|it| it.role().is_open());
        let players = players.map(|it| it.name().clone()).collect();
        let packs = view.controls.packs.clone();
        let (sources, path, choices) = (view.gm_only.sources.to_vec(), None, Vec::new());
        Self { rules: view.rules, packs, tables, players, sources, path, choices }
    }
}
