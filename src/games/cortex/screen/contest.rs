//! Putting a roll together: who acts, against whom, and both sides' dice.

use super::{
    cards, forecast,
    hand::{Hand, dice_of, hinders, mob_dice, name, recalled, source_name},
};
use crate::{
    campaign::view::View,
    command::{Form, Offer},
    games::cortex::{
        self, Action, DieSource, Effects, Event, Pool, PoolItem, Stance, TriggerUse,
        command::{Suffix, ask_ahead, bare_dice},
    },
    screen::app::{
        display::Forecast,
        roll::{
            builder::{Builder, Finish, Tile},
            display::CardDisplay,
        },
    },
    table::{self, Die, Id, Name, Turn, Who},
};

pub(super) const ACTOR: usize = 0;
pub(super) const DEFENDER: usize = 1;

#[derive(Clone)]
pub(super) struct Contest {
    pub hands: [Hand; 2],
    pub stakes: Stakes,
    focus: usize,
    /// The side of the last die that was named, which a step or a doubling is meant for.
    last: usize,
}

#[derive(Clone, PartialEq)]
pub(super) enum Stakes {
    /// Both sides are still to roll.
    Fresh,
    OnTable,
    Recovery(Id, Name),
}

#[derive(Clone)]
pub(super) enum Op {
    Take(usize, PoolItem),
    PutBack(usize, DieSource),
    Trigger(usize, TriggerUse),
    DropTrigger(usize, TriggerUse),
    /// A die that was typed by its size, or a change to the last one.
    Suffix(Suffix),
    Bare(Vec<PoolItem>),
    Number(u16),
    Jinx,
    GoTo(usize),
    Against(Id),
    Helper(usize, Id),
}

impl Contest {
    pub fn new(view: &View, actor: Who, defender: Who, stakes: Stakes) -> Self {
        let mut theirs =
            Hand { pool: Pool { who: defender, ..Pool::default() }, ..Hand::default() };
        if let Stakes::Recovery(bearer, name) = &stakes {
            theirs.take(DieSource::Complication(*bearer, name.clone()).into());
        }
        Self { hands: [Hand::new(view, actor), theirs], stakes, focus: ACTOR, last: ACTOR }
    }

    /// The side that the scene's traits go to, if any can take them.
    pub fn gm_side(&self, view: &View) -> Option<usize> {
        let is_open = |side| side == ACTOR || self.stakes == Stakes::Fresh;
        let mut sides = [self.focus, 1 - self.focus].into_iter();
        sides.find(|&side| is_open(side) && !self.hands[side].is_crew(view))
    }

    /// The dice that stand in on the GM's side while none is named there.
    pub fn assumed(&self, view: &View) -> Vec<PoolItem> {
        let hand = &self.hands[DEFENDER];
        let has_difficulty =
            hand.pool.picks.iter().any(|it| matches!(it.source, DieSource::Difficulty(_)));
        match self.stakes {
            Stakes::Recovery(..) if !has_difficulty => {
                vec![DieSource::Difficulty(view.rulebook().recovery_difficulty()).into()]
            }
            // One number is a total, which needs no dice.
            Stakes::Fresh
                if hand.who().is_none()
                    && self.hands[ACTOR].who().is_some()
                    && hand.pool.picks.is_empty()
                    && hand.numbers.len() != 1 =>
            {
                let last = view.known().table.last_stakes.iter();
                let is_secret = |item: &PoolItem| match item.source {
                    DieSource::Scene(id) | DieSource::Pool(id) => {
                        view.tracker(id).is_some_and(|it| it.secret)
                    }
                    _ => false,
                };
                let mut items: Vec<_> = last
                    .filter_map(|die| recalled(view, die))
                    .filter(|it| !is_secret(it))
                    .collect();
                // In Prime a difficulty, like a pool, is several dice and one item.
                if view.rulebook().is_prime() {
                    items.dedup();
                }
                items
            }
            _ => Vec::new(),
        }
    }

    /// Both hands as they would be rolled.
    pub fn thrown(&self, view: &View) -> [Hand; 2] {
        let mut hands = self.hands.clone();
        hands[DEFENDER].pool.picks.extend(self.assumed(view));
        hands
    }

    /// The GM's own dice, with nobody named against them, are stakes for whoever will raise.
    pub fn is_open_challenge(&self) -> bool {
        self.stakes == Stakes::Fresh
            && self.hands.iter().all(|hand| hand.who().is_none())
            && self.hands[DEFENDER].is_empty()
    }

    /// The actor, if everyone in the fight has acted and their turn is over too.
    fn opener(&self, view: &View) -> Option<Id> {
        view.known().answering.is_none().then_some(())?;
        view.turn.as_ref().filter(|turn| turn.fight && turn.waiting.is_empty())?;
        self.hands[ACTOR].who().filter(|&who| view.turn_of(who) == Some(Turn::Acted))
    }

    fn take(&mut self, side: usize, item: PoolItem) -> Result<(), String> {
        match (&self.stakes, &item.source) {
            (Stakes::OnTable, _) if side == DEFENDER => return Err(ALREADY_SET.into()),
            (Stakes::Recovery(..), DieSource::Difficulty(_)) => {}
            (Stakes::Recovery(..), _) if side == DEFENDER => return Err(RECOVERY.into()),
            _ => {}
        }
        self.hands[side].take(item);
        self.last = side;
        Ok(())
    }

    fn add_suffix(&mut self, suffix: Suffix, view: &View) -> Result<(), String> {
        // A size after a called total is its effect die.
        let hand = &mut self.hands[self.focus];
        if let Suffix::Die(die) = suffix
            && view.rulebook().effects == Effects::Dice
            && hand.numbers.len() == 1
        {
            hand.effect = Some(die);
            return Ok(());
        }
        let last = self.hands[self.last].pool.picks.last_mut();
        let last = last.filter(|_| self.last == ACTOR || self.stakes == Stakes::Fresh);
        let is_distinction = |it: &PoolItem| hinders(view, &it.source);
        match (suffix, last) {
            (Suffix::Die(Die::D4), Some(last))
                if self.last == self.focus && is_distinction(last) && !last.at_d4 =>
            {
                suffix.apply_to(last, view).map_err(|error| error.0)
            }
            (Suffix::Die(die), _) => self.take(self.focus, DieSource::Bare(die).into()),
            (_, Some(last)) => suffix.apply_to(last, view).map_err(|error| error.0),
            (_, None) => Err("That changes the last die, so name a die first".into()),
        }
    }

    /// Extras add their dice, and anyone else is asked for one of theirs.
    fn lend(self, side: usize, helper: Id, view: &View) -> Form<Self> {
        let Ok(helper) = cortex::member(&view.cast, helper) else {
            return Form::Lacks("helper".into());
        };
        let mob = mob_dice(view, &helper);
        if !mob.is_empty() {
            let mut lent = self;
            let taken = mob.into_iter().try_for_each(|source| lent.take(side, source.into()));
            return taken.map_or_else(Form::Refused, |()| Form::Done(lent));
        }
        let pool = Pool { who: Some(helper.id), ..Pool::default() };
        let offer = |source: DieSource| {
            let item = PoolItem::from(source.clone());
            let die = dice_of(view, &view.cast, &pool, &item).first().map(|it| it.die);
            Offer::new(source_name(view, &source), item)
                .die(die)
                .folded_if(cards::is_folded(view, &source))
        };
        let label =
            format!("which die of {}'s", view.short_name(helper.name(), helper.is_player()));
        Form::choose(&label, cards::own_dice(view, helper).into_iter().map(offer))
            .and_then(view, move |item, view| self.clone().apply(Op::Take(side, item), view))
    }

    /// A trigger may give up an asset or ignore a complication, on either side.
    fn put_down_missing(&mut self, view: &View) {
        let triggers = self.hands.iter().flat_map(|hand| hand.pool.triggers.clone()).collect();
        let both = Hand { pool: Pool { triggers, ..Pool::default() }, ..Hand::default() };
        let cast = both.cast(view);
        self.hands.iter_mut().for_each(|hand| hand.put_down_missing(&cast, view));
    }

    fn set_stakes(&self, hand: &Hand, view: &View) -> Result<Vec<table::Action>, String> {
        match &self.stakes {
            Stakes::OnTable => Ok(Vec::new()),
            Stakes::Fresh if hand.is_empty() => Err(match hand.who() {
                None if self.hands[ACTOR].is_crew(view) => {
                    "Against what? Name a difficulty, such as hard, or an opponent".into()
                }
                None => "Against whom? Name them, and then their dice".into(),
                who => format!("{} has no dice yet; name some on that side", name(view, who)),
            }),
            Stakes::Fresh => Ok(vec![Action::Set(hand.pool.clone(), hand.input(view)).into()]),
            Stakes::Recovery(who, complication) => {
                let difficulty = hand.pool.picks.iter().find_map(|it| match it.source {
                    DieSource::Difficulty(die) => Some(die),
                    _ => None,
                });
                let recover = Action::Recover {
                    who: *who,
                    complication: complication.clone(),
                    difficulty,
                    again: has_tried(view, *who, complication),
                    real: hand.input(view),
                };
                Ok(vec![recover.into()])
            }
        }
    }
}

const ALREADY_SET: &str = "The stakes are already set";
const RECOVERY: &str = "A recovery's stakes are its complication and a difficulty";

impl Builder for Contest {
    type Op = Op;

    const KEYWORDS: &'static [&'static str] =
        &["up", "back", "double", "jinx", "hitch", "against", "d10", "d12"];

    const NUMBERS: &'static str = "faces or total";

    fn card(&self, side: usize, view: &View) -> CardDisplay {
        cards::card(self, side, view)
    }

    fn tiles(&self, side: usize, view: &View) -> Vec<Tile<Op>> {
        cards::tiles(self, side, view)
    }

    fn keyword(&self, word: &str) -> Option<Op> {
        match word {
            "jinx" | "hitch" => Some(Op::Jinx),
            "against" => Some(Op::GoTo(DEFENDER)),
            _ => (word.parse().ok().map(Op::Number))
                .or_else(|| Suffix::of(word).ok()?.map(Op::Suffix))
                .or_else(|| bare_dice(word).ok()?.map(Op::Bare)),
        }
    }

    fn apply(mut self, op: Op, view: &View) -> Form<Self> {
        let mut done = Ok(());
        match op {
            Op::Take(side, item) => {
                done = self.hands[side].check(&item, view).and_then(|()| self.take(side, item))
            }
            Op::Bare(dice) => done = dice.into_iter().try_for_each(|it| self.take(self.focus, it)),
            Op::Suffix(suffix) => done = self.add_suffix(suffix, view),
            Op::PutBack(side, source) => {
                self.hands[side].pool.picks.retain(|it| it.source != source)
            }
            Op::Trigger(side, usage) if !self.hands[side].uses(&usage) => {
                return ask_ahead(view, &usage).and_then(view, move |(usage, _), view| {
                    let mut contest = self.clone();
                    contest.hands[side].take_up(usage, view);
                    contest.put_down_missing(view);
                    Form::Done(contest)
                });
            }
            Op::Trigger(..) => {}
            Op::DropTrigger(side, usage) => self.hands[side]
                .pool
                .triggers
                .retain(|it| (it.who, &it.name) != (usage.who, &usage.name)),
            Op::Number(number) => self.hands[self.focus].numbers.push(number),
            Op::Jinx if self.hands[self.focus].numbers.len() == 1 => {
                self.hands[self.focus].jinxes += 1
            }
            Op::Jinx => {
                let [jinx, _] = view.rulebook().edition.jinx_words();
                done = Err(format!("Type the total first, and then {jinx} for each 1"));
            }
            Op::GoTo(DEFENDER) if self.stakes == Stakes::OnTable => done = Err(ALREADY_SET.into()),
            Op::GoTo(side) => self.focus = side,
            Op::Against(who) => {
                let named =
                    std::mem::replace(&mut self.hands[DEFENDER], Hand::new(view, Some(who)));
                let hand = &mut self.hands[DEFENDER];
                hand.pool.picks.splice(..0, named.pool.picks);
                hand.numbers = named.numbers;
                (self.focus, self.last) = (DEFENDER, DEFENDER);
            }
            Op::Helper(side, helper) => return self.lend(side, helper, view),
        }
        self.put_down_missing(view);
        done.map_or_else(Form::Refused, |()| Form::Done(self))
    }

    fn focus(&self) -> usize {
        self.focus
    }

    fn go_to(side: usize) -> Op {
        Op::GoTo(side)
    }

    fn actor(&self) -> Option<Id> {
        self.hands[ACTOR].who()
    }

    fn again(&self, events: &[table::Event], view: &View) -> Vec<Op> {
        let mut ops = Vec::new();
        for event in events {
            let (side, who, dice) = match event {
                table::Event::Cortex(Event::Rolled { end: Stance::Raise, who, pool, .. }) => {
                    (ACTOR, *who, pool)
                }
                table::Event::Cortex(
                    Event::Rolled { who, pool, .. } | Event::Restaked { who, pool, .. },
                ) if self.stakes == Stakes::Fresh => (DEFENDER, *who, pool),
                _ => continue,
            };
            if let Some(foe) = who.filter(|_| side == DEFENDER) {
                // A mob answers with whoever of it still can.
                let mut mob = view.cast.get(foe).into_iter().flat_map(|it| view.cast.mob(it));
                let Some(foe) = mob.find(|it| it.is_active() && it.is_here()) else { continue };
                ops.extend([Op::Against(foe.id), Op::GoTo(ACTOR)]);
            }
            ops.extend(dice.iter().filter_map(|die| Some(Op::Take(side, recalled(view, die)?))));
        }
        ops
    }

    fn again_in_open_roll(&self, view: &View) -> Vec<Op> {
        let dice = view.known().answerers_dice.iter();
        dice.filter_map(|die| Some(Op::Take(ACTOR, recalled(view, die)?))).collect()
    }

    fn forecast(&self, view: &View) -> Option<Forecast> {
        let hands = self.thrown(view);
        let for_defender = hands[DEFENDER].is_crew(view) && !hands[ACTOR].is_crew(view);
        let throws = hands.map(|hand| (hand.pool.clone(), hand.input(view)));
        forecast::of_contest(view, &throws, self.stakes == Stakes::OnTable, for_defender)
    }

    fn advice(&self, view: &View) -> Option<String> {
        if let Stakes::Recovery(who, name) = &self.stakes {
            return has_tried(view, *who, name)
                .then(|| format!("{name} has had its one try this scene; Enter allows another."));
        }
        let hand = &self.hands[DEFENDER];
        let is_lone = hand.pool.dice(view.position()).is_ok_and(|dice| dice.len() == 1)
            && matches!(&hand.pool.picks[..], [only] if only.changes.is_empty())
            && hand.who().is_none()
            && hand.numbers.is_empty();
        if is_lone {
            return Some("Two dice count: give the GM a scene trait, or say double.".to_owned());
        }
        let round = self.opener(view).and(view.turn.as_ref())?.round + 1;
        Some(format!("Everyone has acted, so this opens round {round}."))
    }

    fn finish(&self, view: &View) -> Result<Finish, String> {
        let [actor, defender] = self.thrown(view);
        let is_ready = |hand: &Hand| {
            let gathering = hand.who().and_then(|who| view.controls.seating.gathering(who));
            !hand.numbers.is_empty() || gathering.is_none_or(|it| it.is_ready)
        };
        let is_set = self.stakes == Stakes::OnTable;
        let has_stakes = self.stakes != Stakes::Fresh || !self.hands[DEFENDER].is_empty();
        if actor.is_empty() && (is_set || !has_stakes) {
            return Err(format!("Type what {} rolls, or the total", name(view, actor.who())));
        }
        let is_challenge = self.is_open_challenge();
        let mut actions = self.set_stakes(if is_challenge { &actor } else { &defender }, view)?;
        let words = if is_challenge || actor.is_empty() || (!is_set && !is_ready(&actor)) {
            let raiser = actor.who().filter(|_| view.controls.seating.address.is_some());
            actions.extend(raiser.map(|who| Action::Reserve(who).into()));
            "set the stakes"
        } else {
            actions.extend(self.opener(view).map(|who| Action::Turn(who).into()));
            actions.push(Action::Raise(actor.pool.clone(), actor.input(view)).into());
            if is_set || is_ready(&defender) { "roll" } else { "roll for the player" }
        };
        let has_real_dice = self.hands.iter().any(|hand| !hand.numbers.is_empty());
        Ok(Finish { words, action: table::Action::All(actions), has_real_dice })
    }
}

fn has_tried(view: &View, who: Id, name: &Name) -> bool {
    let complication =
        cortex::member(&view.cast, who).ok().and_then(|it| it.standing.complication(name));
    complication.is_some_and(|it| it.tried)
}
