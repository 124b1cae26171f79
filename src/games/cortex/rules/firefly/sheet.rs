//! A sheet's traits, by Firefly's sets.

use super::FireflySet;
use crate::games::cortex::rules::{Sheet, Trait};

impl Trait {
    pub fn is_in(&self, set: FireflySet) -> bool {
        self.set.is(&set.rules().name)
    }
}

impl Sheet {
    pub fn of_kind(&self, set: FireflySet) -> impl Iterator<Item = &Trait> {
        self.in_set(&set.rules().name)
    }
}
