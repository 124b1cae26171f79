//! Pictures in Markdown: `![[map.png]]` and `![](map.png)`.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag};

use super::{Masked, Medium, labels, parse, writer::Reader, written};
use crate::table::lexer::bare_words;

/// Embeds that are looked at in one text.
const MOST: usize = 20;

pub struct Embed {
    pub range: Range<usize>,
    /// As it is written, without its size.
    pub target: String,
    /// It is in a remark, or its own words say that it is the GM's.
    pub is_withheld: bool,
}

/// In order. Those inside a comment, and notes that are embedded, are left out.
pub fn embeds(markdown: &str, medium: Medium) -> Vec<Embed> {
    if !markdown.contains("![") {
        return Vec::new();
    }
    let masked = Masked::of_text(markdown);
    let embed = |(event, range): (Event<'_>, Range<usize>)| {
        let Event::Start(Tag::Image { link_type, dest_url, .. }) = event else { return None };
        let mut target = &*dest_url;
        if matches!(link_type, LinkType::WikiLink { .. }) {
            // In a table, a backslash stands before the bar.
            target = target.split('#').next()?.trim_end_matches('\\').trim();
            let (_, extension) = target.rsplit_once('.')?;
            if extension == "md" || extension.contains(' ') {
                return None;
            }
        }
        let is_withheld =
            is_labelled(&markdown[range.clone()], target) || !is_plain(markdown, &range, medium);
        Some(Embed { range, target: target.to_owned(), is_withheld })
    };
    parse(&masked.text).filter_map(embed).take(MOST).collect()
}

/// The text without an embed, unless players would then get other words of it.
pub fn without_embed(markdown: &str, embed: &Embed, medium: Medium) -> String {
    let (before, after) = (&markdown[..embed.range.start], &markdown[embed.range.end..]);
    let is_alone = before.is_empty() || before.ends_with("\n\n");
    let rest = [before, if is_alone { after.trim_start_matches('\n') } else { after }].concat();
    let [old, new] = [markdown, &rest].map(|text| written(text, medium, Reader::Players));
    if bare_words(&old).eq(bare_words(&new)) { rest } else { markdown.to_owned() }
}

/// Whether players would get a word that stood in this place.
fn is_plain(markdown: &str, place: &Range<usize>, medium: Medium) -> bool {
    let mut word = "Picture".to_owned();
    while markdown.contains(&word) {
        word.push('x');
    }
    let probe = [&markdown[..place.start], &word, &markdown[place.end..]].concat();
    written(&probe, medium, Reader::Players).contains(&word)
}

/// As `![secret](map.png)` and `![[map-gm.png]]` are.
fn is_labelled(source: &str, target: &str) -> bool {
    let caption =
        source.split_once("](").map_or_else(|| source.replace(target, ""), |it| it.0.into());
    let file = target.rsplit(['/', '\\']).next().unwrap_or(target).replace("%20", " ");
    let names_the_gm = |word: &str| ["gm", "dm"].iter().any(|it| word.eq_ignore_ascii_case(it));
    caption.split('|').any(labels::is_mark)
        || bare_words(&caption).chain(bare_words(&file)).any(names_the_gm)
}
