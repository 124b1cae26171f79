//! Finding the copies that a sync tool makes of a file that two machines have changed.

use std::{fs, time::SystemTime};

use super::{Disk, Folder, Result, disk};
use crate::table::clean;

/// The conflict copies in a campaign's folder, as of the last look.
#[derive(Default)]
pub struct ConflictCopies {
    beside: Vec<String>,
    in_journal: Vec<String>,
    /// The journal has a file for every 128 entries, so it is listed only when it has changed.
    journal_time: Option<SystemTime>,
}

impl ConflictCopies {
    /// A message for each one that was not there at the last look.
    pub fn find_new(&mut self, folder: &Folder, disk: &dyn Disk) -> Result<Vec<String>> {
        let known = [&self.beside[..], &self.in_journal].concat();
        let mut beside = disk::names_in(disk, folder.path())?;
        beside.retain(|name| match after_stem(name, "journal") {
            Some(rest) => !rest.is_empty() && folder.path().join(name).is_dir(),
            None => Folder::STEMS.iter().any(|stem| after_stem(name, stem).is_some_and(is_marked)),
        });
        let time = fs::metadata(folder.journal()).and_then(|journal| journal.modified()).ok();
        if time != self.journal_time {
            let names = disk::names_in(disk, &folder.journal())?.into_iter().filter(|name| {
                let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
                name.len() - rest.len() == 10 && is_marked(rest)
            });
            self.in_journal = names.map(|name| format!("journal/{name}")).collect();
            self.journal_time = time;
        }
        self.beside = beside;
        let mut new = [&self.beside[..], &self.in_journal].concat();
        new.retain(|name| !known.contains(name));
        new.sort_unstable();
        Ok(new.iter().map(|name| message(name)).collect())
    }

    /// A message for one that was there at the last look.
    pub fn any(&self) -> Option<String> {
        self.beside.iter().chain(&self.in_journal).min().map(|name| message(name))
    }
}

fn message(name: &str) -> String {
    clean(&format!(
        "{name}: this looks like a sync tool's conflict copy, and may hold play that the campaign \
         lacks; keep the one that you want, and move the other away"
    ))
}

fn after_stem<'a>(name: &'a str, stem: &str) -> Option<&'a str> {
    name.strip_prefix(stem).filter(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Each tool has its own mark, before the extension or after it.
fn is_marked(rest: &str) -> bool {
    (rest.ends_with(".ron") && rest != ".ron")
        || rest.ends_with(".orig")
        || rest.to_lowercase().contains("conflict")
}
