//! `stakes watch`: the loop behind the players' screen.
//!
//! Invariant: it opens `players.ron` and no other file of the campaign, writes nothing, and shows
//! nothing that the file no longer holds. Even a pause is left to another process.

use std::{env, iter, path, process::Command};

use anyhow::Result;
use crossterm::event::{Event as Input, KeyCode, KeyModifiers};

use super::{
    config::Config,
    events::{Event, Events},
    terminal::Screen,
};
use crate::{
    campaign::store::{Folder, read_players},
    screen::ui::watch::{self, Browser},
};

/// What the screen's keyboard is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keys {
    Browsing,
    /// Nobody can reach it, so it offers nothing.
    Unoffered,
    /// Anyone can reach it, so it can pause the game and not even quit.
    PauseOnly,
}

pub fn run(folder: &Folder, config: &Config, keys: Keys) -> Result<()> {
    let read = || read_players(&folder.players()).ok();
    let (mut view, mut browser) = (read(), Browser::default());
    let draw = |screen: &mut Screen, view: Option<&_>, browser: &mut Browser| {
        screen.draw(|frame| match keys {
            Keys::Browsing => browser.draw(frame, view, config.theme),
            Keys::Unoffered => watch::draw(frame, view, config.theme),
            Keys::PauseOnly => watch::draw_with_pause_key(frame, view, config.theme),
        })
    };
    // Nothing here can be clicked, so the mouse stays free for selecting text.
    let mut screen = Screen::open(&Config { mouse: false, ..*config })?;
    draw(&mut screen, view.as_ref(), &mut browser)?;
    let mut events = Events::start();
    events.follow(folder.path());
    loop {
        let (mut changed, mut redraw, mut wants_pause) = (false, false, false);
        for event in events.next(None).into_iter().chain(iter::from_fn(|| events.try_next())) {
            changed |= event == Event::Changed;
            redraw |= event != Event::Changed;
            if let Event::Input(Input::Key(key)) = event {
                match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                    (KeyCode::Char('p' | 'P'), _) if keys == Keys::PauseOnly => wants_pause = true,
                    _ if keys == Keys::PauseOnly => {}
                    (KeyCode::Char('q'), false) | (KeyCode::Char('c'), true) => return Ok(()),
                    (KeyCode::Char('z'), true) => screen.suspend(),
                    (KeyCode::Char('l'), true) => screen.refresh(),
                    (code, _) => browser.press(code, view.as_ref()),
                }
            }
        }
        if wants_pause && view.as_ref().is_none_or(|it| !it.safety.paused) {
            pause(folder);
        }
        // One save is several changes to the folder, and a secret one changes nothing here.
        if let Some(fresh) = changed.then(read).filter(|fresh| *fresh != view) {
            (view, redraw) = (fresh, true);
        }
        if redraw {
            draw(&mut screen, view.as_ref(), &mut browser)?;
        }
    }
}

/// Why it failed may quote a secret, so only the screen, which stays uncovered, says that it did.
fn pause(folder: &Folder) {
    if let (Ok(program), Ok(folder)) = (env::current_exe(), path::absolute(folder.path())) {
        drop(Command::new(program).arg("do").arg(folder).arg("pause").output());
    }
}
