//! Tracing effects to their triggers, where a save does not say whose they are.
//!
//! Format 2 named the trigger of only some effects, and never its owner. A journal keeps sheets and
//! effects in separate records, so this cannot be done as they are read.
//!
//! Invariant: an effect that two triggers could equally have left stays tied to neither.

use std::mem::discriminant;

use super::{
    Consequence, Holding, Operation, Piece, Target, Trigger, Which, inquiry::holdings, triggers,
};
use crate::{
    games::cortex::rules::{
        Boost, Duration, Member, Modifier, Play, Rulebook, Source, Stance, boost::UNNAMED_TRIGGER,
        member, members,
    },
    table::{Cast, Id, Name, Result, Role},
};

impl Play<'_, '_> {
    pub(crate) fn trace_effects(&mut self) -> Result {
        let (mut boosts, mut waiting) = (Vec::new(), Vec::new());
        for who in members(self.cast) {
            for (place, boost) in who.standing.boosts.iter().enumerate() {
                boosts.extend(source_of_boost(self.cast, who, boost).map(|it| (who.id, place, it)));
            }
            for (place, piece) in who.standing.waiting.iter().enumerate() {
                let source = source_of_waiting(self.cast, who.id, piece);
                waiting.extend(source.map(|it| (who.id, place, it)));
            }
        }
        for (who, place, source) in boosts {
            self.standing(who)?.boosts[place].source = Some(source);
        }
        for (who, place, source) in waiting {
            self.standing(who)?.waiting[place].source = Some(source);
        }
        for end in [Stance::Stakes, Stance::Raise] {
            let side = self.table.roll.as_mut().and_then(|roll| roll.side_mut(end));
            let Some((user, side)) = side.and_then(|side| Some((side.who?, side))) else {
                continue;
            };
            for piece in &mut side.waiting {
                if let Some(source) = source_of_waiting(self.cast, user, piece) {
                    piece.source = Some(source);
                }
            }
        }
        Ok(())
    }
}

/// `None` if it needs none, or cannot be told. The bearer's own triggers come first.
fn source_of_boost(cast: &Cast, bearer: Member<'_>, boost: &Boost) -> Option<Source> {
    let named = boost.source.as_ref().map(|source| &source.trigger);
    let is_traced = boost.source.as_ref().is_some_and(|source| {
        source.owner.is_some() || bearer.sheet.triggers.iter().any(|it| it.name.is(&source.trigger))
    });
    if is_traced || boost.change == Modifier::Used {
        return None;
    }
    let mut found = Vec::new();
    for owner in members(cast) {
        for trigger in &owner.sheet.triggers {
            if named.is_some_and(|name| !name.is(&trigger.name)) {
                continue;
            }
            let is_its = |piece: &&Piece| {
                reaches(piece, owner, bearer, &boost.name) && leaves(piece, trigger, bearer, boost)
            };
            found.extend(trigger.ways(owner.sheet, Rulebook::firefly()).iter().find_map(|way| {
                let is_price = !way.bars_reuse(way.pieces.iter().find(is_its)?);
                Some(source(trigger, owner, bearer.id, is_price))
            }));
        }
    }
    if found.iter().any(|source| source.owner.is_none()) {
        found.retain(|source| source.owner.is_none());
    }
    only(found)
}

fn source_of_waiting(cast: &Cast, user: Id, waiting: &Consequence) -> Option<Source> {
    if waiting.source.is_some() {
        return None;
    }
    let is_alike = |piece: &Piece| {
        piece.when == waiting.piece.when
            && discriminant(&piece.does) == discriminant(&waiting.piece.does)
    };
    let found = triggers(cast.get(user)?, cast)
        .filter(|(_, trigger)| is_label_of(&waiting.label, trigger))
        .filter(|(_, trigger)| trigger.does.pieces().any(is_alike))
        .filter_map(|(owner, trigger)| {
            Some(source(trigger, member(cast, owner).ok()?, waiting.bearer, true))
        });
    only(found.collect())
}

fn source(trigger: &Trigger, owner: Member<'_>, bearer: Id, is_price: bool) -> Source {
    Source {
        trigger: trigger.name.clone(),
        owner: Some(owner.id).filter(|&id| id != bearer),
        is_secret: !owner.role().is_open(),
        is_price,
    }
}

fn only(mut found: Vec<Source>) -> Option<Source> {
    found.pop().filter(|_| found.is_empty())
}

fn is_label_of(label: &Name, trigger: &Trigger) -> bool {
    label.is(&trigger.name) || label.is(UNNAMED_TRIGGER)
}

/// Whether a piece of `owner`'s can change this die of `bearer`'s. The crew use their ship's
/// triggers, and roll its dice.
fn reaches(piece: &Piece, owner: Member<'_>, bearer: Member<'_>, die: &Name) -> bool {
    let is_own_ship = owner.is_player() && bearer.role() == Role::Ship;
    match piece.whose {
        Target::Anyone => true,
        Target::Ally | Target::Foe | Target::Other => owner.id != bearer.id,
        Target::Ship => owner.id == bearer.id || is_own_ship,
        Target::Own => {
            owner.id == bearer.id
                || owner.role() == Role::Ship && bearer.is_player()
                || is_own_ship && owner.sheet.find(die).is_none()
        }
    }
}

/// Whether applying a piece leaves this boost.
fn leaves(piece: &Piece, trigger: &Trigger, bearer: Member<'_>, boost: &Boost) -> bool {
    use Operation::*;
    let lasts = piece.lasts.unwrap_or_default();
    let has_begun = matches!(lasts, Duration::NextScene | Duration::TwoScenes)
        && boost.lasts == Duration::Scene;
    let is_its_trait = piece.traits().and_then(|it| it.only()).is_some_and(|it| it.is(&boost.name));
    let is_labelled = is_label_of(&boost.name, trigger);
    let is_held = |Holding(kind, which): &Holding| match which {
        Which::Named(name) => name.is(&boost.name),
        _ => holdings(bearer, *kind, Rulebook::firefly())
            .iter()
            .any(|(name, _)| name.is(&boost.name)),
    };
    let is_alike = match (&piece.does, &boost.change) {
        (Change(_, change), left) => is_its_trait && *left == (*change).into(),
        (Become(..), Modifier::Becomes(_)) => is_its_trait,
        (Swap(_, others), Modifier::RolledAs(_)) => others.iter().any(|it| it.is(&boost.name)),
        (ChangeUnnamed(die, change), left) => {
            is_labelled && *left == Modifier::Unnamed(*die, *change)
        }
        (Add(_), Modifier::Joins(_)) => is_labelled || is_its_trait,
        (Twos, Modifier::TwosAreJinxes) => is_labelled,
        (Shift(held, change), left) => is_held(held) && *left == (*change).into(),
        (Resize(held, _), Modifier::Becomes(_))
        | (Ignore(held) | Exploit(held), Modifier::Ignored)
        | (Exploit(held), Modifier::Joins(_)) => is_held(held),
        // A signature asset is given up for the scene.
        (Remove(held), Modifier::Ignored) => return is_held(held),
        _ => false,
    };
    is_alike && (lasts == boost.lasts || has_begun)
}
