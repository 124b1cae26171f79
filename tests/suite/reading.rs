//! What `show` and `log` print for an audience, without starting the program.

use stakes::{
    campaign::view::{Audience, LogLine},
    session::Session,
};

pub fn text(session: &Session, audience: Audience) -> String {
    let log: Vec<String> = log(session, audience).into_iter().map(|line| line.text).collect();
    session.view(audience).text() + &log.join("\n")
}

pub fn json(session: &Session, audience: Audience) -> String {
    let log: serde_json::Value = log(session, audience).iter().map(LogLine::json).collect();
    format!("{}\n{log}", session.view(audience).json())
}

fn log(session: &Session, audience: Audience) -> Vec<LogLine> {
    let archive = session.archive();
    archive.presenter(audience).log(archive.timeline())
}
