//! The recap, in a shape that Markdown, the page and "Previously" share.

use jiff::{Timestamp, civil::Date};

use super::{
    Scope, Source,
    narrator::narrate,
    newcomers::Introductions,
    story::{self, Cuts, Opening},
    telling::{Beat, Block},
};
use crate::{
    campaign::{
        history::TimelineItem,
        view::{Terms, Tone, View, WordedEvent, list, sheet},
    },
    table::{Character, Event, Gauge, Role, Status},
};

pub struct Recap {
    pub title: String,
    /// The game, the dates and whom it is for.
    pub byline: String,
    pub cast: Vec<String>,
    pub blocks: Vec<Block>,
}

/// One stretch of a scene, under whatever headings it needs.
pub struct Chapter {
    pub blocks: Vec<Block>,
    pub opens_a_sitting: bool,
    /// When its first and its last thing happened.
    played: Vec<Timestamp>,
}

pub fn of(source: &Source<'_>, scope: Scope, items: impl Iterator<Item = TimelineItem>) -> Recap {
    let (view, chapters) = (&source.view, chapters(source, scope, Cuts::Scenes, items));
    let byline = byline(source, &chapters);
    let mut blocks: Vec<Block> = chapters.into_iter().flat_map(|it| it.blocks).collect();
    if blocks.is_empty() {
        blocks.push(Block::Aside("Nothing has happened yet.".to_owned()));
    }
    // How things stand now says nothing about the end of an earlier episode.
    let latest = view.episode.as_ref().map_or(0, |it| it.number);
    let is_current = !matches!(scope, Scope::Episode(wanted) if wanted < latest);
    blocks.extend(loose_ends(view).filter(|_| is_current).into_iter().flatten());
    let cast = view
        .cast
        .iter()
        .filter(|it| is_current && it.is_player())
        .map(|character| billing(character, source.view.terms()))
        .collect();
    Recap { title: view.title.to_string(), byline, cast, blocks }
}

pub fn chapters(
    source: &Source<'_>,
    scope: Scope,
    cuts: Cuts,
    items: impl Iterator<Item = TimelineItem>,
) -> Vec<Chapter> {
    let mut is_from_the_start = scope == Scope::Episode(1);
    let scenes = story::scenes(source, scope, cuts, items, |events: &[WordedEvent]| {
        is_from_the_start |= events.iter().any(|it| it.event == Event::Began);
        let mut times =
            events.iter().filter(|it| it.line.tone > Tone::Bookkeeping).map(|it| it.line.at);
        let played = times.next().into_iter().chain(times.next_back()).collect();
        (narrate(source.presenter, events), played)
    });
    let has_scenes = scenes.iter().any(|it| it.title.is_some());
    let mut introductions = Introductions::new(source, !is_from_the_start);
    let (mut chapters, mut episode, mut heading) = (Vec::new(), None, None);
    for scene in scenes {
        let (mut narrated, played) = scene.content;
        introductions.make(&mut narrated, scene.title.is_some() || !has_scenes);
        if scene.has_gap {
            narrated
                .insert(0, Block::Aside("Part of this was lost to a damaged journal.".to_owned()));
        }
        let (mut blocks, opens_a_sitting) = (Vec::new(), scene.opening == Opening::Sitting);
        if opens_a_sitting {
            (episode, heading) = (None, None);
        }
        // A scene gets no heading if nothing happened in it and it did not start here.
        if scene.opening == Opening::Start || !narrated.is_empty() {
            if scene.episode != episode {
                episode = scene.episode;
                let titled =
                    episode.iter().map(|it| format!("Episode {}: {}", it.number, it.title));
                blocks.extend(titled.map(Block::Episode));
            }
            let title = scene.title.as_ref().and_then(|title| match scene.opening {
                Opening::Cut if heading.as_ref() == Some(title) => None,
                Opening::Cut => Some(format!("Back to {title}")),
                Opening::Start | Opening::Sitting => Some(title.to_string()),
            });
            blocks.extend(title.map(Block::Scene));
            heading = scene.title;
        }
        blocks.extend(narrated);
        chapters.push(Chapter { blocks, opens_a_sitting, played });
    }
    chapters
}

pub fn byline(source: &Source<'_>, chapters: &[Chapter]) -> String {
    let played = || chapters.iter().flat_map(|it| &it.played);
    let date = |at: &Timestamp| source.zone.to_datetime(*at).date();
    let dates = played().min().map(date).zip(played().max().map(date)).map(dates);
    let audience = (!source.view.is_public()).then(|| "the GM's copy, with secrets".to_owned());
    let parts = [source.view.rules.title().to_owned()].into_iter().chain(dates).chain(audience);
    parts.collect::<Vec<_>>().join(" · ")
}

fn dates((first, last): (Date, Date)) -> String {
    let day = |date: Date| date.strftime("%-d %B %Y").to_string();
    if first == last { day(first) } else { format!("{} to {}", day(first), day(last)) }
}

/// "Odile (Mo)".
fn billing(character: &Character, terms: &Terms) -> String {
    let player = character.profile.player.as_deref();
    match player
        .into_iter()
        .chain(sheet::condition(character, terms).filter(|_| character.is_gone()))
        .collect::<Vec<_>>()
    {
        about if about.is_empty() => character.name().to_string(),
        about => format!("{} ({})", character.name(), about.join(", ")),
    }
}

/// What the next sitting picks up.
pub fn loose_ends(view: &View) -> Option<[Block; 2]> {
    let mut threads = Vec::new();
    if let Some(goal) = &view.goal {
        threads.push(Beat::new(format!("The team's goal: {goal}")));
    }
    for clock in view.trackers.iter().filter(|it| it.is_running_clock()) {
        let text = format!("The clock is ticking: {} ({})", clock.name, clock.spoken_reading());
        threads.push(Beat { secret: clock.secret, ..Beat::new(text) });
    }
    for pool in view.trackers.iter() {
        if matches!(&pool.gauge, Gauge::Pool(dice) if !dice.is_empty()) {
            let text = format!("{} stands at {}", pool.name, pool.reading());
            threads.push(Beat { secret: pool.secret, ..Beat::new(text) });
        }
    }
    let is_in_story =
        |it: &&Character| matches!(it.role(), Role::Player | Role::Ship) || it.is_present();
    for character in
        view.cast.iter().filter(is_in_story).filter(|it| it.profile.status != Status::Dead)
    {
        let troubles: Vec<String> = sheet::harms(character)
            .filter(|it| it.state != sheet::LineState::Passing)
            .map(|it| match (it.name.split_once(": "), it.noun) {
                (Some((harm, words)), _) => format!("{harm} ({words})"),
                (None, Some(noun)) => format!("{} {noun}", it.name),
                (None, None) => it.name.to_string(),
            })
            .collect();
        if !troubles.is_empty() {
            let text = format!("Still troubling {}: {}", character.name(), list(&troubles));
            threads.push(Beat { secret: character.profile.hidden, ..Beat::new(text) });
        }
    }
    let next_time = view.gm_only.next_time.iter().map(|text| format!("For next time: {text}"));
    threads.extend(next_time.map(|text| Beat { secret: true, ..Beat::new(text) }));
    let heading = Block::Episode("Where things stand".to_owned());
    (!threads.is_empty()).then_some([heading, Block::Beats(threads)])
}
