//! A roll is typed as it is said.

use crossterm::event::KeyCode::{Backspace, Down, Tab, Up};
use serde_json::Value::Null;
use stakes::{
    campaign::view::Audience,
    screen::app::PartState,
    table::{
        Name,
        RuleSet::{self, Firefly, Xx24},
    },
};

use super::Gm;
use crate::support::Table;

const FERRY: &str = "\
pc Zoë Ångström
add zoë: Mental d10, Physical d6, Social d8, Fix d10, Fight d6, Shoot d8
add zoë: distinction Hard Bargainer, distinction Double Dealer, signature Café Crème d8
add zoë: signature Rope d6, signature Rope Ladder d8, signature Back d10
define zoë: Steady Aim (on Hard Bargainer) Spend 1 PP to step up Shoot for a roll.
pc Jo March
add jo march: Mental d6, Physical d10, Social d8, Move d8, Trick d10
pc Jo Bell
add jo bell: Mental d8, Physical d8, Social d8, Sneak d12
ship Petrel
add petrel: Engines d10, Hull d8, Systems d6
scene The Ferry
npc Warden Pike
add pike: Mental d6, Physical d12, Social d6, Fight d8, distinction Iron Keys
reveal pike
trait Thick Fog d8
secret trait Rotten Plank d6";

const STATION: &str = "\
pc Émile Noor
add émile: skill Pilot d8, skill Pilot Light d10, skill Battle d12, item Crowbar
hindrance émile: Dizzy
pc Ana Reyes
add ana reyes: skill Médecine d8
pc Ana Okoro
add ana okoro: skill Climbing d10
scene The Lock
npc Moray
add moray: risk drowning
reveal moray";

fn table(rules: RuleSet) -> (Table, Gm) {
    let script = if rules == Firefly { FERRY } else { STATION };
    let table = Table::from_script(Name::fixed("Test"), rules, script);
    let gm = Gm::at(&table);
    (table, gm)
}

#[test]
fn who_acts_is_always_asked_and_is_a_number_or_any_name() {
    for (rules, shared, answers) in [
        (Firefly, "jo", [("1", "Zoë Ångström"), ("angs ", "Zoë Ångström"), ("jo b ", "Jo Bell")]),
        (Xx24, "ana", [("2", "Ana Reyes"), ("emile ", "Émile Noor"), ("okoro\n", "Ana Okoro")]),
    ] {
        let (_table, mut gm) = table(rules);
        for (keys, name) in answers {
            assert_eq!(gm.press('r').sees("Who ").types(keys).roll_screen().cards[0].title, name);
            gm.back_out();
        }
        gm.press('r').answer(shared).sees("That fits").sees("Who ");
    }
}

#[test]
fn a_name_is_taken_by_the_start_of_any_word_whatever_its_accents() {
    let (_table, mut gm) = table(Firefly);
    gm.roll_for("zoe").says("MEN creme barg fog");
    gm.holds(0, "Mental d10 + Café Crème d8 + Hard Bargainer d8").holds(1, "Thick Fog d8");
    let (_table, mut gm) = table(Xx24);
    gm.roll_for("reyes").says("medec").holds(0, "Médecine d8");
}

#[test]
fn a_word_that_fits_several_waits_for_more_letters_an_arrow_or_a_click() {
    let picks: [fn(&mut Gm) -> &mut Gm; 3] =
        [|gm| gm.types("x "), |gm| gm.key(Down).key(Down).enter(), |gm| gm.click("Fix ")];
    for pick in picks {
        let (_table, mut gm) = table(Firefly);
        gm.roll_for("zoe").says("hard").answer("fi").sees("That fits Fight and Fix");
        pick(gm.has("/roll", Null).holds(0, "")).holds(0, "Fix d10");
    }
}

#[test]
fn a_word_in_doubt_that_was_typed_past_comes_back_with_what_it_fits() {
    let (_table, mut gm) = table(Firefly);
    gm.roll_for("zoe").answer("fi mental hard").sees("That fits Fight and Fix").has("/roll", Null);
    gm.says("x").holds(0, "Mental d10 + Fix d10");
}

#[test]
fn a_word_that_fits_nothing_stays_marked_and_enter_waits() {
    for (rules, words, mended) in
        [(Firefly, "hard fixx mental", "Fix"), (Xx24, "battlez death", "Battle")]
    {
        let (_table, mut gm) = table(rules);
        let roll = gm.types("r1").types(words).press(' ').roll_screen();
        assert!(roll.cards[0].pool.iter().any(|part| part.is_unknown()));
        gm.enter().sees("Nothing here fits").has("/roll", Null);
        gm.key(Backspace).enter().sees("Enter settle").sees(mended);
    }
}

#[test]
fn a_whole_name_is_taken_and_the_next_word_may_make_a_longer_one() {
    let (_table, mut gm) = table(Firefly);
    gm.roll_for("zoe").says("rope").holds(0, "Rope d6").says("ladder").holds(0, "Rope Ladder d8");
    gm.says("hard").holds(1, "hard d8");
    gm.says("bargainer").holds(0, "Rope Ladder d8 + Hard Bargainer d8").holds(1, "");
    gm.says("double dealer really hard").holds(1, "really hard d10");
    gm.holds(0, "Rope Ladder d8 + Hard Bargainer d8 + Double Dealer d8");
    let (_table, mut gm) = table(Xx24);
    gm.roll_for("emile")
        .says("pilot")
        .holds(0, "Pilot d8")
        .says("light")
        .holds(0, "Pilot Light d10");
    gm.says("serious injury").holds(1, "serious injury");
}

#[test]
fn a_trait_that_is_called_like_a_keyword_is_that_trait() {
    let (_table, mut gm) = table(Firefly);
    gm.roll_for("zoe").says("mental back").holds(0, "Mental d10 + Back d10");
    let (_table, mut gm) = table(Xx24);
    gm.roll_for("emile").says("battle").holds(0, "Battle d12").holds(1, "no harm");
    gm.key(Tab).says("battle").holds(1, "a whole battle + no harm");
}

#[test]
fn an_opponents_sheet_is_matched_only_once_they_are_named() {
    let (_table, mut gm) = table(Firefly);
    assert!(gm.roll_for("zoe").types("iron").roll_screen().is_word_unknown);
    gm.control('u').says("physical pike physical iron fog").key(Tab).says("fight");
    gm.holds(0, "Physical d6 + Fight d6").holds(1, "Physical d12 + Iron Keys d8 + Thick Fog d8");
    let (_table, mut gm) = table(Xx24);
    assert!(gm.roll_for("emile").types("drown").roll_screen().is_word_unknown);
    gm.control('u').says("moray drown").holds(1, "drowning + against Moray + no harm");
}

#[test]
fn a_crewmates_name_takes_their_die_next_and_what_is_folded_is_found_by_name() {
    let (_table, mut gm) = table(Firefly);
    gm.roll_for("zoe").lacks("Engines").lacks("Perform").says("jo march trick engines perform");
    let pool = gm.roll_screen().cards[0].pool.iter().map(|it| it.die.clone()).collect::<Vec<_>>();
    assert_eq!(pool, ["d10", "d10", "d4"], "{}", gm.screen());
    gm.sees("Trick from Jo March d10").sees("Engines d10");
    let (_table, mut gm) = table(Xx24);
    gm.roll_for("emile").lacks("Crowbar").says("dizzy crowbar ana okoro climb");
    gm.holds(0, "hindered d4 + Crowbar d6 + Climbing from Ana Okoro d10");
}

#[test]
fn the_last_die_is_changed_by_the_word_after_it_and_taken_off_by_backspace() {
    let (_table, mut gm) = table(Firefly);
    gm.roll_for("march").says("mental up d4 move double physical back");
    gm.holds(0, "Mental d8 + d4 + Move d8 + Move d8 + Physical d8");
    gm.key(Backspace).key(Backspace).holds(0, "Mental d8 + d4 + Move d8 + Move d8").back_out();
    gm.roll_for("zoe").says("dealer d4 shoot steady aim");
    gm.holds(0, "Double Dealer (+1 point) d4 + Shoot d10 + using Steady Aim");
}

#[test]
fn digits_are_a_face_for_each_die_or_else_one_total() {
    let (_table, mut gm) = table(Firefly);
    gm.roll_for("zoe").says("mental fix hard fog").types("7").sees("total 7");
    gm.types(" 10").sees("Mental d10=7 + Fix d10=10").key(Tab).answer("11");
    gm.has("/roll/total", 17).has("/roll/stakes", 11);
    let (_table, mut gm) = table(Xx24);
    gm.roll_for("emile").says("pilot helped").types("3").sees("Pilot d8=3 + helped d6=?");
    gm.enter().has("/roll", Null).answer("6").has("/roll/total", 6);
}

#[test]
fn the_last_stakes_stand_in_dimmed_with_no_secret_until_something_is_named_there() {
    let (_table, mut gm) = table(Firefly);
    gm.roll_for("zoe").says("mental").enter().sees("Against what?");
    gm.says("hard fog plank").real_dice("5", "2 2 2").settle();
    let roll = gm.roll_for("zoe").holds(0, "").holds(1, "hard d8 + Thick Fog d8").roll_screen();
    assert!(roll.cards[1].pool.iter().all(|part| part.state == PartState::Assumed));
    assert!(roll.cards.iter().flat_map(|card| &card.tiles).all(|tile| !tile.is_ticked));
    gm.says("easy").holds(1, "easy d4");
}

#[test]
fn up_brings_back_both_sides_of_this_characters_last_roll() {
    for (rules, first, second) in [
        (Firefly, "mental fix rope pike physical iron", "physical move easy"),
        (Xx24, "pilot light crowbar injury moray", "medecine"),
    ] {
        let (_table, mut gm) = table(rules);
        let pools = |gm: &mut Gm| gm.roll_screen().cards.map(|card| card.pool);
        let said = pools(gm.types("r1").says(first));
        gm.enter().settle().types("r2").says(second).enter().settle();
        assert_eq!(pools(gm.types("r1").key(Up)), said);
    }
}

#[test]
fn a_roll_on_the_screen_is_the_same_as_that_pool_by_command() {
    for (rules, typed, commands) in [
        (
            Firefly,
            "zoe mental up fix double dealer d4 engines d6 bell sneak hard fog plank",
            &[
                "set hard, thick fog, rotten plank",
                "raise zoe: mental up, fix, double dealer d4, petrel's engines, d6, jo bell's sneak",
            ][..],
        ),
        (
            Firefly,
            "pike physical iron 9 4 zoe physical shoot steady aim 3 10",
            &[
                "set zoe: physical, shoot, using steady aim = 3 10",
                "raise pike: physical, iron keys = 9 4",
            ],
        ),
        (
            Xx24,
            "emile pilot light crowbar okoro climbing serious injury moray",
            &[
                "risk emile: pilot light, crowbar, climbing from okoro, severity serious injury, against moray",
            ],
        ),
    ] {
        let [(_first, mut on_screen), (_second, mut by_command)] = [rules; 2].map(table);
        on_screen.press('r').answer(typed).sees("Enter settle");
        commands.iter().for_each(|command| _ = by_command.command(command).lacks("Esc back"));
        let [on_screen, by_command] = [on_screen, by_command].map(|gm| {
            let mut json = gm.driver.session.view(Audience::Gm).json();
            [json["roll"].take(), json["characters"].take()]
        });
        assert_eq!(on_screen, by_command, "{typed}");
    }
}

#[test]
fn round_three_of_a_crowded_fight_fits_a_small_screen_and_nothing_moves() {
    let table = Table::sample(Firefly);
    table.run(&["pc Ansel Crewe", "reveal lark", "fight greaves, lark, yard hand"]);
    for (who, harms) in [
        ("teo", &["Cracked Rib", "Dazed", "Wanted"][..]),
        ("marit", &["Grazed"]),
        ("wen", &["Limping"]),
        ("margin", &["Coolant Leak"]),
        ("greaves", &["Winded", "Rattled"]),
        ("lark", &["Torn Loyalty"]),
        ("yard hand 2", &["Blinded"]),
    ] {
        harms.iter().for_each(|harm| _ = table.run(&[&format!("complication {who}: {harm}")]));
    }
    let turns = ["marit", "wen", "sabine", "ansel", "greaves", "lark", "yard hand 2", "teo"];
    for who in turns.iter().cycle().take(2 * turns.len() + 1) {
        table.run(&[&format!("turn {who}")]);
    }
    let mut gm = Gm::at(&table);
    // The cards under the pools, without their ticks.
    let tiles = |gm: &mut Gm, columns: usize| -> Vec<String> {
        let screen = gm.screen().replace('✓', " ");
        screen.lines().skip(5).take(16).map(|row| row.chars().take(columns).collect()).collect()
    };
    let own = tiles(gm.roll_for("teo").sees("round 3"), 40);
    for name in [
        "Winded",
        "Rattled",
        "Torn Loy",
        "Pit Hammer",
        "That's Enough",
        "Blinded",
        "Cracked Rib",
        "Dazed",
        "Wanted",
        "Coolant",
    ] {
        gm.sees(name);
    }
    for word in ["physical", "fight", "pit hammer", "winded", "factor"] {
        assert_eq!(tiles(gm.says(word), 40), own, "{word}");
    }
    let both = tiles(&mut gm, 80);
    for word in ["physical", "shoot", "cracked", "rising dust"] {
        assert_eq!(tiles(gm.says(word), 80), both, "{word}");
    }
    gm.sees("Teo wins").snapshot("round_three");
}

#[test]
fn a_trait_that_the_opponent_lacks_does_not_pass_for_taken() {
    let (_table, mut gm) = table(Firefly);
    gm.types("r1mental crème pike mental crème ").sees("Only the other side has Café Crème");
    gm.enter().has("/roll", Null);
}

#[test]
fn injury_is_what_is_at_stake_even_for_someone_who_has_one() {
    let (_table, mut gm) = table(Xx24);
    gm.command("hindrance ana okoro: Injury").types("r3climbing injury 2\n");
    gm.sees("risking injury").sees("2 on Climbing d10");
}

#[test]
fn the_start_of_a_word_means_what_the_whole_word_would() {
    let (_table, mut gm) = table(Xx24);
    gm.command("add moray: risk Serious injury");
    gm.roll_for("Okoro").says("climb inj").holds(1, "injury").back_out();
    gm.roll_for("Okoro").says("climb moray serious inj").sees("their risk");
    gm.holds(1, "against Moray + serious injury");
}

#[test]
fn a_word_that_fits_only_once_the_opponent_is_named_is_offered_again() {
    let (_table, mut gm) = table(Firefly);
    gm.command("complication zoë: Limp d6");
    gm.roll_for("Pike").types("physical limp zoe mental ").enter();
    gm.sees("\"limp\" now fits Limp; Enter takes it").enter().sees("Limp d6").sees("Settle");
}
