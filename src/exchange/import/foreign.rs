//! Formats that pass for plain text, and would be misread as it.

use super::{
    Error, ImportKind, Result,
    syntax::{any_die, starts_small},
};

/// Refuses YAML and TOML. Flat YAML is a sheet as anyone might type one, and is let through.
pub fn refuse(text: &str, kind: ImportKind) -> Result<()> {
    let front_matter = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---"));
    let body = front_matter.map_or(text, |(_, body)| body);
    let is_blank = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let lines: Vec<&str> = body.lines().filter(|line| !is_blank(line)).collect();
    let has_only = |mark: &str, starts: &[char]| {
        lines.iter().all(|line| line.starts_with(starts) || line.contains(mark))
    };
    let assigns = |line: &&str| {
        !line.starts_with(char::is_uppercase) && (line.contains(" = \"") || line.contains(" = ["))
    };
    if has_only(" = ", &[' ', '[', ']']) && lines.iter().any(assigns) {
        return Err(Error::unread("TOML"));
    }
    if has_only(":", &[' ', '-', '%', '.']) && is_nested(&lines, kind == ImportKind::Table) {
        return Err(Error::unread("YAML"));
    }
    Ok(())
}

/// A key of one word, with its value.
struct Entry<'a> {
    indent: usize,
    is_listed: bool,
    key: &'a str,
    value: &'a str,
}

fn entry(line: &str) -> Option<Entry<'_>> {
    let text = line.trim_start_matches([' ', '-', '{']);
    let (key, value) = text.split_once(':')?;
    let is_key = key.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c))
        && key.chars().all(|c| c.is_alphanumeric() || "_$-.".contains(c));
    let (indent, is_listed) = (line.len() - text.len(), line.trim_start().starts_with('-'));
    is_key.then(|| Entry { indent, is_listed, key, value: value.trim() })
}

/// People indent under a label too, but with capitals, or with dice.
fn is_nested(lines: &[&str], is_table: bool) -> bool {
    let entries: Vec<Entry> = lines.iter().filter_map(|line| entry(line)).collect();
    entries.windows(2).any(|pair| {
        let (outer, inner) = (&pair[0], &pair[1]);
        let are_small = starts_small(outer.key) && starts_small(inner.key);
        let is_record = inner.indent > 0 && !inner.is_listed;
        match is_table {
            true => is_record || are_small && outer.value.is_empty() != inner.value.is_empty(),
            false => are_small && is_record && any_die(inner.value).is_none(),
        }
    })
}
