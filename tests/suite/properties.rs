//! What holds whatever is played, over seeded random play in each game.

use std::collections::BTreeSet;

use rand::RngExt;
use stakes::{
    campaign::{
        history::Actor,
        view::Audience::{Gm, Players},
    },
    command,
    session::{self, Error},
    table::{Campaign, RuleSet},
};

use crate::{
    random_play::{self, RandomPlay},
    reading, scripts, vocabulary,
};

const STEPS: usize = 160;

#[test]
fn firefly_play_can_be_undone_redone_and_reopened() {
    random_play::seeds().for_each(|seed| play(RuleSet::Firefly, seed));
}

#[test]
fn xx24_play_can_be_undone_redone_and_reopened() {
    random_play::seeds().for_each(|seed| play(RuleSet::Xx24, seed));
}

fn play(rules: RuleSet, seed: u64) {
    let ((table, mut session), mut gm) = (random_play::table(rules), RandomPlay::new(seed));
    let start = session.campaign().clone();
    let (mut accepted, mut settled, mut verbs) = (0, 0, BTreeSet::new());
    for step in 0..STEPS {
        let (before, entry) = (session.campaign().clone(), session.entry());
        let next = gm.step(&session.view(Gm));
        let at = format!("seed {seed}, step {step}: {}", next.words);
        let done = match next.take(&mut session, Actor::Gm) {
            Ok(done) => done,
            Err(Error::Refused { message, .. }) => {
                let message = message.to_string();
                assert!(
                    (session.campaign(), session.entry()) == (&before, entry),
                    "a refusal changed something; {at}"
                );
                assert!(
                    !message.contains('\n')
                        && vocabulary::foreign_words(&message, rules).is_empty(),
                    "{message}"
                );
                continue;
            }
            Err(error) => panic!("{error}; {at}"),
        };
        accepted += 1;
        settled += done.events.iter().filter(|event| event.settles_a_roll()).count();
        verbs.extend(next.words.split(' ').next().map(str::to_owned));
        let after = session.campaign().clone();
        assert_eq!(after.validate(), Ok(()), "{at}");
        if !done.events.is_empty() && gm.chance(0.3) {
            session.run("undo", Actor::Gm).unwrap();
            assert_eq!(*session.campaign(), with_subjects_of(&after, &before), "undo; {at}");
            session.run("redo", Actor::Gm).unwrap();
            assert_eq!(*session.campaign(), with_subjects_of(&before, &after), "redo; {at}");
        }
        let after = session.campaign().clone();
        if gm.chance(0.03) {
            assert_eq!(table.open().campaign(), &after, "reopened; {at}");
        }
        table.wait(7);
    }
    assert!(
        accepted > STEPS / 2 && settled >= 4 && verbs.len() >= 20,
        "{accepted} accepted, {settled} settled, {verbs:?}"
    );
    assert_eq!(session::check(&table.folder).unwrap(), [""; 0]);
    assert_eq!(reading::json(&table.open(), Gm), reading::json(&session, Gm));
    assert_eq!(vocabulary::foreign_words(&reading::text(&session, Gm), rules), [""; 0]);
    // The test's pack was added before the start, and undo would go on to take that back.
    let is_back = |now: &Campaign| *now == with_subjects_of(now, &start);
    while !is_back(session.campaign()) && session.run("undo", Actor::Gm).is_ok() {}
    assert!(is_back(session.campaign()), "seed {seed}, undone to the start");
}

/// No undo or redo takes a subject off the safety lists.
fn with_subjects_of(other: &Campaign, campaign: &Campaign) -> Campaign {
    let mut campaign = campaign.clone();
    campaign.safety.keep_subjects_of(&other.safety);
    campaign
}

#[test]
fn the_parser_and_completion_survive_mangled_commands() {
    let pieces = [
        ":",
        ",",
        "=",
        "(",
        ")",
        "\"",
        "\"\"",
        " ",
        "\u{a0}",
        "\n",
        "é",
        "İ",
        "🐺",
        "\u{301}",
        "\x1b[",
        " from ",
        " against ",
        " d4",
        " up",
        " x",
        "-",
        "#",
        "0",
        "99999999999999999999",
        "gm",
        "secret ",
        " total ",
        " to ",
        " using ",
    ];
    for rules in [RuleSet::Firefly, RuleSet::Xx24] {
        let ((_table, session), mut gm) = (random_play::table(rules), RandomPlay::new(3));
        let views = [session.view(Gm), session.view(Players)];
        let mut refused = 0;
        let commands = scripts::commands(rules);
        for round in 0..800 {
            let mut text: Vec<String> = gm.one_of(&commands).chars().map(String::from).collect();
            for _ in 0..gm.rng.random_range(1..4) {
                let from = gm.rng.random_range(0..=text.len());
                let to = if gm.chance(0.2) { text.len() } else { from };
                text.splice(from..to, [gm.one_of(&pieces).to_owned()]);
            }
            let (text, view) = (text.concat(), &views[round % 2]);
            command::complete(&text, view);
            if let Err(error) = command::parse(&text, view) {
                assert!(
                    !error.0.is_empty() && !error.0.contains(char::is_control),
                    "{text:?}: {error:?}"
                );
                refused += 1;
            }
        }
        assert!((200..790).contains(&refused), "{refused} refused");
    }
}
