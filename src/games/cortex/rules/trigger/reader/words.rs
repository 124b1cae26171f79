//! Text as words and sentences.
//!
//! Invariant: a word keeps its place in the text, so a name is given back as it was spelt.

use std::ops::Range;

use crate::{
    games::cortex::rules::standard_spelling,
    table::{Die, Name, fold, lexer::Syntax},
};

/// What stands for a name in quotes.
pub const QUOTED: &str = "\"";

const OF_THE_RULES: &str = "pp|die|dice|d4|d6|d8|d10|d12|d20|complication|complications|asset|\
    assets|specialty|specialties|jinx|jinxes|1s|2s|reroll|rerolls|rerolled|rerolling|double|\
    doubles|doubled|doubling|stepped|total|totals|beats|opportunities|botch|botches|pool|pools|\
    +|%";

#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case, and in one spelling where there are several.
    pub text: String,
    pub span: Range<usize>,
    pub is_capital: bool,
}

impl Word {
    /// `among` has `|` between its words.
    pub fn is(&self, among: &str) -> bool {
        among.contains(&self.text) && among.split('|').any(|it| it == self.text)
    }

    pub fn die(&self) -> Option<Die> {
        Die::ALL.into_iter().find(|it| it.word() == self.text)
    }

    pub fn is_of_the_rules(&self) -> bool {
        self.is(OF_THE_RULES) || self.text.starts_with(|c: char| c.is_ascii_digit())
    }
}

pub fn split(text: &str) -> Vec<Word> {
    let (mut words, mut at) = (Vec::<Word>::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let follows_a_word = words.last().is_some_and(|it| it.span.end == at);
        let (length, spelt) = match first {
            '\'' | '’' if follows_a_word && is_possessive(rest) => {
                (first.len_utf8() + 1, "'s".into())
            }
            '"' | '“' if let Some(length) = Syntax::Command.quotation(rest) => {
                (length, QUOTED.into())
            }
            _ if first.is_alphanumeric() => {
                let length = word_length(rest);
                (length, spelling(&rest[..length]))
            }
            '(' | ')' | '[' | ']' | ':' | '—' | '–' | '-' => (first.len_utf8(), ",".into()),
            '!' | '?' | ';' | '…' => (first.len_utf8(), ".".into()),
            '&' => (1, "and".into()),
            '/' => (1, "or".into()),
            _ => (first.len_utf8(), first.to_string()),
        };
        if !(first.is_whitespace() || "*_'’‘\"“”".contains(first) && length == first.len_utf8())
        {
            let is_capital = first.is_uppercase();
            words.push(Word { text: spelt, span: at..at + length, is_capital });
            join_last(&mut words);
        }
        at += length;
    }
    words
}

/// Each sentence as it was written, and its words without the full stop.
pub fn sentences<'t, 'w>(text: &'t str, words: &'w [Word]) -> Vec<(&'t str, &'w [Word])> {
    // "a Gotcha! Complication" and "Dr. Vane" go on.
    let goes_on = |last: usize| {
        let is_title = last > 0 && words[last - 1].is("dr|mr|mrs|ms|st");
        is_title
            || words
                .get(last + 1)
                .is_some_and(|it| it.is("complication|asset|.") || it.die().is_some())
    };
    let ends =
        (0..words.len()).filter(|&at| at + 1 == words.len() || (words[at].is(".") && !goes_on(at)));
    let mut start = 0;
    let each = ends.filter_map(|last| {
        let whole = &words[std::mem::replace(&mut start, last + 1)..=last];
        let first = whole.iter().position(|it| !it.is(".|,"))?;
        let end = whole.iter().rposition(|it| !it.is(".|,"))?;
        Some((&text[whole[first].span.start..words[last].span.end], &whole[first..=end]))
    });
    each.collect()
}

/// A name as a sentence has to write it: in quotes if it could be taken for anything else.
pub fn spell(name: &Name) -> String {
    let words = split(name);
    let is_plain = |word: &Word| {
        word.is_capital
            && !word.is_of_the_rules()
            && !word
                .is("a|an|the|your|to|and|or|for|if|that|of|in|on|at|as|with|signature|step|own")
            && standard_spelling(&word.text).is_none()
    };
    let is_lettered = name.chars().all(|it| it.is_alphabetic() || it == ' ');
    if is_lettered && words.len() <= 6 && words.iter().all(is_plain) {
        name.to_string()
    } else {
        Syntax::Command.quote(name)
    }
}

fn is_possessive(rest: &str) -> bool {
    let mut after = rest.chars().skip(1);
    matches!(after.next(), Some('s' | 'S')) && !after.next().is_some_and(char::is_alphanumeric)
}

fn word_length(text: &str) -> usize {
    let is_count = |at: usize| {
        text[..at].bytes().all(|it| it.is_ascii_digit()) && text[at..].starts_with(['p', 'P'])
    };
    let ends = |&(at, c): &(usize, char)| {
        let is_inside = text[at + c.len_utf8()..].starts_with(char::is_alphanumeric);
        match c {
            '\'' | '’' => {
                !is_inside || (is_possessive(&text[at..]) && !text[..at].ends_with(['1', '2']))
            }
            '-' => !is_inside || text[..at].eq_ignore_ascii_case("step"),
            _ => !c.is_alphanumeric() || (at > 0 && is_count(at)),
        }
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

fn spelling(word: &str) -> String {
    let word = fold(word);
    let usual = match &*word {
        "pps" | "p-p" => "pp",
        "re-roll" => "reroll",
        "re-rolls" => "rerolls",
        "1's" => "1s",
        "2's" | "twos" => "2s",
        "speciality" => "specialty",
        "labour" => "labor",
        "crew-member" => "crewmember",
        "afterwards" => "afterward",
        "1d4" | "1d6" | "1d8" | "1d10" | "1d12" => &word[1..],
        other => other,
    };
    usual.to_owned()
}

/// Makes one word of those that are one term, drops the brackets around a die, and has "by taking"
/// read as "by take".
fn join_last(words: &mut Vec<Word>) {
    let gerunds = [
        ("spending", "spend"),
        ("paying", "pay"),
        ("taking", "take"),
        ("stepping", "step"),
        ("giving", "give"),
        ("creating", "create"),
        ("sacrificing", "sacrifice"),
    ];
    if let [before @ .., last] = &mut words[..]
        && let Some((_, verb)) = gerunds.into_iter().find(|it| last.is(it.0))
        && (before.last().is_some_and(|it| it.is("by"))
            || before
                .last_chunk()
                .is_some_and(|[a, b, c]| a.is("by") && b.is("take") && c.is("or")))
    {
        last.text = verb.to_owned();
    }
    // "…, creating an Asset" is one more thing that is done.
    if let [.., comma, last] = &mut words[..]
        && comma.is(",")
        && last.is("creating|gaining")
    {
        last.text = if last.is("creating") { "create" } else { "gain" }.to_owned();
    }
    let (count, text) = match &words[..] {
        [.., a, b] if a.is("plot") && b.is("point|points") => (2, "pp".to_owned()),
        [.., a, b] if a.is("crew") && b.is("member|members") => (2, format!("crew{}", b.text)),
        [.., a, b] if a.is("step|,") && b.is(",") && a.span.end == b.span.start => {
            (2, a.text.clone())
        }
        [.., a, b, c]
            if a.is(",") && b.die().is_some() && c.is(",") && b.span.start == a.span.end =>
        {
            (3, b.text.clone())
        }
        _ => return,
    };
    let joined = words.split_off(words.len() - count);
    let span = joined[0].span.start..joined[count - 1].span.end;
    words.push(Word { text, span, is_capital: joined[0].is_capital });
}
