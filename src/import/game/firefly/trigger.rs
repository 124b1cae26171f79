//! Trigger lines. Their words stay words, unless a tag says that they have been read.

use super::*;
use crate::rules::firefly::{Cost, DieChange, Effect, Modifier, Reading, UnnamedDie};

/// A trigger, with whatever its tags say to read once the sheet's traits are all known.
#[derive(Clone)]
pub struct Tagged {
    pub trigger: Trigger,
    source: Option<Source>,
}

#[derive(Clone)]
enum Source {
    AsWritten,
    /// What it does, and the sentences that are left to the GM.
    Corrected(String, Vec<Text>),
}

impl Tagged {
    pub fn finished(&self, sheet: &Sheet) -> Trigger {
        let reading = self.source.as_ref().map(|source| match source {
            Source::AsWritten => self.trigger.as_written(sheet),
            Source::Corrected(words, unread) => {
                let reading = Reading::of(words, sheet);
                Reading {
                    unread: [reading.unread, unread.clone()].concat(),
                    is_corrected: true,
                    ..reading
                }
            }
        });
        Trigger { reading, ..self.trigger.clone() }
    }
}

pub fn mentions_rules(text: &str) -> bool {
    let words = words(text);
    let is_term = |pair: &[String]| match (&*pair[0], &*pair[1]) {
        ("plot", "point" | "points")
        | ("step" | "steps", "up" | "back" | "down")
        | ("hero", "die")
        | ("reroll" | "rerolls", _)
        | ("spend", "1" | "2" | "a" | "one") => true,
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
pub fn read(text: &str, owner: Option<Name>) -> Option<Tagged> {
    let new = |name, text: &str| {
        let text = if text.is_empty() { None } else { Some(Text::new(text).ok()?) };
        Some(Tagged {
            trigger: Trigger { on: owner.clone(), text, ..Trigger::new(name) },
            source: None,
        })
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
    Duration::ALL.into_iter().find(|it| it.words().eq_ignore_ascii_case(words))
}

pub fn modifier(tag: &str) -> Option<Modifier> {
    let (word, rest) = tag.split_once(' ').unwrap_or((tag, ""));
    Some(match (&*fold(word), &*fold(rest)) {
        ("at", die) => Modifier::Becomes(syntax::die(die)?),
        ("adds", die) => Modifier::Joins(syntax::die(die)?),
        ("as", _) => Modifier::RolledAs(parse_name(rest)?),
        ("ignored", "") => Modifier::Ignored,
        ("used", "") => Modifier::Used,
        ("2s", "are jinxes") => Modifier::TwosAreJinxes,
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

fn tag(Tagged { trigger, source }: &mut Tagged, tag: &str) -> Option<()> {
    let (word, rest) = tag.split_once(' ').unwrap_or((tag, ""));
    let Trigger { costs, effects, .. } = trigger;
    match (&*fold(word), &*fold(rest)) {
        ("as", "written") => *source = Some(Source::AsWritten),
        ("does", _) => *source = Some(Source::Corrected(unquote(rest)?, Vec::new())),
        ("leaves", _) if let Some(Source::Corrected(_, unread)) = source => {
            unread.push(Text::new(&unquote(rest)?).ok()?)
        }
        ("locked", "") => trigger.locked = true,
        ("unlocked", "") => trigger.locked = false,
        ("on", "nothing") => trigger.on = None,
        ("on", _) => trigger.on = Some(parse_name(rest)?),
        ("lasts", _) => trigger.lasts = span(rest)?,
        ("cost", points) | (points, "pp") => costs.push(Cost::Points(number(points)?)),
        ("take", _) => costs.push(Cost::Complication(parse_name(rest)?)),
        ("weaken", _) => costs.push(Cost::StepBack(parse_name(rest)?)),
        ("reroll", "die") => effects.push(Effect::RerollDie),
        ("reroll", "pool") => effects.push(Effect::RerollPool),
        ("gain", "point") => effects.push(Effect::GainPoint),
        ("hero", die) => effects.push(Effect::GainHero(syntax::die(die)?)),
        ("ease", "") => effects.push(Effect::Ease),
        ("asset", _) => {
            let (name, die) = rest.rsplit_once(' ')?;
            effects.push(Effect::Asset(parse_name(name)?, syntax::die(die)?));
        }
        _ => effects.push(Effect::Boost(change(word)?, parse_name(rest)?)),
    }
    Some(())
}
