//! Building Firefly pools: the stakes and then the raise, with both in sight so that the odds are.

mod side;

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    App, Forecast, Hint, Menu, Overlay, Tile,
    board::Typed,
    deed::Deed,
    forecast::{self, open_stakes},
    input::plain,
    menu::Item,
};
use crate::{
    rules::{
        Id,
        firefly::{self, Action, Call, DiceInput, DieChange, Stance},
    },
    view::View,
};
use side::Piece;
pub(super) use side::{Side, standard_key};

#[derive(Clone)]
pub struct PoolBuilder {
    /// The side that Enter rolls.
    due: Side,
    /// The actor, while the stakes are due.
    next: Option<Side>,
    shows_next: bool,
    typed: Typed,
}

impl PoolBuilder {
    pub(super) fn open(due: Side, next: Option<Side>) -> Deed {
        Overlay::Pool(Self { due, next, shows_next: false, typed: Typed::default() }).into()
    }

    pub fn title(&self, view: &View) -> String {
        let side = self.showing();
        let verb = if side.end == Stance::Stakes { "sets the stakes" } else { "raises" };
        format!("{} {verb}", forecast::name(view, side.who))
    }

    pub fn tiles(&self, view: &View) -> Vec<Tile> {
        self.showing().tiles(view)
    }

    pub fn cursor(&self) -> usize {
        self.showing().board.cursor
    }

    /// Each side's name and dice, and whether it is the one on show.
    pub fn summary(&self, view: &View) -> Vec<(String, String, bool)> {
        let set = view
            .roll
            .iter()
            .flat_map(|roll| roll.sides.first())
            .filter(|_| self.due.end == Stance::Raise);
        let set = set.map(|side| {
            let dice: Vec<String> = side.dice.iter().map(|it| it.short()).collect();
            (
                side.name.clone(),
                format!("set {}:  {}", side.total.unwrap_or(0), dice.join("  ")),
                false,
            )
        });
        let building = [&self.due].into_iter().chain(&self.next);
        let building = building.map(|side| {
            (forecast::name(view, side.who), side.words(view), side.end == self.showing().end)
        });
        set.chain(building).collect()
    }

    /// What has been typed for real dice, and how it is read.
    pub fn real_dice(&self, view: &View) -> Option<String> {
        let reading = match self.real(view) {
            DiceInput::Program => return None,
            DiceInput::Faces(_) => "faces, in the pool's order".to_owned(),
            DiceInput::Called(Call { jinxes: 0, .. }) => {
                "a total; ! adds a jinx, Space the next face".to_owned()
            }
            DiceInput::Called(Call { jinxes, .. }) => {
                format!("a total, with {}", crate::view::plural(jinxes, "jinx", "jinxes"))
            }
        };
        Some(format!("{}  ({reading})", self.typed.0))
    }

    /// For the side on show, unless that is only a difficulty and the actor has dice.
    pub fn forecast(&self, view: &View) -> Option<Forecast> {
        let Some(next) = &self.next else {
            return Forecast::pool(view, self.due.end, &self.due.pool(), None);
        };
        let (stakes, actor) = (self.due.pool(), next.pool());
        let raising = || Forecast::pool(view, Stance::Raise, &actor, Some(&stakes));
        let setting = || Forecast::pool(view, Stance::Stakes, &stakes, Some(&actor));
        match stakes.who {
            _ if self.shows_next => raising(),
            Some(who) if view.cast.is_player(who) => setting(),
            _ => raising().or_else(setting),
        }
    }

    pub(super) fn is_setting(&self) -> bool {
        self.due.end == Stance::Stakes
    }

    pub(super) fn key(&mut self, key: KeyEvent, view: &View) -> Deed {
        if self.typed.key(key, &['!']) {
            self.shows_next = false;
            return Deed::Nothing;
        }
        match plain(key) {
            KeyCode::Enter => return self.roll(view),
            KeyCode::Tab | KeyCode::BackTab => {
                self.shows_next = self.next.is_some() && !self.shows_next
            }
            KeyCode::Char('+' | '=') => self.showing_mut().change(DieChange::Up),
            KeyCode::Char('-') => self.showing_mut().change(DieChange::Back),
            KeyCode::Char('*') => self.showing_mut().change(DieChange::Double),
            KeyCode::Delete | KeyCode::Char('.') => self.showing_mut().clear(),
            _ => {
                return self
                    .showing_mut()
                    .board
                    .key(key)
                    .map(|place| self.press(place, view))
                    .into();
            }
        }
        Deed::Nothing
    }

    pub(super) fn press(&mut self, place: usize, view: &View) -> Deed {
        match self.showing().board.tiles.get(place).map(|(_, piece)| piece) {
            Some(Piece::Helper(helper)) => lend(view, *helper).into(),
            Some(Piece::Locked) => {
                Deed::cannot("That trigger is locked; the sheet (i) can train or unlock it")
            }
            _ => {
                self.showing_mut().press(place, view);
                Deed::Nothing
            }
        }
    }

    pub(super) fn hints(&self, view: &View) -> Vec<Hint> {
        let roll = if self.is_setting() { "roll" } else { "raise" };
        let other = self.next.as_ref().map(|next| if self.shows_next { &self.due } else { next });
        let other = other.map(|side| {
            let name = side.who.map_or("GM".to_owned(), |who| forecast::name(view, Some(who)));
            format!("{}'s dice", name.split(' ').next().unwrap_or_default())
        });
        let tab = other.as_deref().map(|other| ("Tab", other));
        let rest =
            [("0-9", "real dice"), ("+-*", "step, double"), (".", "clear"), ("Space", "tick")];
        let d4 = self.showing().key_for_d4().map(String::from);
        let d4 = d4.as_deref().map(|key| (key, "at d4"));
        Hint::all([("Enter", roll)].into_iter().chain(tab).chain(d4).chain(rest))
    }

    fn showing(&self) -> &Side {
        self.next.as_ref().filter(|_| self.shows_next).unwrap_or(&self.due)
    }

    fn showing_mut(&mut self) -> &mut Side {
        self.next.as_mut().filter(|_| self.shows_next).unwrap_or(&mut self.due)
    }

    /// One number is a total, unless there is just one die for it to be the face of.
    fn real(&self, view: &View) -> DiceInput {
        let jinxes = self.typed.0.matches('!').count();
        let is_one_die = forecast::dice(view, &self.due.pool()).is_some_and(|dice| dice.len() == 1);
        match self.typed.numbers()[..] {
            [] => DiceInput::Program,
            [total] if jinxes > 0 || !(is_one_die || self.typed.0.ends_with(' ')) => {
                DiceInput::Called(Call { total, jinxes, ..Call::default() })
            }
            ref faces => DiceInput::Faces(faces.to_vec()),
        }
    }

    fn roll(&mut self, view: &View) -> Deed {
        let (pool, real) = (self.due.pool(), self.real(view));
        if !self.is_setting() && open_stakes(view).is_none() {
            return Deed::cannot("Those stakes are gone; Esc, then r starts a new roll");
        }
        let rolled = Deed::act(if self.is_setting() {
            Action::Set(pool, real)
        } else {
            Action::Raise(pool, real)
        });
        rolled.closing().then(self.next.clone().map(|next| Self::open(next, None)))
    }
}

/// The dice that a helper could lend.
fn lend(view: &View, helper: Id) -> Option<Menu> {
    let helper = view.cast.get(helper)?;
    let item = |(section, pick): (&'static str, firefly::PoolItem)| {
        let label =
            side::label(view, &firefly::Pool { who: Some(helper.id), ..Default::default() }, &pick);
        let lent = Deed::with(move |app: &mut App| {
            if let Some(Overlay::Pool(builder)) = app.overlays.last_mut() {
                builder.showing_mut().borrow(&app.view, pick.clone());
            }
            Deed::Nothing
        });
        Item::new(None, label, lent).section(section)
    };
    let items = side::own_dice(view, helper).into_iter().map(item).collect();
    Some(Menu::new(format!("{} lends a die", helper.name()), items).filtered())
}
