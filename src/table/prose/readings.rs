//! A text as each of its readers gets it.

use std::ops::Range;

use super::{
    MASK, Masked, Medium, Reader, Withheld, Writer, labels, parse, release, withheld, writer,
};
use crate::table::{Name, Text, lexer::bare_words};

/// A stretch of text as the GM sees it before it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub words: String,
    /// Which of the parts that are kept back it is, for [`let_through`].
    pub kept_back: Option<usize>,
}

/// All of it without its marks, and with a blank line between paragraphs.
pub fn readable(markdown: &str) -> String {
    let mut markup = Vec::new();
    if ["[!", "[\\!", " ^", "<br"].iter().any(|mark| markdown.contains(mark)) {
        let masked = Masked::of_text(markdown);
        markup = withheld(&masked, &parse(&masked.text).collect::<Vec<_>>(), Medium::Handout);
        markup.retain(|part| part.is_markup);
    }
    Writer::new(markdown, &markup, Reader::Gm).write(&parse(markdown).collect::<Vec<_>>())
}

/// `None` if nothing is left.
pub fn for_players(markdown: &str, medium: Medium) -> Option<Text> {
    // Laying out a table can take a text past the limit.
    let words = written(markdown, medium, Reader::Players);
    Text::new(&words.chars().take(crate::table::limits::TEXT).collect::<String>()).ok()
}

/// What players get of the title of a scene or a page.
pub fn title(written: &str) -> Option<Name> {
    if is_only_words(written) {
        return Name::new(written).ok();
    }
    Name::new(&for_players(&format!("# {written}"), Medium::Title)?).ok()
}

/// A heading's plain words, however long they are, and each remark in it as it is written.
pub fn title_and_remarks(heading: &str) -> (String, Vec<&str>) {
    if is_only_words(heading) {
        return (heading.trim().to_owned(), Vec::new());
    }
    let markdown = format!("# {heading}");
    let remarks = remarks(&markdown, Medium::Title).into_iter();
    let remarks = remarks.map(|it| &heading[it.range.start.saturating_sub(2)..it.range.end - 2]);
    (written(&markdown, Medium::Title, Reader::Players), remarks.collect())
}

/// A title from which players get exactly these words. Its colons need no backslash.
pub fn escaped_title(words: &str) -> String {
    release::escaped(words).replace("\\:", ":")
}

fn is_only_words(title: &str) -> bool {
    title.chars().all(|c| c.is_alphanumeric() || " ,'’".contains(c))
        && !bare_words(title).any(labels::is_game_master)
        && !title.contains(" Master")
}

/// What players get, with what is kept back standing in its place.
pub fn runs(markdown: &str, medium: Medium) -> Vec<Run> {
    let marked = written(markdown, medium, Reader::Preview);
    let pieces = marked.split(MASK).enumerate().filter(|(_, words)| !words.is_empty());
    let run = |(place, words): (usize, &str)| Run {
        words: words.to_owned(),
        kept_back: (place % 2 == 1).then_some(place / 2),
    };
    pieces.map(run).collect()
}

/// Its paragraphs, with those that one remark runs across left together. However they are then
/// put in order, no word of a remark comes to be plain.
pub fn paragraphs(markdown: &str) -> Vec<&str> {
    if !markdown.contains("\n\n") {
        return vec![markdown];
    }
    let masked = Masked::of_text(markdown);
    let events: Vec<_> = parse(&masked.text).collect();
    let mut whole: Vec<Range<usize>> =
        withheld(&masked, &events, Medium::Aloud).into_iter().map(|it| it.range).collect();
    let code = events.iter().filter(|it| writer::starts_code(&it.0));
    whole.extend(code.map(|(_, range)| range.clone()));
    let is_inside = |at: usize| whole.iter().any(|it| it.start < at && at + 2 < it.end);
    let ends = markdown.match_indices("\n\n").map(|(at, _)| at).filter(|&at| !is_inside(at));
    let mut start = 0;
    let pieces = ends.chain([markdown.len()]).map(|end| {
        markdown[std::mem::replace(&mut start, end)..end].trim_start_matches('\n').trim_end()
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}

pub(super) fn written(markdown: &str, medium: Medium, reader: Reader) -> String {
    let masked = Masked::of_text(markdown);
    let events: Vec<_> = parse(&masked.text).collect();
    let withheld = withheld(&masked, &events, medium);
    let mut writer = Writer::new(markdown, &withheld, reader);
    writer.underlines = medium == Medium::Handout;
    writer.write(&events)
}

pub(super) fn remarks(markdown: &str, medium: Medium) -> Vec<Withheld> {
    let masked = Masked::of_text(markdown);
    let all = withheld(&masked, &parse(&masked.text).collect::<Vec<_>>(), medium);
    all.into_iter().filter(|it| !it.is_markup).collect()
}
