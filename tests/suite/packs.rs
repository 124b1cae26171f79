//! Packs as files: reading them, refusing them, stacking them, and the sheets made with them.

use std::{fs, path::Path, process::Output};

use rand::{SeedableRng, rngs::ChaCha12Rng};
use serde_json::json;
use stakes::{
    campaign::{history::Actor, view::Audience},
    exchange::import::{self, ImportKind, Setting},
    games::xx24::{Aid, Attempt, Bands, Risk},
    session::Session,
    table::{
        self, Action, Campaign, Context, Die, Name, PackInUse, Packs,
        RuleSet::{Cortex, Firefly, Xx24},
        odds::Chance,
        tables::TableDice,
    },
};

use crate::support::Table;

pub fn fixture(name: &str) -> PackInUse {
    let file =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/packs/{name}.ron"));
    import::read_pack(&import::text_in(&file).unwrap()).unwrap()
}

/// A campaign that uses the test pack alone.
pub fn table(script: &[&str]) -> Table {
    let (table, packs) = (Table::vacant(), Packs::from_iter([fixture("lantern-watch")]));
    let setting = Setting { packs, ..Xx24.into() };
    Session::create(table.folder.clone(), Name::fixed("Test"), setting, "", table.env()).unwrap();
    table.run(script);
    table
}

fn import(session: &mut Session, text: &str, kind: ImportKind) -> Vec<String> {
    let found = import::read(text, &session.view(Audience::Gm), kind, "File").unwrap();
    session.submit(found.action.into(), Actor::Gm).unwrap();
    found.kept
}

fn complaint(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn every_game_takes_tables_and_counters_and_refuses_another_games_pack() {
    let table = Table::empty(Firefly);
    let mut session = table.open();
    session.submit(fixture("rumours").adding().into(), Actor::Gm).unwrap();
    let json = table.run(&["pc Ada", "draw gossip"]).view(Audience::Gm).json();
    assert_eq!((&json["packs"], &json["counters"]), (&json!(["Rumours"]), &json!({"Heat": 1})));
    assert_eq!(json["characters"][0]["counters"], json!({"Favours": 0}));
    assert_eq!(table.run(&["unpack rumours"]).view(Audience::Gm).json()["packs"], json!([]));

    let refusal = "24XX is a pack for 2400, and this campaign plays Firefly";
    assert!(complaint(table.stakes("import", &["24xx", "--as", "pack"])).contains(refusal));
    let new = Table::vacant().stakes("new", &["--rules", "firefly", "--pack", "24xx"]);
    assert!(complaint(new).contains(refusal));
}

#[test]
fn a_new_campaign_keeps_its_own_copy_and_a_faulty_pack_makes_nothing() {
    let table = Table::vacant();
    let folder = table.scratch.path().join("packs");
    fs::create_dir(&folder).unwrap();
    let file = folder.join("mine.ron");
    let new = |packs: &[&str]| {
        let packs = packs.iter().flat_map(|it| ["--pack", it]);
        table.stakes("new", &["--rules", "2400"].into_iter().chain(packs).collect::<Vec<_>>())
    };
    fs::write(&file, "(name: \"Mine\",\nclients: \"Shippers\")").unwrap();
    assert!(complaint(new(&["mine"])).contains("mine.ron: Line 2: there is no table called"));
    assert!(!table.folder.path().exists());

    assert!(new(&[file.to_str().unwrap(), "cold-freight"]).status.success());
    fs::remove_file(file).unwrap();
    assert!(table.stakes("import", &["24xx", "--as", "pack"]).status.success());
    let json = table.run(&["rollup"]).view(Audience::Gm).json();
    assert_eq!(json["packs"], json!(["Mine", "Cold Freight", "24XX"]));
    assert_eq!(json["house_rules"]["advance-pays"], "yes");
    assert_eq!(json["characters"][0]["dice"], json!({"Grit": 6}));
}

#[test]
fn steps_of_one_name_pool_their_options_and_a_later_entry_replaces_an_earlier() {
    let table = Table::empty(Xx24);
    let mut session = table.open();
    let more = r#"(name: "More", gear: [(name: "vest", cost: 2)], steps: [
        (name: "origin", options: [(name: "Clone"), (name: "Human", increases: 1)])])"#;
    import(&mut session, more, ImportKind::Pack);
    let script = ["recruit Ann: Tech, Clone", "recruit Bo: Tech, Human", "buy bo: Vest"];
    let json = table.run(&script).view(Audience::Gm).json();
    let bo = &json["characters"][1];
    assert_eq!((&bo["advances"], &bo["credits"]), (&json!(1), &json!(0)));
}

#[test]
fn an_update_reaches_the_abilities_dice_and_counters_in_play_and_is_undone_whole() {
    let table = table(&["recruit Wyn: Keeper, Island", "use wyn: steady", "step wyn: tide up"]);
    let mut session = table.open();
    let before = session.campaign().clone();
    let update = r#"(name: "lantern watch", abilities: [(name: "Steady Hand", uses: 5)],
        dice: [(name: "Tide", sizes: [d6, d12])], counters: [(name: "Oil", of: team, max: 2)])"#;
    import(&mut session, update, ImportKind::Pack);
    let json = session.view(Audience::Gm).json();
    let wyn = &json["characters"][0];
    assert_eq!((&wyn["abilities"]["Steady Hand"], &wyn["dice"]), (&json!(4), &json!({"Tide": 6})));
    assert_eq!(json["counters"], json!({"Oil": 2}));
    session.run("undo", Actor::Gm).unwrap();
    assert_eq!(*table.open().campaign(), before);
}

#[test]
fn a_pack_with_only_a_name_still_makes_characters() {
    let packs = Packs::from_iter([import::read_pack("(name:\u{A0}\"Bare\") // The end").unwrap()]);
    let (mut campaign, mut dice) =
        (Campaign::new(Name::fixed("Test"), Xx24), ChaCha12Rng::seed_from_u64(1));
    for action in [packs.using(), Action::RollUp(None)] {
        let context = Context { dice: &mut dice, next_id: 1, played: 0 };
        campaign = table::apply(&campaign, action, context).unwrap().campaign;
    }
    assert_eq!(campaign.characters[0].xx24().unwrap().standing.credits, 2);
}

#[test]
fn the_chance_of_a_bite_is_that_found_by_counting_every_roll() {
    let table = table(&["recruit Wyn: Keeper, Island", "step wyn: nerve up", "step wyn: nerve up"]);
    let session = table.open();
    let (cast, packs) = (&session.campaign().characters, session.campaign().packs());
    let attempt = Attempt {
        skill: Some(Name::fixed("Signals")),
        aid: vec![Aid::PackDie(Name::fixed("Nerve")), Aid::Help(None)],
        ..Attempt::new(cast[0].id)
    };
    let risk = Risk::new(&attempt, cast, packs).unwrap();
    assert!(risk.dice.iter().map(|it| it.die).eq([Die::D10, Die::D20, Die::D6]));
    let rolls =
        || (1..=10).flat_map(|a| (1..=20).flat_map(move |b| (1..=6).map(move |c| (a, b, c))));
    let share = |count: usize| count as f64 / 1200.0;
    let bites = share(rolls().filter(|&(a, b, c)| b > a.max(c)).count());
    let successes = share(rolls().filter(|&(a, b, c)| a.max(b).max(c) > 4).count());
    assert!((risk.bite_odds(packs)[0].1.probability() - bites).abs() < 1e-12);
    assert!((risk.odds().success.probability() - successes).abs() < 1e-12);
}

#[test]
fn the_odds_under_any_bands_and_of_tied_bites_are_those_found_by_counting_every_roll() {
    let table = Table::empty(Xx24);
    let mut session = table.open();
    session.submit(fixture("thin-air").adding().into(), Actor::Gm).unwrap();
    session.run("pc Ada", Actor::Gm).unwrap();
    let (cast, packs) = (&session.campaign().characters, session.campaign().packs());
    let die = |name| Aid::PackDie(Name::fixed(name));
    let aids = [die("Breath"), die("Pride"), die("Luck"), Aid::Help(None)];
    for (count, hindered) in (0..=aids.len()).flat_map(|count| [(count, false), (count, true)]) {
        let attempt = Attempt { aid: aids[..count].to_vec(), hindered, ..Attempt::new(cast[0].id) };
        let mut risk = Risk::new(&attempt, cast, packs).unwrap();
        let rolls = risk.dice.iter().fold(vec![Vec::new()], |rolls, rolled| {
            let with = |face| rolls.iter().map(move |faces| [&faces[..], &[face]].concat());
            (1..=rolled.die.sides()).flat_map(with).collect()
        });
        let is_exact = |chance: Chance, holds: &dyn Fn(&[u16]) -> bool| {
            let share =
                rolls.iter().filter(|faces| holds(faces)).count() as f64 / rolls.len() as f64;
            (chance.probability() - share).abs() < 1e-12
        };
        let bites = risk.bite_odds(packs);
        assert_eq!(bites.len(), count.min(3));
        for (place, (name, chance)) in (1..).zip(bites) {
            let rivals = |faces: &[u16]| faces.iter().filter(|&&face| face >= faces[place]).count();
            let is_top = |faces: &[u16]| faces.iter().all(|&face| face <= faces[place]);
            let bites = |faces: &[u16]| is_top(faces) && (!name.is("Luck") || rivals(faces) == 1);
            assert!(is_exact(chance, &bites), "{name} in {:?}", risk.dice);
        }
        for (setback, success) in [(3, 5), (6, 6), (1, 4), (4, 6), (2, 9)] {
            risk.bands = Bands { setback, success };
            let odds = risk.odds();
            for (chance, band) in [
                (odds.disaster, 0..setback),
                (odds.setback, setback..success),
                (odds.success, success..99),
            ] {
                assert!(is_exact(chance, &|faces| band.contains(faces.iter().max().unwrap())));
            }
        }
    }
}

#[test]
fn a_pasted_sheet_brings_what_players_should_read() {
    let table = table(&[]);
    let mut session = table.open();
    let sheet = "Name: Wyn\nSkills: Rowing d8\nCredits: §7\nNerve: d20\n\
        Talents: Sea legs (once per scene) - Keep your feet, whatever the deck does.\n\
        Abilities:\n- Steady Hand\n- Night Eyes: You see by starlight. It gives you headaches.\n\
        Gear:\n- Lantern (shutter)\n- Flares x3\n- 2 biscuits\n- 12 gauge (loud, bulky)\n\
        - Compass - Points at home. It was your father's.\n";
    assert_eq!(import(&mut session, sheet, ImportKind::Pc), [""; 0]);
    let json = session.view(Audience::Players).json();
    let wyn = &json["characters"][0];
    assert_eq!(wyn["abilities"], json!({"Sea legs": 1, "Steady Hand": 2, "Night Eyes": null}));
    assert_eq!(wyn["quantities"], json!({"Flares": 3, "biscuits": 2}));
    assert_eq!(wyn["tags"], json!({"12 gauge": ["loud"]}));
    assert_eq!(wyn["upgrades"], json!({"Lantern": ["shutter"]}));
    assert_eq!(wyn["descriptions"]["Compass"], "Points at home. It was your father's.");
    assert_eq!(wyn["descriptions"]["Night Eyes"], "You see by starlight. It gives you headaches.");
    assert_eq!((&wyn["credits"], &wyn["dice"]), (&json!(7), &json!({"Nerve": 20, "Tide": 4})));
}

#[test]
fn sheets_made_with_a_pack_are_exported_and_read_back_whole() {
    let played = table(&[
        "recruit Wyn: Keeper, Island",
        "use wyn: steady",
        "step wyn: tide up",
        "add wyn: item Matches, item Odd x2 (\"broken\", shiny), ability Luck (3 uses)",
        "describe wyn: odd, Says \"hello\", twice. Then: nothing",
        "describe wyn: matches, Damp",
        "describe wyn: gull",
        "upgrade wyn: lantern, brass (old)",
        "ship Tern",
        "wreck tern: bell",
        "describe tern: bell, Cracked, and loud",
    ]);
    let text = String::from_utf8(played.stakes("export", &["--format", "sheets"]).stdout).unwrap();
    let fresh = table(&[]);
    let mut session = fresh.open();
    assert_eq!(import(&mut session, &text, ImportKind::Pc), [""; 0], "{text}");
    let stats =
        |it: &Session| Vec::from_iter(it.campaign().characters.iter().map(|it| it.stats.clone()));
    assert_eq!(stats(&session), stats(&played.open()), "{text}");
}

#[test]
fn tables_for_several_dice_are_imported() {
    let d66 = |mark: &str| {
        let rolls = TableDice::D66.results().map(|it| format!("{it}{mark} Room {it}\n"));
        rolls.collect::<String>()
    };
    for (text, dice, rows) in [
        ("| 2d6 | Mood |\n|-|-|\n| 2-6 | Sour |\n| 7+ | Sweet |".to_owned(), "2d6", 2),
        ("# Size (3d6)\n3-9 Small\n10-18 Large".into(), "3d6", 2),
        ("d66,Door\n11-36,Oak\n41-66,Tin".into(), "d66", 2),
        (format!("# Rooms\n{}", d66("")), "d66", 36),
        (format!("# Rooms (d66)\n{}", d66(".")), "d66", 36),
        (
            r#"{"formula": "2d4", "results": [{"text": "Dust", "range": [2, 4]},
                {"text": "Rain", "range": [5, 8]}]}"#
                .into(),
            "2d4",
            2,
        ),
        ("# Coins (2d2)\n- None\n- One\n- Both".into(), "2d2", 3),
    ] {
        let found = import::read(&text, Firefly, ImportKind::Table, "File");
        let Ok(Action::Tables(tables)) = found.clone().map(|it| it.action) else {
            panic!("{found:?}\n{text}")
        };
        let read: Vec<_> = tables.iter().map(|it| (it.dice, it.rows.len())).collect();
        assert_eq!(read, [(TableDice::parse(dice), rows)], "{text}");
    }
    let gap = "# Mood (2d6)\n2-6 Sour\n7-8 Flat\n10-12 Sweet";
    let error = import::read(gap, Firefly, ImportKind::Table, "File").unwrap_err().to_string();
    assert!(error.starts_with("Line 4: a row starts at 10 where 9 is due"), "{error}");
}

#[test]
fn every_piece_of_a_pack_in_the_manual_is_sound() {
    let page = include_str!("../../docs/reference/packs.md").replace("\r\n", "\n");
    let (xx24, prime) = page.split_once("## A Cortex Prime game").unwrap();
    for (part, rules, fewest_pieces) in [(xx24, Xx24, 6), (prime, Cortex, 1)] {
        let blocks = part.split("```ron\n").skip(1).filter_map(|it| it.split("```").next());
        let (whole, pieces): (Vec<_>, Vec<_>) = blocks.partition(|it| it.starts_with('('));
        assert!(pieces.len() >= fewest_pieces);
        let together = format!("(name: \"All\",\n{})", pieces.concat());
        for text in whole.into_iter().chain([&*together]) {
            let alone = Setting { packs: Packs::default(), ..rules.into() };
            import::PackText::read(text)
                .fitting(&alone)
                .unwrap_or_else(|error| panic!("{error}\n{text}"));
        }
    }
}

#[test]
fn a_pack_that_makes_a_counter_secret_hides_it_once() {
    let table = table(&["pc Ada", "count team: oil 4"]);
    let mut session = table.open();
    let knows =
        |session: &Session| crate::reading::text(session, Audience::Players).contains("Oil");
    assert!(knows(&session));
    let dark = r#"(name: "Dark", counters: [(name: "Oil", of: team, secret: true)])"#;
    import(&mut session, dark, ImportKind::Pack);
    assert!(!knows(&session));
    session.run("reveal oil", Actor::Gm).unwrap();
    import(&mut session, r#"(name: "More", skills: ["Whistling"])"#, ImportKind::Pack);
    assert!(knows(&session));
}

#[test]
fn a_packs_skills_dice_and_counters_come_in_however_a_sheet_has_them() {
    let table = table(&[]);
    let view = table.open().view(Audience::Gm);
    let read = |text| import::read(text, &view, ImportKind::Pc, "File").unwrap();
    let clean = read("Name: Ada\nSkills: Signals d10\nPack dice: Tide d6\nCounters: Rank (3)");
    assert!(clean.preview.contains(&"  Counters: Rank 3".to_owned()), "{:?}", clean.preview);
    for text in [
        "Name,Signals,Tide,Rank\nAda,d10,d6,3",
        "Our crew;;;\nName;Signals;TIDE;Rank\nAda;d10;d6;3",
        "Name,Skills,Tide,Counters\nAda,Signals d10,d6,Rank 3",
        "Name: Ada\nSkills: Signals d10, Tide d6\nRank: 3",
        "Ada\nSkills: Signals d10\nTide: d6\nCounters:\n- Rank: 3",
    ] {
        assert_eq!(read(text).preview, clean.preview, "{text}");
    }
    let low = read("Name: Ada\nSkills: Signals d10\nRank: 0");
    assert_eq!(low.kept, ["Ada, line 3: Rank: 0"]);
}
