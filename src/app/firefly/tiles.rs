//! What one side could bring to a pool, each under its key.

use std::borrow::Cow;

use super::hand::{Hand, kind, label};
use crate::{
    app::display::{Emphasis, Shape, Tile},
    command::firefly::{die_key, rollable},
    rules::{
        Cast, Die, Id, PartKind, Role, Who,
        firefly::{
            self, DIFFICULTIES, DieSource, Member, Operation, Pool, PoolItem, TraitKind, Trigger,
            TriggerUse, UnnamedDie,
        },
    },
    view::{View, firefly::trigger_workings},
};

pub(super) const HELPER_TRIGGER_KEY: char = '-';

/// What a tile ticks.
#[derive(Clone)]
pub(super) enum Tickable {
    Die(DieSource),
    Trigger(TriggerUse),
}

pub(super) struct Tiles<'a> {
    view: &'a View,
    hand: &'a Hand,
    pool: Pool,
    cast: Cow<'a, Cast>,
    items: Vec<PoolItem>,
    pub tiles: Vec<(Tile, Tickable)>,
}

impl<'a> Tiles<'a> {
    pub fn new(view: &'a View, hand: &'a Hand) -> Self {
        let (pool, cast) = (hand.pool(), hand.cast(view));
        let items = pool.items(&cast, &view.scene_traits);
        Self { view, hand, pool, cast, items, tiles: Vec::new() }
    }

    /// The roller's own dice and triggers, or those of their mob.
    pub fn sheet(&mut self) {
        let Some(roller) = self.hand.who.and_then(|who| firefly::member(&self.view.cast, who).ok())
        else {
            return;
        };
        let first = self.tiles.len();
        let ahead = firefly::member(&self.cast, roller.id).unwrap_or(roller);
        for (section, source) in own_dice(self.view, ahead) {
            let is_unlisted =
                matches!(&source, DieSource::Trait(_, name) if roller.sheet.find(name).is_none());
            let is_standard = kind(self.view, &source).is_some_and(|it| it <= TraitKind::Skill);
            let tile = self.die(section, source);
            tile.item.shape = if is_standard { Shape::Column } else { Shape::Chip };
            tile.item.emphasis = if is_unlisted { Emphasis::Faint } else { Emphasis::Plain };
        }
        self.triggers("Triggers", roller, roller.id, |it| !is_for_lending(it));
        self.tiles[first..].iter_mut().for_each(|(tile, _)| tile.is_own = true);
        for extra in
            self.view.cast.mob(&roller).filter(|it| it.role() == Role::Extra && it.is_active())
        {
            self.die("Mob", DieSource::Extra(extra.id));
        }
    }

    /// The ships that this side acts with. Only the first has the standard keys for its attributes.
    pub fn ships(&mut self, against: Who) {
        let role = if self.hand.is_crew(self.view) { Role::Ship } else { Role::GmShip };
        let first = self.tiles.len();
        let is_aboard = |it: &Member<'_>| {
            it.role() == role
                && it.is_here()
                && it.is_active()
                && ![self.hand.who, against].contains(&Some(it.id))
        };
        for (place, ship) in firefly::members(&self.view.cast).filter(is_aboard).enumerate() {
            for (_, source) in own_dice(self.view, ship) {
                let is_attribute = kind(self.view, &source) == Some(TraitKind::Attribute);
                let tile = self.die(ship.name(), source);
                tile.item.key = tile.item.key.filter(|_| place == 0 || !is_attribute);
                // Both sides may have a ship, and then the focus decides.
                tile.is_own = is_attribute && role == Role::GmShip;
            }
            if let Some(user) = self.hand.who.filter(|_| role == Role::Ship) {
                self.triggers(ship.name(), ship, user, |_| true);
            }
        }
        self.tiles[first..].iter_mut().for_each(|(tile, _)| tile.is_aside = role == Role::Ship);
    }

    pub fn difficulties(&mut self) {
        DIFFICULTIES
            .into_iter()
            .for_each(|(_, die)| _ = self.die("Difficulty", DieSource::Difficulty(die)));
    }

    pub fn scene(&mut self) {
        for it in &self.view.scene_traits {
            let tile = self.die("Scene", DieSource::Scene(it.id));
            tile.item.emphasis = if it.secret { Emphasis::Secret } else { Emphasis::Plain };
        }
    }

    /// What ails the other side's roller, their mob and their ships.
    pub fn complications(&mut self, against: Who) {
        let opponent = against.and_then(|who| self.view.cast.get(who));
        let their_ships = if self.hand.is_crew(self.view) { Role::GmShip } else { Role::Ship };
        let is_theirs = |it: &Member<'_>| {
            opponent.is_some_and(|foe| foe.rolls_with(it))
                || (it.role() == their_ships && it.is_here())
        };
        for bearer in firefly::members(&self.view.cast).filter(is_theirs) {
            for it in &bearer.standing.complications {
                self.die("Their trouble", DieSource::Complication(bearer.id, it.name.clone()));
            }
        }
    }

    /// Dice that were lent, so that they can be given back, with their lenders' triggers for that;
    /// and bare ones.
    pub fn others(&mut self) {
        for tick in &self.hand.ticks {
            let is_listed = self
                .tiles
                .iter()
                .any(|(_, it)| matches!(it, Tickable::Die(source) if *source == tick.item.source));
            if !is_listed && !matches!(tick.item.source, DieSource::Bare(_)) {
                self.die("Lent", tick.item.source.clone()).item.key = None;
            }
        }
        let lenders = self.hand.ticks.iter().filter_map(|it| match it.item.source {
            DieSource::Trait(who, _) | DieSource::Asset(who, _) if Some(who) != self.hand.who => {
                firefly::member(&self.view.cast, who).ok()
            }
            _ => None,
        });
        for lender in lenders.filter(|it| !it.role().is_ship()).collect::<Vec<_>>() {
            let first = self.tiles.len();
            self.triggers("Lent", lender, lender.id, is_for_lending);
            // A helper's own keys may be the roller's too.
            for (place, (tile, _)) in self.tiles[first..].iter_mut().enumerate() {
                tile.item.key = Some(HELPER_TRIGGER_KEY).filter(|_| place == 0);
            }
        }
        for die in Die::ALL {
            let tile = self.die("Bare die", DieSource::Bare(die));
            (tile.is_own, tile.is_aside) = (true, true);
        }
    }

    /// Its label shows what it would be rolled at, after steps and triggers.
    fn die(&mut self, section: &str, source: DieSource) -> &mut Tile {
        let ticked = self.items.iter().find(|it| it.source == source);
        let label = label(
            self.view,
            &self.cast,
            &self.pool,
            &ticked.cloned().unwrap_or(PoolItem::from(source.clone())),
            true,
        );
        let tile = Tile::new(section, die_key(self.view, &source), label, ticked.is_some());
        &mut self.tiles.push_mut((tile, Tickable::Die(source))).0
    }

    /// Rerolls wait until there is something to reroll.
    fn triggers(&mut self, section: &str, owner: Member<'_>, user: Id, fits: fn(&Trigger) -> bool) {
        let is_ready = |it: &&Trigger| {
            !it.locked
                && !owner.standing.has_used(&it.name)
                && it.ways(owner.sheet).iter().any(|way| way.reroll().is_none())
        };
        for it in owner.sheet.triggers.iter().filter(is_ready).filter(|it| fits(it)) {
            let key = self.view.controls.hotkeys.of_part(owner.id, PartKind::Trigger, &it.name);
            let usage =
                self.hand.triggers.iter().find(|usage| usage.who == user && usage.name == it.name);
            let mut tile = Tile::new(section, key, it.name.to_string(), usage.is_some());
            let ways = it.ways(owner.sheet);
            let chosen = usage.and_then(|it| ways.get(it.answers.way?)).filter(|_| ways.len() > 1);
            tile.item.detail = chosen
                .map(|way| firefly::phrase(&way.pieces))
                .or_else(|| trigger_workings(it))
                .or(it.text.as_deref().map(str::to_owned))
                .unwrap_or_default();
            self.tiles.push((tile, Tickable::Trigger(TriggerUse::new(user, it.name.clone()))));
        }
    }
}

fn is_for_lending(trigger: &Trigger) -> bool {
    let mut pieces = trigger.does.pieces();
    pieces.any(|it| matches!(it.does, Operation::ChangeUnnamed(UnnamedDie::Lent, _)))
}

/// A character's traits and assets, each under its heading.
pub(super) fn own_dice(view: &View, owner: Member<'_>) -> Vec<(&'static str, DieSource)> {
    let headings = ["Attributes", "Skills", "Specialties", "Distinctions", "Signature", "Traits"];
    let traits = rollable(view, &owner).into_iter().filter_map(|(_, name)| {
        let source = DieSource::Trait(owner.id, name.clone());
        let kind = kind(view, &source)?;
        Some((
            (kind, owner.sheet.find(&name).is_none(), (kind <= TraitKind::Skill).then_some(name)),
            source,
        ))
    });
    let mut traits: Vec<_> = traits.collect();
    traits.sort_by(|a, b| a.0.cmp(&b.0));
    let traits = traits.into_iter().map(|((kind, ..), source)| (headings[kind as usize], source));
    traits
        .chain(
            owner
                .standing
                .assets
                .iter()
                .map(|it| ("Assets", DieSource::Asset(owner.id, it.name.clone()))),
        )
        .collect()
}
