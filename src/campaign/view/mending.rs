//! What a revert, a reopening or a rewind would do, or why it cannot, in words.
//!
//! Invariant: a preview compares two of one audience's views, so it tells nothing that they hide.

use super::{Audience, Explanation, InTheWay, LogLine, Presenter, because, changes, plural};
use crate::{
    campaign::history::{Difference, Entry, Mending, Obstacle, TimelineItem},
    table::{Campaign, Event, Id, Tally, excerpt},
};

/// Lines that a preview gives under one heading.
const LISTED: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    pub mending: Mending,
    /// It puts back what a revert took.
    pub restores: bool,
    /// Each heading, and the lines under it.
    pub sections: Vec<(&'static str, Vec<String>)>,
}

impl Preview {
    /// `subject` is what the mending is about, newest first.
    pub fn of(
        mending: Mending,
        audience: Audience,
        subject: &[TimelineItem],
        now: &Campaign,
        after: &Campaign,
    ) -> Self {
        let presenter = Presenter::new(now, audience);
        let lines =
            || presenter.digest(subject).into_iter().map(|it| it.text.replace('\n', " ")).collect();
        let (heading, log) = match (mending, reverted_again(mending, subject)) {
            (Mending::Reopen(_), _) => ("Opens again, with its dice as they lay", lines()),
            (_, Some((events, true))) => ("Comes back", presenter.quoted(events).collect()),
            (_, Some((events, false))) => ("Leaves the log", presenter.quoted(events).collect()),
            (_, None) => ("Leaves the log", lines()),
        };
        let restores = reverted_again(mending, subject).is_some_and(|(_, restores)| restores);
        let changes = Some(changes::between(audience, now, after)).filter(|it| !it.is_empty());
        let changes = changes.unwrap_or_else(|| vec!["Nothing that shows here".to_owned()]);
        let mut preview = Self { mending, restores, sections: Vec::new() };
        preview.add("What changes", changes);
        preview.add(heading, log);
        preview
    }

    /// Adds what keeping the prep saves.
    pub fn spare(&mut self, audience: Audience, kept: &Campaign, bare: &Campaign) {
        self.add("Unless the prep is kept", changes::between(audience, kept, bare));
    }

    pub fn lines(&self) -> Vec<String> {
        let section = |(heading, lines): &(&str, Vec<String>)| {
            let lines = lines.iter().map(|line| format!("  {line}"));
            [format!("{heading}:")].into_iter().chain(lines).collect::<Vec<_>>()
        };
        self.sections.iter().flat_map(section).collect()
    }

    fn add(&mut self, heading: &'static str, mut lines: Vec<String>) {
        if lines.len() > LISTED {
            let more = lines.split_off(LISTED - 1).len();
            lines.push(format!("and {}", plural(more, "more line", "more lines")));
        }
        self.sections.extend((!lines.is_empty()).then_some((heading, lines)));
    }
}

impl Presenter<'_> {
    /// What is said once it is done.
    pub fn mended(self, mending: Mending, subject: &[TimelineItem]) -> String {
        let lines = || shortened(self.digest(subject).into_iter().map(|line| line.text));
        if let Some((events, restores)) = reverted_again(mending, subject) {
            return self.reverted(events, restores);
        }
        match mending {
            Mending::Rewind { .. } => "The story is rewound".to_owned(),
            Mending::Reopen(_) => "The roll is open again".to_owned(),
            Mending::Revert(_) | Mending::RevertRoll(_) => format!("Taken back: {}", lines()),
        }
    }

    /// The line of a revert, which quotes the events that it took back or put back.
    pub(super) fn reverted(self, events: &[Event], restores: bool) -> String {
        let lines = Some(shortened(self.quoted(events))).filter(|it| !it.is_empty());
        let verb = if restores { "Put back" } else { "Taken back" };
        format!("{verb}: {}", lines.as_deref().unwrap_or("an earlier change"))
    }

    fn quoted(self, events: &[Event]) -> impl Iterator<Item = String> {
        let lines = events.iter().filter_map(move |it| self.common(it, |who| self.name(*who)));
        lines.filter(move |it| it.public || self.is_gm()).map(|it| it.text)
    }

    /// `later` is the entry that the obstacle blames. `None` if this audience cannot read it.
    pub fn in_the_way(self, obstacle: &Obstacle, later: &Entry) -> Option<InTheWay> {
        let lines = self.entry_lines(later);
        let is_roll = lines.last()?.is_roll;
        let text = shortened(lines.iter().map(|it| it.text.clone()));
        let line = LogLine { text, is_roll, ..lines.into_iter().next()? };
        let reason = match obstacle {
            Obstacle::Changed { what, .. } if self.is_gm() => {
                format!("has since changed {}", self.changed(what))
            }
            Obstacle::Overridden { tally, .. } if self.is_gm() => {
                format!("has since reset, set or capped {}", self.tally(*tally))
            }
            Obstacle::Changed { .. } | Obstacle::Overridden { .. } => {
                "has since changed that".to_owned()
            }
            Obstacle::Ended { .. } => "has since ended the time that it lasted".to_owned(),
            Obstacle::Misfit { .. } => "depends on it".to_owned(),
        };
        let take_back = (!later.is_safety_tool()).then(|| line.taking_back());
        Some(InTheWay { line: Box::new(line), reason, take_back })
    }

    fn tally(self, tally: Tally) -> String {
        match tally {
            Tally::Purse(who) => format!("what {} has to spend", self.name(who)),
            Tally::Bank => "the bank".to_owned(),
            Tally::Beats => "the beats".to_owned(),
            Tally::Clock(id) | Tally::Counter(id) => {
                self.campaign.name_of(id).map_or("it".to_owned(), |name| name.to_string())
            }
        }
    }

    /// "Ada's Limp", "Alarm", "the scene".
    fn changed(self, Difference { path, item, .. }: &Difference) -> String {
        let id = |step: &String| Id::try_from(step.clone()).ok();
        let noun = path.iter().rfind(|step| !step.starts_with("has_") && !step.starts_with("is_"));
        let field = noun.filter(|it| id(it).is_none()).map(|it| it.replace('_', " "));
        let owner = path.iter().find_map(id);
        if let Some(who) = owner.filter(|_| path[0] == "characters") {
            let part = item.clone().or(field).map(|it| format!("'s {it}"));
            return format!("{}{}", self.name(who), part.unwrap_or_default());
        }
        let name = owner.and_then(|it| self.campaign.name_of(it)).map(|it| it.to_string());
        let field = field.map(|it| format!("the {it}"));
        name.or(item.clone()).or(field).unwrap_or("it".to_owned())
    }
}

impl LogLine {
    /// What takes back all that it tells.
    pub fn taking_back(&self) -> Mending {
        if self.is_roll { Mending::RevertRoll(self.entry) } else { Mending::Revert(self.entry) }
    }
}

impl InTheWay {
    pub fn refusal(&self) -> Explanation {
        let Self { line, reason, take_back } = self;
        let LogLine { entry, text, .. } = &**line;
        let advice = match take_back {
            Some(Mending::RevertRoll(_)) => {
                format!("`reopen` mends a roll; `revert roll {entry}` first, or ")
            }
            Some(_) => format!("`revert {entry}` first, or "),
            None => String::new(),
        };
        let by_hand = "make the change by hand";
        because(format!("Entry {entry} {reason} ({text})")).advise_gm(advice + by_hand, by_hand)
    }
}

/// If it is a revert that is reverted: the events that it quotes, and whether they come back.
fn reverted_again(mending: Mending, subject: &[TimelineItem]) -> Option<(&[Event], bool)> {
    let (Mending::Revert(_), [TimelineItem::Entry(entry)]) = (mending, subject) else {
        return None;
    };
    match entry.events.first()? {
        Event::Reverted { events, restores, .. } => Some((events, !restores)),
        _ => None,
    }
}

/// Lines of the log as part of one.
fn shortened(lines: impl Iterator<Item = String>) -> String {
    excerpt(&lines.collect::<Vec<_>>().join("; "))
}
