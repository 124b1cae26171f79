//! The page of rules, as a campaign's packs have changed them.

use crate::{
    games::xx24::{Bands, Consequence, Outcome, Severity},
    table::Packs,
};

pub(super) const USUAL: &str = include_str!("../../../../assets/reference/2400.md");

/// The page has a line for each band and each severity, and money is in lines of its own.
pub(super) fn under(packs: &Packs) -> String {
    let (bands, mut lines) = (packs.bands(), Vec::new());
    for line in USUAL.lines().filter(|line| packs.has_money() || !line.contains("credit")) {
        let band = [Outcome::Disaster, Outcome::Setback, Outcome::Success].into_iter().find_map(
            |outcome| {
                let usual = format!("- {} is", faces(Bands::default(), outcome)?);
                Some((outcome, line.strip_prefix(&usual)?))
            },
        );
        match band {
            Some((outcome, meaning)) => {
                lines.extend(faces(bands, outcome).map(|it| format!("- {it} is{meaning}")))
            }
            None if line.starts_with("- Risking anything else") => {
                let severities = packs.severities();
                let harms = severities.iter().filter(|it| **it != Severity::Other);
                lines.extend(harms.map(|harm| consequences(harm, bands)).chain([line.into()]));
            }
            None => lines.push(line.into()),
        }
    }
    lines.join("\n")
}

fn faces(bands: Bands, outcome: Outcome) -> Option<String> {
    Some(match bands.faces(outcome)? {
        (lowest, _) if outcome == Outcome::Success => format!("{lowest} or more"),
        (lowest, highest) if lowest == highest => lowest.to_string(),
        (lowest, highest) if lowest + 1 == highest => format!("{lowest} or {highest}"),
        (lowest, highest) => format!("{lowest} to {highest}"),
    })
}

fn consequences(severity: &Severity, bands: Bands) -> String {
    let of = |outcome: Outcome| {
        bands.faces(outcome)?;
        let harm = match severity.consequence(outcome)? {
            Consequence::Death => "kills".to_owned(),
            Consequence::Hindrance(name) => format!("gives the hindrance {name}"),
            Consequence::Narrated { .. } => "is for the GM to tell".to_owned(),
        };
        Some(format!("a {} {harm}", outcome.word()))
    };
    let each: Vec<String> =
        [Outcome::Disaster, Outcome::Setback].into_iter().filter_map(of).collect();
    format!("- Risking {}: {}.", severity.word(), each.join(", and "))
}
