//! What Markdown's tree says of a text: which nodes are plain, and where its words and blocks are.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::{Medium, link_name};

/// Stands for each byte of Markdown's own marks.
pub const MARKUP: char = '\0';

/// A paragraph, a heading, a cell, or the first words of an item.
pub struct Block {
    pub range: Range<usize>,
    /// Where all that follows a label in it ends: with its item, quotation, cell or section.
    pub reach: usize,
    /// All that a mark such as "(GM only)" in it is about.
    pub whole: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Prose,
    Heading(HeadingLevel),
    Cell { column: usize, is_header: bool },
    Code,
}

/// The list of what players may get.
pub fn is_plain(event: &Event<'_>, medium: Medium) -> bool {
    match event {
        Event::Text(_) | Event::SoftBreak | Event::HardBreak | Event::Rule | Event::End(_) => true,
        Event::Start(Tag::Link { link_type, dest_url, .. }) => {
            // `[[/r 1d6]]` is a command of Foundry's.
            !(dest_url.starts_with('/') && dest_url.contains(' '))
                && matches!(
                    link_type,
                    LinkType::Inline | LinkType::Reference | LinkType::WikiLink { .. }
                )
        }
        // Code in a language is a plugin's, and is not what a reader would see.
        Event::Start(Tag::CodeBlock(kind)) => {
            let language = if let CodeBlockKind::Fenced(language) = kind { language } else { "" };
            medium == Medium::Handout
                && ["", "text", "txt", "plain", "plaintext"].contains(&language)
        }
        Event::Start(tag) => matches!(
            tag,
            Tag::Paragraph
                | Tag::Heading { .. }
                | Tag::BlockQuote(_)
                | Tag::List(_)
                | Tag::Item
                | Tag::Table(_)
                | Tag::TableHead
                | Tag::TableRow
                | Tag::TableCell
                | Tag::Emphasis
                | Tag::Strong
        ),
        _ => false,
    }
}

pub fn is_escaped(text: &str, at: usize) -> bool {
    text[..at].bytes().rev().take_while(|&it| it == b'\\').count() % 2 == 1
}

/// The words of what is plain, each in its place in the text.
pub fn letters(text: &str, events: &[(Event<'_>, Range<usize>)], medium: Medium) -> String {
    let mut letters = String::with_capacity(text.len());
    let mut is_bare_link = false;
    let pad = |letters: &mut String, filler: char, end: usize| {
        letters.extend(std::iter::repeat_n(filler, end.saturating_sub(letters.len())))
    };
    for (event, range) in events.iter().filter(|it| !it.1.is_empty()) {
        match event {
            _ if !is_plain(event, medium) => pad(&mut letters, MARKUP, range.end),
            Event::Start(Tag::Link { link_type, .. }) => {
                is_bare_link = *link_type == LinkType::WikiLink { has_pothole: false }
            }
            Event::End(TagEnd::Link) => is_bare_link = false,
            Event::Text(words) if range.start >= letters.len() => {
                let shown = if is_bare_link { link_name(words) } else { 0..words.len() };
                pad(&mut letters, MARKUP, range.start);
                if text[range.clone()] != **words {
                    pad(&mut letters, 'x', range.end);
                    continue;
                }
                pad(&mut letters, MARKUP, range.start + shown.start);
                // Word processors escape other marks unasked, so that says nothing of who may read.
                if is_escaped(text, range.start) && words.starts_with(['(', ')', ':']) {
                    pad(&mut letters, 'x', range.start + 1);
                }
                letters += text.get(letters.len()..range.start + shown.end).unwrap_or_default();
            }
            Event::SoftBreak | Event::HardBreak => {
                pad(&mut letters, MARKUP, range.start);
                pad(&mut letters, '\n', range.start + 1);
            }
            _ => {}
        }
    }
    pad(&mut letters, MARKUP, text.len());
    letters
}

pub fn blocks(events: &[(Event<'_>, Range<usize>)], length: usize) -> Vec<Block> {
    let mut blocks = Vec::<Block>::new();
    // Each item, quotation or row that is open, and whether it is an item.
    let mut around = Vec::<(Range<usize>, bool)>::new();
    let (mut is_header, mut column, mut is_in_block) = (false, 0, false);
    for (event, range) in events {
        let kind = match event {
            Event::Start(
                tag @ (Tag::Item | Tag::BlockQuote(_) | Tag::TableHead | Tag::TableRow),
            ) => {
                around.push((range.clone(), !matches!(tag, Tag::BlockQuote(_))));
                (is_header, column, is_in_block) = (*tag == Tag::TableHead, 0, false);
                continue;
            }
            Event::End(
                TagEnd::Item | TagEnd::BlockQuote(_) | TagEnd::TableHead | TagEnd::TableRow,
            ) => {
                around.pop();
                is_in_block = false;
                continue;
            }
            Event::Start(Tag::Paragraph | Tag::CodeBlock(CodeBlockKind::Indented)) => Kind::Prose,
            Event::Start(Tag::Heading { level, .. }) => Kind::Heading(*level),
            Event::Start(Tag::CodeBlock(_)) => Kind::Code,
            Event::Start(Tag::TableCell) => {
                column += 1;
                Kind::Cell { column: column - 1, is_header }
            }
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock) => {
                is_in_block = false;
                continue;
            }
            // A tight list has no paragraphs around its words.
            Event::Text(_) if !is_in_block => Kind::Prose,
            Event::Text(_) => {
                blocks
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.range.end = it.range.end.max(range.end));
                continue;
            }
            _ => continue,
        };
        is_in_block = true;
        let reach = around.last().map_or(length, |(range, _)| range.end);
        let whole = around.last().filter(|it| it.1).map_or(range, |it| &it.0).clone();
        let reach = if matches!(kind, Kind::Cell { .. }) { range.end } else { reach };
        blocks.push(Block { range: range.clone(), reach, whole, kind });
    }
    // A heading speaks for its section.
    let mut next = [length; 7];
    for block in blocks.iter_mut().rev() {
        if let Kind::Heading(level) = block.kind {
            block.reach = block.reach.min(next[level as usize]);
            block.whole.end = block.reach;
            next[level as usize..].fill(block.range.start);
        }
    }
    blocks
}
