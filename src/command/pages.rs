//! Commands for the notebook.

use super::{
    Arg, Command, Form, Offer, Request, Typing,
    args::text,
    argument::{Place, Scope},
    parser::{Parser, new_name},
    things::{find_preferring, pages, plans, thing},
};
use crate::{
    campaign::view::View,
    table::{Action, Id, Name, PageDraft, Text},
};

/// Stands in a list for the live scene, which may have no id. Ids start at 1.
const LIVE_SCENE: Id = Id(0);

pub fn page() -> Command<(Arg<Name>, Arg<Text>)> {
    let args =
        (Arg::typed("title", Place::Subject, Typing::Name, new_name), text("text", Typing::Text));
    Command::new(
        "page",
        "write or rewrite a page of the notebook, in secret",
        args,
        |(title, text)| Action::Page(PageDraft { title, page: None, text }),
    )
    .gm_only()
}

pub fn file() -> Command<(Arg<Id>, Arg<Option<Name>>)> {
    let sections = |Scope { view, .. }: Scope<'_>| {
        let mut all: Vec<Name> =
            ["Places", "Factions", "Threads", "Handouts"].map(Name::fixed).into();
        for section in view.gm_only.pages.iter().filter_map(|it| it.section.as_ref()) {
            all.extend((!all.iter().any(|it| it.is(section))).then(|| section.clone()));
        }
        all.into_iter().map(|it| Offer::new(&it, it.clone())).collect()
    };
    let section = Arg::suggested("section", Place::Rest, Typing::Name, new_name, sections);
    let args = (thing("page", Place::Subject, pages).usage("TITLE"), section.optional("none"));
    Command::new("file", "put a page in a section, such as Places", args, |(page, section)| {
        Action::File(page, section)
    })
    .gm_only()
}

type PictureArgs = (Arg<Option<Id>>, Arg<Option<String>>);

pub fn picture() -> Command<PictureArgs> {
    let read = |line: &mut Parser<'_>| {
        let (typed, view) = (line.cut(Place::Subject)?, line.view);
        let owner = find_preferring(typed, "page or scene", illustrable(view), plans(view, true))?;
        Ok(Some(owner).filter(|&id| id != LIVE_SCENE))
    };
    let owner = Arg::new("PAGE", Place::Subject, read, |Scope { view, .. }| {
        Form::choose("page or scene", [illustrable(view), plans(view, true)].concat())
            .map(view, |owner| Some(owner).filter(|&id| id != LIVE_SCENE))
    });
    let file = Arg::typed("file", Place::Rest, Typing::Path, |typed| Ok(typed.trim().to_owned()));
    let help = "copy a picture in, for a page or a scene; with no file, take it off";
    Command::new("picture", help, (owner, file.optional("take it off")), |(owner, file)| match file
    {
        Some(file) => Request::Picture(owner, file),
        None => Action::Picture(owner, None).into(),
    })
    .gm_only()
}

/// The live scene, the pages, and the scenes that are yet to be played.
fn illustrable(view: &View) -> Vec<Offer<Id>> {
    let live = view.scene.iter().map(|title| Offer::new(title, LIVE_SCENE).detail("this scene"));
    live.chain(pages(view)).chain(plans(view, false)).collect()
}

pub fn handout() -> Command<(Arg<Option<Id>>,)> {
    let page = thing("page", Place::Rest, pages).usage("TITLE").optional("take it down");
    let help = "put a page on the players' screen; with no title, take it down";
    Command::new("handout", help, (page,), |(page,)| Action::Handout(page))
}
