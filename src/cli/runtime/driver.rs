//! Joins an app to a session: carries out its effects, and brings it the results. It needs no
//! terminal.

use std::{path::Path, sync::Arc, time::Duration};

use crossterm::event::{Event, MouseButton, MouseEventKind};
use jiff::tz::TimeZone;
use ratatui::Frame;

use super::{
    background::Background,
    drafts::KeptDrafts,
    editor::ExternalEditor,
    hosting::Hosting,
    paths::{self, dropped_path},
    prep_files::PrepFiles,
};
use crate::{
    campaign::{
        history::Actor,
        store::{self, Folder, Library},
        view::{Audience, Presenter, View},
    },
    command::Request,
    exchange::{export, import},
    screen::{
        app::{App, Banner, Effect, Incoming, Message, Outcome, Report, Source},
        ui::{self, Hits, theme::Theme},
    },
    seats::Endpoint,
    session::{self, Done, Env, SaveProblem, Session, Snapshot},
    table::clean,
};

/// How often saving is tried again while it fails.
const RETRY: Duration = Duration::from_secs(3);

/// A cause can quote a file or a path, so a shared screen gives this in its place.
const UNSAID: &str = "leave shared mode (P) to see why";

pub struct Driver {
    pub app: App,
    pub session: Session,
    /// With none, long texts are edited on the screen itself.
    pub editor: Option<ExternalEditor>,
    pub theme: Theme,
    drafts: KeptDrafts,
    /// The name of the draft that the editor has open.
    in_editor: Option<String>,
    actor: Actor,
    library: Option<Library>,
    zone: TimeZone,
    hits: Hits,
    background: Background,
    hosting: Hosting,
    prep_files: PrepFiles,
}

/// What only the terminal's owner can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    Suspend,
    Quit,
}

impl Driver {
    pub fn new(session: Session, actor: Actor, library: Option<Library>, zone: TimeZone) -> Self {
        let (audience, drafts) = (Audience::watching(actor), KeptDrafts::read(session.folder()));
        let trouble = drafts.as_ref().err().map(ToString::to_string);
        let drafts = drafts.unwrap_or_default();
        let app = App::new(session.view(audience), drafts.of(audience).clone());
        let mut driver = Self {
            app,
            session,
            actor,
            library,
            zone,
            hits: Hits::default(),
            editor: None,
            theme: Theme::default(),
            drafts,
            in_editor: None,
            background: Background::default(),
            hosting: Hosting::default(),
            prep_files: PrepFiles::default(),
        };
        driver.app.message = trouble.map(|cause| Message::Refused(driver.cause(cause)));
        driver.note_trouble();
        let greeting = driver.app.greet(driver.session.is_after_break());
        driver.carry_out(greeting);
        driver
    }

    /// `wake` is called from another thread whenever [`Self::collect`] has something.
    pub fn wake_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        let wake = Arc::new(wake);
        let also = wake.clone();
        self.background.wake_with(move || wake());
        self.prep_files.wake_with(move || also());
        self.note_changed_files();
    }

    /// `wake` is called from another thread whenever [`Self::attend_seats`] has something.
    pub fn knock_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.hosting.wake = Arc::new(wake);
    }

    pub fn open_seats(&mut self, endpoint: Endpoint) -> anyhow::Result<()> {
        self.hosting.open(&mut self.session, endpoint)?;
        self.show(Source::ThisScreen);
        Ok(())
    }

    /// Answers the phones. True if the screen is out of date. A seat opens nothing on it, so it can
    /// never take the keys that the GM is typing.
    pub fn attend_seats(&mut self) -> bool {
        let has_changed = self.hosting.attend(&mut self.session);
        if has_changed {
            self.show(Source::Elsewhere);
        }
        has_changed
    }

    /// Sends the phones whatever has changed.
    pub fn publish(&mut self) {
        self.hosting.publish(&mut self.session);
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        self.hits = ui::draw(frame, &self.app, &self.zone, self.theme);
        self.hits.last_top.into_iter().for_each(|last_top| self.app.limit_scroll(last_top));
    }

    pub fn input(&mut self, event: Event) -> Option<Leave> {
        let effect = match event {
            _ if self.editor.as_ref().is_some_and(ExternalEditor::is_open) => None,
            Event::Key(key) => self.app.key(key),
            Event::Paste(text) => self.app.paste(&text),
            Event::Mouse(mouse) => match (mouse.kind, self.hits.at(mouse.column, mouse.row)) {
                (MouseEventKind::Down(MouseButton::Left), Some(target)) => self.app.click(target),
                (MouseEventKind::ScrollDown, over) => self.app.scroll(over, true),
                (MouseEventKind::ScrollUp, over) => self.app.scroll(over, false),
                _ => None,
            },
            Event::Resize(..) | Event::FocusGained | Event::FocusLost => None,
        };
        self.carry_out(effect)
    }

    /// Takes in what other programs have done, and retries saving. True if the screen is out of
    /// date.
    pub fn catch_up(&mut self) -> bool {
        let changed = self.session.refresh().unwrap_or_else(|error| {
            self.app.message = Some(Message::Refused(self.cause(error.to_string())));
            true
        });
        if changed {
            self.show(Source::Elsewhere);
        }
        changed
    }

    /// How long the screen stays right with nothing happening: until the spotlight's next minute,
    /// or the next retry.
    pub fn patience(&self) -> Option<Duration> {
        let longest =
            self.app.view.gm_only.spotlight.first().filter(|_| !self.app.view.safety.paused);
        let minute = longest.map(|wait| Duration::from_secs(60 - wait.seconds % 60));
        if self.is_unsaved() { Some(RETRY) } else { minute }
    }

    pub fn is_unsaved(&self) -> bool {
        matches!(self.app.banner, Some(Banner::NotSaved { .. }))
    }

    /// Writes what an action has left until after its frame, and is to be called again once it has
    /// called `done`. True if there is something to say.
    pub fn save_in_background(&mut self, done: impl FnOnce() + Send + 'static) -> bool {
        let before = (self.app.banner.clone(), self.app.message.clone());
        self.session.save_in_background(done);
        self.note_trouble();
        before != (self.app.banner.clone(), self.app.message.clone())
    }

    /// Writes down what is being typed, if that has changed. A disk that fails shows when an
    /// action is saved.
    pub fn keep_drafts(&mut self) {
        let (folder, audience) = (self.session.folder(), Audience::watching(self.actor));
        drop(self.drafts.update(folder, audience, self.app.drafts(), self.in_editor.clone()));
    }

    pub fn tick(&mut self) {
        self.catch_up();
        self.show(Source::ThisScreen);
    }

    /// Takes in what another thread has read. With `wait`, it first lets that thread finish.
    pub fn collect(&mut self, wait: bool) {
        self.note_changed_files();
        self.background.reports(wait).iter().for_each(|report| self.app.receive(report));
        if let Some(result) = self.editor.as_mut().and_then(ExternalEditor::finished) {
            self.in_editor = None;
            let failed = |error| clean(&format!("{error:#}; go on here, or Ctrl-O tries again"));
            let effect = self.app.edited(result.map_err(failed));
            self.carry_out(effect);
        }
    }

    fn carry_out(&mut self, mut next: Option<Effect>) -> Option<Leave> {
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
                    let events = self.session.last_roll(who, Audience::watching(self.actor));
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
                    let path = dropped_path(&path);
                    match self.export(&path, format, scope, audience) {
                        Ok(saved) => Outcome::said(clean(&saved.words(&path))),
                        Err(error) => {
                            Outcome::refused(clean(&format!("{}: {error}", path.display())))
                        }
                    }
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
                Effect::Run(text) => self.change(|session, actor| session.run(&text, actor)),
                Effect::Submit(Request::Mend(mending) | Request::Preview(mending)) => {
                    match self.session.preview(mending, self.actor) {
                        Ok(preview) => Outcome::Preview(preview),
                        Err(error) => self.refused(error),
                    }
                }
                Effect::Mend(mending) => {
                    self.change(|session, actor| session.submit(Request::Mend(mending), actor))
                }
                Effect::Submit(request) => {
                    self.change(|session, actor| session.submit(request, actor))
                }
                Effect::Retry => self.mend(|session| session.refresh().map(|_| "Saved".to_owned())),
                Effect::TakeFile => self.mend(Session::take_file),
                Effect::Restore => self.mend(Session::restore),
                Effect::SaveAs(typed) => self.mend(|session| {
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
                    self.zone.clone(),
                ),
                Effect::ExportVault(typed) => {
                    let path = dropped_path(&typed);
                    let (archive, audience) =
                        (self.session.archive(), Audience::watching(self.actor));
                    let source =
                        export::Source::new(&archive.campaign, audience, self.zone.clone());
                    match source.write_vault(&path, archive.standing()) {
                        Ok(written) => Outcome::said(clean(&written.to_string())),
                        Err(error) => {
                            Outcome::refused(self.cause(format!("{}: {error}", path.display())))
                        }
                    }
                }
                Effect::Edit { draft, text, is_asked } => self.edit(draft, &text, is_asked),
                Effect::Read(typed) => self.read(&dropped_path(&typed)),
                Effect::Reread(path) => self.read(path.as_ref()),
                Effect::Rehearse(outline) => {
                    let campaign = self.session.campaign();
                    match outline.reading.prepared.changes(campaign) {
                        Ok(changes) => Outcome::Rehearsed(outline, changes),
                        Err(refusal) => Outcome::refused(
                            Presenter::new(campaign, Audience::Gm).refusal(&refusal),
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

    fn export(
        &self,
        path: &Path,
        format: export::Format,
        scope: export::Scope,
        audience: Audience,
    ) -> Result<export::Saved, export::Error> {
        let archive = self.session.archive();
        let source = export::Source::new(&archive.campaign, audience, self.zone.clone());
        source.write_file(path, format, scope, archive.standing())
    }

    fn read(&mut self, file: &Path) -> Outcome {
        match import::text_in(file) {
            Ok(text) => {
                let path = import::path_of(file);
                path.iter().for_each(|path| self.prep_files.note_read(path, &text));
                self.note_changed_files();
                Outcome::File(Incoming::new(&text, import::name_of(file), path))
            }
            Err(error) => Outcome::refused(self.cause(format!("{}: {error}", file.display()))),
        }
    }

    fn note_changed_files(&mut self) {
        let known = &mut self.app.view.gm_only;
        known.changed_files = self.prep_files.changed(&known.sources);
    }

    fn edit(&mut self, draft: String, text: &str, is_asked: bool) -> Outcome {
        let folder = self.session.folder();
        match &mut self.editor {
            None if is_asked => {
                Outcome::refused("Set $VISUAL or $EDITOR before starting, to use your own editor")
            }
            None => Outcome::quiet(),
            Some(editor) => {
                let written = folder.write_editing(text).map(|()| editor.open(folder.editing()));
                self.in_editor = written.is_ok().then_some(draft);
                self.or_refused(written.map(|()| Outcome::quiet()))
            }
        }
    }

    fn is_undo(&self, effect: &Effect) -> bool {
        effect.request(&self.app.view) == Some(Request::Undo)
    }

    /// A new app, so that no message, history or half-typed text crosses over.
    fn share(&mut self, actor: Actor) {
        self.background.abandon();
        self.keep_drafts();
        self.actor = actor;
        self.app = App::new(self.view(), self.drafts.of(Audience::watching(actor)).clone());
        self.note_trouble();
    }

    fn change(
        &mut self,
        change: impl FnOnce(&mut Session, Actor) -> Result<Done, session::Error>,
    ) -> Outcome {
        let result = change(&mut self.session, self.actor);
        self.show(Source::ThisScreen);
        match result {
            Ok(Done { lines, events }) => Outcome::Done { lines, events },
            Err(error) => self.refused(error),
        }
    }

    fn refused(&self, error: session::Error) -> Outcome {
        match error {
            session::Error::Refused { message, cause } => Outcome::Refused { message, cause },
            session::Error::Store(error) => self.or_refused(Err(error)),
        }
    }

    fn mend(&mut self, mend: impl FnOnce(&mut Session) -> store::Result<String>) -> Outcome {
        let result = mend(&mut self.session);
        self.show(Source::ThisScreen);
        match &self.app.banner {
            Some(Banner::NotSaved { cause, .. }) if result.is_ok() => {
                Outcome::refused(format!("Still not saved: {cause}"))
            }
            _ => self.or_refused(result.map(|said| Outcome::said(clean(&said)))),
        }
    }

    fn or_refused(&self, result: store::Result<Outcome>) -> Outcome {
        result.unwrap_or_else(|error| Outcome::refused(self.cause(error.to_string())))
    }

    fn show(&mut self, source: Source) {
        let view = self.view();
        self.app.show(view, source);
        self.note_trouble();
    }

    fn view(&mut self) -> View {
        let audience = Audience::watching(self.actor);
        let mut view = self.session.view(audience);
        view.controls.seating = self.hosting.seating(&self.session, audience);
        view.gm_only.changed_files = self.prep_files.changed(&view.gm_only.sources);
        view
    }

    fn note_trouble(&mut self) {
        let problem = self.session.trouble().map(|trouble| match trouble {
            SaveProblem::NotSaved(mut cause) => {
                if self.session.is_players_screen_frozen() {
                    cause += ", and the players' screen is FROZEN";
                }
                Banner::NotSaved { cause: clean(&cause), has_spare: self.session.spare().is_some() }
            }
            SaveProblem::Invalid(cause) => Banner::Invalid(self.cause(cause)),
            SaveProblem::OtherCopy => Banner::OtherCopy,
        });
        self.app.banner =
            problem.or_else(|| self.session.conflict_copy().map(Banner::ConflictCopy));
        let mut warnings = self.session.take_warnings();
        if let Some(Banner::ConflictCopy(shown)) = &self.app.banner {
            warnings.retain(|warning| warning != shown);
        }
        if !warnings.is_empty() {
            self.app.message = Some(Message::Refused(self.cause(warnings.join("; "))));
        }
    }

    fn cause(&self, cause: String) -> String {
        if Audience::watching(self.actor) == Audience::Gm {
            clean(&cause)
        } else {
            format!("There is trouble with the files; {UNSAID}")
        }
    }
}
