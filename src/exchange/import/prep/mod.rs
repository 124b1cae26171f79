//! An evening's prep in Markdown: scenes, handouts, tables, stat blocks and other pages.
//!
//! Invariant: every line under a heading ends up in the thing that the heading names.

mod blocks;
mod characters;
mod findings;
mod heading;
mod item;
mod lines;
mod outline;
mod pictures;
mod pools;
mod preview;
mod reader;
mod scene;

pub use findings::{Findings, Heading};
pub use preview::summary;

use super::{Error, Found, Result, Setting};
use crate::table::{
    Action, HeadingKind, Name, Origin, PrepPart, Prepared, RuleSet, digest, excerpt, limits,
    prose::Masked,
};
use lines::{Line, lines};
use outline::{Section, outline};
use reader::PrepReader;

/// A file that has been parsed.
pub struct Document<'a> {
    text: &'a str,
    lines: Vec<Line<'a>>,
}

/// A file as it was understood.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub prepared: Prepared,
    /// One for each of its parts.
    pub headings: Vec<Heading>,
    pub findings: Findings,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str, rules: RuleSet) -> Self {
        Self { text, lines: lines(text, rules.game().has_named_pools()) }
    }

    /// Whether a heading says that it is over a scene or a handout.
    pub fn says_it_is_prep(&self) -> bool {
        outline(&self.lines, "").iter().any(|section| {
            matches!(section.topic, Some(HeadingKind::Scene | HeadingKind::Handout))
                && heading::is_telling(&section.heading)
        })
    }

    pub fn headings(&self) -> usize {
        self.lines.iter().filter(|line| line.is_heading()).count()
    }

    /// `name` is the file's, and is empty for a paste.
    pub fn read(&self, setting: &Setting, name: &str) -> Result<Reading> {
        let most = limits::PAGES + limits::PLANS + limits::CHARACTERS + limits::LIST;
        if self.headings() > 4 * most {
            return Err(Error::past_limit(limits::PAGES, "pages or scenes"));
        }
        let sections = outline(&self.lines, name);
        let top: Vec<usize> = (0..sections.len()).filter(|&at| sections[at].level == 1).collect();
        let mut origin = Origin {
            name: top.first().map(|&at| sections[at].key.clone()).or(Name::new(name).ok()),
            is_name_common: top.len() > 1,
            path: setting.path.clone(),
            digest: digest(self.text),
            choices: Vec::new(),
        };
        origin.choices = choices(&origin, &sections, setting)?;
        let title = top.first().copied().filter(|_| top.len() == 1);
        let PrepReader { parts, mut headings, mut findings, .. } =
            PrepReader::read(&sections, title, setting, &origin.choices);
        if parts.is_empty() && findings.faults.is_empty() {
            return Err(Error::new(
                "Found no prep: write a heading such as \"## Scene: The Dock\", and text under it",
            ));
        }
        if let Some(length) = Masked::front_matter(self.text) {
            let fields = excerpt(self.text[..length].trim_matches(['-', '+', '\n']));
            let doubt = (
                1,
                format!(
                    "front matter is left out; put what you need of it under a heading: {fields}"
                ),
            );
            if let Some(first) = headings.first_mut() {
                first.doubts.insert(0, doubt.clone());
            }
            findings.doubts.push(doubt);
        }
        findings.count(&parts, &headings);
        findings.faults.sort();
        let prepared = Prepared { origin, parts, pictures: Vec::new() };
        let mut reading = Reading { prepared, headings, findings };
        pictures::attach(&mut reading, setting.path.as_deref());
        reading.findings.doubts.sort();
        Ok(reading)
    }
}

/// Those that were made when the file was last imported, and over them any that are made now.
fn choices(
    origin: &Origin,
    sections: &[Section<'_>],
    setting: &Setting,
) -> Result<Vec<(Name, HeadingKind)>> {
    let is_named = |name: &Name| origin.name.as_ref().is_some_and(|it| it.is(name));
    let named = setting.sources.iter().filter(|source| is_named(&source.name));
    let known = named.max_by_key(|source| source.path == origin.path);
    let mut choices = known.map(|source| source.choices.clone()).unwrap_or_default();
    choices.retain(|(key, _)| sections.iter().any(|section| section.key.is(key)));
    for (typed, kind) in &setting.choices {
        let by_title = || sections.iter().find(|section| typed.is(&section.title));
        let section = sections.iter().find(|section| section.key.is(typed)).or_else(by_title);
        let key = &section
            .ok_or_else(|| {
                Error::new(format!("No heading is called {typed}; give the whole of one"))
            })?
            .key;
        choices.retain(|(old, _)| old != key);
        choices.push((key.clone(), *kind));
    }
    Ok(choices)
}

impl Reading {
    pub fn scenes(&self) -> usize {
        self.headings.iter().filter(|heading| heading.kind == HeadingKind::Scene).count()
    }

    /// Those that have more than words: a cast, traits or clues.
    pub fn peopled_scenes(&self) -> usize {
        let is_peopled = |part: &&PrepPart| matches!(part, PrepPart::Scene(it) if !(it.cast.is_empty() && it.traits.is_empty() && it.pools.is_empty() && it.clues.is_empty()));
        self.prepared.parts.iter().filter(is_peopled).count()
    }

    pub fn characters(&self) -> usize {
        self.headings.iter().filter(|heading| heading.kind == HeadingKind::Character).count()
    }

    /// Refuses it for its first fault.
    pub fn sound(self) -> Result<Self> {
        match self.findings.faults.first() {
            Some((line, fault)) => Err(Error::at(*line, fault)),
            None => Ok(self),
        }
    }

    pub fn found(self, setting: &Setting) -> Result<Found> {
        let reading = self.sound()?;
        let lines = (0..reading.headings.len()).flat_map(|place| reading.lines_of(place, setting));
        let preview = lines.chain(reading.lack().map(str::to_owned)).collect();
        let kept =
            reading.findings.doubts.iter().map(|(line, doubt)| format!("Line {line}: {doubt}"));
        Ok(Found {
            kept: kept.collect(),
            preview,
            action: Action::Prepared(Box::new(reading.prepared)),
        })
    }
}
