//! The players' seats, served on loopback only.
//!
//! The browsers' tests are for Unix alone: they need `sh`'s pipes and a pseudo-terminal.

pub mod audit;
#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod evenings;
mod firefly;
#[cfg(unix)]
mod firefox;
mod guards;
mod handouts;
mod joining;
mod people;
mod phone;
mod prime;
mod reaching;
mod real_dice;
mod safety;
mod saving;
mod xx24;

use std::net::SocketAddr;

use serde_json::{Value, json};
use stakes::{seats::Endpoint, table::RuleSet};

use crate::{screen::Gm, support::Table};
use phone::{Host, Phone};

fn loopback() -> Endpoint {
    Endpoint { socket: ([127, 0, 0, 1], 0).into(), url: None }
}

/// The game's sample on a GM's screen, with its seats open.
fn sample(rules: RuleSet) -> (Table, Gm) {
    let table = Table::sample(rules);
    let gm = hosting(&table);
    (table, gm)
}

fn hosting(table: &Table) -> Gm {
    let mut gm = Gm::at(table);
    gm.driver.open_seats(loopback()).unwrap();
    gm
}

fn socket_of(address: &str) -> SocketAddr {
    address.trim_start_matches("http://").parse().unwrap()
}

impl Host for Gm {
    fn socket(&self) -> SocketAddr {
        socket_of(self.driver.app.view.controls.seating.address.as_ref().unwrap())
    }

    fn serve(&mut self) {
        self.driver.attend_seats();
        self.driver.publish();
    }
}

impl Gm {
    /// A phone that has asked for this character, or with "" to watch, and has been let in.
    fn seat(&mut self, name: &str) -> Phone {
        let mut phone = Phone::applying(self, name);
        let code = phone.view(self)["code"].to_string();
        self.press('S').click(&format!("code {code}")).back_out();
        phone
    }
}

fn take(who: &Value, offer: &Value, answers: &[Value]) -> Value {
    json!({ "take": { "who": who, "offer": offer, "answers": answers } })
}
