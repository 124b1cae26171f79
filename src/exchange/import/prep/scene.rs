//! The lines under a scene's heading.
//!
//! Invariant: only what is plainly for the players is made public when the scene starts. Anything
//! in doubt stays in the GM's own text.

use std::collections::HashSet;

use super::{
    Findings,
    blocks::{Lines, joined, spoken, to_end_of_sentence, under},
    item::Listed,
    lines::{Form, Label, Line},
    pools,
};
use crate::{
    exchange::import::syntax::{is_among, is_nothing, looks_like_die, starts_small, words},
    table::{
        Casting, Entrance, Name, PlannedClock, PlannedPool, PlannedTrait, RuleSet, SceneDraft,
        TimedAction, excerpt, fold,
        lexer::Syntax,
        limits,
        prose::{self, MASK, Medium},
    },
};

/// What others who have no names start with.
const SOME: &str = "a an some several two three four five six";

pub struct ReadScene {
    pub scene: SceneDraft,
    pub findings: Findings,
    /// It has words to read aloud, if only for later.
    pub has_quotation: bool,
}

pub struct SceneReader<'a> {
    scene: SceneDraft,
    findings: Findings,
    rules: RuleSet,
    /// Every heading of the file, folded.
    titles: &'a HashSet<String>,
    aloud: Vec<String>,
    notes: Vec<String>,
    /// A quotation here would be the scene's opening, and not for some later moment.
    may_open: bool,
    /// The line above says on what condition this one holds.
    is_conditional: bool,
    has_quotation: bool,
}

impl<'a> SceneReader<'a> {
    pub fn read(
        title: Name,
        remarks: &[&str],
        mut lines: Lines<'_, '_>,
        rules: RuleSet,
        titles: &'a HashSet<String>,
    ) -> ReadScene {
        let mut reader = Self {
            scene: SceneDraft::new(title),
            findings: Findings::default(),
            rules,
            titles,
            aloud: Vec::new(),
            notes: Vec::from_iter((!remarks.is_empty()).then(|| remarks.join(" ") + "\n")),
            may_open: true,
            is_conditional: false,
            has_quotation: false,
        };
        let start = lines.first().map_or(1, |line| line.number);
        while !lines.is_empty() && reader.findings.faults.is_empty() {
            let taken = reader.block(lines);
            lines = &lines[taken..];
        }
        let Self { mut scene, mut findings, aloud, notes, has_quotation, .. } = reader;
        scene.aloud = findings.text(start, &aloud.join("\n\n"));
        scene.text = findings.text(start, &notes.join("\n"));
        ReadScene { scene, findings, has_quotation }
    }

    /// Reads what starts at the first line, and says how many lines that was.
    fn block(&mut self, lines: Lines<'_, '_>) -> usize {
        let first = lines[0];
        if first.is_quoted() {
            return self.quotation(lines);
        }
        let taken = match (first.task(), first.label.filter(|_| first.depth <= 1)) {
            (Some(task), _) => {
                let rest = lines[1..].iter().take_while(|line| line.is_continuation());
                let taken = 1 + rest.count();
                if !self.clue(first, &joined(task, &lines[1..taken])) {
                    self.note(&lines[..taken]);
                }
                taken
            }
            (_, Some(Label::Aloud)) => return self.labelled_aloud(lines),
            (_, Some(label)) if self.takes(label) => self.labelled_list(label, lines),
            _ => {
                if first.form != Form::Other {
                    let introduces = first.is_heading()
                        || first.is_bold
                        || first.words.trim_end().ends_with(':');
                    self.may_open =
                        self.aloud.is_empty() && !introduces && !is_condition(&first.words);
                    self.is_conditional =
                        introduces && (is_condition(&first.words) || first.label.is_some());
                }
                self.note(&lines[..1]);
                return 1;
            }
        };
        self.may_open &= self.aloud.is_empty();
        taken
    }

    fn takes(&self, label: Label) -> bool {
        match label {
            Label::Traits | Label::Timed => self.rules.game().has_scene_traits(),
            Label::Cast | Label::Clocks | Label::Pools | Label::Handouts | Label::Clues => true,
            Label::Aloud | Label::Notes => false,
        }
    }

    fn note(&mut self, lines: Lines<'_, '_>) {
        self.notes.extend(lines.iter().map(|line| line.source.to_owned()));
    }

    fn doubt(&mut self, line: &Line<'_>, what: &str) {
        let words = format!("{what}: {}", excerpt(line.source));
        self.findings.doubts.push((line.number, words));
    }

    fn quotation(&mut self, lines: Lines<'_, '_>) -> usize {
        let taken =
            to_end_of_sentence(lines, lines.iter().take_while(|line| line.is_quoted()).count());
        let text = spoken(&lines[..taken]);
        // With a heading of its own, it is a sidebar or a stat block.
        let has_words =
            !lines[..taken].iter().any(|line| line.is_heading() && line.label.is_none())
                && prose::for_players(&text, Medium::Aloud).is_some();
        self.has_quotation |= has_words;
        let is_labelled = lines[0].label == Some(Label::Aloud);
        let is_opening = if is_labelled { self.is_opening(lines[0]) } else { self.may_open };
        // One that is set under an item is about that item.
        if has_words && is_opening && !lines[0].source.starts_with("  ") {
            self.aloud.push(text);
        } else {
            if has_words {
                self.doubt(lines[0], "this quotation may be for later, so it is in your notes");
            }
            self.note(&lines[..taken]);
        }
        taken
    }

    /// Whether a label to read aloud is the scene's first, and holds on no condition.
    fn is_opening(&self, label: &Line<'_>) -> bool {
        let remark = label.head().unwrap_or(&label.words).split_once(['(', '[']);
        let has_condition = remark.is_some_and(|(_, remark)| remark.split(' ').any(is_condition));
        self.aloud.is_empty() && !self.is_conditional && !has_condition
    }

    fn labelled_aloud(&mut self, lines: Lines<'_, '_>) -> usize {
        let first = lines[0];
        let taken = match first.said() {
            "" => 1 + under(first, &lines[1..]).len(),
            _ => to_end_of_sentence(lines, 1),
        };
        if taken == 1 && first.said().is_empty() {
            self.note(&lines[..1]);
            return 1;
        }
        self.has_quotation = true;
        if !self.is_opening(first) {
            self.doubt(first, "this may be for later, so it is in your notes");
            self.note(&lines[..taken]);
            self.may_open = false;
            return taken;
        }
        if first.head().unwrap_or(&first.words).contains(['(', '[', MASK]) {
            self.note(&lines[..1]);
        }
        self.aloud.push(spoken(&lines[..taken]));
        if let Some(next) = lines.get(taken).filter(|line| line.is_prose()) {
            self.doubt(next, "the words to read seem to end before this, so it is in your notes");
        }
        taken
    }

    fn labelled_list(&mut self, label: Label, lines: Lines<'_, '_>) -> usize {
        let first = lines[0];
        let under = if first.listed().is_empty() { under(first, &lines[1..]) } else { &[] };
        let own = if label == Label::Clues { first.said() } else { first.listed() };
        let mut is_understood = self.list(label, first, own);
        let depth = under.iter().find(|line| !line.is_blank()).map_or(0, |line| line.depth);
        let mut remarks = Vec::new();
        let items = under.chunk_by(|_, next| depth > 0 && next.depth == 0);
        for item in items.filter(|item| !item[0].is_blank()) {
            let line = item[0];
            if line.depth > depth {
                remarks.extend(item.iter().map(|line| line.source.trim().to_owned()));
            } else if label == Label::Clues {
                let clue = if line.label == Some(label) { line.said() } else { line.content };
                is_understood &= self.clue(line, &joined(line.task().unwrap_or(clue), &item[1..]));
            } else {
                let words: Vec<&str> = item.iter().map(|line| &*line.words).collect();
                is_understood &= self.list(label, line, words.join(" ").trim());
            }
            if !self.findings.faults.is_empty() {
                break;
            }
        }
        let has_remark = first.head().is_some_and(|head| head.contains(['(', '[']));
        if !is_understood {
            self.doubt(
                first,
                "not all of this was understood; what was not is secret, and in your notes",
            );
        }
        if !is_understood || has_remark || own.is_empty() && under.is_empty() {
            self.note(&lines[..=under.len()]);
        } else {
            self.notes.extend(remarks);
        }
        // A quotation here would be the handout itself.
        self.may_open &= label != Label::Handouts || is_understood;
        1 + under.len()
    }

    /// False if it is no clue, as it is struck out or the like.
    fn clue(&mut self, line: &Line<'_>, markdown: &str) -> bool {
        let Some(clue) = self.findings.text(line.number, markdown) else { return true };
        if prose::for_players(&clue, Medium::Clue).is_none() {
            if line.words.contains(MASK) {
                return false;
            }
            self.doubt(
                line,
                "players would get none of this clue; write \\: or \\( for what is theirs",
            );
        }
        if !self.scene.clues.contains(&clue) {
            self.scene.clues.push(clue);
        }
        self.findings.within(
            line.number,
            self.scene.clues.len(),
            limits::LIST,
            "clues in one scene",
        );
        true
    }

    /// False if any of it was not understood.
    fn list(&mut self, label: Label, line: &Line<'_>, list: &str) -> bool {
        if is_nothing(list) {
            return true;
        }
        match label {
            Label::Clues => return self.clue(line, list),
            Label::Timed => return self.timed(list).is_some(),
            _ => {}
        }
        let is_conditional = self.is_conditional
            || line.label.is_some() && line.head().is_some_and(|head| head.contains(['(', '[']));
        let items = self.items(label, &list.replace(['·', '•'], ","));
        let SceneDraft { traits, clocks, pools, handouts, cast, .. } = &self.scene;
        let count = items.len()
            + [traits.len(), clocks.len(), pools.len(), handouts.len(), cast.len()]
                .into_iter()
                .max()
                .unwrap_or(0);
        if !self.findings.within(line.number, count, limits::LIST, "entries in one list of a scene")
        {
            return true;
        }
        let doubts = items.iter().filter(|item| match label {
            Label::Pools => self.pool(line, item, is_conditional).is_none(),
            _ => self.item(label, item, is_conditional).is_none(),
        });
        doubts.count() == 0
    }

    fn items(&self, label: Label, list: &str) -> Vec<String> {
        let is_title = |item: &str| self.titles.contains(&fold(item));
        let items = if is_title(list) { vec![list] } else { Syntax::Sheet.items(list) };
        let items = items.into_iter().flat_map(|item| {
            let item = item.strip_prefix("and ").unwrap_or(item);
            let halves = item.split_once(" and ").filter(|(first, second)| {
                let is_pair = label == Label::Cast || Listed::read(first, false).die.is_some();
                is_pair
                    && !starts_small(second)
                    && !is_title(&Listed::read(item, false).name)
                    && !first.contains('(')
                    || first.ends_with(')')
            });
            halves.map_or(vec![item], |(first, second)| vec![first, second])
        });
        let mut whole = Vec::<String>::new();
        for item in items {
            // "Orla, the one who did it" is not two people, and may be a secret.
            let goes_on = Listed::is_a_remark(item)
                || label == Label::Cast
                    && item.split(' ').all(starts_small)
                    && Listed::read(item, false).die.is_none()
                    && !is_among(item.split(' ').next().unwrap_or_default(), SOME);
            let is_dice = label == Label::Pools && pools::is_more_dice(item);
            match whole.last_mut().filter(|_| goes_on || is_dice) {
                Some(last) if is_dice => *last += &format!(" {item}"),
                Some(last) => *last += &format!(" ({})", item.trim_end_matches('.')),
                None => whole.push(item.to_owned()),
            }
        }
        whole
    }

    /// Players see it as soon as it starts, so one that is in any doubt is left to the GM.
    fn timed(&mut self, words: &str) -> Option<()> {
        let words = words.trim_end_matches('.').trim_end_matches("beats").replace(", ", " ");
        let listed = Listed::read(words.trim_end(), true);
        let is_plain =
            !listed.is_in_doubt && listed.is_secret != Some(true) && !self.is_conditional;
        let beats =
            u16::try_from(listed.count?).ok().filter(|it| (1..=limits::BEATS).contains(it))?;
        (is_plain && self.scene.timed.is_none()).then_some(())?;
        self.scene.timed = Some(TimedAction { name: Name::new(&listed.name).ok()?, beats });
        Some(())
    }

    /// Like any other item, it is secret if it is in doubt.
    fn pool(&mut self, line: &Line<'_>, item: &str, is_conditional: bool) -> Option<()> {
        let label = line.label.and(line.head()).and_then(|head| head.split(['(', '[']).next());
        let (dice, listed) = pools::read(item, label.unwrap_or("Pool"))?;
        let (name, is_in_doubt) =
            (Name::new(&listed.name).ok()?, listed.is_in_doubt || is_conditional);
        let secret = is_in_doubt || listed.is_secret == Some(true);
        self.scene.pools.retain(|it| !it.name.is(&name));
        self.scene.pools.push(PlannedPool { name, dice, secret });
        (!is_in_doubt).then_some(())
    }

    /// `None` if it was not wholly understood. What is taken in spite of a doubt is secret.
    fn item(&mut self, label: Label, item: &str, is_conditional: bool) -> Option<()> {
        let listed = match self.titles.contains(&fold(item))
            && label != Label::Traits
            && label != Label::Clocks
        {
            true => Listed { name: item.to_owned(), ..Listed::default() },
            false => Listed::read(item, label == Label::Clocks),
        };
        let (name, scene) = (Name::new(&listed.name).ok()?, &mut self.scene);
        let is_in_doubt = listed.is_in_doubt || is_conditional;
        let secret = is_in_doubt || listed.is_secret.unwrap_or(label == Label::Clocks);
        match label {
            Label::Traits => {
                let die = listed.die.filter(|_| !name.split(' ').any(looks_like_die))?;
                scene.traits.retain(|it| !it.name.is(&name));
                scene.traits.push(PlannedTrait { name, die, secret });
            }
            Label::Clocks => {
                let segments = u16::try_from(listed.count?).ok();
                let segments = segments.filter(|it| (1..=limits::SEGMENTS).contains(it))?;
                scene.clocks.retain(|it| !it.name.is(&name));
                scene.clocks.push(PlannedClock { name, segments, secret });
            }
            Label::Handouts => {
                self.titles.contains(&fold(&name)).then(|| scene.handouts.push(name))?;
                return Some(());
            }
            Label::Cast => {
                let count = listed.count.unwrap_or(1) as usize;
                let is_name = !name.split(' ').all(starts_small) && name.split(' ').count() <= 6;
                let is_someone =
                    is_name || listed.die.is_some() || self.titles.contains(&fold(&name));
                let is_new = scene.cast.iter().all(|it| !it.name.is(&name));
                (is_someone && is_new && !name.is("gm") && (1..=limits::MOB).contains(&count))
                    .then_some(())?;
                let entrance = if secret { Entrance::Hidden } else { Entrance::Revealed };
                scene.cast.push(Casting { name, die: listed.die, count, entrance });
            }
            Label::Aloud | Label::Pools | Label::Timed | Label::Clues | Label::Notes => {
                return None;
            }
        }
        (!is_in_doubt).then_some(())
    }
}

pub fn is_condition(text: &str) -> bool {
    let first =
        words(text.split(' ').find(|word| word.contains(char::is_alphabetic)).unwrap_or_default());
    first.first().is_some_and(|word| is_among(word, "if when once after should later unless"))
}
