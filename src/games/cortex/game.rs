//! The types that stand for the Cortex games. Each layer's trait is implemented in the file or
//! folder of that layer's name.

use std::sync::Arc;

use super::{Edition, Rulebook, pack::Stack};
use crate::{
    campaign::view::Terms,
    screen::app::lesson::Lesson,
    session::game::{GameSample, Sample},
    table::{HouseRule, Packs},
};

/// One game on the Cortex rules, by what sets it apart from the others.
pub(crate) struct Cortex {
    pub edition: Edition,
    pub key: &'static str,
    pub title: &'static str,
    /// What else a sheet or the command line may call it, in small letters.
    pub aliases: &'static [&'static str],
    pub house_rules: &'static [HouseRule],
    pub terms: Terms,
    /// The rules, for help.
    pub reference: &'static str,
    pub tour: &'static [Lesson],
    pub sample: Sample,
}

/// Reads the sheets and events of any of them.
pub(crate) struct CortexEngine;

impl Cortex {
    pub fn rulebook(&self, packs: &Packs) -> Arc<Rulebook> {
        Stack::from(packs.clone()).rulebook(self.edition).clone()
    }

    pub fn is_prime(&self) -> bool {
        self.edition == Edition::Prime
    }
}

impl GameSample for Cortex {
    fn sample(&self) -> Sample {
        self.sample
    }
}
