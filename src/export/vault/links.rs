//! What each note is called, and the links between them.
//!
//! Invariant: no two names differ only in case or accents, which many disks do not tell apart.

use std::collections::{HashMap, HashSet};

use crate::{export::markdown::escaped_within, rules::fold};

/// Well within the 255 bytes of a file's name, and Windows' 260 characters of a whole path.
const LONGEST: usize = 100;
/// What Windows keeps for devices, whatever follows a dot.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

#[derive(Default)]
pub struct Catalogue {
    taken: HashSet<String>,
    /// Each title and its note, under the title's first word, the longest first.
    by_first_word: HashMap<String, Vec<(String, String)>>,
    by_title: HashMap<String, String>,
}

impl Catalogue {
    /// Names a note that no text links to by itself.
    pub fn reserve(&mut self, title: &str) -> String {
        let stem = file_name(title);
        let mut name = stem.clone();
        for number in 2.. {
            if self.taken.insert(fold(&name)) {
                break;
            }
            name = format!("{stem} ({number})");
        }
        name
    }

    /// Names the note of someone or something, whose title then links to it.
    pub fn add(&mut self, title: &str) -> String {
        let name = self.reserve(title);
        let titles = self.by_first_word.entry(first_word(title).to_owned()).or_default();
        let place = titles.partition_point(|(other, _)| other.len() >= title.len());
        titles.insert(place, (title.to_owned(), name.clone()));
        self.by_title.entry(fold(title)).or_insert(name.clone());
        name
    }

    /// A line of people's text as Markdown, with a link for each title in it. `mention` is told of
    /// each note.
    pub fn linked(&self, text: &str, mut mention: impl FnMut(&str)) -> String {
        let (text, mut linked) = (text.trim(), String::new());
        let (mut written, mut at) = (0, 0);
        while at < text.len() {
            let rest = &text[at..];
            let fits = |(title, _): &&(String, String)| {
                rest.strip_prefix(title.as_str())
                    .is_some_and(|it| !it.starts_with(char::is_alphanumeric))
            };
            let word = first_word(rest);
            let Some((title, note)) =
                self.by_first_word.get(word).and_then(|it| it.iter().find(fits))
            else {
                at += word.len();
                continue;
            };
            linked += &escaped_within(&text[written..at]);
            // After "!", a link would put the whole note here.
            linked.extend(linked.ends_with('!').then_some(' '));
            linked += &format!("[[{note}]]");
            mention(note);
            at += title.len();
            written = at;
        }
        linked + &escaped_within(&text[written..])
    }

    /// The GM's own Markdown, with each `[[link]]` led to the note of that title.
    pub fn relinked(&self, markdown: &str) -> String {
        let mut pieces = markdown.split("[[");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let end = piece.find("]]").and_then(|end| piece[..end].find('|').or(Some(end)));
            let (target, rest) = piece.split_at(end.unwrap_or(0));
            let note =
                self.by_title.get(&fold(target.trim())).filter(|it| fold(it) != fold(target));
            text += &format!("[[{}{rest}", note.map_or(target, String::as_str));
        }
        text
    }
}

/// A title as a name that Windows, macOS, Linux and Obsidian's links all take.
pub fn file_name(title: &str) -> String {
    let is_barred = |c: char| c.is_control() || r#"<>:"/\|?*#^[]%"#.contains(c);
    let name = title.replace(is_barred, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let name = name[..name.floor_char_boundary(LONGEST)].trim_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_port =
        port.is_some_and(|it| it.chars().count() == 1 && it.chars().all(char::is_numeric));
    match name {
        "" => "Untitled".to_owned(),
        _ if is_port || DEVICES.contains(&stem.as_str()) => format!("_{name}"),
        _ => name.to_owned(),
    }
}

/// A run of letters and digits, or else one other character.
fn first_word(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
    &text[..end.max(text.chars().next().map_or(0, char::len_utf8))]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_safe_everywhere_and_never_twins() {
        let mut catalogue = Catalogue::default();
        for (title, name) in [
            ("../../etc: why?", "etc why"),
            ("NUL", "_NUL"),
            ("com1.txt", "_com1.txt"),
            ("Comet", "Comet"),
            ("???", "Untitled"),
            ("Zoë", "Zoë"),
            ("ZOE.", "ZOE (2)"),
            (&"宁".repeat(60), &"宁".repeat(33)),
        ] {
            assert_eq!(catalogue.add(title), name);
        }
    }

    #[test]
    fn whole_titles_are_linked_and_the_rest_stays_text() {
        let mut catalogue = Catalogue::default();
        ["Orla", "Orla Finch", "Bay: 4"].iter().for_each(|it| drop(catalogue.add(it)));
        let linked = catalogue.linked("Orla Finch, not Orlando, *sees* Orla's Bay: 4", |_| ());
        assert_eq!(linked, r"[[Orla Finch]], not Orlando, \*sees\* [[Orla]]'s [[Bay 4]]");
        let page = "[[bay: 4|there]], [[orla]], [[Nowhere]] and [[";
        assert_eq!(catalogue.relinked(page), "[[Bay 4|there]], [[orla]], [[Nowhere]] and [[");
    }
}
