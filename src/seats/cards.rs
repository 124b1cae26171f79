//! A sheet, a roll and their odds, as a phone is sent them.

use serde::Serialize;

use crate::{
    campaign::view::{
        DieView, Mood, Odds, RollView, SideView, View, capital,
        sheet::{self, Class, LineState},
    },
    screen::app::Forecast,
    table::{Character, Id, odds},
};

/// Totals whose chances say how good a pool is, until there are stakes to beat.
const YARDSTICKS: [u16; 2] = [8, 12];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Sheet {
    #[cfg_attr(test, ts(as = "String"))]
    id: Id,
    name: String,
    condition: Option<&'static str>,
    /// Dead or retired.
    gone: bool,
    turn: Option<&'static str>,
    purse: Option<Purse>,
    sections: Vec<SheetSection>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Purse {
    label: &'static str,
    sign: Option<String>,
    amount: u32,
    extras: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SheetSection {
    title: String,
    shape: Shape,
    lines: Vec<SheetLine>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Shape {
    Dice,
    Harms,
    Assets,
    Prose,
    List,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SheetLine {
    name: Option<String>,
    die: Option<u16>,
    figure: Option<String>,
    detail: String,
    spent: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Roll {
    /// Tells it from the roll before.
    number: u32,
    /// All its dice are down.
    done: bool,
    caption: String,
    sides: Vec<Side>,
    verdict: String,
    #[cfg_attr(test, ts(as = "String"))]
    mood: Mood,
    notes: Vec<String>,
    odds: Vec<Chance>,
    calls: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Side {
    #[cfg_attr(test, ts(as = "Option<String>"))]
    who: Option<Id>,
    name: String,
    verb: String,
    total: Option<u16>,
    called: Option<String>,
    dice: Vec<Die>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Die {
    sides: u16,
    label: String,
    face: Option<u16>,
    state: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Chance {
    label: String,
    chance: String,
}

impl Sheet {
    pub fn of(view: &View, character: &Character) -> Self {
        let purse = sheet::purse(character).map(|purse| Purse {
            label: view.terms().points,
            sign: view.currency.clone(),
            amount: purse.amount,
            extras: purse.extras,
        });
        let lines = view.sheet(character);
        Self {
            id: character.id,
            name: character.name().to_string(),
            condition: sheet::condition(character, view.terms()),
            gone: character.is_gone(),
            turn: view.turn_of(character.id).map(|turn| turn.word()),
            purse,
            sections: lines.chunk_by(|a, b| a.section == b.section).map(section).collect(),
        }
    }
}

fn section(lines: &[sheet::SheetLine]) -> SheetSection {
    let (title, class) = (lines[0].section.title.to_string(), lines[0].section.class);
    let shape = match class {
        Class::Dice => Shape::Dice,
        Class::Harms => Shape::Harms,
        Class::Assets | Class::Tokens => Shape::Assets,
        Class::Abilities | Class::Prose => Shape::Prose,
        _ => Shape::List,
    };
    let line = |line: &sheet::SheetLine| {
        let detail = match class {
            Class::Gear => [&line.detail, line.description().unwrap_or_default()].join("\n"),
            _ => line.sentence.as_ref().unwrap_or(&line.detail).clone(),
        };
        SheetLine {
            name: (class != Class::Prose).then(|| line.name.to_string()),
            die: line.die.map(|die| die.sides()),
            figure: line.figure.clone(),
            detail: detail.trim().to_owned(),
            spent: line.state == LineState::Unusable,
        }
    };
    SheetSection { title, shape, lines: lines.iter().map(line).collect() }
}

impl Roll {
    pub fn of(roll: &RollView, number: u32) -> Self {
        let die = |die: &DieView| Die {
            sides: die.die.sides(),
            label: die.label.clone(),
            face: die.face.map(|(face, _)| face),
            state: die.face.map_or("unrolled", |(_, worth)| worth.word()),
        };
        let side = |side: &SideView| {
            let SideView { who, name, verb, total, called, dice } = side.clone();
            Side { who, name, verb, total, called, dice: dice.iter().map(die).collect() }
        };
        // The other odds assume each player's last pool. A seat has those of the dice in its hand.
        let bands = roll.odds.iter().filter(|odds| matches!(odds, Odds::Bands(_)));
        let odds = bands.flat_map(Odds::chances).map(|(label, it)| Chance::new(label, *it));
        let calls = roll.choices.iter().filter(|choice| choice.players && choice.matters);
        Self {
            number,
            done: roll.has_verdict,
            caption: capital(&roll.caption),
            sides: roll.sides.iter().map(side).collect(),
            verdict: roll.verdict.clone(),
            mood: roll.mood,
            notes: roll.notes.clone(),
            odds: odds.collect(),
            calls: calls.map(|choice| capital(&choice.label)).collect(),
        }
    }
}

impl Chance {
    pub fn of_forecast(forecast: Forecast) -> Vec<Self> {
        let prospect = match forecast {
            Forecast::Contest(prospect) => prospect,
            Forecast::Bands(bands) => {
                return bands.iter().map(|(label, it)| Self::new(label, *it)).collect();
            }
        };
        let reach = |least| {
            Self::new(&format!("{least} or more"), prospect.totals.chance(|total| total >= least))
        };
        let first = match prospect.win {
            Some(win) => vec![Self::new("win", win)],
            None => YARDSTICKS.map(reach).into(),
        };
        let rest = prospect.figures.iter().take(3 - first.len());
        first.into_iter().chain(rest.map(|(label, it)| Self::new(label, *it))).collect()
    }

    fn new(label: &str, chance: odds::Chance) -> Self {
        Self { label: label.to_owned(), chance: chance.to_string() }
    }
}
