//! The pictures of pages and scenes. The campaign knows each by its content's hash, and holds none
//! of its bytes.
//!
//! Invariant: giving something a picture shows players nothing. What they are then shown is a
//! [`Picture`], which has no name.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    Campaign, Id, Mark, Name, Plan, Prep, Refusal, Result, StoryEvent, Transaction, is_default,
    pages, plans,
};

/// It is written as the name of its file in the campaign's folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Picture {
    hash: [u8; 16],
    format: PictureFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PictureFormat {
    Png,
    Jpeg,
    WebP,
    Gif,
}

/// A picture as the GM knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attachment {
    pub picture: Picture,
    /// Of the file that it came from.
    pub name: Name,
    /// Starting its scene does not show it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waits: bool,
}

/// A scene's picture, as players were shown it. Hiding or striking its line of the log takes it
/// back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShownPicture {
    pub line: Id,
    pub picture: Picture,
}

impl Picture {
    /// Stands for one wherever it cannot be drawn.
    pub const MENTION: &str = "(A picture)";

    pub fn of(bytes: &[u8], format: PictureFormat) -> Self {
        let digest = Sha256::digest(bytes);
        Self { hash: std::array::from_fn(|place| digest[place]), format }
    }

    pub fn is_of(self, bytes: &[u8]) -> bool {
        Self::of(bytes, self.format) == self
    }

    pub fn media_type(self) -> &'static str {
        self.format.media_type()
    }
}

impl PictureFormat {
    const ALL: [Self; 4] = [Self::Png, Self::Jpeg, Self::WebP, Self::Gif];

    fn media_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
            Self::WebP => "image/webp",
            Self::Gif => "image/gif",
        }
    }

    fn extension(self) -> &'static str {
        self.media_type().trim_start_matches("image/")
    }
}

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

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}.{}", u128::from_be_bytes(self.hash), self.format.extension())
    }
}

impl From<Picture> for String {
    fn from(picture: Picture) -> Self {
        picture.to_string()
    }
}

impl TryFrom<String> for Picture {
    type Error = &'static str;

    fn try_from(name: String) -> std::result::Result<Self, Self::Error> {
        let read = |(hash, extension): (&str, &str)| {
            let format = PictureFormat::ALL.into_iter().find(|it| it.extension() == extension)?;
            Some(Self { hash: u128::from_str_radix(hash, 16).ok()?.to_be_bytes(), format })
        };
        let picture = name.split_once('.').and_then(read).filter(|it| it.to_string() == name);
        picture.ok_or("this is not the name of a file in `pictures`; `picture` brings one in")
    }
}
