//! What an export to Obsidian did, and what it left.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use crate::campaign::view::{Audience, plural};

#[derive(Debug)]
pub struct Written {
    pub folder: PathBuf,
    audience: Audience,
    pub notes: usize,
    /// How many of those replaced a note that was written for the other audience.
    pub changed_audience: usize,
    /// Notes whose subjects are gone, hidden or renamed.
    pub removed: Vec<PathBuf>,
    /// Files that are in a note's place, and are not ours to replace.
    pub left_alone: Vec<PathBuf>,
    /// Files that are in no note's place, and are not ours to remove.
    pub strays: Vec<PathBuf>,
    /// Those of both lists that began as the GM's copy, and such folders of an earlier title.
    pub secret: Vec<PathBuf>,
}

impl Written {
    pub(super) fn new(folder: &Path, audience: Audience) -> Self {
        let (notes, changed_audience, removed, left_alone, strays, secret) = Default::default();
        let folder = folder.to_owned();
        Self { folder, audience, notes, changed_audience, removed, left_alone, strays, secret }
    }

    /// A file's name can be a secret, so players are told only how many there are.
    pub fn lines(&self, reader: Audience) -> Vec<String> {
        let notes = |count| plural(count, "note", "notes");
        let mut lines = vec![format!("Wrote {} in {}", notes(self.notes), self.folder.display())];
        let mut list = |heading: &str, paths: &[PathBuf]| {
            let name = |path: &PathBuf| {
                path.strip_prefix(&self.folder).unwrap_or(path).display().to_string()
            };
            let names = match reader {
                Audience::Gm => paths.iter().map(name).collect::<Vec<_>>().join(", "),
                Audience::Players => notes(paths.len()),
            };
            lines.extend((!paths.is_empty()).then(|| format!("{heading}: {names}")));
        };
        if self.audience == Audience::Players {
            list("May still hold secrets from a --gm export, so move before sharing", &self.secret);
        }
        list("Left as they are, since someone else wrote in them", &self.left_alone);
        list("Left, though no part of this export", &self.strays);
        list("Removed, as no part of this export", &self.removed);
        let changed = notes(self.changed_audience);
        lines.extend((self.changed_audience > 0).then(|| match self.audience {
            Audience::Gm => format!("Replaced {changed} of the players' copy: it now has secrets"),
            Audience::Players => format!("Replaced {changed} of the GM's copy, which had secrets"),
        }));
        lines
    }
}

/// For a screen, which the export's own audience is looking at.
impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines(self.audience).join(". "))
    }
}
