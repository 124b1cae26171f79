//! The things listed on one line: each a name, perhaps with a die, brackets and more words.

use super::{
    names::{dangles, is_name_like, is_sentence, is_trait_name, without_full_stop},
    syntax::{
        any_die, bare_die, die, is_nothing, literal, looks_like_die, number, parse_name,
        split_head, starts_small, unquote,
    },
    vocabulary::is_standard,
};
use crate::table::{Die, Name, lexer::Syntax, limits, prose::is_secret_label};
use Token::*;

#[derive(Default)]
pub struct ListItem<'a> {
    /// All of it, as it was written.
    pub whole: &'a str,
    /// The name, as it was written.
    pub head: &'a str,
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
    /// It ends any item.
    List,
    /// It ends an item, but not a description.
    Described,
    /// Nothing: there is one item.
    One,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Word,
    Rating(Die),
    /// A die, unless it is part of a name.
    Number(Die),
    Tally,
    Bracket,
    Dash,
    Comma,
    Fault,
}

/// `None` if there are more than a sheet can hold. Without `dice`, a die is a word like any other.
pub fn items(text: &str, layout: Layout, dice: bool) -> Option<Vec<ListItem<'_>>> {
    let mut parser =
        ListParser { text, tokens: tokens(text, layout, dice), at: 0, layout, dice, shared: None };
    let items: Vec<_> = std::iter::from_fn(|| parser.item()).take(limits::LIST + 1).collect();
    (items.len() <= limits::LIST).then_some(items)
}

/// Reads each item, and leaves over whole any that is not understood.
pub fn read_each(items: &[ListItem], mut read: impl FnMut(&ListItem) -> Leftovers) -> Leftovers {
    // In "Fly, Fix, or Know" nothing has been chosen.
    let ends_choice = |pair: &[ListItem]| {
        let last = pair[1].head.strip_prefix("or ");
        last.is_some_and(|it| !is_sentence(it) && starts_small(it) == starts_small(pair[0].head))
    };
    if items.windows(2).any(ends_choice) {
        return None;
    }
    let (mut understood, mut in_sentence, mut leftovers) = (false, false, Vec::new());
    for item in items {
        // A sentence runs on past its commas, to the next capital or die.
        in_sentence &= starts_small(item.head) && item.die.is_none();
        let left = if item.is_named() && !in_sentence { read(item) } else { None };
        in_sentence |= !starts_small(item.head) && !item.is_named();
        // As in "two of: Fly, Fix, Know".
        if left.is_none() && item.is_described() && leftovers.is_empty() && !understood {
            return None;
        }
        understood |= left.is_some();
        leftovers.extend(left.unwrap_or(vec![item.whole.to_owned()]));
    }
    understood.then_some(leftovers)
}

pub fn first_item(text: &str, layout: Layout, dice: bool) -> Option<ListItem<'_>> {
    items(text, layout, dice)?.into_iter().next()
}

/// The first thing on the line, if it has a die.
pub fn rated(text: &str) -> Option<ListItem<'_>> {
    first_item(text, Layout::Described, true).filter(ListItem::is_rated)
}

impl ListItem<'_> {
    pub fn name(&self) -> Option<Name> {
        parse_name(without_full_stop(self.head)).filter(|_| !self.faulty)
    }

    /// Whether the name is in quotes, and so means nothing but itself.
    pub fn is_exact(&self) -> bool {
        unquote(self.head).is_some()
    }

    /// Whether this is a name with a die, and not a sentence that mentions one.
    pub fn is_rated(&self) -> bool {
        self.starts_rated() && (!self.runs_on || is_standard(self.head))
    }

    /// The same, whatever follows the die.
    pub fn starts_rated(&self) -> bool {
        self.die.is_some()
            && !self.faulty
            && is_trait_name(self.head)
            && is_name_like(self.head)
            && !dangles(self.head)
    }

    /// Whether a dash or a colon sets more words off from the name.
    pub fn is_described(&self) -> bool {
        !self.rest.is_empty() && !self.runs_on
    }

    /// Whether it is marked as "Ring (secret)", "Ring - GM only: a tracker" or "Secret: a ring".
    pub fn is_secret(&self) -> bool {
        let label = split_head(self.rest).map_or(self.rest, |(label, _)| label);
        let head = self.is_described().then_some(self.head);
        self.tags().into_iter().chain([label]).chain(head).any(is_secret_label)
    }

    /// A sentence can be a name only with a die or a description after it.
    fn is_named(&self) -> bool {
        let is_marked = !starts_small(self.head) && (self.die.is_some() || self.is_described());
        let is_choice = self.runs_on && self.rest.starts_with("or ");
        (is_marked || self.starts_rated() || !is_sentence(self.head)) && !is_choice
    }

    pub fn tags(&self) -> Vec<&str> {
        self.brackets.iter().flat_map(|it| Syntax::Sheet.items(it)).collect()
    }

    pub fn remark(&self, remark: &str) -> String {
        format!("{}: {remark}", literal(self.head))
    }

    pub fn leftover(&self) -> Option<String> {
        (!is_nothing(self.rest)).then(|| self.remark(self.rest))
    }
}

struct ListParser<'a> {
    text: &'a str,
    tokens: Vec<(Token, usize, usize)>,
    at: usize,
    layout: Layout,
    dice: bool,
    /// The die in "d8: Fly, Shoot".
    shared: Option<Die>,
}

impl<'a> ListParser<'a> {
    fn item(&mut self) -> Option<ListItem<'a>> {
        while matches!(self.peek()?, Comma | Dash) || self.is_and(self.at) {
            self.at += 1;
        }
        let (start, mut item) = (self.at, ListItem::default());
        let die_first = self.leading_die();
        let end = self.name_end(self.at);
        (item.head, item.die, self.at) =
            (self.span(self.at, end).trim_matches('*'), die_first, end);
        loop {
            let dashed = usize::from(self.peek() == Some(Dash));
            match self.token(self.at + dashed) {
                Some(Bracket) => {
                    let bracket = self.span(self.at + dashed, self.at + dashed + 1);
                    item.brackets.push(bracket[1..bracket.len() - 1].trim());
                }
                Some(Rating(die)) if item.die.is_none() => item.die = Some(die),
                Some(Number(die)) if item.die.is_none() && self.is_die(start, self.at + dashed) => {
                    (item.die, item.bare) = (Some(die), true);
                }
                Some(Fault) => item.faulty = true,
                _ => break,
            }
            self.at += dashed + 1;
        }
        // "Telepathy (d10, hears what people mean)".
        if let Some(bracket) = item.brackets.first_mut().filter(|_| self.dice && item.die.is_none())
        {
            let last = bracket.rsplit_once([',', ';']).map(|(rest, die)| (die.trim(), rest));
            for (word, rest) in last.into_iter().chain(bracket.split_once([',', ';', ':', ' '])) {
                if let Some(die) = die(word) {
                    (item.die, *bracket) = (Some(die), rest.trim());
                }
            }
        }
        // "Owns the Docks. d8" is no sentence.
        if item.die.is_some() && die_first.is_none() && !item.bare {
            item.head = without_full_stop(item.head);
        }
        let rest_start = self.at;
        while self.peek() == Some(Tally) {
            self.at += 1;
        }
        let another = match die_first {
            Some(_) => matches!(self.peek(), Some(Rating(_))),
            None => item.die.is_some() && self.is_next_item(),
        };
        if !another && self.peek().is_some_and(|token| token != Comma) {
            item.runs_on = self.peek() != Some(Dash);
            let may_end = self.layout == Layout::List || item.runs_on;
            let is_described = !item.runs_on && item.head.starts_with(char::is_uppercase);
            let ends = |&at: &usize| {
                may_end
                    && self.token(at) == Some(Comma)
                    && !(is_described && self.is_more_words(at + 1))
            };
            self.at = (self.at..self.tokens.len()).find(ends).unwrap_or(self.tokens.len());
        }
        item.rest = self.span(rest_start, self.at).trim_start_matches(|c| ":=-–— ".contains(c));
        Some(ListItem { whole: self.span(start, self.at), die: item.die.or(self.shared), ..item })
    }

    fn leading_die(&mut self) -> Option<Die> {
        let Rating(die) = self.peek()? else { return None };
        let is_shared = self.token(self.at + 1) == Some(Dash);
        self.shared = is_shared.then_some(die);
        self.at += 1 + usize::from(is_shared);
        (!is_shared).then_some(die)
    }

    fn name_end(&self, start: usize) -> usize {
        let in_name = |&at: &usize| match self.token(at) {
            Some(Word | Tally) => true,
            Some(Number(_)) => !self.is_die(start, at),
            _ => false,
        };
        start + (start..).take_while(in_name).count()
    }

    /// "Fly 8 Shoot 6" has two dice, and "Model 12 Shotgun" has none.
    fn is_die(&self, name_start: usize, number: usize) -> bool {
        let ends = !matches!(self.token(number + 1), Some(Word | Rating(_) | Number(_)));
        let name = || self.span(name_start, number).trim_end_matches([':', '=', '-', ' ']);
        number > name_start && (ends || is_standard(name()))
    }

    /// Whether another name and die follow with no comma between.
    fn is_next_item(&self) -> bool {
        let dashed = self.peek() == Some(Dash);
        let start = self.at + usize::from(dashed || self.is_and(self.at));
        let end = self.name_end(start);
        let die = (end..).find(|&at| !matches!(self.token(at), Some(Bracket | Dash)));
        matches!(die.and_then(|at| self.token(at)), Some(Rating(_) | Number(_) | Fault))
            && (1..=5).contains(&(end - start))
            && self.span(start, start + 1) != "or"
            && (!dashed || is_standard(self.span(start, end)))
    }

    /// "very loud", in "Vera d8 - a big gun, very loud".
    fn is_more_words(&self, start: usize) -> bool {
        let mut piece = self.tokens[start..].iter().take_while(|it| it.0 != Comma);
        self.span(start, start + 1).starts_with(char::is_lowercase) && piece.all(|it| it.0 == Word)
    }

    fn is_and(&self, at: usize) -> bool {
        at > 0 && matches!(self.span(at, at + 1), "and" | "&")
    }

    fn peek(&self) -> Option<Token> {
        self.token(self.at)
    }

    fn token(&self, at: usize) -> Option<Token> {
        self.tokens.get(at).map(|it| it.0)
    }

    fn span(&self, from: usize, to: usize) -> &'a str {
        let ends = self.tokens.get(from..to).and_then(|it| it.first().zip(it.last()));
        ends.map_or("", |(first, last)| &self.text[first.1..last.2])
    }
}

fn tokens(text: &str, layout: Layout, dice: bool) -> Vec<(Token, usize, usize)> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let (token, length) = match first {
            ',' | ';' | '|' | '•' | '·' | '/' => {
                (if layout == Layout::One { Word } else { Comma }, first.len_utf8())
            }
            ':' | '=' | '—' => (Dash, first.len_utf8()),
            '(' | '[' => match Syntax::Sheet.top_level(rest).nth(1) {
                Some((end, _)) => {
                    (any_die(rest[1..end].trim()).filter(|_| dice).map_or(Bracket, Rating), end + 1)
                }
                None => (Fault, rest.len()),
            },
            _ => Syntax::Sheet
                .quotation(rest)
                .map_or_else(|| word(rest, dice), |length| (Word, length)),
        };
        let start = text.len() - rest.len();
        tokens.push((token, start, start + length));
        rest = rest[length..].trim_start();
    }
    tokens
}

fn word(text: &str, dice: bool) -> (Token, usize) {
    let word =
        text.split(|c: char| c.is_whitespace() || ",;|•·:=—([".contains(c)).next().unwrap_or(text);
    let joined = word.split_once(['+', '/']).and_then(|it| Some((die(it.0)?, it.0.len())));
    let leader = word.len() - word.trim_start_matches(['-', '–', '.', '*']).len();
    // "Fly....d8" and "Fly-d8".
    let led = word.rsplit_once(['-', '.']).filter(|(_, last)| die(last).is_some());
    let core = word.strip_suffix('.').unwrap_or(word);
    match (joined, led) {
        _ if leader == word.len() || (leader > 0 && any_die(&word[leader..]).is_some()) => {
            (Dash, leader)
        }
        // It cannot be told which part of a corrected item is meant.
        _ if word.contains("~~") || (dice && word.contains(['→', '>'])) => (Fault, word.len()),
        _ if !dice => (Word, word.len()),
        (Some((die, length)), _) => (Rating(die), length),
        (_, Some((name, _))) if name.contains(char::is_alphabetic) => {
            (Word, name.trim_end_matches(['-', '.']).len())
        }
        _ if word.strip_prefix(['+', 'x', '×']).and_then(number).is_some() => (Tally, word.len()),
        _ if looks_like_die(core) => (die(core).map_or(Fault, Rating), word.len()),
        _ => (bare_die(core).map_or(Word, Number), word.len()),
    }
}

/// What was left over from a line, or `None` if none of it was understood.
pub type Leftovers = Option<Vec<String>>;

pub const ALL_READ: Leftovers = Some(Vec::new());
