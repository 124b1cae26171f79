//! Keeping what is played under NOT SAVED somewhere else, and bringing it back.
//!
//! Invariant: the spare is written with each action, so it does not matter how the program ends. It
//! is removed only once all that it holds is in a journal on disk, or in a newer spare.

use std::path::Path;

use super::Session;
use crate::campaign::{
    history::Entries,
    store::{Folder, Journal},
};

/// A copy of the campaign in another place.
pub(super) struct Spare {
    folder: Folder,
    /// The newest entry in it.
    entry: u64,
}

impl Session {
    /// Where what is not saved is kept meanwhile, if all of it is.
    pub fn spare(&self) -> Option<&Path> {
        let spare = self.spare.as_ref().filter(|spare| spare.entry == self.head.number)?;
        Some(spare.folder.path())
    }

    pub(super) fn write_spare(&mut self) {
        if self.env.spare_places.is_empty() || self.spare().is_some() {
            return;
        }
        let (text, entry) = (self.working_copy(), self.head.number);
        let write = |folder: &Folder| folder.write_spare(&*self.env.disk, &self.journal, &text);
        if let Some(spare) = self.spare.as_mut().filter(|spare| write(&spare.folder).is_ok()) {
            spare.entry = entry;
            return;
        }
        for place in &self.env.spare_places {
            let Ok(folder) = self.folder.new_spare(place) else { continue };
            if write(&folder).is_ok() {
                if let Some(older) = self.spare.replace(Spare { folder, entry }) {
                    older.folder.remove_spare();
                }
                return;
            }
            folder.remove_spare();
        }
    }

    pub(super) fn remove_spare(&mut self) {
        if let Some(spare) = self.spare.take() {
            spare.folder.remove_spare();
        }
    }

    /// Stages the entries of a spare that goes on from this journal, and warns of any other.
    pub(super) fn take_in_spares(&mut self) {
        self.spare = None;
        for folder in self.folder.spares(&self.env.spare_places) {
            let Ok(journal) = Journal::open(&folder, self.env.disk.clone()) else { continue };
            let Some(entry) = journal.head().map(|head| head.number) else { continue };
            let shared = entry.min(self.head.number);
            if journal.digest(shared) != self.journal.digest(shared) {
                let path = folder.path().display();
                self.warn(&format!(
                    "play that could not be saved is in {path}, and this campaign has gone another \
                     way since; that folder opens as a campaign, so move it somewhere or delete it"
                ));
                continue;
            }
            for unsaved in (shared + 1..=entry).map_while(|number| journal.entry(number)) {
                let number = unsaved.number;
                self.head = self.journal.stage((*unsaved).clone().into(), &self.campaign);
                self.campaign = self.journal.replayed(self.campaign.clone(), number, number);
            }
            if entry > shared {
                self.warn("play that could not be saved is back, from its spare copy");
            }
            if entry <= self.head.number {
                self.spare = Some(Spare { folder, entry });
            }
        }
    }
}
