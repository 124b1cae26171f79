//! What a player may ask for from their seat.
//!
//! Invariant: an action is refused unless it is named here, and a move of the open roll unless the
//! rules list it for this character now.

mod firefly;
mod xx24;

use crate::rules::{Action, Campaign, Id, MoveKind};

pub(super) fn allows(who: Id, action: &Action, campaign: &Campaign) -> bool {
    campaign.may_act(who)
        && match action {
            Action::All(actions) => match &actions[..] {
                [action, Action::RealDice(roller)] => {
                    *roller == who && allows(who, action, campaign)
                }
                [Action::Firefly(first), then] => {
                    firefly::leads_to(first, then) && allows(who, then, campaign)
                }
                _ => false,
            },
            Action::Firefly(action) => firefly::allows(who, action, campaign),
            Action::Xx24(action) => xx24::allows(who, action, campaign),
            _ => false,
        }
}

/// Whether `who` has a move of this kind that is made for `subject`.
fn has_move(who: Id, kind: MoveKind, subject: Option<Id>, campaign: &Campaign) -> bool {
    campaign.moves_for(who).iter().any(|it| it.kind == kind && it.who.flatten() == subject)
}
