//! The table at rest: what each pane lists, and the cursor that moves over it.

use std::collections::HashMap;

use crossterm::event::KeyCode;

use super::{choices, display::Pane, input::moved};
use crate::{
    campaign::view::{
        SideView, View,
        sheet::{self, SheetLine},
    },
    table::{Character, Id, Role},
};

const PANES: [Pane; 4] = [Pane::Characters, Pane::Scene, Pane::Roll, Pane::Log];
/// Seconds after which the spotlight names whoever has waited.
const LONG_WAIT: u64 = 15 * 60;

/// Something that the cursor can be on.
#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    /// One character, or a mob by the first of them who can still act.
    Character(Id),
    /// A harm, a boon or a counter, on the row of the character before it.
    Condition(Id, Box<SheetLine>),
    /// Stands for the bank.
    Gm,
    /// Stands for this many who are offstage or gone.
    Fold(usize),
    /// A passage of the scene's text to read aloud, or of the GM's notes on it, by its place.
    Aloud(usize),
    Notes(usize),
    Clue(usize),
    Picture,
    Page(Id),
    /// One that is no character's.
    Tracker(Id),
    Goal,
    Twist,
    Spotlight,
    /// One of the open roll's, by its place.
    Choice(usize),
    /// A line of the log: its place in the view's, and its entry.
    Line(usize, u64),
}

pub struct Panes {
    pub focus: Pane,
    pub is_unfolded: bool,
    rows: [Vec<Row>; 4],
    cursors: [usize; 4],
    /// The open roll's, as they were last seen.
    dice: Vec<SideView>,
}

impl Panes {
    pub(super) fn new(view: &View) -> Self {
        let mut table = Self {
            focus: Pane::Characters,
            is_unfolded: false,
            rows: Default::default(),
            cursors: [0; 4],
            dice: Vec::new(),
        };
        table.refresh(view);
        table
    }

    /// Top to bottom, but for the log, whose newest line is first.
    pub fn rows(&self, pane: Pane) -> &[Row] {
        &self.rows[pane as usize]
    }

    pub fn cursor(&self, pane: Pane) -> usize {
        self.cursors[pane as usize]
    }

    /// The row under the cursor of the pane in focus.
    pub fn row(&self) -> Option<&Row> {
        self.row_in(self.focus)
    }

    pub fn selected(&self) -> Option<Id> {
        match self.row_in(Pane::Characters)? {
            Row::Character(who) | Row::Condition(who, _) => Some(*who),
            _ => None,
        }
    }

    /// Each cursor stays on its row, wherever that has moved to. False if the row in focus is gone.
    pub(super) fn refresh(&mut self, view: &View) -> bool {
        let log =
            view.log.iter().enumerate().rev().map(|(place, line)| Row::Line(place, line.entry));
        let choices = (0..choices::items(view).len()).map(Row::Choice);
        let fresh =
            [cast_rows(view, self.is_unfolded), scene_rows(view), choices.collect(), log.collect()];
        let mut is_kept = true;
        for (pane, rows) in PANES.into_iter().zip(fresh) {
            // One that nobody has moved stays at the head of the log or of the scene.
            let is_unmoved = self.cursor(pane) == 0
                && (pane == Pane::Log || (pane == Pane::Scene && self.focus != pane));
            let before = self.row_in(pane).filter(|_| !is_unmoved);
            let found = before.map(|before| rows.iter().position(|it| it.is(before, view)));
            is_kept &= pane != self.focus || found != Some(None);
            // What was on a character's row leaves the cursor there, and not on the next character.
            let owner = before.and_then(|before| match before {
                Row::Condition(who, _) => {
                    rows.iter().position(|it| it.is(&Row::Character(*who), view))
                }
                _ => None,
            });
            self.cursors[pane as usize] = found
                .flatten()
                .or(owner)
                .unwrap_or(self.cursor(pane))
                .min(rows.len().saturating_sub(1));
            self.rows[pane as usize] = rows;
        }
        let was_on_roll = self.focus == Pane::Roll;
        self.follow_roll(view);
        is_kept || was_on_roll
    }

    /// The cursor goes to dice that have just fallen, unless it is off in the scene or the log.
    fn follow_roll(&mut self, view: &View) {
        let dice = view.roll.as_ref().map_or(&[][..], |roll| &roll.sides);
        self.cursors[Pane::Roll as usize] = 0;
        if self.dice != dice && matches!(self.focus, Pane::Characters | Pane::Roll) {
            self.focus = self.home();
        }
        self.dice = dice.to_vec();
    }

    /// Where Esc goes.
    pub(super) fn home(&self) -> Pane {
        if self.rows(Pane::Roll).is_empty() { Pane::Characters } else { Pane::Roll }
    }

    pub(super) fn toggle_fold(&mut self, view: &View) {
        self.is_unfolded ^= true;
        self.refresh(view);
    }

    pub(super) fn select(&mut self, who: Id, view: &View) {
        let place =
            self.rows(Pane::Characters).iter().position(|it| it.is(&Row::Character(who), view));
        self.cursors[Pane::Characters as usize] = place.unwrap_or(self.cursor(Pane::Characters));
    }

    /// A new scene is read from its top, and played from a player's character who is in it.
    pub(super) fn go_to_party(&mut self, view: &View) {
        let selected = self.selected().and_then(|who| view.cast.get(who));
        if !selected.is_some_and(Character::is_playing_here) {
            self.cursors[Pane::Characters as usize] = 0;
        }
        (self.focus, self.cursors[Pane::Scene as usize]) = (Pane::Characters, 0);
    }

    pub(super) fn point(&mut self, pane: Pane, place: Option<usize>) {
        self.focus = pane;
        self.cursors[pane as usize] = place.unwrap_or(self.cursor(pane));
    }

    /// False if the key is not one that moves.
    pub(super) fn key(&mut self, key: KeyCode) -> bool {
        let (pane, rows, cursor) =
            (self.focus as usize, self.rows(self.focus), self.cursor(self.focus));
        let starts_line = |place: &usize| !matches!(rows[*place], Row::Condition(..));
        // The log is listed newest first and drawn newest last.
        let flip = |place: usize| {
            if self.focus == Pane::Log { rows.len().saturating_sub(place + 1) } else { place }
        };
        let place = match key {
            KeyCode::Tab | KeyCode::BackTab => {
                let step = if key == KeyCode::Tab { 1 } else { PANES.len() - 1 };
                let mut next =
                    (1..=PANES.len()).map(|far| PANES[(pane + far * step) % PANES.len()]);
                self.focus =
                    next.find(|&it| it != Pane::Roll || self.home() == it).unwrap_or(self.focus);
                return true;
            }
            KeyCode::Esc => {
                (self.focus, self.cursors[Pane::Log as usize]) = (self.home(), 0);
                return true;
            }
            KeyCode::Up if self.focus == Pane::Characters => {
                Some((0..rows.len().min(cursor + 1)).rev().filter(starts_line).nth(1).unwrap_or(0))
            }
            KeyCode::Down if self.focus == Pane::Characters => {
                Some((cursor + 1..rows.len()).find(starts_line).unwrap_or(cursor))
            }
            KeyCode::Left if self.focus == Pane::Characters => Some(cursor)
                .filter(|it| *it < rows.len() && !starts_line(it))
                .map(|it| it - 1)
                .or(Some(cursor)),
            KeyCode::Right if self.focus == Pane::Characters => {
                Some(cursor + 1).filter(|it| *it < rows.len() && !starts_line(it)).or(Some(cursor))
            }
            KeyCode::Left => moved(flip(cursor), rows.len(), KeyCode::Up).map(flip),
            KeyCode::Right => moved(flip(cursor), rows.len(), KeyCode::Down).map(flip),
            other => moved(flip(cursor), rows.len(), other).map(flip),
        };
        self.cursors[pane] = place.unwrap_or(cursor);
        place.is_some()
    }

    fn row_in(&self, pane: Pane) -> Option<&Row> {
        self.rows(pane).get(self.cursor(pane))
    }
}

impl Row {
    /// Whether these stand for the same thing, however it has changed.
    fn is(&self, other: &Self, view: &View) -> bool {
        match (self, other) {
            (Self::Character(one), Self::Character(other)) => {
                view.cast.get(*one).zip(view.cast.get(*other)).is_some_and(|(a, b)| a.rolls_with(b))
            }
            (Self::Condition(one, a), Self::Condition(other, b)) => one == other && a.key == b.key,
            (Self::Line(_, one), Self::Line(_, other)) => one == other,
            (Self::Fold(_), Self::Fold(_)) => true,
            _ => self == other,
        }
    }
}

/// The players' characters by their numbers, the bank, and then the others, a mob as one.
fn cast_rows(view: &View, is_unfolded: bool) -> Vec<Row> {
    let is_gone = Character::is_out_of_the_way;
    let (mut groups, mut places) = (Vec::<Vec<&Character>>::new(), HashMap::new());
    for character in view.cast.iter() {
        let place = *places.entry(character.group()).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(character);
    }
    groups.iter_mut().for_each(|group| group.sort_by_key(|it| (is_gone(it), !it.is_active())));
    let number = |it: &Character| view.controls.numbers.of(it.id).unwrap_or(char::MAX);
    groups.sort_by_key(|group| {
        (!group[0].is_player(), group[0].role() != Role::Ship, number(group[0]))
    });
    let rows_of = |group: &Vec<&Character>| {
        let conditions = group.iter().flat_map(|it| {
            let lines = sheet::conditions(it).into_iter().chain(view.counter_lines(Some(it.id)));
            lines.map(|line| Row::Condition(it.id, Box::new(line)))
        });
        [Row::Character(group[0].id)].into_iter().chain(conditions).collect::<Vec<_>>()
    };
    let (gone, here): (Vec<_>, Vec<_>) = groups.iter().partition(|group| is_gone(group[0]));
    let (ours, theirs): (Vec<_>, Vec<_>) = here.into_iter().partition(|it| it[0].role().is_open());
    let mut rows: Vec<Row> = ours.into_iter().flat_map(rows_of).collect();
    rows.extend((view.bank.is_some() && !view.cast.is_empty()).then_some(Row::Gm));
    rows.extend(theirs.into_iter().flat_map(rows_of));
    rows.extend((!gone.is_empty()).then_some(Row::Fold(gone.len())));
    rows.extend(gone.into_iter().filter(|_| is_unfolded).flat_map(rows_of));
    rows
}

fn scene_rows(view: &View) -> Vec<Row> {
    let script = &view.gm_only.script;
    let mut rows: Vec<Row> = view.table_trackers().map(|it| Row::Tracker(it.id)).collect();
    rows.extend(view.goal.as_ref().map(|_| Row::Goal));
    rows.extend(view.gm_only.twist.as_ref().map(|_| Row::Twist));
    // Compare the waits: a long one matters only if someone else's is short.
    let waits = [view.gm_only.spotlight.first(), view.gm_only.spotlight.last()];
    let [longest, shortest] = waits.map(|wait| wait.map_or(0, |it| it.seconds));
    rows.extend((longest - shortest >= LONG_WAIT).then_some(Row::Spotlight));
    rows.extend(script.picture.as_ref().map(|_| Row::Picture));
    rows.extend((0..script.aloud.len()).map(Row::Aloud));
    rows.extend((0..script.notes.len()).map(Row::Notes));
    rows.extend((0..script.clues.len()).map(Row::Clue));
    let on_screen = view.story.on_screen.filter(|it| !script.pages.contains(it));
    rows.extend(script.pages.iter().copied().chain(on_screen).map(Row::Page));
    rows
}
