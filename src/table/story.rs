//! Episodes and sessions, and the events of the story's frame.

use super::{
    Campaign, Episode, Event, Name, Refusal, Result, StoryEvent, Text, Transaction, scenes,
};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Campaign,
    Episode,
    Scene,
}
