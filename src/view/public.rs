//! The players' view.
//!
//! Invariant: [`Public::of`] is the only way to make one from a campaign, and it names every field that it takes.
//! A field added to the campaign stays secret until someone adds it here.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{Audience, GameView, GmOnly, Presenter, View};
use crate::{
    history::TimelineItem,
    rules::{Campaign, Character, Game, Profile, Role, Stats, firefly, xx24},
};

/// Lines of the log that players see on their screen.
const LOG_LINES: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Public(View);

impl Public {
    /// `recent` is what stands, newest first.
    pub fn of(campaign: &Campaign, recent: &[TimelineItem]) -> Self {
        let presenter = Presenter::new(campaign, Audience::Players);
        Self(View {
            audience: Audience::Players,
            title: campaign.title.clone(),
            episode: campaign.story.episode.clone(),
            scene: campaign.story.scene.clone(),
            house: campaign.house_rules.clone(),
            safety: campaign.safety.clone(),
            game: match &campaign.game {
                Game::Firefly(table) => GameView::Firefly {
                    bank: table.bank,
                    traits: table.traits.iter().filter(|it| !it.secret).cloned().collect(),
                    turn: presenter.turn(table),
                },
                Game::Xx24(table) => GameView::Xx24 { goal: table.goal.clone() },
            },
            roll: presenter.roll(),
            cast: campaign
                .characters
                .iter()
                .filter(|it| !it.profile.hidden)
                .map(character)
                .collect(),
            clocks: campaign.clocks.iter().filter(|it| !it.secret).cloned().collect(),
            rulings: campaign.rulings.to_vec(),
            log: presenter.last_lines(recent.iter().cloned(), LOG_LINES),
            gm_only: GmOnly::default(),
        })
    }

    pub fn into_view(self) -> View {
        self.0
    }
}

impl Deref for Public {
    type Target = View;
    fn deref(&self) -> &View {
        &self.0
    }
}

/// The players' own sheets whole; of anyone else, the name, the status and what ails them.
fn character(character: &Character) -> Character {
    let Profile { name, role, player, presence, status, .. } = character.profile.clone();
    let profile =
        Profile { name, role, player, presence, status, hidden: false, alias: None, notes: None };
    let stats = match &character.stats {
        stats if role.is_open() => stats.clone(),
        Stats::Firefly { sheet, standing } => Stats::Firefly {
            // An extra is its die, and stands in plain sight.
            sheet: firefly::Sheet {
                die: sheet.die.filter(|_| role == Role::Extra),
                mob: sheet.mob,
                ..Default::default()
            },
            standing: firefly::Standing {
                complications: standing.complications.clone(),
                ..Default::default()
            },
        },
        Stats::Xx24 { standing, .. } => Stats::Xx24 {
            sheet: xx24::Sheet::default(),
            standing: xx24::Standing {
                hindrances: standing.hindrances.clone(),
                ..Default::default()
            },
        },
    };
    Character { id: character.id, profile, stats }
}
