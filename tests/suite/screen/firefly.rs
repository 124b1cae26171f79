//! Rolls and fights. In the sample, characters 0 to 3 are Marit, Teo, Wen and Sabine, and 5 is Greaves.

use serde_json::{Value::Null, json};
use stakes::{rules::RuleSet::Firefly, runtime::driver::Leave};

use super::{Gm, sample};

#[test]
fn a_crew_roll_takes_eight_keys_and_a_point_two() {
    let (_table, mut gm) = sample(Firefly);
    gm.snapshot("at_rest").press("r13\nsiC").snapshot("builder").press("\n");
    gm.sees("Marit Oyelaran raises").sees("Enter settle");
    assert!(gm.driver.app.view.roll.as_ref().unwrap().has_verdict());
    gm.press("g3").has("/characters/2/plot_points", 2);
}

#[test]
fn four_crew_fight_a_boss_and_a_mob_to_the_end() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("f\n").has(
        "/turn/waiting",
        json!([
            "Marit Oyelaran",
            "Teo Vance",
            "Wen Ashgrove",
            "Sabine Roux",
            "Factor Greaves",
            "Yard Hand"
        ]),
    );

    // Greaves shoots at Marit, who loses with a jinx, and stays in.
    gm.press("r51pv5 1\nph7 4\n").has("/turn/current", "Factor Greaves").snapshot("fight");
    gm.sees("Marit Oyelaran would be Taken Out")
        .press("xJammed Pistol\n")
        .has("/characters/0/plot_points", 2);
    gm.press("sGrazed\n\n")
        .has("/characters/0/complications", json!({"Jammed Pistol": 6, "Grazed": 8}));

    // The mob rolls together, and the GM picks who falls.
    gm.press("r2yard\n")
        .sees("Yard Hand d6, Yard Hand 2 d6, Yard Hand 3 d6")
        .press("3 2 2\npf9 8\n");
    gm.press("w2\n")
        .has("/characters/8/status", "taken_out")
        .has("/characters/1/hero_dice", json!([6]));
    gm.press("r3yard\n3 2\npf4 3\n").press("w1\n").press("r4yard\n2\npf5 4\n\n");
    gm.has("/turn/waiting", json!(["Marit Oyelaran"])).press("t").sees("Who goes next?").press("1");

    // Teo opens the next round, and needs his hero die.
    gm.press("t")
        .sees("Who opens the round?")
        .press("2r\n6")
        .sees("Physical d8, Shoot d8")
        .press("f6 5\n");
    gm.sees("Physical d10, Fight d10")
        .press("5 4\n")
        .sees("h Teo rolls hero d6: 67% wins")
        .press("h5\n");
    gm.sees("Teo Vance wins by 3").press("\n").has("/characters/5/status", "taken_out");
    gm.press("fe").has("/turn", Null).snapshot("after_the_fight");
}

#[test]
fn quitting_in_the_middle_of_a_roll_loses_nothing_and_undo_still_reaches_back() {
    let (table, mut gm) = sample(Firefly);
    let before = gm.press("+r133\nsiC6 5 4\n").screen();
    assert_eq!(gm.press("q").left, Some(Leave::Quit));
    let mut gm = Gm::at(&table);
    assert_eq!(gm.screen(), before);
    gm.press("e")
        .sees("Marit Oyelaran raises 15")
        .press("uuu")
        .sees("Undid: The GM sets the stakes at 3");
    gm.press("U").sees("Redid: The GM sets").press("\n").sees("Who raises?");
}

#[test]
fn the_builder_offers_helpers_ships_complications_and_changes() {
    let (_table, mut gm) = sample(Firefly);
    gm.press(":complication greaves: Winded d8\nr36ph4 4\n").sees("Against").sees("Winded d8");
    gm.sees("Rigged Scales d8 (secret)");
    gm.press("my+")
        .sees("Mental d10, Fly d12")
        .press("--")
        .sees("Fly d10")
        .press("*")
        .sees("Fly 2d10")
        .press(".");
    gm.sees("no dice yet")
        .press("mWW")
        .sees("Washed-out Cadet d4 +1 point")
        .press("W")
        .lacks("+1 point");
    let key_of = |gm: &mut Gm, label: &str| {
        gm.screen().split_once(&format!(" {label}")).map(|(left, _)| left.chars().last().unwrap())
    };
    gm.size = (140, 40);
    for (label, pick) in [
        ("Teo Vance…", "fight\n"),
        ("Teo Vance…", "labor\n"),
        ("Patient Margin…", "engines\n"),
        ("Winded d8", ""),
    ] {
        let key = key_of(&mut gm, label).unwrap();
        gm.press(&format!("{key}{pick}"));
    }
    gm.sees("Patient Margin: Engines d8, Winded d8, Teo Vance: Labor d8")
        .press("2 3 4\n")
        .has("/roll/total", 7);
}

#[test]
fn odds_follow_every_key_in_the_builder_and_at_the_prompt() {
    let (_table, mut gm) = sample(Firefly);
    // Two d10s beat 8 in 70 of 100 ways: a 1 with a 9 or a 10 is 4 of them, and no 1 with 9 or more in all is 66.
    gm.press("r138\ns")
        .sees("wins 20%")
        .press("i")
        .sees("wins 70%")
        .sees("distinction d8")
        .sees("helper d8");
    gm.size = (140, 40);
    gm.sees("8▲")
        .press("⎋:raise marit: social")
        .sees("wins 20%")
        .press(", influence, zz")
        .sees("wins 70%");
}

#[test]
fn a_called_total_is_asked_for_more_only_when_a_rule_needs_it() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("r16pf")
        .press("S9\n")
        .press("siC7!")
        .sees("a total, with 1 jinx")
        .press("\n!1")
        .has("/roll/total", 7);
    gm.press("sBruised\n").sees("Which of Factor Greaves's dice rolled highest?").press("8\n");
    gm.has("/characters/0/complications/Bruised", 8).lacks("Esc back");

    gm.press("\ng1r135\n8\ne")
        .sees("highest die that is not yet counted")
        .press("3\n")
        .has("/roll/total", 11);
}

#[test]
fn in_a_fight_enter_acts_against_a_foe() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("r1\n")
        .sees("The GM sets the stakes")
        .press("⎋:fight yard hand\nr1\n")
        .sees("Yard Hand sets the stakes");
}

#[test]
fn a_form_offers_only_those_for_whom_it_can_be_finished() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("R").sees("Nobody has any complication for that");
    gm.press(":complication sabine: Winded d10\nR")
        .sees("Sabine Roux, Winded")
        .sees("the usual: challenging");
    gm.press("\n8 5\n:raise wen: mental, treat = 1 2\n")
        .sees("Winded would step up to d12, for 1 jinx");
    gm.press(":retype wen = 2 2\n")
        .sees("Winded would step back to d8")
        .press("\nR\n")
        .sees("tried this scene");
}

#[test]
fn the_same_letters_give_the_same_pool_whatever_was_rolled_last() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("r133\nsiC4 4 4\n\nr133\n")
        .sees("last pool: Social d10, Influence d10, Captain on Credit d8");
    gm.sees("C at d4").press("si").sees("Oyelaran Social d10, Influence d10").lacks("d10, Captain");
}

#[test]
fn a_fight_with_nobody_ticked_is_against_the_one_under_the_cursor() {
    let (_table, mut gm) = sample(Firefly);
    gm.press(":scene Elsewhere\nf\n").sees("A fight breaks out with Factor Greaves");
}

#[test]
fn a_crowded_table_keeps_names_apart_and_the_rollers_points_in_sight() {
    let (table, _) = sample(Firefly);
    let long = |end| format!("pc Maximiliana Wolfeschlegelstein of Nether Wallop the {end}");
    table.run(&[
        "pc Ada",
        "pc Bo",
        &long("Elder"),
        &long("Younger"),
        "pp younger: 7",
        "set d6 = 3",
    ]);
    let mut gm = Gm::at(&table);
    gm.press("\n").sees("…the Elder").sees("…the Younger").press("⎋");
    gm.press(":raise younger: marit's social = 4\n").has("/roll/total", 4).sees("Younger ● 7");
}

#[test]
fn advancement_shows_the_balance_and_what_one_episode_buys() {
    let (_table, mut gm) = sample(Firefly);
    gm.press(":episode Two\nimt").sees("has 1 episode to spend").press("pKnives\n\n");
    gm.has("/characters/0/specialties/Knives", 6);
}

#[test]
fn keeping_a_die_says_what_it_would_change() {
    for (faces, offer) in [
        ("3 2 2", "7, still loses"),
        ("4 4 2", "10, wins"),
        ("5 4 2", "11, still wins"),
        ("6 5 2", "13, extraordinary"),
    ] {
        let (_table, mut gm) = sample(Firefly);
        gm.press(&format!("r138\nsiC{faces}\n")).sees(&format!("Marit keeps the 2: {offer}"));
    }
}

#[test]
fn a_botch_asks_for_its_consequence() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("r134\nsi1 1\n").sees("A botch!").press("Humiliated\n\n");
    gm.has("/characters/0/status", "taken_out").has("/characters/0/complications/Humiliated", 8);
}

#[test]
fn triggers_are_offered_before_and_after_the_dice_and_undone_as_one() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("r234\npfR")
        .sees("Fight 2d10")
        .press("2 3 4\n")
        .has("/characters/1/complications/Seeing Red", 6);
    gm.press("u")
        .has("/characters/1/complications", json!({}))
        .press("\n1si2 3\ny")
        .sees("Say It Again");
    gm.press("say\n1").press("9\n").has("/roll/total", 12).has("/characters/0/plot_points", 0);
}

#[test]
fn bad_input_says_why_keeps_what_was_typed_and_changes_nothing() {
    let (_table, mut gm) = sample(Firefly);
    let entry = gm.entry();
    gm.press("r139\n").sees("d8 has no 9").sees("Real dice: 9").press("⎋");
    gm.press(":pp yard: +1\n").sees("fits Yard Hand").sees(": pp yard: +1").press("⎋");
    gm.press(":jinks\n")
        .sees("did you mean `jinx`?")
        .press("⎋e")
        .sees("No roll is open")
        .press("Z")
        .sees("Z does nothing here");
    assert_eq!(gm.entry(), entry);
}

#[test]
fn the_prompt_completes_and_remembers() {
    let (_table, mut gm) = sample(Firefly);
    gm.press(":rai\t")
        .sees(": raise")
        .press("⎋:se\t")
        .press("gre\tphy\t, owns\t = 4 4\n")
        .has("/roll/stakes", 8);
    gm.press(":↑")
        .sees(": set Factor Greaves: Physical, Owns the Scales = 4 4")
        .press("↑")
        .sees(": raise");
    assert_eq!(gm.press("^u").press("q\n").left, Some(Leave::Quit));
}
