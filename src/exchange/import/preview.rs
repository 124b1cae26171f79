//! What was understood, in plain lines to look over.

use super::Setting;
use crate::{
    campaign::view::{Terms, plural, sheet},
    table::{
        Character, Draft, Id, excerpt,
        tables::{NewTable, TableDice, TableRow},
    },
};

pub fn sheets(drafts: &[Draft], setting: &Setting) -> Vec<String> {
    let mut lines = Vec::new();
    for Draft { profile, stats, counters } in drafts {
        let character =
            Character { id: Id::default(), profile: profile.clone(), stats: stats.clone() };
        lines.push(format!(
            "{} ({})",
            profile.name,
            sheet::about(&character, Terms::of(setting.rules))
        ));
        for (section, facts) in sheet::sections(&character) {
            let facts: Vec<String> =
                facts.iter().map(|fact| fact.text().replace('\n', " ")).collect();
            match section.class {
                sheet::Class::Abilities => {
                    let one = section.title.replace("ies", "y");
                    let one = one.trim_end_matches('s');
                    lines.extend(facts.iter().map(|fact| format!("  {one}: {fact}")))
                }
                _ => lines.push(format!("  {}: {}", section.title, facts.join(", "))),
            }
        }
        let terms = Terms::of(setting.rules);
        let currency = setting.rules.game().currency(&setting.packs);
        lines.extend(
            sheet::purse(&character)
                .filter(|_| currency.as_deref() != Some(""))
                .map(|it| crate::table::money(currency.as_deref().unwrap_or_default(), it.amount))
                .map(|amount| format!("  {}: {amount}", terms.points)),
        );
        let counters: Vec<String> = counters
            .iter()
            .map(|it| {
                format!(
                    "{} {}{}",
                    it.name,
                    it.value,
                    if it.secret == Some(true) { " (secret)" } else { "" }
                )
            })
            .collect();
        lines
            .extend((!counters.is_empty()).then(|| format!("  Counters: {}", counters.join(", "))));
        let notes =
            profile.notes.iter().map(|notes| plural(notes.lines().count(), "line", "lines"));
        lines.extend(notes.map(|count| format!("  GM's notes: {count}")));
        let unprovided = setting.rules.game().unprovided(&setting.packs, stats);
        lines.extend(unprovided.iter().map(|sentence| format!("  {sentence}")));
    }
    lines
}

pub fn tables(tables: &[NewTable]) -> Vec<String> {
    let mut lines = Vec::new();
    for NewTable { name, dice, rows } in tables {
        lines.push(format!("{name} ({})", TableDice::of(*dice, rows)));
        lines.extend(rows.iter().map(|TableRow { from, to, text }| match from == to {
            true => format!("  {from}: {}", excerpt(text)),
            false => format!("  {from}-{to}: {}", excerpt(text)),
        }));
    }
    lines
}
