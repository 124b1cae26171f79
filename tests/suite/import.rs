//! Sheets and tables as people write them.

use stakes::{
    campaign::history::Actor,
    command::Request,
    exchange::import::{self, Found, ImportKind},
    table::{
        Action,
        RuleSet::{self, Firefly, Xx24},
        Stats,
    },
};

use crate::support::Table;

macro_rules! sample {
    ($name:literal, $rules:expr, $kind:ident) => {
        ($name, include_str!(concat!("../fixtures/import/", $name)), $rules, ImportKind::$kind)
    };
}

pub const SAMPLES: [(&str, &str, RuleSet, ImportKind); 12] = [
    sample!("wiki.txt", Firefly, Pc),
    sample!("notes.md", Firefly, Pc),
    sample!("crew.csv", Firefly, Pc),
    sample!("toolkit.json", Firefly, Pc),
    sample!("gm.txt", Firefly, Npc),
    sample!("gm-list.md", Firefly, Npc),
    sample!("extras.txt", Firefly, Npc),
    sample!("2400.md", Xx24, Pc),
    sample!("team.csv", Xx24, Pc),
    sample!("tables.md", Firefly, Table),
    sample!("table.csv", Xx24, Table),
    sample!("table.txt", Firefly, Table),
];

pub fn read(text: &str, rules: RuleSet, kind: ImportKind) -> Found {
    import::read(text, rules, kind, "File").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn sample(name: &str) -> &'static str {
    SAMPLES.iter().find(|sample| sample.0 == name).unwrap().1
}

/// The preview on one line, without what every sheet has.
fn brief(found: &Found) -> String {
    let usual = |line: &&str| {
        ["Plot points: 1", "Credits: ₡2"].contains(line) || line.starts_with("GM's notes")
    };
    found
        .preview
        .iter()
        .map(|line| line.trim())
        .filter(|line| !usual(line))
        .map(without_reading)
        .collect::<Vec<_>>()
        .join(" | ")
}

/// What a trigger is read as is tested with the reader.
fn without_reading(line: &str) -> String {
    let start = line.find(" [reads as").or(line.find(" [nothing is applied"));
    start.map_or(line.to_owned(), |at| format!("{})", &line[..at]))
}

/// Every case is run, so that one failure does not hide the next.
pub fn check(rules: RuleSet, kind: ImportKind, cases: &[(&str, &str)]) {
    let wrong: Vec<String> = cases
        .iter()
        .filter_map(|&(text, expected)| {
            let found = import::read(text, rules, kind, "File")
                .map_or_else(|error| error.to_string(), |it| brief(&it));
            (found != expected).then(|| format!("{text}\n   gave {found}\n    not {expected}"))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

pub fn check_all(rules: RuleSet, kind: ImportKind, expected: &str, texts: &[&str]) {
    check(rules, kind, &texts.iter().map(|&text| (text, expected)).collect::<Vec<_>>());
}

pub fn check_refusals(rules: RuleSet, kind: ImportKind, cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let message =
            import::read(text, rules, kind, "File").map(|it| brief(&it)).unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains('\n'), "{message} lacks {cause}");
    }
}

#[test]
fn the_samples_are_understood() {
    let report = SAMPLES.map(|(name, text, rules, kind)| {
        let Found { preview, kept, .. } = read(text, rules, kind);
        let kept = kept.iter().map(|line| format!("kept: {line}"));
        [format!("== {name}")].into_iter().chain(preview).chain(kept).collect::<Vec<_>>().join("\n")
    });
    insta::assert_snapshot!(report.join("\n\n"));
}

#[test]
fn every_way_of_writing_dice_is_the_same() {
    let ways = [
        "Ada\nMental d10 Physical d6 Social d8",
        "Name: Ada\nmental D10, PHYSICAL (d6); Social [8].",
        "Ada\nMental 10 Physical 6 Social 8",
        "Ada\nMental: 10\nPhysical = 1d6\nSocial - d8",
        "Ada\nd10 Mental d6 Physical d8 Social",
        "Ada\nMental d10 - Physical d6 - Social d8",
        "Ada\nMental d10/Physical d6/Social d8",
        "Ada\nMental d10, Physical d6 and Social d8",
        "Ada\nMental.....d10\nPhysical ..... d6\nSocial-d8",
        "Ada\nMental ⑩ • Physical ⑥ • Social ⑧",
        "Ada\nMental\tPhysical\tSocial\n10\t6\t8",
        "Name\tAda\nMental\td10\nPhysical\td6\nSocial\td8",
        "Ada\n===\n\n1. Mental d10\n2. Physical d6\n3. Social d8",
        "== Ada ==\n=== Attributes ===\n* '''Mental''' d10\n* '''Physical''' d6\n* '''Social''' d8",
        "h1. Ada\n\n*Mental* d10\n_Physical_ d6\n`Social` d8",
        "[b]Ada[/b]\n[b]Mental:[/b] d10<br>Physical d6\nSocial&nbsp;d8",
        "> ## Ada\n> **Mental** d10 **Physical** d6 **Social** d8",
        "---\nname: Ada\nmental: d10\nphysical: d6\nsocial: d8\n---",
        "```\nAda\nAttributes: Mental\u{A0}d10 | Physical d6 | Social d8\n```",
        "| Name | Mental | Physical | Social |\n|-|-|-|-|\n| Ada | d10 | d6 | d8 |",
        "# Ada\n| Mental | d10 | Physical | d6 |\n| Social | d8 | | |",
        "# Ada\nAttribute | Die\n--- | ---\nMental | d10\nPhysical | d6\nSocial | d8",
        "Name,Mental,Physical,Social\nAda,d10,d6,d8",
        "Name,Ada\nMental,10\nPhysical,6\nSocial,8",
        ",Ada\nMental,10\nPhysical,6\nSocial,8",
        "Name,Attribute 1,Die 1,Attribute 2,Die 2,Social\nAda,Mental,d10,Physical,6,8",
        "Ada\n[list][*]Mental d10[*]Physical d6[*]Social d8[/list]",
        "<p>Ada</p>\n<ul><li>Mental d10</li><li>Physical d6</li><li>Social d8</li></ul>",
        r#"{"characters": [{"name": "Ada", "traitSets": [{"name": "attributes", "traits":
            [{"name": "Mental", "value": "d10"}, {"name": "Physical", "value": 6.0},
            {"name": "Social", "value": 8}]}]}]}"#,
    ];
    check(
        Firefly,
        ImportKind::Pc,
        &ways.map(|text| (text, "Ada (crew) | Attributes: Mental d10, Physical d6, Social d8")),
    );
}

#[test]
fn every_way_of_writing_a_specialty_is_the_same() {
    let ways = [
        "Ada\nShoot d8 (Rifles)",
        "Ada\nShoot (Rifles) d8",
        "Ada\nShoot (Rifles d6): 8",
        "Ada\nShoot d8 [Specialty: Rifles]",
        "Ada\n- Shoot d8\n    - Rifles",
        "Ada\nShoot d8\n  Specialty: Rifles",
        "Ada\nSkills: Shoot d8\nSpecialties: Rifles (Shoot)",
        "Ada\nSkills: Shoot d8\nSpecialities: Shoot (Rifles)",
        "Ada\nSkills\nShoot d8\nSpecialties\nShoot: Rifles",
        "Name;Shoot\nAda;8 (Rifles)",
    ];
    check(
        Firefly,
        ImportKind::Pc,
        &ways.map(|text| (text, "Ada (crew) | Skills: Shoot d8 | Specialties: Rifles d6 (Shoot)")),
    );
}

#[test]
fn distinctions_keep_their_triggers() {
    let expected = "Ada (crew) | Distinctions: Take No Prisoners d8 | \
                    Trigger: Grit (locked, on Take No Prisoners: Spend 1 PP to reroll a die.)";
    let ways = [
        "Ada\nDistinctions\nTake No Prisoners\n☐ Grit: Spend 1 PP to reroll a die.",
        "Ada\nDistinctions:\n- Take No Prisoners (d8)\n  - Grit (locked) - Spend 1 PP to reroll a \
         die.",
        "Ada\nTake No Prisoners\nGain 1 PP when you roll a d4 instead of a d8.\nO Grit: Spend 1 \
         PP to reroll a die.",
        "Ada\nDistinctions\nTake No Prisoners d8\nO Grit. Spend 1 PP to reroll a die.",
        "Ada\nDistinction 1: Take No Prisoners\nTriggers:\n* [ ] **Grit:** Spend 1 PP to reroll a \
         die.",
        "# Ada\n## Distinctions\n**Take No Prisoners** d8\n- [ ] *Grit* — Spend 1 PP to reroll a \
         die.",
    ];
    check(Firefly, ImportKind::Pc, &ways.map(|text| (text, expected)));
}

#[test]
fn characters_are_told_apart() {
    let two = "Ada (crew) | Attributes: Mental d8, Physical d8, Social d8 | Bo (crew) | \
        Attributes: Mental d6";
    check(
        Firefly,
        ImportKind::Pc,
        &[
            ("Ada\nMental d8 Physical d8 Social d8\nBo\nMental d6", two),
            ("Ada\nMental d8 Physical d8 Social d8\n---\nBo\nA cook, of sorts.\nMental d6", two),
            (
                "Crew roster\n\nAda\nMental d8 Physical d8 Social d8\n\n\nBo\nMental d6\n\nThe end",
                two,
            ),
            (
                "# Cold Run\n## Ada\nMental d8 Physical d8 Social d8\n## Bo\nMental d6\n## \
                 Loot\nNot much.",
                two,
            ),
            (
                "**Ada**\n**Attributes**\nMental d8 Physical d8 Social \
                 d8\n\n**Bo**\n**Attributes**\nMental d6",
                two,
            ),
            (
                "Ada\nMental d8 Physical d8 Social d8\n\nBo\nFly d8\nMental d6",
                &format!("{two} | Skills: Fly d8"),
            ),
            ("Trait,Ada,Bo\nMental,8,6\nPhysical,8,\nSocial,8,", two),
            ("Mental d8", "File (crew) | Attributes: Mental d8"),
            ("# Ada\n## The quiet one\nMental d8", "Ada (crew) | Attributes: Mental d8"),
            ("Unit 8\nMental d8", "Unit 8 (crew) | Attributes: Mental d8"),
            ("Ada Jr.\nMental d8\nShip: Wren", "Ada Jr. (crew) | Attributes: Mental d8"),
            ("Ship: Wren\nHull d8", "Wren (ship) | Attributes: Hull d8"),
        ],
    );
    check(
        Firefly,
        ImportKind::Npc,
        &[
            ("Thug d6", "Thug (extra, d6)"),
            (
                "Clerk d8\nTraits: Fussy d6",
                "Clerk (minor character, hidden) | Traits: Clerk d8, Fussy d6",
            ),
            (
                "Name: Ada\nKind: crew\nMental d8",
                "Ada (major character, hidden) | Attributes: Mental d8",
            ),
        ],
    );
    check(
        Xx24,
        ImportKind::Pc,
        &[
            (
                "Ada\nHacking d10\n3 credits\n\nBo\nStealth d8",
                "Ada (player character) | Skills: Hacking d10 | Credits: ₡3 | Bo (player \
                 character) | Skills: Stealth d8",
            ),
            (
                "Ada\nGear\ncomm\ntools\nrope\nWeapons: pistol",
                "Ada (player character) | Items: comm, tools, rope, pistol",
            ),
            (
                "Name: Ada | Credits: 1,200 | Gear: Vest, vest\nHindrances: none",
                "Ada (player character) | Items: Vest (1 break left), vest 2 (1 break left) | \
                 Credits: ₡1200",
            ),
        ],
    );
}

#[test]
fn what_is_not_understood_goes_to_the_notes_and_changes_nothing() {
    let odd = [
        "Fly d20",
        "Mental d6",
        "Shoot",
        "Age: 12",
        "Cabin 6",
        "She once rolled a d8 in anger.",
        "Plot points: lots",
        "Complications: Stubbed Toe d4",
        "See [her page](https://example.com/ada)",
        "Gear: rope",
        "Shoot ~~d6~~ d8",
        "Fly d6 -> d8",
        "Fix d6 → d10",
        "Distinctions: ~~Drifter~~",
    ];
    for line in odd {
        let found = read(&format!("Ada\nMental d8\n{line}"), Firefly, ImportKind::Pc);
        assert_eq!(brief(&found), "Ada (crew) | Attributes: Mental d8", "{line}");
        let Action::Add(drafts) = &found.action else { panic!() };
        let notes = drafts[0].profile.notes.as_deref().unwrap();
        assert!(line.ends_with(notes), "{line} became {notes}");
        assert_eq!(found.kept, [format!("Ada, line 3: {notes}")]);
    }
}

#[test]
fn no_trait_or_die_is_made_of_what_only_looks_like_one() {
    let cases = [
        ("Ada\nFly d6 (was d4)", "Ada (crew) | Skills: Fly d6"),
        (
            "Ada\nDistinctions: Unit 12, Drifter 8",
            "Ada (crew) | Distinctions: Unit 12 d8, Drifter d8",
        ),
        (
            "Ada\nSignature Assets: Model 10, Coat 8",
            "Ada (crew) | Signature assets: Model 10 d6, Coat d8",
        ),
        (
            "Ada\nSignature: Vera d8 - a gun, very loud, Coat",
            "Ada (crew) | Signature assets: Vera d8, Coat d6",
        ),
        ("Name,Signature Asset,Asset Die\nAda,Vera,d8", "Ada (crew) | Signature assets: Vera d8"),
    ];
    check(Firefly, ImportKind::Pc, &cases);
    check(
        Xx24,
        ImportKind::Pc,
        &[("Ada\nGear\n- ~~Vest~~\n- Rope", "Ada (player character) | Items: Rope")],
    );
}

#[test]
fn a_spreadsheet_is_the_same_however_it_was_saved() {
    let clean = "Name,Mental,Fly,Distinctions\nAda,d8,d10,\"Calm, Kind\"\nBo,6,,Loud\n";
    let ways = [
        "\u{FEFF}NAME;mental;FLY;Distinctions\r\nAda;D8;d10;Calm, Kind\r\nBo;6,0;;Loud\r\n",
        "Our crew\t\t\t\n\t\t\t\nName\tMental\tFly\tDistinctions\n\nAda\td8\td10\tCalm, \
         Kind\n\t\t\t\nBo\t6\t-\tLoud",
        "sep=;\n; Fly ;Name;Mental;Distinction 1;Distinction \
         2\n;d10;Ada;d8;Calm;Kind\n;;Bo;6;Loud;\n",
        "Name,Mental,Fly,Distinctions\rAda,d8,d10,\"Calm\nKind\"\r\
         Name,Mental,Fly,Distinctions\rBo,6,0,Loud\r",
    ];
    let expected = brief(&read(clean, Firefly, ImportKind::Pc));
    assert!(
        expected.contains(
            "Fly d10 | Distinctions: Calm d8, Kind d8 | Bo (crew) | Attributes: Mental d6"
        )
    );
    check(Firefly, ImportKind::Pc, &ways.map(|text| (text, &*expected)));
}

#[test]
fn every_way_of_writing_a_table_is_the_same() {
    let ways = [
        "# Sky\n|d4|Result|\n|-|-|\n|1-3|Dust, mostly|\n|4|Rain|",
        "Sky\n1 to 3: Dust, mostly\n4: Rain",
        "Sky (d4):\n- **1–3** Dust,\n    mostly\n- **4** Rain",
        "Sky\n1,2,3 Dust, mostly\n4+ Rain",
        "Sky\n\n4) Rain\n1-3) Dust, mostly",
        "Sky;;\nMin;Max;Result\n1;3;Dust, mostly\n4;4;Rain",
        "Sky\nResult,Roll\n\"Dust, mostly\",1-3\nRain,4",
        "Sky\n1-3\tDust, mostly\n4\tRain",
        "Sky\n1-3\nDust, mostly\n4\nRain",
        "Sky\nResult,Weight\n\"Dust, mostly\",3\nRain,1",
        "## Sky\n|Roll|Result|Roll|Result|\n|-|-|-|-|\n|1-3|Dust, mostly|4|Rain|",
    ];
    check(
        Firefly,
        ImportKind::Table,
        &ways.map(|text| (text, "Sky (d4) | 1-3: Dust, mostly | 4: Rain")),
    );
    let even = [
        "Sky:\nDust, mostly\nRain",
        "Sky\n\nDust, mostly\nRain",
        "# Sky\n1. Dust, mostly\n1. Rain",
        "# Sky\nResult\n\"Dust, mostly\"\nRain",
        "# Sky\n|Weather|\n|-|\n|Dust, mostly|\n|Rain|",
    ];
    check(
        Xx24,
        ImportKind::Table,
        &even.map(|text| (text, "Sky (d2) | 1: Dust, mostly | 2: Rain")),
    );
}

#[test]
fn a_refusal_names_its_cause() {
    let many: String = (0..1001).map(|n| format!("Name: N{n}\nFly d8\n")).collect();
    let long_list: String = (0..201).map(|n| format!("Skills: S{n} d8\n")).collect();
    let prose = format!("Ada\nFly d8\n{}", "And so on, at some length.\n".repeat(500));
    let cases = [
        (" \n", Firefly, ImportKind::Pc, "nothing in it"),
        ("PK\0\0", Firefly, ImportKind::Pc, "not text"),
        ("Dear Mo,\nsee you on Friday.", Xx24, ImportKind::Pc, "Found no sheet"),
        (sample("tables.md"), Firefly, ImportKind::Pc, "import it as a table"),
        (
            sample("2400.md"),
            Firefly,
            ImportKind::Pc,
            "is for 2400, and this campaign plays Firefly",
        ),
        (sample("team.csv"), Firefly, ImportKind::Npc, "is for 2400"),
        (
            sample("wiki.txt"),
            Xx24,
            ImportKind::Pc,
            "Odile Marchetti is for Firefly, and this campaign plays 2400",
        ),
        (sample("crew.csv"), Xx24, ImportKind::Pc, "is for Firefly"),
        (sample("toolkit.json"), Xx24, ImportKind::Pc, "is for Firefly"),
        ("{\"name\": ", Firefly, ImportKind::Pc, "JSON is broken"),
        ("{\"name\": \"Ada\"}", Firefly, ImportKind::Pc, "no \"traitSets\""),
        ("Mental,Fly\n8,8", Firefly, ImportKind::Pc, "no Name column"),
        ("Name,Fly\n,8", Firefly, ImportKind::Pc, "No row has a name"),
        (
            "Name,Fly\n\n\"Ada,8\nBo,6\nCy,6",
            Firefly,
            ImportKind::Pc,
            "Line 3: a quote is never closed",
        ),
        ("Name: GM\nFly d8", Firefly, ImportKind::Pc, "Line 1: a name"),
        (&many, Firefly, ImportKind::Pc, "limit of 1000 characters"),
        (&long_list, Xx24, ImportKind::Pc, "limit of 200 entries"),
        (&prose, Firefly, ImportKind::Pc, "Ada has more than the 10000 characters"),
        ("Rain", Firefly, ImportKind::Table, "Found no roll table"),
        (
            "1. Dust\n3. Rain",
            Firefly,
            ImportKind::Table,
            "Line 2: a row starts at 3 where 2 is due",
        ),
        (
            "1-3 Dust\n3-4 Rain",
            Firefly,
            ImportKind::Table,
            "Line 2: a row starts at 3 where 4 is due",
        ),
        ("2-7 Dust\n8-12 Rain", Firefly, ImportKind::Table, "name the dice above them"),
        (
            "Roll,Result\n02-Jan,Dust\n3,Rain\n4,Fog",
            Firefly,
            ImportKind::Table,
            "Line 2: \"02-Jan\" is no roll",
        ),
        (
            "d6,Result\n1,Dust\n2,Rain",
            Firefly,
            ImportKind::Table,
            "d6 can roll 3, which has no row",
        ),
        (
            "Sky (d20)\n1-5 Dust\n6-10 Rain",
            Firefly,
            ImportKind::Table,
            "d20 can roll 11, which has no row",
        ),
        (
            "|2d6|Result|\n|-|-|\n|1-6|Dust|\n|7+|Rain|",
            Firefly,
            ImportKind::Table,
            "Line 3: a row starts at 1 where 2 is due",
        ),
        (
            "00-49 Dust\n50-99 Rain",
            Firefly,
            ImportKind::Table,
            "Line 1: a row starts at 0 where 1 is due",
        ),
        ("1 Dust\n2-5000 Rain", Firefly, ImportKind::Table, "limit of 1000 faces"),
    ];
    for (text, rules, kind, cause) in cases {
        check_refusals(rules, kind, &[(text, cause)]);
    }
}

#[test]
fn one_undo_takes_an_import_back() {
    for (name, text, rules, kind) in SAMPLES {
        let table = Table::empty(rules);
        let mut session = table.open();
        let before = session.campaign().clone();
        session.submit(Request::Act(Box::new(read(text, rules, kind).action)), Actor::Gm).unwrap();
        assert_ne!(*session.campaign(), before, "{name}");
        session.run("undo", Actor::Gm).unwrap();
        assert_eq!(*session.campaign(), before, "{name}");
    }
}

#[test]
fn extras_imported_together_are_not_one_mob() {
    let table = Table::empty(Firefly);
    let mut session = table.open();
    let found = read(sample("extras.txt"), Firefly, ImportKind::Npc);
    session.submit(Request::Act(Box::new(found.action)), Actor::Gm).unwrap();
    let cast = &session.campaign().characters;
    let mobs: Vec<_> = cast
        .iter()
        .map(|it| {
            let Stats::Cortex { sheet, .. } = &it.stats else {
                panic!("{} is of another game", it.name())
            };
            (&**it.name(), sheet.mob)
        })
        .collect();
    assert_eq!(
        mobs,
        [("Porter", Some(cast[0].id)), ("Porter 2", Some(cast[0].id)), ("Guard Dog", None)]
    );
}
