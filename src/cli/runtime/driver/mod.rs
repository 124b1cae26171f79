//! Joins an app to a session: carries out its effects, and brings it the results. It needs no
//! terminal.

mod effects;
mod files;
mod trouble;

use std::{sync::Arc, time::Duration};

use crossterm::event::{Event, MouseButton, MouseEventKind};
use jiff::tz::TimeZone;
use ratatui::Frame;

use super::{
    background::Background, drafts::KeptDrafts, editor::ExternalEditor, hosting::Hosting,
    prep_files::PrepFiles,
};
use crate::{
    campaign::{
        history::Actor,
        store::Library,
        view::{Audience, View},
    },
    screen::{
        app::{App, Banner, Message, Source},
        ui::{self, Hits, theme::Theme},
    },
    seats::Endpoint,
    session::Session,
    table::clean,
};

/// How often saving is tried again while it fails.
const RETRY: Duration = Duration::from_secs(3);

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
    zone: fn() -> TimeZone,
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
    pub fn new(
        session: Session,
        actor: Actor,
        library: Option<Library>,
        zone: fn() -> TimeZone,
    ) -> Self {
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
        self.hits = ui::draw(frame, &self.app, Some(&(self.zone)()), self.theme);
        self.hits.last_top.into_iter().for_each(|last_top| self.app.limit_scroll(last_top));
    }

    /// For a frame that need not wait for the time zone.
    pub fn draw_without_times(&self, frame: &mut Frame<'_>) {
        ui::draw(frame, &self.app, None, self.theme);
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

    /// How long the event loop may sleep: until the spotlight's next minute, or the next retry.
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

    /// A new app, so that no message, history or half-typed text crosses over.
    fn share(&mut self, actor: Actor) {
        self.background.abandon();
        self.keep_drafts();
        self.actor = actor;
        self.app = App::new(self.view(), self.drafts.of(Audience::watching(actor)).clone());
        self.note_trouble();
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
}
