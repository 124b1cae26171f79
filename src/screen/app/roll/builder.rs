//! What the roll screen needs from a game.

use super::display::{CardDisplay, TileDisplay};
use crate::{
    campaign::view::View,
    command::Form,
    screen::app::display::Forecast,
    table::{Action, Event, Id},
};

/// One game's roll, as it is put together. A change gives a new one, perhaps after some questions.
pub(crate) trait Builder: Clone + 'static {
    /// One thing that can be said of a roll.
    type Op: Clone + 'static;

    /// Words that are on no card, and mean something only when they are typed in full.
    const KEYWORDS: &'static [&'static str];

    /// What digits are for, in the footer.
    const NUMBERS: &'static str = "real dice";

    /// A side's card, without its tiles. The actor's side is 0, and the other 1.
    fn card(&self, side: usize, view: &View) -> CardDisplay;
    fn tiles(&self, side: usize, view: &View) -> Vec<Tile<Self::Op>>;
    /// What a number, a die or one of the keywords does.
    fn keyword(&self, word: &str) -> Option<Self::Op>;
    fn apply(self, op: Self::Op, view: &View) -> Form<Self>;

    /// The card that is being typed on.
    fn focus(&self) -> usize;
    fn go_to(side: usize) -> Self::Op;
    fn actor(&self) -> Option<Id>;
    /// What to say to roll again as in these events.
    fn again(&self, events: &[Event], view: &View) -> Vec<Self::Op>;

    /// The same, if the actor has rolled already in the roll that is open.
    fn again_in_open_roll(&self, _view: &View) -> Vec<Self::Op> {
        Vec::new()
    }

    fn forecast(&self, view: &View) -> Option<Forecast>;
    /// What is worth knowing before the dice fall.
    fn advice(&self, view: &View) -> Option<String>;
    /// What Enter does, or why it cannot yet.
    fn finish(&self, view: &View) -> Result<Finish, String>;
}

/// Something that can be named.
#[derive(Clone)]
pub(crate) struct Tile<Op> {
    pub shown: TileDisplay,
    pub take: Op,
    /// Takes it out of the roll, if it is in it.
    pub put_back: Option<Op>,
}

pub(crate) struct Finish {
    /// For the footer.
    pub words: &'static str,
    pub action: Action,
    pub has_real_dice: bool,
}

impl<Op> Tile<Op> {
    pub fn new(shown: TileDisplay, take: Op) -> Self {
        Self { shown, take, put_back: None }
    }

    pub fn ticked(mut self, is_ticked: bool, put_back: Op) -> Self {
        self.shown.is_ticked = is_ticked;
        Self { put_back: is_ticked.then_some(put_back), ..self }
    }
}
