//! The table at rest: what each pane lists, and the cursor that moves over it.

use std::collections::HashMap;

use crossterm::event::KeyCode;

use super::{display::Pane, input::moved};
use crate::{
    rules::{Character, Id, Name, Role},
    view::{
        View,
        sheet::{self, SheetLine},
    },
};

const PANES: [Pane; 3] = [Pane::Characters, Pane::Scene, Pane::Log];

/// Something that the cursor can be on.
#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    /// One character, or a mob by the first of them who can still act.
    Character(Id),
    /// A harm, a boon or a counter, on the row of the character before it.
    Condition(Id, Box<SheetLine>),
    /// Stands for the bank while no GM character is listed.
    Gm,
    /// Stands for this many who are offstage or gone.
    Fold(usize),
    /// A passage of the scene's text to read aloud, or of the GM's notes on it, by its place.
    Aloud(usize),
    Notes(usize),
    Clue(usize),
    Page(Id),
    SceneTrait(Id),
    Clock(Id),
    /// One of the team's.
    Counter(Id),
    Goal,
    Spotlight,
    Plan(Id),
    Ruling(Id),
    Subject {
        name: Name,
        out_of_bounds: bool,
    },
    NextTime,
    RollTable(Id),
    /// A line of the log: its place in the view's, and its entry.
    Line(usize, u64),
}

pub struct Table {
    pub focus: Pane,
    pub is_unfolded: bool,
    rows: [Vec<Row>; 3],
    cursors: [usize; 3],
}

impl Table {
    pub(super) fn new(view: &View) -> Self {
        let mut table = Self {
            focus: Pane::Characters,
            is_unfolded: false,
            rows: Default::default(),
            cursors: [0; 3],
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
        let fresh = [cast_rows(view, self.is_unfolded, |_| true), scene_rows(view), log.collect()];
        let mut is_kept = true;
        for (pane, rows) in PANES.into_iter().zip(fresh) {
            let before = self.row_in(pane).filter(|_| pane != Pane::Log || self.cursor(pane) > 0);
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
        is_kept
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
                self.focus = PANES
                    [(pane + if key == KeyCode::Tab { 1 } else { PANES.len() - 1 }) % PANES.len()];
                return true;
            }
            KeyCode::Esc => {
                (self.focus, self.cursors[Pane::Log as usize]) = (Pane::Characters, 0);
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

/// The players' characters by their numbers, then the others who `fit`, a mob as one.
pub fn cast_rows(view: &View, is_unfolded: bool, fit: impl Fn(&Character) -> bool) -> Vec<Row> {
    let is_gone = Character::is_out_of_the_way;
    let (mut groups, mut places) = (Vec::<Vec<&Character>>::new(), HashMap::new());
    for character in view.cast.iter().filter(|it| fit(it)) {
        let place = *places.entry(character.group()).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(character);
    }
    groups.iter_mut().for_each(|group| group.sort_by_key(|it| (is_gone(it), !it.is_active())));
    let number = |it: &Character| {
        view.controls.hotkeys.of(it.id).filter(|_| it.is_player()).unwrap_or(char::MAX)
    };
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
    let needs_gm = view.bank.is_some()
        && !view.cast.is_empty()
        && here.iter().all(|group| group[0].role().is_open());
    let mut rows: Vec<Row> = here.into_iter().flat_map(rows_of).collect();
    rows.extend(needs_gm.then_some(Row::Gm));
    rows.extend((!gone.is_empty()).then_some(Row::Fold(gone.len())));
    rows.extend(gone.into_iter().filter(|_| is_unfolded).flat_map(rows_of));
    rows
}

fn scene_rows(view: &View) -> Vec<Row> {
    let subjects = |names: &[Name], out_of_bounds| {
        names
            .iter()
            .map(|name| Row::Subject { name: name.clone(), out_of_bounds })
            .collect::<Vec<_>>()
    };
    let script = &view.gm_only.script;
    let mut rows: Vec<Row> = (0..script.aloud.len()).map(Row::Aloud).collect();
    rows.extend(view.terms().has_goal.then_some(Row::Goal));
    rows.extend(view.scene_traits.iter().map(|it| Row::SceneTrait(it.id)));
    rows.extend(view.clocks.iter().map(|it| Row::Clock(it.id)));
    rows.extend(view.counters_of(None).map(|it| Row::Counter(it.id)));
    rows.extend((!view.gm_only.spotlight.is_empty()).then_some(Row::Spotlight));
    rows.extend((0..script.notes.len()).map(Row::Notes));
    rows.extend((0..script.clues.len()).map(Row::Clue));
    let on_screen = view.story.on_screen.filter(|it| !script.pages.contains(it));
    rows.extend(script.pages.iter().copied().chain(on_screen).map(Row::Page));
    rows.extend(view.unplayed().map(|it| Row::Plan(it.id)));
    rows.extend(view.rulings.iter().filter(|it| !it.kept).map(|it| Row::Ruling(it.id)));
    rows.extend(
        [subjects(&view.safety.out_of_bounds, true), subjects(&view.safety.off_screen, false)]
            .concat(),
    );
    rows.extend(view.gm_only.next_time.as_ref().map(|_| Row::NextTime));
    rows.extend(view.gm_only.tables.iter().map(|(id, ..)| Row::RollTable(*id)));
    rows.extend(view.rulings.iter().filter(|it| it.kept).map(|it| Row::Ruling(it.id)));
    rows
}
