//! Who may advance at the end of a job.

use crate::{
    campaign::view::{View, plural},
    games::xx24::{
        command::{advance, improve},
        members,
    },
    screen::app::{
        components::menu::Item,
        items::{labelled, run},
    },
};

/// Says whether reaching the goal pays.
pub(super) fn reach_goal(view: &View) -> Option<Item> {
    let sign = view.controls.packs.money();
    let pay = view.work().pay_due.map(|pay| format!(", and {}", pay.words(sign)));
    let label = if view.goal.is_some() { "The job is done" } else { "Reward them without a job" };
    labelled(view, 'd', label, advance())
        .map(|it| it.detail(format!("a skill increase each{}", pay.unwrap_or_default())))
}

pub(super) fn to_spend(view: &View) -> Vec<Item> {
    let earners = members(&view.cast).filter(|it| it.is_playing() && it.standing.advances > 0);
    let item = earners.map(|it| {
        let earned = plural(it.standing.advances as usize, "increase", "increases");
        let label = match view.controls.packs.advancement().abilities {
            true => format!("Give {} a skill or an ability", it.name()),
            false => format!("Raise a skill of {}'s", it.name()),
        };
        Item::new(view.controls.numbers.of(it.id), label, run(view, improve().first(it.id)))
            .detail(format!("{earned} to spend"))
    });
    item.collect()
}

/// Once the goal is gone and its increases are in hand, a second press would only pay twice.
pub(super) fn advances(view: &View) -> Vec<Item> {
    let earned = to_spend(view);
    let reached = reach_goal(view).filter(|_| view.goal.is_some() || earned.is_empty());
    reached.into_iter().chain(earned).collect()
}
