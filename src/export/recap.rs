//! The recap, in a shape that Markdown and the page share.

use jiff::{Timestamp, civil::Date};

use super::{
    Scope, Source,
    narrator::{Beat, narrate},
    story,
};
use crate::{
    history::TimelineItem,
    rules::{Character, Role, Status},
    view::{Told, Tone, View, list, sheet},
};

pub struct Recap {
    pub title: String,
    /// The game, the dates and whom it is for.
    pub byline: String,
    pub cast: Vec<String>,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Episode(String),
    Scene(String),
    /// A remark in the recap's own voice, such as what a scene is like.
    Aside(String),
    /// The table's own words.
    Note {
        text: String,
        secret: bool,
    },
    Beats(Vec<Beat>),
}

pub fn of(source: &Source<'_>, scope: Scope, item: impl Iterator<Item = TimelineItem>) -> Recap {
    let mut played: Vec<Timestamp> = Vec::new();
    let scenes = story::scenes(source, scope, item, |told: &[Told]| {
        let times =
            || told.iter().filter(|it| it.line.tone > Tone::Bookkeeping).map(|it| it.line.at);
        played.extend(times().next().into_iter().chain(times().next_back()));
        narrate(source.presenter, told)
    });
    let (mut blocks, mut episode) = (Vec::new(), None);
    for scene in scenes {
        if scene.episode != episode {
            episode = scene.episode;
            blocks.extend(
                episode
                    .iter()
                    .map(|it| Block::Episode(format!("Episode {}: {}", it.number, it.title))),
            );
        }
        blocks.extend(scene.title.map(|title| Block::Scene(title.to_string())));
        blocks.extend(
            scene
                .has_gap
                .then(|| Block::Aside("Part of this was lost to a damaged journal.".to_owned())),
        );
        blocks.extend(scene.content);
    }
    let view = &source.view;
    if blocks.is_empty() {
        blocks.push(Block::Aside("Nothing has happened yet.".to_owned()));
    }
    // How things stand now says nothing about the end of an earlier episode.
    let is_current = !matches!(scope, Scope::Episode(wanted) if view.episode.as_ref().is_some_and(|it| it.number > wanted));
    let threads = if is_current { loose_ends(view) } else { Vec::new() };
    if !threads.is_empty() {
        blocks.extend([Block::Episode("Where things stand".to_owned()), Block::Beats(threads)]);
    }
    let date = |at: &Timestamp| source.zone.to_datetime(*at).date();
    let dates = played.iter().min().map(date).zip(played.iter().max().map(date)).map(dates);
    let audience = (!view.is_public()).then(|| "the GM's copy, with secrets".to_owned());
    let byline: Vec<String> =
        [view.rules.title().to_owned()].into_iter().chain(dates).chain(audience).collect();
    let cast = view.cast.iter().filter(|it| is_current && it.is_player()).map(billing).collect();
    Recap { title: view.title.to_string(), byline: byline.join(" · "), cast, blocks }
}

fn dates((first, last): (Date, Date)) -> String {
    let day = |date: Date| date.strftime("%-d %B %Y").to_string();
    if first == last { day(first) } else { format!("{} to {}", day(first), day(last)) }
}

/// "Odile (Mo)".
fn billing(character: &Character) -> String {
    let is_gone = character.profile.status == Status::Dead
        || character.profile.presence == crate::rules::Presence::Retired;
    let player = character.profile.player.as_deref();
    match player
        .into_iter()
        .chain(sheet::condition(character).filter(|_| is_gone))
        .collect::<Vec<_>>()
    {
        about if about.is_empty() => character.name().to_string(),
        about => format!("{} ({})", character.name(), about.join(", ")),
    }
}

/// What the next sitting picks up.
fn loose_ends(view: &View) -> Vec<Beat> {
    let mut threads = Vec::new();
    if let Some(goal) = &view.goal {
        threads.push(Beat::new(format!("The team's goal: {goal}")));
    }
    for clock in view.clocks.iter().filter(|clock| clock.filled < clock.segments) {
        let text = format!("Clock: {} ({} of {})", clock.name, clock.filled, clock.segments);
        threads.push(Beat { secret: clock.secret, ..Beat::new(text) });
    }
    let is_in_story =
        |it: &&Character| matches!(it.role(), Role::Player | Role::Ship) || it.is_here();
    for character in
        view.cast.iter().filter(is_in_story).filter(|it| it.profile.status != Status::Dead)
    {
        let troubles: Vec<String> = sheet::harms(character)
            .filter(|it| it.state != sheet::LineState::Passing)
            .map(|it| it.brief())
            .collect();
        if !troubles.is_empty() {
            let text = format!("{} still has {}", character.name(), list(&troubles));
            threads.push(Beat { secret: character.profile.hidden, ..Beat::new(text) });
        }
    }
    let next_time = view.gm_only.next_time.iter().map(|text| format!("For next time: {text}"));
    threads.extend(next_time.map(|text| Beat { secret: true, ..Beat::new(text) }));
    threads
}
