//! The notebook: pages, and handing them to the players.
//!
//! Invariant: players read only a [`Disclosure`], the words as they were when the GM showed them.
//! Rewriting a page, however that is done, shows them nothing.

use serde::{Deserialize, Serialize};

use super::{
    Campaign, Id, Mark, Name, Refusal, Result, StoryEvent, Text, Transaction, is_default, limits,
    list::keyed, prose,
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
}

#[derive(Clone, Debug, PartialEq)]
pub struct PageDraft {
    pub title: Name,
    /// `None` leaves a page where it is filed.
    pub section: Option<Name>,
    pub text: Text,
}

keyed!(Page);

impl Disclosure {
    /// Whether it is what showing this Markdown would give.
    pub fn is_of(&self, markdown: &str) -> bool {
        prose::for_players(markdown).as_ref() == Some(&self.text)
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { id: self.line, secret: false }
    }
}

impl Campaign {
    /// What players were given, unless it has been taken back.
    pub fn disclosed<'a>(&self, shown: &'a Option<Disclosure>) -> Option<&'a Disclosure> {
        shown.as_ref().filter(|it| {
            self.amendments.get(it.line).is_none_or(|it| !it.struck && it.secret != Some(true))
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
        before: &Option<Disclosure>,
    ) -> Option<Disclosure> {
        let text = prose::for_players(markdown);
        match self.disclosed(before) {
            Some(same) if Some(&same.text) == text.as_ref() => return Some(same.clone()),
            Some(old) => self.veil(old.line, true),
            None => {}
        }
        text.map(|text| Disclosure { line: tx.fresh_id(), text })
    }
}

pub(super) fn write(campaign: &mut Campaign, tx: &mut Transaction<'_>, draft: PageDraft) -> Result {
    let PageDraft { title, section, text } = draft;
    let old = campaign.pages.iter().find(|it| it.title.is(&title));
    let page = match old.cloned() {
        Some(old) => Page { section: section.or(old.section), text, ..old },
        None if campaign.pages.len() >= limits::PAGES => {
            return Err(Refusal::Limit { what: "pages", most: limits::PAGES });
        }
        None => Page { id: tx.fresh_id(), title, section, text, shown: None },
    };
    if old != Some(&page) {
        tx.log(StoryEvent::Wrote { title: page.title.clone() });
        campaign.pages.put(page);
    }
    Ok(())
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
            campaign.veil(line, true);
            tx.log(super::Event::Veiled { id: line, name, secret: true });
            Ok(())
        }
        (Some(shown), false) if shown.is_of(&page.text) => Err(Refusal::Already("in plain sight")),
        (_, false) => publish(campaign, tx, id),
    }
}

fn publish(campaign: &mut Campaign, tx: &mut Transaction<'_>, id: Id) -> Result {
    let page = campaign.pages.get(id).cloned().ok_or(Refusal::Gone)?;
    let shown = campaign.disclose(tx, &page.text, &page.shown).ok_or(Refusal::NothingToShow)?;
    let (title, text) = (page.title.clone(), shown.text.clone());
    tx.log(StoryEvent::HandedOut { mark: shown.mark(), title, text });
    campaign.pages.put(Page { shown: Some(shown), ..page });
    Ok(())
}
