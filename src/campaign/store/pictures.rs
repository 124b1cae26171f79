//! The campaign's copies of pictures.
//!
//! Invariant: a copy is named by its content and is never removed, so whatever an undo, a redo or a
//! rewind brings back is still there. One that does not match its name is never handed on.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::{
    Disk, Error, Folder, RealDisk, Result,
    disk::{self, Access},
    metadata,
};
use crate::table::{Attachment, Name, Picture, limits};

const FORMATS: &str = "PNG, JPEG, WebP or GIF";

/// A picture that has been read from one of the GM's own files.
pub struct PictureFile {
    pub attachment: Attachment,
    bytes: Vec<u8>,
}

impl PictureFile {
    pub fn read(path: &Path) -> Result<Self> {
        let refused = |cause: String| Error::other(path, cause);
        // Opening a pipe would wait for ever.
        if !path.is_file() {
            return Err(refused("there is no such file; check its name and its folder".into()));
        }
        let bytes = disk::read_bytes(&RealDisk, path, limits::PICTURE).map_err(|it| match it {
            Error::TooLarge { most, .. } => refused(format!(
                "this is past the limit of {} MB for a picture; save a smaller copy",
                most >> 20
            )),
            other => other,
        })?;
        let (format, bytes) = metadata::stripped(bytes)
            .map_err(|_| refused("this picture is damaged; save or export it again".into()))?
            .ok_or_else(|| refused(format!("this is not a {FORMATS}; save it as one of those")))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = Name::new(&name).unwrap_or(Name::fixed("a picture"));
        let picture = Picture::of(&bytes, format);
        Ok(Self { attachment: Attachment { picture, name, waits: false }, bytes })
    }
}

impl Folder {
    pub fn pictures(&self) -> PathBuf {
        self.path().join("pictures")
    }

    pub fn read_picture(&self, picture: Picture) -> Result<Vec<u8>> {
        let path = self.pictures().join(picture.to_string());
        if !path.is_file() {
            return Err(Error::other(path, "the file is missing"));
        }
        let bytes = disk::read_bytes(&RealDisk, &path, 2 * limits::PICTURE)?;
        if picture.is_of(&bytes) {
            Ok(bytes)
        } else {
            Err(Error::other(path, "the file is damaged"))
        }
    }

    /// Once this returns, the copy survives a power cut. A damaged one is replaced.
    pub fn keep_picture(&self, disk: &dyn Disk, file: &PictureFile) -> Result<()> {
        self.write_picture(disk, file.attachment.picture, &file.bytes)
    }

    /// Those that are missing or damaged stay so.
    pub fn copy_pictures_to(&self, disk: &dyn Disk, other: &Self) -> Result<()> {
        let names = disk::names_in(disk, &self.pictures()).unwrap_or_default();
        for picture in names.into_iter().filter_map(|name| Picture::try_from(name).ok()) {
            if let Ok(bytes) = self.read_picture(picture) {
                other.write_picture(disk, picture, &bytes)?;
            }
        }
        Ok(())
    }

    fn write_picture(&self, disk: &dyn Disk, picture: Picture, bytes: &[u8]) -> Result<()> {
        let (folder, name) = (self.pictures(), picture.to_string());
        match fs::create_dir(&folder) {
            Err(cause) if cause.kind() != ErrorKind::AlreadyExists => {
                Err(Error::at(&folder)(cause))?
            }
            _ => disk::restrict(&folder, Access::PrivateFolder),
        };
        let path = folder.join(name);
        // A campaign may come from anyone, so a link is replaced and not written through.
        if path.is_symlink() {
            disk.remove(&path).map_err(Error::at(&path))?;
        }
        if !disk::holds(disk, &path, bytes) {
            disk::replace(disk, &path, bytes, Access::Private)?;
        }
        disk::sync_folder(disk, &folder)?;
        disk::sync_folder(disk, self.path())
    }
}
