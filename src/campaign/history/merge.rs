//! A three-way merge of campaigns, field by field.
//!
//! Invariant: it works on the saved form, so a new field needs nothing here. A
//! field that only one side has changed takes that side's value.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::{Map, Value};

use super::Change;
use crate::table::Campaign;

/// The fields that tell the items of a list apart, best first.
const KEYS: [&str; 3] = ["id", "name", "title"];

#[derive(Debug, PartialEq)]
pub struct Merged<T> {
    /// It has yet to be validated.
    pub value: T,
    pub conflicts: Vec<Conflict>,
}

/// Something that both sides changed, and differently.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The fields, and the ids or names of list items, that lead to it.
    pub path: Vec<String>,
    pub resolution: Resolution,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resolution {
    /// Theirs stands, in place of this value of ours.
    Replaced(Value),
    /// Theirs changed a thing that ours has removed, so it stays removed.
    Dropped,
    /// A text has the new lines of both.
    Joined,
}

/// Something that is not the same in two values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub path: Vec<String>,
    /// The name of the innermost list item on the path that goes by one.
    pub item: Option<String>,
    pub(super) is_tally: bool,
}

/// How the value at some path is merged, if both sides have changed it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Treatment {
    /// Field by field, and item by item.
    Plain,
    /// The same, but a number moves by the difference.
    Tallied,
    /// Its parts mean nothing apart, so it is one value.
    Whole,
    /// A text is merged line by line.
    Lines,
    /// Ours stands, and that is no conflict.
    Incidental,
}

type Treat<'a> = &'a dyn Fn(&[String]) -> Treatment;

/// Makes in `ours` the changes that lead from `base` to `theirs`, which for a hand edit is the
/// file. Prose that both have changed keeps the lines of both.
pub fn merge(
    base: &Campaign,
    ours: &Campaign,
    theirs: &Campaign,
) -> serde_json::Result<Merged<Campaign>> {
    merge_campaigns([base, ours, theirs], Treatment::Lines)
}

/// The same for when `theirs` is a later draft of `ours`, whose prose it replaces.
pub fn supersede(
    base: &Campaign,
    ours: &Campaign,
    theirs: &Campaign,
) -> serde_json::Result<Campaign> {
    merge_campaigns([base, ours, theirs], Treatment::Plain).map(|merged| merged.value)
}

fn merge_campaigns(
    sides: [&Campaign; 3],
    prose: Treatment,
) -> serde_json::Result<Merged<Campaign>> {
    let treat = |path: &[String]| match path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [.., "notes" | "aloud" | "next_time"] | ["pages" | "plans" | "rulings", _, "text"] => prose,
        ["tables", _, "rows"] => Treatment::Whole,
        _ => Treatment::Plain,
    };
    let [base, ours, theirs] = sides.map(serde_json::to_value);
    let Merged { value, conflicts } = merge_values([&base?, &ours?, &theirs?], &treat);
    Ok(Merged { value: serde_json::from_value(value)?, conflicts })
}

/// The same for base, ours and theirs in their saved form. To revert an entry, the base is the
/// campaign after it and theirs the one before.
pub(super) fn merge_values(sides: [&Value; 3], treat: Treat<'_>) -> Merged<Value> {
    let mut merger = Merger { treat, path: Vec::new(), conflicts: Vec::new() };
    let value = merger.value(sides.map(Some)).unwrap_or_default();
    Merged { value, conflicts: merger.conflicts }
}

/// What differs, in the parts that a merge would tell apart. Nothing incidental is listed.
pub(super) fn differences(change: &Change, treat: Treat<'_>) -> Vec<Difference> {
    let (path, [from, to]) = change.saved();
    Difference { path, item: None, is_tally: false }.within(from.as_ref(), to.as_ref(), treat)
}

impl Difference {
    /// Whether neither could be taken back without the other.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        let overlaps = self.path.starts_with(&other.path) || other.path.starts_with(&self.path);
        overlaps && !(self.is_tally && other.is_tally)
    }

    fn within(self, from: Option<&Value>, to: Option<&Value>, treat: Treat<'_>) -> Vec<Self> {
        let sides = [from, to, to];
        match treat(&self.path) {
            _ if from == to => return Vec::new(),
            Treatment::Incidental => return Vec::new(),
            Treatment::Whole => return vec![self],
            Treatment::Tallied if numbers(sides).is_some() => {
                return vec![Self { is_tally: true, ..self }];
            }
            Treatment::Tallied | Treatment::Plain | Treatment::Lines => {}
        }
        let at = |step: String, item: Option<&str>| Self {
            path: [&self.path[..], &[step]].concat(),
            item: item.map(str::to_owned).or(self.item.clone()),
            is_tally: false,
        };
        if let Some([Some(from), Some(to), _]) = records(sides) {
            let names: BTreeSet<&String> = from.keys().chain(to.keys()).collect();
            let field =
                |name: &String| at(name.clone(), None).within(from.get(name), to.get(name), treat);
            return names.into_iter().flat_map(field).collect();
        }
        let Some([from, to, _]) = lists(sides) else { return vec![self] };
        let [from, to] = [from, to].map(BTreeMap::from_iter);
        let keys: BTreeSet<&Key<'_>> = from.keys().chain(to.keys()).collect();
        let item = |key: &Key<'_>| {
            let (name, twins) = *key;
            let step = if twins == 0 { name.to_owned() } else { format!("{name} {twins}") };
            let item = at(step, Some(name).filter(|it| !it.starts_with('#')));
            item.within(from.get(key).copied(), to.get(key).copied(), treat)
        };
        keys.into_iter().flat_map(item).collect()
    }
}

/// Base, ours and theirs. `None` is an item that is not there, or a field that holds its default.
type Sides<'a> = [Option<&'a Value>; 3];

/// An item's id or name, and how many before it in its list have the same.
type Key<'a> = (&'a str, usize);

struct Merger<'a> {
    treat: Treat<'a>,
    path: Vec<String>,
    conflicts: Vec<Conflict>,
}

impl Merger<'_> {
    fn value(&mut self, sides: Sides<'_>) -> Option<Value> {
        let [base, ours, theirs] = sides;
        if base == theirs {
            return ours.cloned();
        }
        if base == ours {
            return theirs.cloned();
        }
        match ((self.treat)(&self.path), numbers(sides)) {
            (Treatment::Incidental, _) => return ours.cloned(),
            (Treatment::Whole, _) => return self.conflict(sides, false),
            // Add the differences even if both sides have the same number: if each spent a point,
            // two are spent.
            (Treatment::Tallied, Some([base, ours, theirs])) => {
                return Some(ours.saturating_add(theirs.saturating_sub(base)).into());
            }
            (Treatment::Lines, _) if ours != theirs => {
                if let Some(texts) = texts(sides) {
                    return self.text(texts);
                }
            }
            (Treatment::Tallied | Treatment::Plain | Treatment::Lines, _) => {}
        }
        if let Some(fields) = records(sides) {
            return Some(self.record(fields));
        }
        match lists(sides) {
            Some(items) => Some(self.list(items)),
            None if ours == theirs => ours.cloned(),
            None => {
                let is_gone = base.is_some_and(Value::is_object) && ours.is_none_or(Value::is_null);
                self.conflict(sides, is_gone)
            }
        }
    }

    fn record(&mut self, sides: [Option<&Map<String, Value>>; 3]) -> Value {
        let names: BTreeSet<&String> = sides.into_iter().flatten().flat_map(Map::keys).collect();
        let fields = names.into_iter().filter_map(|name| {
            Some((name.clone(), self.within(name, sides.map(|side| side?.get(name)))?))
        });
        Value::Object(fields.collect())
    }

    /// In our order, with each item that only they have after the one that it follows in theirs.
    fn list(&mut self, sides: [Vec<(Key<'_>, &Value)>; 3]) -> Value {
        let items = sides.each_ref().map(|side| side.iter().copied().collect::<HashMap<_, _>>());
        let (mut order, mut place): (Vec<Key<'_>>, _) =
            (sides[1].iter().map(|it| it.0).collect(), 0);
        for &(key, _) in &sides[2] {
            place = 1 + order.iter().position(|it| *it == key).unwrap_or_else(|| {
                order.insert(place, key);
                place
            });
        }
        let merged = order.iter().filter_map(|key| {
            self.within(key.0, items.each_ref().map(|side| side.get(key).copied()))
        });
        merged.collect()
    }

    fn text(&mut self, sides: [&str; 3]) -> Option<Value> {
        let [base, ours, theirs] = sides.map(|text| text.lines().collect::<Value>());
        let lines = self.list(lists([Some(&base), Some(&ours), Some(&theirs)])?);
        let lines: Vec<&str> = lines.as_array()?.iter().filter_map(Value::as_str).collect();
        self.conflicts.push(Conflict { path: self.path.clone(), resolution: Resolution::Joined });
        (!lines.is_empty()).then(|| lines.join("\n").into())
    }

    fn within(&mut self, step: &str, sides: Sides<'_>) -> Option<Value> {
        self.path.push(step.to_owned());
        let value = self.value(sides);
        self.path.pop();
        value
    }

    fn conflict(&mut self, [_, ours, theirs]: Sides<'_>, is_dropped: bool) -> Option<Value> {
        let resolution = match is_dropped {
            true => Resolution::Dropped,
            false => Resolution::Replaced(ours.cloned().unwrap_or_default()),
        };
        self.conflicts.push(Conflict { path: self.path.clone(), resolution });
        if is_dropped { ours } else { theirs }.cloned()
    }
}

/// Each side's number, if all are numbers. One that is left out is 0.
fn numbers(sides: Sides<'_>) -> Option<[i64; 3]> {
    let [base, ours, theirs] = sides.map(|side| side.map_or(Some(0), Value::as_i64));
    Some([base?, ours?, theirs?])
}

/// Each side's text, if all are texts. One that is left out is empty.
fn texts(sides: Sides<'_>) -> Option<[&str; 3]> {
    let [base, ours, theirs] =
        sides.map(|side| side.filter(|value| !value.is_null()).map_or(Some(""), Value::as_str));
    Some([base?, ours?, theirs?])
}

/// Each side's fields, if all are records of one shape. Two variants of an enum do not mix.
fn records(sides: Sides<'_>) -> Option<[Option<&Map<String, Value>>; 3]> {
    let records = sides.map(|side| side?.as_object());
    let [base, ours, theirs] = records.map(|side| side.map(variant));
    let is_alike = ours.is_some() && ours == theirs && (sides[0].is_none() || base == ours);
    is_alike.then_some(records)
}

fn variant(fields: &Map<String, Value>) -> Option<&String> {
    fields.keys().next().filter(|name| fields.len() == 1 && name.starts_with(char::is_uppercase))
}

/// Each side's items, if all are lists whose items have keys. Any other list is one value.
fn lists(sides: Sides<'_>) -> Option<[Vec<(Key<'_>, &Value)>; 3]> {
    let [base, ours, theirs] = sides.map(|side| {
        let mut seen = HashMap::new();
        let items = side.map_or(Some(&[][..]), |it| it.as_array().map(Vec::as_slice))?;
        let keyed = items.iter().map(|item| {
            let name = KEYS.iter().find_map(|key| item.get(key)).unwrap_or(item).as_str()?;
            Some(((name, *seen.entry(name).and_modify(|count| *count += 1).or_default()), item))
        });
        keyed.collect::<Option<Vec<_>>>()
    });
    Some([base?, ours?, theirs?])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// The merged value, and each conflict's path, with a `!` if theirs was dropped.
    fn merged(base: Value, ours: Value, theirs: Value) -> (Value, Vec<String>) {
        let treat = |path: &[String]| match path.last().map(String::as_str) {
            Some("points") => Treatment::Tallied,
            Some("turn") => Treatment::Whole,
            Some("memo") => Treatment::Incidental,
            _ => Treatment::Plain,
        };
        let Merged { value, conflicts } = merge_values([&base, &ours, &theirs], &treat);
        let word = |it: Conflict| {
            it.path.join("/") + if it.resolution == Resolution::Dropped { "!" } else { "" }
        };
        (value, conflicts.into_iter().map(word).collect())
    }

    #[test]
    fn each_side_keeps_the_fields_that_only_it_changed() {
        let sides = merged(
            json!({"name": "Ada", "alias": "Hat"}),
            json!({"name": "Ada", "alias": "Hat", "hidden": true}),
            json!({"name": "Ada", "notes": "Owes us"}),
        );
        assert_eq!(sides, (json!({"name": "Ada", "hidden": true, "notes": "Owes us"}), vec![]));
    }

    #[test]
    fn a_field_that_both_changed_is_theirs_and_is_reported_unless_they_agree() {
        let clock = |filled| json!({"clocks": [{"id": "#4", "filled": filled}]});
        let conflict = vec!["clocks/#4/filled".to_owned()];
        assert_eq!(merged(clock(1), clock(2), clock(3)), (clock(3), conflict));
        assert_eq!(merged(clock(1), clock(2), clock(2)), (clock(2), vec![]));
    }

    #[test]
    fn items_are_matched_by_id_or_name_wherever_they_are() {
        let skill = |name, die| json!({"name": name, "die": die});
        let sides = merged(
            json!([skill("Fly", 6), skill("Fix", 6), skill("Move", 6)]),
            json!([skill("Know", 8), skill("Fix", 8), skill("Move", 6)]),
            json!([skill("Fly", 6), skill("Fix", 6), skill("Trick", 4), skill("Move", 10)]),
        );
        let all = json!([skill("Know", 8), skill("Fix", 8), skill("Trick", 4), skill("Move", 10)]);
        assert_eq!(sides, (all, vec![]));
    }

    #[test]
    fn words_are_counted_and_a_list_that_was_left_out_is_empty() {
        let sides = merged(json!({"dice": ["d8"]}), json!({"dice": ["d6", "d8", "d8"]}), json!({}));
        assert_eq!(sides, (json!({"dice": ["d6", "d8"]}), vec![]));
    }

    #[test]
    fn what_we_removed_stays_removed() {
        let table = |die| json!({"roll": {"die": die}, "traits": [{"id": "#1", "die": die}]});
        let cleared = json!({"roll": null, "traits": []});
        let conflicts = vec!["roll!".to_owned(), "traits/#1!".to_owned()];
        assert_eq!(merged(table(6), cleared.clone(), table(8)), (cleared, conflicts));
    }

    #[test]
    fn lists_without_keys_and_variants_of_an_enum_do_not_mix() {
        let theirs = json!({"faces": [1, 6], "shown": {"Total": 9}});
        let sides = merged(
            json!({"faces": [1, 2], "shown": {"Faces": 1}}),
            json!({"faces": [5, 2], "shown": {"Faces": 2}}),
            theirs.clone(),
        );
        assert_eq!(sides, (theirs, vec!["faces".to_owned(), "shown".to_owned()]));
    }

    #[test]
    fn a_tally_moves_by_the_difference() {
        let purse = |points| json!([{"name": "Ada", "points": points}]);
        assert_eq!(merged(purse(3), purse(7), purse(1)), (purse(5), vec![]));
        assert_eq!(merged(purse(3), purse(2), purse(2)), (purse(1), vec![]));
        let overdrawn = merged(json!({"points": 2}), json!({}), json!({}));
        assert_eq!(overdrawn, (json!({"points": -2}), vec![]));
    }

    #[test]
    fn a_whole_does_not_mix_and_what_is_incidental_never_conflicts() {
        let table = |round, who, memo| json!({"turn": {"round": round, "who": who}, "memo": memo});
        let sides = merged(table(1, "Ada", 1), table(2, "Ada", 2), table(1, "Bo", 3));
        assert_eq!(sides, (table(1, "Bo", 2), vec!["turn".to_owned()]));
    }
}
