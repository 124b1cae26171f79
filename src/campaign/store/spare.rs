//! Spare copies, which hold play that a campaign's own folder would not take.
//!
//! Invariant: a spare is a campaign that opens by itself, with the journal's newest files.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use super::{
    Disk, Error, Folder, Journal, RealDisk, Result, digest,
    disk::{self, Access},
};

impl Folder {
    /// This campaign's spares in some places.
    pub fn spares(&self, places: &[PathBuf]) -> Vec<Self> {
        let mut spares = Vec::new();
        for place in places {
            let names = disk::names_in(&RealDisk, place).unwrap_or_default();
            let ours = names.iter().filter(|name| name.starts_with(&self.spare_stem()));
            spares.extend(ours.map(|name| Self::new(place.join(name))));
        }
        spares
    }

    /// Makes an empty folder for a spare, and never takes an earlier one's.
    pub fn new_spare(&self, place: &Path) -> Result<Self> {
        fs::create_dir_all(place).map_err(Error::at(place))?;
        disk::restrict(place, Access::PrivateFolder);
        let (stem, mut number) = (self.spare_stem(), 1);
        while place.join(format!("{stem}{number}")).exists() {
            number += 1;
        }
        let path = place.join(format!("{stem}{number}"));
        fs::create_dir(&path).map_err(Error::at(&path))?;
        Ok(Self::new(path))
    }

    /// Brings this spare up to date.
    pub fn write_spare(
        &self,
        disk: &dyn Disk,
        journal: &Journal,
        working_copy: &str,
    ) -> Result<()> {
        journal.copy_newest_to(self)?;
        disk::replace(disk, &self.working_copy(), working_copy.as_bytes(), Access::Private)
    }

    /// If this fails, the next session finds nothing new in the spare and removes it.
    pub fn remove_spare(self) {
        drop(fs::remove_dir_all(self.path()));
    }

    /// The same however the path was typed, and once the folder is gone.
    fn spare_stem(&self) -> String {
        let typed = path::absolute(self.path()).unwrap_or_else(|_| self.path().to_owned());
        let resolved = typed.ancestors().find_map(|start| {
            let mut resolved = fs::canonicalize(start).ok()?;
            resolved.extend(typed.strip_prefix(start).ok()?);
            Some(resolved)
        });
        format!("{:016x}-", digest(resolved.unwrap_or(typed).to_string_lossy().bytes()))
    }
}
