//! Views of a session, and the whole of its history for whatever streams through it.

use std::sync::Arc;

use super::Session;
use crate::{
    history::{Entries, Entry, SITTING_GAP, Standing, Stood},
    rules::Campaign,
    store::Journal,
    view::{Audience, Lens, Public, View},
};

/// Standing entries that a view's log reaches back over.
const RECENT: usize = 60;

/// How many the players' view looks through for as many that they can read, so that secrets do not push lines out.
const RECENT_WITH_SECRETS: usize = 256;

/// A campaign and its history as of one entry. It can be sent to another thread and read at leisure.
pub struct Archive {
    pub campaign: Campaign,
    head: Arc<Entry>,
    journal: Journal,
}

impl Session {
    pub fn view(&self, audience: Audience) -> View {
        match audience {
            Audience::Gm => View::gm(&self.campaign, &self.recent(), self.played()),
            Audience::Players => self.public().into_view(),
        }
    }

    pub fn public(&self) -> Public {
        let lens = Lens::new(&self.campaign, Audience::Players);
        let recent = Standing::new(&self.head, &self.journal).hurried().take(RECENT_WITH_SECRETS);
        let readable: Vec<Stood> = recent.filter(|it| !lens.lines(it).is_empty()).take(RECENT).collect();
        Public::of(&self.campaign, &readable)
    }

    pub fn archive(&self) -> Archive {
        Archive { campaign: self.campaign.clone(), head: self.head.clone(), journal: self.journal.reader(&self.folder) }
    }

    /// Whether the last sitting is over, and there was one.
    pub fn is_after_break(&self) -> bool {
        self.head.number > 1 && self.now().as_second() - self.head.at.as_second() >= SITTING_GAP
    }

    fn played(&self) -> u64 {
        self.head.played_at(self.now(), self.campaign.safety.paused)
    }

    fn recent(&self) -> Vec<Stood> {
        Standing::new(&self.head, &self.journal).hurried().take(RECENT).collect()
    }
}

impl Archive {
    pub fn lens(&self, audience: Audience) -> Lens<'_> {
        Lens::new(&self.campaign, audience)
    }

    /// Everything that stands, newest first, read a file at a time.
    pub fn standing(&self) -> impl Iterator<Item = Stood> {
        Standing::new(&self.head, &self.journal)
    }

    /// The same, oldest first. Only the entries' numbers are kept in memory.
    pub fn oldest_first(&self) -> impl Iterator<Item = Stood> {
        let outlines = self.journal.outlines();
        let places = Standing::new(&self.head, &outlines).map(|stood| match stood {
            Stood::Entry(entry) => (entry.number, false),
            Stood::RollTakenBack(undo) => (undo.number, true),
            Stood::Damaged(number) => (number, false),
        });
        places.collect::<Vec<_>>().into_iter().rev().map(|(number, is_undo)| match self.journal.entry(number) {
            Some(undo) if is_undo => Stood::RollTakenBack(undo),
            Some(entry) => Stood::Entry(entry),
            None => Stood::Damaged(number),
        })
    }
}
