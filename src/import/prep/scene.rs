//! The lines under a scene's heading.
//!
//! Invariant: only what is plainly for the players is made public when the scene starts. Anything
//! in doubt stays in the GM's own text.

use super::{
    Written,
    blocks::{Label, items_and_remarks, labelled, spoken, to_end_of_sentence, under},
    item::Listed,
    text_of,
};
use crate::{
    import::*,
    rules::{Casting, Entrance, PlannedClock, PlannedTrait, SceneDraft, prose},
};

pub struct SceneReader<'a> {
    pub scene: SceneDraft,
    pub kept: &'a mut Vec<String>,
    pub rules: RuleSet,
    /// Every heading of the file, folded.
    pub titles: &'a HashSet<String>,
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
                (Some(line), _) if line.ticked.is_some() && !first.source.contains("~~") => {
                    let goes_on = |it: &&Written<'_>| it.is_continuation();
                    let rest: Vec<&str> =
                        lines[1..].iter().take_while(goes_on).map(|it| it.source.trim()).collect();
                    taken += rest.len();
                    self.clue(line, &[vec![&*line.text], rest].concat().join(" "))?;
                    may_open &= aloud.is_empty();
                }
                (Some(_), Some((Label::Aloud, rest))) if aloud.is_empty() => {
                    let under = if rest.is_empty() {
                        under(first, &lines[1..])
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
                    let under = if rest.is_empty() { under(first, &lines[1..]) } else { &[] };
                    taken += under.len();
                    let (items, remarks) = items_and_remarks(under);
                    let mut is_understood = true;
                    for (line, list) in [(line, rest)].into_iter().chain(items) {
                        is_understood &= self.list(label, line, &list)?;
                    }
                    if !is_understood {
                        self.kept.push(self.doubt(line));
                        text.extend(lines[..taken].iter().map(|it| it.source.to_owned()));
                    } else {
                        text.extend(remarks);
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
        let has_remark = |it: Text| {
            it.ends_with([')', ']'])
                || it.starts_with(['(', '['])
                || [" // ", "<-", "->", "→", "←", " #"].iter().any(|mark| it.contains(mark))
        };
        if shown.is_some_and(has_remark) {
            let (title, number) = (&self.scene.title, line.number);
            self.kept.push(format!(
                "{title}, line {number}: players will read all of this clue, unless a remark in it \
                 starts with \"GM:\""
            ));
        }
        self.scene.clues.extend(clue);
        if self.scene.clues.len() > limits::LIST {
            return Err(Error::past_limit(limits::LIST, "clues in one scene"));
        }
        Ok(())
    }

    /// False if any of it was not understood.
    fn list(&mut self, label: Label, line: &SourceLine, list: &str) -> Result<bool> {
        if is_nothing(list) {
            return Ok(true);
        }
        if label == Label::Clues && line.raw.contains("~~") {
            return Ok(false);
        } else if label == Label::Clues {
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
