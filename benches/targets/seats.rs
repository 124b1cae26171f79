//! Eight phones on loopback, which ask and wait as the page does.

use std::{
    io::{Read, Write},
    net::TcpStream,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use stakes::seats::PAGE;

use crate::{
    campaigns::{Campaign, Length, Library},
    pty::Pty,
    report::{Amount, Row, Target},
    timing::{medians, printing, timed},
};

const SEATS: usize = 8;
/// Of 3,000 characters each.
const HANDOUTS: usize = 200;
/// Longer than a poll, so that each seat has to ask again.
const IDLE: Duration = Duration::from_secs(30);
/// Keeps the tapping seat within its rate, and lets the others' polls arrive.
const BETWEEN_TAPS: Duration = Duration::from_millis(220);

struct Phone {
    socket: String,
    token: String,
    version: String,
    view: Value,
}

pub fn rows(library: &Library) -> Result<Vec<Row>> {
    let sample = library.sample()?;
    // With the spotlight off, the screen has no minutes to count.
    let mut setup = sample.command("do");
    setup.args(["pp marit: 900", "optout marit", "optout teo", "optout wen", "optout sabine"]);
    let text = "The tide tables for the northern reach. ".repeat(75);
    for number in 1..=HANDOUTS {
        let mut letter = sample.command("do");
        letter.args([format!("page Letter {number}: {text}"), format!("handout Letter {number}")]);
        ensure!(letter.output()?.status.success(), "a letter could not be handed out");
    }
    ensure!(setup.output()?.status.success(), "the sample could not be set up");
    let (mut gm, mut phones) = seated(&sample, SEATS)?;

    let [own, others] = medians(41, |round| tap(&mut phones, &mut gm, round))?;
    let fetch = |path: &str| Ok(phones[0].exchange(&format!("GET {path}"), "", "")?.len() as u64);
    let page = PAGE.iter().map(|(path, ..)| fetch(path)).sum::<Result<u64>>()?;
    let view = fetch("/view")?;
    ensure!(idle_frames(&mut phones, &mut gm)? == 0, "idle seats have made the screen draw");
    drop(gm);
    let (soon, small) =
        (Target::AtMost(Duration::from_millis(50).into()), Target::AtMost(Amount::Bytes(60_000)));
    Ok(vec![
        Row::new(
            "A tap reaches 7 other seats, with 200 handouts",
            [others, own],
            "the GM's frame",
            soon,
        ),
        Row::new(
            "A seat's pause during a revert among 100,000 entries",
            pausing(library)?,
            "with no revert",
            soon,
        ),
        Row::new(
            "The seats' page",
            [page, view].map(Amount::Bytes),
            "one view of the table",
            small,
        ),
    ])
}

fn seated(campaign: &Campaign, count: usize) -> Result<(Pty, Vec<Phone>)> {
    let mut play = campaign.command("play");
    play.args(["--seats", "127.0.0.1:0"]);
    let mut gm = Pty::open(&play, |screen| screen.contains("taken at"))?;
    gm.awaits(|_| false)?;
    let screen = gm.screen();
    let socket = screen.split("http://").nth(1).and_then(|it| it.split(' ').next());
    let socket = socket.context("the screen gives no address")?;
    let phones =
        (0..count).map(|it| Phone::seated(socket, it % 4, &mut gm)).collect::<Result<_>>()?;
    Ok((gm, phones))
}

/// From a seat's tap to the answer, which comes once the pause is saved.
fn pausing(library: &Library) -> Result<[Duration; 2]> {
    let campaign = library.played(Length::HundredThousand)?;
    // An action makes it this sitting, so that the screen opens with no reminder of the last.
    printing(campaign.command("do").arg("note Tonight"), "Tonight")?;
    let (mut gm, phones) = seated(&campaign, 1)?;
    let pause = |gm: &mut Pty| {
        let request = json!({ "id": campaign.entries()?, "request": "pause" }).to_string();
        let tap = || timed(|| phones[0].exchange("POST /ask", "", &request).map(drop));
        let took = campaign.saving(1, tap)?;
        gm.until(|screen| screen.contains("PAUSED"))?;
        gm.answer("\x10", |screen| !screen.contains("PAUSED")).map(|_| took)
    };
    let is_previewed = |screen: &str| screen.contains("Take this back?");
    medians(9, |_| {
        gm.press(":preview revert 5\r")?;
        gm.awaits(is_previewed)?;
        let during = pause(&mut gm)?;
        ensure!(is_previewed(&gm.screen()), "the revert was not worked out");
        gm.answer("\x1b", |screen| !is_previewed(screen))?;
        Ok([during, pause(&mut gm)?])
    })
}

/// Marit makes an asset. Gives the time to the GM's frame, and to the last of the other seats.
fn tap(phones: &mut [Phone], gm: &mut Pty, round: usize) -> Result<[Duration; 2]> {
    phones.iter_mut().try_for_each(|it| it.poll(""))?;
    let (marit, others) = phones.split_first_mut().context("no seats")?;
    let (name, who) = (format!("Crate {round}x"), &marit.view["seat"]["hands"][0]["sheet"]["id"]);
    let take = json!({ "who": who, "offer": "asset", "answers": [{ "typed": name }] });
    let request = json!({ "id": marit.view["id"], "request": { "take": take } }).to_string();
    gm.awaits(|screen| screen.contains(&name))?;
    let name = &name;
    thread::scope(|scope| {
        let wait = move |phone: &Phone| {
            let known = format!("Stakes-Version: {}\r\n", phone.version);
            let (sent, at) = (phone.exchange("GET /view", &known, "")?, Instant::now());
            ensure!(sent.contains(name), "a seat was sent something else");
            Ok(at)
        };
        let waiting: Vec<_> = others.iter().map(|it| scope.spawn(move || wait(it))).collect();
        thread::sleep(BETWEEN_TAPS);
        let tapped = Instant::now();
        marit.exchange("POST /ask", "", &request)?;
        let drawn = gm.until(|screen| screen.contains(name))?;
        let arrivals = waiting.into_iter().map(|it| it.join().ok().context("a seat panicked")?);
        let last = arrivals.collect::<Result<Vec<_>>>()?.into_iter().max().context("no seats")?;
        Ok([drawn - tapped, last - tapped])
    })
}

fn idle_frames(phones: &mut [Phone], gm: &mut Pty) -> Result<usize> {
    for phone in phones {
        phone.poll("")?;
        let (socket, token) = (phone.socket.clone(), phone.token.clone());
        let mut waiting = Phone { socket, token, version: String::new(), view: Value::Null };
        let version = phone.version.clone();
        // It ends with the GM's screen.
        thread::spawn(move || while waiting.poll(&version).is_ok() {});
    }
    thread::sleep(Duration::from_secs(1));
    let _settled = gm.frames();
    thread::sleep(IDLE);
    Ok(gm.frames())
}

impl Phone {
    fn seated(socket: &str, place: usize, gm: &mut Pty) -> Result<Self> {
        let (token, version, view) = Default::default();
        let mut phone = Self { socket: socket.to_owned(), token, version, view };
        let who = body(&phone.exchange("GET /lobby", "", "")?)["characters"][place]["id"].take();
        let joined = body(&phone.exchange("POST /join", "", &json!({ "who": who }).to_string())?);
        phone.token = joined["token"].as_str().context("no token")?.to_owned();
        gm.until(|screen| screen.contains("asks to join"))?;
        gm.answer("S\r", |screen| screen.contains("taken at") && screen.contains("Close the"))?;
        gm.answer("\x1b", |screen| !screen.contains("Close the"))?;
        Ok(phone)
    }

    /// Waits for a view that is not of the version `known`, or for the poll to end.
    fn poll(&mut self, known: &str) -> Result<()> {
        let sent = self.exchange("GET /view", &format!("Stakes-Version: {known}\r\n"), "")?;
        if let Some(version) = sent.lines().find_map(|it| it.strip_prefix("stakes-version: ")) {
            (self.version, self.view) = (version.to_owned(), body(&sent));
        }
        Ok(())
    }

    fn exchange(&self, line: &str, headers: &str, body: &str) -> Result<String> {
        let (mut stream, mut sent) = (TcpStream::connect(&self.socket)?, String::new());
        let request = format!(
            "{line} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n{headers}\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            self.token,
            body.len()
        );
        stream.write_all(request.as_bytes())?;
        stream.read_to_string(&mut sent)?;
        ensure!(sent.starts_with("HTTP/1.1 20"), "{line} was answered {sent}");
        Ok(sent)
    }
}

fn body(sent: &str) -> Value {
    let body = sent.split_once("\r\n\r\n").map_or("", |(_, body)| body);
    serde_json::from_str(body).unwrap_or_default()
}
