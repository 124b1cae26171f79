//! Importing and exporting from the command line.

use std::{io::Write, process::Stdio};

use stakes::{
    campaign::history::Actor,
    exchange::import::{self, ImportKind},
    table::RuleSet::Firefly,
};

use crate::{import::sample, support::Table};

#[test]
fn the_command_reads_a_file_or_standard_input() {
    let table = Table::empty(Firefly);
    let file = table.scratch.path().join("dock_finds.csv");
    std::fs::write(&file, sample("table.csv")).unwrap();
    assert!(
        table
            .stakes("import", &[file.to_str().unwrap(), "--as", "table", "--dry-run"])
            .status
            .success()
    );
    assert!(table.open().campaign().tables.is_empty());
    assert!(table.stakes("import", &[file.to_str().unwrap(), "--as", "table"]).status.success());
    assert_eq!(
        table.open().run("draw dock finds = 3", Actor::Gm).unwrap().lines,
        ["dock finds 3: Live geese"]
    );

    let refused = table.stakes("import", &[file.to_str().unwrap(), "--as", "pc"]);
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("dock_finds.csv: Found no sheet"));

    std::fs::write(&file, b"Name,Fly\nIn\xE9s,d8\n").unwrap();
    let refused = table.stakes("import", &[file.to_str().unwrap()]);
    assert!(String::from_utf8_lossy(&refused.stderr).contains("save it again as UTF-8"));

    let mut command = table.binary();
    command.arg("import").arg(table.folder.path()).args(["-", "--as", "pc"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let utf16: Vec<u8> =
        "\u{FEFF}Zoë\nFly d8\nAge: 9".encode_utf16().flat_map(u16::to_le_bytes).collect();
    child.stdin.take().unwrap().write_all(&utf16).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("Skills: Fly d8"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Zoë, line 3: Age: 9"));
    assert!(table.open().campaign().characters[0].name().is("Zoë"));
}

#[test]
fn with_no_kind_only_what_says_what_it_is_comes_in() {
    let kind = |text: &str| import::recognise(text, Firefly, "File").unwrap().map(|it| it.0);
    let sheet = |more: &str| format!("Vane\n{more}\nMental d10, Physical d6, Social d8\n\n");
    assert_eq!(kind("## Scene: The Weir\n> Fog."), Some(ImportKind::Prep));
    assert_eq!(kind("## The Weir\n> Fog."), Some(ImportKind::Prep));
    assert_eq!(
        kind("# Start\nA fire.\n# Monsters\n- Thug d6\n# Loot\nSalt\n# End\nRain"),
        Some(ImportKind::Prep)
    );
    assert_eq!(kind("1-3 Crows\n4-6 Smoke"), Some(ImportKind::Table));
    assert_eq!(kind("# Omens (d2)\n1. Crows\n2. Smoke"), Some(ImportKind::Table));
    for list in ["- Milk\n- Eggs", "Setting up\n1. Open the box.\n2. Deal.", "Dear Mo,\nNo game"] {
        assert_eq!(kind(list), None, "{list}");
    }
    for said in ["Player: Mo", "Kind: major", "Kind: crew"] {
        assert_eq!(kind(&sheet(said)), Some(ImportKind::Pc), "{said}");
    }
    for unsaid in ["Shoot d8", "Player: GM", "Role: Pilot", "Player: Mo\nHidden: yes"] {
        assert_eq!(kind(&sheet(unsaid)), None, "{unsaid}");
    }
    assert_eq!(kind(&(sheet("Player: Mo") + &sheet("Shoot d8"))), None);
    assert_eq!(kind("Ship: Cutter\nEngines d8, Hull d8, Systems d8"), None);

    let table = Table::empty(Firefly);
    let file = table.scratch.path().join("vane.txt");
    std::fs::write(&file, sheet("Shoot d8")).unwrap();
    let refused = table.stakes("import", &[file.to_str().unwrap()]);
    assert!(String::from_utf8_lossy(&refused.stderr).contains("--as npc"));
    assert!(table.open().campaign().characters.is_empty());
}

#[test]
fn check_lists_every_fault_of_a_pack_or_of_prep_with_its_line() {
    let table = Table::empty(Firefly);
    let check = |name: &str, text: &str| {
        let file = table.scratch.path().join(name);
        std::fs::write(&file, text).unwrap();
        let output = table.binary().arg("check").arg(file).output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    let (is_sound, said) = check("a.md", "## Scene: Weir\nTraits: Fog\n");
    assert!(is_sound && said.contains("Line 2: ") && said.contains("1 scene"), "{said}");
    let long = "word ".repeat(3000);
    let (is_sound, said) = check("b.md", &format!("## One\n{long}\n## Two\n{long}\n"));
    assert!(!is_sound && said.contains("Line 1: ") && said.contains("Line 3: "), "{said}");
    let pack = "(name: \"Mine\",\nskills: [\"Dig\", \"Dig\"],\nclients: \"Bosses\")";
    let (is_sound, said) = check("c.ron", pack);
    assert!(!is_sound && said.contains("Line 2: ") && said.contains("Line 3: "), "{said}");
    let pack =
        "(name: \"Mine\", tables: [(name: \"Loot\", rows: [\"{Names}\",\n\"{Nope} coins\"])])";
    let (is_sound, said) = check("d.ron", pack);
    assert!(is_sound && said.starts_with("Line 2: in Loot, {Nope} will be shown"), "{said}");
    assert!(!said.contains("Names"), "{said}");
}

#[test]
fn a_sheet_is_a_players_only_if_its_player_is_plainly_a_person() {
    let sheet = |player: &str| {
        format!("Name: Roach\nPlayer: {player}\nMental d8\nPhysical d6\nDistinctions: Traitor\n")
    };
    let is_crew = |text: &str| import::recognise(text, Firefly, "File").unwrap().is_some();
    let nobodies = "|Game Master|the GM|GM (Sam)|Sam (GM)|G.M.|Non-player character|nobody|n/a|-|\
                    TBD|Narrator|?|___|no one|me|[your name]|\nTurncoat";
    for player in nobodies.split('|') {
        assert!(!is_crew(&sheet(player)), "{player}");
    }
    for player in ["Mo", "sam", "Zoë O'Neil", "Ana de la Cruz", "J. R.", "kit_92", "Jo & Al"] {
        assert!(is_crew(&sheet(player)), "{player}");
    }
    for blank in ["Player", "Alias", "Kind", "Status"] {
        let text = sheet("").replace("Player", blank);
        let found = import::read(&text, Firefly, ImportKind::Npc, "").unwrap();
        assert_eq!(found.kept, [""; 0], "{blank}");
        assert!(!found.preview[0].contains("Mental"), "{:?}", found.preview);
        assert!(found.preview[1..].concat().contains("Mental d8"), "{:?}", found.preview);
    }
}

#[test]
fn an_export_replaces_only_an_earlier_one_of_its_kind_and_says_so() {
    let table = Table::sample(Firefly);
    let formats = ["md", "html", "csv", "sheets"];
    let export = |format: &str, name: &str| {
        let file = table.scratch.path().join(name);
        table.stakes("export", &["--format", format, "--output", file.to_str().unwrap()])
    };
    let keep = table.scratch.path().join("keep.md");
    std::fs::write(&keep, "# My prep\n").unwrap();
    for format in formats {
        let refused = export(format, "keep.md");
        assert!(String::from_utf8_lossy(&refused.stderr).contains("give another name"));
        assert!(!refused.status.success() && export(format, format).status.success());
        assert!(export(format, format).stdout.starts_with(b"Replaced the earlier export"));
        for other in formats.into_iter().filter(|&other| other != format) {
            assert!(!export(other, format).status.success(), "{other} over {format}");
        }
    }
    assert_eq!(std::fs::read_to_string(keep).unwrap(), "# My prep\n");
}

#[test]
fn a_csv_has_a_byte_order_mark_and_output_writes_what_would_be_printed() {
    let table = Table::sample(Firefly);
    let file = table.scratch.path().join("rolls.csv");
    let export = |args: &[&str], file: &std::path::Path| {
        table.stakes("export", &[args, &["--output", file.to_str().unwrap()]].concat())
    };
    let printed = table.stakes("export", &["--format", "csv"]).stdout;
    assert!(printed.starts_with(b"\xEF\xBB\xBFentry,"));
    assert!(export(&["--format", "csv"], &file).stdout.is_empty());
    assert!(!export(&["--episode", "9"], &file).status.success());
    assert_eq!(std::fs::read(&file).unwrap(), printed);
    for own in [table.folder.working_copy(), table.folder.journal().join("0000000001.ron")] {
        assert!(!export(&[], &own).status.success());
    }
    assert!(table.stakes("check", &[]).status.success());
}

#[test]
fn a_players_sheet_that_names_someone_hidden_comes_in_only_as_public() {
    let table = Table::sample(Firefly);
    let file = table.scratch.path().join("ada.txt");
    std::fs::write(&file, "Ada\nPhysical d8\nDistinctions: Hunted by Lark d8\n").unwrap();
    let import = ["--as", "pc", file.to_str().unwrap(), "--public"];
    let refused = table.stakes("import", &import[..3]);
    let message = String::from_utf8(refused.stderr).unwrap();
    assert!(message.contains("Deputy Lark") && message.contains("--public"), "{message}");
    assert!(!refused.status.success() && table.stakes("import", &import).status.success());
}

#[test]
fn a_pack_that_only_adds_to_a_game_is_called_so_and_starts_no_campaign_alone() {
    let table = Table::vacant();
    let file = table.scratch.path().join("more.ron");
    let check = |text: &str| {
        std::fs::write(&file, text).unwrap();
        String::from_utf8(table.binary().arg("check").arg(&file).output().unwrap().stdout).unwrap()
    };
    let new = |packs: &[&str]| table.stakes("new", &[&["--rules", "cortex"], packs].concat());
    let more = ["--pack", file.to_str().unwrap()];
    assert!(check(r#"(name: "A", sets: [(name: "Gear")])"#).ends_with("for Cortex Prime\n"));
    assert!(check(r#"(name: "A", sets: [(name: "Gear")], trauma: true)"#).contains("only when"));
    for (text, said) in [
        (r#"(name: "A", tables: [(name: "T", rows: ["a"])])"#, "for any game\n"),
        (r#"(name: "A", stress: ["Hurt"], doom: [d6])"#, "only when added to a game\n"),
    ] {
        assert!(check(text).ends_with(said));
        assert!(String::from_utf8(new(&more).stderr).unwrap().contains("--pack \"Night Ferry\""));
    }
    assert!(new(&[["--pack", "Night Ferry"], more].concat()).status.success());
}
