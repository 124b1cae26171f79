//! The grammar's pieces: `WHO:`, items, tags in brackets, dice, numbers and `= FACES`.

use std::borrow::Cow;

use super::{
    ParseError, ParseResult, Verb,
    argument::{Context, Place, Scope},
    names::{Named, find},
};
use crate::{
    campaign::view::View,
    table::{
        Amount, Character, Die, Id, Name, Who, excerpt,
        lexer::{DiceTerm, Syntax, words},
        limits,
    },
};

/// What is left of a command after its verb. Each method takes its piece off.
pub struct Parser<'a> {
    pub(crate) view: &'a View,
    pub(super) verb: &'a Verb,
    pub(crate) rest: &'a str,
    pub(crate) context: Context,
    /// What follows the `=`.
    pub(crate) dice: Option<&'a str>,
}

impl<'a> Parser<'a> {
    pub(crate) fn usage(&self, trouble: &str) -> ParseError {
        ParseError(format!("{trouble}; it goes `{}`", self.verb.usage()))
    }

    pub(crate) fn take(&mut self) -> &'a str {
        std::mem::take(&mut self.rest).trim()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rest.trim().is_empty()
    }

    /// The rest of the line, which has to be something.
    pub(crate) fn something(&mut self) -> ParseResult<&'a str> {
        if self.is_empty() { Err(self.usage("Something is missing")) } else { Ok(self.take()) }
    }

    /// What stands before the colon, or the whole line if there is none.
    pub(crate) fn subject(&mut self) -> ParseResult<&'a str> {
        let (subject, rest) = split_once(self.rest, ':').unwrap_or((self.rest, ""));
        self.rest = rest;
        if subject.trim().is_empty() {
            Err(self.usage("A name is missing"))
        } else {
            Ok(subject.trim())
        }
    }

    pub(super) fn character(&mut self) -> ParseResult<&'a Character> {
        let has_colon = split_once(self.rest, ':').is_some();
        let typed = self.subject()?;
        self.find_character(typed).map_err(|error| {
            // "pp ines +1": the start of it is someone, so what is missing is the colon.
            let forgot = !has_colon
                && typed.contains(' ')
                && self.find_character(first_word(typed).0).is_ok();
            if forgot && self.verb.usage().contains(": ") {
                self.usage("A colon goes after the name")
            } else {
                error
            }
        })
    }

    pub(crate) fn who(&mut self) -> ParseResult<Id> {
        Ok(self.character()?.id)
    }

    /// A character, or `gm`.
    pub(crate) fn side(&mut self) -> ParseResult<Who> {
        let (subject, rest) = split_once(self.rest, ':').unwrap_or((self.rest, ""));
        if is_gm(subject) {
            self.rest = rest;
            return Ok(None);
        }
        self.who().map(Some)
    }

    pub(crate) fn find_character(&self, typed: &str) -> ParseResult<&'a Character> {
        if is_gm(typed) {
            return Err(self.usage("This needs a character, not `gm`"));
        }
        find(typed, "character", self.characters()).map_err(|ParseError(why)| {
            ParseError(if self.view.is_public() {
                format!("{why}. For anyone hidden, leave shared mode (P)")
            } else {
                why
            })
        })
    }

    pub(crate) fn characters(&self) -> Named<&'a Character> {
        self.view.cast.iter().map(|it| (it.name().to_string(), it)).collect()
    }

    pub(crate) fn items(&mut self) -> Vec<&'a str> {
        items(self.take())
    }

    pub(super) fn set_dice_aside(&mut self) {
        if let Some((rest, dice)) = split_once(self.rest, '=') {
            (self.rest, self.dice) = (rest, Some(dice.trim()));
        }
    }

    /// All the items, of which there has to be one.
    pub(crate) fn each_item<T>(
        &mut self,
        read: impl Fn(&str) -> ParseResult<T>,
    ) -> ParseResult<Vec<T>> {
        let items = self.items();
        if items.is_empty() {
            Err(self.usage("Say what to add"))
        } else {
            items.into_iter().map(read).collect()
        }
    }

    pub(crate) fn scope(&self) -> Scope<'_> {
        Scope { view: self.view, context: &self.context }
    }

    /// The character that the command is about.
    pub(crate) fn owner(&self) -> ParseResult<&'a Character> {
        let owner = self.context.subject.and_then(|who| self.view.cast.get(who));
        owner.ok_or_else(|| self.usage("A name is missing"))
    }

    pub(super) fn has(&self, place: Place) -> bool {
        if place == Place::Dice { self.dice.is_some() } else { !self.is_empty() }
    }

    /// Takes off the text that stands in this place.
    pub(crate) fn cut(&mut self, place: Place) -> ParseResult<&'a str> {
        match place {
            Place::Subject => self.subject(),
            Place::Item => self.item().ok_or_else(|| self.usage("Something is missing")),
            Place::Dice => Ok(self.dice.take().unwrap_or_default()),
            Place::Prefix | Place::Rest | Place::Suffix => self.something(),
        }
    }

    pub(crate) fn item(&mut self) -> Option<&'a str> {
        let is_gap = |c: char| c == ',' || c.is_whitespace();
        let rest = self.rest.trim_start_matches(is_gap);
        let item = items(rest).first().copied();
        self.rest = rest[item.map_or(rest.len(), str::len)..].trim_start_matches(is_gap);
        item
    }
}

pub(crate) fn is_gm(typed: &str) -> bool {
    typed.trim().eq_ignore_ascii_case("gm")
}

pub(crate) fn new_name(typed: &str) -> ParseResult<Name> {
    Ok(Name::new(&unquote(typed))?)
}

/// One of a few fixed words, or the start of one.
pub(crate) fn keyword<T: Copy>(typed: &str, what: &str, words: &[(&str, T)]) -> ParseResult<T> {
    find(typed, what, words.iter().map(|&(word, value)| (word.to_owned(), value)).collect())
        .map_err(|_| {
            let words: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
            ParseError(format!(
                "\"{}\" is no {what}; say one of {}",
                excerpt(typed),
                words.join(", ")
            ))
        })
}

pub(crate) fn number<T: std::str::FromStr>(typed: &str, what: &str) -> ParseResult<T> {
    let digits = typed.trim().trim_start_matches('₡');
    digits.parse().map_err(|_| {
        ParseError(format!(
            "\"{}\" will not do for {what}; give a small whole number",
            excerpt(typed.trim())
        ))
    })
}

pub(crate) fn count<T: TryFrom<u32> + Into<u32> + Copy>(
    typed: &str,
    what: &str,
    most: T,
) -> ParseResult<T> {
    let count = typed.trim().parse().ok().filter(|count| (1..=most.into()).contains(count));
    count.and_then(|count| T::try_from(count).ok()).ok_or_else(|| {
        ParseError(format!(
            "\"{}\" will not do for {what}; give a number from 1 to {}",
            excerpt(typed.trim()),
            most.into()
        ))
    })
}

/// `None` for a word that is no die at all; a mistake for a d7.
pub fn parse_die(word: &str) -> ParseResult<Option<Die>> {
    let term = DiceTerm::parse(word).filter(|term| term.count.is_none());
    term.map(|term| Die::with_sides(term.sides).ok_or_else(|| no_such_die(word))).transpose()
}

/// The sides of each die in `2d6 d20`, or `None` if the text is not dice.
pub fn parse_dice(text: &str) -> ParseResult<Option<Vec<u16>>> {
    let mut dice = Vec::new();
    for word in text.split('+').flat_map(words) {
        let Some(term) = DiceTerm::parse(word) else { return Ok(None) };
        let count = usize::from(term.dice());
        if count == 0 || count > limits::POOL - dice.len() {
            return Err(ParseError(format!(
                "A roll has 1 to {} dice; stay within that",
                limits::POOL
            )));
        }
        let sides = Some(term.sides).filter(|sides| (2..=limits::SIDES).contains(sides));
        let sides = sides.ok_or_else(|| {
            ParseError(format!("A die has 2 to {} sides; name one that does", limits::SIDES))
        })?;
        dice.extend(std::iter::repeat_n(sides, count));
    }
    Ok(Some(dice).filter(|dice| !dice.is_empty()))
}

pub(crate) fn no_such_die(word: &str) -> ParseError {
    ParseError(format!("\"{}\" is not a die here; use d4, d6, d8, d10 or d12", excerpt(word)))
}

/// Takes a die off the end of an item, if one is there.
pub(crate) fn trailing_die(item: &str) -> ParseResult<(&str, Option<Die>)> {
    let (rest, word) = last_word(item);
    let word = word.strip_prefix('(').and_then(|word| word.strip_suffix(')')).unwrap_or(word);
    Ok(parse_die(word)?.map_or((item.trim(), None), |die| (rest, Some(die))))
}

/// Splits `NAME (TAG, …) AFTER` into its three parts.
pub(crate) fn bracketed(item: &str) -> ParseResult<(&str, Option<Vec<&str>>, &str)> {
    let Some((name, inside)) = split_once(item, '(') else { return Ok((item.trim(), None, "")) };
    let (tags, after) = split_once(inside, ')')
        .ok_or_else(|| ParseError("A bracket is left open; close it with `)`".into()))?;
    Ok((name.trim(), Some(items(tags)), after.trim()))
}

pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

pub(crate) fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.rsplit_once(char::is_whitespace).map_or(("", text), |(rest, word)| (rest.trim_end(), word))
}

/// What follows `word`, if the text starts with it.
pub(crate) fn after_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (first, rest) = first_word(text);
    first.eq_ignore_ascii_case(word).then_some(rest)
}

/// Each way to split the text around `word`, such as `from`, outside quotes.
pub(crate) fn around<'t>(text: &'t str, word: &str) -> Vec<(&'t str, &'t str)> {
    let spaces = Syntax::Command.unquoted(text).filter(|&(_, c)| c == ' ');
    let splits =
        spaces.filter_map(|(at, _)| Some((text[..at].trim(), after_word(&text[at..], word)?)));
    splits.filter(|(before, after)| !before.is_empty() && !after.is_empty()).take(8).collect()
}

/// The comma-separated items, with brackets kept whole and blanks left out.
pub(crate) fn items(text: &str) -> Vec<&str> {
    Syntax::Command.items(text)
}

pub(crate) fn split_once(text: &str, separator: char) -> Option<(&str, &str)> {
    let (at, _) = Syntax::Command.unquoted(text).find(|&(_, c)| c == separator)?;
    Some((&text[..at], &text[at + 1..]))
}

/// A name as a command must spell it to mean exactly that, whatever it holds.
pub fn quote(name: &str) -> String {
    Syntax::Command.quote(name)
}

/// The inside of text that is one quotation from end to end; any other text as it is.
pub(crate) fn unquote(text: &str) -> Cow<'_, str> {
    Syntax::Command.literal(text)
}

pub(super) fn parse_amount(typed: &str) -> ParseResult<Amount> {
    let text =
        typed.trim().replace('₡', "").replace('−', "-").replace("+ ", "+").replace("- ", "-");
    let number = text
        .parse()
        .map_err(|_| ParseError(format!("\"{}\" is not +1, -1 or a number", excerpt(&text))))?;
    Ok(if text.starts_with(['+', '-']) { Amount::By(number) } else { Amount::To(number) })
}

/// A new name for something whose die the rules decide, so that a die typed after it does not
/// become part of it.
pub fn unrated_name(typed: &str) -> ParseResult<Name> {
    match trailing_die(typed)? {
        (name, None) => new_name(name),
        (_, Some(die)) => Err(ParseError(format!(
            "The rules decide this die; leave out the {die}, or quote a name that ends in it"
        ))),
    }
}

/// Splits a kind off the front of an item, unless the word is all the name that there is.
pub(crate) fn split_kind<'t, K: Copy>(
    item: &'t str,
    kinds: &[(&str, K)],
) -> ParseResult<(Option<K>, &'t str)> {
    let (word, rest) = first_word(item);
    let kind =
        kinds.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, kind)| kind);
    Ok(if kind.is_some() && !trailing_die(rest)?.0.is_empty() {
        (kind, rest)
    } else {
        (None, item)
    })
}
