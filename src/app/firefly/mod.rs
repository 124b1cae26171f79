//! Firefly on the GM's screen.

mod advances;
mod contest;
mod forecast;
mod hand;
mod menus;
mod opening;
mod tiles;
mod trigger;

use super::{
    component::Intent,
    components::menu::Item,
    display::Forecast,
    game::{Binding, Game},
    items::{self, fitting, item, labelled, run, run_as, secretly},
};
use crate::{
    command::{Answer, Form, Request, Verb, characters, firefly as verbs, move_form},
    rules::{
        self, Amount, Character, Event, Id, MoveKind, RuleSet, SceneTrait, Step, Who,
        firefly::{self, Action},
    },
    view::{SheetKey, View, sheet::SheetLine},
};

pub(super) struct Firefly;

const ROLL: &[Binding] = &[
    Binding::of_move('\n', MoveKind::Raise, "raise the stakes that are set", ""),
    Binding::of_move(
        'e',
        MoveKind::Keep,
        "spend a point to keep an extra die",
        "Keeping a die takes a point and a spare die above 1, before anyone stays in",
    ),
    Binding::of_move(
        'h',
        MoveKind::Hero,
        "spend a point to roll a hero die",
        "A hero die takes a point and a banked die, before anyone stays in",
    ),
    Binding::of_move(
        'x',
        MoveKind::Jinx,
        "buy the jinxes, for a complication",
        "No crew member has a jinx left to buy in this roll",
    ),
    Binding::of_move(
        'o',
        MoveKind::Opportunity,
        "spend a point on an opportunity",
        "An opportunity takes a 1 on the GM's side, a crew member with a point, and a \
         complication among the crew or on the ship",
    ),
    Binding::of_move('y', MoveKind::Trigger, "use a trigger on the roll", ""),
    Binding::of_move(
        '<',
        MoveKind::Stall,
        "make it a roll to buy time",
        "Buying time is for a crew member's roll in a timed action; ~ starts one",
    ),
    Binding::of_move('!', MoveKind::High, "make it high stakes", ""),
    Binding::of_move(
        '!',
        MoveKind::Low,
        "make it low stakes",
        "Someone has stayed in, so the stakes are final; u takes that back",
    ),
    Binding::of_move(
        's',
        MoveKind::Stay,
        "spend a point to stay in",
        "Staying in takes a plot point to spend, and a loss at high stakes, which ! sets",
    ),
    Binding::of_move(
        'w',
        MoveKind::Fall,
        "pick who falls",
        "Picking who falls is for a mob or a ship's side that loses at high stakes",
    ),
];

const PLAY: &[Binding] = &[
    Binding::new('t', "pass the turn", |view| run(view, verbs::turn())).hint("turn").for_turns(),
    Binding::new('g', "give a plot point", |view| {
        run_as(view, "Give a plot point", verbs::points().second(Amount::By(1)), "")
    })
    .hint("point"),
    Binding::new('c', "give a complication", |view| run(view, verbs::complication()))
        .hint("complication"),
    Binding::new('f', "start, change or end a fight", menus::fight).hint("fight"),
    Binding::new('R', "roll to recover from a complication", opening::recover),
    Binding::new('b', "buy an asset", |view| run(view, verbs::asset())),
    Binding::new('y', "use a trigger", |view| run(view, verbs::trigger())),
    Binding::new('$', "pay a point for playing to type", |_| Intent::later(menus::earnings)),
    Binding::new('"', "set the same stakes again, for someone else to raise", |_| {
        Intent::submit(Action::Restake).then(Intent::later(opening::start))
    }),
    Binding::new('~', "start, change or end a timed action", menus::timed),
];

const ROLL_SCREEN: &[(&str, &str)] = &[
    ("m p s", "Mental, Physical, Social; E H S are a ship's Engines, Hull and Systems"),
    ("a-z", "a skill; each has the same letter on every sheet"),
    ("A-Z", "the die beside it; a distinction goes from d8 to d4 to off"),
    ("! @ # $ %", "the difficulty, from easy to nigh impossible"),
    ("^ & * ( )", "a bare die, from d4 to d12; again for another"),
    ("0-9", "real dice: one total, or the faces in the order ticked, with Space between"),
    ("j", "after a total, a jinx that was called with it"),
    ("Tab", "the other side, for its sheet or its real dice"),
    ("=", "pick who it is against"),
    ("+", "a helper lends a die; then - is their trigger for that"),
    ("> < \"", "step up, step back or double the last die ticked"),
    (".", "clear this side"),
    ("/", "find a die by name; the arrows and Space, or a click, also tick"),
    ("Enter", "roll both sides; with no dice for the actor, only set the stakes"),
];

impl Game for Firefly {
    fn keys(&self) -> [&'static [Binding]; 2] {
        [ROLL, PLAY]
    }

    fn roll_keys(&self) -> &'static [(&'static str, &'static str)] {
        ROLL_SCREEN
    }

    fn reference(&self) -> &'static str {
        include_str!("../../../assets/reference/firefly.md")
    }

    fn task(&self, name: &str) -> String {
        format!("Say that {name} has to talk the crew out of trouble, which is a hard task.")
    }

    fn roll(&self, view: &View) -> Intent {
        opening::start(view)
    }

    fn forecast(&self) -> fn(&Request, &View) -> Option<Forecast> {
        forecast::of_request
    }

    fn follow(&self, view: &View, event: &Event) -> Intent {
        let Event::Firefly(firefly::Event::Rolled { botch: true, who: Some(who), .. }) = event
        else {
            return Intent::Nothing;
        };
        let Some(Form::Ask(whom)) = move_form(view, MoveKind::Jinx) else { return Intent::Nothing };
        let botcher = whom.prompt.choices.iter().position(|it| it.who == Some(*who));
        let title = |place: usize| {
            format!("{} botched! Name the consequence", whom.prompt.choices[place].label)
        };
        botcher
            .map(|place| {
                items::submit(view, title(place), whom.answer(view, Answer::Choice(place)))
            })
            .into()
    }

    fn turn_taker(&self, event: &Event) -> Option<Id> {
        if let Event::Firefly(firefly::Event::Turn { who, .. }) = event { Some(*who) } else { None }
    }

    fn pay(&self, who: Who, amount: Amount) -> rules::Action {
        Action::Points(who, amount).into()
    }

    fn step_line(&self, who: Id, line: &SheetLine, step: Step) -> Intent {
        match (line.key.clone(), line.die) {
            (SheetKey::Firefly(part), Some(_)) => Intent::submit(Action::Step { who, part, step }),
            _ => Intent::refuse(format!("{} has no die to step; d removes it", line.name)),
        }
    }

    fn step_scene_trait(&self, it: &SceneTrait, step: Step) -> Intent {
        match it.die.stepped(step) {
            Some(die) => {
                Intent::submit(Action::SceneTrait { name: it.name.clone(), die, secret: it.secret })
            }
            None => {
                Intent::refuse(format!("{} goes no further than {}; d removes it", it.name, it.die))
            }
        }
    }

    fn recruit(&self) -> Verb {
        characters::pc(RuleSet::Firefly).into()
    }

    fn newcomers(&self) -> Vec<(char, &'static str, Verb)> {
        vec![
            ('m', "Minor character", verbs::minor().into()),
            ('e', "An extra or a mob, hidden for now", secretly(verbs::extra())),
            ('x', "An extra or a mob, in plain sight", verbs::extra().into()),
        ]
    }

    fn guide(&self, view: &View, character: &Character) -> Vec<Item> {
        character.firefly().map(|it| menus::guide(view, it)).unwrap_or_default()
    }

    fn character_items(&self, view: &View, character: &Character) -> Vec<Item> {
        menus::character_items(view, character)
    }

    fn line_items(&self, view: &View, character: &Character, line: &SheetLine) -> Vec<Item> {
        match (character.firefly(), &line.key) {
            (Ok(owner), SheetKey::Firefly(key)) => menus::line_items(view, owner, key),
            _ => Vec::new(),
        }
    }

    fn scene_items(&self, view: &View) -> Vec<Item> {
        fitting([
            labelled(view, 't', "Add a scene trait", verbs::scene_trait()),
            labelled(view, 'T', "Add a secret scene trait", secretly(verbs::scene_trait())),
        ])
    }

    fn advances(&self, view: &View) -> Vec<Item> {
        advances::advances(view)
    }

    fn correction_items(&self, view: &View) -> Vec<Item> {
        fitting([
            item(view, 'a', verbs::amend()),
            item(view, 'd', verbs::drop_die()),
            item(view, 'r', verbs::retype()),
            item(view, 'h', verbs::highest()),
        ])
    }

    fn job(&self) -> Verb {
        verbs::job().into()
    }
}
