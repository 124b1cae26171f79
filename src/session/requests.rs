//! Turning a command or a request into one entry.

use std::sync::Arc;

use super::{Error, Session, authority};
use crate::{
    command::{self, Request},
    history::{self, Actor, Entry, HistoryError, diff, replay},
    rules::{self, Action, Campaign, Context, Event},
    view::{self, Audience, Presenter},
};

/// An accepted request.
#[derive(Clone, Debug, PartialEq)]
pub struct Done {
    /// What it did, in words for the audience. There may be none for players.
    pub lines: Vec<String>,
    /// What happened; nothing for an undo or a redo.
    pub events: Vec<Event>,
}

impl Session {
    /// Runs one command. Its names are matched against the campaign as it stands under the lock.
    pub fn run(&mut self, text: &str, actor: Actor) -> Result<Done, Error> {
        let audience = Audience::watching(actor);
        self.locked(|session| {
            let request = command::parse(text, &session.view(audience))
                .map_err(|error| Error::refused(error.0));
            session.answer(request, audience)
        })
    }

    pub fn submit(&mut self, request: Request, actor: Actor) -> Result<Done, Error> {
        let audience = Audience::watching(actor);
        self.locked(|session| session.answer(Ok(request), audience))
    }

    fn answer(
        &mut self,
        request: Result<Request, Error>,
        audience: Audience,
    ) -> Result<Done, Error> {
        let done = request.and_then(|request| match request {
            Request::Act(action) => self.act(*action, audience),
            Request::Undo => self.undo(audience),
            Request::Redo => self.redo(audience),
            Request::Rewind(picked) => self.rewind(picked, audience),
        });
        // A hand edit that was taken up on the way stands, whatever becomes of the request.
        if matches!(done, Err(Error::Refused { .. })) && self.journal.has_unsaved() {
            self.save();
        }
        done
    }

    fn act(&mut self, action: Action, audience: Audience) -> Result<Done, Error> {
        let next = self.next_entry();
        let context =
            Context { dice: &mut *self.env.dice, next_id: next.next_id, played: next.played };
        let outcome =
            rules::apply(&self.campaign, action, context).map_err(|cause| Error::Refused {
                message: Presenter::new(&self.campaign, audience).refusal(&cause),
                cause: Some(cause),
            })?;
        authority::check_action(&outcome.events, &outcome.campaign, audience)?;
        let changes = diff(&self.campaign, &outcome.campaign);
        self.commit(
            Entry { next_id: outcome.next_id, events: outcome.events, changes, ..next },
            outcome.campaign,
        )?;
        Ok(Done { lines: self.words(&self.head, audience), events: self.head.events.clone() })
    }

    fn undo(&mut self, audience: Audience) -> Result<Done, Error> {
        let target = history::to_undo(&self.head, &self.journal)?;
        authority::check_reversal(&target, audience)?;
        let roll = Presenter::new(&self.campaign, Audience::Players).saw_roll(&target);
        // What the target added can be named only before it is undone.
        let summary = self.summary(&target, audience);
        self.reapply(self.next_entry().undoing(&target, roll, self.head.redo))?;
        Ok(Done { lines: vec![format!("Undid: {summary}")], events: Vec::new() })
    }

    fn redo(&mut self, audience: Audience) -> Result<Done, Error> {
        let (target, then) = history::to_redo(&self.head, &self.journal)?;
        authority::check_reversal(&target, audience)?;
        self.reapply(self.next_entry().redoing(&target, then))?;
        Ok(Done {
            lines: vec![format!("Redid: {}", self.summary(&target, audience))],
            events: Vec::new(),
        })
    }

    fn rewind(&mut self, picked: Option<u64>, audience: Audience) -> Result<Done, Error> {
        let to = history::to_rewind(&self.head, &self.journal, picked)?;
        let then = self.journal.state_at(to).ok_or(HistoryError::Damaged(to))?;
        let changes = diff(&self.campaign, &history::rewound(&self.campaign, then));
        self.reapply(self.next_entry().rewinding(self.head.top, to, changes))?;
        Ok(Done { lines: self.words(&self.head, audience), events: self.head.events.clone() })
    }

    /// Commits an entry whose changes come from history, unless damage has made nonsense of them.
    fn reapply(&mut self, entry: Entry) -> Result<(), Error> {
        let mut campaign: Campaign = self.campaign.clone();
        replay(&mut campaign, &entry.changes);
        campaign.validate().map_err(|_| HistoryError::Damaged(entry.top))?;
        Ok(self.commit(entry, campaign)?)
    }

    fn words(&self, entry: &Entry, audience: Audience) -> Vec<String> {
        Presenter::new(&self.campaign, audience)
            .entry_lines(entry)
            .into_iter()
            .map(|line| line.text)
            .collect()
    }

    fn summary(&self, entry: &Arc<Entry>, audience: Audience) -> String {
        let words = self.words(entry, audience);
        if words.is_empty() {
            "something of the GM's".to_owned()
        } else {
            words.join("; ").replace('\n', " ")
        }
    }
}

impl From<HistoryError> for Error {
    fn from(stop: HistoryError) -> Self {
        Self::refused(view::stop(stop))
    }
}
