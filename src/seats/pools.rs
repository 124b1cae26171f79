//! The dice that players have picked up and not yet rolled.
//!
//! Invariant: they are no part of the campaign, and cost nothing until they are rolled.

use crate::{
    campaign::view::{Gathering, TypedFaces, View},
    screen::app::SeatPool,
    table::{Id, Name, Turn},
};

#[derive(Default)]
pub(crate) struct Pools {
    /// The first to be picked up is first.
    held: Vec<Held>,
    /// Counts the rolls that the seats have seen. It names a roll to the phones, as the number of
    /// its entry would tell how many secret actions there have been.
    roll: u32,
    /// The entry that the open roll began in, and who has a side in it.
    began: Option<u64>,
    rollers: Vec<Id>,
    scene: Option<Name>,
}

struct Held {
    who: Id,
    pool: SeatPool,
    /// They last until the dice are rolled or put down, however the pool changes.
    faces: TypedFaces,
    /// The player has said to roll.
    is_ready: bool,
}

impl Pools {
    pub fn roll(&self) -> u32 {
        self.roll
    }

    pub fn pool(&self, who: Id, view: &View) -> SeatPool {
        self.of(who).map_or_else(|| SeatPool::new(view, who), |it| it.pool.clone())
    }

    pub fn is_ready(&self, who: Id) -> bool {
        self.of(who).is_some_and(|it| it.is_ready)
    }

    pub fn faces(&self, who: Id) -> TypedFaces {
        self.of(who).map(|it| it.faces.clone()).unwrap_or_default()
    }

    pub fn holders(&self) -> impl Iterator<Item = Id> {
        self.held.iter().map(|it| it.who)
    }

    /// After a change the player has to say again that they are ready.
    pub fn hold(&mut self, who: Id, pool: SeatPool, view: &View) {
        let held = Held { who, pool, faces: self.faces(who), is_ready: false };
        match self.held.iter_mut().find(|it| it.who == who) {
            Some(old) => *old = held,
            None => self.held.push(held),
        }
        self.held.retain(|it| it.who != who || it.has_dice(view));
    }

    pub fn make_ready(&mut self, who: Id, faces: TypedFaces) {
        if let Some(held) = self.held.iter_mut().find(|it| it.who == who) {
            (held.faces, held.is_ready) = (faces, true);
        }
    }

    pub fn put_down(&mut self, who: Id) {
        self.held.retain(|it| it.who != who);
    }

    /// Dice leave the hand when they are rolled, by whoever, and when the scene changes.
    pub fn follow(&mut self, view: &View, began: Option<u64>) {
        if std::mem::replace(&mut self.began, began) != began {
            self.roll += u32::from(began.is_some());
            self.rollers.clear();
        }
        let sides = view.roll.iter().flat_map(|roll| &roll.sides);
        let rollers: Vec<Id> = sides.filter_map(|side| side.who).collect();
        let is_same_scene = std::mem::replace(&mut self.scene, view.scene.clone()) == view.scene;
        self.held.retain_mut(|held| {
            held.pool = held.pool.aimed(view);
            let has_rolled = rollers.contains(&held.who) && !self.rollers.contains(&held.who);
            let can_roll = view.cast.able(held.who).is_ok_and(|it| it.is_playing_here());
            is_same_scene && can_roll && !has_rolled && held.has_dice(view)
        });
        self.rollers = rollers;
    }

    /// Whoever waits to roll comes first, and then whoever has the turn.
    pub fn gatherings(&self, view: &View) -> Vec<Gathering> {
        let gathering = |it: &Held| Gathering {
            who: it.who,
            summary: it.pool.summary(view),
            action: it.pool.rolled(&TypedFaces::default(), view),
            faces: it.faces.clone(),
            is_ready: it.is_ready,
        };
        let mut all: Vec<Gathering> = self.held.iter().map(gathering).collect();
        all.sort_by_key(|it| (!it.is_ready, view.turn_of(it.who) != Some(Turn::Acting)));
        all
    }

    fn of(&self, who: Id) -> Option<&Held> {
        self.held.iter().find(|it| it.who == who)
    }
}

impl Held {
    fn has_dice(&self, view: &View) -> bool {
        self.pool.offered(view).iter().any(|it| it.is_ticked)
    }
}
