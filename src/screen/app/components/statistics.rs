//! The statistics, which are counted in the background.

use crossterm::event::KeyEvent;

use crate::{
    campaign::view::{Statistics, View},
    screen::app::{
        component::{Component, Context, Intent},
        display::{Display, Hint},
        effect::{Effect, Report},
    },
};

#[derive(Clone, Default)]
pub(in crate::screen::app) struct Charts(Option<Statistics>);

impl Component for Charts {
    fn display(&self, _: &View) -> Display {
        Display::Statistics(self.0.clone())
    }

    fn hints(&self, _: &View) -> Vec<Hint> {
        Vec::new()
    }

    fn key(&mut self, _: KeyEvent, _: &mut Context<'_>) -> Intent {
        Intent::Close
    }

    fn opened(&mut self, _: &mut Context<'_>) -> Intent {
        Effect::Count.into()
    }

    fn receive(&mut self, report: &Report, _: &View) {
        if let Report::Counted(statistics) = report {
            self.0 = Some(statistics.clone());
        }
    }
}
