//! What one piece of a trigger comes to, once its questions are answered: on whom, on what, and
//! of what size.

use super::*;

impl Inquiry {
    pub(super) fn person(&self, target: Target, answers: &Answers) -> Result<Id> {
        match (target, answers.whom) {
            (Target::Own, _) => Ok(self.user),
            (Target::Ship, whom) => {
                let named = self.ships().find(|&it| Some(it) == whom);
                Ok(named.or(self.ships().next()).ok_or(Refusal::NoShip)?)
            }
            (_, Some(whom)) if whom != self.user || target == Target::Anyone => {
                self.cast.find(whom).map(|it| it.id)
            }
            _ => Err(Refusal::ForSomeoneElse { who: self.user }.into()),
        }
    }

    /// Whose trait this is. A ship's trigger may name the ship's or the user's, and so may theirs.
    pub(super) fn roller(&self, target: Target, name: &Name, answers: &Answers) -> Result<Id> {
        match target {
            Target::Own if member(&self.cast, self.owner)?.sheet.find(name).is_some() => {
                Ok(self.owner)
            }
            Target::Own if self.book().is_ship_trait(name) => self.person(Target::Ship, answers),
            _ => self.person(target, answers),
        }
    }

    /// Whose holding this is. A ship bears the wear of its own triggers, and what is gained is the
    /// user's.
    pub(super) fn keeper(
        &self,
        target: Target,
        holding: &Holding,
        answers: &Answers,
    ) -> Result<Id> {
        let is_signature = |name: &Name| {
            member(&self.cast, self.owner).is_ok_and(|it| it.sheet.find(name).is_some())
        };
        match (target, holding) {
            (Target::Own, Holding(HoldingKind::Complication, _)) => Ok(self.owner),
            (Target::Own, Holding(_, Which::Named(name))) if is_signature(name) => Ok(self.owner),
            _ => self.person(target, answers),
        }
    }

    /// The die of a holding that has to be there; of the first, where it is all of them.
    pub(super) fn held(&self, target: Target, holding: &Holding, answers: &Answers) -> Result<Die> {
        let (who, Holding(kind, which)) =
            (self.keeper(target, holding, answers)?, answered(holding, answers));
        let bearer = member(&self.cast, who)?;
        let all = holdings(bearer, kind, self.book());
        match which {
            Which::Named(name) if bearer.standing.has_given_up(&name) => {
                Err(Refusal::GivenUp(name).into())
            }
            Which::Named(name) => match all.iter().find(|it| it.0.is(&name)) {
                Some(&(_, die)) => Ok(die),
                None => Err(crate::table::Refusal::NotOnSheet { who, name }),
            },
            _ => Ok(all.first().ok_or(Refusal::NothingHeld { who, kind })?.1),
        }
    }

    pub(super) fn rating(&self, who: Id, name: &Name) -> Result<Die> {
        let listed = member(&self.cast, who)?.sheet.find(name).map(|it| it.die);
        Ok(listed.or_else(|| self.book().untrained(name).map(|it| it.die)).unwrap_or(Die::D4))
    }

    pub(super) fn size(&self, size: &Size, way: &Way, answers: &Answers) -> Result<Size> {
        Ok(Size::Die(match size {
            Size::Of(traits) if let Some(name) = traits.only() => {
                self.rating(self.roller(Target::Own, name, answers)?, name)?
            }
            Size::Like(whose, model) => {
                // What this same trigger makes is not there yet to be measured.
                let made = way.pieces.iter().find_map(|it| match &it.does {
                    Operation::Make(it, size) if it == model => Some(size),
                    _ => None,
                });
                let held = self.held(*whose, model, answers);
                match made {
                    Some(size @ (Size::Die(_) | Size::Of(_))) => {
                        return self.size(size, way, answers);
                    }
                    Some(Size::Usual) => held.unwrap_or(Die::D6),
                    _ => held?,
                }
            }
            _ => return Ok(size.clone()),
        }))
    }

    pub(super) fn consequence(
        &self,
        piece: &Piece,
        way: &Way,
        answers: &Answers,
    ) -> Result<Consequence> {
        use Operation::*;
        let named = piece.traits().and_then(Traits::only);
        let size = |size| self.size(size, way, answers);
        let filled = |holding| answered(holding, answers);
        let does = match &piece.does {
            Hero(it) => Hero(size(it)?),
            Add(it) => Add(size(it)?),
            Make(it, made) => Make(filled(it), size(made)?),
            Shift(it, change) => Shift(filled(it), *change),
            Resize(it, die) => match (filled(it), self.held(piece.whose, it, answers)) {
                (Holding(kind, Which::Named(name)), Ok(now)) => {
                    let die = stepped_to(*die, now, &name, piece, way)?;
                    Resize(Holding(kind, Which::Named(name)), die)
                }
                (it, _) => Resize(it, *die),
            },
            Become(traits, die) if let Some(name) = named => {
                let now = self.rating(self.roller(piece.whose, name, answers)?, name)?;
                Become(traits.clone(), stepped_to(*die, now, name, piece, way)?)
            }
            Remove(it) => Remove(filled(it)),
            Ignore(it) => Ignore(filled(it)),
            Exploit(it) => Exploit(filled(it)),
            Transfer { from, to, bearer } => {
                Transfer { from: filled(from), to: filled(to), bearer: *bearer }
            }
            other => other.clone(),
        };
        let (mut recipient, whose) = (None, piece.whose);
        let bearer = match (&piece.does, named) {
            (Change(..) | Become(..) | ShutDown(_), Some(name)) => {
                self.roller(whose, name, answers)?
            }
            (Swap(_, others), _) if let Some(name) = others.first() => {
                self.roller(whose, name, answers)?
            }
            (Transfer { from, to, bearer }, _) => {
                recipient = Some(self.keeper(*bearer, to, answers)?);
                self.keeper(whose, from, answers)?
            }
            (
                Make(it, _) | Shift(it, _) | Resize(it, _) | Remove(it) | Ignore(it) | Exploit(it),
                _,
            ) => self.keeper(whose, it, answers)?,
            _ => self.person(whose, answers)?,
        };
        if matches!(does, Gain(_) | Hero(_)) && whose != Target::Own {
            self.position().has_purse(Some(bearer))?;
        }
        // A delayed piece is stored on a sheet that players may read.
        let is_hidden =
            |who: Id| who != self.user && self.cast.get(who).is_some_and(|it| it.profile.hidden);
        if piece.when != Timing::Now
            && self.cast.is_player(self.user)
            && recipient.into_iter().chain([bearer]).any(is_hidden)
        {
            return Err(Refusal::WaitsOnHidden.into());
        }
        // Players may come to read the label, and a GM character's triggers are not for them.
        let is_open = self.cast.find(self.user)?.role().is_open();
        let own = if is_open { self.trigger.name.clone() } else { Name::fixed(UNNAMED_TRIGGER) };
        let label = named.filter(|_| matches!(does, Add(_))).cloned().unwrap_or(own);
        let source = Some(Source {
            trigger: self.trigger.name.clone(),
            owner: Some(self.owner).filter(|&it| it != bearer),
            is_secret: !is_open,
            is_price: !way.bars_reuse(piece),
        });
        Ok(Consequence { label, bearer, recipient, piece: Piece { does, ..piece.clone() }, source })
    }
}

/// The size that a die ends at. One that is past it already stays, and is no use if that is all
/// that the trigger does.
fn stepped_to(die: Die, now: Die, name: &Name, piece: &Piece, way: &Way) -> Result<Die> {
    let die = match piece.only {
        None => return Ok(die),
        Some(DieChange::Back) => die.min(now),
        Some(_) => die.max(now),
    };
    let is_all = way.pieces.iter().all(|it| it == piece || it.is_cost());
    if die == now && is_all { Err(Refusal::CannotStep(name.clone()).into()) } else { Ok(die) }
}
