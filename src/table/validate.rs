//! Why something is not valid, and the checks that its parts share.

use std::collections::HashSet;

use super::{Id, Name, fold};

/// Why a campaign is not valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValidationError {
    pub cause: String,
    /// Pieces of text to look for, one after another, to find the place in a saved file.
    pub trail: Vec<String>,
}

pub(crate) type Check = Result<(), ValidationError>;

impl ValidationError {
    pub(crate) fn new(cause: impl Into<String>, near: impl Into<String>) -> Self {
        Self { cause: cause.into(), trail: vec![near.into()] }
    }

    pub(super) fn within(mut self, id: Id) -> Self {
        self.trail.insert(0, format!("id: \"{id}\""));
        self
    }
}

pub(crate) fn at_most(count: usize, most: usize, what: &str) -> Check {
    if count <= most {
        Ok(())
    } else {
        Err(ValidationError::new(format!("{what}: the limit is {most}"), what))
    }
}

/// `field` is what stands before each of these names in a saved file.
pub(crate) fn unique<'a>(names: impl IntoIterator<Item = &'a Name>, field: &str) -> Check {
    unique_by(names, field, fold)
}

pub(super) fn unique_by<'a>(
    names: impl IntoIterator<Item = &'a Name>,
    field: &str,
    form: fn(&str) -> String,
) -> Check {
    let mut seen = HashSet::new();
    match names.into_iter().find(|name| !seen.insert(form(name))) {
        Some(name) => {
            // RON may write such a name as a raw string, so its opening quote cannot be searched
            // for.
            let opening =
                if name.contains(['"', '\\']) { String::new() } else { format!("{field}\"") };
            Err(twice(format!("the name {name} is used twice"), format!("{opening}{name}\"")))
        }
        None => Ok(()),
    }
}

pub(super) fn twice(cause: String, near: String) -> ValidationError {
    ValidationError { cause, trail: vec![near.clone(), near] }
}
