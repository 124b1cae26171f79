//! The panes, and the rows that each lists.

use crate::{
    rules::{Character, Id, Name, Presence, Role, RuleSet, Status, firefly::Who},
    view::{GameView, View, sheet},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Characters,
    Purses,
    Burdens,
    Log,
    Table,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    Character(Id),
    Purse(Who),
    /// A complication, asset or hindrance.
    Fact(Id, Box<sheet::Fact>),
    SceneTrait(Id),
    Line(LinePlace),
    Spotlight,
    Goal,
    Clock(Id),
    Plan(Id),
    Ruling(Id),
    Subject {
        name: Name,
        out_of_bounds: bool,
    },
    RollTable(Id),
    NextTime,
}

/// A place in [`View::log`]. Two are equal if they are the same line, as places shift when the log grows.
#[derive(Clone, Copy, Debug)]
pub struct LinePlace {
    pub place: usize,
    entry: u64,
}

impl PartialEq for LinePlace {
    fn eq(&self, other: &Self) -> bool {
        self.entry == other.entry
    }
}

impl Pane {
    pub const ALL: [Self; 5] =
        [Self::Characters, Self::Purses, Self::Burdens, Self::Log, Self::Table];

    pub fn title(self, rules: RuleSet) -> &'static str {
        match (self, rules) {
            (Self::Characters, _) => "Characters",
            (Self::Purses, RuleSet::Firefly) => "Plot points",
            (Self::Purses, RuleSet::Xx24) => "Credits and advances",
            (Self::Burdens, RuleSet::Firefly) => "Complications",
            (Self::Burdens, RuleSet::Xx24) => "Hindrances",
            (Self::Log, _) => "Log",
            (Self::Table, _) => "Table",
        }
    }

    /// What it says when it has no rows.
    pub fn how_to_fill(self) -> &'static str {
        match self {
            Self::Characters => {
                "Nobody yet. Press a to make or roll up a character, or paste a sheet."
            }
            Self::Purses => "a in Characters adds someone",
            Self::Burdens => "None. c gives one",
            Self::Log => "Nothing yet. n writes a note",
            Self::Table => "T adds a clock and more",
        }
    }

    /// Top to bottom, but for the log, whose newest line is first.
    pub fn rows(self, view: &View) -> Vec<Row> {
        match self {
            Self::Characters => cast(view).into_iter().map(|it| Row::Character(it.id)).collect(),
            Self::Purses => {
                let players = cast(view)
                    .into_iter()
                    .filter(|it| it.is_player() && it.profile.presence != Presence::Retired);
                let bank = (view.rules() == RuleSet::Firefly).then_some(None);
                players.map(|it| Some(it.id)).chain(bank).map(Row::Purse).collect()
            }
            Self::Burdens => burdens(view),
            Self::Log => {
                let lines = view.log.iter().enumerate().rev();
                lines
                    .map(|(place, line)| Row::Line(LinePlace { place, entry: line.entry }))
                    .collect()
            }
            Self::Table => table(view),
        }
    }
}

impl Row {
    pub fn who(&self) -> Option<Id> {
        match self {
            Self::Character(who) | Self::Purse(Some(who)) | Self::Fact(who, _) => Some(*who),
            _ => None,
        }
    }
}

/// Those in the scene first, the players' own at the top.
fn cast(view: &View) -> Vec<&Character> {
    let mut cast: Vec<&Character> = view.cast.iter().collect();
    cast.sort_by_key(|it| {
        (
            !it.is_here() || it.profile.status == Status::Dead,
            !it.is_player(),
            it.role() == Role::Ship,
        )
    });
    cast
}

fn burdens(view: &View) -> Vec<Row> {
    let bearers: Vec<&Character> =
        cast(view).into_iter().filter(|it| it.is_here() || it.is_player()).collect();
    let standing: Vec<_> = bearers
        .iter()
        .flat_map(|it| sheet::burdens(it).into_iter().map(|fact| (it.id, fact)))
        .collect();
    let (assets, harms): (Vec<_>, Vec<_>) =
        standing.into_iter().partition(|(_, fact)| fact.section == "Assets");
    let facts = harms.into_iter().chain(assets).map(|(who, fact)| Row::Fact(who, Box::new(fact)));
    facts.chain(view.scene_traits().iter().map(|it| Row::SceneTrait(it.id))).collect()
}

fn table(view: &View) -> Vec<Row> {
    let subjects = |names: &[Name], out_of_bounds| {
        names
            .iter()
            .map(|name| Row::Subject { name: name.clone(), out_of_bounds })
            .collect::<Vec<_>>()
    };
    let mut rows = Vec::from_iter((!view.gm_only.spotlight.is_empty()).then_some(Row::Spotlight));
    rows.extend(matches!(view.game, GameView::Xx24 { .. }).then_some(Row::Goal));
    rows.extend(view.clocks.iter().map(|it| Row::Clock(it.id)));
    rows.extend(view.gm_only.plans.iter().map(|it| Row::Plan(it.id)));
    rows.extend(view.rulings.iter().filter(|it| !it.kept).map(|it| Row::Ruling(it.id)));
    rows.extend(
        subjects(&view.safety.out_of_bounds, true)
            .into_iter()
            .chain(subjects(&view.safety.off_screen, false)),
    );
    rows.extend(view.gm_only.next_time.as_ref().map(|_| Row::NextTime));
    rows.extend(view.gm_only.tables.iter().map(|(id, ..)| Row::RollTable(*id)));
    rows.extend(view.rulings.iter().filter(|it| it.kept).map(|it| Row::Ruling(it.id)));
    rows
}
