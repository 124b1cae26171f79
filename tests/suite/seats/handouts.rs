//! Handouts and pictures, which a seat fetches for itself.

use serde_json::Value;
use stakes::{
    campaign::history::Actor,
    table::{Action, RuleSet::Firefly},
};

use super::{Phone, hosting, sample};
use crate::{
    screen::Gm,
    support::{Table, chart, picture_of},
};

fn status(phone: &mut Phone, gm: &mut Gm, extension: &str) -> u16 {
    phone.get(gm, &format!("/picture/{}", picture_of(extension))).status
}

#[test]
fn a_picture_goes_only_to_a_seat_and_only_while_players_may_see_it() {
    let (_table, mut gm) = sample(Firefly);
    let (mut teo, mut television) = (gm.seat("Teo"), gm.seat(""));
    gm.command("page Map: The coast.").command(&format!("picture map: {}", chart("png")));
    assert_eq!(status(&mut teo, &mut gm, "png"), 404);
    gm.command("handout map").choose("show it");
    assert_eq!(teo.view(&mut gm)["table"]["handout"]["picture"], picture_of("png").to_string());
    let sent = television.get(&mut gm, &format!("/picture/{}", picture_of("png")));
    assert!(sent.status == 200 && sent.head.contains("content-type: image/png"), "{}", sent.head);
    for mut other in [Phone::applying(&mut gm, "Wen"), Phone::default()] {
        assert_eq!(status(&mut other, &mut gm, "png"), 401);
    }
    assert_eq!(teo.get(&mut gm, "/picture/../campaign.ron").status, 404);
    for (command, expected) in
        [("handout", 200), ("hide map", 404), ("undo", 200), ("picture map", 404)]
    {
        gm.command(command);
        assert_eq!(status(&mut teo, &mut gm, "png"), expected, "after {command}");
    }
    gm.command("scene The Loft").command(&format!("picture loft: {}", chart("gif")));
    assert_eq!(status(&mut teo, &mut gm, "gif"), 404);
    gm.command("jot reveal picture").choose("show it");
    assert_eq!(status(&mut teo, &mut gm, "gif"), 200);
    assert!(!teo.heard.contains("chart") && !teo.heard.contains("PRIVATE"));
}

#[test]
fn the_picture_of_a_private_handout_goes_to_that_player_alone() {
    let (_table, mut gm) = sample(Firefly);
    let (mut teo, mut wen) = (gm.seat("Teo"), gm.seat("Wen"));
    gm.command("page Map: %% no words %%").command(&format!("picture map: {}", chart("png")));
    gm.press('S').click("Teo Vance, code").choose("hand out").choose("Map").choose("show it");
    assert_eq!(teo.view(&mut gm)["seat"]["notes"][0]["picture"], picture_of("png").to_string());
    assert_eq!([&mut teo, &mut wen].map(|phone| status(phone, &mut gm, "png")), [200, 404]);
}

#[test]
fn a_view_has_only_the_titles_of_earlier_handouts() {
    let table = Table::sample(Firefly);
    let text = "The tide tables for the northern reach. ".repeat(75);
    let page = |number| format!("## Handout: Letter {number}\n\nNumber {number}. {text}\n\n");
    let prep = table.scratch.path().join("letters.md");
    std::fs::write(&prep, (1..=200).map(page).collect::<String>()).unwrap();
    assert!(table.stakes("import", &[prep.to_str().unwrap()]).status.success());
    let mut session = table.open();
    let letters = session.campaign().pages.iter().filter(|page| page.title.starts_with("Letter"));
    let all = letters.map(|page| Action::Handout(Some(page.id))).collect();
    session.submit(Action::All(all).into(), Actor::Gm).unwrap();
    drop(session);

    let mut gm = hosting(&table);
    let mut teo = gm.seat("Teo");
    let view = teo.view(&mut gm);
    assert!(view.to_string().len() < 40_000, "{} bytes", view.to_string().len());
    assert_eq!(view["table"]["handout"]["title"], "Letter 200");
    let first = &view["table"]["handouts"][198];
    assert_eq!(first[1], "Letter 1");
    let path = format!("/handout/{}", first[0].as_str().unwrap());
    let words = |handout: Value| handout["blocks"][0]["text"].to_string();
    assert!(words(teo.get(&mut gm, &path).body).contains("Number 1. The tide"));
    assert_eq!(Phone::default().get(&mut gm, &path).status, 401);
    gm.command("hide Letter 1");
    assert_eq!(teo.get(&mut gm, &path).status, 404);
}
