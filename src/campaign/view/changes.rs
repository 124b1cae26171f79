//! How the table would differ, in plain sentences.
//!
//! A key at the top of `show --json`, or a line of a sheet, is compared without a case here.

use std::collections::HashMap;

use serde_json::Value;

use super::{Audience, Public, View, sheet};
use crate::table::{Campaign, Character, Clue, Id, Plan, excerpt};

/// The keys of `show --json` that [`Facts::of`] has better words for.
const WORDED: [&str; 14] = [
    "characters",
    "roll",
    "turn",
    "episode",
    "clocks",
    "counters",
    "traits",
    "rulings",
    "next_time",
    "cast",
    "clues",
    "aloud",
    "notes",
    "handout",
];

/// Something that is so of the table.
struct Fact {
    /// Whom it is about, and what tells it from the others about them.
    key: (Option<Id>, String),
    subject: String,
    /// Follows "is". It is empty if there is no more to say than that the thing is there.
    value: String,
}

#[derive(Default)]
struct Facts(Vec<Fact>);

pub(super) fn between(audience: Audience, now: &Campaign, after: &Campaign) -> Vec<String> {
    let [now, after] = [now, after].map(|campaign| match audience {
        Audience::Gm => View::gm(campaign, &[], 0),
        Audience::Players => View::clone(&Public::of(campaign, &[])),
    });
    let [old, new] = [(&now, &after), (&after, &now)].map(|(view, other)| Facts::of(view, other).0);
    let [was, will_be] = [&old, &new].map(|facts| {
        facts.iter().map(|it| (&it.key, it.value.as_str())).collect::<HashMap<_, _>>()
    });
    let changed = old.iter().filter_map(|Fact { key, subject, value }| {
        Some(match (excerpt(value).as_str(), will_be.get(key).copied()) {
            (_, Some(new)) if new == value => return None,
            (_, None) => format!("{} will go", with_value(subject, value)),
            (old, Some("")) => format!("{subject} will no longer be {old}"),
            ("", Some(new)) => format!("{subject} will be {}", excerpt(new)),
            (old, Some(new)) => format!("{subject} will be {}, not {old}", excerpt(new)),
        })
    });
    let back = new.iter().filter(|it| !was.contains_key(&it.key));
    let back = back.map(|it| format!("{} will come back", with_value(&it.subject, &it.value)));
    changed.chain(back).chain(rewritten(&now, &after)).collect()
}

/// The pages and the prepared scenes whose words would differ.
fn rewritten(now: &View, after: &View) -> Vec<String> {
    let pages = now
        .gm_only
        .pages
        .iter()
        .filter(|page| after.gm_only.pages.get(page.id).is_some_and(|it| it.text != page.text));
    let words = |plan: &Plan| {
        let clues = plan.clues.iter().map(|it| Clue { found: None, ..it.clone() }).collect();
        Plan { clues, played: false, played_in: None, met: None, told: None, ..plan.clone() }
    };
    let plans = now.gm_only.plans.iter();
    let plans = plans.filter(|plan| after.plan(plan.id).is_some_and(|it| words(it) != words(plan)));
    let pages = pages.map(|it| format!("The page {}", it.title));
    let plans = plans.map(|it| format!("The prep for {}", it.title));
    pages.chain(plans).map(|it| it + " will be as it was written before").collect()
}

fn with_value(subject: &str, value: &str) -> String {
    if value.is_empty() { subject.to_owned() } else { format!("{subject} ({})", excerpt(value)) }
}

impl Facts {
    /// Of someone who is not in the `other` view, only that they are there.
    fn of(view: &View, other: &View) -> Self {
        let mut facts = Self::default();
        for character in view.cast.iter() {
            match other.cast.get(character.id) {
                Some(_) => facts.character(view, character),
                None => facts.about(character.id, "", character.name().to_string(), ""),
            }
        }
        if let Some(roll) = &view.roll {
            facts.add("The open roll", &roll.verdict);
        }
        if let Some(turn) = &view.turn {
            let whose = turn.current.as_ref().map(|it| format!("{it}'s turn in "));
            facts.add(
                "The turn order",
                &format!("at {}round {}", whose.unwrap_or_default(), turn.round),
            );
        }
        view.episode.iter().for_each(|it| facts.add("The episode", &it.title));
        view.gm_only.next_time.iter().for_each(|it| facts.add("The note for next time", it));
        for it in view.table_trackers() {
            let secret = if it.secret { " and secret" } else { "" };
            let subject = format!("The {} {}", it.kind().noun(), it.name);
            facts.add(&subject, &format!("{}{secret}", it.spoken_reading()));
        }
        for it in &view.rulings {
            let subject = format!("The ruling \"{}\"", excerpt(&it.text));
            facts.add(&subject, if it.kept { "kept" } else { "" });
        }
        view.story
            .found
            .iter()
            .for_each(|it| facts.add(&format!("The discovery \"{}\"", excerpt(it)), ""));
        view.story
            .shown_handout()
            .iter()
            .for_each(|it| facts.add("The handout on screen", &it.title));
        facts.json("", &view.json());
        facts
    }

    fn character(&mut self, view: &View, character: &Character) {
        let (id, name, profile) = (character.id, character.name(), &character.profile);
        let waiting = view.story.waiting.iter().find(|it| Some(it.id) == profile.waits_in);
        let condition = sheet::condition(character, view.terms())
            .filter(|_| waiting.is_none() || !character.is_active());
        let states = [
            ("name", format!("called {name}")),
            ("role", view.terms().role(profile.role).to_owned()),
            ("condition", condition.unwrap_or_default().to_owned()),
            ("scene", waiting.map(|it| format!("waiting in {}", it.title)).unwrap_or_default()),
            ("hidden", if profile.hidden { "hidden" } else { "" }.to_owned()),
            ("alias", profile.alias.iter().map(|it| format!("known as {it}")).collect()),
            ("player", profile.player.iter().map(|it| format!("played by {it}")).collect()),
        ];
        states.iter().for_each(|(key, value)| self.about(id, key, name.to_string(), value));
        let mut own = |key: &str, thing: &str, value: &str| {
            self.about(id, key, format!("{name}'s {thing}"), value);
        };
        profile.notes.iter().for_each(|notes| own("notes", "notes", notes));
        if let Some(purse) = sheet::purse(character) {
            own("purse", &view.terms().points.to_lowercase(), &purse.amount.to_string());
        }
        sheet::purse_extras(character).iter().for_each(|extra| own(extra, extra, ""));
        for line in
            view.sheet(character).iter().filter(|it| it.section.class != sheet::Class::Tokens)
        {
            let die = line.rating().map(str::to_owned);
            let detail = Some(line.detail.clone()).filter(|it| !it.is_empty());
            let value = die.into_iter().chain(detail).collect::<Vec<_>>().join(", ");
            own(&format!("{}: {}", line.section.title, line.name), &line.name, &value);
        }
    }

    /// `what` is the words for the keys that lead to the value.
    fn json(&mut self, what: &str, value: &Value) {
        let words = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Bool(flag) => if *flag { "ticked" } else { "" }.to_owned(),
            other => other.to_string(),
        };
        match value {
            Value::Null => {}
            Value::Object(fields) if what.is_empty() || what == "scene" => {
                for (key, value) in fields.iter().filter(|(key, _)| !WORDED.contains(&key.as_str()))
                {
                    self.json(format!("{what} {}", key.replace('_', " ")).trim(), value);
                }
            }
            Value::Object(fields) => fields.iter().for_each(|(name, value)| {
                self.add(&format!("In the {what}, {}", excerpt(name)), &words(value));
            }),
            Value::Array(items) => {
                items.iter().for_each(|it| self.add(&format!("In the {what}, {}", words(it)), ""));
            }
            other => self.add(&format!("The {what}"), &words(other)),
        }
    }

    fn add(&mut self, subject: &str, value: &str) {
        let (subject, value) = (subject.to_owned(), value.to_owned());
        self.0.push(Fact { key: (None, subject.clone()), subject, value });
    }

    fn about(&mut self, who: Id, key: &str, subject: String, value: &str) {
        self.0.push(Fact { key: (Some(who), key.to_owned()), subject, value: value.to_owned() });
    }
}
