//! What a view needs of a game: its sheets, rolls and events, in the shapes that every screen and
//! export draws.

use serde_json::Value;

use super::{
    Countdown, Explanation, Presenter, RollView, Terms, TurnView, View, WordedEvent,
    digest::Summary,
    sheet::{Purse, SheetLine},
    wording::Wording,
};
use crate::{
    games::{Figures, GameControls, GameRefusal},
    table::{Campaign, Cast, Character, Die, Event, Id, Packs, Stats, Text},
};

pub(crate) trait GameView {
    fn terms(&self) -> &Terms;
    /// `None` if it is another game's.
    fn refusal(&self, presenter: Presenter<'_>, refusal: &GameRefusal) -> Option<Explanation>;
    fn controls(&self, presenter: Presenter<'_>) -> Option<GameControls>;

    fn open_roll(&self, presenter: Presenter<'_>) -> Option<RollView>;
    fn figures_json(&self, figures: Figures) -> Value;
    fn sheet_json(&self, view: &View, character: &Character) -> Value;
    /// `None` if too little of the roll is in hand to say how it went.
    fn summary(&self, presenter: Presenter<'_>, roll: &[&WordedEvent]) -> Option<Summary>;

    fn turn(&self, _presenter: Presenter<'_>) -> Option<TurnView> {
        None
    }
    /// The GM's own points.
    fn bank(&self, _campaign: &Campaign) -> Option<u32> {
        None
    }
    /// What only the GM knows of the team's goal.
    fn goal_twist(&self, _campaign: &Campaign) -> Option<Text> {
        None
    }
    /// As [`super::View::currency`].
    fn currency(&self, _packs: &Packs) -> Option<String> {
        None
    }
    fn countdown(&self, _campaign: &Campaign) -> Option<Countdown> {
        None
    }
    fn team_goal(&self, _campaign: &Campaign) -> Option<Text> {
        None
    }
}

/// What can be shown of a character or an event without knowing its rule set.
pub(crate) trait DataView {
    /// Without `whole`, only what changes in play.
    fn sheet_lines(&self, character: &Character, whole: bool) -> Vec<SheetLine>;
    fn purse(&self, character: &Character) -> Option<Purse>;
    /// The purse as `show` prints it.
    fn purse_text(&self, character: &Character, sign: &str) -> String;
    /// The one die that an extra rolls.
    fn own_die(&self, _character: &Character) -> Option<Die> {
        None
    }
    /// What players know of a character whose sheet is not theirs.
    fn public_stats(&self, character: &Character) -> Stats;

    fn wording(&self, presenter: Presenter<'_>, event: &Event) -> Option<Wording>;
    /// Who acts, if this event has the dice that they picked up to do so.
    fn actor(&self, event: &Event) -> Option<Id>;
    /// Whose sheet the event writes on, as making a character does.
    fn fitted_out(&self, _event: &Event) -> Option<Id> {
        None
    }
    /// Who gained or lost how many points or credits.
    fn points_moved(&self, event: &Event) -> Option<(Id, i64)>;
    /// What the event did not do, though one might think so.
    fn reminder(&self, _cast: &Cast, _event: &Event) -> Option<Explanation> {
        None
    }
}

pub fn reminders(cast: &Cast, events: &[Event]) -> Vec<Explanation> {
    events.iter().filter_map(|event| event.engine()?.reminder(cast, event)).collect()
}
