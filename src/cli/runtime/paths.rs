//! Completing a path as it is typed.

use std::{fs, path::is_separator};

use crate::{campaign::store::dropped_path, table::clean};

/// A typed path as far as it can only go one way, and the names that it could go on to.
pub(super) fn complete(typed: &str) -> (String, Vec<String>) {
    let (folder, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let entries = fs::read_dir(dropped_path(if folder.is_empty() { "." } else { folder }));
    let name = |entry: fs::DirEntry| {
        let name = clean(entry.file_name().to_str()?);
        let is_hidden = name.starts_with('.') && start.is_empty();
        let slash = if entry.path().is_dir() { "/" } else { "" };
        (!is_hidden && name.to_lowercase().starts_with(&start.to_lowercase())).then(|| name + slash)
    };
    let mut names: Vec<String> = entries.into_iter().flatten().flatten().filter_map(name).collect();
    names.sort();
    let (Some(first), Some(last)) = (names.first(), names.last()) else {
        return (typed.to_owned(), Vec::new());
    };
    let shared = first.chars().zip(last.chars()).take_while(|(a, b)| a == b);
    let shared: String = shared.map(|(c, _)| c).collect();
    let path = format!("{folder}{}", if shared.len() < start.len() { start } else { &shared });
    (path, if names.len() > 1 { names } else { Vec::new() })
}
