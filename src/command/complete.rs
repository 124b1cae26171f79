//! Completion at the prompt, from what each argument offers.

use super::{
    Choice, Listing, Verb,
    argument::{Context, Place},
    available, fits,
    line::{split_public, split_verb, verb_called},
    parser::{Parser, after_word, around, split_once},
    quote,
};
use crate::{
    campaign::view::View,
    table::{Character, fold, lexer::Syntax},
};

/// One way to finish what is being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The whole line, if this is taken.
    pub line: String,
    pub label: String,
    pub detail: String,
}

pub fn complete(typed: &str, view: &View) -> Vec<Completion> {
    if let (true, command) = split_public(typed) {
        let prefix = &typed[..typed.len() - command.len()];
        let prefixed = |it: Completion| Completion { line: format!("{prefix}{}", it.line), ..it };
        return complete_command(command, view).into_iter().map(prefixed).collect();
    }
    complete_command(typed, view)
}

fn complete_command(typed: &str, view: &View) -> Vec<Completion> {
    let (secret, verb, rest) = split_verb(typed);
    if rest.is_empty() && !(typed.ends_with(' ') && verb_called(verb, view).is_some()) {
        return if verb == "secret" && typed.ends_with(' ') {
            verbs(true, "", view)
        } else {
            verbs(secret, verb, view)
        };
    }
    let Some(command) = verb_called(verb, view) else { return Vec::new() };

    let rest = &typed[typed.trim_end().len() - rest.len()..];
    if split_once(rest, '=').is_some() {
        return Vec::new();
    }
    let start = Syntax::Command
        .unquoted(rest)
        .filter(|&(_, c)| c == ':' || c == ',')
        .last()
        .map_or(0, |(at, _)| at + 1);
    let item = rest[start..].trim_start();

    let finish = |partial: &str, name: &str, after: &str, detail: String| {
        if !fits(partial.trim().trim_start_matches('"'), name) {
            return None;
        }
        let needs_quotes = name.contains([',', ':', '=', '(']);
        let before = &typed[..typed.len() - partial.len()];
        let gap = if before.ends_with(' ') { "" } else { " " };
        let line = format!(
            "{before}{gap}{}{after}",
            if needs_quotes { quote(name) } else { name.to_owned() }
        );
        Some(Completion { line, label: name.to_owned(), detail })
    };

    // After `from` or `against` comes a character: for `from`, one who has that die.
    let lent = around(&format!("{item}."), "from")
        .pop()
        .map(|(what, partial)| (what.to_owned(), partial.len() - 1));
    let against = after_word(&format!("{item}."), "against")
        .filter(|it| !it.is_empty())
        .map(|it| (String::new(), it.len() - 1));
    if let Some((what, length)) = lent.or(against).filter(|_| command.about.takes_dice) {
        let lends = |it: &&Character| match what.as_str() {
            "" => !it.role().is_open(),
            what => view
                .rules
                .game()
                .pool_words(view, Some(it), true)
                .iter()
                .any(|name| fits(what, name)),
        };
        let partial = &item[item.len() - length..];
        return view
            .cast
            .iter()
            .filter(lends)
            .filter_map(|it| finish(partial, it.name(), "", String::new()))
            .collect();
    }
    let each = choices(&command, rest, start == 0, view).into_iter();
    let named = each.filter(|(it, _)| matches!(it.listing, Listing::Shown | Listing::Folded));
    let mut completions: Vec<_> =
        named.filter_map(|(it, after)| finish(item, &it.label, after, it.detail)).collect();
    completions.sort_by_cached_key(|it| !fold(&it.label).starts_with(&fold(item)));
    completions.dedup_by(|a, b| a.line == b.line);
    completions
}

/// What could come next, each with what follows it.
fn choices(
    verb: &Verb,
    rest: &str,
    is_first_item: bool,
    view: &View,
) -> Vec<(Choice, &'static str)> {
    let Some((first, others)) = verb.args.split_first() else { return Vec::new() };
    let mut line = Parser { view, verb, rest, context: Context::default(), dice: None };
    let has_colon = split_once(rest, ':').is_some();
    let takes_colon =
        first.syntax().place == Place::Subject && !others.is_empty() && verb.usage().contains(": ");
    let mut choices = Vec::new();
    if has_colon {
        first.skim(&mut line);
        choices.extend(others.iter().flat_map(|it| it.choices(line.scope())).map(|it| (it, "")));
    } else if is_first_item || !takes_colon {
        choices.extend(
            first
                .choices(line.scope())
                .into_iter()
                .map(|it| (it, if takes_colon { ": " } else { "" })),
        );
    }
    if verb.about.takes_dice {
        let roller = line.owner().ok().or_else(|| {
            view.cast.get(view.roll.as_ref()?.sides.first()?.who?).filter(|_| !takes_colon)
        });
        let words = view.rules.game().pool_words(view, roller, false).into_iter();
        choices.retain(|(it, _)| it.who().is_some());
        choices.extend(words.map(|label| (Choice { label, ..Choice::default() }, "")));
    }
    choices
}

fn verbs(secret: bool, partial: &str, view: &View) -> Vec<Completion> {
    let partial = partial.to_lowercase();
    let usable = available(view.rules)
        .filter(|it| it.suits(view) && it.applies(view) && (!secret || it.may_be_secret()));
    let prefix = if secret { "secret " } else { "" };
    let mut verbs: Vec<(&str, &str)> = usable.map(|it| (it.about.name, it.about.help)).collect();
    if !secret && !view.is_public() {
        verbs.push(("secret", "keep what follows from the players"));
        verbs.push(("public", "show what follows, though it names someone hidden"));
    }
    verbs.retain(|(name, _)| name.starts_with(&partial));
    verbs.sort_by_key(|&(name, _)| name != partial);
    verbs
        .into_iter()
        .map(|(name, help)| Completion {
            line: format!("{prefix}{name} "),
            label: name.into(),
            detail: help.into(),
        })
        .collect()
}
