//! Sheets as people post them, each kind in several of its forms. None may come in wrong unsaid.

use stakes::{
    exchange::import::{self, ImportKind::*},
    table::{
        Action,
        RuleSet::{self, Firefly, Xx24},
    },
};

use crate::import::{check, check_all, check_refusals, read};

const ADA: &str = "Ada (crew) | Attributes: Mental d8";
const PELL: &str = "Pell\nMental d8 Physical d6 Social d8\n";
const PELL_READ: &str =
    "Pell (major character, hidden) | Attributes: Mental d8, Physical d6, Social d8";

#[test]
fn what_is_set_off_beside_a_skill_is_its_specialty() {
    check_all(
        Firefly,
        Pc,
        "Ada (crew) | Skills: Fly d8 | Specialties: Barges d6 (Fly), Kites d6 (Fly)",
        &[
            "Ada\n* Fly [ d8 ] | ''Barges'' [d6]; ''Kites'' [d6]",
            "Ada\nFly d8 | Barges, Kites",
            "Ada\n- **Fly** d8 — Barges d6, Kites d6",
            "Ada\nFly: d8 / Barges d6 / Kites d6",
            "Ada\nSkills\nFly (d8): Barges (d6), Kites (d6)",
            "Ada\nFly (d8, Barges, Kites)",
            "Ada\n*'''Fly''' d8\n**Barges\n**Kites",
        ],
    );
    check(
        Firefly,
        Pc,
        &[
            (
                "Ada\nFly d8 | Gamble d6 | Fix d10",
                "Ada (crew) | Skills: Fix d10, Fly d8, Gamble d6",
            ),
            (
                "Ada\n* Fly [d8] | Specialty [d6]\n* Skill [ ] | Specialty [d6]",
                "Ada (crew) | Skills: Fly d8",
            ),
        ],
    );
}

#[test]
fn a_full_stop_may_end_the_name_of_a_distinction_or_a_trigger() {
    let expected = "Ada (crew) | Distinctions: Never Late d8 | \
                    Trigger: Out of the Back Door (on Never Late: Spend 1 PP to leave.)";
    check_all(
        Firefly,
        Pc,
        expected,
        &[
            "Ada\nNever Late. D8\n* Gain 1 PP when you roll a D4 instead of a D8.\n* Out of the \
             Back Door. Spend 1 PP to leave.",
            "Ada\nDistinctions\n**Never Late.** (d8)\n**Out of the Back Door.** Spend 1 PP to \
             leave.",
            "Ada\nDistinctions: Never Late. d8\nOut of the Back Door. Spend 1 PP to leave.",
        ],
    );
}

#[test]
fn the_trigger_of_every_distinction_is_known_in_any_words() {
    for wording in [
        "Step Back - Roll d4 in place of d8 for 1 PP",
        "Get a plot point when you use a D4 instead of a D8",
        "**Hinder:** Earn a PP when you swap this distinction's d8 for a d4.",
        "Step this back to a d4 to gain a Plot Point",
        "Take a d4 for 1PP",
        "Hinder",
    ] {
        let text = format!("Ada\nLate d8\n- {wording}\nLoud d8\n- {wording}");
        check(Firefly, Pc, &[(&text, "Ada (crew) | Distinctions: Late d8, Loud d8")]);
    }
    for other in ["Gain 1 PP when you roll a d4 instead of Fly.", "Spend 1 PP to make a d4 a d8."] {
        let expected =
            format!("Ada (crew) | Distinctions: Late d8 | Trigger: Rush (on Late: {other})");
        check(Firefly, Pc, &[(&format!("Ada\nDistinctions: Late\nRush: {other}"), &expected)]);
    }
}

#[test]
fn marks_of_web_pages_and_forums_are_no_part_of_a_sheet() {
    let expected = "Ada (crew) | Distinctions: Late d8 | Trigger: Rush (on Late: Spend 1 PP to \
        run.) | Trigger: Dawdle (locked, on Late: Spend 1 PP to wait.)";
    check_all(
        Firefly,
        Pc,
        expected,
        &[
            "Ada\n===Distinctions===\n===Late d8===\n''Not again''<br>\n✔ ''Rush'': Spend 1 PP to \
             run.<br>\nO ''Dawdle'': Spend 1 PP to wait.<br />",
            "<h1>Ada</h1><h2>Distinctions</h2><p>Late d8<br>✅ Rush: Spend 1 PP to run.<br>🔒 \
             Dawdle: Spend 1 PP to wait.</p>",
            "[size=150][b]Ada[/b][/size]\n[color=red]Distinctions[/color]\n[u]Late[/u] \
             (d8)\n[list]\n[*]☑️ Rush: Spend 1 PP to run.\n[*]◯ Dawdle: Spend 1 PP to \
             wait.\n[/list]",
            "# Ada\n**Distinctions:**Late\n- [x] **Rush** Spend 1&nbsp;PP to \
             [run](https://example.com).\n- [ ] <span style=\"color:grey\">Dawdle</span>: Spend 1 \
             PP to [[Waiting|wait]].",
        ],
    );
}

#[test]
fn the_name_is_not_a_heading_a_greeting_or_a_job() {
    check_all(
        Firefly,
        Pc,
        ADA,
        &[
            "{{Person\n|title=Ada\n|born=\n}}\n==Before==\n===The Barge===\n===The \
             War===\n===Attributes===\nMental d8",
            "{{Infobox | title = Mate | name = Ada | mental = {{d8}} }}",
            "# Ada\n## On the Barge\nWet.\n## In the War\nWorse.\n## Attributes\nMental d8",
            "## Ada\n## On the Barge\n## Attributes\nMental d8",
            "__NOTOC__\n[[Crew|Back to the crew]]\n=Ada::Pilot=\nMental d8",
            "Hello all!\nHere is my new character\nAda\nMental d8",
            "![Portrait](ada.png)\nAda | Pilot\nMental d8",
            "Character Sheet\nAda :: Pilot\nMental d8",
            "Ada - Pilot\nMental d8",
            "Ada, pilot for hire\nMental d8",
            "Name: Ada (the pilot)\nMental d8",
        ],
    );
    let doubts = |text| read(text, Firefly, Pc).kept;
    assert!(doubts("==Early Years==\nMental d8")[0].starts_with("File: no name was found"));
    assert_eq!(
        doubts("==Barge==\n==Attributes==\nMental d8"),
        ["Barge, line 1: this heading is taken as the name"]
    );
}

#[test]
fn a_heading_or_a_description_is_no_trait() {
    check_all(
        Firefly,
        Pc,
        "Ada (crew) | Skills: Fly d8",
        &[
            "Ada\n==Trained Skills==\n* Fly [d8]\n==Untrained Skills [d4]==\n* Fix, Know",
            "Ada\nFly d8\nUntrained (d4): Fix, Know",
            "Ada\nFly d8\nRemaining skills d4",
            "Ada\nSkills (d4 unless noted):\nFly d8, all others at d4",
            "Ada\nFly d8\nEdited on Mar 04, twice\nPosted May 10, at noon",
            "Ada\n## Skills\nFly d8\n## Things to Learn (d4)",
            "Ada\nFly d8\n<!--\nFix d12\n-->",
            "Ada\nFly d8\nShe has Fix d12",
        ],
    );
    check_all(
        Firefly,
        Pc,
        "Ada (crew) | Distinctions: Late d8",
        &[
            "# Ada\n## Distinctions\n### Late\n## Sessions So Far\n- The Long Tow",
            "Ada\nDistinctions & Triggers\nBold triggers are in use\nLate d8\nDistinction [d8] - \
             Description",
            "Ada\nLate d8\nAlways Running\n- Gain 1 PP when you roll a d4 instead of a d8.",
            "Ada\nDistinctions\nLate\nHer watch has stopped again\n[[Category:Pilots]]",
        ],
    );
}

#[test]
fn a_wrapped_trigger_is_one_trigger() {
    let text = "Ada\nLate d8\nGain 1 PP when you roll a d4\ninstead of a d8.\nRush: Spend 1 PP to \
        run\nfor the\nlast boat.";
    check(
        Firefly,
        Pc,
        &[(
            text,
            "Ada (crew) | Distinctions: Late d8 | Trigger: Rush (on Late: Spend 1 PP to run for \
             the last boat.)",
        )],
    );
}

#[test]
fn a_trigger_may_wrap_before_a_capital_or_between_sentences() {
    let wrapped = [
        "Spend 1 PP to step up your Shoot\nSkill for the rest of the scene.",
        "Spend 1 PP to step up\nShoot or Throw.",
        "Take or step up a\nHungover d8 Complication to double Social.",
        "Take or step up a Hungover\nComplication to double your Social for a roll.",
        "Spend 1 PP to create a d8\nAsset when you call on a friend.",
        "When you shout at another\nCrewmember, step up Influence.",
        "Double Shoot for a roll.\nIf you fail, take a Shaky d8 Complication.",
        "When you shout, step up or double Fight.\nSpend 1 PP to do both.",
        "Step up Fly for a roll.\nTake a Dizzy\nComplication afterward.",
    ];
    for words in wrapped {
        let text = format!("Ada\nDistinctions:\nLate d8\nRush: {words}\nLoud d8");
        let expected = format!(
            "Ada (crew) | Distinctions: Late d8, Loud d8 | Trigger: Rush (on Late: {})",
            words.replace('\n', " ")
        );
        check(Firefly, Pc, &[(&text, &expected)]);
    }
}

#[test]
fn triggers_with_a_line_each_stay_apart() {
    for stop in ["", "."] {
        let (first, second) = ("Gain 1 PP when you oversleep", "Spend 1 PP to step up Move");
        let text = format!("Ada\nDistinctions:\nLate d8\n{first}{stop}\n{second}{stop}\nLoud d8");
        let expected = format!(
            "Ada (crew) | Distinctions: Late d8, Loud d8 | Trigger: Late (on Late: {first}{stop}) \
             | Trigger: Late 2 (on Late: {second}{stop})"
        );
        check(Firefly, Pc, &[(&text, &expected)]);
    }
}

#[test]
fn a_label_needs_no_colon() {
    let expected = "Ada (crew, played by Mo) | Skills: Fly d8 | Distinctions: Late d8, Loud d8 | \
        Signature assets: Kite d8";
    check_all(
        Firefly,
        Pc,
        expected,
        &[
            "Ada\nPLAYER Mo\nSKILLS Fly d8\nDISTINCTIONS Late, Loud\nSIGNATURE ASSETS Kite d8",
            "NAME Ada (played by Mo)\nSkills Fly d8\nDistinctions Late d8, Loud d8\nSignature \
             Asset (d8): Kite",
        ],
    );
    let traits = "Ada (crew) | Traits: Trigger Happy d8, Skills for Hire d6, HIDDEN PAST d6";
    check(Firefly, Pc, &[("Ada\nTrigger Happy d8\nSkills for Hire d6\nHIDDEN PAST d6", traits)]);
}

#[test]
fn a_cast_may_mix_full_sheets_one_liners_and_extras() {
    let clerk = " | Clerk (minor character, hidden) | Traits: Fussy d8, Tired d6";
    let mob = " | Hand (extra, d6) | Hand (extra, d6)";
    for (rest, more) in [
        ("\nClerk: Fussy d8, Tired d6\n\nHand d6 x2", format!("{clerk}{mob}")),
        ("\n**Clerk** – Fussy d8, Tired d6\nHand x2 d6", format!("{clerk}{mob}")),
        ("\nMinor GMC: Clerk\nFussy d8, Tired d6", clerk.to_owned()),
        ("Hand (d6) (×2)\nMule d4", format!("{mob} | Mule (extra, d4)")),
        ("\nHand d6 (2)", " | Hand (extra, d6)".to_owned()),
        ("\nScene traits: Dark d6, Wet d8", String::new()),
        ("Our boat is just:\nEngines d6 Hull d6 Systems d6\nFly d8", String::new()),
        // These cannot be told from a part of Pell's sheet, so they are notes.
        ("\nHand d6", String::new()),
        ("\nValues: Duty d8, Mercy d6", String::new()),
    ] {
        check(Firefly, Npc, &[(&format!("{PELL}{rest}"), &format!("{PELL_READ}{more}"))]);
    }
}

#[test]
fn a_sheet_whose_name_was_missed_adds_nothing_to_the_one_before() {
    let text = format!(
        "{PELL}and then there is his brother.\nMental d6 Physical d10 Social d8\nFight d12"
    );
    check(Firefly, Npc, &[(&text, PELL_READ)]);
    assert_eq!(read(&text, Firefly, Npc).kept[2..].last().unwrap(), "Pell, line 5: Fight d12");
}

#[test]
fn crew_cannot_be_hidden_and_the_import_says_so() {
    for text in [
        "Name: Ada\nHidden: yes\nMental d8",
        "Name,Hidden,Mental\nAda,TRUE,8",
        "Ship: Ada\nHidden: yes\nHull d8",
    ] {
        let kept = read(text, Firefly, Pc).kept;
        assert_eq!(kept, ["Ada: only the GM's characters can be hidden, so players see this one"]);
        assert_eq!(read(text, Firefly, Npc).kept, [""; 0]);
    }
}

#[test]
fn skills_may_be_glossed_or_told_in_a_sentence() {
    check_all(
        Xx24,
        Pc,
        "Ada (player character) | Skills: Dowsing d10, Stealth d8",
        &[
            "Ada\nSkills: Dowsing (d10, finds water, mostly), Stealth",
            "Ada\nSkills: Dowsing (finds water; d10), Stealth (d8 - in the dark)",
            "Ada\nSkills: Dowsing - d10, finds water, Stealth",
            "**Ada**: Skilled in Dowsing (d10) and Stealth (d8). Carries a twig, Rope and a hat.",
            "Ada (scout) - Skilled in Dowsing (d10), Stealth (d8).",
            "Ada\nSkilled in Dowsing (d10), Stealth (d8)\nAlso good at Cooking d8",
        ],
    );
}

#[test]
fn toolkit_sets_of_any_name_are_read_and_its_placeholders_are_not() {
    let text = r#"{"name": "Ada", "description": "Description", "traitSets": [
        {"name": "Roles", "description": "Trait set description", "nounPlural": "Roles", "traits": [
            {"name": "Pilot", "value": 10, "description": "Trait description",
             "sfx": [{"name": "New SFX", "description": "SFX description"}]}]},
        {"name": "Prime Set", "description": "Body and mind",
         "traits": [{"name": "Mental", "dice": [8]}]},
        {"name": "Stress", "traits": [{"name": "Afraid", "value": 6}]}]}"#;
    check(Firefly, Pc, &[(text, &format!("{ADA} | Traits: Pilot d10"))]);
    assert_eq!(
        read(text, Firefly, Pc).kept,
        ["Ada: Prime Set: Body and mind", "Ada: Stress: Afraid, value 6"]
    );
}

#[test]
fn a_spreadsheet_row_that_is_nobody_is_left_out() {
    let text = "Name,Mental,Fly\nPILOTS,,\nAda,8,\nAverage,8,6";
    check(Firefly, Pc, &[(text, ADA)]);
    assert_eq!(read(text, Firefly, Pc).kept.len(), 2);
}

#[test]
fn a_format_that_is_not_read_is_refused_as_that() {
    check_refusals(
        Firefly,
        Pc,
        &[
            ("<!DOCTYPE html>\n<p>Ada</p><p>Fly d8</p>", "HTML, XML or RTF is not read"),
            ("{\\rtf1\\ansi Ada\\par Fly d8}", "HTML, XML or RTF is not read"),
            ("%PDF-1.4\nFly d8", "or a PDF, is not read"),
            ("Name,Ada,,Player,Mo\nMental,d8,,Late,d8\nSocial,d6,,,", "as a form is not read"),
            (r#"{"name": "Ada", "system": {"fly": 8}}"#, "is not read"),
            (r#"{"name": "Sky", "results": []}"#, "import it as a table"),
        ],
    );
    let refusal = |bytes: &[u8]| import::text_of(bytes).unwrap_err().to_string();
    assert!(refusal(b"PK\x03\x04\x14\0\xC8\xFF").contains("a workbook"));
    assert!(refusal(b"Name,Fly\nIn\xE9s,d8").contains("CSV UTF-8"));
}

#[test]
fn a_comma_in_a_distinction_is_kept_under_a_numbered_label_and_doubted_in_a_list() {
    let rows = "Name,Mental,Distinction 1,Distinction 2\nAda,d8,\"Big, Bad and Bald\",Pilot";
    let lines = "Ada\nMental d8\nDistinction #1: Big, Bad and Bald d8\nDistinction #2: Pilot";
    let clean = read("Ada\nMental d8\nDistinctions: \"Big, Bad and Bald\", Pilot", Firefly, Pc);
    assert!(clean.kept.is_empty());
    for text in [rows, lines] {
        let found = read(text, Firefly, Pc);
        assert_eq!((&found.preview, &found.kept), (&clean.preview, &clean.kept), "{text}");
    }
    for (list, is_doubted) in [
        ("Big, Bad and Bald", true),
        ("Slow, Steady, Pilot, Cook", true),
        ("Pilot, Cook, Hard and Fast", false),
        ("Pilot, Cook", false),
        ("Pilot d8, Cook d8, Thief d8, Liar d8", false),
    ] {
        let kept = read(&format!("Ada\nMental d8\nDistinctions: {list}"), Firefly, Pc).kept;
        assert_eq!(kept.iter().any(|it| it.contains("quote a name")), is_doubted, "{list}");
    }
}

#[test]
fn armours_breaks_are_no_quantity_and_abilities_may_share_a_line() {
    for (written, clean) in [
        ("Gear: Battle armor (3)", "Gear: Battle armor"),
        ("Gear: Battle armor (3x)", "Gear: Battle armor"),
        ("Gear: Battle armor (x3)", "Gear: Battle armor x3"),
        (
            "Abilities: Lucky - reroll a die; Tough - ignore a hit",
            "Ability: Lucky - reroll a die\nAbility: Tough - ignore a hit",
        ),
        ("Ability: Lucky - reroll; then keep it", "Ability: Lucky - \"reroll; then keep it\""),
    ] {
        let [written, clean] = [written, clean]
            .map(|it| read(&format!("Name: Ada\nSkills: Shooting d10\n{it}"), Xx24, Pc).preview);
        assert_eq!(written, clean);
    }
}

/// Each text gives that sheet, with the words beside it in the notes and in the report.
fn check_noted(rules: RuleSet, expected: &str, cases: &[(&str, &str)]) {
    check_all(rules, Pc, expected, &cases.iter().map(|case| case.0).collect::<Vec<_>>());
    for (text, words) in cases {
        let found = read(text, rules, Pc);
        let Action::Add(drafts) = &found.action else { panic!("{text}") };
        let notes = drafts[0].profile.notes.as_deref().unwrap_or_default();
        assert!(notes.contains(words), "{text}\n{notes}");
        assert!(found.kept.iter().any(|line| line.contains(words)), "{text}\n{:?}", found.kept);
    }
}

#[test]
fn a_choice_or_a_sentence_is_no_skill_item_or_trait() {
    check_noted(
        Xx24,
        "Ada (player character) | Skills: Labor d8",
        &[
            (
                "Ada: Skilled in Labor (d8) and either Running (d8) or Hacking (d8).",
                "either Running",
            ),
            ("Ada: Skilled in Labor (d8), or pick one at d10.", "or pick one at d10"),
            (
                "Ada: Skilled in Running (d8) or Hacking (d8), Labor (d8).",
                "Running (d8) or Hacking",
            ),
            ("Ada\nSkills: Labor\nSkills: Running, Hacking, or Stealth", "Running, Hacking"),
            ("Ada\nSkills: Labor, trained in Medicine d10", "trained in Medicine d10"),
            ("Ada\nSkills: Labor, Expert at Piloting d10", "Expert at Piloting d10"),
            ("Ada\nSkills: labor-ish Work d8, Labor", "labor-ish Work d8"),
            ("Ada: Skilled in Labor (d8), your choice (d8).", "your choice"),
            ("Ada: Skilled in Labor (d8), or just one (d10).", "or just one"),
            ("Ada: Skilled in Labor (d8), Running/Hacking (d8).", "Running/Hacking"),
            ("Ada\nSkills: Labor\nSkills: 2 of: Augury, Hexes, Wards", "Hexes, Wards"),
            ("Ada\nSkills: Labor\nSkills: see other sheet", "see other sheet"),
            ("Ada\nSkills: Labor, Good Piloting", "Good Piloting"),
            ("Ada\nSkills: Labor\nPlayer: ask if Mo can", "ask if Mo can"),
            ("Ada\nSkills\n- Labor\n- Pick one more", "Pick one more"),
            ("Ada\nSkills: Labor\nGear: Take a club, gun, or saw.", "club, gun, or saw"),
            ("Ada\nSkills: Labor\nGear\n- Ask whether I still have the drone", "the drone"),
            ("Ada\nSkills: Labor\nHindrances: none at the moment", "none at the moment"),
            ("Ada\nSkills: Labor\nTraits: She has wings, but they are small.", "She has wings"),
        ],
    );
    check_noted(
        Firefly,
        "Ada (crew) | Skills: Fly d8",
        &[
            ("Ada\nSkills: Fly d8, trained in Treat d6", "trained in Treat d6"),
            ("Ada\nSkills: Fly d8, Fix d6 or Know d6", "Fix d6 or Know d6"),
            ("Ada\nFly d8 (when sober)", "when sober"),
            ("Ada\nFly d8\nSpecialties: pick two", "pick two"),
            ("Ada\nFly d8\nDistinctions: He left the farm, and never got over it.", "the farm"),
            ("Ada\nFly d8\nSignature Assets: none yet, but saving up", "saving up"),
        ],
    );
    check(
        Firefly,
        Pc,
        &[(
            "Ada\nDistinctions: It was like that d8, Do or Die, \"he who waits\"",
            "Ada (crew) | Distinctions: It was like that d8, Do or Die d8, he who waits d8",
        )],
    );
}

#[test]
fn a_short_name_with_a_die_is_a_trait_whatever_its_words() {
    let thug = "Thug (minor character, hidden) | Traits: Has a knife d6, fast but dumb d8";
    check(Firefly, Npc, &[("Thug: Has a knife d6, fast but dumb d8", thug)]);
}

#[test]
fn a_line_with_no_sure_skill_does_not_take_the_next_character() {
    let text = "Ada: Skilled in either Running or Hacking.\nSneak: Skilled in Labor (d8).";
    let both = "Ada (player character) | Sneak (player character) | Skills: Labor d8";
    check(Xx24, Pc, &[(text, both)]);
}

#[test]
fn a_specialty_may_be_named_like_a_ships_attribute() {
    let ways = ["Fix d8\nSpecialties: Engines (Fix)", "Fix d8 | Engines", "- Fix d8\n  - Engines"];
    for way in ways {
        let expected = "Ada (crew) | Attributes: Mental d8, Physical d8, Social d8 | Skills: Fix \
                        d8 | Specialties: Engines d6 (Fix)";
        check(Firefly, Pc, &[(&format!("Ada\nMental d8 Physical d8 Social d8\n{way}"), expected)]);
    }
}

#[test]
fn a_name_is_quoted_as_in_a_command() {
    check_all(
        Firefly,
        Pc,
        "Ada (crew) | Distinctions: Slow, \"Steady\" d8",
        &[
            "Ada\nDistinctions: \"Slow, \\\"Steady\\\"\" d8",
            "Ada\nDistinctions: \"Slow, \"\"Steady\"\"\" d8",
        ],
    );
    let curly = "Ada\nDistinctions: “Slow, Steady” d8";
    check(Firefly, Pc, &[(curly, "Ada (crew) | Distinctions: Slow, Steady d8")]);
}

#[test]
fn what_is_marked_as_secret_stays_off_the_sheet() {
    let parts = [
        "Gear: comm, ||bomb||",
        "Gear: comm %%and a bomb%%",
        "Gear: comm <!-- bomb -->",
        "Gear: comm, >!bomb!<",
        "Gear: comm, [SPOILER]bomb[/SPOILER]",
        "Gear: comm (GM: a bomb)",
        "Gear\n- comm - GM note: a bomb",
        "Gear: comm (Referee only: a bomb)",
        "Gear: comm\nQuote: “Hello %%bomb%%”",
        "<details>\n<details>\nx\n</details>\nGear: bomb\n</details>\nGear: comm",
        "Gear: comm, bomb (secret)",
        "Gear\n- comm\n- Secret: a bomb",
        "Gear\n- comm\n- Secret\n  - bomb",
        "%%\nGear: bomb\n%%\nGear: comm",
        "[spoiler=For the GM]\nGear: bomb\n[/spoiler]\n[spoiler=Kit]\nGear: comm\n[/spoiler]",
        "<details>\nGear: bomb\n</details>\nGear: comm",
        "> [!secret] Hush\n> Gear: bomb\n\nGear: comm",
        "GM notes:\nGear: bomb\n\nGear: comm",
        "## GM only\n### Kit\nGear: bomb\n## Gear\n- comm",
        "Gear: comm\n## Dark Secrets\n\nGear: bomb",
    ];
    let texts = parts.map(|part| format!("# Ada\nSkills: Labor\n{part}"));
    let mut cases: Vec<_> = texts.iter().map(|text| (text.as_str(), "bomb")).collect();
    cases.push(("Name,Skills,Gear\nAda,Labor,\"comm, ||bomb||\"", "bomb"));
    cases.push(("Name,Skills,Gear,Secret bomb\nAda,Labor,comm,d8", "bomb"));
    check_noted(Xx24, "Ada (player character) | Skills: Labor d8 | Items: comm", &cases);
    let spy = "Ada (crew) | Distinctions: Secret Agent d8";
    check(Firefly, Pc, &[("# Ada\n## Distinctions\n### Secret Agent", spy)]);
    let teller = "The Storyteller (crew) | Attributes: Mental d8";
    check(Firefly, Pc, &[("# The Storyteller\nMental d8", teller)]);
    check(Firefly, Npc, &[(&format!("# GM only\n## {PELL}"), PELL_READ)]);
}

#[test]
fn each_risk_in_a_list_may_be_as_long_as_a_sentence() {
    let risks = "injury from its long cutting arm, it calls the pack, being bagged";
    let drone = format!("Drone (opponent, hidden) | Risks: {risks}");
    check(Xx24, Npc, &[(&format!("Name: Drone\nRisks: {risks}"), &drone)]);
    check_noted(
        Xx24,
        "Dog (opponent, hidden) | Risks: bite",
        &[
            ("Name: Dog\nRisks: bite, rabies (secret)", "rabies"),
            ("Name: Dog\nRisks: bite\nRisks: If cornered, it howls", "If cornered, it howls"),
        ],
    );
}

#[test]
fn nested_yaml_and_toml_are_refused_and_front_matter_is_read() {
    check_refusals(
        Xx24,
        Pc,
        &[
            ("name: Ada\ngear:\n  - name: vest\n    bulky: true", "YAML is not read"),
            ("name = \"Ada\"\n[skills]\nlabor = 8", "TOML is not read"),
        ],
    );
    check_all(
        Xx24,
        Pc,
        "Ada (player character) | Skills: Labor d8",
        &[
            "name: Ada\nskills:\n  Labor: d8",
            "---\nname: Ada\nfriends:\n  - name: Bo\n    job: cook\n---\nSkills: Labor",
            "+++\ndraft = true\n+++\n# Ada\nSkills: Labor",
        ],
    );
}
