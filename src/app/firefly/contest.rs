//! Putting a Firefly roll together: who acts, against whom, and both sides' dice.

mod seat;

use super::{
    forecast,
    hand::{Hand, Tick, kind, label, name},
    opening::rollers,
    tiles::{Tickable, Tiles, own_dice},
};
use crate::{
    app::{
        components::roll::{Builder, Side, Step, Typed},
        display::Forecast,
    },
    command::{
        Form, Offer,
        firefly::{ask_ahead, die_key},
        people,
    },
    rules::{
        self, Character, Die, Id, Name, Role, Turn, Who,
        firefly::{
            self, Action, Bout, DiceInput, DieChange, DieSource, Pool, TraitKind, TriggerUse,
        },
    },
    view::View,
};

const ACTOR: usize = 0;
const DEFENDER: usize = 1;

#[derive(Clone)]
pub(super) struct Contest {
    hands: [Hand; 2],
    focus: usize,
    /// The side that last had a die ticked, which is what a step or a doubling is meant for.
    last: usize,
    stakes: Stakes,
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
    Tick(usize, Tickable),
    /// A trigger, once its questions are answered.
    Use(usize, TriggerUse),
    Change(DieChange),
    Clear,
    OtherSide,
    AskOpponent,
    Against(Who),
    AskHelper,
    Lend(Vec<DieSource>),
}

impl Contest {
    /// In a fight, both sides start with the dice that they had last time. Otherwise the GM starts
    /// with the scene's last difficulty and traits.
    pub(super) fn new(view: &View, actor: Who, defender: Who, stakes: Stakes) -> Self {
        let is_same = |one: Who, other: Who| match one
            .zip(other)
            .and_then(|(a, b)| view.cast.get(a).zip(view.cast.get(b)))
        {
            Some((one, other)) => one.rolls_with(other),
            None => one == other,
        };
        let own = bouts(view).find(|it| is_same(Some(it.actor), actor));
        let theirs = own.filter(|it| is_same(it.defender, defender)).or_else(|| {
            bouts(view).find(|it| defender.is_some() && is_same(it.defender, defender))
        });
        let of_scene = |who: Who| {
            let has_sheet = who
                .and_then(|it| view.cast.get(it))
                .is_some_and(|it| !matches!(it.role(), Role::Minor | Role::Extra));
            view.controls.recent.as_ref().filter(|_| !has_sheet).map_or(&[][..], |it| &it.stakes)
        };
        let defends_with_scene = defender.is_none() || theirs.is_none();
        let raise = own.map_or(if actor.is_none() { of_scene(actor) } else { &[] }, |it| &it.raise);
        let set =
            theirs.filter(|_| !defends_with_scene).map_or(of_scene(defender), |it| &it.stakes);
        let hands = match &stakes {
            Stakes::Recovery(bearer, name) => {
                let dice = [
                    DieSource::Complication(*bearer, name.clone()),
                    DieSource::Difficulty(Die::D6),
                ];
                let ticks = dice.map(|it| Tick { item: it.into(), is_remembered: false }).into();
                [Hand::new(view, actor, &[]), Hand { ticks, ..Hand::default() }]
            }
            _ => [Hand::new(view, actor, raise), Hand::new(view, defender, set)],
        };
        // The GM has no sheet, so the keys go to the side that has one.
        let focus = if actor.is_none() && stakes == Stakes::Fresh { DEFENDER } else { ACTOR };
        Self { hands, focus, last: ACTOR, stakes }
    }

    /// The side that a difficulty and the scene's traits go to.
    fn gm_side(&self, view: &View) -> Option<usize> {
        let is_to_roll = |side| side == ACTOR || self.stakes != Stakes::OnTable;
        [DEFENDER, ACTOR]
            .into_iter()
            .find(|&side| is_to_roll(side) && !self.hands[side].is_crew(view))
    }

    /// The actor, if everyone in the fight has acted and their turn is over too.
    fn opener(&self, view: &View) -> Option<Id> {
        view.turn.as_ref().filter(|turn| turn.fight && turn.waiting.is_empty())?;
        self.hands[ACTOR].who.filter(|&who| view.turn_of(who) == Some(Turn::Acted))
    }

    /// A trigger may give up an asset or ignore a complication, on either side.
    fn put_down_missing(&mut self, view: &View) {
        for side in [ACTOR, DEFENDER] {
            let both = Hand {
                triggers: self.hands.iter().flat_map(|it| it.triggers.clone()).collect(),
                ..Hand::default()
            };
            self.hands[side].put_down_missing(&both.cast(view), view);
        }
    }

    fn helpers(&self, view: &View) -> Form<Op> {
        let hand = &self.hands[self.focus];
        let is_rolling = |it: &Character| {
            self.hands
                .iter()
                .filter_map(|hand| view.cast.get(hand.who?))
                .any(|roller| roller.rolls_with(it))
        };
        let is_ally = |it: &Character| {
            it.is_active()
                && it.is_here()
                && it.role().is_open() == hand.is_crew(view)
                && !it.role().is_ship()
                && !is_rolling(it)
        };
        Form::choose("helper", people(view, is_ally)).and_then(view, |helper, view| {
            let Ok(helper) = firefly::member(&view.cast, helper) else {
                return Form::Lacks("die".into());
            };
            if helper.role() == Role::Extra {
                return Form::Done(Op::Lend(
                    view.cast
                        .mob(&helper)
                        .filter(|it| it.is_active())
                        .map(|it| DieSource::Extra(it.id))
                        .collect(),
                ));
            }
            let theirs = Pool { who: Some(helper.id), ..Pool::default() };
            let offer = |(section, source): (&str, DieSource)| {
                Offer::new(
                    label(view, &view.cast, &theirs, &source.clone().into(), true),
                    Op::Lend(vec![source.clone()]),
                )
                .key(die_key(view, &source))
                .detail(section)
            };
            Form::choose("die", own_dice(view, helper).into_iter().map(offer))
        })
    }
}

impl Builder for Contest {
    type Op = Op;

    fn sides(&self, view: &View, typed: &[Typed; 2]) -> Vec<Side<Op>> {
        let side = |side: usize| {
            let (hand, against) = (&self.hands[side], self.hands[1 - side].who);
            let mut tiles = Tiles::new(view, hand);
            let mut summary = hand.summary(view, &typed[side]);
            match (&self.stakes, side) {
                (Stakes::OnTable, DEFENDER) => {
                    summary = forecast::open_stakes(view)
                        .map_or("they are gone".into(), |total| total.to_string())
                }
                (Stakes::Recovery(..), DEFENDER) => tiles.difficulties(),
                _ => {
                    let has_sheet = hand.who.is_some()
                        && hand.ticks.is_empty()
                        && typed[side].numbers().is_empty();
                    if has_sheet && side != self.focus {
                        summary += "; Tab shows their sheet";
                    }
                    tiles.sheet();
                    tiles.ships(against);
                    if self.gm_side(view) == Some(side) {
                        tiles.difficulties();
                        tiles.scene();
                    }
                    tiles.complications(against);
                    tiles.others();
                }
            }
            let verb = match side {
                ACTOR if self.opener(view).is_some() => "opens the next round, and raises",
                ACTOR => "raises",
                _ if self.stakes == Stakes::OnTable => "has set the stakes",
                _ => "sets the stakes",
            };
            let tiles = tiles
                .tiles
                .into_iter()
                .map(|(tile, piece)| (tile, Op::Tick(side, piece)))
                .collect();
            Side { heading: format!("{} {verb}", name(view, hand.who)), summary, tiles }
        };
        vec![side(ACTOR), side(DEFENDER)]
    }

    fn controls(&self, _: &View) -> Vec<(char, &'static str, Op)> {
        let controls = [
            (self.stakes != Stakes::OnTable).then_some(('\t', "other side", Op::OtherSide)),
            (!matches!(self.stakes, Stakes::Recovery(..))).then_some((
                '=',
                "against",
                Op::AskOpponent,
            )),
            Some(('+', "helper", Op::AskHelper)),
            Some(('.', "clear", Op::Clear)),
            Some(('>', "step up", Op::Change(DieChange::Up))),
            Some(('<', "back", Op::Change(DieChange::Back))),
            Some(('"', "double", Op::Change(DieChange::Double))),
        ];
        controls.into_iter().flatten().collect()
    }

    fn apply(&mut self, op: Op, view: &View) -> Step<Op> {
        let is_fixed = |side| side == DEFENDER && matches!(self.stakes, Stakes::Recovery(..));
        match op {
            Op::Tick(side, Tickable::Die(source))
                if is_fixed(side) && self.hands[side].find(&source).is_some() => {}
            Op::Change(_) if is_fixed(self.last) => return fixed(),
            Op::Clear | Op::AskHelper if is_fixed(self.focus) => return fixed(),
            Op::Tick(side, Tickable::Die(source)) => {
                self.hands[side].tick(source, view);
                self.last = side;
            }
            Op::Tick(side, Tickable::Trigger(usage)) => {
                let triggers = &mut self.hands[side].triggers;
                let Some(place) =
                    triggers.iter().position(|it| it.who == usage.who && it.name == usage.name)
                else {
                    let form = ask_ahead(view, &usage).map(view, move |it| Op::Use(side, it.0));
                    return Step::Ask("The trigger asks", form);
                };
                triggers.remove(place);
            }
            Op::Use(side, usage) => self.hands[side].take_up(usage, view),
            Op::Change(change) => self.hands[self.last].change(change),
            Op::Clear => {
                self.hands[self.focus] = Hand { who: self.hands[self.focus].who, ..Hand::default() }
            }
            Op::OtherSide => (self.focus, self.last) = (1 - self.focus, 1 - self.focus),
            Op::AskOpponent => {
                return Step::Ask(
                    "Who sets the stakes?",
                    Form::choose("against", rollers(view, self.hands[ACTOR].who))
                        .map(view, Op::Against),
                );
            }
            Op::Against(defender) => {
                let [_, theirs] =
                    Self::new(view, self.hands[ACTOR].who, defender, Stakes::Fresh).hands;
                self.hands[ACTOR]
                    .ticks
                    .retain(|it| !matches!(it.item.source, DieSource::Complication(..)));
                (self.hands[DEFENDER], self.stakes) = (theirs, Stakes::Fresh);
            }
            Op::AskHelper => return Step::Ask("Who lends a die?", self.helpers(view)),
            Op::Lend(dice) => {
                dice.into_iter().for_each(|source| self.hands[self.focus].tick(source, view))
            }
        }
        self.put_down_missing(view);
        Step::Done
    }

    fn forecast(&self, view: &View, typed: &[Typed; 2]) -> Option<Forecast> {
        let throws = [ACTOR, DEFENDER].map(|side| self.hands[side].throw(view, &typed[side]));
        let is_crew = [ACTOR, DEFENDER].map(|side| self.hands[side].is_crew(view));
        forecast::of_contest(
            view,
            &throws,
            self.stakes == Stakes::OnTable,
            is_crew[DEFENDER] && !is_crew[ACTOR],
        )
    }

    fn advice(&self, view: &View, typed: &[Typed; 2]) -> Option<String> {
        if let Some(advice) = self.unused_faces(view, typed) {
            return Some(advice);
        }
        if let Stakes::Recovery(who, name) = &self.stakes {
            return has_tried(view, *who, name)
                .then(|| format!("{name} has had its one try this scene; Enter allows another."));
        }
        if let Some(advice) = self.hands.iter().find_map(|it| it.idle_trigger(view)) {
            return Some(advice);
        }
        let side = self.gm_side(view)?;
        let (pool, input) = self.hands[side].throw(view, &typed[side]);
        let second = if view.scene_traits.is_empty() {
            "a complication, a helper, or \" to double it"
        } else {
            "a scene trait or a complication"
        };
        match pool.dice(&view.cast, &view.scene_traits).ok()?.len() {
            _ if matches!(input, DiceInput::Called(_)) => None,
            1 if pool
                .picks
                .iter()
                .all(|it| kind(view, &it.source) != Some(TraitKind::Attribute)) =>
            {
                Some(format!("Two dice count, so give the GM a second: {second}."))
            }
            _ => None,
        }
    }

    fn involved(&self) -> Vec<Id> {
        let patient = if let Stakes::Recovery(who, _) = self.stakes { Some(who) } else { None };
        self.hands.iter().filter_map(|it| it.who).chain(patient).collect()
    }

    fn finish(
        &self,
        view: &View,
        typed: &[Typed; 2],
    ) -> Result<(&'static str, rules::Action), String> {
        let [raise, set] = [ACTOR, DEFENDER].map(|side| {
            let (pool, input) = self.hands[side].throw(view, &typed[side]);
            (!pool.picks.is_empty() || input != DiceInput::Program).then_some((pool, input))
        });
        let lacks = |side: usize| {
            let how = if self.gm_side(view) == Some(side) {
                "tick a difficulty, from ! to %"
            } else if side == self.focus {
                "tick some"
            } else {
                "Tab goes to their sheet"
            };
            format!(
                "{} has no dice yet; {how}, or type a total on their side",
                name(view, self.hands[side].who)
            )
        };
        let raise = raise.map(|(pool, input)| {
            let turn = self.opener(view).map(Action::Turn);
            turn.into_iter()
                .chain([Action::Raise(pool, input)])
                .map(rules::Action::from)
                .collect::<Vec<_>>()
        });
        let set = match (&self.stakes, set) {
            (Stakes::OnTable, _) => {
                return Ok(("raise", rules::Action::All(raise.ok_or_else(|| lacks(ACTOR))?)));
            }
            (_, None) => return Err(lacks(DEFENDER)),
            (Stakes::Fresh, Some((pool, input))) => Action::Set(pool, input),
            (Stakes::Recovery(who, name), Some((pool, real))) => {
                let difficulty = pool.picks.iter().find_map(|it| {
                    if let DieSource::Difficulty(die) = it.source { Some(die) } else { None }
                });
                let (complication, again) = (name.clone(), has_tried(view, *who, name));
                Action::Recover {
                    who: *who,
                    complication,
                    difficulty: difficulty.unwrap_or(Die::D6),
                    again,
                    real,
                }
            }
        };
        Ok(match raise {
            Some(raise) => ("roll", rules::Action::All([vec![set.into()], raise].concat())),
            None => ("only set the stakes", set.into()),
        })
    }

    fn lesson(&self, view: &View) -> String {
        let scene = view
            .scene_traits
            .iter()
            .find_map(|it| Some(format!("{} for {}", view.controls.hotkeys.of(it.id)?, it.name)));
        match self.hands.each_ref().map(|hand| hand.ticks.len()) {
            [0..2, _] => {
                "A key ticks the die beside it. Press s for Social, then i for Influence.".into()
            }
            [2, 0] => {
                "Add a distinction by its key if one fits. Then press # to make it a hard task."
                    .into()
            }
            [_, 0] => "Now the GM's side: press # to make it a hard task.".into(),
            [_, 1] => format!(
                "The GM rolls two dice too: press {}, and watch the odds.",
                scene.unwrap_or("& for a bare d6".into())
            ),
            _ => "Enter rolls both sides. For real dice, type the total or the faces first.".into(),
        }
    }

    fn resume(&mut self, earlier: &Self, view: &View) -> bool {
        let who = |it: &Self, side: usize| it.hands[side].who;
        // The GM's characters are asked whom they act against, and that answer stands.
        let is_asked = !self.hands[ACTOR].is_crew(view) || self.stakes != Stakes::Fresh;
        let can_stand = who(earlier, DEFENDER)
            .is_none_or(|it| view.cast.get(it).is_some_and(|it| it.is_active()));
        let is_same = who(self, ACTOR) == who(earlier, ACTOR)
            && self.stakes == earlier.stakes
            && can_stand
            && (!is_asked || who(self, DEFENDER) == who(earlier, DEFENDER));
        if is_same {
            *self = Self { focus: self.focus, ..earlier.clone() };
            for hand in &mut self.hands {
                hand.triggers.retain(|it| {
                    firefly::Inquiry::ahead(&view.cast, it)
                        .is_ok_and(|inquiry| inquiry.consequences(&it.answers).is_ok())
                });
            }
            self.put_down_missing(view);
        }
        is_same
    }

    fn is_begun(&self) -> bool {
        self.hands
            .iter()
            .any(|it| !it.triggers.is_empty() || it.ticks.iter().any(|it| !it.is_remembered))
    }

    fn next_roller(&self, view: &View, typed: &[Typed; 2]) -> Option<Id> {
        let (pool, input) = self.hands[ACTOR].throw(view, &typed[ACTOR]);
        pool.who.filter(|_| pool.picks.is_empty() && input == DiceInput::Program)
    }

    fn focus(&self) -> usize {
        self.focus
    }

    fn mark(&self) -> Option<char> {
        Some('j')
    }
}

fn fixed() -> Step<Op> {
    Step::Refused(
        "A recovery's stakes are its complication and a difficulty; z adds to them once \
        they are rolled"
            .into(),
    )
}

fn has_tried(view: &View, who: Id, name: &Name) -> bool {
    firefly::member(&view.cast, who)
        .is_ok_and(|it| it.standing.complication(name).is_some_and(|it| it.tried))
}

/// The latest first.
pub(super) fn bouts(view: &View) -> impl Iterator<Item = &Bout> {
    view.controls.recent.iter().flat_map(|it| it.bouts.iter().rev())
}
