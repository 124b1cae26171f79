//! What the app asks of the world, and what it hears back.

use std::{net::IpAddr, path::PathBuf};

use super::incoming::Outline;
use crate::{
    campaign::{
        history::Mending,
        view::{Audience, LogLine, Person, Statistics, View},
    },
    command::{self, Request},
    exchange::export::{Format, Recollection, Scope},
    table::{Event, Id, Name, Text},
};

/// What the world has found out for a component.
pub enum Report {
    Found {
        query: String,
        lines: Vec<LogLine>,
        is_complete: bool,
    },
    Counted(Statistics),
    Recalled(Vec<Recollection>),
    /// The events that began a character's last roll, oldest first.
    LastRoll(Vec<Event>),
    /// A path, as far as it is certain, and the names that it could go on to.
    Completed {
        path: String,
        names: Vec<String>,
    },
}

/// What the app asks of the world. Each is answered by an outcome.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// A line that was typed at the prompt.
    Run(String),
    /// A request to mend the past is answered with its preview.
    Submit(Request),
    /// Goes ahead with what was previewed.
    Mend(Mending),
    Search(String),
    Count,
    Previously,
    /// Open a text in the GM's own editor. With none set, it is an error only if that `is_asked`.
    Edit {
        draft: String,
        text: String,
        is_asked: bool,
    },
    LastRoll(Id),
    /// Complete a file's path.
    Complete(String),
    Export {
        format: Format,
        scope: Scope,
        audience: Audience,
        path: String,
    },
    /// Write the notes for Obsidian in this folder.
    ExportVault(String),
    /// Read a file to import.
    Read(String),
    /// The same for one that the campaign remembers, at this very path.
    Reread(String),
    /// Say what taking in some prep would change.
    Rehearse(Box<Outline>),
    /// List the other campaigns, then read the characters of one.
    Campaigns,
    Visit(PathBuf),
    Share(bool),
    Seats(SeatOrder),
    Retry,
    SaveAs(String),
    Restore,
    TakeFile,
    Suspend,
    Quit,
}

impl Effect {
    /// What it asks of the session, if it is a request or a line that reads as one.
    pub fn request(&self, view: &View) -> Option<Request> {
        match self {
            Self::Submit(request) => Some(request.clone()),
            Self::Run(line) => command::parse(line, view).ok(),
            _ => None,
        }
    }
}

/// What the GM asks of the seats. A number is a phone's code.
#[derive(Clone, Debug, PartialEq)]
pub enum SeatOrder {
    /// List the networks.
    Survey,
    Open(IpAddr),
    Close,
    Invite(bool),
    Admit(u16),
    TurnAway(u16),
    Revoke(u16),
    /// This seat is a new phone of that person's. It takes the place of their old one.
    Identify(u16, Person),
    /// Whoever played the first character plays the second.
    Succeed(Id, Id),
    /// The GM has seen the request to fast-forward.
    Acknowledge,
    Write {
        to: Person,
        /// The page that it is a copy of, and its title.
        page: Option<(Id, Name)>,
        text: Text,
    },
    ReadNotes(Person),
    DeleteNotes(Person),
}
