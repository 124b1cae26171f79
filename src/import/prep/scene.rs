//! The lines under a scene's heading.
//!
//! Invariant: only what is plainly for the players is made public when the scene starts. Anything
//! in doubt stays in the GM's own text.

use super::{Written, item::Listed, text_of};
use crate::{
    import::*,
    rules::{Casting, Entrance, PlannedClock, PlannedTrait, SceneDraft, prose},
};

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

pub struct SceneReader<'a> {
    pub scene: SceneDraft,
    pub kept: &'a mut Vec<String>,
    pub rules: RuleSet,
    /// Every heading of the file, folded.
    pub titles: &'a HashSet<String>,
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

impl SceneReader<'_> {
    pub fn read(mut self, mut lines: &[Written<'_>]) -> Result<SceneDraft> {
        let (mut aloud, mut text) = (Vec::<String>::new(), Vec::<String>::new());
        // Whether a quotation here would be the scene's opening, and not for some later moment.
        let mut may_open = true;
        let start = lines.first().map_or(0, |it| it.number);
        while let Some(first) = lines.first() {
            let run = |fits: &dyn Fn(&Written<'_>) -> bool| {
                lines.iter().take_while(|it| fits(it)).count()
            };
            let mut taken = 1;
            match (&first.line, labelled(first)) {
                (Some(line), _) if line.within.is_some() => text.push(first.source.to_owned()),
                _ if first.is_quoted() => {
                    taken = to_end_of_sentence(lines, run(&|it| it.is_quoted()));
                    match spoken(&lines[..taken]).filter(|_| may_open) {
                        Some(words) => aloud.push(words),
                        None => {
                            self.kept.extend(
                                first.line.iter().map(|it| self.doubt(it)).collect::<Vec<_>>(),
                            );
                            text.extend(lines[..taken].iter().map(|it| it.source.to_owned()));
                        }
                    }
                }
                (Some(line), _) if line.ticked.is_some() => {
                    let goes_on = |it: &&Written<'_>| it.is_continuation();
                    let rest: Vec<&str> =
                        lines[1..].iter().take_while(goes_on).map(|it| it.source.trim()).collect();
                    taken += rest.len();
                    self.clue(line, &[vec![&*line.text], rest].concat().join(" "))?;
                    may_open &= aloud.is_empty();
                }
                (Some(_), Some((Label::Aloud, rest))) if aloud.is_empty() => {
                    let under = if rest.is_empty() {
                        under(&lines[1..])
                    } else {
                        &lines[1..to_end_of_sentence(lines, 1)]
                    };
                    taken += under.len();
                    let next = lines.get(taken).filter(|it| it.is_prose());
                    let doubt = next.and_then(|it| it.line.as_ref()).map(|it| self.doubt(it));
                    self.kept.extend(doubt);
                    let unquoted = under.iter().map(|it| it.source.trim_start_matches([' ', '>']));
                    aloud.push([&*rest].into_iter().chain(unquoted).collect::<Vec<_>>().join(" "));
                }
                (Some(line), Some((label, rest))) if self.takes(label) => {
                    let under = if rest.is_empty() { under(&lines[1..]) } else { &[] };
                    taken += under.len();
                    let items =
                        under.iter().filter_map(|it| Some((it.line.as_ref()?, it.unlinked())));
                    let mut is_understood = true;
                    for (line, list) in [(line, rest)].into_iter().chain(items) {
                        is_understood &= self.list(label, line, &list)?;
                    }
                    if !is_understood {
                        self.kept.push(self.doubt(line));
                        text.extend(lines[..taken].iter().map(|it| it.source.to_owned()));
                    }
                    may_open &= aloud.is_empty();
                }
                (line, _) => {
                    if let Some(line) = line {
                        let introduces = line.heading.is_some() || line.text.ends_with(':');
                        let is_condition = is_among(
                            words(&line.text).first().map_or("", |it| it),
                            "if when once after should later",
                        );
                        may_open = aloud.is_empty() && !introduces && !is_condition;
                    }
                    text.push(first.source.to_owned());
                }
            }
            lines = &lines[taken..];
        }
        self.scene.aloud = text_of(
            start,
            aloud.iter().map(|it| it.trim()).collect::<Vec<_>>().join("\n\n").lines(),
        )?;
        self.scene.text = text_of(start, text.iter().map(|it| &**it))?;
        Ok(self.scene)
    }

    fn takes(&self, label: Label) -> bool {
        match label {
            Label::Traits => self.rules == RuleSet::Firefly,
            Label::Cast | Label::Clocks | Label::Handouts | Label::Clues => true,
            Label::Aloud | Label::Notes => false,
        }
    }

    fn doubt(&self, line: &SourceLine) -> String {
        let (title, words) = (&self.scene.title, excerpt(&line.raw));
        format!("{title}, line {}, kept in your notes: {words}", line.number)
    }

    fn clue(&mut self, line: &SourceLine, text: &str) -> Result<()> {
        let clue = text_of(line.number, [text])?.filter(|it| !self.scene.clues.contains(it));
        let shown = clue.as_ref().and_then(|it| prose::for_players(it));
        if shown.is_some_and(|it| it.ends_with([')', ']'])) {
            let (title, number) = (&self.scene.title, line.number);
            self.kept.push(format!(
                "{title}, line {number}: players will read this clue's brackets too, unless they \
                 start with \"GM:\""
            ));
        }
        self.scene.clues.extend(clue);
        Ok(())
    }

    /// False if any of it was not understood.
    fn list(&mut self, label: Label, line: &SourceLine, list: &str) -> Result<bool> {
        if is_nothing(list) {
            return Ok(true);
        }
        if label == Label::Clues {
            return self.clue(line, list).map(|()| true);
        }
        let is_title = |it: &str| self.titles.contains(&fold(it));
        let has_comment = list.contains("%%") || list.contains("<!--");
        let list = prose::uncommented(list).replace(['·', '•'], ",");
        let items = if is_title(&list) { vec![&*list] } else { pieces(&list) };
        let items = items.into_iter().flat_map(|it| {
            let it = it.strip_prefix("and ").unwrap_or(it);
            let halves = it.split_once(" and ").filter(|(first, second)| {
                let is_pair = label == Label::Cast || Listed::read(first, false).die.is_some();
                is_pair
                    && !starts_small(second)
                    && !is_title(&Listed::read(it, false).name)
                    && !first.contains('(')
                    || first.ends_with(')')
            });
            halves.map_or(vec![it], |(first, second)| vec![first, second])
        });
        let mut whole = Vec::<String>::new();
        for item in items {
            match whole.last_mut().filter(|_| Listed::is_a_remark(item)) {
                Some(last) => *last += &format!(" ({})", item.trim_end_matches('.')),
                None => whole.push(item.to_owned()),
            }
        }
        let doubts = whole.iter().filter(|it| it.contains("~~") || self.item(label, it).is_none());
        Ok(doubts.count() == 0 && !has_comment)
    }

    /// `None` if it was not wholly understood. What is taken in spite of a doubt is secret.
    fn item(&mut self, label: Label, item: &str) -> Option<()> {
        let listed = Listed::read(item, label == Label::Clocks);
        let (name, scene) = (Name::new(&listed.name).ok()?, &mut self.scene);
        let secret = listed.is_in_doubt || listed.is_secret.unwrap_or(label == Label::Clocks);
        match label {
            Label::Traits => {
                let die = listed.die.filter(|_| !name.split(' ').any(looks_like_die))?;
                scene.traits.retain(|it| !it.name.is(&name));
                scene.traits.push(PlannedTrait { name, die, secret });
            }
            Label::Clocks => {
                let segments = u16::try_from(listed.count?).ok();
                let segments = segments.filter(|it| (1..=limits::SEGMENTS).contains(it))?;
                scene.clocks.push(PlannedClock { name, segments, secret });
            }
            Label::Handouts => {
                let title = [item, &name].into_iter().find(|it| self.titles.contains(&fold(it)))?;
                scene.handouts.push(Name::new(title).ok()?);
                return Some(());
            }
            Label::Cast => {
                let count = listed.count.unwrap_or(1) as usize;
                let is_name = !name.split(' ').all(starts_small) && name.split(' ').count() <= 6;
                let is_someone =
                    is_name || listed.die.is_some() || self.titles.contains(&fold(&name));
                (is_someone && !name.is("gm") && (1..=limits::MOB).contains(&count))
                    .then_some(())?;
                let entrance = if secret { Entrance::Hidden } else { Entrance::Revealed };
                scene.cast.push(Casting { name, die: listed.die, count, entrance });
            }
            Label::Aloud | Label::Clues | Label::Notes => return None,
        }
        (!listed.is_in_doubt).then_some(())
    }
}

/// A label, and what follows it on its line.
fn labelled(written: &Written<'_>) -> Option<(Label, String)> {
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
fn to_end_of_sentence(lines: &[Written<'_>], marked: usize) -> usize {
    let goes_on = |pair: &&[Written<'_>]| pair[0].breaks_off() && pair[1].is_prose();
    marked + lines[marked - 1..].windows(2).take_while(goes_on).count()
}

/// The paragraph or list under a label, with the blank lines before it.
fn under<'l, 'a>(lines: &'l [Written<'a>]) -> &'l [Written<'a>] {
    let blank = lines.iter().take_while(|it| it.source.trim().is_empty()).count();
    let is_list = lines.get(blank).is_some_and(Written::is_bullet);
    let belongs = |it: &&Written<'_>| match is_list {
        true => it.is_bullet() || it.source.trim().is_empty(),
        false => it.is_prose() || it.is_quoted(),
    };
    &lines[..blank + lines[blank..].iter().take_while(belongs).count()]
}

/// A quotation's words, unless it is an aside to the GM.
fn spoken(lines: &[Written<'_>]) -> Option<String> {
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

    /// A line of a paragraph.
    fn is_prose(&self) -> bool {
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
    fn is_continuation(&self) -> bool {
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
