//! What is offered can be done: every move of a roll, and the commands that are listed for now.

use std::collections::BTreeSet;

use rand::{SeedableRng, rngs::ChaCha12Rng};
use stakes::{
    command::{self, Form},
    history::Actor,
    rules::{self, Action, Blank, Campaign, Context, MoveKind, Name, Next, RuleSet},
    view::Audience::Gm,
};

use crate::{
    random_play::{self, RandomPlay},
    support::Table,
};

const STEPS: usize = 400;

/// Every action that a move can end in.
fn endings(next: Next) -> Vec<Action> {
    fn each<T: Clone>(blank: &Blank<T>, others: impl IntoIterator<Item = T>) -> Vec<Action> {
        let answers: Vec<T> = blank.options.iter().cloned().chain(others).collect();
        assert!(!answers.is_empty(), "nothing answers \"{}\"", blank.label);
        answers.into_iter().flat_map(|answer| endings(blank.fill(answer))).collect()
    }
    match next {
        Next::Action(action) => vec![action],
        Next::Pool => Vec::new(),
        Next::Part(blank) => each(&blank, []),
        Next::Who(blank) => each(&blank, []),
        Next::Choice(blank, _) => each(&blank, []),
        Next::Size(blank) => each(&blank, []),
        Next::Place(blank) => each(&blank, []),
        Next::Face(blank) => each(&blank, []),
        Next::Name(blank, _) => each(&blank, [Name::fixed("Something New")]),
        Next::Faces(blank, dice) => each(&blank, [None, Some(vec![2; dice.len()])]),
    }
}

/// Plays each on a copy of the campaign, and gives their kinds.
pub fn play_every_move(campaign: &Campaign, at: &str) -> Vec<MoveKind> {
    let (moves, mut dice) = (campaign.moves(), ChaCha12Rng::seed_from_u64(1));
    for action in moves.iter().flat_map(|it| endings(it.next.clone())) {
        let context = Context { dice: &mut dice, next_id: 1_000_000, played: 0 };
        if let Err(refusal) = rules::apply(campaign, action.clone(), context) {
            panic!("{action:?} was offered and refused: {refusal:?}; {at}");
        }
    }
    moves.iter().map(|it| it.kind).collect()
}

#[test]
fn no_move_that_is_offered_is_refused() {
    for (rules, seed) in random_play::seeds().flat_map(|seed| RuleSet::ALL.map(|it| (it, seed))) {
        let ((_table, mut session), mut gm) = (random_play::table(rules), RandomPlay::new(seed));
        let mut kinds = BTreeSet::new();
        for step in 0..STEPS {
            if gm.step(&session.view(Gm)).take(&mut session, Actor::Gm).is_ok() {
                let played =
                    play_every_move(session.campaign(), &format!("seed {seed}, step {step}"));
                kinds.extend(played.iter().map(|kind| format!("{kind:?}")));
            }
        }
        assert!(kinds.len() >= 5, "only {kinds:?} came up");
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
