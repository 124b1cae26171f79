//! What the screen needs from a game. Everything else in `app` is the same for all of them.

use super::{
    component::Intent, components::menu::Item, display::Forecast, seat::SeatGame, table::Row,
};
use crate::{
    command::{Request, Verb},
    rules::{Action, Amount, Character, Event, Id, MoveKind, SceneTrait, Step, Who},
    view::{View, sheet::SheetLine},
};

pub(super) trait Game: SeatGame {
    /// The keys of the open roll, then those of play.
    fn keys(&self) -> [&'static [Binding]; 2];
    /// The keys of the roll screen, for help.
    fn roll_keys(&self) -> &'static [(&'static str, &'static str)];
    /// The rules, for help.
    fn reference(&self) -> &'static str;
    /// The tour's task, for a character of this name.
    fn task(&self, name: &str) -> String;

    /// Opens the roll screen.
    fn roll(&self, view: &View) -> Intent;
    fn forecast(&self) -> fn(&Request, &View) -> Option<Forecast>;
    /// The question that the rules raise after this event, if any.
    fn follow(&self, view: &View, event: &Event) -> Intent;
    /// Who has just been given the turn.
    fn turn_taker(&self, _event: &Event) -> Option<Id> {
        None
    }

    fn pay(&self, who: Who, amount: Amount) -> Action;
    fn step_line(&self, who: Id, line: &SheetLine, step: Step) -> Intent;
    fn step_scene_trait(&self, _it: &SceneTrait, _step: Step) -> Intent {
        Intent::Nothing
    }

    /// The command that makes a player's character.
    fn recruit(&self) -> Verb;
    /// Other kinds of character to add: a key, a label and a command for each.
    fn newcomers(&self) -> Vec<(char, &'static str, Verb)>;
    /// What a sheet can take next.
    fn guide(&self, view: &View, character: &Character) -> Vec<Item>;
    fn character_items(&self, view: &View, character: &Character) -> Vec<Item>;
    fn line_items(&self, view: &View, character: &Character, line: &SheetLine) -> Vec<Item>;
    fn scene_items(&self, view: &View) -> Vec<Item>;
    /// Who may advance when the evening is wrapped up, and the way to.
    fn advances(&self, view: &View) -> Vec<Item>;
    fn correction_items(&self, view: &View) -> Vec<Item>;
    fn job(&self) -> Verb;
    /// Clears the team's goal, in a game that has one.
    fn clear_goal(&self) -> Option<Action> {
        None
    }
}

/// A key at rest.
pub(super) struct Binding {
    pub key: char,
    pub help: &'static str,
    /// Its word in the footer, if it is listed there.
    pub hint: Option<&'static str>,
    /// The footer lists it only while turns are being taken.
    pub is_for_turns: bool,
    pub does: Does,
}

pub(super) enum Does {
    /// One of the open roll's moves, with what it takes for there to be one.
    Move(MoveKind, &'static str),
    Run(fn(&View) -> Intent),
    /// Something to the row under the cursor.
    ToRow(fn(&View, &Row) -> Intent),
}

impl Binding {
    pub const fn new(key: char, help: &'static str, run: fn(&View) -> Intent) -> Self {
        Self { key, help, hint: None, is_for_turns: false, does: Does::Run(run) }
    }

    pub const fn of_move(
        key: char,
        kind: MoveKind,
        help: &'static str,
        needs: &'static str,
    ) -> Self {
        Self { key, help, hint: None, is_for_turns: false, does: Does::Move(kind, needs) }
    }

    pub const fn of_row(key: char, help: &'static str, run: fn(&View, &Row) -> Intent) -> Self {
        Self { key, help, hint: None, is_for_turns: false, does: Does::ToRow(run) }
    }

    pub const fn for_turns(self) -> Self {
        Self { is_for_turns: true, ..self }
    }

    pub const fn hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}
