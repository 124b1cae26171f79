//! What keys mean wherever they are pressed.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::display::Hint;

/// Rows that Page Up and Page Down move by.
const PAGE: usize = 10;

/// The letter that is held with Ctrl. AltGr, which some layouts type with, arrives as Ctrl and Alt.
pub(super) fn control(key: KeyEvent) -> Option<char> {
    let held =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    key.code.as_char().filter(|_| held)
}

/// The key, unless it is a letter held with Ctrl. AltGr types no plain letter.
pub(super) fn plain(key: KeyEvent) -> KeyCode {
    let is_letter = key.code.as_char().is_some_and(|it| it.is_ascii_alphabetic());
    let is_chord = is_letter && key.modifiers.contains(KeyModifiers::CONTROL);
    if is_chord || control(key).is_some() { KeyCode::Null } else { key.code }
}

/// Where a key that moves puts the cursor in a list of `length`.
pub(super) fn moved(cursor: usize, length: usize, key: KeyCode) -> Option<usize> {
    let place = match key {
        KeyCode::Up => cursor.saturating_sub(1),
        KeyCode::Down => cursor + 1,
        KeyCode::PageUp => cursor.saturating_sub(PAGE),
        KeyCode::PageDown => cursor + PAGE,
        KeyCode::Home => 0,
        KeyCode::End => length,
        _ => return None,
    };
    Some(place.min(length.saturating_sub(1)))
}

/// The same, where text is being typed and so has Home and End for itself.
pub(super) fn moved_while_typing(cursor: usize, length: usize, key: KeyEvent) -> Option<usize> {
    moved(cursor, length, key.code).filter(|_| !matches!(key.code, KeyCode::Home | KeyCode::End))
}

/// The row that a digit names in a numbered list.
pub(super) fn numbered(key: KeyEvent) -> Option<usize> {
    Some(plain(key).as_char()?.to_digit(10)?.checked_sub(1)? as usize)
}

/// The digit that names a row.
pub(super) fn number(place: usize) -> Option<char> {
    char::from_digit(u32::try_from(place).ok()? + 1, 10)
}

/// Option-arrows on a Mac arrive as this, and so do Esc and a quick key through an older tmux.
pub(super) fn is_alt(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::ALT) && !key.modifiers.contains(KeyModifiers::CONTROL)
}

/// Why a key did nothing. `way_forward` is for when it is simply not bound.
pub(super) fn unbound(key: char, way_forward: &str) -> String {
    let name = Hint::new(key, "").key;
    if key.is_alphabetic() && !key.is_ascii() {
        format!(
            "{name} does nothing, as the keys here are Latin letters; switch the keyboard's layout"
        )
    } else {
        format!("{name} does nothing here; {way_forward}")
    }
}
