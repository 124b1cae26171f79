//! What one character's player can do now.
//!
//! Invariant: an offer's words come from the players' view, and a move is offered only if the rules
//! list it for that character. A move's id names its roll, so it stands for as long as the move
//! does.

use std::rc::Rc;

use serde::Serialize;

use super::pools::Pools;
use crate::{
    campaign::view::{View, capital},
    command::{Form, Prompt, Request, in_words},
    screen::app::{Column, SeatPool, TileDisplay},
    table::{Action, Campaign, Character, Faces, Id, Move, MoveKind, Turn, ask_faces},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Offer {
    pub id: String,
    pub group: Group,
    pub label: String,
    pub detail: String,
    /// The heading that a die or a loan is under.
    pub section: String,
    /// For a die: whether it is picked up, and the words of the line that it is folded behind.
    pub ticked: bool,
    pub fold: Option<String>,
    /// Made only when the offer is taken, as some forms are costly.
    #[serde(skip)]
    pub form: LazyForm,
}

type LazyForm = Rc<dyn Fn(&View) -> Form<SeatAction>>;

/// Where on the page an offer goes.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Group {
    /// The open roll or the turn waits for it.
    Call,
    /// A move that cannot change how the roll comes out.
    Aside,
    Die,
    /// Rolling the pool, or putting it down.
    Throw,
    Help,
    /// Taking back a die that is in someone else's roll.
    Loan,
    Anytime,
}

/// What an offer comes to.
#[derive(Clone)]
pub(crate) enum SeatAction {
    Act(Action),
    /// The dice that this character has in hand from now on.
    Hold(Id, SeatPool),
    /// The dice in hand are rolled now if they can raise, and otherwise when the GM's are.
    Roll {
        faces: Faces,
        can_raise: bool,
    },
    PutDown,
}

/// The table, as far as offers depend on it.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub campaign: &'a Campaign,
    /// The players' view.
    pub view: &'a View,
    pub pools: &'a Pools,
}

impl Situation<'_> {
    pub fn offers(self, character: &Character) -> Vec<Offer> {
        let who = character.id;
        if !self.campaign.may_act(who) {
            return Vec::new();
        }
        let moves = self.campaign.moves_for(who).into_iter();
        let moves = moves.filter(|it| it.kind != MoveKind::Raise);
        let mut offers: Vec<Offer> = moves.map(|it| self.of_move(it)).collect();
        if character.is_active() && !self.is_mid_roll(who) {
            offers.extend(self.of_pool(who, self.may_answer(who)));
            offers.extend(self.loans(who));
        }
        offers.extend(self.view.rules.game().offers(self, character));
        offers
    }

    /// Whether the open roll waits for dice that `who` may roll.
    pub fn may_answer(self, who: Id) -> bool {
        let moves = self.campaign.moves_for(who);
        moves.iter().any(|it| it.kind == MoveKind::Raise) && !self.is_anothers_roll(who)
    }

    /// They have a side in a roll that has no verdict yet.
    fn is_mid_roll(self, who: Id) -> bool {
        let mut unfinished = self.view.roll.iter().filter(|roll| !roll.has_verdict);
        unfinished.any(|roll| roll.sides.iter().any(|side| side.who == Some(who)))
    }

    /// Stakes that were set for nobody by name are for whoever has the turn and dice in hand.
    fn is_anothers_roll(self, who: Id) -> bool {
        self.campaign.stakes_reserved_for().is_none()
            && self
                .pools
                .holders()
                .any(|it| it != who && self.view.turn_of(it) == Some(Turn::Acting))
    }

    fn of_move(self, legal: Move) -> Offer {
        let (kind, who, side) = (legal.kind, legal.who, legal.side);
        let mut choices = self.view.roll.iter().flat_map(|roll| &roll.choices);
        let choice =
            choices.find(|it| it.kind == kind && who.is_none_or(|who| it.among.contains(&who)));
        let subject = who.flatten().and_then(|who| self.view.cast.get(who));
        let details = choice.map_or(&[][..], |it| &it.details);
        let cost = format!("It costs a {}", self.view.terms().point);
        let detail = match (kind, subject) {
            (MoveKind::Keep | MoveKind::Hero | MoveKind::Opportunity, _) => cost,
            (MoveKind::AnotherEffect, _) => [details, &[cost]].concat().join(". "),
            (MoveKind::Effect, _) => details.join("; "),
            (_, Some(ship)) if !ship.is_player() => format!("{} takes it instead", ship.name()),
            // Where there is more to say, the first question says it.
            _ => match choice.map(|it| (details, it.among.len())) {
                Some(([detail], ..=1)) => capital(detail),
                _ => String::new(),
            },
        };
        let subject = subject.map(|it| it.id.to_string()).unwrap_or_default();
        let id = format!("{kind:?}.{}.{side}.{subject}", self.pools.roll());
        let group = if choice.is_some_and(|it| it.matters) { Group::Call } else { Group::Aside };
        let label = capital(choice.map_or("", |it| &it.label));
        let form = move |view: &View| {
            let form = in_words(legal.form(), view).prompted(|it| name_dice(it, side, view));
            form.map(view, SeatAction::Act)
        };
        Offer { detail, ..Offer::new(id, group, label, form) }
    }

    fn of_pool(self, who: Id, can_raise: bool) -> Vec<Offer> {
        let (view, pool) = (self.view, self.pools.pool(who, self.view));
        let tiles = pool.offered(view);
        let die = |(place, it): (usize, &TileDisplay)| {
            let is_twin =
                |other: &&TileDisplay| (&other.section, &other.name) == (&it.section, &it.name);
            let twins = tiles[..place].iter().filter(is_twin).count();
            let (id, pool) = (format!("die.{}.{}.{twins}", it.section, it.label()), pool.clone());
            let form = move |view: &View| {
                pool.tick(view, place).map(view, move |it| SeatAction::Hold(who, it))
            };
            Offer {
                detail: it.detail.clone(),
                section: it.section.clone(),
                ticked: it.is_ticked,
                fold: fold(it, &tiles),
                ..Offer::new(id, Group::Die, it.label(), form)
            }
        };
        let mut offers: Vec<Offer> = tiles.iter().enumerate().map(die).collect();
        if !offers.iter().any(|it| it.ticked) {
            return offers;
        }
        let dice = pool.dice_to_roll(view);
        if !dice.is_empty() && (can_raise || !self.pools.is_ready(who)) {
            let id =
                if can_raise { format!("raise.{}", self.pools.roll()) } else { "ready".into() };
            let typed = self.pools.faces(who).for_dice(&dice);
            let typed: Vec<String> = typed.iter().flatten().map(u16::to_string).collect();
            let label = match typed.len() {
                0 => "Roll".to_owned(),
                count if count == dice.len() => format!("Roll my {}", typed.join(" ")),
                _ => format!("Roll, keeping {}", typed.join(" ")),
            };
            let roll = move |faces| SeatAction::Roll { faces, can_raise };
            offers.push(Offer::new(&id, Group::Throw, label, move |_| Form::Done(roll(None))));
            offers.push(Offer::new(format!("{id}.real"), Group::Throw, "Real dice", move |view| {
                ask_faces(dice.clone()).map(view, move |faces| roll(Some(faces)))
            }));
        }
        offers.push(Offer::new("down", Group::Throw, "Put down", |_| {
            Form::Done(SeatAction::PutDown)
        }));
        offers
    }

    /// Only a helper's own seat can put them in someone else's roll, and it can take them out until
    /// the dice fall.
    fn loans(self, helper: Id) -> Vec<Offer> {
        let (view, mut offers) = (self.view, Vec::new());
        let others = self.pools.holders().filter(|&who| who != helper);
        for roller in others.filter_map(|who| view.cast.get(who)) {
            let (who, pool) = (roller.id, self.pools.pool(roller.id, view));
            let (loan, risk) = (pool.loan_from(view, helper), pool.helpers_risk().to_owned());
            if !self.pools.is_ready(who) {
                let what = if loan.is_some() { "something else" } else { "a die" };
                let label = format!("Lend {} {what}", view.short_name(roller.name(), true));
                let warning = risk.clone();
                offers.push(Offer::new(format!("lend.{who}"), Group::Help, label, move |view| {
                    let form = pool.lend(view, helper);
                    form.prompted(|it| it.label = format!("{warning}. Which die?"))
                        .map(view, move |it| SeatAction::Hold(who, it))
                }));
            }
            offers.extend(loan.map(|(die, without)| {
                Offer::take_back(view, roller, &die, risk, SeatAction::Hold(who, without))
            }));
        }
        offers
    }
}

/// As on the GM's screen, unless the fold would hide only one die, or only dice that are in hand.
fn fold(tile: &TileDisplay, all: &[TileDisplay]) -> Option<String> {
    let Column::Folded(line) = &tile.column else { return None };
    let folded: Vec<_> = all.iter().filter(|other| other.column == tile.column).collect();
    (folded.len() > 1 && folded.iter().any(|it| !it.is_ticked)).then(|| capital(line))
}

/// The rules ask for faces by size alone. The roll knows what each of its unrolled dice stands for.
fn name_dice(prompt: &mut Prompt, side: usize, view: &View) {
    let side = view.roll.iter().filter_map(|roll| roll.sides.get(side));
    let unrolled: Vec<_> = side.flat_map(|it| &it.dice).filter(|it| it.face.is_none()).collect();
    if unrolled.iter().map(|it| it.die.sides()).eq(prompt.dice.iter().map(|(_, sides)| *sides)) {
        prompt.dice = unrolled.iter().map(|it| (it.long(), it.die.sides())).collect();
    }
}

impl Offer {
    fn new(
        id: impl Into<String>,
        group: Group,
        label: impl Into<String>,
        form: impl Fn(&View) -> Form<SeatAction> + 'static,
    ) -> Self {
        let (id, label, form) = (id.into(), label.into(), Rc::new(form));
        Self {
            id,
            group,
            label,
            detail: String::new(),
            section: String::new(),
            ticked: false,
            fold: None,
            form,
        }
    }

    /// `risk` is what the helper stands to suffer for as long as the die is lent.
    pub fn take_back(
        view: &View,
        roller: &Character,
        die: &str,
        risk: String,
        action: SeatAction,
    ) -> Self {
        let (id, form) =
            (format!("unlend.{}", roller.id), move |_: &View| Form::Done(action.clone()));
        Self {
            section: format!("You help {} with {die}", view.short_name(roller.name(), true)),
            detail: risk,
            ..Self::new(id, Group::Loan, "Take it back", form)
        }
    }

    /// Something that a command does, if its form has anything to ask.
    pub fn of_form(id: &str, label: &str, detail: &str, form: Form<Request>) -> Option<Self> {
        matches!(form, Form::Ask(_)).then_some(())?;
        let action = |request, _: &View| match request {
            Request::Act(action) => Form::Done(SeatAction::Act(*action)),
            _ => Form::Refused("That is for the GM to do".into()),
        };
        let form = move |view: &View| form.clone().and_then(view, action);
        Some(Self { detail: detail.to_owned(), ..Self::new(id, Group::Anytime, label, form) })
    }
}
