//! What is offered can be done: every move of a roll, and the commands that are listed for now.

use rand::{SeedableRng, rngs::ChaCha12Rng, seq::IndexedRandom};
use stakes::{
    campaign::{history::Actor, view::Audience::Gm},
    command::{self, Form, Request},
    games::cortex::{self, DiceInput, DieSource, Pool},
    table::{
        self, Action, Campaign, Context, Die, Move, MoveKind, Name, RuleSet,
        form::{self, Answer},
    },
};

use crate::{
    random_play::{self, RandomPlay, Step},
    support::Table,
};

const STEPS: usize = 130;

/// Every action that a move can end in.
fn endings(form: form::Form<Action>) -> Vec<Action> {
    let question = match form {
        form::Form::Done(action) => return vec![action],
        form::Form::Ask(question) => question,
        form::Form::Lacks(why) | form::Form::Refused(why) => panic!("a dead end: {why}"),
    };
    let prompt = &question.prompt;
    let typed = prompt.typing.map(|_| match prompt.dice.len() {
        0 if prompt.label.contains("face") => "2".to_owned(),
        0 => "Something New".to_owned(),
        dice => "2 ".repeat(dice),
    });
    let answers = (0..prompt.choices.len()).map(Answer::Choice);
    let answers = answers.chain(typed.map(Answer::Typed)).chain(prompt.skip.map(|_| Answer::Skip));
    answers.flat_map(|answer| endings(question.answer(&(), answer))).collect()
}

fn actions(legal: &Move, all: &[Move]) -> Vec<Action> {
    if legal.kind != MoveKind::Raise {
        return endings(legal.form());
    }
    let (who, picks) =
        (random_play::answerer(all).flatten(), vec![DieSource::Bare(Die::D8).into(); 2]);
    let pool = Pool { who, picks, ..Pool::default() };
    vec![cortex::Action::Raise(pool, DiceInput::Program).into()]
}

/// Plays each on a copy of the campaign, and gives their kinds.
pub fn play_every_move(campaign: &Campaign, at: &str) -> Vec<MoveKind> {
    let (moves, mut dice) = (campaign.moves(), ChaCha12Rng::seed_from_u64(1));
    for action in moves.iter().flat_map(|it| actions(it, &moves)) {
        let context = Context { dice: &mut dice, next_id: 1_000_000, played: 0 };
        if let Err(refusal) = table::apply(campaign, action.clone(), context) {
            panic!("{action:?} was offered and refused: {refusal:?}; {at}");
        }
    }
    moves.iter().map(|it| it.kind).collect()
}

fn kinds_of(rules: RuleSet) -> Vec<MoveKind> {
    use MoveKind::*;
    match rules {
        RuleSet::Firefly => {
            vec![
                Raise,
                Keep,
                Hero,
                Jinx,
                Opportunity,
                Trigger,
                High,
                Low,
                Stay,
                Fall,
                Stall,
                Settle,
            ]
        }
        RuleSet::Cortex => vec![
            Raise,
            Keep,
            Effect,
            AnotherEffect,
            Inflict,
            Wear,
            Create,
            Answer,
            Yield,
            Jinx,
            Opportunity,
            Trigger,
            High,
            Low,
            Stay,
            Fall,
            Stall,
            Settle,
        ],
        RuleSet::Xx24 => vec![
            Go,
            RealDice,
            Withdraw,
            Break,
            Word,
            Suffer,
            Spare,
            BreakDefence,
            TakeOut,
            PackDie,
            Ability,
            Settle,
        ],
    }
}

/// Commands that lead to the moves which chance alone seldom reaches.
fn rare_situations(rules: RuleSet) -> &'static [&'static str] {
    match rules {
        RuleSet::Firefly => &[
            "timed Outrun the Storm: 4; set 2d6",
            "set 2d8 = 8 8; raise wen: fly, engines from margin = 2 2; high",
            "set 2d4 = 2 2; raise teo: physical, fight = 9 9; settle; set teo: physical, fight",
            "complication marit: Winded; pp marit: 2; set 3d6 = 1 4 4",
        ],
        RuleSet::Cortex => &[
            "timed Outrun the Tide: 4; set 2d6",
            "pool Eels: d6 d6; set eels = 2 2; raise isolde: bold, boats, ash, owes = 7 6 5 4",
            "pp corin: 2; set corin: quick, fighting = 2 2; raise hask: boathook, d8 = 8 8; high",
            "set d8 = 8; raise chain hand: chain hand, chain hand 2 = 2 2; high",
            "stress nan: Hurt d8; pp nan: 2; set 3d6 = 1 4 4",
        ],
        RuleSet::Xx24 => &[
            "recruit Wyn: Tech, Human, Keeper, Mainland; warn Wyn: Rowing",
            "npc Sentry; add Sentry: defence Shield; risk Bastion: against Sentry = 6",
            "risk Bastion: risking injury = 1",
        ],
    }
}

#[test]
fn every_kind_of_firefly_move_is_played_and_none_that_is_offered_is_refused() {
    random_play::seeds().for_each(|seed| play(RuleSet::Firefly, seed));
}

#[test]
fn every_kind_of_xx24_move_is_played_and_none_that_is_offered_is_refused() {
    random_play::seeds().for_each(|seed| play(RuleSet::Xx24, seed));
}

#[test]
fn every_kind_of_prime_move_is_played_and_none_that_is_offered_is_refused() {
    random_play::seeds_of(RuleSet::Cortex).for_each(|seed| play(RuleSet::Cortex, seed));
}

/// Plays at random, for as long as it takes to make every kind of move.
fn play(rules: RuleSet, seed: u64) {
    let ((_table, mut session), mut gm) = (random_play::table(rules), RandomPlay::new(seed));
    let (kinds, mut unplayed) = (kinds_of(rules), kinds_of(rules));
    let (start, mut situations) = (session.campaign().clone(), rare_situations(rules).iter());
    for step in 0.. {
        if step >= STEPS && unplayed.is_empty() {
            break;
        }
        let at = format!("seed {seed}, step {step}");
        assert!(step < 10 * STEPS, "{unplayed:?} never played; {at}");
        let moves = session.campaign().moves();
        for kind in play_every_move(session.campaign(), &at) {
            assert!(kinds.contains(&kind), "{kind:?} is not among the game's kinds; {at}");
        }
        // A raise is left to the random GM, who builds its pool from a sheet.
        let new_move =
            moves.iter().find(|it| it.kind != MoveKind::Raise && unplayed.contains(&it.kind));
        if let Some(new_move) = new_move {
            let action = actions(new_move, &moves).choose(&mut gm.rng).unwrap().clone();
            let done = session.submit(Request::from(action).publicly(), Actor::Gm);
            done.unwrap_or_else(|error| panic!("{new_move:?}: {error}; {at}"));
            unplayed.retain(|&kind| kind != new_move.kind);
            // It may have ended the roll, which can have other new moves.
            session.run("undo", Actor::Gm).unwrap();
        } else if let Some(script) = situations.next() {
            while *session.campaign() != start {
                session.run("undo", Actor::Gm).unwrap();
            }
            for command in script.split("; ") {
                let done = Step::typed(command.into()).take(&mut session, Actor::Gm);
                done.unwrap_or_else(|error| panic!("{command}: {error}; {at}"));
            }
        } else {
            let next = gm.step(&session.view(Gm));
            if next.take(&mut session, Actor::Gm).is_ok() && next.words.starts_with("raise ") {
                unplayed.retain(|&kind| kind != MoveKind::Raise);
            }
        }
    }
}

#[test]
fn a_ships_trigger_is_a_move_of_the_crew_who_roll_its_dice() {
    let setup =
        "pc Ada\nship Tern\nadd Tern: Engines d10\ndefine Tern: Full Burn (cost 1, reroll die)";
    let table = Table::from_script(Name::fixed("Test"), RuleSet::Firefly, setup);
    let session = table.run(&["set 2d6 = 5 4", "raise Ada: Fly, Engines from Tern = 2 3"]);
    assert!(play_every_move(session.campaign(), "Full Burn").contains(&MoveKind::Trigger));
}

#[test]
fn a_command_is_known_to_be_futile_just_when_its_form_would_be_refused() {
    for rules in RuleSet::ALL {
        let (empty, sample, crowded) =
            (Table::empty(rules), Table::sample(rules), Table::empty(rules));
        let crowd: Vec<String> = (1..=30).map(|number| format!("pc Hand {number}")).collect();
        crowded.run(&Vec::from_iter(crowd.iter().map(String::as_str)));
        for table in [empty, sample, crowded] {
            let view = table.open().view(Gm);
            for verb in command::available(rules) {
                let is_refused = matches!(verb.form(&view), Form::Lacks(_) | Form::Refused(_));
                assert_eq!(verb.is_futile(&view), is_refused, "{}", verb.about.name);
            }
        }
    }
}
