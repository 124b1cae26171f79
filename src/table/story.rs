//! Episodes and sessions, and the events of the story's frame.

use serde::{Deserialize, Serialize};

use super::{
    Campaign, Episode, Event, Heading, Id, Mark, Name, Picture, Refusal, Result, Text, Transaction,
    is_default, scenes,
};

/// What happens between scenes, and to what is written in them. The journal stores these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum StoryEvent {
    /// These have gone to the scene that has just begun.
    Split {
        who: Vec<Id>,
    },
    Cut {
        title: Name,
    },
    Moved {
        who: Id,
        title: Name,
    },
    /// No player's character is left in it.
    Ended {
        title: Name,
    },
    /// A scene's text to read aloud.
    Read {
        mark: Mark,
        text: Text,
    },
    Found {
        mark: Mark,
        text: Text,
    },
    Unfound {
        text: Text,
    },
    Wrote {
        title: Name,
    },
    HandedOut {
        mark: Mark,
        title: Name,
        text: Option<Text>,
        #[serde(default, skip_serializing_if = "is_default")]
        picture: Option<Picture>,
    },
    /// A scene's picture is shown.
    Pictured {
        mark: Mark,
        picture: Picture,
    },
    TookDown,
    Wrapped {
        title: Name,
    },
}

impl From<StoryEvent> for Event {
    fn from(event: StoryEvent) -> Self {
        Self::Story(event)
    }
}

pub(super) fn episode(campaign: &mut Campaign, tx: &mut Transaction<'_>, title: Name) -> Result {
    scenes::end_all(campaign, tx)?;
    let finished = campaign.story.episode.take();
    let number = finished.as_ref().map_or(1, |episode| episode.number.saturating_add(1));
    let is_wrapped = std::mem::take(&mut campaign.story.is_wrapped);
    campaign.story.episode = Some(Episode { number, title: title.clone() });
    tx.log(Event::Episode { number, title });
    let game = campaign.rules().game();
    if let Some(finished) = finished.filter(|_| !is_wrapped) {
        game.wrap_episode(campaign, tx, &finished.title);
    }
    game.begin_episode(campaign, tx);
    Ok(())
}

pub(super) fn wrap(campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
    let title = campaign.story.episode.as_ref().ok_or(Refusal::NotBegun)?.title.clone();
    if std::mem::replace(&mut campaign.story.is_wrapped, true) {
        return Err(Refusal::Already("wrapped up"));
    }
    campaign.rules().game().wrap_episode(campaign, tx, &title);
    tx.log(StoryEvent::Wrapped { title });
    Ok(())
}

pub(super) fn session(campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
    tx.log(Event::Session);
    campaign.rules().game().begin_session(campaign, tx)
}

pub(super) fn retitle(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    heading: Heading,
    title: Name,
) -> Result {
    let current = match heading {
        Heading::Campaign => Some(&mut campaign.title),
        Heading::Episode => campaign.story.episode.as_mut().map(|episode| &mut episode.title),
        Heading::Scene => campaign.story.scene.as_mut(),
    };
    *current.ok_or(Refusal::NotBegun)? = title.clone();
    tx.log(Event::Retitled { title });
    Ok(())
}

pub(super) fn next_time(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    text: Option<Text>,
) -> Result {
    campaign.story.next_time.clone_from(&text);
    tx.log(Event::NextTime { text });
    Ok(())
}
