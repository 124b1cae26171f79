//! What each side of a roll can name, and where it goes on the card.

use std::borrow::Cow;

use super::{
    contest::{ACTOR, Contest, DEFENDER, Op, Stakes},
    forecast,
    hand::{Hand, dice_of, name, source_name},
};
use crate::{
    campaign::view::{View, sheet},
    games::cortex::{
        self, DieSource, HarmKind, Member, OTHER_TRAITS, Operation, PoolItem, Trait, TraitSet,
        Trigger, TriggerUse, UnnamedDie, command::owned, view::trigger_workings,
    },
    screen::app::{
        display::Emphasis,
        roll::{
            builder::{Builder, Tile},
            display::{CardDisplay, Column, PartState, PoolPart, TileDisplay, fold_line},
        },
    },
    table::{Cast, Character, Die, Id, Role},
};

/// A set that lists more traits than this has its untrained ones folded to a line.
const MOST_UNFOLDED: usize = 6;

struct Tiles<'a> {
    view: &'a View,
    contest: &'a Contest,
    side: usize,
    hand: &'a Hand,
    /// As everyone will stand once the hand's triggers have been used.
    cast: Cow<'a, Cast>,
    items: Vec<PoolItem>,
    all: Vec<Tile<Op>>,
}

pub(super) fn card(contest: &Contest, side: usize, view: &View) -> CardDisplay {
    let hand = &contest.hands[side];
    let mut pool = contest.thrown(view)[side].parts(view);
    if side == DEFENDER && contest.stakes == Stakes::OnTable {
        let total = forecast::open_stakes(view);
        pool = vec![PoolPart::new("", total.map_or("they are gone".into(), |it| it.to_string()))];
    } else if side == DEFENDER {
        let assumed = pool.iter_mut().skip(hand.pool.picks.len()).take(contest.assumed(view).len());
        assumed.for_each(|part| part.state = PartState::Assumed);
    }
    let role = match side {
        ACTOR if contest.is_open_challenge() => "sets the stakes",
        ACTOR if view.known().answering.is_some() => "answers",
        ACTOR => "raises",
        _ if contest.stakes == Stakes::OnTable => "has set the stakes",
        _ => "sets the stakes",
    };
    let roller = hand.who().and_then(|who| view.cast.get(who));
    let is_unnamed = side == DEFENDER && roller.is_none() && hand.is_empty();
    if is_unnamed && contest.stakes == Stakes::Fresh && !contest.hands[ACTOR].is_crew(view) {
        return CardDisplay { title: "Against whom?".into(), ..CardDisplay::default() };
    }
    CardDisplay {
        title: name(view, hand.who()).to_owned(),
        purse: roller.and_then(sheet::purse).map(|it| it.amount).or(view.bank),
        role: role.to_owned(),
        pool,
        ..CardDisplay::default()
    }
}

pub(super) fn tiles(contest: &Contest, side: usize, view: &View) -> Vec<Tile<Op>> {
    let hand = &contest.hands[side];
    let cast = hand.cast(view);
    let items = hand.pool.items(view.position().with_cast(&cast));
    let mut tiles = Tiles { view, contest, side, hand, cast, items, all: Vec::new() };
    match (&contest.stakes, side) {
        (Stakes::OnTable, DEFENDER) => {}
        (Stakes::Recovery(..), DEFENDER) => tiles.difficulties(Column::Across),
        _ => {
            tiles.sheet();
            tiles.gms_dice();
            tiles.complications();
            tiles.loans();
            tiles.ships();
            tiles.people();
        }
    }
    tiles.all
}

impl<'a> Tiles<'a> {
    /// The roller's own dice and triggers, or the dice of their mob.
    fn sheet(&mut self) {
        let (view, cast) = (self.view, self.cast.clone());
        let Some(roller) = self.hand.who().and_then(|who| cortex::member(&cast, who).ok()) else {
            return;
        };
        for source in own_dice(view, roller) {
            let section = source.set_name(view.position()).map_or("Assets", |set| set);
            let column = column_of(view, &source);
            let is_minor = is_slight_skill(view, &source);
            self.die(section, column, source).is_minor = is_minor;
        }
        let mob = view.cast.mob(&roller).filter(|it| it.role() == Role::Extra && it.is_active());
        mob.for_each(|extra| _ = self.die("Mob", Column::Across, DieSource::Extra(extra.id)));
        self.triggers("Triggers", &Column::Across, roller, roller.id, |it| !is_for_lending(it));
    }

    /// A difficulty goes to the GM with no character, if there is such a side.
    fn gms_dice(&mut self) {
        let (contest, view) = (self.contest, self.view);
        let gm_side = contest.gm_side(view);
        let [actor, defender] = contest.hands.each_ref().map(Hand::who);
        let is_task = defender.is_none() && actor.is_some() && contest.stakes == Stakes::Fresh;
        if Some(self.side) == if is_task { Some(DEFENDER) } else { gm_side } {
            let roller = self.hand.who().and_then(|who| view.cast.get(who));
            self.difficulties(match roller.map(Character::role) {
                None | Some(Role::Minor | Role::Extra) => Column::Across,
                Some(_) => Column::Folded("a difficulty".into()),
            });
        }
        let table = view.position().table;
        let pools = table
            .pools
            .iter()
            .filter(|it| !it.dice.is_empty())
            .map(|it| ("Pools", DieSource::Pool(it.id), it.secret));
        let traits = table.traits.iter().map(|it| ("Scene", DieSource::Scene(it.id), it.secret));
        let side = self.side;
        for (section, source, is_secret) in pools.chain(traits).filter(|_| gm_side == Some(side)) {
            let tile = self.die(section, Column::Across, source);
            if is_secret {
                (tile.emphasis, tile.detail) = (Emphasis::Secret, "secret".into());
            }
        }
    }

    fn difficulties(&mut self, column: Column) {
        for die in Die::ALL {
            self.die("Difficulty", column.clone(), DieSource::Difficulty(die));
        }
    }

    /// What ails the other side. Crew see those of every foe on stage, so that naming one moves
    /// nothing.
    fn complications(&mut self) {
        let view = self.view;
        let is_crew = self.hand.is_crew(view);
        let opponent = self.contest.hands[1 - self.side].who().and_then(|who| view.cast.get(who));
        for bearer in cortex::members(&view.cast).filter(|it| !it.standing.complications.is_empty())
        {
            let is_opponent = opponent.is_some_and(|it| it.rolls_with(&bearer));
            let is_theirs = match bearer.role() {
                Role::Player => false,
                Role::Ship => !is_crew,
                _ => is_crew,
            };
            if !(is_opponent || (is_theirs && bearer.is_here() && bearer.is_active())) {
                continue;
            }
            let whose = format!("{}'s", view.short_name(bearer.name(), bearer.is_player()));
            for it in &bearer.standing.complications {
                let source = DieSource::Complication(bearer.id, it.name.clone());
                let section = if it.kind == HarmKind::Complication {
                    "Their complications"
                } else {
                    "Their stress"
                };
                let tile = self.die(section, Column::Across, source);
                tile.detail = whose.clone();
                if opponent.is_some() && !is_opponent && !bearer.role().is_ship() {
                    tile.emphasis = Emphasis::Faint;
                }
            }
        }
    }

    /// Dice that were lent, so that they can be given back, and their lenders' triggers for that.
    fn loans(&mut self) {
        let view = self.view;
        for item in &self.hand.pool.picks {
            let lender = item.source.owner().filter(|&who| Some(who) != self.hand.who());
            let lender = lender.and_then(|who| cortex::member(&view.cast, who).ok());
            if let Some(lender) = lender.filter(|it| it.role() != Role::Ship) {
                let fold = Column::Folded(self.helpers_line());
                let from = format!("from {}", view.short_name(lender.name(), lender.is_player()));
                self.die("Lent", fold.clone(), item.source.clone()).detail = from;
                self.triggers("Lent", &fold, lender, lender.id, is_for_lending);
            }
        }
    }

    /// The crew's ships lend any of their dice.
    fn ships(&mut self) {
        let Some(user) = self.hand.who().filter(|_| self.hand.is_crew(self.view)) else { return };
        let is_aboard = |it: &Member<'_>| it.role() == Role::Ship && it.is_here() && it.is_active();
        for ship in cortex::members(&self.view.cast).filter(is_aboard) {
            let fold = Column::Folded(format!("{}'s dice", ship.name()));
            for source in own_dice(self.view, ship) {
                self.die(ship.name(), fold.clone(), source);
            }
            self.triggers(ship.name(), &fold, ship, user, |_| true);
            let shown = TileDisplay::new("", fold, ship.name(), None);
            self.all.push(Tile::new(shown, Op::Helper(self.side, ship.id)));
        }
    }

    /// Those who could help on this side, or take it.
    fn people(&mut self) {
        let (side, opponents) = (self.side, self.opponents());
        let lines = [self.helpers_line(), fold_line("against", on_stage(self.view, &opponents))];
        let helpers = self.helpers().into_iter().map(|it| (it, &lines[0], Op::Helper(side, it.id)));
        let opponents = opponents.into_iter().map(|it| (it, &lines[1], Op::Against(it.id)));
        for (character, line, op) in helpers.chain(opponents) {
            let column = Column::Folded(line.clone());
            let mut shown = TileDisplay::new("", column, group_name(character), None);
            shown.emphasis = if character.is_here() { Emphasis::Plain } else { Emphasis::Faint };
            self.all.push(Tile::new(shown, op));
        }
    }

    fn helpers_line(&self) -> String {
        fold_line("help from", on_stage(self.view, &self.helpers()))
    }

    /// The GM with no character has nobody to help: whoever is named there takes the side.
    fn helpers(&self) -> Vec<&'a Character> {
        let is_crew = self.hand.is_crew(self.view);
        let is_vacant = self.side == DEFENDER && self.hand.who().is_none();
        self.others().filter(|it| !is_vacant && it.role().is_open() == is_crew).collect()
    }

    /// One of the actor's own kind is an opponent only once the GM has gone over to this side.
    fn opponents(&self) -> Vec<&'a Character> {
        let is_crew = self.contest.hands[ACTOR].is_crew(self.view);
        let is_vacant = self.side == DEFENDER && self.hand.who().is_none();
        let may_oppose =
            |it: &Character| it.role().is_open() != is_crew || self.contest.focus() == DEFENDER;
        self.others().filter(|it| is_vacant && may_oppose(it)).collect()
    }

    /// Whoever could roll and has no side yet, a mob as one.
    fn others(&self) -> impl Iterator<Item = &'a Character> + use<'a> {
        let cast = &self.view.cast;
        let rollers = self.contest.hands.each_ref().map(|hand| cast.get(hand.who()?));
        let mut groups = std::collections::HashSet::new();
        cast.iter().filter(move |it| {
            can_roll(it)
                && !rollers.iter().flatten().any(|roller| roller.rolls_with(it))
                && groups.insert(it.group())
        })
    }

    /// It shows what it would be rolled at, after steps and triggers.
    fn die(&mut self, section: &str, column: Column, source: DieSource) -> &mut TileDisplay {
        let ticked = self.items.iter().find(|it| it.source == source);
        let item = ticked.cloned().unwrap_or(source.clone().into());
        let dice = dice_of(self.view, &self.cast, &self.hand.pool, &item);
        let die = dice.first().map(|it| it.die);
        let mut shown = TileDisplay::new(section, column, source_name(self.view, &source), die);
        if dice.len() > 1 {
            let sizes = dice.chunk_by(|a, b| a.die == b.die).map(|alike| match alike.len() {
                1 => alike[0].die.to_string(),
                count => format!("{count}{}", alike[0].die),
            });
            shown.die = sizes.collect::<Vec<_>>().join(" ");
        }
        let tile = Tile::new(shown, Op::Take(self.side, source.clone().into()));
        &mut self.all.push_mut(tile.ticked(ticked.is_some(), Op::PutBack(self.side, source))).shown
    }

    /// Rerolls wait until there is something to reroll.
    fn triggers(
        &mut self,
        section: &str,
        column: &Column,
        owner: Member<'_>,
        user: Id,
        fits: fn(&Trigger) -> bool,
    ) {
        let Ok(owner) = cortex::member(&self.view.cast, owner.id) else { return };
        let is_ready = |it: &&Trigger| {
            !it.locked
                && !owner.standing.has_used(&it.name)
                && it
                    .ways(owner.sheet, self.view.rulebook())
                    .iter()
                    .any(|way| way.reroll().is_none())
        };
        for it in owner.sheet.triggers.iter().filter(is_ready).filter(|it| fits(it)) {
            let usage = TriggerUse::new(user, it.name.clone());
            let is_used = self.hand.uses(&usage);
            let mut shown = TileDisplay::new(section, column.clone(), &it.name, None);
            shown.detail =
                trigger_workings(it).or(it.text.as_deref().map(str::to_owned)).unwrap_or_default();
            let tile = Tile::new(shown, Op::Trigger(self.side, usage.clone()));
            self.all.push(tile.ticked(is_used, Op::DropTrigger(self.side, usage)));
        }
    }
}

pub(super) fn can_roll(character: &Character) -> bool {
    let is_at_hand = character.is_here() || (!character.is_player() && character.is_offstage());
    character.is_active() && is_at_hand && character.role() != Role::Ship
}

/// A mob goes by its name without a number.
fn group_name(character: &Character) -> &str {
    if character.is_in_mob() { character.name().stem_and_number().0 } else { character.name() }
}

/// The short names of those who are on stage.
fn on_stage<'a>(view: &'a View, people: &[&'a Character]) -> impl Iterator<Item = &'a str> {
    people.iter().filter(|it| it.is_here()).map(|it| match it.is_in_mob() {
        true => group_name(it),
        false => view.short_name(it.name(), it.is_player()),
    })
}

fn is_for_lending(trigger: &Trigger) -> bool {
    let mut pieces = trigger.does.pieces();
    pieces.any(|it| matches!(it.does, Operation::ChangeUnnamed(UnnamedDie::Lent, _)))
}

/// The first set that everyone has goes on the left, and the others on the right with whatever
/// belongs to them. What players name themselves goes on the left.
fn column_of(view: &View, source: &DieSource) -> Column {
    let Some(name) = source.set_name(view.position()) else { return Column::Left };
    let first = view.rulebook().sets.iter().find(|set| set.is_common());
    match view.rulebook().set(name).filter(|_| !name.is(OTHER_TRAITS)) {
        None => Column::Across,
        Some(set) if let Some(die) = set.untrained.filter(|_| is_folded(view, source)) => {
            Column::Folded(format!("other {} {die}", name.to_lowercase()))
        }
        Some(set) if Some(set) == first || set.hinder => Column::Left,
        Some(set) if set.is_common() || set.with_skills => Column::Right,
        Some(_) => Column::Left,
    }
}

/// A trait of a long list that is only a step above untrained, whatever this roll does to it.
fn is_slight_skill(view: &View, source: &DieSource) -> bool {
    let untrained = long_set(view, source).and_then(|set| set.untrained?.up());
    written(view, source).zip(untrained).is_some_and(|(it, slight)| it.die <= slight)
}

/// A trait of a long list that the sheet, as the view can read it, leaves out.
pub(super) fn is_folded(view: &View, source: &DieSource) -> bool {
    long_set(view, source).is_some() && written(view, source).is_none()
}

fn long_set<'v>(view: &'v View, source: &DieSource) -> Option<&'v TraitSet> {
    source
        .set(view.position())
        .filter(|set| set.untrained.is_some() && set.traits.len() > MOST_UNFOLDED)
}

fn written<'v>(view: &'v View, source: &DieSource) -> Option<&'v Trait> {
    let DieSource::Trait(who, name) = source else { return None };
    cortex::member(&view.cast, *who).ok()?.sheet.find(name)
}

/// The traits and assets that a command could name as this character's, in the order of a sheet.
pub(super) fn own_dice(view: &View, character: Member<'_>) -> Vec<DieSource> {
    let all = owned(view, &character).into_iter().map(|(_, source)| source);
    let mut dice: Vec<DieSource> = all.filter(|source| source.owner().is_some()).collect();
    dice.sort_by_cached_key(|source| {
        let rank = source.set_name(view.position()).map(|set| view.rulebook().rank(set));
        let is_common = source.set(view.position()).is_none_or(TraitSet::is_common);
        let name = is_common.then(|| source_name(view, source).to_owned());
        (rank.is_none(), rank, is_folded(view, source), name)
    });
    dice
}
