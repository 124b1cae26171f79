//! Turning a command or a request into one entry.

use std::cell::Cell;

use super::{
    Error, Meanwhile, Session,
    aside::Reading,
    authority::{Proposal, authorise, make_room, recorded},
};
use crate::{
    campaign::{
        history::{self, Actor, Entries, Entry, HistoryError, TimelineItem, diff, replay, secrecy},
        view::{self, Audience, Cause, Exposure, Presenter, Preview},
    },
    command::{self, GM_ONLY, Request},
    table::{self, Action, Campaign, Context, Event, Name, Outcome, Refusal, Tally},
};

/// Entries that an action may read while it holds the lock.
const NEAR: usize = 384;

/// An accepted request.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Done {
    /// What it did, in words for the audience. There may be none for players.
    pub lines: Vec<String>,
    /// What happened; nothing for an undo or a redo.
    pub events: Vec<Event>,
    /// What would happen, if only that was asked.
    pub preview: Option<Preview>,
}

/// What becomes of public words that name someone hidden.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Names {
    Guarded,
    Meant,
}

/// An action that was refused for a name. If the GM then says that it is meant, its dice stay as
/// they fell, so that players read the very words that the GM was asked about.
pub(super) struct Withheld {
    entry: u64,
    action: Action,
    outcome: Outcome,
}

impl Session {
    /// Runs one command. Its names are matched against the campaign as it stands under the lock.
    pub fn run(&mut self, text: &str, actor: Actor) -> Result<Done, Error> {
        self.run_while(text, actor, &mut Meanwhile::new(&mut |_| {}))
    }

    pub fn submit(&mut self, request: Request, actor: Actor) -> Result<Done, Error> {
        self.submit_while(request, actor, &mut Meanwhile::new(&mut |_| {}))
    }

    pub fn run_while(
        &mut self,
        text: &str,
        actor: Actor,
        meanwhile: &mut Meanwhile<'_>,
    ) -> Result<Done, Error> {
        self.locked(|session| {
            let request = command::parse(text, &session.view(Audience::watching(actor)));
            session.answer(request.map_err(|error| Error::refused(error.0)), actor, meanwhile)
        })
    }

    pub fn submit_while(
        &mut self,
        request: Request,
        actor: Actor,
        meanwhile: &mut Meanwhile<'_>,
    ) -> Result<Done, Error> {
        self.locked(|session| session.answer(Ok(request), actor, meanwhile))
    }

    fn answer(
        &mut self,
        request: Result<Request, Error>,
        actor: Actor,
        meanwhile: &mut Meanwhile<'_>,
    ) -> Result<Done, Error> {
        let done = request.and_then(|request| match request {
            Request::Act(action) => self.act(*action, actor, Names::Guarded, meanwhile),
            Request::Public(action) => self.act(*action, actor, Names::Meant, meanwhile),
            Request::Picture(owner, file) => self.attach(owner, &file, actor, meanwhile),
            Request::Undo => self.undo(actor),
            Request::Redo => self.redo(actor),
            Request::Mend(mending) => self.mend(mending, actor, meanwhile),
            Request::Preview(mending) => {
                let preview = self.unlocked(|it| it.preview(mending, actor), meanwhile)??;
                Ok(Done { lines: preview.lines(), preview: Some(preview), ..Done::default() })
            }
        });
        // A hand edit that was taken up on the way stands, whatever becomes of the request.
        if matches!(done, Err(Error::Refused { .. })) && self.journal.has_unsaved() {
            self.save();
        }
        done
    }

    pub(super) fn act(
        &mut self,
        action: Action,
        actor: Actor,
        names: Names,
        meanwhile: &mut Meanwhile<'_>,
    ) -> Result<Done, Error> {
        self.authorise(actor, Proposal::Act(&action))?;
        let action = if actor == Actor::Gm { action } else { make_room(action, &self.campaign) };
        let next = self.next_entry();
        let is_same = |it: &Withheld| (it.entry, &it.action) == (next.number, &action);
        let outcome = match self.withheld.take().filter(|it| names == Names::Meant && is_same(it)) {
            Some(withheld) => withheld.outcome,
            None => {
                let dice = &mut *self.env.dice;
                let context = Context { dice, next_id: next.next_id, played: next.played };
                table::apply(&self.campaign, action.clone(), context)
                    .map_err(|refusal| self.against_the_rules(refusal, actor))?
            }
        };
        let Outcome { campaign, events, next_id } = outcome;
        let (by, changes) = (recorded(actor, &events), diff(&self.campaign, &campaign));
        let fixed = Tally::fixed_by(&action, &self.campaign);
        let entry = Entry { next_id, by, events, changes, fixed, ..next };
        // Only the GM's private screen is checked. With players looking on, a refusal would confirm
        // the hidden name.
        if (actor, names) == (Actor::Gm, Names::Guarded) {
            match self.exposure(&entry, &campaign, meanwhile)? {
                Reading::Overtaken => return self.act(action, actor, names, meanwhile),
                Reading::Current(Some(exposure)) => {
                    let outcome = Outcome { campaign, events: entry.events, next_id };
                    self.withheld = Some(Withheld { entry: entry.number, action, outcome });
                    let (message, cause) = (exposure.refusal(), Cause::NamesHidden(exposure));
                    return Err(Error::Refused { message, cause: Some(cause) });
                }
                Reading::Current(None) => {}
            }
        }
        if let Action::Prepared(prepared) = &action {
            self.keep_pictures(&prepared.pictures)?;
        }
        self.commit(entry, campaign)?;
        let mut lines = self.words(&self.head, actor);
        lines.extend(
            view::reminders(&self.campaign.characters, &self.head.events)
                .into_iter()
                .filter(|_| actor == Actor::Gm)
                .map(|reminder| reminder.to_string()),
        );
        Ok(Done { lines, events: self.head.events.clone(), preview: None })
    }

    /// What an entry would give away. The lock is kept if the recent log is enough to tell.
    fn exposure(
        &mut self,
        entry: &Entry,
        after: &Campaign,
        meanwhile: &mut Meanwhile<'_>,
    ) -> Result<Reading<Option<Exposure>>, Error> {
        let is_deep = Cell::new(false);
        let is_near = |&(age, _): &(usize, TimelineItem)| {
            is_deep.set(is_deep.get() || age == NEAR);
            age < NEAR
        };
        let near = || self.timeline().hurried().enumerate().take_while(is_near).map(|(_, it)| it);
        let found = Exposure::of(entry, &self.campaign, after, near);
        if !is_deep.get() {
            return Ok(Reading::Current(found));
        }
        self.try_unlocked(
            |it| Exposure::of(entry, &it.campaign, after, || it.timeline().hurried()),
            meanwhile,
        )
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
        // Summarise before committing, while what the entry added still has a name.
        let mut lines = vec![format!("Undid{whose}: {}", self.summary(&target, actor))];
        lines.extend(self.keep_recovered_secrets(&target, &mut entry, &mut after));
        lines.extend(self.keep_safety_lists(&mut entry, &mut after));
        self.commit(entry, after)?;
        Ok(Done { lines, ..Done::default() })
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
        Ok(Done { lines: lines.collect(), ..Done::default() })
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

    pub(super) fn against_the_rules(&self, refusal: Refusal, actor: Actor) -> Error {
        let message = self.presenter(actor).refusal(&refusal);
        Error::Refused { message, cause: Some(Cause::Rule(refusal)) }
    }

    /// The campaign after an entry whose changes come from history, unless damage has made nonsense
    /// of them.
    pub(super) fn replayed(&self, entry: &Entry) -> Result<Campaign, Error> {
        let mut campaign = self.campaign.clone();
        replay(&mut campaign, &entry.changes);
        campaign.validate_after(&self.campaign).map_err(|_| HistoryError::Damaged(entry.top))?;
        Ok(campaign)
    }

    /// After damage, a hand edit also brings back what the journal lost, which may be the hiding of
    /// something. Undoing the edit must not show it.
    fn keep_recovered_secrets(
        &self,
        target: &Entry,
        entry: &mut Entry,
        after: &mut Campaign,
    ) -> Option<String> {
        let is_edit = target.events.contains(&Event::EditedByHand);
        let mut shown = if is_edit { secrecy::revealed(&self.campaign, after) } else { Vec::new() };
        shown.retain(|&shown| {
            after.ids().any(|id| id == shown) || self.campaign.amendments.get(shown).is_some()
        });
        if shown.is_empty() || !self.journal.is_damaged_before(target.number) {
            return None;
        }
        shown.into_iter().for_each(|id| secrecy::conceal(after, id));
        entry.changes = diff(&self.campaign, after);
        Some(
            "the journal is damaged, so what that edit hid stays hidden until you reveal it".into(),
        )
    }

    /// A subject leaves the safety lists only on purpose. Says what has stayed.
    fn keep_safety_lists(&self, entry: &mut Entry, after: &mut Campaign) -> Option<String> {
        let kept = after.safety.keep_subjects_of(&self.campaign.safety);
        // An earlier undo may have kept a subject, so the lists can differ from those that the
        // entry started with.
        let mut found = Campaign::new(after.title.clone(), after.rules());
        found.safety.clone_from(&self.campaign.safety);
        history::unwind(&mut found, &entry.changes);
        if found.safety != self.campaign.safety || !kept.is_empty() {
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
        view::history_error(error).into()
    }
}
