//! The counters on a sheet, in any game.

use super::{
    list::ListItem,
    syntax::{meaning, parse_name},
};
use crate::table::{CounterDraft, Packs, limits};

/// "Debt 7", "Debt: 7" or "Heat (-2, max 6, secret)", within its bounds and those of the packs.
pub fn read(item: &ListItem, packs: &Packs) -> Option<CounterDraft> {
    let mut tags = item.tags();
    let secret = take_tag(&mut tags, |tag| meaning(tag, "secret revealed", [true, false]));
    let [min, max] = ["min ", "max "].map(|bound| {
        take_tag(&mut tags, |tag| tag.to_lowercase().strip_prefix(bound)?.parse().ok())
    });
    let (name, value) = match tags[..] {
        [value] if item.rest.is_empty() => (item.head, value),
        [] => item.whole.split('(').next()?.trim().rsplit_once([' ', ':'])?,
        _ => return None,
    };
    let name = parse_name(name.trim_end_matches([':', '=', ' ']))?;
    let value: i32 = value.split('/').next()?.replace('−', "-").parse().ok()?;
    let is_within = packs.own_counter(&name).is_none_or(|rule| rule.bounded(value) == value);
    let bounds =
        min.unwrap_or(i32::MIN).max(-limits::COUNT)..=max.unwrap_or(i32::MAX).min(limits::COUNT);
    (is_within && bounds.contains(&value)).then_some(CounterDraft { name, value, min, max, secret })
}

/// Removes the first tag that `read` understands.
fn take_tag<T>(tags: &mut Vec<&str>, read: impl Fn(&str) -> Option<T>) -> Option<T> {
    let (place, value) =
        tags.iter().enumerate().find_map(|(place, tag)| Some((place, read(tag)?)))?;
    tags.remove(place);
    Some(value)
}
