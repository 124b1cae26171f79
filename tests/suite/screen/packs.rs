//! A game from a pack, on the GM's screen.

use crossterm::event::KeyCode;
use serde_json::json;

use super::Gm;
use crate::packs::table;

#[test]
fn making_follows_the_packs_steps_takes_an_invented_option_and_asks_who_plays() {
    let table = table(&[]);
    let mut gm = Gm::at(&table);
    gm.go(&["add someone", "a player's character"]).answer("Wyn").sees("Post:");
    gm.choose("something else").answer("Wrecker").answer("Lying").enter().enter();
    gm.sees("Home:").choose("Island").sees("Who plays Wyn?").answer("Sam").sees("§4 left");
    gm.has("/characters/0/features", json!(["Wrecker", "Island"]))
        .has("/characters/0/skills/Lying", 8)
        .has("/characters/0/player", "Sam");
    gm.back_out().go(&["add someone", "a random player's"]).answer("Jo");
    gm.has("/characters/1/player", "Jo").has("/characters/1/items/Lantern", "ok");
}

#[test]
fn a_packs_die_is_one_word_and_the_odds_say_how_often_it_bites() {
    let table = table(&["recruit Wyn: Keeper, Island", "ship Tern"]);
    let mut gm = Gm::at(&table);
    gm.roll_for("Wyn").says("rowing").lacks("bites").says("nerve").sees("Nerve bites 44%");
    gm.says("tern sail").holds(0, "Rowing d8 + Nerve d8 + Sail d6").answer("2 7 1");
    gm.sees("settling draws from Frights").go(&["Use an ability", "Steady Hand"]);
    gm.has("/characters/0/abilities/Steady Hand", 1).settle().sees("a drowned pilot");
}

#[test]
fn forgotten_help_is_picked_by_name() {
    let table = table(&["recruit Wyn: Keeper, Island", "recruit Ash: Runner, Island"]);
    let mut gm = Gm::at(&table);
    gm.roll_for("Wyn")
        .says("signals")
        .answer("2")
        .go(&["Correct a die", "Add forgotten", "Ash", "Rowing"])
        .answer("9")
        .has("/roll/total", 9);
    gm.has("/roll/sides/0/dice/1/name", "Rowing from Ash");
    gm.go(&["Correct a die", "Add forgotten", "Nerve"])
        .answer("1")
        .has("/roll/sides/0/dice/2/name", "Nerve");
}

#[test]
fn an_offer_becomes_the_goal_in_one_key_and_looking_again_is_on_the_same_screen() {
    let table = table(&["pc Wyn"]);
    let mut gm = Gm::at(&table);
    gm.roll_for("Wyn").answer("6").settle();
    gm.command("job = 1")
        .sees("no work to be found")
        .choose("Look again, for §1")
        .sees("§1: Wyn")
        .answer("5");
    gm.has("/characters/0/credits", 3).sees("It pays d6 credits each").press('2');
    gm.sees("Light the reef, for the harbour master").choose("jobs").sees("and d6 credits");
    gm.choose("The job is done")
        .answer("4")
        .has("/characters/0/credits", 7)
        .lacks("pays no credits");
    gm.command("goal Home")
        .go(&["jobs", "The job is done"])
        .sees("pays no credits")
        .choose("Pay another")
        .answer("2")
        .enter();
    gm.has("/characters/0/credits", 9);
}

#[test]
fn counters_go_up_and_down_where_they_are_shown() {
    let table = table(&["pc Wyn"]);
    let mut gm = Gm::at(&table);
    gm.sees("Oil 3/5").click("Rank 1").press('+').has("/characters/0/counters/Rank", 2);
    gm.key(KeyCode::Right).enter().choose("Show it").lacks("Marked 0 (secret)");
    gm.click("Oil 3/5").types("--").has("/counters/Oil", 1).types("--").sees("runs from 0 to 5");
    gm.under_space("Change or start a counter")
        .press('0')
        .answer("Storms")
        .answer("+2")
        .sees("Storms 2");
}

#[test]
fn a_packs_rules_reach_the_roll_screen_and_the_help_and_its_lack_of_money_everything() {
    let table = table(&[]);
    let packs = stakes::table::Packs::from_iter([crate::packs::fixture("thin-air")]);
    table.open().submit(packs.using().into(), stakes::campaign::history::Actor::Gm).unwrap();
    table.run(&["recruit Ada: Lead, High", "job = 3", "take 1", "luck the ice = 1"]);
    let mut gm = Gm::at(&table);
    gm.sees("Twist (secret)").sees("Hindrances (c), dice").lacks("redit").lacks("₡");
    gm.roll_for("Ada").says("ice").says("a long fall").sees("dies 50%").lacks("dangling");
    gm.answer("9").settle().press('?').press('\t').sees("Climbers have no money.");
    gm.press('/').types("is a disaster").sees("1 to 5 is a disaster").key(KeyCode::Esc);
    gm.press('/').types("pay").lacks("pay each of the team");
    for format in ["sheets", "markdown", "html"] {
        let export = table.stakes("export", &["--format", format]);
        let text = String::from_utf8(export.stdout).unwrap();
        assert!(text.contains("Ada") && !text.contains("redits") && !text.contains('₡'), "{text}");
    }
}
