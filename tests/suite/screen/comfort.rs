//! The tour, the mouse, the picker, and crowded or tiny screens.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use stakes::{
    app::{Picked, Picker},
    rules::{
        Name,
        RuleSet::{Firefly, Xx24},
    },
    ui::{self, theme::Theme},
};
use unicode_width::UnicodeWidthStr;

use super::{Gm, sample};
use crate::{frames, support::Table};

fn mouse(gm: &mut Gm, kind: MouseEventKind, on: &str) {
    let screen = gm.screen();
    let (row, line) = screen.lines().enumerate().find(|(_, line)| line.contains(on)).unwrap();
    let column = line.split(on).next().unwrap().width() as u16;
    gm.input(Event::Mouse(MouseEvent {
        kind,
        column,
        row: row as u16,
        modifiers: KeyModifiers::NONE,
    }));
}

#[test]
fn the_tour_plays_one_exchange_in_either_game_and_can_be_left() {
    for (rules, steps) in [
        (
            Firefly,
            &[
                ("r", "Pick who acts"),
                ("\n3", "sets the stakes first"),
                ("\n", "Tick an attribute"),
                ("pfC5 4 3\n", "Enter settles"),
            ][..],
        ),
        (
            Xx24,
            &[
                ("r", "Pick one"),
                ("\n", "Name the risk"),
                ("Ih\n", "may still back out"),
                ("f6\n", "Enter settles"),
            ][..],
        ),
    ] {
        let (_table, mut gm) = sample(rules);
        gm.driver.app.start_tour();
        gm.sees("Press r");
        steps.iter().for_each(|(keys, advice)| _ = gm.press(keys).sees(advice));
        gm.press("\n").sees("That is one exchange").press("j").lacks("Tour:");
        gm.press("^tr").sees("Tour:").press("^t").lacks("Tour:");
    }
}

#[test]
fn the_mouse_selects_and_scrolls_and_never_spends() {
    let (_table, mut gm) = sample(Firefly);
    let (click, entry) = (MouseEventKind::Down(MouseButton::Left), gm.entry());
    mouse(&mut gm, click, "GM's bank");
    gm.sees("▸GM's bank");
    mouse(&mut gm, MouseEventKind::ScrollDown, "Factor Greaves major");
    gm.sees("▸Teo Vance").press("r");
    (0..2).for_each(|_| mouse(&mut gm, click, "3 Wen"));
    gm.sees("Wen Ashgrove acts against").press("1");
    mouse(&mut gm, click, "Rising Dust");
    gm.sees("easy d4, Rising Dust Storm d8");
    assert_eq!(gm.entry(), entry);
}

#[test]
fn esc_and_a_quick_key_are_not_lost_as_alt() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("r")
        .input(Event::Key(KeyEvent::new(KeyCode::Char('j'), KeyModifiers::ALT)))
        .sees("▸Teo Vance")
        .lacks("Who acts");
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
    gm.press(":fight\n:set hard = 5\n:raise maxi: d8 d8 = 3 1\n").snapshot("crowd");
    assert!(
        gm.screen()
            .lines()
            .filter(|line| line.starts_with('│'))
            .all(|line| line.width() == 80 && line.ends_with(['│', '┤']))
    );
    gm.press("⇥")
        .sees("▸Thug 30")
        .press("2⇥")
        .sees("▸GM's bank")
        .press("\nr")
        .press("thug 27\n")
        .sees("Thug 27 acts against");
}

#[test]
fn every_mode_draws_at_every_small_size_and_in_plain_ascii() {
    for (rules, roll) in [(Firefly, "r13\nsi\n"), (Xx24, "r1D\n")] {
        let (_table, mut gm) = sample(rules);
        for mode in
            ["", roll, "4", "r1", "3", "⎋⎋i", "a", "⎋⎋?", "⎋/", "⎋#", "⎋:s", "⎋nNote", "^p", "^tZ"]
        {
            gm.press(mode);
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
        press(&mut Picker::new(Vec::new()), "\n"),
        Some(Picked::Sample { rules: Firefly, tour: true })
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
    assert_eq!((press(&mut picker, "N\n"), picker.message.is_some()), (None, true));
    assert_eq!(press(&mut picker, "quiet\n"), Some(Picked::New(Name::fixed("quiet"), Xx24)));
}
