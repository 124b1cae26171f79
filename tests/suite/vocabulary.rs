//! Each game keeps to its own words.

use stakes::{command, table::RuleSet};

const FIREFLY: &[&str] = &["firefly", "extraordinary"];
const PRIME: &[&str] = &["cortex prime", "hitch", "effect die", "doom pool", "doom d", "trauma"];
/// Of both.
const CORTEX: &[&str] = &[
    "plot point",
    "jinx",
    "botch",
    "hero d",
    "complication",
    "distinction",
    "signature",
    "crew",
    "bank",
    "high stakes",
    "the stakes",
    "opportunit",
    "scene trait",
    "trigger",
    "asset",
    "attribute",
];
const XX24: &[&str] = &[
    "2400",
    "24xx",
    "credits",
    "₡",
    "hindr",
    "hindered",
    "disaster",
    "setback",
    "bulky",
    "skill increase",
    "risking",
];

/// The other games' words that stand in `text`.
pub fn foreign_words(text: &str, rules: RuleSet) -> Vec<&'static str> {
    let foreign = match rules {
        RuleSet::Firefly => [XX24, PRIME].concat(),
        RuleSet::Cortex => [XX24, FIREFLY].concat(),
        RuleSet::Xx24 => [CORTEX, FIREFLY, PRIME].concat(),
    };
    let text = text.to_lowercase();
    foreign.into_iter().filter(|word| text.contains(word)).collect()
}

#[test]
fn the_rules_reference_and_the_list_of_commands_keep_to_their_game() {
    let shared = include_str!("../../assets/reference/table.md");
    let pages = [
        (RuleSet::Firefly, include_str!("../../assets/reference/firefly.md")),
        (RuleSet::Cortex, include_str!("../../assets/reference/cortex.md")),
        (RuleSet::Xx24, include_str!("../../assets/reference/2400.md")),
    ];
    for (rules, page) in pages {
        for text in [page, shared, &command::reference(Some(rules))] {
            assert_eq!(
                foreign_words(text, rules),
                [""; 0],
                "in {}",
                text.trim().lines().next().unwrap()
            );
        }
    }
}
