//! What a 2400 player can do outside a roll.

use super::{
    Xx24,
    view::phrases::{SHARED_RISK, lent_die},
};
use crate::{
    command::Verb,
    games::xx24::{Action, command as verbs},
    seats::{
        game::GameSeats,
        offers::{Group, Offer, SeatAction, Situation},
    },
    table::{Character, GameState, Id},
};

impl GameSeats for Xx24 {
    fn offers(&self, situation: Situation<'_>, character: &Character) -> Vec<Offer> {
        let view = situation.view;
        let Ok(member) = character.xx24() else { return Vec::new() };
        let offer = |is_possible: bool, label, detail, verb: Verb| {
            Offer::of_form(verb.about.name, label, detail, is_possible.then(|| verb.form(view))?)
        };
        let offers = [
            join(situation, member.id),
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

/// An ally who has heard the risk may share it.
fn join(Situation { campaign, view, pools }: Situation<'_>, helper: Id) -> Option<Offer> {
    let risk = campaign.game.xx24()?.roll.as_ref().filter(|it| it.faces.is_none())?;
    if risk.rollers().any(|who| who == helper) || view.cast.able(helper).is_err() {
        return None;
    }
    let terms = format!("{SHARED_RISK}: {}", view.roll.as_ref()?.caption);
    let form = verbs::ask_aid(helper, view)
        .prompted(|it| it.label = format!("{terms}. Which die?"))
        .map(view, |aid| Action::AddDice(vec![aid], None).into());
    let id = format!("join.{}", pools.roll());
    let label = format!("Lend {} a die", view.short_name(view.cast.get(risk.who)?.name(), true));
    Some(Offer { group: Group::Help, ..Offer::of_form(&id, &label, "", form)? })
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
