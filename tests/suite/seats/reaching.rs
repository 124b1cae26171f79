//! Getting to the table: through a tunnel, on a new phone, or not at all.

use ratatui::{Terminal, backend::TestBackend, style::Color};
use serde_json::json;
use stakes::{
    screen::ui::{theme::Theme, watch},
    seats::{Endpoint, limits},
    table::RuleSet::Firefly,
};

use super::{Host, Phone, loopback, sample};
use crate::{screen::Gm, support::Table};

#[test]
fn behind_a_tunnel_the_players_do_not_count_as_one_address() {
    let table = Table::sample(Firefly);
    let mut gm = Gm::at(&table);
    // A free port, so that the name that phones are given can be the socket itself.
    let socket = std::net::TcpListener::bind(loopback().socket).unwrap().local_addr().unwrap();
    gm.driver
        .open_seats(Endpoint { socket, url: format!("http://{socket}").parse().ok() })
        .unwrap();
    let mut join = || Phone::default().post(&mut gm, "/join", &json!({ "who": null })).status;
    assert_eq!([(); limits::APPLICANTS].map(|()| join()), [200; limits::APPLICANTS]);
    assert_eq!(join(), 429);
}

#[test]
fn a_returning_player_is_offered_their_old_seat_even_when_all_are_taken() {
    let (_table, mut gm) = sample(Firefly);
    let mut old = gm.seat("Teo");
    (1..limits::SEATS).for_each(|_| drop(gm.seat("")));
    let mut new = Phone::applying(&mut gm, "Teo");
    new.view(&mut gm);
    gm.press('S').sees("s replaces their old seat").enter().sees("seats are taken");
    gm.choose("same person").choose("The player of Teo");
    assert_eq!(new.hand(&mut gm)["sheet"]["name"], "Teo Vance");
    assert_eq!(old.get(&mut gm, "/view").status, 401);
    assert_eq!(gm.driver.app.view.controls.seating.seats.len(), limits::SEATS);
}

#[test]
fn the_gm_is_told_of_an_address_that_has_gone_and_what_to_try() {
    let (_table, mut gm) = sample(Firefly);
    gm.press('S').choose("A phone cannot connect").sees("same Wi-Fi").back_out().back_out();
    gm.lacks("lost the seats' address").driver.app.view.controls.seating.is_address_gone = true;
    gm.sees("lost the seats' address");
}

#[test]
fn the_qr_code_has_colours_that_no_theme_changes() {
    let (_table, mut gm) = sample(Firefly);
    gm.serve();
    let (view, mut terminal) =
        (gm.driver.session.public(), Terminal::new(TestBackend::new(140, 40)).unwrap());
    let frame = terminal.draw(|frame| watch::draw(frame, Some(&view), Theme::default())).unwrap();
    let is_paper = |cell: &&ratatui::buffer::Cell| {
        (cell.fg, cell.bg) == (Color::Indexed(231), Color::Indexed(16))
    };
    assert!(frame.buffer.content().iter().filter(is_paper).count() > 400);
}
