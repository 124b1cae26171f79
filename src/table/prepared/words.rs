//! Knowing a text again after it has been reworded.

use std::collections::HashSet;

use super::PrepPart;
use crate::table::{Campaign, Id, Name, Text, fold, lexer::bare_words};

#[derive(Default)]
pub struct Words(HashSet<String>);

impl Words {
    pub fn of(text: &str) -> Self {
        let words = bare_words(text);
        Self(words.map(fold).collect())
    }

    /// None for a sheet or a table, as unrelated ones have most of their words in common.
    pub fn of_part(part: &PrepPart) -> Self {
        match part {
            PrepPart::Scene(scene) => {
                let texts = scene.aloud.iter().chain(&scene.text).chain(&scene.clues);
                Self::titled(&scene.title, texts)
            }
            PrepPart::Page { title, text, .. } => Self::titled(title, [text]),
            PrepPart::Character(..) | PrepPart::Table(_) => Self::default(),
        }
    }

    /// Those of a scene or a page in the campaign.
    pub fn of_thing(campaign: &Campaign, id: Id) -> Self {
        let scene = campaign.plans.get(id).map(|plan| {
            let clues = plan.clues.iter().map(|clue| &clue.text);
            Self::titled(&plan.title, plan.aloud.iter().chain(&plan.text).chain(clues))
        });
        let page = || campaign.pages.get(id).map(|page| Self::titled(&page.title, [&page.text]));
        scene.or_else(page).unwrap_or_default()
    }

    fn titled<'a>(title: &Name, texts: impl IntoIterator<Item = &'a Text>) -> Self {
        let words = texts.into_iter().flat_map(|text| Self::of(text).0);
        Self(words.chain(Self::of(title).0).collect())
    }

    /// How many they have in common, if that is most of each.
    pub fn mostly_shared(&self, other: &Self) -> Option<usize> {
        let shared = self.0.intersection(&other.0).count();
        (2 * shared > self.0.len().max(other.0.len())).then_some(shared)
    }

    /// By how many words they differ, if one only adds to the other.
    pub fn added_or_cut(&self, other: &Self) -> Option<usize> {
        let shared = self.0.intersection(&other.0).count();
        let (own, others) = (self.0.len(), other.0.len());
        (shared > 0 && shared == own.min(others)).then_some(own.abs_diff(others))
    }
}
