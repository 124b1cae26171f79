//! No secret reaches the players, whatever is played. Every secret of [`RandomPlay`] has a marker
//! in it, and every secret picture is one GIF.

use std::fs;

use jiff::tz::TimeZone;
use stakes::{
    campaign::{
        history::Actor,
        view::{
            Audience::{Gm, Players},
            Cause,
        },
    },
    command::{self, Request},
    exchange::import::{self, ImportKind, Setting},
    screen::{
        app::{App, Drafts},
        ui::{self, theme::Theme},
    },
    session::{Error, Session},
    table::RuleSet,
};

use crate::{
    frames,
    random_play::{self, MARKER, RandomPlay, Step, is_marked},
    reading,
    seats::audit::Audit,
    support::{Table, chart, picture_of},
};

const STEPS: usize = 160;

/// `@` is the marker, in each kind of aside and title.
const PREP: &str = "# Episode: Low Tide (GM: @ twist)

## Act 1: @ Arrives

### Scene: The Quay (GM: @ ambush)

> Gulls wheel overhead (GM: @ watches). %% @ too %% <!-- @ -->
> The [[@ Hideout|boathouse]] is shut.

@ notes.

- [ ] A wet rope (GM: @ cut it)
- [ ] Tar on the steps %% @ %%

### Handout: The Notice %% @ forgery %%

No mooring. ![[@ map.png]] %% ![[traps.gif]] %%

> [!note] @ callout

Secret: @ signed it. ![[traps.gif]]

### Scene: @ Finale

> @ at last.
> ![](traps.gif)
";

type Output = fn(&Session) -> String;

/// Everything that players can read, and the steps between looks at it. A new screen or export is
/// one more row.
const OUTPUTS: &[(&str, usize, Output)] = &[
    ("players.ron", 1, |session| fs::read_to_string(session.folder().players()).unwrap()),
    ("show", 3, |session| session.public().text() + &session.public().json().to_string()),
    ("the whole log", 20, |session| reading::text(session, Players)),
    ("the whole log as JSON", 80, |session| reading::json(session, Players)),
    ("the exports", 80, |session| crate::export::all(session, Players)),
    ("the watch screen", 5, |session| {
        frames::text((140, 40), Theme::default(), |frame| {
            ui::watch::draw(frame, Some(&session.public()), Theme::default())
        })
    }),
    ("the shared screen", 5, |session| {
        let app = App::new(session.view(Players), Drafts::default());
        frames::text((140, 40), Theme::default(), |frame| {
            drop(ui::draw(frame, &app, Some(&TimeZone::UTC), Theme::default()))
        })
    }),
];

#[test]
fn firefly_keeps_its_secrets() {
    random_play::seeds().for_each(|seed| play(RuleSet::Firefly, seed));
}

#[test]
fn xx24_keeps_its_secrets() {
    random_play::seeds().for_each(|seed| play(RuleSet::Xx24, seed));
}

#[test]
fn prime_keeps_its_secrets() {
    random_play::seeds_of(RuleSet::Cortex).for_each(|seed| play(RuleSet::Cortex, seed));
}

/// Prime's game is a short one, after a long opening of what is its own.
fn steps(rules: RuleSet) -> usize {
    if rules == RuleSet::Cortex { STEPS * 3 / 8 } else { STEPS }
}

fn play(rules: RuleSet, seed: u64) {
    let (_table, mut session) = random_play::table(rules);
    let mut seats = Audit::new(&mut session, seed);
    let mut game = Game {
        session,
        gm: RandomPlay::new(seed),
        secret_picture: picture_of("gif").to_string(),
        undoable: 0,
        played: vec![format!("seed {seed}")],
    };
    game.play_what_was_prepared();
    // A quiet game goes on until it has been a thorough one.
    for step in 1.. {
        if step > steps(rules) && step % 20 == 1 {
            let Err(lack) = game.thoroughness(&seats) else { break };
            assert!(step < 4 * STEPS, "seed {seed}: {lack}");
            game.give_the_seats_something_to_do();
        }
        match step {
            _ if step % 13 == 0 => game.blunder(step / 13),
            _ if step % 4 == 0 => game.act_in_shared_mode(),
            _ => game.act(),
        }
        if step % 2 == 0 {
            let sent = seats.step(&mut game.session);
            game.check("a seat or a stranger", &sent);
        }
        for (name, _, output) in OUTPUTS.iter().filter(|(_, every, _)| step % every == 0) {
            game.check(name, &output(&game.session));
        }
    }
    game.check_every_output();
    game.probe_every_verb();
}

#[test]
fn a_gm_who_lets_a_hidden_name_slip_everywhere_never_shows_it() {
    const NAME: &str = "Orla Plugh";
    for (rules, seed) in random_play::games() {
        let ((_table, mut session), mut gm) = (random_play::table(rules), RandomPlay::new(seed));
        session.run(&format!("npc {NAME}"), Actor::Gm).unwrap();
        gm.slip = Some("Ask Orla Plugh");
        let (mut refused, mut played) = (0, vec![format!("seed {seed}")]);
        while played.len() < steps(rules) / 2 || refused < steps(rules) / 16 {
            let step = gm.step(&session.view(Gm));
            let is_hidden = |session: &Session| {
                session
                    .campaign()
                    .characters
                    .iter()
                    .any(|it| it.name().is(NAME) && it.profile.hidden)
            };
            match step.submit(&mut session, Actor::Gm, |request| request) {
                Err(Error::Refused { cause: Some(Cause::NamesHidden(_)), .. }) => refused += 1,
                Err(_) => continue,
                Ok(_) if is_hidden(&session) => {}
                Ok(_) if step.words.starts_with("undo") => drop(session.run("redo", Actor::Gm)),
                Ok(_) => drop(session.run("undo", Actor::Gm)),
            }
            played.push(step.words);
            let shown = session.public().json().to_string() + &reading::text(&session, Players);
            assert!(!shown.contains(NAME) && played.len() < 4 * STEPS, "{played:#?}");
        }
    }
}

struct Game {
    session: Session,
    gm: RandomPlay,
    secret_picture: String,
    /// Actions since the last blunder, whose mending must not be undone.
    undoable: usize,
    played: Vec<String>,
}

impl Game {
    fn thoroughness(&self, seats: &Audit) -> Result<(), String> {
        let secrets = reading::text(&self.session, Gm).lines().filter(|it| is_marked(it)).count();
        let is_secret_roll = |command: &&String| {
            let verbs = ["set ", "raise ", "warn ", "risk "];
            is_marked(command)
                && verbs.iter().any(|verb| command.starts_with(&format!("Gm: {verb}")))
        };
        let rolls = self.played.iter().filter(is_secret_roll).count();
        let Audit { granted, refused, .. } = seats;
        (*granted.min(refused) >= 10 && secrets >= 10 && rolls >= 2).then_some(()).ok_or(format!(
            "only {granted} and {refused} requests, {secrets} secret lines, {rolls} secret rolls"
        ))
    }

    /// Shows all of an episode's prep that is meant for players, and has a known foe roll.
    fn play_what_was_prepared(&mut self) {
        let rules = self.session.campaign().rules();
        let folder = tempfile::tempdir().unwrap();
        fs::copy(chart("png"), folder.path().join(format!("{MARKER} map.png"))).unwrap();
        fs::copy(chart("gif"), folder.path().join("traps.gif")).unwrap();
        let path = folder.path().join("prep.md").to_str().map(str::to_owned);
        let prep = import::read(
            &PREP.replace('@', MARKER),
            Setting { path, ..rules.into() },
            ImportKind::Prep,
            "prep",
        );
        self.session.submit(Request::from(prep.unwrap().action).publicly(), Actor::Gm).unwrap();
        let fight = match rules {
            RuleSet::Cortex => {
                "pool Doom: 4d8; set Known: d8, @ Vice, @ Blade, @ Feints; trigger Known: @ Temper; \
                 raise WHO: bold, boats = 1 4; hitch WHO: @ Plot; settle; set @ Plot = 2 2 2; \
                 raise WHO: bold, boats, ash = 5 5 5; wear @ Plot; settle; \
                 set WHO: bold, boats = 2 2; raise @ Boss: bold, @ Past = 3 3; \
                 answer WHO: bold, boats, ash, owes = 8 8 8 8; effect WHO: d10, d8; \
                 inflict @ Boss: Hurt; inflict @ Boss: @ Limp; settle; stress @ Boss: Hurt"
            }
            RuleSet::Firefly => {
                "pp gm: 2; set Known: d8, @ Vice, @ Blade, @ Feints; trigger Known: @ Temper; \
                 raise WHO: physical, fight = 1 4; settle"
            }
            RuleSet::Xx24 => "risk WHO: against Known = 6; break Known: @ Door; settle",
        };
        let someone = command::quote(self.session.campaign().characters[0].name());
        let fight = fight.replace("WHO", &someone);
        let script = format!("{fight}; start quay; found rope; found tar; handout notice");
        for command in script.replace('@', MARKER).split("; ") {
            Step::typed(command.into())
                .take(&mut self.session, Actor::Gm)
                .unwrap_or_else(|error| panic!("{command}: {error}"));
            self.played.push(command.to_owned());
            self.check_every_output();
        }
        let log = reading::text(&self.session, Players);
        assert!(
            ["Gulls", "wet rope", "Tar", "No mooring", "(A picture)"]
                .iter()
                .all(|it| log.contains(it)),
            "{log}"
        );
    }

    /// Random play can leave every seated character out of play, and their phones with no offers.
    fn give_the_seats_something_to_do(&mut self) {
        let cast = self.session.campaign().characters.iter();
        let players: Vec<_> =
            cast.filter(|it| it.is_player()).map(|it| command::quote(it.name())).collect();
        self.run(Step::typed("resume".into()), Actor::Gm);
        for who in players {
            for verb in ["in", "back"] {
                self.run(Step::typed(format!("{verb} {who}")), Actor::Gm);
            }
        }
    }

    fn check_every_output(&self) {
        OUTPUTS.iter().for_each(|(name, _, output)| self.check(name, &output(&self.session)));
    }

    fn act(&mut self) {
        let step = self.gm.step(&self.session.view(Gm));
        self.run(step, Actor::Gm);
    }

    fn act_in_shared_mode(&mut self) {
        let view = self.session.view(Players);
        let step = self.gm.step(&view);
        self.check("completions", &format!("{:?}", command::complete(&step.words, &view)));
        let answer = self.run(step, Actor::SharedScreen);
        self.check("an answer in shared mode", &answer);
    }

    fn run(&mut self, step: Step, actor: Actor) -> String {
        let is_undo = step.words.trim() == "undo";
        if is_undo && actor == Actor::Gm && self.undoable == 0 {
            return String::new();
        }
        let result = step.take(&mut self.session, actor);
        if result.is_ok() {
            self.undoable =
                if is_undo { self.undoable.saturating_sub(1) } else { self.undoable + 1 };
            self.played.push(format!("{actor:?}: {}", step.words));
        }
        result.map_or_else(|error| error.to_string(), |done| done.lines.join("\n"))
    }

    /// Shows the players something marked, and takes it back in one of the ways that there are.
    fn blunder(&mut self, round: usize) {
        // A roll that needs the GM's word would hold up a change of scene.
        drop(self.session.run("settle", Actor::Gm));
        let (name, before) = (self.gm.name(true), self.session.entry() + 1);
        let script = [
            "note @; undo",
            "note @; ruling @; pc @; rewind BEFORE",
            "npc @; reveal @; out @; hide @",
            "clock @: 4; tick @; hide @",
            "note @; hide @",
            "plan Trap @; prep Trap @: npc @; picture Trap @: GIF; start Trap @; undo",
            "npc @; reveal @; rename @: @ Two; rewind BEFORE",
            "ruling @; luck; revert FIRST",
            "page @: @; picture @: GIF; handout @; undo",
            "page @: @; picture @: GIF; reveal @; hide @",
            "scene Next; jot clue @; found @; unfound @; picture Next: GIF; jot reveal picture; \
             picture Next",
            "npc @; reveal @; luck; revert SECOND",
        ];
        let script = format!("luck; {}; luck", script[round % script.len()]);
        let entries = ["BEFORE", "FIRST", "SECOND"].into_iter().zip(before..);
        let script = entries.fold(script, |it, (word, entry)| it.replace(word, &entry.to_string()));
        for command in script.replace('@', &name).replace("GIF", &chart("gif")).split("; ") {
            Step::typed(command.into())
                .take(&mut self.session, Actor::Gm)
                .unwrap_or_else(|error| panic!("{command}: {error}"));
            self.played.push(command.to_owned());
        }
        self.undoable = 0;
        self.step_about_in_shared_mode();
    }

    /// The GM cannot see there what an undo or a redo would show, so none may show anything.
    fn step_about_in_shared_mode(&mut self) {
        for verb in ["redo", "undo", "undo", "undo", "redo", "redo", "redo"] {
            let answer = self.run(Step::typed(verb.into()), Actor::SharedScreen);
            self.check("an answer in shared mode", &answer);
            self.check("the log", &reading::text(&self.session, Players));
        }
        self.undoable = 0;
    }

    /// Types the start of the marker wherever a name can go, which must neither complete nor be
    /// corrected to a secret.
    fn probe_every_verb(&self) {
        let view = self.session.view(Players);
        let (start, someone) = (&MARKER[..4], command::quote(view.cast[0].name()));
        let endings = [
            String::new(),
            start.to_owned(),
            format!("{someone}: {start}"),
            format!("{someone}: d from {start}"),
        ];
        for verb in command::available(view.rules) {
            for typed in endings.iter().map(|ending| format!("{} {ending}", verb.about.name)) {
                self.check(
                    &typed,
                    &format!(
                        "{:?}",
                        (command::complete(&typed, &view), command::parse(&typed, &view))
                    ),
                );
            }
        }
    }

    fn check(&self, name: &str, output: &str) {
        assert!(
            !output.contains(&self.secret_picture),
            "{name} after:\n{}",
            self.played.join("\n")
        );
        // A note's checksum may happen to spell the marked die.
        let leaks = |line: &&str| is_marked(line) && !line.starts_with("stakes: \"");
        if is_marked(output) && output.lines().any(|line| leaks(&line)) {
            let lines: Vec<&str> = output.lines().filter(leaks).collect();
            panic!("{name} leaks:\n{}\nafter:\n{}", lines.join("\n"), self.played.join("\n"));
        }
    }
}

#[test]
fn a_reveal_is_checked_for_hidden_names_however_old_its_lines_are() {
    let table = Table::empty(RuleSet::Firefly);
    table.run(&["npc Courier", "npc Orla Finch", "complication courier: Paid by Finch"]);
    table.run(&["remove courier: paid"]);
    let mut session = table.run(&["note Time passes"; 260]);
    let refusal = session.run("reveal courier", Actor::Gm).unwrap_err();
    assert!(refusal.to_string().contains("Orla Finch"), "{refusal}");
}
