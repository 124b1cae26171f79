//! 2400 from a seat, beside the GM's screen.

use stakes::{campaign::history::Actor, table::RuleSet::Xx24};

use super::sample;

#[test]
fn a_player_hears_the_risk_rolls_it_and_breaks_an_item() {
    let (_table, mut gm) = sample(Xx24);
    let (mut bastion, mut oru) = (gm.seat("Bastion"), gm.seat("Oru"));
    bastion.ticks(&mut gm, &["Shooting"]);
    oru.does(&mut gm, &["Lend Bastion", "unskilled"]);
    gm.types("r2").sees("from Oru").says("death").sees("Enter announce").enter();
    assert!(bastion.view(&mut gm)["table"]["roll"]["odds"].to_string().contains("dies"));
    assert!(!oru.is_offered(&mut gm, "Roll") && !oru.is_offered(&mut gm, "Back out"));
    bastion.does(&mut gm, &["Real dice", "2 1"]).does(&mut gm, &["Break an item", "Vest"]);
    oru.does(&mut gm, &["Break an item", "Rifle"]);
    gm.enter().sees("(real dice)");
    let sheet = bastion.hand(&mut gm)["sheet"].take();
    assert!(sheet["condition"].is_null() && sheet.to_string().contains("Shaken"), "{sheet}");
}

#[test]
fn a_player_backs_out_and_spends_an_advance() {
    let (_table, mut gm) = sample(Xx24);
    let mut oru = gm.seat("Oru");
    gm.command("warn oru: risking death");
    oru.does(&mut gm, &["Back out"]);
    assert!(gm.driver.app.view.roll.is_none() && !oru.is_offered(&mut gm, "Advance"));
    gm.command("advance");
    oru.does(&mut gm, &["Advance", "Juggling"]);
    assert!(oru.is_offered(&mut gm, "Juggling d8") && !oru.is_offered(&mut gm, "Advance"));
}

#[test]
fn the_start_of_a_skill_is_not_bought_as_a_new_one() {
    let (_table, mut gm) = sample(Xx24);
    let mut oru = gm.seat("Oru");
    gm.command("advance");
    let asked = oru.attempt(&mut gm, &["Advance", "elec"])["question"].take();
    assert_eq!(
        (&asked["choices"][0][1], &asked["choices"][1][1]),
        (&"Electronics".into(), &"elec".into())
    );
    oru.does(&mut gm, &["Advance", "elec", "Electronics"]);
    assert!(oru.is_offered(&mut gm, "Electronics d8"));
    gm.back_out().command("improve bastion: elec").sees("improves Electronics");
}

#[test]
fn a_helper_hears_the_risk_and_can_take_their_die_back_until_it_is_rolled() {
    let (_table, mut gm) = sample(Xx24);
    let (mut bastion, mut oru, mut doc) = (gm.seat("Bastion"), gm.seat("Oru"), gm.seat("Doc"));
    bastion.ticks(&mut gm, &["unskilled d6"]);
    oru.does(&mut gm, &["Lend Bastion", "unskilled"]).does(&mut gm, &["Take it back"]);
    assert_eq!(bastion.hand(&mut gm)["pool"]["summary"], "unskilled d6");
    oru.does(&mut gm, &["Lend Bastion", "unskilled"]);
    doc.does(&mut gm, &["Lend Bastion", "Persuasion"]);
    gm.types("r2").says("death").enter();
    assert!(oru.hand(&mut gm).to_string().contains("You share the risk: risking death"));
    assert!(!bastion.is_offered(&mut gm, "Take it back"));
    oru.does(&mut gm, &["Take it back"]);
    let dice = bastion.attempt(&mut gm, &["Real dice"])["question"]["dice"].take();
    assert_eq!(dice[0][0], "unskilled d6");
    assert!(dice[1][0].as_str().unwrap().starts_with("Persuasion from Doc") && dice[2].is_null());
    bastion.does(&mut gm, &["Real dice", "1 1"]);
    assert!(!doc.is_offered(&mut gm, "Take it back"));
    gm.sees("Bastion and Doc would die");
}

#[test]
fn an_ally_lends_a_die_after_hearing_the_risk_until_the_dice_fall() {
    let (_table, mut gm) = sample(Xx24);
    let (mut bastion, mut oru, mut doc) = (gm.seat("Bastion"), gm.seat("Oru"), gm.seat("Doc"));
    gm.command("warn bastion: risking death");
    assert!(!bastion.is_offered(&mut gm, "Lend"));
    let asked = doc.attempt(&mut gm, &["Lend Bastion"]).to_string();
    assert!(asked.contains("You share the risk: risking death"), "{asked}");
    doc.does(&mut gm, &["Lend Bastion", "Persuasion"]);
    assert!(doc.is_offered(&mut gm, "Take it back") && !doc.is_offered(&mut gm, "Lend"));
    bastion.does(&mut gm, &["Real dice", "1 1"]);
    assert!(!oru.is_offered(&mut gm, "Lend"));
    gm.sees("Bastion and Doc would die");
}

#[test]
fn a_seat_puts_only_its_own_character_at_risk_and_only_before_the_dice() {
    let table = crate::support::Table::sample(Xx24);
    let mut session = table.run(&["warn bastion: risking death"]);
    let doc = session.campaign().characters.iter().find(|it| it.name().starts_with("Doc"));
    let (doc, gm) = (Actor::Seat(doc.unwrap().id), Actor::Gm);
    assert!(session.run("amend unskilled from oru", doc).is_err());
    assert!(session.run("amend helped", doc).is_err());
    session.run("amend persuasion from doc", doc).unwrap();
    session.run("drop 2", gm).unwrap();
    session.run("go = 1", gm).unwrap();
    assert!(session.run("amend persuasion from doc", doc).is_err());
}
