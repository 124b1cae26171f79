//! The few ways in which bytes reach and leave the disk.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind, Read, Write},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Error, Result};

/// The steps of a save that can fail. Tests put a disk here that fails each in turn.
pub trait Disk: Send + Sync {
    fn write(&self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        file.write_all(bytes)
    }

    fn sync(&self, file: &File) -> io::Result<()> {
        file.sync_data()
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn truncate(&self, file: &File, length: u64) -> io::Result<()> {
        file.set_len(length)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }
}

pub struct RealDisk;

impl Disk for RealDisk {}

/// Who may read a file, as Unix permissions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Private = 0o600,
    Public = 0o644,
    PrivateFolder = 0o700,
    /// Others may open a file in it by name, and not list it.
    Passage = 0o711,
}

/// A file's text, with or without a byte order mark.
pub fn read_text(path: &Path, most: u64) -> Result<String> {
    decode(&read_bytes(path, most)?)
        .map_err(|_| Error::other(path, "this is not UTF-8 text; save it again as UTF-8"))
}

pub(super) fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(Error::at(path))?;
    let too_large = || Error::TooLarge { path: path.to_owned(), most };
    let length = file.metadata().map_err(Error::at(path))?.len();
    if length > most {
        return Err(too_large());
    }
    // A pipe has no length, so the limit holds for the reading too.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(most + 1).read_to_end(&mut bytes).map_err(Error::at(path))?;
    if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
}

pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let mut text = String::with_capacity(bytes.len());
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
        .read_to_string(&mut text)?;
    Ok(text)
}

/// Replaces a file whole, or leaves it as it was. A public file is derived, so it is not worth a sync.
pub(super) fn replace(disk: &dyn Disk, path: &Path, bytes: &[u8], access: Access) -> Result<()> {
    replace_after(disk, path, bytes, access, || Ok(()))
}

/// Like [`replace`], with a `last_step` that runs once the new bytes are safe, and may call the replacement off.
pub(super) fn replace_after<T>(
    disk: &dyn Disk,
    path: &Path,
    bytes: &[u8],
    access: Access,
    last_step: impl FnOnce() -> io::Result<T>,
) -> Result<T> {
    let temporary = path.with_extension("tmp");
    let written = (|| {
        let mut file = private().write(true).create(true).truncate(true).open(&temporary)?;
        restrict(&temporary, access);
        disk.write(&mut file, bytes)?;
        if access == Access::Private {
            disk.sync(&file)?;
        }
        last_step().and_then(|it| disk.rename(&temporary, path).map(|()| it))
    })();
    written.inspect_err(|_| drop(disk.remove(&temporary))).map_err(Error::at(path))
}

/// Makes a new name in a folder survive a power cut, on the file systems that can.
pub(super) fn sync_folder(disk: &dyn Disk, folder: &Path) -> Result<()> {
    let synced = if cfg!(unix) { File::open(folder).and_then(|it| disk.sync(&it)) } else { Ok(()) };
    match synced {
        Err(cause) if matches!(cause.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        other => other.map_err(Error::at(folder)),
    }
}

/// Options under which a new file is its owner's alone from the first byte.
pub(super) fn private() -> OpenOptions {
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, Access::Private as u32);
    options
}

/// Sets what other accounts may do, and says whether that was a change. The owner's own bits are theirs to choose.
///
/// A memory stick has no permissions and someone else's folder refuses them, and neither is a reason to stop.
#[cfg(unix)]
pub(super) fn restrict(path: &Path, access: Access) -> bool {
    use std::os::unix::fs::PermissionsExt;
    let Ok(now) = fs::metadata(path).map(|it| it.permissions().mode() & 0o7777) else {
        return false;
    };
    let wanted = (now & !0o077) | (access as u32 & 0o077);
    now != wanted && fs::set_permissions(path, fs::Permissions::from_mode(wanted)).is_ok()
}

#[cfg(not(unix))]
pub(super) fn restrict(_: &Path, _: Access) -> bool {
    false
}
