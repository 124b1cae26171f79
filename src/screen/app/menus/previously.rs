//! The start of an evening: "Previously", and who is here.

use crate::{
    campaign::view::{View, sheet},
    command::story,
    exchange::export::Recollection,
    screen::app::{
        component::{Intent, Purpose},
        components::menu::{Item, Menu},
        display::Paragraph,
        items::run,
    },
    table::{Action, Presence, Status},
};

/// It opens without its `story`, which can take a moment to read.
pub(in crate::screen::app) fn menu(view: &View, story: Option<&[Recollection]>) -> Menu {
    let mut intro = Vec::new();
    let mut section = |heading: &str, lines: Vec<String>| {
        intro.extend((!lines.is_empty()).then(|| Paragraph::Heading(heading.to_owned())));
        intro.extend(lines.into_iter().map(Paragraph::Text));
    };
    // This is read aloud, so whatever players have not seen says so.
    let marked = |secret: bool, text: String| if secret { format!("(GM) {text}") } else { text };
    let note = view.gm_only.next_time.iter().map(|it| marked(true, it.to_string()));
    section("Your note for this time", note.collect());
    let told = |it: &Recollection| match it.is_title {
        true => format!("{}:", it.text),
        false => marked(it.secret, it.text.clone()),
    };
    section("Last time", story.map_or(vec!["…".to_owned()], |it| it.iter().map(told).collect()));
    let episode = view.episode.as_ref().map(|it| it.number);
    let played = view.gm_only.plans.iter().filter(|it| it.played && it.played_in == episode);
    let unfound = played.flat_map(|plan| &plan.clues).filter(|clue| clue.found.is_none());
    let unfound = unfound.map(|clue| marked(true, crate::table::prose::readable(&clue.text)));
    section("Clues that have not been found", unfound.collect());
    section("The team's goal", view.goal.iter().map(|it| it.to_string()).collect());
    let running = view.trackers.iter().filter(|it| it.is_running_clock());
    let running =
        running.map(|it| marked(it.secret, format!("{}: {}", it.name, it.spoken_reading())));
    section("Running clocks", running.collect());
    let burdened =
        view.cast.iter().filter(|it| it.role().is_open() && !it.is_gone()).filter_map(|it| {
            let harms: Vec<String> = sheet::harms(it).map(|harm| harm.brief()).collect();
            (!harms.is_empty()).then(|| format!("{}: {}", it.name(), harms.join(", ")))
        });
    section(view.terms().harms, burdened.collect());
    let rulings = view.rulings.iter().filter(|it| !it.kept).map(|it| it.text.to_string());
    section("Open rulings", rulings.collect());
    let keys = vec![
        Item::new('n', "new session", begin(Intent::submit(Action::Session))),
        Item::new('e', "new episode", begin(Intent::later(|view| run(view, story::episode())))),
        Item::new('\n', "carry on as it is", Intent::Nothing),
    ];
    Menu {
        intro,
        keys,
        purpose: Purpose::Previously,
        ..Menu::new(format!("Previously, in {}", view.title), Vec::new())
    }
}

/// Who is here comes first, as it decides the bank and who is topped up.
pub(super) fn begin(next: Intent) -> Intent {
    attendance(vec![Item::new('\n', "that is everyone", Intent::Close.then(next))])
}

pub(in crate::screen::app) fn attendance(keys: Vec<Item>) -> Intent {
    Menu::lasting(move |view| {
        let in_play = view.cast.iter().filter(|it| {
            it.is_player()
                && it.profile.status != Status::Dead
                && it.profile.presence != Presence::Retired
        });
        let items = in_play.map(|it| {
            let other = if it.is_present() { Presence::Away } else { Presence::Here };
            let toggle = Intent::submit(Action::Presence(it.id, other));
            let mut item = Item::new(view.controls.numbers.of(it.id), &**it.name(), toggle.clone());
            item.listed.tick = Some(it.is_present());
            item.detail(it.profile.player.as_deref().unwrap_or_default()).also(vec![Item::new(
                ' ',
                "here or away",
                toggle,
            )])
        });
        Some(Menu { keys: keys.clone(), ..Menu::new("Who is here?", items.collect()) })
    })
}
