//! The loops of the GM's screen and of the picker before it.

use std::time::{Instant, SystemTime};

use anyhow::Result;
use crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use jiff::{Timestamp, tz::TimeZone};

use super::{
    config::Config,
    driver::{Driver, Leave},
    editor::ExternalEditor,
    events::{Event, Events},
    packs,
    terminal::Screen,
};
use crate::{
    campaign::{
        history::Actor,
        store::{Folder, Library},
    },
    exchange::import::Setting,
    screen::{
        app::{Picked, Picker, Target},
        ui::{self, Hits},
    },
    seats::Endpoint,
    session::{self, Env, Session},
    table::{Name, clean},
};

const REDRAW: KeyEvent = KeyEvent::new(KeyCode::Char('l'), KeyModifiers::CONTROL);

pub fn play(
    folder: Folder,
    actor: Actor,
    seats: Option<Endpoint>,
    config: &Config,
    seed: Option<u64>,
) -> Result<()> {
    let mut driver = driver(Session::open(folder, Env::screen(seed).with_spares())?, actor, config);
    let mut screen = Screen::open(config)?;
    // The first look at the time zone lists a thousand files, which takes longer than all the rest.
    screen.draw(|frame| driver.draw_without_times(frame))?;
    screen.draw(|frame| driver.draw(frame))?;
    run(&mut screen, &mut Events::start(), driver, seats)
}

pub fn pick(config: &Config, seed: Option<u64>) -> Result<()> {
    let library = Library::home()?;
    let listings = library.list();
    let mut picker = Picker::new(
        listings
            .iter()
            .map(|it| (it.title.clone(), it.played.map(day).unwrap_or_default()))
            .collect(),
    );
    picker.pack_folder = packs::folder().map(|folder| clean(&folder.display().to_string()));
    let mut files = Vec::new();
    let (mut screen, mut hits) = (Screen::open(config)?, Hits::default());
    let mut events = Events::start();
    loop {
        screen.draw(|frame| hits = ui::draw_picker(frame, &picker))?;
        let Some(Event::Input(input)) = events.next(None) else { continue };
        // The GM may be mending a pack in another window.
        if picker.is_about_packs() {
            files = packs::available();
            picker.offer(files.iter().map(packs::PackFile::offer).collect());
        }
        let (opened, tour) = match choose(&mut picker, &hits, input) {
            None => continue,
            Some(Picked::Quit) => return Ok(()),
            Some(Picked::Suspend) => {
                screen.suspend();
                continue;
            }
            Some(Picked::CopyExample(rules)) => {
                picker.message = Some(clean(&match packs::copy_example(rules) {
                    Ok(path) => format!("Written; change it in any editor: {}", path.display()),
                    Err(error) => format!("{error:#}"),
                }));
                files = packs::available();
                picker.offer(files.iter().map(packs::PackFile::offer).collect());
                continue;
            }
            Some(Picked::Open(place)) => (
                Session::open(listings[place].folder.clone(), Env::screen(seed).with_spares())
                    .map_err(Into::into),
                false,
            ),
            Some(Picked::New(title, rules, places)) => {
                let picked = places.into_iter().map(|place| &files[place]);
                let setting = packs::setting(rules, &picked.collect::<Vec<_>>());
                (setting.and_then(|it| create(&library, title, it, "", seed)), false)
            }
            Some(Picked::Sample { rules, tour }) => {
                // Make a new sample each time, as the last one may have been played.
                let (title, script) = session::sample(rules);
                let title = title.numbered(|title| listings.iter().any(|it| it.title.is(title)));
                (create(&library, title, rules.into(), script, seed), tour)
            }
        };
        match opened {
            Err(error) => picker.message = Some(clean(&format!("{error:#}"))),
            Ok(session) => {
                let mut driver = driver(session, Actor::Gm, config);
                if tour {
                    driver.app.start_tour();
                }
                screen.draw(|frame| driver.draw(frame))?;
                return run(&mut screen, &mut events, driver, None);
            }
        }
    }
}

/// Draws only when something has changed, and once for all the keys that are waiting.
fn run(
    screen: &mut Screen,
    events: &mut Events,
    mut driver: Driver,
    seats: Option<Endpoint>,
) -> Result<()> {
    let sender = events.sender();
    let wake = move || drop(sender.send(Event::Wake));
    driver.editor = ExternalEditor::from_env(wake.clone());
    driver.wake_with(wake);
    let sender = events.sender();
    driver.knock_with(move || drop(sender.send(Event::Knock)));
    seats.map(|endpoint| driver.open_seats(endpoint)).transpose()?;
    let (mut followed, mut due) = (None, None);
    loop {
        if followed.as_ref() != Some(driver.session.folder()) {
            events.follow(followed.insert(driver.session.folder().clone()).path());
        }
        // Events do not reset the deadline, or steady typing would put off a retry for ever.
        due = due.into_iter().chain(driver.patience().map(|wait| Instant::now() + wait)).min();
        let first =
            events.next(due.map(|due: Instant| due.saturating_duration_since(Instant::now())));
        let (mut is_stale, mut has_changed) = (false, false);
        for event in first.into_iter().chain(std::iter::from_fn(|| events.try_next())) {
            (is_stale, has_changed) = (
                is_stale || !matches!(event, Event::Changed | Event::Knock),
                has_changed || event == Event::Changed,
            );
            match event {
                Event::Input(Input::Key(key)) if key == REDRAW => screen.refresh(),
                Event::Input(input) => match driver.input(input) {
                    Some(Leave::Quit) => return Ok(()),
                    Some(Leave::Suspend) => screen.suspend(),
                    None => {}
                },
                Event::Wake => driver.collect(false),
                Event::Changed | Event::Knock | Event::Redraw => {}
            }
        }
        if due.take_if(|due| *due <= Instant::now()).is_some() {
            driver.tick();
            is_stale = true;
        }
        // Save drafts before drawing. A signal ends the program at once, and whatever was on screen
        // must be on disk.
        driver.keep_drafts();
        // Once for each turn of the loop, so that no phone can keep the GM's keys waiting.
        if driver.attend_seats() || is_stale {
            screen.draw(|frame| driver.draw(frame))?;
            // Let the terminal have the processor to draw the frame; what follows is less urgent.
            std::thread::yield_now();
        }
        driver.publish();
        let sender = events.sender();
        if driver.save_in_background(move || drop(sender.send(Event::Changed))) {
            screen.draw(|frame| driver.draw(frame))?;
        }
        // Catch up after drawing, as most changes to the folder are this program's own. Not while
        // saving fails, as each retry changes the folder too.
        if has_changed && !driver.is_unsaved() && driver.catch_up() {
            screen.draw(|frame| driver.draw(frame))?;
            driver.publish();
        }
    }
}

fn choose(picker: &mut Picker, hits: &Hits, input: Input) -> Option<Picked> {
    match input {
        Input::Key(key) => picker.key(key),
        Input::Paste(text) => {
            picker.paste(&text);
            None
        }
        Input::Mouse(mouse) => match (mouse.kind, hits.at(mouse.column, mouse.row)) {
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Item(place))) => {
                picker.click(place)
            }
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Keys(keys))) => {
                keys.into_iter().find_map(|key| picker.key(key))
            }
            (MouseEventKind::ScrollDown, _) => picker.key(KeyCode::Down.into()),
            (MouseEventKind::ScrollUp, _) => picker.key(KeyCode::Up.into()),
            _ => None,
        },
        _ => None,
    }
}

fn driver(session: Session, actor: Actor, config: &Config) -> Driver {
    let mut driver = Driver::new(session, actor, Library::home().ok(), TimeZone::system);
    driver.theme = config.theme;
    driver
}

fn create(
    library: &Library,
    title: Name,
    setting: Setting,
    script: &str,
    seed: Option<u64>,
) -> Result<Session> {
    Ok(Session::create(
        library.place(&title)?,
        title,
        setting,
        script,
        Env::screen(seed).with_spares(),
    )?)
}

fn day(played: SystemTime) -> String {
    let played = Timestamp::try_from(played).map(|at| TimeZone::system().to_datetime(at));
    played.map(|at| at.strftime("last played %Y-%m-%d %H:%M").to_string()).unwrap_or_default()
}
