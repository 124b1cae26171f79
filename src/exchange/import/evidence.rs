//! What a sheet has shown of its game.

use super::{
    field::Field,
    list::{Layout, items},
    vocabulary::{is_attribute, is_standard},
};
use crate::table::RuleSet;

#[derive(Default)]
pub struct Evidence {
    pub stated: Option<RuleSet>,
    pub attributes: usize,
    pub has_dice: bool,
    /// For each of [`RuleSet::ALL`].
    signs: [Signs; RuleSet::ALL.len()],
}

/// How much of a sheet points to one game.
#[derive(Clone, Copy, Default)]
pub struct Signs {
    pub fields: usize,
    pub attributes: usize,
    pub skills: usize,
    /// How much points to another instead.
    pub foreign: usize,
}

impl Evidence {
    /// The game that the sheet is for, if that is plainly not `ours`.
    pub fn other_game(&self, ours: RuleSet) -> Option<RuleSet> {
        let claims = RuleSet::ALL.into_iter().zip(self.signs);
        let claims = claims.filter(|(rules, signs)| rules.game().claims(*signs));
        let games: Vec<RuleSet> = match self.stated {
            Some(stated) => vec![stated],
            None => claims.map(|(rules, _)| rules).collect(),
        };
        games.first().copied().filter(|_| !games.contains(&ours))
    }

    pub fn any(&self) -> bool {
        self.signs.iter().any(|signs| signs.fields + signs.attributes + signs.skills > 0)
    }

    pub fn see_field(&mut self, field: Field) {
        if field.is_a_games_own() {
            self.count(|rules| rules.game().owns_field(field), |signs| &mut signs.fields);
        }
    }

    /// A minor character may be good at anything, so a name that is not standard counts only if the
    /// sheet `lists_skills`.
    pub fn see_traits(&mut self, text: &str, lists_skills: bool) {
        for item in items(text, Layout::Described, true).unwrap_or_default() {
            let (name, is_rated) = (item.head, item.die.is_some());
            self.has_dice |= item.is_rated();
            self.attributes += usize::from(is_rated && is_attribute(name));
            let knows = |rules: RuleSet| rules.game().is_rating(name);
            let counts = if is_standard(name) { is_rated } else { lists_skills };
            if !counts
                || !RuleSet::ALL.into_iter().any(knows)
                || RuleSet::ALL.into_iter().all(knows)
            {
                continue;
            }
            if is_attribute(name) {
                self.count(knows, |signs| &mut signs.attributes);
            } else {
                self.count(knows, |signs| &mut signs.skills);
            }
        }
    }

    /// Counts one sign for each game that `knows` it, and against the others.
    fn count(&mut self, knows: impl Fn(RuleSet) -> bool, kind: fn(&mut Signs) -> &mut usize) {
        for (rules, signs) in RuleSet::ALL.into_iter().zip(&mut self.signs) {
            *if knows(rules) { kind(signs) } else { &mut signs.foreign } += 1;
        }
    }
}
