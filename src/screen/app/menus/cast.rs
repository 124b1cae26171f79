//! Bringing characters in.

use super::imports;
use crate::{
    campaign::view::{View, sheet},
    command::{Answer, Form, Offer, Request, Typing, Verb, characters as who},
    screen::app::{
        SeatOrder,
        component::Intent,
        components::{
            form::{ask, ask_with_switch},
            menu::{Item, Menu},
        },
        display::Paragraph,
        effect::Effect,
        items::{item, run},
    },
    table::{Action, Character, Draft, Id, Name, Role},
};

/// One typed line is a GM character. The other ways are listed above it.
pub(in crate::screen::app) fn add(view: &View) -> Intent {
    let form = |hidden: bool| {
        let read = move |line: &str, view: &View| match view.rules.game().improvised(line, view)? {
            Some(drafts) => Ok(Form::Done(added(drafts, hidden))),
            None => Ok(kinds(view, Name::new(line)?, hidden)),
        };
        let ways = ways(view).into_iter().map(|offer| offer.map(Form::Done));
        Form::typed("name", Typing::Line, ways, read)
            .prompted(|prompt| prompt.example = Some(view.rules.game().example_character(view)))
            .and_then(view, |form, _| form)
    };
    if view.is_public() {
        ask("Add someone", form(false))
    } else {
        ask_with_switch("Add someone", [false, true].map(form), true)
    }
}

fn ways(view: &View) -> Vec<Offer<Intent>> {
    let later = |make: fn(&View) -> Intent| Intent::later(make);
    let mut ways = vec![
        Offer::new("a player's character", later(|view| recruit(view, None, seat_newest())))
            .detail("step by step"),
        Offer::new("a random player's character", later(|view| run(view, who::rollup())))
            .detail("named, legal and ready to play"),
    ];
    let has_ship = view.cast.iter().any(|it| it.role() == Role::Ship);
    ways.extend((!has_ship).then(|| Offer::new("the players' ship", later(ship))));
    if !view.is_public() {
        ways.extend([
            Offer::new("a random opponent", Intent::submit(Action::Opponent)),
            Offer::new("from a file", imports::file()).detail("or paste a sheet at any time"),
            Offer::new("from another campaign", Effect::Campaigns.into()),
        ]);
    }
    ways
}

pub(in crate::screen::app) fn ship(view: &View) -> Intent {
    let form = Verb::from(who::ship(view.rules)).form(view);
    ask("The players' ship", form.map(view, |it| Intent::submit(it).then(guide_newest())))
}

/// What someone is who has only a name.
fn kinds(view: &View, name: Name, hidden: bool) -> Form<Intent> {
    let blank = |role| vec![Draft::under(&view.controls.packs, name.clone(), role, view.rules)];
    let of_gms = |label, role| Offer::new(label, added(blank(role), hidden).then(guide_newest()));
    let ship = Intent::submit(Action::Add(blank(Role::Ship))).then(guide_newest());
    let kinds = [
        Offer::new("a player's character", recruit(view, Some(&name), seat_newest())),
        of_gms("one of the GM's", Role::Major),
        Offer::new("the players' ship", ship),
        of_gms("a ship of the GM's", Role::GmShip),
    ];
    Form::choose("what they are", kinds)
}

fn added(mut drafts: Vec<Draft>, hidden: bool) -> Intent {
    drafts.iter_mut().for_each(|draft| draft.profile.hidden = hidden);
    let note = hidden.then(|| Intent::Say("Hidden from the players, until v shows them".into()));
    Intent::submit(Action::Add(drafts)).then(note)
}

/// Asks who plays the character that has just been made.
fn seat_newest() -> Intent {
    Intent::later(|view| {
        let newest = view.cast.last()?;
        let seated =
            Verb::from(who::player().first(newest.id)).form(view).optional(view, "nobody yet");
        let title = format!("Who plays {}?", newest.name());
        Some(ask(title, seated.map(view, |it| it.map(Intent::submit).into())))
    })
}

/// Makes a player's character, and guides the writing of its sheet. What `first` asks opens over
/// that.
fn recruit(view: &View, name: Option<&Name>, first: Intent) -> Intent {
    let form: Form<Request> = match (view.rules.game().recruit().form(view), name) {
        (Form::Ask(question), Some(name)) => question.answer(view, Answer::Typed(name.to_string())),
        (form, _) => form,
    };
    let then = guide_newest().then(first);
    ask("A player's character", form.map(view, move |it| Intent::submit(it).then(then.clone())))
}

fn guide_newest() -> Intent {
    Intent::later(|view| view.cast.last().map(|it| guide(it.id)))
}

/// What a sheet can take next. A game's budget is counted, and never enforced.
pub(super) fn guide(id: Id) -> Intent {
    Menu::lasting(move |view| {
        let character = view.cast.get(id)?;
        let mut items = view.rules.game().guide(view, character);
        items.extend(if character.is_player() {
            item(view, 'n', who::player().first(id))
        } else {
            item(view, 'n', who::about().first(id))
        });
        let so_far = sheet::sections(character).into_iter().map(|(section, lines)| {
            Paragraph::Definition(
                section.title.to_string(),
                lines.iter().map(sheet::SheetLine::short).collect::<Vec<_>>().join(", "),
            )
        });
        Some(Menu {
            intro: so_far.collect(),
            ..Menu::new(format!("Making {}; Esc when done", character.name()), items)
        })
    })
}

/// A death offers the player's next character at once.
pub(in crate::screen::app) fn successor(view: &View, dead: &Character) -> Menu {
    let player = dead.profile.player.clone();
    let seat = player.clone().map(|player| {
        Intent::later(move |view| {
            view.cast.last().map(|it| Intent::submit(Action::Player(it.id, player.clone())))
        })
    });
    let old = dead.id;
    let to_phone = Intent::later(move |view| {
        let new = view.cast.last().filter(|_| view.controls.seating.address.is_some())?;
        Some(SeatOrder::Succeed(old, new.id))
    });
    let items = vec![
        Item::new(
            'r',
            "Roll me one",
            Intent::submit(Action::RollUp(player)).then(to_phone.clone()),
        )
        .detail("named, legal and ready to play"),
        Item::new('c', "Make one", recruit(view, None, Intent::from(seat).then(to_phone)))
            .detail("step by step"),
    ];
    let intro = vec![Paragraph::Text(
        "The sheet stays in the campaign. Bring the player back in as soon as you can.".into(),
    )];
    Menu { intro, ..Menu::new(format!("{} is dead", dead.name()), items) }
}
