//! Finding words that an action would show the players, and that name someone hidden or are
//! labelled for the GM.
//!
//! Invariant: it reads what players would be given and knows no kind of text, so a new kind is
//! checked with no case of its own. Words that players can already read are never found again.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use serde::Serialize;

use super::{
    Audience, Explanation, HiddenNames, Presenter, Public, View, because, list,
    strings::for_each_string,
};
use crate::{
    campaign::history::{Entry, TimelineItem},
    table::{Campaign, Character, Event, HouseRule, Id, Name, excerpt, fold, prose},
};

/// Entries that are read again after a renaming. The lines of whoever or whatever is revealed are
/// read however old they are.
const RECENT: usize = 256;

/// Words that would give something away. With no names, it is their label that does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exposure {
    pub names: Vec<Name>,
    pub texts: Vec<String>,
}

type Texts = BTreeSet<String>;

impl Exposure {
    /// `entry` leads from `before` to `after`. `past` gives what stood before it, newest first.
    pub fn of<Past: Iterator<Item = TimelineItem>>(
        entry: &Entry,
        before: &Campaign,
        after: &Campaign,
        past: impl Fn() -> Past,
    ) -> Option<Self> {
        let hidden = &HiddenNames::throughout(&before.characters, &after.characters);
        let (then, now) = (Reader { hidden, campaign: before }, Reader { hidden, campaign: after });
        let mut texts = now.in_events(&entry.events);
        let reaches_back = reaches_back(before, after);
        let may_show = reaches_back || !now.naming(&entry.changes).is_empty();
        if may_show || !texts.is_empty() {
            // Comparing texts is far quicker than looking for names in them.
            let known = then.on_the_table();
            texts.retain(|text| !known.contains(text));
            if may_show {
                let new = now.on_the_table().into_iter().filter(|text| !known.contains(text));
                texts.extend(new.filter(|text| now.gives_away(text)));
            }
        }
        if reaches_back {
            let oldest =
                oldest_amended(before, after).into_iter().chain(uncovered(before, after)).min();
            let is_in_reach = |(age, old): &(usize, Arc<Entry>)| {
                *age < RECENT || oldest.is_some_and(|id| old.next_id > id.0)
            };
            for (_, old) in
                past().filter_map(TimelineItem::into_entry).enumerate().take_while(is_in_reach)
            {
                // Comparing a line is far quicker than looking for names in it.
                if old.events.iter().all(|event| now.line(event) == then.line(event)) {
                    continue;
                }
                let shown = now.in_events(&old.events);
                if !shown.is_empty() {
                    texts.extend(&shown - &then.in_events(&old.events));
                }
            }
        }
        let mut log = past().filter_map(TimelineItem::into_entry);
        while !texts.is_empty()
            && let Some(old) = log.next()
        {
            texts = &texts - &then.in_events(&old.events);
        }
        let names: BTreeSet<&Name> = texts.iter().flat_map(|it| hidden.named_in(it)).collect();
        let names: Vec<Name> = names.into_iter().cloned().collect();
        (!texts.is_empty()).then(|| Self { names, texts: texts.into_iter().collect() })
    }

    /// "names Orla Finch, who is hidden".
    pub fn fault(&self) -> String {
        let names: Vec<String> = self.names.iter().map(Name::to_string).collect();
        match names.len() {
            0 => "has a remark for the GM".to_owned(),
            1 => format!("names {}, who is hidden", list(&names)),
            _ => format!("names {}, who are hidden", list(&names)),
        }
    }

    pub fn words(&self) -> String {
        let (texts, fault) = (excerpt(&self.texts.join("; ")), self.fault());
        format!("Players would read \"{texts}\", which {fault}")
    }

    /// For a command, which cannot be asked.
    pub fn refusal(&self) -> Explanation {
        because(self.words()).advise_typing("if that is meant, put `public` before the command")
    }
}

/// Finds the texts that give something away, among those that players get of one campaign.
struct Reader<'a> {
    hidden: &'a HiddenNames,
    campaign: &'a Campaign,
}

impl Reader<'_> {
    fn gives_away(&self, text: &str) -> bool {
        prose::has_game_masters_label(text)
            || (!self.hidden.is_empty() && !self.hidden.named_in(text).is_empty())
    }

    fn naming(&self, value: &impl Serialize) -> Texts {
        let mut texts = Texts::new();
        for_each_string(value, |text| {
            if self.gives_away(text) {
                texts.insert(text.to_owned());
            }
        });
        texts
    }

    /// Every text that players get. An alias counts from when it is given, as its bearer may act at
    /// any time. The open roll and the turn order only repeat, in the program's sentences, what is
    /// found elsewhere.
    fn on_the_table(&self) -> HashSet<String> {
        let public = Public::of(self.campaign, &[]);
        let view = View { roll: None, turn: None, ..(*public).clone() };
        let aliases: Vec<_> = self.campaign.characters.iter().map(|it| &it.profile.alias).collect();
        let mut texts = HashSet::new();
        for_each_string(&(view, aliases), |text| _ = texts.insert(text.to_owned()));
        texts
    }

    fn line(&self, event: &Event) -> Option<String> {
        Some(Presenter::new(self.campaign, Audience::Players).say(event)?.text)
    }

    /// People's words in these events' lines, as they were logged or later reworded.
    fn in_events(&self, events: &[Event]) -> Texts {
        let presenter = Presenter::new(self.campaign, Audience::Players);
        let mut texts = Texts::new();
        for event in events {
            let Some(said) = presenter.say(event) else { continue };
            if self.gives_away(&said.text) {
                let amendment = said.mark.and_then(|id| self.campaign.amendments.get(id));
                let sources = self.naming(&(event, amendment, &self.campaign.renames));
                let line = fold(&said.text);
                texts.extend(sources.into_iter().filter(|text| line.contains(&fold(text))));
            }
        }
        texts
    }
}

/// Whether players may read old lines differently after the change.
fn reaches_back(before: &Campaign, after: &Campaign) -> bool {
    (&before.amendments, &before.renames, &before.house_rules)
        != (&after.amendments, &after.renames, &after.house_rules)
        || uncovered(before, after).next().is_some()
}

/// Those of whom players may now read more.
fn uncovered(before: &Campaign, after: &Campaign) -> impl Iterator<Item = Id> {
    let [were_open, are_open] =
        [before, after].map(|it| it.house_rules.contains(&HouseRule::OPEN_SHEETS));
    let is_uncovered = move |old: &&Character| {
        let new = after.characters.get(old.id).unwrap_or(old);
        (old.profile.hidden && !new.profile.hidden)
            || old.role() != new.role()
            || (are_open && !were_open)
    };
    before.characters.iter().filter(is_uncovered).map(|it| it.id)
}

/// The oldest line to be revealed or reworded.
fn oldest_amended(before: &Campaign, after: &Campaign) -> Option<Id> {
    let shown = after.amendments.iter().filter(|it| !it.struck && it.secret != Some(true));
    shown.filter(|it| before.amendments.get(it.id) != Some(it)).map(|it| it.id).min()
}
