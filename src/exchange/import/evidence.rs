//! What a sheet has shown of its game.

use super::{
    field::Field,
    list::{Layout, items},
    vocabulary::{Vocabulary, is_attribute, is_standard},
};
use crate::table::RuleSet;

#[derive(Default)]
pub struct Evidence {
    pub stated: Option<RuleSet>,
    pub attributes: usize,
    pub has_dice: bool,
    /// It has a label or a trait that only the campaign's packs know.
    is_of_packs: bool,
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
            None if self.is_of_packs => Vec::new(),
            None => claims.map(|(rules, _)| rules).collect(),
        };
        games.first().copied().filter(|_| !games.contains(&ours))
    }

    pub fn any(&self) -> bool {
        self.is_of_packs
            || self.signs.iter().any(|signs| signs.fields + signs.attributes + signs.skills > 0)
    }

    pub fn see_label(&mut self, label: &str) {
        match Field::of(label) {
            Some(field) if field.is_a_games_own() => {
                self.count(|rules| rules.game().owns_field(field), |signs| &mut signs.fields)
            }
            Some(_) => {}
            None => self.is_of_packs = true,
        }
    }

    /// A minor character may be good at anything, so a name that is not standard counts only if the
    /// sheet `lists_skills`.
    pub fn see_traits(&mut self, text: &str, lists_skills: bool, vocabulary: &Vocabulary) {
        for item in items(text, Layout::Described, true).unwrap_or_default() {
            let (name, is_rated) = (item.head, item.die.is_some());
            self.has_dice |= item.is_rated();
            self.attributes += usize::from(is_rated && vocabulary.is_attribute(name));
            self.is_of_packs |= is_rated && vocabulary.lists(name);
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
