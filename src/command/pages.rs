//! Commands for the notebook.

use super::{
    Arg, Command, Offer, Typing,
    args::text,
    argument::{Place, Scope},
    parser::new_name,
    things::{pages, thing},
};
use crate::table::{Action, Id, Name, PageDraft, Text};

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

pub fn handout() -> Command<(Arg<Option<Id>>,)> {
    let page = thing("page", Place::Rest, pages).usage("TITLE").optional("take it down");
    let help = "put a page on the players' screen; with no title, take it down";
    Command::new("handout", help, (page,), |(page,)| Action::Handout(page))
}
