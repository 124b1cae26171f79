//! Trigger lines. Their words stay words: costs and effects come only from tags, such as `define` takes.

use super::{
    entry::{Layout, entries, is_name_like},
    markup::Line,
    syntax::{self, literal, pieces, words},
};
use crate::rules::{
    Name, Text,
    firefly::{Cost, DieChange, Duration, Effect, Trigger},
    limits,
};

/// Whether the text speaks the language of triggers.
pub fn mentions_rules(text: &str) -> bool {
    let words = words(text);
    let is_term = |pair: &[String]| match (&*pair[0], &*pair[1]) {
        ("plot", "point" | "points")
        | ("step" | "steps", "up" | "back" | "down")
        | ("hero", "die") => true,
        ("reroll" | "rerolls", _) | (_, "pp" | "1pp" | "2pp" | "complication") => true,
        (first, second) => first == "spend" && matches!(second, "1" | "2" | "a" | "one"),
    };
    words.len() >= 4 && words.windows(2).any(is_term)
}

/// The one that every distinction has, which the rules apply by themselves.
pub fn is_built_in(trigger: &Trigger) -> bool {
    let words = trigger.text.as_deref().map(words).unwrap_or_default();
    let has = |any: &[&str]| words.iter().any(|word| any.contains(&&**word));
    let does_more =
        has(&["spend", "step", "reroll", "double", "complication", "asset", "2", "two"]);
    has(&["d4"])
        && has(&["d8", "instead"])
        && has(&["gain", "earn", "get"])
        && !does_more
        && trigger.effects.is_empty()
        && (trigger.on.as_ref().is_none_or(|on| on.is(&trigger.name)) || trigger.name.is("hinder"))
}

/// The text without the X or O that wikis put before an unlocked or a locked trigger, and whether it is unlocked.
pub fn unmarked<'t>(line: &Line, text: &'t str) -> (&'t str, Option<bool>) {
    match text.split_once(' ') {
        Some(("X" | "x", rest)) if line.ticked.is_none() => (rest, Some(true)),
        Some(("O" | "o" | "○", rest)) if line.ticked.is_none() => (rest, Some(false)),
        _ => (text, line.ticked),
    }
}

/// `NAME (TAG, …): TEXT`, any of which may be missing. With no name it is called after its `owner`.
pub fn read(text: &str, owner: Option<Name>) -> Option<Trigger> {
    let new = |name| Trigger { on: owner.clone(), ..Trigger::new(name) };
    let named = entries(text, Layout::One, false).and_then(|all| all.into_iter().next()).and_then(
        |entry| {
            let mut trigger = new(entry.name().filter(|_| !entry.runs_on)?);
            let tags: Vec<&str> =
                entry.brackets.iter().flat_map(|bracket| pieces(bracket)).collect();
            if (1..=limits::LIST).contains(&tags.len())
                && tags.iter().all(|it| tag(&mut trigger, it).is_some())
            {
                return Some((trigger, literal(entry.rest)));
            }
            // A bracket that is not all tags is part of the text.
            let text = entry
                .brackets
                .iter()
                .map(|bracket| format!("({bracket}) "))
                .chain([literal(entry.rest)])
                .collect();
            (is_name_like(entry.written_name) && !mentions_rules(entry.written_name))
                .then(|| (new(trigger.name), text))
        },
    );
    // "Dig In. Spend a point…"
    let titled = || {
        let (title, text) =
            text.split_once(". ").filter(|(title, _)| title.split(' ').count() <= 4)?;
        let is_title = title.rsplit(' ').next()?.starts_with(char::is_uppercase)
            && !title.ends_with("PP")
            && !mentions_rules(title);
        Some((
            new(Name::new(title).ok().filter(|_| is_title && mentions_rules(text))?),
            text.to_owned(),
        ))
    };
    let (trigger, text) = named
        .or_else(titled)
        .unwrap_or_else(|| (new(owner.clone().unwrap_or(Name::fixed("Trigger"))), text.to_owned()));
    Some(Trigger {
        text: if text.is_empty() { None } else { Some(Text::new(&text).ok()?) },
        ..trigger
    })
}

pub fn span(word: &str) -> Option<Duration> {
    let spans =
        [("roll", Duration::Roll), ("scene", Duration::Scene), ("episode", Duration::Episode)];
    spans.into_iter().find(|(it, _)| it.eq_ignore_ascii_case(word)).map(|(_, span)| span)
}

pub fn change(word: &str) -> Option<DieChange> {
    let changes = [("up", DieChange::Up), ("back", DieChange::Back), ("double", DieChange::Double)];
    changes.into_iter().find(|(it, _)| it.eq_ignore_ascii_case(word)).map(|(_, change)| change)
}

fn tag(trigger: &mut Trigger, tag: &str) -> Option<()> {
    let (word, rest) = tag.split_once(' ').unwrap_or((tag, ""));
    match (&*word.to_lowercase(), &*rest.to_lowercase()) {
        ("locked", "") => trigger.locked = true,
        ("unlocked", "") => trigger.locked = false,
        ("on", "nothing") => trigger.on = None,
        ("on", _) => trigger.on = Some(syntax::name(rest)?),
        ("lasts", _) => trigger.lasts = span(rest)?,
        ("cost", points) | (points, "pp") => {
            trigger.costs.push(Cost::Points(syntax::number(points)?))
        }
        ("take", _) => trigger.costs.push(Cost::Complication(syntax::name(rest)?)),
        ("weaken", _) => trigger.costs.push(Cost::StepBack(syntax::name(rest)?)),
        ("reroll", "die") => trigger.effects.push(Effect::RerollDie),
        ("reroll", "pool") => trigger.effects.push(Effect::RerollPool),
        ("gain", "point") => trigger.effects.push(Effect::GainPoint),
        ("hero", die) => trigger.effects.push(Effect::GainHero(syntax::die(die)?)),
        ("ease", "") => trigger.effects.push(Effect::Ease),
        ("asset", _) => {
            let (name, die) = rest.rsplit_once(' ')?;
            trigger.effects.push(Effect::Asset(syntax::name(name)?, syntax::die(die)?));
        }
        _ => trigger.effects.push(Effect::Boost(change(word)?, syntax::name(rest)?)),
    }
    Some(())
}
