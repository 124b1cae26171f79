//! Cortex Prime: packs of different shapes each play an evening, by keys alone.

use crossterm::event::KeyCode;
use serde_json::json;
use stakes::{
    campaign::store::read_players,
    exchange::import::{self, Setting},
    screen::ui::{self, theme::Theme},
    session::Session,
    table::{Name, PackInUse, Packs, RuleSet::Cortex},
};

use super::Gm;
use crate::{frames, packs::fixture, support::Table};

fn playing(packs: impl IntoIterator<Item = PackInUse>) -> (Table, Gm) {
    let table = Table::vacant();
    let setting = Setting { packs: Packs::from_iter(packs), ..Cortex.into() };
    Session::create(table.folder.clone(), Name::fixed("Test"), setting, "", table.env()).unwrap();
    let gm = Gm::at(&table);
    (table, gm)
}

/// Hill Forts with one rule changed, and Bryn facing a wolf.
fn varied(rule: &str) -> (Table, Gm) {
    let variant = import::read_pack(&format!("(name: \"Variant\", {rule})")).unwrap();
    let (table, mut gm) = playing([fixture("hill-forts"), variant]);
    gm.command("pc Bryn").command("add bryn: Arm d10, Raider d8, distinction Last of Her Clan");
    gm.adds_foe("Wolf: Teeth d8, Hunger d6");
    (table, gm)
}

/// What `stakes watch` draws at 80x24.
#[track_caller]
fn players_see(table: &Table, wanted: &[&str]) -> String {
    let view = read_players(&table.folder.players()).unwrap();
    let theme = Theme::default();
    let screen = frames::text((80, 24), theme, |frame| ui::watch::draw(frame, Some(&view), theme));
    wanted.iter().for_each(|text| assert!(screen.contains(text), "no {text:?} in\n{screen}"));
    screen
}

impl Gm {
    fn begins_making(&mut self, name: &str) -> &mut Self {
        self.go(&["add someone", "a player's character"]).answer(name).choose("nobody yet")
    }

    fn adds_foe(&mut self, line: &str) -> &mut Self {
        self.choose("add someone").types(line).choose("make it public").enter()
    }

    fn opens(&mut self, episode: &str, scene: &str) -> &mut Self {
        self.press('s').choose("A new episode").answer(episode);
        self.press('s').choose("A new scene").answer(scene)
    }

    fn wraps_up(&mut self) -> &mut Self {
        self.press('s').go(&["Wrap up", "End the episode"]).back_out();
        assert!(self.driver.app.view.story.is_wrapped, "{}", self.screen());
        self
    }
}

#[test]
fn attributes_and_roles_with_stress_and_trauma() {
    let (table, mut gm) = playing([fixture("hill-forts")]);
    gm.begins_making("Bryn").go(&["Attributes", "d10", "d8", "untrained"]);
    gm.go(&["Roles", "d6", "d8", "untrained", "d6"]);
    gm.choose("A distinction").answer("Last of Her Clan").back_out();
    gm.has("/characters/0/traits/Attributes", json!({"Arm": 10, "Eye": 8}));
    gm.opens("The Cattle Raid", "The Ford").adds_foe("Wolf: Teeth d12, Hunger d8, Pack d6");

    gm.roll_for("Bryn").says("arm raider last wolf teeth hunger");
    gm.sees("effect d6+").sees("d8+").sees("d10+").sees("% · hitch 31%");
    gm.real_dice("7 4 3", "3 3").sees("Bryn wins by 5, with effect d10");
    gm.choose("Bryn counts 7, effect d10: Wolf could take Wounded d10")
        .has("/roll/total", 7)
        .go(&["Inflict a d10 on Wolf", "Afraid"])
        .sees("would take Afraid d10");
    gm.enter().has("/characters/1/stress", json!({"Afraid": 10}));
    players_see(&table, &["Afraid d10"]);

    // The wolf's stress is Bryn's die, and her hitches become her own.
    gm.roll_for("Bryn").says("arm raider afraid wolf teeth hunger").real_dice("1 1 9", "3 3");
    gm.go(&["Buy Bryn's 2 hitches", "Wounded"]).enter().has("/characters/0/plot_points", 2);
    gm.has("/characters/0/stress", json!({"Wounded": 8}));

    for _ in 0..2 {
        gm.roll_for("Wolf").says("teeth hunger pack bryn eye tracker").real_dice("2 4 4", "3 2");
        gm.go(&["Inflict a d12 on Bryn", "Wounded"]).sees("Bryn would take Wounded").enter();
    }
    gm.has("/characters/0/status", "taken_out").sees("Wounded trauma d6");
    players_see(&table, &["Wounded d12", "Wounded trauma d6"]);
    gm.press('u').has("/characters/0/trauma", json!({})).press('U');

    gm.press('s').choose("A new scene").answer("The Hearth").press('s').choose("The party rests");
    gm.has("/characters/0/stress/Wounded", 10).has("/characters/0/trauma/Wounded", 6);
    gm.select("Bryn").enter().choose("Roll to recover from Wounded d10");
    gm.says("bryn eye healer last").real_dice("5 4 2", "3 3 2").sees("step back to d8").enter();
    gm.wraps_up().has("/characters/0/stress/Wounded", 8).has("/characters/0/trauma/Wounded", 6);
}

#[test]
fn values_with_contests_and_challenges() {
    let (table, mut gm) = playing([fixture("salt-senate")]);
    gm.begins_making("Livia").go(&["Values", "d10", "untrained", "d6", "d8"]);
    gm.choose("A relationship").answer("Marcus").choose("the usual size");
    gm.choose("A distinction").answer("Old Money").back_out();
    gm.has("/characters/0/traits/Relationships", json!({"Marcus": 6}));
    gm.opens("The Salt Tax", "The Forum").adds_foe("Cato: Oratory d10, Spite d8");

    // She answers, and wins when his next answer falls short.
    gm.roll_for("Livia").says("duty marcus old cato oratory spite").real_dice("5 4 3", "4 3");
    gm.choose("Cato answers: 54% to beat 9").answer("oratory spite 6 5");
    players_see(&table, &["Livia answers: 47% to beat 11", "gives in, for a point"]);
    gm.choose("Livia answers").says("truth marcus old").sees("Livia wins").answer("8 6 2");
    gm.choose("Cato answers").answer("oratory spite 6 6").lacks("answers:");
    gm.choose("Inflict a d8 on Cato").lacks("stress").answer("Laughed At").enter();
    gm.has("/characters/1/complications", json!({"Laughed At": 8})).sees("contest of 5 rolls");

    // The next time she gives in.
    gm.roll_for("Cato").says("oratory spite livia mercy old").real_dice("9 8", "3 2");
    gm.choose("Livia gives in, for a point").has("/roll", json!(null));
    gm.has("/characters/0/plot_points", 2).has("/characters/0/complications", json!({}));

    gm.press('s').choose("Add a pool").answer("Riot").answer("d8 d6").sees("Riot d8 d6");
    players_see(&table, &["Riot d8 d6"]);
    gm.roll_for("Livia").says("duty marcus old riot").real_dice("2 4 4", "3 3");
    gm.choose("Wear Riot with the d10").sees("Riot would be worn to d6").enter();
    gm.roll_for("Livia").says("duty marcus old riot").real_dice("2 2 2", "3");
    gm.choose("Wear Riot").enter().sees("Riot is overcome").lacks("Doom");
    gm.wraps_up().has("/pools", json!({"Riot": []}));
}

#[test]
fn power_sets_with_sfx_several_effect_dice_and_doom() {
    let (table, mut gm) = playing([fixture("night-shift")]);
    gm.begins_making("Volt").go(&["Affiliations", "d10", "d8", "d6"]);
    gm.choose("A distinction").answer("Night Nurse");
    gm.choose("A born power").answer("Lightning").choose("d10");
    gm.choose("A born power").answer("Speed").choose("the usual size");
    gm.choose("A built power").answer("Coil Suit d6");
    for sfx in [
        "Arc: Add a d6 to the doom pool to keep an extra effect die.",
        "Drained: Shut down Coil Suit to gain 1 PP.",
    ] {
        gm.choose("Write a trigger").answer(sfx).back_out();
    }
    gm.back_out().opens("Blackout", "The Roof").adds_foe("Magpie: Wings d8, Greed d6");
    gm.adds_foe("Jackdaw: Claws d8").sees("Doom d6 d6");

    // The SFX keeps a second effect die and a point a third, and each does something else.
    gm.roll_for("Volt").says("alone nurse lightning coil arc d8 magpie wings greed");
    gm.real_dice("2 4 2 4 3", "3 3").has("/pools/Doom", json!([6, 6, 6]));
    gm.go(&["Inflict a d10 on Magpie", "Body", "Inflict a d10", "Jackdaw", "Body"]);
    gm.choose("Volt keeps another effect die").choose("Make a d8 asset").answer("Live Wire");
    gm.enter().has("/characters/0/plot_points", 0).has("/characters/0/assets/Live Wire", 8);
    gm.has("/characters/1/stress/Body", 10).has("/characters/2/stress/Body", 10);

    // Her hitches feed doom, and the GM spends a die of it to win.
    gm.roll_for("Volt").says("alone nurse lightning coil doom").real_dice("1 1 5 4", "4 4 3");
    gm.go(&["Buy Volt's 2 hitches", "Doom"]).has("/pools/Doom", json!([8, 6, 6, 6]));
    gm.choose("GM counts another die: 11").has("/pools/Doom", json!([8, 6, 6]));
    gm.go(&["Inflict a d6 on Volt", "Mind"]).enter().has("/characters/0/plot_points", 2);
    gm.sees("Volt fails with Night Nurse, 9 to 11; Doom is d8 d6 d6; Volt");
    players_see(&table, &["Doom d8 d6 d6", "Mind d6"]);

    // Two powers of one set cost a point, which shutting the suit down has earned.
    gm.select("Volt").enter().press('y').answer("Drained").has("/characters/0/plot_points", 3);
    gm.roll_for("Volt").says("alone lightning speed easy").sees("costs 1 point");
    gm.real_dice("5 5 5", "2 2").enter().has("/characters/0/plot_points", 2);

    gm.command("secret pool Mole: d10 d10").sees("Mole d10 d10 (secret)");
    assert!(!players_see(&table, &["Doom"]).contains("Mole"));
    gm.wraps_up().press('s').choose("A new session").enter();
    gm.has("/pools", json!({"Doom": [6, 6], "Mole": [10, 10]}));
}

#[test]
fn several_other_pairs_are_each_listed_with_what_they_would_do() {
    let (_table, mut gm) = varied("trauma: false");
    gm.roll_for("Bryn").says("arm raider d6 wolf teeth hunger").real_dice("9 6 2", "4 5");
    gm.choose("Bryn counts other dice").sees("11, effect d8: Wolf could take Wounded d8");
    gm.sees("8, effect d10: loses by 1").choose("11, effect d8").has("/roll/total", 11);
}

#[test]
fn with_no_effect_dice_the_two_highest_count_and_an_effect_starts_as_a_d6() {
    let (_table, mut gm) = varied("effect_dice: false");
    gm.roll_for("Bryn").says("arm raider last wolf teeth hunger").real_dice("7 4 3", "3 3");
    gm.sees("Bryn wins by 5, with effect d8").sees("unused 3").lacks("Bryn: ");
    gm.go(&["Inflict a d8", "Wounded", "Bryn keeps another effect die"]);
    gm.go(&["Inflict a d6", "Afraid"]).enter();
    gm.has("/characters/1/stress", json!({"Wounded": 8, "Afraid": 6}));
}

#[test]
fn with_hero_dice_a_heroic_win_banks_one_for_a_later_roll() {
    let (_table, mut gm) = varied("hero_dice: true");
    gm.roll_for("Bryn").says("arm raider wolf teeth hunger").real_dice("7 6", "4 3").enter();
    gm.has("/characters/0/hero_dice", json!([8]));
    gm.roll_for("Bryn").says("arm raider wolf teeth hunger").real_dice("3 2", "4 3");
    gm.choose("Bryn rolls hero d8").answer("5").sees("Bryn wins by 3");
    gm.has("/characters/0/hero_dice", json!([])).has("/characters/0/plot_points", 0);
}

#[test]
fn no_figure_of_the_odds_is_cut_at_80_columns() {
    let (_table, mut gm) = super::sample(Cortex);
    gm.roll_for("Isolde").says("bold boats third ash hard");
    gm.sees("Isolde wins 67%").sees("d12 31% hitch 38%");
}

#[test]
fn an_answer_brings_back_the_dice_that_its_odds_were_for() {
    let (_table, mut gm) = varied("trauma: true");
    gm.roll_for("Bryn").says("arm raider last wolf teeth hunger").real_dice("5 4 3", "4 3");
    gm.choose("Wolf answers").key(KeyCode::Up).holds(0, "Teeth d8 + Hunger d6");
}

#[test]
fn a_low_pane_keeps_both_totals_and_says_that_its_choices_go_on() {
    let (_table, mut gm) = varied("trauma: true");
    gm.command("set wolf: teeth, hunger, d8 = 5 4 3");
    gm.command("raise bryn: arm, raider, last, d12 = 6 4 1 5");
    gm.size = (80, 20);
    gm.sees("Wolf sets 9").sees("Bryn raises 10").sees("hitch ↓");
}

#[test]
fn a_trait_that_is_shut_down_says_so_and_cannot_be_named() {
    let (_table, mut gm) = varied("trauma: true");
    gm.command("define bryn: Spent: Shut down Last of Her Clan to gain 1 PP.");
    gm.command("trigger bryn: spent").sees("Last of Her Clan shut down");
    gm.roll_for("Bryn").says("arm").types("last ").sees("Last of Her Clan is shut down");
}

#[test]
fn a_foes_win_is_no_win_in_large_letters() {
    let (_table, mut gm) = varied("trauma: true");
    gm.command("set bryn: arm, raider = 3 3").command("raise wolf: teeth, hunger = 5 5");
    assert_eq!(gm.driver.app.view.roll.as_ref().unwrap().headline, "beaten");
    gm.command("retype wolf = 2 2");
    assert_eq!(gm.driver.app.view.roll.as_ref().unwrap().headline, "holds");
}

#[test]
fn a_set_that_has_only_its_name_from_firefly_takes_no_die_from_it() {
    let pack = r#"(name: "Own", sets: [(name: "Attributes", traits: ["Wits"]),
        (name: "Skills", traits: ["Fight"], untrained: d8), (name: "Gear", die: d6)])"#;
    let (_table, mut gm) = playing([import::read_pack(pack).unwrap()]);
    gm.begins_making("Ada").sees("3 Gear").back_out().command("add ada: Wits d10");
    gm.command("define ada: Rage: Spend 1 PP to step up Fight for the scene.");
    gm.command("trigger ada: rage").open_sheet("Ada").sees("Fight up").lacks("Fight d6");
}
