//! Turning a command or a request into one entry.

use super::{
    Error, Session,
    authority::{Proposal, authorise, recorded},
};
use crate::{
    command::{self, GM_ONLY, Request},
    history::{self, Actor, Entries, Entry, HistoryError, diff, replay},
    rules::{self, Action, Campaign, Context, Event, Name},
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
        self.locked(|session| {
            let request = command::parse(text, &session.view(Audience::watching(actor)));
            session.answer(request.map_err(|error| Error::refused(error.0)), actor)
        })
    }

    pub fn submit(&mut self, request: Request, actor: Actor) -> Result<Done, Error> {
        self.locked(|session| session.answer(Ok(request), actor))
    }

    fn answer(&mut self, request: Result<Request, Error>, actor: Actor) -> Result<Done, Error> {
        let done = request.and_then(|request| match request {
            Request::Act(action) => self.act(*action, actor),
            Request::Undo => self.undo(actor),
            Request::Redo => self.redo(actor),
            Request::Mend(mending) => self.mend(mending, actor),
            Request::Preview(mending) => {
                Ok(Done { lines: self.preview(mending, actor)?.lines(), events: Vec::new() })
            }
        });
        // A hand edit that was taken up on the way stands, whatever becomes of the request.
        if matches!(done, Err(Error::Refused { .. })) && self.journal.has_unsaved() {
            self.save();
        }
        done
    }

    fn act(&mut self, action: Action, actor: Actor) -> Result<Done, Error> {
        self.authorise(actor, Proposal::Act(&action))?;
        let next = self.next_entry();
        let context =
            Context { dice: &mut *self.env.dice, next_id: next.next_id, played: next.played };
        let outcome = rules::apply(&self.campaign, action, context).map_err(|cause| {
            Error::Refused { message: self.presenter(actor).refusal(&cause), cause: Some(cause) }
        })?;
        let (by, changes) =
            (recorded(actor, &outcome.events), diff(&self.campaign, &outcome.campaign));
        self.commit(
            Entry { next_id: outcome.next_id, by, events: outcome.events, changes, ..next },
            outcome.campaign,
        )?;
        let mut lines = self.words(&self.head, actor);
        lines.extend(
            view::reminders(&self.campaign.characters, &self.head.events)
                .into_iter()
                .filter(|_| actor == Actor::Gm),
        );
        Ok(Done { lines, events: self.head.events.clone() })
    }

    fn undo(&mut self, actor: Actor) -> Result<Done, Error> {
        let target = history::to_undo(&self.head, &self.journal)?;
        let roll = Presenter::new(&self.campaign, Audience::Players).saw_roll(&target);
        let mut entry = Entry {
            by: recorded(actor, &target.events),
            ..self.next_entry().undoing(&target, roll, self.head.redo)
        };
        let mut after = self.replayed(&entry)?;
        self.authorise(actor, Proposal::Undo(&target, &after))?;
        let whose = match target.by {
            Some(Actor::Seat(who)) => format!(" {}'s own move", self.presenter(actor).name(who)),
            _ => String::new(),
        };
        // What the target added can be named only before it is undone.
        let mut lines = vec![format!("Undid{whose}: {}", self.summary(&target, actor))];
        lines.extend(self.keep_safety_lists(&mut entry, &mut after));
        self.commit(entry, after)?;
        Ok(Done { lines, events: Vec::new() })
    }

    fn redo(&mut self, actor: Actor) -> Result<Done, Error> {
        let (target, then) = history::to_redo(&self.head, &self.journal)?;
        let undone_by = self.head.redo.and_then(|undo| self.journal.entry(undo)?.by);
        let mut entry = Entry {
            by: recorded(actor, &target.events),
            ..self.next_entry().redoing(&target, then)
        };
        let mut after = self.replayed(&entry)?;
        self.authorise(actor, Proposal::Redo(&target, &after, undone_by))?;
        let kept = self.keep_safety_lists(&mut entry, &mut after);
        self.commit(entry, after)?;
        let lines = [format!("Redid: {}", self.summary(&target, actor))].into_iter().chain(kept);
        Ok(Done { lines: lines.collect(), events: Vec::new() })
    }

    pub(super) fn authorise(&self, actor: Actor, proposal: Proposal<'_>) -> Result<(), Error> {
        if authorise(actor, proposal, &self.campaign) {
            Ok(())
        } else if actor == Actor::SharedScreen {
            Err(Error::refused(GM_ONLY))
        } else {
            Err(Error::refused("That is not yours to do now; ask the GM"))
        }
    }

    /// The campaign after an entry whose changes come from history, unless damage has made nonsense
    /// of them.
    pub(super) fn replayed(&self, entry: &Entry) -> Result<Campaign, Error> {
        let mut campaign = self.campaign.clone();
        replay(&mut campaign, &entry.changes);
        campaign.validate_after(&self.campaign).map_err(|_| HistoryError::Damaged(entry.top))?;
        Ok(campaign)
    }

    /// On a screen, where a key may be pressed once too often, a subject leaves the safety lists
    /// only on purpose. Says what has stayed.
    fn keep_safety_lists(&self, entry: &mut Entry, after: &mut Campaign) -> Option<String> {
        let kept = if self.env.plays_on {
            after.safety.keep_subjects_of(&self.campaign.safety)
        } else {
            Vec::new()
        };
        // The lists may not be as the entry found them, if an earlier step has kept a subject.
        if after.safety != self.campaign.safety || !kept.is_empty() {
            entry.changes = diff(&self.campaign, after);
        }
        let names: Vec<String> = kept.iter().map(Name::to_string).collect();
        (!names.is_empty())
            .then(|| format!("still on the safety lists, until `allow`: {}", names.join(", ")))
    }

    pub(super) fn presenter(&self, actor: Actor) -> Presenter<'_> {
        Presenter::new(&self.campaign, Audience::watching(actor))
    }

    fn words(&self, entry: &Entry, actor: Actor) -> Vec<String> {
        self.presenter(actor).entry_lines(entry).into_iter().map(|line| line.text).collect()
    }

    fn summary(&self, entry: &Entry, actor: Actor) -> String {
        let words = self.words(entry, actor);
        if words.is_empty() {
            "something of the GM's".to_owned()
        } else {
            words.join("; ").replace('\n', " ")
        }
    }
}

impl From<HistoryError> for Error {
    fn from(error: HistoryError) -> Self {
        Self::refused(view::history_error(error))
    }
}
