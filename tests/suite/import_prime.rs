//! Sheets and prep in a Cortex Prime campaign, which are read by its pack.

use serde_json::json;
use stakes::{
    campaign::{
        history::Actor,
        view::{Audience, View},
    },
    exchange::{
        export::Format,
        import::{self, Found, ImportKind},
    },
    session::Session,
    table::{
        Packs,
        RuleSet::{Cortex, Firefly, Xx24},
        TrackerKind,
    },
};

use crate::{
    export::{all, export},
    import_prep::run,
    support::Table,
};

const PACK: &str = r#"(name: "Salt Court", stress: ["Body", "Afraid"], trauma: true, doom: [d6, d6], sets: [
    (name: "Attributes", traits: ["Body", "Wits", "Presence"], untrained: d6),
    (name: "Roles", traits: ["Blade", "Scout", "Power"], untrained: d4),
    (name: "Distinctions", die: d8, hinder: true),
    (name: "Powers"),
    (name: "Torches", die: d6),
])"#;

fn court() -> (Table, Session) {
    let table = Table::empty(Cortex);
    let mut session = table.open();
    let packs = Packs::from_iter([import::read_pack(PACK).unwrap()]);
    session.submit(packs.using().into(), Actor::Gm).unwrap();
    (table, session)
}

fn take(session: &mut Session, text: &str, kind: ImportKind) -> Found {
    let view = View::gm(session.campaign(), &[], 0);
    let found = import::read(text, &view, kind, "notes").unwrap();
    session.submit(found.action.clone().into(), Actor::Gm).unwrap();
    found
}

/// The sheets as they are exported, on one line each.
fn sheets(session: &Session) -> Vec<String> {
    let is_usual =
        |line: &&str| ["Game:", "Hidden:", "Presence: off"].iter().any(|it| line.starts_with(it));
    let brief =
        |sheet: &str| sheet.lines().filter(|it| !is_usual(it)).collect::<Vec<_>>().join(" | ");
    export(session, Format::Sheets, Audience::Gm).split("\n\n").map(brief).collect()
}

fn read(text: &str, kind: ImportKind) -> (Vec<String>, Found) {
    let (_table, mut session) = court();
    let found = take(&mut session, text, kind);
    (sheets(&session), found)
}

const ADA: &str = "Name: Ada | Kind: player character | Attributes: Body d8, Wits d10, Presence d6 | \
    Roles: Blade d8, Power d6 | Distinctions: Oathbound d8 | Powers: Far Sight d10 | \
    Torches: Old Lamp d6 | Plot points: 2 | Stress: Body d8 | Trauma: Afraid d6";

#[test]
fn a_sheet_is_read_by_the_pack_s_sets_however_it_is_laid_out() {
    let layouts = [
        "Ada\nAttributes: Body d8, Wits d10, Presence d6\nRoles: Blade d8, Power d6\nDistinction: Oathbound\n\
         Powers: Far Sight d10\nTorch: Old Lamp\nPP: 2\nStress: Body d8, Afraid -\nTrauma: Afraid d6",
        "# Ada\n\n## ATTRIBUTES\n- body d8\n- Wits (d10)\n- Presence: d6\n\n## Roles\n- Blade d8\n- Power: d6\n\n\
         ## Distinctions\n### Oathbound\n- Hinder: Gain a PP when you roll a d4 instead of a d8.\n\n## Powers\n- Far Sight 10\n\n\
         ## Torches\n- Old Lamp\n\n## Stress\n- Body d8\n- Afraid\n\n## Trauma\n- Afraid d6\n\nPlot points: 2",
        "Name: Ada\nRole: pc\nBody 8 Wits 10 Presence 6\nBlade d8, Power d6\nDistinctions: Oathbound d8 | Powers: Far Sight d10\n\
         Torches: Old Lamp d6\nPlot points 2\nBody stress d8\nAfraid trauma d6",
        "Name;Body;Wits;Presence;Blade;Scout;Power;Distinction 1;Powers;Torch;PP;Stress;Afraid;Afraid trauma\n\
         Ada;8;d10;6;8;;6;Oathbound;Far Sight d10;Old Lamp;2;Body d8;0;d6",
        "Name,Ada\nBody,d8\nWits,d10\nPresence,d6\nBlade,d8\nPower,d6\nDistinctions,Oathbound\nPowers,Far Sight d10\n\
         Torches,Old Lamp\nPlot points,2\nStress,Body d8\nTrauma,Afraid d6",
    ];
    for text in layouts {
        let (sheets, found) = read(text, ImportKind::Pc);
        assert_eq!((sheets, found.kept), (vec![ADA.to_owned()], vec![]), "{text}");
    }
}

#[test]
fn sfx_and_limits_are_triggers_of_the_trait_that_they_stand_under() {
    let text = "# Ada\n## Distinctions\n- Oathbound\n  - Push: Take d6 Afraid stress to double Blade.\n\
        ## Powers\n- Far Sight d10\n## SFX\n- Follow Through: Spend 1 PP to step up your effect die.\n\
        ## Limits\n- Dazzled. Shut down Far Sight to gain 1 PP.\n## Roles\nBlade d8";
    let (_table, mut session) = court();
    assert_eq!(take(&mut session, text, ImportKind::Pc).kept, [""; 0]);
    let ada = session.campaign().characters.iter().next().unwrap().cortex().unwrap();
    let triggers =
        ada.sheet.triggers.iter().map(|it| (&*it.name, it.on.as_deref(), it.does.unread.len()));
    assert_eq!(
        triggers.collect::<Vec<_>>(),
        [("Push", Some("Oathbound"), 0), ("Follow Through", None, 0), ("Dazzled", None, 0)]
    );
}

#[test]
fn a_set_or_a_track_that_the_pack_lacks_is_said_and_kept() {
    let text = "Ada\nAttributes: Body d8, Luck d6\nValues: Duty d10, Mercy 6\nOmens: Red Moon d8\nStress: Angry d8\n\n## Debts\n- The Miller d6";
    let (sheets, found) = read(text, ImportKind::Pc);
    assert_eq!(
        sheets,
        [
            "Name: Ada | Kind: player character | Attributes: Body d8, Luck d6 | Values: Duty d10, Mercy d6 | \
          \"Omens\": Red Moon d8 | \"Debts\": The Miller d6 | Plot points: 1 | Stress: Angry d8"
        ]
    );
    for lack in [
        "set called Values",
        "set called Omens",
        "set called Debts",
        "Angry stress",
        "Luck among its Attributes",
    ] {
        assert!(found.preview.iter().any(|it| it.contains(&format!("has no {lack}"))), "{lack}");
    }
}

#[test]
fn several_characters_are_told_apart_and_one_line_makes_a_minor_one() {
    let (lines, found) = read("Duke: Wits d8, Knife d6\nGuard: Blade d6", ImportKind::Npc);
    assert_eq!(
        lines[0],
        "Name: Duke | Kind: minor character | Attributes: Wits d8 | Traits: Knife d6"
    );
    assert_eq!((lines.len(), found.kept.len()), (2, 0));
    assert!(!found.preview.concat().contains("has no"));
    let text = "Duke\nBody d8, Wits d8, Presence d8\nRoles: Blade d8\n\nEarl\nBody d6, Wits d6, Presence d6\nRoles: Scout d8";
    let (whole, _) = read(text, ImportKind::Npc);
    assert_eq!(
        whole[1],
        "Name: Earl | Kind: major character | Attributes: Body d6, Wits d6, Presence d6 | Roles: Scout d8"
    );
}

#[test]
fn only_a_sheet_that_is_plainly_another_game_s_is_refused() {
    let refusal =
        |text, rules| import::read(text, rules, ImportKind::Pc, "").err().map(|it| it.to_string());
    let usual = "Ada\nMental d8, Physical d8, Social d8\nDistinctions: Oathbound";
    assert_eq!(refusal(usual, Cortex), None);
    assert_eq!(refusal("Ada\nBold d8, Stealth d6\nMoney: 3", Cortex), None);
    assert!(refusal(usual, Xx24).unwrap().contains("is for Firefly"));
    assert!(
        refusal("Pax\nSkills: Hacking d8\nCredits: 2", Cortex).unwrap().contains("is for 2400")
    );
    assert!(refusal("Ada\nGame: Cortex Prime\nFly d8", Firefly).unwrap().contains("is for Cortex"));
    assert!(refusal("Nothing to see.", Cortex).unwrap().contains("Approaches: Bold d8"));
}

#[test]
fn a_toolkit_export_brings_its_sets_sfx_stress_and_trauma() {
    let rated =
        |name: &str, value: u8| json!({"name": name, "value": value, "traits": [], "sfx": []});
    let sfx = json!(["hinder", {"name": "Push", "description": "Take d6 Afraid stress to double Blade."}]);
    let export = json!({"name": "Ada", "plotPoints": 2, "traitSets": [
        {"name": "Distinctions", "traits": [{"name": "Oathbound", "value": 8, "sfx": sfx}]},
        {"name": "Roles", "traits": [{"name": "Blade", "value": 8, "traits": [rated("Duels", 6)]}, rated("Scout", 0)]},
        {"name": "Old Debts", "traits": [rated("The Miller", 10)]},
        {"name": "Harm", "custom": {"cortexToolkit": {"style": {"body": "stress"}}},
         "traits": [rated("Body", 8), rated("Afraid", 0), rated("Angry", 6)]},
        {"name": "Trauma", "traits": [rated("Afraid", 6), rated("Body", 0)]},
    ]});
    let (sheets, found) = read(&export.to_string(), ImportKind::Pc);
    assert_eq!(
        sheets,
        ["Name: Ada | Kind: player character | Roles: Blade d8 | Distinctions: Oathbound d8 | \
          Specialties: Duels d6 (Blade) | \"Old Debts\": The Miller d10 | \
          Trigger: Push (on Oathbound): Take d6 Afraid stress to double Blade. | Plot points: 2 | \
          Stress: Body d8, Angry d6 | Trauma: Afraid d6"]
    );
    assert_eq!(found.kept, [""; 0]);
    assert_eq!(found.preview.iter().filter(|it| it.contains("This game has no")).count(), 3);
}

#[test]
fn a_character_in_prep_is_read_by_the_pack_s_sets() {
    let prep = "# Night\n## Scene: Hall\nCast: Duke\n## Duke\nHe is vain.\n\nHe is also broke.\n\n### Roles\nBlade d10\n### Torches\nBrand\n\
        ### Stress\nAfraid d8\n## Earl\nOne of the old guard.\n\nAnd tired of it.\n\nWits d8, Scout d6";
    let (sheets, _) = read(prep, ImportKind::Prep);
    assert!(
        sheets[0]
            .contains("major character | Roles: Blade d10 | Torches: Brand d6 | Stress: Afraid d8"),
        "{sheets:?}"
    );
    assert!(sheets[1].contains("Attributes: Wits d8 | Roles: Scout d6"), "{sheets:?}");
}

fn pools(session: &Session, audience: Audience) -> Vec<String> {
    let view = session.view(audience);
    let pools = view.trackers.iter().filter(|it| it.kind() == TrackerKind::Pool);
    pools.map(|it| format!("{} {}", it.name, it.reading())).collect()
}

#[test]
fn a_scene_s_pools_are_read_as_gms_write_them() {
    let cases = [
        (
            "Pools: Flood d8 d8 d6, Usurper 2d10 (secret)",
            "Flood d8 d8 d6; Usurper d10 d10 (secret)",
        ),
        ("**Crisis:** The Flood (d8, d8, d6)", "The Flood d8 d8 d6"),
        ("Pool: Flood d8, d8, d6 (hidden), Fire d6+d6", "Flood d8 d8 d6 (secret); Fire d6 d6"),
        ("Challenge: 3d8", "Challenge d8 d8 d8"),
        ("Mob: Rioters d6 x3, secret", "Rioters d6 d6 d6 (secret)"),
        ("### Pools\n- Flood: 2d8\n- Fire d6 (if they dawdle)", "Flood d8 d8; Fire d6 (secret)"),
        ("Pools: Flood d20, Sea 999d6", ""),
        ("Challenge: get across the river", ""),
    ];
    for (lines, expected) in cases {
        let text = format!("## Scene: Weir\n\n{lines}");
        let preview = |rules| import::read(&text, rules, ImportKind::Prep, "").unwrap().preview;
        let (prime, firefly) = (preview(Cortex), preview(Firefly));
        let read = prime.iter().find_map(|line| line.strip_prefix("  Pools: "));
        assert_eq!(read.unwrap_or_default(), expected, "{lines}");
        assert!(!expected.is_empty() || prime.concat().contains("Your notes"), "{lines}");
        assert!(firefly.iter().all(|line| !line.starts_with("  Pools")), "{lines}");
    }
}

#[test]
fn prepared_pools_are_merged_and_come_into_play_when_their_scene_starts() {
    let (_table, mut session) = court();
    let prep = |pools| format!("# Night\n## Scene: Weir\nPools: {pools}");
    take(&mut session, &prep("Flood d8 d6, Rats d6"), ImportKind::Prep);
    run(&mut session, &["prep weir: secret pool Usurper: 2d10", "prep weir: pool Big Fire d6 d6"]);
    take(&mut session, &prep("Flood d8 d8 d6, Doom 3d8"), ImportKind::Prep);
    run(&mut session, &["prep weir: drop big fire"]);
    assert_eq!(pools(&session, Audience::Gm), ["Doom d6 d6"]);

    run(&mut session, &["start weir"]);
    assert_eq!(pools(&session, Audience::Players), ["Doom d8 d8 d8", "Flood d8 d8 d6"]);
    assert!(pools(&session, Audience::Gm).contains(&"Usurper d10 d10".to_owned()));
    assert!(!all(&session, Audience::Players).contains("Usurper"));

    run(&mut session, &["pool flood: -d8", "pool doom: -d8", "scene Camp", "start weir"]);
    assert_eq!(pools(&session, Audience::Players), ["Doom d8 d8", "Flood d8 d6"]);
}

#[test]
fn no_other_game_prepares_a_pool() {
    for rules in [Firefly, Xx24] {
        let table = Table::empty(rules);
        let refusal = table.run(&["plan Weir"]).run("prep weir: pool Flood: d8", Actor::Gm);
        assert!(refusal.is_err_and(|it| !it.to_string().contains("pool")));
    }
}

#[test]
fn the_sample_s_pool_comes_from_its_prep() {
    let table = Table::sample(Cortex);
    assert_eq!(pools(&table.open(), Audience::Players), ["Doom d6 d6", "Rising Tide d8 d8 d6"]);
}
