//! What was understood of some prep, and what taking it in would do, in plain lines.

use super::Reading;
use crate::{
    campaign::view::plural,
    exchange::import::{Setting, preview},
    table::{
        Embedded, Entrance, Fate, HeadingKind, Name, PrepChange, PrepPart, SceneDraft, Text,
        excerpt,
        prose::{self, Medium},
    },
};

impl Reading {
    /// One part: its name on a line, and what it holds indented under that.
    pub fn lines_of(&self, place: usize, setting: &Setting) -> Vec<String> {
        match &self.prepared.parts[place] {
            PrepPart::Scene(scene) => scene_lines(scene),
            PrepPart::Character(draft, _) => preview::sheets(std::slice::from_ref(draft), setting),
            PrepPart::Table(table) => preview::tables(std::slice::from_ref(table)),
            PrepPart::Page { title, text, picture, .. }
                if self.headings[place].kind == HeadingKind::Handout =>
            {
                let shown = as_shown(text, Medium::Handout);
                let lines = [format!("Handout: {title}"), format!("  Players will read: {shown}")];
                lines.into_iter().chain(picture_line(picture)).collect()
            }
            PrepPart::Page { title, text, picture, .. } => {
                let lines = [format!("Page: {title}"), format!("  Your notes: {}", start_of(text))];
                lines.into_iter().chain(picture_line(picture)).collect()
            }
        }
    }

    /// What to say if there is no scene in it.
    pub fn lack(&self) -> Option<&'static str> {
        (self.scenes() == 0).then_some(
            "Found no scene. A heading is one if it starts with \"Scene\", or is over a quotation, \
             a cast or clues. Any page can be started as a scene too.",
        )
    }
}

impl PrepChange {
    pub fn words(&self) -> String {
        let waiting: Vec<&str> = self.waiting.iter().map(|name| &**name).collect();
        match &*waiting.join(", ") {
            "" => self.fate.words(),
            names => format!("{}; waiting for its next start: {names}", self.fate.words()),
        }
    }
}

impl Fate {
    fn words(&self) -> String {
        match self {
            Self::New => "new".into(),
            Self::Numbered(name) => format!("new, as {name}"),
            Self::Unchanged => "as it was".into(),
            Self::Changed => "changed".into(),
            Self::Merged => "changed, and keeps what you wrote at the table".into(),
            Self::Renamed(from) => format!("renamed from {from}"),
            Self::Removed => "removed, as it has left the file".into(),
            Self::Kept => "kept: it has left the file, but is in use".into(),
            Self::LeftOut => "left out, as you removed it at the table".into(),
            Self::OtherFile(path) => format!("kept: it is from another file, {}", file_name(path)),
        }
    }
}

/// What is new on one line, then each other change, and a count of the rest.
pub fn summary(changes: &[PrepChange]) -> Vec<String> {
    let with = |fate: Fate| changes.iter().filter(move |change| change.fate == fate);
    let new: Vec<&str> = with(Fate::New).map(|change| &*change.title).collect();
    let others = changes
        .iter()
        .filter(|change| !matches!(change.fate, Fate::New | Fate::Unchanged | Fate::OtherFile(_)));
    let others = others.map(|it| format!("The {} {}: {}", it.kind.word(), it.title, it.words()));
    let same = with(Fate::Unchanged).count();
    let new = (!new.is_empty()).then(|| format!("New: {}", new.join(", ")));
    let same =
        (same > 0).then(|| format!("Kept as before: {}", plural(same, "heading", "headings")));
    let apart = changes.iter().find_map(|change| match &change.fate {
        Fate::OtherFile(path) => Some(format!(
            "Taken as another file: it has the heading of {} but little else, so all of that stays",
            file_name(path)
        )),
        _ => None,
    });
    apart.into_iter().chain(new).chain(others).chain(same).collect()
}

fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}

fn picture_line(picture: &Embedded) -> Option<String> {
    let found = picture.found()?;
    Some(format!("  Picture: {}{}", found.name, if found.waits { " (hidden)" } else { "" }))
}

fn start_of(text: &Text) -> String {
    excerpt(&prose::readable(&text[..text.floor_char_boundary(400)]))
}

/// All that players will read of it, so that a leak can be seen before it happens.
fn as_shown(text: &Text, medium: Medium) -> String {
    let Some(shown) = prose::for_players(text, medium) else { return "nothing".to_owned() };
    let lines = shown.lines().filter(|line| !line.is_empty() && !line.starts_with('─'));
    lines.collect::<Vec<_>>().join(" ")
}

fn scene_lines(scene: &SceneDraft) -> Vec<String> {
    let secret =
        |is_secret, word: &str| if is_secret { format!(" ({word})") } else { String::new() };
    let cast = scene.cast.iter().map(|it| {
        let die = it.die.map(|die| format!(" {die}")).unwrap_or_default();
        let count = if it.count > 1 { format!(" x{}", it.count) } else { String::new() };
        format!("{}{die}{count}{}", it.name, secret(it.entrance == Entrance::Hidden, "hidden"))
    });
    let traits = scene
        .traits
        .iter()
        .map(|it| format!("{} {}{}", it.name, it.die, secret(it.secret, "secret")));
    let clocks = scene
        .clocks
        .iter()
        .map(|it| format!("{} {}{}", it.name, it.segments, secret(it.secret, "secret")));
    let timed = scene
        .timed
        .iter()
        .map(|it| format!("{}, {}", it.name, plural(it.beats.into(), "beat", "beats")));
    let parts: [(&str, Vec<String>); 9] = [
        ("Read aloud", scene.aloud.iter().map(|it| as_shown(it, Medium::Aloud)).collect()),
        ("Traits", traits.collect()),
        ("Clocks", clocks.collect()),
        ("Pools", scene.pools.iter().map(|it| it.words() + &secret(it.secret, "secret")).collect()),
        ("Timed action", timed.collect()),
        ("Cast", cast.collect()),
        ("Your notes", scene.text.iter().map(start_of).collect()),
        ("Clues", scene.clues.iter().map(|it| as_shown(it, Medium::Clue)).collect()),
        ("Handouts", scene.handouts.iter().map(Name::to_string).collect()),
    ];
    let act = scene.act.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
    let parts = parts.into_iter().filter(|it| !it.1.is_empty());
    let parts = parts.map(|(label, items)| format!("  {label}: {}", items.join("; ")));
    [format!("Scene: {}{act}", scene.title)]
        .into_iter()
        .chain(picture_line(&scene.picture))
        .chain(parts)
        .collect()
}
