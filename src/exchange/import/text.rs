//! A text made ready to read, or refused as too large or as no text at all.

use serde_json::Value;

use super::error::{Error, Result};
use crate::table::{fold, limits};

/// These keep the work small whatever is fed in. Blank lines and JSON do not count.
const MOST_LINES: usize = 100_000;

const LONGEST_LINE: usize = 200_000;

pub(super) const NOT_TEXT: &str = "What is not text, such as a workbook, a Word file or a PDF,";

pub(super) fn normalised(text: &str) -> Result<String> {
    if text.len() as u64 > limits::FILE {
        return Err(Error::past_limit(limits::FILE, "bytes"));
    }
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    Ok(unfenced(text.replace(['\u{A0}', '\u{202F}'], " ")))
}

/// `None` for plain text. What is neither that nor JSON, or is past a limit, is refused.
pub(super) fn json_in(text: &str) -> Result<Option<Value>> {
    let start = fold(&text.chars().filter(|c| !c.is_whitespace()).take(9).collect::<String>());
    let starts = |marks: &str| marks.split(' ').any(|it| start.starts_with(it));
    if text.contains('\0') || starts("%pdf") {
        return Err(Error::unread(NOT_TEXT));
    }
    if starts("<!doctype <html <?xml {\\rtf") {
        return Err(Error::unread("HTML, XML or RTF"));
    }
    if start.is_empty() {
        return Err(Error::new("There is nothing in it; give prep, a sheet or a roll table"));
    }
    // `[b]Name[/b]` and `{{Infobox}}` start with a bracket too.
    if starts("{\" {} [{ [\"")
        || text.trim_start().starts_with("{\n")
        || starts("[") && serde_json::from_str::<Value>(text).is_ok()
        || ["\"traitSets\": [", "\"range\":"].iter().any(|it| text.contains(it))
    {
        return serde_json::from_str(text).map(Some).map_err(|cause| {
            Error::new(format!("The JSON is broken ({cause}); mend it, or export it again"))
        });
    }
    if text.lines().filter(|line| !line.trim().is_empty()).count() > MOST_LINES {
        return Err(Error::past_limit(MOST_LINES, "lines"));
    }
    if text.lines().any(|line| line.len() > LONGEST_LINE) {
        return Err(Error::past_limit(LONGEST_LINE, "bytes in one line"));
    }
    Ok(None)
}

/// Without the code fence that a chat puts around the whole of it. The lines keep their numbers.
fn unfenced(text: String) -> String {
    match text.split("```").collect::<Vec<_>>()[..] {
        [before, inside, after] if before.trim().is_empty() && after.trim().is_empty() => {
            format!("{before}{}", inside.trim_start_matches(char::is_alphanumeric))
        }
        _ => text,
    }
}
