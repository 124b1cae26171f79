//! Finding every slip in a pack that the parser has refused. The parser stops at the first, so what
//! it stops at is dropped, and it is asked again.
//!
//! Invariant: what is only wrong because something was dropped is not reported.

use ron::Error;

use super::{
    MOST_FAULTS, Slip,
    outline::{self, Entry},
    tokens::Bracket,
    wording,
};
use crate::table::{Pack, fold};

/// Bytes that the parser may be given in all, which keeps a huge file quick.
const BUDGET: usize = 8 << 20;

#[derive(Default)]
pub struct Recovered {
    /// What is left without the slips.
    pub pack: Option<Pack>,
    pub slips: Vec<Slip>,
    outline: Option<Entry>,
}

pub fn recover(text: &str) -> Recovered {
    let outline::Outline { pack: outline, slips } = outline::read(text);
    let mut found = Recovered { pack: None, slips, outline: None };
    let Some(mut outline) = outline else { return found };
    for _ in 0..(BUDGET / text.len()).clamp(1, 4 * MOST_FAULTS) {
        let mut lines = Vec::new();
        outline.write(&mut Vec::new(), &mut lines);
        let written: Vec<&str> = lines.iter().map(|(line, _)| line.as_str()).collect();
        let error = match Pack::parse(&written.join("\n")) {
            Ok(pack) => return Recovered { pack: Some(pack), outline: Some(outline), ..found },
            Err(error) => error,
        };
        let (_, path) = &lines[error.span.end.line.clamp(1, lines.len()) - 1];
        let list = path.split_last().and_then(|(_, outer)| outline.at(outer).label.clone());
        let entry = outline.at(path);
        if !follows_from_a_drop(&error.code, entry) {
            found.slips.push(Slip::new(entry.line, &wording::complaint(&error.code, entry, list)));
        }
        match &error.code {
            Error::NoSuchStructField { expected, found, .. }
                if let Some(meant) = wording::nearest(found, expected) =>
            {
                entry.label = Some(meant.to_owned())
            }
            Error::MissingStructField { .. } if path.is_empty() => {
                let (label, text) = (Some("name".into()), "\"This\"".into());
                entry.entries.push(Entry { label, text, ..Entry::new(entry.line) });
            }
            _ if path.is_empty() => break,
            _ => entry.is_dropped = true,
        }
    }
    found
}

fn follows_from_a_drop(error: &Error, entry: &Entry) -> bool {
    let was_dropped = |inner: &Entry| inner.is_dropped;
    match error {
        Error::MissingStructField { .. } => entry.entries.iter().any(was_dropped),
        Error::Message(_) => entry.any(&was_dropped),
        _ => false,
    }
}

impl Recovered {
    /// Whether this line is in a thing that lost a field, or an entry of one of its lists.
    pub fn is_damaged_at(&self, line: usize) -> bool {
        let lost_a_part = |entry: &Entry| {
            let lists = entry.entries.iter().filter(|it| it.bracket != Some(Bracket::Round));
            entry.entries.iter().chain(lists.flat_map(|list| &list.entries)).any(|it| it.is_dropped)
        };
        let is_damaged = |entry: &Entry| {
            (entry.line..=entry.last_line).contains(&line)
                && (entry.is_dropped
                    || (entry.bracket == Some(Bracket::Round) && lost_a_part(entry)))
        };
        self.outline.iter().flat_map(|pack| &pack.entries).any(|field| field.any(&is_damaged))
    }

    /// Whether something that was dropped may have been the thing of this name.
    pub fn has_dropped(&self, name: &str) -> bool {
        let name = fold(name);
        let has_name = |entry: &Entry| fold(&entry.text).contains(&name);
        let is_lost = |entry: &Entry| entry.is_dropped && entry.any(&has_name);
        self.outline.iter().any(|pack| pack.any(&is_lost))
    }
}
