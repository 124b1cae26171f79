//! Carrying out what the screen asks for.

use super::{Driver, Leave};
use crate::{
    campaign::{
        history::Actor,
        store::{Folder, Library, dropped_path},
        view::{Audience, Presenter},
    },
    cli::runtime::paths,
    command::Request,
    screen::app::{Effect, Outcome, Report, Source},
    session::{self, Done, Env, Meanwhile, Session, Snapshot},
    table::clean,
};

impl Driver {
    pub(super) fn carry_out(&mut self, mut next: Option<Effect>) -> Option<Leave> {
        while let Some(effect) = next {
            let outcome = match effect {
                Effect::Run(_) | Effect::Submit(_)
                    if self.hosting.would_surprise(&self.session) && self.is_undo(&effect) =>
                {
                    Outcome::refused(
                        "The newest action came from a seat; undo again to take it back",
                    )
                }
                Effect::Seats(order) => {
                    let outcome = self.hosting.obey(order, &mut self.session);
                    self.show(Source::ThisScreen);
                    outcome.unwrap_or_else(|error| Outcome::refused(clean(&format!("{error:#}"))))
                }
                Effect::Quit => {
                    self.keep_drafts();
                    return Some(Leave::Quit);
                }
                Effect::LastRoll(who) => {
                    let events = self.session.last_roll(who);
                    if events.is_empty() {
                        Outcome::refused("They have made no roll to bring back")
                    } else {
                        self.app.receive(&Report::LastRoll(events));
                        Outcome::quiet()
                    }
                }
                Effect::Complete(typed) => {
                    let (path, names) = paths::complete(&typed);
                    self.app.receive(&Report::Completed { path, names });
                    Outcome::quiet()
                }
                Effect::Export { format, scope, audience, path } => {
                    self.export(&dropped_path(&path), format, scope, audience)
                }
                Effect::Suspend => {
                    // Finish saving first, or the suspended program would keep the lock.
                    self.session.finish_saving();
                    return Some(Leave::Suspend);
                }
                Effect::Share(shared) => {
                    self.share(if shared { Actor::SharedScreen } else { Actor::Gm });
                    return None;
                }
                Effect::Run(text) => self
                    .change(|session, actor, meanwhile| session.run_while(&text, actor, meanwhile)),
                Effect::Submit(Request::Mend(mending)) => self.submit(Request::Preview(mending)),
                Effect::Mend(mending) => self.submit(Request::Mend(mending)),
                Effect::Submit(request) => self.submit(request),
                Effect::Retry => {
                    self.retry_saving(|session| session.refresh().map(|_| "Saved".to_owned()))
                }
                Effect::TakeFile => self.retry_saving(Session::take_file),
                Effect::Restore => self.retry_saving(Session::restore),
                Effect::SaveAs(typed) => self.retry_saving(|session| {
                    let path = dropped_path(&typed);
                    session.save_as(Folder::new(&path)).map(|()| {
                        format!(
                            "Saved in the new folder; start the players' screen again on {}",
                            path.display()
                        )
                    })
                }),
                Effect::Search(query) => self.background.search(
                    self.session.archive(),
                    Audience::watching(self.actor),
                    query,
                ),
                Effect::Count => {
                    self.background.count(self.session.archive(), Audience::watching(self.actor))
                }
                Effect::Previously => self.background.recall(
                    self.session.archive(),
                    Audience::watching(self.actor),
                    self.zone,
                ),
                Effect::ExportVault(typed) => self.export_vault(&dropped_path(&typed)),
                Effect::Edit { draft, text, is_asked } => self.edit(draft, &text, is_asked),
                Effect::Read(typed) => self.read(&dropped_path(&typed)),
                Effect::Reread(path) => self.read(path.as_ref()),
                Effect::Rehearse(outline) => {
                    let campaign = self.session.campaign();
                    match outline.reading.prepared.changes(campaign) {
                        Ok(changes) => Outcome::Rehearsed(outline, changes),
                        Err(refusal) => Outcome::refused(
                            Presenter::new(campaign, Audience::Gm).refusal(&refusal).on_screen(),
                        ),
                    }
                }
                Effect::Campaigns => {
                    let others = self
                        .library
                        .iter()
                        .flat_map(Library::list)
                        .filter(|it| it.folder != *self.session.folder());
                    Outcome::Campaigns(
                        others.map(|it| (it.title, it.folder.path().to_owned())).collect(),
                    )
                }
                Effect::Visit(path) => {
                    let other = Snapshot::read(Folder::new(path), Env::command(None));
                    self.or_refused(
                        other.map(|it| Outcome::Guests(it.campaign().characters.clone())),
                    )
                }
            };
            next = self.app.answer(outcome);
        }
        None
    }

    fn is_undo(&self, effect: &Effect) -> bool {
        effect.request(&self.app.view) == Some(Request::Undo)
    }

    /// Reads the campaign and its past on another thread, and answers the phones meanwhile.
    pub(super) fn aside<T: Send>(&mut self, read: impl FnOnce(&Session) -> T + Send) -> T {
        self.attending(|session, meanwhile| session.aside(read, meanwhile))
    }

    fn attending<T>(&mut self, work: impl FnOnce(&mut Session, &mut Meanwhile<'_>) -> T) -> T {
        let mut has_changed = false;
        let mut attend = |session: &mut Session| {
            if self.hosting.attend(session) {
                self.hosting.publish(session);
                has_changed = true;
            }
        };
        let result = work(&mut self.session, &mut Meanwhile::new(&mut attend));
        if has_changed {
            self.show(Source::Elsewhere);
        }
        result
    }

    fn submit(&mut self, request: Request) -> Outcome {
        self.change(|session, actor, meanwhile| session.submit_while(request, actor, meanwhile))
    }

    fn change(
        &mut self,
        change: impl FnOnce(&mut Session, Actor, &mut Meanwhile<'_>) -> Result<Done, session::Error>,
    ) -> Outcome {
        let actor = self.actor;
        let result = self.attending(|session, meanwhile| change(session, actor, meanwhile));
        self.show(Source::ThisScreen);
        match result {
            Ok(Done { preview: Some(preview), .. }) => Outcome::Preview(preview),
            Ok(Done { lines, events, .. }) => Outcome::Done { lines, events },
            Err(error) => self.refused(error),
        }
    }

    fn refused(&self, error: session::Error) -> Outcome {
        match error {
            session::Error::Refused { message, cause } => Outcome::Refused { message, cause },
            session::Error::Store(error) => self.or_refused(Err(error)),
        }
    }
}
