//! Paths as they are typed, or dragged into a terminal.
//!
//! Invariant: a backslash that separates the folders of a Windows path is never an escape.

use std::path::PathBuf;

use super::as_path;

/// Undoes the quotes or escapes that a terminal puts on a dragged-in path, and expands `~`.
pub fn dropped_path(typed: &str) -> PathBuf {
    let path = unquoted(typed.trim(), cfg!(windows));
    as_path(&path).unwrap_or_else(|| path.into())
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
