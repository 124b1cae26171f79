//! An evening on the screen: the scene's words, pages, a split party and the wrap-up.

use crossterm::event::KeyCode;
use serde_json::json;
use stakes::table::RuleSet::{Firefly, Xx24};

use super::{Gm, sample};
use crate::support::Table;

impl Gm {
    fn players_screen(&self) -> String {
        self.driver.session.public().text()
    }
}

#[test]
fn the_scene_stays_on_a_small_screen_however_much_is_rolled() {
    let (_table, mut gm) = sample(Firefly);
    for _ in 0..5 {
        gm.command("set gm: hard = 3").command("raise wen: mental, fly = 6 5").settle();
    }
    gm.sees("Salt dust hangs").sees("Rigged Scales d8 (secret)").sees("Greaves wants the ship");
    gm.sees("[ ] There is a magnet").sees("The storm closes the port");
}

#[test]
fn long_notes_scroll_to_their_end_and_are_edited_in_place() {
    let (_table, mut gm) = sample(Xx24);
    let notes: Vec<String> = (1..=40).map(|it| format!("Room {it} is bare.")).collect();
    gm.go(&["scenes", "Add text, notes", "Your own notes"]);
    gm.enter().enter().paste(&notes.join("\n\n")).control('s').back_out();
    gm.lacks("Room 40").sees("[ ] The drone ignores").click("Anything that wears");
    (0..40).for_each(|_| _ = gm.key(KeyCode::Down));
    gm.sees("Room 40 is bare.").enter().key(KeyCode::Up).key(KeyCode::Up).key(KeyCode::Home);
    gm.types("Cold. ").control('s').sees("Cold. Room 39 is bare.");
    assert!(!gm.players_screen().contains("Room 39"));
}

#[test]
fn a_text_that_is_left_or_refused_is_not_lost() {
    let (_table, mut gm) = sample(Xx24);
    gm.choose("the notebook").answer("Dust").enter().types("Grey").back_out();
    gm.enter().enter().sees("Grey").paste(&"x".repeat(10_000)).control('s').sees("past the limit");
    gm.control('u').control('s').has("/pages/Dust", "secret");
    gm.back_out().choose("write a note").types("One").control('o').enter().types("Two");
    gm.control('s').enter().sees("One Two");
}

#[test]
fn starting_a_scene_says_who_will_be_revealed_and_leaves_the_cursor_on_the_crew() {
    let (_table, mut gm) = sample(Firefly);
    gm.select("Factor").under_space("Start a prepared scene").sees("Act 2").choose("Lifting Off");
    gm.sees("Reveals Company Skiff ×2").has("/scene/title", "The Weighhouse at Brine Flats");
    gm.choose("start it").has("/scene/title", "Lifting Off Blind");
    gm.enter().sees("Marit Oyelaran: crew").back_out();
    gm.go(&["scenes", "All the prepared", "The Weighhouse"]).sees("Stays hidden Deputy Lark");
    gm.choose("start it").sees("Salt dust hangs");
}

#[test]
fn whoever_is_cast_on_screen_is_revealed_unless_kept_hidden() {
    let table = Table::empty(Xx24);
    let mut gm = Gm::at(&table);
    gm.under_space("Start a prepared scene").choose("prepare one").answer("The Vault");
    gm.choose("A new GM character").answer("Curator").choose("A new GM character").answer("Spy");
    gm.key(KeyCode::End).choose("keep hidden").choose("start it");
    gm.sees("Reveals Curator Stays hidden Spy").enter();
    assert!(gm.players_screen().contains("Curator") && !gm.players_screen().contains("Spy"));
}

#[test]
fn a_clue_is_ticked_and_a_handout_is_put_up_and_taken_down() {
    let (_table, mut gm) = sample(Firefly);
    gm.go(&["show the players", "There is a magnet"]).sees("[✓] There is a magnet");
    gm.go(&["show the players", "The Weigh Ticket", "show it"])
        .has("/handout/title", "The Weigh Ticket");
    assert!(gm.players_screen().contains("magnet") && gm.players_screen().contains("604 kg"));
    gm.go(&["show the players", "Take down"]).has("/handout", json!(null));
}

#[test]
fn a_page_is_first_shown_only_after_a_look_at_what_players_will_read() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("page Plot: The mayor did it. %% with the clerk %%");
    let before = gm.entry();
    for command in ["handout plot", "reveal plot", "public handout plot"] {
        gm.command(command).sees("Players will read this").sees("The mayor did it");
        gm.sees("[1 with the clerk]").sees("not a handout").back_out().control('u').back_out();
    }
    gm.go(&["show the players", "Any page", "Plot"])
        .sees("Players will read this")
        .back_out()
        .back_out();
    gm.choose("the notebook").types("plot").enter().choose("show");
    assert_eq!(gm.sees("Players will read this").entry(), before);
    gm.choose("show it").has("/handout/title", "Plot").back_out().back_out();
    gm.command("handout").command("handout plot").has("/handout/title", "Plot");
    gm.command("page Plot: The vicar did it.").command("handout plot").sees("will read this");
}

#[test]
fn words_that_name_someone_hidden_are_shown_only_once_the_gm_says_so() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("page Badge: Property of Lark.").command("jot clue Lark was here");
    gm.command("prep pump: aloud Lark's boots are by the door.");
    for command in ["note Lark did it", "found was here", "start pump", "jot aloud Lark!"] {
        let before = gm.entry();
        gm.command(command).sees("This names Deputy Lark").back_out().control('u').back_out();
        assert_eq!(gm.entry(), before, "{command}");
    }
    gm.go(&["show the players", "Any page", "Badge", "show it", "show it all the same"]);
    gm.has("/handout/title", "Badge").lacks("will read this");
    gm.command("prep pump: cast lark").command("prep pump: reveal lark").command("start pump");
    gm.has("/scene/title", "The Pump House");
}

#[test]
fn the_notebook_finds_words_and_its_links_lead_to_pages_characters_and_play() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("note They write to Head Office").choose("the notebook").types("AUDITOR");
    gm.sees("1 page").enter().sees("nobody knows her face").choose("in play");
    gm.sees("They write to Head Office").back_out().choose("Brine Flats").sees("dry sea bed");
    gm.go(&["links", "Short Weight", "Factor Greaves"]).sees("Sleeve Pistol");
    (0..5).for_each(|_| _ = gm.back_out());
    gm.select("Factor")
        .enter()
        .go(&["More", "Pages and scenes"])
        .sees("Short Weight")
        .sees("The Weighhouse");
}

#[test]
fn part_of_a_prepared_scenes_title_splits_the_party_to_that_scene() {
    let (_table, mut gm) = sample(Firefly);
    gm.go(&["scenes", "Split the party"]).types("pump").enter().choose("Wen").enter();
    gm.choose("start it").has("/scene/title", json!("The Pump House"));
}

#[test]
fn the_title_bar_says_who_waits_and_for_how_long() {
    let (table, mut gm) = sample(Firefly);
    gm.go(&["scenes", "Split the party", "The Pump House", "Wen"]).enter();
    gm.choose("start it")
        .sees("Roaring Pumps")
        .has("/scene/cast", json!(["Wen Ashgrove", "Patient Margin"]));
    table.wait(420);
    gm.command("spotlight wen").sees("Marit, Teo, Sabine wait 7 min");
    gm.under_space("See who has waited").sees("has waited 7 min, in The Weighhouse").back_out();
    gm.go(&["scenes", "Cut to The Weighhouse"]).sees("Wen waits 0 min in The Pump House");
    gm.go(&["scenes", "Gather everyone"]).has("/waiting_scenes", json!([]));
}

#[test]
fn one_screen_wraps_up_an_episode() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("ruling Sacks stop bullets").go(&["scenes", "Wrap up"]);
    gm.sees("Teo Vance 0 episodes").choose("End the episode").sees("Teo Vance 1 episode to spend");
    gm.click("Sacks stop bullets").choose("Keep it").has("/rulings/0/kept", true);
    gm.go(&["The storm closes", "Remove it"]).has("/clocks/The storm closes the port", json!(null));
    gm.choose("Your note").answer("The auditor lands").has("/next_time", "The auditor lands");
}

#[test]
fn a_job_is_wrapped_up_with_its_skill_increases() {
    let (_table, mut gm) = sample(Xx24);
    gm.go(&["scenes", "Wrap up", "The job is done", "Leave it unpaid"]);
    gm.sees("Oru's 1 increase to spend");
    gm.choose("Raise a skill of Oru")
        .answer("Cooking")
        .lacks("Oru's 1 increase")
        .has("/characters/2/skills/Cooking", 8);
}

#[test]
fn session_zero_sets_the_safety_lists_without_a_pause() {
    let (_table, mut gm) = sample(Xx24);
    gm.under_space("Session zero").choose("Put a subject").answer("Spiders");
    gm.sees("Out of bounds Spiders").has("/paused", false);
}

#[test]
fn pasted_prep_is_previewed_as_prep() {
    let table = Table::empty(Firefly);
    let mut gm = Gm::at(&table);
    gm.paste("## Scene 1: Ferry\n\n> Fog.\n\nCast: Deckhand d6 x2\n").sees("scene Ferry new");
    gm.has("/prepared_scenes", json!([])).enter().has("/prepared_scenes", json!(["Ferry"]));
}

#[test]
fn a_scene_keeps_its_number_for_the_episode_and_the_title_bar_minds_a_handout() {
    let (_table, mut gm) = sample(Firefly);
    gm.types("sp2").enter().has("/scene/title", "The Pump House");
    gm.types("sp3").enter().has("/scene/title", "Lifting Off Blind");
    gm.command("handout ticket").choose("show it").sees("HANDOUT UP");
    gm.command("handout").lacks("HANDOUT UP");
}

#[test]
fn prep_that_a_terminal_pastes_is_previewed_as_prep() {
    let (_table, mut gm) = sample(Xx24);
    gm.paste("# Notes\r\r## Scene: The Lock\r\r> Cold.\r")
        .sees("Import, as prep")
        .sees("scene The Lock");
}

#[test]
fn a_harm_stays_ticked_beside_an_opponents_risk_and_a_death_is_reopened_from_its_line() {
    let (_table, mut gm) = sample(Xx24);
    gm.paste("Moray\nDefences: Slime\nRisks: song, bite (injury)")
        .enter()
        .enter()
        .command("reveal moray");
    gm.roll_for("Oru").says("death moray song").types("1").enter().enter();
    gm.has("/characters/2/status", "dead").back_out().command("risk ines = 6").command("settle");
    gm.press('/').types("oru dies").enter().choose("Open this roll again").enter();
    gm.has("/characters/2/status", "active").command("spare oru").command("settle");
    gm.roll_for("Oru").says("moray bite").types("1").enter().enter().sees("Injury");
}

#[test]
fn an_evening_with_no_episode_is_offered_one_at_either_end() {
    let table = crate::support::Table::empty(Firefly);
    table.run(&["pc Ida", "plan The Lock"]);
    let mut gm = Gm::at(&table);
    gm.types("s1").sees("No episode has begun").choose("start an episode").answer("Thaw").enter();
    gm.has("/episode/title", "Thaw").has("/scene/title", "The Lock").types("uu");
    gm.types("sww").answer("Thaw").sees("Ida 1 episode to spend");
}
