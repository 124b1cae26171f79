//! The pictures of pages and scenes. The campaign knows each by its content's hash, and holds none
//! of its bytes.
//!
//! Invariant: giving something a picture shows players nothing. What they are then shown is a
//! [`Picture`], which has no name.

use super::{
    Attachment, Campaign, Id, Mark, Name, Picture, Plan, Prep, Refusal, Result, ShownPicture,
    StoryEvent, Transaction, pages, plans,
};

impl Campaign {
    /// What players may see of a scene's picture.
    pub fn shown_picture(&self, plan: &Plan) -> Option<ShownPicture> {
        plan.pictured.filter(|shown| !self.is_taken_back(shown.line))
    }

    /// Every picture that a page or a scene has or has shown, with that one's title.
    pub fn pictures(&self) -> impl Iterator<Item = (&Name, Picture)> {
        let pages = self.pages.iter().map(|page| {
            (&page.title, &page.picture, self.disclosed(&page.shown).and_then(|it| it.picture))
        });
        let plans = self.plans.iter().map(|plan| {
            (&plan.title, &plan.picture, self.shown_picture(plan).map(|it| it.picture))
        });
        pages.chain(plans).flat_map(|(title, attached, shown)| {
            let attached = attached.as_ref().map(|it| it.picture);
            let earlier = shown.filter(|_| shown != attached);
            attached.into_iter().chain(earlier).map(move |picture| (title, picture))
        })
    }
}

/// `owner` is a page, a prepared scene or, with `None`, the live scene. A picture that is taken off
/// is taken from the players too.
pub(super) fn attach(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    owner: Option<Id>,
    picture: Option<Attachment>,
) -> Result {
    match owner {
        Some(id) if campaign.pages.get(id).is_some() => pages::attach(campaign, tx, id, picture),
        Some(id) => plans::prep(campaign, tx, id, Prep::Picture(picture)),
        None => plans::jot(campaign, tx, Prep::Picture(picture)),
    }
}

pub(super) fn attach_to_scene(
    campaign: &mut Campaign,
    plan: &mut Plan,
    picture: Option<Attachment>,
) -> Result {
    if picture.is_none() {
        if plan.picture.is_none() && campaign.shown_picture(plan).is_none() {
            return Err(Refusal::Already("without a picture"));
        }
        take_back(campaign, plan);
    }
    plan.picture = picture;
    Ok(())
}

/// Says whether a scene shows its picture when it starts. The live scene does so at once.
pub(super) fn reveal(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    plan: &mut Plan,
    is_shown: bool,
) -> Result {
    plan.picture.as_mut().ok_or(Refusal::Gone)?.waits = !is_shown;
    if !is_shown {
        take_back(campaign, plan);
    } else if campaign.story.plan == Some(plan.id) {
        show(campaign, tx, plan);
    }
    Ok(())
}

/// Shows the live scene's picture, unless it waits. The log has it once, however often players come
/// back.
pub(super) fn show(campaign: &mut Campaign, tx: &mut Transaction<'_>, plan: &mut Plan) {
    let Some(Attachment { picture, waits: false, .. }) = plan.picture else { return };
    if campaign.shown_picture(plan).is_none_or(|shown| shown.picture != picture) {
        take_back(campaign, plan);
        let line = tx.fresh_id();
        plan.pictured = Some(ShownPicture { line, picture });
        tx.log(StoryEvent::Pictured { mark: Mark { id: line, secret: false }, picture });
    }
}

fn take_back(campaign: &mut Campaign, plan: &mut Plan) {
    if let Some(shown) = plan.pictured.take() {
        campaign.set_secret(shown.line, true);
    }
}
