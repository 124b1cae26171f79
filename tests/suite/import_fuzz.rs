//! The importers, fed their samples with seeded damage.

use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng};
use stakes::{
    exchange::import::{self, ImportKind},
    table::{
        self, Context,
        RuleSet::{Firefly, Xx24},
    },
};

use crate::{import::SAMPLES, random_play, support::Table};

/// Whatever is found must also be something that the rules accept, and safe to print.
#[test]
fn no_text_panics() {
    random_play::seeds().for_each(import_damaged_samples);
}

fn import_damaged_samples(seed: u64) {
    const ROUNDS: usize = 180;
    let scraps = [
        "\"",
        "(",
        ")",
        "[",
        "]]",
        "[[",
        "|",
        "\n",
        "\n\n",
        "\t",
        ",",
        ";",
        ":",
        " - ",
        "**",
        "#",
        "# ",
        "==",
        "\\",
        "d8",
        " 8",
        "d0",
        "x3",
        "é",
        "—",
        "₡",
        "⑧",
        "漢",
        "\u{1b}[2J",
        "\u{85}",
        "99999999999",
        "00",
        "-",
        ".",
        "/",
        "<br>",
        "Name: ",
        "Skills",
        "Trigger: ",
        "Hull ",
        "Kind: ship\n",
        "---\n",
        "|-|\n",
        "```",
        "{",
        "null",
        "1. ",
        "&",
    ];
    let campaigns = [Firefly, Xx24].map(|rules| Table::empty(rules).open().campaign().clone());
    let (mut random, mut accepted) = (ChaCha12Rng::seed_from_u64(seed), 0);
    for round in 0..ROUNDS {
        let (_, text, rules, kind) = SAMPLES[round % SAMPLES.len()];
        let mut text = text.to_owned();
        for _ in 0..random.random_range(1..12) {
            let from = text.floor_char_boundary(random.random_range(0..=text.len()));
            let to = text.floor_char_boundary(from + random.random_range(0..6_usize));
            text.replace_range(from..to, scraps[random.random_range(0..scraps.len())]);
        }
        let kind = if round % 5 == 0 {
            [ImportKind::Pc, ImportKind::Npc, ImportKind::Table][random.random_range(0..3_usize)]
        } else {
            kind
        };
        let Ok(found) = import::read(&text, rules, kind, "") else { continue };
        assert!(
            !found.preview.iter().chain(&found.kept).any(|line| line.contains(char::is_control)),
            "{text}"
        );
        let context = Context { dice: &mut random, next_id: 1, played: 0 };
        let outcome = table::apply(&campaigns[rules as usize], found.action, context);
        assert!(outcome.is_ok(), "{outcome:?}\n{text}");
        accepted += 1;
    }
    assert!(accepted > ROUNDS / 3, "only {accepted} got as far as the rules");
}
