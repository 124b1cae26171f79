//! The one table of what the resting screen can do. The footer, Space, help and the manual all come
//! from it.
//!
//! Invariant: a key is a letter, Space or one of `: / ? + -`, which every keyboard has in plain
//! sight, and one that cannot act says why.

use crossterm::event::KeyCode;

use super::{
    binding::Binding,
    choices,
    component::{Intent, Route},
    components::{prompt::Prompt, search::Search, statistics::Charts},
    display::{Hint, Pane},
    effect::Effect,
    input::unbound,
    items::run_as,
    menus::{
        self, cast, evening, exports, imports, pages, plans, previously, revealing, rows, safety,
        saves, scenes, seats, trackers,
    },
    palette::palette,
    table::{Panes, Row},
};
use crate::{
    campaign::view::View,
    command::{Group, Request, mending, story},
    table::{RuleSet, Step},
};

const ROLL: &[Binding] = &[Binding::new("make a roll", roll)
    .key('r', Some("roll"))
    .under(Group::Rolling, "roll attack stakes difficulty")
    .instead_of(&["set", "raise", "risk", "warn", "real"])];

const PLAY: &[Binding] = &[
    Binding::new("write a note in the log", |view| run_as(view, "A note", story::note(), ""))
        .key('n', Some("note"))
        .under(Group::Story, "note secret")
        .instead_of(&["note"]),
    Binding::new("scenes: the next, a split party, episodes, wrapping up", |view| {
        once_settled(view, |view| scenes::menu(view).into())
    })
    .key('s', Some("scene"))
    .under(Group::Scenes, "scenes party"),
    Binding::new("show the players a clue, a handout or someone hidden", revealing::menu)
        .key(revealing::KEY, Some("show"))
        .under(Group::Secrets, "show clue handout"),
    Binding::new("undo", |_| Intent::submit(Request::Undo))
        .key('u', Some("undo"))
        .under(Group::Correcting, "undo")
        .instead_of(&["undo"]),
    Binding::new("add someone", cast::add)
        .key('a', Some("add"))
        .under(Group::Characters, "add new make create character foe mob")
        .instead_of(&["pc", "npc", "minor", "extra", "rival", "recruit"]),
    Binding::new("the notebook: search, read and write pages", pages::notebook)
        .key('b', None)
        .under(Group::Scenes, "notebook pages")
        .instead_of(&["page"]),
    Binding::new("redo", |_| Intent::submit(Request::Redo))
        .key('U', None)
        .under(Group::Correcting, "redo")
        .instead_of(&["redo"]),
    Binding::new("pause, fast-forward or rewind", safety::open)
        .key('p', None)
        .under(Group::Safety, "pause x-card")
        .instead_of(&["pause", "resume"]),
];

const PROGRAM: &[Binding] = &[
    Binding::new("search everything that can be done", |view| palette(view).into()).key(' ', None),
    Binding::new("search the log, to find or put right a line", |_| {
        Intent::open(Search::new(menus::log::line))
    })
    .key('/', None)
    .under(Group::Correcting, "log history mend fix take back")
    .instead_of(&["revert", "reopen", "preview"]),
    Binding::new("type a command", |view| {
        Intent::open(Prompt::new(view, view.rules.game().forecast()))
    })
    .key(':', None),
    Binding::new("help, and the rules", |_| Route::Help.into())
        .key('?', None)
        .found_by("help keys"),
    Binding::new("shared mode: only what players may see", saves::share)
        .key('P', None)
        .under(Group::Secrets, "shared"),
    Binding::new("quit; start stakes again for another campaign", |_| Route::Quit.into())
        .key('q', None)
        .found_by("quit exit new open switch"),
];

/// These have no key, or one that is printed where it is wanted.
const OTHERS: &[Binding] = &[
    Binding::new("start a prepared scene", plans::scenes)
        .under(Group::Scenes, "prepared prep")
        .instead_of(&["start", "prep"]),
    Binding::new("prepare a scene ahead, in secret", plans::prepare)
        .under(Group::Scenes, "prepare")
        .instead_of(&["plan"]),
    Binding::new("write on this scene: text, notes, clues, handouts", scenes::write)
        .under(Group::Scenes, "write aloud")
        .instead_of(&["jot"]),
    Binding::new("previously: what happened last time", |_| Effect::Previously.into())
        .under(Group::Story, "previously recap summary"),
    Binding::new("write a recap to a file", exports::recap)
        .under(Group::Story, "recap export html markdown"),
    Binding::new("wrap up: advances, rulings and clocks", |_| evening::wrap_up())
        .under(Group::Story, "wrap end finish")
        .instead_of(&["wrap"]),
    Binding::new("add the players' ship", cast::ship)
        .under(Group::Characters, "ship")
        .instead_of(&["ship"]),
    Binding::new("say who is here tonight", |_| previously::attendance(Vec::new()))
        .under(Group::Characters, "attendance absent"),
    Binding::new("session zero: the safety lists", |_| evening::session_zero())
        .under(Group::Safety, "lists lines veils"),
    Binding::new("rewind the story", |view| {
        run_as(view, "Rewind to just after", mending::rewind(), "")
    })
    .under(Group::Safety, "rewind")
    .instead_of(&["rewind"]),
    Binding::new("see who has waited for the spotlight", safety::spotlight)
        .under(Group::Safety, "waiting"),
    Binding::new("house rules", |_| Route::HouseRules.into())
        .under(Group::Tools, "house")
        .instead_of(&["rule"]),
    Binding::new("the players' phones: seats, and private notes", seats::open)
        .key(seats::KEY, None)
        .found_by("phones seats qr television"),
    Binding::new("import sheets, a table, a pack or prep", |_| imports::file())
        .found_by("import file"),
    Binding::new("export the rolls, the sheets or notes for Obsidian", exports::others)
        .found_by("export csv"),
    Binding::new("statistics", |_| Intent::open(Charts::default())).found_by("statistics charts"),
    Binding::new("take the tour", |_| Route::Tour.into()).found_by("tour tutorial"),
    Binding::new("mend the save", |_| Route::RepairSave.into()).key(saves::REPAIR_KEY, None),
];

const ROWS: &[(&str, &str)] = &[
    ("Enter", "list what can be done to the thing under the cursor"),
    ("+ -", "one more or a step up; one less or a step back"),
    ("1-9", "go to a player's character"),
    ("Tab", "go to the next pane; the arrows move within it"),
    ("Esc", "back out"),
];

const ROLL_SCREEN: &[(&str, &str)] = &[
    ("a name", "the start of any word of it will do, and Space takes it"),
    ("a number", "real dice: a face for each die, or else the total"),
    ("Tab", "go to the other side; so does naming an opponent"),
    ("↑", "this character's last roll; with a word typed, ↑ and ↓ pick a match"),
    ("Backspace", "take the last die off"),
    ("Enter", "roll"),
];

pub(super) fn bindings(rules: RuleSet) -> impl Iterator<Item = &'static Binding> {
    [ROLL, rules.game().bindings(), PLAY, PROGRAM, OTHERS].into_iter().flatten()
}

/// `row` is the one under the cursor, or why a key may not act on it.
pub(super) fn press(view: &View, row: Result<&Row, &str>, typed: char) -> Intent {
    let on_row = |act: &dyn Fn(&Row) -> Intent| row.map_or_else(Intent::refuse, act);
    let choice = || choices::items(view).into_iter().find(|it| it.listed.key == Some(typed));
    let binding = || bindings(view.rules).find(|it| it.key == Some(typed) && it.applies(view));
    match typed {
        '\n' => on_row(&|row| rows::open(view, row)),
        '+' | '=' => on_row(&|row| rows::step(view, row, Step::Up)),
        '-' => on_row(&|row| rows::step(view, row, Step::Back)),
        _ => (choice().map(|it| it.intent))
            .or_else(|| binding().map(|it| (it.run)(view)))
            .unwrap_or_else(|| {
                Intent::Refuse(unbound(typed, "Space searches all that can be done"))
            }),
    }
}

/// The footer.
pub(super) fn hints(view: &View, table: &Panes) -> Vec<Hint> {
    if table.focus == Pane::Roll {
        let choice = choices::hints(view).into_iter().nth(table.cursor(Pane::Roll));
        let is_free = view.roll.as_ref().is_some_and(|roll| !roll.needs_settling);
        let hints = [
            Hint::new('\n', choice.map(|it| it.label.to_lowercase()).unwrap_or_default()),
            Hint::named("↑↓", KeyCode::Down, "choose"),
            Hint::new('u', "undo"),
        ];
        return hints.into_iter().chain(is_free.then(|| Hint::new('r', "next roll"))).collect();
    }
    let is_useful = |it: &&Binding| match it.key {
        Some(revealing::KEY) => revealing::has_any(view),
        Some('a' | 's' | 'n' | 'u') => true,
        _ => !view.cast.is_empty(),
    };
    let keyed = bindings(view.rules).filter(is_useful);
    keyed.filter_map(|it| Some(Hint::new(it.key?, it.hint?))).collect()
}

/// What can be done to the row under the cursor.
pub(super) fn row_hints(view: &View, row: &Row) -> Vec<Hint> {
    let open = match row {
        Row::Choice(_) => return Vec::new(),
        Row::Line(..) => "put it right",
        Row::Fold(_) => "list them",
        _ => "what can be done",
    };
    let can_step =
        !matches!(row, Row::Character(_)) && !rows::step(view, row, Step::Up).is_refusal();
    let change = match row {
        Row::Tracker(id) if let Some(tracker) = view.tracker(*id) => trackers::step_hint(tracker),
        _ => "change it",
    };
    let step = can_step.then(|| Hint::named("+ -", KeyCode::Char('+'), change));
    [Hint::new('\n', open)].into_iter().chain(step).chain([Hint::new('\t', "next pane")]).collect()
}

/// Whether a line of [`reference`] is for a key that does nothing in this campaign.
pub(super) fn is_idle(view: &View, hint: &Hint) -> bool {
    bindings(view.rules).any(|binding| binding.help == hint.label && !binding.applies(view))
}

/// Each group's keys and what they do.
pub fn reference(rules: RuleSet) -> Vec<(&'static str, Vec<Hint>)> {
    let bound = |groups: &[&[Binding]]| -> Vec<Hint> {
        let all = groups.iter().copied().flatten();
        all.filter_map(|it| Some(Hint::new(it.key?, it.help))).collect()
    };
    vec![
        ("Play", bound(&[ROLL, rules.game().bindings(), PLAY])),
        ("Moving about", plain(ROWS)),
        ("The program", bound(&[PROGRAM])),
        roll_reference(rules),
    ]
}

pub(super) fn roll_reference(rules: RuleSet) -> (&'static str, Vec<Hint>) {
    ("Typing a roll", [plain(ROLL_SCREEN), plain(rules.game().roll_words())].concat())
}

fn plain(keys: &[(&str, &str)]) -> Vec<Hint> {
    keys.iter().map(|(key, help)| Hint::typing(key, help)).collect()
}

fn roll(view: &View) -> Intent {
    if view.cast.is_empty() {
        return Intent::refuse("There is nobody to roll yet; a adds someone");
    }
    once_settled(view, |view| view.rules.game().roll(view))
}

/// What would settle the open roll by the way waits while that roll needs the GM's word.
pub(super) fn once_settled(view: &View, next: fn(&View) -> Intent) -> Intent {
    let open = view.roll.as_ref().filter(|it| it.needs_settling);
    open.map_or_else(|| next(view), |roll| choices::unsettled(roll).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::available;

    #[test]
    fn a_key_has_one_meaning_and_is_on_every_keyboard() {
        for rules in RuleSet::ALL {
            let mut keys: Vec<char> = bindings(rules).filter_map(|it| it.key).collect();
            keys.sort_unstable();
            assert_eq!(keys.windows(2).find(|pair| pair[0] == pair[1]), None);
            assert!(keys.iter().all(|&key| key.is_ascii_alphabetic() || " :/?".contains(key)));
        }
    }

    #[test]
    fn a_binding_stands_in_only_for_commands_that_there_are() {
        let verbs: Vec<_> = RuleSet::ALL.into_iter().flat_map(available).collect();
        for name in RuleSet::ALL.into_iter().flat_map(bindings).flat_map(|it| it.commands) {
            assert!(verbs.iter().any(|verb| verb.about.name == *name), "{name}");
        }
    }
}
