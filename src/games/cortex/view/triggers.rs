//! Triggers, and what they leave in force or leave open, in words.

use crate::campaign::view::{Explanation, because};
use crate::{
    campaign::view::{Presenter, wording::capital},
    games::cortex::{
        Boost, Duration, HoldingKind, Missing, Modifier, Operation, Reading, Slot, Trigger, Way,
    },
    table::Text,
};

/// How many choices a refusal lists.
const MOST_LISTED: usize = 9;

/// What a trigger costs and does, then its own words.
pub fn trigger_sentence(trigger: &Trigger) -> String {
    let parts = [
        trigger_workings(trigger).map(|it| capital(&it) + "."),
        trigger.text.as_deref().map(|it| it.replace('\n', " ")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// What a player reads: words that have been read say what it does already.
pub(super) fn trigger_passage(trigger: &Trigger) -> String {
    let text = trigger.text.as_deref().filter(|_| !trigger.does.is_corrected);
    let Some(text) = text.map(|it| it.replace('\n', " ")) else { return trigger_sentence(trigger) };
    match (&trigger.does.unread[..], &trigger.does.clauses[..]) {
        ([], _) => text,
        (_, []) => format!("{text} (The GM applies this.)"),
        _ => format!("{text} (The GM applies part of this.)"),
    }
}

/// "spend 1 plot point to step up Shoot for the roll"; nothing for one that is only a name.
pub fn trigger_workings(trigger: &Trigger) -> Option<String> {
    let rest = match (trigger.does.words(), trigger.does.unread.is_empty()) {
        (words, true) => words,
        (words, false) if words.is_empty() => "the GM applies its words".to_owned(),
        (words, false) => format!("{words}, and the GM applies the rest"),
    };
    Some(rest).filter(|it| !it.is_empty())
}

/// What was understood, and what was not.
pub fn reading_report(reading: &Reading) -> String {
    let understood = Some(reading.words()).filter(|it| !it.is_empty());
    let understood =
        understood.map_or("nothing is applied".to_owned(), |it| format!("reads as: {it}"));
    match &reading.unread[..] {
        [] => understood,
        unread => format!("{understood}; left as words, for the GM: {}", quotation(unread)),
    }
}

pub(super) fn quotation(sentences: &[Text]) -> String {
    let each: Vec<String> = sentences.iter().map(|it| it.replace('\n', " ")).collect();
    format!("\"{}\"", each.join(" "))
}

/// Whether it is locked, and what it belongs to.
pub fn trigger_tags(trigger: &Trigger) -> Vec<String> {
    let (on, locked) = (
        trigger.on.as_ref().map(|on| format!("on {on}")),
        trigger.locked.then(|| "locked".to_owned()),
    );
    locked.into_iter().chain(on).collect()
}

/// What follows the name of the die that it changes.
pub fn boost_words(boost: &Boost, spell: impl Fn(&str) -> String) -> String {
    match &boost.change {
        Modifier::Up => "up".into(),
        Modifier::Back => "back".into(),
        Modifier::Double => "double".into(),
        Modifier::Becomes(die) => format!("at {die}"),
        Modifier::RolledAs(other) => format!("as {}", spell(other)),
        Modifier::Ignored if boost.lasts == Duration::Recovered => "shut down".into(),
        Modifier::Ignored => "ignored".into(),
        Modifier::Joins(die) => format!("adds {die}"),
        Modifier::Unnamed(die, change) => format!("{} {}", change.word(), die.words()),
        Modifier::TwosAreJinxes => "2s are jinxes".into(),
        Modifier::Effect(change) => format!("to {}", change.words()),
        Modifier::Used => "used".into(),
    }
}

impl Presenter<'_> {
    /// What has to be added to the command, and what it could be.
    pub(super) fn unanswered(self, missing: &Missing) -> Explanation {
        let (asks, answers): (String, Vec<String>) = match missing {
            Missing::Way(ways) => {
                ("leaves a choice".into(), ways.iter().enumerate().map(answer_for).collect())
            }
            Missing::Whom(all) => {
                let seen = all.iter().filter(|&&who| self.sees(who));
                (
                    "is for someone".into(),
                    seen.map(|&who| format!("`for {}`", self.name(who))).collect(),
                )
            }
            Missing::Pick { slot, kind, bearer, among } => {
                let is_known = if matches!(kind, HoldingKind::Complication | HoldingKind::Stress) {
                    self.sees(*bearer)
                } else {
                    self.reads(*bearer)
                };
                let each =
                    among.iter().filter(|_| is_known).map(|it| format!("`{}{it}`", keyword(*slot)));
                (format!("needs one {} of {}'s", kind.word(), self.name(*bearer)), each.collect())
            }
            Missing::Name { slot, kind, .. } => (
                format!("needs a name for its {}", kind.word()),
                vec![format!("`{}NAME`", keyword(*slot))],
            ),
        };
        let more = if answers.len() > MOST_LISTED { ", and so on" } else { "" };
        match &answers[..answers.len().min(MOST_LISTED)] {
            [] => because(format!("That trigger {asks}, and there is none here to pick")),
            listed => because(format!("That trigger {asks}"))
                .advise_typing(format!("name it after a comma: {}{more}", listed.join(", "))),
        }
    }
}

/// What goes before a name in an answer.
fn keyword(slot: Slot) -> &'static str {
    match slot {
        Slot::Taken => "take ",
        Slot::Eased => "ease ",
        Slot::Held | Slot::Made | Slot::Signature => "asset ",
        Slot::Hero | Slot::Track => "",
    }
}

fn answer_for((place, way): (usize, &Way)) -> String {
    let changes = way.chosen().filter_map(|it| match &it.does {
        Operation::Change(traits, change) => Some((change.word(), traits.only()?)),
        _ => None,
    });
    let changes: Vec<_> = changes.collect();
    match changes[..] {
        [(_, name), ..] if way.is_both => format!("`both {name}`"),
        [(word, name)] if way.chosen().count() == 1 => format!("`{word} {name}`"),
        _ => format!("`option {}` ({})", place + 1, way.label()),
    }
}
