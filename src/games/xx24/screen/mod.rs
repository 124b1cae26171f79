//! 2400 on the GM's screen.

mod advances;
mod cards;
mod gear;
mod menus;
mod reference;
mod risk;
mod seat;
mod work;

use super::{Action, Addition, MAIMED, Xx24, command as verbs};
use crate::{
    campaign::view::{SheetKey, View, sheet::SheetLine},
    command::{Form, Group, ParseResult, Request, Typing, Verb},
    games::xx24,
    screen::app::{
        binding::Binding,
        component::Intent,
        components::menu::Item,
        display::Forecast,
        game::GameScreen,
        items::{fitting, item, run_as, submit},
        lesson::{CLUE, Lesson, SETTLE, has_verdict},
    },
    table::{self, Amount, Character, Draft, Event, Id, Name, Role, Stats, Step, Text, Who},
};

const BINDINGS: &[Binding] = &[
    Binding::new("give a credit", |view| {
        run_as(view, "Give a credit", verbs::credits().second(Amount::By(1)), "")
    })
    .of_money()
    .key('g', None)
    .under(Group::Standing, "credit money"),
    Binding::new("give a hindrance", |view| {
        run_as(view, "Give a hindrance", verbs::hindrance(), "")
    })
    .key('c', None)
    .under(Group::Standing, "hindrance hurt injury")
    .instead_of(&["hindrance"]),
    Binding::new("jobs: find one, finish it, and raise skills", |view| work::jobs(view).into())
        .key('j', Some("job"))
        .under(Group::Standing, "jobs work"),
    Binding::new("gear: buy, repair, check a supply, use an ability", |view| {
        gear::menu(view).into()
    })
    .key('e', Some("gear"))
    .under(Group::Standing, "gear equipment"),
];

const ROLL_WORDS: &[(&str, &str)] = &[
    ("an ally", "adds the skill that you name next, and shares the risk"),
    ("risking", "what follows is the risk in your own words, up to Enter"),
    ("announce", "Enter tells the player the risk, and they may back out"),
];

const TOUR: &[Lesson] = &[
    Lesson {
        at_rest: "{name} has to get through a sparking door, and risks injury. Press r to roll for it.",
        in_roll: "Type it as it is said, and watch the odds: hacking injury. Then Enter.",
        is_done: has_verdict,
    },
    SETTLE,
    CLUE,
    Lesson {
        at_rest: "Now a fight, with real dice. Press r.",
        in_roll: "Type {foe} serious injury helped, and the two faces: 2 3. Then Enter.",
        is_done: has_verdict,
    },
    Lesson {
        at_rest: "Breaking an item would turn the blow. Choose, or Enter settles it.",
        ..SETTLE
    },
];

impl GameScreen for Xx24 {
    fn bindings(&self) -> &'static [Binding] {
        BINDINGS
    }

    fn roll_words(&self) -> &'static [(&'static str, &'static str)] {
        ROLL_WORDS
    }

    fn reference(&self) -> &'static str {
        reference::USUAL
    }

    fn reference_for(&self, view: &View) -> String {
        reference::under(&view.controls.packs)
    }

    fn tour(&self) -> &'static [Lesson] {
        TOUR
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
                return work::found(view).into();
            }
            Event::Xx24(xx24::Event::Unpaid) => return work::unpaid(view).into(),
            _ => return Intent::Nothing,
        };
        let Some(maimed) =
            view.cast.get(*who).filter(|_| Name::same(name.stem_and_number().0, MAIMED))
        else {
            return Intent::Nothing;
        };
        let (who, key) = (*who, xx24::SheetKey::Hindrance(name.clone()));
        let worded = move |typed: &str, _: &View| {
            Ok(Action::RenamePart(who, key.clone(), Name::new(&format!("{MAIMED}: {typed}"))?))
        };
        submit(
            view,
            format!("{} is maimed. What was lost? Esc leaves it unsaid", maimed.name()),
            Form::typed("lost", Typing::Line, [], worded),
        )
    }

    fn pay(&self, who: Who, amount: Amount) -> table::Action {
        table::Action::All(who.map(|who| Action::Credits(who, amount).into()).into_iter().collect())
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
            None => Intent::refuse(format!("{} has no die to step", line.name)),
        }
    }

    fn recruit(&self) -> Verb {
        verbs::recruit().into()
    }

    fn improvised(&self, line: &str, view: &View) -> ParseResult<Option<Vec<Draft>>> {
        let Some((name, behaviour)) = line.split_once(':') else { return Ok(None) };
        let mut draft =
            Draft::under(&view.controls.packs, Name::new(name)?, Role::Major, view.rules);
        if let Stats::Xx24 { sheet, .. } = &mut draft.stats {
            sheet.behaviour = Some(Text::new(behaviour)?);
        }
        Ok(Some(vec![draft]))
    }

    fn example_character(&self, _: &View) -> String {
        "Customs Drone: follows anything warm".to_owned()
    }

    fn remedies(&self, _: &View, character: &Character) -> Vec<Item> {
        let Ok(owner) = character.xx24() else { return Vec::new() };
        let heals = owner.standing.hindrances.iter().map(|it| {
            let heal = Action::Erase(owner.id, xx24::SheetKey::Hindrance(it.name.clone()));
            Item::new(None, format!("Heal {}", it.name), Intent::submit(heal))
        });
        heals.chain(gear::repairs(owner)).collect()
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

    fn goal(&self, view: &View) -> Intent {
        work::jobs(view).into()
    }
}
