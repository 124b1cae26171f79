//! People's words, cleaned once on the way in.
//!
//! Invariant: a [`Name`] or [`Text`] is never empty and is within its limit. Apart from a text's
//! line breaks it holds no escape sequence, control character or bidi override, so it can be
//! written to any terminal as it is.

use std::{
    array, fmt,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize, Serializer};
use unicode_normalization::{
    IsNormalized, UnicodeNormalization, char::canonical_combining_class, is_nfkc_quick,
};

use super::{Die, limits};

/// One line that names something. It keeps its spelling; [`Name::is`] compares as people do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(Arc<str>);

/// Free text, which may run to several lines.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Text(Arc<str>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextError {
    Empty,
    TooLong { most: usize },
}

impl Name {
    pub fn new(raw: &str) -> Result<Self, TextError> {
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_graphic());
        if raw.split(' ').all(is_word) {
            return within(raw, limits::NAME).map(Self);
        }
        within(&clean(raw).split_whitespace().collect::<Vec<_>>().join(" "), limits::NAME).map(Self)
    }

    /// A name that the program itself supplies.
    pub fn fixed(name: &'static str) -> Self {
        Self(name.into())
    }

    /// Whether this is the same name but for case, accents and the kind of apostrophe.
    pub fn is(&self, other: &str) -> bool {
        Self::same(self, other)
    }

    /// Whether [`fold`] makes the same of both. It reads no further than the first difference.
    pub fn same(one: &str, other: &str) -> bool {
        let (mut one, mut other) = (one.chars(), other.chars());
        loop {
            let rest = (one.as_str(), other.as_str());
            match (one.next().map(plain_letter), other.next().map(plain_letter)) {
                (Some(None), _) | (_, Some(None)) => return folded(rest.0).eq(folded(rest.1)),
                (Some(a), Some(b)) if a == b => {}
                (a, b) => return a == b,
            }
        }
    }

    /// The form in which two people's names must differ: case does not count, but accents do.
    pub fn spelling(&self) -> String {
        spelling(self)
    }

    /// "Thug 2" is the second Thug, and "Thug" the first.
    pub fn stem_and_number(&self) -> (&str, u32) {
        let split = self.rsplit_once(' ').filter(|(_, digits)| !digits.starts_with(['0', '+']));
        let numbered = split.and_then(|(stem, digits)| Some((stem, digits.parse().ok()?)));
        numbered.filter(|&(_, number)| number > 1).unwrap_or((self, 1))
    }

    /// "Frightening d8" is Frightening, at d8.
    pub fn without_die(&self) -> (Self, Option<Die>) {
        let rated = self.rsplit_once(' ').and_then(|(name, word)| {
            let word = word.trim_matches(['(', ')']);
            Some((
                Self(name.into()),
                Some(Die::ALL.into_iter().find(|it| it.word().eq_ignore_ascii_case(word))?),
            ))
        });
        rated.unwrap_or((self.clone(), None))
    }

    /// This name, or the first of `Name 2`, `Name 3`… that is not `taken`.
    pub fn numbered(&self, taken: impl Fn(&str) -> bool) -> Self {
        let mut names = (1..=u32::MAX).map(|number| self.with_number(number));
        names.find(|name| !taken(name)).unwrap_or_else(|| self.clone())
    }

    pub fn with_number(&self, number: u32) -> Self {
        if number < 2 {
            return self.clone();
        }
        let stem: String = self.chars().take(limits::NAME - 6).collect();
        Self(format!("{} {number}", stem.trim_end()).into())
    }
}

impl Text {
    pub fn new(raw: &str) -> Result<Self, TextError> {
        within(clean(raw).trim(), limits::TEXT).map(Self)
    }
}

impl From<Name> for Text {
    fn from(name: Name) -> Self {
        Self(name.0)
    }
}

/// Drops whatever could steer a terminal. Line breaks stay, as `\n`; a tab becomes a space.
pub fn clean(raw: &str) -> String {
    if is_clean(raw) {
        return raw.to_owned();
    }
    let lines = raw.replace("\r\n", "\n");
    // Line by line, so that a sequence left open cannot swallow the rest of a note.
    let cleaned = lines.split(['\n', '\r', '\u{2028}', '\u{2029}']).map(|line| {
        anstream::adapter::strip_str(line)
            .flat_map(str::chars)
            .map(|c| if c == '\t' { ' ' } else { c })
            .filter(|&c| is_harmless(c))
            .collect::<String>()
    });
    cleaned.collect::<Vec<_>>().join("\n")
}

/// Every text of a campaign is checked as it opens, so this reads bytes in bulk where it can.
fn is_clean(text: &str) -> bool {
    let is_control = |byte: u8| byte.is_ascii_control() && byte != b'\n';
    let bytes = text.as_bytes();
    // Beyond ASCII, whatever is not harmless starts with one of these bytes.
    let mut doubtful =
        memchr::memchr3_iter(0xC2, 0xD8, 0xE2, bytes).chain(memchr::memchr_iter(0xEF, bytes));
    !bytes.iter().fold(false, |found, &byte| found | is_control(byte))
        && doubtful.all(|place| text[place..].starts_with(is_harmless))
}

fn is_harmless(c: char) -> bool {
    let is_bidi = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{200E}' | '\u{200F}' | '\u{61C}');
    !c.is_control() && !is_bidi && !matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{2028}' | '\u{2029}')
}

/// Enough of someone's text to recognise it by, in a message of one line.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 70;
    let words = clean(text).split_whitespace().collect::<Vec<_>>().join(" ");
    match words.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", words[..end].trim_end()),
        None => words,
    }
}

/// See [`Name::spelling`].
pub fn spelling(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let plain = |c| match c {
        '’' | '‘' | 'ʼ' => '\'',
        '“' | '”' => '"',
        other => other,
    };
    if is_nfkc_quick(text.chars()) == IsNormalized::Yes {
        text.chars().flat_map(char::to_lowercase).map(plain).collect()
    } else {
        text.nfkc().flat_map(char::to_lowercase).map(plain).collect()
    }
}

/// The form in which names are compared: lower case, without accents, with plain quotes.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((at, c)) = rest.char_indices().find(|&(_, c)| plain_letter(c) != Some(c)) {
        plain.push_str(&rest[..at]);
        rest = &rest[at..];
        if let Some(letter) = plain_letter(c) {
            plain.push(letter);
            rest = &rest[c.len_utf8()..];
        } else {
            let end = rest.find(|c| plain_letter(c).is_some()).unwrap_or(rest.len());
            plain.extend(folded(&rest[..end]));
            rest = &rest[end..];
        }
    }
    plain + rest
}

/// The one letter that `c` folds to whatever stands beside it, as most characters do.
#[inline]
fn plain_letter(c: char) -> Option<char> {
    if c.is_ascii() { Some(c.to_ascii_lowercase()) } else { looked_up(c) }
}

/// Folding is slow, so it is done once for each block of characters that is met.
fn looked_up(c: char) -> Option<char> {
    const BLOCK: usize = 128;
    static BLOCKS: [OnceLock<Box<[Option<char>; BLOCK]>>; 512] = [const { OnceLock::new() }; _];
    let alone = |code: usize| {
        let text = char::from_u32(code as u32)?.to_string();
        let mut letters = folded(&text);
        letters.next().filter(|&it| canonical_combining_class(it) == 0 && letters.next().is_none())
    };
    let (block, place) = (c as usize / BLOCK, c as usize % BLOCK);
    BLOCKS.get(block)?.get_or_init(|| Box::new(array::from_fn(|it| alone(block * BLOCK + it))))
        [place]
}

/// What [`fold`] means.
fn folded(text: &str) -> impl Iterator<Item = char> {
    let plain = |c| match c {
        '\u{300}'..='\u{36F}' | '\u{FE0F}' => [None, None],
        '’' | '‘' | 'ʼ' => [Some('\''), None],
        '“' | '”' => [Some('"'), None],
        'ø' => [Some('o'), None],
        'ł' => [Some('l'), None],
        'đ' => [Some('d'), None],
        'ı' => [Some('i'), None],
        'ς' => [Some('σ'), None],
        'ß' => [Some('s'), Some('s')],
        'æ' => [Some('a'), Some('e')],
        'œ' => [Some('o'), Some('e')],
        other => [Some(other), None],
    };
    text.nfkd().flat_map(char::to_lowercase).flat_map(plain).flatten()
}

fn within(text: &str, most: usize) -> Result<Arc<str>, TextError> {
    match text.chars().count() {
        0 => Err(TextError::Empty),
        count if count > most => Err(TextError::TooLong { most }),
        _ => Ok(text.into()),
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a name or text cannot be empty"),
            Self::TooLong { most } => write!(f, "that is past the limit of {most} characters"),
        }
    }
}

impl std::error::Error for TextError {}

macro_rules! string_like {
    ($($type:ty),*) => {$(
        impl Deref for $type {
            type Target = str;
            fn deref(&self) -> &str {
                &self.0
            }
        }
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
        impl TryFrom<String> for $type {
            type Error = TextError;
            fn try_from(raw: String) -> Result<Self, TextError> {
                Self::new(&raw)
            }
        }
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.0)
            }
        }
    )*};
}
string_like!(Name, Text);

/// "an extra", "a ship". For the program's own words, which are spelt as they sound.
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// An amount of money. A sign stands before it, as in "$4", and a word after it, as in "4 gp".
pub fn money(sign: &str, amount: impl std::fmt::Display) -> String {
    if is_a_word(sign) { format!("{amount} {sign}") } else { format!("{sign}{amount}") }
}

pub(crate) fn is_a_word(sign: &str) -> bool {
    sign.trim_end_matches('.').ends_with(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_passes_for_clean_only_if_every_character_is_harmless() {
        for c in '\0'..=char::MAX {
            assert_eq!(is_clean(c.encode_utf8(&mut [0; 4])), is_harmless(c) || c == '\n', "{c:?}");
        }
    }

    #[test]
    fn the_short_cuts_fold_as_the_long_way_does() {
        // Marks that are dropped, and marks that are kept and sorted, on either side of it.
        let around = |c| format!("{c}\u{651}\u{64E}É\u{94D}{c}\u{93C}\u{301}ß{c}");
        let all = ('\0'..'\u{3400}').chain('\u{FB00}'..='\u{FFFF}').chain("한宁🧂𝐀".chars());
        for text in all.map(around) {
            let slowly: String = folded(&text).collect();
            assert_eq!(fold(&text), slowly, "{text:?}");
            assert_eq!(Name::same(&text, &slowly), folded(&slowly).eq(slowly.chars()), "{text:?}");
        }
        for (one, other) in [("Éloïse", "eloise"), ("ßx", "SSX"), ("\u{301}a", "A"), ("Ёж", "еж")]
        {
            assert!(Name::same(one, other) && !Name::same(one, &format!("{other}z")), "{one}");
        }
    }
}
