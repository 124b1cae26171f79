//! What an export is made from, and how much of it.

use jiff::tz::TimeZone;

use crate::{
    campaign::{
        store::Folder,
        view::{Audience, Presenter, Public, View},
    },
    table::{Campaign, Character, Packs, Picture},
};

/// How much of the story. Sheets are always as they stand now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Campaign,
    Episode(u32),
    /// The latest in which something happened that the audience can read.
    LastSitting,
}

/// A campaign as one audience knows it.
pub struct Source<'a> {
    pub(super) presenter: Presenter<'a>,
    pub(super) view: View,
    pub(super) packs: &'a Packs,
    pub(super) zone: TimeZone,
    /// Where its pictures are. With none, each is only mentioned.
    folder: Option<Folder>,
}

impl<'a> Source<'a> {
    /// Dates and times are given in `zone`.
    pub fn new(campaign: &'a Campaign, audience: Audience, zone: TimeZone) -> Self {
        let view = match audience {
            Audience::Gm => View::gm(campaign, &[], 0),
            Audience::Players => View::clone(&Public::of(campaign, &[])),
        };
        Self {
            presenter: Presenter::new(campaign, audience),
            view,
            packs: campaign.packs(),
            zone,
            folder: None,
        }
    }

    pub fn with_pictures(self, folder: &Folder) -> Self {
        Self { folder: Some(folder.clone()), ..self }
    }

    pub(super) fn picture(&self, picture: Picture) -> Option<Vec<u8>> {
        self.folder.as_ref()?.read_picture(picture).ok()
    }

    /// Those that the audience may read whole.
    pub(super) fn sheets(&self) -> impl Iterator<Item = &Character> {
        self.view.cast.iter().filter(|character| self.presenter.reads(character.id))
    }
}
