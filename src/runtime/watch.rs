//! `stakes watch`: the loop behind the players' screen.
//!
//! Invariant: it opens `players.ron` and no other file of the campaign, writes nothing, and shows
//! nothing that the file no longer holds.

use std::iter;

use anyhow::Result;
use crossterm::event::{Event as Input, KeyCode, KeyModifiers};
use ratatui::Frame;

use super::{
    config::Config,
    events::{Event, Events},
    terminal::Screen,
};
use crate::{
    store::{Folder, read_players},
    ui::{
        theme::Theme,
        watch::{self, Browser},
    },
    view::Public,
};

/// Without `has_keys`, the screen offers none.
pub fn run(folder: &Folder, config: &Config, has_keys: bool) -> Result<()> {
    let read = || read_players(&folder.players()).ok();
    let (mut view, mut browser) = (read(), has_keys.then(Browser::default));
    // Nothing here can be clicked, so the mouse stays free for selecting text.
    let mut screen = Screen::open(&Config { mouse: false, ..*config })?;
    screen.draw(|frame| draw(frame, view.as_ref(), &mut browser, config.theme))?;
    let mut events = Events::start();
    events.follow(folder.path());
    loop {
        let (mut changed, mut redraw) = (false, false);
        for event in events.next(None).into_iter().chain(iter::from_fn(|| events.try_next())) {
            changed |= event == Event::Changed;
            redraw |= event != Event::Changed;
            if let Event::Input(Input::Key(key)) = event {
                match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                    (KeyCode::Char('q'), false) | (KeyCode::Char('c'), true) => return Ok(()),
                    (KeyCode::Char('z'), true) => screen.suspend(),
                    (KeyCode::Char('l'), true) => screen.refresh(),
                    (code, _) => browser.iter_mut().for_each(|it| it.press(code, view.as_ref())),
                }
            }
        }
        // One save is several changes to the folder, and a secret one changes nothing here.
        if let Some(fresh) = changed.then(read).filter(|fresh| *fresh != view) {
            (view, redraw) = (fresh, true);
        }
        if redraw {
            screen.draw(|frame| draw(frame, view.as_ref(), &mut browser, config.theme))?;
        }
    }
}

fn draw(frame: &mut Frame<'_>, view: Option<&Public>, browser: &mut Option<Browser>, theme: Theme) {
    match browser {
        Some(browser) => browser.draw(frame, view, theme),
        None => watch::draw(frame, view, theme),
    }
}
