//! The counters on a sheet, in either game.

use super::*;
use crate::rules::{CounterDraft, Packs};

/// "Debt 7", "Debt: 7" or "Heat (-2, secret)", within the bounds that the packs set.
pub fn read(item: &ListItem, packs: &Packs) -> Option<CounterDraft> {
    let mut tags = item.tags();
    let secret = tags.extract_if(.., |it| fold(it) == "secret").count() > 0;
    let (name, value) = match tags[..] {
        [value] if item.rest.is_empty() => (item.head, value),
        [] => item.whole.split('(').next()?.trim().rsplit_once([' ', ':'])?,
        _ => return None,
    };
    let name = parse_name(name.trim_end_matches([':', '=', ' ']))?;
    let value: i32 = value.split('/').next()?.replace('−', "-").parse().ok()?;
    let is_within = packs.own_counter(&name).is_none_or(|rule| rule.bounded(value) == value);
    (is_within && (-limits::COUNT..=limits::COUNT).contains(&value)).then_some(CounterDraft {
        name,
        value,
        secret,
    })
}
