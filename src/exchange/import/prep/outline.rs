//! The sections that a file's headings make of its lines.

use std::collections::HashMap;

use super::{
    heading::{is_act, is_telling, topic, topic_of_all},
    lines::{Form, Label, Line},
};
use crate::{
    exchange::import::{field::Field, syntax::looks_like_die},
    table::{HeadingKind, Name, fold, limits, prose},
};

/// A line that stands as a heading without being marked as one is the least of them.
const UNMARKED: usize = 7;

pub struct Section<'l> {
    /// `None` for what stands above the first heading.
    pub line: Option<&'l Line<'l>>,
    pub level: usize,
    pub parent: Option<usize>,
    /// As much of it as players may have.
    pub heading: String,
    /// What the GM's choice of its kind is remembered by.
    pub key: Name,
    /// The rest of its heading.
    pub remarks: Vec<&'l str>,
    /// What it, or the heading above it, says that it is.
    pub topic: Option<HeadingKind>,
    /// Without the word for that.
    pub title: String,
    /// Without the sections under it.
    pub body: Vec<&'l Line<'l>>,
}

/// `name` is the heading of what stands above the first.
pub fn outline<'l>(lines: &'l [Line<'l>], name: &str) -> Vec<Section<'l>> {
    let levels = levels(lines);
    let title = only_top_heading(&levels);
    let mut sections = vec![Section::new(None, 0, if name.is_empty() { "Prep" } else { name })];
    let (mut open, mut keys) = (vec![0], HashMap::new());
    // The section that lines are added to, and the scene to return to after a handout inside it.
    let (mut current, mut around) = (0, None);
    for (place, line) in lines.iter().enumerate() {
        let Some(level) = levels[place] else {
            if around.is_some() && sections[current].ends_before(line, &lines[..place]) {
                current = around.take().unwrap_or(current);
            }
            sections[current].body.push(line);
            continue;
        };
        open.retain(|&above| sections[above].level < level);
        let parent = open.last().copied().unwrap_or(0);
        let is_frame = sections[parent].line.is_none_or(|above| {
            title.is_some_and(|at| std::ptr::eq(above, &lines[at]))
                || is_act(&sections[parent].heading)
        });
        if sections[parent].takes_as_label(line, is_frame, &levels[place..]) {
            sections[parent].body.push(line);
            (current, around) = (parent, None);
            continue;
        }
        let mut section = Section::of(line, level);
        let listed = topic_of_all(&sections[parent].heading).filter(|_| parent > 0);
        // "Scene Goals" is a part of a scene, and no other.
        section.topic.take_if(|topic| {
            sections[parent].topic == Some(*topic) && !is_telling(&section.heading)
        });
        if section.topic.is_none() {
            (section.topic, section.title) = (listed, section.heading.clone());
        }
        let count = keys.entry(fold(&section.key)).and_modify(|count| *count += 1).or_insert(1);
        (section.key, section.parent) = (section.key.with_number(*count), Some(parent));
        let is_inside = section.topic == Some(HeadingKind::Handout) && listed.is_none();
        around = match level {
            UNMARKED => Some(around.unwrap_or(current)),
            _ => Some(parent).filter(|_| !is_frame),
        }
        .filter(|_| is_inside);
        current = sections.len();
        open.push(current);
        sections.push(section);
    }
    sections
}

/// The place of the file's own title.
fn only_top_heading(levels: &[Option<usize>]) -> Option<usize> {
    let mut top = (0..levels.len()).filter(|&place| levels[place] == Some(1));
    top.next().filter(|_| top.next().is_none())
}

/// Which lines are headings, and of what level.
fn levels(lines: &[Line<'_>]) -> Vec<Option<usize>> {
    let stands_out = |line: &Line<'_>| line.depth == 0 && !line.is_quoted();
    let marked = |line: &Line<'_>| match line.form {
        Form::Heading(level) if stands_out(line) => Some(level),
        _ => None,
    };
    let has_marks = lines.iter().filter_map(marked).nth(1).is_some()
        || lines.iter().filter_map(marked).any(|level| level > 1);
    // Once scenes have begun, a bold line is only emphasis unless it says what it is over.
    let mut is_in_play = false;
    let level = |(place, line): (usize, &Line<'_>)| {
        if line.form != Form::Prose || !stands_out(line) || line.words.len() > limits::NAME {
            return marked(line);
        }
        let next = || lines[place + 1..].iter().find(|next| !next.is_blank());
        let is_apart = place == 0 || lines[place - 1].form == Form::Other;
        if is_telling(&line.words) {
            let is_over_quotation = line.label == Some(Label::Handouts) && next()?.is_quoted();
            let is_plain_heading = !has_marks && is_apart && line.label.is_none();
            return (line.is_bold || is_over_quotation || is_plain_heading).then_some(UNMARKED);
        }
        if has_marks {
            return None;
        }
        let is_over_bold = || next().is_some_and(|next| next.is_bold && next.label.is_none());
        if is_act(&line.words) && (line.is_bold || is_apart && line.breaks_off())
            || line.is_bold && is_over_bold()
        {
            is_in_play = is_act(&line.words);
            return Some(UNMARKED - 1);
        }
        let is_title = line.is_bold
            && !line.words.ends_with([':', '.'])
            && (line.label.is_some() || Field::of(&line.words).is_none());
        (is_title && !is_in_play).then_some(UNMARKED)
    };
    lines.iter().enumerate().map(level).collect()
}

impl<'l> Section<'l> {
    fn new(line: Option<&'l Line<'l>>, level: usize, heading: &str) -> Self {
        let start: String = heading.chars().take(limits::NAME).collect();
        Self {
            line,
            level,
            parent: None,
            heading: heading.to_owned(),
            key: Name::new(&start).unwrap_or(Name::fixed("Untitled")),
            remarks: Vec::new(),
            topic: None,
            title: heading.to_owned(),
            body: Vec::new(),
        }
    }

    fn of(line: &'l Line<'l>, level: usize) -> Self {
        // A picture may stand before it.
        let written = line.content.trim_start_matches(|c: char| {
            !c.is_ascii() && !c.is_alphanumeric() && !"“‘«„¿¡".contains(c) || c == ' '
        });
        let (plain, mut remarks) = prose::title_and_remarks(written);
        // A word processor exports an anchor for each heading.
        remarks.retain(|remark| !remark.starts_with("{#"));
        let heading = match plain.trim_end_matches(':') {
            "" => line.words.replace(prose::MASK, ""),
            plain if prose::title(plain).is_some_and(|again| *again == *plain) => plain.to_owned(),
            plain => prose::escaped_title(plain),
        };
        let mut section = Self { remarks, ..Self::new(Some(line), level, &heading) };
        if let Some((topic, title)) = topic(&heading) {
            (section.topic, section.title) = (Some(topic), title);
        }
        section
    }

    /// The line that its faults are reported on.
    pub fn number(&self) -> usize {
        self.line.map_or(1, |line| line.number)
    }

    /// Whether all that it holds is a table whose first column is headed by a die.
    pub fn is_roll_table(&self) -> bool {
        let lines = self.body.iter().map(|line| line.source.trim()).filter(|it| !it.is_empty());
        let mut first_cells = lines.map(|line| line.strip_prefix('|')?.split('|').next());
        first_cells
            .next()
            .flatten()
            .is_some_and(|cell| looks_like_die(cell.trim_matches([' ', '*'])))
            && first_cells.all(|cell| cell.is_some())
    }

    /// Whether a heading such as "Clues" under this one labels a part of it. Under a file's title or
    /// an act, which is a `frame`, it may as well head a chapter of its own.
    fn takes_as_label(&self, line: &Line<'_>, is_frame: bool, levels: &[Option<usize>]) -> bool {
        let mut headings = levels.iter().flatten();
        let is_over_others =
            headings.next() < headings.next().filter(|&&level| level < UNMARKED || is_frame);
        let is_list_of_sections = topic_of_all(&self.heading).is_some();
        match line.label {
            None => false,
            Some(_) if is_list_of_sections || is_telling(&line.words) => false,
            Some(label) if self.topic == Some(HeadingKind::Handout) => label == Label::Notes,
            Some(Label::Aloud | Label::Timed) => true,
            Some(_) if !line.listed().is_empty() || is_over_others => false,
            Some(label) => {
                !is_frame
                    || label == Label::Traits
                    || self.topic.is_some()
                    || self.body.iter().any(|it| it.label == Some(Label::Aloud))
            }
        }
    }

    /// Whether a handout inside a scene has ended, so that the scene's own lines go on. Under a
    /// line that is not marked as a heading, a quotation is the whole of it.
    fn ends_before(&self, line: &Line<'_>, before: &[Line<'_>]) -> bool {
        let is_after_quotation = self.level == UNMARKED
            && !line.is_quoted()
            && before
                .last()
                .is_some_and(|last| last.is_quoted() && (line.is_blank() || !last.breaks_off()));
        let is_scenes = line.label.is_some_and(|label| label != Label::Notes) && !line.is_quoted();
        is_after_quotation || is_scenes
    }
}
