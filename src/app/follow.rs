//! Hearing what came of an effect, and asking the questions that the rules raise next.

use std::path::PathBuf;

use super::{App, Effect, Message, Overlay, asking::Ask, choices, deed::Deed, menus};
use crate::{
    rules::{Cast, Event, Name, Refusal, Status, firefly, xx24},
    view::{LogLine, Offer, Statistics},
};

/// The world's answer to an [`Effect`].
#[derive(Debug)]
pub enum Outcome {
    Done { lines: Vec<String>, events: Vec<Event> },
    Refused { message: String, cause: Option<Refusal> },
    Previously(Vec<LogLine>),
    File { name: String, text: String },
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
        Self::Refused { message: message.into(), cause: None }
    }
}

impl App {
    /// Call after [`Self::show`], with the view as the effect left it.
    pub fn answer(&mut self, outcome: Outcome) -> Option<Effect> {
        let effect = self.queue.pop_front();
        let next: Deed = match outcome {
            Outcome::Done { lines, events } => return self.done(&lines, &events),
            Outcome::Refused { message, cause } => {
                let retry = Deed::All(effect.into_iter().chain(self.queue.drain(..)).collect());
                let missing = match &cause {
                    Some(Refusal::Firefly(refusal)) => {
                        choices::ask_missing(&self.view, refusal, retry)
                    }
                    _ => None,
                };
                missing.map_or(Deed::Cannot(message), Deed::from)
            }
            Outcome::Previously(lines) => menus::story::previously(&self.view, lines).into(),
            Outcome::File { name, text } => menus::importing::preview(&self.view, &text, &name),
            Outcome::Campaigns(campaigns) => menus::importing::campaigns(campaigns),
            Outcome::Guests(cast) => menus::importing::guests(&self.view, &cast),
        };
        // A reason goes first, as it keeps the overlay that asked open; anything new goes over what is closed.
        if matches!(next, Deed::Cannot(_)) {
            self.queue.push_front(next)
        } else {
            self.queue.push_back(next)
        }
        self.proceed()
    }

    /// Opens with "Previously" after a break, or with the way to mend a damaged save.
    pub fn greet(&mut self, after_break: bool) -> Option<Effect> {
        let previously = after_break.then_some(Effect::Previously);
        self.begin(
            Deed::from(previously).then(self.banner.as_ref().map(|_| menus::saving::mend(self))),
        )
    }

    pub fn found(&mut self, query: &str, lines: Vec<LogLine>, is_complete: bool) {
        let search = self
            .overlays
            .iter_mut()
            .find_map(|it| if let Overlay::Search(it) = it { Some(it) } else { None });
        search.into_iter().for_each(|search| search.found(query, lines.clone(), is_complete));
    }

    pub fn counted(&mut self, statistics: &Statistics) {
        for overlay in &mut self.overlays {
            if let Overlay::Statistics(shown) = overlay {
                *shown = Some(statistics.clone());
            }
        }
    }

    fn done(&mut self, lines: &[String], events: &[Event]) -> Option<Effect> {
        let mut joined = events
            .iter()
            .filter_map(|it| if let Event::Joined { who, .. } = it { Some(*who) } else { None });
        joined.next().into_iter().for_each(|who| self.select(who));
        for event in events {
            let question = self.follow(event);
            self.queue.push_back(question);
        }
        let effect = self.proceed();
        // The log already says what was done, unless it is covered or this took something back.
        let is_builder = matches!(self.overlays.last(), Some(Overlay::Pool(_)));
        let scrolls_away =
            matches!(events, [Event::Xx24(xx24::Event::LookedForWork { .. }), _, ..]);
        let is_unseen = events.is_empty() || !self.overlays.is_empty() || scrolls_away;
        if !lines.is_empty() && self.message.is_none() && !is_builder && is_unseen {
            self.message = Some(Message::Done(lines.join("; ").replace('\n', " ")));
        }
        effect
    }

    fn follow(&mut self, event: &Event) -> Deed {
        let view = &self.view;
        match event {
            Event::Firefly(firefly::Event::Turn { who, .. }) => {
                self.select(*who);
                Deed::Nothing
            }
            Event::Firefly(firefly::Event::Rolled { botch: true, who: Some(who), .. }) => {
                let choices = view.roll.iter().flat_map(|roll| &roll.choices);
                let mut naming =
                    choices.filter(|it| it.offer == Offer::Jinx && it.among.contains(&Some(*who)));
                let botcher = view.cast.get(*who).filter(|_| naming.next().is_some());
                let ask =
                    Ask::new("A botch! Name its consequence", "jinx {who}: {harm:complication}");
                botcher.map(|it| ask.given([&**it.name()])).into()
            }
            Event::Xx24(xx24::Event::Hindered { who, name }) if name.is(xx24::MAIMED) => {
                view.cast.get(*who).map(|it| menus::cast::what_was_lost(it, name)).into()
            }
            Event::Status { who, status: Status::Dead, .. } => view
                .cast
                .get(*who)
                .filter(|it| it.is_player())
                .map(|it| menus::cast::successor(view, it))
                .into(),
            Event::Episode { .. } => menus::safety::rulings(view).into(),
            Event::Paused(true) if !menus::safety::is_open(self) => {
                menus::safety::pause(view).into()
            }
            _ => Deed::Nothing,
        }
    }
}
