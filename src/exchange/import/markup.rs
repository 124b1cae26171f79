//! Lines without their marks, but with what those marks said about them.
//!
//! Invariant: the marks of wikis and forums are respelt as Markdown for the library to read, a
//! line at a time, as a sheet's lines never run together into paragraphs.

use std::mem::{replace, take};

use pulldown_cmark::{
    CodeBlockKind::Fenced,
    Event::{self, End, Start},
    Options, Parser, Tag, TagEnd,
};

use super::syntax::{circled, is_among};
use crate::table::{
    clean, excerpt,
    lexer::Syntax,
    prose::{Quotes, marked_secrets},
};

/// A line that is bold from end to end is the least of headings.
pub const BOLD: usize = 7;
/// Stands at each end of what is bold, until the text is cleaned.
const BOLD_EDGE: &str = "\u{1}";
/// Tags of HTML and forums that start a new line on the page.
const BREAKS: &str = "br p div tr li * h1 h2 h3 h4";
const STYLES: &str = "b strong s del i u em ul ol span list center quote font color size url \
                      spoiler code table td th";

#[derive(Clone, Default)]
pub struct SourceLine {
    pub number: usize,
    /// As it was written, for the notes.
    pub raw: String,
    pub text: String,
    pub heading: Option<usize>,
    pub bullet: bool,
    /// Greater for a line that is set under another.
    pub depth: usize,
    /// A box before it is ticked, or empty.
    pub ticked: Option<bool>,
    /// A blank line or a rule comes before it.
    pub apart: bool,
    pub cells: Vec<String>,
    pub is_header: bool,
    pub within: Option<Enclosure>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Enclosure {
    FrontMatter,
    Program,
    Comment,
}

pub fn lines(text: &str) -> Vec<SourceLine> {
    let metadata = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let front = Parser::new_ext(text, metadata).into_offset_iter().take(1);
    let mut blocks = front.chain(Parser::new(text).into_offset_iter()).peekable();
    let (mut lines, mut offset) = (Vec::<SourceLine>::new(), 0);
    let (mut apart, mut in_table, mut in_template) = (true, false, false);
    for (number, written) in (1..).zip(text.split('\n')) {
        while blocks.next_if(|it| it.1.end <= offset).is_some() {}
        offset += written.len() + 1;
        let block = blocks.peek().filter(|it| it.1.start < offset);
        let (mut within, mut underline) = (None, None);
        match block.map(|(event, span)| (event, &text[span.clone()])) {
            Some((Start(Tag::MetadataBlock(_)), _)) => within = Some(Enclosure::FrontMatter),
            Some((Start(Tag::CodeBlock(Fenced(kind))), _))
                if !is_among(kind, " text md markdown") =>
            {
                within = Some(Enclosure::Program)
            }
            Some((_, all)) if all.starts_with("<!--") => within = Some(Enclosure::Comment),
            // A rule straight after the last line of a sheet is no underline.
            Some((Start(Tag::Heading { level, .. }), all)) if apart && all.lines().count() == 2 => {
                underline = (!all.contains(':')).then_some(*level as usize)
            }
            _ => {}
        }
        let bare = written.trim_start_matches([' ', '>']).trim();
        let is_only = |marks: &str| bare.chars().all(|c| marks.contains(c));
        let (known, new) = (lines.len(), |text: &str| SourceLine::new(number, text));
        if in_template || bare.starts_with("{{") {
            in_template = !bare.ends_with("}}");
            for part in Syntax::Sheet.split(bare, "|").filter(|it| !it.starts_with("{{")) {
                lines.push(match part.split_once('=').map(|it| (it.0.trim(), it.1.trim())) {
                    Some((_, "" | "}}")) => continue,
                    Some(("title" | "Title", title)) => new(&format!("# {title}")),
                    Some((key, value)) => new(&format!("{key}: {value}")),
                    None => new(part),
                });
            }
        } else if bare.contains('|') && bare.contains('-') && is_only("|-:+ ") {
            in_table = true;
            if let Some(header) = lines.last_mut().filter(|_| !apart) {
                (header.cells, header.is_header) = (cells(&header.raw), true);
            }
        } else if is_only("-=_*~ ") || bare.starts_with("```") {
            (apart, in_table) = (true, false);
        } else if bare.starts_with('|') || (in_table && bare.contains('|')) {
            lines.push(SourceLine { cells: cells(bare), ..new(written) });
        } else if bare.contains('\t') && !new(written).bullet {
            lines.push(SourceLine {
                cells: written.split('\t').map(plain).collect(),
                ..new(written)
            });
        } else {
            let breaks =
                |&at: &usize| tag(&written[at..]).is_some_and(|it| is_among(&it.0, BREAKS));
            let ends = Syntax::Sheet
                .unquoted(written)
                .map(|it| it.0)
                .filter(breaks)
                .chain([written.len()]);
            let mut start = 0;
            lines.extend(ends.map(|end| new(&written[replace(&mut start, end)..end])));
        }
        for line in lines.split_off(known).into_iter().filter(|it| !it.text.is_empty()) {
            let heading = line.heading.or(underline);
            lines.push(SourceLine { apart: take(&mut apart), heading, within, ..line });
        }
    }
    lines
}

impl SourceLine {
    pub fn new(number: usize, written: &str) -> Self {
        let spaced = clean(&written.replace('\t', "    ")).replace('\n', " ");
        let unindented = spaced.trim_start_matches([' ', '>', ':']);
        let (markdown, nesting) = with_start_respelt(respelt(unindented).trim());
        let mut line = Self { number, raw: spaced.trim().to_owned(), ..rendered(&markdown) };
        if line.heading.is_none() {
            line.depth = 2 * (spaced.len() - unindented.len()) + usize::from(line.bullet) * nesting;
        }
        let mut text = line.text.trim();
        for (boxes, ticked) in
            [("[x],[X],(x),(X),☑,☒,✓,✔,✅", true), ("[ ],( ),☐,□,○,◯,⬜,🔒,❌", false)]
        {
            if let Some(rest) = boxes.split(',').find_map(|it| text.strip_prefix(it)) {
                (line.ticked, text) = (Some(ticked), rest.trim_start_matches([' ', '\u{FE0F}']));
            }
        }
        let bold = text.strip_prefix(BOLD_EDGE).and_then(|it| it.split_once(BOLD_EDGE));
        let mut text = text.to_owned();
        match bold.map(|it| (it.0.trim(), it.1.trim())) {
            Some((_, "")) if !line.bullet => line.heading = line.heading.or(Some(BOLD)),
            // "**Old Charts** Spend a point": the bold ends the name, as a colon would.
            Some((name, after))
                if after.starts_with(char::is_alphanumeric)
                    && !name.ends_with([':', '-'])
                    && name.len() > 1 =>
            {
                text = format!("{}: {after}", name.trim_end_matches('.'))
            }
            _ => {}
        }
        Self { text: clean(&text).trim().to_owned(), ..line }
    }

    pub fn row(number: usize, cells: Vec<String>) -> Self {
        let text = cells.join(" ").trim().to_owned();
        Self { number, raw: text.clone(), text, cells, ..Self::default() }
    }

    pub fn is_row(&self) -> bool {
        !self.cells.is_empty()
    }

    /// The cells that say something.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn left_out(&self, why: &str) -> String {
        format!("Line {}, left out as {why}: {}", self.number, excerpt(&self.raw))
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |it| it)
    }

    /// Another line in this one's place, such as a cell of it.
    pub fn saying(&self, text: impl ToString) -> Self {
        Self {
            cells: Vec::new(),
            depth: self.depth,
            within: self.within,
            ..Self::row(self.number, vec![text.to_string()])
        }
    }

    /// Whether this heading ends what stands under one of that level.
    pub fn outranks(&self, other: Option<usize>) -> bool {
        self.heading.is_some_and(|it| it < BOLD && Some(it) <= other)
    }
}

/// The text without its comments and spoilers, and those. The lines keep their numbers.
pub fn cut_secrets(text: &str, quotes: Quotes) -> (String, Vec<SourceLine>) {
    let (mut shown, mut secrets, mut resume, mut number) = (String::new(), Vec::new(), 0, 1);
    for secret in marked_secrets(text, quotes) {
        let before = &text[replace(&mut resume, secret.end)..secret.start];
        shown += before.trim_end_matches(' ');
        number += before.matches('\n').count();
        for (place, line) in text[secret].split('\n').enumerate() {
            if place > 0 {
                shown.push('\n');
                number += 1;
            }
            secrets.extend(
                (!line.is_empty())
                    .then(|| SourceLine { number, ..Default::default() }.saying(line)),
            );
        }
    }
    (shown + &text[resume..], secrets)
}

/// Text without emphasis, links and tags. What is in double quotes is left alone.
pub fn plain(text: &str) -> String {
    let shown = |line| rendered(&format!("<i>{}", respelt(line))).text;
    clean(&clean(text).lines().map(shown).collect::<Vec<_>>().join("\n")).trim().to_owned()
}

fn rendered(markdown: &str) -> SourceLine {
    let mut line = SourceLine::default();
    for event in Parser::new_ext(markdown, Options::ENABLE_WIKILINKS) {
        match event {
            Start(Tag::Heading { level, .. }) => line.heading = Some(level as usize),
            Start(Tag::Item) => line.bullet = true,
            Start(Tag::Image { .. }) => line.text += "!",
            Start(Tag::Strong) | End(TagEnd::Strong) => line.text += BOLD_EDGE,
            Event::Text(text) => line.text += &text.replace(['\u{A0}', '\n'], " "),
            _ => {}
        }
    }
    line
}

fn respelt(text: &str) -> String {
    let (mut markdown, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let (starts, mut length) = (|marks| rest.starts_with(marks), first.len_utf8());
        if let Some((name, whole)) = tag(rest) {
            let is_first = markdown.is_empty();
            length = whole;
            markdown += match name.trim_start_matches('/') {
                "b" | "strong" => BOLD_EDGE,
                "s" | "del" => "~~",
                _ if !is_among(&name, BREAKS) => "",
                "li" | "*" if is_first => "- ",
                "h1" | "h2" | "h3" | "h4" if is_first => {
                    &"#### "[usize::from(b'4' - name.as_bytes()[1])..]
                }
                _ if is_first || markdown.ends_with(':') => "",
                _ => "; ",
            };
        } else if !markdown.ends_with(|c: char| c.is_alphanumeric() || c == '\\')
            && let Some(whole) = Syntax::Sheet.quotation(rest)
        {
            length = whole;
            for c in rest[..whole].chars() {
                markdown.extend(c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]));
            }
        } else if starts("'''") {
            length = 3;
            markdown += BOLD_EDGE;
        } else if starts("''") || starts("{{") || starts("}}") {
            length = 2;
        } else if let Some(die) = circled(first) {
            markdown += &format!(" {die}");
        } else {
            // "<planet>", "[Fly]: d8" and "Fly [d8](Landings)" are no markup.
            let is_address =
                || rest.chars().take(200).take_while(|&c| c != ')').any(|c| "/.#".contains(c));
            markdown += match first {
                '<' if !markdown.ends_with('\\') => "\\<",
                ']' if starts("]:") || (starts("](") && !is_address()) => "] ",
                'Ⓟ' => "PP",
                '`' => "",
                _ => &rest[..length],
            };
        }
        rest = &rest[length..];
    }
    markdown
}

/// The name and length of a leading tag.
fn tag(text: &str) -> Option<(String, usize)> {
    let inside = text
        .strip_prefix(['<', '['])?
        .split_inclusive(['>', ']', '<', '['])
        .next()?
        .strip_suffix(['>', ']'])?;
    let name = if inside.contains('=') { inside.split([' ', '=']).next()? } else { inside };
    let name = name.trim_end_matches([' ', '/']).to_lowercase();
    let is_known = [BREAKS, STYLES].iter().any(|it| is_among(name.trim_start_matches('/'), it));
    is_known.then_some((name, inside.len() + 2))
}

/// The line with its heading or bullet as Markdown's, and how far it is nested.
fn with_start_respelt(text: &str) -> (String, usize) {
    let heading = |level: usize, title| (format!("{} {title}", "#".repeat(level.min(6))), 0);
    let item = text.trim_start_matches(|c| "-*+•◦▪‣·–—●■".contains(c));
    let stars = text[..text.len() - item.len()].matches('*').count();
    let is_tight = item.starts_with(|c: char| c.is_alphabetic() || c.is_control() || c == '[');
    let title = text.trim_matches(if text.starts_with('=') { '=' } else { '#' });
    match text.as_bytes() {
        [b'h', level @ b'1'..=b'6', b'.', b' ', ..] => heading((level - b'0').into(), &text[4..]),
        [b'=', .., b'='] | [b'#', b'#', ..] => heading(text.find(title).unwrap_or(1), title),
        _ if item != text
            && (item.starts_with(' ') || is_tight && (stars == 0 || !item.contains('*'))) =>
        {
            (format!("- {}", item.trim()), stars.max(1))
        }
        // A lone "4." is no empty item.
        _ if !text.contains(' ') => (format!("<i>{text}"), 0),
        _ => (text.to_owned(), 1),
    }
}

/// Sheets have rows with no header above them, which Markdown does not know.
fn cells(row: &str) -> Vec<String> {
    let row = row.trim_start_matches([' ', '>']).replace("\\|", "\0");
    let row = row.strip_prefix('|').unwrap_or(&row);
    let row = row.strip_suffix('|').unwrap_or(row);
    let shown = |cell: &str| plain(&cell.replace('\0', "|"));
    // Only a wiki link hides a bar: a stray bracket must not swallow the next cell.
    if row.contains("[[") {
        Syntax::Sheet.split(row, "|").map(shown).collect()
    } else {
        row.split('|').map(shown).collect()
    }
}
