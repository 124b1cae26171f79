//! What the screen needs from a game. Everything else in `app` is the same for all of them.

use super::{
    binding::Binding, component::Intent, components::menu::Item, display::Forecast, lesson::Lesson,
    seat::SeatGame,
};
use crate::{
    campaign::view::{View, sheet::SheetLine},
    command::{ParseResult, Request, Verb},
    table::{Action, Amount, Character, Draft, Event, Id, Step, Tracker, Who},
};

pub(crate) trait GameScreen: SeatGame {
    /// Its own keys, and whatever else it adds under Space.
    fn bindings(&self) -> &'static [Binding];
    /// What can be said in a roll besides names, for help.
    fn roll_words(&self) -> &'static [(&'static str, &'static str)];
    /// The rules, for help.
    fn reference(&self) -> &'static str;
    /// The same, as this campaign's packs have changed the rules.
    fn reference_for(&self, _view: &View) -> String {
        self.reference().to_owned()
    }
    fn tour(&self) -> &'static [Lesson];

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
    /// Steps a tracker that is made of the game's dice.
    fn step_tracker(&self, _tracker: &Tracker, _step: Step) -> Intent {
        Intent::Nothing
    }

    /// Asks for a named pool's dice.
    fn set_pool(&self, _view: &View, _pool: &Tracker) -> Intent {
        Intent::Nothing
    }

    /// The command that makes a player's character.
    fn recruit(&self) -> Verb;
    /// The GM characters that one typed line stands for, or `None` if it is only a name.
    fn improvised(&self, line: &str, view: &View) -> ParseResult<Option<Vec<Draft>>>;
    /// Such a line.
    fn example_character(&self, view: &View) -> String;
    /// What a sheet can take next.
    fn guide(&self, view: &View, character: &Character) -> Vec<Item>;
    /// What is amiss with a character, each with the way to put it right.
    fn remedies(&self, view: &View, character: &Character) -> Vec<Item>;
    fn character_items(&self, view: &View, character: &Character) -> Vec<Item>;
    fn line_items(&self, view: &View, character: &Character, line: &SheetLine) -> Vec<Item>;
    fn scene_items(&self, _view: &View) -> Vec<Item> {
        Vec::new()
    }
    /// Who may advance when the evening is wrapped up, and the way to.
    fn advances(&self, view: &View) -> Vec<Item>;
    fn correction_items(&self, view: &View) -> Vec<Item>;
    /// What can be done about the team's goal, in a game that has one.
    fn goal(&self, _view: &View) -> Intent {
        Intent::Nothing
    }
}
