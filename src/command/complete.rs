//! Completion at the prompt, from the table's forms.

use super::{
    Form, Secrecy, available, find_verb, fits,
    names::try_find,
    parser::{self, after_word, around, split_once},
    pool, quote, split_verb, xx24,
};
use crate::{
    rules::{RuleSet, fold},
    view::View,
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
    let (secret, verb, rest) = split_verb(typed);
    if rest.is_empty() && !(typed.ends_with(' ') && find_verb(verb, view).is_ok()) {
        return if verb == "secret" && typed.ends_with(' ') {
            verbs(true, "", view)
        } else {
            verbs(secret, verb, view)
        };
    }
    let Ok(command) = find_verb(verb, view) else { return Vec::new() };
    let form = Form::of(command);
    let rest = &typed[typed.trim_end().len() - rest.len()..];
    if split_once(rest, '=').is_some() {
        return Vec::new();
    }
    let start = parser::unquoted(rest)
        .filter(|&(_, c)| c == ':' || c == ',')
        .last()
        .map_or(0, |(at, _)| at + 1);
    let item = rest[start..].trim_start();
    let subject = split_once(rest, ':').map(|(subject, _)| subject.trim().to_owned());
    let finish = |partial: &str, name: &str, after: &str, detail: String| {
        let needs_quotes = name.contains([',', ':', '=', '(']);
        let before = &typed[..typed.len() - partial.len()];
        let gap = if before.ends_with(' ') { "" } else { " " };
        let line = format!(
            "{before}{gap}{}{after}",
            if needs_quotes { quote(name) } else { name.to_owned() }
        );
        fits(partial.trim().trim_start_matches('"'), name).then(|| Completion {
            line,
            label: name.to_owned(),
            detail,
        })
    };

    // After `from` or `against` comes a character: for `from`, one who has that die.
    let lent = around(&format!("{item}."), "from")
        .pop()
        .map(|(what, partial)| (what.to_owned(), partial.len() - 1));
    let against = after_word(&format!("{item}."), "against")
        .filter(|it| !it.is_empty())
        .map(|it| (String::new(), it.len() - 1));
    if let Some((what, length)) = lent
        .or(against)
        .filter(|_| form.fields.iter().any(|it| it.slot == "pool" || it.slot == "terms"))
    {
        let lends = |it: &&crate::rules::Character| match view.rules() {
            _ if what.is_empty() => !it.role().is_open(),
            RuleSet::Firefly => !matches!(try_find(&what, pool::owned(view, it)), Ok(None)),
            RuleSet::Xx24 => {
                it.is_player() && !matches!(try_find(&what, xx24::own_dice(it)), Ok(None))
            }
        };
        let partial = &item[item.len() - length..];
        return view
            .cast
            .iter()
            .filter(lends)
            .filter_map(|it| finish(partial, it.name(), "", String::new()))
            .collect();
    }

    let takes_colon = command.form.contains(": ");
    let fields: Vec<_> = match &subject {
        Some(_) => form.fields.iter().skip(1).collect(),
        None => {
            let bare_pool = form
                .fields
                .iter()
                .skip(1)
                .filter(|it| it.slot == "pool" && form.fields[0].optional);
            form.fields
                .iter()
                .take(usize::from(start == 0 || !takes_colon))
                .chain(bare_pool)
                .collect()
        }
    };
    let mut completions: Vec<Completion> = Vec::new();
    for field in fields {
        let is_subject = subject.is_none() && takes_colon && field == &form.fields[0];
        let (mut picks, _) = field.offer(view, subject.as_slice());
        if command.name == "add" && field.slot == "name" {
            picks = ["Attributes", "skill"]
                .iter()
                .flat_map(|slot| {
                    Form::new(&format!("{{{slot}}}")).fields[0].offer(view, subject.as_slice()).0
                })
                .collect();
        }
        let named = picks
            .into_iter()
            .filter(|pick| pick.value == pick.label || pick.value == quote(&pick.label));
        completions.extend(named.filter_map(|pick| {
            finish(item, &pick.label, if is_subject { ": " } else { "" }, pick.detail)
        }));
    }
    completions.sort_by_key(|it| !fold(&it.label).starts_with(&fold(item)));
    completions.dedup_by(|a, b| a.line == b.line);
    completions
}

fn verbs(secret: bool, partial: &str, view: &View) -> Vec<Completion> {
    let partial = partial.to_lowercase();
    let usable = available(view).filter(|it| match it.secrecy {
        Secrecy::Optional => true,
        Secrecy::Never => !secret,
        Secrecy::Always => !secret && !view.is_public(),
    });
    let prefix = if secret { "secret " } else { "" };
    let mut verbs: Vec<(&str, &str)> = usable.map(|it| (it.name, it.help)).collect();
    verbs.extend(
        (!secret && !view.is_public()).then_some(("secret", "keep what follows from the players")),
    );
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
