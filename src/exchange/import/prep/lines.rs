//! The file's lines, each with its place in the Markdown tree. Prep is written a line at a time:
//! one paragraph may hold a scene's traits, its cast and a note.

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use crate::{
    exchange::import::syntax::{looks_like_die, split_head, words},
    table::{
        fold,
        lexer::bare_words,
        prose::{self, MASK, Masked},
    },
};

/// Bytes within which a label has its colon.
const LONGEST_LABEL: usize = 80;

/// A comment or the like is part of the line that it starts on, however far it runs.
#[derive(Default)]
pub struct Line<'a> {
    pub number: usize,
    pub source: &'a str,
    /// Without the marks of its heading, list or quotation.
    pub content: &'a str,
    /// Without any marks. A link is what it leads to, and a [`MASK`] stands for a comment or for
    /// what is struck out.
    pub words: String,
    pub form: Form,
    /// If it starts an item, how many lists it is in.
    pub depth: usize,
    pub is_bold: bool,
    pub label: Option<Label>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    /// Blank, code or a rule.
    #[default]
    Other,
    Prose,
    Heading(usize),
    Row,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Aloud,
    Traits,
    Cast,
    Clocks,
    Pools,
    Timed,
    Handouts,
    Clues,
    Notes,
}

/// Only a game that `has_pools` has a label for them.
pub fn lines(text: &str, has_pools: bool) -> Vec<Line<'_>> {
    let masked = Masked::of_file(text);
    let (mut lines, mut ends, mut number) = (Vec::new(), Vec::new(), 1);
    for masked_line in masked.text.split('\n') {
        let start = ends.last().map_or(0, |end| end + 1);
        let source = &text[start..start + masked_line.len()];
        lines.push(Line { number, source, ..Line::default() });
        ends.push(start + source.len());
        number += 1 + if masked_line.contains(MASK) { source.matches('\n').count() } else { 0 };
    }
    let (mut place, mut lists, mut form) = (0, 0, Form::Prose);
    // The end of a link, a picture or struck text, whose own words are passed over.
    let mut passed = 0;
    for (event, range) in prose::parse(&masked.text) {
        if !matches!(event, Event::End(_)) {
            // An item that is indented by a tab starts on the line before.
            let start = range.start + usize::from(text[range.start..].starts_with('\n'));
            let start = if matches!(event, Event::Start(Tag::Item)) { start } else { range.start };
            place += ends[place..].iter().take_while(|&&end| end < start).count();
        }
        let (line, end) = (&mut lines[place], ends[place]);
        let written = &masked.text[range.clone()];
        match &event {
            Event::Start(Tag::List(_)) => lists += 1,
            Event::End(TagEnd::List(_)) => lists -= 1,
            Event::Start(Tag::Item) => line.depth = lists,
            Event::Start(Tag::Heading { level, .. }) if is_heading(written) => {
                form = Form::Heading(*level as usize)
            }
            Event::Start(Tag::Table(_)) => form = Form::Row,
            Event::Start(Tag::CodeBlock(_) | Tag::FootnoteDefinition(_)) => passed = range.end,
            Event::End(TagEnd::Heading(_) | TagEnd::Table) => form = Form::Prose,
            Event::End(TagEnd::TableCell) => line.words.push(' '),
            _ if range.start < passed => {}
            Event::Text(_)
            | Event::Code(_)
            | Event::Start(
                Tag::Emphasis
                | Tag::Strong
                | Tag::Strikethrough
                | Tag::Link { .. }
                | Tag::Image { .. },
            ) => {
                if line.form == Form::Other {
                    let start = range.start - usize::from(text[..range.start].ends_with('\\'));
                    (line.form, line.content) = (form, text[start..end].trim_end());
                    let after = masked.text.get(range.end..end).unwrap_or("more");
                    line.is_bold = event == Event::Start(Tag::Strong)
                        && after.trim_matches([' ', ':', MASK]).is_empty();
                }
                if line.add_words(&event) {
                    passed = range.end;
                }
            }
            _ => {}
        }
    }
    lines.iter_mut().for_each(|line| line.finish(has_pools));
    if let Some(length) = Masked::front_matter(text) {
        lines[0] = Line { number: 1, source: &lines[0].source[length..], ..Line::default() };
    }
    lines
}

/// A rule straight under a paragraph, or under the last line of a sheet, is no underline.
fn is_heading(written: &str) -> bool {
    match written.trim_end().split_once('\n') {
        None => true,
        Some((title, rule)) => {
            let is_sentence = title.contains(':') || title.trim_end().ends_with(['.', MASK]);
            !rule.contains('\n')
                && (rule.contains('=') || !is_sentence || super::heading::is_telling(title))
        }
    }
}

impl Label {
    fn of(head: &str) -> Option<Self> {
        let head = head.split(['(', '[']).next()?;
        if head.split_whitespace().count() > 4 {
            return None;
        }
        let mut words = words(head);
        words.pop_if(|last| last.starts_with(char::is_numeric));
        Some(match &*words.join(" ") {
            "read aloud" | "readaloud" | "read out" | "read this" | "read" | "aloud"
            | "read aloud text" | "boxed text" | "box text" => Self::Aloud,
            "traits" | "trait" | "scene traits" | "scene trait" | "location traits" => Self::Traits,
            "cast" | "npcs" | "npc" | "characters" | "gmcs" | "opponents" | "opposition"
            | "who s here" | "present" | "npcs present" => Self::Cast,
            "clocks" | "clock" => Self::Clocks,
            "pools" | "pool" | "dice pools" | "dice pool" | "crisis" | "crises" | "crisis pool"
            | "crisis pools" | "challenge" | "challenges" | "challenge pool"
            | "challenge pools" | "mob" | "mobs" | "boss" | "bosses" => Self::Pools,
            "timed action" | "timed" => Self::Timed,
            "handouts" | "handout" => Self::Handouts,
            "clues" | "clue" | "secrets and clues" | "secrets clues" => Self::Clues,
            "notes" | "note" | "gm" | "gm notes" | "gm note" | "gm s notes" | "gm only"
            | "secret" | "secrets" => Self::Notes,
            _ => return None,
        })
    }
}

impl<'a> Line<'a> {
    /// True if that stands for all that is within it.
    fn add_words(&mut self, event: &Event<'_>) -> bool {
        match event {
            Event::Text(words) | Event::Code(words) => self.words += words,
            Event::Start(Tag::Link { link_type: LinkType::WikiLink { .. }, dest_url, .. }) => {
                self.words += &dest_url[prose::link_name(dest_url)];
                return true;
            }
            Event::Start(Tag::Strikethrough | Tag::Image { .. }) => {
                self.words.push(MASK);
                return true;
            }
            _ => {}
        }
        false
    }

    /// Takes in the marks that Markdown lacks, and finds its label.
    fn finish(&mut self, has_pools: bool) {
        if self.form == Form::Prose && self.depth == 0 {
            let hashes = self.content.len() - self.content.trim_start_matches('#').len();
            let start = self.content.trim_start_matches(['•', '◦', '▪', '●', '–', '—']);
            if (2..=6).contains(&hashes) {
                self.form = Form::Heading(hashes);
                self.skip(hashes);
            } else if start.len() < self.content.len() {
                self.depth =
                    1 + usize::from(self.source.starts_with("  ") || self.source.starts_with('\t'));
                self.skip(self.content.len() - start.len());
            }
        }
        if self.is_heading() {
            self.content = self.content.trim_end_matches([' ', '#']);
        }
        let is_alone = self.is_heading() || self.is_bold || self.words.contains([' ', 's']);
        let head = self.head().or(is_alone.then_some(&self.words));
        self.label = head.filter(|_| self.form != Form::Row).and_then(Label::of);
        // "Crisis: The Dam Breaks" is a title, and "Boss" alone may be a name.
        let is_list = bare_words(self.listed()).any(looks_like_die)
            || self.listed().is_empty()
                && (self.words.ends_with(':') || fold(&self.words).contains("pool"));
        self.label.take_if(|label| *label == Label::Pools && !(has_pools && is_list));
    }

    fn skip(&mut self, bytes: usize) {
        self.content = self.content[bytes..].trim_start();
        self.words = self.words.get(bytes..).unwrap_or_default().trim_start().to_owned();
    }

    /// What stands before its colon or dash.
    pub fn head(&self) -> Option<&str> {
        let start = &self.words[..self.words.floor_char_boundary(LONGEST_LABEL)];
        start.contains([':', '-', '–', '—', '=']).then(|| split_head(start))?.map(|(head, _)| head)
    }

    /// The words after its label.
    pub fn listed(&self) -> &str {
        self.head()
            .and_then(|_| split_head(&self.words))
            .map_or("", |it| it.1.trim_start_matches([':', ' ']))
    }

    /// The Markdown after its label.
    pub fn said(&self) -> &'a str {
        let Some((head, _)) = split_head(self.content) else { return "" };
        let rest = self.content.trim_start()[head.len()..].trim_start();
        let rest = rest.trim_start_matches([':', '-', '–', '—', '=']);
        match rest.trim_start_matches(['*', '_']) {
            // The label's emphasis may close only at the end of the line.
            said if said == rest && head.matches("**").count() == 1 => {
                said.trim_end_matches('*').trim()
            }
            said => said.trim(),
        }
    }

    /// The Markdown after its box, if it has one to tick.
    pub fn task(&self) -> Option<&'a str> {
        let boxes = ["[ ]", r"\[ \]", "[]", "[x]", "[X]", "☐", "☑", "☒"];
        let task = boxes.iter().find_map(|it| self.content.strip_prefix(it))?;
        (self.form == Form::Prose && !self.is_quoted() && !task.starts_with('('))
            .then(|| task.trim())
    }

    pub fn is_blank(&self) -> bool {
        self.source.trim().is_empty()
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.form, Form::Heading(_))
    }

    pub fn is_quoted(&self) -> bool {
        self.source.trim_start().starts_with('>')
    }

    /// A line of an ordinary paragraph.
    pub fn is_prose(&self) -> bool {
        self.form == Form::Prose
            && self.depth == 0
            && !self.is_bold
            && !self.is_quoted()
            && self.label.is_none()
    }

    /// The rest of a list's item, broken over lines.
    pub fn is_continuation(&self) -> bool {
        self.is_prose() && self.source.starts_with([' ', '\t'])
    }

    /// It stops in mid-sentence.
    pub fn breaks_off(&self) -> bool {
        self.words.ends_with(|c: char| c.is_alphanumeric() || c == ',')
    }
}
