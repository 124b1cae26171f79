//! Building a 2400 roll: the skill, what hinders, what helps, and what is at risk.

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    App, Forecast, Hint, Menu, Overlay, Tile,
    asking::Ask,
    board::{Board, Typed},
    deed::Deed,
    forecast,
    menu::Item,
};
use crate::{
    command::ParseError,
    rules::{
        Character, Id, Name,
        xx24::{self, Action, Aid, Attempt, Risk, Stock},
    },
    view::View,
};

/// A roll has one of each of these, so ticking one unticks the last.
const ONE_OF: [&str; 4] = ["Skill", "Helped by", "Risking", "Against"];

#[derive(Clone)]
pub struct RiskBuilder {
    who: Id,
    board: Board<Term>,
    typed: Typed,
}

#[derive(Clone)]
enum Term {
    Skill(Name),
    Hindered,
    Aid(Aid),
    /// Opens a list of this ally's dice.
    Ally(Id),
    /// With the opponent who poses it.
    Risking(Name, Option<Id>),
    OwnWords,
    Against(Id),
    /// Opens a list of the opponents who are offstage.
    Offstage,
    Battle,
}

impl RiskBuilder {
    pub(super) fn open(view: &View, roller: &Character) -> Deed {
        let (sheet, mut board) = (xx24::sheet(roller), Board::new("BO"));
        let mut add = |section, key, label: &str, term| _ = board.add(section, key, label, term);
        for (key, risk) in [('D', "death"), ('S', "serious injury"), ('I', "injury")] {
            add("Risking", Some(key), risk, Term::Risking(Name::fixed(risk), None));
        }
        add("Risking", Some('W'), "in your words…", Term::OwnWords);
        sheet.skills.iter().for_each(|it| {
            add("Skill", None, &format!("{} {}", it.name, it.die), Term::Skill(it.name.clone()))
        });
        add("Hindered by", Some('-'), "circumstances", Term::Hindered);
        xx24::standing(roller)
            .hindrances
            .iter()
            .for_each(|it| add("Hindered by", None, &it.name, Term::Hindered));
        if sheet.bulky_items() > 1 {
            add(
                "Hindered by",
                None,
                &format!("load of {} bulky items", sheet.bulky_items()),
                Term::Hindered,
            );
        }
        add("Helped by", Some('+'), "circumstances d6", Term::Aid(Aid::Help(None)));
        for item in sheet
            .items
            .iter()
            .filter(|it| it.superior && !it.is_broken() && it.supply != Some(Stock::Out))
        {
            add(
                "Helped by",
                None,
                &format!("{} d6", item.name),
                Term::Aid(Aid::Help(Some(item.name.clone()))),
            );
        }
        for ally in view.cast.at_table().filter(|it| it.is_active() && it.id != roller.id) {
            add("Ally", None, &format!("{}…", ally.name()), Term::Ally(ally.id));
        }
        for opponent in opponents(view).filter(|it| it.is_here()) {
            let marked = |words: &str| {
                format!("{words}{}", if opponent.profile.hidden { " (secret)" } else { "" })
            };
            add("Against", None, &marked(opponent.name()), Term::Against(opponent.id));
            for risk in &xx24::sheet(opponent).risks {
                add("Risking", None, &marked(risk), Term::Risking(risk.clone(), Some(opponent.id)));
            }
        }
        if opponents(view).any(|it| !it.is_here()) {
            add("Against", Some('O'), "someone offstage…", Term::Offstage);
        }
        add("Scale", Some('B'), "battle, all in one roll", Term::Battle);
        Overlay::Risk(Self { who: roller.id, board, typed: Typed::default() }).into()
    }

    pub fn title(&self, view: &View) -> String {
        format!("{} takes a risk", forecast::name(view, Some(self.who)))
    }

    pub fn tiles(&self) -> Vec<Tile> {
        self.board.tiles.iter().map(|(tile, _)| tile.clone()).collect()
    }

    pub fn cursor(&self) -> usize {
        self.board.cursor
    }

    /// The dice, and why the first is what it is.
    pub fn summary(&self, view: &View) -> String {
        let attempt = self.attempt();
        let dice = Risk::new(&attempt, &view.cast).map(|risk| risk.dice).unwrap_or_default();
        let basis = if attempt.hindered {
            "hindered"
        } else {
            attempt.skill.as_deref().unwrap_or("unskilled")
        };
        format!(
            "{basis} {}",
            dice.iter().map(|it| it.die.word()).collect::<Vec<_>>().join(" with ")
        )
    }

    pub fn real_dice(&self) -> Option<String> {
        (!self.typed.0.is_empty())
            .then(|| format!("{}  (faces, the skill die first)", self.typed.0))
    }

    pub fn forecast(&self, view: &View) -> Option<Forecast> {
        Forecast::risk(view, &self.attempt())
    }

    pub(super) fn key(&mut self, key: KeyEvent, view: &View) -> Deed {
        match key.code {
            _ if self.typed.key(key, &[]) => Deed::Nothing,
            KeyCode::Enter if self.typed.0.is_empty() => {
                Deed::act(Action::Warn(self.attempt())).closing()
            }
            KeyCode::Enter => {
                Deed::act(Action::Risk(self.attempt(), Some(self.typed.numbers()))).closing()
            }
            _ => self.board.key(key).map(|place| self.press(place, view)).into(),
        }
    }

    pub(super) fn press(&mut self, place: usize, view: &View) -> Deed {
        let Some((tile, term)) = self.board.tiles.get(place).cloned() else { return Deed::Nothing };
        match term {
            Term::Ally(ally) => return view.cast.get(ally).map(ally_dice).into(),
            Term::OwnWords => return own_words().into(),
            Term::Offstage => return offstage(view).into(),
            Term::Risking(_, Some(opponent))
                if !tile.on && self.attempt().against != Some(opponent) =>
            {
                let posing = self
                    .board
                    .tiles
                    .iter()
                    .position(|(_, it)| matches!(it, Term::Against(it) if *it == opponent));
                posing.into_iter().for_each(|place| self.board.toggle(place, true));
            }
            _ => {}
        }
        self.board.toggle(place, ONE_OF.contains(&tile.section));
        Deed::Nothing
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        let enter = if self.typed.0.is_empty() { "announce the risk" } else { "take these faces" };
        Hint::all([("Enter", enter), ("0-9", "real dice"), ("↑↓←→", "move"), ("Space", "tick")])
    }

    fn attempt(&self) -> Attempt {
        let mut attempt = Attempt::new(self.who);
        for term in self.board.ticked().cloned() {
            match term {
                Term::Skill(skill) => attempt.skill = Some(skill),
                Term::Hindered => attempt.hindered = true,
                Term::Aid(aid) => attempt.aid.push(aid),
                Term::Risking(words, _) => attempt.risking = Some(words),
                Term::Against(opponent) => attempt.against = Some(opponent),
                Term::Battle => attempt.battle = true,
                Term::Ally(_) | Term::OwnWords | Term::Offstage => {}
            }
        }
        attempt
    }
}

/// Adds a ticked tile to the builder underneath. An ally helps once, so a new die replaces their last.
fn tick(section: &'static str, label: String, term: Term) -> Deed {
    let ally =
        |term: &Term| if let Term::Aid(Aid::Ally { who, .. }) = term { Some(*who) } else { None };
    Deed::with(move |app: &mut App| {
        if let Some(Overlay::Risk(RiskBuilder { board, .. })) = app.overlays.last_mut() {
            board.tiles.retain(|(_, it)| ally(it).is_none() || ally(it) != ally(&term));
            let place = board.add(section, None, &label, term.clone());
            board.toggle(place, ONE_OF.contains(&section));
        }
        Deed::Nothing
    })
}

fn opponents(view: &View) -> impl Iterator<Item = &Character> {
    view.cast.iter().filter(|it| !it.role().is_open() && it.is_active())
}

fn offstage(view: &View) -> Menu {
    let item = |it: &Character| {
        Item::new(None, &**it.name(), tick("Against", it.name().to_string(), Term::Against(it.id)))
    };
    Menu::new("Against whom?", opponents(view).filter(|it| !it.is_here()).map(item).collect())
        .filtered()
}

fn own_words() -> Ask {
    Ask::new("Name the risk; death, serious injury or injury in it sets the harm", "{line:risking}")
        .finish(|_, answers| match Name::new(&answers[0]) {
            Ok(words) => tick("Risking", words.to_string(), Term::Risking(words, None)),
            Err(error) => Deed::Cannot(ParseError::from(error).0),
        })
}

fn ally_dice(ally: &Character) -> Menu {
    let item = |label: String, skill: Option<Name>, hindered| {
        let aid = Term::Aid(Aid::Ally { who: ally.id, skill, hindered });
        Item::new(None, label.clone(), tick("Sharing it", format!("{}: {label}", ally.name()), aid))
    };
    let (sheet, hindrances) = (xx24::sheet(ally), &xx24::standing(ally).hindrances);
    let load = (sheet.bulky_items() > 1).then_some("a bulky load");
    let hindering: Vec<&str> = hindrances.iter().map(|it| &*it.name).chain(load).collect();
    let skills = sheet
        .skills
        .iter()
        .map(|it| item(format!("{} {}", it.name, it.die), Some(it.name.clone()), false));
    let rest = [
        item("unskilled d6".into(), None, false),
        item("hindered d4".into(), None, true).detail(hindering.join(", ")),
    ];
    Menu::new(format!("{} helps, and shares the risk", ally.name()), skills.chain(rest).collect())
        .filtered()
}
