//! The journal says who acted, and never who asked for a safety tool.

use std::fs;

use stakes::{campaign::history::Actor, table::RuleSet};

use crate::support::Table;

#[test]
fn an_entry_records_its_actor_unless_it_is_a_pause_a_fast_forward_or_a_rewind() {
    for (actor, name) in [(Actor::Gm, "Gm"), (Actor::SharedScreen, "SharedScreen")] {
        let table = Table::sample(RuleSet::Firefly);
        let mut session = table.open();
        for (command, is_recorded) in [
            ("luck", true),
            ("undo", true),
            ("note Hello", true),
            ("pause", false),
            ("forward", false),
            ("rewind", false),
        ] {
            session.run(command, actor).unwrap();
            let journal = fs::read_dir(table.folder.path().join("journal")).unwrap();
            let newest = journal.map(|it| it.unwrap().path()).max().unwrap();
            let text = fs::read_to_string(newest).unwrap();
            let entry = text.lines().last().unwrap();
            assert_eq!(
                (entry.contains("by:"), entry.contains(name)),
                (is_recorded, is_recorded),
                "{entry}"
            );
        }
    }
}
