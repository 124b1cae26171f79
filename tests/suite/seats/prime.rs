//! Cortex Prime from a seat, beside the GM's screen.

use serde_json::{Value, json};
use stakes::{campaign::view::Audience, table::RuleSet::Cortex};

use super::{Phone, sample};
use crate::screen::Gm;

#[track_caller]
fn offer(phone: &mut Phone, gm: &mut Gm, label: &str) -> Value {
    let offers = phone.offers(gm);
    let found = offers.iter().find(|it| it["label"].as_str().unwrap().starts_with(label));
    found.unwrap_or_else(|| panic!("no {label:?} in {offers:#?}")).clone()
}

#[test]
fn a_player_picks_their_total_and_effect_and_buys_a_second_effect_die() {
    let (_table, mut gm) = sample(Cortex);
    let (mut corin, mut nan) = (gm.seat("Corin"), gm.seat("Nan"));
    gm.command("set hask: boathook, frightened = 5 4");
    corin.ticks(&mut gm, &["Quick", "Boats", "Laughs", "Eel Spear"]);
    corin.does(&mut gm, &["Real dice", "9 2 6 1"]);
    let dice = corin.view(&mut gm)["table"]["roll"]["sides"][1]["dice"].take();
    let states: Vec<_> = dice.as_array().unwrap().iter().map(|die| &die["state"]).collect();
    assert_eq!(states, ["counts", "effect", "counts", "hitch"]);
    assert_eq!(
        offer(&mut corin, &mut gm, "Corin counts other dice")["detail"],
        "11, effect d8: Hask could take Hurt d8; 8, effect d10: loses by 1"
    );
    assert!(!nan.is_offered(&mut gm, "Corin") && !corin.is_offered(&mut gm, "Inflict"));
    corin.does(&mut gm, &["Corin counts other dice", "11, effect d8: Hask could take Hurt d8"]);
    gm.has("/roll/total", 11).has("/roll/effect", 8).command("retype corin: eel spear = 5");

    let another = offer(&mut corin, &mut gm, "Corin keeps another effect die");
    assert_eq!(another["detail"], "15, effect d8 and d6. It costs a plot point");
    corin.does(&mut gm, &["Corin keeps another effect die"]);
    gm.go(&["Inflict", "Hurt", "Inflict", "Tollmaster", "Shaken"]).enter();
    gm.has("/characters/3/stress", json!({"Hurt": 10, "Shaken": 6}));
    assert_eq!(corin.hand(&mut gm)["sheet"]["purse"]["amount"], 0);
}

#[test]
fn a_player_who_is_behind_sees_their_chance_answers_with_other_dice_and_gives_in() {
    let (_table, mut gm) = sample(Cortex);
    let (mut isolde, mut nan) = (gm.seat("Isolde"), gm.seat("Nan"));
    gm.command("set isolde: careful, lore = 3 3").command("raise hask: boathook, d8 = 5 4");
    assert!(!nan.is_offered(&mut gm, "Isolde"));
    isolde.does(&mut gm, &["Isolde answers: 17% to beat 9"]);
    isolde.ticks(&mut gm, &["Bold", "Talk"]);
    assert_eq!(isolde.hand(&mut gm)["pool"]["odds"][0]["chance"], "54%");
    nan.ticks(&mut gm, &["Bold"]).does(&mut gm, &["Real dice", "6"]);
    isolde.does(&mut gm, &["Real dice", "6 5"]);
    gm.has("/roll/stakes", 9).has("/roll/total", 11).sees("Isolde Marsh wins by 2");

    gm.choose("Hask answers").answer("boathook d8 8 8").go(&["Inflict", "Hurt"]);
    isolde.does(&mut gm, &["Isolde gives in, for a point"]);
    gm.has("/roll", json!(null)).has("/characters/0/stress", json!({}));
    assert_eq!(isolde.hand(&mut gm)["sheet"]["purse"]["amount"], 2);
}

#[test]
fn a_second_trait_of_a_set_costs_a_point_when_the_dice_are_rolled() {
    let (_table, mut gm) = sample(Cortex);
    let mut nan = gm.seat("Nan");
    nan.ticks(&mut gm, &["Careful", "Lore", "Mending", "Talk"]);
    let hand = nan.hand(&mut gm);
    assert!(hand["pool"]["summary"].as_str().unwrap().ends_with("costs 2 points"), "{hand}");
    gm.command("set easy");
    let reply = nan.attempt(&mut gm, &["Roll"]);
    assert!(reply["refused"].as_str().unwrap().contains("too few"), "{reply}");
    assert_eq!(nan.ticks(&mut gm, &["Talk"]).hand(&mut gm)["sheet"]["purse"]["amount"], 1);
    assert_eq!(nan.does(&mut gm, &["Roll"]).hand(&mut gm)["sheet"]["purse"]["amount"], 0);
}

#[test]
fn a_phone_shows_stress_and_pools_and_never_learns_of_a_secret_one() {
    let (_table, mut gm) = sample(Cortex);
    let mut corin = gm.seat("Corin");
    gm.command("stress corin: Weary d8").command("secret pool Drowned Choir: d10 d8 d6");
    gm.command("set drowned choir = 3 3 2");
    corin.ticks(&mut gm, &["Quick", "Boats", "Laughs", "Eel Spear"]);
    corin.does(&mut gm, &["Real dice", "9 2 6 1"]);
    let choices = gm.driver.session.view(Audience::Players).roll.unwrap().choices;
    assert!(choices.iter().all(|it| !it.label.contains("wear")), "{choices:?}");
    for command in ["hitch corin: Drowned Choir", "wear drowned choir", "settle"] {
        gm.command(command);
        corin.view(&mut gm);
    }
    gm.has("/pools/Drowned Choir", json!([10, 6, 6]));
    assert!(["Rising Tide", "Doom", "Weary"].iter().all(|it| corin.heard.contains(it)));
    assert!(!corin.heard.contains("Choir") && !corin.heard.contains("worn"), "{}", corin.heard);
}
