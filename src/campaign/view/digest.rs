//! The log as the screens show it, where a roll is one line, and so is making a character or what
//! a whole mob does.
//!
//! Invariant: it is made only of events that the audience may read in the full log, and its lines
//! are in the order of their entries.

use super::{LogLine, Presenter, Rolls, Tone, WordedEvent};
use crate::{
    campaign::history::TimelineItem,
    table::{Event, Id, StoryEvent, Who},
};

/// A roll in a line: how the dice fell, then what came of it.
pub(crate) struct Summary {
    text: String,
    tone: Tone,
    /// Whom the last clause was about, who needs no naming again.
    subject: Who,
}

/// Events of one entry that differ only in which of a mob they are about.
struct EventGroup<'a> {
    first: usize,
    likeness: Option<(&'a str, Event)>,
    count: usize,
}

impl Summary {
    pub fn new(subject: Who, text: String, is_moment: bool) -> Self {
        Self { text, tone: if is_moment { Tone::Moment } else { Tone::Play }, subject }
    }

    /// Adds what `who` does or suffers in the event.
    pub fn add(
        &mut self,
        presenter: Presenter<'_>,
        worded: &WordedEvent,
        who: Id,
        predicate: &str,
    ) {
        self.tone = self.tone.max(worded.line.tone);
        self.text += &match self.subject.replace(who) {
            Some(last) if last == who => format!("; {predicate}"),
            _ => format!("; {} {predicate}", presenter.short_name(who)),
        };
    }

    /// Adds a clause that is about nobody.
    pub fn add_remark(&mut self, worded: &WordedEvent, clause: &str) {
        self.tone = self.tone.max(worded.line.tone);
        self.subject = None;
        self.text += &format!("; {clause}");
    }

    /// Adds a death or a taking out, if that is what the event is.
    pub fn add_status(&mut self, presenter: Presenter<'_>, worded: &WordedEvent) {
        if let Event::Status { who, status, in_play } = worded.event {
            self.add(presenter, worded, who, &presenter.status(who, status, in_play));
        }
    }
}

impl<'a> Presenter<'a> {
    /// Oldest first, from what stands, newest first.
    pub(super) fn digest(self, recent: &[TimelineItem]) -> Vec<LogLine> {
        let (worded, mut lines) = self.events_and_other_lines(recent);
        let rolls = Rolls::of(&worded);
        let mut placed = self.single_lines(&worded, &rolls);
        placed
            .extend((0..rolls.all.len()).filter_map(|roll| self.roll_line(&worded, &rolls, roll)));
        placed.sort_by_key(|(place, _)| *place);
        lines.extend(placed.into_iter().map(|(_, line)| line));
        lines.sort_by_key(|line| line.entry);
        lines
    }

    /// Every line, newest first, and before a roll's own lines the one that the digest has for it.
    pub fn searchable(self, recent: &[TimelineItem]) -> Vec<LogLine> {
        let (worded, mut lines) = self.events_and_other_lines(recent);
        let rolls = Rolls::of(&worded);
        let summaries = (0..rolls.all.len()).filter_map(|it| self.roll_line(&worded, &rolls, it));
        lines.extend(summaries.rev().map(|(_, line)| line));
        lines.extend(worded.into_iter().rev().map(|it| it.line));
        lines.sort_by_key(|line| std::cmp::Reverse(line.entry));
        lines
    }

    /// Oldest first.
    fn events_and_other_lines(self, recent: &[TimelineItem]) -> (Vec<WordedEvent>, Vec<LogLine>) {
        let (mut worded, mut lines) = (Vec::new(), Vec::new());
        for item in recent.iter().rev() {
            match item {
                TimelineItem::Entry(entry) => worded.extend(self.worded(entry)),
                other => lines.extend(self.lines(other)),
            }
        }
        (worded, lines)
    }

    /// The line stands where the roll was last played, as it may be settled much later.
    fn roll_line(
        self,
        worded: &[WordedEvent],
        rolls: &Rolls<'_>,
        roll: usize,
    ) -> Option<(usize, LogLine)> {
        let is_ours = |place: &usize| rolls.of_event[*place] == Some(roll);
        let places = || (0..worded.len()).filter(is_ours);
        let close = places().find(|&it| worded[it].event.closes_a_roll());
        let place = places().rfind(|&it| close.is_none_or(|close| it < close)).or(close)?;
        // Give the line the number of the settling entry, so that a rewind to it keeps the roll
        // settled. Not if anything else happened in between.
        let settled = close.filter(|&close| {
            let is_kept = |it: &usize| worded[*it].line.entry <= worded[close].line.entry;
            (place..worded.len()).take_while(is_kept).all(|it| is_ours(&it))
        });
        let Summary { mut text, tone, .. } =
            self.campaign.rules().game().summary(self, &rolls.all[roll])?;
        if rolls.all[roll].iter().any(|it| matches!(it.event, Event::Reopened { .. })) {
            text.insert_str(0, "Reopened: ");
        }
        if rolls.all[roll].iter().any(|it| matches!(it.event, Event::RealDice { .. })) {
            text += " (real dice)";
        }
        let (entry, at) = (worded[settled.unwrap_or(place)].line.entry, worded[place].line.at);
        Some((place, LogLine { entry, at, text, tone, secret: false, mark: None, is_roll: true }))
    }

    /// The lines of all that is no part of a roll, each with its event's place.
    fn single_lines(self, worded: &[WordedEvent], rolls: &Rolls<'_>) -> Vec<(usize, LogLine)> {
        let mut groups: Vec<EventGroup<'_>> = Vec::new();
        let mut being_made = None;
        for (place, it) in worded.iter().enumerate() {
            let is_making = being_made.is_some() && fitted_out(&it.event) == being_made;
            being_made = match it.event {
                Event::Joined { who, .. } => Some(who),
                _ => being_made.filter(|_| is_making),
            };
            if is_making || rolls.of_event[place].is_some() {
                continue;
            }
            let likeness = self.likeness(&it.event);
            let like = groups
                .iter_mut()
                .rev()
                .take_while(|other| {
                    likeness.is_some() && worded[other.first].line.entry == it.line.entry
                })
                .find(|other| {
                    other.likeness == likeness && worded[other.first].line.secret == it.line.secret
                });
            match like {
                Some(like) => like.count += 1,
                None => groups.push(EventGroup { first: place, likeness, count: 1 }),
            }
        }
        let line = |EventGroup { first, likeness, count }| {
            let WordedEvent { event, line, .. } = &worded[first];
            let together = likeness
                .filter(|_| count > 1)
                .and_then(|(stem, _)| self.common(event, |_| format!("{stem} ×{count}").into()));
            let text = match event {
                // The GM has these words in the scene's pane, and a handout has a screen of its
                // own.
                Event::Story(StoryEvent::Read { .. }) if self.is_gm() => return None,
                Event::Story(StoryEvent::HandedOut { .. }) => line.text.lines().next()?.to_owned(),
                _ => together.map_or_else(|| line.text.clone(), |it| it.text),
            };
            Some((first, LogLine { text, ..*line }))
        };
        groups.into_iter().filter_map(line).collect()
    }

    /// The name that a mob shares, and the event as it would be for any one of them.
    fn likeness(self, event: &Event) -> Option<(&'a str, Event)> {
        let anyone = Id(0);
        let (who, like) = match *event {
            Event::Joined { who, role } => (who, Event::Joined { who: anyone, role }),
            Event::Left { who } => (who, Event::Left { who: anyone }),
            Event::Presence { who, presence } => (who, Event::Presence { who: anyone, presence }),
            Event::Hid { who, hidden } => (who, Event::Hid { who: anyone, hidden }),
            Event::Status { who, status, in_play } => {
                (who, Event::Status { who: anyone, status, in_play })
            }
            _ => return None,
        };
        Some((self.stem(who)?, like))
    }
}

/// Whose sheet the event writes on, as making a character does.
fn fitted_out(event: &Event) -> Option<Id> {
    match *event {
        Event::Sheet { who, .. } | Event::PlayerAssigned { who, .. } => Some(who),
        _ => event.engine()?.fitted_out(event),
    }
}
