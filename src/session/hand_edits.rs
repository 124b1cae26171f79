//! Taking up hand edits of `campaign.ron`.
//!
//! Invariant: only the records that the file has changed since its stamp become an entry, so a file that is merely
//! behind brings nothing, and a stale editor buffer brings only its own edits.

use std::collections::HashSet;

use super::Session;
use crate::{
    history::{Entry, Timeline, TimelineItem, diff, replay},
    rules::{Campaign, Event, Id},
    store::{Error, Result, WorkingCopy},
};

impl Session {
    /// Stages whatever is new in `text`, which is what `campaign.ron` holds now.
    pub(super) fn take_up(&mut self, text: String) -> Result<()> {
        if self.accounted_for.as_ref() == Some(&text) {
            return Ok(());
        }
        let (mut is_known, mut is_older) = (true, false);
        if text != self.working_copy() {
            let copy = WorkingCopy::read(&text, &self.folder.working_copy())?;
            let (stamp, newest) = (copy.entry, self.head.number);
            (is_known, is_older) = ((1..=newest).contains(&stamp), copy.is_in_older_format());
            let lost_jump =
                copy.went_back.filter(|it| it.from > newest && (1..self.head.top).contains(&it.to));
            let edited = if is_known { self.merged(copy, &text)? } else { copy.campaign };
            self.stage_edit(edited, lost_jump.map(|it| it.to))?;
            if stamp > newest && self.folder.journal().is_dir() {
                self.warn(&format!(
                    "the journal ends at entry {newest}, and campaign.ron is from entry {stamp}: the table is as \
                     that file has it, but the log of the entries between is lost"
                ));
            }
        }
        self.restamped = (!is_known).then(|| self.working_copy());
        (self.accounted_for, self.is_older) = (Some(text), is_older);
        Ok(())
    }

    /// The campaign as it stands, with the file's own edits.
    fn merged(&self, copy: WorkingCopy, text: &str) -> Result<Campaign> {
        let (stamp, newest) = (copy.entry, self.head.number);
        let stamped = if stamp == newest {
            Some(self.campaign.clone())
        } else {
            self.journal.state_at(stamp)
        };
        let Some(stamped) = stamped else {
            return Ok(self.journal.replayed(copy.campaign, stamp + 1, newest));
        };
        let (edits, mut merged) = (diff(&stamped, &copy.campaign), self.campaign.clone());
        if edits.is_empty() {
            return Ok(merged);
        }
        let taken = self.with_edits_since(stamp, stamped);
        // After damage the file rightly brings back what the journal has lost.
        if !self.journal.is_damaged_near(stamp) {
            self.check_ids_are_fresh(&taken, &copy.campaign, text)?;
        }
        let mut wanted = taken.clone();
        replay(&mut wanted, &edits);
        replay(&mut merged, &diff(&taken, &wanted));
        Ok(merged)
    }

    /// A buffer that is saved twice holds its first edits still, and they must not undo the play in between.
    fn with_edits_since(&self, stamp: u64, mut campaign: Campaign) -> Campaign {
        let standing = Timeline::new(&self.head, &self.journal).hurried();
        let entries = standing
            .filter_map(|it| if let TimelineItem::Entry(entry) = it { Some(entry) } else { None });
        let edits: Vec<_> = entries
            .take_while(|it| it.number > stamp)
            .filter(|it| it.events.contains(&Event::EditedByHand))
            .collect();
        edits.iter().rev().for_each(|edit| replay(&mut campaign, &edit.changes));
        campaign
    }

    /// Log lines have ids that the file does not show. A clock that took a secret note's would reveal the note.
    fn check_ids_are_fresh(&self, before: &Campaign, after: &Campaign, text: &str) -> Result<()> {
        let (known, free): (HashSet<Id>, _) = (before.ids().collect(), Id(self.head.next_id));
        let Some(id) = after.ids().find(|id| *id < free && !known.contains(id)) else {
            return Ok(());
        };
        let cause =
            format!("the id {id} has been used before, so give anything new an id from {free} up");
        Err(Error::Invalid {
            path: self.folder.working_copy(),
            line: WorkingCopy::line_with(id, text),
            cause,
        })
    }

    /// With `back_to`, the journal has lost an undo or a rewind to that entry, and this makes it again.
    fn stage_edit(&mut self, mut edited: Campaign, back_to: Option<u64>) -> Result<()> {
        let path = self.folder.working_copy();
        let invalid = |cause| Error::Invalid { path: path.clone(), line: None, cause };
        edited.remember_departures(&self.campaign);
        WorkingCopy::check_size(&WorkingCopy::write(&edited, &self.head), &path)
            .map_err(|error| invalid(format!("once it is laid out, {error}")))?;
        let changes = diff(&self.campaign, &edited);
        let next = Entry { next_id: self.head.next_id.max(edited.next_id()), ..self.next_entry() };
        let entry = match back_to {
            Some(to) => next.rewinding(self.head.top, to, changes),
            None if changes.is_empty() => return Ok(()),
            None => Entry { events: vec![Event::EditedByHand], changes, ..next },
        };
        edited.validate().map_err(|it| {
            invalid(format!("this edit no longer fits the table, as {}", it.cause))
        })?;
        self.stage(entry, edited);
        Ok(())
    }
}
