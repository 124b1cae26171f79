//! The router: it sends input to the top component or to the table, and carries out their intents.

mod outcome;

pub use outcome::Outcome;

use std::collections::VecDeque;

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    component::{Component, Context, Freshness, Intent, Memory, Purpose, Route},
    components::{
        composer::compose,
        help::{Help, Page},
    },
    display::{Banner, Display, Hint, Pane, Target},
    drafts::Drafts,
    effect::{Effect, Report},
    input::{control, is_alt, plain},
    keys, menus,
    table::{Panes, Row},
    tour::Tour,
};
use crate::{campaign::view::View, table::Action};

pub struct App {
    pub view: View,
    pub table: Panes,
    pub message: Option<Message>,
    pub banner: Option<Banner>,
    /// The last is on top, and takes the keys.
    stack: Vec<Box<dyn Component>>,
    memory: Memory,
    tour: Option<Tour>,
    /// The effect that is out, then whatever follows if it is done.
    queue: VecDeque<Intent>,
    /// Another program has taken away what the cursor was on, so a key meant for that must not act.
    surprise: Option<String>,
    /// The last change of the view altered the end of the log.
    has_new_line: bool,
}

/// One line under the panes, until the next key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Done(String),
    /// Something that is left for the GM to do.
    Reminder(String),
    Refused(String),
}

/// Where a change to the campaign came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    ThisScreen,
    Elsewhere,
}

impl App {
    pub fn new(view: View, drafts: Drafts) -> Self {
        let (message, banner, stack, tour, queue, surprise) = Default::default();
        let memory = Memory { drafts, ..Memory::default() };
        let mut app = Self {
            table: Panes::new(&view),
            view,
            message,
            banner,
            stack,
            memory,
            tour,
            queue,
            surprise,
            has_new_line: false,
        };
        app.begin(menus::safety::pause());
        app
    }

    /// Opens with "Previously" after a break, or with the way to repair a damaged save.
    pub fn greet(&mut self, after_break: bool) -> Option<Effect> {
        let repair = self.banner.as_ref().map(|_| Route::RepairSave);
        self.begin(Intent::from(after_break.then_some(Effect::Previously)).then(repair))
    }

    pub fn show(&mut self, view: View, source: Source) {
        let name = self
            .table
            .selected()
            .and_then(|who| self.view.cast.get(who))
            .map(|it| it.name().to_string());
        let name = name.filter(|_| matches!(self.table.row(), Some(Row::Character(_))));
        self.has_new_line = self.view.log.last() != view.log.last();
        self.view = view;
        self.view.controls.types_real_dice = self.memory.types_real_dice;
        self.tour = self.tour.map(|tour| tour.follow(&self.view));
        let mut lost = (!self.table.refresh(&self.view))
            .then(|| name.unwrap_or("What the cursor was on".into()));
        self.stack.retain_mut(|component| match component.refresh(&self.view) {
            Freshness::Same => true,
            Freshness::CursorMoved(name) => {
                lost = Some(name);
                true
            }
            // The pause is meant to close when it ends, whoever ends it.
            Freshness::Gone(_) if component.purpose() == Purpose::Pause => false,
            Freshness::Gone(name) => {
                lost.get_or_insert(name);
                false
            }
        });
        if let Some(name) = lost.filter(|_| source == Source::Elsewhere) {
            let surprise = format!(
                "{name} is gone from here, by a change made elsewhere; move the cursor to go on"
            );
            (self.message, self.surprise) =
                (Some(Message::Refused(surprise.clone())), Some(surprise));
        }
    }

    pub fn receive(&mut self, report: &Report) {
        self.stack.iter_mut().for_each(|component| component.receive(report, &self.view));
        if let Report::Recalled(story) = report
            && let Some(open) = self.stack.iter_mut().find(|it| it.purpose() == Purpose::Previously)
            && let Intent::Open(whole) = menus::previously::menu(&self.view, Some(story)).into()
        {
            *open = whole(&self.view);
        }
    }

    /// All that has been typed and not saved, whether or not its place is open.
    pub fn drafts(&self) -> Drafts {
        let mut drafts = self.memory.drafts.clone();
        drafts.extend(self.stack.iter().flat_map(|component| component.drafts()));
        drafts
    }

    /// What is open over the table, the top one last.
    pub fn displays(&self) -> Vec<Display> {
        self.stack.iter().map(|component| component.display(&self.view)).collect()
    }

    pub fn limit_scroll(&mut self, last_top: usize) {
        self.stack.last_mut().into_iter().for_each(|top| top.limit_scroll(last_top));
    }

    /// What can be done now, most useful first, and the keys that are always worth their room.
    pub fn hints(&self) -> [Vec<Hint>; 2] {
        let resume = self.view.safety.paused.then(|| Hint::control('p', "resume"));
        let help = Hint::new('?', "help");
        match self.stack.last() {
            Some(top) => {
                let help = (top.purpose() == Purpose::Roll).then_some(help);
                let always = [resume, Some(Hint::named("Esc", KeyCode::Esc, "back")), help];
                [top.hints(&self.view), always.into_iter().flatten().collect()]
            }
            None => {
                let always = resume.into_iter().chain([Hint::new(' ', "more"), help]);
                [keys::hints(&self.view, &self.table), always.collect()]
            }
        }
    }

    /// The keys for the row under the cursor, while nothing is open over it.
    pub fn row_hints(&self) -> Vec<Hint> {
        let row = self.table.row().filter(|_| self.stack.is_empty());
        row.map(|row| keys::row_hints(&self.view, row)).unwrap_or_default()
    }

    pub fn start_tour(&mut self) {
        self.tour = Some(Tour::default());
    }

    /// What the tour says to do now.
    pub fn advice(&self) -> Option<String> {
        Some(self.tour?.advice(&self.view, self.stack.last().map(|top| top.purpose())))
    }

    pub fn key(&mut self, key: KeyEvent) -> Option<Effect> {
        self.message = None;
        self.tour.take_if(|tour| control(key) == Some('t') || tour.is_over(&self.view));
        let intent = match (control(key), self.stack.last()) {
            (Some('c'), _) => Route::Quit.into(),
            (Some('z'), _) => Effect::Suspend.into(),
            (Some('p'), _) => Intent::submit(Action::Pause(!self.view.safety.paused)),
            (Some('t'), _) => Intent::Nothing,
            (_, top) if is_alt(key) && !top.is_some_and(|top| top.is_typing()) => Intent::Nothing,
            (_, Some(top)) if !top.is_typing() && self.surprise.is_some() && is_command(key) => {
                self.surprise.take().map(Intent::Refuse).into()
            }
            (_, Some(_)) => self.on_top(|top, context| top.key(key, context)),
            (_, None) => self.at_rest(key),
        };
        self.begin(intent)
    }

    /// Pasted text is text: it goes where typing would, or else is read as a sheet. It never runs
    /// as keys.
    pub fn paste(&mut self, text: &str) -> Option<Effect> {
        self.message = None;
        let pasted = self.stack.last_mut().and_then(|top| top.paste(text, &self.view));
        let import = || {
            menus::imports::preview(&self.view, &super::Incoming::new(text, String::new(), None))
        };
        self.begin(pasted.unwrap_or_else(import))
    }

    /// The GM's own editor has closed, with a text or with why there is none.
    pub fn edited(&mut self, result: Result<String, String>) -> Option<Effect> {
        self.message = None;
        self.begin(result.map_or_else(Intent::Refuse, Intent::Fill))
    }

    pub fn click(&mut self, target: Target) -> Option<Effect> {
        (self.message, self.surprise) = (None, None);
        let intent = match target {
            // Only the last of a hint's keys can finish anything.
            Target::Keys(keys) => return keys.into_iter().find_map(|key| self.key(key)),
            Target::Item(place) => self.on_top(|top, context| top.click(place, context)),
            _ if !self.stack.is_empty() => Intent::Nothing,
            Target::Row(pane, place)
                if pane == Pane::Roll
                    || (pane, place) == (self.table.focus, self.table.cursor(pane)) =>
            {
                self.table.point(pane, Some(place));
                self.at_rest(KeyCode::Enter.into())
            }
            Target::Row(pane, place) => {
                self.table.point(pane, Some(place));
                Intent::Nothing
            }
            Target::Pane(pane) => {
                self.table.point(pane, None);
                Intent::Nothing
            }
        };
        self.begin(intent)
    }

    pub fn scroll(&mut self, over: Option<Target>, down: bool) -> Option<Effect> {
        if let Some(Target::Pane(pane) | Target::Row(pane, _)) =
            over.filter(|_| self.stack.is_empty())
        {
            self.table.point(pane, None);
        }
        self.key(if down { KeyCode::Down } else { KeyCode::Up }.into())
    }

    fn on_top(
        &mut self,
        act: impl FnOnce(&mut dyn Component, &mut Context<'_>) -> Intent,
    ) -> Intent {
        let mut context =
            Context { view: &self.view, selected: self.table.selected(), memory: &mut self.memory };
        self.stack.last_mut().map(|top| act(&mut **top, &mut context)).into()
    }

    fn at_rest(&mut self, key: KeyEvent) -> Intent {
        let typed = match plain(key) {
            code if self.table.key(code) => {
                self.surprise = None;
                return Intent::Nothing;
            }
            KeyCode::Enter => '\n',
            KeyCode::Char(typed) => typed,
            _ => return Intent::Nothing,
        };
        if let Some(who) =
            self.view.cast.iter().find(|it| self.view.controls.numbers.of(it.id) == Some(typed))
        {
            self.table.point(Pane::Characters, None);
            self.table.select(who.id, &self.view);
            self.surprise = None;
            return Intent::Nothing;
        }
        keys::press(&self.view, self.row(), typed)
    }

    fn row(&self) -> Result<&Row, &str> {
        self.surprise.as_deref().map_or_else(
            || self.table.row().ok_or("There is nothing here yet; a adds someone, and s a scene"),
            Err,
        )
    }

    fn begin(&mut self, intent: Intent) -> Option<Effect> {
        self.queue = [intent].into();
        self.proceed()
    }

    /// Works through the queue as far as the next effect, which stays at its front until it is
    /// answered.
    fn proceed(&mut self) -> Option<Effect> {
        while let Some(intent) = self.queue.pop_front() {
            match intent {
                Intent::Nothing => {}
                Intent::Say(text) => self.message = Some(Message::Done(text)),
                Intent::Refuse(why) => {
                    self.message = Some(Message::Refused(why));
                    self.queue.clear();
                }
                Intent::Effect(effect) if menus::showing::needs_a_look(&self.view, &effect) => {
                    let rest = Intent::All(self.queue.drain(..).collect());
                    self.queue
                        .push_front(menus::showing::ask_to_show(&self.view, effect, rest).into());
                }
                Intent::Effect(effect) => {
                    let effect = super::seat::keeping_typed_faces(effect, &self.view);
                    self.queue.push_front(Intent::Cleared(effect));
                }
                Intent::Cleared(effect) => {
                    self.queue.push_front(Intent::Cleared(effect.clone()));
                    return Some(effect);
                }
                Intent::Edit { title, text } => {
                    self.queue.push_front(compose(title, &text, |text| {
                        Intent::Fill(text.as_deref().unwrap_or_default().to_owned())
                    }))
                }
                Intent::Fill(text) => {
                    let next = self.stack.iter_mut().rev().find_map(|it| it.fill(&text));
                    self.queue.push_front(next.into());
                }
                Intent::Open(make) => {
                    self.stack.push(make(&self.view));
                    self.surprise = None;
                    let next = self.on_top(|top, context| top.opened(context));
                    self.queue.push_front(next);
                }
                Intent::Close => drop(self.stack.pop()),
                Intent::Cancel => {
                    self.memory.drafts.extend(self.stack.pop().iter().flat_map(|it| it.drafts()))
                }
                Intent::All(all) => all.into_iter().rev().for_each(|it| self.queue.push_front(it)),
                Intent::Later(decide) => self.queue.push_front(decide(&self.view)),
                Intent::Go(route) => {
                    let next = self.route(route);
                    self.queue.push_front(next);
                }
            }
        }
        None
    }

    fn route(&mut self, route: Route) -> Intent {
        let rules = self.view.rules;
        let help = |page, keys| Intent::open(Help::new(page, keys));
        match route {
            Route::Help => help(Page::Keys, keys::reference(rules)),
            Route::RollHelp => help(Page::Keys, vec![keys::roll_reference(rules)]),
            Route::HouseRules => help(Page::HouseRules, keys::reference(rules)),
            Route::Tour => {
                self.start_tour();
                Intent::Nothing
            }
            Route::OpenRoll => {
                self.table.point(self.table.home(), None);
                Intent::Nothing
            }
            Route::Unfold => {
                self.table.toggle_fold(&self.view);
                Intent::Nothing
            }
            Route::RepairSave => menus::saves::repair(self.banner.as_ref()),
            Route::Quit if self.is_open(Purpose::ConfirmQuit) => Effect::Quit.into(),
            Route::Quit => menus::saves::quit(self.banner.as_ref()),
        }
    }

    fn is_open(&self, purpose: Purpose) -> bool {
        self.stack.iter().any(|component| component.purpose() == purpose)
    }
}

/// Whether a key would do something, and not only move or back out.
fn is_command(key: KeyEvent) -> bool {
    matches!(plain(key), KeyCode::Char(_) | KeyCode::Enter)
}
