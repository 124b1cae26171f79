//! What a pack for a Cortex game holds, besides what any pack may.

use crate::table::{
    RuleSet,
    pack::{GamePart, pack_fields},
};

pack_fields! {
    pub struct Fields {}
}

impl GamePart for Fields {
    fn title(&self) -> &'static str {
        "Cortex"
    }

    fn suits(&self, rules: RuleSet) -> bool {
        rules == RuleSet::Firefly
    }
}
