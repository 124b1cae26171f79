//! Deciding what each heading is over, and making that of it.

use std::collections::{HashMap, HashSet};

use super::{
    Findings, Heading,
    characters::{self, Likeness, Sheet, likeness},
    heading::{self, Group, is_act, is_telling},
    lines::{Label, Line},
    outline::Section,
    scene::{ReadScene, SceneReader, is_condition},
};
use crate::{
    campaign::view::plural,
    exchange::import::{Setting, table, vocabulary::Vocabulary},
    table::{
        Action, Casting, Draft, Embedded, HeadingKind, Name, PrepPart, Role, SceneDraft, Text,
        fold, limits,
    },
};

pub struct PrepReader<'a> {
    setting: &'a Setting,
    vocabulary: Vocabulary,
    sections: &'a [Section<'a>],
    choices: &'a [(Name, HeadingKind)],
    /// The section of the file's own title.
    title: Option<usize>,
    /// Every heading's title, folded.
    titles: HashSet<String>,
    /// Each section that holds what a scene holds, read as one.
    scenes: Vec<Option<ReadScene>>,
    cast: Vec<Casting>,
    /// How often each title has been used.
    taken: HashMap<(HeadingKind, String), u32>,
    act: Option<usize>,
    /// The latest scene's section, and its place among the parts.
    scene: Option<(usize, usize)>,
    /// How many doubts have been given to a heading.
    doubts_told: usize,
    pub parts: Vec<PrepPart>,
    /// One for each part.
    pub headings: Vec<Heading>,
    pub findings: Findings,
}

impl<'a> PrepReader<'a> {
    pub fn read(
        sections: &'a [Section<'a>],
        title: Option<usize>,
        setting: &'a Setting,
        choices: &'a [(Name, HeadingKind)],
    ) -> Self {
        let titles = sections.iter().map(|section| fold(&section.title)).collect();
        let (scenes, cast, taken, act, scene, parts, headings, findings) = Default::default();
        let mut reader = Self {
            setting,
            vocabulary: setting.vocabulary(),
            sections,
            choices,
            title,
            titles,
            scenes,
            cast,
            taken,
            act,
            scene,
            parts,
            headings,
            findings,
            doubts_told: 0,
        };
        let may_hold =
            |line: &&Line<'_>| line.is_quoted() || line.label.is_some() || line.task().is_some();
        let read = |section: &Section<'_>| {
            section.body.iter().any(may_hold).then(|| reader.as_scene(section))
        };
        reader.scenes = sections.iter().map(read).collect();
        reader.cast = reader.scenes.iter().flatten().flat_map(|it| it.scene.cast.clone()).collect();
        let mut place = 0;
        while place < sections.len() {
            place = reader.section(place);
        }
        reader.lengthen_names();
        reader
    }

    /// Reads one section, and gives the place of the next that is still to read.
    fn section(&mut self, place: usize) -> usize {
        let section = &self.sections[place];
        let is_act = place > 0 && is_act(&section.heading);
        if is_act {
            (self.act, self.scene) = (Some(place), None);
        } else if section.topic.is_none() {
            self.act.take_if(|&mut act| section.level <= self.sections[act].level);
            self.scene.take_if(|&mut (scene, _)| section.level <= self.sections[scene].level);
        }
        let chosen = self.chosen(place);
        let may_be_someone =
            chosen.map_or_else(|| self.may_be_someone(place), |it| it == HeadingKind::Character);
        if may_be_someone && let Some(next) = self.character(place, chosen.is_some()) {
            return next;
        }
        let held = || {
            if self.holds_a_scene(place) && !may_be_someone {
                HeadingKind::Scene
            } else if section.is_roll_table() {
                HeadingKind::Table
            } else {
                HeadingKind::Page
            }
        };
        match chosen.or(section.topic).unwrap_or_else(held) {
            HeadingKind::Scene => self.scene(place),
            HeadingKind::Handout => return self.handout(place),
            HeadingKind::Table => self.table(place),
            HeadingKind::Page | HeadingKind::Character => self.page(place),
        }
        place + 1
    }

    fn chosen(&self, place: usize) -> Option<HeadingKind> {
        let key = &self.sections[place].key;
        self.choices.iter().rfind(|(heading, _)| heading.is(key)).map(|&(_, kind)| kind)
    }

    /// The place after the last section under this one that is nothing of its own.
    fn end_of(&self, place: usize, is_part: impl Fn(&Section<'_>) -> bool) -> usize {
        let level = self.sections[place].level;
        let belongs = |&next: &usize| {
            let under = &self.sections[next];
            under.level > level
                && under.topic.is_none()
                && self.chosen(next).is_none()
                && is_part(under)
        };
        place + 1 + (place + 1..self.sections.len()).take_while(belongs).count()
    }

    /// Its own lines, and those of the sections up to `end` with their headings.
    fn lines_to(&self, place: usize, end: usize) -> Vec<&'a Line<'a>> {
        let under = self.sections[place + 1..end].iter();
        let under = under.flat_map(|section| section.line.iter().chain(&section.body));
        let mut lines: Vec<_> = self.sections[place].body.iter().chain(under).copied().collect();
        lines.sort_by_key(|line| line.number);
        lines
    }

    fn group(&self, place: usize) -> Option<Group> {
        let parent = self.sections[place].parent.filter(|&it| it > 0 && Some(it) != self.title)?;
        heading::group(&self.sections[parent].heading)
    }

    fn as_scene(&self, section: &Section<'_>) -> ReadScene {
        let (title, rules) = (section.key.clone(), self.setting.rules);
        SceneReader::read(title, &section.remarks, &section.body, rules, &self.titles)
    }

    fn holds_a_scene(&self, place: usize) -> bool {
        let (section, Some(ReadScene { scene, has_quotation, .. })) =
            (&self.sections[place], &self.scenes[place])
        else {
            return false;
        };
        let is_over_others =
            self.sections.get(place + 1).is_some_and(|next| next.level > section.level);
        let is_labelled = section.body.iter().any(|line| line.label == Some(Label::Aloud));
        // A file may open with a motto or a list of who is in it, and a person may be quoted.
        let is_preface = (place == 0 || Some(place) == self.title) && is_over_others;
        let is_branch = is_condition(&section.heading)
            && self.scene.is_some_and(|(scene, _)| section.parent == Some(scene));
        let is_quoted = *has_quotation
            && !is_branch
            && (is_labelled
                || !is_preface
                    && place > 0
                    && !matches!(self.group(place), Some(Group::People | Group::Affairs)));
        let has_dice = !scene.traits.is_empty() || !scene.pools.is_empty();
        let has_traits =
            has_dice && !matches!(self.group(place), Some(Group::Places | Group::Affairs));
        let has_cast_or_clues = !scene.cast.is_empty() || !scene.clues.is_empty();
        let has_lists = has_cast_or_clues
            && !is_preface
            && self.group(place) != Some(Group::Affairs)
            && !heading::is_over_chores(&section.heading);
        is_quoted || has_traits || has_lists || scene.timed.is_some()
    }

    /// The end of the sections that may be one sheet, whose parts can have headings of their own.
    fn end_of_sheet(&self, place: usize) -> usize {
        let is_sure = |lines: &[&Line<'_>]| likeness(lines, self.setting) == Likeness::Surely;
        let is_field = |section: &Section<'_>| self.vocabulary.field(&section.heading).is_some();
        let has_parts = self.sections.get(place + 1).is_some_and(|next| {
            next.level > self.sections[place].level
                && (is_field(next) || is_sure(&self.sections[place].body))
        });
        self.end_of(place, |under| has_parts && (is_field(under) || !is_sure(&under.body)))
    }

    fn may_be_someone(&self, place: usize) -> bool {
        let (section, group) = (&self.sections[place], self.group(place));
        // A character may be called Scene Stealer.
        let says_otherwise = section.topic.is_some()
            && (is_telling(&section.heading) || section.title == section.heading);
        if place == 0
            || says_otherwise
            || is_act(&section.heading)
            || matches!(group, Some(Group::Places | Group::Affairs))
        {
            return false;
        }
        let has_company = self.scenes[place]
            .as_ref()
            .is_some_and(|ReadScene { scene, .. }| !scene.cast.is_empty() || scene.timed.is_some());
        let is_cast = || {
            self.cast
                .iter()
                .any(|it| it.name.is(&section.heading) || it.is_short_for(&section.heading))
        };
        let lines = self.lines_to(place, self.end_of_sheet(place));
        let is_goods = || {
            heading::is_over_goods(&section.heading)
                || characters::lists_amounts(&lines, self.setting)
        };
        match likeness(&lines, self.setting) {
            _ if has_company => false,
            Likeness::None => group == Some(Group::People) && heading::has_die(section),
            Likeness::Surely => true,
            _ if section.topic.is_some() => false,
            Likeness::Mostly if !self.holds_a_scene(place) && !is_goods() => true,
            Likeness::Partly | Likeness::Mostly => group == Some(Group::People) || is_cast(),
        }
    }

    /// Gives the place of the next section, unless this one is no sheet of the GM's.
    fn character(&mut self, place: usize, is_chosen: bool) -> Option<usize> {
        let section = &self.sections[place];
        let read = |end| {
            Some((characters::sheet(section, &self.lines_to(place, end), self.setting)?, end))
        };
        let end = self.end_of_sheet(place);
        let found = read(end).or_else(|| read(Some(place + 1).filter(|&alone| alone < end)?));
        let (Sheet { mut draft, count, kept }, end) = match found {
            None if is_chosen => {
                let mut draft =
                    Draft::new(self.name(place, &section.heading), Role::Major, self.setting.rules);
                draft.profile.notes = self.text(place, &section.body);
                (Sheet { draft, count: 1, kept: 0 }, place + 1)
            }
            found => found?,
        };
        let name = draft.profile.name.clone();
        if self.setting.players.iter().any(|player| player.is(&name)) {
            self.doubt(place, "is kept as a page, as prep never changes a player's sheet");
            return None;
        }
        if kept > 0 {
            self.doubt(
                place,
                &format!("has {} in the sheet's notes", plural(kept, "line", "lines")),
            );
        }
        draft.profile.name = self.numbered(HeadingKind::Character, name);
        self.add(place, HeadingKind::Character, PrepPart::Character(Box::new(draft), count));
        Some(end)
    }

    fn scene(&mut self, place: usize) {
        let section = &self.sections[place];
        let ReadScene { mut scene, findings, .. } =
            self.scenes[place].take().unwrap_or_else(|| self.as_scene(section));
        let (act, title) =
            match heading::act_and_title(&section.title).filter(|_| self.act == Some(place)) {
                Some((act, title)) => (Some(act), title),
                None => (self.act.map(|act| &*self.sections[act].heading), &*section.title),
            };
        scene.act = act.and_then(|act| Name::new(act).ok());
        let title = self.name(place, title);
        scene.title = self.numbered(HeadingKind::Scene, title);
        self.findings.extend(findings);
        self.scene = Some((place, self.parts.len()));
        self.add(place, HeadingKind::Scene, PrepPart::Scene(Box::new(scene)));
    }

    /// It keeps its subheadings, and goes with the scene before it.
    fn handout(&mut self, place: usize) -> usize {
        let is_part = |under: &Section<'_>| {
            under.line.is_some_and(|line| line.label.is_none())
                && likeness(&under.body, self.setting) < Likeness::Mostly
        };
        let (section, end) = (&self.sections[place], self.end_of(place, is_part));
        let mut title = self.name(place, &section.title);
        if let Some(text) = self.text(place, &self.lines_to(place, end)) {
            title = self.numbered(HeadingKind::Page, title);
            let (title, section) = (title.clone(), Some(Name::fixed("Handouts")));
            self.add(
                place,
                HeadingKind::Handout,
                PrepPart::Page { title, section, text, picture: Embedded::Nothing },
            );
        }
        if let Some(scene) = self.scene_so_far().filter(|scene| !scene.handouts.contains(&title)) {
            scene.handouts.push(title);
        }
        end
    }

    fn page(&mut self, place: usize) {
        let section = &self.sections[place];
        let Some(text) = self.text(place, &section.body) else { return };
        let parent = section.parent.filter(|&parent| parent > 0 && Some(parent) != self.title);
        let filed = parent.and_then(|parent| Name::new(&self.sections[parent].title).ok());
        // "Table Manners" may be a title as it stands.
        let title = self.name(place, &section.heading);
        let title = self.numbered(HeadingKind::Page, title);
        if self.scene.is_some_and(|(scene, _)| section.parent == Some(scene))
            && let Some(scene) = self.scene_so_far()
        {
            let linked =
                format!("{}\n\nSee [[{title}]].", scene.text.as_deref().unwrap_or_default());
            scene.text = Text::new(&linked).ok().or(scene.text.take());
        }
        self.add(
            place,
            HeadingKind::Page,
            PrepPart::Page { title, section: filed, text, picture: Embedded::Nothing },
        );
    }

    /// Whatever is not wholly a table is a page as well.
    fn table(&mut self, place: usize) {
        let section = &self.sections[place];
        let heading = format!("# {} {}", section.title, heading::die(section).unwrap_or_default());
        let text = section.body.iter().fold(heading, |text, line| text + "\n" + line.source);
        let doubt = match table::read(&text, None, &section.title) {
            Ok(found) => {
                for mut table in
                    if let Action::Tables(tables) = found.action { tables } else { Vec::new() }
                {
                    table.name = self.numbered(HeadingKind::Table, table.name);
                    self.add(place, HeadingKind::Table, PrepPart::Table(table));
                }
                (!found.kept.is_empty()).then(|| "some of it is no row".to_owned())
            }
            Err(_) if section.body.iter().all(|line| line.is_blank()) => None,
            Err(error) => Some(error.to_string()),
        };
        if let Some(doubt) = doubt {
            self.doubt(place, &format!("is kept as a page: {doubt}"));
            self.page(place);
        }
    }

    fn scene_so_far(&mut self) -> Option<&mut SceneDraft> {
        match &mut self.parts[self.scene?.1] {
            PrepPart::Scene(scene) => Some(scene),
            _ => None,
        }
    }

    fn add(&mut self, place: usize, kind: HeadingKind, part: PrepPart) {
        let section = &self.sections[place];
        let told = std::mem::replace(&mut self.doubts_told, self.findings.doubts.len());
        let doubts = self.findings.doubts[told..].to_vec();
        self.headings.push(Heading {
            key: section.key.clone(),
            line: section.number(),
            kind,
            doubts,
        });
        self.parts.push(part);
    }

    fn doubt(&mut self, place: usize, what: &str) {
        let section = &self.sections[place];
        self.findings.doubts.push((section.number(), format!("{} {what}", section.heading)));
    }

    /// A page's text, with the remarks of its heading as a comment.
    fn text(&mut self, place: usize, lines: &[&Line<'_>]) -> Option<Text> {
        let section = &self.sections[place];
        let body = lines.iter().map(|line| line.source).collect::<Vec<_>>().join("\n");
        let text = self.findings.text(section.number(), &body)?;
        match &*section.remarks.join(" ").replace("%%", "") {
            "" => Some(text),
            remarks => {
                self.findings.text(section.number(), &format!("%% {} %%\n\n{text}", remarks.trim()))
            }
        }
    }

    fn name(&mut self, place: usize, title: &str) -> Name {
        let section = &self.sections[place];
        self.findings.within(
            section.number(),
            title.chars().count(),
            limits::NAME,
            "characters in a heading",
        );
        Name::new(title).unwrap_or(section.key.clone())
    }

    fn numbered(&mut self, kind: HeadingKind, name: Name) -> Name {
        loop {
            let count = self.taken.entry((kind, fold(&name))).or_insert(0);
            *count += 1;
            let numbered = name.with_number(*count);
            if numbered == name || self.taken.insert((kind, fold(&numbered)), 1).is_none() {
                return numbered;
            }
        }
    }

    /// A short name in a cast that fits one of the file's characters is that character.
    fn lengthen_names(&mut self) {
        let characters = self.parts.iter().filter(|part| part.kind() == HeadingKind::Character);
        let names: Vec<Name> = characters.map(|part| part.title().clone()).collect();
        for part in &mut self.parts {
            let PrepPart::Scene(scene) = part else { continue };
            for casting in
                scene.cast.iter_mut().filter(|it| !names.iter().any(|name| name.is(&it.name)))
            {
                let fitting: Vec<&Name> =
                    names.iter().filter(|name| casting.is_short_for(name)).collect();
                if let [name] = fitting[..] {
                    casting.name = name.clone();
                }
            }
        }
    }
}
