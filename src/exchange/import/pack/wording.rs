//! The parser's complaints, in words for someone who is no programmer.

use ron::Error;

use super::outline::Entry;
use crate::table::{excerpt, fold};

/// `list` is the label of what the entry stands in.
pub fn complaint(error: &Error, entry: &Entry, list: Option<String>) -> String {
    let subject = match (&entry.label, list) {
        (Some(label), _) => format!("`{}`", excerpt(label)),
        (None, Some(list)) => format!("an entry of `{}`", excerpt(&list)),
        (None, None) => "this".to_owned(),
    };
    let written = excerpt(&entry.text);
    let takes = |what: &str| match entry.bracket {
        None => format!("{subject} takes {what}, and here it is {written}"),
        Some(_) => format!("{subject} takes {what}"),
    };
    match error {
        Error::NoSuchStructField { expected, found, .. } => match nearest(found, expected) {
            Some(meant) => format!("`{found}` has no place here; did you mean `{meant}`?"),
            None => format!(
                "`{}` has no place here, where the labels are {}",
                excerpt(found),
                expected.join(", ")
            ),
        },
        Error::NoSuchEnumVariant { expected, .. } => {
            let is_capitalised =
                |word: &str| fold(word) != word && expected.contains(&&*fold(word));
            let words: Vec<_> = expected.iter().copied().filter(|it| !is_capitalised(it)).collect();
            takes(&format!("one of {}", words.join(", ")))
        }
        Error::MissingStructField { field, .. } => format!("what starts here lacks its `{field}`"),
        Error::DuplicateStructField { field, .. } => {
            format!("`{field}` is given twice; put the two together")
        }
        Error::ExpectedString if entry.label.is_some() && is_a_skill(entry) => {
            format!("the skill {subject} goes between double quotes")
        }
        Error::ExpectedString | Error::ExpectedStringEnd => takes("words between double quotes"),
        Error::ExpectedIdentifier if entry.label.as_ref().is_some_and(|it| it.starts_with('"')) => {
            format!("the label {subject} goes without quotes")
        }
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
            takes("a word with no quotes, such as d8, scene or team")
        }
        Error::ExpectedMapColon => format!(
            "{written} needs a label and a colon before it, or a colon and a value after it"
        ),
        Error::ExpectedMap => {
            takes("names and dice between curly brackets, like {\"Climbing\": d8}")
        }
        Error::ExpectedArray => takes("a list between square brackets, even a list of one"),
        Error::ExpectedInteger
        | Error::IntegerOutOfBounds
        | Error::InvalidIntegerDigit { .. }
        | Error::InvalidValueForType { .. }
        | Error::FloatUnderscore
        | Error::UnderscoreAtBeginning => {
            takes("a whole number that is within its limits, with no quotes")
        }
        Error::ExpectedBoolean => takes("true or false, with no quotes"),
        Error::ExpectedNamedStructLike(_)
        | Error::ExpectedStructLike
        | Error::ExpectedDifferentStructName { .. } => {
            takes("labelled parts between round brackets, like (name: \"Rope\")")
        }
        Error::InvalidEscape(_) => {
            format!("in {subject}, a backslash among words is written twice")
        }
        Error::ExpectedComma
        | Error::ExpectedStructLikeEnd
        | Error::ExpectedArrayEnd
        | Error::ExpectedMapEnd => {
            format!("{written} is not one value; a comma is missing, or a number is not whole")
        }
        Error::Message(words) if entry.bracket.is_some() => words.clone(),
        other => format!("{subject} will not do as {written}: {other}"),
    }
}

/// The label that was most likely meant.
pub fn nearest(written: &str, labels: &[&'static str]) -> Option<&'static str> {
    let (written, most) = (fold(written), if written.len() > 5 { 2 } else { 1 });
    let distances = labels.iter().map(|&label| (strsim::osa_distance(&written, label), label));
    distances.filter(|&(distance, _)| distance <= most).min().map(|(_, label)| label)
}

/// `Climbing: d8`, as a label starts with a small letter.
fn is_a_skill(entry: &Entry) -> bool {
    entry.label.as_ref().is_some_and(|label| label.starts_with(char::is_uppercase))
}
