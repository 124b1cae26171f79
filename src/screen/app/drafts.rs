//! Words that were typed and not yet saved, each under the name of where they were typed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::table::{clean, is_default};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Drafts(BTreeMap<String, Draft>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    /// Its form's switch was set to secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_secret: bool,
}

impl Draft {
    pub fn of(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_secret: false }
    }
}

impl Drafts {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|name| &**name)
    }

    /// The file may have been edited, so the text is cleaned as typing is.
    pub(super) fn take(&mut self, name: &str) -> Option<Draft> {
        self.0.remove(name).map(|draft| Draft { text: clean(&draft.text), ..draft })
    }
}

impl Extend<(String, Draft)> for Drafts {
    fn extend<I: IntoIterator<Item = (String, Draft)>>(&mut self, drafts: I) {
        self.0.extend(drafts);
    }
}
