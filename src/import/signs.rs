//! Which game a sheet was written for.

use super::{
    entry::{Layout, entries},
    label::{Label, is_xx24_skill, standard},
};
use crate::rules::{RuleSet, firefly::TraitKind};

#[derive(Default)]
pub struct Signs {
    pub stated: Option<RuleSet>,
    /// Attributes, and parts that only Firefly has, which count double.
    firefly: usize,
    firefly_skills: usize,
    xx24: usize,
}

impl Signs {
    /// A Firefly sheet may well list credits, so only one with nothing of Firefly's is taken for 2400's.
    pub fn game(&self) -> Option<RuleSet> {
        self.stated.or(match self {
            Self { firefly: 2.., .. } | Self { firefly_skills: 3.., xx24: 0, .. } => {
                Some(RuleSet::Firefly)
            }
            Self { firefly: 0, firefly_skills: 0, xx24: 1.., .. } => Some(RuleSet::Xx24),
            _ => None,
        })
    }

    pub fn any(&self) -> bool {
        self.firefly + self.firefly_skills + self.xx24 > 0
    }

    pub fn see_label(&mut self, label: Label) {
        match label.game() {
            Some(RuleSet::Firefly) => self.firefly += 2,
            Some(RuleSet::Xx24) => self.xx24 += 1,
            None => {}
        }
    }

    /// A minor Firefly character may be good at Stealth, so that counts only on a sheet that `lists_skills`.
    pub fn see_traits(&mut self, text: &str, lists_skills: bool) {
        for entry in entries(text, Layout::Line, true).unwrap_or_default() {
            match (standard(entry.written_name), is_xx24_skill(entry.written_name)) {
                (Some((TraitKind::Attribute, _)), false) if entry.die.is_some() => {
                    self.firefly += 1
                }
                (Some(_), false) if entry.die.is_some() => self.firefly_skills += 1,
                (None, true) if lists_skills => self.xx24 += 1,
                _ => {}
            }
        }
    }
}
