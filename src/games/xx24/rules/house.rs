//! 2400's house rules.

use crate::table::HouseRule;

pub const ADVANCE_PAYS: HouseRule = HouseRule {
    saved_as: "AdvancePays",
    name: "advance-pays",
    values: ["no", "yes"],
    help: "whether a reached goal is paid for",
};
