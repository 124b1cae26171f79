//! The notebook: pages, and handing them to the players.
//!
//! Invariant: players read only a [`Disclosure`], the words as they were when the GM showed them.
//! Rewriting a page, however that is done, shows them nothing.

use super::{
    Attachment, Campaign, Disclosure, Id, Mark, Name, Page, Refusal, Result, StoryEvent, Text,
    Transaction, limits,
    prose::{self, Medium},
};

#[derive(Clone, Debug, PartialEq)]
pub struct PageDraft {
    pub title: Name,
    /// Which page it is, as several may have one title.
    pub page: Option<Id>,
    pub text: Text,
}

impl Disclosure<Option<Text>> {
    /// Whether it is what showing the page would give.
    pub fn is_of_page(&self, page: &Page) -> bool {
        self.picture == page.picture.as_ref().map(|it| it.picture)
            && self.text == prose::for_players(&page.text, Medium::Handout)
    }
}

impl<Words> Disclosure<Words> {
    pub(super) fn mark(&self) -> Mark {
        Mark { id: self.line, secret: false }
    }
}

impl Campaign {
    /// What players were given, unless it has been taken back.
    pub fn disclosed<'a, Words>(
        &self,
        shown: &'a Option<Disclosure<Words>>,
    ) -> Option<&'a Disclosure<Words>> {
        shown.as_ref().filter(|disclosure| !self.is_taken_back(disclosure.line))
    }

    pub(super) fn is_taken_back(&self, line: Id) -> bool {
        self.amendments.get(line).is_some_and(|it| it.struck || it.secret == Some(true))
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
        text.map(|text| Disclosure { line: tx.fresh_id(), text, picture: None, title: None })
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
    campaign.pages.put(Page { id, title, section, text, picture: None, shown: None });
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

pub(super) fn attach(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    id: Id,
    picture: Option<Attachment>,
) -> Result {
    let mut page = campaign.pages.get(id).cloned().ok_or(Refusal::Gone)?;
    let seen = campaign.disclosed(&page.shown).filter(|it| it.picture.is_some()).cloned();
    if (&picture, &page.picture, &seen) == (&None, &None, &None) {
        return Err(Refusal::Already("without a picture"));
    }
    tx.log(StoryEvent::Wrote { title: page.title.clone() });
    if let Some(seen) = seen.filter(|_| picture.is_none()) {
        // Players keep the words that they were given.
        campaign.set_secret(seen.line, true);
        page.shown =
            seen.text.is_some().then(|| Disclosure { line: tx.fresh_id(), picture: None, ..seen });
        log_handing_out(tx, &page);
    }
    campaign.pages.put(Page { picture, ..page });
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
        (Some(shown), false) if shown.is_of_page(page) => Err(Refusal::Already("in plain sight")),
        (_, false) => publish(campaign, tx, id),
    }
}

fn publish(campaign: &mut Campaign, tx: &mut Transaction<'_>, id: Id) -> Result {
    let mut page = campaign.pages.get(id).cloned().ok_or(Refusal::Gone)?;
    let text = prose::for_players(&page.text, Medium::Handout);
    let picture = page.picture.as_ref().map(|it| it.picture);
    if text.is_none() && picture.is_none() {
        return Err(Refusal::NothingToShow);
    }
    let line = match campaign.disclosed(&page.shown) {
        Some(same) if (&same.text, same.picture) == (&text, picture) => same.line,
        Some(old) => {
            // It may have been changed for saying too much.
            campaign.set_secret(old.line, true);
            tx.fresh_id()
        }
        None => tx.fresh_id(),
    };
    page.shown = Some(Disclosure { line, text, picture, title: title_apart(&page.title) });
    log_handing_out(tx, &page);
    campaign.pages.put(page);
    Ok(())
}

fn log_handing_out(tx: &mut Transaction<'_>, page: &Page) {
    if let Some(shown) = page.shown.clone() {
        let (mark, title) = (shown.mark(), shown.title.unwrap_or(page.title.clone()));
        tx.log(StoryEvent::HandedOut { mark, title, text: shown.text, picture: shown.picture });
    }
}
