//! Jobs: finding one, finishing it, and the skill increases that it earns.

use super::advances::{reach_goal, to_spend};
use crate::{
    campaign::view::{View, sheet},
    command::{Form, Verb, people},
    games::xx24::{Action, command as verbs},
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        display::Paragraph,
        items::{asking, fitting, labelled, numbered, run_as},
    },
};

/// Whatever comes next is first, so that Enter does it.
pub(super) fn jobs(view: &View) -> Menu {
    let (packs, offers) = (&view.controls.packs, &view.work().offers);
    let pay = packs.has_money().then(|| packs.usual_pay().words(packs.money()));
    let pay = pay.map(|pay| format!(" It pays {pay} each.")).unwrap_or_default();
    let goal = view.goal.as_deref();
    let mut intro = Vec::from_iter(goal.map(|it| Paragraph::Definition("Goal".into(), it.into())));
    let twist = view.gm_only.twist.iter().map(|twist| format!("{twist} (secret)"));
    intro.extend(twist.map(|twist| Paragraph::Definition("Twist".into(), twist)));
    for (place, job) in offers.iter().enumerate() {
        let words = format!("{}.{pay}", job.words);
        intro.push(Paragraph::Definition(format!("Job {}", place + 1), words));
        let twist = job.twist.iter().map(|it| format!("{it} (secret)"));
        intro.extend(twist.map(|it| Paragraph::Definition("Twist".into(), it)));
    }
    let mut items = numbered(offers.iter().enumerate().map(|(place, job)| {
        Item::new(None, "Take this job", Intent::submit(Action::TakeJob(place, None)))
            .detail(&*job.task)
    }));
    items.extend(reach_goal(view).filter(|_| goal.is_some()));
    items.extend(to_spend(view).into_iter().map(|mut it| {
        it.listed.key.take_if(|_| !offers.is_empty());
        it
    }));
    let reword = run_as(view, "The team's goal", verbs::goal(), goal.unwrap_or_default());
    items.extend(fitting([
        labelled(view, 'l', "Look for work", verbs::job().first(None))
            .filter(|_| offers.is_empty()),
        look_again(view).filter(|_| !offers.is_empty()),
        labelled(view, 't', "Take a job for other pay", verbs::take())
            .filter(|_| packs.has_money()),
        Some(Item::new(
            'g',
            if goal.is_some() { "Change the goal" } else { "Write a goal of your own" },
            reword,
        )),
        labelled(view, 'p', "Pay the team", verbs::pay()).filter(|_| packs.has_money()),
    ]));
    Menu { intro, ..Menu::new("Jobs", items) }
}

/// What follows a search.
pub(super) fn found(view: &View) -> Menu {
    if !view.work().offers.is_empty() {
        return jobs(view);
    }
    let owe = labelled(view, 'o', "Owe someone, to get in on a job", verbs::owe());
    Menu::new("There is no work to be found", fitting([owe, look_again(view)]))
}

/// What follows a goal that paid nothing.
pub(super) fn unpaid(view: &View) -> Menu {
    let packs = &view.controls.packs;
    let usual = format!("Pay {} each", packs.usual_pay().words(packs.money()));
    let items = fitting([
        Some(Item::new('n', "Leave it unpaid", Intent::Nothing)),
        Some(Item::new('y', usual, Intent::submit(Action::PayTeam(None, None)))),
        labelled(view, 'p', "Pay another sum", verbs::pay()),
    ]);
    let said =
        "Everyone has a skill increase, which j spends. This goal pays no credits, unless you say.";
    Menu { intro: vec![Paragraph::Text(said.into())], ..Menu::new("The goal is reached", items) }
}

fn look_again(view: &View) -> Option<Item> {
    let Some(price) = view.controls.packs.price(1) else {
        return labelled(view, 'l', "Look again", verbs::job().first(None));
    };
    let label = format!("Look again, for {price}");
    let payers = people(view, |payer| {
        payer.is_playing_here() && sheet::purse(payer).is_some_and(|it| it.amount > 0)
    });
    let form = Form::choose("who pays", payers)
        .and_then(view, |who, view| Verb::from(verbs::job().first(Some(who))).form(view));
    Some(asking(view, 'l', &label, form)).filter(|it| !it.intent.is_refusal())
}
