//! Introducing each character where they come into the story.
//!
//! Invariant: nobody is introduced twice, and a mob is introduced as one.

use std::collections::HashSet;

use super::{
    Source,
    telling::{Beat, Block, Entrant},
};
use crate::{
    campaign::view::{
        list,
        sheet::{self, Class},
    },
    table::{Character, Id, Name},
};

/// Traits that a new player's character is introduced by.
const TRAITS: usize = 3;

/// Goes through the scenes from the oldest.
pub struct Introductions<'a> {
    source: &'a Source<'a>,
    /// The names that the reader knows, without their numbers.
    known: HashSet<String>,
    /// Those who were there from the start need no introducing.
    has_begun: bool,
}

impl<'a> Introductions<'a> {
    pub fn new(source: &'a Source<'a>, has_begun: bool) -> Self {
        Self { source, known: HashSet::new(), has_begun }
    }

    /// Outside a scene nobody is met: the GM is getting ready.
    pub fn make(&mut self, blocks: &mut Vec<Block>, is_in_scene: bool) {
        for block in blocks.iter_mut() {
            let Block::Beats(beats) = block else {
                self.has_begun |= is_in_scene;
                continue;
            };
            let (mut told, mut met) = (Vec::new(), Vec::new());
            for beat in beats.drain(..) {
                for entrant in &beat.entrants {
                    match *entrant {
                        Entrant::Recruit(who) => told.extend(self.recruit(who)),
                        Entrant::Met(who) => met.extend(is_in_scene.then_some(who)),
                    }
                }
                if !beat.sentences.is_empty() {
                    told.extend(self.meetings(std::mem::take(&mut met)));
                    told.push(beat);
                    self.has_begun |= is_in_scene;
                }
            }
            told.extend(self.meetings(met));
            *beats = told;
        }
        blocks.retain(|it| !matches!(it, Block::Beats(beats) if beats.is_empty()));
    }

    /// "Dov, played by Sam, joins the crew: Ferry Pilot and Hothead".
    fn recruit(&self, who: Id) -> Option<Beat> {
        let view = &self.source.view;
        let character = view.cast.get(who).filter(|_| self.has_begun)?;
        let player = character.profile.player.as_ref().map(|it| format!(", played by {it},"));
        let traits = Some(list(&best_known_for(character))).filter(|it| !it.is_empty());
        let text = format!(
            "{}{}{} joins the {}",
            character.name(),
            traits.map(|it| format!(" ({it})")).unwrap_or_default(),
            player.unwrap_or_default(),
            view.terms().team.to_lowercase(),
        );
        Some(Beat { is_key: true, ..Beat::new(text) })
    }

    /// One beat for those in plain sight, and in the GM's copy one for those who are hidden.
    fn meetings(&mut self, mut met: Vec<Id>) -> Vec<Beat> {
        let presenter = self.source.presenter;
        let mut counted = HashSet::new();
        met.retain(|&who| presenter.sees(who) && !presenter.is_open(who) && counted.insert(who));
        let mut mobs: Vec<(String, usize, bool)> = Vec::new();
        for who in met {
            let Ok(name) = Name::new(&presenter.name(who)) else { continue };
            let (stem, secret) = (name.stem_and_number().0, !presenter.is_seen(who));
            match mobs.iter_mut().find(|it| it.0 == stem && it.2 == secret) {
                Some((_, count, _)) => *count += 1,
                None if self.known.contains(stem) => {}
                None => mobs.push((stem.to_owned(), 1, secret)),
            }
        }
        self.known.extend(mobs.iter().map(|it| it.0.clone()));
        let team = self.source.view.terms().team.to_lowercase();
        let beat = |secret: bool| {
            let named = |(stem, count, _): &(String, usize, bool)| match count {
                1 => stem.clone(),
                _ => format!("{stem} ×{count}"),
            };
            let names: Vec<String> = mobs.iter().filter(|it| it.2 == secret).map(named).collect();
            let text = match secret {
                true => format!("Unknown to the {team}: {}", list(&names)),
                false => format!("The {team} meets {}", list(&names)),
            };
            (!names.is_empty()).then(|| Beat { secret, is_key: !secret, ..Beat::new(text) })
        };
        [false, true].into_iter().filter_map(beat).collect()
    }
}

/// The best of the traits that have a name of their own, or else of the skills.
fn best_known_for(character: &Character) -> Vec<String> {
    let mut lines = sheet::lines(character);
    lines.retain(|it| matches!(it.section.class, Class::Traits(_) | Class::Dice));
    let has_traits = lines.iter().any(|it| it.section.class != Class::Dice);
    lines.retain(|it| has_traits == (it.section.class != Class::Dice));
    lines.sort_by_key(|it| std::cmp::Reverse(it.die));
    lines.iter().take(TRAITS).map(|it| it.name.to_string()).collect()
}
