//! What a heading says that it is over.

use crate::import::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Scene,
    Handout,
    Table,
}

const MARKS: &str = ":.-–—)]|·•/=> ";
const SPELT: &str = "one two three four five six seven eight nine ten eleven twelve";

/// "Scene 2: The Dock" is a scene called The Dock.
pub fn topic(heading: &str) -> Option<(Topic, String)> {
    let (word, rest) = first_word(heading);
    let topic = meaning(word, "scene handout table", [Topic::Scene, Topic::Handout, Topic::Table])?;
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
            heading.to_owned()
        }
        _ if looks_like_die(count) => format!("{title} ({count})"),
        _ => title.to_owned(),
    };
    Some((topic, title))
}

/// What each heading under "Scenes", "Handouts" or "Tables" is.
pub fn topic_of_all(heading: &str) -> Option<Topic> {
    let all = words(heading).join("-");
    meaning(&all, "scenes handouts tables", [Topic::Scene, Topic::Handout, Topic::Table])
}

pub fn is_act(heading: &str) -> bool {
    let (word, rest) = first_word(heading);
    is_among(&fold(word), "act part chapter") && !rest.trim_start().starts_with("of ")
}

/// A place may have a trait or two, and is no character for that.
pub fn is_over_pages(heading: &str) -> bool {
    words(heading).iter().any(|it| is_among(it, "places locations factions threads"))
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
            assert_eq!(topic(heading), Some((Topic::Scene, "Old Mill".into())), "{heading}");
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
