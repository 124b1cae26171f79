//! What a heading says that it is over.

use super::outline::Section;
use crate::{
    exchange::import::syntax::{is_among, looks_like_die, meaning, starts_small, words},
    table::{HeadingKind, fold},
};

const TOPICS: [HeadingKind; 3] = [HeadingKind::Scene, HeadingKind::Handout, HeadingKind::Table];

/// What the headings under one such as "Places" are about.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    People,
    Places,
    /// Factions and threads.
    Affairs,
}

const MARKS: &str = ":.-–—)]|·•/=> ";
const SPELT: &str = "one two three four five six seven eight nine ten eleven twelve";

/// "Scene 2: The Dock" is a scene called The Dock.
pub fn topic(heading: &str) -> Option<(HeadingKind, String)> {
    let (word, rest) = first_word(heading);
    let topic = meaning(word, "scene handout table", TOPICS)?;
    let is_joined = |mark| rest.strip_prefix(mark).is_some_and(starts_small);
    if ['\'', '’', '-'].into_iter().any(is_joined) {
        return None;
    }
    let counted = rest.trim_start_matches([' ', '#', '(', '[']);
    let end = counted.find(|c: char| !c.is_alphanumeric() && c != '.').unwrap_or(counted.len());
    let (count, after) = counted.split_at(end);
    let is_set_off = count.ends_with('.') || !after.trim_start().starts_with(char::is_alphanumeric);
    let count = count.trim_end_matches('.');
    let is_ordinal = count.chars().all(|c| "IVX".contains(c))
        || count.chars().count() == 1
        || is_among(&fold(count), SPELT);
    let is_count = !count.is_empty()
        && (count.starts_with(char::is_numeric)
            || looks_like_die(count)
            || is_ordinal && is_set_off);
    let marked = if is_count { after } else { rest };
    let title = marked.trim_start_matches(|c| MARKS.contains(c)).trim();
    // "Scene 3" has no other title, and "Scene of the Crime" is all title.
    let title = match title {
        "" => heading.to_owned(),
        _ if !is_count && marked.trim() == title && starts_small(title) && !starts_small(word) => {
            // "Table of contents" and "Table facts" are no roll tables.
            (topic != HeadingKind::Table).then_some(())?;
            heading.to_owned()
        }
        _ if looks_like_die(count) => format!("{title} ({count})"),
        _ => title.to_owned(),
    };
    Some((topic, title))
}

/// Whether it sets a title or a number off from the word, and so says beyond doubt what it is.
pub fn is_telling(heading: &str) -> bool {
    let after = first_word(heading).1.trim_start();
    topic(heading).is_some()
        && (after.starts_with(|c: char| !c.is_alphabetic())
            || after.contains([':', '.', '–', '—'])
                && after.split(' ').next().is_some_and(|word| word.len() <= 7))
}

/// What each heading is under "Scenes", "Potential Scenes", "Handouts" or "Tables".
pub fn topic_of_all(heading: &str) -> Option<HeadingKind> {
    let last = heading.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty())?;
    let topic = meaning(last, "scenes handouts tables", TOPICS)?;
    let said = words(heading);
    // "Behind the Scenes" is the GM's, and "The Card Tables" a place.
    (said.len() <= 4 && !said.iter().any(|word| is_among(word, "the between and"))).then_some(topic)
}

pub fn is_act(heading: &str) -> bool {
    let (word, rest) = first_word(heading);
    meaning(word, "act part chapter", [(); 3]).is_some() && !rest.trim_start().starts_with("of ")
}

/// "Act 1: The Dock", where the act is one scene.
pub fn act_and_title(heading: &str) -> Option<(&str, &str)> {
    let (act, title) = heading.split_once([':', '.', '–', '—']).or(heading.split_once(" - "))?;
    (!title.trim().is_empty() && is_act(act)).then(|| (act.trim(), title.trim()))
}

pub fn group(heading: &str) -> Option<Group> {
    words(heading).iter().find_map(|word| match &**word {
        "places" | "locations" => Some(Group::Places),
        "factions" | "threads" => Some(Group::Affairs),
        "cast" | "people" | "characters" | "npcs" | "gmcs" | "opponents" | "opposition"
        | "enemies" | "villains" | "antagonists" | "extras" | "personae" => Some(Group::People),
        _ => None,
    })
}

/// The boxes under "To do" are the GM's chores, and no clues.
pub fn is_over_chores(heading: &str) -> bool {
    let said = words(heading);
    let has = |list| said.iter().any(|word| is_among(word, list));
    let is_to_do = |pair: Option<&[String]>| pair.is_some_and(|pair| pair == ["to", "do"]);
    !has("clue clues")
        && (has("todo todos checklist prep reminders")
            || has("before after") && has("session")
            || is_to_do(said.windows(2).next())
            || is_to_do(said.windows(2).last()))
}

/// The dice under "Treasure" say how much there is.
pub fn is_over_goods(heading: &str) -> bool {
    words(heading).last().is_some_and(|word| is_among(word, "treasure loot reward rewards"))
}

/// The die that it gives in brackets.
pub fn die<'l>(section: &Section<'l>) -> Option<&'l str> {
    section
        .remarks
        .iter()
        .copied()
        .find(|remark| words(remark).iter().any(|word| looks_like_die(word)))
}

pub fn has_die(section: &Section<'_>) -> bool {
    die(section).is_some() || section.heading.split(' ').any(looks_like_die)
}

/// A number or a picture may stand before it.
fn first_word(heading: &str) -> (&str, &str) {
    let start = heading.trim_start_matches(|c: char| !c.is_alphabetic());
    start.split_at(start.find(|c: char| !c.is_alphabetic()).unwrap_or(start.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_case_mark_or_number_may_follow_the_word() {
        let spellings = "Scene: Old Mill|SCENE - Old Mill|scene Old Mill|Scene 2. Old Mill|\
            Scene 1.3 — Old Mill|Scene #4) Old Mill|Scene Two: Old Mill|Scene IV. Old Mill|\
            Scene 2a Old Mill|3. Scene (B): Old Mill|🎬 Scene:Old Mill";
        for heading in spellings.split('|') {
            assert_eq!(topic(heading), Some((HeadingKind::Scene, "Old Mill".into())), "{heading}");
        }
    }

    #[test]
    fn a_title_keeps_its_own_first_word() {
        let title = |heading| topic(heading).map(|it| it.1);
        assert_eq!(title("Scene: 3 Days Later").as_deref(), Some("3 Days Later"));
        assert_eq!(title("Scene One Last Job").as_deref(), Some("One Last Job"));
        assert_eq!(title("Handout A Letter").as_deref(), Some("A Letter"));
        assert_eq!(title("Scene of the Crime").as_deref(), Some("Scene of the Crime"));
        assert_eq!(title("Scene 3").as_deref(), Some("Scene 3"));
        assert_eq!(
            [title("Scenery"), title("Table's End"), title("Table-top")],
            [None, None, None]
        );
    }
}
