//! The two ends of an evening: session zero, and wrapping up.

use super::{safety, trackers};
use crate::{
    command::{self, Verb, scenes},
    screen::app::{
        component::{Intent, Purpose, Route},
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        display::Paragraph,
        items::{fitting, item, labelled, run_as},
    },
    table::{Action, Review, TrackerKind},
};

pub(in crate::screen::app) fn session_zero() -> Intent {
    Menu::lasting(|view| {
        let items = fitting([
            item(view, 'b', command::safety::ban()),
            item(view, 'v', command::safety::veil()),
            item(view, 'a', command::safety::allow()),
            item(view, 'o', command::safety::optout()),
            Some(Item::new('h', "House rules", Route::HouseRules)),
        ]);
        let about = "Agree on what is out of bounds, and what happens only off-screen. Players see \
                     both lists, and never who asked.";
        let intro = [Paragraph::Text(about.into())].into_iter().chain(safety::lists(view));
        Some(Menu { intro: intro.collect(), ..Menu::new("Session zero; Esc when done", items) })
    })
}

pub(in crate::screen::app) fn wrap_up() -> Intent {
    Menu::lasting(|view| {
        let episode = view.episode.as_ref().map(|it| &it.title);
        let wrap = episode.filter(|_| !view.story.is_wrapped);
        let wrap = wrap.and_then(|title| {
            labelled(view, 'w', &format!("End the episode {title}"), scenes::wrap())
        });
        let unnamed = Verb::from(command::story::episode())
            .form(view)
            .map(view, |it| Intent::submit(it).then(Intent::submit(Action::Wrap)));
        let wrap = wrap.or(episode.is_none().then(|| {
            Item::new('w', "Name this episode, and end it", ask("This episode", unnamed))
        }));
        let mut items = Vec::from_iter(wrap.map(|it| it.section("Episode")));
        items.extend(view.rules.game().advances(view).into_iter().map(|it| it.section("Advances")));
        items.extend(view.rulings.iter().filter(|it| !it.kept).map(|it| {
            let review = |key, label, review| {
                Item::new(key, label, Intent::submit(Action::Review(it.id, review)))
            };
            Item::new(None, &*it.text, safety::ruling(view, it))
                .section("Rulings")
                .also(vec![review('y', "keep", Review::Keep), review('d', "drop", Review::Drop)])
        }));
        items.extend(view.trackers_of(TrackerKind::Clock).map(|it| {
            Item::new(None, &*it.name, trackers::menu(view, it.id))
                .section("Clocks")
                .detail(format!(
                    "{}{}",
                    it.spoken_reading(),
                    if it.secret { ", secret" } else { "" }
                ))
                .also(vec![Item::new('d', "drop", Intent::submit(Action::Clear(it.id)))])
        }));
        if !view.is_public() {
            let note = view.gm_only.next_time.as_deref().unwrap_or("none yet");
            let start = view.gm_only.next_time.as_deref().unwrap_or_default();
            let write = run_as(view, "A note for next time", command::story::next(), start);
            items.push(Item::new('n', "Your note", write).section("Next time").detail(note));
        }
        let title = match episode {
            Some(title) if view.story.is_wrapped => format!("{title} is over; Esc when done"),
            _ => "Wrapping up; Esc when done".to_owned(),
        };
        Some(Menu { purpose: Purpose::WrapUp, ..Menu::new(title, items) })
    })
}
