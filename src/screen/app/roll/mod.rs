//! The roll screen, which serves every game. Each supplies a [`Builder`].

mod board;
pub(crate) mod builder;
pub(crate) mod display;
mod speech;

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    component::{Component, Context, Freshness, Intent, Purpose, Route},
    display::{Display, Hint},
    drafts::Draft,
    editor::Editor,
    effect::{Effect, Report},
    input::{is_alt, plain},
};
use crate::{
    campaign::view::{View, list},
    command::Form,
};
use board::{Meaning, Progress};
use builder::Builder;
use display::{Highlight, PoolPart, RollDisplay};
use speech::{Match, Speech, certain};

/// The name of the draft of whatever the GM has put in their own words.
const DRAFT: &str = "Your own words in a roll";

struct RollScreen<B: Builder> {
    speech: Speech<B>,
    word: Editor,
    /// What the word could mean.
    matches: Vec<Match<B::Op>>,
    /// Where the arrows are: among the matches, or with no word among all the tiles.
    cursor: Option<usize>,
}

/// Opens the roll screen. The form's first question is who acts.
pub(crate) fn open<B: Builder>(start: Form<B>) -> Intent {
    match Progress::start(start) {
        Err(why) => Intent::Refuse(why),
        Ok(start) => Intent::open_with(move |view| RollScreen {
            speech: Speech::new(start.clone(), view),
            word: Editor::default(),
            matches: Vec::new(),
            cursor: None,
        }),
    }
}

impl<B: Builder> RollScreen<B> {
    fn progress(&self) -> &Progress<B> {
        &self.speech.board.progress
    }

    fn set_word(&mut self, word: Editor) {
        self.matches = if word.is_empty() { Vec::new() } else { self.speech.matches(word.text()) };
        (self.word, self.cursor) = (word, None);
    }

    /// The match that Space would take.
    fn next(&self) -> Option<&Match<B::Op>> {
        self.matches.get(self.cursor.or_else(|| certain(&self.matches))?)
    }

    /// The roll as Enter would find it, with the word taken.
    fn outlook(&self, view: &View) -> Option<B> {
        let after = self.next().and_then(|found| self.speech.after(found, view));
        after.unwrap_or_else(|| self.progress().clone()).builder
    }

    /// A face, a total or a size of die, which shows in the pool as it is typed.
    fn is_typing_number(&self) -> bool {
        self.next().is_some_and(|found| found.place.is_none())
            && self.word.text().ends_with(|last: char| last.is_ascii_digit())
    }

    /// Space. With several matches the word stays, and with none it is set aside, marked.
    fn end_word(&mut self, view: &View) -> Result<(), String> {
        let word = self.word.text().trim().to_owned();
        if let Some(found) = self.next().cloned() {
            self.speech.take(&word, found, view)?;
            self.set_word(Editor::default());
        } else if word.is_empty() {
            self.set_word(Editor::default());
        } else if !self.matches.is_empty() || self.progress().takes_text() {
            self.set_word(Editor::new(&format!("{word} ")));
        } else {
            let (first, rest) = word.split_once(' ').unwrap_or((&word, ""));
            self.speech.say(first, Meaning::Unknown, view)?;
            self.set_word(Editor::new(rest));
            return self.end_word(view);
        }
        Ok(())
    }

    /// Tab and Enter, which wait while the word is in doubt.
    fn settle_word(&mut self, view: &View) -> Result<(), String> {
        let word = self.word.text().trim().to_owned();
        if self.progress().takes_text() && self.next().is_none() {
            let answer = if word.is_empty() { Meaning::Skip } else { Meaning::Text(word) };
            self.speech.say("", answer, view)?;
            self.set_word(Editor::default());
            return Ok(());
        }
        if self.matches.is_empty() && !word.is_empty() && !word.contains(' ') {
            return Err(unknown(&word));
        }
        if self.next().is_some() || self.matches.is_empty() {
            self.end_word(view)?;
        }
        self.doubt().map_or(Ok(()), Err)
    }

    /// What to say of a word that has yet to be taken for any of its matches.
    fn doubt(&self) -> Option<String> {
        let names: Vec<String> = self.matches.iter().map(|it| it.name.clone()).take(6).collect();
        (!names.is_empty())
            .then(|| format!("That fits {}; type more, or pick with ↑ ↓", list(&names)))
    }

    fn enter(&mut self, context: &mut Context<'_>) -> Result<Intent, String> {
        let view = context.view;
        if let Some(place) = self.cursor.filter(|_| self.word.is_empty()) {
            return self.pick(place, view).map(|()| Intent::Nothing);
        }
        let only_takes = self.cursor.is_some()
            || self.progress().takes_text()
            || (self.progress().builder.is_none() && !self.word.is_empty());
        self.settle_word(view)?;
        if only_takes {
            return Ok(Intent::Nothing);
        }
        if let Some(word) = self.speech.take_unknown(view) {
            self.set_word(Editor::new(&word));
            let known =
                self.next().map(|it| format!("\"{word}\" now fits {}; Enter takes it", it.name));
            return Err(known.or_else(|| self.doubt()).unwrap_or_else(|| unknown(&word)));
        }
        let Progress { builder: Some(builder), question: None } = self.progress() else {
            return Err(self.progress().waits_for());
        };
        let finish = builder.finish(view)?;
        context.memory.types_real_dice = finish.has_real_dice;
        Ok(Intent::submit(finish.action).closing())
    }

    fn tab(&mut self, view: &View) -> Result<(), String> {
        let was_text = self.progress().takes_text();
        self.settle_word(view)?;
        if was_text {
            return Ok(());
        }
        self.speech.say("", Meaning::Side(1 - self.progress().focus()), view)
    }

    /// Takes a tile, or puts it back if it is in the roll.
    fn pick(&mut self, place: usize, view: &View) -> Result<(), String> {
        let board = &self.speech.board;
        let Some((name, tile)) = board.names.get(place).zip(board.tile(place)) else {
            return Ok(());
        };
        let (words, meaning) = match (name.put_back.clone(), name.take.clone()) {
            (Some(op), _) => (String::new(), Meaning::Op(op)),
            (None, Some(meaning)) => (tile.name.clone(), meaning),
            (None, None) => return Err(self.progress().waits_for()),
        };
        self.speech.say(&words, meaning, view)?;
        self.set_word(Editor::default());
        Ok(())
    }

    fn backspace(&mut self, view: &View) {
        let word = match self.speech.unsay(view) {
            Some(board::Said { words, meaning: Meaning::Unknown }) => words,
            Some(board::Said { meaning: Meaning::Text(text), .. }) => text,
            _ => String::new(),
        };
        self.set_word(Editor::new(&word));
    }

    fn move_cursor(&mut self, is_down: bool) {
        let count =
            if self.word.is_empty() { self.speech.board.names.len() } else { self.matches.len() };
        self.cursor = (count > 0).then(|| match (self.cursor, is_down) {
            (None, true) => 0,
            (None, false) => count - 1,
            (Some(place), true) => (place + 1) % count,
            (Some(place), false) => (place + count - 1) % count,
        });
    }

    fn type_key(&mut self, key: KeyEvent, view: &View) -> Result<(), String> {
        let typed = plain(key).as_char().filter(|_| !is_alt(key));
        let keyed = self.speech.board.cards.iter().flat_map(|card| &card.tiles);
        let keyed = keyed.map(|tile| tile.key).position(|it| it.is_some() && it == typed);
        match (typed, keyed, self.cursor) {
            (Some(_), Some(place), _) if self.word.is_empty() => self.pick(place, view),
            (Some(' '), _, Some(place)) if self.word.is_empty() => self.pick(place, view),
            (Some(' '), ..) => self.end_word(view),
            (Some(',' | '+'), ..) if !self.progress().takes_text() => self.end_word(view),
            _ => {
                let mut word = self.word.clone();
                if word.key(key) {
                    self.set_word(word)
                } else {
                    self.word = word
                }
                Ok(())
            }
        }
    }

    /// The roll, unless a word, a tile or a question is in hand.
    fn idle(&self) -> Option<&B> {
        let Progress { builder, question } = self.progress();
        builder
            .as_ref()
            .filter(|_| question.is_none() && self.word.is_empty() && self.cursor.is_none())
    }

    fn last_roll(&self) -> Option<Effect> {
        self.idle()?.actor().map(Effect::LastRoll)
    }

    fn earlier_in_roll(&self, view: &View) -> Option<Vec<B::Op>> {
        Some(self.idle()?.again_in_open_roll(view)).filter(|ops| !ops.is_empty())
    }

    /// What has gone since is left out.
    fn say_again(&mut self, ops: Vec<B::Op>, view: &View) {
        for op in ops {
            drop(self.speech.say("", Meaning::Op(op), view));
        }
    }

    fn highlight(&self, place: usize) -> Highlight {
        let is_here = |found: &Match<B::Op>| found.place == Some(place);
        if self.word.is_empty() || self.matches.iter().any(|it| it.place.is_none()) {
            let is_next = self.word.is_empty() && self.cursor == Some(place);
            if is_next { Highlight::Next } else { Highlight::Idle }
        } else if self.next().is_some_and(is_here) {
            Highlight::Next
        } else if self.matches.iter().any(is_here) {
            Highlight::Fits
        } else {
            Highlight::Misses
        }
    }
}

impl<B: Builder> Component for RollScreen<B> {
    fn display(&self, view: &View) -> Display {
        let mut cards = self.speech.board.cards.clone();
        let tiles = cards.iter_mut().flat_map(|card| &mut card.tiles);
        tiles.enumerate().for_each(|(place, tile)| tile.highlight = self.highlight(place));
        let (word, outlook) = (self.word.text().to_lowercase(), self.outlook(view));
        let with_number = outlook.as_ref().filter(|_| self.is_typing_number());
        if let Some(builder) = with_number {
            for (side, card) in cards.iter_mut().enumerate() {
                card.pool.retain(PoolPart::is_unknown);
                card.pool.splice(..0, builder.card(side, view).pool);
            }
        }
        let may_be_keyword = word == "d" || B::KEYWORDS.iter().any(|it| it.starts_with(&word));
        Display::Roll(Box::new(RollDisplay {
            cards,
            focus: self.progress().focus(),
            word: if with_number.is_some() { Editor::default() } else { self.word.clone() },
            is_word_unknown: self.matches.is_empty()
                && !may_be_keyword
                && !self.progress().takes_text(),
            forecast: outlook
                .as_ref()
                .filter(|_| view.shows_odds())
                .and_then(|it| it.forecast(view)),
            advice: outlook.and_then(|builder| builder.advice(view)),
        }))
    }

    fn hints(&self, view: &View) -> Vec<Hint> {
        if self.progress().takes_text() {
            return vec![Hint::new('\n', "that is all")];
        }
        let take = match (self.next(), self.matches.len()) {
            _ if self.is_typing_number() => Hint::new(' ', "next die"),
            (Some(_), _) => Hint::new(' ', "take"),
            (None, 2..) => Hint::named("↑↓", KeyCode::Down, "pick"),
            (None, _) if self.cursor.is_some() => Hint::new(' ', "take"),
            (None, _) if self.progress().builder.is_none() => Hint::typing("1-9", "or any name"),
            (None, _) => Hint::typing("a-z", "name it"),
        };
        if self.progress().question.is_some() {
            return vec![take];
        }
        let finish = self.outlook(view).and_then(|builder| builder.finish(view).ok());
        let has_begun =
            self.speech.board.cards[0].pool.iter().any(|it| it.state == Default::default());
        let can_recall = self.last_roll().is_some() || self.earlier_in_roll(view).is_some();
        let third = match can_recall && !has_begun {
            true => Hint::named("↑", KeyCode::Up, "as last time"),
            false => Hint::typing("0-9", B::NUMBERS),
        };
        let enter = Hint::new('\n', finish.map_or("roll", |it| it.words));
        vec![enter, take, third, Hint::new('\t', "other side")]
    }

    fn key(&mut self, key: KeyEvent, context: &mut Context<'_>) -> Intent {
        let (view, was_text) = (context.view, self.progress().takes_text());
        let done = match plain(key) {
            KeyCode::Esc => return Intent::Cancel,
            KeyCode::Char('?') if self.word.is_empty() => return Route::RollHelp.into(),
            KeyCode::Enter => return self.enter(context).unwrap_or_else(Intent::Refuse),
            KeyCode::Tab | KeyCode::BackTab => self.tab(view),
            KeyCode::Backspace if self.word.is_empty() => {
                self.backspace(view);
                Ok(())
            }
            KeyCode::Up if let Some(ops) = self.earlier_in_roll(view) => {
                self.speech.start_again(view);
                self.say_again(ops, view);
                Ok(())
            }
            KeyCode::Up if let Some(effect) = self.last_roll() => return effect.into(),
            code @ (KeyCode::Up | KeyCode::Down) => {
                self.move_cursor(code == KeyCode::Down);
                Ok(())
            }
            _ => self.type_key(key, view),
        };
        let begins_text = !was_text && self.progress().takes_text() && self.word.is_empty();
        if begins_text && let Some(draft) = context.memory.drafts.take(DRAFT) {
            self.set_word(Editor::restored(&draft.text));
        }
        done.err().map(Intent::Refuse).into()
    }

    fn click(&mut self, place: usize, context: &mut Context<'_>) -> Intent {
        self.pick(place, context.view).err().map(Intent::Refuse).into()
    }

    fn paste(&mut self, text: &str, _: &View) -> Option<Intent> {
        let mut word = self.word.clone();
        let pasted = word.insert(text, false);
        self.set_word(word);
        Some(pasted.err().map(Intent::Refuse).into())
    }

    fn refresh(&mut self, view: &View) -> Freshness {
        self.speech.replay(view);
        self.set_word(self.word.clone());
        Freshness::Same
    }

    fn receive(&mut self, report: &Report, view: &View) {
        let (Report::LastRoll(events), Some(_)) = (report, &self.progress().builder) else {
            return;
        };
        self.speech.start_again(view);
        let ops = self.progress().builder.iter().flat_map(|builder| builder.again(events, view));
        self.say_again(ops.collect(), view);
    }

    fn drafts(&self) -> Vec<(String, Draft)> {
        let typing = Some(self.word.text()).filter(|_| self.progress().takes_text());
        let text = typing.filter(|it| !it.is_empty()).or(self.speech.texts().last());
        text.map(|text| (DRAFT.to_owned(), Draft::of(text))).into_iter().collect()
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn purpose(&self) -> Purpose {
        if self.progress().builder.is_some() { Purpose::Roll } else { Purpose::PickRoller }
    }
}

fn unknown(word: &str) -> String {
    format!("Nothing here fits \"{word}\"; mend it, or take it off with Backspace")
}
