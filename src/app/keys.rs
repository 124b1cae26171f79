//! The one table of keys at rest. The footer, the list of actions, help and the manual all come
//! from it.
//!
//! Invariant: a key that cannot act says why. Where several bindings share one, the first that can
//! act does. No capital that is bound here stands for a character.

use crossterm::event::KeyCode;

use super::{
    component::{Intent, Route},
    components::{
        menu::{Item, Menu},
        prompt::Prompt,
        search::Search,
        statistics::Charts,
    },
    display::{Emphasis, Hint, Pane, Paragraph},
    game::{Binding, Does},
    games::game,
    input::unbound,
    items::{self, play, run, secretly},
    menus::{self, rows, seats},
    table::{Row, Table},
};
use crate::{
    command::{self, GM_KEY, Request, Verb, safety, story, tools},
    rules::{MoveKind, RuleSet, Step},
    view::{Choice, RollView, View, capital},
};

const ROLL: &[Binding] = &[
    Binding::of_move('\n', MoveKind::Settle, "settle the roll", ""),
    Binding::new('z', "correct the roll: add, drop or retype a die", menus::tools::correct),
];

const START: &[Binding] = &[
    Binding::new('r', "make a roll", roll).hint("roll"),
    Binding::new(
        seats::ROLL_KEY,
        "roll with the dice that a player has picked up at a seat",
        |view| once_settled(view, seats::roll),
    ),
];

const PLAY: &[Binding] = &[
    Binding::new('n', "write a note", |view| run(view, story::note())).hint("note"),
    Binding::new('N', "write a secret note", |view| run(view, secretly(story::note()))),
    Binding::new('u', "undo", |_| Intent::submit(Request::Undo)).hint("undo"),
    Binding::new('U', "redo", |_| Intent::submit(Request::Redo)),
];

const ROW: &[Binding] = &[
    Binding::of_row(
        'i',
        "open the row under the cursor; so does Enter, with no roll open",
        rows::open,
    )
    .hint("open"),
    Binding::of_row('v', "reveal it to players, or hide it", rows::veil),
    Binding::of_row('+', "one more, or a step up; = does the same", |view, row| {
        rows::step(view, row, Step::Up)
    }),
    Binding::of_row('-', "one less, or a step back", |view, row| rows::step(view, row, Step::Back)),
    Binding::of_row('d', "remove it; so does Delete", rows::remove),
];

const TABLE: &[Binding] = &[
    Binding::new('a', "add a character", |view| menus::cast::add(view).into()).hint("add"),
    Binding::new('S', "scenes, episodes, sessions and who is here", |view| {
        menus::story::story(view).into()
    })
    .hint("scene"),
    Binding::new('>', "start a prepared scene", menus::plans::scenes),
    Binding::new('|', "split the party, or cut to those who wait", |view| {
        once_settled(view, |view| menus::party::party(view).into())
    }),
    Binding::new('.', "tick a clue of the scene", menus::plans::clues),
    Binding::new(
        ';',
        "put a handout on the players' screen, or take it down",
        menus::pages::handouts,
    ),
    Binding::new('[', "the notebook: search, read and write pages", menus::pages::notebook),
    Binding::new('T', "table tools: clocks, tables, rulings, safety lists", |view| {
        menus::tools::tools(view).into()
    })
    .hint("tools"),
    Binding::new('p', "pause, fast-forward or rewind", menus::safety::open),
    Binding::new(seats::SEATS_KEY, "the players' seats: phones, and private notes", seats::open),
    Binding::new('m', "mark a moment in the spotlight", |view| run(view, safety::spotlight())),
    Binding::new('%', "roll for luck", |view| run(view, tools::luck().first(None))),
    Binding::new('*', "roll plain dice", |view| run(view, tools::roll().second(None))),
    Binding::new('#', "statistics", |_| Intent::open(Charts::default())),
];

const PROGRAM: &[Binding] = &[
    Binding::new(' ', "list every action", |_| Route::Palette.into()),
    Binding::new(':', "type a command", |view| {
        Intent::open(Prompt::new(view, game(view.rules).forecast()))
    })
    .hint("command"),
    Binding::new('/', "search the whole log", |_| Intent::open(Search::new(menus::story::line)))
        .hint("search"),
    Binding::new('?', "help, the rules and house rules", |_| Route::Help.into()),
    Binding::new('P', "shared mode: only what players may see", menus::saves::share),
    Binding::new('W', "mend the save, when a banner says so", |_| Route::MendSave.into()),
    Binding::new('q', "quit; so does Ctrl-C", |_| Route::Quit.into()).hint("quit"),
];

/// Keys that move, and those that work in every mode.
const ALWAYS: &[(&str, &str)] = &[
    ("1-9 A-Z", "go to a character, by the key beside their name"),
    ("↑ ↓ j k", "move; so do Page Up, Page Down, Home, End and the mouse"),
    ("← →", "move along a row, to what a character has"),
    ("Tab", "go to the next pane"),
    ("Esc", "back out"),
    ("Ctrl-P", "pause, or resume"),
    ("Ctrl-T", "start or leave the tour"),
    ("Ctrl-Z", "suspend"),
    ("a paste", "import a sheet, after a preview"),
];

/// `row` is the one under the cursor, or why a key may not act on it.
pub(super) fn press(view: &View, row: Result<&Row, &str>, typed: char) -> Intent {
    let typed = match typed {
        '=' => '+',
        '\n' if view.roll.is_none() => 'i',
        other => other,
    };
    let mut why = Intent::Refuse(unbound(typed, "? lists the keys"));
    for binding in bindings(view.rules).filter(|it| it.key == typed) {
        match does(binding, view, row) {
            Intent::Refuse(reason) => why = Intent::Refuse(reason),
            intent => return intent,
        }
    }
    why
}

/// The keys that make one of the open roll's choices, as far as they are known.
pub fn choice_hint(view: &View, choice: &Choice) -> Option<Hint> {
    let mut all = bindings(view.rules);
    let first =
        all.clone().find(|it| matches!(it.does, Does::Move(kind, _) if kind == choice.kind))?;
    // Enter raises stakes that are set; dropping them is among the corrections.
    let is_legal = |kind| view.controls.moves.iter().any(|it| it.kind == kind);
    let is_taken = |it: &&Binding| {
        it.key == first.key && matches!(it.does, Does::Move(kind, _) if is_legal(kind))
    };
    all.find(is_taken).filter(|it| std::ptr::eq(*it, first))?;
    let mut hint = Hint::new(first.key, &choice.label);
    if let [who] = choice.among[..]
        && choice.kind != MoveKind::High
        && let Some(key) = who.map_or(Some(GM_KEY), |who| view.controls.hotkeys.of(who))
    {
        hint.key.push(key);
        hint.presses.push(KeyCode::Char(key).into());
    }
    Some(hint)
}

/// The footer: the keys for play, with those for the row under the cursor where it is worth it.
pub(super) fn hints(view: &View, table: &Table) -> Vec<Hint> {
    // With nobody at the table, there is no play to hint at.
    let usable: Vec<&Binding> = if view.cast.is_empty() {
        [TABLE, PLAY, PROGRAM].into_iter().flatten().collect()
    } else {
        bindings(view.rules).collect()
    };
    let hinted = usable.into_iter().filter(|it| view.turn.is_some() || !it.is_for_turns);
    let mut hints: Vec<Hint> = hinted.filter_map(|it| Some(Hint::new(it.key, it.hint?))).collect();
    let script = &view.gm_only.script;
    let of_scene = [
        (!view.story.waiting.is_empty()).then(|| Hint::new('|', "cut")),
        view.story.on_screen.map(|_| Hint::new(';', "handout")),
        script.clues.iter().any(|it| !it.is_found).then(|| Hint::new('.', "clue")),
    ];
    let place = hints.len().min(2);
    hints.splice(place..place, of_scene.into_iter().flatten());
    let Some(row) = table.row() else { return hints };
    let is_plain = matches!(row, Row::Character(_)) && table.focus == Pane::Characters;
    let can = |intent: Intent| !is_plain && !intent.is_refusal();
    let of_row = [
        rows::showing(view, row).map(|(_, word)| Hint::new('v', word)),
        rows::secrecy(view, row)
            .map(|(_, secret)| Hint::new('v', if secret { "reveal" } else { "hide" })),
        can(rows::step(view, row, Step::Up)).then(|| Hint::new('+', "up")),
        can(rows::step(view, row, Step::Back)).then(|| Hint::new('-', "back")),
        can(rows::remove(view, row)).then(|| Hint::new('d', "remove")),
    ];
    let place = hints.len().min(1);
    hints.splice(place..place, of_row.into_iter().flatten());
    hints
}

/// What can be done now, with its keys; then the other commands, and last those that cannot apply.
pub(super) fn palette(view: &View, row: Result<&Row, &str>) -> Menu {
    let keyed =
        bindings(view.rules).filter(|it| !matches!(it.key, ' ' | 'W')).filter_map(|binding| {
            let intent = does(binding, view, row);
            let help = binding.help.split("; ").next().unwrap_or_default();
            (!intent.is_refusal()).then(|| {
                Item::new(None, capital(help), intent).section(&Hint::new(binding.key, "").key)
            })
        });
    let mut items: Vec<Item> = keyed.collect();
    items.extend(menus::tools::screen_only(view));
    let verbs = command::available(view.rules)
        .flat_map(|it| [Some(it.clone()), it.may_be_secret().then(|| it.in_secret(true))])
        .flatten();
    let (now, not_now): (Vec<_>, Vec<_>) = verbs
        .filter(|it| it.suits(view))
        .map(|it| verb_item(view, it))
        .partition(|it| !it.intent.is_refusal());
    items.extend(now);
    items.extend(not_now.into_iter().map(|mut it| {
        it.listed.emphasis = Emphasis::Faint;
        it.section("later")
    }));
    Menu::new("Every action, with its key or its command", items).filtered()
}

/// Each group's keys and what they do.
pub fn reference(rules: RuleSet) -> Vec<(&'static str, Vec<Hint>)> {
    let [roll, play] = game(rules).keys();

    vec![
        ("Play", bound(&[START, play, PLAY])),
        ("The roll screen", plain(game(rules).roll_keys())),
        ("The open roll", bound(&[roll, ROLL])),
        ("The row under the cursor", bound(&[ROW])),
        ("The table", bound(&[TABLE])),
        ("The program", bound(&[PROGRAM])),
        ("Everywhere", plain(ALWAYS)),
    ]
}

fn bindings(rules: RuleSet) -> impl Iterator<Item = &'static Binding> + Clone {
    let [roll, play] = game(rules).keys();
    [roll, ROLL, START, play, PLAY, ROW, TABLE, PROGRAM].into_iter().flatten()
}

fn does(binding: &Binding, view: &View, row: Result<&Row, &str>) -> Intent {
    match binding.does {
        Does::Run(run) => run(view),
        Does::ToRow(run) => row.map_or_else(Intent::refuse, |row| run(view, row)),
        Does::Move(..) if view.roll.is_none() => Intent::refuse("No roll is open; r starts one"),
        Does::Move(MoveKind::Raise, _)
            if view.controls.moves.iter().any(|it| it.kind == MoveKind::Raise) =>
        {
            roll(view)
        }
        Does::Move(kind, needs) => play(view, kind, binding.help).unwrap_or_else(|| {
            Intent::refuse(format!(
                "{needs}{}",
                if view.is_public() { "; for the GM's side, leave shared mode (P)" } else { "" }
            ))
        }),
    }
}

fn roll(view: &View) -> Intent {
    if view.cast.is_empty() {
        return Intent::refuse("There is nobody to roll yet; a adds someone");
    }
    once_settled(view, |view| game(view.rules).roll(view))
}

/// What would settle the open roll by the way asks nothing while that roll needs the GM's word.
fn once_settled(view: &View, next: fn(&View) -> Intent) -> Intent {
    view.roll
        .as_ref()
        .filter(|it| it.needs_settling)
        .map_or_else(|| next(view), |it| unsettled(it).into())
}

/// A notice and not a refusal, so that keys typed ahead for the new roll end here, Enter included.
fn unsettled(open: &RollView) -> Menu {
    let outcome = [&open.verdict].into_iter().chain(&open.notes).map(|it| format!("{it}."));
    let advice = "Make one of its choices, or settle it with Enter. Then go on.".to_owned();
    Menu {
        intro: [outcome.collect::<Vec<_>>().join(" "), advice].map(Paragraph::Text).into(),
        keys: vec![Item::new('\n', "back to that roll", Intent::Nothing)],
        ..Menu::new("The open roll needs your word first", Vec::new())
    }
}

fn verb_item(view: &View, verb: Verb) -> Item {
    let title = items::title(&verb);
    let intent = match verb.about.makes {
        Some(MoveKind::Raise) => roll(view),
        Some(kind) => play(view, kind, &title)
            .unwrap_or_else(|| Intent::refuse("The open roll, if there is one, has no such move")),
        None if verb.is_futile(view) => run(view, verb.clone()),
        None => {
            // A form for each command would be slow to make at a large table.
            let verb = verb.clone();
            Intent::later(move |view| run(view, verb.clone()))
        }
    };
    Item::new(
        None,
        format!("{}{}", if verb.about.in_secret { "secret " } else { "" }, verb.about.name),
        intent,
    )
    .detail(title)
}

pub(super) fn for_now(view: &View, is_building: bool) -> Vec<Hint> {
    let [roll, play] = game(view.rules).keys();
    match &view.roll {
        _ if is_building => plain(game(view.rules).roll_keys()),
        Some(_) => {
            let possible =
                roll.iter().chain(ROLL).filter(|it| !does(it, view, Err("")).is_refusal());
            let mut hints: Vec<Hint> = possible.map(|it| Hint::new(it.key, it.help)).collect();
            hints.extend(bound(&[START, play, PLAY, TABLE]));
            hints
        }
        None => bound(&[START, play, PLAY, TABLE, ROW, PROGRAM]),
    }
}

fn bound(groups: &[&[Binding]]) -> Vec<Hint> {
    groups.iter().copied().flatten().map(|it| Hint::new(it.key, it.help)).collect()
}

fn plain(keys: &[(&str, &str)]) -> Vec<Hint> {
    keys.iter().map(|(key, help)| Hint::typing(key, help)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_is_no_move_of_a_roll_has_one_meaning() {
        for rules in RuleSet::ALL {
            let at_rest = bindings(rules).filter(|it| !matches!(it.does, Does::Move(..)));
            let mut keys: Vec<char> = at_rest.map(|it| it.key).collect();
            keys.sort_unstable();
            assert_eq!(keys.windows(2).find(|pair| pair[0] == pair[1]), None);
        }
    }
}
