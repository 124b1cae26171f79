//! Firefly from a seat, beside the GM's screen.

use serde_json::json;
use stakes::table::RuleSet::Firefly;

use super::sample;

#[test]
fn the_gm_sets_the_stakes_for_the_dice_that_a_player_picks_up() {
    let (_table, mut gm) = sample(Firefly);
    let mut marit = gm.seat("Marit");
    marit.ticks(&mut gm, &["Social", "Influence"]);
    gm.sees("Marit picks up: Social d10, Influence d10 (r1)").types("r1");
    marit.ticks(&mut gm, &["Captain on Credit", "Captain on Credit"]);
    gm.sees("Captain on Credit (+1 point) d4").says("hard").sees("Enter set the stakes").enter();
    assert_eq!(marit.hand(&mut gm)["pool"]["odds"][0]["label"], "win");
    assert!(marit.attempt(&mut gm, &["Real dice", "9 8 7"])["refused"].is_string());
    marit.does(&mut gm, &["Real dice", "9 8 2"]);
    gm.has("/roll/total", 17).lacks("picks up").enter().sees("(real dice)");
    assert_eq!(marit.hand(&mut gm)["sheet"]["purse"]["amount"], 2);
}

#[test]
fn a_player_who_is_ready_rolls_their_own_faces_on_the_gms_enter() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    gm.command("fight greaves").command("turn greaves");
    teo.ticks(&mut gm, &["Physical", "Fight"]);
    assert!(teo.attempt(&mut gm, &["Real dice", "11 3"])["refused"].is_string());
    teo.does(&mut gm, &["Real dice", "10 3"]);
    gm.sees("Teo is ready").roll_for("Factor").says("physical shoot teo");
    gm.holds(1, "Physical d10=10 + Fight d10=3")
        .enter()
        .has("/roll/stakes", 13)
        .enter()
        .sees("(real dice)");
}

#[test]
fn the_gm_can_roll_for_a_seated_player_and_undo_what_they_did() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    teo.ticks(&mut gm, &["Physical", "Fight"]);
    gm.roll_for("Teo").says("pit hammer hard").enter().enter().says("teo").enter();
    assert!(gm.driver.app.view.roll.as_ref().unwrap().has_verdict);
    assert!(teo.hand(&mut gm)["pool"].is_null());
    teo.does(&mut gm, &["Make an asset", "Crowbar"]);
    gm.press('u').sees("came from a seat").sees("Crowbar");
    gm.press('u').sees("Undid Teo Vance's own move");
    assert!(!teo.hand(&mut gm)["sheet"].to_string().contains("Crowbar"));
}

#[test]
fn only_a_helper_lends_their_die_and_the_odds_follow_the_house_rule() {
    let (_table, mut gm) = sample(Firefly);
    let (mut teo, mut wen) = (gm.seat("Teo"), gm.seat("Wen"));
    assert!(!wen.is_offered(&mut gm, "Lend"));
    teo.ticks(&mut gm, &["Physical"]);
    wen.does(&mut gm, &["Lend Teo", "Fly"]).does(&mut gm, &["Lend Teo", "Fix"]);
    assert_eq!(teo.hand(&mut gm)["pool"]["summary"], "Physical d10, Fix from Wen d8");
    assert!(teo.hand(&mut gm)["pool"]["odds"].is_array());
    gm.command("rule players-see-odds: no");
    assert!(!teo.view(&mut gm).to_string().contains('%'));
}

#[test]
fn several_players_make_their_own_choices_on_one_roll() {
    let (_table, mut gm) = sample(Firefly);
    let (mut marit, mut teo, mut wen) = (gm.seat("Marit"), gm.seat("Teo"), gm.seat("Wen"));
    for command in ["pp marit: 5", "grant marit: d6", "complication wen: Dazed", "fight greaves"] {
        gm.command(command);
    }
    gm.command("set greaves: d12, d12, d6 = 12 12 1");
    marit.ticks(&mut gm, &["Physical", "Shoot", "Pistols"]).does(&mut gm, &["Real dice", "2 3 4"]);
    assert!(!teo.is_offered(&mut gm, "Marit") && !teo.is_offered(&mut gm, "Pass"));
    // Wen's page was drawn before any of Marit's choices, and her move has not gone.
    let mut opportunity = wen.request(&mut gm, "Buy an opportunity");
    marit.does(&mut gm, &["Marit keeps"]).does(&mut gm, &["Marit rolls hero", "d6", "2"]);
    let reply = marit.attempt(&mut gm, &["Marit uses", "Say It Again"]);
    let die = reply["question"]["choices"][0][1].as_str().unwrap().to_owned();
    marit.does(&mut gm, &["Marit uses", "Say It Again", &die, "5"]);
    gm.has("/roll/total", 14);
    let harm = wen.ask(&mut gm, &opportunity)["question"]["choices"][0].take();
    opportunity["take"]["answers"] = json!([{ "pick": [harm[0], harm[1]] }]);
    assert!(wen.ask(&mut gm, &opportunity)["done"].is_string());
    marit.does(&mut gm, &["Marit stays in", "Winged"]).does(&mut gm, &["Pass the turn", "Teo"]);
    assert_eq!(marit.hand(&mut gm)["sheet"]["purse"]["amount"], 1);
    assert!(teo.is_offered(&mut gm, "Pass") && !wen.hand(&mut gm).to_string().contains("Dazed"));
}

#[test]
fn a_player_spends_an_episode_on_an_advance() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    assert!(!teo.is_offered(&mut gm, "Advance"));
    gm.command("episode Two");
    teo.does(&mut gm, &["Advance", "a new specialty", "Rigging", "Labor"]);
    assert!(teo.hand(&mut gm)["sheet"].to_string().contains("Rigging"));
}

#[test]
fn once_a_foe_has_had_its_roll_a_players_dice_are_for_their_own_turn() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    gm.command("fight greaves").command("set wen: mental = 6").command("raise greaves: mental = 2");
    gm.command("low").command("settle");
    teo.ticks(&mut gm, &["Physical", "Fight"]);
    gm.types("r2").holds(0, "Physical d10 + Fight d10");
}

#[test]
fn a_die_that_the_gm_adds_stays_and_is_rolled_beside_the_players_faces() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    teo.ticks(&mut gm, &["Physical"]);
    gm.types("r2").says("hard pit hammer");
    teo.ticks(&mut gm, &["Fight"]).does(&mut gm, &["Real dice", "8 7"]);
    gm.holds(0, "Physical d10=8 + Fight d10=7 + Pit Hammer d8").enter();
    gm.sees("8 Physical d10").sees("7 Fight d10").sees("Pit Hammer d8");
}

#[test]
fn stakes_on_a_players_turn_are_theirs_while_they_have_dice_in_hand() {
    let (_table, mut gm) = sample(Firefly);
    let (mut marit, mut teo) = (gm.seat("Marit"), gm.seat("Teo"));
    gm.command("fight greaves").command("turn marit");
    marit.ticks(&mut gm, &["Social", "Influence"]);
    teo.ticks(&mut gm, &["Physical", "Fight"]);
    gm.command("set hard = 3");
    teo.does(&mut gm, &["Roll"]);
    marit.does(&mut gm, &["Real dice", "9 8"]);
    gm.has("/roll/total", 17).has("/turn/current", "Marit Oyelaran");
}

#[test]
fn an_opponent_in_a_trigger_is_no_crewmate() {
    let (_table, mut gm) = sample(Firefly);
    gm.command(
        "define marit: Needle (as written) Spend 1 PP to step up an opponent's Complication.",
    );
    gm.command("complication teo: Sore").command("complication greaves: Cross");
    let reply = gm.seat("Marit").attempt(&mut gm, &["Use a trigger", "Needle"]).to_string();
    assert!(reply.contains("Greaves") && !reply.contains("Teo"), "{reply}");
}

#[test]
fn a_trigger_that_cannot_be_paid_for_is_refused_with_no_advice_for_the_gm() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    gm.command("define teo: Big Swing (as written) Spend 1 PP to step up Fight for a roll.");
    teo.ticks(&mut gm, &["Physical", "Fight", "Big Swing"]);
    gm.command("pp teo: 0");
    let reply = teo.attempt(&mut gm, &["Roll"]);
    assert!(reply["refused"].as_str().unwrap().ends_with("too few; ask the GM"), "{reply}");
    gm.lacks("is ready").command("pp teo: 1");
    assert_eq!(teo.does(&mut gm, &["Roll"]).hand(&mut gm)["pool"]["ready"], true);
}

#[test]
fn the_last_turn_of_a_round_looks_the_same_with_a_hidden_foe_still_to_act() {
    let offers = ["fight greaves, lark", "fight greaves"].map(|fight| {
        let (_table, mut gm) = sample(Firefly);
        let mut teo = gm.seat("Teo");
        gm.command(fight);
        for who in ["greaves", "marit", "wen", "teo"] {
            gm.command(&format!("turn {who}"));
        }
        teo.does(&mut gm, &["Pass the turn", "Sabine"]);
        let mut sabine = gm.seat("Sabine");
        assert!(!sabine.is_offered(&mut gm, "Pass"));
        sabine.offers(&mut gm)
    });
    assert_eq!(offers[0], offers[1]);
}

#[test]
fn a_die_that_is_taken_back_leaves_the_gms_roll_screen_and_the_typed_faces_stay() {
    let (_table, mut gm) = sample(Firefly);
    let (mut teo, mut wen) = (gm.seat("Teo"), gm.seat("Wen"));
    teo.ticks(&mut gm, &["Physical"]);
    wen.does(&mut gm, &["Lend Teo", "Fly"]);
    teo.does(&mut gm, &["Real dice", "7 12"]);
    gm.types("r2").says("hard").sees("d12=12");
    wen.does(&mut gm, &["Take it back"]);
    gm.holds(0, "Physical d10=7");
    assert!(teo.is_offered(&mut gm, "Roll my 7") && !wen.is_offered(&mut gm, "Take it back"));
}
