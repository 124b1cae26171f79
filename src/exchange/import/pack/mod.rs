//! A pack's file.
//!
//! Invariant: a faulty pack is refused whole, with every fault that can be told and its line. Only
//! the RON parser accepts a pack; the rest of this folder explains why it did not.

mod outline;
mod recovery;
mod tokens;
mod wording;

use super::{Error, Found, Result, setting::Setting};
use crate::table::{
    Pack, PackInUse, Packs, RuleSet, clean, excerpt,
    pack::{Fault, Known},
};
use recovery::Recovered;

const MOST_FAULTS: usize = 50;
/// Characters of a cause, which quotes whatever it found.
const LONGEST_CAUSE: usize = 400;

/// A pack as far as it could be read.
pub struct PackText {
    text: String,
    pack: Option<PackInUse>,
    recovered: Recovered,
}

/// A fault at its line.
#[derive(Clone, PartialEq)]
struct Slip {
    line: usize,
    words: String,
}

/// Whether the text opens as a pack does: with a bracket, and then a field.
pub fn looks_like_a_pack(text: &str) -> bool {
    let lines = text.trim_start_matches('\u{FEFF}').lines().map(str::trim);
    let start: String = lines.filter(|it| !it.starts_with("//")).take(40).collect();
    start.starts_with('(') && start.contains("name:")
}

/// A pack that is sound by itself.
pub fn read_pack(text: &str) -> Result<PackInUse> {
    PackText::read(text).alone()
}

impl PackText {
    pub fn read(text: &str) -> Self {
        // The parser takes neither a space that does not break nor a remark that ends the file.
        let text = text.trim_start_matches('\u{FEFF}').replace('\u{A0}', " ") + "\n";
        let error = match Pack::parse(&text) {
            Ok(pack) => return Self { text, ..PackInUse::from(pack).into() },
            Err(error) => error,
        };
        let mut recovered = recovery::recover(&text);
        if recovered.slips.is_empty() {
            let words = format!("this cannot be read ({})", error.code);
            recovered.slips.push(Slip::new(error.span.end.line, &words));
        }
        Self { text, pack: recovered.pack.take().map(PackInUse::from), recovered }
    }

    /// It may be faulty, and lack what could not be read.
    pub fn pack(&self) -> Option<&PackInUse> {
        self.pack.as_ref()
    }

    /// The pack, if nothing is wrong with it but perhaps what it names in other packs.
    pub fn alone(&self) -> Result<PackInUse> {
        self.accepted(self.faults(None))
    }

    /// The pack, if this campaign can use it.
    pub fn fitting(&self, setting: &Setting) -> Result<PackInUse> {
        if let Some(misfit) = self.pack.as_ref().and_then(|pack| pack.misfit(setting.rules)) {
            return Err(Error::new(misfit));
        }
        self.accepted(self.faults(Some(setting)))
    }

    pub fn found(&self, setting: &Setting) -> Result<Found> {
        self.fitting(setting).map(found)
    }

    /// Every fault that it would have in a new campaign of its game, one to a line.
    pub fn check(&self) -> Vec<String> {
        self.faults(Some(&self.best_setting()))
    }

    /// What a GM should know of a sound pack, one to a line.
    pub fn doubts(&self) -> Vec<String> {
        let Some(pack) = &self.pack else { return Vec::new() };
        let Setting { rules, packs, tables, .. } = self.best_setting();
        let doubts =
            pack.doubts(&Known { rules, stack: &packs.with(pack.clone()), tables: &tables });
        let doubts = doubts.into_iter().take(MOST_FAULTS).map(|it| located(it, &self.text));
        doubts.map(|slip| slip.to_line()).collect()
    }

    /// Whether it needs a game under it, as it is none itself or names what only the game has.
    pub fn is_add_on(&self) -> bool {
        let Some(pack) = &self.pack else { return false };
        let alone = Setting { packs: Packs::from_iter([pack.clone()]), ..self.best_setting() };
        let is_whole =
            alone.packs.are_playable(alone.rules) && self.faults(Some(&alone)).is_empty();
        pack.game_part().is_some() && !is_whole
    }

    /// A new campaign of the game that it fits best.
    fn best_setting(&self) -> Setting {
        let suits = |rules: &RuleSet| self.pack.as_ref().is_none_or(|pack| pack.suits(*rules));
        let settings = RuleSet::ALL.into_iter().filter(suits).map(Setting::from);
        let best = settings.min_by_key(|setting| self.faults(Some(setting)).len());
        best.expect("every pack suits some game")
    }

    fn accepted(&self, faults: Vec<String>) -> Result<PackInUse> {
        match (&self.pack, &faults[..]) {
            (Some(pack), []) => Ok(pack.clone()),
            (_, [only]) => Err(Error::new(only)),
            _ => Err(Error::new(format!("The pack has these faults:\n{}", faults.join("\n")))),
        }
    }

    fn faults(&self, setting: Option<&Setting>) -> Vec<String> {
        let mut faults = self.pack.as_ref().map(|pack| pack.faults()).unwrap_or_default();
        if let Some((pack, setting)) = self.pack.as_ref().zip(setting) {
            let stack: Packs = setting.packs.clone().with(pack.clone());
            let known = Known { rules: setting.rules, stack: &stack, tables: &setting.tables };
            let was_dropped =
                |fault: &Fault| fault.name().is_some_and(|name| self.recovered.has_dropped(name));
            faults.extend(pack.unknown_names(&known).into_iter().filter(|it| !was_dropped(it)));
        }
        let mut slips = self.recovered.slips.clone();
        for fault in faults.into_iter().take(MOST_FAULTS + 1) {
            // What was dropped may leave a lack, but cannot put a name in the wrong.
            let (is_sure, slip) = (fault.name().is_some(), located(fault, &self.text));
            slips.extend((is_sure || !self.recovered.is_damaged_at(slip.line)).then_some(slip));
        }
        slips.sort_by_key(|slip| slip.line);
        slips.dedup();
        let more =
            (slips.len() > MOST_FAULTS).then(|| "There are more; mend these first".to_owned());
        slips.iter().take(MOST_FAULTS).map(Slip::to_line).chain(more).collect()
    }
}

/// One that needs no reading, as it comes with the program.
impl From<PackInUse> for PackText {
    fn from(pack: PackInUse) -> Self {
        Self { text: String::new(), pack: Some(pack), recovered: Recovered::default() }
    }
}

impl Slip {
    fn new(line: usize, words: &str) -> Self {
        Self { line, words: clean(words).replace('\n', " ").chars().take(LONGEST_CAUSE).collect() }
    }

    fn to_line(&self) -> String {
        Error::at(self.line, &self.words).to_string()
    }
}

fn found(pack: PackInUse) -> Found {
    let mut preview = vec![format!("{} (pack)", pack.name)];
    preview.extend(pack.credit.iter().map(|it| format!("  Credit: {}", excerpt(it))));
    preview.extend(pack.rules.iter().map(|it| format!("  Rules: {}", excerpt(it))));
    let mut contents = pack.game_part().map(|part| part.contents()).unwrap_or_default();
    contents
        .push(("Counters".into(), pack.counters.iter().map(|it| it.name.to_string()).collect()));
    contents.push(("Tables".into(), pack.tables.iter().map(|it| it.name.to_string()).collect()));
    let filled = contents.into_iter().filter(|(_, names)| !names.is_empty());
    preview.extend(filled.map(|(title, names)| format!("  {title}: {}", names.join(", "))));
    Found { action: pack.adding(), preview, kept: Vec::new() }
}

/// Follows the fault's trail as far as it leads, whatever spaces and remarks the file has.
fn located(Fault { cause, trail }: Fault, text: &str) -> Slip {
    let packed = |text: &str| text.replace([' ', '\t'], "");
    let lines = text.lines().map(|it| if it.trim_start().starts_with("//") { "" } else { it });
    let (text, mut at) = (packed(&lines.collect::<Vec<_>>().join("\n")), 0);
    for piece in trail.iter().map(|it| packed(it)) {
        at += text[at..].find(&piece).map_or(0, |found| found + piece.len());
    }
    Slip::new(text[..at].lines().count().max(1), &cause)
}
