//! One page with the recap and the sheets, which needs no other file and runs nothing.

use std::{
    fmt,
    io::{self, Write},
};

use super::{
    narrator::{Beat, list},
    recap::{Block, Recap},
};
use crate::{
    rules::{
        Character, Role, Stats,
        firefly::{TraitKind, Trigger},
    },
    view::sheet::{self, SheetLine},
};

const STYLE: &str = include_str!("../../assets/recap.css");
const SECRET: &str = "<span class=\"gm\">GM</span> ";

/// People's text, which is the only way that any gets onto the page.
struct Escaped<'a>(&'a str);

pub fn write<'a>(
    out: &mut impl Write,
    recap: &Recap,
    sheets: impl Iterator<Item = &'a Character>,
) -> io::Result<()> {
    let title = Escaped(&recap.title);
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>"
    )?;
    writeln!(out, "<p class=\"aside\">{}</p>", Escaped(&recap.byline))?;
    if !recap.cast.is_empty() {
        writeln!(out, "<p>With {}.</p>", Escaped(&list(&recap.cast)))?;
    }
    recap.blocks.iter().try_for_each(|it| block(out, it))?;
    writeln!(out, "</main>\n<section class=\"sheets\" aria-label=\"Sheets\">")?;
    for character in sheets {
        card(out, character)?;
    }
    writeln!(out, "</section>\n</body>\n</html>")
}

fn block(out: &mut impl Write, block: &Block) -> io::Result<()> {
    match block {
        Block::Episode(title) => writeln!(out, "<h2>{}</h2>", Escaped(title)),
        Block::Scene(title) => writeln!(out, "<h3>{}</h3>", Escaped(title)),
        Block::Aside(text) => writeln!(out, "<p class=\"aside\">{}</p>", Escaped(text)),
        Block::Note { text, secret: false } => writeln!(out, "<p>{}</p>", Escaped(text)),
        Block::Note { text, secret: true } => {
            writeln!(out, "<p class=\"secret\">{SECRET}{}</p>", Escaped(text))
        }
        Block::Beats(beats) => {
            writeln!(out, "<ul>")?;
            for Beat { sentences, secret } in beats {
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

fn card(out: &mut impl Write, character: &Character) -> io::Result<()> {
    let (name, about) = (Escaped(character.name()), sheet::about(character));
    writeln!(out, "<article>\n<h2>{name}</h2>\n<p class=\"aside\">{}</p>\n<dl>", Escaped(&about))?;
    let mut row = |heading: &str, class: &str, items: Vec<String>| {
        writeln!(
            out,
            "<dt>{heading}</dt><dd><ul class=\"{class}\"><li>{}</li></ul></dd>",
            items.join("</li><li>")
        )
    };
    let firefly = character.firefly().ok().map(|it| it.sheet);
    for (section, facts) in sheet::sections(character) {
        let section = section.title;
        let mut items: Vec<String> = facts.iter().map(fact).collect();
        match section {
            "Triggers" => items = firefly.iter().flat_map(|it| &it.triggers).map(trigger).collect(),
            "Skills"
                if firefly.is_some_and(|it| it.of_kind(TraitKind::Attribute).next().is_some()) =>
            {
                items.push("<small>any other</small> <b class=\"die\">d4</b>".to_owned());
            }
            _ => {}
        }
        row(
            section,
            if matches!(section, "Triggers" | "Distinctions") { "lines" } else { "run" },
            items,
        )?;
    }
    match &character.stats {
        _ if character.role() != Role::Player => {}
        Stats::Firefly { standing, .. } => {
            row("Plot points", "run", vec![standing.points.to_string()])?
        }
        Stats::Xx24 { standing, .. } => {
            row("Credits", "run", vec![format!("₡{}", standing.credits)])?;
            if standing.advances > 0 {
                row("Skill increases", "run", vec![standing.advances.to_string()])?;
            }
        }
    }
    if let Some(notes) = &character.profile.notes {
        row("GM's notes", "lines", vec![Escaped(notes).to_string()])?;
    }
    writeln!(out, "</dl>\n</article>")
}

fn fact(fact: &SheetLine) -> String {
    if fact.section.class == sheet::Class::Prose {
        return Escaped(&fact.detail).to_string();
    }
    let die = fact.die.map(|die| format!("&nbsp;<b class=\"die\">{die}</b>")).unwrap_or_default();
    format!("{}{die}{}", Escaped(&fact.name), small(&fact.detail))
}

fn trigger(trigger: &Trigger) -> String {
    let text =
        trigger.text.as_ref().map(|text| format!("<br>{}", Escaped(text))).unwrap_or_default();
    let tags = small(&crate::view::firefly::trigger_tags(trigger).join(", "));
    format!(
        "{} <b>{}</b>{tags}{text}",
        if trigger.locked { "○" } else { "●" },
        Escaped(&trigger.name)
    )
}

fn small(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(" <small>{}</small>", Escaped(text)) }
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\n' => f.write_str("<br>"),
            _ => fmt::Write::write_char(f, c),
        })
    }
}
