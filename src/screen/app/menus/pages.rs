//! Menus for the notebook: a page, its links, and handouts.

use super::{log, pictures, sheet};
use crate::{
    campaign::view::View,
    command::{Form, GM_ONLY, Typing, pages, tools},
    screen::app::{
        component::Intent,
        components::{
            composer::compose,
            form::ask,
            menu::{Item, Menu},
            notebook::{Notebook, PAGE},
            search::Search,
        },
        display::Paragraph,
        input::number,
        items::{numbered, run, run_as},
    },
    table::{Action, Id, Name, Page, PageDraft, prose},
};

pub(in crate::screen::app) fn notebook(view: &View) -> Intent {
    if view.is_public() {
        Intent::refuse(GM_ONLY)
    } else {
        Intent::open(Notebook::new(page, new_page))
    }
}

pub(in crate::screen::app) fn page(id: Id) -> Intent {
    Menu::lasting(move |view| {
        let page = view.gm_only.pages.get(id)?;
        let is_shown = view.story.handout(id).is_some();
        let is_up = view.story.on_screen == Some(id);
        let state = match (is_shown, is_up) {
            (true, _) if !view.is_handed_out(page) => "players have an earlier text",
            (_, true) => "on the players' screen",
            (true, _) => "handed out",
            _ => "secret",
        };
        let is_current = is_up && view.is_handed_out(page);
        let show = Intent::submit(Action::Handout((!is_current).then_some(id)));
        let mut keys = vec![
            Item::new('v', if is_current { "take down" } else { "show" }, show),
            Item::new('e', "edit", edit(page.title.clone(), Some(page))),
            Item::new(
                's',
                "start as a scene",
                Intent::submit(Action::Start(id)).then(Intent::Close),
            ),
        ];
        keys.extend(
            is_shown.then(|| Item::new('h', "hide", Intent::submit(Action::Hide(id, true)))),
        );
        keys.extend(mention_keys(&page.title));
        keys.extend([
            Item::new(
                'r',
                "rename",
                run_as(view, "Rename the page", tools::call().first(id), &page.title),
            ),
            Item::new('f', "file", run(view, pages::file().first(id))),
            Item::new('p', "picture", pictures::choose(Some(id))),
            Item::new('d', "remove", Intent::submit(Action::Clear(id))),
        ]);
        let mut intro = Paragraph::lines(&prose::readable(&page.text));
        if let Some(picture) = &page.picture {
            intro.insert(0, Paragraph::Definition("Picture".into(), picture.name.to_string()));
            keys.push(Item::new('x', "no picture", pictures::take_off(Some(id))));
        }
        let links = links(view, &page.text);
        intro.extend((!links.is_empty()).then(|| Paragraph::Heading("Links".into())));
        for link in links {
            let key = link.listed.key.map(String::from).unwrap_or_default();
            intro.push(Paragraph::Definition(
                key,
                format!("{}  {}", link.listed.label, link.listed.detail),
            ));
            keys.push(link);
        }
        Some(Menu { intro, keys, ..Menu::new(format!("{} ({state})", page.title), Vec::new()) })
    })
}

/// Where a character came up in play, and what links to them.
pub(super) fn mentions(view: &View, name: &Name) -> Vec<Item> {
    let [in_play, linking] = mention_keys(name);
    let has_pages = !view.gm_only.pages.is_empty() || !view.gm_only.plans.is_empty();
    let linking = Item::new('l', "Pages and scenes that link to them", linking.intent);
    let in_play = Item::new('w', "Where they came up in play", in_play.intent);
    [in_play].into_iter().chain(has_pages.then_some(linking)).collect()
}

fn mention_keys(name: &Name) -> [Item; 2] {
    let in_play = Intent::open(Search::new(log::line).about(name));
    let name = name.clone();
    [
        Item::new('w', "in play", in_play),
        Item::new('l', "links", Intent::later(move |view| linking(view, &name))),
    ]
}

/// Where each link of a text leads. One that leads nowhere starts a page.
pub(super) fn links(view: &View, markdown: &str) -> Vec<Item> {
    let mut names: Vec<Name> = Vec::new();
    for name in prose::links(markdown).iter().filter_map(|it| Name::new(it).ok()) {
        names.extend((!names.iter().any(|it| it.is(&name))).then_some(name));
    }
    let targets = names.into_iter().flat_map(|name| {
        let pages = view.gm_only.pages.iter().filter(|it| it.title.is(&name));
        let cast = view.cast.iter().filter(|it| it.name().is(&name));
        let plans = view.gm_only.plans.iter().filter(|it| it.title.is(&name));
        let mut all: Vec<_> = pages.map(|it| ("page", page(it.id))).collect();
        all.extend(cast.map(|it| ("character", sheet::sheet(it.id))));
        all.extend(plans.map(|it| ("scene", super::plans::plan(Some(it.id)))));
        all.extend(all.is_empty().then(|| ("no such page yet", edit(name.clone(), None))));
        all.into_iter().map(move |(what, intent)| (name.to_string(), what, intent))
    });
    let item = |(place, (name, what, intent))| {
        Item::new(number(place), name, intent).detail(format!("({what})"))
    };
    targets.enumerate().map(item).collect()
}

fn linking(view: &View, name: &Name) -> Intent {
    let leads_here = |text: &str| prose::links(text).iter().any(|it| name.is(it));
    let own = view.gm_only.pages.iter().filter(|it| it.title.is(name));
    let pages = view.gm_only.pages.iter().filter(|it| leads_here(&it.text));
    let plans = view.gm_only.plans.iter().filter(|plan| {
        let mut cast = plan.cast.iter().filter_map(|&who| view.cast.get(who)).map(|it| it.name());
        plan.text.iter().chain(&plan.aloud).any(|it| leads_here(it)) || cast.any(|it| it == name)
    });
    let outward = own.flat_map(|it| links(view, &it.text)).map(|it| it.section("Leads to"));
    let from_page = |it: &Page| Item::new(None, &*it.title, page(it.id)).detail("(page)");
    let from_scenes = plans
        .map(|it| Item::new(None, &*it.title, super::plans::plan(Some(it.id))).detail("(scene)"));
    let inward = pages.map(from_page).chain(from_scenes).map(|it| it.section("Named in"));
    let items = numbered(outward.chain(inward));
    if items.is_empty() {
        return Intent::Refuse(format!(
            "Nothing links to {name}; write [[{name}]] in a page or a scene"
        ));
    }
    Menu::new(format!("Links of {name}"), items).into()
}

fn new_page(typed: &str) -> Intent {
    let open = |typed: &str, view: &View| {
        let title = Name::new(typed)?;
        let known = view.gm_only.pages.iter().find(|it| it.title.is(&title));
        Ok(edit(title.clone(), known))
    };
    ask("A new page, in secret", Form::typed("title", Typing::Line, [], open).starting(typed))
}

fn edit(title: Name, page: Option<&Page>) -> Intent {
    let (text, page) = (page.map_or("", |it| &it.text), page.map(|it| it.id));
    compose(format!("{PAGE}{title}"), text, move |text| match text {
        Some(text) => Intent::submit(Action::Page(PageDraft { title: title.clone(), page, text })),
        None => Intent::refuse("A page needs some text; Esc leaves it as it was"),
    })
}
