//! Sheets as plain text.
//!
//! Invariant: `import` reads back every part of what is written here, whatever the names hold.

use std::io::{self, Write};

use super::sheet_lines::{Lines, tagged};
use crate::{
    campaign::view::{Terms, View},
    exchange::import::{spell_name, spell_text},
    table::{Character, Gauge, Packs, Presence, Status, Tracker},
};

pub fn write<'a>(
    out: &mut impl Write,
    view: &View,
    packs: &Packs,
    characters: impl Iterator<Item = &'a Character>,
) -> io::Result<()> {
    let mut mobs = Vec::new();
    for (place, character) in characters.enumerate() {
        let (profile, rules, mut lines) = (&character.profile, view.rules, Lines::default());
        lines.list("Name", [spell_name(&profile.name)]);
        lines.list("Game", [rules.title()]);
        lines.list("Kind", [Terms::of(rules).role(profile.role)]);
        lines.list("Player", profile.player.as_deref().map(spell_name));
        let status = [(Status::TakenOut, "taken out"), (Status::Dead, "dead")];
        lines.list("Status", status.iter().filter(|it| it.0 == profile.status).map(|it| it.1));
        let presence = [
            (Presence::Away, "away"),
            (Presence::Retired, "retired"),
            (Presence::Offstage, "offstage"),
        ];
        lines
            .list("Presence", presence.iter().filter(|it| it.0 == profile.presence).map(|it| it.1));
        lines.list(
            "Hidden",
            (!profile.role.is_open()).then_some(if profile.hidden { "yes" } else { "no" }),
        );
        lines.list("Alias", profile.alias.as_deref().map(spell_name));
        view.rules.game().write_stats(&mut lines, packs, character, &mut mobs);
        let counters = view.counters_of(Some(character.id));
        lines.list("Counters", counters.filter_map(|it| counter(it, packs)));
        for note in profile.notes.iter().flat_map(|notes| notes.lines()) {
            lines.list("Note", [spell_text(note)]);
        }
        writeln!(out, "{}{}", if place == 0 { "" } else { "\n" }, lines.0.join("\n"))?;
    }
    Ok(())
}

fn counter(counter: &Tracker, packs: &Packs) -> Option<String> {
    let Tracker { id: _, owner, name, secret, gauge } = counter;
    let Gauge::Counter { value, min, max } = gauge else { return None };
    let starts_secret = packs.counter(*owner, name).is_some_and(|rule| rule.secret);
    let tags = [
        Some(value.to_string()),
        min.map(|min| format!("min {min}")),
        max.map(|max| format!("max {max}")),
        secret.then(|| "secret".to_owned()),
        (starts_secret && !secret).then(|| "revealed".to_owned()),
    ];
    Some(tagged(spell_name(name), tags.into_iter().flatten()))
}
