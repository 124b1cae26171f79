//! Menus for the story: scenes and episodes, lines of the log, and "Previously".

use super::{evening, imports, mending, plans};
use crate::{
    app::{
        component::{Effect, Intent, Purpose},
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        display::Paragraph,
        games::game,
        input::number,
        items::{fitting, item, run, run_as},
    },
    command::{Form, Typing, story},
    export::Recollection,
    rules::{Action, Presence, Status},
    view::{LogLine, Tone, View, sheet},
};

pub(in crate::app) fn story(view: &View) -> Menu {
    let mut items = fitting([
        item(view, 's', story::scene()),
        item(view, 'e', story::episode()),
        item(view, 'n', story::session()),
    ]);
    items.push(Item::new('w', "Who is here", attendance(Vec::new())));
    items.extend(game(view.rules).scene_items(view));
    items.extend(item(view, 'r', story::retitle()));
    items.push(Item::new('v', "Previously", Effect::Previously));
    items.push(Item::new('z', "Session zero", evening::session_zero()).detail("the safety lists"));
    items.push(Item::new('u', "Wrap up", evening::wrap_up()).detail("advances, rulings, clocks"));
    if !view.is_public() {
        items.push(
            Item::new('b', "Export notes for Obsidian", export()).detail("with your secrets"),
        );
        items.push(Item::new('x', "Leave a note for next time", next_time(view)));
        let write = Item::new('l', "Write on this scene", plans::plan(None));
        items.extend(view.scene.as_ref().map(|_| write.detail("text, notes, clues, handouts")));
        items.push(Item::new('p', "Prepare a scene ahead", plans::prepare(view)));
        items.push(Item::new('m', "Import prep", imports::file()).detail("a Markdown file"));
    }
    items.extend(view.unplayed().enumerate().map(|(place, it)| {
        Item::new(number(place), format!("Open {}", it.title), plans::plan(Some(it.id)))
            .detail(it.act.as_deref().unwrap_or("prepared"))
    }));
    Menu::new("The story", items)
}

fn export() -> Intent {
    let write = |path: &str, _: &View| Ok(Effect::Export(path.to_owned()).into());
    ask("Export notes for Obsidian", Form::typed("your vault's folder", Typing::Line, [], write))
}

pub(super) fn next_time(view: &View) -> Intent {
    run_as(
        view,
        "A note for next time",
        story::next(),
        view.gm_only.next_time.as_deref().unwrap_or_default(),
    )
}

pub(in crate::app) fn line(view: &View, line: &LogLine) -> Intent {
    let mut items = Vec::new();
    if let Some(mark) = line.mark {
        let reword = run_as(view, "Reword the note", story::reword().first(mark), &line.text);
        let veil = if line.secret { "Reveal it to players" } else { "Hide it from players" };
        items.extend((line.tone == Tone::Note).then(|| Item::new('e', "Reword it", reword)));
        items.push(Item::new('v', veil, Intent::submit(Action::Hide(mark, !line.secret))));
        items.push(Item::new(
            'd',
            "Strike it from the log",
            Intent::submit(Action::Amend(mark, None)),
        ));
    }
    items.extend(mending::items(view, line));
    Menu { intro: vec![Paragraph::Text(line.text.clone())], ..Menu::new("In the log", items) }
        .into()
}

/// It opens without its `story`, which can take a moment to read.
pub(in crate::app) fn previously(view: &View, story: Option<&[Recollection]>) -> Menu {
    let mut intro = Vec::new();
    let mut section = |heading: &str, lines: Vec<String>| {
        intro.extend((!lines.is_empty()).then(|| Paragraph::Heading(heading.to_owned())));
        intro.extend(lines.into_iter().map(Paragraph::Text));
    };
    // This is read aloud, so whatever players have not seen says so.
    let marked = |secret: bool, text: String| if secret { format!("(GM) {text}") } else { text };
    section(
        "Your note for this time",
        view.gm_only.next_time.iter().map(|it| marked(true, it.to_string())).collect(),
    );
    let told = |it: &Recollection| match it.is_title {
        true => format!("{}:", it.text),
        false => marked(it.secret, it.text.clone()),
    };
    section("Last time", story.map_or(vec!["…".to_owned()], |it| it.iter().map(told).collect()));
    let burdened =
        view.cast.iter().filter(|it| it.profile.status != Status::Dead).filter_map(|it| {
            let harms: Vec<String> = sheet::harms(it).map(|it| it.brief()).collect();
            (!harms.is_empty())
                .then(|| marked(it.profile.hidden, format!("{}: {}", it.name(), harms.join(", "))))
        });
    section(view.terms().harms, burdened.collect());
    section("The team's goal", view.goal.iter().map(|it| it.to_string()).collect());
    let running = view.clocks.iter().filter(|it| it.filled < it.segments);
    section(
        "Running clocks",
        running
            .map(|it| marked(it.secret, format!("{}: {} of {}", it.name, it.filled, it.segments)))
            .collect(),
    );
    section(
        "Open rulings",
        view.rulings.iter().filter(|it| !it.kept).map(|it| it.text.to_string()).collect(),
    );
    // Who is here comes first, as it decides the bank and who is topped up.
    let begin = |next: Intent| {
        attendance(vec![Item::new('\n', "that is everyone", Intent::Close.then(next))])
    };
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

fn attendance(keys: Vec<Item>) -> Intent {
    Menu::lasting(move |view| {
        let in_play = view.cast.iter().filter(|it| {
            it.is_player()
                && it.profile.status != Status::Dead
                && it.profile.presence != Presence::Retired
        });
        let items = in_play.map(|it| {
            let toggle = Intent::submit(Action::Presence(
                it.id,
                if it.is_present() { Presence::Away } else { Presence::Here },
            ));
            let mut item = Item::new(view.controls.hotkeys.of(it.id), &**it.name(), toggle.clone());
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
