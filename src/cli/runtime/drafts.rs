//! Keeping what is being typed in the campaign's folder, so that no way of ending loses it.
//!
//! Invariant: a shared screen has drafts of its own, and never sees the GM's.

use std::fs;

use serde::{Deserialize, Serialize};

use crate::{
    campaign::{
        store::{Folder, Result},
        view::Audience,
    },
    exchange::import,
    screen::app::{Draft, Drafts},
};

/// What the file holds.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct KeptDrafts {
    gm: Drafts,
    shared: Drafts,
    /// The draft that the GM's own editor has open.
    in_editor: Option<(Audience, String)>,
}

impl KeptDrafts {
    /// What was saved in an editor that outlived this program becomes a draft.
    pub fn read(folder: &Folder) -> Result<Self> {
        let mut kept: Self = folder.read_drafts()?;
        if let Some((audience, name)) = kept.in_editor.take()
            && let Ok(text) = import::text_in(&folder.editing())
        {
            kept.of_mut(audience).extend([(name, Draft::of(text.trim_end()))]);
            kept.write(folder)?;
            drop(fs::remove_file(folder.editing()));
        }
        Ok(kept)
    }

    pub fn of(&self, audience: Audience) -> &Drafts {
        if audience == Audience::Gm { &self.gm } else { &self.shared }
    }

    /// Writes the file if anything has changed.
    pub fn update(
        &mut self,
        folder: &Folder,
        audience: Audience,
        drafts: Drafts,
        in_editor: Option<String>,
    ) -> Result<()> {
        let in_editor = in_editor.map(|name| (audience, name));
        if *self.of(audience) == drafts && self.in_editor == in_editor {
            return Ok(());
        }
        (*self.of_mut(audience), self.in_editor) = (drafts, in_editor);
        self.write(folder)
    }

    pub fn write(&self, folder: &Folder) -> Result<()> {
        folder.write_drafts(Some(self).filter(|kept| **kept != Self::default()))
    }

    fn of_mut(&mut self, audience: Audience) -> &mut Drafts {
        if audience == Audience::Gm { &mut self.gm } else { &mut self.shared }
    }
}
