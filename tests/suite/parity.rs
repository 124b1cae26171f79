//! The screen and the command do the same thing: two tables play the same random evening, one by
//! keys and one by commands, and their campaigns never differ.

use std::{collections::BTreeSet, fs};

use crossterm::event::KeyCode;
use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng, seq::IndexedRandom};
use stakes::{
    campaign::{history::Actor, view::Audience},
    command::{self, Request},
    screen::app::Message,
    session::Session,
    table::{Action, MoveKind, RuleSet},
};

use crate::{screen::Gm, support::Table};

const SEEDS: u64 = 3;
const STEPS: usize = 70;

const SHARED: &[&str] = &["note", "rewind", "revert", "undo", "redo", "cast", "start", "import"];

/// One job, both ways. In the keys, `\n` is Enter.
struct Job {
    command: String,
    keys: String,
}

struct Evening {
    rng: ChaCha12Rng,
    table: Table,
    by_command: Session,
    gm: Gm,
    /// The entry and the text of each note.
    notes: Vec<(u64, String)>,
    imports: Vec<u64>,
}

#[test]
fn firefly_is_the_same_by_keys_and_by_commands() {
    let own = ["set", "raise", "settle", "define", "trigger", "point", "complication"];
    play(RuleSet::Firefly, &[SHARED, &own].concat(), SEEDS);
}

#[test]
fn xx24_is_the_same_by_keys_and_by_commands() {
    play(RuleSet::Xx24, &[SHARED, &["risk", "settle", "hindrance"]].concat(), SEEDS);
}

#[test]
fn prime_is_the_same_by_keys_and_by_commands() {
    let rolling = ["roll", "effect", "inflict", "wear", "hitch", "answer", "yield", "settle"];
    let others = ["undo", "redo", "stress", "rest", "pool"];
    play(RuleSet::Cortex, &[&rolling[..], &others].concat(), 1);
}

fn play(rules: RuleSet, kinds: &[&'static str], seeds: u64) {
    let mut done = BTreeSet::new();
    for seed in 0..seeds {
        let (by_keys, table) = (Table::sample(rules), Table::sample(rules));
        let gm = Gm::at(&by_keys);
        let rng = ChaCha12Rng::seed_from_u64(seed);
        let mut evening = Evening {
            rng,
            by_command: table.open(),
            table,
            gm,
            notes: Vec::new(),
            imports: Vec::new(),
        };
        for step in 0..STEPS {
            // Prime's jobs need a roll with a verdict, and some a rare one, so those come first.
            let is_prime = rules == RuleSet::Cortex;
            let awaited = kinds.iter().filter(|it| is_prime && !done.contains(*it));
            let awaited = awaited.copied().find_map(|kind| Some((kind, evening.job(kind, step)?)));
            let picked = awaited.or_else(|| {
                let is_rolling = is_prime && evening.rng.random_bool(0.4);
                let kind = if is_rolling { "roll" } else { evening.pick(kinds) };
                Some((kind, evening.job(kind, step)?))
            });
            let Some((kind, job)) = picked else { continue };
            if evening.do_both_ways(&job) {
                done.insert(kind);
            }
        }
    }
    assert_eq!(done, kinds.iter().copied().collect(), "each kind of job has to come off");
}

impl Evening {
    /// Whether anything came of it.
    fn do_both_ways(&mut self, Job { command, keys }: &Job) -> bool {
        let before = self.gm.driver.session.entry();
        match command.split_once(' ') {
            Some(("import", file)) => {
                self.table.stakes("import", &[file]);
                self.by_command = self.table.open();
            }
            // The screen turns the roll round before the dice are picked, so undo takes two steps.
            Some(("answer", _)) => {
                let request = command::parse(command, &self.by_command.view(Audience::Gm));
                let Ok(Request::Act(action)) = request else { panic!("{command}: {request:?}") };
                let Action::All(steps) = *action else { panic!("{command} is one step") };
                for step in steps {
                    self.by_command.submit(step.into(), Actor::Gm).unwrap();
                }
            }
            _ => drop(self.by_command.run(command, Actor::Gm)),
        }
        for key in keys.chars() {
            let gm = if key == '↓' { self.gm.key(KeyCode::Down) } else { self.gm.press(key) };
            if matches!(gm.driver.app.message, Some(Message::Refused(_))) {
                break;
            }
        }
        let screen = self.gm.screen();
        while !self.gm.driver.app.displays().is_empty() {
            self.gm.back_out();
        }
        let (by_keys, by_command) = (&self.gm.driver.session, &self.by_command);
        let differences =
            stakes::campaign::history::diff(by_command.campaign(), by_keys.campaign());
        assert!(differences.is_empty(), "`{command}` and {keys:?}\n{screen}\n{differences:?}");
        assert_eq!(by_command.entry(), by_keys.entry(), "`{command}` and {keys:?}\n{screen}");
        by_keys.entry() > before
    }

    fn job(&mut self, kind: &str, step: usize) -> Option<Job> {
        let view = self.gm.driver.app.view.clone();
        let players: Vec<_> = view.cast.at_table().collect();
        let has_trigger = ["define", "trigger"].contains(&kind);
        let player = *if has_trigger { players.first() } else { players.choose(&mut self.rng) }?;
        let (who, number) = (player.name(), view.controls.numbers.of(player.id)?);
        let plan = view.unplayed().next().map(|plan| plan.title.clone());
        let faces = format!("{} {}", self.face(), self.face());
        // What would settle an open roll by the way is asked about on the screen.
        let is_idle = view.roll.is_none();
        let (command, keys) = match kind {
            "undo" => ("undo".into(), "u".into()),
            "redo" => ("redo".into(), "U".into()),
            "note" => {
                let text = format!("Milestone {step} is passed");
                self.notes.push((self.gm.driver.session.entry() + 1, text.clone()));
                (format!("note {text}"), format!("n{text}\n"))
            }
            "rewind" | "revert" => {
                let (entry, text) = self.notes.choose(&mut self.rng)?;
                let mut live = view.log.iter().rev().skip(1);
                live.find(|line| line.text == *text)?;
                let key = if kind == "rewind" { 'w' } else { 't' };
                (format!("{kind} {entry}"), format!("/{text}\n{key}\n"))
            }
            "cast" => {
                let place = view.gm_only.plans.iter().position(|plan| !plan.played)?;
                let down = "↓".repeat(place);
                let name = format!("Stranger {step}");
                let command = format!("prep {}: npc {name}", plan?);
                (command, format!(" start a prepared\n{down}en{name}\n"))
            }
            "start" if is_idle => (format!("start {}", plan?), "s1\n".into()),
            // The binary has the real clock, and would count the time between two imports as played.
            "import" if !self.imports.contains(&self.gm.driver.session.entry()) => {
                self.imports.push(self.gm.driver.session.entry() + 1);
                let path = self.table.scratch.path().join(format!("week-{step}.md"));
                let text = format!("# Week {step}\n\n## Scene: Pier {step}\n\n> It rains.\n");
                fs::write(&path, text).unwrap();
                let path = path.display();
                (format!("import {path}"), format!(" import\n{path}\n\n"))
            }
            "settle" if view.roll.as_ref()?.has_verdict => ("settle".into(), "\n".into()),
            "hindrance" => {
                (format!("hindrance {who}: Limp {step}"), format!("c{number}Limp {step}\n\n"))
            }
            "complication" => {
                let harm = format!("Bruise {step} d8");
                (format!("complication {who}: {harm}"), format!("c{number}{harm}\n"))
            }
            "risk" if is_idle => {
                let (said, harm) = self.pick(&[
                    ("severity injury", "injury"),
                    ("severity serious injury", "serious"),
                    ("severity none", "no harm"),
                ]);
                let face = self.face();
                let command = format!("risk {who}: {said} = {face}");
                (command, format!("r{number}{harm} {face}\n"))
            }
            "set" if is_idle => {
                let level = self.pick(&["easy", "challenging", "hard"]);
                (format!("set {level}, d6 = {faces}"), format!("r0{level} d6 {faces}\n"))
            }
            "raise" if !view.roll.as_ref()?.has_verdict => {
                let attribute = self.pick(&["mental", "physical", "social"]);
                let skill = self.pick(&["fight", "notice", "operate", "shoot"]);
                let command = format!("raise {who}: {attribute}, {skill} = {faces}");
                (command, format!("r{number}{attribute} {skill} {faces}\n"))
            }
            "point" => (format!("pp {who}: +1"), format!("g{number}")),
            "define" => {
                let words = "Lucky Find: Spend 1 PP to create a d8 Spare Rope asset.";
                (format!("define {who}: {words}"), format!(" define\n{number}{words}\n"))
            }
            "trigger" if is_idle => {
                (format!("trigger {who}: Lucky Find"), format!("{number}\nyLucky Find\n"))
            }
            "stress" => {
                let track = self.pick(&["Hurt", "Shaken"]);
                (format!("stress {who}: {track} d8"), format!("c{number}{track} d8\n"))
            }
            "rest" if is_idle => (format!("rest {who}"), format!(" rest\n{number}")),
            "pool" => {
                let dice = self.pick(&["d10 d8 d6", "+d6"]);
                (format!("pool Doom: {dice}"), format!("sdDoom\n{dice}\n"))
            }
            _ => return self.prime_roll(kind, who, number),
        };
        Some(Job { command, keys })
    }

    /// The GM sets the stakes with Doom, and then each job is a move of that roll.
    fn prime_roll(&mut self, kind: &str, who: &str, number: char) -> Option<Job> {
        let view = self.gm.driver.app.view.clone();
        let faces = self.pick(&["6 2 5", "5 1 4", "2 4 3"]);
        let roll = view.roll.as_ref();
        let choice = |kind| roll?.choices.iter().find(|it| it.kind == kind);
        let keys = |kind, key: char| {
            // Among the corrections, `a` adds a die.
            let among_more = if key == 'a' { 'A' } else { key };
            choice(kind).map(|it| if it.matters { key.into() } else { format!("m{among_more}") })
        };
        let name = |kind| match choice(kind)?.among[0] {
            Some(who) => view.cast.get(who).map(|it| it.name().to_string()),
            None => Some("gm".to_owned()),
        };
        let (command, keys) = match kind {
            "roll" if roll.is_none() => {
                ("set doom, d8 = total 4, effect d6".into(), "r0doom d8 4 d6\n".into())
            }
            "roll" if !roll?.has_verdict => (
                format!("raise {who}: bold, boats, d12 = {faces}"),
                format!("r{number}bold boats d12 {faces}\n"),
            ),
            "effect" => {
                let label = &choice(MoveKind::Effect).filter(|it| it.players)?.label;
                let die = label.split_once(", effect ")?.1.split_once(':')?.0;
                (format!("effect {}: {die}", name(MoveKind::Effect)?), keys(MoveKind::Effect, 'e')?)
            }
            "inflict" => (
                format!("inflict {}: Weary", name(MoveKind::Inflict)?),
                keys(MoveKind::Inflict, 'i')? + "Weary\n",
            ),
            "wear" => ("wear doom".into(), keys(MoveKind::Wear, 'w')?),
            "hitch" => (
                format!("hitch {}: Doom", name(MoveKind::Jinx)?),
                keys(MoveKind::Jinx, 'x')? + "Doom\n",
            ),
            "answer" => (
                format!("answer {}: d10, d8, d6 = {faces}", name(MoveKind::Answer)?),
                format!("{}d10 d8 d6 {faces}\n", keys(MoveKind::Answer, 'a')?),
            ),
            "yield" => (format!("yield {}", name(MoveKind::Yield)?), keys(MoveKind::Yield, 'b')?),
            _ => return None,
        };
        Some(Job { command, keys })
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        *among.choose(&mut self.rng).unwrap()
    }

    /// One that every die has.
    fn face(&mut self) -> u8 {
        self.rng.random_range(1..=4)
    }
}
