//! What each heading of some prep became, and what is in doubt.

use crate::table::{HeadingKind, Name, PrepPart, Text, TextError, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    /// What a choice of its kind is remembered by.
    pub key: Name,
    pub line: usize,
    pub kind: HeadingKind,
    /// Those of the file's doubts that are about it.
    pub doubts: Vec<(usize, String)>,
}

/// What is amiss, each with its line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// A file with any of these is refused.
    pub faults: Vec<(usize, String)>,
    pub doubts: Vec<(usize, String)>,
}

impl Findings {
    pub(super) fn extend(&mut self, other: Self) {
        self.faults.extend(other.faults);
        self.doubts.extend(other.doubts);
    }

    /// False, with a fault, if the count is past the limit.
    pub(super) fn within(&mut self, line: usize, count: usize, most: usize, what: &str) -> bool {
        if count > most {
            self.faults
                .push((line, format!("this is past the limit of {most} {what}; split it up")));
        }
        count <= most
    }

    pub(super) fn count(&mut self, parts: &[PrepPart], headings: &[Heading]) {
        for (kind, most) in [
            (HeadingKind::Scene, limits::PLANS),
            (HeadingKind::Page, limits::PAGES),
            (HeadingKind::Character, limits::CHARACTERS),
            (HeadingKind::Table, limits::LIST),
        ] {
            let mut all = parts.iter().zip(headings).filter(|(part, _)| part.kind() == kind);
            if let Some((_, heading)) = all.nth(most) {
                self.within(heading.line, most + 1, most, &format!("{}s", kind.word()));
            }
        }
    }

    /// Without rules at its ends, or more than one blank line together. `None` if that leaves
    /// nothing.
    pub(super) fn text(&mut self, line: usize, markdown: &str) -> Option<Text> {
        let is_blank = |line: &&str| line.chars().all(|c| "-=_* \t".contains(c));
        let mut lines: Vec<&str> = markdown.lines().skip_while(is_blank).collect();
        lines.iter_mut().filter(|line| line.trim().is_empty()).for_each(|line| *line = "");
        lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
        while lines.pop_if(|last| is_blank(&*last)).is_some() {}
        // A tab would become one space, which sets nothing under its item.
        let text = Text::new(&lines.join("\n").replace('\t', "    "));
        if let Err(TextError::TooLong { most }) = text {
            let fault = format!(
                "the text here is past the limit of {most} characters; give part of it a heading \
                 of its own"
            );
            self.faults.push((line, fault));
        }
        text.ok()
    }
}
