//! The common jobs, by the keys that `tests/pace.txt` lists and the manual shows.
//!
//! Invariant: each job is done on a quiet table and again after an eventful hour, with the same
//! keys.

use crossterm::event::KeyCode;
use serde_json::json;
use stakes::rules::{Name, RuleSet};

use super::Gm;
use crate::support::Table;

const KEYS: &str = include_str!("../../pace.txt");
const MANUAL: &str = include_str!("../../../docs/keys.md");

const CREW: &str = "pc Ansel\npc Brin\npc Corvo\npc Dace
add brin: Mental d6, Physical d10, Social d8, Fight d10, Shoot d8, Move d8, specialty Axes (Fight)
add brin: signature Iron Bar d8, distinction Queasy, distinction Docker, distinction Stubborn
add corvo: Mental d10, Physical d8, Fix d10, Fly d10, Treat d8, distinction Tinker
ship Hare\nadd hare: Engines d10, Hull d8, Systems d6, distinction Plain, distinction Trim
npc Agent\nnpc Krag\nadd krag: Physical d10, Shoot d10, Fight d8\nextra Heavy d6 x3
scene The Pier\ntrait Mud d6\ntrait Night Fog d8\nin agent\nin krag\nreveal krag\nin heavy";
const CREWS_HOUR: &str = "kill ansel\npc Aaron\nremove agent\nnpc Kay\nclear mud\ntrait Noon d6
add brin: distinction Daring, Drive d6\nremove brin: Axes\nadd hare: distinction Tiny
complication dace: Giddy\nrename dace: Zed\nrival Eel";

const TEAM: &str = "recruit Ansel: Face, Human\nrecruit Iris: Tech, Human
recruit Brin: Shooting muscle, Android, Firearm, Case\nrecruit Ode: Sneak, Human
add brin: item Fuel (supply), item Vest, item Grenades\nnpc Agent\nscene The Lock\nin agent";
const TEAMS_HOUR: &str = "retire ansel\nrecruit Aaron: Medic, Human\nremove agent\nnpc Hound
add iris: skill Haggling d8\nremove brin: Fuel\nadd brin: item Gas (supply), item Visor";

const LAST_ROLL: &str = "set hard, night fog = 3 2\nraise brin: physical, fight = 4 3\nsettle";
const FIGHT: &str = "fight krag, heavy";

/// Its name, the most keys that it may take, what comes before it, and what must come of it.
type Job<'a> = (&'a str, usize, &'a [&'a str], fn(&mut Gm) -> &mut Gm);

#[test]
fn firefly_jobs_keep_within_their_keys_which_do_not_move() {
    let first_blow = "set krag: physical, fight = 3 2\nraise brin: physical, fight, stubborn = 4 \
        3 2\nstay krag: Sore\nsettle";
    let shot = "set brin: physical, move = 3 2\nraise krag: physical, shoot = 4 3";
    play(
        RuleSet::Firefly,
        [CREW, CREWS_HOUR],
        &[
            ("roll", 9, &[], |gm| {
                gm.rolled(&["Brin", "Physical", "Fight", "Docker", "hard", "Night Fog"])
            }),
            ("roll-next", 6, &[LAST_ROLL], |gm| {
                gm.rolled(&["Corvo", "Mental", "Fix", "Tinker", "hard", "Night Fog"])
            }),
            ("called", 5, &[LAST_ROLL], |gm| {
                gm.rolled(&["hard", "Night Fog"]).has("/roll/total", 13)
            }),
            ("both-called", 8, &[], |gm| gm.has("/roll/total", 13).has("/roll/stakes", 11)),
            ("ship-roll", 7, &[LAST_ROLL], |gm| gm.rolled(&["Corvo", "Engines", "Fly", "Trim"])),
            ("attack", 10, &[FIGHT], |gm| gm.rolled(&["Krag", "Shoot", "Brin", "Move"])),
            ("attack-again", 4, &[FIGHT, first_blow], |gm| {
                gm.rolled(&["Brin", "Stubborn", "Krag", "Fight"])
            }),
            ("stay-in", 3, &[FIGHT, shot], |gm| {
                gm.has("/characters/1/complications", json!({"Sprain": 10}))
            }),
            (
                "recover",
                7,
                &["complication ansel: Hoarse", "complication brin: Open Wound d8"],
                |gm| gm.rolled(&["Corvo", "Mental", "Treat", "Open Wound"]),
            ),
            ("point", 2, &[], |gm| gm.has("/characters/3/plot_points", 2)),
            ("cut", 2, &["split The Loft: brin", "cut pier"], |gm| {
                gm.has("/scene/title", "The Loft")
            }),
            ("handout", 3, &["page Tides: Low at six."], |gm| gm.has("/handout/title", "Tides")),
        ],
    );
}

#[test]
fn xx24_jobs_keep_within_their_keys_which_do_not_move() {
    play(
        RuleSet::Xx24,
        [TEAM, TEAMS_HOUR],
        &[
            ("risk", 5, &[], |gm| gm.rolled(&["Iris", "Hacking", "injury"])),
            ("risk-real", 5, &[], |gm| {
                gm.rolled(&["Ode", "Stealth"]).has("/roll/outcome", "success")
            }),
            ("risk-words", 6, &[], |gm| gm.rolled(&["Iris", "Hacking", "Sprain"])),
            ("risk-shared", 14, &[], |gm| {
                gm.enter()
                    .has("/characters/2/items/Vest", "broken")
                    .has("/characters/1/hindrances", json!(["Lesser injury"]))
            }),
            ("supply", 4, &[], |gm| gm.sees("Grenades")),
            ("credit", 2, &[], |gm| gm.has("/characters/3/credits", 3)),
        ],
    );
}

#[test]
fn the_manual_shows_every_jobs_keys() {
    for (job, keys) in KEYS.lines().filter_map(|line| line.split_once(": ")) {
        let shown = keys.replace("TEXT", "…").replace('|', "\\|");
        assert!(MANUAL.contains(&format!("`{shown}`")), "{job}: {keys}");
    }
}

fn play(rules: RuleSet, [setup, hour]: [&str; 2], jobs: &[Job<'_>]) {
    for &(job, most, before, check) in jobs {
        let keys =
            KEYS.lines().find_map(|line| line.strip_prefix(job)?.strip_prefix(": ")).unwrap();
        assert!(keys.split(' ').filter(|&key| key != "TEXT").count() <= most, "{job}");
        for meanwhile in ["", hour] {
            let script = [setup, &before.join("\n"), meanwhile].join("\n");
            let table = Table::from_script(Name::fixed("Pace"), rules, &script);
            let mut gm = Gm::at(&table);
            let entry = gm.entry();
            for key in keys.split(' ') {
                match key {
                    "TEXT" => gm.types("Sprain"),
                    "Enter" => gm.enter(),
                    "Tab" => gm.key(KeyCode::Tab),
                    "Space" => gm.press(' '),
                    key => gm.press(key.parse().unwrap()),
                };
            }
            assert!(gm.entry() > entry, "{job} did nothing:\n{}", gm.screen());
            check(&mut gm);
        }
    }
}

impl Gm {
    /// The open roll has a verdict, and all of these in it.
    #[track_caller]
    fn rolled(&mut self, words: &[&str]) -> &mut Self {
        let roll = self.driver.app.view.roll.clone().filter(|roll| roll.has_verdict);
        let roll = format!("{roll:?}");
        assert!(
            words.iter().all(|word| roll.contains(word)),
            "not all of {words:?} in\n{}",
            self.screen()
        );
        self
    }
}
