//! The tour, the mouse, the picker, and crowded or tiny screens.

use crossterm::event::{KeyCode, MouseEventKind};
use stakes::{
    screen::{
        app::{Pane, Picked, Picker},
        ui::{self, theme::Theme},
    },
    table::{
        Name,
        RuleSet::{Firefly, Xx24},
    },
};
use unicode_width::UnicodeWidthStr;

use super::{Gm, sample};
use crate::{frames, support::Table};

#[test]
fn a_whole_roll_can_be_made_with_the_mouse() {
    let (_table, mut gm) = sample(Firefly);
    gm.click("3 Wen").sees("▸3 Wen").mouse(MouseEventKind::ScrollDown, "2 Teo").sees("▸4 Sabine");
    for text in ["r roll", "Sabine Roux", "Social", "Influence", "easy", "Rising Dust"] {
        gm.click(text);
    }
    gm.sees("easy d4 + Rising Dust Storm d8")
        .click("Enter roll")
        .click("high stakes")
        .sees("both sides");
    gm.click("Esc back").click("Settle").has("/roll", serde_json::Value::Null);
}

#[test]
fn a_crowd_with_long_names_stays_aligned_and_in_reach() {
    let crew = [
        "Maximiliana Featherstonehaugh-Cholmondeley the Younger",
        "宁静号的大副",
        "Zoë 🚀 Ångström",
        "Bo",
        "Cy",
        "Di",
        "Ed",
    ];
    let crew = crew
        .map(|name| {
            format!("pc {name}\ncomplication {name}: A Very Long Complication Indeed d10\n")
        })
        .concat();
    let table = Table::from_script(
        Name::fixed("Crowd"),
        Firefly,
        &format!("{crew}rollup\n{}", "npc Thug\n".repeat(30)),
    );
    let mut gm = Gm::at(&table);
    gm.command("fight")
        .command("set hard = 5")
        .command("raise maxi: d8 d8 = 3 1")
        .snapshot("crowd");
    assert!(
        gm.screen()
            .lines()
            .filter(|line| line.starts_with('│'))
            .all(|line| line.width() == 80 && line.ends_with(['│', '┤']))
    );
    gm.pane(Pane::Characters)
        .key(KeyCode::End)
        .sees("Thug 30")
        .settle()
        .roll_for("thug 27")
        .sees("Thug 27 ●");
}

#[test]
fn every_mode_draws_at_every_small_size_and_in_plain_ascii() {
    let modes: [fn(&mut Gm) -> &mut Gm; 14] = [
        |gm| gm,
        |gm| gm.choose("make a roll"),
        |gm| gm.types("1h 2"),
        |gm| match gm.driver.app.view.rules {
            Firefly => gm.back_out().types("r1social 2\t3\n").sees("Settle"),
            stakes::table::RuleSet::Cortex => gm.back_out().types("r1bold 2\t3\n").sees("Settle"),
            Xx24 => gm.back_out().types("r1death 2\n").sees("Settle"),
        },
        |gm| gm.types("1\ns"),
        |gm| gm.choose("add to it"),
        |gm| gm.back_out().back_out().choose("help"),
        |gm| gm.back_out().choose("search the log"),
        |gm| gm.back_out().under_space("Statistics"),
        |gm| gm.back_out().choose("search everything"),
        |gm| gm.back_out().choose("type a command").types("s"),
        |gm| gm.back_out().choose("write a note").types("Note"),
        |gm| gm.control('p'),
        |gm| gm.control('p').back_out().under_space("Take the tour"),
    ];
    for rules in [Firefly, Xx24] {
        let (_table, mut gm) = sample(rules);
        for enter_mode in modes {
            gm.size = (80, 24);
            enter_mode(&mut gm);
            for size in [0, 1, 2, 3, 5, 12, 59, 60, 116]
                .into_iter()
                .flat_map(|x| [0, 1, 2, 3, 5, 9, 16].map(|y| (x, y)))
            {
                gm.size = size;
                assert_eq!(gm.screen().lines().count(), usize::from(size.1));
            }
            let plain = frames::text((80, 24), Theme { colour: false, ascii: true }, |frame| {
                gm.driver.draw(frame)
            });
            assert!(plain.is_ascii() && !plain.replace("? help", "").contains("??"), "{plain}");
        }
    }
}

#[test]
fn the_picker_lists_recent_campaigns_first_and_offers_the_tour_on_a_first_run() {
    let press = |picker: &mut Picker, keys: &str| {
        let keys =
            keys.chars().map(|key| if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) });
        keys.filter_map(|key| picker.key(key.into())).last()
    };
    assert_eq!(
        press(&mut Picker::new(Vec::new()), "\n2"),
        Some(Picked::Sample { rules: Xx24, tour: true })
    );
    let mut picker = Picker::new(
        ["Latest", "Older"].map(|title| (Name::fixed(title), "last week".to_owned())).into(),
    );
    insta::assert_snapshot!(frames::text((80, 24), Theme::default(), |frame| drop(
        ui::draw_picker(frame, &picker)
    )));
    (0..12).for_each(|size| {
        drop(frames::text((size, size), Theme::default(), |frame| {
            drop(ui::draw_picker(frame, &picker))
        }))
    });
    assert_eq!(
        (press(&mut picker, "\n"), press(&mut picker, "2")),
        (Some(Picked::Open(0)), Some(Picked::Open(1)))
    );
    let (srd, mine) = (Xx24.built_in_pack().unwrap().clone(), crate::packs::fixture("rumours"));
    let offer = |file: &str, pack: Option<_>| {
        let fault = pack.is_none().then(|| "Line 3: a slip".to_owned());
        stakes::screen::app::PackOnOffer { file: file.into(), pack, fault }
    };
    picker.offer(vec![offer("srd", Some(srd)), offer("bad.ron", None), offer("mine", Some(mine))]);
    press(&mut picker, "n22");
    assert_eq!(picker.message.as_deref(), Some("Mend bad.ron first"));
    let shown =
        frames::text((80, 24), Theme::default(), |frame| drop(ui::draw_picker(frame, &picker)));
    assert!(shown.contains("Line 3: a slip"), "{shown}");
    assert_eq!(press(&mut picker, "e"), Some(Picked::CopyExample(Xx24)));
    assert_eq!(press(&mut picker, "1"), None);
    assert_eq!((press(&mut picker, "31\n\n"), picker.message.is_some()), (None, true));
    assert_eq!(
        press(&mut picker, "quiet\n"),
        Some(Picked::New(Name::fixed("quiet"), Xx24, vec![2, 0]))
    );
}

#[test]
fn a_first_prime_campaign_can_copy_the_example_and_a_game_of_ones_own_is_not_mixed_with_it() {
    let rules = stakes::table::RuleSet::Cortex;
    let offer = |pack| stakes::screen::app::PackOnOffer { file: String::new(), pack, fault: None };
    let typed = |packs, keys: &str| {
        let mut picker = Picker::new(Vec::new());
        picker.offer(packs);
        let key = |key| if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
        keys.chars().filter_map(|it| picker.key(key(it).into())).last()
    };
    let example = || offer(rules.built_in_pack().cloned());
    let made = |packs| Some(Picked::New(Name::fixed("x"), rules, packs));
    assert_eq!(typed(vec![example()], "n3e"), Some(Picked::CopyExample(rules)));
    assert_eq!(typed(vec![example()], "n3\nx\n"), made(vec![0]));
    let own = offer(Some(crate::packs::fixture("hill-forts")));
    assert_eq!(typed(vec![example(), own], "n32\nx\n"), made(vec![1]));
}

#[test]
fn a_picker_lists_those_who_have_a_number_before_those_who_have_none() {
    let table = Table::empty(Firefly);
    (1..=20).for_each(|number| _ = table.run(&[&format!("pc Hand {number}")]));
    let screen = Gm::at(&table).press('g').screen();
    assert!(screen.contains(" 1 of 21 "), "{screen}");
}

#[test]
fn a_long_note_in_any_script_fills_the_log_from_its_start_and_says_that_there_is_more() {
    for word in ["salt ", "соль ", "塩", "e\u{301}\u{302} "] {
        let (_table, mut gm) = sample(Firefly);
        gm.press(':').paste(&format!("note Begin {}End", word.repeat(1500))).enter();
        let screen = gm.key(KeyCode::BackTab).sees("Begin").lacks("End").screen();
        let last = screen.lines().rfind(|it| it.starts_with('│')).unwrap();
        assert!(
            last.ends_with("…│") && last.contains(&word[..word.ceil_char_boundary(1)]),
            "{screen}"
        );
    }
}
