//! The manual's pictures are of the real screens, and its first session can be followed key by key.

use crossterm::event::KeyCode;
use ratatui::{Frame, Terminal, backend::TestBackend};
use stakes::{
    screen::{
        app::Message,
        ui::{theme::Theme, watch},
    },
    table::RuleSet,
};

use crate::{docs::fresh, screen::Gm, support::Table, svg::svg};

const FIRST_SESSION: &str = include_str!("../../docs/first-session.md");

#[test]
fn the_first_session_is_played_as_it_is_written() {
    let table = Table::sample(RuleSet::Firefly);
    let mut gm = Gm::at(&table);
    for line in FIRST_SESSION.lines() {
        if let Some((keys, _)) = line.strip_prefix("| `").and_then(|it| it.split_once("` | ")) {
            for key in keys.replace("\\|", "|").split("` `") {
                match key {
                    "Enter" => gm.enter(),
                    "Tab" => gm.key(KeyCode::Tab),
                    "Space" => gm.press(' '),
                    typed => gm.types(typed),
                };
                assert!(
                    !gm.driver
                        .app
                        .message
                        .as_ref()
                        .is_some_and(|it| matches!(it, Message::Refused(_))),
                    "{key} in {line}\n{}",
                    gm.screen()
                );
            }
        } else if let Some((_, name)) = line.split_once("](pictures/") {
            picture(&mut gm, name.trim_end_matches(')'), (80, 24));
        }
    }
    gm.sees("Wrapping up").has("/characters/0/complications/Said Too Much", 6);
}

#[test]
fn the_fight_is_pictured_on_both_screens() {
    let table = Table::sample(RuleSet::Firefly);
    table.run(&[
        "fight greaves, yard hand",
        "grant teo: d8",
        "pp teo: +1",
        "tick storm: 2",
        "turn wen",
        "complication wen: Winded",
    ]);
    let mut gm = Gm::at(&table);
    gm.types("r2physical fight slow pit 6 5 4 1 greaves physical fight owns 7 5 3\n");
    gm.sees("Teo Vance loses by 1");
    picture(&mut gm, "fight.svg", (96, 26));
    picture(&mut gm, "players-fight.svg", (132, 36));
}

#[test]
fn a_prime_roll_is_pictured_with_its_effect() {
    let table = Table::sample(RuleSet::Cortex);
    table.run(&["complication hask: Shaken d6"]);
    let mut gm = Gm::at(&table);
    gm.types("r2quick fighting deserted spear 7 5 1 4 hask petty boathook frightened 5 4 2\n");
    gm.sees("Inflict");
    picture(&mut gm, "effect.svg", (96, 28));
}

/// Of the players' screen if its name says so.
fn picture(gm: &mut Gm, name: &str, (width, height): (u16, u16)) {
    let draw = |frame: &mut Frame<'_>| match name.starts_with("players") {
        true => watch::draw(frame, Some(&gm.driver.session.public()), Theme::default()),
        false => gm.driver.draw(frame),
    };
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    fresh(&format!("docs/pictures/{name}"), &svg(terminal.draw(draw).unwrap().buffer));
}
