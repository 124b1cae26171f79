//! The GM's view: everything.

use super::{Audience, GameView, GmOnly, Presenter, View, Wait};
use crate::{
    history::TimelineItem,
    rules::{Campaign, Game},
};

impl View {
    /// `recent` is what stands, newest first; `played` is the seconds of play so far.
    pub fn gm(campaign: &Campaign, recent: &[TimelineItem], played: u64) -> Self {
        let presenter = Presenter::new(campaign, Audience::Gm);
        let tables = campaign
            .tables
            .iter()
            .map(|it| (it.id, it.name.clone(), it.rows.last().map_or(0, |row| row.to)));
        Self {
            audience: Audience::Gm,
            title: campaign.title.clone(),
            episode: campaign.story.episode.clone(),
            scene: campaign.story.scene.clone(),
            house: campaign.house_rules.clone(),
            safety: campaign.safety.clone(),
            game: match &campaign.game {
                Game::Firefly(table) => GameView::Firefly {
                    bank: table.bank,
                    traits: table.traits.to_vec(),
                    turn: presenter.turn(table),
                },
                Game::Xx24(table) => GameView::Xx24 { goal: table.goal.clone() },
            },
            roll: presenter.roll(),
            cast: campaign.characters.clone(),
            clocks: campaign.clocks.to_vec(),
            rulings: campaign.rulings.to_vec(),
            log: presenter.log(recent.iter().cloned()),
            gm_only: GmOnly {
                next_time: campaign.story.next_time.clone(),
                plans: campaign.plans.to_vec(),
                tables: tables.collect(),
                spotlight: spotlight(campaign, played),
                opted_out: campaign.spotlight.opted_out.iter().copied().collect(),
            },
        }
    }
}

/// A player with several characters has waited since the latest moment of any of them.
fn spotlight(campaign: &Campaign, played: u64) -> Vec<Wait> {
    let mut waits: Vec<Wait> = Vec::new();
    for character in campaign.characters.at_table() {
        let theirs = || {
            campaign.characters.iter().filter(|it| it.is_player() && it.seat().is(character.seat()))
        };
        let listed = waits.iter().any(|wait| wait.seat.is(character.seat()));
        if listed || theirs().any(|it| campaign.spotlight.opted_out.contains(&it.id)) {
            continue;
        }
        let last = theirs()
            .filter_map(|it| campaign.spotlight.last.get(&it.id))
            .max()
            .copied()
            .unwrap_or(0);
        waits.push(Wait {
            seat: character.seat().clone(),
            who: character.id,
            seconds: played.saturating_sub(last),
        });
    }
    waits.sort_by_key(|wait| std::cmp::Reverse(wait.seconds));
    waits
}
