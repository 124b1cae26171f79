//! Whatever has just happened is in sight, with no scrolling.

use stakes::table::RuleSet;

use super::{Evening, SMALL_PHONE, TELEVISION};

/// As when Done is tapped twice, and the second tap finds what was under it.
const SECOND_TAP_ON_PAUSE: &str = "addEventListener('close',
    () => setTimeout(() => document.querySelector('.pause').click()), { capture: true, once: true })";

#[test]
fn a_phone_follows_the_moment() {
    let Some(mut evening) = Evening::begin(RuleSet::Firefly) else { return };
    let teo = evening.seat("Teo", SMALL_PHONE);
    evening.commands(&[
        "define teo: Big Swing (as written) Spend 1 PP to step up Fight for the scene.",
        "fight greaves",
        "turn greaves",
    ]);
    teo.shows("Factor Greaves has the turn").sees("Other skills d4").loses("Engines");
    teo.taps(&["Physical", "Fight", "Big Swing"]);
    evening.commands(&["pp teo: 0"]);
    teo.shows("Plot points 0").taps(&["Roll"]).shows("too few; ask the GM").loses("Ready");
    evening.commands(&["pp teo: 3"]);
    teo.shows("●●●").taps(&["Real dice"]).goes_back().loses("Done");
    teo.taps(&["Real dice"]).faces(&[2, 1]).picks("Done").shows("Ready").taps(&["Log"]);

    evening.keys("r2factor physical shoot 8 7\r", "Teo Vance loses");
    teo.shows("Teo Vance loses by 13").shows("Teo stays in").picture("result");
    teo.taps(&["Sheet"]).sees("Fight\nd12").goes_back().shows("Teo Vance loses by 13");
    teo.taps(&["Teo stays in"]).picks("Done").shows_within("#why", "name").picture("refusal");
    evening.commands(&["low", "settle", "set teo: physical, fight = 1 1"]);
    teo.shows("The table has moved on").shows("Teo Vance botches").picture("botch");
    evening.commands(&["settle", "set hard = 7"]);
    teo.loses("Done").shows("Your turn").shows("to beat").shows("8 or more").picture("to-beat");

    evening.commands(&["settle"]);
    teo.loses("to beat")
        .reload_after(SECOND_TAP_ON_PAUSE)
        .taps(&["Physical", "Real dice"])
        .faces(&[9])
        .picks("Done")
        .shows("Ready");
    evening.commands(&["set hard = 7"]);
    teo.taps(&["Roll my 9"]).shows("Teo Vance wins by 2");
    evening.commands(&["settle", "fight end", "fight greaves, lark", "turn greaves"]);
    evening.commands(&["turn marit", "turn wen", "turn sabine"]);
    teo.shows("Sabine Roux has the turn");
    evening.commands(&["turn teo"]);
    assert!(!teo.shows("Your turn").text().contains("Pass the turn"), "Lark is hidden");

    evening.gm.send("?");
    teo.taps(&["Safety"])
        .shows("Torture")
        .picture("safety")
        .picks("Fast-forward")
        .shows("asked to skip ahead");
    evening.gm.wait_for("Fast-forward, please");
    for tab in ["Play", "Sheet", "Scene", "Log", "Notes"] {
        teo.taps(&[tab]).shows("»» Fast-forward").shows("Safety").shows("Pause");
    }
    teo.taps_twice("Pause").shows("Paused").taps(&["Ask to rewind"]).shows("asked to rewind");
    teo.shows("Someone asks to rewind").picture("rewind");
    evening.gm.wait_for("someone asks to rewind");

    evening.gm.send("\x1b");
    evening.gm.wait_for("Teo Vance");
    evening.commands(&["resume", "fight end", "remove teo"]);
    teo.taps(&["Play"]).shows("Your character has left the game").picture("removed");
    teo.reload_after("delete String.prototype.replaceAll").shows("too old");
}

#[test]
fn a_television_shows_all_that_is_on_the_table() {
    let Some(mut evening) = Evening::begin(RuleSet::Xx24) else { return };
    let television = evening.seat("Just watch", TELEVISION);
    let phone = evening.seat("Ines", SMALL_PHONE);
    let prose =
        |sentences| "The cargo was weighed twice and found a little short. ".repeat(sentences);
    let prep = evening.table.folder.path().join("handouts.md");
    let rows = "| Berth | Vessel | Cargo | Consignee | Due |\n|---|---|---|---|---|\n\
        | 4 | Marigold | Water filters, crated | Harbourmaster's office | Tuesday |\n\
        | 9 | Long Patience | Undeclared | Nobody | Overdue |";
    let text = format!(
        "## Handout: Manifest\n\n{}\n\n{rows}\n\nCountersigned.\n\n## Handout: Ledger\n\n{}\n\nThe end.",
        prose(25),
        prose(170)
    );
    std::fs::write(&prep, text).unwrap();
    evening.runs("import", &[prep.to_str().unwrap()]);
    evening.runs("do", &["kill doc", "scene The Quiet Dock"]);
    television
        .shows("(dead)")
        .loses("Persuasion")
        .shows_within(".told", "The Quiet Dock")
        .picture("television-scene");

    evening.runs("do", &["handout manifest"]);
    television.shows("Overdue").shows("Countersigned").picture("television-table");
    phone.taps(&["Handout: Manifest"]).sees("Long Patience").scrolls_to("table").picture("table");
    evening.runs("do", &["risk bastion: shooting, risking injury = 1"]);
    television.shows("Disaster").shows("Countersigned").picture("television-both");

    evening.runs("do", &["handout ledger"]);
    television.reload_after(
        "const every = setInterval; setInterval = (tick) => every(() => \
        { for (let ticks = 0; ticks < 20; ticks++) tick(); }, 20)",
    );
    television.shows("The end").shows("Disaster");

    phone.taps(&["Notes"]).types("Bury me deep").taps(&["Send"]).sees("You\n");
    // Doc is replaced first, so that there is no doubt whose the next newcomer is.
    evening.runs("do", &["settle", "rollup"]);
    phone.taps(&["Play"]).shows("joins the team");
    evening.runs("do", &["kill ines"]);
    phone.shows("Ines Kovac is dead");
    evening.runs("do", &["rollup"]);
    phone.loses("is dead");
    evening.runs("do", &["split \"The Roof\": oru"]);
    phone.shows("elsewhere").loses("is dead").taps(&["Notes"]).shows("Bury me deep");
}
