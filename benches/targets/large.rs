//! What a large table costs: the same keys among 300 characters and among 30.
//!
//! Invariant: every routine leaves the table as it found it, so that it can be played again.

use std::{fs, path::Path, thread, time::Duration};

use anyhow::{Context, Result};
use stakes::table::RuleSet;

use crate::{
    campaigns::{Campaign, Library},
    crowds,
    pty::Pty,
    report::{Row, Target},
    response::bare_append,
    timing::{median, medians, printing},
};
use Effect::{Hides, Shows};

const ROUNDS: usize = 9;
const ONE_REFRESH: Duration = Duration::from_millis(16);
/// Time for the files that are written after an action's frame.
const REST: Duration = Duration::from_millis(150);

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const HOME: &str = "\x1b[H";
const END: &str = "\x1b[F";
const ESC: &str = "\x1b";

/// A title, and what is typed.
type Routine = (&'static str, &'static [Step]);

#[derive(Clone, Copy)]
struct Step {
    keys: &'static str,
    effect: Effect,
    /// It adds an entry to the journal.
    saves: bool,
    /// It does not wait for the writes of the action before it.
    is_hasty: bool,
}

#[derive(Clone, Copy)]
enum Effect {
    Shows(&'static str),
    Hides(&'static str),
}

const FIREFLY: &[Routine] = &[
    (
        "moving about",
        &[
            key(DOWN, Shows("▸2 Teo")),
            key(END, Shows("▸  1 offstage")),
            key(HOME, Shows("▸1 Marit")),
            key("\r", Shows("Their sheet")),
            key("s", Shows("Little Black Book")),
            key(ESC, Hides("Little Black Book")),
            key("\t", Shows("tick the clock")),
            key(END, Hides("tick the clock")),
            key(HOME, Shows("tick the clock")),
            key("\t", Shows("put it right")),
            key(UP, Shows("Ветер несёт")),
            key(ESC, Hides("put it right")),
        ],
    ),
    (
        "a picker",
        &[
            key("g", Shows("Give a plot point")),
            key("ж", Shows("Character: ж")),
            key("д", Shows("Character: жд")),
            action("\r", Shows("●●")),
            action("u", Shows("Undid")),
        ],
    ),
    (
        "a roll",
        &[
            key("r", Shows("Who acts?")),
            key("1", Shows("sets the stakes")),
            key("s", Shows("↑↓ pick")),
            key("oc", Shows("▸ Social")),
            key(" ", Shows("✓ Social")),
            key("inf ", Shows("✓ Influence")),
            key("hard ", Shows("✓ hard")),
            key("ris", Shows("▸ Rising")),
            action("\r", Shows("Enter settle")),
            action("\r", Hides("Enter settle")),
            action("u", Shows("Enter settle")),
            action("u", Hides("Enter settle")),
        ],
    ),
    (
        "search",
        &[
            key("/", Shows("Search the log")),
            key("с", Shows("/ с")),
            key("о", Shows("/ со")),
            key("л", Shows("/ сол")),
            key(ESC, Hides("Search the log")),
        ],
    ),
    PALETTE,
    (
        "the command line",
        &[
            key(":", Shows("Command")),
            key("hide ", Shows(": hide")),
            key("ст", Shows(": hide ст")),
            key("\t", Shows(": hide Стражник 2")),
            action("\r", Hides("Command")),
            action("u", Shows("Undid")),
        ],
    ),
    (
        "part of a name",
        &[
            key(":reveal", Shows(": reveal")),
            key(" lar", Shows(": reveal lar")),
            action("\r", Hides("Command")),
            key(":hide lar", Shows(": hide lar")),
            action("\r", Hides("Command")),
            action("u", Shows("Undid")),
            key(ESC, Hides("Undid")),
            action("u", Shows("Undid")),
        ],
    ),
    (
        "rewriting a page",
        &[
            key(":page место 7: Пусто.", Shows("7: Пусто.")),
            action("\r", Hides("Command")),
            action("u", Shows("Undid")),
        ],
    ),
    (
        "a fight",
        &[
            key(":fight стражник 2", Shows(": fight стражник 2")),
            action("\r", Shows("to act")),
            action("+", Shows("●●")),
            action("u", Shows("Undid")),
            action("u", Hides("to act")),
        ],
    ),
    (
        "shared mode",
        &[
            key("P", Hides("Lark makes up")),
            action("+", Shows("●●")),
            action("u", Shows("Undid")),
            key("P", Shows("Stay in shared mode")),
            key("y", Shows("Lark makes up")),
        ],
    ),
    (
        "a key on the heels of an action",
        &[
            action("+", Shows("●●")),
            Step { is_hasty: true, ..key(DOWN, Shows("▸2 Teo")) },
            key(UP, Shows("▸1 Marit")),
            action("u", Shows("Undid")),
        ],
    ),
    (
        "an action on the heels of another",
        &[action("+", Shows("●●")), Step { is_hasty: true, ..action("u", Shows("Undid")) }],
    ),
];

const XX24: &[Routine] = &[(
    "a risk in 2400",
    &[
        key("r", Shows("Who takes the risk?")),
        key("1", Shows("At stake")),
        key("hack", Shows("▸ Hacking")),
        key(" ", Shows("✓ Hacking")),
        action("\r", Shows("Enter settle")),
        action("u", Shows("Undid")),
    ],
)];

const PALETTE: Routine = (
    "the palette",
    &[
        key(" ", Shows("Type to search")),
        key("c", Shows("> c")),
        key("l", Shows("> cl")),
        key(ESC, Hides("Type to search")),
    ],
);

pub fn rows(library: &Library) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (rules, routines) in [(RuleSet::Firefly, FIREFLY), (RuleSet::Xx24, XX24)] {
        let table = |times| {
            let title = format!("{} {times}", rules.title());
            library.after(&title, rules, &crowds::steps(rules, times))
        };
        let tables = [table(10)?, table(1)?];
        let mut screens = [tables[0].play()?, tables[1].play()?];
        for routine in routines {
            let row = worst_step(routine, &tables[0], &mut screens, library.path());
            rows.push(row.context(routine.0)?);
        }
    }
    Ok(Vec::from_iter(Row::worst(rows)))
}

pub fn importing(library: &Library) -> Result<Vec<Row>> {
    let import = |count: usize, round: usize| {
        let campaign = library.after(&format!("{count} in {round}"), RuleSet::Firefly, &[])?;
        let file = library.path().join("namesakes.txt");
        fs::write(&file, crowds::namesakes(count))?;
        let last = format!("Стражник Воробьёв {count}");
        let took = campaign.saving(1, || {
            printing(campaign.command("import").arg(&file).args(["--as", "pc"]), "Shoot")
        });
        printing(&mut campaign.command("show"), &last).and(took)
    };
    let times = medians(ROUNDS, |round| Ok([import(300, round)?, import(30, round)?]))?;
    let namesakes = Row::new("Importing 300 namesakes", times, "30 of them", Target::Times(10.0));
    Ok(vec![namesakes, importing_prep(library)?])
}

fn importing_prep(library: &Library) -> Result<Row> {
    const BYTES_A_SECOND: f64 = 5e6;
    let (file, text) = (library.path().join("prep.md"), crowds::prep(400));
    fs::write(&file, &text)?;
    let times = medians(ROUNDS, |round| {
        let campaign = library.after(&format!("prep in {round}"), RuleSet::Firefly, &[])?;
        let import = |expected| printing(campaign.command("import").arg(&file), expected);
        Ok([
            campaign.saving(1, || import("Pier 399"))?,
            campaign.saving(1, || import("Kept as before"))?,
        ])
    })?;
    let what = format!("Importing {:.1} MB of prep", text.len() as f64 / 1e6);
    let most = Duration::from_secs_f64(text.len() as f64 / BYTES_A_SECOND);
    Ok(Row::new(&what, times, "again, unchanged", Target::AtMost(most.into())))
}

/// Each step has its own median and target. This gives the one that comes nearest to missing.
fn worst_step(
    (title, steps): &Routine,
    large: &Campaign,
    screens: &mut [Pty; 2],
    scratch: &Path,
) -> Result<Row> {
    let entries = steps.iter().filter(|it| it.saves).count();
    let (mut rounds, mut syncs) = (Vec::new(), Vec::new());
    large.saving(entries * ROUNDS, || {
        for _ in 0..ROUNDS {
            rounds.push([play(steps, &mut screens[0])?, play(steps, &mut screens[1])?]);
            syncs.push(bare_append(&large.folder, scratch)?);
        }
        Ok(())
    })?;
    let sync = median(syncs.into_iter());
    let row = |(place, step): (usize, &Step)| {
        let times = [0, 1].map(|table| median(rounds.iter().map(|round| round[table][place])));
        let most = if step.saves { ONE_REFRESH + sync } else { ONE_REFRESH };
        let what = format!("300 characters: the slowest key ({} in {title})", step.name());
        Row::new(&what, times, "30 characters", Target::TimesWithin(10.0, most))
    };
    Row::worst(steps.iter().enumerate().map(row)).context("a routine has no steps")
}

fn play(steps: &[Step], screen: &mut Pty) -> Result<Vec<Duration>> {
    let mut times = Vec::new();
    for (place, step) in steps.iter().enumerate() {
        times.push(screen.answer(step.keys, |screen| match step.effect {
            Shows(text) => screen.contains(text),
            Hides(text) => !screen.contains(text),
        })?);
        if step.saves && !steps.get(place + 1).is_some_and(|next| next.is_hasty) {
            thread::sleep(REST);
        }
    }
    Ok(times)
}

const fn key(keys: &'static str, effect: Effect) -> Step {
    Step { keys, effect, saves: false, is_hasty: false }
}

const fn action(keys: &'static str, effect: Effect) -> Step {
    Step { saves: true, ..key(keys, effect) }
}

impl Step {
    fn name(&self) -> &'static str {
        match self.keys {
            UP => "Up",
            DOWN => "Down",
            HOME => "Home",
            END => "End",
            ESC => "Esc",
            "\t" => "Tab",
            "\r" => "Enter",
            " " => "Space",
            typed => typed.trim_end(),
        }
    }
}
