//! Reverts of stress, trauma and pools, against the rules played again without what was reverted.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng, seq::IndexedRandom};
use serde_json::{Value, json};
use stakes::{
    campaign::{history::Actor, view::Audience::Gm},
    command::{self, Request},
    session::{Env, Error, Session},
    table::{self, Action, Campaign, Context, Name, RuleSet},
};

use crate::{random_play, storage::disks::Unsynced, support::Table};

const STEPS: usize = 40;
const SETTING: &str = "pc Ada\nstress ada: Hurt d10\npool Flood: d8 d8 d6";

/// Each list is about one thing, so that its changes meet often.
const CHANGES: [&[&str]; 3] = [
    &[
        "pool Flood: +d8",
        "pool Flood: -d6",
        "pool Flood: d8 d8 d6",
        "pool Flood: d8 d8",
        "set d6 = 3; raise ada: d8 d8 d8 = 2 2 2; wear flood; settle",
    ],
    &["pool Doom: +d8", "pool Doom: -d8", "pool Doom: -d6", "pool Doom: +d6", "session"],
    &[
        "stress ada: Hurt",
        "stress ada: Hurt d12",
        "remove ada: Hurt",
        "rest",
        "set ada: d6 = 3; raise gm: d8 d8 d8 = 2 2 2; inflict ada: Hurt; settle",
    ],
];

fn open(table: &Table) -> Session {
    let env = Env { disk: Arc::new(Unsynced), defers: true, ..table.env() };
    Session::open(table.folder.clone(), env).unwrap()
}

#[test]
fn a_revert_gives_what_play_without_the_entry_would_have_or_is_refused() {
    for changes in CHANGES {
        let counts = random_play::seeds().map(|seed| play(seed, changes));
        let (done, refused) = counts.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        assert!(done >= 5 && refused >= 5, "only {done} and {refused} of {changes:?}");
    }
}

#[test]
fn a_later_entry_that_changed_nothing_can_still_be_in_the_way() {
    for (commands, reason) in [
        (&["pool Flood: +d10", "pool Flood: -d6"][..], "has since changed Flood"),
        (&["pool Flood: +d10", "pool Flood: d10 d8 d8 d6"], "depends on it"),
        (&["pool Doom: +d8", "pool Doom: -d8", "session"], "depends on it"),
        (&["stress ada: Hurt", "stress ada: Hurt"], "depends on it"),
        (&["remove ada: Hurt", "rest"], "depends on it"),
    ] {
        let table = Table::from_script(Name::fixed("Test"), RuleSet::Cortex, SETTING);
        let mut session = open(&table);
        commands.iter().for_each(|it| drop(session.run(it, Actor::Gm).unwrap()));
        let last = session.entry();
        let refusal = session.run(&format!("revert {}", last - 1), Actor::Gm).unwrap_err();
        let refusal = refusal.to_string();
        assert!(
            refusal.contains(&format!("Entry {last} ")) && refusal.contains(reason),
            "{refusal}"
        );
    }
}

/// Gives how many reverts were done, and how many refused.
fn play(seed: u64, changes: &[&str]) -> (usize, usize) {
    let table = Table::from_script(Name::fixed("Test"), RuleSet::Cortex, SETTING);
    let (mut session, rng) = (open(&table), &mut ChaCha12Rng::seed_from_u64(seed));
    let (start, view) = (session.campaign().clone(), session.view(Gm));
    let action = |text| match command::parse(text, &view) {
        Ok(Request::Act(action)) => *action,
        other => panic!("{text}: {other:?}"),
    };
    // Each action with whether it stands, and each entry with the action that it is about.
    let (mut actions, mut entries) = (Vec::<(Action, bool)>::new(), Vec::<(u64, usize)>::new());
    let (mut counts, mut played) = ((0, 0), Vec::new());
    for _ in 0..STEPS {
        let recent = &entries[entries.len().saturating_sub(4)..];
        let (words, place) = match recent.choose(rng).filter(|_| rng.random_bool(0.5)) {
            Some(&(entry, place)) => match session.run(&format!("revert {entry}"), Actor::Gm) {
                Ok(_) => {
                    actions[place].1 ^= true;
                    counts.0 += 1;
                    (format!("revert {entry}"), place)
                }
                Err(Error::Refused { .. }) => {
                    counts.1 += 1;
                    continue;
                }
                Err(error) => panic!("{error}"),
            },
            None => {
                let text = *changes.choose(rng).unwrap();
                let (all, before) = (text.split("; ").map(action).collect(), session.entry());
                let change = Action::All(all);
                if session.submit(change.clone().into(), Actor::Gm).is_err()
                    || session.entry() == before
                {
                    continue;
                }
                actions.push((change, true));
                (text.to_owned(), actions.len() - 1)
            }
        };
        entries.push((session.entry(), place));
        played.push(format!("{}: {words}", session.entry()));
        let standing = actions.iter().filter(|it| it.1).map(|it| it.0.clone());
        let expected = replayed(&start, standing).map(|it| harm_and_pools(&it));
        assert_eq!(Some(harm_and_pools(session.campaign())), expected, "seed {seed}: {played:#?}");
    }
    counts
}

/// `None` if the rules refuse one of them.
fn replayed(start: &Campaign, mut actions: impl Iterator<Item = Action>) -> Option<Campaign> {
    let dice = &mut ChaCha12Rng::seed_from_u64(0);
    actions.try_fold(start.clone(), |campaign, action| {
        let context = Context { dice, next_id: 1_000_000, played: 0 };
        table::apply(&campaign, action, context).ok().map(|done| done.campaign)
    })
}

fn harm_and_pools(campaign: &Campaign) -> Value {
    let (ada, table) = (&campaign.characters[0], campaign.game.cortex().unwrap());
    let harms = ada.cortex().unwrap().standing.complications.iter();
    let harms: serde_json::Map<_, _> =
        harms.map(|it| (it.name.to_string(), json!(it.die))).collect();
    json!([ada.profile.status, harms, table.pools])
}
