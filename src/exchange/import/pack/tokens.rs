//! The words and marks of a pack that the parser has refused, read on past each slip.

use super::Slip;

const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Open(Bracket),
    Close(Bracket),
    Comma,
    Colon,
    /// With its quotes.
    Quoted(String),
    /// A label, a number or a bare word.
    Word(String),
    /// The rest of a line whose quotes do not pair up.
    Unreadable(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub line: usize,
    /// That of its line.
    pub indent: usize,
    pub starts_line: bool,
}

pub struct Tokens {
    pub tokens: Vec<Token>,
    pub slips: Vec<Slip>,
    /// After the last slip, words could not be told from marks.
    pub is_cut_short: bool,
}

impl Bracket {
    const ALL: [Self; 3] = [Self::Round, Self::Square, Self::Curly];

    pub fn marks(self) -> (char, char) {
        match self {
            Self::Round => ('(', ')'),
            Self::Square => ('[', ']'),
            Self::Curly => ('{', '}'),
        }
    }
}

fn bracket(mark: char) -> Option<Kind> {
    Bracket::ALL.into_iter().find_map(|bracket| match bracket.marks() {
        (open, _) if open == mark => Some(Kind::Open(bracket)),
        (_, close) if close == mark => Some(Kind::Close(bracket)),
        _ => None,
    })
}

pub fn read(text: &str) -> Tokens {
    let found = Tokens { tokens: Vec::new(), slips: Vec::new(), is_cut_short: false };
    let mut lexer =
        Lexer { rest: text, line: 1, indent: indent_of(text), starts_line: true, found };
    while let Some(first) = lexer.rest.chars().next().filter(|_| !lexer.found.is_cut_short) {
        lexer.next_token(first);
    }
    lexer.found
}

struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    indent: usize,
    starts_line: bool,
    found: Tokens,
}

impl<'a> Lexer<'a> {
    fn next_token(&mut self, first: char) {
        let rest = self.rest;
        match first {
            _ if first.is_whitespace() => self.skip(first.len_utf8()),
            _ if rest.starts_with("//") || rest.starts_with("#![") => {
                self.skip(self.rest_of_line().len())
            }
            _ if rest.starts_with("/*") => {
                self.skip(rest.find("*/").map_or(rest.len(), |end| end + 2))
            }
            _ if let Some(kind) = bracket(first) => self.take(kind, 1),
            _ if let Some(length) = raw_quotation(rest) => {
                self.take(Kind::Quoted(rest[..length].into()), length)
            }
            '#' => {
                self.slip("a remark of your own starts with //, not #");
                self.skip(self.rest_of_line().len());
            }
            ',' => self.take(Kind::Comma, 1),
            ':' => self.take(Kind::Colon, 1),
            ';' => {
                self.slip("write a comma in place of the semicolon");
                self.take(Kind::Comma, 1);
            }
            '=' => {
                self.slip("write a colon after a label, not =");
                self.take(Kind::Colon, 1);
            }
            // The end of a table's row, such as `Haul {Loads}"`.
            '"' if self.follows(&Kind::Close(Bracket::Curly))
                && self.rest_of_line().matches('"').count() % 2 == 1 =>
            {
                self.unopened_quotation()
            }
            '"' => self.quotation(),
            '\'' | '‘' => self.other_quotes(
                first,
                &['\'', '’'],
                "words go between double quotes (\"), not single ones",
            ),
            _ if CURLY_QUOTES.contains(&first) => self.other_quotes(
                first,
                &['“', '”', '"'],
                "use straight quotes (\"), not curly ones",
            ),
            _ => self.word(first),
        }
    }

    fn word(&mut self, first: char) {
        let line = self.rest_of_line().trim_end();
        let is_a_passage = line.split(' ').count() > 8
            && !line.contains('"')
            && line.ends_with(|c: char| c == '.' || c.is_alphabetic())
            && !line.contains("//");
        if is_a_passage && self.follows(&Kind::Colon) {
            self.slip("the words that start here lack their opening quote");
            return self.found.is_cut_short = true;
        }
        let ends_word = |c: char| c.is_whitespace() || ",:;=\"".contains(c) || bracket(c).is_some();
        let after_first = &self.rest[first.len_utf8()..];
        let length = first.len_utf8() + after_first.find(ends_word).unwrap_or(after_first.len());
        if self.rest[length..].starts_with('"') && self.rest_of_line().matches('"').count() % 2 == 1
        {
            return self.unopened_quotation();
        }
        self.take(Kind::Word(self.rest[..length].into()), length);
    }

    /// The words and commas that were just read are part of it too.
    fn unopened_quotation(&mut self) {
        let (line, has_a_draw) = (self.line, self.follows(&Kind::Close(Bracket::Curly)));
        let is_prose = |it: &mut Token| {
            let is_curly =
                matches!(it.kind, Kind::Open(Bracket::Curly) | Kind::Close(Bracket::Curly));
            it.line == line
                && (matches!(it.kind, Kind::Word(_) | Kind::Comma) || (has_a_draw && is_curly))
        };
        let mut words = String::new();
        while let Some(token) = self.found.tokens.pop_if(is_prose) {
            if let Kind::Word(word) = token.kind {
                words = format!("{word} {words}");
            }
        }
        let place = self.found.tokens.len();
        self.unreadable("a quote (\") is missing before some words");
        if let Kind::Unreadable(rest) = &mut self.found.tokens[place].kind {
            rest.insert_str(0, &words);
        }
    }

    fn quotation(&mut self) {
        let (rest, line) = (self.rest, self.rest_of_line());
        let length = quotation(rest);
        let may_follow = |c: char| c.is_whitespace() || ",:;=/)]}".contains(c);
        match length {
            Some(length)
                if rest[length..].chars().next().is_none_or(may_follow)
                    && !hides_a_field(&rest[..length]) =>
            {
                self.take(Kind::Quoted(rest[..length].into()), length)
            }
            // Words that run over several lines, with a quote somewhere among them.
            Some(length)
                if length > line.len()
                    && !line.trim_end().ends_with([',', '(', '[', ')', ']', '}']) =>
            {
                self.slip("the words that start here lack their closing quote, or hold one that must be written \\\"");
                self.found.is_cut_short = true;
            }
            _ if line.contains(CURLY_QUOTES) => {
                self.unreadable("use straight quotes (\"), not curly ones")
            }
            _ => self.unreadable(
                "a quote (\") is missing, or one that is among the words must be written \\\"",
            ),
        }
    }

    /// Takes words between the wrong quotes as they were meant.
    fn other_quotes(&mut self, first: char, closers: &[char], slip: &str) {
        let inside = &self.rest_of_line()[first.len_utf8()..];
        let is_end = |&(at, mark): &(usize, &str)| {
            !inside[at + mark.len()..].starts_with(char::is_alphanumeric)
        };
        let Some((end, mark)) = inside.match_indices(closers).find(is_end) else {
            return self.unreadable(slip);
        };
        self.slip(slip);
        self.take(
            Kind::Quoted(format!("{:?}", &inside[..end])),
            first.len_utf8() + end + mark.len(),
        );
    }

    /// Gives up on the rest of the line, but for the brackets that it leaves open or closes.
    fn unreadable(&mut self, slip: &str) {
        self.slip(slip);
        let (line, mut unpaired) = (self.rest_of_line(), Vec::new());
        for kind in line.chars().filter_map(bracket) {
            match (unpaired.last(), &kind) {
                (Some(Kind::Open(open)), Kind::Close(close)) if open == close => {
                    drop(unpaired.pop())
                }
                _ => unpaired.push(kind),
            }
        }
        self.take(Kind::Unreadable(line.into()), line.len());
        for kind in unpaired {
            if matches!(kind, Kind::Open(_)) {
                self.take(Kind::Unreadable(String::new()), 0);
            }
            self.take(kind, 0);
        }
        if line.trim_end().ends_with(',') {
            self.take(Kind::Comma, 0);
        }
    }

    fn follows(&self, kind: &Kind) -> bool {
        self.found.tokens.last().is_some_and(|last| last.line == self.line && last.kind == *kind)
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    fn take(&mut self, kind: Kind, length: usize) {
        let Self { line, indent, starts_line, .. } = *self;
        self.found.tokens.push(Token { kind, line, indent, starts_line });
        self.skip(length);
        self.starts_line = false;
    }

    fn skip(&mut self, length: usize) {
        let (passed, rest) = self.rest.split_at(length);
        self.line += passed.matches('\n').count();
        self.rest = rest;
        if passed.ends_with('\n') {
            (self.indent, self.starts_line) = (indent_of(rest), true);
        }
    }

    fn slip(&mut self, words: &str) {
        self.found.slips.push(Slip::new(self.line, words));
        self.found.is_cut_short |= self.found.slips.len() > super::MOST_FAULTS;
    }
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The length of the quotation that the text starts with, if it closes.
fn quotation(text: &str) -> Option<usize> {
    let mut inside = text.char_indices().skip(1);
    loop {
        match inside.next()? {
            (_, '\\') => _ = inside.next(),
            (end, '"') => return Some(end + 1),
            _ => {}
        }
    }
}

/// The same for `r#"…"#`.
fn raw_quotation(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('r')?.trim_start_matches('#').strip_prefix('"')?;
    let opening = text.len() - inside.len();
    let closing = format!("\"{}", "#".repeat(opening - 2));
    Some(opening + inside.find(&closing)? + closing.len())
}

/// Whether a quotation ends as the text before another does, and so has run on into that one.
fn hides_a_field(quoted: &str) -> bool {
    quoted.ends_with(": \"") || quoted.ends_with("[\"")
}
