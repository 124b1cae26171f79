//! The notebook: pages, and handing them to the players.
//!
//! Invariant: players read only a [`Disclosure`], the words as they were when the GM showed them.
//! Rewriting a page, however that is done, shows them nothing.

use serde::{Deserialize, Serialize};

use super::{
    Campaign, Id, Mark, Name, Refusal, Result, StoryEvent, Text, Transaction, is_default, limits,
    list::keyed,
    prose::{self, Medium},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub id: Id,
    pub title: Name,
    /// Where it is filed, such as Places.
    #[serde(default, skip_serializing_if = "is_default")]
    pub section: Option<Name>,
    /// Markdown.
    pub text: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shown: Option<Disclosure>,
}

/// Words that players were given. Hiding or striking their line of the log takes them back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disclosure {
    pub line: Id,
    pub text: Text,
    /// What they know a page as, if that is not its title.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PageDraft {
    pub title: Name,
    /// Which page it is, as several may have one title.
    pub page: Option<Id>,
    pub text: Text,
}

keyed!(Page);

impl Page {
    /// Among pages of one title, the least is the one that is meant: the live scene's, then one
    /// that has not been handed out, then the newest.
    pub fn rank(&self, of_scene: &[Id]) -> impl Ord + use<> {
        (!of_scene.contains(&self.id), self.shown.is_some(), std::cmp::Reverse(self.id))
    }
}

impl Disclosure {
    /// Whether it is what showing this Markdown would give.
    pub fn is_of(&self, markdown: &str, medium: Medium) -> bool {
        prose::for_players(markdown, medium).as_ref() == Some(&self.text)
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { id: self.line, secret: false }
    }
}

impl Campaign {
    /// What players were given, unless it has been taken back.
    pub fn disclosed<'a>(&self, shown: &'a Option<Disclosure>) -> Option<&'a Disclosure> {
        shown.as_ref().filter(|disclosure| {
            self.amendments
                .get(disclosure.line)
                .is_none_or(|it| !it.struck && it.secret != Some(true))
        })
    }

    /// The page that is on the players' screen.
    pub fn handout(&self) -> Option<&Page> {
        self.pages.get(self.story.handout?).filter(|it| self.disclosed(&it.shown).is_some())
    }

    /// Gives players the words of some Markdown. If they differ from those given `before`, the old
    /// ones leave the log, as they may have been changed for saying too much.
    pub(super) fn disclose(
        &mut self,
        tx: &mut Transaction<'_>,
        markdown: &str,
        medium: Medium,
        before: &Option<Disclosure>,
    ) -> Option<Disclosure> {
        let text = prose::for_players(markdown, medium);
        match self.disclosed(before) {
            Some(same) if Some(&same.text) == text.as_ref() => return Some(same.clone()),
            Some(old) => self.set_secret(old.line, true),
            None => {}
        }
        text.map(|text| Disclosure { line: tx.fresh_id(), text, title: None })
    }
}

pub(super) fn write(campaign: &mut Campaign, tx: &mut Transaction<'_>, draft: PageDraft) -> Result {
    let PageDraft { title, page, text } = draft;
    let of_scene = campaign.live_plan().map_or(&[][..], |plan| &plan.handouts);
    let namesakes = campaign.pages.iter().filter(|it| it.title.is(&title));
    let Some(id) = page.or(namesakes.min_by_key(|it| it.rank(of_scene)).map(|it| it.id)) else {
        return add(campaign, tx, title, None, text).map(drop);
    };
    let page = campaign.pages.get_mut(id).ok_or(Refusal::Gone)?;
    if page.text != text {
        page.text = text;
        tx.log(StoryEvent::Wrote { title: page.title.clone() });
    }
    Ok(())
}

pub(super) fn add(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    title: Name,
    section: Option<Name>,
    text: Text,
) -> Result<Id> {
    if campaign.pages.len() >= limits::PAGES {
        return Err(Refusal::Limit { what: "pages", most: limits::PAGES });
    }
    let id = tx.fresh_id();
    tx.log(StoryEvent::Wrote { title: title.clone() });
    campaign.pages.put(Page { id, title, section, text, shown: None });
    Ok(id)
}

/// What players get of a page's title, if that is not all of it.
pub(super) fn title_apart(title: &Name) -> Option<Name> {
    Some(prose::title(title).unwrap_or(Name::fixed("A Handout"))).filter(|plain| plain != title)
}

pub(super) fn file(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    id: Id,
    section: Option<Name>,
) -> Result {
    let page = campaign.pages.get_mut(id).ok_or(Refusal::Gone)?;
    page.section = section;
    tx.log(StoryEvent::Wrote { title: page.title.clone() });
    Ok(())
}

pub(super) fn hand_out(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    page: Option<Id>,
) -> Result {
    match page {
        Some(id) => publish(campaign, tx, id)?,
        None if campaign.handout().is_none() => return Err(Refusal::NoHandout),
        None => tx.log(StoryEvent::TookDown),
    }
    campaign.story.handout = page;
    Ok(())
}

/// Revealing lets players read a page without putting it on their screen.
pub(super) fn hide(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    id: Id,
    hidden: bool,
) -> Result {
    let page = campaign.pages.get(id).ok_or(Refusal::Gone)?;
    match (campaign.disclosed(&page.shown), hidden) {
        (None, true) => Err(Refusal::Already("hidden")),
        (Some(shown), true) => {
            let (line, name) = (shown.line, Some(page.title.clone()));
            campaign.set_secret(line, true);
            tx.log(super::Event::SecrecySet { id: line, name, secret: true });
            Ok(())
        }
        (Some(shown), false) if shown.is_of(&page.text, Medium::Handout) => {
            Err(Refusal::Already("in plain sight"))
        }
        (_, false) => publish(campaign, tx, id),
    }
}

fn publish(campaign: &mut Campaign, tx: &mut Transaction<'_>, id: Id) -> Result {
    let page = campaign.pages.get(id).cloned().ok_or(Refusal::Gone)?;
    let shown = campaign.disclose(tx, &page.text, Medium::Handout, &page.shown);
    let shown =
        Disclosure { title: title_apart(&page.title), ..shown.ok_or(Refusal::NothingToShow)? };
    let (title, text) = (shown.title.clone().unwrap_or(page.title.clone()), shown.text.clone());
    tx.log(StoryEvent::HandedOut { mark: shown.mark(), title, text });
    campaign.pages.put(Page { shown: Some(shown), ..page });
    Ok(())
}
