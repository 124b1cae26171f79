//! Merging a GM character's sheet, trait by trait.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::merge::Merge;
use crate::table::{Draft, Name, Profile, Result, Role, Stats};

impl Merge<'_> {
    pub fn character(
        &mut self,
        profile: &mut Profile,
        stats: &mut Stats,
        theirs: &Draft,
    ) -> Result {
        let unusual = |role| Some(role).filter(|&role| role != Role::Major);
        let mut role = unusual(profile.role);
        self.value("role", &mut role, unusual(theirs.profile.role));
        profile.role = role.unwrap_or(Role::Major);
        self.value("alias", &mut profile.alias, theirs.profile.alias.clone());
        self.notes("notes", &mut profile.notes, theirs.profile.notes.as_ref())?;
        stats.engine().merge_sheet(self, stats, &theirs.stats);
        Ok(())
    }

    /// It works on the saved form, so that a new part of a sheet needs no case here.
    pub fn fields<T: Serialize + DeserializeOwned>(&mut self, ours: &mut T, theirs: &T) {
        let [mut merged, mut theirs] =
            [&*ours, theirs].map(|sheet| match serde_json::to_value(sheet) {
                Ok(Value::Object(fields)) => fields,
                _ => Map::new(),
            });
        let mut fields: Vec<String> = merged.keys().chain(theirs.keys()).cloned().collect();
        fields.sort();
        fields.dedup();
        for field in fields {
            let (mut old, new) = (merged.remove(&field), theirs.remove(&field));
            if old.iter().chain(&new).any(Value::is_array) {
                let mut list = items(old);
                self.list(&field, &mut list, items(new), is_same_item);
                old = Some(list.into());
            } else {
                self.value(&field, &mut old, new);
            }
            merged.extend(old.map(|value| (field, value)));
        }
        if let Ok(sheet) = serde_json::from_value(merged.into()) {
            *ours = sheet;
        }
    }
}

fn items(list: Option<Value>) -> Vec<Value> {
    if let Some(Value::Array(items)) = list { items } else { Vec::new() }
}

fn is_same_item(one: &Value, other: &Value) -> bool {
    match [one, other].map(|item| item.get("name").unwrap_or(item).as_str()) {
        [Some(one), Some(other)] => Name::same(one, other),
        _ => one == other,
    }
}
