//! Menus for the people at the table: the pause, rulings and the spotlight.

use crate::{
    app::{
        App, Effect, Menu, Overlay, Paragraph, asking::Ask, deed::Deed, input::number, menu::Item,
    },
    command::Request,
    rules::{Action, Review, Ruling},
    view::View,
};

const PAUSED: &str = "Paused";

/// Pauses, or shows the pause's menu again.
pub(in crate::app) fn open(app: &App) -> Deed {
    if app.view.safety.paused { pause(&app.view).into() } else { Deed::act(Action::Pause(true)) }
}

pub(in crate::app) fn toggle(app: &App) -> Deed {
    Deed::act(Action::Pause(!app.view.safety.paused))
}

pub(in crate::app) fn is_open(app: &App) -> bool {
    app.overlays.iter().any(|it| matches!(it, Overlay::Menu(menu) if menu.title == PAUSED))
}

/// It closes by itself when the pause ends, whoever ends it.
pub(in crate::app) fn pause(view: &View) -> Option<Menu> {
    Menu::lasting(view, |view| {
        let resume = || Deed::act(Action::Pause(false));
        let forward = Ask::new("Fast-forward", "forward [{line:to what}]").after(resume());
        let mut items = vec![
            Item::new('p', "Resume", resume()),
            Item::new('f', "Fast-forward", forward).detail("skip past what is happening"),
            Item::new(
                'w',
                "Rewind to a line of the log",
                Ask::new("Rewind to just after", "rewind {entry:line}"),
            )
            .detail("all since goes, even your prep"),
            Item::new(
                'W',
                "Rewind to the start of the scene",
                Effect::Submit(Request::Rewind(None)),
            )
            .detail("either rewind can be undone"),
        ];
        items.extend(Item::commands(view, &[('b', "ban"), ('v', "veil"), ('a', "allow")], &[]));
        items.extend(open_rulings(view));
        let list = |title: &str, names: &[crate::rules::Name]| {
            let names: Vec<&str> = names.iter().map(|it| &**it).collect();
            (!names.is_empty()).then(|| Paragraph::Entry(title.to_owned(), names.join(", ")))
        };
        let lists = [
            list("Out of bounds", &view.safety.out_of_bounds),
            list("Off-screen", &view.safety.off_screen),
        ];
        let calm = Paragraph::Text(
            "The players' screen is covered. The log does not say who asked.".into(),
        );
        let intro = [calm].into_iter().chain(lists.into_iter().flatten()).collect();
        view.safety.paused.then(|| Menu {
            intro,
            covers: view.is_public(),
            ..Menu::new(PAUSED, items)
        })
    })
}

/// The tentative rulings, for as long as there are any.
pub(in crate::app) fn rulings(view: &View) -> Option<Menu> {
    Menu::lasting(view, |view| {
        let items = Some(open_rulings(view)).filter(|items| !items.is_empty())?;
        Some(Menu::new("Rulings to look at again; Esc leaves them open", items))
    })
}

pub(in crate::app) fn ruling(ruling: &Ruling) -> Menu {
    let reword = Ask::new("Reword the ruling", "review {ruling}: {line:text}")
        .given([&*ruling.id.to_string()]);
    let items = vec![
        Item::new('y', "Keep it", Deed::act(Action::Review(ruling.id, Review::Keep))),
        Item::new('e', "Reword it", reword.typed(&ruling.text)),
        Item::new('d', "Drop it", Deed::act(Action::Review(ruling.id, Review::Drop))),
    ];
    Menu { intro: vec![Paragraph::Text(ruling.text.to_string())], ..Menu::new("A ruling", items) }
}

fn open_rulings(view: &View) -> Vec<Item> {
    let open = view.rulings.iter().filter(|it| !it.kept).enumerate();
    open.map(|(place, it)| {
        Item::new(number(place), format!("Review: {}", it.text.replace('\n', " ")), ruling(it))
    })
    .collect()
}

pub(in crate::app) fn spotlight(view: &View) -> Option<Menu> {
    Menu::lasting(view, |view| {
        let waiting = view.gm_only.spotlight.iter().map(|wait| {
            Item::new(None, &*wait.seat, Deed::act(Action::Spotlight(wait.who)))
                .detail(format!("has waited {}", wait.words()))
                .also(vec![Item::new('o', "opt out", Deed::act(Action::OptOut(wait.who, true)))])
        });
        let out = view.gm_only.opted_out.iter().filter_map(|&who| view.cast.get(who));
        let out = out.map(|it| {
            Item::new(None, &**it.seat(), Deed::act(Action::OptOut(it.id, false)))
                .detail("opted out")
        });
        let intro = vec![Paragraph::Text(
            "Enter marks a moment in the spotlight, or opts a player in again.".into(),
        )];
        (!view.is_public())
            .then(|| Menu { intro, ..Menu::new("Spotlight", waiting.chain(out).collect()) })
    })
}
