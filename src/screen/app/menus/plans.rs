//! Menus for prepared scenes and the live one: writing them, starting them, and their clues.

use super::{imports, pages, pictures, showing::Sight};
use crate::{
    campaign::view::{ClueView, View, capital, list, plural, sheet},
    command::{GM_ONLY, Verb, plans, story, tools},
    screen::app::{
        component::Intent,
        components::{
            composer::compose,
            form::{ask, ask_with_switch},
            menu::{Item, Menu},
        },
        display::{Emphasis, Paragraph},
        effect::Effect,
        input::number,
        items::run_as,
    },
    table::{Action, Character, Entrance, Id, Plan, Prep, Text, prose},
};

/// By act. Those played in this episode keep their place, so that no number moves in mid-evening.
pub(in crate::screen::app) fn scenes(view: &View) -> Intent {
    if view.is_public() {
        return Intent::refuse(GM_ONLY);
    }
    let mut plans: Vec<&Plan> = view.gm_only.plans.iter().collect();
    let episode = view.episode.as_ref().map(|it| it.number);
    let is_past = |plan: &Plan| plan.played && plan.played_in != episode;
    let current = || view.gm_only.plans.iter().filter(|it| !is_past(it));
    let act_start = |plan: &Plan| current().position(|it| it.act == plan.act);
    plans.sort_by_cached_key(|it| (is_past(it), act_start(it).filter(|_| !is_past(it))));
    let item = |(place, it): (usize, &Plan)| {
        let (id, act) = (it.id, it.act.as_deref().unwrap_or_default());
        let start = Intent::later(move |view| opening(view, id, Action::Start(id)));
        let mut item = Item::new(number(place), &*it.title, start)
            .section(if is_past(it) { "Earlier" } else { act })
            .detail(if it.played { "played" } else { "" });
        item.listed.emphasis = if it.played { Emphasis::Faint } else { Emphasis::Plain };
        item.also(vec![Item::new('e', "edit", plan(Some(id)))])
    };
    let items: Vec<Item> = plans.into_iter().enumerate().map(item).collect();
    let intro = items.is_empty().then(|| Paragraph::Text("No scene is prepared yet.".into()));
    let keys = vec![
        Item::new('p', "prepare one", prepare(view)),
        Item::new('i', "import prep", imports::file()),
    ];
    Menu { keys, intro: intro.into_iter().collect(), ..Menu::new("Start a prepared scene", items) }
        .into()
}

pub(in crate::screen::app) fn prepare(view: &View) -> Intent {
    let open_newest =
        || Intent::later(|view| view.gm_only.plans.last().map(|it| plan(Some(it.id))));
    let form = Verb::from(plans::plan()).form(view);
    ask(
        "Prepare a scene ahead, in secret",
        form.map(view, move |it| Intent::submit(it).then(open_newest())),
    )
}

/// What players will see when a scene starts, before they see it.
pub(super) fn opening(view: &View, id: Id, start: Action) -> Option<Menu> {
    let plan = view.plan(id)?;
    let cast = || plan.cast.iter().filter_map(|&who| view.cast.get(who));
    let ending = view.story.waiting.iter().filter(|_| matches!(start, Action::Start(_)));
    let facts = [
        ("Reveals", mobs(cast().filter(|it| plan.reveals(it)))),
        ("Stays hidden", mobs(cast().filter(|it| it.profile.hidden && !plan.reveals(it)))),
        ("Also ends", ending.map(|it| it.title.to_string()).collect()),
    ];
    let mut intro = Vec::new();
    let facts = facts.into_iter().filter(|(term, names)| *term == "Reveals" || !names.is_empty());
    intro.extend(facts.map(|(term, names)| {
        Paragraph::Definition(
            term.into(),
            if names.is_empty() { "nobody".into() } else { list(&names) },
        )
    }));
    let mut keys = vec![
        Item::new('\n', "start it", Intent::Cleared(Effect::Submit(start.clone().into()))),
        Item::new('e', "edit", self::plan(Some(id))),
    ];
    let again = move || {
        let start = start.clone();
        Intent::later(move |view| opening(view, id, start.clone()))
    };
    if let Some(aloud) = plan.aloud.clone().map(|text| Sight::Aloud(id, text)) {
        intro.push(Paragraph::Heading("Players read".into()));
        intro.extend(aloud.paragraphs());
        keys.extend(aloud.keys(|_| again()));
    }
    if let Some(picture) = &plan.picture {
        let (term, label) = match picture.waits {
            true => ("Stays hidden", "show the picture"),
            false => ("Players see", "keep the picture back"),
        };
        intro.push(Paragraph::Definition(term.into(), format!("the picture {}", picture.name)));
        let switch = Action::Prep(id, Prep::RevealPicture(picture.waits));
        keys.push(Item::new('v', label, Intent::submit(switch).then(again())));
    }
    if view.episode.is_none() {
        intro.push(Paragraph::Heading("No episode has begun, and a wrap-up needs one.".into()));
        let form = Verb::from(story::episode())
            .form(view)
            .map(view, move |it| Intent::submit(it).then(again()));
        keys.push(Item::new('n', "start an episode", ask("The first episode", form)));
    }
    Some(Menu {
        intro,
        keys,
        ..Menu::new(format!("Start {}", Plan::public_title(&plan.title)), Vec::new())
    })
}

/// A prepared scene, or with `None` the live one.
pub(in crate::screen::app) fn plan(id: Option<Id>) -> Intent {
    Menu::lasting(move |view| {
        let plan = id.or(view.gm_only.script.plan).and_then(|id| view.plan(id));
        let title = if id.is_some() { &plan?.title } else { view.scene.as_ref()? };
        let mut items = vec![
            Item::new('l', "Text to read aloud", edit_aloud(id, plan))
                .detail(start_of(plan.and_then(|it| it.aloud.as_ref()))),
            Item::new('w', "Your own notes", edit_text(id, plan))
                .detail(start_of(plan.and_then(|it| it.text.as_ref()))),
            pictures::of_scene(id, plan.and_then(|it| it.picture.as_ref())),
        ];
        items.iter_mut().for_each(|it| "Write".clone_into(&mut it.listed.section));
        items.extend(additions(view, id));
        items.extend(plan.into_iter().flat_map(|plan| parts(view, plan)));
        let keys = id.into_iter().flat_map(|id| {
            let start = Intent::later(move |view| opening(view, id, Action::Start(id)));
            let rename = run_as(view, "Rename the scene", tools::call().first(id), title);
            [
                Item::new('s', "start it", Intent::Close.then(start)),
                Item::new('r', "rename", rename),
            ]
        });
        let act =
            plan.and_then(|it| it.act.as_ref()).map(|it| format!(" ({it})")).unwrap_or_default();
        let heading = if id.is_some() { "Prepared, in secret" } else { "This scene" };
        Some(Menu { keys: keys.collect(), ..Menu::new(format!("{heading}: {title}{act}"), items) })
    })
}

pub(super) fn edit_aloud(id: Option<Id>, plan: Option<&Plan>) -> Intent {
    let text = plan.and_then(|it| it.aloud.as_deref()).unwrap_or_default();
    compose(format!("To read aloud{}; players read it too", in_scene(plan)), text, move |it| {
        change(id, Prep::Aloud(it))
    })
}

pub(super) fn edit_text(id: Option<Id>, plan: Option<&Plan>) -> Intent {
    let text = plan.and_then(|it| it.text.as_deref()).unwrap_or_default();
    compose(format!("Your own notes{}", in_scene(plan)), text, move |it| change(id, Prep::Text(it)))
}

pub(super) fn clue(clue: &ClueView) -> Menu {
    let (old, is_found) = (clue.written.clone(), clue.is_found);
    let reword = compose(format!("The clue \"{}\"", clue.words), &clue.written, move |new| {
        let untick = is_found.then(|| Action::Find(old.clone(), false));
        let changes = [Prep::DropClue(old.clone())].into_iter().chain(new.clone().map(Prep::Clue));
        let tick = new.filter(|_| is_found).map(|it| Action::Find(it, true));
        Intent::submit(Action::All(
            untick.into_iter().chain(changes.map(Action::Jot)).chain(tick).collect(),
        ))
    });
    let items = vec![
        Item::new(
            'v',
            if is_found { "It was not found after all" } else { "It is found" },
            tick(clue),
        ),
        Item::new('e', "Reword it", reword),
        Item::new('d', "Remove it", change(None, Prep::DropClue(clue.written.clone()))),
    ];
    Menu { intro: vec![Paragraph::Text(clue.words.clone())], ..Menu::new("A clue", items) }
}

fn in_scene(plan: Option<&Plan>) -> String {
    plan.map(|plan| format!(" in {}", plan.title)).unwrap_or_default()
}

fn tick(clue: &ClueView) -> Intent {
    Intent::submit(Action::Find(clue.written.clone(), !clue.is_found))
}

fn action(id: Option<Id>, prep: Prep) -> Action {
    match id {
        Some(id) => Action::Prep(id, prep),
        None => Action::Jot(prep),
    }
}

fn change(id: Option<Id>, prep: Prep) -> Intent {
    Intent::submit(action(id, prep))
}

/// Traits and characters are added to the live scene as they are in play.
fn additions(view: &View, id: Option<Id>) -> Vec<Item> {
    let kinds = if id.is_some() { plans::prep_kinds(view) } else { plans::WRITING.into() };
    let mut items = Vec::new();
    for (kind, key) in kinds.into_iter().filter_map(|it| Some((it, it.key?))) {
        let form = |secret| {
            let change = move |prep| change(id, prep);
            (kind.ask)(secret, view).map(view, change)
        };
        let label = capital(kind.help);
        let add = match kind.is_public {
            true => ask_with_switch(&label, [false, true].map(form), false),
            false => ask(&label, form(false)),
        };
        items.push(Item::new(key, label, add).section("Add"));
    }
    items
}

fn parts(view: &View, plan: &Plan) -> Vec<Item> {
    let id = Some(plan.id);
    let part = |section, label: String, drop: Prep| {
        let remove = Item::new('d', "remove", change(id, drop));
        Item::new(None, label, Intent::refuse("d removes it from the scene"))
            .section(section)
            .also(vec![remove])
    };
    let secret = |is_secret| if is_secret { " (secret)" } else { "" };
    let traits = plan.traits.iter().map(|it| {
        part(
            "Traits",
            format!("{} {}{}", it.name, it.die, secret(it.secret)),
            Prep::DropTrait(it.name.clone()),
        )
    });
    let clocks = plan.clocks.iter().map(|it| {
        part(
            "Clocks",
            format!("{} {}{}", it.name, it.segments, secret(it.secret)),
            Prep::DropClock(it.name.clone()),
        )
    });
    let pools = plan
        .pools
        .iter()
        .map(|it| part("Pools", it.words() + secret(it.secret), Prep::DropPool(it.name.clone())));
    let cast = plan.cast.iter().filter_map(|&who| view.cast.get(who)).map(|it| {
        let (fate, label, other) = match plan.entrance(it) {
            Entrance::Revealed => ("revealed at the start", "keep hidden", Entrance::Hidden),
            Entrance::Hidden => ("stays hidden", "reveal at the start", Entrance::Revealed),
        };
        let detail =
            if it.profile.hidden { fate.to_owned() } else { sheet::about(it, view.terms()) };
        let mut item = part("Cast", it.name().to_string(), Prep::DropCast(it.id)).detail(detail);
        item.also.push(Item::new('v', label, change(id, Prep::Entrance(it.id, other))));
        Item { intent: super::sheet::sheet(it.id), ..item }
    });
    let clues = plan
        .clues
        .iter()
        .map(|it| part("Clues", start_of(Some(&it.text)), Prep::DropClue(it.text.clone())));
    let handouts =
        plan.handouts.iter().filter_map(|&page| view.gm_only.pages.get(page)).map(|it| Item {
            intent: pages::page(it.id),
            ..part("Handouts", it.title.to_string(), Prep::DropHandout(it.id))
        });
    let timed = plan.timed.iter().map(|it| {
        part(
            "Timed",
            format!("{}, {}", it.name, plural(it.beats.into(), "beat", "beats")),
            Prep::Timed(None),
        )
    });
    let notes = plan.notes.iter().map(|it| part("Notes", start_of(Some(it)), Prep::DropNotes));
    traits
        .chain(clocks)
        .chain(pools)
        .chain(timed)
        .chain(cast)
        .chain(clues)
        .chain(handouts)
        .chain(notes)
        .collect()
}

fn start_of(text: Option<&Text>) -> String {
    text.map(|it| prose::readable(it).chars().take(200).collect()).unwrap_or_default()
}

/// A mob is named once.
fn mobs<'a>(cast: impl Iterator<Item = &'a Character>) -> Vec<String> {
    let cast: Vec<&Character> = cast.collect();

    cast.chunk_by(|a, b| a.rolls_with(b)).map(sheet::mob_name).collect()
}
