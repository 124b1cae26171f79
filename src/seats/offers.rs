//! What one character's player can do now.
//!
//! Invariant: every offer is made from the players' view and from the moves that the rules list
//! for that character. A move's id names its roll, so it stands for as long as the move does.

use std::rc::Rc;

use serde::Serialize;

use super::pools::Pools;
use crate::{
    campaign::view::{View, capital},
    command::{Form, Request, in_words},
    games::{cortex, xx24},
    screen::app::{SeatPool, TileDisplay},
    table::{Action, Campaign, Character, Faces, Id, Move, MoveKind, RuleSet, Turn, ask_faces},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Offer {
    pub id: String,
    pub group: Group,
    pub label: String,
    pub detail: String,
    /// For a die of the pool: the heading that it is under, and whether it is picked up.
    pub section: String,
    pub ticked: bool,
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
        let moves = self.campaign.moves_for(who);
        let (raise, moves): (Vec<_>, Vec<_>) =
            moves.into_iter().partition(|it| it.kind == MoveKind::Raise);
        let mut offers: Vec<Offer> = moves.into_iter().map(|it| self.of_move(it)).collect();
        if character.is_active() && !self.is_mid_roll(who) {
            offers.extend(self.of_pool(who, !raise.is_empty() && !self.is_anothers_roll(who)));
            offers.extend(self.loans(who));
        }
        offers.extend(match self.view.rules {
            RuleSet::Firefly => cortex::seats::offers(self, character),
            RuleSet::Xx24 => xx24::seats::offers(self.view, character),
        });
        offers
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
        let detail = match (kind, subject) {
            (MoveKind::Keep | MoveKind::Hero | MoveKind::Opportunity, _) => {
                format!("It costs a {}", self.view.terms().point)
            }
            (_, Some(ship)) if !ship.is_player() => format!("{} takes it instead", ship.name()),
            // Where there is more to say, the first question says it.
            _ => match choice.map(|it| (&it.details[..], it.among.len())) {
                Some(([detail], ..=1)) => capital(detail),
                _ => String::new(),
            },
        };
        let subject = subject.map(|it| it.id.to_string()).unwrap_or_default();
        let id = format!("{kind:?}.{}.{side}.{subject}", self.pools.roll());
        let group = if choice.is_some_and(|it| it.matters) { Group::Call } else { Group::Aside };
        let label = capital(choice.map_or("", |it| &it.label));
        let form = move |view: &View| in_words(legal.form(), view).map(view, SeatAction::Act);
        Offer { detail, ..Offer::new(id, group, label, form) }
    }

    fn of_pool(self, who: Id, can_raise: bool) -> Vec<Offer> {
        let (view, pool) = (self.view, self.pools.pool(who, self.view));
        let tiles = pool.tiles(view);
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

    /// Only a helper's own seat can put them in someone else's roll.
    fn loans(self, helper: Id) -> Vec<Offer> {
        let open = self.pools.holders().filter(|&who| who != helper && !self.pools.is_ready(who));
        let loan = |roller: &Character| {
            let (who, pool) = (roller.id, self.pools.pool(roller.id, self.view));
            let label = format!("Lend {} a die", self.view.short_name(roller.name(), true));
            Offer::new(format!("lend.{who}"), Group::Help, label, move |view| {
                pool.lend(view, helper).map(view, move |it| SeatAction::Hold(who, it))
            })
        };
        open.filter_map(|who| self.view.cast.get(who)).map(loan).collect()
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
            form,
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
