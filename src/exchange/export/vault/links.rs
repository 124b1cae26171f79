//! What each note is called, and the links between them.
//!
//! Invariant: no two names differ only in case or accents, which many disks do not tell apart.

use std::collections::HashMap;

use crate::{campaign::store::is_device, exchange::export::markdown::escaped_within, table::fold};

/// Well within the 255 bytes of a file's name, and Windows' 260 characters of a whole path.
const LONGEST: usize = 100;

pub struct Catalogue {
    /// The campaign's own folder.
    folder: String,
    /// Each note's path, under its folded name. Obsidian would look for a bare name in the whole
    /// vault, and may find another campaign's.
    paths: HashMap<String, String>,
    /// Each title and its note, under the title's first word, the longest first.
    by_first_word: HashMap<String, Vec<(String, String)>>,
    by_title: HashMap<String, String>,
}

impl Catalogue {
    pub fn new(folder: String) -> Self {
        let (paths, by_first_word, by_title) = Default::default();
        Self { folder, paths, by_first_word, by_title }
    }

    /// Names a note that no text links to by itself.
    pub fn reserve(&mut self, shelf: Option<&str>, title: &str) -> String {
        let stem = file_name(title);
        let mut name = stem.clone();
        for number in 2.. {
            if !self.paths.contains_key(&fold(&name)) {
                break;
            }
            name = format!("{stem} ({number})");
        }
        let shelf = shelf.map(|shelf| format!("{shelf}/")).unwrap_or_default();
        self.paths.insert(fold(&name), format!("{}/{shelf}{name}", self.folder));
        name
    }

    /// A link to the note that has been given this name.
    pub fn link(&self, name: &str) -> String {
        format!("[[{}|{name}]]", self.paths.get(&fold(name)).map_or(name, String::as_str))
    }

    /// Names the note of someone or something, whose title then links to it.
    pub fn add(&mut self, shelf: &str, title: &str) -> String {
        let name = self.reserve(Some(shelf), title);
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
            linked += &self.link(note);
            mention(note);
            at += title.len();
            written = at;
        }
        linked + &escaped_within(&text[written..])
    }

    /// The GM's own Markdown, with each `[[link]]` led to the note of that title.
    pub fn relinked(&self, markdown: &str) -> String {
        let mut text = String::new();
        for line in markdown.split_inclusive('\n') {
            // In a table, a bare bar would end the cell.
            let bar = if line.trim_start().starts_with('|') { r"\|" } else { "|" };
            let mut pieces = line.split("[[");
            text.extend(pieces.next());
            for piece in pieces {
                let led = piece
                    .split_once("]]")
                    .and_then(|(link, rest)| Some(format!("{}]]{rest}", self.led(link, bar)?)));
                text.extend(["[[", led.as_deref().unwrap_or(piece)]);
            }
        }
        text
    }

    /// The inside of a link, with its note's path. It reads as it did.
    fn led(&self, link: &str, bar: &str) -> Option<String> {
        let (target, words) = link.split_once('|').unwrap_or((link, link));
        let target = target.trim_end_matches('\\');
        let path_of = |title: &str| {
            let title = fold(title.trim());
            self.paths.get(&self.by_title.get(&title).map_or(title, |name| fold(name)))
        };
        if let Some(path) = path_of(target) {
            return Some(format!("{path}{bar}{words}"));
        }
        let (title, heading) = target.split_once('#')?;
        Some(format!("{}#{heading}{bar}{words}", path_of(title)?))
    }
}

/// A title as a name that Windows, macOS, Linux and Obsidian's links all take.
pub fn file_name(title: &str) -> String {
    let is_barred = |c: char| c.is_control() || r#"<>:"/\|?*#^[]%"#.contains(c);
    let name = title.replace(is_barred, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let name = name[..name.floor_char_boundary(LONGEST)].trim_matches(['.', ' ']);
    match name {
        "" => "Untitled".to_owned(),
        _ if is_device(name) => format!("_{name}"),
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
        let mut catalogue = Catalogue::new("C".into());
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
            assert_eq!(catalogue.add("P", title), name);
        }
    }

    #[test]
    fn whole_titles_are_linked_and_the_rest_stays_text() {
        let mut catalogue = Catalogue::new("C".into());
        ["Orla", "Orla Finch", "Bay: 4"].iter().for_each(|it| drop(catalogue.add("P", it)));
        let linked = catalogue.linked("Orla Finch, not Orlando, *sees* Orla's Bay: 4", |_| ());
        let links = r"[[C/P/Orla Finch|Orla Finch]], not Orlando, \*sees\* [[C/P/Orla|Orla]]'s";
        assert_eq!(linked, format!("{links} [[C/P/Bay 4|Bay 4]]"));
        for (page, relinked) in [
            ("[[bay: 4|there]], [[orla]]", "[[C/P/Bay 4|there]], [[C/P/Orla|orla]]"),
            ("[[Orla#Past|then]]", "[[C/P/Orla#Past|then]]"),
            (r"| [[Orla]] | [[Orla\|her]] |", r"| [[C/P/Orla\|Orla]] | [[C/P/Orla\|her]] |"),
            ("[[Nowhere]] and [[", "[[Nowhere]] and [["),
        ] {
            assert_eq!(catalogue.relinked(page), relinked);
        }
    }
}
