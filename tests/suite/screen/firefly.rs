//! Rolls and fights. In the sample, characters 0 to 3 are Marit, Teo, Wen and Sabine, and 5 is
//! Greaves.

use crossterm::event::KeyCode::{Backspace, Down, Tab, Up};
use serde_json::{Value::Null, json};
use stakes::{cli::runtime::driver::Leave, table::RuleSet::Firefly};

use super::{Gm, sample};

const TALKING: &str = "social influence captain on credit";

#[test]
fn a_roll_is_one_screen_with_both_sides_the_odds_and_everyones_points() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("complication teo: Limp").snapshot("at_rest");
    gm.roll_for("Marit").says(TALKING).says("hard").sees("give the GM a scene trait");
    gm.says("rising dust").lacks("give the GM a scene trait").snapshot("builder");
    gm.sees("Marit wins").sees("Marit Oyelaran ●").sees("GM ●●●●");
    gm.enter().sees("Enter settle").sees("Limp d6");
    gm.go(&["give a plot point", "Wen"]).has("/characters/2/plot_points", 2);
}

#[test]
fn four_crew_fight_a_boss_and_a_mob_to_the_end() {
    let (_table, mut gm) = sample(Firefly);
    gm.choose("start a fight").enter().has("/turn/waiting/5", "Yard Hand");

    // Greaves shoots at Marit, who loses with a jinx, and stays in.
    gm.roll_for("Factor").says("physical shoot marit physical move");
    gm.real_dice("7 4", "5 1").has("/turn/current", "Factor Greaves").snapshot("fight");
    gm.sees("Marit Oyelaran would be Taken").choose("Buy Marit's jinx").answer("Jammed Pistol");
    gm.has("/characters/0/plot_points", 2);
    gm.choose("Marit stays in").answer("Grazed").settle();
    gm.has("/characters/0/complications", json!({"Jammed Pistol": 6, "Grazed": 8}));

    // The mob rolls together, and the GM picks who falls.
    gm.roll_for("Teo").says("physical fight yard hand").real_dice("9 8", "3 2 2");
    gm.go(&["Pick who falls", "Yard Hand 2"]).settle();
    gm.has("/characters/8/status", "taken_out").has("/characters/1/hero_dice", json!([6]));
    for (who, faces) in [("Wen", "3 2"), ("Sabine", "2")] {
        gm.roll_for(who).says("physical fight yard hand").real_dice("4 3", faces).settle();
    }
    gm.has("/turn/waiting", json!(["Marit Oyelaran"]));
    gm.go(&["start a fight, pass the turn", "Pass the turn", "Marit"]);

    // Teo opens the next round, and needs his hero die.
    gm.roll_for("Teo").says("physical fight factor physical fight").real_dice("5 4", "6 5");
    gm.sees("hero d6: 67% to win").choose("Teo rolls hero").answer("5");
    gm.sees("wins by 3").settle().has("/characters/5/status", "taken_out");
    gm.go(&["start a fight", "End"]).has("/turn", Null).snapshot("after_the_fight");
}

#[test]
fn either_side_is_the_programs_dice_faces_or_a_called_total() {
    for (own, total) in [("", None), ("6 5 4", Some(11)), ("13", Some(13))] {
        for (others, stakes) in [("", None), ("3 2", Some(5)), ("9", Some(9))] {
            let (_table, mut gm) = sample(Firefly);
            gm.roll_for("Marit").says(TALKING).says("hard stacked").real_dice(own, others);
            gm.sees("Enter settle");
            total.map(|total| gm.has("/roll/total", total));
            stakes.map(|stakes| gm.has("/roll/stakes", stakes));
        }
    }
}

#[test]
fn faces_go_to_the_dice_in_the_order_that_they_were_ticked() {
    let (_table, mut gm) = sample(Firefly);
    gm.roll_for("Marit").says("influence physical hard").types("9 2");
    gm.sees("Influence d10=9 + Physical d6=2").enter().sees("9 Influence d10 + 2 Physical d6");
}

#[test]
fn quitting_in_the_middle_of_a_roll_loses_nothing_and_undo_still_reaches_back() {
    let (table, mut gm) = sample(Firefly);
    let before = gm.roll_for("Marit").says(TALKING).says("hard").real_dice("6 5 4", "3").screen();
    assert_eq!(gm.choose("quit").left, Some(Leave::Quit));
    let mut gm = Gm::at(&table);
    assert_eq!(gm.screen(), before);
    gm.go(&["Correct a die", "Marit keeps"]).has("/roll/total", 15);
    gm.go(&["undo", "undo"]).has("/roll", Null).choose("redo").has("/roll/total", 11);
}

#[test]
fn the_roll_screen_offers_helpers_the_ship_complications_and_changes() {
    let (_table, mut gm) = sample(Firefly);
    gm.size = (140, 40);
    gm.command("complication greaves: Winded d8").roll_for("Wen").sees("Rigged Scales d8");
    gm.says("mental fly back").holds(0, "Mental d10 + Fly d10");
    gm.says("double").holds(0, "Mental d10 + Fly d10 + Fly d10");
    (0..4).for_each(|_| _ = gm.key(Backspace));
    gm.holds(0, "").says("mental washed d4").sees("Washed-out Cadet (+1 point) d4");
    gm.key(Backspace).lacks("+1 point").key(Backspace);
    gm.says("engines winded teo labor factor");
    gm.holds(0, "Mental d10 + Engines d8 + Winded d8 + Labor from Teo d8");
    gm.real_dice("2 3 4 2", "5").has("/roll/total", 7);
}

#[test]
fn a_difficulty_is_offered_beside_a_mob_and_a_minor_character() {
    for foe in ["Yard Hand", "Deputy"] {
        let (_table, mut gm) = sample(Firefly);
        gm.roll_for("Teo")
            .says(&format!("physical {foe} really hard"))
            .enter()
            .sees("really hard d10");
    }
}

#[test]
fn odds_follow_every_key_on_the_roll_screen_and_at_the_prompt() {
    let (_table, mut gm) = sample(Firefly);
    // Two d10s beat 8 in 70 of 100 ways: a 1 with a 9 or a 10 is 4 of them, and no 1 with 9 or more
    // in all is 66.
    gm.command("set hard = 8").roll_for("Marit").types("soc").sees("wins 20%");
    gm.types(" infl").sees("wins 70%");
    gm.back_out().choose("type a command").types("raise marit: social").sees("wins 20%");
    gm.types(", influence, zz").sees("wins 70%");
}

#[test]
fn a_called_total_is_asked_for_more_only_when_a_rule_needs_it() {
    let (_table, mut gm) = sample(Firefly);
    gm.roll_for("Marit").says("physical shoot 7 jinx factor 9").enter().has("/roll/total", 7);
    gm.go(&["Make it high stakes", "Marit", "Marit stays in"]).answer("Bruised");
    gm.sees("Other side's highest die").choose("d8");
    gm.has("/characters/0/complications/Bruised", 8).lacks("Esc back").settle();

    gm.go(&["give a plot point", "Marit"]).roll_for("Marit").says(TALKING).real_dice("8", "9");
    gm.choose("Marit keeps").answer("3").has("/roll/total", 11);
}

#[test]
fn a_recovery_is_one_screen_and_says_what_would_come_of_it() {
    let (_table, mut gm) = sample(Firefly);
    gm.under_space("Roll to recover").sees("There is no complication for that").back_out();
    gm.command("complication sabine: Winded d10").under_space("Roll to recover").says("wen");
    gm.holds(1, "Winded d10 + challenging d6").says("mental treat").real_dice("1 2", "8 5");
    gm.sees("Winded would step up to d12, for 1 jinx");
    gm.command("retype wen = 2 2").sees("Winded would step back to d8").settle();
    gm.select("Sabine").enter().choose("Roll to recover from Winded").says("wen");
    gm.sees("its one try this scene");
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
    gm.choose("Raise the stakes").sees("the Elder").sees("the Younger").back_out();
    gm.command("raise younger: marit's social = 4").has("/roll/total", 4).sees("● 7");
}

#[test]
fn a_mob_is_one_row_and_is_hidden_as_one() {
    let (_table, mut gm) = sample(Firefly);
    gm.sees("Yard Hand d6 ×3").select("Yard Hand").enter().choose("Hide them");
    let players = gm.driver.session.public().text();
    assert!(!players.contains("Yard Hand"), "{players}");
    gm.choose("undo").lacks("×3 hidden");
}

#[test]
fn those_offstage_or_dead_are_folded_away_in_pickers_too() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("offstage greaves").command("kill teo").back_out().choose("make a roll");
    gm.lacks("Factor Greaves").lacks("Teo Vance").types("grea").sees("Factor Greaves");
}

#[test]
fn a_sheet_is_laid_out_and_a_trigger_reads_as_a_sentence() {
    let (_table, mut gm) = sample(Firefly);
    gm.open_sheet("Wen").snapshot("sheet").sees("Spend 1 PP to reroll").lacks("cost 1");
}

#[test]
fn the_players_ship_is_not_sent_offstage_or_killed() {
    let (_table, mut gm) = sample(Firefly);
    gm.select("Patient").enter().sees("Take them out").lacks("Send them offstage");
    gm.choose("More").sees("Remove the character").lacks("They are dead");
}

#[test]
fn advancement_shows_the_balance_and_what_one_episode_buys() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("episode Two").select("Marit").enter().choose("Spend episodes").sees("1 episode");
}

#[test]
fn keeping_a_die_is_pressed_only_if_it_could_change_something() {
    for (faces, offer) in [
        ("3 2 2", None),
        ("4 4 2", Some("10, wins")),
        ("5 4 2", None),
        ("6 5 2", Some("13, extraordinary")),
    ] {
        let (_table, mut gm) = sample(Firefly);
        gm.roll_for("Marit").says(TALKING).real_dice(faces, "8");
        match offer {
            Some(offer) => gm.sees(&format!("Marit keeps the 2: {offer}")),
            None => gm.lacks("keeps the 2"),
        };
        gm.under_space("Spend a point to keep").choose("Marit").has("/characters/0/plot_points", 0);
    }
}

#[test]
fn a_botch_asks_for_its_consequence() {
    let (_table, mut gm) = sample(Firefly);
    gm.roll_for("Marit").says("social influence").real_dice("1 1", "4").sees("botched!");
    gm.answer("Humiliated").settle();
    gm.has("/characters/0/status", "taken_out").has("/characters/0/complications/Humiliated", 8);
}

#[test]
fn triggers_are_offered_before_and_after_the_dice_and_undone_as_one() {
    let (_table, mut gm) = sample(Firefly);
    gm.roll_for("Teo").says("physical fight that's enough");
    gm.holds(0, "Physical d10 + Fight d10 + Fight d10 + using That's Enough");
    gm.real_dice("2 3 4", "4").has("/characters/1/complications/Seeing Red", 6);
    gm.choose("undo").has("/characters/1/complications", json!({}));
    gm.roll_for("Marit")
        .says("social influence")
        .real_dice("2 3", "9")
        .sees("Say It")
        .sees("Again");
    gm.go(&["Marit uses", "Say It Again", "Social"]).answer("9");
    gm.has("/roll/total", 12).has("/characters/0/plot_points", 0);
}

#[test]
fn bad_input_says_why_keeps_what_was_typed_and_changes_nothing() {
    let (_table, mut gm) = sample(Firefly);
    let entry = gm.entry();
    gm.roll_for("Marit").says("mental shoot hard").answer("9 2");
    gm.sees("d8 has no 9").sees("Mental d8=9").back_out();
    gm.command("pp yard: +1").sees("fits Yard Hand").sees(": pp yard: +1").back_out();
    gm.command("jinks").sees("did you mean `jinx`?").back_out();
    gm.under_space("Spend a point to keep")
        .sees("That is for an open roll")
        .back_out()
        .press('_')
        .sees("_ does nothing here");
    assert_eq!(gm.entry(), entry);
}

#[test]
fn the_prompt_completes_and_remembers() {
    let (_table, mut gm) = sample(Firefly);
    gm.choose("type a command")
        .types("rai")
        .key(Tab)
        .sees(": raise")
        .rewrite("pp teo: 2")
        .choose("type a command");
    for start in ["se", "gre", "phy", ", owns"] {
        gm.types(start).key(Tab);
    }
    gm.answer(" = 4 4").has("/roll/stakes", 8).choose("type a command");
    gm.key(Up).sees(": set Factor Greaves: Physical, Owns the Scales = 4 4");
    gm.key(Up).sees(": pp teo: 2").key(Down);
    assert_eq!(gm.rewrite("q").left, Some(Leave::Quit));
}

#[test]
fn seven_crew_leave_room_for_the_gms_dice() {
    let (table, _) = sample(Firefly);
    table.run(&[
        "rollup",
        "rollup",
        "rollup",
        "complication marit: Cracked Rib",
        "complication marit: Dazed",
        "trait Mud d6",
        "trait Zephyr d6",
    ]);
    let mut gm = Gm::at(&table);
    gm.roll_for("Marit").says(TALKING).says("hard").sees("nigh impossible").sees("Zephyr d6");
    gm.sees("Dazed d6").says("dazed").sees("hard d8 + Dazed d6");
    gm.says("engines").sees("Engines d8 +");
}

#[test]
fn whoever_of_a_mob_would_fall_is_the_one_who_stays_in() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("fight yard hand").roll_for("Teo").says("physical fight yard hand");
    gm.real_dice("9 2", "2 2 2").go(&["Pick who falls", "Yard Hand 2"]);
    gm.choose("Yard Hand 2 stays in")
        .sees("▸1 Yard Hand 2")
        .enter()
        .answer("Hurt")
        .has("/characters/8/complications/Hurt", 10);
}

#[test]
fn a_forgotten_die_is_added_by_its_name() {
    let (_table, mut gm) = sample(Firefly);
    gm.roll_for("Teo").says("physical fight").real_dice("2 3", "9");
    gm.go(&["Correct a die", "Add a forgotten", "Teo"]).answer("hammer").enter();
    gm.answer("8").has("/roll/total", 11);
}

#[test]
fn a_hero_die_says_what_it_could_change() {
    // A 1 adds nothing, so a d8 makes up 2 or more in 7 ways, and 3 or more in 6.
    for (faces, stakes, chance, aim) in
        [("4 3", "8", "88% to", "win"), ("5 5", "8", "75% for an", "extraordinary success")]
    {
        let (_table, mut gm) = sample(Firefly);
        gm.command("grant marit: d8")
            .roll_for("Marit")
            .says("social influence")
            .real_dice(faces, stakes);
        gm.sees(&format!("hero d8: {chance}")).sees(aim);
    }
}

#[test]
fn a_roll_after_everyone_has_acted_opens_the_next_round_unless_the_turn_is_still_the_rollers() {
    let (table, _) = sample(Firefly);
    table.run(&[
        "fight greaves",
        "turn marit",
        "turn teo",
        "turn wen",
        "turn sabine",
        "turn greaves",
    ]);
    let mut gm = Gm::at(&table);
    gm.roll_for("Factor").real_dice("9", "5").has("/turn/round", 1).settle();
    gm.roll_for("Wen").sees("opens round 2").real_dice("9", "5");
    gm.has("/turn/round", 2)
        .has("/turn/current", "Wen Ashgrove")
        .choose("undo")
        .has("/turn/round", 1);
}

#[test]
fn a_called_total_is_logged_with_no_pool_and_leaves_the_last_ones_remembered() {
    let (table, _) = sample(Firefly);
    table.run(&[
        "fight greaves",
        "set greaves: physical, shoot = 3 2",
        "raise teo: physical, labor = 4 3",
        "low",
    ]);
    let mut gm = Gm::at(&table);
    gm.roll_for("Teo").real_dice("9", "7").sees("called 9").lacks("Labor d8").settle();
    gm.roll_for("Teo")
        .key(Up)
        .holds(0, "Physical d10 + Labor d8")
        .holds(1, "Physical d8 + Shoot d8");
}
