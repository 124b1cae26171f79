//! Parsing only as much of an entry's line as a reader needs.
//!
//! Invariant: where a line is not as expected, the whole of it is parsed.

use jiff::Timestamp;
use memchr::memmem;

use super::format::{parse_entry, parse_start};
use crate::campaign::history::{Entry, EntryKind, Jump, Sieve};

/// The entry without its changes, which are most of it, unless the log needs them.
pub(super) fn logged(line: &str) -> Option<Entry> {
    // If these words are in someone's text, the cut leaves a quote open and the parse fails.
    let Some(changes) = memmem::find(line.as_bytes(), b",changes:[") else {
        return parse_entry(line);
    };
    parse_entry(&format!("{})", &line[..changes]))
        .filter(|entry| !entry.is_logged_whole())
        .or_else(|| parse_entry(line))
}

/// At least the entry's place in history and whatever the sieve catches.
pub(super) fn sifted(line: &str, sieve: &Sieve) -> Option<Entry> {
    let Some(outline) = outline_of_action(line) else { return logged(line) };
    let changes = || sieve.changes_in(line).map(parse_start).collect::<Option<Vec<_>>>();
    match (!sieve.catches_whole(line)).then(changes).flatten() {
        Some(changes) => Some(Entry { changes, ..outline }),
        None => parse_entry(line),
    }
}

/// An ordinary action's place in history. The parser would take ten times as long.
fn outline_of_action(line: &str) -> Option<Entry> {
    let (mut number, mut after, mut from, mut to) = (None, None, None, None);
    for field in line.as_bytes().split(|&byte| byte == b',') {
        let (place, value) = match field {
            [b'(', b'n', b':', value @ ..] => (&mut number, value),
            [b'k', ..] => (&mut after, field.strip_prefix(b"kind:Act(after:")?),
            [b'r', b'e', b'w', ..] => (&mut from, field.strip_prefix(b"rewound:(from:")?),
            [b't', b'o', b':', value @ ..] => (&mut to, value),
            // Nobody's text comes before the first list.
            _ if field.contains(&b'[') => break,
            _ => continue,
        };
        *place = Some(str::from_utf8(value).ok()?.trim_end_matches(')').parse().ok()?);
    }
    Some(Entry {
        number: number?,
        top: number?,
        kind: EntryKind::Act { after: after? },
        rewound: from.zip(to).map(|(from, to)| Jump { from, to }),
        ..Entry::start(Timestamp::UNIX_EPOCH, 0, 0, Vec::new())
    })
}
