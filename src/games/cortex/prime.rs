//! Cortex Prime, whose game is a pack.

use super::{Cortex, Edition, house, screen::tour};
use crate::{campaign::view::Terms, session::game::Sample, table::HouseRule};

pub(crate) static PRIME: Cortex = Cortex {
    edition: Edition::Prime,
    key: "cortex",
    title: "Cortex Prime",
    aliases: &["cortex prime", "prime"],
    house_rules: &[house::EFFECT_TIE_STEPS_DOWN, HouseRule::HIDE_ODDS, HouseRule::OPEN_SHEETS],
    terms: Terms {
        player: "player character",
        team: "Party",
        major: "major character",
        point: "plot point",
        points: "Plot points",
        harms: "Harm",
        out: "taken out",
        out_of_action: "taken out",
        roll_verb: "set",
        harm_verb: "take out",
        has_goal: false,
        has_pools: true,
    },
    reference: include_str!("../../../assets/reference/cortex.md"),
    tour: tour::PRIME,
    sample: Sample {
        title: "The Last Crossing",
        script: include_str!("../../../assets/samples/cortex.txt"),
        prep: include_str!("../../../assets/samples/cortex.md"),
    },
};
