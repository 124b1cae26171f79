//! A second engine: a real Firefox, driven through Marionette, which needs only a socket. It looks
//! up no names, and is pointed at nothing but loopback.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpStream},
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};
use stakes::{campaign::view::Audience, table::RuleSet::Firefly};
use tempfile::TempDir;

use super::{Host, sample};
use crate::{
    pty::eventually,
    reading,
    screen::Gm,
    support::{self, chart},
};

const PREFERENCES: &str = r#"
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
"#;

struct Firefox {
    socket: BufReader<TcpStream>,
    _process: Process,
}

struct Process {
    child: Child,
    profile: TempDir,
}

impl Firefox {
    fn start() -> Option<Self> {
        let is_there = |name: &&str| Command::new(name).arg("--version").output().is_ok();
        let Some(program) = ["firefox-esr", "firefox"].into_iter().find(is_there) else {
            support::skip("a seat in Firefox", "firefox-esr");
            return None;
        };
        let profile = TempDir::new().unwrap();
        fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        let child = Command::new(program)
            .args(["--headless", "--marionette", "--no-remote", "--profile"])
            .arg(profile.path())
            .env("HOME", profile.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let process = Process { child, profile };
        let port = || {
            let text = fs::read_to_string(process.profile.path().join("MarionetteActivePort"));
            text.ok()?.trim().parse::<u16>().ok()
        };
        assert!(eventually(|| port().is_some()), "Firefox did not start");
        let socket = BufReader::new(TcpStream::connect((Ipv4Addr::LOCALHOST, port()?)).unwrap());
        let mut firefox = Self { socket, _process: process };
        let _greeting = firefox.receive();
        firefox.call("NewSession", json!({})).unwrap();
        Some(firefox)
    }

    /// A message is its length, a colon and its JSON.
    fn receive(&mut self) -> Value {
        let length = (&mut self.socket).split(b':').next().expect("Firefox has ended").unwrap();
        let mut message = vec![0; String::from_utf8(length).unwrap().parse().unwrap()];
        self.socket.read_exact(&mut message).unwrap();
        serde_json::from_slice(&message).unwrap()
    }

    fn call(&mut self, command: &str, parameters: Value) -> Result<Value, Value> {
        let message = json!([0, 1, format!("WebDriver:{command}"), parameters]).to_string();
        write!(self.socket.get_mut(), "{}:{message}", message.len()).unwrap();
        let mut reply = self.receive();
        if reply[2].is_null() { Ok(reply[3]["value"].take()) } else { Err(reply[2].take()) }
    }

    fn evaluate(&mut self, expression: &str) -> Value {
        let script = json!({ "script": format!("return {expression}"), "args": [] });
        self.call("ExecuteScript", script).unwrap()
    }

    /// Serves the table until this holds in the page.
    #[track_caller]
    fn awaits(&mut self, gm: &mut Gm, condition: &str) {
        let holds = eventually(|| {
            gm.serve();
            self.evaluate(condition) == true
        });
        assert!(holds, "not {condition} in\n{}", self.evaluate("document.body.innerText"));
    }

    #[track_caller]
    fn sees(&mut self, gm: &mut Gm, words: &str) {
        self.awaits(gm, &format!("document.body.textContent.includes({})", json!(words)));
    }

    /// With the browser's own click, which fails if anything is over the button.
    #[track_caller]
    fn taps(&mut self, gm: &mut Gm, label: &str) {
        let path = format!("//button[not(@disabled) and starts-with(., '{label}')]");
        let is_tapped = eventually(|| {
            self.awaits(gm, "!document.body.hasAttribute('aria-busy')");
            let found = self.call("FindElement", json!({ "using": "xpath", "value": path }));
            let id = found.ok().and_then(|it| it.as_object()?.values().next().cloned());
            id.is_some_and(|id| self.call("ElementClick", json!({ "id": id })).is_ok())
        });
        assert!(is_tapped, "no button {label:?} in\n{}", self.evaluate("document.body.innerText"));
    }
}

impl Drop for Process {
    /// Its other processes end with it.
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}

#[test]
fn a_player_joins_rolls_and_sees_a_picture_in_firefox() {
    let Some(mut firefox) = Firefox::start() else { return };
    let (_table, mut gm) = sample(Firefly);
    let gm = &mut gm;
    firefox.call("Navigate", json!({ "url": format!("http://{}", gm.socket()) })).unwrap();
    firefox.taps(gm, "Teo");
    firefox.sees(gm, "Tell the GM");
    let code = firefox.evaluate("document.querySelector('.code').textContent");
    gm.serve();
    gm.press('S').click(&format!("code {}", code.as_str().unwrap())).back_out();

    gm.command("set gm: d6, d6 = 2 2");
    for label in ["Physical", "Fight", "Roll"] {
        firefox.taps(gm, label);
    }
    firefox.awaits(gm, "document.querySelectorAll('.side').length === 2");
    let log = reading::text(&gm.driver.session, Audience::Players);
    assert!(log.contains("against 4"), "{log}");

    gm.command("page Map: The coast.").command(&format!("picture map: {}", chart("webp")));
    gm.command("handout map").choose("show it");
    firefox.taps(gm, "Handout: Map");
    firefox.awaits(gm, "document.querySelector('img')?.naturalWidth === 120");
}
