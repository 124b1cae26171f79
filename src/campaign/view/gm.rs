//! The GM's view: everything.

use std::collections::HashMap;

use super::{Audience, GmOnly, Presenter, Script, StoryView, View, Wait};
use crate::{
    campaign::history::TimelineItem,
    table::{Campaign, fold, tables::TableDice},
};

impl View {
    /// `recent` is what stands, newest first; `played` is the seconds of play so far.
    pub fn gm(campaign: &Campaign, recent: &[TimelineItem], played: u64) -> Self {
        let presenter = Presenter::new(campaign, Audience::Gm);
        let tables = campaign
            .tables
            .iter()
            .map(|it| (it.id, it.name.clone(), TableDice::of(it.dice, &it.rows)));
        Self {
            audience: Audience::Gm,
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
            controls: presenter.controls(),
            roll: presenter.roll(),
            cast: campaign.characters.clone(),
            trackers: presenter.trackers(),
            rulings: campaign.rulings.to_vec(),
            log: presenter.digest(recent),
            invitation: None,
            asks_to_rewind: false,
            gm_only: GmOnly {
                next_time: campaign.story.next_time.clone(),
                twist: campaign.rules().game().goal_twist(campaign),
                plans: campaign.plans.to_vec(),
                script: Script::of(campaign),
                pages: campaign.pages.clone(),
                sources: campaign.sources.clone(),
                changed_files: Vec::new(),
                played,
                tables: tables.collect(),
                spotlight: spotlight(campaign, played),
                opted_out: campaign.spotlight.opted_out.iter().copied().collect(),
            },
        }
    }
}

/// A player with several characters has waited since the latest moment of any of them.
fn spotlight(campaign: &Campaign, played: u64) -> Vec<Wait> {
    // For each player, their latest moment and whether they have opted out.
    let mut players = HashMap::<String, (u64, bool)>::new();
    for character in campaign.characters.iter().filter(|it| it.is_player()) {
        let (last, opted_out) = players.entry(fold(character.player_name())).or_default();
        *last = campaign.spotlight.last.get(&character.id).map_or(*last, |&it| it.max(*last));
        *opted_out |= campaign.spotlight.opted_out.contains(&character.id);
    }
    let waits = campaign.characters.iter().filter(|it| it.is_playing()).filter_map(|character| {
        let (last, _) =
            players.remove(&fold(character.player_name())).filter(|(_, opted_out)| !opted_out)?;
        Some(Wait {
            player: character.player_name().clone(),
            who: character.id,
            seconds: played.saturating_sub(last),
        })
    });
    let mut waits: Vec<Wait> = waits.collect();
    waits.sort_by_key(|wait| std::cmp::Reverse(wait.seconds));
    waits
}
