//! Who may advance at the end of a job.

use crate::{
    app::{
        components::menu::Item,
        items::{labelled, run},
    },
    command::xx24::{advance, improve},
    rules::xx24::members,
    view::{View, plural},
};

/// Says whether reaching the goal pays.
pub(super) fn reach_goal(view: &View) -> Option<Item> {
    let sign = view.controls.packs.money();
    let pay = view.controls.work.pay_due.map(|pay| format!("pays {} each", pay.words(sign)));
    labelled(view, 'a', "The team reached its goal", advance())
        .map(|it| it.detail(pay.unwrap_or("pays no credits".into())))
}

pub(super) fn advances(view: &View) -> Vec<Item> {
    // Once the goal is gone and its increases are in hand, a second press would only pay twice.
    let has_earned = members(&view.cast).any(|it| it.is_playing() && it.standing.advances > 0);
    let reached = reach_goal(view).filter(|_| view.goal.is_some() || !has_earned);
    let team = members(&view.cast).filter(|it| it.is_playing()).map(|it| {
        let earned = plural(it.standing.advances as usize, "skill increase", "skill increases");
        Item::new(view.controls.hotkeys.of(it.id), &**it.name(), run(view, improve().first(it.id)))
            .detail(format!("{earned} to spend"))
    });
    reached.into_iter().chain(team).collect()
}
