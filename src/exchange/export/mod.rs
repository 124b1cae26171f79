//! Taking the story out: a recap in Markdown, as a page or as a folder of notes, the rolls as CSV,
//! and sheets that can be imported again.
//!
//! Invariant: every format works from one audience's [`Presenter`] and [`View`], and the packs.
//! None reads the rest of the campaign, so the players' export has no secret to leave out. People's
//! text stays text in each.

mod file;
mod games;
pub(crate) mod html;
mod markdown;
pub(crate) mod narrator;
mod newcomers;
mod previously;
mod recap;
pub(crate) mod rolls;
pub(crate) mod sheets;
mod story;
mod vault;

use std::{fmt, io};

use jiff::tz::TimeZone;

pub use self::{file::Saved, previously::Recollection, vault::Written};
use crate::{
    campaign::{
        history::TimelineItem,
        view::{Audience, Presenter, Public, View},
    },
    table::{Campaign, Character, Packs},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Html,
    Csv,
    Sheets,
}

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
    presenter: Presenter<'a>,
    view: View,
    packs: &'a Packs,
    zone: TimeZone,
}

#[derive(Debug)]
pub enum Error {
    NoSuchEpisode {
        asked: u32,
        latest: Option<u32>,
    },
    /// The file is there already, and is no earlier export of this kind.
    OtherFile,
    Write(io::Error),
}

impl<'a> Source<'a> {
    /// Dates and times are given in `zone`.
    pub fn new(campaign: &'a Campaign, audience: Audience, zone: TimeZone) -> Self {
        let view = match audience {
            Audience::Gm => View::gm(campaign, &[], 0),
            Audience::Players => View::clone(&Public::of(campaign, &[])),
        };
        Self { presenter: Presenter::new(campaign, audience), view, packs: campaign.packs(), zone }
    }

    /// `item` is what stands, newest first. It is read a scene at a time, and no further back than
    /// the scope.
    pub fn write(
        &self,
        out: &mut impl io::Write,
        format: Format,
        scope: Scope,
        item: impl Iterator<Item = TimelineItem>,
    ) -> Result<(), Error> {
        let latest = self.view.episode.as_ref().map(|episode| episode.number);
        if let Scope::Episode(asked) = scope
            && !(1..=latest.unwrap_or(0)).contains(&asked)
        {
            return Err(Error::NoSuchEpisode { asked, latest });
        }
        match format {
            Format::Markdown => markdown::write(out, &recap::of(self, scope, item)),
            Format::Html => {
                html::write(out, &self.view, &recap::of(self, scope, item), self.sheets())
            }
            Format::Csv => rolls::write(out, self, scope, item),
            Format::Sheets => sheets::write(out, &self.view, self.packs, self.sheets()),
        }
        .map_err(Error::Write)
    }

    /// Those that the audience may read whole.
    fn sheets(&self) -> impl Iterator<Item = &Character> {
        self.view.cast.iter().filter(|character| self.presenter.reads(character.id))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchEpisode { latest: None, .. } => {
                f.write_str("no episode has begun; export the whole campaign")
            }
            Self::NoSuchEpisode { asked, latest: Some(latest) } => {
                write!(f, "there is no episode {asked}; the first is 1 and the latest is {latest}")
            }
            Self::OtherFile => f.write_str(
                "that file is there already, and is no export of this kind; give another name",
            ),
            Self::Write(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
