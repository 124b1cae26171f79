//! Making one of the open roll's legal choices, asking only for what the roll does not already say.

use super::{
    App, Menu,
    asking::{Ask, capital},
    deed::Deed,
    menu::Item,
    rolling,
};
use crate::{
    command::{Pick, quote},
    rules::{self, Character, Name, Status, firefly, xx24},
    view::{Choice, Offer, RollView, SideView, View, sheet},
};

pub(super) fn make(app: &App, offer: Offer, second: bool) -> Deed {
    let view = &app.view;
    let Some(roll) = &view.roll else { return Deed::cannot("No roll is open; r starts one") };
    let Some(choice) = roll.choices.iter().find(|it| it.offer == offer && it.second == second)
    else {
        let may_be_secret = view.is_public()
            && matches!(offer, Offer::BreakDefence | Offer::Keep | Offer::Hero | Offer::Trigger);
        let unless = if may_be_secret { "; for the GM's side, leave shared mode (P)" } else { "" };
        return Deed::cannot(format!("{}{unless}", why_not(offer)));
    };
    let first = choice.among.first().copied().flatten();
    let is_real = roll.sides.iter().any(|side| side.who == first && side.real);
    let ask = |template: &str| {
        Ask::new(capital(choice.label.split(": ").next().unwrap_or_default()), template)
            .among(among(view, choice))
            .hasty()
    };
    match offer {
        Offer::Raise => Deed::with(|app| rolling::start(app)),
        Offer::Keep => Deed::act(firefly::Action::Keep(first, None)),
        Offer::Hero if is_real => ask("hero {roller}: {hero:die}[ = {faces:face}]").into(),
        Offer::Hero => ask("hero {roller}: {hero:die}").into(),
        Offer::Jinx => ask("jinx {who}: {harm:complication}").into(),
        Offer::Opportunity => ask("opportunity {pc}: {Complications:complication}").into(),
        Offer::Trigger => {
            first.and_then(|who| view.cast.get(who)).map(|it| trigger(it, is_real)).into()
        }
        Offer::High => peril(roll).into(),
        Offer::Low => Deed::act(firefly::Action::Low),
        Offer::Stay => ask("stay {who}: {harm:complication}").into(),
        Offer::Fall => ask("fall {who}").into(),
        Offer::Go => Deed::act(xx24::Action::Go(None)),
        Offer::Withdraw => Deed::act(xx24::Action::Withdraw),
        Offer::Break | Offer::BreakDefence => ask("break {who}: {unbroken:item}").into(),
        Offer::Word if roll.notes.iter().any(|note| note.contains(xx24::MAIMED)) => {
            ask("suffer {pc}: {name:hindrance}").typed(&format!("{}: ", xx24::MAIMED)).into()
        }
        Offer::Word => ask("suffer {pc}: {name:hindrance}").into(),
        Offer::Suffer => ask("suffer {pc}").into(),
        Offer::Spare => ask("spare {pc}").into(),
        Offer::TakeOut => {
            first.map(|who| Deed::act(rules::Action::Status(who, Status::TakenOut))).into()
        }
        Offer::Settle => Deed::act(rules::Action::Settle),
    }
}

/// The faces of real dice for an announced risk.
pub(super) fn real_dice(app: &App) -> Deed {
    match &app.view.roll {
        Some(roll) if !roll.has_verdict() => {
            let dice: Vec<String> =
                roll.sides.iter().flat_map(|side| &side.dice).map(|it| it.long()).collect();
            Ask::new(format!("Real dice: {}", dice.join(", ")), "go = {faces}").into()
        }
        _ => Deed::cannot("No risk is waiting to be rolled; r announces one"),
    }
}

pub(super) fn correct(app: &App) -> Deed {
    if app.view.roll.is_none() {
        return Deed::cannot("No roll is open to correct; u takes back a settled one");
    }
    let verbs = [
        ('a', "amend"),
        ('d', "drop"),
        ('r', "retype"),
        ('h', "highest"),
        ('!', "high"),
        ('l', "low"),
        ('s', "settle"),
    ];
    Menu::new("Correct the roll", Item::commands(&app.view, &verbs, &[])).into()
}

fn among(view: &View, choice: &Choice) -> Vec<Pick> {
    let characters = choice.among.iter().filter_map(|who| view.cast.get((*who)?));
    characters.map(|it| Pick::name(it.name(), sheet::about(it))).collect()
}

fn trigger(roller: &Character, is_real: bool) -> Ask {
    let usable =
        firefly::sheet(roller).triggers.iter().filter(|it| !it.locked && it.suits_open_roll());
    let picks = usable.map(|it| Pick::name(&it.name, sheet::trigger_tags(it).join(", "))).collect();
    let faces = if is_real { "[ = {refaces:faces}]" } else { "" };
    let template = "trigger {who}: {Triggers:trigger}[, {reroll:die}][, {ease:complication}]"
        .to_owned()
        + faces;
    Ask::new("Use a trigger", template).given([&**roller.name()]).among(picks).hasty()
}

fn peril(roll: &RollView) -> Menu {
    let one = |side: &SideView| {
        Item::new(None, &side.name, Deed::act(firefly::Action::High(Some(side.who))))
    };
    let mut items = vec![Item::new(None, "both sides", Deed::act(firefly::Action::High(None)))];
    items.extend(roll.sides.iter().rev().map(one));
    items.extend(
        (!roll.has_verdict())
            .then(|| Item::new(None, "whoever raises…", Ask::new("High stakes", "high {side}"))),
    );
    Menu::new("High stakes for", items).filtered()
}

/// Asks for the one thing that a called-out total left unsaid, and goes on.
pub(super) fn ask_missing(view: &View, refusal: &firefly::Refusal, retry: Deed) -> Option<Ask> {
    let spelled =
        |who: &firefly::Who| who.and_then(|who| view.cast.get(who)).map(|it| it.name().clone());
    let command = |verb: &str, who: Option<Name>| {
        format!("{verb} {}", who.map_or("gm".to_owned(), |it| quote(&it)))
    };
    match refusal {
        firefly::Refusal::NeedsHighest { who } => {
            let side = view.roll.iter().flat_map(|roll| &roll.sides).find(|side| side.who == *who);
            let pool: Vec<_> =
                side.iter().flat_map(|side| &side.dice).filter(|it| it.face.is_none()).collect();
            let sizes = rules::Die::ALL
                .into_iter()
                .filter(|&die| pool.is_empty() || pool.iter().any(|it| it.die == die));
            let (start, name) =
                (command("highest", spelled(who)), side.map_or("the GM", |side| &side.name));
            let ask = Ask::new(format!("Which of {name}'s dice rolled highest?"), "{die}");
            let ask = ask.among(sizes.map(|die| Pick::word(die.word(), "")).collect());
            Some(
                ask.finish(move |_, answers| Deed::run(format!("{start}: {}", answers[0])))
                    .after(retry),
            )
        }
        firefly::Refusal::NeedsNextFace { who } => {
            let start = command("keep", spelled(who));
            let ask = Ask::new(
                "What does the highest die that is not yet counted show?",
                "{number:face}",
            );
            Some(ask.finish(move |_, answers| Deed::run(format!("{start} = {}", answers[0]))))
        }
        _ => None,
    }
}

fn why_not(offer: Offer) -> &'static str {
    match offer {
        Offer::Keep => {
            "Keeping a die takes a point and a spare die above 1, before anyone stays in"
        }
        Offer::Hero => "A hero die takes a point and a banked die, before anyone stays in",
        Offer::Jinx => "No crew member has a jinx left to buy in this roll",
        Offer::Opportunity => {
            "An opportunity takes a 1 on the GM's side, and a crew member with a point and a complication"
        }
        Offer::Trigger => "Nobody in this roll has a trigger that they can use now",
        Offer::Stay => {
            "Staying in is for a loser at high stakes who has a point; ! makes the stakes high"
        }
        Offer::Fall => "Picking who falls is for a mob or a ship's side that loses at high stakes",
        Offer::High | Offer::Low => {
            "Someone has stayed in, so the stakes are final; u takes that back"
        }
        Offer::Break => "Breaking an item is for someone about to suffer worse than being Shaken",
        Offer::Word | Offer::Suffer | Offer::Spare => {
            "That is for those who share a disaster or a setback"
        }
        Offer::BreakDefence | Offer::TakeOut => "That takes an unspent success against an opponent",
        Offer::Raise | Offer::Go | Offer::Withdraw | Offer::Settle => {
            "The dice are down; Enter settles the roll"
        }
    }
}
