//! Runs the scripts in `tests/scripts`, which state the rules and the command language as a GM
//! would play them.
//!
//! A script starts with `game: firefly`, `2400` or `cortex` and the commands that set the table. Each
//! `## heading` begins a case on a fresh copy of that table. A line is a `# comment`, a command
//! that must be accepted, or a check:
//!
//! | Check | Holds when |
//! |---|---|
//! | `refused: COMMAND -> WORDS` | it is refused in those words, and nothing changes |
//! | `state: PATH = JSON; …` | `show --json` has that value, or with `absent` lacks the last key; a path may start at a character |
//! | `shown: PATH = JSON; …` | the same for `show --json --players` |
//! | `public: WORDS; …` | players can read them in `show` or `log` |
//! | `private: WORDS; …` | the GM can, and players cannot |
//! | `gone: WORDS; …` | nobody can, though someone could earlier in the case |
//! | `never: WORDS; …` | nobody can, and they need not have been there before |
//! | `offered: LABEL; …` | these are exactly the choices that the open roll offers the GM |
//! | `spotlight: PLAYER SECONDS; …` | these are exactly the waits, longest first |
//! | `shared: COMMAND`, `shared refused: …` | as above, typed in shared mode |
//! | `pack: NAME`, `only pack: NAME` | that file of `tests/fixtures/packs` is added, or is used alone |
//! | `wait: SECONDS` | time passes, and the program is started again |

use std::{collections::BTreeSet, fs, path::Path};

use serde_json::Value;
use stakes::{
    campaign::{history::Actor, view::Audience},
    command,
    session::{Error, Session},
    table::{Name, Packs, RuleSet},
};

use crate::{reading, support::Table, vocabulary};

macro_rules! scripts {
    ($($name:ident)*) => {
        const SCRIPTS: &[&str] = &[$(scripts!(@text $name)),*];
        $(#[test] fn $name() { play(scripts!(@text $name)); })*
    };
    (@text $name:ident) => {
        include_str!(concat!("../scripts/", stringify!($name), ".txt"))
    };
}

scripts! {
    firefly_between firefly_mending firefly_names firefly_pools firefly_printed firefly_real_dice
    firefly_scenes firefly_secrets firefly_sheets firefly_spending firefly_stakes firefly_timed
    firefly_triggers firefly_turns
    cortex_effects cortex_harm cortex_packs
    xx24_between xx24_mending xx24_pack_rules xx24_packs xx24_risks xx24_scenes xx24_secrets xx24_severity
    counters grammar history pages table_dice table_tools
}

#[test]
fn every_script_is_run() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scripts");
    assert_eq!(fs::read_dir(folder).unwrap().count(), SCRIPTS.len());
}

#[test]
fn every_verb_is_accepted_in_some_script() {
    let verbs_used = |rules| -> BTreeSet<&str> {
        commands(rules)
            .into_iter()
            .filter_map(|line| line.trim_start_matches("secret ").split(' ').next())
            .collect()
    };
    let names = |rules| command::available(rules).map(|it| it.about.name);
    let used: BTreeSet<&str> = RuleSet::ALL.into_iter().flat_map(verbs_used).collect();
    for rules in RuleSet::ALL {
        let unused: Vec<_> = names(rules).filter(|it| !used.contains(it)).collect();
        assert!(unused.is_empty(), "no script uses {unused:?}");
    }
}

/// Every line of a game's scripts that is a command.
pub fn commands(rules: RuleSet) -> Vec<&'static str> {
    let scripts = SCRIPTS.iter().filter(|script| rules_of(script) == rules);
    let is_command = |line: &&str| {
        !line.starts_with("only pack:")
            && line.split(' ').next().is_some_and(|it| !it.ends_with(':'))
    };
    scripts.flat_map(|script| command::script_lines(script)).filter(is_command).collect()
}

fn rules_of(script: &str) -> RuleSet {
    let game = script.lines().find_map(|line| line.strip_prefix("game: "));
    RuleSet::ALL.into_iter().find(|rules| Some(rules.key()) == game).expect("a `game:` line")
}

/// Plays every case, and reports each one's first failure.
fn play(script: &str) {
    let mut parts = script.split("\n## ");
    let (_, setup) = parts.next().unwrap().split_once('\n').unwrap();
    let failures: Vec<String> = parts
        .filter_map(|part| {
            let (heading, lines) = part.split_once('\n').unwrap();
            let table = Table::from_script(Name::fixed("Test"), rules_of(script), setup);
            let gone = lines.lines().filter_map(|line| line.strip_prefix("gone: "));
            let unseen = gone.flat_map(|words| words.split("; ")).map(str::to_owned).collect();
            let mut case = Case { session: table.open(), table, unseen };
            let mut steps = command::script_lines(lines);
            let played = steps
                .try_for_each(|line| case.step(line).map_err(|why| format!("{line}\n    {why}")));
            played
                .and_then(|()| case.finish())
                .err()
                .map(|failure| format!("## {heading}\n  {failure}"))
        })
        .collect();
    assert!(failures.is_empty(), "\n{}\n", failures.join("\n"));
}

struct Case {
    table: Table,
    session: Session,
    /// The words of the case's `gone` checks that nobody has yet been able to read.
    unseen: Vec<String>,
}

type Checked = Result<(), String>;

impl Case {
    fn step(&mut self, line: &str) -> Checked {
        let (check, rest) = line.split_once(": ").unwrap_or_default();
        let mut each = rest.split("; ");
        if !self.unseen.is_empty() {
            let text = reading::text(&self.session, Audience::Gm)
                + &reading::text(&self.session, Audience::Players);
            self.unseen.retain(|words| !text.contains(words));
        }
        match check {
            "refused" => self.refused(rest, Actor::Gm),
            "shared refused" => self.refused(rest, Actor::SharedScreen),
            "shared" => self.accepted(rest, Actor::SharedScreen),
            "state" => each.try_for_each(|claim| self.holds(claim, Audience::Gm)),
            "shown" => each.try_for_each(|claim| self.holds(claim, Audience::Players)),
            "public" => each.try_for_each(|words| self.readable(words, Audience::Players, true)),
            "private" | "gone" | "never" => each.try_for_each(|words| {
                if check == "gone" && self.unseen.iter().any(|it| it == words) {
                    return Err(format!("{words:?} was never there"));
                }
                self.readable(words, Audience::Gm, check == "private")?;
                self.readable(words, Audience::Players, false)
            }),
            "offered" => {
                let choices =
                    self.session.view(Audience::Gm).roll.into_iter().flat_map(|roll| roll.choices);
                exactly(rest, choices.map(|choice| choice.label))
            }
            "spotlight" => {
                let waits = self.session.view(Audience::Gm).gm_only.spotlight.into_iter();
                exactly(rest, waits.map(|wait| format!("{} {}", wait.player, wait.seconds)))
            }
            "pack" | "only pack" => {
                let pack = crate::packs::fixture(rest);
                let action = match check {
                    "pack" => pack.adding(),
                    _ => Packs::from_iter([pack]).using(),
                };
                self.session.submit(action.into(), Actor::Gm).map(drop).map_err(|it| it.to_string())
            }
            "wait" => {
                self.table.wait(rest.parse().unwrap());
                self.session = self.table.open();
                Ok(())
            }
            _ => self.accepted(line, Actor::Gm),
        }
    }

    fn accepted(&mut self, command: &str, actor: Actor) -> Checked {
        let done = self.session.run(command, actor).map_err(|error| format!("refused: {error}"))?;
        self.in_own_words(&done.lines.join("\n"), command)
    }

    fn refused(&mut self, line: &str, actor: Actor) -> Checked {
        let (command, words) = line.rsplit_once(" -> ").expect("a refusal needs its words");
        let before = (self.session.entry(), self.session.campaign().clone());
        let message = match self.session.run(command, actor) {
            Err(Error::Refused { message, .. }) => message.to_string(),
            other => return Err(format!("not refused: {:?}", other.map(|done| done.lines))),
        };
        if !message.contains(words) || message.contains('\n') {
            return Err(format!("the message is: {message}"));
        }
        if before != (self.session.entry(), self.session.campaign().clone()) {
            return Err("the refusal changed the campaign".into());
        }
        self.in_own_words(&message, command)
    }

    fn holds(&self, claim: &str, audience: Audience) -> Checked {
        let (path, wanted) = claim.rsplit_once(" = ").expect("PATH = JSON");
        let mut state = self.session.view(audience).json();
        for character in state["characters"].as_array().unwrap().clone() {
            let name = character["name"].as_str().unwrap().to_owned();
            state[name] = character;
        }
        let mut found = Some(&state);
        for key in path.split('.') {
            found = match found.ok_or(format!("{path} is absent before {key}"))? {
                Value::Array(items) => key.parse().ok().and_then(|place: usize| items.get(place)),
                value => value.get(key),
            };
        }
        let wanted: Option<Value> =
            (wanted != "absent").then(|| serde_json::from_str(wanted).expect(claim));
        match found {
            _ if found == wanted.as_ref() => Ok(()),
            Some(found) => Err(format!("{path} is {found}")),
            None => Err(format!("{path} is absent")),
        }
    }

    fn readable(&self, words: &str, audience: Audience, wanted: bool) -> Checked {
        let text = reading::text(&self.session, audience);
        if text.contains(words) == wanted {
            Ok(())
        } else {
            Err(format!("{words:?}: {audience:?} read\n{text}"))
        }
    }

    /// A word of another game may appear only where it repeats what was typed.
    fn in_own_words(&self, text: &str, typed: &str) -> Checked {
        let rules = self.session.campaign().rules();
        let typed = vocabulary::foreign_words(typed, rules);
        match vocabulary::foreign_words(text, rules).into_iter().find(|word| !typed.contains(word))
        {
            Some(word) => Err(format!("{word:?} is another game's word: {text}")),
            None => Ok(()),
        }
    }

    fn finish(&self) -> Checked {
        if self.table.open().campaign() != self.session.campaign() {
            return Err("the campaign is different when it is opened again".into());
        }
        self.in_own_words(&reading::text(&self.session, Audience::Gm), "")
    }
}

fn exactly(wanted: &str, found: impl Iterator<Item = String>) -> Checked {
    let found = found.collect::<Vec<_>>().join("; ");
    if found == wanted { Ok(()) } else { Err(format!("found: {found}")) }
}
