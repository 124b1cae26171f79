//! Hearing what came of an effect, and asking the questions that the rules raise next.

use std::path::PathBuf;

use super::{App, Message};
use crate::{
    campaign::view::{Cause, Explanation, Preview, because, reminders},
    command::move_form,
    screen::app::{
        Incoming, Outline,
        component::{Intent, Purpose},
        components::form::ask,
        effect::Effect,
        menus,
    },
    table::{Cast, Event, MoveKind, Name, PrepChange, Status, StoryEvent},
};

/// The world's answer to an [`Effect`].
#[derive(Debug)]
pub enum Outcome {
    Done {
        lines: Vec<String>,
        events: Vec<Event>,
    },
    Refused {
        message: Explanation,
        cause: Option<Cause>,
    },
    Preview(Preview),
    /// Its story follows as a [`Report`](crate::screen::app::Report).
    Previously,
    File(Incoming),
    Rehearsed(Box<Outline>, Vec<PrepChange>),
    Campaigns(Vec<(Name, PathBuf)>),
    Guests(Cast),
}

impl Outcome {
    pub fn said(line: impl Into<String>) -> Self {
        Self::Done { lines: vec![line.into()], events: Vec::new() }
    }

    pub fn quiet() -> Self {
        Self::Done { lines: Vec::new(), events: Vec::new() }
    }

    pub fn refused(message: impl Into<String>) -> Self {
        Self::Refused { message: because(message), cause: None }
    }
}

impl App {
    /// Call after [`Self::show`], with the view as the effect left it.
    pub fn answer(&mut self, outcome: Outcome) -> Option<Effect> {
        let effect = self.queue.pop_front();
        let next: Intent = match outcome {
            Outcome::Done { lines, events } => return self.done(&lines, &events),
            Outcome::Refused { message, cause } => {
                let was_typed = matches!(effect, Some(Intent::Cleared(Effect::Run(_))));
                let message = if was_typed { message.to_string() } else { message.on_screen() };
                self.way_forward(cause, effect).unwrap_or(Intent::Refuse(message))
            }
            Outcome::Preview(preview) => menus::mending::preview(preview).into(),
            Outcome::Previously => menus::previously::menu(&self.view, None).into(),
            Outcome::File(incoming) => menus::imports::preview(&self.view, &incoming),
            Outcome::Rehearsed(outline, changes) => {
                menus::outline::menu(&self.view, &outline, &changes)
            }
            Outcome::Campaigns(campaigns) => menus::imports::campaigns(&self.view, campaigns),
            Outcome::Guests(cast) => menus::imports::guests(&self.view, &cast),
        };
        // A refusal goes first, so that the dialog that caused it stays open. Anything else waits
        // until that dialog has closed.
        if next.is_refusal() {
            self.queue.push_front(next)
        } else {
            self.queue.push_back(next)
        }
        self.proceed()
    }

    /// The question that gets past a refusal, if there is one. Whatever was to follow the refused
    /// effect waits for the answer.
    fn way_forward(&mut self, cause: Option<Cause>, refused: Option<Intent>) -> Option<Intent> {
        let rest = Intent::All(self.queue.drain(..).collect());
        let Intent::Cleared(effect) = refused? else { return None };
        match cause? {
            Cause::Rule(refusal) if refusal.awaits_a_called_die() => {
                self.settle_then(Intent::Cleared(effect).then(rest))
            }
            Cause::Rule(_) => None,
            Cause::NamesHidden(exposure) => {
                let meant = Effect::Submit(effect.request(&self.view)?.publicly());
                Some(
                    menus::showing::ask_to_name(exposure, Intent::Cleared(meant).then(rest)).into(),
                )
            }
            Cause::InTheWay(later) => Some(rest.then(menus::mending::in_the_way(later))),
        }
    }

    /// The last roll cannot be settled by the way until a question about it is answered.
    fn settle_then(&self, retry: Intent) -> Option<Intent> {
        self.view.roll.as_ref().filter(|roll| !roll.needs_settling)?;
        let form = move_form(&self.view, MoveKind::Settle, None)
            .filter(|form| !form.choices().is_empty())?;
        Some(ask(
            "First, to settle the last roll",
            form.map(&self.view, move |settle| Intent::submit(settle).then(retry.clone())),
        ))
    }

    fn done(&mut self, lines: &[String], events: &[Event]) -> Option<Effect> {
        let game = self.view.rules.game();
        let joined = events
            .iter()
            .find_map(|it| if let Event::Joined { who, .. } = it { Some(*who) } else { None });
        if let Some(who) = joined.or_else(|| events.iter().rev().find_map(|it| game.turn_taker(it)))
        {
            self.table.select(who, &self.view);
        }
        if events.iter().any(Event::starts_scene) {
            self.table.go_to_party(&self.view);
        }
        if events.iter().any(|it| it.opens_a_roll() || matches!(it, Event::Reopened { .. })) {
            self.table.point(self.table.home(), None);
        }
        let questions: Vec<Intent> = events.iter().map(|event| self.follow(event)).collect();
        self.queue.extend(questions);
        let effect = self.proceed();
        // The log and the open roll say what was done, unless they are covered or it is not there.
        let is_logged = self.has_new_line && !events.is_empty();
        let is_rolled = self.view.roll.is_some() && events.iter().any(Event::opens_a_roll);
        let is_seen = self.stack.is_empty()
            && (is_rolled
                || (is_logged && lines.len() < 3)
                || events.iter().any(|it| it.settles_a_roll() || it.starts_scene()));
        let reminders: Vec<String> =
            reminders(&self.view.cast, events).iter().map(Explanation::on_screen).collect();
        let line = |all: &[String]| all.join("; ").replace('\n', " ");
        let said = if reminders.is_empty() {
            (!is_seen && !lines.is_empty()).then(|| Message::Done(line(lines)))
        } else {
            Some(Message::Reminder(line(&reminders)))
        };
        self.message = self.message.take().or(said);
        effect
    }

    fn follow(&self, event: &Event) -> Intent {
        let view = &self.view;
        match event {
            Event::Status { who, status: Status::Dead, .. } => view
                .cast
                .get(*who)
                .filter(|it| it.is_player())
                .map(|it| menus::cast::successor(view, it))
                .into(),
            Event::Episode { .. } => menus::safety::rulings(),
            Event::Story(StoryEvent::Wrapped { .. }) if !self.is_open(Purpose::WrapUp) => {
                menus::evening::wrap_up()
            }
            Event::Paused(true) if !self.is_open(Purpose::Pause) => menus::safety::pause(),
            other => view.rules.game().follow(view, other),
        }
    }
}
