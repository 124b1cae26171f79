//! "Previously": the last sitting's recap, short enough to read out, and without its dice.
//!
//! Invariant: it only picks from the recap, so the two tell the same story.

use unicode_segmentation::UnicodeSegmentation;

use super::{
    Scope, Source, recap,
    story::Cuts,
    telling::{Beat, Block},
};
use crate::campaign::history::TimelineItem;

/// The most lines, without the headings over them.
const LINES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recollection {
    pub text: String,
    pub secret: bool,
    /// It names the episode or the scene of what follows.
    pub is_title: bool,
}

/// What is dropped first comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Key,
    /// The table's own words.
    Written,
    Title,
    Episode,
}

impl Source<'_> {
    pub fn previously(&self, items: impl Iterator<Item = TimelineItem>) -> Vec<Recollection> {
        let chapters = recap::chapters(self, Scope::LastSitting, Cuts::Scenes, items);
        let all: Vec<_> = chapters.into_iter().flat_map(|it| it.blocks).flat_map(lines).collect();
        let mut places: Vec<usize> = (0..all.len()).rev().collect();
        places.sort_by_key(|&place| std::cmp::Reverse(all[place].0.min(Weight::Title)));
        let (titles, told): (Vec<usize>, Vec<usize>) =
            places.into_iter().partition(|&place| all[place].0 >= Weight::Title);
        let mut kept: Vec<usize> = told.into_iter().take(LINES).collect();
        // Each line keeps the title that it stands under, and the last says where play stopped.
        let over = |line: &usize| titles.iter().copied().find(|title| title < line);
        let needed: Vec<usize> = kept.iter().filter_map(over).collect();
        let episodes = titles.iter().copied().filter(|&it| all[it].0 == Weight::Episode);
        kept.extend(needed.into_iter().chain(episodes).chain(titles.first().copied()));
        let lines = all.into_iter().enumerate().filter(|(place, _)| kept.contains(place));
        lines.map(|(_, (_, line))| line).collect()
    }
}

fn lines(block: Block) -> Vec<(Weight, Recollection)> {
    let line = |weight, text, secret| {
        (weight, Recollection { text, secret, is_title: weight >= Weight::Title })
    };
    match block {
        Block::Episode(title) => vec![line(Weight::Episode, title, false)],
        Block::Scene(title) => vec![line(Weight::Title, title, false)],
        Block::Aside(_) | Block::Picture { .. } => Vec::new(),
        Block::Note { text, secret } => vec![line(Weight::Written, text, secret)],
        Block::Aloud { text, secret } => {
            let opening = text.unicode_sentences().next().unwrap_or_default().trim();
            vec![line(Weight::Key, opening.to_owned(), secret)]
        }
        Block::Handout { title, secret, .. } => {
            vec![line(Weight::Key, format!("Handed out: {title}."), secret)]
        }
        Block::Beats(beats) => {
            let story = beats.iter().filter(|beat| beat.is_key && !beat.is_only_dice);
            let weight = |beat: &Beat| if beat.is_clue { Weight::Written } else { Weight::Key };
            story.map(|beat| line(weight(beat), beat.text(), beat.secret)).collect()
        }
    }
}
