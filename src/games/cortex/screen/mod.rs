//! Firefly on the GM's screen.

mod advances;
mod cards;
mod contest;
mod forecast;
mod hand;
mod menus;
mod opening;
mod seat;
pub(super) mod tour;
mod trigger;

use crate::{
    campaign::view::{SheetKey, View, sheet::SheetLine},
    command::{Group, ParseError, ParseResult, Request, Verb, characters, move_form},
    exchange::import::{self, ImportKind},
    games::cortex::{self, Action, Cortex, command as verbs},
    screen::app::{
        component::Intent,
        components::menu::Item,
        display::Forecast,
        game::GameScreen,
        items::{self, fitting, item, labelled, run, run_as},
        keys::Binding,
        tour::Lesson,
    },
    table::{
        self, Amount, Character, Draft, Event, Gauge, Id, MoveKind, RuleSet, Step, Tracker, Who,
    },
};

const BINDINGS: &[Binding] = &[
    Binding::new("give a plot point", |view| {
        run_as(view, "Give a plot point", verbs::points().second(Amount::By(1)), "")
    })
    .key('g', None)
    .under(Group::Standing, "point award"),
    Binding::new("give a complication", |view| {
        run_as(view, "Give a complication", verbs::complication(), "")
    })
    .key('c', None)
    .under(Group::Standing, "complication hurt wound")
    .instead_of(&["complication"]),
    Binding::new("start a fight, pass the turn, or end it", menus::fight)
        .key('f', Some("fight"))
        .under(Group::Turns, "fight combat initiative")
        .instead_of(&["fight"]),
    Binding::new("roll to recover from a complication", opening::recover)
        .under(Group::Rolling, "recover heal treat")
        .instead_of(&["recover"]),
    Binding::new("set the same stakes again, for someone else to raise", |_| restake())
        .under(Group::Rolling, "again same")
        .instead_of(&["restake"]),
    Binding::new("start, change or end a timed action", menus::timed)
        .under(Group::Rolling, "timed beats")
        .instead_of(&["timed"]),
    Binding::new("pay a point for playing to type", menus::earnings)
        .under(Group::Standing, "earn distinction"),
    Binding::new("spend episodes on advancement", |view| run(view, verbs::train()))
        .under(Group::Sheets, "advance improve experience")
        .instead_of(&["train"]),
];

const ROLL_WORDS: &[(&str, &str)] = &[
    ("a crewmate", "lends the die that you name next"),
    ("d8", "a die with no name; d4 after a distinction rolls it at d4, for a point"),
    ("up back double", "step or double the last die"),
    ("jinx", "after a total, a 1 that was called with it"),
];

fn restake() -> Intent {
    Intent::submit(Action::Restake).then(Intent::later(opening::start))
}

impl GameScreen for Cortex {
    fn bindings(&self) -> &'static [Binding] {
        BINDINGS
    }

    fn roll_words(&self) -> &'static [(&'static str, &'static str)] {
        ROLL_WORDS
    }

    fn reference(&self) -> &'static str {
        self.reference
    }

    fn tour(&self) -> &'static [Lesson] {
        self.tour
    }

    fn roll(&self, view: &View) -> Intent {
        opening::start(view)
    }

    fn forecast(&self) -> fn(&Request, &View) -> Option<Forecast> {
        forecast::of_request
    }

    fn follow(&self, view: &View, event: &Event) -> Intent {
        let Event::Cortex(cortex::Event::Rolled { botch: true, who: Some(who), .. }) = event else {
            return Intent::Nothing;
        };
        let title = format!("{} botched! Name the consequence", hand::name(view, Some(*who)));
        let form = move_form(view, MoveKind::Jinx, Some(&[Some(*who)]));
        form.map(|form| items::submit(view, title, form)).into()
    }

    fn turn_taker(&self, event: &Event) -> Option<Id> {
        if let Event::Cortex(cortex::Event::Turn { who, .. }) = event { Some(*who) } else { None }
    }

    fn pay(&self, who: Who, amount: Amount) -> table::Action {
        Action::Points(who, amount).into()
    }

    fn step_line(&self, who: Id, line: &SheetLine, step: Step) -> Intent {
        match (line.key.clone(), line.die) {
            (SheetKey::Cortex(part), Some(_)) => Intent::submit(Action::Step { who, part, step }),
            _ => Intent::refuse(format!("{} has no die to step", line.name)),
        }
    }

    fn step_tracker(&self, it: &Tracker, step: Step) -> Intent {
        let Gauge::SceneTrait(die) = it.gauge else { return Intent::Nothing };
        match die.stepped(step) {
            Some(die) => {
                Intent::submit(Action::SceneTrait { name: it.name.clone(), die, secret: it.secret })
            }
            None => Intent::refuse(format!("{} goes no further than {die}", it.name)),
        }
    }

    fn recruit(&self) -> Verb {
        characters::pc(RuleSet::Firefly).into()
    }

    fn improvised(&self, line: &str, view: &View) -> ParseResult<Option<Vec<Draft>>> {
        if !line.contains(':') {
            return verbs::extras_in(line);
        }
        match import::read(line, view, ImportKind::Npc, "").map(|found| (found.action, found.kept))
        {
            Ok((table::Action::Add(drafts), kept)) if kept.is_empty() => Ok(Some(drafts)),
            _ => Err(ParseError(
                "After the colon go traits, each with its die: Pilot d8, Knife d6".into(),
            )),
        }
    }

    fn example_character(&self) -> &'static str {
        "Old Gale: Pilot d8, Knife d6   or   Thug d6 x3"
    }

    fn remedies(&self, _: &View, character: &Character) -> Vec<Item> {
        let harms = character.cortex().into_iter().flat_map(|it| &it.standing.complications);
        let recover = harms.map(|it| {
            let label = format!("Roll to recover from {} {}", it.name, it.die);
            Item::new(None, label, opening::recover_from(character.id, it.name.clone()))
        });
        recover.collect()
    }

    fn guide(&self, view: &View, character: &Character) -> Vec<Item> {
        character.cortex().map(|it| menus::guide(view, it)).unwrap_or_default()
    }

    fn character_items(&self, view: &View, character: &Character) -> Vec<Item> {
        menus::character_items(view, character)
    }

    fn line_items(&self, view: &View, character: &Character, line: &SheetLine) -> Vec<Item> {
        match (character.cortex(), &line.key) {
            (Ok(owner), SheetKey::Cortex(key)) => menus::line_items(view, owner, key),
            _ => Vec::new(),
        }
    }

    fn scene_items(&self, view: &View) -> Vec<Item> {
        let timed = view.timed.as_ref().map(|it| Item::new('b', it.words(), menus::timed(view)));
        fitting([labelled(view, 't', "Add a scene trait", verbs::scene_trait()), timed])
    }

    fn advances(&self, view: &View) -> Vec<Item> {
        advances::advances(view)
    }

    fn correction_items(&self, view: &View) -> Vec<Item> {
        fitting([
            item(view, 'a', verbs::amend()),
            item(view, 'd', verbs::drop_die()),
            item(view, 'r', verbs::retype()),
            item(view, 'g', verbs::highest()),
            Some(Item::new('s', "The same stakes again, for someone else", restake()))
                .filter(|_| view.roll.as_ref().is_some_and(|it| it.has_verdict)),
        ])
    }
}
