//! Triggers as they are printed, timed actions and shared stakes, at the keyboard.

use serde_json::json;
use stakes::table::{Name, RuleSet::Firefly};

use super::{Gm, sample};
use crate::support::Table;

const CREW: &str = "\
Name: Ida
Mental d8, Physical d8, Social d8, Shoot d10
Ferry Guard d8
- Last Aboard: When you cover a retreat, step up or double Shoot. Spend 1 PP to do both.
- Tip Jar: Gain 1 PP when you work for nothing.

Name: Jory
Mental d6, Physical d10, Social d8, Fight d8
Pit Fighter d8
- Haymaker: Double Fight for a roll, but 1s and 2s count as jinxes. If you fail, take a \
  Winded d8 Complication.

Name: Kesh
Mental d10, Physical d6, Social d8, Throw d6
Tinker d8
- Junk Drawer: Spend 1 PP to create a d8 Asset from what is lying around.

Name: Lum
Mental d8, Physical d8, Social d8, Fight d6
Camp Nurse d8
- On Your Feet: Spend 1 PP to step back another Crewmember's Complication.
- Odd Luck: The GM doubles your worst die.
";

fn pasted_crew() -> (Table, Gm) {
    let setup = "npc Brute\nadd brute: Physical d8, Fight d8\nreveal brute";
    let table = Table::from_script(Name::fixed("Test"), Firefly, setup);
    let mut gm = Gm::at(&table);
    gm.size = (120, 60);
    gm.paste(CREW)
        .choose("as players' characters")
        .sees("reads as: step up or double Shoot")
        .sees("left as words")
        .enter();
    gm.size = (80, 24);
    (table, gm)
}

#[test]
fn each_of_four_crew_uses_a_pasted_trigger_in_a_fight() {
    let (_table, mut gm) = pasted_crew();
    gm.command("fight brute");
    gm.roll_for("Ida").says("physical shoot last aboard both").sees("Shoot d12 + Shoot d12");
    gm.real_dice("2 12 11", "9").has("/roll/total", 23).has("/characters/1/plot_points", 0);
    gm.choose("undo").has("/characters/1/plot_points", 1).has("/roll", json!(null));

    gm.roll_for("Jory").says("haymaker mental").real_dice("2", "9");
    gm.sees("That trigger is for Fight, which is not in this pool").back_out();
    gm.roll_for("Jory").says("haymaker physical fight").sees("2s are jinxes").sees("jinx 55%");
    gm.real_dice("2 2 5", "9").has("/roll/total", 5).sees("Jory would take or step up Winded d8");

    gm.roll_for("Kesh").says("physical throw junk drawer").answer("Oil Can").sees("Oil Can d8");
    gm.real_dice("3 3 8", "9").has("/roll/total", 11).has("/characters/2/complications/Winded", 8);

    gm.roll_for("Lum").says("physical fight on your feet jory winded");
    gm.real_dice("4 4", "5").has("/characters/2/complications/Winded", 6);
}

#[test]
fn a_point_for_playing_to_type_is_a_key_and_a_pick_and_players_can_read_what_earns_one() {
    let (table, mut gm) = pasted_crew();
    gm.under_space("Pay a point for playing").sees("when you work for nothing").lacks("Haymaker");
    gm.choose("Ida: Tip Jar").has("/characters/1/plot_points", 2);
    let view = table.open().view(stakes::campaign::view::Audience::Players);
    let cues = stakes::campaign::view::sheet::cues(&view.cast[1]);
    assert_eq!(cues, [(Name::fixed("Tip Jar"), "Gain 1 PP when you work for nothing.".to_owned())]);
}

#[test]
fn words_that_were_not_read_are_put_to_the_gm_and_the_form_corrects_them() {
    let (_table, mut gm) = pasted_crew();
    gm.select("Lum").enter().go(&["Use a trigger", "Odd Luck"]).sees("For the GM to apply");
    gm.open_sheet("Lum").click("Odd Luck").choose("Edit it").choose("Say what it does");
    gm.rewrite("double your smallest die").sees("Reads as: double the smallest die");
}

#[test]
fn a_timed_action_is_in_the_heading_and_a_roll_can_buy_time() {
    let (_table, mut gm) = sample(Firefly);
    gm.under_space("Start, change or end a timed")
        .answer("Lift Off")
        .answer("3")
        .sees("Lift Off: 3 beats left");
    gm.roll_for("Wen").sees("Lift Off: 3 beats left").real_dice("10", "9");
    gm.choose("Buy time").settle().sees("Lift Off: 4 beats left");
    gm.go(&["scenes", "Lift Off", "End"]).has("/timed", json!(null));
}

#[test]
fn the_same_stakes_are_raised_by_one_after_another() {
    let (_table, mut gm) = sample(Firefly);
    gm.roll_for("Wen")
        .real_dice("10", "9")
        .go(&["Correct a die", "The same stakes again"])
        .says("teo")
        .answer("8");
    gm.has("/roll/stakes", 9).has("/roll/outcome", "held");
}

#[test]
fn an_opportunity_names_who_pays_and_whose_complication_it_is() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("complication margin: Leak d8")
        .command("complication teo: Cough")
        .command("set 2d6 = 1 4");
    gm.go(&["Buy an opportunity", "Wen"]).sees("Patient Margin's, d8").choose("Leak");
    gm.has("/characters/2/plot_points", 0).has("/characters/4/complications/Leak", 6);
}

#[test]
fn after_only_setting_the_stakes_enter_asks_who_raises() {
    let (_table, mut gm) = sample(Firefly);
    gm.roll_for("Sabine").says("hard").enter().enter().sees("Who raises?").says("sabine");
    gm.sees("Sabine Roux ● raises").sees("has set the stakes");
}

#[test]
fn a_trigger_is_pasted_whole_where_its_name_is_asked() {
    let (_table, mut gm) = sample(Firefly);
    gm.open_sheet("Teo")
        .types("at")
        .paste("Haymaker: Spend 1 PP to double Fight for a roll.")
        .enter();
    gm.sees("trigger Haymaker").sees("ouble Fight").lacks("Nothing is applied");
}

#[test]
fn a_mob_that_rolls_is_named_as_one() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("fight yard hand").roll_for("Teo").says("physical fight yard hand");
    gm.real_dice("9 8", "3 2 2").sees("Teo beats Yard Hand ×3 with Fight");
}
