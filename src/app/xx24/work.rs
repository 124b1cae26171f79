//! The jobs on offer, and the pay for a goal.

use crate::{
    app::{
        component::Intent,
        components::menu::{Item, Menu},
        display::Paragraph,
        input::number,
        items::{fitting, labelled, submit},
    },
    command::{Form, Verb, people, xx24 as verbs},
    rules::xx24::Action,
    view::{View, sheet},
};

/// One key takes a job, and another pays to look again.
pub(super) fn jobs(view: &View) -> Menu {
    let (packs, offers) = (&view.controls.packs, &view.controls.work.offers);
    let pay = packs.usual_pay().words(packs.money());
    let (mut intro, mut items) = (Vec::new(), Vec::new());
    for (place, job) in offers.iter().enumerate() {
        let words = format!("{}. It pays {pay} each.", job.words);
        intro.push(Paragraph::Definition(format!("Job {}", place + 1), words));
        let twist = job.twist.iter().map(|it| format!("{it} (secret)"));
        intro.extend(twist.map(|it| Paragraph::Definition("Twist".into(), it)));
        let take = Intent::submit(Action::TakeJob(place, None));
        items.push(Item::new(number(place), "Take it", take).detail(&*job.task));
    }
    if offers.is_empty() {
        intro.push(Paragraph::Text("There is no job on offer.".into()));
    }
    items.extend(fitting([
        labelled(view, 'p', "Take one for other pay", verbs::take()),
        look_again(view),
        labelled(view, 'f', "Look afresh, for nothing", verbs::job().first(None)),
        labelled(view, 'o', "Owe someone, to get in on a job", verbs::owe())
            .filter(|_| offers.is_empty()),
    ]));
    Menu { intro, ..Menu::new("Work", items) }
}

/// What follows a goal that paid nothing.
pub(super) fn unpaid(view: &View) -> Menu {
    let packs = &view.controls.packs;
    let usual = format!("Pay {} each", packs.usual_pay().words(packs.money()));
    let items = fitting([
        Some(Item::new('n', "Leave it unpaid", Intent::Nothing)),
        Some(Item::new('y', usual, Intent::submit(Action::PayTeam(None, None)))),
        labelled(view, '$', "Pay another sum, or with real dice", verbs::pay()),
    ]);
    let said = "Everyone has a skill increase to spend. This goal pays no credits, unless you say.";
    Menu { intro: vec![Paragraph::Text(said.into())], ..Menu::new("The goal is reached", items) }
}

fn look_again(view: &View) -> Option<Item> {
    let label = format!("Look again, for {}1", view.controls.packs.money());
    let payers =
        people(view, |it| it.is_playing_here() && sheet::purse(it).is_some_and(|it| it.amount > 0));
    let form = Form::choose("who pays", payers)
        .and_then(view, |who, view| Verb::from(verbs::job().first(Some(who))).form(view));
    Some(Item::new('l', &label, submit(view, &label, form))).filter(|it| !it.intent.is_refusal())
}
