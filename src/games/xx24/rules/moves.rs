//! The legal moves of an open 2400 roll.

use super::{Action, Aid, Consequence, Item, MAIMED, Member, Outcome, Risk, member, members};
use crate::table::{
    self, Cast, Id, Move, MoveKind, Name, Part, PartKind, Role, Status, limits,
    moves::{ask_faces_or_roll, ask_name, ask_part},
};

impl Risk {
    pub(crate) fn moves(&self, cast: &Cast) -> Vec<Move> {
        let mut moves = match self.outcome() {
            None => self.before_the_dice(cast),
            Some(Outcome::Success) => self.blows(cast),
            Some(_) => self.fates(cast),
        };
        moves.extend(self.sharers().filter_map(|who| using_an_ability(member(cast, who).ok()?)));
        let settle = Move::new(MoveKind::Settle, None, table::Action::Settle);
        moves.extend(self.outcome().map(|_| settle));
        moves
    }

    /// Whether the consequence is a maiming, which the GM words.
    pub fn maims(&self) -> bool {
        let usual = self.outcome().and_then(|outcome| self.severity().consequence(outcome));
        matches!(usual, Some(Consequence::Hindrance(name)) if name.is(MAIMED))
    }

    fn before_the_dice(&self, cast: &Cast) -> Vec<Move> {
        let dice: Vec<_> = self.dice.iter().map(|it| it.die).collect();
        let faces = move || ask_faces_or_roll(&dice).then(Action::Go);
        let rolls = [
            Move::new(MoveKind::Go, None, Action::Go(None)),
            Move::asking(MoveKind::RealDice, None, faces),
        ];
        let can_roll = self.rollers().all(|who| cast.able(who).is_ok());
        rolls
            .into_iter()
            .chain(self.adding_a_pack_die(cast))
            .filter(|_| can_roll)
            .chain([Move::new(MoveKind::Withdraw, None, Action::Withdraw)])
            .collect()
    }

    fn adding_a_pack_die(&self, cast: &Cast) -> Option<Move> {
        let held = member(cast, self.who).ok()?.standing.dice.iter().map(|it| &it.name);
        let left = held.filter(|it| self.dice.len() < limits::POOL && !self.has_pack_die(it));
        let parts = left.map(|it| Part::new(self.who, PartKind::Asset, it.clone()));
        let add = |it: Part| Action::AddDice(vec![Aid::PackDie(it.name)], None);
        picking(MoveKind::PackDie, self.who, "die", parts.collect(), add)
    }

    fn fates(&self, cast: &Cast) -> Vec<Move> {
        let suffers = |who: &Id| self.consequence(*who).is_some();
        let suffer = |who| Move::new(MoveKind::Suffer, Some(Some(who)), Action::Suffer(who, None));
        let spare = |who| Move::new(MoveKind::Spare, Some(Some(who)), Action::Spare(who));
        let word = |who| {
            let start = if self.maims() { format!("{MAIMED}: ") } else { String::new() };
            let take = move |name| Action::Suffer(who, Some(name));
            Move::asking(MoveKind::Word, Some(Some(who)), move || {
                ask_name("hindrance", []).starting(&start).then(take)
            })
        };
        let helps_aboard = self.sharers().any(|who| self.ship_would_help(who));
        let sharers = self.sharers().filter_map(|who| member(cast, who).ok());
        let ships = members(cast)
            .filter(|it| it.role() == Role::Ship && helps_aboard && Some(it.id) != self.against);
        [
            self.sharers().filter(|who| !suffers(who)).map(suffer).collect::<Vec<_>>(),
            sharers
                .chain(ships)
                .filter_map(|owner| {
                    let would_help = |item: &&Item| {
                        owner.role() == Role::Ship
                            || self.break_would_help(owner.id, item.is_harmless())
                    };
                    let items = usable_items(owner).into_iter().filter(would_help);
                    let mut parts = self::parts(owner.id, PartKind::Item, items.map(|it| &it.name));
                    if owner.role() == Role::Ship
                        && self.sharers().any(|it| self.break_would_help(it, false))
                    {
                        parts.extend(self::parts(
                            owner.id,
                            PartKind::Trait,
                            working_functions(owner),
                        ));
                    }
                    breaking(MoveKind::Break, owner.id, parts)
                })
                .collect(),
            self.sharers().map(word).collect(),
            self.sharers().filter(suffers).map(spare).collect(),
        ]
        .concat()
    }

    /// What a success can do to the opponent.
    fn blows(&self, cast: &Cast) -> Vec<Move> {
        let Some(opponent) = self.target(cast).and_then(|it| member(cast, it).ok()) else {
            return Vec::new();
        };
        let defences = opponent.sheet.defences.iter().filter(|it| !it.broken).map(|it| &it.name);
        let take_out = table::Action::Status(opponent.id, Status::TakenOut);
        breaking(
            MoveKind::BreakDefence,
            opponent.id,
            parts(opponent.id, PartKind::Defence, defences),
        )
        .into_iter()
        .chain([Move::new(MoveKind::TakeOut, Some(Some(opponent.id)), take_out)])
        .collect()
    }
}

/// What is harmless first, and then armour.
fn usable_items(owner: Member<'_>) -> Vec<&Item> {
    // A break looks for a defence of that name before an item.
    let is_hidden =
        |name: &Name| owner.sheet.defences.iter().any(|it| it.broken && it.name.is(name));
    let mut items: Vec<_> =
        owner.sheet.items.iter().filter(|it| it.is_usable() && !is_hidden(&it.name)).collect();
    items.sort_by_key(|it| (!it.is_harmless(), it.breaks.is_none()));
    items
}

/// A break looks for a defence or an item of that name before a function.
fn working_functions(ship: Member<'_>) -> impl Iterator<Item = &Name> {
    let is_hidden = move |name: &Name| {
        ship.sheet.item(name).is_some() || ship.sheet.defences.iter().any(|it| it.name.is(name))
    };
    ship.sheet
        .functions
        .iter()
        .filter(move |it| !it.broken && !is_hidden(&it.name))
        .map(|it| &it.name)
}

fn using_an_ability(owner: Member<'_>) -> Option<Move> {
    let (who, abilities) = (owner.id, owner.sheet.abilities.iter());
    let ready = abilities.filter(|it| owner.is_active() && it.uses_left() != Some(0));
    let parts = parts(who, PartKind::Trigger, ready.map(|it| &it.name));
    picking(MoveKind::Ability, who, "ability", parts, move |it| Action::Use(who, it.name))
}

fn breaking(kind: MoveKind, who: Id, parts: Vec<Part>) -> Option<Move> {
    picking(kind, who, "what breaks", parts, move |it| Action::Break(who, it.name))
}

fn picking(
    kind: MoveKind,
    who: Id,
    label: &'static str,
    parts: Vec<Part>,
    action: impl Fn(Part) -> Action + Copy + Send + Sync + 'static,
) -> Option<Move> {
    parts.first()?;
    Some(Move::asking(kind, Some(Some(who)), move || ask_part(label, parts.clone()).then(action)))
}

fn parts<'a>(who: Id, kind: PartKind, names: impl IntoIterator<Item = &'a Name>) -> Vec<Part> {
    names.into_iter().map(|name| Part::new(who, kind, name.clone())).collect()
}
