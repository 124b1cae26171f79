//! The one table of keys at rest. The footer, help and the reference page all come from it.
//!
//! Invariant: a binding that cannot act says why. Where several share a key, the first that can act does.

use super::{
    App, Effect, Help, Overlay, Pane, Prompt, Search,
    asking::Ask,
    choices,
    deed::Deed,
    menus::{self, form},
    rolling, row_keys,
};
use crate::{
    command::Request,
    rules::{RuleSet, Step},
    view::{Choice, Offer},
};

/// A key and what it does, for the footer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub key: String,
    pub label: String,
}

struct Binding {
    key: char,
    help: &'static str,
    does: Does,
    game: Option<RuleSet>,
}

enum Does {
    /// One of the open roll's choices. The capital makes it for the second side.
    Choose(Offer),
    Run(fn(&App) -> Deed),
}

#[rustfmt::skip]
static GROUPS: &[(&str, &[Binding])] = &[
    ("The open roll", &[
        choose('\n', Offer::Raise, "raise the stakes that are set").firefly(),
        choose('\n', Offer::Go, "roll the announced risk").xx24(),
        choose('\n', Offer::Settle, "settle the roll"),
        choose('e', Offer::Keep, "keep an extra die; E for the other side").firefly(),
        choose('h', Offer::Hero, "roll a hero die; H for the other side").firefly(),
        choose('x', Offer::Jinx, "buy the jinxes; X for the other side").firefly(),
        choose('o', Offer::Opportunity, "buy an opportunity").firefly(),
        choose('y', Offer::Trigger, "use a trigger on the roll; Y for the other side").firefly(),
        choose('!', Offer::High, "make it high stakes").firefly(),
        choose('!', Offer::Low, "make it low stakes").firefly(),
        choose('s', Offer::Stay, "stay in").firefly(),
        choose('w', Offer::Fall, "pick who falls").firefly(),
        choose('w', Offer::Withdraw, "back out of the announced risk").xx24(),
        key('f', "type the faces of real dice", choices::real_dice).xx24(),
        choose('b', Offer::Break, "break an item as a defence").xx24(),
        choose('h', Offer::Word, "word a hindrance in place of the consequence").xx24(),
        choose('e', Offer::Suffer, "pick who suffers").xx24(),
        choose('s', Offer::Spare, "spare someone").xx24(),
        choose('x', Offer::BreakDefence, "break an opponent's defence").xx24(),
        choose('o', Offer::TakeOut, "take the opponent out").xx24(),
        key('z', "correct the roll: add, drop or retype a die", choices::correct),
    ]),
    ("Play", &[
        key('r', "build a roll", |_| Deed::with(|app| rolling::start(app))),
        key('R', "roll to recover from a complication", |app| Ask::command(&app.view, "recover").map(Ask::hasty).into()).firefly(),
        key('g', "give a plot point", row_keys::give).firefly(),
        key('g', "give a credit", row_keys::give).xx24(),
        key('c', "give a complication", |app| form(&app.view, "complication")).firefly(),
        key('c', "give a hindrance", |app| form(&app.view, "hindrance")).xx24(),
        key('b', "buy an asset", |app| form(&app.view, "asset")).firefly(),
        key('b', "buy an item", |app| form(&app.view, "buy")).xx24(),
        key('y', "use a trigger", |app| form(&app.view, "trigger")).firefly(),
        key('t', "pass the turn", rolling::turn).firefly(),
        key('f', "start, change or end a fight", rolling::fight).firefly(),
        key('n', "write a note", |app| form(&app.view, "note")),
        key('N', "write a secret note", |app| form(&app.view, "secret note")),
        key('u', "undo", |_| Effect::Submit(Request::Undo).into()),
        key('U', "redo", |_| Effect::Submit(Request::Redo).into()),
    ]),
    ("The row under the cursor", &[
        key('a', "add to this pane", row_keys::add),
        key('i', "open or edit it; so does Enter, with no roll open", row_keys::edit),
        key('d', "remove it", row_keys::remove),
        key('+', "one more, or a step up; = does the same", |app| row_keys::step(app, Step::Up)),
        key('-', "one less, or a step back", |app| row_keys::step(app, Step::Back)),
        key('v', "reveal it to players, or hide it", row_keys::veil),
    ]),
    ("The table", &[
        key('p', "pause, fast-forward or rewind; Ctrl-P pauses from anywhere", menus::safety::open),
        key('S', "scenes, episodes, sessions and who is here", |app| menus::story::story(&app.view).into()),
        key('>', "start the next prepared scene", menus::story::start_plan),
        key('T', "table tools: clocks, tables, rulings, safety lists", |app| menus::tools::tools(&app.view).into()),
        key('m', "mark a moment in the spotlight", |app| form(&app.view, "spotlight")),
        key('L', "roll for luck", |_| Deed::run("luck")),
        key('D', "roll plain dice", |_| Ask::new("Roll plain dice, such as 2d6 d20", "roll {line:dice}").into()),
        key('O', "make a random opponent", |_| Deed::run("opponent")),
        key('J', "roll a job", |_| Deed::run("job")),
        key('#', "statistics", |_| Deed::from(Overlay::Statistics(None)).then(Effect::Count)),
    ]),
    ("The program", &[
        key(' ', "list every action", |app| menus::tools::palette(&app.view).into()),
        key(':', "type a command", |app| Overlay::Prompt(Prompt::new(&app.view)).into()),
        key('/', "search the whole log", |_| Deed::from(Overlay::Search(Search::default())).then(Effect::Search(String::new()))),
        key('?', "help, the rules and house rules", |_| Overlay::Help(Help::default()).into()),
        key('P', "shared mode: only what players may see", menus::saving::share),
        key('W', "mend the save, when a banner says so", menus::saving::mend),
        key('q', "quit; so does Ctrl-C", menus::saving::quit),
    ]),
];

/// Keys that move, and those that work in every mode.
const ALWAYS: [(&str, &str); 7] = [
    ("↑ ↓ j k", "move; so do Page Up, Page Down, Home, End and the mouse"),
    ("Tab 1-5", "go to another pane"),
    ("Esc", "back out"),
    ("Ctrl-P", "pause, or resume"),
    ("Ctrl-T", "start or leave the tour"),
    ("Ctrl-Z", "suspend"),
    ("a paste", "import a sheet, after a preview"),
];

pub(super) fn press(app: &App, typed: char) -> Deed {
    let typed = match typed {
        '=' => '+',
        '\n' if app.view.roll.is_none() => 'i',
        other => other,
    };
    let mut why = Deed::cannot(format!("{} does nothing here; ? lists the keys", name(typed)));
    for binding in bindings(app.view.rules()) {
        let deed = match binding.does {
            Does::Choose(offer) if binding.key == typed => choices::make(app, offer, false),
            Does::Choose(offer)
                if has_second(offer) && binding.key.to_ascii_uppercase() == typed =>
            {
                choices::make(app, offer, true)
            }
            Does::Run(run) if binding.key == typed => run(app),
            _ => continue,
        };
        match deed {
            Deed::Cannot(_) => why = deed,
            deed => return deed,
        }
    }
    why
}

/// The key that makes one of the open roll's choices. Stakes that nobody has raised are dropped from `z`.
pub fn key_for(choice: &Choice, has_verdict: bool) -> Option<String> {
    let all = GROUPS.iter().flat_map(|(_, bindings)| *bindings);
    let binding = all
        .into_iter()
        .find(|it| matches!(it.does, Does::Choose(offer) if offer == choice.offer))?;
    let key = if choice.second && has_second(choice.offer) {
        binding.key.to_ascii_uppercase()
    } else {
        binding.key
    };
    (has_verdict || choice.offer != Offer::Settle).then(|| name(key))
}

/// The footer: the keys for the pane in focus, then those for play. The open roll lists its own.
pub(super) fn hints(app: &App) -> Vec<Hint> {
    let (is_firefly, has_row) =
        (app.view.rules() == RuleSet::Firefly, app.row_in(app.focus).is_some());
    let in_cast = app.focus == Pane::Characters;
    let is_gms = in_cast && app.selected().is_some_and(|it| !it.is_player());
    let can = |deed: Deed| !matches!(deed, Deed::Cannot(_));
    let purse = if is_firefly { "point" } else { "credit" };
    let steps = matches!(app.focus, Pane::Burdens | Pane::Table);
    let veil = row_keys::secrecy(app).map(|(_, secret)| if secret { "reveal" } else { "hide" });
    let all = [
        (app.view.cast.iter().any(|it| it.is_player()), "r", "roll"),
        (app.view.turn().is_some(), "t", "turn"),
        (veil.is_some(), "v", veil.unwrap_or_default()),
        (!is_gms && can(row_keys::step(app, Step::Up)), "+-", if steps { "step" } else { purse }),
        (true, "a", "add"),
        (has_row, "i", if in_cast { "sheet" } else { "edit" }),
        (!in_cast && can(row_keys::remove(app)), "d", "remove"),
        (true, "n", "note"),
        (true, "u", "undo"),
        (true, "S", "scene"),
        (is_firefly, "f", "fight"),
        (!app.view.cast.is_empty(), "c", if is_firefly { "complication" } else { "hindrance" }),
        (true, "T", "tools"),
        (true, ":", "command"),
        (true, "/", "search"),
        (true, "q", "quit"),
    ];
    Hint::all(all.into_iter().filter(|(applies, ..)| *applies).map(|(_, key, label)| (key, label)))
}

/// Each group's keys and what they do.
pub fn reference(rules: RuleSet) -> Vec<(&'static str, Vec<Hint>)> {
    let group = |bindings: &[Binding]| {
        bindings.iter().filter(|it| it.suits(rules)).map(|it| Hint::new(it.key, it.help)).collect()
    };
    GROUPS
        .iter()
        .map(|(title, bindings)| (*title, group(bindings)))
        .chain([("Everywhere", Hint::all(ALWAYS))])
        .collect()
}

fn bindings(rules: RuleSet) -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|(_, bindings)| *bindings).filter(move |it| it.suits(rules))
}

fn has_second(offer: Offer) -> bool {
    matches!(offer, Offer::Keep | Offer::Hero | Offer::Jinx | Offer::Trigger)
}

fn name(key: char) -> String {
    match key {
        '\n' => "Enter".to_owned(),
        ' ' => "Space".to_owned(),
        other => crate::rules::clean(&other.to_string()),
    }
}

const fn key(key: char, help: &'static str, run: fn(&App) -> Deed) -> Binding {
    Binding { key, help, does: Does::Run(run), game: None }
}

const fn choose(key: char, offer: Offer, help: &'static str) -> Binding {
    Binding { key, help, does: Does::Choose(offer), game: None }
}

impl Binding {
    fn suits(&self, rules: RuleSet) -> bool {
        self.game.is_none_or(|game| game == rules)
    }

    const fn firefly(self) -> Self {
        Self { game: Some(RuleSet::Firefly), ..self }
    }

    const fn xx24(self) -> Self {
        Self { game: Some(RuleSet::Xx24), ..self }
    }
}

impl Hint {
    pub fn new(key: char, label: &str) -> Self {
        Self { key: name(key), label: label.to_owned() }
    }

    pub fn all<'a>(hints: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<Self> {
        hints
            .into_iter()
            .map(|(key, label)| Self { key: key.to_owned(), label: label.to_owned() })
            .collect()
    }
}
