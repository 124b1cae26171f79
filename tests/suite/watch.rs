//! What the players' screen draws.

use crossterm::event::KeyCode;
use stakes::{
    campaign::{store::read_players, view::Public},
    screen::ui::{self, theme::Theme, watch::Browser},
    table::RuleSet,
};

use crate::{frames, support::Table};

const SIZES: [(u16, u16); 4] = [(40, 12), (80, 24), (140, 40), (200, 55)];

const FIGHT: [&str; 9] = [
    "ban Harm to animals",
    "fight greaves, lark",
    "turn wen",
    "complication teo: Cracked Ribs d8",
    "pp wen: +2",
    "tick storm: 2",
    "set greaves: social, influence, owns the scales = 7 5 3",
    "high",
    "raise wen: mental, fly, talks to engines, lucky spanner = 6 5 4 1",
];

fn public(rules: RuleSet, commands: &[&str]) -> Public {
    let table = Table::sample(rules);
    table.run(commands);
    read_players(&table.folder.players()).unwrap()
}

fn themed(view: Option<&Public>, size: (u16, u16), theme: Theme) -> String {
    frames::text(size, theme, |frame| ui::watch::draw(frame, view, theme))
}

fn screen(view: &Public, size: (u16, u16)) -> String {
    themed(Some(view), size, Theme::default())
}

#[track_caller]
fn shows_at(sizes: &[(u16, u16)], view: &Public, wanted: &[&str]) {
    for &size in sizes {
        let screen = screen(view, size);
        for text in wanted {
            assert!(screen.contains(text), "no {text:?} at {size:?}:\n{screen}");
        }
    }
}

/// Eight crew with awkward names, and more of everything than any screen holds.
fn crowded() -> Public {
    let long = "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff the Younger of Nether Wallop";
    let mut commands: Vec<String> = [long, "山田太郎左衛門尉景元", "김민준", "Zoë 🚀 O'Dell"]
        .map(|it| format!("pc {it}"))
        .into();
    commands
        .extend((0..12).flat_map(|n| {
            [format!("clock Doom {n}: 24"), format!("complication 山田: Wound {n}")]
        }));
    commands.extend([
        format!("scene {long}"),
        format!("note {}", "長い話 ".repeat(300)),
        "pp 김민준: 40".into(),
    ]);
    commands.extend(["turn maxi", "set 30d12", "raise 山田: 9d10"].map(String::from));
    public(RuleSet::Firefly, &commands.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn a_small_screen_keeps_the_whole_of_the_safety_lists() {
    let bans = [
        "Harm to children",
        "Spiders and other arachnids",
        "Animal cruelty",
        "Needles",
        "Drowning",
    ];
    let commands = bans.map(|it| format!("ban {it}"));
    shows_at(
        &[(40, 12), (60, 16)],
        &public(RuleSet::Xx24, &commands.each_ref().map(String::as_str)),
        &["Drowning"],
    );
}

#[test]
fn a_firefly_roll() {
    let view = public(RuleSet::Firefly, &FIGHT);
    for size @ (width, height) in SIZES {
        insta::assert_snapshot!(format!("firefly_{width}x{height}"), screen(&view, size));
    }
    insta::assert_snapshot!(
        "firefly_ascii",
        themed(Some(&view), (80, 24), Theme { colour: false, ascii: true })
    );
}

#[test]
fn a_2400_risk() {
    let warned =
        public(RuleSet::Xx24, &["warn bastion: shooting, helped, risking death, against drone"]);
    insta::assert_snapshot!("2400_warned", screen(&warned, (80, 24)));
    let rolled = public(
        RuleSet::Xx24,
        &["risk bastion: shooting, helped, risking injury, against drone = 4 2"],
    );
    insta::assert_snapshot!("2400_rolled", screen(&rolled, (140, 40)));
}

#[test]
fn a_crowded_table_keeps_its_verdict_and_everyone_who_fits() {
    let view = crowded();
    insta::assert_snapshot!("crowded", screen(&view, (140, 40)));
    shows_at(&SIZES, &view, &["山田", "loses by"]);
    shows_at(&SIZES[1..], &view, &["Marit", "Teo", "Wen", "Sabine", "Maximilia", "김민준", "Zoë"]);
}

#[test]
fn what_matters_is_there_at_every_size() {
    let view = public(RuleSet::Firefly, &FIGHT);
    let between = [(60, 16), (100, 30), (119, 60), (120, 32), (300, 20), (320, 90)];
    let wanted = [
        "loses by 1",
        "sets 12",
        "raises 11",
        "keeps the 4",
        "▸ Wen",
        "●●●",
        "Harm to animals",
        "round 1",
    ];
    shows_at(&[&SIZES[..], &between].concat(), &view, &wanted);
}

#[test]
fn each_game_keeps_to_its_own_words() {
    let screens = |view: Public| screen(&view, (140, 40)).to_lowercase() + &screen(&view, (80, 24));
    let [firefly, xx24] =
        [RuleSet::Firefly, RuleSet::Xx24].map(|rules| screens(public(rules, &[])));
    for word in ["plot point", "bank", "Crew"] {
        assert!(firefly.contains(word) && !xx24.contains(word), "{word}");
    }
    for word in ["₡", "goal", "Team"] {
        assert!(xx24.contains(word) && !firefly.contains(word), "{word}");
    }
}

#[test]
fn a_pause_covers_everything() {
    let view = public(RuleSet::Firefly, &[&FIGHT[..], &["pause"]].concat());
    for size in SIZES {
        let words: String =
            screen(&view, size).chars().filter(char::is_ascii_alphanumeric).collect();
        assert_eq!(words, "PausedTakeallthetimeyouneed");
    }
}

#[test]
fn a_fast_forward_is_announced_until_play_moves_on() {
    let skipped = ["pause", "forward To the next morning", "resume", "scene Dawn"];
    shows_at(&SIZES, &public(RuleSet::Xx24, &skipped), &["»» Fast-forward: To the next morning"]);
    shows_at(&SIZES, &public(RuleSet::Xx24, &["forward"]), &["»» Fast-forward"]);
    for later in ["luck", "note Fast-forward: only a note"] {
        assert!(!screen(&public(RuleSet::Xx24, &["forward", later]), (80, 24)).contains('»'));
    }
}

/// The roll's words as they are read, however they were wrapped and centred.
fn prose(view: &Public, size: (u16, u16)) -> String {
    screen(view, size).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_decision_comes_with_what_it_takes_to_decide() {
    let fight = public(RuleSet::Firefly, &[&["grant wen: d8"], &FIGHT[..]].concat());
    let risk = public(RuleSet::Xx24, &["risk bastion: shooting, risking death = 2"]);
    let wanted = [
        (&fight, "Wen keeps the 4: 15, wins"),
        (&fight, "uses Not in the Manual (spend 1 plot point to reroll the pool)"),
        (&fight, "Wen has ●●● 3 plot points, hero d8"),
        (&risk, "break an item instead (Bastion: Case (harmless), Vest (1 break left), Comm"),
        (&risk, "Opinion: Hull armour (1 break left)"),
    ];
    for (view, words) in wanted {
        for size in [(80, 24), (50, 30)] {
            assert!(prose(view, size).contains(words), "{words}:\n{}", screen(view, size));
        }
    }
}

#[test]
fn a_choice_that_changes_nothing_is_not_pressed() {
    let won = public(RuleSet::Firefly, &["set d6 = 2", "raise teo: 3d8 = 8 7 6"]);
    assert!(won.roll.iter().flat_map(|it| &it.choices).any(|it| it.players));
    assert!(SIZES.iter().all(|&size| !screen(&won, size).contains("Your call")));
}

#[test]
fn dice_keep_their_names_and_say_what_became_of_them() {
    let view = public(RuleSet::Firefly, &FIGHT);
    let sizes = [(50, 30), (80, 24), (100, 30), (120, 32), (140, 40)];
    shows_at(&sizes, &view, &["Influence", "Engines", "Spanner", "spare", "jinx"]);
    let busy = [
        "grant wen: d8",
        "complication wen: Dazed",
        "complication teo: Winded",
        "retype greaves = 8 5 1",
    ];
    let view = public(RuleSet::Firefly, &[&FIGHT[..], &busy].concat());
    shows_at(&SIZES[1..], &view, &["Influence", "Spanner", "Teo: Cracked Ribs d8, Winded d6"]);
}

#[test]
fn the_dead_give_up_their_space_and_a_mob_is_one_row() {
    let view = public(RuleSet::Firefly, &["kill teo", "out yard hand 2", "scene Later"]);
    let log_alone = |size| screen(&view, size).matches("Teo").count() == 1;
    assert!(SIZES[1..].iter().copied().all(log_alone), "{}", screen(&view, (80, 24)));
    let view = public(RuleSet::Firefly, &["out yard hand 2"]);
    shows_at(&SIZES[1..], &view, &["Yard Hand ×3 d6 (1 out)"]);
}

#[test]
fn between_rolls_the_scene_is_as_it_was_read_out() {
    let view = public(RuleSet::Firefly, &[&FIGHT[..], &["keep wen", "settle"]].concat());
    for size @ (width, height) in [(80, 24), (140, 40)] {
        assert!(prose(&view, size).contains("Salt dust hangs in the light"));
        insta::assert_snapshot!(format!("between_{width}x{height}"), screen(&view, size));
    }
}

/// What the screen shows after each of the keys has been pressed and drawn.
fn browse(browser: &mut Browser, view: &Public, size: (u16, u16), keys: &[KeyCode]) -> String {
    let draw = |browser: &mut Browser| {
        frames::text(size, Theme::default(), |it| browser.draw(it, Some(view), Theme::default()))
    };
    keys.iter().fold(draw(browser), |_, &key| {
        browser.press(key, Some(view));
        draw(browser)
    })
}

#[test]
fn keys_leaf_through_whole_sheets_and_come_back_to_the_table() {
    let (view, browser) = (public(RuleSet::Firefly, &FIGHT), &mut Browser::default());
    let table = browse(browser, &view, (80, 24), &[]);
    assert!(table.contains("←→ sheets  ↑↓ log"), "{table}");
    insta::assert_snapshot!("sheet", browse(browser, &view, (80, 24), &[KeyCode::Right; 3]));
    let top = browse(browser, &view, (40, 12), &[]);
    let end = browse(browser, &view, (40, 12), &[KeyCode::End, KeyCode::Down]);
    assert!(top.contains("Attributes") && !end.contains("Attributes"), "{top}{end}");
    assert_ne!(browse(browser, &view, (40, 12), &[KeyCode::Up]), end);
    assert_eq!(browse(browser, &view, (80, 24), &[KeyCode::Esc]), table);
    assert_eq!(browse(browser, &view, (80, 24), &[KeyCode::Left, KeyCode::Right]), table);
}

#[test]
fn keys_scroll_the_log() {
    let notes: Vec<String> = (1..=30).map(|it| format!("note Mile {it}.")).collect();
    let view = public(RuleSet::Xx24, &notes.iter().map(String::as_str).collect::<Vec<_>>());
    let browser = &mut Browser::default();
    let mut miles = |keys: &[KeyCode]| {
        let page = browse(browser, &view, (40, 12), keys);
        let shown: Vec<_> = (1..=30).filter(|it| page.contains(&format!("Mile {it}."))).collect();
        (shown[0], shown[shown.len() - 1])
    };
    assert_eq!(miles(&[KeyCode::Up]), (23, 30));
    assert_eq!(miles(&[KeyCode::Up, KeyCode::PageUp]), (15, 22));
    assert_eq!(miles(&[KeyCode::End, KeyCode::Down, KeyCode::Up]), (22, 29));
}

#[test]
fn a_pause_or_a_withdrawn_secret_reaches_whoever_is_browsing() {
    let (size, told) = ((80, 24), "note Greaves was there");
    let before = public(RuleSet::Firefly, &[told, "pp teo: +1", "complication greaves: Limp"]);
    let hidden = public(
        RuleSet::Firefly,
        &[told, "pp teo: +1", "complication greaves: Limp", "hide greaves"],
    );
    let browser = &mut Browser::default();
    assert!(browse(browser, &before, size, &[KeyCode::Up]).contains("Limp"));
    assert!(!browse(browser, &hidden, size, &[]).contains("Limp"));

    assert!(browse(browser, &before, size, &[KeyCode::Right]).contains("Marit"));
    let recast = public(RuleSet::Firefly, &["remove marit"]);
    assert!(browse(browser, &recast, size, &[]).contains("↑↓ log"));

    browse(browser, &before, size, &[KeyCode::Right]);
    let paused = public(RuleSet::Firefly, &["pause"]);
    for keys in [&[][..], &[KeyCode::Right], &[KeyCode::Up]] {
        assert_eq!(browse(browser, &paused, size, keys), screen(&paused, size));
    }
}

#[test]
fn no_size_panics() {
    let views = [crowded(), public(RuleSet::Xx24, &["forward"]), public(RuleSet::Xx24, &["pause"])];
    let small = [0, 1, 2, 3, 7, 20]
        .into_iter()
        .flat_map(|width| [0, 1, 2, 5, 21].map(|height| (width, height)));
    for size in small.chain([
        (59, 19),
        (60, 20),
        (119, 32),
        (120, 31),
        (120, 32),
        (600, 3),
        (3, 200),
        (300, 80),
    ]) {
        for view in views.iter().map(Some).chain([None]) {
            assert_eq!(themed(view, size, Theme::default()).lines().count(), usize::from(size.1));
        }
        let keys = [KeyCode::Up, KeyCode::Home, KeyCode::Left, KeyCode::End];
        let page = browse(&mut Browser::default(), &views[1], size, &keys);
        assert_eq!(page.lines().count(), usize::from(size.1));
    }
}

#[test]
fn a_handout_has_the_screen_to_itself_at_any_size_but_for_a_pause() {
    let view = public(RuleSet::Firefly, &["page Notice: No credit given.", "handout notice"]);
    shows_at(&SIZES, &view, &["No credit given."]);
    assert!(SIZES.iter().all(|&size| !screen(&view, size).contains("Marit")));
    (0..12).for_each(|side| drop(screen(&view, (side * 2, side))));
    let paused = public(RuleSet::Firefly, &["handout ticket", "pause"]);
    assert!(!screen(&paused, (80, 24)).contains("Ticket"));
}

#[test]
fn a_handouts_table_keeps_its_columns_where_its_cells_have_to_wrap() {
    let page = "page Cargo: ## Hold\n| Crate | Kg |\n|---|---|\n| Salt from the far side of the \
        flats, in sacks | 40 |\n\n```\n[OK] pump\n```";
    let view = public(RuleSet::Firefly, &[page, "handout cargo"]);
    let screen = screen(&view, (30, 20));
    let bars = screen.lines().filter(|line| !line.contains("pump"));
    let bars: Vec<usize> = bars.filter_map(|line| line.find('│')).collect();
    assert!(bars.len() > 2 && bars.iter().all(|at| *at == bars[0]), "{screen}");
    assert!(["Hold", "sacks", "[OK] pump"].iter().all(|it| screen.contains(it)), "{screen}");
}

#[test]
fn a_long_handout_says_how_much_more_there_is_and_scrolls_to_its_end() {
    let lines: String = (1..=40).map(|it| format!("\n- crate {it}")).collect();
    let view = public(RuleSet::Firefly, &[&format!("page Cargo: {lines}"), "handout cargo"]);
    shows_at(&[(80, 24)], &view, &["crate 22", "18 more lines"]);
    let mut browser = Browser::default();
    let mut draw = |key| {
        browser.press(key, Some(&view));
        frames::text((80, 24), Theme::default(), |it| {
            browser.draw(it, Some(&view), Theme::default())
        })
    };
    assert!(draw(KeyCode::Null).contains("crate 1") && draw(KeyCode::End).contains("crate 40"));
}

#[test]
fn the_screen_follows_the_live_scene_and_says_who_waits() {
    let view = public(RuleSet::Firefly, &["found pan", "split The Roof: wen"]);
    shows_at(&SIZES[1..3], &view, &["The Roof", "Waiting", "Marit, Teo"]);
    let there = screen(&view, (140, 40));
    assert!(!there.contains("Salt Sacks") && !there.contains("Yard Hand"), "{there}");
}
