//! Copying pictures into the campaign's folder.
//!
//! Invariant: a copy is on disk before the entry that refers to it.

use super::{Done, Error, Meanwhile, Session, authority::Proposal, requests::Names};
use crate::{
    campaign::{
        history::Actor,
        store::{self, Folder, PictureFile},
    },
    table::{Action, Campaign, Id, Picture, clean},
};

impl Session {
    /// `owner` is as for [`Action::Picture`].
    pub(super) fn attach(
        &mut self,
        owner: Option<Id>,
        typed: &str,
        actor: Actor,
        meanwhile: &mut Meanwhile<'_>,
    ) -> Result<Done, Error> {
        self.authorise(actor, Proposal::Act(&Action::Picture(owner, None)))?;
        if typed.contains("://") {
            return Err(Error::refused("Nothing is fetched; save the picture, and give its file"));
        }
        let file = PictureFile::read(&store::dropped_path(typed)).map_err(refused)?;
        self.folder.keep_picture(&*self.env.disk, &file)?;
        let name = file.attachment.name.clone();
        let done = self.act(
            Action::Picture(owner, Some(file.attachment)),
            actor,
            Names::Guarded,
            meanwhile,
        )?;
        let when = match owner {
            Some(id) if self.campaign.pages.get(id).is_some() => "when you next hand the page out",
            _ if owner.is_none() || owner == self.campaign.story.plan => "when you reveal it",
            _ => "when the scene starts",
        };
        Ok(Done { lines: vec![format!("Copied {name}; players see it {when}")], ..done })
    }

    /// Each with the file that it was read from.
    pub(super) fn keep_pictures(&self, pictures: &[(Picture, String)]) -> Result<(), Error> {
        for (picture, path) in pictures {
            let file = PictureFile::read(path.as_ref()).map_err(refused)?;
            if file.attachment.picture != *picture {
                let name = file.attachment.name;
                return Err(Error::refused(format!("{name} has just changed; import again")));
            }
            self.folder.keep_picture(&*self.env.disk, &file)?;
        }
        Ok(())
    }
}

/// Each picture of a page or a scene that is missing or damaged.
pub(super) fn faults(folder: &Folder, campaign: &Campaign) -> Vec<String> {
    let faults = campaign.pictures().filter_map(|(title, picture)| {
        let fault = folder.read_picture(picture).err()?;
        Some(format!("{fault}; it is the picture of {title}, and `picture` brings it in again"))
    });
    faults.collect()
}

fn refused(cause: store::Error) -> Error {
    Error::refused(clean(&cause.to_string()))
}
