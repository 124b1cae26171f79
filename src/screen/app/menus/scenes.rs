//! The one menu about scenes: the next, a split party, episodes, and the end of the evening.

use super::{evening, exports, imports, plans, previously};
use crate::{
    campaign::view::{View, list},
    command::{GM_ONLY, Request, Verb, scenes, story, tools},
    screen::app::{
        component::Intent,
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        effect::Effect,
        items::{fitting, labelled, numbered},
    },
    table::{Action, Destination},
};

/// How many prepared scenes are offered by number.
const COMING: usize = 4;

pub(in crate::screen::app) fn menu(view: &View) -> Menu {
    let mut next = numbered(cuts(view).into_iter().chain(coming(view)));
    let has_more = view.gm_only.plans.len() > view.unplayed().take(COMING).count();
    let may_want_prep = view.scene.is_none() || !view.gm_only.sources.is_empty();
    let needs_prep = may_want_prep && view.unplayed().next().is_none() && !view.is_public();
    next.extend(fitting([
        has_more.then(|| Item::new('p', "All the prepared scenes", Intent::later(plans::scenes))),
        labelled(view, 'n', "A new scene", story::scene()),
        needs_prep.then(|| {
            Item::new('i', "Bring in your prep", imports::file()).detail("a Markdown file")
        }),
    ]));
    next.extend(imports::changed(view));
    let mut here = view.rules.game().scene_items(view);
    here.extend(labelled(view, 'c', "Add a clock", tools::clock()));
    here.extend(
        (view.scene.is_some() && !view.is_public())
            .then(|| Item::new('a', "Add text, notes or a clue", Intent::later(write))),
    );
    here.extend(party(view));
    let evening = fitting([
        labelled(view, 'e', "A new episode", story::episode()),
        Some(Item::new('o', "A new session", previously::begin(Intent::submit(Action::Session)))),
        Some(Item::new('w', "Wrap up", evening::wrap_up()).detail("advances, rulings, clocks")),
        Some(Item::new('r', "Recap", recaps(view)).detail("read it out, or write it to a file")),
    ]);
    let sections = [("Next", next), ("Here", here), ("Evening", evening)];
    let items = sections
        .into_iter()
        .flat_map(|(section, items)| items.into_iter().map(move |item| item.section(section)));
    Menu::new("Scenes", items.collect())
}

pub(in crate::screen::app) fn write(view: &View) -> Intent {
    match view.scene {
        _ if view.is_public() => Intent::refuse(GM_ONLY),
        None => Intent::refuse("There is no scene yet; s starts one"),
        Some(_) => plans::plan(None),
    }
}

fn cuts(view: &View) -> Vec<Item> {
    let cut = view.story.waiting.iter().map(|it| {
        let minutes = (!view.is_public()).then(|| format!(", {} min", view.minutes_waited(it)));
        Item::new(None, format!("Cut to {}", it.title), Intent::submit(Action::Cut(Some(it.id))))
            .detail(list(&view.party_in(it.id)) + &minutes.unwrap_or_default())
    });
    cut.collect()
}

fn coming(view: &View) -> impl Iterator<Item = Item> {
    view.unplayed().take(COMING).map(|plan| {
        let id = plan.id;
        let start = Intent::later(move |view| plans::opening(view, id, Action::Start(id)));
        Item::new(None, format!("Start {}", plan.title), start)
    })
}

fn party(view: &View) -> Vec<Item> {
    let split = ask("Split the party", Verb::from(scenes::split()).form(view).map(view, previewed));
    let can_split = view.cast.at_table().nth(1).is_some();
    let is_split = !view.story.waiting.is_empty();
    let elsewhere = view.cast.iter().filter(|it| it.is_playing() && !it.is_here());
    let gather = Action::All(elsewhere.map(|it| Action::Move(it.id, None)).collect());
    fitting([
        can_split.then(|| Item::new('s', "Split the party", split)),
        labelled(view, 'm', "Move someone to another scene", scenes::send()).filter(|_| is_split),
        is_split.then(|| Item::new('g', "Gather everyone here", Intent::submit(gather))),
    ])
}

fn previewed(request: Request) -> Intent {
    match request {
        Request::Act(action) => match *action {
            Action::Split(Destination::Prepared(id), _) => {
                Intent::later(move |view| plans::opening(view, id, (*action).clone()))
            }
            _ => Intent::submit(*action),
        },
        other => Intent::submit(other),
    }
}

fn recaps(view: &View) -> Menu {
    let items = vec![
        Item::new('r', "Read out what happened last", Effect::Previously),
        Item::new('f', "Write a recap to a file", exports::recap(view)).detail("for the players"),
    ];
    Menu::new("Recap", items)
}
