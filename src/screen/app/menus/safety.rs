//! Menus for the people at the table: the pause, rulings and the spotlight.

use crate::{
    campaign::view::View,
    command::{GM_ONLY, Verb, mending, safety, tools},
    screen::app::{
        component::{Intent, Purpose},
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        display::{ListLayout, Paragraph},
        input::number,
        items::{fitting, item, run_as},
    },
    table::{Action, Review, Ruling},
};

/// Pauses, or shows the pause's menu again.
pub(in crate::screen::app) fn open(view: &View) -> Intent {
    if view.safety.paused { pause() } else { Intent::submit(Action::Pause(true)) }
}

/// It opens only during a pause, and closes by itself when that ends.
pub(in crate::screen::app) fn pause() -> Intent {
    Menu::lasting(|view| {
        view.safety.paused.then_some(())?;
        let resume = || Intent::submit(Action::Pause(false));
        let forward = Verb::from(safety::forward())
            .form(view)
            .map(view, move |it| Intent::submit(it).then(resume()));
        let mut items = vec![
            Item::new('p', "Resume", resume()),
            Item::new('f', "Fast-forward", ask("Fast-forward", forward))
                .detail("skip past what is happening"),
            Item::new('w', "Rewind", run_as(view, "Rewind to just after", mending::rewind(), ""))
                .detail("shows first what would go"),
        ];
        items.extend(fitting([
            item(view, 'b', safety::ban()),
            item(view, 'v', safety::veil()),
            item(view, 'a', safety::allow()),
        ]));
        items.extend(open_rulings(view));
        let calm = Paragraph::Text(
            "The players' screen is covered. The log does not say who asked.".into(),
        );
        Some(Menu {
            intro: [calm].into_iter().chain(lists(view)).collect(),
            layout: if view.is_public() { ListLayout::Covering } else { ListLayout::Rows },
            purpose: Purpose::Pause,
            ..Menu::new("Paused", items)
        })
    })
}

pub(super) fn lists(view: &View) -> impl Iterator<Item = Paragraph> {
    let lists =
        [("Out of bounds", &view.safety.out_of_bounds), ("Off-screen", &view.safety.off_screen)];
    lists.into_iter().filter(|it| !it.1.is_empty()).map(|(title, names)| {
        let names: Vec<&str> = names.iter().map(|it| &**it).collect();
        Paragraph::Definition(title.to_owned(), names.join(", "))
    })
}

/// The tentative rulings, for as long as there are any.
pub(in crate::screen::app) fn rulings() -> Intent {
    Menu::lasting(|view| {
        let items = Some(open_rulings(view)).filter(|items| !items.is_empty())?;
        Some(Menu::new("Rulings to look at again; Esc leaves them open", items))
    })
}

pub(super) fn ruling(view: &View, ruling: &Ruling) -> Menu {
    let review = |review| Intent::submit(Action::Review(ruling.id, review));
    let items = fitting([
        (!ruling.kept).then(|| Item::new('y', "Keep it", review(Review::Keep))),
        Some(Item::new(
            'e',
            "Reword it",
            run_as(view, "Reword the ruling", tools::review().first(ruling.id), &ruling.text),
        )),
        Some(Item::new('d', "Drop it", review(Review::Drop))),
    ]);
    Menu { intro: vec![Paragraph::Text(ruling.text.to_string())], ..Menu::new("A ruling", items) }
}

pub(in crate::screen::app) fn spotlight(view: &View) -> Intent {
    if view.is_public() {
        return Intent::refuse(GM_ONLY);
    }
    Menu::lasting(|view| {
        let waiting = view.gm_only.spotlight.iter().map(|wait| {
            let scene = view.scene_of(wait.who);
            let cut = scene.map(|it| {
                Item::new('c', "cut to them", Intent::submit(Action::Cut(Some(it.id))).closing())
            });
            let opt_out = Item::new('o', "opt out", Intent::submit(Action::OptOut(wait.who, true)));
            let place = scene.map(|it| format!(", in {}", it.title)).unwrap_or_default();
            Item::new(
                view.controls.numbers.of(wait.who),
                &*wait.player,
                Intent::submit(Action::Spotlight(wait.who)),
            )
            .detail(format!("has waited {}{place}", wait.words()))
            .also(cut.into_iter().chain([opt_out]).collect())
        });
        let out = view.gm_only.opted_out.iter().filter_map(|&who| view.cast.get(who));
        let out = out.map(|it| {
            Item::new(None, &**it.player_name(), Intent::submit(Action::OptOut(it.id, false)))
                .detail("opted out")
        });
        let intro = vec![Paragraph::Text(
            "Enter marks a moment in the spotlight, or opts a player in again.".into(),
        )];
        Some(Menu { intro, ..Menu::new("Spotlight", waiting.chain(out).collect()) })
    })
}

fn open_rulings(view: &View) -> Vec<Item> {
    let open = view.rulings.iter().filter(|it| !it.kept).enumerate();
    open.map(|(place, it)| {
        Item::new(
            number(place),
            format!("Review: {}", it.text.replace('\n', " ")),
            ruling(view, it),
        )
    })
    .collect()
}
