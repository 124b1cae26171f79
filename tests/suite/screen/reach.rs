//! The resting screen shows little, and everything else is still in reach.

use std::collections::HashSet;

use stakes::{
    command,
    table::RuleSet::{self, Firefly},
};

use super::{Gm, sample};
use crate::support::Table;

/// The commands whose work the screen does under other words.
const DONE_BY: &[(&[&str], &str)] = &[
    (&["set", "raise", "risk", "warn", "real"], "Make a roll"),
    (&["revert", "reopen", "preview"], "Search the log"),
    (&["pause", "resume"], "Pause"),
    (&["start", "prep"], "Start a prepared scene"),
    (&["note"], "Write a note"),
    (&["pc", "npc", "minor", "extra", "rival", "recruit"], "Add someone"),
    (&["stress", "complication"], "Give stress or a complication"),
    (&["undo"], "Undo"),
    (&["redo"], "Redo"),
    (&["page"], "The notebook"),
    (&["jot"], "Write on this scene"),
    (&["wrap"], "Wrap up"),
    (&["rewind"], "Rewind"),
    (&["rule"], "House rules"),
    (&["fight"], "Start a fight"),
    (&["recover"], "Roll to recover"),
    (&["restake"], "Set the same stakes again"),
    (&["timed"], "Start, change or end a timed action"),
];

#[test]
fn space_finds_every_command_by_its_name() {
    for rules in RuleSet::ALL {
        let (_table, mut gm) = sample(rules);
        assert!(gm.choose("search everything").listed().items.len() <= 12);
        for verb in command::available(rules) {
            let found = gm.control('u').types(verb.about.name).listed().items;
            let title = verb.about.help.split([';', ':', ',']).next().unwrap();

            let other = DONE_BY.iter().find(|(names, _)| names.contains(&verb.about.name));
            let is_found = other.map(|(_, label)| *label).into_iter().chain([title]).any(|label| {
                found
                    .iter()
                    .any(|item| item.label.to_lowercase().starts_with(&label.to_lowercase()))
            });
            assert!(is_found, "{} in\n{}", verb.about.name, gm.screen());
        }
    }
}

#[test]
fn no_two_lines_of_a_menu_share_a_key() {
    for rules in RuleSet::ALL {
        let (_table, mut gm) = sample(rules);
        for keys in ["s", "sw", "v", "1\n", "1\nm"] {
            let items = gm.types(keys).listed().items;
            let mut seen = HashSet::new();
            let is_unique = items.iter().filter_map(|it| it.key).all(|key| seen.insert(key));
            assert!(is_unique && !items.is_empty(), "{}", gm.screen());
            gm.back_out().back_out();
        }
    }
}

#[test]
fn a_group_lists_what_can_be_done_now_and_a_search_knows_the_games_words() {
    let (_table, mut gm) = sample(Firefly);
    gm.go(&["search everything", "Rolling"]).sees("Make a roll").lacks("Close the open roll");
    gm.back_out().choose("search everything");
    for (word, first) in
        [("recover", "Roll to recover"), ("heal", "Roll to recover"), ("recap", "recap")]
    {
        let found = gm.control('u').types(word).listed().items;
        assert!(found.iter().take(2).any(|item| item.label.contains(first)), "{}", gm.screen());
    }
    gm.rewrite("progress").answer("Alarm").enter().has("/clocks/Alarm", serde_json::json!([0, 4]));
}

#[test]
fn a_campaign_with_no_prep_pages_seats_or_spotlight_shows_none_of_them() {
    for rules in RuleSet::ALL {
        let table = Table::empty(rules);
        table.run(&["pc Ida", "pc Jory", "scene Quay", "note Fog"]);
        table.wait(3600);
        let mut gm = Gm::at(&table);
        for size in [(80, 24), (200, 50)] {
            gm.size = size;
            for keys in ["", "s", "v", "\n", "\nm", "r1"] {
                let screen = gm.types(keys).screen().to_lowercase();
                for word in ["prep", "page", "handout", "clue", "seat", "phone", "spotlight"] {
                    // The way to write the scene's first clue is no sign of one.
                    let shown = screen.replace("notes or a clue", "");
                    assert!(!shown.contains(word), "{word} after {keys:?} in\n{screen}");
                }
                gm.back_out().back_out();
            }
        }
    }
}
