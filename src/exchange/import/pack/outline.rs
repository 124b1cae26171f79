//! The brackets and labels of a pack that the parser has refused, put together as they were most
//! likely meant, so that reading can go on past a slip.

use super::{
    Slip,
    tokens::{self, Bracket, Kind, Token},
};
use crate::table::limits;

/// A field, or an entry of a list.
pub struct Entry {
    pub line: usize,
    pub last_line: usize,
    pub label: Option<String>,
    /// The value as it is written, or what stands before its bracket.
    pub text: String,
    pub bracket: Option<Bracket>,
    pub entries: Vec<Entry>,
    /// It is left out of what the parser is given.
    pub is_dropped: bool,
}

pub struct Outline {
    /// `None` if too little could be made out.
    pub pack: Option<Entry>,
    pub slips: Vec<Slip>,
}

const NOT_A_PACK: &str = "this is not a pack, which starts with a round bracket and its name, like \
    (name: \"My Game\", and ends with another. Prep, sheets and tables are imported as what they are";

pub fn read(text: &str) -> Outline {
    let tokens::Tokens { mut tokens, slips, is_cut_short } = tokens::read(text);
    if tokens.first().is_some_and(|first| first.kind == Kind::Word("Pack".into())) {
        tokens.remove(0);
    }
    let Some(first) = tokens.first().filter(|it| it.kind == Kind::Open(Bracket::Round)).cloned()
    else {
        let line = tokens.first().map_or(1, |first| first.line);
        return Outline { pack: None, slips: vec![Slip::new(line, NOT_A_PACK)] };
    };
    if is_cut_short {
        return Outline { pack: None, slips };
    }
    let mut unclosed = [0; 3];
    for token in &tokens {
        match token.kind {
            Kind::Open(bracket) => unclosed[bracket as usize] += 1,
            Kind::Close(bracket) => unclosed[bracket as usize] -= 1,
            _ => {}
        }
    }
    let mut reader = Reader { tokens, next: 1, unclosed, slips, is_too_deep: false };
    let mut pack = Entry::new(first.line);
    reader.fill(&mut pack, Bracket::Round, &first, 0);
    if let Some(line) = reader.peek(0).map(|extra| extra.line).filter(|_| !reader.is_too_deep) {
        reader.slip(
            line,
            "this comes after the bracket that ends the pack; move it inside, or take it out",
        );
    }
    Outline { pack: Some(pack).filter(|_| !reader.is_too_deep), slips: reader.slips }
}

struct Reader {
    tokens: Vec<Token>,
    next: usize,
    /// For each kind of bracket, how many more open than close, without the slips that are found.
    unclosed: [i64; 3],
    slips: Vec<Slip>,
    is_too_deep: bool,
}

impl Reader {
    /// Reads what is inside a bracket, and its end.
    fn fill(&mut self, group: &mut Entry, bracket: Bracket, opener: &Token, depth: usize) {
        group.bracket = Some(bracket);
        if depth > limits::NESTING {
            self.slip(opener.line, "too many brackets are open here");
            (self.next, self.is_too_deep) = (self.tokens.len(), true);
        }
        let (open, close) = bracket.marks();
        let mut needs_comma = false;
        let is_closed = loop {
            let Some(token) = self.peek(0).cloned() else { break self.is_too_deep };
            let lacks_an_end = self.unclosed[bracket as usize] > 0;
            match token.kind {
                Kind::Close(found) => {
                    let is_last = self.peek(1).is_none();
                    let is_spare = self.unclosed[found as usize] < 0;
                    if found == bracket && (depth > 0 || is_last || !is_spare) {
                        self.next += 1;
                        break true;
                    }
                    if !is_spare && depth > 0 {
                        break false;
                    }
                    self.next += 1;
                    self.unclosed[found as usize] += 1;
                    let found = found.marks().1;
                    if lacks_an_end && (depth > 0 || is_last) {
                        self.unclosed[bracket as usize] -= 1;
                        self.slip(
                            token.line,
                            &format!(
                                "the {open} of line {} ends with {found} here; write {close}",
                                opener.line
                            ),
                        );
                        break true;
                    }
                    self.slip(token.line, &format!("this {found} closes nothing; take it out, or add the bracket that it is for"));
                }
                Kind::Comma if needs_comma => (self.next, needs_comma) = (self.next + 1, false),
                Kind::Comma if lacks_an_end && depth > 0 && token.starts_line => break false,
                Kind::Comma | Kind::Colon => {
                    let mark = if token.kind == Kind::Comma { "comma" } else { "colon" };
                    self.slip(token.line, &format!("a {mark} stands where none is needed"));
                    self.next += 1;
                }
                _ if lacks_an_end && depth > 0 && self.is_outside(bracket, opener, &token) => {
                    break false;
                }
                _ => {
                    let follows_a_slip = group.entries.last().is_some_and(|it| it.is_dropped);
                    if needs_comma && !follows_a_slip && !matches!(token.kind, Kind::Unreadable(_))
                    {
                        let near = group.entries.last().map(Entry::ending).unwrap_or_default();
                        self.slip(self.last_line(), &format!("a comma is missing after {near}"));
                    }
                    group.entries.push(self.entry(bracket, token, depth));
                    needs_comma = true;
                }
            }
        };
        if !is_closed {
            // The comma that came before belongs to what is outside.
            let is_at_comma = self.peek(0).is_some_and(|next| next.kind == Kind::Comma);
            self.next -= usize::from(
                depth > 0 && !is_at_comma && self.tokens[self.next - 1].kind == Kind::Comma,
            );
            self.unclosed[bracket as usize] -= 1;
            let of =
                group.label.as_ref().map(|label| format!(" after `{label}`")).unwrap_or_default();
            let by = Some(self.last_line()).filter(|&end| end != opener.line);
            let by = by.map(|end| format!(" at the end of line {end}")).unwrap_or_default();
            self.slip(
                opener.line,
                &format!("the {open}{of} is never closed; a {close} is missing{by}"),
            );
        }
        group.last_line = self.last_line();
    }

    /// Whether what comes next has no place inside this bracket, by its kind or its indentation.
    fn is_outside(&self, bracket: Bracket, opener: &Token, next: &Token) -> bool {
        let is_misplaced = match bracket {
            Bracket::Round => matches!(next.kind, Kind::Open(Bracket::Round)),
            Bracket::Square | Bracket::Curly => {
                matches!(next.kind, Kind::Word(_)) && self.is_at_label()
            }
        };
        is_misplaced || (next.starts_line && opener.indent > 0 && next.indent <= opener.indent)
    }

    fn entry(&mut self, within: Bracket, first: Token, depth: usize) -> Entry {
        let mut entry = Entry::new(first.line);
        if within == Bracket::Square && self.is_at_label() {
            self.slip(first.line, "each thing in this list goes between round brackets of its own, like (name: \"Rope\")");
            self.unopened(&mut entry, Bracket::Round, &first, depth);
            return entry;
        }
        if let Kind::Word(label) | Kind::Quoted(label) = &first.kind {
            if self.is_at_label() {
                (entry.label, self.next) = (Some(label.clone()), self.next + 2);
            } else if self.lacks_a_colon(within, &first) {
                self.slip(first.line, &format!("a colon is missing after {label}"));
                (entry.label, self.next) = (Some(label.clone()), self.next + 1);
            }
        }
        self.value(&mut entry, depth);
        entry.last_line = self.last_line();
        entry
    }

    fn lacks_a_colon(&self, within: Bracket, first: &Token) -> bool {
        let is_label = match (&first.kind, within) {
            (Kind::Word(word), Bracket::Round) => word.starts_with(char::is_lowercase),
            (kind, _) => within == Bracket::Curly && matches!(kind, Kind::Quoted(_)),
        };
        is_label
            && self.peek(1).is_some_and(|next| !matches!(next.kind, Kind::Comma | Kind::Close(_)))
    }

    fn value(&mut self, entry: &mut Entry, depth: usize) {
        let Some(token) = self.peek(0).cloned() else { return entry.is_dropped = true };
        let label = entry.label.clone().unwrap_or_default();
        if let Some(bracket) = self.missing_opener(entry, &token) {
            self.slip(entry.line, &format!("a {} is missing after `{label}:`", bracket.marks().0));
            return self.unopened(entry, bracket, &token, depth);
        }
        match token.kind {
            Kind::Quoted(text) => return (entry.text, self.next) = (text, self.next + 1),
            Kind::Word(_) if !self.is_at_label() || !token.starts_line => {
                entry.text = self.bare_words()
            }
            Kind::Unreadable(text) => {
                (entry.text, entry.is_dropped, self.next) = (text, true, self.next + 1)
            }
            Kind::Open(_) => {}
            _ => {
                entry.is_dropped = true;
                return self.slip(entry.line, &format!("`{label}:` has nothing after it"));
            }
        }
        let may_open = entry.text.is_empty() || entry.text.starts_with(char::is_uppercase);
        if let Some(opener @ Token { kind: Kind::Open(bracket), .. }) = self.peek(0).cloned()
            && may_open
            && (entry.text.is_empty() || !opener.starts_line)
        {
            self.next += 1;
            self.fill(entry, bracket, &opener, depth + 1);
        }
    }

    /// The kind of bracket that should have come before a field's value: the next one to close
    /// without having opened, if there is one of those too many.
    fn missing_opener(&self, entry: &Entry, value: &Token) -> Option<Bracket> {
        if entry.label.is_none() || self.unclosed.iter().all(|&count| count >= 0) {
            return None;
        }
        let is_spare = |bracket: Bracket| self.unclosed[bracket as usize] < 0;
        match value.kind {
            Kind::Word(_) if self.is_at_label() => Some(Bracket::Round).filter(|&it| is_spare(it)),
            Kind::Quoted(_) if self.is_at_label() => {
                Some(Bracket::Curly).filter(|&it| is_spare(it))
            }
            _ => (is_spare(Bracket::Square) && self.runs_to_a_square_bracket())
                .then_some(Bracket::Square),
        }
    }

    fn runs_to_a_square_bracket(&self) -> bool {
        let mut depth = 0;
        for (place, token) in self.tokens[self.next..].iter().enumerate() {
            match token.kind {
                Kind::Open(Bracket::Square) if place == 0 => return false,
                Kind::Open(_) => depth += 1,
                Kind::Close(bracket) if depth == 0 => return bracket == Bracket::Square,
                Kind::Close(_) => depth -= 1,
                Kind::Colon if depth == 0 => return false,
                _ => {}
            }
        }
        false
    }

    /// Reads on as if a bracket had been opened before `first`.
    fn unopened(&mut self, entry: &mut Entry, bracket: Bracket, first: &Token, depth: usize) {
        let (has_an_end, known) = (self.unclosed[bracket as usize] < 0, self.slips.len());
        self.unclosed[bracket as usize] += 1;
        self.fill(entry, bracket, &Token { indent: 0, ..first.clone() }, depth + 1);
        if !has_an_end && !self.is_too_deep {
            self.slips.truncate(known);
            entry.is_dropped = true;
        }
    }

    /// Words with no quotes, up to the end of their line or the next label.
    fn bare_words(&mut self) -> String {
        let mut words = Vec::new();
        while let Some(Token { kind: Kind::Word(word), starts_line, .. }) = self.peek(0)
            && (words.is_empty() || !(*starts_line || self.is_at_label()))
        {
            words.push(word.clone());
            self.next += 1;
        }
        words.join(" ")
    }

    fn is_at_label(&self) -> bool {
        self.peek(0).is_some_and(|it| matches!(it.kind, Kind::Word(_) | Kind::Quoted(_)))
            && self.peek(1).is_some_and(|next| next.kind == Kind::Colon)
    }

    fn peek(&self, ahead: usize) -> Option<&Token> {
        self.tokens.get(self.next + ahead)
    }

    fn last_line(&self) -> usize {
        let Token { kind, line, .. } = &self.tokens[self.next - 1];
        if let Kind::Quoted(text) = kind { line + text.matches('\n').count() } else { *line }
    }

    fn slip(&mut self, line: usize, words: &str) {
        self.slips.push(Slip::new(line, words));
    }
}

impl Entry {
    pub fn new(line: usize) -> Self {
        let (label, text, bracket, entries) = Default::default();
        Self { line, last_line: line, label, text, bracket, entries, is_dropped: false }
    }

    /// Adds it to `lines` as the parser is to read it. Each line has the path of its entry, which is
    /// its place within each bracket.
    pub fn write(&self, path: &mut Vec<usize>, lines: &mut Vec<(String, Vec<usize>)>) {
        let label = self.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
        let (text, comma) =
            (self.text.replace('\n', "\\n"), if path.is_empty() { "" } else { "," });
        let Some((open, close)) = self.bracket.map(Bracket::marks) else {
            return lines.push((format!("{label}{text}{comma}"), path.clone()));
        };
        lines.push((format!("{label}{text}{open}"), path.clone()));
        for (place, entry) in self.entries.iter().enumerate().filter(|(_, it)| !it.is_dropped) {
            path.push(place);
            entry.write(path, lines);
            path.pop();
        }
        lines.push((format!("{close}{comma}"), path.clone()));
    }

    pub fn at(&mut self, path: &[usize]) -> &mut Self {
        path.iter().fold(self, |entry, &place| &mut entry.entries[place])
    }

    /// Whether it or anything inside it is such.
    pub fn any(&self, is_such: &impl Fn(&Self) -> bool) -> bool {
        is_such(self) || self.entries.iter().any(|entry| entry.any(is_such))
    }

    fn ending(&self) -> String {
        match self.bracket {
            Some(bracket) => format!("the {}", bracket.marks().1),
            None => super::excerpt(&self.text),
        }
    }
}
