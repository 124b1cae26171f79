//! What the server and the session refuse.

use std::net::TcpStream;

use serde_json::json;
use stakes::{
    campaign::{history::Actor, view::Audience},
    command,
    seats::{PAGE, limits},
    table::RuleSet::{self, Firefly},
};

use super::{
    Host, Phone,
    phone::{await_close, send},
    sample,
};
use crate::{random_play::RandomPlay, support::Table};

#[test]
fn a_stranger_gets_only_the_page_and_the_names_to_join_by() {
    let (_table, mut gm) = sample(Firefly);
    let mut stranger = Phone::default();
    let lobby = stranger.get(&mut gm, "/lobby").body;
    assert_eq!(Vec::from_iter(lobby.as_object().unwrap().keys()), ["table", "title", "characters"]);
    assert_eq!(lobby["characters"].as_array().unwrap().len(), 4);
    for (path, status) in [("/view", 401), ("/players.ron", 404), ("/../seats.ron", 404)] {
        assert_eq!(stranger.get(&mut gm, path).status, status, "{path}");
    }
    let hidden = gm.driver.app.view.cast.iter().find(|it| it.profile.hidden).unwrap().id;
    let [real, unreal] = [json!(hidden), json!("#9999")]
        .map(|who| stranger.post(&mut gm, "/join", &json!({ "who": who })));
    assert_eq!((real.status, real.body), (409, unreal.body));
}

#[test]
fn the_page_is_small_and_fetches_nothing_from_elsewhere() {
    let (_table, mut gm) = sample(Firefly);
    let mut phone = Phone::default();
    for (path, ..) in PAGE {
        assert_eq!(phone.get(&mut gm, path).status, 200, "{path}");
    }
    let sent = &phone.heard;
    assert!(sent.len() < 60_000 && !sent.contains("://") && !sent.contains("innerHTML"));
    let head = phone.get(&mut gm, "/").head;
    assert!(head.contains("default-src 'none'") && !head.contains("access-control"), "{head}");
}

#[test]
fn another_sites_name_origin_or_form_is_refused() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    let (own, body) = (teo.head(&gm, "POST /ask"), r#"{"id":1,"request":"pause"}"#);
    let renamed = own.replace(&gm.socket().to_string(), "other.example");
    let json = "Content-Type: application/json\r\n";
    for (head, more, status) in [
        (&renamed, json, 403),
        (&own, &*format!("{json}Origin: http://other.example\r\n"), 403),
        (&own, &*format!("{json}Origin: null\r\n"), 403),
        (&own, "Content-Type: text/plain\r\n", 400),
    ] {
        let text = format!("{head}{more}Content-Length: {}\r\n\r\n{body}", body.len());
        assert_eq!(teo.exchange(&mut gm, &text).status, status, "{text}");
    }
    gm.lacks("PAUSED");
}

#[test]
fn a_request_that_is_too_large_or_garbled_is_refused() {
    let (_table, mut gm) = sample(Firefly);
    let (mut teo, entry) = (gm.seat("Teo"), gm.driver.session.entry());
    let head = teo.head(&gm, "POST /ask") + "Content-Type: application/json\r\n";
    let long = "x".repeat(limits::REQUEST + 1);
    for (rest, status) in [
        (format!("Content-Length: {}\r\n\r\n", long.len()), 413),
        (format!("Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{long}\r\n0\r\n\r\n", long.len()), 413),
        (format!("Padding: {long}\r\n\r\n"), 431),
    ] {
        assert_eq!(teo.exchange(&mut gm, &format!("{head}{rest}")).status, status);
    }
    for request in [json!("undo"), json!({ "run": "pp teo: +5" }), json!({ "take": {} }), json!(7)]
    {
        assert_eq!(teo.post(&mut gm, "/ask", &json!({ "id": 1, "request": request })).status, 400);
    }
    assert_eq!(gm.driver.session.entry(), entry);
}

#[test]
fn slow_requests_lose_their_connections_and_the_gm_plays_on() {
    let (_table, mut gm) = sample(Firefly);
    let head = Phone::default().head(&gm, "POST /join");
    let body = send(
        &mut gm,
        &(head.clone() + "Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{"),
    );
    let slow: Vec<TcpStream> = (1..limits::CONNECTIONS).map(|_| send(&mut gm, &head)).collect();
    let one_more = send(&mut gm, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
    assert_eq!(await_close(&mut gm, one_more), "");
    gm.command("note Still here").sees("Still here");
    assert!(await_close(&mut gm, body).starts_with("HTTP/1.1 408"));
    slow.into_iter().for_each(|stream| drop(await_close(&mut gm, stream)));
    assert_eq!(Phone::default().get(&mut gm, "/").status, 200);
}

#[test]
fn requests_to_join_cannot_crowd_the_screen_and_seats_run_out() {
    let (_table, mut gm) = sample(Firefly);
    let join = |gm: &mut _| Phone::default().post(gm, "/join", &json!({ "who": null })).status;
    (1..limits::SEATS).for_each(|_| drop(gm.seat("Teo")));
    let accepted = (0..20).filter(|_| join(&mut gm) == 200).count();
    assert_eq!(accepted, limits::APPLICANTS_AT_ONE_ADDRESS);
    assert_eq!(gm.screen().matches("asks to join").count(), 1);
    gm.sees("and 3 more").press('S').enter().enter().sees("All 16 seats are taken");
    assert_eq!(join(&mut gm), 409);
}

#[test]
fn a_request_sent_twice_or_for_a_roll_that_has_gone_changes_nothing() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    let roll = ["pp teo: 5", "set gm: d12, d12 = 12 12", "raise teo: d8, d8, d8, d8 = 5 4 3 2"];
    roll.iter().for_each(|it| _ = gm.command(it));
    let keep = teo.request(&mut gm, "Teo keeps");
    let envelope = json!({ "id": teo.view(&mut gm)["id"], "request": keep });
    let [first, second] = [0, 1].map(|_| teo.post(&mut gm, "/ask", &envelope).body);
    assert!(first["done"].is_string() && second["refused"].is_string(), "{first} {second}");
    assert_eq!(teo.hand(&mut gm)["sheet"]["purse"]["amount"], 4);

    roll.iter().for_each(|it| _ = gm.command(it));
    assert_eq!(teo.ask(&mut gm, &keep)["refused"], "That is no longer on offer");
    assert_eq!(teo.hand(&mut gm)["sheet"]["purse"]["amount"], 5);
}

/// Whatever a GM might ask for is tried for a player who has no part in anything.
#[test]
fn the_session_refuses_a_seat_all_that_is_not_its_own() {
    for rules in RuleSet::ALL {
        let table = Table::sample(rules);
        let (mut session, mut gm) = (table.run(&["pc Bystander"]), RandomPlay::new(1));
        let who = session.campaign().characters.last().unwrap().id;
        for _ in 0..if rules == RuleSet::Cortex { 80 } else { 150 } {
            let mut view = session.view(Audience::Gm);
            view.cast.take(who);
            let (step, entry) = (gm.step(&view), session.entry());
            let is_safety = ["pause", "forward"].iter().any(|it| step.words.starts_with(it));
            for actor in [Some(Actor::Seat(who)), (!is_safety).then_some(Actor::Anonymous)] {
                let done = actor.map(|actor| step.take(&mut session, actor).is_ok());
                assert!(done != Some(true) && session.entry() == entry, "{}", step.words);
            }
            drop(step.take(&mut session, Actor::Gm));
        }
    }
}

#[test]
fn the_session_holds_a_seat_to_the_moves_that_the_rules_list() {
    let table = Table::sample(Firefly);
    let mut session = table.run(&["fight greaves", "turn wen", "set gm: d6, d6 = 4 4"]);
    let teo = Actor::Seat(session.campaign().characters[1].id);
    for (text, is_allowed) in [
        ("raise teo: physical, d12", false),
        ("raise teo: physical, crack shot from lark", false),
        ("raise wen: physical", false),
        ("turn teo", false),
        ("pp teo: +1", false),
        ("raise teo: physical, fight, pit hammer = 3 2 2", true),
        ("high", false),
        ("settle", false),
        ("undo", false),
        ("keep teo", true),
    ] {
        let request = command::parse(text, &session.view(Audience::Gm)).unwrap();
        assert_eq!(session.submit(request, teo).is_ok(), is_allowed, "{text}");
    }
}

#[test]
fn in_prime_a_seat_picks_its_own_effect_and_answer_and_the_gm_does_the_rest() {
    let table = Table::sample(RuleSet::Cortex);
    let mut session = table.run(&["set hask: boathook, d8 = 3 3"]);
    let [isolde, corin] = [0, 1].map(|it| Actor::Seat(session.campaign().characters[it].id));
    for (actor, text, is_allowed) in [
        (isolde, "raise isolde: bold, rising tide", false),
        (isolde, "raise isolde: bold, boats, ash, owes = 6 5 4 3", true),
        (corin, "effect isolde: d10", false),
        (isolde, "effect isolde: d10", true),
        (isolde, "effect isolde: d10, d8", true),
        (isolde, "inflict hask: Hurt", false),
        (isolde, "create isolde: High Ground", false),
        (isolde, "wear rising tide", false),
        (isolde, "yield hask", false),
        (isolde, "stress hask: Hurt", false),
        (isolde, "rest isolde", false),
        (isolde, "pool Doom: d4", false),
        (Actor::Gm, "answer hask: boathook, d8 = 8 8", true),
        (isolde, "effect isolde: d8", false),
        (corin, "yield isolde", false),
        (isolde, "yield isolde", true),
    ] {
        let request = command::parse(text, &session.view(Audience::Gm)).unwrap();
        assert_eq!(session.submit(request, actor).is_ok(), is_allowed, "{text}");
    }
}
