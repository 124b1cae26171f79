//! The Cortex games on the GM's screen.

mod advances;
mod cards;
mod contest;
mod forecast;
mod hand;
mod keys;
mod making;
mod menus;
mod opening;
mod seat;
pub(super) mod tour;
mod trigger;

use super::{Action, Cortex, command as verbs};
use crate::{
    campaign::view::{SheetKey, View, sheet::SheetLine},
    command::{ParseError, ParseResult, Request, Verb, characters, move_form},
    exchange::import::{self, ImportKind},
    games::cortex,
    screen::app::{
        binding::Binding,
        component::Intent,
        components::menu::Item,
        display::Forecast,
        game::GameScreen,
        items::{self, fitting, item, labelled, submit},
        lesson::Lesson,
    },
    table::{self, Amount, Character, Die, Draft, Event, Gauge, Id, MoveKind, Step, Tracker, Who},
};

impl GameScreen for Cortex {
    fn bindings(&self) -> &'static [Binding] {
        if self.is_prime() { keys::PRIME } else { keys::FIREFLY }
    }

    fn roll_words(&self) -> &'static [(&'static str, &'static str)] {
        if self.is_prime() { keys::PRIME_WORDS } else { keys::FIREFLY_WORDS }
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
        if let Event::Cortex(cortex::Event::Answering { .. }) = event
            && view.known().answering.is_some()
        {
            return opening::start(view);
        }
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

    fn set_pool(&self, view: &View, pool: &Tracker) -> Intent {
        let (name, secret) = (pool.name.clone(), pool.secret);
        let form = verbs::ask_change().map(view, move |change| Action::Pool {
            name: name.clone(),
            change,
            secret,
        });
        submit(view, format!("{}: {}", pool.name, pool.reading()), form)
    }

    fn step_tracker(&self, it: &Tracker, step: Step) -> Intent {
        if let Gauge::Pool(dice) = &it.gauge {
            let (added, removed) = match (step, dice.last()) {
                (Step::Up, _) => (vec![Die::D6], Vec::new()),
                (Step::Back, Some(&smallest)) => (Vec::new(), vec![smallest]),
                (Step::Back, None) => return Intent::refuse(format!("{} is empty", it.name)),
            };
            let change = cortex::PoolChange::By { added, removed };
            return Intent::submit(Action::Pool {
                name: it.name.clone(),
                change,
                secret: it.secret,
            });
        }
        let Gauge::SceneTrait(die) = it.gauge else { return Intent::Nothing };
        match die.stepped(step) {
            Some(die) => {
                Intent::submit(Action::SceneTrait { name: it.name.clone(), die, secret: it.secret })
            }
            None => Intent::refuse(format!("{} goes no further than {die}", it.name)),
        }
    }

    fn recruit(&self) -> Verb {
        characters::pc(self.edition.rules()).into()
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

    fn example_character(&self, view: &View) -> String {
        let mut listed = view.rulebook().sets.iter().flat_map(|set| &set.traits);
        let first = listed.next().filter(|_| self.is_prime()).map_or("Pilot", |name| name);
        format!("Old Gale: {first} d8, Knife d6   or   Thug d6 x3")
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
        character.cortex().map(|it| making::guide(view, it)).unwrap_or_default()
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
        let has_stress = cortex::members(&view.cast).any(|it| {
            it.is_playing() && it.standing.harms(cortex::HarmKind::Stress).next().is_some()
        });
        fitting([
            labelled(view, 't', "Add a scene trait", verbs::scene_trait()),
            labelled(view, 'd', "Add a pool: a crisis, a mob or a boss", verbs::named_pool())
                .filter(|_| self.is_prime()),
            has_stress
                .then(|| Item::new('z', "The party rests", Intent::submit(Action::Rest(None)))),
            timed,
        ])
    }

    fn advances(&self, view: &View) -> Vec<Item> {
        if self.is_prime() { Vec::new() } else { advances::advances(view) }
    }

    fn correction_items(&self, view: &View) -> Vec<Item> {
        fitting([
            item(view, 'a', verbs::amend()),
            item(view, 'd', verbs::drop_die()),
            item(view, 'r', verbs::retype()),
            item(view, 'g', verbs::highest()).filter(|_| view.rulebook().hero_dice),
            Some(Item::new('s', "The same stakes again, for someone else", opening::restake()))
                .filter(|_| view.roll.as_ref().is_some_and(|it| it.has_verdict)),
        ])
    }
}
