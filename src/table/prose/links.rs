//! `[[Links]]` between pages, scenes and characters.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag};

/// What each `[[link]]` names, in order.
pub fn links(markdown: &str) -> Vec<String> {
    if !markdown.contains("[[") {
        return Vec::new();
    }
    let targets = super::parse(markdown).filter_map(|(event, _)| match event {
        Event::Start(Tag::Link { link_type: LinkType::WikiLink { .. }, dest_url, .. }) => {
            Some(dest_url[link_name(&dest_url)].to_owned())
        }
        _ => None,
    });
    targets.collect()
}

/// Where the name is in a link's target, without its folder or its heading.
pub fn link_name(target: &str) -> Range<usize> {
    // In a table, a backslash stands before the bar.
    let path = target.split(['#', '^', '|', '\\']).next().unwrap_or_default().trim_end();
    let name = path.rsplit('/').next().unwrap_or_default().trim_start();
    let start = path.len() - name.len();
    start..start + name.strip_suffix(".md").unwrap_or(name).len()
}

/// The same text with each link leading to what `renamed` gives for it. `None` if none changes.
pub fn relinked<'n>(markdown: &str, renamed: impl Fn(&str) -> Option<&'n str>) -> Option<String> {
    let (mut text, mut copied) = (String::new(), 0);
    for (opening, _) in markdown.match_indices("[[") {
        let inside = &markdown[opening + 2..];
        let Some(end) = inside.find(['[', ']', '\n']).filter(|&at| inside[at..].starts_with("]]"))
        else {
            continue;
        };
        let name = link_name(&inside[..end]);
        if let Some(new) = renamed(&inside[name.clone()]) {
            text.extend([&markdown[copied..opening + 2 + name.start], new]);
            copied = opening + 2 + name.end;
        }
    }
    (copied > 0).then(|| text + &markdown[copied..])
}
