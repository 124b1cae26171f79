//! The house rules of the Cortex games.

use crate::table::HouseRule;

pub const TIES_TO_ACTOR: HouseRule = HouseRule {
    saved_as: "TiesToActor",
    name: "ties",
    values: ["defender", "actor"],
    help: "who wins a tie",
};

pub const HERO_DICE_FOR_WINNER: HouseRule = HouseRule {
    saved_as: "HeroDiceForWinner",
    name: "hero-dice-for",
    values: ["actor", "winner"],
    help: "who banks a hero die for a win by 5",
};

pub const LARGEST_DIE_IS_HIGHEST: HouseRule = HouseRule {
    saved_as: "LargestDieIsHighest",
    name: "highest-die",
    values: ["rolling", "largest"],
    help: "the die that rolled highest, or the largest",
};

pub const JINXES_PAID_FROM_BANK: HouseRule = HouseRule {
    saved_as: "JinxesPaidFromBank",
    name: "jinxes-paid-from",
    values: ["supply", "bank"],
    help: "where a jinx's point comes from",
};

pub const BOTCH_ONLY_AT_HIGH_STAKES: HouseRule = HouseRule {
    saved_as: "BotchOnlyAtHighStakes",
    name: "botch-takes-out",
    values: ["always", "high-stakes"],
    help: "when a botch takes its roller out",
};

pub const CARRY_POINTS: HouseRule = HouseRule {
    saved_as: "CarryPoints",
    name: "carry-points",
    values: ["no", "yes"],
    help: "whether points outlast an episode",
};

pub const HERO_DICE_EXPIRE: HouseRule = HouseRule {
    saved_as: "HeroDiceExpire",
    name: "hero-dice-expire",
    values: ["no", "yes"],
    help: "whether hero dice end with an episode",
};

pub const EFFECT_TIE_STEPS_DOWN: HouseRule = HouseRule {
    saved_as: "EffectTieStepsDown",
    name: "effect-tie",
    values: ["stands", "steps-down"],
    help: "what a loser's effect die of the same size does to the winner's",
};
