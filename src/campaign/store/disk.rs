//! The few ways in which bytes reach and leave the disk.

use std::{
    ffi::OsString,
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Error, Result};

/// The steps of loading and saving that can fail. Tests put a disk here that fails each in turn.
pub trait Disk: Send + Sync {
    /// Reads to the end, or until there are `most` bytes.
    fn read(&self, file: &File, most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
        file.take(most).read_to_end(bytes).map(drop)
    }

    /// The names in a folder: all of them, or an error.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn write(&self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        file.write_all(bytes)
    }

    fn sync(&self, file: &File) -> io::Result<()> {
        file.sync_data()
    }

    /// For a drive that refuses [`sync`](Self::sync), which on macOS is `F_FULLFSYNC`.
    #[cfg(unix)]
    fn sync_plainly(&self, file: &File) -> io::Result<()> {
        Ok(rustix::fs::fsync(file)?)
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

/// Windows refuses a file while another program has it open, as our readers, virus scanners and
/// sync tools all do for a moment. So a step that it refuses is tried again, for about a second.
pub(super) fn patiently<T>(mut step: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |cause: &io::Error| {
        cfg!(windows) && matches!(cause.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    for milliseconds in 1..45 {
        match step() {
            Err(cause) if is_in_use(&cause) => thread::sleep(Duration::from_millis(milliseconds)),
            outcome => return outcome,
        }
    }
    step()
}

/// A file's text, with or without a byte order mark.
pub fn read_text(path: &Path, most: u64) -> Result<String> {
    decode(&read_bytes(&RealDisk, path, most)?)
        .map_err(|_| Error::other(path, "this is not UTF-8 text; save it again as UTF-8"))
}

pub(super) fn read_bytes(disk: &dyn Disk, path: &Path, most: u64) -> Result<Vec<u8>> {
    let file = patiently(|| File::open(path)).map_err(Error::at(path))?;
    let too_large = || Error::TooLarge { path: path.to_owned(), most };
    let length = file.metadata().map_err(Error::at(path))?.len();
    if length > most {
        return Err(too_large());
    }
    // A pipe has no length, so the limit holds for the reading too.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    disk.read(&file, most + 1, &mut bytes).map_err(Error::at(path))?;
    if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
}

/// Whether a file can be read, and is just these bytes. It takes no memory for the whole.
pub(super) fn holds(disk: &dyn Disk, path: &Path, bytes: &[u8]) -> bool {
    const PIECE: usize = 64 << 10;
    let Ok(file) = File::open(path) else { return false };
    let mut found = Vec::with_capacity(PIECE.min(bytes.len()));
    file.metadata().is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64)
        && bytes.chunks(PIECE).all(|piece| {
            found.clear();
            disk.read(&file, piece.len() as u64, &mut found).is_ok() && found == piece
        })
}

/// A folder that is not there is empty.
pub(super) fn names_in(disk: &dyn Disk, folder: &Path) -> Result<Vec<String>> {
    match disk.list(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        names => {
            let names = names.map_err(Error::at(folder))?;
            Ok(names.iter().map(|name| name.to_string_lossy().into_owned()).collect())
        }
    }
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

/// Replaces a file whole, or leaves it as it was. A public file is derived, so it is not worth a
/// sync.
pub(super) fn replace(disk: &dyn Disk, path: &Path, bytes: &[u8], access: Access) -> Result<()> {
    replace_after(disk, path, bytes, access, || Ok(()))
}

/// Like [`replace`], with a `last_step` that runs once the new bytes are safe, and may call the
/// replacement off. It runs again each time that the replacement has to wait.
pub(super) fn replace_after(
    disk: &dyn Disk,
    path: &Path,
    bytes: &[u8],
    access: Access,
    mut last_step: impl FnMut() -> io::Result<()>,
) -> Result<()> {
    let path = &followed(path);
    let temporary = path.with_extension("tmp");
    let written = (|| {
        let mut file = private().write(true).create(true).truncate(true).open(&temporary)?;
        restrict(&temporary, access);
        disk.write(&mut file, bytes)?;
        if access == Access::Private {
            sync(disk, &file)?;
        }
        patiently(|| last_step().and_then(|()| disk.rename(&temporary, path)))
    })();
    written.inspect_err(|_| drop(disk.remove(&temporary))).map_err(Error::at(path))
}

/// Where a link leads, so that replacing a file leaves the link. A campaign may come from anyone,
/// so a link to anything but a RON file is not followed.
pub(super) fn followed(path: &Path) -> PathBuf {
    let target = fs::read_link(path).ok().map(|target| {
        fs::canonicalize(path).unwrap_or_else(|_| path.with_file_name("").join(target))
    });
    target.filter(|it| it.extension() == path.extension()).unwrap_or_else(|| path.to_owned())
}

/// Falls back to a plain sync only if the full one is unsupported. After a real failure, a second
/// sync may falsely succeed.
pub(super) fn sync(disk: &dyn Disk, file: &File) -> io::Result<()> {
    let synced = disk.sync(file);
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY];
        let cause = synced.as_ref().err().and_then(Errno::from_io_error);
        if cause.is_some_and(|it| refusals.contains(&it)) {
            return disk.sync_plainly(file);
        }
    }
    synced
}

/// Makes a new name in a folder survive a power cut, on the file systems that can.
pub(super) fn sync_folder(disk: &dyn Disk, folder: &Path) -> Result<()> {
    match open_folder(folder).and_then(|it| sync(disk, &it)) {
        Err(cause) if matches!(cause.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        // Windows has no one error for a drive that cannot.
        Err(cause) if cfg!(windows) && cause.kind() != ErrorKind::StorageFull => Ok(()),
        other => other.map_err(Error::at(folder)),
    }
}

#[cfg(not(windows))]
fn open_folder(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

#[cfg(windows)]
fn open_folder(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
    File::options().write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(folder)
}

/// Options under which a new file is its owner's alone from the first byte.
pub(super) fn private() -> OpenOptions {
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, Access::Private as u32);
    options
}

/// Sets what other accounts may do, and says whether that was a change. The owner's own bits are
/// theirs to choose.
///
/// A memory stick has no permissions and someone else's folder refuses them, and neither is a
/// reason to stop.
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
