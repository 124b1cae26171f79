//! One item of a scene's list, such as `Guard d6 x3 (hidden)`.

use std::collections::VecDeque;

use crate::{
    exchange::import::syntax::{
        die, is_among, literal, looks_like_die, number, split_head, starts_small, times,
    },
    table::{
        Die, fold,
        lexer::bare_words,
        prose::{self, MASK},
    },
};

#[derive(Clone, Default)]
pub struct Listed {
    pub name: String,
    pub die: Option<Die>,
    /// How many there are, or a clock's segments.
    pub count: Option<u32>,
    /// `None` if it does not say.
    pub is_secret: Option<bool>,
    /// Something is said of it that was not understood.
    pub is_in_doubt: bool,
}

impl Listed {
    /// With `ends_in_number`, a bare last number is the count and no part of the name.
    pub fn read(item: &str, ends_in_number: bool) -> Self {
        let is_in_doubt = item.ends_with('?') || item.contains(MASK);
        let mut listed = Self { is_in_doubt, ..Self::default() };
        let item = item.replace(MASK, "");
        let item = item.trim_end_matches(['.', '?', ' ']);
        let has_die = bare_words(item).any(|word| die(word).is_some());
        let (item, aside) = split_head(item).unwrap_or((item, ""));
        let (mut bare, mut remarks) = (String::new(), vec![aside]);
        for (place, piece) in item.split(['(', ')', '[', ']']).enumerate() {
            if place % 2 == 0 { bare += piece } else { remarks.push(piece) }
        }
        let joined = |text: String, times: &str| {
            let is_count = |(count, _): (&str, _)| number(count.trim()).is_some();
            let tight = if text.split_once(times).is_some_and(is_count) {
                times.trim_start()
            } else {
                times.trim_end()
            };
            text.replace(times, tight)
        };
        let spaced = [" x ", " × "].into_iter().fold(bare, joined);
        let mut name: VecDeque<&str> = spaced.split_whitespace().collect();
        // Before a die, "Secret" is only a word of the name.
        while name.len() > 1
            && name.back().is_some_and(|&word| {
                // "Agent X9" is one agent.
                ((has_die || !word.contains('X')) && listed.rating(word))
                    || (ends_in_number && listed.number(word))
                    || (name.iter().any(|it| die(it).is_some()) && listed.secrecy(word))
            })
        {
            name.pop_back();
        }
        while name.len() > 1
            && name.front().is_some_and(|&it| {
                listed.rating(it)
                    || (!ends_in_number && listed.number(it))
                    || (starts_small(it) && listed.secrecy(it))
            })
        {
            name.pop_front();
        }
        for remark in remarks {
            // "Vera (19)" is one Vera.
            if !has_die && !ends_in_number && number(remark.trim()).is_some() {
                listed.is_in_doubt = true;
            } else {
                listed.remark(remark);
            }
        }
        listed.is_in_doubt |= name.iter().any(|it| looks_like_die(it));
        let written = literal(&Vec::from(name).join(" "));
        let name = prose::title(&written).map(|plain| plain.to_string()).unwrap_or_default();
        Self { is_in_doubt: listed.is_in_doubt || name != written, name, ..listed }
    }

    /// Whether it only says "secret" or the like, and so is about the item before it.
    pub fn is_a_remark(item: &str) -> bool {
        let mut listed = Self::default();
        listed.remark(item.trim_end_matches('.'));
        listed.is_secret.is_some() && !listed.is_in_doubt && listed.die.is_none()
    }

    /// The number in "hidden until round 2" is no count, so a phrase that is not understood gives
    /// only a rating that it starts with.
    fn remark(&mut self, remark: &str) {
        for phrase in remark.split([',', ';']) {
            let mut read = self.clone();
            if phrase.split_whitespace().all(|word| read.word(word)) {
                *self = read;
            } else {
                for word in phrase.split_whitespace() {
                    if !self.rating(word) {
                        break;
                    }
                }
                self.is_in_doubt = true;
            }
        }
    }

    fn word(&mut self, word: &str) -> bool {
        let is_filler = is_among(&fold(word), "only segments beats stays at first");
        self.rating(word) || self.number(word) || self.secrecy(word) || is_filler
    }

    fn rating(&mut self, word: &str) -> bool {
        let count = times(word);
        (self.die, self.count) = (self.die.or(die(word)), self.count.or(count));
        die(word).is_some() || count.is_some()
    }

    fn number(&mut self, word: &str) -> bool {
        let count = number(word.trim_start_matches("0/")).filter(|_| self.count.is_none());
        self.count = self.count.or(count);
        count.is_some()
    }

    fn secrecy(&mut self, word: &str) -> bool {
        let word = fold(word);
        let is_secret = is_among(&word, "secret hidden unseen concealed private gm gm-only");
        let is_said = is_secret || is_among(&word, "public shown open visible revealed");
        self.is_secret = self.is_secret.max(is_said.then_some(is_secret));
        is_said
    }
}
