//! The story around the table: the live scene's words, the scenes that wait, and handouts.
//!
//! Invariant: a [`StoryView`] holds only what has been disclosed, so both audiences have the same.
//! The rest is in the GM's [`Script`].

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::View;
use crate::table::{
    Attachment, Campaign, Character, Disclosure, Id, Name, Page, Picture, Plan, Status, Text,
    prose::{self, Medium},
};

/// Characters past which a paragraph is cut at a sentence's end, so that it can be scrolled.
const PASSAGE: usize = 400;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoryView {
    pub aloud: Option<Disclosure>,
    /// The live scene's.
    pub picture: Option<Picture>,
    /// In the order in which they were found.
    pub found: Vec<Text>,
    /// The longest waiting first.
    pub waiting: Vec<Waiting>,
    /// Every page that players may read.
    pub handouts: Vec<Handout>,
    /// The one of them that is on their screen.
    pub on_screen: Option<Id>,
    pub is_wrapped: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waiting {
    pub id: Id,
    pub title: Name,
    pub since: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handout {
    pub page: Id,
    pub title: Name,
    /// Empty if it is a picture alone.
    pub text: String,
    pub picture: Option<Picture>,
}

/// The live scene as the GM reads it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub plan: Option<Id>,
    /// In passages.
    pub aloud: Vec<String>,
    /// Players have been given the text to read aloud, as it now stands.
    pub is_aloud_shown: bool,
    pub picture: Option<Attachment>,
    pub notes: Vec<String>,
    pub clues: Vec<ClueView>,
    /// Its handouts, then the other pages that it links to.
    pub pages: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClueView {
    pub written: Text,
    pub words: String,
    pub is_found: bool,
}

impl StoryView {
    pub(super) fn of(campaign: &Campaign) -> Self {
        let plan = campaign.live_plan();
        let clues = plan.iter().flat_map(|it| &it.clues);
        let mut found: Vec<_> = clues.filter_map(|it| campaign.disclosed(&it.found)).collect();
        found.sort_by_key(|it| it.line);
        let handouts = campaign.pages.iter().filter_map(|page| {
            let Disclosure { title, text, picture, .. } = campaign.disclosed(&page.shown)?.clone();
            let text = text.as_deref().unwrap_or_default().to_owned();
            Some(Handout {
                page: page.id,
                title: title.unwrap_or(page.title.clone()),
                text,
                picture,
            })
        });
        let waiting = campaign.waiting.iter();
        Self {
            aloud: plan.and_then(|it| campaign.disclosed(&it.told)).cloned(),
            picture: plan.and_then(|it| campaign.shown_picture(it)).map(|it| it.picture),
            found: found.into_iter().map(|it| it.text.clone()).collect(),
            waiting: waiting
                .map(|it| Waiting { id: it.id, title: it.title.clone(), since: it.since })
                .collect(),
            handouts: handouts.collect(),
            on_screen: campaign.handout().map(|it| it.id),
            is_wrapped: campaign.story.is_wrapped,
        }
    }

    pub fn handout(&self, page: Id) -> Option<&Handout> {
        self.handouts.iter().find(|it| it.page == page)
    }

    pub fn shown_handout(&self) -> Option<&Handout> {
        self.handout(self.on_screen?)
    }
}

impl Handout {
    pub fn words(&self) -> String {
        handout_words(&self.text, self.picture)
    }
}

/// A handout where no picture can be drawn.
pub(super) fn handout_words(text: &str, picture: Option<Picture>) -> String {
    let parts = picture
        .map(|_| Picture::MENTION)
        .into_iter()
        .chain(Some(text).filter(|text| !text.is_empty()));
    parts.collect::<Vec<_>>().join("\n\n")
}

impl Script {
    pub(super) fn of(campaign: &Campaign) -> Self {
        let Some(plan) = campaign.live_plan() else { return Self::default() };
        let readable = |text: &Text| passages(&prose::readable(text));
        let clues = plan.clues.iter().map(|it| ClueView {
            written: it.text.clone(),
            words: prose::readable(&it.text),
            is_found: campaign.disclosed(&it.found).is_some(),
        });
        let page = plan.page.and_then(|id| campaign.pages.get(id));
        let notes = page.map(|page| &page.text).into_iter().chain(&plan.text);
        let links = notes.clone().chain(&plan.aloud).flat_map(|it| prose::links(it));
        // Of two pages with one title, the nearer came from the scene's own file.
        let linked = links.filter_map(|link| {
            let namesakes = campaign.pages.iter().filter(|page| page.title.is(&link));
            namesakes.min_by_key(|page| page.id.0.abs_diff(plan.id.0))
        });
        let mut pages: Vec<Id> = Vec::new();
        for page in plan.handouts.iter().filter_map(|&id| campaign.pages.get(id)).chain(linked) {
            pages.extend((!pages.contains(&page.id)).then_some(page.id));
        }
        Self {
            plan: Some(plan.id),
            aloud: plan.aloud.iter().flat_map(readable).collect(),
            is_aloud_shown: campaign.disclosed(&plan.told).is_some_and(|it| {
                it.is_of(plan.aloud.as_deref().unwrap_or_default(), Medium::Aloud)
            }),
            picture: plan.picture.clone(),
            notes: notes.chain(&plan.notes).flat_map(readable).collect(),
            clues: clues.collect(),
            pages,
        }
    }
}

impl From<&StoryView> for Script {
    /// As much of it as players have had, for a shared screen.
    fn from(story: &StoryView) -> Self {
        let clue =
            |it: &Text| ClueView { written: it.clone(), words: it.to_string(), is_found: true };
        Self {
            aloud: story.aloud.iter().flat_map(|it| passages(&it.text)).collect(),
            is_aloud_shown: true,
            clues: story.found.iter().map(clue).collect(),
            ..Self::default()
        }
    }
}

impl View {
    /// Those who are on stage in a waiting scene.
    pub fn waiting_in(&self, scene: Id) -> impl Iterator<Item = &Character> {
        let is_there = move |it: &&Character| it.profile.waits_in == Some(scene);
        self.cast.iter().filter(is_there).filter(|it| it.is_present())
    }

    /// "Abe and Bao": the players' characters there.
    pub fn party_in(&self, scene: Id) -> Vec<String> {
        let party =
            self.waiting_in(scene).filter(|it| it.is_player() && it.profile.status != Status::Dead);
        party.map(|it| self.short_name(it.name(), true).to_owned()).collect()
    }

    /// The scene that someone waits in.
    pub fn scene_of(&self, who: Id) -> Option<&Waiting> {
        let scene = self.cast.get(who)?.profile.waits_in?;
        self.story.waiting.iter().find(|it| it.id == scene)
    }

    pub fn minutes_waited(&self, scene: &Waiting) -> u64 {
        self.gm_only.played.saturating_sub(scene.since) / 60
    }

    pub fn plan(&self, id: Id) -> Option<&Plan> {
        self.gm_only.plans.iter().find(|it| it.id == id)
    }

    pub fn unplayed(&self) -> impl Iterator<Item = &Plan> {
        self.gm_only.plans.iter().filter(|it| !it.played)
    }

    /// Whether players may read a page as it now stands.
    pub fn is_handed_out(&self, page: &Page) -> bool {
        self.story.handout(page.id).is_some()
            && page.shown.as_ref().is_some_and(|it| it.is_of_page(page))
    }
}

/// Lines, with the long ones cut between sentences.
fn passages(text: &str) -> Vec<String> {
    let mut all = Vec::new();
    for line in text.lines().filter(|it| !it.trim().is_empty()) {
        let mut passage = String::new();
        for sentence in line.split_sentence_bounds() {
            if !passage.is_empty() && passage.len() + sentence.len() > PASSAGE {
                all.push(std::mem::take(&mut passage));
            }
            passage += sentence;
        }
        all.push(passage);
    }
    all
}
