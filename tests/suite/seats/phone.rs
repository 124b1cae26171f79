//! A phone without a browser: the same requests as the page's, over a real socket.

use std::{
    io::{ErrorKind, Read, Write},
    net::{SocketAddr, TcpStream},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::take;

/// Only a failing test waits this long.
const DEADLINE: Duration = Duration::from_secs(30);

/// The screen's side, which in these tests shares a thread with the phones.
pub trait Host {
    fn socket(&self) -> SocketAddr;
    fn serve(&mut self);
}

#[derive(Default)]
pub struct Phone {
    pub token: String,
    /// Every byte that it has been sent.
    pub heard: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: Value,
}

/// Serves until the server ends the connection, and gives all that it sent.
pub fn await_close(host: &mut impl Host, mut stream: TcpStream) -> String {
    stream.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
    let (start, mut bytes) = (Instant::now(), Vec::new());
    while stream
        .read_to_end(&mut bytes)
        .is_err_and(|it| matches!(it.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut))
    {
        assert!(start.elapsed() < DEADLINE, "the server never answered");
        host.serve();
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub fn send(host: &mut impl Host, text: &str) -> TcpStream {
    host.serve();
    let mut stream = TcpStream::connect(host.socket()).unwrap();
    // A server that has heard enough may hang up first.
    drop(stream.write_all(text.as_bytes()));
    stream
}

impl Phone {
    pub fn applying(host: &mut impl Host, name: &str) -> Self {
        let mut phone = Self::default();
        let lobby = phone.get(host, "/lobby").body;
        let mut characters = lobby["characters"].as_array().unwrap().iter();
        let who = characters.find(|it| !name.is_empty() && starts(&it["name"], name));
        let joined = phone.post(host, "/join", &json!({ "who": who.map(|it| &it["id"]) }));
        phone.token = joined.body["token"].as_str().expect("a token").to_owned();
        phone
    }

    pub fn head(&self, host: &impl Host, line: &str) -> String {
        let (socket, token) = (host.socket(), &self.token);
        format!("{line} HTTP/1.1\r\nHost: {socket}\r\nAuthorization: Bearer {token}\r\n")
    }

    pub fn exchange(&mut self, host: &mut impl Host, text: &str) -> Response {
        let stream = send(host, text);
        let text = await_close(host, stream);
        self.heard += &text;
        let (head, body) = text.split_once("\r\n\r\n").unwrap_or_else(|| panic!("got {text:?}"));
        let body = serde_json::from_str(body).unwrap_or_default();
        Response { status: head[9..12].parse().unwrap(), head: head.to_owned(), body }
    }

    pub fn get(&mut self, host: &mut impl Host, path: &str) -> Response {
        let text = self.head(host, &format!("GET {path}")) + "\r\n";
        self.exchange(host, &text)
    }

    pub fn post(&mut self, host: &mut impl Host, path: &str, body: &Value) -> Response {
        let (head, body) = (self.head(host, &format!("POST {path}")), body.to_string());
        let rest = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
        self.exchange(host, &format!("{head}{rest}\r\n\r\n{body}"))
    }

    pub fn view(&mut self, host: &mut impl Host) -> Value {
        self.get(host, "/view").body
    }

    pub fn hand(&mut self, host: &mut impl Host) -> Value {
        self.view(host)["seat"]["hands"][0].clone()
    }

    pub fn offers(&mut self, host: &mut impl Host) -> Vec<Value> {
        self.hand(host)["offers"].as_array().cloned().unwrap_or_default()
    }

    pub fn is_offered(&mut self, host: &mut impl Host, label: &str) -> bool {
        self.offers(host).iter().any(|it| starts(&it["label"], label))
    }

    /// With a fresh id, and patiently where it is over its rate.
    pub fn ask(&mut self, host: &mut impl Host, request: &Value) -> Value {
        let envelope = json!({ "id": self.view(host)["id"], "request": request });
        loop {
            match self.post(host, "/ask", &envelope) {
                Response { status: 429, .. } => thread::sleep(Duration::from_millis(50)),
                response => return response.body,
            }
        }
    }

    /// The request for the offer whose label starts so, with no answers.
    #[track_caller]
    pub fn request(&mut self, host: &mut impl Host, label: &str) -> Value {
        let hand = self.hand(host);
        let offer =
            hand["offers"].as_array().unwrap().iter().find(|it| starts(&it["label"], label));
        let offer = offer.unwrap_or_else(|| panic!("no {label:?} in {}", hand["offers"]));
        take(&hand["sheet"]["id"], &offer["id"], &[])
    }

    /// Takes an offer. Each further step is a choice's label, or else is typed.
    #[track_caller]
    pub fn attempt(&mut self, host: &mut impl Host, steps: &[&str]) -> Value {
        let mut request = self.request(host, steps[0]);
        let mut reply = self.ask(host, &request);
        for step in &steps[1..] {
            let Some(choices) = reply["question"]["choices"].as_array() else {
                panic!("{step:?} answers nothing: {reply}")
            };
            let picked = choices.iter().find(|it| starts(&it[1], step));
            let answer =
                picked.map_or(json!({ "typed": step }), |it| json!({ "pick": [it[0], it[1]] }));
            request["take"]["answers"].as_array_mut().unwrap().push(answer);
            reply = self.ask(host, &request);
        }
        reply
    }

    #[track_caller]
    pub fn does(&mut self, host: &mut impl Host, steps: &[&str]) -> &mut Self {
        let reply = self.attempt(host, steps);
        assert!(reply["done"].is_string(), "{steps:?} came to {reply}");
        self
    }

    #[track_caller]
    pub fn ticks(&mut self, host: &mut impl Host, dice: &[&str]) -> &mut Self {
        for die in dice {
            self.does(host, &[die]);
        }
        self
    }
}

fn starts(text: &Value, start: &str) -> bool {
    text.as_str().is_some_and(|it| it.starts_with(start))
}
