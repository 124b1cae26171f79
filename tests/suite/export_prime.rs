//! The exports of a Cortex Prime game.

use stakes::{
    campaign::{
        history::Actor,
        view::Audience::{Gm, Players},
    },
    exchange::export::Format,
    games::cortex::Action,
    session::Session,
    table::{self, RuleSet::Cortex},
};

use crate::{
    export::{all, export},
    support::Table,
};

const EVENING: &str = "pc Ada
    add ada: Bold d10, Careful d6, Quick d8, Fighting d8, Boats d8, distinction Oathbound
    npc Duke
    add duke: Bold d8, Talk d8, distinction Proud
    reveal duke
    episode The Ford
    scene The Bank
    pool Flood: d8 d6
    secret pool Usurper: d10 d10
    set duke: bold, talk, proud = 3 3 2
    raise ada: bold, fighting, oathbound = 2 4 4
    answer duke: bold, talk, proud = 5 5 2
    answer ada: bold, fighting, oathbound = 3 6 6
    inflict duke: Hurt
    settle
    set ada: bold, fighting = 3 3
    raise duke: bold, talk = 4 4
    yield ada
    set flood = 2 2
    raise ada: bold, boats, oathbound = 2 3 3
    wear flood
    settle
    set usurper = 2 2
    raise ada: bold, boats, oathbound = 1 3 3
    hitch ada: usurper
    wear usurper
    settle
    set doom = 5 5
    raise ada: bold, boats, oathbound = 1 3 3
    hitch ada: doom
    inflict ada: Weary
    settle
    stress ada: Hurt d12
    stress ada: Hurt
    scene Camp
    rest";

fn played() -> (Table, Session) {
    let table = Table::empty(Cortex);
    let session = table.run(&EVENING.lines().map(str::trim).collect::<Vec<_>>());
    (table, session)
}

#[test]
fn a_prime_game_reads_as_a_story_and_lists_every_roll() {
    let (_table, session) = played();
    let [story, rolls] = [Format::Markdown, Format::Csv].map(|it| export(&session, it, Players));
    insta::assert_snapshot!(story + "\n" + &rolls);
}

#[test]
fn a_secret_pool_is_in_the_gm_s_copy_alone() {
    let (_table, session) = played();
    assert!(!all(&session, Players).contains("Usurper"));
    assert!(export(&session, Format::Markdown, Gm).contains("Usurper stands at"));
}

#[test]
fn the_page_says_what_a_trait_that_is_left_out_rolls() {
    let (_table, session) = played();
    let page = export(&session, Format::Html, Players);
    let others = |die| page.matches(&format!("any other</small> <b class=\"die\">{die}<")).count();
    // Ada has every approach, and two of the trades.
    assert_eq!((others("d6"), others("d4")), (0, 1));
}

#[test]
fn a_change_between_an_answer_and_its_dice_stays_with_its_roller() {
    let table = Table::empty(Cortex);
    let mut session = table.run(&[
        "pc Ada",
        "pc Ben",
        "set ben: d6 d6 d6 = 2 3 2",
        "raise ada: d10 d8 d8 = 6 4 5",
    ]);
    let ben = session.campaign().characters[1].id;
    session.submit(table::Action::from(Action::Answer(Some(ben))).into(), Actor::Gm).unwrap();
    for command in ["effect ada: d8", "raise ben: d6 d6 d6 = 4 4 2", "settle"] {
        session.run(command, Actor::Gm).unwrap();
    }
    let rolls = export(&session, Format::Csv, Gm);
    for row in ["Ben,set,,d6 d6 d6,2 3 2,", "Ada,raise,,d10 d8 d8,6 4 5,11,", "Ben,answer,"] {
        assert!(rolls.contains(row), "{row} in {rolls}");
    }
}
