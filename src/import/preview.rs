//! What was understood, in plain lines to look over.

use super::syntax::excerpt;
use crate::{
    rules::{Character, Draft, Id, Name, Stats, tables::TableRow},
    view::{plural, sheet},
};

pub fn sheets(drafts: &[Draft]) -> Vec<String> {
    let mut lines = Vec::new();
    for Draft { profile, stats } in drafts {
        let character =
            Character { id: Id::default(), profile: profile.clone(), stats: stats.clone() };
        lines.push(format!("{} ({})", profile.name, sheet::about(&character)));
        for (section, facts) in sheet::sections(&character) {
            let facts: Vec<String> =
                facts.iter().map(|fact| fact.text().replace('\n', " ")).collect();
            match section {
                "Triggers" => lines.extend(facts.iter().map(|fact| format!("  Trigger: {fact}"))),
                _ => lines.push(format!("  {section}: {}", facts.join(", "))),
            }
        }
        lines.extend(character.is_player().then(|| match stats {
            Stats::Firefly { standing, .. } => format!("  Plot points: {}", standing.points),
            Stats::Xx24 { standing, .. } => format!("  Credits: ₡{}", standing.credits),
        }));
        let notes =
            profile.notes.iter().map(|notes| plural(notes.lines().count(), "line", "lines"));
        lines.extend(notes.map(|count| format!("  GM's notes: {count}")));
    }
    lines
}

pub fn tables(tables: &[(Name, Vec<TableRow>)]) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, rows) in tables {
        lines.push(format!("{name} (d{})", rows.last().map_or(0, |row| row.to)));
        lines.extend(rows.iter().map(|TableRow { from, to, text }| match from == to {
            true => format!("  {from}: {}", excerpt(text)),
            false => format!("  {from}-{to}: {}", excerpt(text)),
        }));
    }
    lines
}
