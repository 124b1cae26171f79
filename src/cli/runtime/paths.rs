//! Paths as they are typed, or dragged into a terminal.
//!
//! Invariant: a backslash that separates the folders of a Windows path is never an escape.

use std::{
    fs,
    path::{PathBuf, is_separator},
};

use crate::{campaign::store::as_path, table::clean};

/// Undoes the quotes or escapes that a terminal puts on a dragged-in path, and expands `~`.
pub fn dropped_path(typed: &str) -> PathBuf {
    let path = unquoted(typed.trim(), cfg!(windows));
    as_path(&path).unwrap_or_else(|| path.into())
}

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

fn unquoted(typed: &str, on_windows: bool) -> String {
    let within = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
    match (within('\''), within('"')) {
        // A quote inside quotes is spelt in one of these ways.
        (Some(path), _) => path.replace(r"'\''", "'").replace(r#"'"'"'"#, "'"),
        (_, Some(path)) => path.to_owned(),
        _ if on_windows || is_windows_path(typed) => typed.to_owned(),
        _ => unescaped(typed),
    }
}

fn is_windows_path(path: &str) -> bool {
    matches!(path.as_bytes(), [b'\\', b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\', ..])
}

/// No terminal escapes a letter or a digit, so a backslash before one is part of the name.
fn unescaped(path: &str) -> String {
    let (mut characters, mut plain) = (path.chars().peekable(), String::new());
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && !next.is_alphanumeric());
        plain.push(escaped.unwrap_or(character));
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dragged_path_loses_its_quotes_and_escapes() {
        for (dragged, path) in [
            (r"/Users/jo/Crew\ \(old\)/Zoë\'s\ \&\ co.md", "/Users/jo/Crew (old)/Zoë's & co.md"),
            (r"/a\\b", r"/a\b"),
            (r"'/home/jo/Zoë'\''s crew.md'", "/home/jo/Zoë's crew.md"),
            (r#"'/home/jo/Zoë'"'"'s crew.md'"#, "/home/jo/Zoë's crew.md"),
            (r#""/home/jo/my crew.md""#, "/home/jo/my crew.md"),
        ] {
            assert_eq!(unquoted(dragged, false), path);
        }
        assert_eq!(dropped_path(" '/tmp/my crew.md' "), PathBuf::from("/tmp/my crew.md"));
    }

    #[test]
    fn a_typed_path_is_left_as_it_is() {
        for path in ["/home/o'neil/my crew's.md", "the Joneses'", "'", r"sheets\crew.md", r"end\"] {
            assert_eq!(unquoted(path, false), path);
        }
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        for path in [r"C:\Users\jo\(old)\_crew.md", r"\\nas\games\.crew.md"] {
            for on_windows in [false, true] {
                assert_eq!(unquoted(path, on_windows), path);
                assert_eq!(unquoted(&format!("\"{path}\""), on_windows), path);
            }
        }
        assert_eq!(unquoted(r"..\..\(old)\crew.md", true), r"..\..\(old)\crew.md");
    }
}
