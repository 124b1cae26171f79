//! Writing the campaign out to a file.

use crate::{
    campaign::view::{Audience, View},
    command::{Form, Offer, Typing},
    exchange::export::{Format, Scope},
    screen::app::{component::Intent, components::form::ask, effect::Effect},
    table::fold,
};

/// As the players know it.
pub(in crate::screen::app) fn recap(view: &View) -> Intent {
    let episode =
        view.episode.as_ref().map(|it| Offer::new("this episode", Scope::Episode(it.number)));
    let scopes = [Offer::new("the last sitting", Scope::LastSitting)]
        .into_iter()
        .chain(episode)
        .chain([Offer::new("the whole campaign", Scope::Campaign)]);
    let form = Form::choose("how much", scopes).and_then(view, |scope, view| {
        let formats = [
            Offer::new("a web page", (Format::Html, "recap.html")),
            Offer::new("Markdown", (Format::Markdown, "recap.md")),
        ];
        Form::choose("as", formats).and_then(view, move |(format, ending), view| {
            let title = fold(&view.title).replace(|c: char| !c.is_alphanumeric(), "-");
            to_file(format, scope, Audience::Players, &format!("{title}-{ending}"))
        })
    });
    ask("A recap for the players", form)
}

/// As this screen knows it.
pub(in crate::screen::app) fn others(view: &View) -> Intent {
    let whole = |format, name| to_file(format, Scope::Campaign, view.audience, name);
    let vault = Form::typed("your vault's folder", Typing::Path, [], |path, _| {
        Ok(Effect::ExportVault(path.to_owned()).into())
    });
    let kinds = [
        Offer::new("the story, as Markdown", whole(Format::Markdown, "story.md")),
        Offer::new("the rolls, as CSV", whole(Format::Csv, "rolls.csv")),
        Offer::new("the sheets", whole(Format::Sheets, "sheets.txt")),
        Offer::new("notes for Obsidian", vault),
    ];
    let title = if view.is_public() { "Export" } else { "Export, with your secrets" };
    ask(title, Form::choose("what", kinds).and_then(view, |form, _| form))
}

fn to_file(format: Format, scope: Scope, audience: Audience, name: &str) -> Form<Intent> {
    let write = move |path: &str, _: &View| {
        Ok(Effect::Export { format, scope, audience, path: path.to_owned() }.into())
    };
    Form::typed("file", Typing::Path, [], write).starting(name)
}
