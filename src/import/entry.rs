//! The things listed on one line: each a name, perhaps with a die, brackets and more words.

use super::{
    label::standard,
    syntax::{self, any_die, bare_die, looks_like_die, quotation, top_level, unquote},
};
use crate::rules::{Die, Name, limits};

#[derive(Clone, Debug, Default)]
pub struct Entry<'a> {
    /// All of it, as it was written.
    pub whole: &'a str,
    pub written_name: &'a str,
    pub die: Option<Die>,
    /// The die was a number with no `d`.
    pub bare: bool,
    pub brackets: Vec<&'a str>,
    /// Whatever follows, such as a description.
    pub rest: &'a str,
    /// No dash or colon sets the rest off, so this may be just a sentence with a die in it.
    pub runs_on: bool,
    /// It has a die that no sheet can hold, a bracket left open, or a correction.
    pub faulty: bool,
}

/// What a comma means.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// It ends any entry.
    List,
    /// It ends an entry, but not a description.
    Line,
    /// Nothing: there is one entry.
    One,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Word,
    Die(Die),
    /// A die, unless it is part of a name.
    Number(Die),
    Tally,
    Bracket,
    Dash,
    Comma,
    Fault,
}

/// `None` if there are more than a sheet can hold. Without `dice`, a die is a word like any other.
pub fn entries(text: &str, layout: Layout, dice: bool) -> Option<Vec<Entry<'_>>> {
    let mut parser =
        Parser { text, tokens: tokens(text, layout, dice), at: 0, layout, shared: None };
    let entries: Vec<Entry<'_>> =
        std::iter::from_fn(|| parser.entry()).take(limits::LIST + 1).collect();
    (entries.len() <= limits::LIST).then_some(entries)
}

impl Entry<'_> {
    pub fn name(&self) -> Option<Name> {
        let written =
            if self.is_exact() { self.written_name } else { without_full_stop(self.written_name) };
        syntax::name(written).filter(|_| !self.faulty)
    }

    /// Whether the name is in quotes, and so means nothing but itself.
    pub fn is_exact(&self) -> bool {
        unquote(self.written_name).is_some()
    }

    /// Whether this is a name with a die, and not a sentence that mentions one.
    pub fn is_rated(&self) -> bool {
        self.starts_rated() && (!self.runs_on || standard(self.written_name).is_some())
    }

    /// The same, whatever follows the die.
    pub fn starts_rated(&self) -> bool {
        let last = self.written_name.rsplit(' ').next().unwrap_or_default();
        let dangles = [
            "a", "an", "the", "to", "at", "of", "is", "as", "with", "her", "his", "their", "your",
            "for",
        ];
        self.die.is_some()
            && !self.faulty
            && is_name_like(self.written_name)
            && !dangles.contains(&last)
    }

    /// A remark about this entry, as the notes should have it.
    pub fn remark(&self, remark: &str) -> String {
        format!("{}: {remark}", syntax::literal(self.written_name))
    }

    /// The rest, as the notes should have it.
    pub fn leftover(&self) -> Option<String> {
        (!self.rest.is_empty()).then(|| self.remark(self.rest))
    }
}

/// Short, and not a sentence.
pub fn is_name_like(text: &str) -> bool {
    let is_sentence = without_full_stop(text) != text;
    unquote(text).is_some()
        || (text.contains(char::is_alphabetic)
            && text.split_whitespace().count() <= 8
            && !is_sentence)
}

/// "Jr." and "A.I." keep theirs.
fn without_full_stop(text: &str) -> &str {
    let last = text.rsplit(' ').next().unwrap_or_default();
    let is_short =
        (last.len() <= 3 && last.starts_with(char::is_uppercase)) || last.matches('.').count() > 1;
    if is_short { text } else { text.strip_suffix('.').unwrap_or(text) }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token, usize, usize)>,
    at: usize,
    layout: Layout,
    /// The die in "d8: Fly, Shoot".
    shared: Option<Die>,
}

impl<'a> Parser<'a> {
    fn entry(&mut self) -> Option<Entry<'a>> {
        while matches!(self.token(self.at)?, Token::Comma | Token::Dash) || self.is_and(self.at) {
            self.at += 1;
        }
        let (start, mut entry) = (self.at, Entry::default());
        let die_first = self.leading_die();
        let name_end = self.name_end(self.at);
        (entry.written_name, entry.die) = (self.span(self.at, name_end), die_first);
        self.at = name_end;
        loop {
            let dashed = usize::from(self.token(self.at) == Some(Token::Dash));
            match self.token(self.at + dashed) {
                Some(Token::Bracket) => {
                    let bracket = self.span(self.at + dashed, self.at + dashed + 1);
                    entry.brackets.push(bracket[1..bracket.len() - 1].trim());
                }
                Some(Token::Die(die)) if entry.die.is_none() => entry.die = Some(die),
                Some(Token::Number(die))
                    if entry.die.is_none() && self.is_die(start, self.at + dashed) =>
                {
                    (entry.die, entry.bare) = (Some(die), true);
                }
                Some(Token::Fault) => entry.faulty = true,
                _ => break,
            }
            self.at += dashed + 1;
        }
        let rest_start = self.at;
        while self.token(self.at) == Some(Token::Tally) {
            self.at += 1;
        }
        let another = match die_first {
            Some(_) => matches!(self.token(self.at), Some(Token::Die(_))),
            None => entry.die.is_some() && self.is_next_entry(),
        };
        if !another && self.token(self.at).is_some_and(|token| token != Token::Comma) {
            entry.runs_on = self.token(self.at) != Some(Token::Dash);
            let may_end = self.layout == Layout::List || entry.runs_on;
            let is_described = !entry.runs_on && entry.written_name.starts_with(char::is_uppercase);
            let ends = |&at: &usize| {
                may_end
                    && self.token(at) == Some(Token::Comma)
                    && !(is_described && self.is_more_words(at + 1))
            };
            self.at = (self.at..self.tokens.len()).find(ends).unwrap_or(self.tokens.len());
        }
        entry.rest =
            self.span(rest_start, self.at).trim_start_matches([':', '=', '-', '–', '—', ' ']);
        Some(Entry { whole: self.span(start, self.at), die: entry.die.or(self.shared), ..entry })
    }

    fn leading_die(&mut self) -> Option<Die> {
        let Token::Die(die) = self.token(self.at)? else { return None };
        let is_shared = self.token(self.at + 1) == Some(Token::Dash);
        self.shared = is_shared.then_some(die);
        self.at += 1 + usize::from(is_shared);
        Some(die)
    }

    fn name_end(&self, start: usize) -> usize {
        let in_name = |&at: &usize| match self.token(at) {
            Some(Token::Word | Token::Tally) => true,
            Some(Token::Number(_)) => !self.is_die(start, at),
            _ => false,
        };
        start + (start..).take_while(in_name).count()
    }

    /// "Fly 8 Shoot 6" has two dice, and "Model 12 Shotgun" has none.
    fn is_die(&self, name_start: usize, number: usize) -> bool {
        let ends =
            !matches!(self.token(number + 1), Some(Token::Word | Token::Die(_) | Token::Number(_)));
        let name = || self.span(name_start, number).trim_end_matches([':', '=', '-', ' ']);
        number > name_start && (ends || standard(name()).is_some())
    }

    /// Whether another name and die follow with no comma between. After a dash it is more likely a description.
    fn is_next_entry(&self) -> bool {
        let dashed = self.token(self.at) == Some(Token::Dash);
        let start = self.at + usize::from(dashed || self.is_and(self.at));
        let end = self.name_end(start);
        let die = (end..).find(|&at| !matches!(self.token(at), Some(Token::Bracket | Token::Dash)));
        let is_rated = matches!(
            die.and_then(|at| self.token(at)),
            Some(Token::Die(_) | Token::Number(_) | Token::Fault)
        );
        is_rated
            && (1..=5).contains(&(end - start))
            && (!dashed || standard(self.span(start, end)).is_some())
    }

    /// "very loud", in "Vera d8 - a big gun, very loud".
    fn is_more_words(&self, start: usize) -> bool {
        let mut piece =
            self.tokens[start..].iter().take_while(|&&(token, ..)| token != Token::Comma);
        self.span(start, start + 1).starts_with(char::is_lowercase)
            && piece.all(|&(token, ..)| token == Token::Word)
    }

    fn is_and(&self, at: usize) -> bool {
        at > 0 && matches!(self.span(at, at + 1), "and" | "&")
    }

    fn token(&self, at: usize) -> Option<Token> {
        self.tokens.get(at).map(|&(token, ..)| token)
    }

    fn span(&self, from: usize, to: usize) -> &'a str {
        match self.tokens.get(from..to) {
            Some([first, .., last]) => &self.text[first.1..last.2],
            Some([only]) => &self.text[only.1..only.2],
            _ => "",
        }
    }
}

fn tokens(text: &str, layout: Layout, dice: bool) -> Vec<(Token, usize, usize)> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let (token, length) = match first {
            ',' | ';' | '|' | '•' | '·' if layout == Layout::One => {
                (Token::Word, first.len_utf8())
            }
            ',' | ';' | '|' | '•' | '·' => (Token::Comma, first.len_utf8()),
            '/' if layout != Layout::One => (Token::Comma, 1),
            ':' | '=' | '—' => (Token::Dash, first.len_utf8()),
            '(' | '[' => match top_level(rest).nth(1) {
                Some((end, _)) => (
                    any_die(rest[1..end].trim())
                        .filter(|_| dice)
                        .map_or(Token::Bracket, Token::Die),
                    end + 1,
                ),
                None => (Token::Fault, rest.len()),
            },
            _ => quotation(rest).map_or_else(|| word(rest, dice), |length| (Token::Word, length)),
        };
        let start = text.len() - rest.len();
        tokens.push((token, start, start + length));
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The word that the text starts with, and its length.
fn word(text: &str, dice: bool) -> (Token, usize) {
    let word =
        text.split(|c: char| c.is_whitespace() || ",;|•·:=—([".contains(c)).next().unwrap_or(text);
    let joined = word.find(['+', '/']).filter(|&at| syntax::die(&word[..at]).is_some());
    let leader = word.len() - word.trim_start_matches(['-', '–', '.']).len();
    // "Fly....d8" and "Fly-d8".
    let led = word.rsplit_once(['-', '.']).filter(|(_, last)| syntax::die(last).is_some());
    let core = word.strip_suffix('.').unwrap_or(word);
    match (joined.and_then(|at| syntax::die(&word[..at]).zip(Some(at))), led) {
        _ if leader == word.len() || (leader > 0 && any_die(&word[leader..]).is_some()) => {
            (Token::Dash, leader)
        }
        // Something struck out or changed, of which only its writer knows what stands.
        _ if word.contains("~~") || (dice && word.contains(['→', '>'])) => {
            (Token::Fault, word.len())
        }
        _ if !dice => (Token::Word, word.len()),
        (Some((die, length)), _) => (Token::Die(die), length),
        (_, Some((name, _))) if name.contains(char::is_alphabetic) => {
            (Token::Word, name.trim_end_matches(['-', '.']).len())
        }
        _ if word.strip_prefix(['+', 'x', '×']).and_then(syntax::number).is_some() => {
            (Token::Tally, word.len())
        }
        _ => {
            let token =
                syntax::die(core).map(Token::Die).or_else(|| bare_die(core).map(Token::Number));
            (
                token.unwrap_or(if looks_like_die(core) { Token::Fault } else { Token::Word }),
                word.len(),
            )
        }
    }
}
