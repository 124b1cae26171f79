//! How a scene's lines group: labels, and the paragraphs, lists and quotations under them.

use super::Written;
use crate::{import::*, rules::prose};

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Aloud,
    Traits,
    Cast,
    Clocks,
    Handouts,
    Clues,
    Notes,
}

impl Label {
    pub fn of(text: &str) -> Option<Self> {
        let words = words(text).join("-");
        let lists = [
            (Self::Aloud, "read-aloud readaloud read-out read-this read aloud boxed-text box-text"),
            (Self::Traits, "traits trait scene-traits scene-trait location-traits"),
            (Self::Cast, "cast npcs npc characters gmcs opponents opposition who-s-here present"),
            (Self::Clocks, "clocks clock"),
            (Self::Handouts, "handouts handout"),
            (Self::Clues, "clues clue"),
            (Self::Notes, "notes note gm gm-notes gm-note gm-s-notes gm-only secret secrets"),
        ];
        lists.into_iter().find(|(_, list)| is_among(&words, list)).map(|it| it.0)
    }
}

/// A label, and what follows it on its line.
pub fn labelled(written: &Written<'_>) -> Option<(Label, String)> {
    let (line, text) = (written.line.as_ref()?, written.unlinked());
    let alone = line.heading.map(|_| (&*text, ""));
    let (head, rest) = split_head(&text).or(alone)?;
    let label = Label::of(head)?;
    // Words for the players keep what a link says, and not where it leads.
    let shown = split_head(&line.text).map_or("", |it| it.1);
    let rest = if matches!(label, Label::Aloud | Label::Clues) { shown } else { rest };
    Some((label, rest.trim_start_matches([':', ' ']).to_owned()))
}

/// Words to read aloud may go on past their `marked` lines, but notes may follow them too.
pub fn to_end_of_sentence(lines: &[Written<'_>], marked: usize) -> usize {
    let goes_on = |pair: &&[Written<'_>]| pair[0].breaks_off() && pair[1].is_prose();
    marked + lines[marked - 1..].windows(2).take_while(goes_on).count()
}

/// The paragraph or list under a label, with the blank lines before it.
pub fn under<'l, 'a>(label: &Written<'_>, lines: &'l [Written<'a>]) -> &'l [Written<'a>] {
    let blank = lines.iter().take_while(|it| it.source.trim().is_empty()).count();
    let is_list = lines.get(blank).is_some_and(Written::is_bullet);
    let belongs = |it: &&Written<'_>| match is_list {
        true if it.is_bullet() => !label.is_bullet() || it.indent() > label.indent(),
        true => it.is_continuation() || it.source.trim().is_empty(),
        false => it.is_prose() || it.is_quoted(),
    };
    &lines[..blank + lines[blank..].iter().take_while(belongs).count()]
}

/// A list's items, each on one line, and the lines that are indented under them.
pub fn items_and_remarks<'l>(
    lines: &'l [Written<'_>],
) -> (Vec<(&'l SourceLine, String)>, Vec<String>) {
    let (mut items, mut remarks) = (Vec::<(&SourceLine, String)>::new(), Vec::new());
    let outermost = lines.iter().find(|it| it.line.is_some()).filter(|it| it.is_bullet());
    let mut is_remark = false;
    for (written, line) in lines.iter().filter_map(|it| Some((it, it.line.as_ref()?))) {
        if written.is_bullet() {
            is_remark = outermost.is_some_and(|it| written.indent() > it.indent() + 1);
        }
        match items.last_mut().filter(|_| outermost.is_some() && !written.is_bullet()) {
            _ if is_remark => remarks.push(written.source.trim().to_owned()),
            Some((_, item)) => *item += &format!(" {}", written.unlinked()),
            None => items.push((line, written.unlinked())),
        }
    }
    (items, remarks)
}

/// A quotation's words, unless it is an aside to the GM.
pub fn spoken(lines: &[Written<'_>]) -> Option<String> {
    let mut kinds = lines.iter().filter_map(|it| prose::callout(it.source));
    let mut labels = lines.iter().filter_map(labelled).map(|it| it.0);
    if !kinds.all(prose::is_spoken) || !labels.all(|it| it == Label::Aloud) {
        return None;
    }
    let words = lines.iter().filter(|it| prose::callout(it.source).is_none()).map(|it| {
        labelled(it).map_or(it.source.trim_start_matches([' ', '>']).trim().to_owned(), |it| it.1)
    });
    let words: Vec<String> = words.collect();
    let paragraphs = words.split(String::is_empty).map(|it| it.join(" "));
    Some(paragraphs.collect::<Vec<_>>().join("\n\n"))
}

impl Written<'_> {
    fn is_bullet(&self) -> bool {
        self.line.as_ref().is_some_and(|it| it.bullet)
    }

    fn indent(&self) -> usize {
        let blanks = self.source.chars().take_while(|c| c.is_whitespace());
        blanks.map(|c| if c == '\t' { 4 } else { 1 }).sum()
    }

    /// A line of a paragraph.
    pub fn is_prose(&self) -> bool {
        let is_plain = |it: &SourceLine| !it.bullet && it.heading.is_none() && it.within.is_none();
        self.line.as_ref().is_some_and(is_plain) && !self.is_quoted() && labelled(self).is_none()
    }

    /// It stops in mid-sentence.
    fn breaks_off(&self) -> bool {
        self.line
            .as_ref()
            .is_some_and(|it| it.text.ends_with(|c: char| c.is_alphanumeric() || c == ','))
    }

    /// The rest of a list's item, broken over lines.
    pub fn is_continuation(&self) -> bool {
        self.is_prose() && self.source.starts_with([' ', '\t'])
    }

    /// Its words, with each link as what it leads to.
    fn unlinked(&self) -> String {
        let mut source = String::new();
        for (place, piece) in self.source.split("[[").enumerate() {
            let link = piece.split_once("]]").filter(|_| place > 0);
            let target = link.and_then(|it| prose::links(&format!("[[{}]]", it.0)).pop());
            source += &target.zip(link).map_or(piece.to_owned(), |(to, it)| to + it.1);
        }
        SourceLine::new(self.number, &source).text
    }
}
