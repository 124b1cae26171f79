//! An evening's prep in Markdown: scenes, handouts, tables, stat blocks and other pages.
//!
//! Invariant: every line under a heading ends up in the thing that the heading names.

mod blocks;
mod heading;
mod item;
mod outline;
mod scene;

use super::*;
use crate::{
    rules::{Entrance, PageDraft, Prepared, SceneDraft, prose},
    view::plural,
};
use heading::{Topic, is_act, is_over_pages};
use outline::{Section, Written, outline, written};
use scene::SceneReader;

struct PrepReader<'a> {
    setting: &'a Setting,
    lines: &'a [Written<'a>],
    sections: &'a [Section<'a>],
    titles: HashSet<String>,
    prepared: Prepared,
    tables: Vec<Action>,
    previews: Vec<String>,
    kept: Vec<String>,
    act: Option<&'a Section<'a>>,
    /// The section of the latest scene.
    scene: Option<usize>,
}

/// Whether a heading says that it is over a scene or a handout.
pub fn is_prep(text: &str) -> bool {
    let is_telling = |it: &Section<'_>| {
        // A character may be called Scene Stealer.
        let is_marked = it.heading.contains(|c: char| c.is_numeric() || ":-–—".contains(c));
        is_marked && (it.is(Topic::Scene) || it.is(Topic::Handout))
    };
    let folded = fold(text);
    (folded.contains("scene") || folded.contains("handout"))
        && outline(&written(text), "").iter().any(is_telling)
}

pub fn read(text: &str, setting: &Setting, fallback_name: &str) -> Result<Found> {
    let lines = written(text);
    let sections = outline(&lines, fallback_name);
    if sections.len() > limits::PAGES + limits::PLANS + limits::CHARACTERS {
        return Err(Error::past_limit(limits::PAGES, "pages"));
    }
    let mut reader = PrepReader {
        setting,
        lines: &lines,
        sections: &sections,
        titles: sections.iter().map(|it| fold(it.title())).collect(),
        prepared: Prepared::default(),
        tables: Vec::new(),
        previews: Vec::new(),
        kept: Vec::new(),
        act: None,
        scene: None,
    };
    let mut place = 0;
    while place < sections.len() {
        place = reader.section(place)?;
    }
    reader.finish()
}

impl<'a> PrepReader<'a> {
    /// Reads one section, and gives the place of the next that is still to read.
    fn section(&mut self, place: usize) -> Result<usize> {
        let section = &self.sections[place];
        if is_act(&section.heading) && section.level > 0 {
            (self.act, self.scene) = (Some(section), None);
        } else if section.topic.is_none() {
            self.act.take_if(|act| section.level <= act.level);
            self.scene.take_if(|&mut it| section.level <= self.sections[it].level);
        }
        let under = self.sections[place + 1..].iter().take_while(|it| it.level > section.level);
        let end = place + 1 + under.count();
        let is_whole = self.sections[place + 1..end].iter().all(|it| it.topic.is_none());
        let all = section.start + 1..self.sections.get(end).map_or(self.lines.len(), |it| it.start);
        match section.topic.as_ref().map(|it| it.0) {
            Some(Topic::Scene) => self.scene(place)?,
            Some(Topic::Handout) => {
                let title = self.page(section, Some(Name::fixed("Handouts")))?;
                self.give_to_scene(|scene| scene.handouts.extend(title));
            }
            Some(Topic::Table) => self.table(section)?,
            None if is_whole
                && self.is_sheet_with_parts(place)
                && self.stat_block(section, &self.lines[all]) =>
            {
                return Ok(end);
            }
            None if self.stat_block(section, &section.body) => {}
            None => {
                let parent = section.parent.map(|it| &self.sections[it]);
                let is_title = |it: &&Section<'_>| {
                    it.level == 0 || it.start == self.sections[1].start && it.level == 1
                };
                let filed =
                    parent.filter(|it| !is_title(it)).and_then(|it| Name::new(it.title()).ok());
                if let Some(title) = self.page(section, filed)?
                    && section.parent == self.scene
                {
                    self.give_to_scene(|scene| {
                        let linked = format!(
                            "{}\n\nSee [[{title}]].",
                            scene.text.as_deref().unwrap_or_default()
                        );
                        scene.text = Text::new(&linked).ok().or(scene.text.take());
                    });
                }
            }
        }
        Ok(place + 1)
    }

    fn give_to_scene(&mut self, give: impl FnOnce(&mut SceneDraft)) {
        if let Some(scene) = self.prepared.scenes.last_mut().filter(|_| self.scene.is_some()) {
            give(scene);
        }
    }

    fn scene(&mut self, place: usize) -> Result<()> {
        let section = &self.sections[place];
        let title =
            section.name(|title| self.prepared.scenes.iter().any(|it| it.title.is(title)))?;
        let act = self.act.and_then(|it| Name::new(&it.heading).ok());
        let (aloud, text, clues, traits, clocks, handouts, cast) = Default::default();
        let scene = SceneDraft { title, act, aloud, text, clues, traits, clocks, handouts, cast };
        let (rules, titles, kept) = (self.setting.rules, &self.titles, &mut self.kept);
        self.prepared.scenes.push(SceneReader { scene, kept, rules, titles }.read(&section.body)?);
        self.scene = Some(place);
        Ok(())
    }

    /// Gives its title, unless it has no text of its own.
    fn page(&mut self, from: &Section<'_>, section: Option<Name>) -> Result<Option<Name>> {
        let Some(text) = text_of(from.start + 1, from.body.iter().map(|it| it.source))? else {
            return Ok(None);
        };
        let title = from.name(|title| self.prepared.pages.iter().any(|it| it.title.is(title)))?;
        self.prepared.pages.push(PageDraft { title: title.clone(), section, text });
        Ok(Some(title))
    }

    /// Whatever is not wholly a table is a page as well.
    fn table(&mut self, section: &Section<'_>) -> Result<()> {
        let text = under_heading(section.title(), &section.body);
        let doubt =
            match super::read(&text, self.setting.clone(), ImportKind::Table, section.title()) {
                Ok(found) => {
                    self.tables.push(found.action);
                    self.previews.extend(found.preview);
                    (!found.kept.is_empty()).then(|| "some of it is no row".to_owned())
                }
                Err(error) => Some(error.to_string()),
            };
        // "Table Manners" may be a title as it stands.
        let (heading, body) = (section.heading.clone(), section.body.clone());
        let whole = Section { heading, topic: None, body, ..*section };
        if let Some(doubt) = doubt
            && self.page(&whole, Some(Name::fixed("Tables")))?.is_some()
        {
            self.kept.push(format!("{}, kept as a page: {doubt}", section.heading));
        }
        Ok(())
    }

    /// Whether the headings under this one may be parts of one sheet, and not others' names.
    fn is_sheet_with_parts(&self, place: usize) -> bool {
        let (section, next) = (&self.sections[place], self.sections.get(place + 1));
        next.filter(|it| it.level > section.level).is_some_and(|first| {
            Field::of(&first.heading).is_some() || self.sheets(section, &section.body).is_some()
        })
    }

    /// The sheet of whoever the heading names, if these lines are one, with what is in its notes.
    fn sheets(&self, section: &Section<'_>, lines: &[Written<'_>]) -> Option<(Vec<Draft>, usize)> {
        let parent = section.parent.map(|it| &self.sections[it])?;
        let text = Some(under_heading(&section.heading, lines))
            .filter(|_| !is_over_pages(&parent.heading) && !is_act(&section.heading))?;
        let found =
            super::read(&text, self.setting.clone(), ImportKind::Npc, &section.heading).ok()?;
        let Action::Add(drafts) = found.action else { return None };
        let is_theirs = |it: &Draft| fold(&section.heading).contains(&fold(&it.profile.name));
        drafts.iter().all(is_theirs).then_some((drafts, found.kept.len()))
    }

    /// False if these lines are no sheet of the GM's.
    fn stat_block(&mut self, section: &Section<'_>, lines: &[Written<'_>]) -> bool {
        let Some((mut drafts, kept)) = self.sheets(section, lines) else { return false };
        let is_players =
            |it: &Draft| self.setting.players.iter().any(|name| name.is(&it.profile.name));
        if drafts.iter().any(is_players) {
            let said =
                format!("{}, kept as a page: prep never changes a player's sheet", section.heading);
            if self.kept.last() != Some(&said) {
                self.kept.push(said);
            }
            return false;
        }
        for Draft { profile, .. } in &mut drafts {
            profile.hidden = true;
            if profile.role.is_open() {
                profile.role = if profile.role.is_ship() { Role::GmShip } else { Role::Major };
            }
        }
        self.previews.extend(preview::sheets(&drafts[..1.min(drafts.len())], self.setting));
        if kept > 0 {
            let count = plural(kept, "line", "lines");
            self.kept.push(format!("{}: {count} kept in their notes", section.heading));
        }
        self.prepared.characters.extend(drafts);
        true
    }

    fn finish(self) -> Result<Found> {
        let Self { mut prepared, tables, previews, kept, .. } = self;
        if prepared == Prepared::default() && tables.is_empty() {
            return Err(Error::new(
                "Found no prep: write a heading such as \"## Scene: The Dock\", and text under it",
            ));
        }
        let pages = &prepared.pages;
        let is_handout = |it: &&PageDraft| it.section.as_ref().is_some_and(|it| it.is("Handouts"));
        let handouts = pages.iter().filter(is_handout);
        for scene in &mut prepared.scenes {
            let links: Vec<String> = scene.text.iter().flat_map(|it| prose::links(it)).collect();
            let linked = handouts.clone().filter(|page| links.iter().any(|it| page.title.is(it)));
            scene.handouts.extend(linked.map(|it| it.title.clone()));
            let mut seen = HashSet::new();
            scene.handouts.retain(|it| seen.insert(fold(it)));
        }
        let mut preview: Vec<String> = prepared.scenes.iter().flat_map(scene_preview).collect();
        preview.extend(previews);
        preview.extend((!pages.is_empty()).then(|| "Pages".to_owned()));
        preview.extend(pages.iter().map(|it| match is_handout(&it) {
            true => format!("  {}: players will read: {}", it.title, as_shown(&it.text)),
            false => format!("  {}: {}", it.title, excerpt(&prose::readable(&it.text))),
        }));
        let actions = [Action::Prepared(Box::new(prepared))].into_iter().chain(tables);
        Ok(Found { action: Action::All(actions.collect()), preview, kept })
    }
}

fn under_heading(heading: &str, lines: &[Written<'_>]) -> String {
    lines.iter().fold(format!("# {heading}"), |text, it| text + "\n" + it.source)
}

/// Without rules at its ends, or more than one blank line together. `None` if that leaves nothing.
fn text_of<'t>(line: usize, lines: impl IntoIterator<Item = &'t str>) -> Result<Option<Text>> {
    let is_blank = |line: &&str| line.chars().all(|c| "-=_* \t".contains(c));
    let mut lines: Vec<&str> = lines.into_iter().map(str::trim_end).skip_while(is_blank).collect();
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    while lines.pop_if(|it| is_blank(&*it)).is_some() {}
    match Text::new(&lines.join("\n")) {
        Err(crate::rules::TextError::TooLong { most }) => Err(Error::at(
            line,
            format!(
                "the text here is past the limit of {most} characters; give part of it a \
                 heading of its own"
            ),
        )),
        text => Ok(text.ok()),
    }
}

/// All that players will read of it, so that a leak can be seen before it happens.
fn as_shown(text: &Text) -> String {
    prose::for_players(text).map_or("nothing".to_owned(), |it| it.replace('\n', " "))
}

fn scene_preview(scene: &SceneDraft) -> Vec<String> {
    let secret =
        |is_secret, word: &str| if is_secret { format!(" ({word})") } else { String::new() };

    let cast = scene.cast.iter().map(|it| {
        let die = it.die.map(|die| format!(" {die}")).unwrap_or_default();
        let count = if it.count > 1 { format!(" x{}", it.count) } else { String::new() };
        format!("{}{die}{count}{}", it.name, secret(it.entrance == Entrance::Hidden, "hidden"))
    });
    let traits = scene
        .traits
        .iter()
        .map(|it| format!("{} {}{}", it.name, it.die, secret(it.secret, "secret")));
    let clocks = scene
        .clocks
        .iter()
        .map(|it| format!("{} {}{}", it.name, it.segments, secret(it.secret, "secret")));
    let parts: [(&str, Vec<String>); 7] = [
        ("Read aloud", scene.aloud.iter().map(as_shown).collect()),
        ("Traits", traits.collect()),
        ("Clocks", clocks.collect()),
        ("Cast", cast.collect()),
        ("Your notes", scene.text.iter().map(|it| excerpt(&prose::readable(it))).collect()),
        ("Clues", scene.clues.iter().map(as_shown).collect()),
        ("Handouts", scene.handouts.iter().map(Name::to_string).collect()),
    ];
    let act = scene.act.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
    let parts = parts.into_iter().filter(|it| !it.1.is_empty());
    let parts = parts.map(|(label, items)| format!("  {label}: {}", items.join("; ")));
    [format!("Scene: {}{act}", scene.title)].into_iter().chain(parts).collect()
}
