//! Working out the one entry that reverts, reopens or rewinds.
//!
//! Invariant: a preview and the mending itself come from the same [`Mend`], and none reveals a
//! secret or takes a subject off the safety lists.

use std::sync::Arc;

use super::{
    Done, Error, Session,
    aside::Meanwhile,
    authority::Proposal,
    past::{Past, Share, first_change, settled},
};
use crate::{
    campaign::{
        history::{
            self, Actor, Entries, Entry, EntryKind, HistoryError, Mending, Obstacle, Reach,
            Retraction, Reversal, Sieve, Timeline, TimelineItem, Transition, diff, secrecy,
        },
        view::{Audience, Cause, Presenter, Preview},
    },
    command::GM_ONLY,
    table::{Campaign, Edit, Event, Refusal, Reopened},
};

/// Events of a reverted entry that its revert repeats, to say what it was.
const QUOTED: usize = 3;
/// Entries that a preview of a rewind reads, to say what goes.
const PREVIEWED: usize = 500;

/// A mending that is ready to commit.
struct Mend {
    entry: Entry,
    after: Campaign,
    /// What it is about, newest first.
    subject: Vec<TimelineItem>,
}

/// What is to be taken back, newest first.
type Parts = Vec<(Transition, Retraction)>;

impl Session {
    /// What a mending would do, as things stand.
    pub fn preview(&self, mending: Mending, actor: Actor) -> Result<Preview, Error> {
        let (audience, mend) = (Audience::watching(actor), self.work_out(mending, actor)?);
        let mut preview =
            Preview::of(mending, audience, &mend.subject, &self.campaign, &mend.after);
        if let Mending::Rewind { to, keeps_prep: true } = mending {
            let bare = self.work_out(Mending::Rewind { to, keeps_prep: false }, actor)?;
            preview.spare(audience, &mend.after, &bare.after);
        }
        Ok(preview)
    }

    pub(super) fn mend(
        &mut self,
        mending: Mending,
        actor: Actor,
        meanwhile: &mut Meanwhile<'_>,
    ) -> Result<Done, Error> {
        let Mend { entry, after, subject } =
            self.unlocked(|it| it.work_out(mending, actor), meanwhile)??;
        let is_own = |it: &&Event| {
            matches!(it, Event::Rewound | Event::Reverted { .. } | Event::Reopened { .. })
        };
        let events = entry.events.iter().filter(is_own).cloned().collect();
        let said = self.presenter(actor).mended(mending, &subject);
        self.commit(entry, after)?;
        Ok(Done { lines: vec![said], events, preview: None })
    }

    fn work_out(&self, mending: Mending, actor: Actor) -> Result<Mend, Error> {
        let mend = match mending {
            Mending::Rewind { to, keeps_prep } => return self.rewind(to, keeps_prep, actor),
            Mending::Revert(number) => self.revert(number, actor),
            Mending::RevertRoll(number) => self.revert_roll(number, actor),
            Mending::Reopen(number) => self.reopen(number, actor),
        }?;
        self.authorise(actor, Proposal::Mend(&mend.entry, &mend.after))?;
        Ok(mend)
    }

    fn revert(&self, number: u64, actor: Actor) -> Result<Mend, Error> {
        let past = Past::around(self, first_change(number, &self.journal))?;
        let target = past.entry(number)?;
        self.authorise(actor, Proposal::Revert(&target))?;
        if target.kind == EntryKind::Start {
            return Err(HistoryError::Beginning.into());
        } else if past.retractions.touches(number) {
            return Err(HistoryError::Retracted(number).into());
        } else if target.is_safety_tool() {
            return Err(HistoryError::Safety(number).into());
        }
        let mut parts = vec![past.whole(number)?];
        let after = self.without(&mut parts, Reach::Entry, &self.campaign, &past, actor)?;
        let (events, restores) = match target.events.first() {
            Some(Event::Reverted { events, restores, .. }) => (events.clone(), !restores),
            _ => (target.events.iter().take(QUOTED).cloned().collect(), false),
        };
        let reverted = Event::Reverted { entry: number, events, restores };
        Ok(self.reverting(reverted, vec![target], parts, after, actor))
    }

    fn revert_roll(&self, number: u64, actor: Actor) -> Result<Mend, Error> {
        let past = self.past_of_roll(number, actor)?;
        let (_, roll) = past.roll(number)?;
        // Reverting a reopened roll also reverts its earlier versions, or the old result would
        // return.
        let earlier = past.before_reopening(&roll)?;
        let shares = earlier.iter().chain(&roll).rev();
        let mut parts = shares.map(|it| past.part(it)).collect::<Result<Parts, _>>()?;
        let after = self.without(&mut parts, Reach::Roll, &self.campaign, &past, actor)?;
        let told = roll.iter().flat_map(Share::events);
        let events = told.rev().find(|it| it.closes_a_roll() || it.opens_a_roll());
        let events = events.into_iter().cloned().collect();
        let reverted = Event::Reverted { entry: number, events, restores: false };
        let subject = roll.iter().rev().map(|it| Arc::new(it.alone())).collect();
        Ok(self.reverting(reverted, subject, parts, after, actor))
    }

    /// The roll's events move to the new entry, so that it goes on from there as one roll.
    fn reopen(&self, number: u64, actor: Actor) -> Result<Mend, Error> {
        let past = self.past_of_roll(number, actor)?;
        let (id, roll) = past.roll(number)?;
        let close = roll.iter().position(|it| it.events().any(Event::closes_a_roll));
        let close = close.ok_or(HistoryError::StillOpen)?;
        let mut parts = vec![past.part(&roll[close])?];
        if close == 0 {
            return Err(HistoryError::Entangled(roll[close].entry.number).into());
        }
        self.check_is_live(&parts)?;
        let (now, mut entry) = self.moved_on(actor)?;
        let settled = parts[0].0.before.clone();
        let when = if past.has_ended(&parts[0].0) {
            Reopened::AfterItsScene
        } else {
            Reopened::InItsScene
        };
        let mut after = self.without(&mut parts, Reach::Roll, &now, &past, actor)?;
        after.reopen_roll(&settled, when);
        let played = || roll[..close].iter().flat_map(Share::events);
        let is_mark = |it: &&Event| matches!(it, Event::Reopened { .. });
        entry.events.push(Event::Reopened { entry: id.0 });
        entry.events.extend(played().filter(|it| !is_mark(it)).cloned());
        let moved = roll[..close]
            .iter()
            .map(|it| Retraction { entry: it.entry.number, events: Some(it.events.clone()) });
        let retracts = moved.chain(parts.into_iter().map(|(_, lines)| lines)).collect();
        let entry = Entry {
            by: Some(actor),
            ..entry.mending(self.head.top, retracts, diff(&self.campaign, &after))
        };
        let subject = roll.iter().rev().map(|it| TimelineItem::Entry(it.alone().into())).collect();
        Ok(Mend { entry, after, subject })
    }

    fn rewind(&self, picked: Option<u64>, keeps_prep: bool, actor: Actor) -> Result<Mend, Error> {
        self.authorise(actor, Proposal::Rewind)?;
        let scenes = Sieve::default().with_words(
            ["Scene(", "Episode(", "Story(Cut("].into_iter().filter(|_| picked.is_none()),
        );
        let to = history::to_rewind(&self.head, self.journal.sifted(&scenes), picked)?;
        let then = self.state_at(to).ok_or(HistoryError::Damaged(to))?;
        let changes = diff(&self.campaign, &history::rewound(&self.campaign, then, keeps_prep));
        let mut entry = self.next_entry().rewinding(self.head.top, to, changes);
        let nothing = Sieve::default();
        for since in entries_after(to, Timeline::new(&self.head, self.journal.sifted(&nothing))) {
            // A reverted entry that only added text stays reverted, as a struck-out line does.
            let is_words = |retraction: &&Retraction| {
                retraction.entry <= to
                    && self.journal.entry(retraction.entry).is_some_and(|it| it.changes.is_empty())
            };
            let stands = !since.events.is_empty();
            entry
                .retracts
                .extend(since.retracts.iter().filter(|_| stands).filter(is_words).cloned());
        }
        let subject =
            entries_after(to, self.timeline()).take(PREVIEWED).map(TimelineItem::Entry).collect();
        Ok(Mend { after: self.replayed(&entry)?, entry, subject })
    }

    fn past_of_roll(&self, number: u64, actor: Actor) -> Result<Past<'_>, Error> {
        let past = Past::around(self, number)?;
        self.authorise(actor, Proposal::PickRoll(&*past.entry(number)?))?;
        Ok(past)
    }

    /// The campaign and the next entry once any open roll is settled, as a new roll would settle
    /// it.
    fn moved_on(&self, actor: Actor) -> Result<(Campaign, Entry), Error> {
        let next = self.next_entry();
        let needs_settling = self.view(Audience::Gm).roll.is_some_and(|it| it.needs_settling);
        let is_harm = |it: &Event| matches!(it, Event::Status { .. } | Event::Drew { .. });
        match settled(&self.campaign, &next) {
            Err(Refusal::NoRoll) => Ok((self.campaign.clone(), next)),
            Ok(it) if !needs_settling && !it.events.iter().any(is_harm) => {
                Ok((it.campaign, Entry { next_id: it.next_id, events: it.events, ..next }))
            }
            Ok(_) => Err(HistoryError::AnotherIsOpen.into()),
            Err(refusal) => Err(self.against_the_rules(refusal, actor)),
        }
    }

    /// `now` without the parts. An entry that only renamed what the roll left behind, such as an
    /// injury, is added to `parts` and taken back too.
    fn without(
        &self,
        parts: &mut Parts,
        reach: Reach,
        now: &Campaign,
        past: &Past<'_>,
        actor: Actor,
    ) -> Result<Campaign, Error> {
        let oldest = parts.last().map_or(0, |(it, _)| it.entry);
        let mut later = past.marks_since(oldest);
        let (mut first, mut restores) = (oldest, Vec::new());
        if reach == Reach::Entry {
            first = first_change(oldest, &self.journal);
            restores = past.restored_by_reverting(&*past.entry(oldest)?)?;
        } else {
            // Effects that lasted only for the roll's scene have already ended.
            for (part, _) in parts.iter_mut().filter(|(part, _)| past.has_ended(part)) {
                (part.before, part.after) = (part.before.after_scene(), part.after.after_scene());
            }
        }
        let mut since_first_change = past.marks_since(first);
        // A cut only puts a scene aside, so once that scene is back it has changed nothing.
        let is_live = |campaign: &Campaign| campaign.story.scene == now.story.scene;
        later.skips_cuts = parts.iter().all(|(it, _)| is_live(&it.before) && is_live(&it.after));
        let is_rewording = |it: &Event| matches!(it, Event::Sheet { edit: Edit::Renamed(_), .. });
        let reversed = loop {
            let stays =
                |&number: &u64| parts.iter().all(|(_, it)| *it != Retraction::whole(number));
            later.numbers.retain(stays);
            since_first_change.numbers.retain(stays);
            let reversal = Reversal {
                transitions: &parts.iter().map(|(it, _)| it).collect::<Vec<_>>(),
                later: &later,
                since_first_change: &since_first_change,
                restores: &restores,
                reach,
                is_rewound: self.head.rewound.is_some_and(|rewind| rewind.from > first),
                now,
                state_at: &|number| self.state_at(number),
            };
            let reversed = reversal.campaign();
            if let Some(lost) = past.lost.get() {
                return Err(HistoryError::Damaged(lost).into());
            }
            let obstacle = match reversed {
                Ok(reversed) => break reversed,
                Err(obstacle) => obstacle,
            };
            let blamed = obstacle.entry().map(|number| past.entry(number)).transpose()?;
            match blamed {
                Some(entry)
                    if reach == Reach::Roll
                        && matches!(obstacle, Obstacle::Changed { .. })
                        && matches!(&entry.events[..], [only] if is_rewording(only)) =>
                {
                    parts.push(past.whole(entry.number)?);
                    parts.sort_by_key(|(it, _)| std::cmp::Reverse(it.entry));
                }
                _ => {
                    self.check_is_live(parts)?;
                    return Err(self.blocked(&obstacle, blamed.as_deref(), actor));
                }
            }
        };
        let mut after =
            secrecy::without_reveals(reversed, now).ok_or(HistoryError::WouldReveal(oldest))?;
        after.follow_reverted_packs(now);
        Ok(after)
    }

    fn blocked(&self, obstacle: &Obstacle, blamed: Option<&Entry>, actor: Actor) -> Error {
        let Some(blamed) = blamed else {
            return Error::refused("That no longer fits the table; make the change by hand");
        };
        match self.presenter(actor).in_the_way(obstacle, blamed) {
            Some(it) => Error::Refused { message: it.refusal(), cause: Some(Cause::InTheWay(it)) },
            None => Error::refused(GM_ONLY),
        }
    }

    fn check_is_live(&self, parts: &Parts) -> Result<(), Error> {
        let mut scenes = parts.iter().filter_map(|(it, _)| it.before.story.scene.as_ref());
        match scenes.find(|&title| self.campaign.waiting.iter().any(|it| it.title == *title)) {
            Some(title) => Err(Error::refused(format!(
                "That was in {title}, which is waiting; cut back to it first"
            ))),
            None => Ok(()),
        }
    }

    fn reverting(
        &self,
        reverted: Event,
        subject: Vec<Arc<Entry>>,
        parts: Parts,
        after: Campaign,
        actor: Actor,
    ) -> Mend {
        let players = Presenter::new(&self.campaign, Audience::Players);
        let owned_up = subject.iter().any(|it| players.saw_roll(it)).then_some(Event::RollReverted);
        let retracts = parts.into_iter().map(|(_, lines)| lines).collect();
        let entry = Entry {
            by: Some(actor),
            events: [reverted].into_iter().chain(owned_up).collect(),
            ..self.next_entry().mending(self.head.top, retracts, diff(&self.campaign, &after))
        };
        Mend { entry, after, subject: subject.into_iter().map(TimelineItem::Entry).collect() }
    }
}

fn entries_after(
    number: u64,
    timeline: Timeline<impl Entries>,
) -> impl Iterator<Item = Arc<Entry>> {
    let entries = timeline.hurried().filter_map(TimelineItem::into_entry);
    entries.take_while(move |entry| entry.number > number)
}
