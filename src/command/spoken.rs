//! Matching names that are typed as they are said: one after another, with only spaces between.

use crate::table::{fold, lexer::bare_words};

/// A name or a phrase, as the words that it is matched by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(Vec<String>);

/// How well some typed words fit a name, the closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Whole,
    /// They start words of the name that stand together, and the last is typed in full.
    Words,
    /// They start words of the name, in order.
    Start,
}

impl Words {
    pub fn of(text: &str) -> Self {
        let text = fold(text).replace('\'', "");
        let words = bare_words(&text);
        Self(words.map(str::to_owned).collect())
    }

    pub fn is_one_word(&self) -> bool {
        self.0.len() == 1
    }

    pub fn fit(&self, Self(name): &Self) -> Option<Fit> {
        let typed = &self.0;
        let last = typed.last()?;
        let starts = |run: &[String]| run.iter().zip(typed).all(|(word, it)| word.starts_with(it));
        let mut rest = name.iter();
        if typed == name {
            Some(Fit::Whole)
        } else if name.windows(typed.len()).any(|run| starts(run) && run.last() == Some(last)) {
            Some(Fit::Words)
        } else {
            typed.iter().all(|it| rest.any(|word| word.starts_with(it))).then_some(Fit::Start)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_fit_by_their_starts_and_in_order() {
        for (typed, name, fit) in [
            ("hard", "Hard", Some(Fit::Whole)),
            ("thats enough", "That’s Enough!", Some(Fit::Whole)),
            ("jury rigging", "Jury-rigging", Some(Fit::Whole)),
            ("sli deck", "Slick Deck", Some(Fit::Words)),
            ("rat", "Dock Rat", Some(Fit::Words)),
            ("zo", "Zoë", Some(Fit::Start)),
            ("owns wharf", "Owns the Wharf", Some(Fit::Start)),
            ("wharf owns", "Owns the Wharf", None),
            ("ock", "Dock Rat", None),
            ("-", "Dock Rat", None),
        ] {
            assert_eq!(Words::of(typed).fit(&Words::of(name)), fit, "{typed}");
        }
    }
}
