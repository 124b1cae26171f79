//! One page with the recap and the sheets, which needs no other file and runs nothing.

use std::io::{self, Write};

use base64::{display::Base64Display, engine::general_purpose::STANDARD};

use super::{
    Source,
    html_parts::{Escaped, SheetBlock, small},
    recap::Recap,
    telling::{Beat, Block},
};
use crate::{
    campaign::view::{
        Terms, list,
        sheet::{self, SheetLine},
    },
    table::{Character, Picture},
};

const STYLE: &str = include_str!("../../../assets/recap.css");
const SECRET: &str = "<span class=\"gm\">GM</span> ";

/// How the pages of every release start.
const OPENING: &str = "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
    <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
    <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src \
    'unsafe-inline'";

/// Whether a text starts as this campaign's page does.
pub fn is_page_of(text: &str, title: &str) -> bool {
    text.starts_with(OPENING) && text.contains(&format!("<title>{}</title>", Escaped(title)))
}

pub fn write(out: &mut impl Write, source: &Source<'_>, recap: &Recap) -> io::Result<()> {
    let title = Escaped(&recap.title);
    writeln!(out, "{OPENING}; img-src data:\">\n<title>{title}</title>")?;
    writeln!(out, "<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>")?;
    writeln!(out, "<p class=\"aside\">{}</p>", Escaped(&recap.byline))?;
    if !recap.cast.is_empty() {
        writeln!(out, "<p>With {}.</p>", Escaped(&list(&recap.cast)))?;
    }
    recap.blocks.iter().try_for_each(|it| block(out, source, it))?;
    writeln!(out, "</main>\n<section class=\"sheets\" aria-label=\"Sheets\">")?;
    for character in source.sheets() {
        card(out, source, character)?;
    }
    writeln!(out, "</section>\n</body>\n</html>")
}

fn block(out: &mut impl Write, source: &Source<'_>, block: &Block) -> io::Result<()> {
    match block {
        Block::Episode(title) => writeln!(out, "<h2>{}</h2>", Escaped(title)),
        Block::Scene(title) => writeln!(out, "<h3>{}</h3>", Escaped(title)),
        Block::Aside(text) => writeln!(out, "<p class=\"aside\">{}</p>", Escaped(text)),
        Block::Note { text, secret: false } => writeln!(out, "<p>{}</p>", Escaped(text)),
        Block::Note { text, secret: true } => {
            writeln!(out, "<p class=\"secret\">{SECRET}{}</p>", Escaped(text))
        }
        Block::Aloud { text, secret } => quotation(out, None, text, *secret),
        Block::Handout { title, text, secret } => quotation(out, Some(title), text, *secret),
        &Block::Picture { picture, secret } => {
            let mark = if secret { SECRET } else { "" };
            let Some(bytes) = source.picture(picture) else {
                return writeln!(out, "<p class=\"aside\">{mark}{}</p>", Picture::MENTION);
            };
            let (kind, data) = (picture.media_type(), Base64Display::new(&bytes, &STANDARD));
            writeln!(out, "<p>{mark}<img alt=\"A picture\" src=\"data:{kind};base64,{data}\"></p>")
        }
        Block::Beats(beats) => {
            writeln!(out, "<ul>")?;
            for Beat { sentences, secret, .. } in beats {
                let sentences = sentences.iter().map(|it| match it.is_moment {
                    true => format!("<strong>{}</strong>", Escaped(&it.text)),
                    false => Escaped(&it.text).to_string(),
                });
                let sentences = sentences.collect::<Vec<_>>().join(" ");
                writeln!(out, "<li>{}{sentences}</li>", if *secret { SECRET } else { "" })?;
            }
            writeln!(out, "</ul>")
        }
    }
}

fn quotation(
    out: &mut impl Write,
    handout: Option<&str>,
    text: &str,
    secret: bool,
) -> io::Result<()> {
    let title = handout.map(|it| format!("<strong>Handout: {}</strong><br>", Escaped(it)));
    let (mark, title) = (if secret { SECRET } else { "" }, title.unwrap_or_default());
    writeln!(out, "<blockquote>{mark}{title}{}</blockquote>", Escaped(text))
}

fn card(out: &mut impl Write, source: &Source<'_>, character: &Character) -> io::Result<()> {
    let view = &source.view;
    let (name, about) = (Escaped(character.name()), sheet::about(character, view.terms()));
    writeln!(out, "<article>\n<h2>{name}</h2>\n<p class=\"aside\">{}</p>\n<dl>", Escaped(&about))?;
    let lines = view.sheet(character);
    let sections = lines.chunk_by(|a, b| a.section == b.section).map(|lines| SheetBlock {
        heading: lines[0].section.title.clone(),
        first: lines[0].section.part.map(|part| (part, lines[0].name.clone())),
        items: lines.iter().map(fact).collect(),
        is_run: true,
    });
    let terms = Terms::of(view.rules);
    let points = sheet::purse(character).and_then(|purse| view.points(purse.amount));
    let purse = points.map(|points| SheetBlock::run(terms.points, Escaped(&points).to_string()));
    let mut blocks: Vec<SheetBlock> = sections.chain(purse).collect();
    view.rules.game().finish_page(&mut blocks, source.packs, character);
    blocks.extend(character.profile.notes.iter().map(|notes| SheetBlock {
        is_run: false,
        ..SheetBlock::run("GM's notes", Escaped(notes).to_string())
    }));
    for SheetBlock { heading, items, is_run, .. } in blocks {
        let (class, items) = (if is_run { "run" } else { "lines" }, items.join("</li><li>"));
        let heading = Escaped(&heading);
        writeln!(out, "<dt>{heading}</dt><dd><ul class=\"{class}\"><li>{items}</li></ul></dd>")?;
    }
    writeln!(out, "</dl>\n</article>")
}

fn fact(fact: &SheetLine) -> String {
    if fact.section.class == sheet::Class::Prose {
        return Escaped(&fact.detail).to_string();
    }
    let die =
        fact.rating().map(|die| format!("&nbsp;<b class=\"die\">{die}</b>")).unwrap_or_default();
    let description = small(fact.description().unwrap_or_default());
    format!("{}{die}{}{description}", Escaped(&fact.name), small(&fact.detail))
}
