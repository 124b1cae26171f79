//! 2400 on the GM's screen.

mod advances;
mod menus;
mod risk;
mod work;

use super::{
    component::Intent,
    components::menu::Item,
    display::Forecast,
    game::{Binding, Game},
    items::{fitting, item, labelled, run, run_as, submit},
};
use crate::{
    command::{Form, Request, Typing, Verb, xx24 as verbs},
    rules::{
        self, Amount, Character, Event, Id, MoveKind, Name, Step, Who,
        xx24::{self, Action, Addition, MAIMED},
    },
    view::{SheetKey, View, sheet::SheetLine},
};

pub(super) struct Xx24;

const SHARED_IT: &str = "That is for those who share a disaster or a setback";
const UNSPENT: &str = "That takes an unspent success against an opponent";
const NO_DIE: &str = "That is for an announced risk, and a die of a pack's that is not in it yet";
const ANNOUNCED: &str = "That is for a risk that is announced and not yet rolled";

const ROLL: &[Binding] = &[
    Binding::of_move('\n', MoveKind::Go, "roll the announced risk", ""),
    Binding::of_move('f', MoveKind::RealDice, "type the faces of real dice for it", ANNOUNCED),
    Binding::of_move('<', MoveKind::Withdraw, "back out of it", ANNOUNCED),
    Binding::of_move(
        'b',
        MoveKind::Break,
        "break an item as a defence",
        "Breaking an item is for someone about to suffer worse than being Shaken; $ buys one",
    ),
    Binding::of_move(
        'h',
        MoveKind::Word,
        "word a hindrance in place of the consequence",
        SHARED_IT,
    ),
    Binding::of_move('e', MoveKind::Suffer, "pick who suffers", SHARED_IT),
    Binding::of_move('s', MoveKind::Spare, "spare someone", SHARED_IT),
    Binding::of_move('x', MoveKind::BreakDefence, "break an opponent's defence", UNSPENT),
    Binding::of_move('o', MoveKind::TakeOut, "take the opponent out", UNSPENT),
    Binding::of_move('^', MoveKind::PackDie, "add a pack's die to the announced risk", NO_DIE),
    Binding::of_move('y', MoveKind::Ability, "use an ability of someone in the roll", ""),
];

const PLAY: &[Binding] = &[
    Binding::new('g', "give a credit", |view| {
        run_as(view, "Give a credit", verbs::credits().second(Amount::By(1)), "")
    })
    .hint("credit"),
    Binding::new('c', "give a hindrance", |view| run(view, verbs::hindrance())).hint("hindrance"),
    Binding::new('l', "check a limited supply", |view| run(view, verbs::supply())).hint("supply"),
    Binding::new('y', "use an ability, or one of an item", |view| run(view, verbs::use_up())),
    Binding::new('$', "buy an item", |view| run(view, verbs::buy())),
];

const ROLL_SCREEN: &[(&str, &str)] = &[
    ("a-z", "the skill, the item that helps or the pack's die beside it"),
    ("A-Z", "the opponent, the risk that it poses, or the ship that helps"),
    ("! @ # $", "what is at stake: injury, serious injury, death, or no harm"),
    ("\"", "the risk in your own words"),
    ("- *", "hindered; helped by circumstances"),
    ("+", "an ally adds their die, and shares the risk"),
    ("%", "a whole battle in one roll"),
    ("=", "pick an opponent, even one who is offstage"),
    ("0-9", "real dice: the faces in the order shown, with Space between"),
    ("/", "find by name; the arrows and Space, or a click, also tick"),
    ("Tab", "announce the risk first, so that the player can back out"),
    ("Enter", "roll"),
];

impl Game for Xx24 {
    fn keys(&self) -> [&'static [Binding]; 2] {
        [ROLL, PLAY]
    }

    fn roll_keys(&self) -> &'static [(&'static str, &'static str)] {
        ROLL_SCREEN
    }

    fn reference(&self) -> &'static str {
        include_str!("../../../assets/reference/2400.md")
    }

    fn task(&self, name: &str) -> String {
        format!("Say that {name} has to get through a sparking door, and risks injury.")
    }

    fn roll(&self, view: &View) -> Intent {
        risk::start(view)
    }

    fn forecast(&self) -> fn(&Request, &View) -> Option<Forecast> {
        risk::forecast_of
    }

    fn follow(&self, view: &View, event: &Event) -> Intent {
        let (who, name) = match event {
            Event::Xx24(xx24::Event::Hindered { who, name }) => (who, name),
            Event::Xx24(xx24::Event::LookedForWork { .. } | xx24::Event::Owed) => {
                return work::jobs(view).into();
            }
            Event::Xx24(xx24::Event::Unpaid) => return work::unpaid(view).into(),
            _ => return Intent::Nothing,
        };
        let Some(maimed) = view.cast.get(*who).filter(|_| name.is(MAIMED)) else {
            return Intent::Nothing;
        };
        let (who, key) = (*who, xx24::SheetKey::Hindrance(name.clone()));
        let worded = move |typed: &str, _: &View| {
            Ok(Action::Relabel(who, key.clone(), Name::new(&format!("{MAIMED}: {typed}"))?))
        };
        submit(
            view,
            format!("{} is maimed. What was lost? Esc leaves it unsaid", maimed.name()),
            Form::typed("lost", Typing::Line, [], worded),
        )
    }

    fn pay(&self, who: Who, amount: Amount) -> rules::Action {
        rules::Action::All(who.map(|who| Action::Credits(who, amount).into()).into_iter().collect())
    }

    fn step_line(&self, who: Id, line: &SheetLine, step: Step) -> Intent {
        let (name, by) = (line.name.clone(), Amount::By(if step == Step::Up { 1 } else { -1 }));
        if matches!(line.key, SheetKey::Xx24(xx24::SheetKey::PackDie(_))) {
            return Intent::submit(Action::StepDie(who, name, Some(step)));
        }
        if line.figure.is_some() {
            return Intent::submit(Action::Left(who, name, by));
        }
        match line.die.map(|die| die.stepped(step)) {
            Some(Some(die)) => {
                Intent::submit(Action::Write(who, vec![Addition::Skill(line.name.clone(), die)]))
            }
            Some(None) => Intent::refuse("A skill goes no higher than d12"),
            None => Intent::refuse(format!("{} has no die to step; d removes it", line.name)),
        }
    }

    fn recruit(&self) -> Verb {
        verbs::recruit().into()
    }

    fn newcomers(&self) -> Vec<(char, &'static str, Verb)> {
        Vec::new()
    }

    fn guide(&self, view: &View, character: &Character) -> Vec<Item> {
        character.xx24().map(|it| menus::guide(view, it)).unwrap_or_default()
    }

    fn character_items(&self, view: &View, character: &Character) -> Vec<Item> {
        menus::character_items(view, character)
    }

    fn line_items(&self, view: &View, character: &Character, line: &SheetLine) -> Vec<Item> {
        match (character.xx24(), &line.key) {
            (Ok(owner), SheetKey::Xx24(key)) => menus::line_items(view, owner, key, line),
            _ => Vec::new(),
        }
    }

    fn scene_items(&self, view: &View) -> Vec<Item> {
        let goal = run_as(
            view,
            "The team's goal",
            verbs::goal(),
            view.goal.as_deref().unwrap_or_default(),
        );
        fitting([
            Some(Item::new('g', "Write down the team's goal", goal)),
            advances::reach_goal(view),
            Some(Item::new('o', "The jobs on offer", Intent::later(work::jobs))),
            labelled(view, '$', "Pay the team", verbs::pay()),
            labelled(view, 'i', "Spend a skill increase", verbs::improve()),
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
        ])
    }

    fn job(&self) -> Verb {
        verbs::job().first(None).into()
    }

    fn clear_goal(&self) -> Option<rules::Action> {
        Some(Action::Goal(None).into())
    }
}
