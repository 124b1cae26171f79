//! Views of a session, and the whole of its history for whatever streams through it.

use std::sync::Arc;

use super::Session;
use crate::{
    campaign::{
        history::{Entries, Entry, SITTING_GAP, Sieve, Timeline, TimelineItem},
        store::Journal,
        view::{Audience, Presenter, Public, View},
    },
    table::{Campaign, Event, Id},
};

/// Standing entries that a view's log reaches back over.
const RECENT: usize = 60;

/// How many entries are searched to find that many public ones, so that secrets do not push lines
/// out of the players' log.
const RECENT_WITH_SECRETS: usize = 256;

/// Bytes of the log that the players' screen reaches back over, which is a dozen screenfuls in any
/// script. Whatever hides something has to wait for them to be written.
const PUBLIC_LOG: usize = 64 << 10;

/// A few evenings' worth of entries.
const SEARCHED_FOR_A_ROLL: usize = 2000;

/// A campaign and its history as of one entry. It can be sent to another thread and read at
/// leisure.
pub struct Archive {
    pub campaign: Campaign,
    head: Arc<Entry>,
    journal: Journal,
}

impl Session {
    pub fn view(&self, audience: Audience) -> View {
        match audience {
            Audience::Gm => View::gm(&self.campaign, &self.recent(), self.played()),
            Audience::Players => self.public_within(usize::MAX).with_controls(&self.campaign),
        }
    }

    /// What the players' screen shows.
    pub fn public(&self) -> Public {
        self.public_within(PUBLIC_LOG)
    }

    /// Its log ends with the entry that takes it past so many bytes.
    fn public_within(&self, mut bytes: usize) -> Public {
        let presenter = Presenter::new(&self.campaign, Audience::Players);
        let mut readable = Vec::new();
        for item in self.timeline().hurried().take(RECENT_WITH_SECRETS) {
            let lines = presenter.lines(&item);
            bytes = bytes.saturating_sub(lines.iter().map(|it| it.text.len()).sum());
            readable.extend((!lines.is_empty()).then_some(item));
            if readable.len() == RECENT || bytes == 0 {
                break;
            }
        }
        Public::reusing(&mut self.public_cast.borrow_mut(), &self.campaign, &readable)
            .with_seats(self.invitation.clone(), self.asks_to_rewind)
    }

    /// The events that began the latest roll in which `who` acted, oldest first.
    pub fn last_roll(&self, who: Id) -> Vec<Event> {
        let timeline = self.timeline().take(SEARCHED_FOR_A_ROLL);
        crate::campaign::view::last_roll(who, timeline)
    }

    pub fn archive(&self) -> Archive {
        Archive {
            campaign: self.campaign.clone(),
            head: self.head.clone(),
            journal: self.journal.reader(&self.folder),
        }
    }

    /// Whether the last sitting is over, and there was one.
    pub fn is_after_break(&self) -> bool {
        self.head.number > 1 && self.now().as_second() - self.head.at.as_second() >= SITTING_GAP
    }

    pub(super) fn timeline(&self) -> Timeline<impl Entries> {
        Timeline::new(&self.head, self.journal.log())
    }

    /// The campaign just after an entry.
    pub(super) fn state_at(&self, number: u64) -> Option<Campaign> {
        self.journal.state_before(&self.campaign, number)
    }

    fn played(&self) -> u64 {
        self.head.played_at(self.now(), self.campaign.safety.paused)
    }

    fn recent(&self) -> Vec<TimelineItem> {
        self.timeline().hurried().take(RECENT).collect()
    }
}

impl Archive {
    pub fn presenter(&self, audience: Audience) -> Presenter<'_> {
        Presenter::new(&self.campaign, audience)
    }

    /// Everything that stands, newest first, read a file at a time.
    pub fn timeline(&self) -> impl Iterator<Item = TimelineItem> {
        Timeline::new(&self.head, self.journal.log())
    }

    /// The same, oldest first. Only the entries' numbers are kept in memory.
    pub fn oldest_first(&self) -> impl Iterator<Item = TimelineItem> {
        let nothing = Sieve::default();
        let mut timeline = Timeline::new(&self.head, self.journal.sifted(&nothing));
        let places = timeline.by_ref().map(|item| match item {
            TimelineItem::Entry(entry) => (entry.number, false),
            TimelineItem::RollTakenBack(undo) => (undo.number, true),
            TimelineItem::Damaged(number) => (number, false),
        });
        let (places, retractions) = (places.collect::<Vec<_>>(), timeline.into_retractions());
        places.into_iter().rev().map(move |(number, is_undo)| {
            match self.journal.log().entry(number) {
                Some(undo) if is_undo => TimelineItem::RollTakenBack(undo),
                Some(entry) => TimelineItem::Entry(retractions.apply(entry)),
                None => TimelineItem::Damaged(number),
            }
        })
    }
}
