//! The players' view.
//!
//! Invariant: [`Public::reusing`] is the only way to make one from a campaign, and it names every
//! field that it takes. A field added to the campaign or to a profile stays secret until someone
//! adds it here. What it takes whole, such as a player's sheet, is public with all its fields.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{Audience, Controls, GmOnly, Presenter, StoryView, View, namesakes::Namesakes};
use crate::{
    campaign::history::TimelineItem,
    table::{Campaign, Cast, Character, Profile},
};

/// Lines of the log that players see on their screen.
const LOG_LINES: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Public(View);

/// The characters as players last saw them, and what those were made from.
#[derive(Default)]
pub struct PublicCast {
    source: Cast,
    shown: Cast,
}

impl Public {
    /// `recent` is what stands, newest first.
    pub fn of(campaign: &Campaign, recent: &[TimelineItem]) -> Self {
        Self::reusing(&mut PublicCast::default(), campaign, recent)
    }

    /// The same, for less work if `cast` has been used for nearly the same campaign.
    pub fn reusing(cast: &mut PublicCast, campaign: &Campaign, recent: &[TimelineItem]) -> Self {
        let presenter = Presenter::new(campaign, Audience::Players);
        let mut log = presenter.digest(recent);
        log.drain(..log.len().saturating_sub(LOG_LINES));
        Self(View {
            audience: Audience::Players,
            title: campaign.title.clone(),
            episode: campaign.story.episode.clone(),
            scene: campaign.story.scene.clone(),
            story: StoryView::of(campaign),
            house: campaign.house_rules.clone(),
            safety: campaign.safety.clone(),
            rules: campaign.rules(),
            currency: campaign.rules().game().currency(campaign.packs()),
            bank: campaign.rules().game().bank(campaign),
            scene_traits: presenter.scene_traits(),
            turn: presenter.turn(),
            timed: campaign.rules().game().countdown(campaign),
            goal: campaign.rules().game().team_goal(campaign),
            controls: Controls::default(),
            roll: presenter.roll(),
            cast: cast.of(campaign),
            trackers: presenter.trackers(),
            rulings: campaign.rulings.to_vec(),
            log,
            invitation: None,
            asks_to_rewind: false,
            gm_only: GmOnly::default(),
        })
    }

    /// For the players' file, which keeps the cast apart from the rest.
    pub(crate) fn with_cast(self, cast: Cast) -> Self {
        Self(View { cast, ..self.0 })
    }

    pub fn with_seats(self, invitation: Option<String>, asks_to_rewind: bool) -> Self {
        Self(View { invitation, asks_to_rewind, ..self.0 })
    }

    /// For a screen that the GM works while the players look on.
    pub fn with_controls(self, campaign: &Campaign) -> View {
        let gm_only = GmOnly { script: (&self.story).into(), ..GmOnly::default() };
        View { controls: Presenter::new(campaign, Audience::Players).controls(), gm_only, ..self.0 }
    }
}

impl PublicCast {
    fn of(&mut self, campaign: &Campaign) -> Cast {
        let (cast, namesakes) = (&campaign.characters, Namesakes::of(campaign));
        let is_seen = |id| cast.get(id).is_some_and(|it| !it.profile.hidden);
        let unseen: Vec<_> = self.shown.iter().map(|it| it.id).filter(|&id| !is_seen(id)).collect();
        unseen.into_iter().for_each(|id| drop(self.shown.take(id)));
        for it in cast.iter().filter(|it| !it.profile.hidden) {
            // A namesake's number depends on who else is in sight.
            let is_named_alike =
                |shown: &Character| *shown.name() == namesakes.public_name(it.name());
            if !(self.source.shares(it) && self.shown.get(it.id).is_some_and(is_named_alike)) {
                self.shown.put(character(it, &namesakes));
            }
        }
        self.source = cast.clone();
        self.shown.clone()
    }
}

impl Deref for Public {
    type Target = View;
    fn deref(&self) -> &View {
        &self.0
    }
}

/// The players' own sheets whole; of anyone else, the name, the status and what ails them.
fn character(character: &Character, namesakes: &Namesakes) -> Character {
    let Profile { name, role, player, presence, waits_in, status, reopened, .. } =
        character.profile.clone();
    let name = namesakes.public_name(&name);
    let profile = Profile {
        name,
        role,
        player,
        presence,
        waits_in,
        status,
        reopened,
        hidden: false,
        alias: None,
        notes: None,
    };
    let stats = if role.is_open() {
        character.stats.without_secrets()
    } else {
        character.stats.engine().public_stats(character)
    };
    Character { id: character.id, profile, stats }
}
