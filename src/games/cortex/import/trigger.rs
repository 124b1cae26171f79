//! Trigger lines, with the tags of `define` and those that an export adds.

use crate::{
    command::ParseError,
    exchange::import::{
        list::{Layout, first_item},
        markup::SourceLine,
        names::{is_name_like, is_prose},
        syntax::{self, is_among, literal, meaning, number, parse_name, unquote, words},
        vocabulary::is_standard,
    },
    games::cortex::{
        Definition, DieChange, Duration, EffectChange, Modifier, Operation, Reading, Rulebook,
        Sheet, Trigger, UnnamedDie, command::read_tag,
    },
    table::{Name, Text, fold, limits},
};

/// A trigger that is read once the sheet's traits are all known.
#[derive(Clone)]
pub struct Tagged {
    pub definition: Definition,
    /// What the GM said that it does, and the sentences that are left to them.
    correction: Option<(String, Vec<Text>)>,
}

impl Tagged {
    pub fn finished(&self, sheet: &Sheet, book: &Rulebook) -> Trigger {
        let Some((words, left)) = &self.correction else {
            return self.definition.read(sheet, book);
        };
        let mut does = Reading { is_corrected: true, ..Reading::of(words, sheet, book) };
        does.unread.extend_from_slice(left);
        self.definition.doing(does)
    }
}

pub fn mentions_rules(text: &str, book: &Rulebook) -> bool {
    let words = words(text);
    let is_term = |pair: &[String]| match (&*pair[0], &*pair[1]) {
        ("plot", "point" | "points")
        | ("step" | "steps", "up" | "back" | "down")
        | ("hero", "die")
        | ("reroll" | "rerolls", _)
        | ("spend", "1" | "2" | "a" | "one") => true,
        ("effect", "die" | "dice")
        | ("doom", "pool")
        | ("shut", "down")
        | ("shutdown", _)
        | (_, "stress" | "trauma")
            if book.is_prime() =>
        {
            true
        }
        (_, second) => is_among(second, "pp 1pp 2pp complication"),
    };
    words.len() >= 4 && words.windows(2).any(is_term)
}

/// Whether this is the trigger that every distinction has already.
pub fn is_hinder(text: &str) -> bool {
    let words = words(text);
    let has = |list| words.iter().any(|word| is_among(word, list));
    let does_more = has("spend up reroll double complication asset hero 2 two another ally")
        || words.iter().any(|it| is_standard(it));
    let is_own_die = has("d8 instead distinction hinder back") || words.len() < 8;
    words == ["hinder"] || (has("d4") && has("pp 1pp plot hinder") && is_own_die && !does_more)
}

/// The text without the X or O that wikis put before a trigger, and whether that is unlocked.
pub fn unmarked<'t>(line: &SourceLine, text: &'t str) -> (&'t str, Option<bool>) {
    match text.split_once(' ') {
        Some(("X" | "x", rest)) if line.ticked.is_none() => (rest, Some(true)),
        Some(("O" | "o", rest)) if line.ticked.is_none() => (rest, Some(false)),
        _ => (text, line.ticked),
    }
}

/// `NAME (TAG, …): TEXT`, any of which may be missing. With no name it takes its `owner`'s.
pub fn read(text: &str, owner: Option<Name>, book: &Rulebook) -> Option<Tagged> {
    let mentions_rules = |text| mentions_rules(text, book);
    let new = |name, text: &str| {
        let text = if text.is_empty() { None } else { Some(Text::new(text).ok()?) };
        let definition = Definition { on: owner.clone(), ..Definition::new(name, text) };
        Some(Tagged { definition, correction: None })
    };
    if let Some(item) = first_item(text, Layout::One, false).filter(|it| !it.runs_on)
        && let Some(name) = item.name()
    {
        let (mut tagged, tags) = (new(name.clone(), &literal(item.rest))?, item.tags());
        if (1..=limits::LIST).contains(&tags.len())
            && tags.iter().all(|it| tag(&mut tagged, it).is_some())
        {
            return Some(tagged);
        } else if is_name_like(item.head) && !mentions_rules(item.head) {
            // A bracket that is not all tags is part of the text.
            let brackets: String = item.brackets.iter().map(|it| format!("({it}) ")).collect();
            return new(name, &(brackets + &literal(item.rest)));
        }
    }
    // "Dig In. Spend a point…"
    let (title, rest) = text.split_once(". ").unwrap_or_default();
    match Name::new(title) {
        Ok(name)
            if is_name_like(title)
                && !is_prose(title)
                && !title.ends_with("PP")
                && !mentions_rules(title)
                && mentions_rules(rest) =>
        {
            new(name, rest)
        }
        _ => new(owner.clone().unwrap_or(Name::fixed("Trigger")), text),
    }
}

pub fn span(words: &str) -> Option<Duration> {
    let mut all = Duration::ALL.into_iter().chain([Duration::Recovered]);
    all.find(|it| it.words().eq_ignore_ascii_case(words))
}

pub fn modifier(tag: &str) -> Option<Modifier> {
    let (word, rest) = tag.split_once(' ').unwrap_or((tag, ""));
    Some(match (&*fold(word), &*fold(rest)) {
        ("at", die) => Modifier::Becomes(syntax::die(die)?),
        ("adds", die) => Modifier::Joins(syntax::die(die)?),
        ("as", _) => Modifier::RolledAs(parse_name(rest)?),
        ("ignored", "") | ("shut", "down") => Modifier::Ignored,
        ("used", "") => Modifier::Used,
        ("2s", "are jinxes") => Modifier::TwosAreJinxes,
        ("to", words) => {
            Modifier::Effect(EffectChange::ALL.into_iter().find(|it| it.words() == words)?)
        }
        (_, "") => change(word)?.into(),
        (_, die) => Modifier::Unnamed(
            UnnamedDie::ALL.into_iter().find(|it| it.words() == die)?,
            change(word)?,
        ),
    })
}

fn change(word: &str) -> Option<DieChange> {
    meaning(word, "up back double", DieChange::ALL)
}

fn tag(Tagged { definition, correction }: &mut Tagged, tag: &str) -> Option<()> {
    let (word, rest) = tag.split_once(' ').unwrap_or((tag, ""));
    let name = |_, text: &str| parse_name(text).ok_or_else(|| ParseError(String::new()));
    match (&*fold(word), &*fold(rest)) {
        ("does", _) => *correction = Some((unquote(rest)?, Vec::new())),
        ("leaves", _) => correction.as_mut()?.1.push(Text::new(&unquote(rest)?).ok()?),
        ("unlocked", "") => definition.locked = false,
        ("on", "nothing") => definition.on = None,
        (points, "pp") => definition.tags.push(Operation::Spend(number(points)?)),
        _ => read_tag(tag, definition, name).ok()?,
    }
    Some(())
}
