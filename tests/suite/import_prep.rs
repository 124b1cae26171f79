//! An evening's prep, as GMs write it.

use serde_json::{Value, json};
use stakes::{
    campaign::{history::Actor, view::Audience},
    exchange::import::{self, ImportKind},
    session::Session,
    table::{
        RuleSet::{self, Firefly},
        limits,
    },
};

use crate::{reading, support::Table};

const PREP: &str = "\
# Low Water

The river is falling.

## Act 1

### Scene: The Weir

> White water, and a lamp
> on the sluice.

Traits: Spray d6, Rotten Rail d8 (secret)
Cast: [[Marshal Oke]], Bailiff d6 x2, Eel Man (hidden)

Oke opens the sluice if anyone runs.

- [ ] The chain is new

### Handout: The Writ

By order, all boats.

## People

### Marshal Oke

Mental d8, Physical d6, Social d10
Skills: Influence d10

### Eel Man

Slippery d10, Smells d6

## Places

### The Mill

Traits: Dusty d6

## Table: Flotsam

1. A door
2. A hat
";

pub fn import(session: &mut Session, text: &str) -> Vec<String> {
    let found = import::read(text, session.campaign().rules(), ImportKind::Prep, "notes").unwrap();
    session.submit(found.action.into(), Actor::Gm).unwrap();
    found.kept
}

pub fn run(session: &mut Session, commands: &[&str]) {
    commands.iter().for_each(|it| drop(session.run(it, Actor::Gm).unwrap()));
}

fn started(rules: RuleSet, text: &str) -> (Table, Session) {
    let table = Table::empty(rules);
    let mut session = table.run(&["pc Ida"]);
    import(&mut session, text);
    run(&mut session, &["start weir"]);
    (table, session)
}

fn state(session: &Session) -> Value {
    session.view(Audience::Gm).json()
}

pub fn public(session: &Session) -> String {
    reading::text(session, Audience::Players)
}

#[test]
fn each_heading_becomes_what_it_says_and_players_see_none_of_it() {
    let table = Table::empty(Firefly);
    let mut session = table.run(&["pc Ida"]);
    let before = public(&session);
    assert_eq!(import(&mut session, PREP), [""; 0]);
    assert_eq!(public(&session), before);
    let pages = json!({"Low Water": "secret", "The Writ": "secret", "The Mill": "secret"});
    assert_eq!(
        (&state(&session)["pages"], &state(&session)["tables"]),
        (&pages, &json!({"Flotsam": 2}))
    );
    run(&mut session, &["start weir"]);
    let scene = json!({
        "title": "The Weir",
        "cast": ["Ida", "Marshal Oke", "Eel Man", "Bailiff", "Bailiff 2"],
        "aloud": "White water, and a lamp on the sluice.",
        "clues": {"The chain is new": false},
        "traits": {"Spray": 6, "Rotten Rail": 8},
        "notes": ["Oke opens the sluice if anyone runs."],
    });
    assert_eq!(state(&session)["scene"], scene);
    assert_eq!(
        session.public().json()["scene"]["cast"],
        json!(["Ida", "Marshal Oke", "Bailiff", "Bailiff 2"])
    );
    assert_eq!(session.view(Audience::Gm).gm_only.script.pages.len(), 1);
}

#[test]
fn other_marks_and_spellings_give_the_same_scene() {
    let (_table, clean) = started(Firefly, PREP);
    let variants: &[&[(&str, &str)]] = &[
        &[("\n", "\r\n")],
        &[("# Low", "\u{FEFF}---\ntags: [prep]\n---\n\n# Low")],
        &[("Scene: ", "SCENE 1 — "), ("Handout: ", "handout #2. "), ("Table: ", "TABLE - ")],
        &[("### Scene: The Weir", "**Scene: The Weir**")],
        &[("## Act 1\n\n### Scene: ", "## Scenes\n\n### ")],
        &[("Traits: Spray", "**Traits:** Spray"), ("Cast:", "- **CAST**:"), ("- [ ]", "* [x]")],
        &[(
            "Traits: Spray d6, Rotten Rail d8 (secret)",
            "Scene traits:\n- Spray (d6)\n- d8 Rotten Rail [Secret]",
        )],
        &[
            ("Cast: [[Marshal Oke]], ", "#### Cast\n\n- [[Marshal Oke|the law]]\n- "),
            (" x2, Eel Man (hidden)", " ×2\n- Eel Man – hidden"),
        ],
        &[("Bailiff d6 x2, ", "2x Bailiff d6 and "), ("[[Marshal Oke]]", "Oke")],
        &[("> White water, and a lamp\n> on", "Read aloud: White water, and a lamp\non")],
        &[("> White", "> [!quote]\n> White"), ("- [ ] The chain is", "Clues:\n- The chain is")],
        &[("### Scene: The Weir", "Scene: The Weir\n---"), ("## Act 1", "Act 1\n===\n")],
        &[("### Scene: The Weir", "### Scene: The Weir {#scene:-the-weir}"), ("- [ ]", "- []")],
        &[("# Low", "+++\ndraft = true\n+++\n\n# Low"), ("> on the", "on the")],
        &[
            ("Rotten Rail d8 (secret)", "secret Rotten Rail d8"),
            ("Eel Man (hidden)", "hidden Eel Man"),
        ],
        &[
            (" (secret)", ", secret"),
            (" (hidden)", ", hidden."),
            ("Bailiff d6 x2", "2 x Bailiff (d6)"),
        ],
        &[("chain is new", "chain\n  is new"), ("sluice.\n\nTraits", "sluice.\nTraits")],
    ];
    for changes in variants {
        let text = changes.iter().fold(PREP.to_owned(), |text, (from, to)| {
            assert!(text.contains(from), "{from}");
            text.replace(from, to)
        });
        let (_table, session) = started(Firefly, &text);
        assert_eq!(state(&session), state(&clean), "{changes:?}");
        assert_eq!(session.public().json(), clean.public().json(), "{changes:?}");
    }
}

#[test]
fn bold_lines_alone_serve_as_headings() {
    let embolden = |line: &str| match line.trim_start_matches('#') {
        title if title != line => format!("**{}**\n", title.trim()),
        _ => format!("{line}\n"),
    };
    let bold: String = PREP.lines().map(embolden).collect();
    assert_eq!(state(&started(Firefly, &bold).1), state(&started(Firefly, PREP).1));
    assert_eq!(import::recognise(&bold, Firefly, "").unwrap().unwrap().0, ImportKind::Prep);
}

#[test]
fn a_comment_in_a_title_and_an_aside_in_a_clue_or_a_handout_are_not_shown() {
    let prep = "## Scene: The Weir %%Corpse%%\n- [ ] A boot (GM: a Corpse's)\n- [ ] A hat (a Corpse's)\n\
        ## Handout: Writ\nBy order.\n\n**GM note:** a Corpse signed it";
    let (_table, mut session) = started(Firefly, prep);
    run(&mut session, &["found boot", "found hat", "handout writ"]);
    let seen = public(&session);
    assert!(
        seen.contains("A boot") && seen.contains("By order") && !seen.contains("Corpse"),
        "{seen}"
    );
}

#[test]
fn a_rewind_that_keeps_prep_keeps_a_played_scenes_cast_hidden_and_unhurt() {
    let (_table, mut session) = started(Firefly, PREP);
    let before = state(&session);
    run(&mut session, &["complication oke: Wet d8", "out bailiff", "rewind 2 keeping prep"]);
    assert!(!public(&session).contains("Oke"));
    run(&mut session, &["start weir"]);
    assert_eq!(state(&session), before);
}

#[test]
fn what_is_in_doubt_stays_the_gms() {
    let doubtful = [
        "> Fog.\n\nIf they search:\n\n> A Corpse.",
        "When they open the gate\n\n> A Corpse.",
        "> [!warning] Spoiler\n> A Corpse.",
        "> GM: A Corpse.",
        "#### GM notes\n\n> A Corpse.",
        "> Fog. %%A Corpse.%%",
        "Traits: Corpse d8 (only if they dig)",
        "Traits: A Corpse of some size",
        "Cast: Corpse d6 (rises later)",
        "Clock: Corpse Rots 4",
        "```js\n# Corpse\n```",
        "#### Digging\n\nA Corpse.",
        "%%\nTraits: Corpse d8\nCast: Corpse Eater\n%%",
        "Traits: Fog d6, %%Corpse d8%%",
        "Cast: ~~Corpse Eater~~",
        "> Fog.\nA Corpse is under it.",
    ];
    for lines in doubtful {
        let (table, session) = started(Firefly, &format!("### Scene: The Weir\n\n{lines}\n"));
        assert!(!public(&session).contains("Corpse"), "{lines}");
        assert!(
            std::fs::read_to_string(table.folder.working_copy()).unwrap().contains("Corpse"),
            "{lines}"
        );
    }
}

#[test]
fn importing_again_updates_and_leaves_play_alone() {
    let (_table, mut session) = started(Firefly, PREP);
    let play =
        ["found chain", "handout writ", "complication oke: Wet d8", "out bailiff", "clear spray"];
    run(&mut session, &play);
    let (campaign, seen) = (session.campaign().clone(), public(&session));
    import(&mut session, PREP);
    assert_eq!(session.campaign(), &campaign);
    let changes = [
        ("all boats", "a Traitor"),
        ("a lamp", "a Traitor"),
        ("Influence d10", "Influence d12"),
        ("x2", "x3"),
    ];
    import(
        &mut session,
        &changes.iter().fold(PREP.to_owned(), |text, it| text.replace(it.0, it.1)),
    );
    assert_eq!(public(&session), seen);
    let now = state(&session);
    assert_eq!(
        (&now["characters"][1]["skills"], &now["characters"][1]["complications"]),
        (&json!({"Influence": 12}), &json!({"Wet": 8}))
    );
    let bailiffs = session.campaign().characters.iter().filter(|it| it.name().starts_with("Bail"));
    assert_eq!(bailiffs.map(|it| it.group()).collect::<Vec<_>>(), [campaign.characters[3].id; 3]);
}

#[test]
fn a_broken_defence_stays_broken_and_a_players_sheet_is_never_replaced() {
    let prep = "## Scene: The Weir\nCast: Crab, Ida\nTraits: Spray d6\n## Crab\nDefences: \
        Shell\n## Ida\nDefences: Luck\n";
    let (_table, mut session) = started(RuleSet::Xx24, prep);
    run(&mut session, &["wreck crab: shell"]);
    let before = session.campaign().clone();
    import(&mut session, prep);
    assert_eq!(session.campaign(), &before);
    assert_eq!(state(&session)["scene"]["notes"], json!(["Traits: Spray d6"]));
    assert!(!session.view(Audience::Gm).text().contains("Luck"));
}

#[test]
fn a_stat_block_with_a_players_name_is_kept_as_a_page_and_said_to_be() {
    let table = Table::empty(Firefly);
    let mut session = table.run(&["pc Ida"]);
    let (before, setting) = (session.campaign().characters.clone(), &session.view(Audience::Gm));
    let prep = "## People\n### IDA\nMental d12, Physical d6, Social d6\nOwes the marshal.";
    let found = import::read(prep, setting, ImportKind::Prep, "notes").unwrap();
    assert_eq!(
        found.kept,
        ["Line 2: IDA is kept as a page, as prep never changes a player's sheet"]
    );
    session.submit(found.action.into(), Actor::Gm).unwrap();
    assert_eq!(session.campaign().characters, before);
    assert!(session.campaign().pages[0].text.contains("Owes the marshal."));
}

#[test]
fn prep_given_as_sheets_is_pointed_to_its_own_kind() {
    let refusal = import::read(PREP, Firefly, ImportKind::Npc, "").unwrap_err();
    assert!(refusal.to_string().contains("--as prep"), "{refusal}");
}

#[test]
fn past_a_limit_it_is_refused_and_nothing_changes() {
    let long = format!("# A\n\n## Scene: B\n\n{}", "word ".repeat(limits::TEXT / 4));
    let refusal = import::read(&long, Firefly, ImportKind::Prep, "").unwrap_err().to_string();
    assert!(refusal.starts_with("Line 4") && refusal.contains("10000"), "{refusal}");
    let table = Table::empty(Firefly);
    let mut session = table.open();
    import(
        &mut session,
        &(0..limits::PAGES).map(|it| format!("## Handout: P{it}\nx\n")).collect::<String>(),
    );
    assert!(session.run("page More: y", Actor::Gm).unwrap_err().to_string().contains("1000"));
    run(&mut session, &["page P7: rewritten"]);
}

#[test]
fn as_many_scenes_can_be_prepared_as_the_limit_says() {
    let table = Table::empty(Firefly);
    let mut session = table.open();
    let scenes: String = (0..limits::PLANS).map(|it| format!("## Scene: S{it}\nx\n")).collect();
    import(&mut session, &scenes);
    assert!(session.run("plan More", Actor::Gm).unwrap_err().to_string().contains("1000"));
    let clues: String = (0..=limits::LIST).map(|it| format!("- [ ] Clue {it}\n")).collect();
    let refusal = import::read(&format!("## Scene: A\n{clues}"), Firefly, ImportKind::Prep, "");
    assert!(refusal.unwrap_err().to_string().contains("200 clues"));
}

#[test]
fn twenty_scenes_may_run_at_once() {
    let table = Table::empty(RuleSet::Xx24);
    let mut session = table.open();
    (0..=limits::SCENES).for_each(|it| run(&mut session, &[&format!("pc P{it}x")]));
    (1..limits::SCENES).for_each(|it| run(&mut session, &[&format!("split Room {it}: p{it}x")]));
    let refusal = session.run("split More: p0x", Actor::Gm).unwrap_err().to_string();
    assert!(refusal.contains("running scenes is 20"), "{refusal}");
}

#[test]
fn an_aside_in_a_heading_and_a_line_after_the_words_to_read_stay_the_gms() {
    for aside in ["(GM: Corpse)", "[secret: Corpse]", "- DM: Corpse"] {
        let prep = format!(
            "## Scene: The Weir {aside}\nRead aloud: White water,\nand a lamp.\nThe Corpse floats.\n\
             ## Handout: Writ {aside}\n\nBy order."
        );
        let (_table, mut session) = started(Firefly, &prep);
        run(&mut session, &["handout writ"]);
        let shown = public(&session);
        assert!(shown.contains("and a lamp.") && shown.contains("By order."), "{shown}");
        assert!(!shown.contains("Corpse"), "{shown}");
        let plan = session.campaign().live_plan().unwrap();
        assert_eq!(&*plan.title, "The Weir");
        assert_eq!(plan.text.as_ref().unwrap().matches("Corpse").count(), 2);
    }
}

#[test]
fn a_number_in_a_remark_or_a_name_is_no_count() {
    let prep = "## Scene: The Weir\nCast: Cook (hidden until round 2), Vera (age 12), Unit 7\n\
        Clocks: Alarm 4 (ticks on 2 failures)\nTraits: Fog d6 (d10 after dark)";
    let (_table, session) = started(Firefly, prep);
    let campaign = session.campaign();
    let names: Vec<&str> = campaign.characters.iter().map(|it| &**it.name()).collect();
    assert_eq!(names, ["Ida", "Cook", "Vera", "Unit 7"]);
    assert_eq!((&*campaign.clocks[0].name, campaign.clocks[0].segments), ("Alarm", 4));
    assert_eq!(campaign.live_plan().unwrap().traits[0].die.sides(), 6);
}

#[test]
fn what_was_jotted_on_a_scene_outlasts_another_import() {
    let prep = "## Scene: The Weir\nOke waits.\n\n- [ ] The chain is new";
    let (_table, mut session) = started(Firefly, prep);
    run(&mut session, &["jot clue Boot prints", "jot text Ida promised half"]);
    for _ in 0..2 {
        import(&mut session, &prep.replace("waits", "runs").replace("chain is new", "oar floats"));
        let plan = session.campaign().live_plan().unwrap();
        let clues: Vec<&str> = plan.clues.iter().map(|it| &*it.text).collect();
        assert_eq!(clues, ["The oar floats", "Boot prints"]);
        assert_eq!(plan.text.as_deref(), Some("Oke runs.\n\nIda promised half"));
    }
}

#[test]
fn a_list_of_clues_has_its_own_items_whole_and_nothing_else() {
    for list in [
        "- clues:\n  - A hat, with a note\n  - New boots\n- Corpse did it",
        "Clues:\n  - A hat, with\n    a note\n  - New boots\n\nCorpse did it",
        "### Clues\n- A hat, with a note\n\t- Corpse did it\n- New boots",
        "Clues:\n- A hat, with a note\n- ~~Corpse did it~~\n- New boots",
        "- [ ] A hat, with a note\n- [ ] ~~Corpse did it~~\n- [ ] New boots",
    ] {
        let (_table, session) =
            started(Firefly, &format!("## Scene: The Weir\n{list}\nCast: Kade?"));
        let plan = session.campaign().live_plan().unwrap();
        let clues: Vec<&str> = plan.clues.iter().map(|it| &*it.text).collect();
        assert_eq!(clues, ["A hat, with a note", "New boots"], "{list}");
        assert!(plan.text.as_ref().unwrap().contains("Corpse did it"), "{list}");
        assert!(plan.cast.len() == 1 && !public(&session).contains("Kade"), "{list}");
    }
}

#[test]
fn front_matter_is_said_to_be_left_out() {
    let table = Table::empty(Firefly);
    let mut session = table.run(&["pc Ida"]);
    let said = import(&mut session, "---\nvillain: the mayor\n---\n## Weir\n> Fog.");
    assert!(said[0].contains("left out") && said[0].contains("villain: the mayor"), "{said:?}");
}

#[test]
fn a_heading_is_known_by_what_it_holds() {
    use stakes::table::HeadingKind::{Character, Handout, Page, Scene, Table};
    for (section, kinds) in [
        ("## The Weir\n> Fog.", &[Scene][..]),
        ("## The Weir\nTraits: Spray d6", &[Scene]),
        ("## The Weir\n- Who's here\n    - Oke", &[Scene]),
        ("## The Weir\n### Clues\n- A hat", &[Scene]),
        ("## The Weir\nTimed action: Shut the gate, 4 beats", &[Scene]),
        ("SCENE 1: THE WEIR\n\nFog.", &[Scene]),
        ("## Weir\n> Fog.\n### If they dig\n> Bones.", &[Scene, Page]),
        ("## Weir\n> Fog.\n\nHandout: Writ\n> By order.\n\nIt is forged.", &[Scene, Handout]),
        ("## Handout: Writ\nBy order.\n### Overleaf\nA map.", &[Handout]),
        ("## Oke\nMental d8, Physical d6, Social d6\n> I am the law.", &[Character]),
        ("## Scene Stealer\nMental d8, Physical d6, Social d6", &[Character]),
        ("## Cast\n### Oke\nTraits: Stern d8", &[Character]),
        ("## Cast\n### Oke\nThe marshal.\n> I am the law.", &[Page]),
        ("## The Weir\n> **Keeper Note:** It is mined.", &[Page]),
        ("## The alarm\n**Trigger:** They open it.\nDifficulty: d8", &[Page]),
        ("## Table facts\n- Players: 4\n- Hours: 3", &[Page]),
        ("## Secrets and Clues\n- [ ] Oke did it", &[Scene]),
        ("## Weir\n> Fog.\n### Secrets & Clues\n- [ ] Oke did it", &[Scene]),
        ("## To do before game\n- [ ] Print maps", &[Page]),
        ("## Treasure\nd6 credits, d8 ammo", &[Page]),
        ("## In the safe\n- d6 credits\n- d8 ammo", &[Page]),
        ("## Loot\nCredits d6, Ammo d8", &[Page]),
        ("## Treasure Hunter\nGreedy d8, Quick d6", &[Character]),
        ("## Behind the Scenes\n### Oke's plan\nTo flee.", &[Page]),
        ("## Random Tables\n### Flotsam\n1. A door\n2. A hat", &[Table]),
    ] {
        let reading = import::read_prep(section, &Firefly.into(), "notes").unwrap();
        let found: Vec<_> = reading.headings.iter().map(|heading| heading.kind).collect();
        assert_eq!(found, kinds, "{section}");
        assert_eq!(reading.lack().is_none(), kinds.contains(&Scene), "{section}");
    }
}

#[test]
fn an_act_can_be_a_scene_with_a_timed_action_and_a_cast_of_short_names() {
    let prep = "## Act 1: The Weir\nCast: Marshal Oke, Unit X9\n\n**Timed Action: Shut it** (4 beats)\n\
        ## Marshal Ines Oke (Corpse)\nMental d8, Physical d6\n## Unit X9\nMental d8, Physical d6";
    let (_table, session) = started(Firefly, prep);
    let seen = session.public().json();
    assert_eq!(seen["scene"]["title"], "The Weir");
    assert_eq!(seen["scene"]["cast"], json!(["Ida", "Marshal Ines Oke", "Unit X9"]));
    assert_eq!(seen["timed"]["beats"], 4);
    assert_eq!(session.campaign().characters[1].profile.notes.as_deref(), Some("(Corpse)"));
}

#[test]
fn a_page_can_be_started_and_no_remark_in_a_title_is_shown() {
    let table = Table::empty(Firefly);
    let mut session = table.run(&["pc Ida", "page Mill (Corpse): A Corpse.", "plan Weir #Corpse"]);
    run(&mut session, &["start mill"]);
    assert_eq!(state(&session)["scene"]["notes"], json!(["A Corpse."]));
    assert_eq!(session.public().json()["scene"]["title"], "Mill");
    run(
        &mut session,
        &["start weir", "start mill", "page Writ (Corpse): By order.", "handout writ"],
    );
    run(&mut session, &["call writ: Warrant [Corpse]"]);
    assert_eq!(session.campaign().plans.len(), 2);
    assert_eq!(session.public().json()["handout"]["title"], "Warrant");
    assert!(!public(&session).contains("Corpse"), "{}", public(&session));
}

#[test]
fn a_heading_over_only_a_table_with_a_die_is_a_roll_table() {
    let table = Table::empty(Firefly);
    let mut session = table.run(&["pc Ida"]);
    let rows = "| Event |\n|---|---|\n| 1-3 | Thief |\n| 4-6 | Rain |\n";
    import(&mut session, &format!("# Week\n## Dock\n| d6 {rows}\n## Diary\n| Day {rows}"));
    let campaign = session.campaign();
    let tables: Vec<_> = campaign.tables.iter().map(|it| (&*it.name, it.rows.len())).collect();
    let pages: Vec<_> = campaign.pages.iter().map(|it| &*it.title).collect();
    assert_eq!((tables, pages), (vec![("Dock", 2)], vec!["Diary"]));
}
