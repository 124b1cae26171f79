//! The Firefly RPG, a Cortex Plus game.

use super::{Cortex, Edition, house, screen::tour};
use crate::{campaign::view::Terms, session::game::Sample, table::HouseRule};

pub(crate) static FIREFLY: Cortex = Cortex {
    edition: Edition::Plus,
    key: "firefly",
    title: "Firefly",
    aliases: &["firefly rpg"],
    house_rules: &[
        house::TIES_TO_ACTOR,
        house::HERO_DICE_FOR_WINNER,
        house::LARGEST_DIE_IS_HIGHEST,
        house::JINXES_PAID_FROM_BANK,
        house::BOTCH_ONLY_AT_HIGH_STAKES,
        house::CARRY_POINTS,
        house::HERO_DICE_EXPIRE,
        HouseRule::HIDE_ODDS,
        HouseRule::OPEN_SHEETS,
    ],
    terms: Terms {
        player: "crew",
        team: "Crew",
        major: "major character",
        point: "plot point",
        points: "Plot points",
        harms: "Complications",
        out: "Taken Out",
        out_of_action: "Taken Out",
        roll_verb: "set",
        harm_verb: "take out",
        has_goal: false,
        has_pools: false,
    },
    reference: include_str!("../../../assets/reference/firefly.md"),
    tour: tour::FIREFLY,
    sample: Sample {
        title: "The Salt Road",
        script: include_str!("../../../assets/samples/firefly.txt"),
        prep: include_str!("../../../assets/samples/firefly.md"),
    },
};
