//! What a 2400 player can do outside a roll.

use super::Xx24;
use crate::{
    command::Verb,
    games::xx24::{Action, Basis, Risk, command as verbs},
    seats::{
        game::GameSeats,
        offers::{Offer, SeatAction, Situation},
    },
    table::{Character, GameState, Id},
};

pub(super) const SHARED_RISK: &str = "You share the risk";

impl GameSeats for Xx24 {
    fn offers(&self, situation: Situation<'_>, character: &Character) -> Vec<Offer> {
        let view = situation.view;
        let Ok(member) = character.xx24() else { return Vec::new() };
        let offer = |is_possible: bool, label, detail, verb: Verb| {
            Offer::of_form(verb.about.name, label, detail, is_possible.then(|| verb.form(view))?)
        };
        let offers = [
            take_back(situation, member.id),
            offer(true, "Use an ability or a supply", "", verbs::use_up().first(member.id).into()),
            offer(
                member.standing.advances > 0,
                "Advance",
                "Spend a skill increase",
                verbs::improve().first(member.id).into(),
            ),
        ];
        offers.into_iter().flatten().collect()
    }
}

/// The place of the die that `helper` has in someone else's risk, and its name.
pub(super) fn lent_die(risk: &Risk, helper: Id) -> Option<(usize, String)> {
    let place = (0..risk.dice.len()).find(|&place| risk.helper_at(place) == Some(helper))?;
    let lent = &risk.dice[place];
    Some(match &lent.basis {
        Basis::Skill(skill) => (place, format!("{skill} {}", lent.die)),
        _ => (place, format!("a {}", lent.die)),
    })
}

/// A helper who has heard the risk may think better of it.
fn take_back(Situation { campaign, view, .. }: Situation<'_>, helper: Id) -> Option<Offer> {
    let GameState::Xx24(table) = &campaign.game else { return None };
    let risk = table.roll.as_ref().filter(|it| it.faces.is_none())?;
    let (place, die) = lent_die(risk, helper)?;
    let terms = format!("{SHARED_RISK}: {}", view.roll.as_ref()?.caption);
    let action = SeatAction::Act(Action::DropDie(place).into());
    Some(Offer::take_back(view, view.cast.get(risk.who)?, &die, terms, action))
}
