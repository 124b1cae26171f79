//! The file's lines, and the sections that its headings make of them.

use super::{
    blocks::Label,
    heading::{Topic, is_act, topic, topic_of_all},
};
use crate::{import::*, rules::prose};

/// A line as it is in the file, with what its marks say unless it is blank.
#[derive(Clone)]
pub struct Written<'a> {
    pub number: usize,
    pub source: &'a str,
    pub line: Option<SourceLine>,
}

pub struct Section<'a> {
    pub heading: String,
    /// 0 for what stands above the first heading.
    pub level: usize,
    pub topic: Option<(Topic, String)>,
    pub parent: Option<usize>,
    /// The place of its heading among the lines.
    pub start: usize,
    /// Without the sections under it.
    pub body: Vec<Written<'a>>,
}

/// Every line, with the marks that only prep has.
pub fn written(text: &str) -> Vec<Written<'_>> {
    let mut marked: HashMap<_, _> =
        lines(text).into_iter().rev().map(|it| (it.number, it)).collect();
    let sources: Vec<&str> = text.split('\n').collect();
    let is_fence = |it: &&str| it.trim() == "+++";
    let front = sources
        .first()
        .filter(|it| is_fence(it))
        .and_then(|_| sources[1..].iter().position(is_fence));
    let mut is_commented = false;
    let read = |(place, &source): (usize, &&str)| {
        let mut line = marked.remove(&(place + 1));
        if let Some(line) = &mut line {
            if front.is_some_and(|last| place <= last) {
                line.within = Some(Enclosure::FrontMatter);
            } else if is_commented || source.trim_start().starts_with("%%") {
                line.within = line.within.or(Some(Enclosure::Comment));
            }
            if let Some(clue) = line.text.strip_prefix("[]").filter(|_| line.bullet) {
                (line.ticked, line.text) = (Some(false), clue.trim().to_owned());
            }
            line.heading = line
                .heading
                .filter(|&it| it < BOLD)
                .or(underline(line, sources.get(place + 1)))
                .or(line.heading);
        }
        is_commented ^= source.matches("%%").count() % 2 == 1;
        (place + 1, line)
    };
    let lines: Vec<_> = sources.iter().enumerate().map(read).collect();
    lines
        .into_iter()
        .zip(sources)
        .map(|((number, line), source)| Written { number, source, line })
        .collect()
}

/// A sheet's last line may have a rule under it, so one with a colon must say what it is over.
fn underline(line: &SourceLine, next: Option<&&str>) -> Option<usize> {
    let next = next.map(|it| it.trim()).filter(|it| it.len() >= 3 && line.apart && !line.bullet)?;
    let is_telling = topic(&line.text).is_some() || is_act(&line.text);
    let is_all = |mark| next.chars().all(|c| c == mark);
    is_all('=').then_some(1).or((is_all('-') && is_telling).then_some(2))
}

pub fn outline<'a>(lines: &[Written<'a>], fallback_name: &str) -> Vec<Section<'a>> {
    let heading = if fallback_name.is_empty() { "Prep" } else { fallback_name }.to_owned();
    let top = Section { heading, level: 0, topic: None, parent: None, start: 0, body: Vec::new() };
    let (mut sections, mut open) = (vec![top], vec![0]);
    let front = lines.iter().rposition(|it| {
        it.line.as_ref().is_some_and(|it| it.within == Some(Enclosure::FrontMatter))
    });
    let is_all_bold = lines.iter().filter_map(Written::heading).all(|(level, _)| level == BOLD);
    for (start, written) in lines.iter().enumerate().skip(front.map_or(0, |it| it + 2)) {
        let heading = written.heading().and_then(|(level, heading)| {
            let level = match level {
                BOLD if is_all_bold => {
                    bold_level(&heading, &lines[start + 1..], open.get(1).map(|&it| &sections[it]))
                }
                BOLD => is_telling(&heading).then_some(BOLD),
                level => Some(level),
            };
            level.zip(Some(heading))
        });
        if let Some((level, heading)) = heading {
            let parent = open.iter().map(|&it| &sections[it]).rfind(|it| it.level < level);
            if !(parent.is_some_and(|it| it.is(Topic::Scene)) && Label::of(&heading).is_some()) {
                let listed =
                    parent.filter(|it| it.level > 0).and_then(|it| topic_of_all(&it.heading));
                let topic = topic(&heading).or(listed.map(|it| (it, heading.clone())));
                open.retain(|&it| sections[it].level < level);
                let (parent, body) = (open.last().copied(), Vec::from_iter(written.aside()));
                open.push(sections.len());
                sections.push(Section { heading, level, topic, parent, start, body });
                continue;
            }
            open.retain(|&it| sections[it].level < level);
        }
        sections[open.last().copied().unwrap_or(0)].body.push(written.clone());
    }
    sections
}

fn is_telling(heading: &str) -> bool {
    topic(heading).is_some_and(|(_, title)| title != heading)
}

/// Where bold lines are the only headings, one that stands straight over another is a part of the
/// file. In a scene any other is only emphasis, unless it says what it is over.
fn bold_level(
    heading: &str,
    after: &[Written<'_>],
    outermost: Option<&Section<'_>>,
) -> Option<usize> {
    let next = after.iter().find(|it| it.line.is_some()).and_then(Written::heading);
    let is_part = next.is_some_and(|(_, next)| Label::of(&next).is_none());
    let is_in_play = outermost.is_some_and(|it| {
        is_act(&it.heading)
            || it.topic.is_some()
            || topic_of_all(&it.heading) == Some(Topic::Scene) && Label::of(heading).is_some()
    });
    match () {
        () if is_telling(heading) => Some(BOLD),
        () if is_act(heading) || is_part => Some(BOLD - 1),
        () => (!is_in_play && !heading.ends_with([':', '.']) && Field::of(heading).is_none())
            .then_some(BOLD),
    }
}

impl Written<'_> {
    pub fn is_quoted(&self) -> bool {
        self.source.trim_start().starts_with('>')
    }

    /// Without a comment, an aside, or the anchor that a word processor exports.
    fn heading(&self) -> Option<(usize, String)> {
        let line = self.line.as_ref().filter(|it| it.within.is_none() && !self.is_quoted())?;
        let level = line.heading?;
        let text = prose::uncommented(&line.text);
        let title = prose::aside_in_heading(&text).filter(|&at| at > 0);
        let title = title.map_or(&*text, |at| text[..at].trim_end_matches([' ', '-', '–', '—']));
        Some((level, title.split("{#").next().unwrap_or_default().trim().to_owned()))
    }

    /// The comment or aside in a heading, as a line of what is under it.
    fn aside(&self) -> Option<Self> {
        let marks = self.source.len() - self.source.trim_start_matches(['#', '*', '_', ' ']).len();
        let start = marks + prose::aside_in_heading(&self.source[marks..])?;
        (start > marks || self.source[start..].starts_with(['%', '<'])).then_some(())?;
        let line = SourceLine { within: Some(Enclosure::Comment), ..self.line.clone()? };
        Some(Self { number: self.number, source: &self.source[start..], line: Some(line) })
    }
}

impl Section<'_> {
    pub fn is(&self, topic: Topic) -> bool {
        self.topic.as_ref().is_some_and(|it| it.0 == topic)
    }

    pub fn title(&self) -> &str {
        self.topic.as_ref().map_or(&self.heading, |it| &it.1)
    }

    /// Its title, numbered if the file has used that already.
    pub fn name(&self, is_taken: impl Fn(&str) -> bool) -> Result<Name> {
        let too_long = format!("a heading has at most {} characters; shorten it", limits::NAME);
        let name = Name::new(self.title()).map_err(|_| Error::at(self.start + 1, too_long))?;
        Ok(name.numbered(is_taken))
    }
}
