//! Taking up hand edits of `campaign.ron`.
//!
//! Invariant: only the fields that the file has changed since its stamp become an entry, so a file
//! that is merely behind brings nothing, and a stale editor buffer brings only its own edits. Only
//! a file that is proven to follow from this journal can reveal anything, and one from another copy
//! is taken only when asked for.

use std::{collections::HashSet, fmt::Display, sync::Arc};

use serde_json::Value;

use super::{KnownCopy, Session};
use crate::{
    campaign::{
        history::{
            self, Conflict, Entries, Entry, Merged, Resolution, Timeline, TimelineItem, changes_of,
            diff, merge, replay, secrecy, supersede,
        },
        store::{Error, Result, WorkingCopy},
    },
    table::{Campaign, Event, Id},
};

// These name nothing in the campaign, as whoever prints the players' view is given them too.
const DOUBTED: &str = "campaign.ron may be out of date, so whatever it might have given away is \
    secret until you reveal it";
const CLASHED: &str =
    "an edit of campaign.ron is to something that play has since changed or removed";

/// How `campaign.ron` relates to the journal.
enum Origin {
    /// It is just what the campaign was at its stamp.
    Behind,
    /// It is an edit of `base`. Without proof, that rests on the entry's number alone.
    Edited { base: Box<Campaign>, is_proven: bool },
    /// It follows no entry here, and is to be taken as it is.
    Whole,
}

/// The campaign that results from taking up a file.
struct Edit {
    campaign: Campaign,
    conflicts: Vec<Conflict>,
    is_doubted: bool,
}

impl Session {
    /// Stages whatever is new in `text`, which is what `campaign.ron` holds now.
    pub(super) fn take_up(&mut self, text: String) -> Result<()> {
        if self.copy.text.as_ref() == Some(&text) {
            return Ok(());
        }
        if text == self.working_copy() {
            self.copy = KnownCopy::of(text);
            return Ok(());
        }
        let copy = WorkingCopy::read(&text, &self.folder.working_copy())?;
        let origin = self.journal.strictly(|| self.origin(&copy))??;
        let (stamp, newest) = (copy.entry, self.head.number);
        self.take(&copy, &origin, text)?;
        if stamp > newest && self.folder.journal().is_dir() {
            self.warn(&format!(
                "the journal is damaged after entry {newest}, and campaign.ron is from entry \
                 {stamp}: the table is as that file has it, but the log between them is lost"
            ));
        }
        Ok(())
    }

    /// Stages `campaign.ron` as it is, wherever it is from.
    pub(super) fn take_whole(&mut self) -> Result<()> {
        let text = self.folder.read_working_copy(&*self.env.disk)?;
        self.take(&WorkingCopy::read(&text, &self.folder.working_copy())?, &Origin::Whole, text)
    }

    fn take(&mut self, copy: &WorkingCopy, origin: &Origin, text: String) -> Result<()> {
        let Edit { campaign, conflicts, is_doubted } =
            self.journal.strictly(|| self.edit(copy, origin, &text))??;
        let mut losses: Vec<String> = conflicts.iter().map(|it| self.account_of(it)).collect();
        losses.extend(copy.has_comments(&text).then(|| "campaign.ron keeps no comments".into()));
        let lost_jump = copy
            .went_back
            .filter(|it| it.from > self.head.number && (1..self.head.top).contains(&it.to));
        self.stage_edit(campaign, lost_jump.map(|it| it.to))?;
        if !conflicts.is_empty() {
            self.warn(CLASHED);
        }
        if is_doubted {
            self.warn(DOUBTED);
        }
        self.copy = KnownCopy {
            text: Some(text),
            restamped: (!self.journal.has_saved()).then(|| self.working_copy()),
            is_older: copy.is_in_older_format(),
            losses,
        };
        Ok(())
    }

    fn origin(&self, copy: &WorkingCopy) -> Result<Origin> {
        let (stamp, newest) = (copy.entry, self.head.number);
        let is_alone = newest == 1 && !self.journal.has_saved();
        if is_alone || (stamp > newest && self.journal.ends_in_damage()) {
            return Ok(Origin::Whole);
        }
        // A format 1 file has no digest to check. But format 1 did not record who acted, so an
        // entry that does is not the one that the file follows.
        let is_later_play = || self.journal.entry(stamp).is_some_and(|entry| entry.by.is_some());
        let is_format_1 = copy.digest.is_none() && copy.is_in_older_format();
        // Rewriting a file from before a gap would make the loss last, when the rest may yet come.
        let is_joined = (1..=newest).contains(&stamp) && !self.journal.has_gap_after(stamp);
        if !is_joined || (is_format_1 && is_later_play()) {
            return Err(Error::Foreign);
        }
        let then = if stamp == newest { Some(self.campaign.clone()) } else { self.state_at(stamp) };
        let is_proven = self.journal.has_stamped(copy);
        // An older journal has no checksums, so a changed word in it does not show as damage.
        let may_be_ours = is_proven || copy.digest.is_none() || copy.is_in_older_format();
        let is_damaged = || self.journal.is_damaged_near(stamp);
        let base = match then {
            Some(then) if then == copy.campaign && (may_be_ours || is_damaged()) => {
                return Ok(Origin::Behind);
            }
            Some(then) if is_proven => Some(then),
            // Replaying would leave out what is lost, which would then pass for the file's edits.
            _ if is_damaged() => {
                history::unwound(self.campaign.clone(), stamp + 1..=newest, &self.journal)
            }
            then => then.filter(|_| copy.digest.is_none()),
        };
        Ok(Origin::Edited { base: Box::new(base.ok_or(Error::Foreign)?), is_proven })
    }

    fn edit(&self, copy: &WorkingCopy, origin: &Origin, text: &str) -> Result<Edit> {
        let (file, now, free) = (&copy.campaign, &self.campaign, Id(self.head.next_id));
        let Merged { value: mut asked, conflicts } = match origin {
            Origin::Behind => Merged { value: now.clone(), conflicts: Vec::new() },
            Origin::Whole => Merged { value: file.clone(), conflicts: Vec::new() },
            Origin::Edited { base, .. } => self.merged(base, copy, text)?,
        };
        let mut campaign = match origin {
            Origin::Whole => secrecy::renumbered(file, now, free).map_err(|it| self.misfit(it))?,
            _ => asked.clone(),
        };
        campaign.remember_departures(now);
        asked.remember_departures(now);
        match origin {
            _ if campaign == *now => {}
            Origin::Edited { base, is_proven: true } => {
                self.keep_hidden_since(copy.entry, base, &mut campaign);
            }
            _ => secrecy::distrust(&mut campaign, file, now, free),
        }
        let is_doubted = campaign != asked;
        secrecy::amend_lines(&mut campaign, now);
        Ok(Edit { campaign, conflicts, is_doubted })
    }

    /// What became of a field that both play and the file changed, for the GM.
    fn account_of(&self, Conflict { path, resolution }: &Conflict) -> String {
        let now = &self.campaign;
        let named = |step: &String| {
            let id = Id::try_from(step.clone()).ok()?;
            let present = now.characters.get(id).map(|character| character.name());
            let departed = || now.departed.get(id).map(|character| &character.name);
            Some(present.or_else(departed).or(now.name_of(id))?.to_string())
        };
        let steps: Vec<String> =
            path.iter().map(|step| named(step).unwrap_or_else(|| step.clone())).collect();
        let field = steps.join(".");
        match resolution {
            Resolution::Joined => format!("{field} has both your lines and play's"),
            Resolution::Dropped => format!("{field} has since been removed, and stays so"),
            Resolution::Replaced(played @ (Value::Number(_) | Value::String(_))) => {
                format!("your {field} replaces play's {played}, which `undo` brings back")
            }
            Resolution::Replaced(_) => {
                format!("your {field} replaces play's, which `undo` brings back")
            }
        }
    }

    /// The campaign as it stands, with the file's own edits.
    fn merged(&self, base: &Campaign, copy: &WorkingCopy, text: &str) -> Result<Merged<Campaign>> {
        let misfit = |cause| self.misfit(cause);
        // If an editor saves twice, its first edits are still in the file. They must not be applied
        // again over the play since.
        let mut taken = base.clone();
        for earlier in self.edits_since(copy.entry) {
            let (mut before, mut after) = (taken.clone(), taken.clone());
            history::unwind(&mut before, &earlier.changes);
            replay(&mut after, &earlier.changes);
            taken = merge(&before, &taken, &after).map_err(misfit)?.value;
        }
        // After damage the file rightly brings back what the journal has lost.
        if !self.journal.is_damaged_near(copy.entry) {
            self.check_ids_are_fresh(&taken, &copy.campaign, text)?;
        }
        let edited = supersede(base, &taken, &copy.campaign).map_err(misfit)?;
        merge(&taken, &self.campaign, &edited).map_err(misfit)
    }

    /// The hand edits that stand, oldest first.
    fn edits_since(&self, stamp: u64) -> impl Iterator<Item = Arc<Entry>> {
        let timeline = Timeline::new(&self.head, &self.journal).hurried();
        let entries = timeline
            .filter_map(|it| if let TimelineItem::Entry(entry) = it { Some(entry) } else { None });
        let edits: Vec<_> = entries
            .take_while(|it| it.number > stamp)
            .filter(|it| it.events.contains(&Event::EditedByHand))
            .collect();
        edits.into_iter().rev()
    }

    /// An edit reveals only what has been secret all along, and not what play has hidden since.
    fn keep_hidden_since(&self, stamp: u64, base: &Campaign, edited: &mut Campaign) {
        let (mut revealed, mut then) = (secrecy::revealed(&self.campaign, edited), base.clone());
        for number in stamp + 1..=self.head.number {
            let Some(changes) = changes_of(number, &self.journal).filter(|_| !revealed.is_empty())
            else {
                return revealed.into_iter().for_each(|id| secrecy::conceal(edited, id));
            };
            revealed
                .extract_if(.., |id| !secrecy::is_concealed(&then, *id))
                .for_each(|id| secrecy::conceal(edited, id));
            replay(&mut then, &changes);
        }
    }

    /// Log lines have ids that the file does not show. A new clock that took a secret note's id
    /// would reveal that note.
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

    /// With `back_to`, the journal has lost an undo or a rewind to that entry, and this makes it
    /// again.
    fn stage_edit(&mut self, edited: Campaign, back_to: Option<u64>) -> Result<()> {
        let changes = diff(&self.campaign, &edited);
        let next = Entry { next_id: self.head.next_id.max(edited.next_id()), ..self.next_entry() };
        let entry = match back_to {
            Some(to) => next.rewinding(self.head.top, to, changes),
            None if changes.is_empty() => return Ok(()),
            None => Entry { events: vec![Event::EditedByHand], changes, ..next },
        };
        WorkingCopy::validate(&edited).map_err(|it| self.misfit(it.cause))?;
        self.stage(entry, edited)
            .map_err(|error| self.invalid(format!("once it is laid out, {error}")))
    }

    fn misfit(&self, cause: impl Display) -> Error {
        self.invalid(format!("this edit no longer fits the table, as {cause}"))
    }

    fn invalid(&self, cause: String) -> Error {
        Error::Invalid { path: self.folder.working_copy(), line: None, cause }
    }
}
