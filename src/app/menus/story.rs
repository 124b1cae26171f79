//! Menus for the story: scenes and episodes, prepared scenes, lines of the log, and "Previously".

use super::form;
use crate::{
    app::{App, Effect, Menu, Pane, Paragraph, Row, asking::Ask, deed::Deed, menu::Item},
    command::Request,
    rules::{Action, Id, Prep, Presence, RuleSet, Status},
    view::{GameView, LogLine, View, sheet},
};

pub(in crate::app) fn story(view: &View) -> Menu {
    let mut items =
        Item::commands(view, &[('s', "scene"), ('e', "episode"), ('n', "session")], &[]);
    items.push(Item::new('w', "Who is here", attendance(view)));
    items.extend(Item::commands(
        view,
        &[('t', "trait"), ('T', "secret trait"), ('g', "goal"), ('a', "advance"), ('r', "retitle")],
        &[],
    ));
    items.push(Item::new('v', "Previously", Effect::Previously));
    if !view.is_public() {
        let open_newest = Deed::with(|app| {
            app.view.gm_only.plans.last().and_then(|it| plan(&app.view, it.id)).into()
        });
        items.push(Item::new('x', "Leave a note for next time", next_time(view)));
        items.push(Item::new(
            'p',
            "Prepare a scene ahead",
            Ask::command(view, "plan").map(|ask| ask.after(open_newest)),
        ));
    }
    let plans = view.gm_only.plans.iter().zip(('1'..='9').map(Some).chain(std::iter::repeat(None)));
    items.extend(plans.map(|(it, key)| {
        Item::new(key, format!("Open {}", it.title), plan(view, it.id)).detail("prepared")
    }));
    Menu::new("The story", items)
}

pub(in crate::app) fn next_time(view: &View) -> Ask {
    Ask::new("A note for next time", "next [{text}]")
        .typed(view.gm_only.next_time.as_deref().unwrap_or_default())
}

/// The one under the cursor, else the first.
pub(in crate::app) fn start_plan(app: &App) -> Deed {
    match (
        app.row_in(Pane::Table).filter(|_| app.focus == Pane::Table),
        app.view.gm_only.plans.first(),
    ) {
        (Some(Row::Plan(id)), _) => Deed::act(Action::Start(id)),
        (_, Some(first)) => Deed::act(Action::Start(first.id)),
        _ if app.view.is_public() => form(&app.view, "start"),
        _ => Deed::cannot("No scene is prepared; S then p prepares one"),
    }
}

pub(in crate::app) fn plan(view: &View, id: Id) -> Option<Menu> {
    Menu::lasting(view, move |view| {
        let plan = view.gm_only.plans.iter().find(|it| it.id == id)?;
        let part = |section, label: String, drop: Prep| {
            let remove = Item::new('d', "remove", Deed::act(Action::Prep(id, drop)));
            Item::new(None, label, Deed::cannot("d removes it from the scene"))
                .section(section)
                .also(vec![remove])
        };
        let add = |key, title: &str, rest: &str| {
            Item::new(
                key,
                title,
                Ask::new(title, format!("prep {{plan}}: {rest}")).given([&*id.to_string()]),
            )
            .section("Add")
        };
        let mut items = vec![
            add('c', "Someone from the cast", "cast {npc:who}"),
            add('n', "A new GM character", "npc {name}"),
        ];
        if view.rules() == RuleSet::Firefly {
            items.extend([
                add('m', "A new minor character", "minor {name}"),
                add('e', "Extras", "extra {name} {die}[ x{number:how many}]"),
                add('t', "A scene trait", "trait {name} {die}"),
                add('T', "A secret scene trait", "secret trait {name} {die}"),
            ]);
        }
        items.push(add('w', "A note for yourself", "note {text}"));
        items.extend(plan.traits.iter().map(|it| {
            let label =
                format!("{} {}{}", it.name, it.die, if it.secret { " (secret)" } else { "" });
            part("Traits", label, Prep::DropTrait(it.name.clone()))
        }));
        let cast = plan.cast.iter().filter_map(|&who| view.cast.get(who));
        items.extend(cast.map(|it| {
            part("Cast", it.name().to_string(), Prep::DropCast(it.id)).detail(sheet::about(it))
        }));
        items.extend(
            plan.notes.iter().map(|note| part("Notes", note.replace('\n', " "), Prep::DropNotes)),
        );
        let rename = Ask::new("Rename the scene", "call {thing}: {name:title}")
            .given([&*id.to_string()])
            .typed(&plan.title);
        let keys = vec![
            Item::new('>', "start it", Deed::act(Action::Start(id))),
            Item::new('r', "rename", rename),
        ];
        Some(Menu { keys, ..Menu::new(format!("Prepared, in secret: {}", plan.title), items) })
    })
}

pub(in crate::app) fn line(view: &View, line: &LogLine) -> Deed {
    let mut items = Vec::new();
    if let Some(mark) = line.mark {
        let reword = Ask::new("Reword the note", "reword {mark}: {text}")
            .given([&*mark.to_string()])
            .typed(&line.text);
        let veil = if line.secret { "Reveal it to players" } else { "Hide it from players" };
        items.extend(
            (line.tone == crate::view::Tone::Note).then(|| Item::new('e', "Reword it", reword)),
        );
        items.push(Item::new('v', veil, Deed::act(Action::Hide(mark, !line.secret))));
        items.push(Item::new('d', "Strike it from the log", Deed::act(Action::Amend(mark, None))));
    }
    if view.log.last().is_some_and(|last| last.entry != line.entry) {
        items.push(Item::new(
            'w',
            "Rewind to just after it",
            Effect::Submit(Request::Rewind(Some(line.entry))),
        ));
    } else {
        items.push(Item::new('u', "Undo the last action", Effect::Submit(Request::Undo)));
    }
    Menu { intro: vec![Paragraph::Text(line.text.clone())], ..Menu::new("In the log", items) }
        .into()
}

pub(in crate::app) fn previously(view: &View, moments: Vec<LogLine>) -> Menu {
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
    section("Last time", moments.into_iter().map(|line| marked(line.secret, line.text)).collect());
    let burdened =
        view.cast.iter().filter(|it| it.profile.status != Status::Dead).filter_map(|it| {
            let harms: Vec<String> = sheet::burdens(it)
                .iter()
                .filter(|it| it.section != "Assets")
                .map(sheet::Fact::brief)
                .collect();
            (!harms.is_empty())
                .then(|| marked(it.profile.hidden, format!("{}: {}", it.name(), harms.join(", "))))
        });
    section(Pane::Burdens.title(view.rules()), burdened.collect());
    if let GameView::Xx24 { goal } = &view.game {
        section("The team's goal", goal.iter().map(|it| it.to_string()).collect());
    }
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
    let begin = |deed: Deed| {
        let go_on = Item::new('\n', "that is everyone", Deed::Close.then(deed));
        Deed::with(move |app| attendance_with(&app.view, vec![go_on.clone()]).into())
    };
    let keys = vec![
        Item::new('n', "new session", begin(Deed::act(Action::Session))),
        Item::new('e', "new episode", begin(form(view, "episode"))),
        Item::new('\n', "carry on as it is", Deed::Nothing),
    ];
    Menu { intro, keys, ..Menu::new(format!("Previously, in {}", view.title), Vec::new()) }
}

fn attendance(view: &View) -> Option<Menu> {
    attendance_with(view, Vec::new())
}

fn attendance_with(view: &View, keys: Vec<Item>) -> Option<Menu> {
    Menu::lasting(view, move |view| {
        let in_play =
            view.cast.iter().filter(|it| it.is_player() && it.profile.status != Status::Dead);
        let in_play = in_play.filter(|it| it.profile.presence != Presence::Retired);
        let items = in_play.enumerate().map(|(place, it)| {
            let (mark, next) =
                if it.is_here() { ("[x]", Presence::Away) } else { ("[ ]", Presence::Here) };
            let toggle = Deed::act(Action::Presence(it.id, next));
            Item::new(
                crate::app::input::number(place),
                format!("{mark} {}", it.name()),
                toggle.clone(),
            )
            .detail(it.profile.player.as_deref().unwrap_or_default())
            .also(vec![Item::new(' ', "here or away", toggle)])
        });
        Some(Menu { keys: keys.clone(), ..Menu::new("Who is here?", items.collect()) })
    })
}
