//! Views of a session, and the whole of its history for whatever streams through it.

use std::sync::Arc;

use super::Session;
use crate::{
    history::{Entry, SITTING_GAP, Standing, Stood},
    rules::Campaign,
    store::Journal,
    view::{Audience, Lens, Public, View},
};

/// Standing entries that a view's log reaches back over.
const RECENT: usize = 60;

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
        Public::of(&self.campaign, &self.recent())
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
}
