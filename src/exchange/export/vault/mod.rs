//! The campaign as a folder for Obsidian, with a linked note for each session, character and page.
//!
//! Invariant: every note has a name of its own that is safe on any system, and a link is written
//! only to a note that is there.

mod files;
mod links;
mod pictures;
mod report;

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    io,
    path::Path,
};

pub use report::Written;

use self::links::{Catalogue, file_name};
use super::{
    Scope, Source,
    markdown::{self, escaped},
    recap::{self, Chapter},
    story::Cuts,
    telling::Block,
};
use crate::{
    campaign::{
        history::{Change, TimelineItem},
        store::check_file_names,
        view::{
            Audience, View,
            sheet::{self, SheetLine},
        },
    },
    table::{Character, Picture},
};

const SESSIONS: &str = "Sessions";
const CHARACTERS: &str = "Characters";
const PAGES: &str = "Pages";

struct Note {
    /// The folder that it is in, if it is not at the top.
    shelf: Option<&'static str>,
    name: String,
    text: String,
}

impl Source<'_> {
    /// Writes the notes in a folder of the campaign's own inside `parent`.
    pub fn write_vault(
        &self,
        parent: &Path,
        items: impl Iterator<Item = TimelineItem>,
    ) -> io::Result<Written> {
        check_file_names(parent)?;
        let mut earlier_titles = BTreeSet::new();
        let (notes, embedded) = self.notes(items.inspect(|item| {
            if let TimelineItem::Entry(entry) = item {
                let titles = entry.changes.iter().filter_map(Change::title_before);
                earlier_titles.extend(titles.map(|title| file_name(title)));
            }
        }));
        let audience = if self.view.is_public() { Audience::Players } else { Audience::Gm };
        let mut written =
            files::write(&parent.join(file_name(&self.view.title)), &notes, audience)?;
        pictures::write(self, &written.folder, &embedded)?;
        // Nothing is removed from these, as a copy of the campaign may still have that title.
        for folder in earlier_titles.iter().map(|title| parent.join(title)) {
            if folder != written.folder && files::holds_secrets(&folder)? {
                written.strays.push(folder.clone());
                written.secret.push(folder);
            }
        }
        Ok(written)
    }

    /// With the pictures that they embed.
    fn notes(&self, items: impl Iterator<Item = TimelineItem>) -> (Vec<Note>, HashSet<Picture>) {
        let mut embedded = HashSet::new();
        let mut embed = |picture| {
            embedded.insert(picture);
            pictures::embed(&file_name(&self.view.title), picture)
        };
        let (view, mut catalogue) = (&self.view, Catalogue::new(file_name(&self.view.title)));
        let chapters = recap::chapters(self, Scope::Campaign, Cuts::Sittings, items);
        let sittings: Vec<&[Chapter]> =
            chapters.chunk_by(|_, next| !next.opens_a_sitting).collect();
        let sittings =
            sittings.into_iter().filter(|sitting| sitting.iter().any(|it| !it.blocks.is_empty()));
        let sessions: Vec<_> = (1..)
            .zip(sittings)
            .map(|(n, it)| (catalogue.reserve(Some(SESSIONS), &format!("Session {n}")), it))
            .collect();
        let cast: Vec<_> =
            view.cast.iter().map(|it| (catalogue.add(CHARACTERS, it.name()), it)).collect();
        // The GM's pages are Markdown already, and what players were handed is plain text.
        let handouts = view
            .story
            .handouts
            .iter()
            .filter(|_| view.is_public())
            .map(|handout| (&*handout.title, plain(&handout.text), handout.picture));
        let pages = view.gm_only.pages.iter().map(|page| {
            (&*page.title, page.text.to_string(), page.picture.as_ref().map(|it| it.picture))
        });
        let pages: Vec<_> =
            handouts.chain(pages).map(|it| (catalogue.add(PAGES, it.0), it)).collect();
        let index = catalogue.reserve(None, &view.title);

        let (mut notes, mut mentions) = (Vec::new(), HashMap::<String, Vec<String>>::new());
        for (name, chapters) in &sessions {
            let mut text = format!("*{}*\n", recap::byline(self, chapters));
            let mut linked = |words: &str| {
                catalogue.linked(words, |note| {
                    let sessions = mentions.entry(note.to_owned()).or_default();
                    sessions.extend((sessions.last() != Some(name)).then(|| name.clone()));
                })
            };
            for block in chapters.iter().flat_map(|it| &it.blocks) {
                let markdown = match *block {
                    Block::Picture { picture, secret: false } => embed(picture),
                    Block::Picture { picture, secret: true } => {
                        format!("**GM:** {}", embed(picture))
                    }
                    _ => markdown::block(block, &mut linked),
                };
                text += &format!("\n{markdown}\n");
            }
            notes.push(Note { shelf: Some(SESSIONS), name: name.clone(), text });
        }
        let cast =
            cast.into_iter().map(|(name, it)| (CHARACTERS, name, sheet_note(view, it, &catalogue)));
        let pages = pages.into_iter().map(|(name, (_, text, picture))| {
            let picture = picture.map(|picture| embed(picture) + "\n\n").unwrap_or_default();
            (PAGES, name, picture + &catalogue.relinked(&text) + "\n")
        });
        for (shelf, name, mut text) in cast.chain(pages) {
            text +=
                &links_under("Comes up in", mentions.get(&name).into_iter().flatten(), &catalogue);
            notes.push(Note { shelf: Some(shelf), name, text });
        }
        let mut text = format!("*{}*\n", recap::byline(self, &chapters));
        if let Some(threads) = recap::loose_ends(view) {
            for block in &threads {
                let mut linked = |words: &str| catalogue.linked(words, |_| ());
                text += &format!("\n{}\n", markdown::block(block, &mut linked));
            }
        }
        for shelf in [SESSIONS, CHARACTERS, PAGES] {
            let shelved = notes.iter().filter(|it| it.shelf == Some(shelf));
            text += &links_under(shelf, shelved.map(|it| &it.name), &catalogue);
        }
        notes.push(Note { shelf: None, name: index, text });
        (notes, embedded)
    }
}

fn sheet_note(view: &View, character: &Character, catalogue: &Catalogue) -> String {
    let mut text = format!("*{}*\n", escaped(&sheet::about(character, view.terms())));
    let lines = view.sheet(character);
    text.extend((!lines.is_empty()).then_some('\n'));
    for lines in lines.chunk_by(|a, b| a.section == b.section) {
        let section = &lines[0].section;
        let lines: Vec<String> = lines.iter().map(SheetLine::text).collect();
        text += &format!(
            "- **{}:** {}\n",
            escaped(&section.title),
            escaped(&lines.join(", ").replace('\n', " "))
        );
    }
    let notes = character.profile.notes.iter();
    text.extend(notes.map(|it| format!("\n## GM's notes\n\n{}\n", catalogue.relinked(it))));
    text
}

fn plain(text: &str) -> String {
    text.lines().map(escaped).collect::<Vec<_>>().join("  \n")
}

fn links_under<'a>(
    heading: &str,
    notes: impl Iterator<Item = &'a String>,
    catalogue: &Catalogue,
) -> String {
    let links: String = notes.map(|name| format!("- {}\n", catalogue.link(name))).collect();
    if links.is_empty() { links } else { format!("\n## {heading}\n\n{links}") }
}
