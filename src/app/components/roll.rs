//! The roll screen: tiles to tick, real dice to type, and one Enter. Each game supplies a
//! [`Builder`].
//!
//! Invariant: tiles are made afresh from the view, and their keys come from the campaign or are the
//! same everywhere. Nothing here hands out a key.

use std::{any::Any, cell::OnceCell};

use crossterm::event::{KeyCode, KeyEvent};

use crate::{
    app::{
        component::{Component, Context, Freshness, Intent, Occasion, Purpose},
        display::{Display, Forecast, Hint, ListItem, PoolDisplay, RollDisplay, Shape, Tile},
        input::{plain, unbound},
        question::{Progress, Questionnaire},
        seat::SeatBuilder,
    },
    command::{Form, Offer},
    rules::{Action, Id},
    view::{Gathering, View},
};

/// Room for the largest pool's faces.
const MOST_TYPED: usize = 120;

/// One game's roll, as it is put together.
pub(in crate::app) trait Builder: Clone + 'static {
    /// Something that a tile or a control does.
    type Op: Clone + 'static;

    /// `typed` is what has been typed for each side.
    fn sides(&self, view: &View, typed: &[Typed; 2]) -> Vec<Side<Self::Op>>;
    /// Keys that are in the footer and not among the tiles.
    fn controls(&self, view: &View) -> Vec<(char, &'static str, Self::Op)>;
    fn apply(&mut self, op: Self::Op, view: &View) -> Step<Self::Op>;
    fn forecast(&self, view: &View, typed: &[Typed; 2]) -> Option<Forecast>;
    fn advice(&self, view: &View, typed: &[Typed; 2]) -> Option<String>;
    fn involved(&self) -> Vec<Id>;
    /// What Enter does, in words and as an action, or why it cannot yet.
    fn finish(&self, view: &View, typed: &[Typed; 2]) -> Result<(&'static str, Action), String>;
    fn lesson(&self, view: &View) -> String;

    /// Whether anything has been picked that Esc should not lose.
    fn is_begun(&self) -> bool {
        false
    }

    /// Takes up an `earlier` roll that was left, if it is the same roll.
    fn resume(&mut self, _earlier: &Self, _view: &View) -> bool {
        false
    }

    /// Who is still to roll after Enter.
    fn next_roller(&self, _view: &View, _typed: &[Typed; 2]) -> Option<Id> {
        None
    }

    /// The side that typing and a sheet's keys go to.
    fn focus(&self) -> usize {
        0
    }

    /// A key that marks a typed total, if the game has one.
    fn mark(&self) -> Option<char> {
        None
    }
}

#[derive(Clone)]
pub(in crate::app) struct Side<Op> {
    pub heading: String,
    pub summary: String,
    pub tiles: Vec<(Tile, Op)>,
}

/// What comes of an op.
pub(in crate::app) enum Step<Op> {
    Done,
    /// The answer is a further op.
    Ask(&'static str, Form<Op>),
    Submit(Action),
    Refused(String),
}

/// Faces, or a total, from real dice.
#[derive(Clone, Default)]
pub(in crate::app) struct Typed(String);

#[derive(Clone)]
pub(in crate::app) struct RollScreen<B: Builder> {
    builder: B,
    typed: [Typed; 2],
    cursor: Option<usize>,
    question: Option<Questionnaire<B::Op>>,
    /// The players' dice, as they were last taken from their seats.
    adopted: Vec<Gathering>,
    /// As they were last drawn, until a key or the view changes them.
    sides: OnceCell<Vec<Side<B::Op>>>,
}

impl<B: SeatBuilder> RollScreen<B> {
    pub fn open(builder: B) -> Intent {
        Intent::open(Self {
            builder,
            typed: Default::default(),
            cursor: None,
            question: None,
            adopted: Vec::new(),
            sides: OnceCell::new(),
        })
    }

    fn sides(&self, view: &View) -> &[Side<B::Op>] {
        self.sides.get_or_init(|| self.builder.sides(view, &self.typed))
    }

    fn follow_seats(&mut self, view: &View) {
        let mut gatherings = view.controls.seating.gatherings.clone();
        gatherings.retain(|new| {
            let earlier = self.adopted.iter().find(|it| it.who == new.who);
            earlier == Some(new) || self.builder.adopt(new, earlier)
        });
        self.adopted = gatherings;
        self.sides.take();
    }

    fn finish(&self, view: &View) -> Result<(&'static str, Action), String> {
        let deferred = self.builder.defer(view, &self.typed);
        deferred.map_or_else(|| self.builder.finish(view, &self.typed), Ok)
    }

    /// Every tile, with whether its key works now.
    fn tiles(&self, view: &View) -> Vec<(&ListItem, &B::Op, bool)> {
        let focus = self.builder.focus();
        let tiles = self.sides(view).iter().enumerate().flat_map(|(side, it)| {
            it.tiles.iter().map(move |(tile, op)| (&tile.item, op, side == focus || !tile.is_own))
        });
        tiles.collect()
    }

    fn apply(&mut self, op: B::Op, context: &mut Context<'_>) -> Intent {
        let step = self.builder.apply(op, context.view);
        self.follow_seats(context.view);
        self.follow(step, context)
    }

    fn follow(&mut self, step: Step<B::Op>, context: &mut Context<'_>) -> Intent {
        match step {
            Step::Done => Intent::Nothing,
            Step::Submit(action) => Intent::submit(action).closing(),
            Step::Refused(why) | Step::Ask(_, Form::Refused(why)) => Intent::Refuse(why),
            Step::Ask(_, Form::Done(op)) => self.apply(op, context),
            Step::Ask(_, Form::Lacks(label)) => {
                Intent::refuse(format!("There is no {label} to pick"))
            }
            Step::Ask(title, Form::Ask(question)) => {
                // The table's cursor is out of sight here, so it suggests no answer.
                context.selected = None;
                let progress =
                    self.question.insert(Questionnaire::new(title, *question)).begin(context);
                self.answered(progress, context)
            }
        }
    }

    fn answered(&mut self, progress: Progress<B::Op>, context: &mut Context<'_>) -> Intent {
        match progress {
            Progress::Waiting => Intent::Nothing,
            Progress::Note(note) => Intent::Say(note.to_owned()),
            Progress::Refused(why) => Intent::Refuse(why),
            Progress::Cancelled => {
                self.question = None;
                Intent::Nothing
            }
            Progress::Done(op) => {
                self.question = None;
                self.apply(op, context)
            }
        }
    }

    fn press(&mut self, key: char, context: &mut Context<'_>) -> Intent {
        let tiles = self.tiles(context.view);
        if key == '/' {
            let offers = tiles
                .into_iter()
                .map(|(it, op, _)| Offer::new(&it.label, op.clone()).detail(&it.section));
            return self
                .follow(Step::Ask("Find a die by name", Form::choose("name", offers)), context);
        }
        let control =
            self.builder.controls(context.view).into_iter().find(|it| it.0 == key).map(|it| it.2);
        let keyed = || tiles.iter().filter(|(it, ..)| it.key == Some(key));
        match control.or_else(|| keyed().find(|(.., works)| *works).map(|&(_, op, _)| op.clone())) {
            Some(op) => self.apply(op, context),
            None => match keyed().next() {
                Some((it, ..)) => {
                    Intent::refuse(format!("{} is on the other side; Tab goes there", it.label))
                }
                None => Intent::Refuse(unbound(key, "each die's key is beside it")),
            },
        }
    }

    /// Left and right go a tile at a time, and up and down a section.
    fn move_cursor(&mut self, key: KeyCode, view: &View) {
        let tiles = self.tiles(view);
        let starts_section =
            |&place: &usize| place == 0 || tiles[place - 1].0.section != tiles[place].0.section;
        let moved = self.cursor.filter(|&place| place < tiles.len()).map(|place| match key {
            KeyCode::Left => place.saturating_sub(1),
            KeyCode::Right => (place + 1).min(tiles.len() - 1),
            KeyCode::Up => (0..place).rfind(starts_section).unwrap_or(0),
            _ => (place + 1..tiles.len()).find(starts_section).unwrap_or(place),
        });
        self.cursor = Some(moved.unwrap_or(0));
    }
}

impl<B: SeatBuilder> Component for RollScreen<B> {
    fn display(&self, view: &View) -> Display {
        let side = |(place, it): (usize, &Side<B::Op>)| PoolDisplay {
            heading: it.heading.clone(),
            summary: it.summary.clone(),
            has_focus: place == self.builder.focus(),
            tiles: it.tiles.iter().map(|(tile, _)| tile.clone()).collect(),
        };
        Display::Roll(Box::new(RollDisplay {
            sides: self.sides(view).iter().enumerate().map(side).collect(),
            cursor: self.cursor,
            forecast: self.builder.forecast(view, &self.typed).filter(|_| view.shows_odds()),
            advice: self.builder.advice(view, &self.typed),
            involved: self.builder.involved(),
            question: self.question.as_ref().map(Questionnaire::display),
        }))
    }

    fn hints(&self, view: &View) -> Vec<Hint> {
        if let Some(question) = &self.question {
            return question.hints();
        }
        let enter = self.finish(view).map_or("roll", |(words, _)| words);
        let typing = match (self.typed[self.builder.focus()].0.is_empty(), self.builder.mark()) {
            (true, _) => vec![Hint::typing("0-9", "real dice")],
            (false, mark) => [Hint::new(' ', "next face")]
                .into_iter()
                .chain(mark.map(|it| Hint::new(it, "a 1 in the total")))
                .collect(),
        };
        let controls =
            self.builder.controls(view).into_iter().map(|(key, label, _)| Hint::new(key, label));
        [Hint::new('\n', enter)]
            .into_iter()
            .chain(typing)
            .chain(controls)
            .chain([Hint::new('/', "by name")])
            .collect()
    }

    fn key(&mut self, key: KeyEvent, context: &mut Context<'_>) -> Intent {
        if let Some(question) = &mut self.question {
            let progress = question.key(key, context);
            return self.answered(progress, context);
        }
        match plain(key) {
            code if self.typed[self.builder.focus()].key(code, self.builder.mark()) => {
                self.sides.take();
                Intent::Nothing
            }
            KeyCode::Esc => {
                if self.builder.is_begun() {
                    context
                        .memory
                        .rolls
                        .push((occasion(context.view), Box::new(self.builder.clone())));
                }
                Intent::Close
            }
            KeyCode::Enter => {
                let next = self.builder.next_roller(context.view, &self.typed).map(Intent::Select);
                let finished = self.finish(context.view);
                finished.map_or_else(Intent::Refuse, |(_, action)| {
                    Intent::submit(action).closing().then(next)
                })
            }
            KeyCode::Tab | KeyCode::BackTab => self.press('\t', context),
            KeyCode::Char(' ') => self.cursor.map(|place| self.click(place, context)).into(),
            KeyCode::Char(typed) => self.press(typed, context),
            code @ (KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down) => {
                self.move_cursor(code, context.view);
                Intent::Nothing
            }
            _ => Intent::Nothing,
        }
    }

    fn click(&mut self, place: usize, context: &mut Context<'_>) -> Intent {
        if let Some(question) = &mut self.question {
            let progress = question.click(place, context);
            return self.answered(progress, context);
        }
        let op = self.tiles(context.view).get(place).map(|&(_, op, _)| op.clone());
        op.map(|op| self.apply(op, context)).into()
    }

    fn opened(&mut self, context: &mut Context<'_>) -> Intent {
        let (view, left) = (context.view, &mut context.memory.rolls);
        let mut resumes = |(when, earlier): &(Occasion, Box<dyn Any>)| {
            *when == occasion(view)
                && earlier.downcast_ref().is_some_and(|it| self.builder.resume(it, view))
        };
        let place = left.iter().rposition(&mut resumes);
        self.follow_seats(view);
        let Some(place) = place else { return Intent::Nothing };
        left.remove(place);
        Intent::Say("The dice that were ticked are back; . clears a side".into())
    }

    fn refresh(&mut self, view: &View) -> Freshness {
        self.follow_seats(view);
        Freshness::Same
    }

    fn paste(&mut self, text: &str, _: &View) -> Option<Intent> {
        Some(match self.question.as_mut().map(|it| it.paste(text)) {
            Some(Progress::Refused(why)) => Intent::Refuse(why),
            Some(_) => Intent::Nothing,
            None => Intent::refuse("Nothing here takes pasted text; Esc closes it"),
        })
    }

    fn is_typing(&self) -> bool {
        self.question.is_some()
    }

    fn purpose(&self) -> Purpose {
        Purpose::Roll
    }

    fn lesson(&self, view: &View) -> Option<String> {
        self.question.is_none().then(|| self.builder.lesson(view))
    }
}

fn occasion(view: &View) -> Occasion {
    (view.episode.clone(), view.scene.clone())
}

impl Typed {
    /// A number too large to be a face is left for the rules to refuse.
    pub fn numbers(&self) -> Vec<u16> {
        let words = self.0.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
        words.map(|word| word.parse().unwrap_or(u16::MAX)).collect()
    }

    /// Whether a space has said that these are faces.
    pub fn is_list(&self) -> bool {
        self.0.contains(' ')
    }

    pub fn marks(&self) -> usize {
        self.0.matches(char::is_alphabetic).count()
    }

    /// Each die's words with the face that has been typed for it, and any faces that are left over.
    pub fn beside(&self, dice: Vec<String>) -> Vec<String> {
        let mut faces = self.numbers().into_iter();
        let is_typing = !self.0.is_empty();
        let with_face = |die: String| match faces.next() {
            Some(face) => format!("{die} = {face}"),
            None if is_typing => format!("{die} = ?"),
            None => die,
        };
        let mut words: Vec<String> = dice.into_iter().map(with_face).collect();
        words.extend(faces.map(|face| format!("no die for {face}")));
        words
    }

    /// True if the key was part of it. Space ticks a tile until there is a digit to follow.
    fn key(&mut self, key: KeyCode, mark: Option<char>) -> bool {
        match key {
            KeyCode::Backspace => drop(self.0.pop()),
            KeyCode::Char(typed) if typed.is_ascii_digit() => self.0.push(typed),
            KeyCode::Char(' ' | ',') if !self.0.is_empty() => self.0.push(' '),
            KeyCode::Char(typed) if mark == Some(typed) && !self.0.is_empty() => self.0.push(typed),
            _ => return false,
        }
        self.0.truncate(MOST_TYPED);
        true
    }
}

impl Tile {
    pub(in crate::app) fn new(
        section: &str,
        key: Option<char>,
        label: String,
        is_ticked: bool,
    ) -> Self {
        let item = ListItem {
            section: section.to_owned(),
            shape: Shape::Chip,
            tick: Some(is_ticked),
            ..ListItem::new(key, label)
        };
        Self { item, is_own: false, is_aside: false }
    }
}
