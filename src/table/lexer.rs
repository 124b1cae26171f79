//! Quotes, brackets, lists and dice, as commands, sheets and triggers all write them.

use std::{borrow::Cow, mem::replace};

use super::fold;

/// Where some text was written. A quotation is between straight or curly quotes in either, and
/// `""` in straight ones is a quote.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// A command, or a trigger's words.
    Command,
    /// A sheet also has square brackets, and JSON's escapes, so that a text can be one line.
    Sheet,
}

pub const CURLY_QUOTES: [char; 3] = ['“', '„', '”'];

impl Syntax {
    /// The length of the quotation that the text starts with, if it closes.
    pub fn quotation(self, text: &str) -> Option<usize> {
        if let Some(rest) = text.strip_prefix(CURLY_QUOTES) {
            let (at, mark) = rest.match_indices(['“', '„', '”', '"']).next()?;
            return (mark != "„").then_some(text.len() - rest.len() + at + mark.len());
        }
        let mut inside = text.strip_prefix('"')?.char_indices().peekable();
        loop {
            match inside.next()? {
                (_, '\\') if self == Self::Sheet => _ = inside.next(),
                (at, '"') if inside.next_if(|&(_, c)| c == '"').is_none() => return Some(at + 2),
                _ => {}
            }
        }
    }

    /// The inside of text that is one quotation from end to end.
    pub fn unquote(self, text: &str) -> Option<String> {
        self.quotation(text).filter(|&length| length == text.len())?;
        let unescaped = (self == Self::Sheet).then(|| serde_json::from_str(text).ok()).flatten();
        let inside = &text[text.ceil_char_boundary(1)..text.floor_char_boundary(text.len() - 1)];
        unescaped.or_else(|| Some(inside.replace("\"\"", "\"")))
    }

    /// What the text says, whether or not it is in quotes.
    pub fn literal(self, text: &str) -> Cow<'_, str> {
        self.unquote(text.trim()).map_or(text.trim().into(), Cow::Owned)
    }

    /// The text as it must be written to mean exactly that, whatever it holds.
    pub fn quote(self, text: &str) -> String {
        match self {
            Self::Command => format!("\"{}\"", text.replace('"', "\"\"")),
            // An import makes plain spaces of these two.
            Self::Sheet => serde_json::Value::from(text)
                .to_string()
                .replace('\u{A0}', "\\u00a0")
                .replace('\u{202F}', "\\u202f"),
        }
    }

    /// The characters outside quotes. A quote opens only at the start of a word, and only if it
    /// closes, so that `12" Pipe` is a name like any other.
    pub fn unquoted(self, text: &str) -> impl Iterator<Item = (usize, char)> {
        let (mut resume, mut previous) = (0, ' ');
        text.char_indices().filter(move |&(at, c)| {
            let before = replace(&mut previous, c);
            let is_escaped = before == '\\' && self == Self::Sheet;
            if at >= resume && !before.is_alphanumeric() && !is_escaped {
                resume = self.quotation(&text[at..]).map_or(resume, |length| at + length);
            }
            at >= resume
        })
    }

    /// The characters outside quotes and brackets, and the outermost brackets themselves.
    pub fn top_level(self, text: &str) -> impl Iterator<Item = (usize, char)> {
        let (opening, closing) = if self == Self::Sheet { ("([", ")]") } else { ("(", ")") };
        let mut depth = 0_usize;
        self.unquoted(text).filter(move |&(_, c)| {
            let before = depth;
            depth += usize::from(opening.contains(c));
            depth = depth.saturating_sub(closing.contains(c).into());
            before.min(depth) == 0
        })
    }

    /// The text between any of the one-byte `marks`, with quotes and brackets kept whole.
    pub fn split<'a>(self, text: &'a str, marks: &str) -> impl Iterator<Item = &'a str> {
        let ends = self.top_level(text).filter(|&(_, c)| marks.contains(c)).map(|(at, _)| at);
        let mut start = 0;
        ends.chain([text.len()]).map(move |end| text[replace(&mut start, end + 1)..end].trim())
    }

    /// The items of a list, without the blank ones.
    pub fn items(self, text: &str) -> Vec<&str> {
        let separators = if self == Self::Sheet { ",;" } else { "," };
        self.split(text, separators).filter(|item| !item.is_empty()).collect()
    }
}

/// `d8` or `2D6`, of any size. A number too large to hold is taken as the largest there is.
#[derive(Clone, Copy)]
pub struct DiceTerm {
    pub count: Option<u16>,
    pub sides: u16,
}

impl DiceTerm {
    pub fn parse(word: &str) -> Option<Self> {
        let number = |digits: &str| is_digits(digits).then(|| digits.parse().unwrap_or(u16::MAX));
        let (count, sides) = word.split_once(['d', 'D'])?;
        let count = if count.is_empty() { None } else { Some(number(count)?) };
        Some(Self { count, sides: number(sides)? })
    }

    pub fn dice(self) -> u16 {
        self.count.unwrap_or(1)
    }
}

/// What stands between spaces and commas.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

/// The runs of letters and digits, without whatever stands between them.
pub fn bare_words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The digits of "x3" or "3×".
pub fn multiplier(word: &str) -> Option<&str> {
    let marks = ['x', 'X', '×'];
    let digits = word.strip_prefix(marks).or(word.strip_suffix(marks))?.trim();
    is_digits(digits).then_some(digits)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A whole number, which a spreadsheet may have written as `3.00` or `1,000`.
pub fn number(word: &str) -> Option<u32> {
    let word = &*fold(word);
    let word = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|zeros| word.strip_suffix(zeros))
        .unwrap_or(word);
    let is_grouped = word.split([',', ' ']).skip(1).all(|it| it.len() == 3);
    word.replace([',', ' '], "")
        .parse()
        .ok()
        .filter(|_| is_grouped && word.starts_with(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::Syntax::{Command, Sheet};

    #[test]
    fn a_list_is_quoted_alike_in_a_command_and_on_a_sheet() {
        for syntax in [Command, Sheet] {
            let items = syntax.items(r#"12" Pipe, “Slow, Steady”,, "A ""B"", C", Fly (a, b)"#);
            let names: Vec<_> = items.into_iter().map(|item| syntax.literal(item)).collect();
            assert_eq!(names, ["12\" Pipe", "Slow, Steady", "A \"B\", C", "Fly (a, b)"]);
            for text in ["", "\"", "a\\", "\\\"", "C:\\new", "“a”, b", "a\nb"] {
                assert_eq!(syntax.unquote(&syntax.quote(text)).as_deref(), Some(text));
            }
        }
    }

    #[test]
    fn a_backslash_escapes_only_on_a_sheet() {
        assert_eq!(Command.literal(r#""a\nb""#), "a\\nb");
        assert_eq!(Sheet.literal(r#""a\nb""#), "a\nb");
    }
}
