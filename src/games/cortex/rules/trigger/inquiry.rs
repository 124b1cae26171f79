//! What a trigger leaves open, and whether the answers will do.
//!
//! Invariant: [`Inquiry::consequences`] both guards a trigger's use and decides whether it is
//! offered.

mod futility;
mod resolution;

use super::{
    Answers, Consequence, Holding, HoldingKind, Mention, Missing, Operation, Piece, Reroll, Size,
    Slot, Target, Timing, Traits, Trigger, TriggerUse, Way, Which,
};
use crate::{
    games::cortex::rules::{
        DieChange, EffectChange, HarmKind, Member, Position, Refusal, Rulebook, Shown, Side,
        Source, Stance, State, boost::UNNAMED_TRIGGER, member,
    },
    table::{self, Cast, Character, Die, HouseRules, Id, Name, Result, Role},
};

/// One trigger in one user's hands. It owns the little of the table that it needs, so that a
/// form can keep it.
pub struct Inquiry {
    pub user: Id,
    pub owner: Id,
    pub trigger: Trigger,
    pub ways: Vec<Way>,
    cast: Cast,
    table: State,
    house: HouseRules,
    is_on_credit: bool,
}

impl Inquiry {
    pub fn new(position: Position<'_>, usage: &TriggerUse) -> Result<Self> {
        let Position { table, cast, house, .. } = position;
        let user = cast.find(usage.who)?;
        let missing = || table::Refusal::NotOnSheet { who: user.id, name: usage.name.clone() };
        let found = triggers(user, cast).find(|(_, it)| it.name.is(&usage.name));
        let (owner, trigger) = found.ok_or_else(missing)?;
        let ways = trigger.ways(member(cast, owner)?.sheet, position.book());
        let asks =
            ways.iter().flat_map(|it| &it.pieces).flat_map(Piece::targets).any(Target::is_asked);
        let rollers: Vec<Id> = table.roll.iter().flat_map(|it| it.ids()).collect();
        let matters = |it: &&Character| {
            [Some(user.id), usage.answers.whom].contains(&Some(it.id))
                || it.role().is_ship()
                || rollers.contains(&it.id)
                || (asks && it.is_here())
        };
        Ok(Self {
            user: user.id,
            owner,
            trigger: trigger.clone(),
            ways,
            cast: cast.iter().filter(matters).cloned().collect(),
            table: State {
                bank: table.bank,
                roll: table.roll.clone(),
                pools: table.pools.clone(),
                ..table.bare()
            },
            house: house.clone(),
            is_on_credit: false,
        })
    }

    /// For a roll that is still being put together, whose own dice may earn the points.
    pub fn ahead(position: Position<'_>, usage: &TriggerUse) -> Result<Self> {
        let position = Position { table: &position.table.bare(), ..position };
        Ok(Self { is_on_credit: true, ..Self::new(position, usage)? })
    }

    pub fn way(&self, answers: &Answers) -> Result<&Way> {
        let place = answers.way.or((self.ways.len() == 1).then_some(0));
        let unanswered = || self.unanswered(Missing::Way(self.ways.clone()));
        place.and_then(|it| self.ways.get(it)).ok_or_else(unanswered)
    }

    pub fn missing(&self, answers: &Answers) -> Result<Option<Missing>> {
        let Ok(way) = self.way(answers) else { return Ok(Some(Missing::Way(self.ways.clone()))) };
        if answers.whom.is_none()
            && let Some(candidates) = self.candidates(way)?
        {
            return Ok(Some(Missing::Whom(candidates)));
        }
        let mut optional = None;
        for (piece, mention) in first_mentions(way) {
            let &Holding(kind, Which::Asked(slot)) = mention.holding else { continue };
            if answers.names.contains_key(&slot) {
                continue;
            }
            let bearer = self.keeper(mention.whose, mention.holding, answers)?;
            if !mention.is_new {
                let among = choices(member(&self.cast, bearer)?, kind, slot, self.book());
                // A delayed piece may never happen, so its lack of a target refuses the trigger
                // only if the piece was chosen.
                let is_chosen = way.chosen().any(|it| it == piece);
                if among.is_empty() && piece.when != Timing::Now && !is_chosen {
                    continue;
                }
                return Ok(Some(Missing::Pick { slot, kind, bearer, among }));
            }
            if kind == HoldingKind::Stress {
                return Ok(Some(Missing::Pick {
                    slot,
                    kind,
                    bearer,
                    among: self.book().stress.clone(),
                }));
            }
            let usual = usual_name(piece, answers);
            let is_needed = usual.is_none();
            let missing = Missing::Name { slot, kind, bearer, usual };
            if is_needed {
                return Ok(Some(missing));
            }
            optional = optional.or(Some(missing));
        }
        Ok(optional)
    }

    /// What using it comes to, with every name and die filled in.
    pub fn consequences(&self, answers: &Answers) -> Result<Vec<Consequence>> {
        self.is_ready()?;
        match self.missing(answers)? {
            None | Some(Missing::Name { usual: Some(_), .. }) => {}
            Some(Missing::Pick { kind, bearer, among, .. }) if among.is_empty() => {
                return Err(Refusal::NothingHeld { who: bearer, kind }.into());
            }
            Some(missing) => return Err(self.unanswered(missing)),
        }
        let way = self.way(answers)?;
        self.check_side(way, answers)?;
        self.rerolled(way, answers)?;
        if way.now().any(|it| it.does == Operation::Keep) {
            self.can_keep()?;
        }
        let is_for_open_roll = !way.now().any(Piece::changes_pool);
        if let Ok(end) = self.position().end_of(Some(self.user))
            && is_for_open_roll
        {
            for piece in way.now() {
                match piece.does {
                    Operation::Effect(EffectChange::Another) => {
                        self.position().can_keep_another_effect(end)?
                    }
                    Operation::Effect(_) => _ = self.position().can_improve(end)?,
                    _ => {}
                }
            }
        }
        if way.points() > 0 || way.earns() {
            self.position().has_purse(Some(self.user))?;
        }
        if !self.is_on_credit {
            self.position().can_pay(Some(self.user), way.points() + way.points_to_come())?;
        }
        for (piece, it) in first_mentions(way).into_iter().filter(|(_, it)| !it.is_new) {
            let is_picked =
                matches!(it.holding.1, Which::Asked(slot) if answers.names.contains_key(&slot));
            if piece.when == Timing::Now || is_picked {
                self.held(it.whose, it.holding, answers)?;
            }
        }
        let mut answers = answers.clone();
        for piece in &way.pieces {
            if let Operation::Transfer { to: Holding(_, Which::Asked(slot)), .. } = piece.does
                && let Some(usual) = usual_name(piece, &answers)
            {
                answers.names.entry(slot).or_insert(usual);
            }
        }
        let all = way.pieces.iter().map(|it| self.consequence(it, way, &answers));
        let all = all.collect::<Result<Vec<_>>>()?;
        self.check_worth(way, &all)?;
        Ok(all)
    }

    fn can_keep(&self) -> Result {
        let position = self.position();
        let end = position.end_of(Some(self.user))?;
        position.is_unshared(end)?;
        position.can_improve(end)?.next_face()?.ok_or(Refusal::FacesUnknown)?;
        Ok(())
    }

    pub(super) fn is_ready(&self) -> Result {
        self.cast.able_here(self.user)?;
        let standing = member(&self.cast, self.owner)?.standing;
        if let Some(on) = self.trigger.on.as_ref().filter(|on| standing.has_shut_down(on)) {
            return Err(Refusal::GivenUp(on.clone()).into());
        }
        let is_used = standing.has_used(&self.trigger.name);
        match self.trigger.does.once_per {
            _ if self.trigger.locked => Err(Refusal::Locked.into()),
            Some(span) if is_used => Err(Refusal::UsedUp(span).into()),
            _ => Ok(()),
        }
    }

    /// The side whose dice this way rolls again, if it does and may.
    pub(super) fn rerolled(&self, way: &Way, answers: &Answers) -> Result<Option<(Stance, &Side)>> {
        let Some((what, whose)) = way.reroll() else { return Ok(None) };
        let roller = if whose.is_asked() { self.person(whose, answers)? } else { self.user };
        let position = self.position();
        let end = position.end_of(Some(roller))?;
        position.is_unshared(end)?;
        // A free reroll is not spending, so it may still save a botch.
        let side =
            if way.points() > 0 { position.can_improve(end) } else { position.can_change(end) }?;
        match (what.up_to(), &side.shown) {
            (_, Shown::Called(_)) if what != Reroll::Pool => Err(Refusal::FacesUnknown.into()),
            (Some(most), Shown::Faces(faces)) if faces.iter().all(|&it| it > most) => {
                Err(Refusal::NoOnes.into())
            }
            _ if what != Reroll::Die || answers.die.is_some() => {
                side.can_reroll(answers.die.filter(|_| what == Reroll::Die))?;
                Ok(Some((end, side)))
            }
            (_, Shown::Faces(faces)) if (0..faces.len()).all(|it| side.is_bought(it)) => {
                Err(Refusal::RerollsBoughtJinx.into())
            }
            _ => Ok(Some((end, side))),
        }
    }

    pub(super) fn cast(&self) -> &Cast {
        &self.cast
    }

    pub(super) fn book(&self) -> &Rulebook {
        self.table.rulebook()
    }

    fn position(&self) -> Position<'_> {
        Position { table: &self.table, cast: &self.cast, house: &self.house }
    }

    fn unanswered(&self, missing: Missing) -> table::Refusal {
        Refusal::Unanswered(Box::new(missing)).into()
    }

    /// Whom a way could be for, if it has to ask.
    fn candidates(&self, way: &Way) -> Result<Option<Vec<Id>>> {
        let user = self.cast.find(self.user)?;
        let mut targets = way.pieces.iter().flat_map(Piece::targets);
        let Some(target) = targets.find(|it| it.is_asked()) else {
            let ships: Vec<Id> = self.ships().collect();
            let is_for_ship = way.pieces.iter().any(|piece| {
                piece.targets().any(|it| it == Target::Ship)
                    || piece
                        .traits()
                        .and_then(Traits::only)
                        .is_some_and(|name| self.book().is_ship_trait(name))
            });
            return Ok((is_for_ship && ships.len() > 1).then_some(ships));
        };
        let fits = |it: &&Character| {
            it.is_here()
                && (it.id != user.id || target == Target::Anyone)
                && self.is_on_side(it, target)
                && !(user.is_player() && it.profile.hidden)
        };
        Ok(Some(self.cast.iter().filter(fits).map(|it| it.id).collect()))
    }

    /// One of the user's own side is an opponent only across the open roll.
    fn is_on_side(&self, whom: &Character, target: Target) -> bool {
        let is_open = |who| self.cast.get(who).is_some_and(|it| it.role().is_open());
        let is_ally = is_open(whom.id) == is_open(self.user);
        let is_across = self.table.roll.as_ref().is_some_and(|roll| {
            let raises = |who| roll.raise.as_ref().map_or(who == self.user, |it| it.rolls_for(who));
            (roll.stakes.rolls_for(whom.id) && raises(self.user))
                || (roll.stakes.rolls_for(self.user) && raises(whom.id))
        });
        match target {
            Target::Foe => !is_ally || is_across,
            Target::Ally => is_ally,
            _ => true,
        }
    }

    fn check_side(&self, way: &Way, answers: &Answers) -> Result {
        let target = way.pieces.iter().flat_map(Piece::targets).find(|it| it.is_asked());
        // Who is across the roll is known only when the trigger is used.
        let whom = answers.whom.filter(|&who| who != self.user && !self.is_on_credit);
        match (whom, target) {
            (Some(who), Some(target)) if !self.is_on_side(self.cast.find(who)?, target) => {
                Err(Refusal::WrongSide { who, is_for_foe: target == Target::Foe }.into())
            }
            _ => Ok(()),
        }
    }

    /// The trigger's own ship, or else those on the user's side.
    fn ships(&self) -> impl Iterator<Item = Id> {
        let is_ships = self.cast.get(self.owner).is_some_and(|it| it.role().is_ship());
        let role = if self.cast.is_player(self.user) { Role::Ship } else { Role::GmShip };
        let fits = move |it: &&Character| {
            if is_ships { it.id == self.owner } else { it.role() == role && it.is_here() }
        };
        self.cast.iter().filter(fits).map(|it| it.id)
    }
}

/// What may be picked for a slot.
fn choices(bearer: Member<'_>, kind: HoldingKind, slot: Slot, book: &Rulebook) -> Vec<Name> {
    let fits = |name: &Name| {
        let is_signature = bearer
            .sheet
            .find(name)
            .is_some_and(|it| book.set(&it.set).is_some_and(|set| set.assets));
        (is_signature || slot != Slot::Signature) && !bearer.standing.has_given_up(name)
    };
    holdings(bearer, kind, book).into_iter().map(|it| it.0).filter(fits).collect()
}

/// A character's complications, their sizes of hero die, or their assets and then their signature
/// assets.
pub(super) fn holdings(bearer: Member<'_>, kind: HoldingKind, book: &Rulebook) -> Vec<(Name, Die)> {
    if kind == HoldingKind::Hero {
        let banked = Die::ALL.into_iter().filter(|it| bearer.standing.hero_dice.contains(it));
        return banked
            .filter_map(|it| Some((Name::new(&format!("hero {it}")).ok()?, it)))
            .collect();
    }
    if let HoldingKind::Complication | HoldingKind::Stress = kind {
        let kind =
            if kind == HoldingKind::Stress { HarmKind::Stress } else { HarmKind::Complication };
        return bearer.standing.harms(kind).map(|it| (it.name.clone(), it.die)).collect();
    }
    let sets = book.sets.iter().filter(|set| set.assets);
    let signatures =
        sets.flat_map(|set| bearer.sheet.in_set(&set.name)).map(|it| (it.name.clone(), it.die));
    bearer.standing.assets.iter().map(|it| (it.name.clone(), it.die)).chain(signatures).collect()
}

/// Where each holding first comes up, which decides whether it has to be there already.
fn first_mentions(way: &Way) -> Vec<(&Piece, Mention<'_>)> {
    let mut firsts: Vec<(&Piece, Mention<'_>)> = Vec::new();
    for piece in &way.pieces {
        for mention in piece.mentions() {
            if firsts.iter().all(|(_, it)| it.holding != mention.holding) {
                firsts.push((piece, mention));
            }
        }
    }
    firsts
}

fn answered(Holding(kind, which): &Holding, answers: &Answers) -> Holding {
    let name = if let Which::Asked(slot) = which { answers.names.get(slot) } else { None };
    Holding(*kind, name.cloned().map_or_else(|| which.clone(), Which::Named))
}

/// What turns into another kind of thing keeps its name, unless it is given one.
fn usual_name(piece: &Piece, answers: &Answers) -> Option<Name> {
    let Operation::Transfer { from, to, .. } = &piece.does else { return None };
    match answered(from, answers) {
        Holding(kind, Which::Named(name)) if kind != to.0 => Some(name),
        _ => None,
    }
}

/// The triggers that `user` can call on, each with its owner: their own, then for crew those of the
/// crew's ships.
pub fn triggers<'a>(
    user: &'a Character,
    cast: &'a Cast,
) -> impl Iterator<Item = (Id, &'a Trigger)> {
    let ships =
        cast.iter().filter(|it| user.is_player() && it.role() == Role::Ship && it.is_active());
    [user]
        .into_iter()
        .chain(ships)
        .filter_map(|owner| owner.cortex().ok())
        .flat_map(|owner| owner.sheet.triggers.iter().map(move |it| (owner.id, it)))
}
