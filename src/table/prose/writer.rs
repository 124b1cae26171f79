//! Markdown's tree as plain text, without the parts that are withheld.

use std::{mem::take, ops::Range};

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::{MASK, enclosures, layout, link_name, withheld::Withheld};

/// A line at least this long was broken by an editor, and not on purpose.
const FULL_LINE: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Gm,
    Players,
    /// As for players, but with each remark in its place between two [`MASK`]s.
    Preview,
}

pub struct Writer<'a> {
    source: &'a str,
    /// Those that are yet to be passed, in order.
    withheld: &'a [Withheld],
    pub underlines: bool,
    reader: Reader,
    /// Where the last part that was passed ends.
    resume: usize,
    text: String,
    /// The heading, paragraph, cell or code that is being written.
    block: String,
    /// Where in it the source's line began.
    line_start: usize,
    /// Something has been left out since the last word.
    is_after_gap: bool,
    /// It goes before the item's first words, if it turns out to have any.
    bullet: String,
    lists: Vec<Option<u64>>,
    rows: Vec<Vec<String>>,
    is_code: bool,
    is_bare_link: bool,
}

pub fn starts_code(event: &Event<'_>) -> bool {
    matches!(event, Event::Start(Tag::CodeBlock(_)))
}

impl<'a> Writer<'a> {
    pub fn new(source: &'a str, withheld: &'a [Withheld], reader: Reader) -> Self {
        Self {
            source,
            withheld,
            underlines: false,
            reader,
            resume: 0,
            text: String::new(),
            block: String::new(),
            line_start: 0,
            is_after_gap: false,
            bullet: String::new(),
            lists: Vec::new(),
            rows: Vec::new(),
            is_code: false,
            is_bare_link: false,
        }
    }

    pub fn write(mut self, events: &[(Event<'_>, Range<usize>)]) -> String {
        for (event, range) in events {
            match event {
                Event::Text(words) if self.is_bare_link => {
                    let name = link_name(words);
                    self.words(
                        &words[name.clone()],
                        range.start + name.start..range.start + name.end,
                    );
                }
                Event::Text(words)
                | Event::Code(words)
                | Event::Html(words)
                | Event::InlineHtml(words) => self.words(words, range.clone()),
                Event::FootnoteReference(_) => {
                    self.words(&self.source[range.clone()], range.clone())
                }
                Event::SoftBreak | Event::HardBreak if range.start >= self.resume => {
                    let line = self.block.get(self.line_start..).unwrap_or_default();
                    let is_wrapped =
                        *event == Event::SoftBreak && line.chars().count() >= FULL_LINE;
                    if is_wrapped {
                        self.push(" ")
                    } else {
                        self.break_line()
                    }
                    self.line_start = self.block.len();
                }
                Event::Start(tag) => self.start(tag),
                Event::End(tag) => self.end(*tag, range.end),
                _ => {}
            }
        }
        self.pass(self.source.len());
        self.end_block(0);
        self.text.trim().to_owned()
    }

    fn start(&mut self, tag: &Tag<'_>) {
        match tag {
            Tag::Link { link_type: LinkType::WikiLink { has_pothole: false }, .. } => {
                self.is_bare_link = true
            }
            Tag::List(first) => {
                self.end_block(1);
                self.lists.push(*first);
            }
            Tag::Item => {
                self.bullet = "  ".repeat(self.lists.len().saturating_sub(1));
                match self.lists.last_mut() {
                    Some(Some(number)) => {
                        self.bullet += &format!("{number}. ");
                        *number += 1;
                    }
                    _ => self.bullet += "- ",
                }
            }
            Tag::CodeBlock(_) => {
                self.end_block(1);
                self.is_code = true;
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            Tag::Paragraph | Tag::Heading { .. } | Tag::Table(_) => self.end_block(1),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, at: usize) {
        match tag {
            TagEnd::Link => self.is_bare_link = false,
            TagEnd::List(_) => {
                self.lists.pop();
                self.end_text(if self.lists.is_empty() { 2 } else { 1 });
            }
            TagEnd::Heading(_) => {
                self.break_line();
                if self.underlines && !self.block.is_empty() && !self.block.starts_with(MASK) {
                    self.block += &layout::underline(self.block.trim_end());
                }
                self.end_block(1);
            }
            TagEnd::Item => {
                self.end_block(1);
                self.bullet.clear();
            }
            TagEnd::CodeBlock => {
                self.is_code = false;
                if self.reader != Reader::Gm && !self.block.starts_with(MASK) {
                    self.block = layout::code(&self.block);
                }
                self.end_block(2);
            }
            TagEnd::TableCell => {
                self.break_line();
                let cell = take(&mut self.block).trim().replace('\n', " ");
                self.rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            TagEnd::Table => {
                self.block = layout::table(&take(&mut self.rows));
                self.end_block(2);
            }
            TagEnd::Paragraph | TagEnd::HtmlBlock => {
                self.pass(at);
                self.end_block(2);
            }
            _ => {}
        }
    }

    /// Writes as much of some text as is not withheld.
    fn words(&mut self, words: &str, range: Range<usize>) {
        // An entity or a piece of code is not written as it reads, and is taken whole or not at all.
        if words.len() != range.len() {
            self.pass(range.end);
            if self.resume <= range.start {
                self.push(words);
            }
            return;
        }
        let mut at = range.start;
        while at < range.end {
            self.pass(at + 1);
            at = at.max(self.resume);
            let next = self.withheld.first().map_or(range.end, |it| it.range.start);
            let end = next.clamp(at, range.end.max(at));
            self.push(words.get(at - range.start..end - range.start).unwrap_or_default());
            at = end;
        }
    }

    /// Goes past each withheld part that starts before `at`.
    fn pass(&mut self, at: usize) {
        while let Some(part) = self.withheld.first().filter(|it| it.range.start < at) {
            let source = &self.source[part.range.clone()];
            if part.is_markup && source.starts_with('<') {
                self.break_line();
            } else if self.reader == Reader::Preview && !part.is_markup {
                let words = enclosures::unwrapped(source);
                let words = if words.is_empty() { source } else { &words };
                self.block += &format!("{MASK}{}{MASK}", words.replace(MASK, ""));
            } else {
                self.is_after_gap = true;
            }
            (self.resume, self.withheld) = (part.range.end, &self.withheld[1..]);
        }
    }

    fn push(&mut self, mut words: &str) {
        if self.block.is_empty() && !self.is_code {
            words = words.trim_start_matches(' ');
        }
        if self.is_after_gap && !words.is_empty() {
            let was_spaced = self.block.ends_with(' ') || words.starts_with(' ');
            self.block.truncate(self.block.trim_end_matches(' ').len());
            words = words.trim_start_matches(' ');
            let starts_line = self.block.is_empty() || self.block.ends_with('\n');
            if was_spaced && !starts_line && !words.starts_with(['.', ',', ';', ':', '!', '?']) {
                self.block.push(' ');
            }
            self.is_after_gap = words.is_empty();
        }
        let is_highlighted =
            words.contains("==") && !words.contains("===") && !words.contains(" == ");
        if is_highlighted && !self.is_code {
            self.block += &words.replace("==", "");
        } else {
            self.block += words;
        }
    }

    fn break_line(&mut self) {
        // A dash before a remark goes with it.
        let loose: &[char] = if take(&mut self.is_after_gap) {
            &[' ', '\n', '-', '–', '—']
        } else {
            &[' ', '\n']
        };
        self.block.truncate(self.block.trim_end_matches(loose).len());
        if !self.block.is_empty() {
            self.block.push('\n');
        }
    }

    fn end_block(&mut self, breaks: usize) {
        self.break_line();
        self.line_start = 0;
        if !self.block.is_empty() {
            self.text.extend([take(&mut self.bullet), take(&mut self.block)]);
            self.end_text(breaks);
        }
    }

    fn end_text(&mut self, breaks: usize) {
        self.text.truncate(self.text.trim_end_matches('\n').len());
        self.text += &"\n".repeat(breaks);
    }
}
