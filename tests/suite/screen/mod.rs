//! The GM's screen, as user stories: take a GM's steps, then read the panes.

mod comfort;
mod drafts;
mod editing;
mod episode;
mod firefly;
mod forms;
mod making;
mod mending;
mod packs;
mod prep;
mod prime;
#[cfg(unix)]
mod process;
mod random_keys;
mod reach;
mod saving;
mod shared;
mod spoken;
mod steps;
mod tools;
mod tour;
mod triggers;
mod typing;
mod xx24;

use crossterm::event::Event;
use jiff::tz::TimeZone;
use stakes::{
    campaign::{history::Actor, store::Library, view::Audience},
    cli::runtime::driver::{Driver, Leave},
    screen::ui::theme::Theme,
    session::{Env, Session},
    table::RuleSet,
};

use crate::{frames, support::Table};

pub struct Gm {
    pub driver: Driver,
    pub size: (u16, u16),
    pub left: Option<Leave>,
}

fn sample(rules: RuleSet) -> (Table, Gm) {
    let table = Table::sample(rules);
    let gm = Gm::at(&table);
    (table, gm)
}

impl Gm {
    pub fn at(table: &Table) -> Self {
        Self::with(table, table.env(), Actor::Gm)
    }

    pub fn with(table: &Table, env: Env, actor: Actor) -> Self {
        let session = Session::open(table.folder.clone(), Env { plays_on: true, ..env }).unwrap();
        let library = Library::new(table.scratch.path().to_owned());
        let mut driver = Driver::new(session, actor, Some(library), || TimeZone::UTC);
        driver.collect(true);
        Self { driver, size: (80, 24), left: None }
    }

    pub fn input(&mut self, event: Event) -> &mut Self {
        self.left = self.driver.input(event);
        self.driver.collect(true);
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.input(Event::Paste(text.to_owned()))
    }

    pub fn screen(&mut self) -> String {
        frames::text(self.size, Theme::default(), |frame| self.driver.draw(frame))
    }

    /// Borders and runs of spaces are ignored, so that text may be wrapped or padded.
    fn words(&mut self) -> String {
        self.screen()
            .replace(|c| ('\u{2500}'..'\u{2580}').contains(&c), " ")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.words().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.words().contains(text), "{text:?} is in\n{}", self.screen());
        self
    }

    /// A value of `show --json`, by its JSON pointer.
    #[track_caller]
    pub fn has(&mut self, pointer: &str, value: impl Into<serde_json::Value>) -> &mut Self {
        let json = self.driver.session.view(Audience::Gm).json();
        assert_eq!(
            json.pointer(pointer).unwrap_or_default(),
            &value.into(),
            "{pointer} in\n{}",
            self.screen()
        );
        self
    }

    /// The screen at both of the sizes that it is designed for.
    fn snapshot(&mut self, name: &str) -> &mut Self {
        for size in [(140, 40), (80, 24)] {
            self.size = size;
            let name =
                format!("{}_{name}_{}x{}", self.driver.app.view.rules.title(), size.0, size.1);
            insta::with_settings!({prepend_module_to_snapshot => false}, {
                insta::assert_snapshot!(name, self.screen())
            });
        }
        self
    }

    fn entry(&self) -> u64 {
        self.driver.session.entry()
    }
}
