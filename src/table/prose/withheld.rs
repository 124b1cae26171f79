//! Which parts of some Markdown are the GM's.

use std::{cmp::Reverse, ops::Range};

use pulldown_cmark::Event;

use super::{
    Masked, Medium,
    labels::{self, Reach},
    tree::{Block, Kind, MARKUP, blocks, is_escaped, is_plain, letters},
};
use crate::table::lexer::bare_words;

/// Words in a label, at most.
const LABEL: usize = 5;
pub const OPENING: [char; 9] = ['(', '[', '{', '（', '［', '｛', '【', '〔', '⟦'];
pub const CLOSING: [char; 9] = [')', ']', '}', '）', '］', '｝', '】', '〕', '⟧'];

pub struct Withheld {
    pub range: Range<usize>,
    /// It says nothing, as a line break or a block's id does.
    pub is_markup: bool,
    pub cause: Cause,
}

/// What holds a part back, and where that is.
#[derive(Clone)]
pub enum Cause {
    /// A label's colon, or else its first letter.
    Label(usize),
    /// Marks that open it, such as `#` or `//`.
    Marks(Range<usize>),
    /// What says that the words beside it are the GM's, as `(GM only)` and `[!warning]` do.
    Marker(Range<usize>),
    /// Brackets or other marks at both its ends.
    Wrapping(Range<usize>),
    /// It is a callout's title.
    Title(usize),
    /// It is in a table's secret column.
    Column,
}

impl Withheld {
    fn wrapped(range: Range<usize>, is_markup: bool) -> Self {
        Self { cause: Cause::Wrapping(range.clone()), range, is_markup }
    }
}

struct Scanner<'a> {
    source: &'a str,
    /// The source's words in their places, with an `x` for each byte of what is let through.
    letters: &'a str,
    medium: Medium,
    found: Vec<Withheld>,
    /// Where scanning goes on, after the last part that was found.
    resume: usize,
}

/// In order, and with none overlapping.
pub fn withheld(
    masked: &Masked<'_>,
    events: &[(Event<'_>, Range<usize>)],
    medium: Medium,
) -> Vec<Withheld> {
    let source = masked.source;
    let enclosures = masked.enclosures.iter().map(|range| {
        let tag = source[range.clone()].trim_end_matches(['>', '/', ' ']);
        Withheld::wrapped(range.clone(), tag.eq_ignore_ascii_case("<br"))
    });
    let unknown = events.iter().filter(|(event, _)| !is_plain(event, medium));
    let unknown = unknown.map(|(_, range)| Withheld::wrapped(range.clone(), false));
    let found = enclosures.chain(unknown).collect();
    let letters = letters(&masked.text, events, medium);
    let mut scanner = Scanner { source, letters: &letters, medium, found, resume: 0 };
    let mut private_columns = Vec::new();
    for block in blocks(events, source.len()) {
        if let Kind::Cell { column, is_header } = block.kind {
            private_columns.retain(|_| !(is_header && column == 0));
            let is_mark = labels::is_mark(&letters[block.range.clone()]);
            private_columns.extend((is_mark && is_header).then_some(column));
            if private_columns.contains(&column) {
                scanner.keep(block.range.clone(), Cause::Column);
            } else if is_mark {
                scanner.keep(block.whole.clone(), Cause::Marker(block.range.clone()));
            }
        }
        scanner.scan(&block);
    }
    merged(scanner.found)
}

fn merged(mut parts: Vec<Withheld>) -> Vec<Withheld> {
    parts.sort_by_key(|it| (it.range.start, Reverse(it.range.end)));
    parts.dedup_by(|next, last| {
        let overlaps = next.range.start < last.range.end;
        if overlaps {
            last.range.end = last.range.end.max(next.range.end);
            last.is_markup = false;
        }
        overlaps
    });
    parts
}

/// A mark that is no part of prose, and so may set off a remark.
fn is_unknown_mark(rest: &str) -> bool {
    let mut chars = rest.chars().enumerate().filter(|&it| it != (1, MARKUP)).map(|it| it.1);
    match (chars.next().unwrap_or(' '), chars.next()) {
        ('~', Some('0'..='9')) => false,
        ('<' | '>' | '|' | '^' | '~' | '\\' | '`' | '※', _) => true,
        ('/', Some('/' | '*')) | (':', Some(':')) | ('+', Some('+')) | ('$', Some('$')) => true,
        // Arrows, dingbats and emoji.
        ('\u{2190}'..='\u{21FF}' | '\u{2600}'..='\u{297F}' | '\u{2B00}'..='\u{2BFF}', _) => true,
        (other, _) => ('\u{1F000}'..='\u{1FAFF}').contains(&other),
    }
}

impl Scanner<'_> {
    fn scan(&mut self, block: &Block) {
        let (letters, Range { start, end }) = (self.letters, block.range.clone());
        let text = &letters[start..end];
        // "SECRET" may be a rubber stamp, and "GM" someone's initials.
        let first_line = text.split('\n').next().unwrap_or_default();
        let is_stamp =
            bare_words(first_line).count() == 1 && !first_line.contains(char::is_lowercase);
        let is_label =
            labels::is_mark(first_line) && !is_stamp || self.source[start..].starts_with("!!! ");
        if is_label && start >= self.resume && !matches!(self.medium, Medium::Title | Medium::Clue)
        {
            let first = text.find(|c: char| c.is_alphanumeric() || c == '!').unwrap_or(0);
            return self.keep_from(start, block.reach, start + first);
        }
        let (mut clause, mut word, mut opens_line) = (start, start, true);
        let (mut previous, mut awaits_word) = (' ', true);
        for (at, c) in text.char_indices().map(|(at, c)| (start + at, c)) {
            if c == MARKUP && self.source.as_bytes()[at] == b'\\' {
                continue;
            }
            let before = std::mem::replace(&mut previous, c);
            if awaits_word && c.is_alphanumeric() && at >= self.resume {
                awaits_word = false;
                self.run_in(block, at);
            }
            if c.is_ascii_lowercase() && at >= self.resume {
                continue;
            }
            let rest = &letters[at..end];
            if at < self.resume {
                word = self.resume.min(end);
            } else if c.is_alphanumeric() {
                if !before.is_alphanumeric() && c.is_uppercase() {
                    self.capitalised(block, at);
                }
            } else if c == ' ' {
                word = at + 1;
            } else if c == '\n' {
                // A line that goes on in small letters was only wrapped.
                word = at + 1;
                opens_line =
                    !rest.trim_start_matches(['\n', ' ', MARKUP]).starts_with(char::is_lowercase)
                        || !before.is_alphanumeric();
                clause = if opens_line { word } else { clause };
                awaits_word |= opens_line;
            } else if OPENING.contains(&c) && block.kind != Kind::Code {
                self.bracket(block, at);
            } else if "#@".contains(c) && !before.is_alphanumeric() && block.kind != Kind::Code {
                self.tag(block, at);
            } else if is_unknown_mark(rest) && block.kind != Kind::Code {
                self.unknown_mark(block, word, at);
            } else if ":：".contains(c)
                && !rest.starts_with("://")
                && !(before.is_numeric() && rest[c.len_utf8()..].starts_with(char::is_numeric))
            {
                self.label(block, clause..at, opens_line);
                (clause, opens_line) = (at + c.len_utf8(), false);
            } else if "–—".contains(c) || c == '-' && before == ' ' {
                let label = &letters[clause..at];
                if labels::is_mark(label)
                    && !bare_words(label).take(1).any(|it| it.eq_ignore_ascii_case("the"))
                {
                    let first = label.find(char::is_alphanumeric).unwrap_or(0);
                    self.keep_from(clause, block.reach, clause + first);
                } else if self.medium == Medium::Title {
                    clause = at;
                }
            } else if ".!?;".contains(c) && rest[1..].starts_with([' ', MARKUP]) {
                (clause, opens_line) = (at + 1, false);
            }
        }
    }

    fn keep(&mut self, range: Range<usize>, cause: Cause) {
        self.resume = self.resume.max(range.end);
        let end = range.start + self.source[range.clone()].trim_end().len();
        let range = self.with_backslash(range.start)..end;
        self.found.push(Withheld { range, is_markup: false, cause });
    }

    fn with_backslash(&self, at: usize) -> usize {
        at - usize::from(is_escaped(self.source, at))
    }

    /// From the first word at `start`, with the emphasis that it opens with.
    fn keep_from(&mut self, start: usize, end: usize, label: usize) {
        let skipped = self.letters[start..end].find(|c| !" \n\0".contains(c)).unwrap_or(0);
        let before = self.source[..start + skipped].trim_end_matches(['*', '_']);
        self.keep(before.len()..end, Cause::Label(label));
    }

    fn drop_markup(&mut self, range: Range<usize>) {
        self.resume = range.end;
        self.found.push(Withheld::wrapped(self.with_backslash(range.start)..range.end, true));
    }

    fn opens(&self, block: &Block, at: usize) -> bool {
        bare_words(&self.letters[block.range.start..at]).next().is_none()
    }

    /// A few emphasised words that open a line are a label, as in `***Trap.*** A pit`, unless their
    /// sentence goes on, as in `*Serenity* lands`.
    fn run_in(&mut self, block: &Block, at: usize) {
        let (before, rest) = self.source[..block.range.end].split_at(at);
        let marks: String = before.chars().rev().take_while(|c| "*_".contains(*c)).collect();
        let is_spoken = matches!(self.medium, Medium::Aloud | Medium::Clue);
        if marks.is_empty() || !is_spoken || block.kind != Kind::Prose || rest.starts_with('&') {
            return;
        }
        let Some((written, _)) = rest.split_once(&marks) else { return };
        let (label, after) = self.letters[at..block.range.end].split_at(written.len());
        let after = after.trim_start_matches([' ', MARKUP, '*', '_']);
        let has_colon = written.ends_with(':')
            || rest[written.len()..].trim_start_matches(['*', '_', '\\']).starts_with(':');
        let goes_on =
            !label.trim_end_matches([' ', MARKUP]).ends_with(['.', '!', '?', '-', '–', '—'])
                && after.starts_with(|c: char| c.is_lowercase() || ",;'’".contains(c));
        // Whole texts to read aloud are often set in italics, line by line.
        let is_italic_line = marks.len() == 1 && after.starts_with('\n');
        let is_run_in =
            bare_words(label).count() <= 2 * LABEL && bare_words(after).next().is_some();
        if is_run_in && !has_colon && !goes_on && !is_italic_line {
            self.keep_from(at, block.reach, at);
        }
    }

    /// "GM", "Keeper's note" and a bold "Referee" need no colon.
    fn capitalised(&mut self, block: &Block, at: usize) {
        let rest = &self.letters[at..block.range.end];
        let is_emphasised = self.source[..at].ends_with(['*', '_']) && self.opens(block, at);
        match labels::addressed_to_game_master(rest, is_emphasised) {
            Some(Reach::Paragraph) if !self.opens(block, at) && self.medium != Medium::Title => {
                self.keep(block.whole.clone(), Cause::Label(at))
            }
            Some(_) => self.keep_from(at, block.reach, at),
            None => {}
        }
    }

    fn label(&mut self, block: &Block, clause: Range<usize>, opens_line: bool) {
        let label = &self.letters[clause.clone()];
        let count = bare_words(label).take(2 * LABEL + 1).count();
        let first = clause.start + label.find(char::is_alphanumeric).unwrap_or(0);
        let is_emphasised = self.source[..first].ends_with(['*', '_']);
        let is_short = (1..=if is_emphasised { 2 * LABEL } else { LABEL }).contains(&count);
        let is_spoken = matches!(self.medium, Medium::Aloud | Medium::Clue);
        let named =
            bare_words(label).rev().take(3).filter(|word| labels::is_game_master(word)).last();
        let is_private = count <= 3 && bare_words(label).any(labels::is_private)
            || is_short && bare_words(label).take(1).any(labels::is_private);
        if is_short && is_spoken && (opens_line || is_emphasised) || is_private {
            self.keep_from(clause.start, block.reach, clause.end);
        } else if let Some(word) =
            named.filter(|word| is_short || word.starts_with(char::is_uppercase))
        {
            self.keep_from(clause.start + label.rfind(word).unwrap_or(0), block.reach, clause.end);
        }
    }

    /// One that is never closed runs to the end of the text.
    fn bracket(&mut self, block: &Block, at: usize) {
        let rest = &self.letters[at..];
        let (mut depth, mut end) = (0, None);
        for (offset, letter) in rest.char_indices() {
            // A word processor writes `(DC 12\)`, so escaped ones count while this one is open.
            let mark = match self.source.as_bytes()[at + offset] {
                round @ (b'(' | b')') if letter == 'x' && end.is_none() => char::from(round),
                _ => letter,
            };
            let opens = OPENING.contains(&mark);
            if !opens && !CLOSING.contains(&mark) {
                continue;
            }
            // An unmatched closing bracket later in the paragraph is taken to close this one.
            if end.is_some() && (opens || at + offset >= block.range.end) {
                break;
            }
            depth += if opens { 1 } else { -1 };
            end = (depth <= 0).then_some(at + offset + mark.len_utf8());
        }
        let end = end.unwrap_or(self.letters.len());
        let remark = self.with_backslash(at)..end;
        let callout =
            rest.strip_prefix('[').and_then(|it| it.trim_start_matches(MARKUP).strip_prefix('!'));
        let Some((kind, after)) = callout.and_then(|it| it.split_once(']')) else {
            return self.remark(block, remark.clone(), Cause::Wrapping(remark));
        };
        let fold = usize::from(after.starts_with(['+', '-']));
        let marker = remark.start..self.letters.len() - after.len() + fold;
        if labels::is_spoken_callout(kind.trim_end_matches(MARKUP)) && self.opens(block, at) {
            self.spoken_callout(block, marker)
        } else {
            self.keep(at..block.reach.max(end), Cause::Marker(marker))
        }
    }

    /// Its title is its words if it has no others. Otherwise it may say when to read them.
    fn spoken_callout(&mut self, block: &Block, marker: Range<usize>) {
        let end = marker.end;
        self.drop_markup(marker);
        let rest = self.source.get(end..block.reach).unwrap_or_default().trim_end();
        if let Some((title, _)) = rest.split_once('\n').filter(|it| !it.0.trim().is_empty()) {
            if labels::is_spoken_callout(&title.trim().replace(' ', "-")) {
                self.drop_markup(end..end + title.len());
            } else {
                self.keep(end..end + title.len(), Cause::Title(end));
            }
        }
    }

    fn tag(&mut self, block: &Block, at: usize) {
        let rest = &self.letters[at + 1..block.range.end];
        let is_in_tag = |(offset, c): &(usize, char)| {
            c.is_alphanumeric() || "/-_".contains(*c) || rest[*offset..].starts_with("\0_")
        };
        if rest.starts_with(char::is_alphabetic) {
            let length =
                rest.char_indices().find(|it| !is_in_tag(it)).map_or(rest.len(), |it| it.0);
            let start = self.with_backslash(at);
            self.remark(block, start..at + 1 + length, Cause::Marks(start..at + 1));
        }
    }

    /// One that only says "secret" is about what it stands beside, unless that is a clue, which is
    /// secret in any case until it is found.
    fn remark(&mut self, block: &Block, range: Range<usize>, cause: Cause) {
        let said = &self.letters[range.clone()];
        let is_about_the_rest = labels::is_mark(said)
            && match self.medium {
                Medium::Title => false,
                Medium::Clue => bare_words(said).any(labels::is_game_master),
                Medium::Aloud | Medium::Handout => true,
            };
        if is_about_the_rest && block.whole != range {
            self.keep(block.whole.clone(), Cause::Marker(range.clone()));
        }
        self.keep(range, cause);
    }

    fn unknown_mark(&mut self, block: &Block, word: usize, at: usize) {
        let line = self.letters[at..block.range.end].split('\n').next().unwrap_or_default();
        let id = line.strip_prefix('^').map(|it| it.trim_end_matches([' ', MARKUP]));
        match id {
            Some(id) if id.starts_with('[') => {
                self.bracket(block, at + 1);
                self.keep(at..at + 2, Cause::Wrapping(at..self.resume));
            }
            Some(id) if word == at && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') => {
                self.drop_markup(at..at + 1 + id.len())
            }
            _ => {
                let stop = self.letters[word..at].rfind(['.', '!', '?']).map_or(0, |it| it + 1);
                let marks = line
                    .char_indices()
                    .map(|it| it.0)
                    .filter(|&it| !line[it..].starts_with(MARKUP));
                let last = marks.take_while(|&it| is_unknown_mark(&line[it..])).last().unwrap_or(0);
                let marks = self.with_backslash(at)..at + line.ceil_char_boundary(last + 1);
                self.keep(word + stop..block.range.end, Cause::Marks(marks))
            }
        }
    }
}
