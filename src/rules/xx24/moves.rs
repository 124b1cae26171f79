//! The legal moves of an open 2400 roll.

use super::{Action, MAIMED, Member, Outcome, Risk, Severity, member, members};
use crate::rules::{
    self, Blank, Cast, Id, Move, MoveKind, Name, Next, Part, PartKind, Role, Status,
};

impl Risk {
    pub(in crate::rules) fn moves(&self, cast: &Cast) -> Vec<Move> {
        let mut moves = match self.outcome() {
            None => return self.before_the_dice(cast),
            Some(Outcome::Success) => self.blows(cast),
            Some(_) => self.fates(cast),
        };
        moves.push(Move::new(MoveKind::Settle, None, rules::Action::Settle));
        moves
    }

    /// Whether the consequence is a maiming, which the GM words.
    pub fn maims(&self) -> bool {
        self.severity() == Severity::Death && self.outcome() == Some(Outcome::Setback)
    }

    fn before_the_dice(&self, cast: &Cast) -> Vec<Move> {
        let faces = Next::Faces(
            Blank::new("faces", [], Action::Go),
            self.dice.iter().map(|it| it.die).collect(),
        );
        let rolls = [
            Move::new(MoveKind::Go, None, Action::Go(None)),
            Move::new(MoveKind::RealDice, None, faces),
        ];
        let can_roll = self.rollers().all(|who| cast.able(who).is_ok());
        rolls
            .into_iter()
            .filter(|_| can_roll)
            .chain([Move::new(MoveKind::Withdraw, None, Action::Withdraw)])
            .collect()
    }

    fn fates(&self, cast: &Cast) -> Vec<Move> {
        let each = |kind, wanted: &dyn Fn(Id) -> bool, next: &dyn Fn(Id) -> Next| -> Vec<Move> {
            self.sharers()
                .filter(|&who| wanted(who))
                .map(|who| Move::new(kind, Some(Some(who)), next(who)))
                .collect()
        };
        let suffers = |who| self.consequence(who).is_some();
        let start = if self.maims() { format!("{MAIMED}: ") } else { String::new() };
        let word = |who| {
            Next::Name(
                Blank::new("hindrance", [], move |name| Action::Suffer(who, Some(name))),
                start.clone(),
            )
        };
        let helps_aboard = self.sharers().any(|who| self.ship_would_help(who));
        let sharers = self
            .sharers()
            .filter(|&who| self.break_would_help(who))
            .filter_map(|who| member(cast, who).ok());
        let ships = members(cast)
            .filter(|it| it.role() == Role::Ship && helps_aboard && Some(it.id) != self.against);
        [
            each(MoveKind::Suffer, &|who| !suffers(who), &|who| Action::Suffer(who, None).into()),
            sharers
                .chain(ships)
                .filter_map(|it| {
                    breaking(MoveKind::Break, it.id, PartKind::Item, unbroken_items(it))
                })
                .collect(),
            each(MoveKind::Word, &|_| true, &word),
            each(MoveKind::Spare, &suffers, &|who| Action::Spare(who).into()),
        ]
        .concat()
    }

    /// What a success can do to the opponent.
    fn blows(&self, cast: &Cast) -> Vec<Move> {
        let Some(opponent) = self.target(cast).and_then(|it| member(cast, it).ok()) else {
            return Vec::new();
        };
        let defences = opponent.sheet.defences.iter().filter(|it| !it.broken).map(|it| &it.name);
        let take_out = rules::Action::Status(opponent.id, Status::TakenOut);
        breaking(MoveKind::BreakDefence, opponent.id, PartKind::Defence, defences.collect())
            .into_iter()
            .chain([Move::new(MoveKind::TakeOut, Some(Some(opponent.id)), take_out)])
            .collect()
    }
}

/// Armour first.
fn unbroken_items(owner: Member<'_>) -> Vec<&Name> {
    // A break looks for a defence of that name before an item.
    let is_hidden =
        |name: &Name| owner.sheet.defences.iter().any(|it| it.broken && it.name.is(name));
    let mut items: Vec<_> =
        owner.sheet.items.iter().filter(|it| !it.is_broken() && !is_hidden(&it.name)).collect();
    items.sort_by_key(|it| it.breaks.is_none());
    items.into_iter().map(|it| &it.name).collect()
}

fn breaking(kind: MoveKind, who: Id, of: PartKind, names: Vec<&Name>) -> Option<Move> {
    let parts = names.iter().map(|&name| Part::new(who, of, name.clone()));
    let blank = Blank::new("what breaks", parts, move |it: Part| Action::Break(who, it.name));
    (!names.is_empty()).then(|| Move::new(kind, Some(Some(who)), Next::Part(blank)))
}
