//! Taking up hand edits of `campaign.ron`.
//!
//! Invariant: only the fields that the file has changed since its stamp become an entry, so a file
//! that is merely behind brings nothing, and a stale editor buffer brings only its own edits. Only
//! a file that is proven to follow from this journal can reveal anything.

use std::{collections::HashSet, fmt::Display, sync::Arc};

use super::{KnownCopy, Session};
use crate::{
    history::{
        self, Entry, Merged, Timeline, TimelineItem, changes_of, diff, merge, replay, secrecy,
    },
    rules::{Campaign, Event, Id},
    store::{Error, Result, WorkingCopy},
};

pub(super) const FOREIGN: &str = "campaign.ron does not follow from this journal, and may be \
    from another copy of the campaign: the table is now as that file has it, which `undo` takes \
    back";
const DOUBTED: &str = "campaign.ron may be out of date, so whatever it might have given away is \
    secret until you reveal it";
const DROPPED: &str = "an edit of campaign.ron was to something that has since been removed";

/// How a file stands to the journal.
enum Origin {
    /// It is just what the campaign was at its stamp.
    Behind,
    /// It is an edit of `base`. Without proof, that rests on the entry's number alone.
    Edited { base: Box<Campaign>, is_proven: bool },
    /// It follows no entry here, so it is taken whole.
    Unknown,
    /// It is older than the journal's end, and what it was before any edit cannot be known.
    Outdated,
}

/// The campaign that a file comes to, and warnings that name nothing in it, as players may see
/// them.
struct Edit {
    campaign: Campaign,
    warnings: Vec<String>,
}

impl Session {
    /// Stages whatever is new in `text`, which is what `campaign.ron` holds now.
    pub(super) fn take_up(&mut self, text: String) -> Result<()> {
        if self.copy.text.as_ref() == Some(&text) {
            return Ok(());
        }
        let mut known = KnownCopy::default();
        if text != self.working_copy() {
            let copy = WorkingCopy::read(&text, &self.folder.working_copy())?;
            let origin = self.journal.strictly(|| self.origin(&copy))?;
            let Edit { campaign, warnings } =
                self.journal.strictly(|| self.edit(&copy, &origin, &text))??;
            let lost_jump = copy
                .went_back
                .filter(|it| it.from > self.head.number && (1..self.head.top).contains(&it.to));
            self.stage_edit(campaign, lost_jump.map(|it| it.to))?;
            warnings.iter().for_each(|warning| self.warn(warning));
            known.restamped = matches!(origin, Origin::Unknown).then(|| self.working_copy());
            known.is_outdated = matches!(origin, Origin::Outdated);
            known.is_older = copy.is_in_older_format();
        }
        self.copy = KnownCopy { text: Some(text), ..known };
        Ok(())
    }

    fn origin(&self, copy: &WorkingCopy) -> Origin {
        let (stamp, newest) = (copy.entry, self.head.number);
        if !(1..=newest).contains(&stamp) {
            return Origin::Unknown;
        }
        let is_newest = stamp == newest;
        let then =
            if is_newest { Some(self.campaign.clone()) } else { self.journal.state_at(stamp) };
        let is_proven = copy.digest.is_some() && copy.digest == self.journal.digest(stamp);
        let base = match then {
            Some(then) if then == copy.campaign => return Origin::Behind,
            Some(then) if is_proven => Some(then),
            // Replaying would leave out what is lost, which would then pass for the file's edits.
            _ if self.journal.is_damaged_near(stamp) => {
                history::unwound(self.campaign.clone(), stamp + 1..=newest, &self.journal)
            }
            then if copy.digest.is_none() => then,
            _ if is_newest => return Origin::Unknown,
            _ => None,
        };
        base.map_or(Origin::Outdated, |base| Origin::Edited { base: Box::new(base), is_proven })
    }

    fn edit(&self, copy: &WorkingCopy, origin: &Origin, text: &str) -> Result<Edit> {
        let (stamp, free) = (copy.entry, Id(self.head.next_id));
        let (file, now) = (&copy.campaign, &self.campaign);
        let mut warnings = Vec::from_iter(self.warning_of(origin, stamp));
        let mut asked = match origin {
            Origin::Behind | Origin::Outdated => now.clone(),
            Origin::Unknown => file.clone(),
            Origin::Edited { base, .. } => {
                let Merged { value, conflicts } = self.merged(base, copy, text)?;
                warnings.extend(conflicts.iter().find(|it| it.is_dropped).map(|_| DROPPED.into()));
                value
            }
        };
        let mut campaign = match origin {
            Origin::Unknown => {
                secrecy::renumbered(file, now, free).map_err(|it| self.misfit(it))?
            }
            _ => asked.clone(),
        };
        campaign.remember_departures(now);
        asked.remember_departures(now);
        match origin {
            _ if campaign == *now => {}
            Origin::Edited { base, is_proven: true } => {
                self.keep_hidden_since(stamp, base, &mut campaign);
            }
            _ => secrecy::distrust(&mut campaign, file, now, free),
        }
        warnings.extend((campaign != asked).then(|| DOUBTED.into()));
        secrecy::amend_lines(&mut campaign, now);
        Ok(Edit { campaign, warnings })
    }

    fn warning_of(&self, origin: &Origin, stamp: u64) -> Option<String> {
        let newest = self.head.number;
        match origin {
            Origin::Outdated => Some(format!(
                "campaign.ron is from an entry {stamp} that this journal does not have, so it is \
                 passed over, and will be kept as campaign.ron.damaged"
            )),
            Origin::Unknown if stamp == newest => Some(FOREIGN.into()),
            Origin::Unknown if stamp > newest && self.folder.journal().is_dir() => Some(format!(
                "the journal ends at entry {newest}, and campaign.ron is from entry {stamp}: the \
                 table is as that file has it, but the log of the entries between is lost"
            )),
            _ => None,
        }
    }

    /// The campaign as it stands, with the file's own edits.
    fn merged(&self, base: &Campaign, copy: &WorkingCopy, text: &str) -> Result<Merged<Campaign>> {
        let merged = |base: &Campaign, ours: &Campaign, theirs: &Campaign| {
            merge(base, ours, theirs).map_err(|it| self.misfit(it))
        };
        // A buffer that is saved twice holds its first edits still, which must not undo play since.
        let mut taken = base.clone();
        for earlier in self.edits_since(copy.entry) {
            let (mut before, mut after) = (taken.clone(), taken.clone());
            history::unwind(&mut before, &earlier.changes);
            replay(&mut after, &earlier.changes);
            taken = merged(&before, &taken, &after)?.value;
        }
        // After damage the file rightly brings back what the journal has lost.
        if !self.journal.is_damaged_near(copy.entry) {
            self.check_ids_are_fresh(&taken, &copy.campaign, text)?;
        }
        merged(&taken, &self.campaign, &merged(base, &taken, &copy.campaign)?.value)
    }

    /// The hand edits that stand, oldest first.
    fn edits_since(&self, stamp: u64) -> impl Iterator<Item = Arc<Entry>> {
        let standing = Timeline::new(&self.head, &self.journal).hurried();
        let entries = standing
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

    /// Log lines have ids that the file does not show. A clock with a secret note's would reveal
    /// it.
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
    fn stage_edit(&mut self, mut edited: Campaign, back_to: Option<u64>) -> Result<()> {
        if edited != self.campaign {
            edited.mend_hotkeys();
        }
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
