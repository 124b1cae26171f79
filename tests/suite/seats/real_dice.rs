//! Faces that a player has typed are the ones that count, against the stakes that are theirs.

use stakes::table::RuleSet::Firefly;

use super::{Phone, sample};
use crate::screen::Gm;

fn ready_with_faces(gm: &mut Gm) -> Phone {
    let mut teo = gm.seat("Teo");
    teo.ticks(gm, &["Physical", "Fight", "Pit Hammer"]).does(gm, &["Real dice", "10 9 2"]);
    teo
}

/// Each of the side's dice as its label and its face.
fn faces(gm: &Gm, side: usize) -> Vec<String> {
    let dice = &gm.driver.app.view.roll.as_ref().unwrap().sides[side].dice;
    dice.iter().map(|die| format!("{} {}", die.label, die.face.unwrap().0)).collect()
}

#[test]
fn they_stand_however_the_stakes_are_set() {
    let again = ["set hard = 3", "raise wen: mental = 5", "settle", "restake"];
    for commands in [&["set hard = 3"][..], &["set hard = 3", "set easy = 2"], &again] {
        let (_table, mut gm) = sample(Firefly);
        let mut teo = ready_with_faces(&mut gm);
        commands.iter().for_each(|command| _ = gm.command(command));
        teo.does(&mut gm, &["Roll my 10 9 2"]);
        assert_eq!(faces(&gm, 1), ["Physical 10", "Fight 9", "Pit Hammer 2"]);
        gm.settle().sees("(real dice)");
    }
}

#[test]
fn they_stand_for_the_dice_that_the_gm_leaves_in_the_pool() {
    let (_table, mut gm) = sample(Firefly);
    ready_with_faces(&mut gm);
    gm.command("set hard = 3").command("raise teo: pit hammer, d4, physical");
    let rolled = faces(&gm, 1);
    assert_eq!((&*rolled[0], &*rolled[2], rolled.len()), ("Pit Hammer 2", "Physical 10", 3));

    let (_table, mut gm) = sample(Firefly);
    ready_with_faces(&mut gm);
    gm.types("r2").says("hard").click("✓ Fight").enter();
    assert_eq!(faces(&gm, 1), ["Physical 10", "Pit Hammer 2"]);

    let (_table, mut gm) = sample(Firefly);
    ready_with_faces(&mut gm);
    gm.command("set teo: physical, fight").has("/roll/stakes", 19);
}

#[test]
fn they_stand_when_the_player_picks_up_another_die() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    teo.ticks(&mut gm, &["Physical"]).does(&mut gm, &["Real dice", "7"]).ticks(&mut gm, &["Fight"]);
    gm.command("set hard = 3");
    teo.does(&mut gm, &["Roll, keeping 7"]);
    assert_eq!(faces(&gm, 1)[0], "Physical 7");
}

#[test]
fn stakes_that_are_set_for_one_player_are_not_anothers_to_raise() {
    let (_table, mut gm) = sample(Firefly);
    let (mut marit, mut teo) = (gm.seat("Marit"), gm.seat("Teo"));
    marit.ticks(&mut gm, &["Social", "Influence"]);
    teo.ticks(&mut gm, &["Physical", "Fight"]);
    gm.types("r1").says("hard").enter();
    teo.does(&mut gm, &["Real dice", "2 2"]);
    assert!(!gm.driver.app.view.roll.as_ref().unwrap().has_verdict);
    marit.does(&mut gm, &["Real dice", "9 8"]);
    gm.has("/roll/total", 17).sees("Teo is ready");
}
