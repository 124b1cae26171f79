//! Lines without the marks of Markdown, wikis and forums, but with what those marks said about them.

use super::syntax::{circled, top_level, unquoted};
use crate::rules::clean;

/// A line that is bold from end to end is the least of headings.
pub const BOLD: usize = 7;

const BULLETS: [char; 12] = ['-', '*', '+', '•', '◦', '▪', '‣', '·', '–', '—', '●', '■'];
const BOXES: [(&str, bool); 11] = [
    ("[x]", true),
    ("[X]", true),
    ("(x)", true),
    ("(X)", true),
    ("☑", true),
    ("☒", true),
    ("✓", true),
    ("[ ]", false),
    ("( )", false),
    ("☐", false),
    ("□", false),
];
const TAGS: [&str; 16] = [
    "b", "i", "u", "em", "strong", "p", "li", "ul", "ol", "br", "span", "div", "list", "center",
    "quote", "*",
];
/// These would start a new line on the page, so they end an entry.
const BREAKING_TAGS: [&str; 5] = ["br", "p", "li", "div", "*"];
const BREAK: &str = "; ";

#[derive(Clone, Debug, Default)]
pub struct Line {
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
    /// Its cells, if it is a row of a table.
    pub cells: Vec<String>,
    /// It is the row above a table's `|---|`.
    pub is_header: bool,
}

/// Every line that says something.
pub fn lines(text: &str) -> Vec<Line> {
    let (mut lines, mut apart, mut in_table, mut in_front_matter) =
        (Vec::<Line>::new(), true, false, false);
    for (number, written) in (1..).zip(text.lines()) {
        let bare = written.trim_start_matches([' ', '>']).trim();
        let is_only = |marks: &str| bare.chars().all(|c| marks.contains(c));
        if bare.contains('|') && bare.contains('-') && is_only("|-:+ ") {
            in_table = true;
            if let Some(header) = lines.last_mut().filter(|_| !apart) {
                (header.cells, header.is_header) = (cells(&header.raw), true);
            }
        } else if is_only("-=_*~ ") || bare.starts_with("```") {
            let underlines =
                !apart && !in_front_matter && bare.len() > 2 && (is_only("=") || is_only("-"));
            if let Some(title) = lines.last_mut().filter(|it| underlines && it.can_be_underlined())
            {
                title.heading = Some(if is_only("=") { 1 } else { 2 });
            }
            in_front_matter = if bare == "---" { lines.is_empty() } else { in_front_matter };
            (apart, in_table) = (true, false);
        } else {
            let mut line = Line { apart, ..Line::new(number, written) };
            if bare.starts_with('|') || (in_table && bare.contains('|')) {
                line.cells = cells(&line.raw);
            } else if bare.contains('\t') && !line.bullet {
                line.cells = written.split('\t').map(|cell| plain(&clean(cell))).collect();
            }
            apart = line.text.is_empty();
            lines.extend((!apart).then_some(line));
        }
    }
    lines
}

impl Line {
    pub fn new(number: usize, written: &str) -> Self {
        let spaced = clean(&written.replace('\t', "    ")).replace('\n', " ");
        let unquoted = spaced.trim_start_matches([' ', '>']);
        let mut line = Self { number, raw: spaced.trim().to_owned(), ..Self::default() };
        let mut rest = unquoted.trim();
        line.depth = 2 * (spaced.len() - unquoted.len());
        if let Some((level, title)) = heading(rest) {
            (line.heading, line.depth, rest) = (Some(level), 0, title);
        } else if let Some((marks, item)) =
            rest.split_once(' ').filter(|(marks, _)| is_bullet(marks))
        {
            line.depth += if marks.starts_with('*') { marks.len() } else { 1 };
            (line.bullet, rest) = (true, item.trim_start());
        } else if let Some(item) =
            rest.strip_prefix(['•', '-']).filter(|item| item.starts_with(char::is_alphabetic))
        {
            (line.bullet, line.depth, rest) = (true, line.depth + 1, item);
        }
        if let Some((item, ticked)) =
            BOXES.iter().find_map(|&(mark, ticked)| Some((rest.strip_prefix(mark)?, ticked)))
        {
            (line.ticked, rest) = (Some(ticked), item.trim_start());
        }
        line.text = plain(rest);
        match bold_start(rest) {
            Some((_, "")) if !line.bullet => line.heading = line.heading.or(Some(BOLD)),
            // "**Old Charts** Spend a point": the bold ends the name, as a colon would.
            Some((name, after))
                if after.starts_with(char::is_alphanumeric) && !name.ends_with(':') =>
            {
                line.text = format!("{}: {}", plain(name).trim_end_matches('.'), plain(after));
            }
            _ => {}
        }
        line
    }

    /// Another line in this one's place, such as a cell of it.
    pub fn saying(&self, text: String) -> Self {
        Self { number: self.number, raw: text.clone(), text, depth: self.depth, ..Self::default() }
    }

    /// A rule straight after the last line of a sheet is no underline.
    fn can_be_underlined(&self) -> bool {
        self.apart && !self.bullet && self.cells.is_empty() && !self.text.contains(':')
    }
}

/// Text without emphasis, links and tags. What is in double quotes is left alone.
pub fn plain(text: &str) -> String {
    let (mut plain, mut done) = (String::with_capacity(text.len()), 0);
    for (at, _) in unquoted(text) {
        if at >= done
            && let Some((length, shown)) = mark(&text[..at], &text[at..])
        {
            plain += &text[done..at];
            if shown != BREAK
                || !(plain.trim().is_empty() || plain.trim_end().ends_with([';', ':']))
            {
                plain += &shown;
            }
            done = at + length;
        }
    }
    (plain + &text[done..]).trim().to_owned()
}

/// The length of the mark that `rest` starts with, and what it shows.
fn mark(before: &str, rest: &str) -> Option<(usize, String)> {
    let first = rest.chars().next()?;
    let (after, hidden) = (&rest[first.len_utf8()..], |length| Some((length, String::new())));
    // Marks are short, and looking no further keeps a line of brackets quick.
    let near = || &rest[..rest.floor_char_boundary(300)];
    match first {
        '\\' if after.starts_with(|c: char| c.is_ascii_punctuation()) => {
            Some((2, after[..1].to_owned()))
        }
        '*' | '_'
            if before.ends_with(char::is_alphanumeric)
                && after.starts_with(char::is_alphanumeric) =>
        {
            None
        }
        '*' if before.ends_with(' ') && after.starts_with(' ') => None,
        '*' | '_' | '`' => hidden(1),
        '\'' if after.starts_with('\'') => hidden(rest.len() - rest.trim_start_matches('\'').len()),
        '&' => [("&amp;", "&"), ("&nbsp;", " ")].iter().find_map(|&(entity, shown)| {
            rest.starts_with(entity).then(|| (entity.len(), shown.to_owned()))
        }),
        '[' if after.starts_with('[') => {
            let (link, _) = near()[2..].split_once("]]")?;
            Some((link.len() + 4, link.rsplit('|').next()?.to_owned()))
        }
        '<' | '[' => {
            let (inside, beyond) = near()[1..].split_once(if first == '<' { '>' } else { ']' })?;
            let tag = inside.trim_matches(['/', ' ']).to_lowercase();
            match beyond.strip_prefix('(').and_then(|link| link.split_once(')')) {
                _ if BREAKING_TAGS.contains(&&*tag) && !inside.starts_with('/') => {
                    Some((inside.len() + 2, BREAK.to_owned()))
                }
                _ if TAGS.contains(&&*tag) => hidden(inside.len() + 2),
                Some((address, _)) if address.contains(['/', '.', '#']) => {
                    Some((inside.len() + address.len() + 4, inside.replace('*', "")))
                }
                _ => None,
            }
        }
        'Ⓟ' => Some((first.len_utf8(), "PP".to_owned())),
        _ => circled(first).map(|die| (first.len_utf8(), format!(" {die}"))),
    }
}

/// `## Title`, a wiki's `== Title ==` or Textile's `h2. Title`.
fn heading(text: &str) -> Option<(usize, &str)> {
    if let [b'h', level @ b'1'..=b'6', b'.', b' ', ..] = text.as_bytes() {
        return Some((usize::from(level - b'0'), &text[4..]));
    }
    let mark = text.chars().next().filter(|&c| c == '#' || (c == '=' && text.ends_with('=')))?;
    let title = text.trim_start_matches(mark);
    // "#crew" is a tag, and "#2 Gun" a name.
    let is_heading = mark == '=' || title.starts_with(' ') || text.starts_with("##");
    is_heading
        .then(|| ((text.len() - title.len()).min(BOLD - 1), title.trim_end_matches(mark).trim()))
}

fn is_bullet(marks: &str) -> bool {
    let numbered = marks.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u16>().is_ok());
    numbered || marks.chars().all(|c| BULLETS.contains(&c))
}

/// What is bold at the start, and what follows it.
fn bold_start(text: &str) -> Option<(&str, &str)> {
    let pairs = [("**", "**"), ("__", "__"), ("'''", "'''"), ("[b]", "[/b]"), ("<b>", "</b>")];
    let (bold, after) =
        pairs.iter().find_map(|(open, close)| text.strip_prefix(open)?.split_once(close))?;
    Some((bold, after.trim()))
}

fn cells(row: &str) -> Vec<String> {
    let row = row.trim_start_matches([' ', '>']);
    let row = row.strip_prefix('|').unwrap_or(row);
    let is_bar = |&(at, c): &(usize, char)| c == '|' && !row[..at].ends_with('\\');
    // Only a wiki link hides a bar: a stray quote or bracket in one cell must not swallow the next.
    let bars: Vec<(usize, char)> = match row.contains("[[") {
        true => top_level(row).filter(is_bar).collect(),
        false => row.char_indices().filter(is_bar).collect(),
    };
    let mut start = 0;
    let ends = bars.into_iter().map(|(at, _)| at).chain((!row.ends_with('|')).then_some(row.len()));
    ends.map(|end| plain(&row[std::mem::replace(&mut start, end + 1)..end].replace("\\|", "|")))
        .collect()
}
