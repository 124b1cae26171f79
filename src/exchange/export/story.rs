//! History cut into episodes and scenes.
//!
//! Invariant: only events that the audience may read get past here.

use jiff::Timestamp;

use super::{Scope, Source};
use crate::{
    campaign::{
        history::{Change, Entry, SITTING_GAP, TimelineItem},
        view::{Tone, WordedEvent},
    },
    table::{Episode, Event, Name, StoryEvent},
};

/// One stretch of a scene, or what happened in an episode before its first.
pub struct Scene<T> {
    pub episode: Option<Episode>,
    pub title: Option<Name>,
    pub opening: Opening,
    /// Part of it was lost to damage.
    pub has_gap: bool,
    pub content: T,
}

/// How a stretch of a scene begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// With the scene itself, or with as much of it as is in scope.
    Start,
    /// With a cut back to it.
    Cut,
    Sitting,
}

/// Where history is cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cuts {
    Scenes,
    /// Between sittings too.
    Sittings,
}

/// The scenes in scope, oldest first. Each is handed to `tell` as soon as it is whole, so only what
/// that makes of it stays in memory.
pub fn scenes<T>(
    source: &Source<'_>,
    scope: Scope,
    cuts: Cuts,
    items: impl Iterator<Item = TimelineItem>,
    mut tell: impl FnMut(&[WordedEvent]) -> T,
) -> Vec<Scene<T>> {
    let mut scenes = Vec::new();
    // Going backwards, the titles are known as they finally stood, however often they were changed.
    let mut now = Scene::new(source.view.episode.clone(), source.view.scene.clone());
    let mut close =
        |Scene { episode, title, opening, has_gap, mut content }: Scene<Vec<WordedEvent>>| {
            let number = episode.as_ref().map(|episode| episode.number);
            if !matches!(scope, Scope::Episode(wanted) if Some(wanted) != number) {
                content.reverse();
                scenes.push(Scene { episode, title, opening, has_gap, content: tell(&content) });
            }
        };
    let (mut sitting, mut reopened) = (Sitting::default(), ReopenedRolls::default());
    for item in items {
        let TimelineItem::Entry(entry) = item else {
            now.has_gap |= matches!(item, TimelineItem::Damaged(_));
            continue;
        };
        let is_earlier_sitting = sitting.begins_after(&entry);
        let is_over = match scope {
            Scope::Campaign => false,
            Scope::Episode(wanted) => {
                now.episode.as_ref().is_none_or(|episode| episode.number < wanted)
            }
            Scope::LastSitting => is_earlier_sitting,
        };
        if is_over {
            break;
        }
        if cuts == Cuts::Sittings && (is_earlier_sitting || sitting.is_announced) {
            let earlier = Scene::new(now.episode.clone(), now.title.clone());
            close(Scene { opening: Opening::Sitting, ..std::mem::replace(&mut now, earlier) });
            (sitting.has_play, sitting.is_announced) = (false, false);
        }
        reopened.put_back(&entry, &mut now.content);
        for worded in source.presenter.worded(&entry).rev() {
            let event = &worded.event;
            sitting.has_play |=
                worded.line.tone > Tone::Bookkeeping && !matches!(event, Event::Joined { .. });
            sitting.is_announced |= *event == Event::Session;
            if event.starts_scene() {
                let earlier = before(&entry, event, &mut now);
                close(std::mem::replace(&mut now, earlier));
            } else {
                now.content.push(worded);
                reopened.lift(&mut now.content);
            }
        }
    }
    // The scene before the first one of a sitting was not played in it.
    if !now.content.is_empty() || now.has_gap {
        close(now);
    }
    scenes.reverse();
    scenes
}

impl Scene<Vec<WordedEvent>> {
    fn new(episode: Option<Episode>, title: Option<Name>) -> Self {
        Self { episode, title, opening: Opening::Start, has_gap: false, content: Vec::new() }
    }
}

/// The scene that this event ended. Where the records of titles do not reach, as in a campaign's
/// first entry or after damage, the event itself says which scene or episode `now` is.
fn before(
    entry: &Entry,
    event: &Event,
    now: &mut Scene<Vec<WordedEvent>>,
) -> Scene<Vec<WordedEvent>> {
    let story = entry.changes.iter().find_map(Change::story_before);
    let mut episode = now.episode.clone();
    match event {
        Event::Episode { number, title } => {
            let known = now.episode.take().filter(|episode| episode.number == *number);
            (now.episode, now.title) =
                (known.or(Some(Episode { number: *number, title: title.clone() })), None);
            episode = story.and_then(|story| story.episode.clone());
        }
        Event::Scene { title } | Event::Story(StoryEvent::Cut { title })
            if now.title.is_none() || now.has_gap =>
        {
            now.title = Some(title.clone())
        }
        _ => {}
    }
    if matches!(event, Event::Story(StoryEvent::Cut { .. })) {
        now.opening = Opening::Cut;
    }
    Scene::new(episode, story.and_then(|story| story.scene.clone()))
}

/// Rolls that were opened again, on their way back to where they were first played: each with that
/// entry, and its events newest first.
#[derive(Default)]
struct ReopenedRolls(Vec<(u64, Vec<WordedEvent>)>);

impl ReopenedRolls {
    /// Takes a settled roll out of `content`, which is newest first, if its oldest event reopens
    /// one.
    fn lift(&mut self, content: &mut Vec<WordedEvent>) {
        let Some(&WordedEvent { event: Event::Reopened { entry }, roll, .. }) = content.last()
        else {
            return;
        };
        if content.iter().any(|it| it.roll == roll && it.event.closes_a_roll()) {
            self.0.push((entry, content.extract_if(.., |it| it.roll == roll).collect()));
        }
    }

    fn put_back(&mut self, entry: &Entry, content: &mut Vec<WordedEvent>) {
        for (_, mut roll) in self.0.extract_if(.., |(first, _)| *first >= entry.number) {
            roll.iter_mut().for_each(|it| (it.line.entry, it.line.at) = (entry.number, entry.at));
            content.extend(roll);
        }
    }
}

/// An evening of writing sheets is not a sitting, so one counts only once it has some play in it.
#[derive(Default)]
struct Sitting {
    earliest: Option<Timestamp>,
    has_play: bool,
    /// The GM has said that a session begins with it.
    is_announced: bool,
}

impl Sitting {
    fn begins_after(&mut self, entry: &Entry) -> bool {
        let later = self.earliest.replace(entry.at);
        self.has_play
            && later.is_some_and(|later| later.as_second() - entry.at.as_second() >= SITTING_GAP)
    }
}
