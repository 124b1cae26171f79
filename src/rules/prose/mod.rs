//! The Markdown of pages and scenes, as text to read.

mod asides;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

pub use asides::{aside_in_heading, callout, for_players, is_spoken, uncommented};

/// A line at least this long was broken by an editor, and not on purpose.
const FULL_LINE: usize = 50;

/// Without its marks, and with a blank line between paragraphs.
pub fn readable(markdown: &str) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    let mut lists = Vec::<Option<u64>>::new();
    for event in parser(markdown) {
        match event {
            Event::Text(words) | Event::Code(words) => text += &words,
            Event::Html(words) | Event::InlineHtml(words) => text += &words,
            Event::SoftBreak if text[line_start..].chars().count() >= FULL_LINE => {
                text.push(' ');
                line_start = text.len();
            }
            Event::SoftBreak | Event::HardBreak => text.push('\n'),
            Event::Start(Tag::List(first)) => {
                if !lists.is_empty() {
                    end_line(&mut text, 1);
                }
                lists.push(first);
            }
            Event::Start(Tag::Item) => {
                text += &"  ".repeat(lists.len().saturating_sub(1));
                match lists.last_mut() {
                    Some(Some(number)) => {
                        text += &format!("{number}. ");
                        *number += 1;
                    }
                    _ => text += "- ",
                }
            }
            Event::End(TagEnd::List(_)) => {
                lists.pop();
                end_line(&mut text, if lists.is_empty() { 2 } else { 1 });
            }
            Event::End(TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                end_line(&mut text, 2)
            }
            Event::End(TagEnd::Heading(_) | TagEnd::Item) => end_line(&mut text, 1),
            _ => {}
        }
        if text.ends_with('\n') {
            line_start = text.len();
        }
    }
    text.trim().to_owned()
}

/// What each `[[link]]` names, in order.
pub fn links(markdown: &str) -> Vec<String> {
    if !markdown.contains("[[") {
        return Vec::new();
    }
    let targets = parser(markdown).filter_map(|event| match event {
        Event::Start(Tag::Link { link_type: LinkType::WikiLink { .. }, dest_url, .. }) => {
            Some(dest_url.split('#').next()?.rsplit('/').next()?.trim().to_owned())
        }
        _ => None,
    });
    targets.collect()
}

fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_WIKILINKS)
}

fn end_line(text: &mut String, breaks: usize) {
    text.truncate(text.trim_end_matches('\n').len());
    *text += &"\n".repeat(breaks);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_go_and_lines_that_were_broken_on_purpose_stay() {
        let wrapped = "The hold is dark, and something in it has been *breathing*\nfor a while.";
        let page = format!("## Cargo\n{wrapped}\n\nSigned,\nOrla\n\n1. Salt\n   - wet\n2. Rope");
        let read = "Cargo\nThe hold is dark, and something in it has been breathing for a \
            while.\n\nSigned,\nOrla\n\n1. Salt\n  - wet\n2. Rope";
        assert_eq!(readable(&page), read);
        assert_eq!(readable("- a&#10;&#10;&#10;&#10;\n- é\n  b"), "- a\n- é\nb");
    }

    #[test]
    fn a_link_names_its_page_alone() {
        assert_eq!(links("[[People/Orla Finch#Debts|her]] and `[[no]]`"), ["Orla Finch"]);
    }
}
