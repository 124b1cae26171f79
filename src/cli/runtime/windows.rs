//! Turns what a Windows console delivers into what other terminals do.
//!
//! Invariant: nothing here calls Windows, so all of it compiles and is tested everywhere.

use std::{io, time::Duration};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

/// Keys this close together may be the start of a paste. Nobody types, and no key repeats, so fast.
const INSTANT: Duration = Duration::from_millis(2);
/// A long paste comes in pieces, and is over after this long with none.
const LULL: Duration = Duration::from_millis(50);
/// Fewer at once may be fingers that landed together.
const SHORTEST_PASTE: usize = 3;
/// An accent's key reports its release and not its press, just as an Alt code does.
const DEAD_KEYS: [char; 8] = ['\'', '`', '^', '~', '´', '¨', '¸', '΄'];
const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

#[derive(Default)]
pub(super) struct Console {
    /// The characters whose keys are down.
    held: Vec<char>,
}

impl Console {
    /// The next events, with a burst of keys as one paste, since Windows marks none. `next` gives
    /// the console's next event, or `None` if none comes within the time that it is given.
    pub fn read(
        &mut self,
        mut next: impl FnMut(Option<Duration>) -> io::Result<Option<Event>>,
    ) -> io::Result<Vec<Event>> {
        let mut burst = Burst::default();
        let after = loop {
            match next(burst.patience())? {
                Some(Event::Key(key)) => {
                    let Some(key) = self.press(key) else { continue };
                    match typed(key) {
                        Some(character) => burst.push(key, character),
                        // A control character in pasted text is no command.
                        None if burst.is_paste() => {}
                        None => break Some(Event::Key(key)),
                    }
                }
                other => break other,
            }
        };
        Ok(burst.into_events().into_iter().chain(after).collect())
    }

    /// The key that this event stands for, if any.
    fn press(&mut self, key: KeyEvent) -> Option<KeyEvent> {
        let KeyCode::Char(character) = key.code else { return (!key.is_release()).then_some(key) };
        if key.is_release() {
            let is_alt_code = !self.release(character)
                && key.modifiers.is_empty()
                && !character.is_ascii_alphanumeric()
                && !DEAD_KEYS.contains(&character);
            return is_alt_code.then(|| key.code.into());
        }
        // crossterm reports no release for a character of two UTF-16 units.
        if character.len_utf16() == 1 && !self.held.contains(&character) {
            self.held.push(character);
        }
        Some(match key.modifiers & ALT_GR {
            KeyModifiers::NONE => key,
            ALT_GR if !character.is_ascii_alphabetic() => key.code.into(),
            // Caps Lock makes a capital of Ctrl-P.
            _ => KeyEvent::new(KeyCode::Char(character.to_ascii_lowercase()), key.modifiers),
        })
    }

    /// Says whether a key was down. With Shift let go first, `!` comes up as `1`, so any will do.
    fn release(&mut self, character: char) -> bool {
        let place = self.held.iter().position(|&it| it == character);
        place.map(|place| self.held.remove(place)).or_else(|| self.held.pop()).is_some()
    }
}

/// Keys that type something, and came with no time between them.
#[derive(Default)]
struct Burst {
    keys: Vec<KeyEvent>,
    text: String,
    /// One key over and over is a held key, whose repeats have queued up.
    is_varied: bool,
}

impl Burst {
    fn push(&mut self, key: KeyEvent, character: char) {
        self.is_varied |= self.text.ends_with(|last| last != character);
        self.text.push(character);
        if self.keys.len() < SHORTEST_PASTE || !self.is_varied {
            self.keys.push(key);
        }
    }

    fn is_paste(&self) -> bool {
        self.is_varied && self.keys.len() >= SHORTEST_PASTE
    }

    fn patience(&self) -> Option<Duration> {
        (!self.keys.is_empty()).then_some(if self.is_paste() { LULL } else { INSTANT })
    }

    fn into_events(self) -> Vec<Event> {
        if self.is_paste() {
            vec![Event::Paste(self.text)]
        } else {
            self.keys.into_iter().map(Event::Key).collect()
        }
    }
}

/// The character of pasted text that would arrive as this key.
fn typed(key: KeyEvent) -> Option<char> {
    match (key.code, key.modifiers & ALT_GR) {
        (KeyCode::Char(character), KeyModifiers::NONE) => Some(character),
        (KeyCode::Tab, KeyModifiers::NONE) => Some('\t'),
        (KeyCode::Enter, KeyModifiers::NONE) => Some('\r'),
        (KeyCode::Enter | KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use crossterm::event::KeyEventKind::Release;

    use super::*;

    const NONE: KeyModifiers = KeyModifiers::NONE;
    const SHIFT: KeyModifiers = KeyModifiers::SHIFT;
    const CONTROL: KeyModifiers = KeyModifiers::CONTROL;

    /// Events, each with the milliseconds that pass before it.
    type Timeline = Vec<(u64, Event)>;

    fn code(character: char) -> KeyCode {
        match character {
            '\r' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '\x1b' => KeyCode::Esc,
            _ => KeyCode::Char(character),
        }
    }

    fn down(character: char, modifiers: KeyModifiers) -> Event {
        Event::Key(KeyEvent::new(code(character), modifiers))
    }

    fn up(character: char, modifiers: KeyModifiers) -> Event {
        Event::Key(KeyEvent::new_with_kind(code(character), modifiers, Release))
    }

    fn strokes(text: &str, gap: u64) -> Timeline {
        text.chars().flat_map(|it| [(gap, down(it, NONE)), (0, up(it, NONE))]).collect()
    }

    fn slowly(events: impl IntoIterator<Item = Event>) -> Timeline {
        events.into_iter().map(|event| (90, event)).collect()
    }

    fn keys(text: &str) -> Vec<Event> {
        text.chars().map(|it| down(it, NONE)).collect()
    }

    fn delivered(timeline: Timeline) -> Vec<Event> {
        let (mut timeline, mut console) = (VecDeque::from(timeline), Console::default());
        let mut events = Vec::new();
        while !timeline.is_empty() {
            let next = |patience: Option<Duration>| {
                let is_in_time = |(gap, _): &mut (u64, Event)| {
                    patience.is_none_or(|it| Duration::from_millis(*gap) <= it)
                };
                Ok(timeline.pop_front_if(is_in_time).map(|(_, event)| event))
            };
            events.extend(console.read(next).unwrap());
        }
        events
    }

    #[test]
    fn a_burst_of_keys_is_one_paste_though_it_comes_in_pieces() {
        let pieces = [strokes("dora\rFly\t", 0), strokes("d", 30), strokes("8\r", 0)];
        let timeline = [pieces.concat(), strokes("q", 400)].concat();
        assert_eq!(delivered(timeline), [Event::Paste("dora\rFly\td8\r".into()), down('q', NONE)]);
    }

    #[test]
    fn a_paste_takes_in_altgr_and_alt_codes_and_runs_no_control_character() {
        let odd = [down('@', ALT_GR), up('@', ALT_GR), up('é', NONE), down('\r', CONTROL)];
        let timeline = [strokes("ren\x1b", 0), odd.map(|it| (0, it)).into(), strokes("x", 0)];
        assert_eq!(delivered(timeline.concat()), [Event::Paste("ren@é\nx".into())]);
    }

    #[test]
    fn quick_typing_and_a_held_key_are_keys() {
        assert_eq!(delivered(strokes("note this\r", 20)), keys("note this\r"));
        assert_eq!(delivered(strokes("nt", 0)), keys("nt"));
        for gap in [0, 30] {
            assert_eq!(delivered(vec![(gap, down('j', NONE)); 9]), keys("jjjjjjjjj"));
        }
    }

    #[test]
    fn other_events_keep_their_place() {
        let timeline = [strokes("a\x1b", 0), vec![(0, Event::Resize(80, 24))], strokes("b", 0)];
        let expected = [keys("a\x1b"), vec![Event::Resize(80, 24)], keys("b")];
        assert_eq!(delivered(timeline.concat()), expected.concat());
    }

    #[test]
    fn caps_lock_does_not_change_a_shortcut() {
        let timeline = slowly([down('P', CONTROL), down('B', KeyModifiers::ALT), down('P', NONE)]);
        let expected = [down('p', CONTROL), down('b', KeyModifiers::ALT), down('P', NONE)];
        assert_eq!(delivered(timeline), expected);
    }

    #[test]
    fn altgr_types_its_character_with_or_without_shift() {
        let timeline = slowly([down('ł', ALT_GR), down('Ł', ALT_GR | SHIFT), down('?', ALT_GR)]);
        assert_eq!(delivered(timeline), keys("łŁ?"));
    }

    #[test]
    fn an_alt_code_is_typed_and_no_other_release_is() {
        let timeline = slowly([
            // The key that started the program, and one that switched to its window.
            up('\r', NONE),
            up('2', NONE),
            up('é', NONE),
            down('?', SHIFT),
            up('/', NONE),
            down('ж', NONE),
            down('ж', NONE),
            up('ж', NONE),
            up('^', NONE),
            down('ê', NONE),
            up('e', NONE),
            up('@', NONE),
        ]);
        assert_eq!(delivered(timeline), [keys("é"), vec![down('?', SHIFT)], keys("жжê@")].concat());
    }
}
