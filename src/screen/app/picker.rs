//! Choosing a campaign, before there is a table to show.

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    display::{Hint, List, ListItem, Paragraph},
    editor::Editor,
    input::{control, moved, number, plain},
};
use crate::{
    command::ParseError,
    exchange::import::read_pack,
    table::{Name, PackInUse, RuleSet},
};

const FAULTS_SHOWN: usize = 4;

pub struct PackOnOffer {
    pub file: String,
    /// As far as it could be read.
    pub pack: Option<PackInUse>,
    pub fault: Option<String>,
}

pub struct Picker {
    pub message: Option<String>,
    /// Where the GM's own packs go.
    pub pack_folder: Option<String>,
    /// Those of every game.
    packs: Vec<PackOnOffer>,
    /// The places of those that are ticked, in the order in which they stack.
    ticked: Vec<usize>,
    /// Each campaign's title and when it was played, the most recent first.
    campaigns: Vec<(Name, String)>,
    stage: Stage,
    cursor: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Picked {
    /// A place in the list that the picker was given.
    Open(usize),
    /// With places among the packs on offer.
    New(Name, RuleSet, Vec<usize>),
    Sample {
        rules: RuleSet,
        tour: bool,
    },
    CopyExample(RuleSet),
    Suspend,
    Quit,
}

#[derive(Clone)]
enum Stage {
    First,
    Game(Start),
    Packs(RuleSet),
    Title(RuleSet, Editor),
    Done(Picked),
}

#[derive(Clone, Copy)]
enum Start {
    Tour,
    Sample,
    New,
}

impl Picker {
    pub fn new(campaigns: Vec<(Name, String)>) -> Self {
        let (packs, ticked) = (Vec::new(), Vec::new());
        Self {
            message: None,
            pack_folder: None,
            packs,
            ticked,
            campaigns,
            stage: Stage::First,
            cursor: 0,
        }
    }

    /// Whether the next key may show the packs, or tick one.
    pub fn is_about_packs(&self) -> bool {
        matches!(self.stage, Stage::Game(Start::New) | Stage::Packs(_))
    }

    /// Lists these packs. Those that were ticked stay so.
    pub fn offer(&mut self, packs: Vec<PackOnOffer>) {
        let place_now =
            |&place: &usize| packs.iter().position(|it| it.file == self.packs[place].file);
        self.ticked = self.ticked.iter().filter_map(place_now).collect();
        self.packs = packs;
    }

    pub fn display(&self) -> List {
        let welcome = match &self.stage {
            Stage::Title(rules, _) => {
                format!("A new {} campaign. Everything in it is saved as you play.", rules.title())
            }
            Stage::Packs(_) => format!(
                "Which packs? Each is a game on these rules, or adds to one. They stack in the \
                 order ticked. Your own go in {}",
                self.pack_folder.as_deref().unwrap_or("the config directory")
            ),
            Stage::Game(_) => "Which game?".into(),
            _ if self.campaigns.is_empty() => {
                "Welcome. The tour takes a minute, and you can leave it at any moment.".into()
            }
            _ => "Pick up where you left off, or start something new.".into(),
        };
        List {
            title: format!("stakes, for {}", RuleSet::ALL.map(RuleSet::title).join(" · ")),
            intro: [welcome]
                .into_iter()
                .chain(self.faults_at_cursor())
                .map(Paragraph::Text)
                .collect(),
            items: self.rows().into_iter().map(|(item, _)| item).collect(),
            cursor: Some(self.cursor),
            editor: if let Stage::Title(_, title) = &self.stage {
                Some(("Title:".to_owned(), title.clone()))
            } else {
                None
            },
            ..List::default()
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        let (back, moves) =
            (Hint::named("Esc", KeyCode::Esc, "back"), Hint::named("↑↓", KeyCode::Down, "move"));
        match self.stage {
            Stage::Title(..) => vec![Hint::new('\n', "make it"), back],
            Stage::Packs(_) => vec![Hint::new('\n', "go on"), Hint::new(' ', "tick"), moves, back],
            Stage::Game(_) => vec![Hint::new('\n', "choose"), moves, back],
            _ => vec![Hint::new('\n', "choose"), moves, Hint::new('q', "quit")],
        }
    }

    pub fn key(&mut self, key: KeyEvent) -> Option<Picked> {
        self.message = None;
        let rows = self.rows();
        match (&mut self.stage, plain(key)) {
            _ if control(key) == Some('c') => return Some(Picked::Quit),
            _ if control(key) == Some('z') => return Some(Picked::Suspend),
            (_, KeyCode::Esc) => (self.stage, self.cursor) = (Stage::First, 0),
            (Stage::Title(rules, title), KeyCode::Enter) => match Name::new(title.text()) {
                Ok(title) => return Some(Picked::New(title, *rules, self.ticked.clone())),
                Err(error) => self.message = Some(ParseError::from(error).0),
            },
            (Stage::Title(_, title), _) => drop(title.key(key)),
            (Stage::Packs(_), KeyCode::Char(' ')) => return self.click(self.cursor),
            (Stage::Packs(_), KeyCode::Enter)
                if matches!(rows.get(self.cursor), Some((_, Stage::Done(_)))) =>
            {
                return self.click(self.cursor);
            }
            (Stage::Packs(rules), KeyCode::Enter)
                if self.ticked.is_empty() && rules.built_in_pack().is_some() =>
            {
                let picked = self.click(self.cursor);
                return if self.ticked.is_empty() { picked } else { self.key(key) };
            }
            (Stage::Packs(rules), KeyCode::Enter) => {
                self.stage = Stage::Title(*rules, Editor::default())
            }
            (_, KeyCode::Char('q')) => return Some(Picked::Quit),
            (_, KeyCode::Enter) => return self.click(self.cursor),
            (_, typed) => match moved(self.cursor, rows.len(), plain(key)) {
                Some(place) => self.cursor = place,
                None => {
                    return self.click(
                        rows.iter().position(|(it, _)| it.key.map(KeyCode::Char) == Some(typed))?,
                    );
                }
            },
        }
        None
    }

    pub fn paste(&mut self, text: &str) {
        if let Stage::Title(_, title) = &mut self.stage {
            self.message = title.insert(text, false).err();
        }
    }

    pub fn click(&mut self, place: usize) -> Option<Picked> {
        match self.rows().into_iter().nth(place)?.1 {
            Stage::Done(picked) => return Some(picked),
            Stage::Packs(rules) if matches!(self.stage, Stage::Packs(_)) => {
                self.cursor = place;
                self.tick(self.offered(rules)[place]);
            }
            stage => {
                let usual = if let Stage::Packs(rules) = stage { base_pack(rules) } else { None };
                let is_usual =
                    |offer: &PackOnOffer| usual.is_some() && offer.pack.as_ref() == usual;
                self.ticked = Vec::from_iter(self.packs.iter().position(is_usual));
                (self.stage, self.cursor) = (stage, 0);
            }
        }
        None
    }

    /// The places of the packs that a game can use, and of those too faulty to tell.
    fn offered(&self, rules: RuleSet) -> Vec<usize> {
        let suits = |offer: &PackOnOffer| offer.pack.as_ref().is_none_or(|pack| pack.suits(rules));
        (0..self.packs.len()).filter(|&place| suits(&self.packs[place])).collect()
    }

    fn tick(&mut self, place: usize) {
        let PackOnOffer { file, fault, .. } = &self.packs[place];
        match self.ticked.iter().position(|&it| it == place) {
            Some(order) => drop(self.ticked.remove(order)),
            None if fault.is_some() => self.message = Some(format!("Mend {file} first")),
            None => self.ticked.push(place),
        }
    }

    /// The first few, so that the list stays in sight.
    fn faults_at_cursor(&self) -> Vec<String> {
        let Stage::Packs(rules) = self.stage else { return Vec::new() };
        let offer = self.offered(rules).get(self.cursor).map(|&place| &self.packs[place]);
        let faults = offer.and_then(|it| it.fault.as_deref()).unwrap_or_default();
        let mut lines: Vec<String> = faults.lines().take(FAULTS_SHOWN).map(str::to_owned).collect();
        let has_more = faults.lines().count() > FAULTS_SHOWN;
        lines.extend(has_more.then(|| "`stakes check FILE` lists the rest".to_owned()));
        lines
    }

    /// Each with where it leads.
    fn rows(&self) -> Vec<(ListItem, Stage)> {
        let row = |key, label: &str, detail: &str, stage| {
            (ListItem { detail: detail.to_owned(), ..ListItem::new(key, label) }, stage)
        };
        match self.stage {
            Stage::Game(start) => {
                let next = |rules: RuleSet| match start {
                    Start::New
                        if rules.example_pack().is_some() || !self.offered(rules).is_empty() =>
                    {
                        Stage::Packs(rules)
                    }
                    Start::New => Stage::Title(rules, Editor::default()),
                    Start::Sample | Start::Tour => {
                        Stage::Done(Picked::Sample { rules, tour: matches!(start, Start::Tour) })
                    }
                };
                RuleSet::ALL
                    .into_iter()
                    .enumerate()
                    .map(|(place, it)| row(number(place), it.title(), "", next(it)))
                    .collect()
            }
            Stage::Packs(rules) => {
                let pack = |(row_number, place): (usize, usize)| {
                    let (label, detail) = match &self.packs[place] {
                        PackOnOffer { pack: Some(pack), fault: None, .. } => {
                            (&*pack.name, pack.credit.as_deref().unwrap_or(""))
                        }
                        PackOnOffer { file, .. } => (&**file, "faulty; move here to see why"),
                    };
                    let (item, stage) = row(number(row_number), label, detail, Stage::Packs(rules));
                    (ListItem { tick: Some(self.ticked.contains(&place)), ..item }, stage)
                };
                let copy = rules.example_pack().map(|_| {
                    let stage = Stage::Done(Picked::CopyExample(rules));
                    row(Some('e'), "Write your own", "puts a copy of the example there", stage)
                });
                self.offered(rules).into_iter().enumerate().map(pack).chain(copy).collect()
            }
            Stage::Title(..) | Stage::Done(_) => Vec::new(),
            Stage::First => {
                let played = self.campaigns.iter().enumerate().map(|(place, (title, when))| {
                    row(number(place), title, when, Stage::Done(Picked::Open(place)))
                });
                let starts = [
                    row(
                        Some('t'),
                        "Take the tour",
                        "one guided roll in a sample",
                        Stage::Game(Start::Tour),
                    ),
                    row(
                        Some('s'),
                        "Open a sample",
                        "characters and a scene, ready to play",
                        Stage::Game(Start::Sample),
                    ),
                    row(Some('n'), "Start a new campaign", "", Stage::Game(Start::New)),
                ];
                played.chain(starts).collect()
            }
        }
    }
}

/// The pack that others add to, which starts ticked. One that is only an example of a game does
/// not, or it would be mixed into the GM's own.
fn base_pack(rules: RuleSet) -> Option<&'static PackInUse> {
    let example = rules.example_pack().and_then(|text| read_pack(text).ok());
    rules.built_in_pack().filter(|pack| example.is_none_or(|it| it.name != pack.name))
}
