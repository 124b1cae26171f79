//! History cut into episodes and scenes.
//!
//! Invariant: only events that the audience may read get past here.

use jiff::Timestamp;

use super::{Scope, Source};
use crate::{
    history::{Change, Entry, SITTING_GAP, TimelineItem},
    rules::{Episode, Event, Name},
    view::{Told, Tone},
};

/// One scene, or what happened in an episode before its first.
pub struct Scene<T> {
    pub episode: Option<Episode>,
    pub title: Option<Name>,
    /// Part of it was lost to damage.
    pub has_gap: bool,
    pub content: T,
}

/// The scenes in scope, oldest first. Each is handed to `tell` as soon as it is whole, so only what
/// that makes of it stays in memory.
pub fn scenes<T>(
    source: &Source<'_>,
    scope: Scope,
    item: impl Iterator<Item = TimelineItem>,
    mut tell: impl FnMut(&[Told]) -> T,
) -> Vec<Scene<T>> {
    let mut scenes = Vec::new();
    // Going backwards, the titles are known as they finally stood, however often they were changed.
    let (episode, title) = (source.view.episode.clone(), source.view.scene.clone());
    let mut now = Scene { episode, title, has_gap: false, content: Vec::new() };
    let mut close = |Scene { episode, title, has_gap, mut content }: Scene<Vec<Told>>| {
        let number = episode.as_ref().map(|episode| episode.number);
        if !matches!(scope, Scope::Episode(wanted) if Some(wanted) != number) {
            content.reverse();
            scenes.push(Scene { episode, title, has_gap, content: tell(&content) });
        }
    };
    let mut sitting = Sitting::default();
    for item in item {
        let TimelineItem::Entry(entry) = item else {
            now.has_gap |= matches!(item, TimelineItem::Damaged(_));
            continue;
        };
        let is_over = match scope {
            Scope::Campaign => false,
            Scope::Episode(wanted) => {
                now.episode.as_ref().is_none_or(|episode| episode.number < wanted)
            }
            Scope::LastSitting => sitting.begins_after(&entry),
        };
        if is_over {
            break;
        }
        for event in entry.events.iter().rev() {
            let Some(told) = source.presenter.told(&entry, event) else { continue };
            sitting.has_play |=
                told.line.tone > Tone::Bookkeeping && !matches!(event, Event::Joined { .. });
            if event.starts_scene() {
                let earlier = before(&entry, event, &mut now);
                close(std::mem::replace(&mut now, earlier));
            } else {
                now.content.push(told);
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

/// The scene that this event ended. Where the records of titles do not reach, as in a campaign's
/// first entry or after damage, the event itself says which scene or episode `now` is.
fn before(entry: &Entry, event: &Event, now: &mut Scene<Vec<Told>>) -> Scene<Vec<Told>> {
    let story = entry.changes.iter().find_map(Change::story_before);
    let mut episode = now.episode.clone();
    match event {
        Event::Episode { number, title } => {
            let known = now.episode.take().filter(|episode| episode.number == *number);
            (now.episode, now.title) =
                (known.or(Some(Episode { number: *number, title: title.clone() })), None);
            episode = story.and_then(|story| story.episode.clone());
        }
        Event::Scene { title } if now.title.is_none() || now.has_gap => {
            now.title = Some(title.clone())
        }
        _ => {}
    }
    Scene {
        episode,
        title: story.and_then(|story| story.scene.clone()),
        has_gap: false,
        content: Vec::new(),
    }
}

/// An evening of writing sheets is not the last sitting, so one counts only once it has some play
/// in it.
#[derive(Default)]
struct Sitting {
    earliest: Option<Timestamp>,
    has_play: bool,
}

impl Sitting {
    fn begins_after(&mut self, entry: &Entry) -> bool {
        let later = self.earliest.replace(entry.at);
        self.has_play
            && later.is_some_and(|later| later.as_second() - entry.at.as_second() >= SITTING_GAP)
    }
}
