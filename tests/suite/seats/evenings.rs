//! Four phones and a television in a real browser, beside the real GM's screen.

mod moments;
mod pictures;

use stakes::table::RuleSet;

use super::browser::{Browser, Tab};
use crate::{pty::Pty, support::Table};

const PHONE: (u16, u16) = (360, 700);
const SMALL_PHONE: (u16, u16) = (360, 560);
const TELEVISION: (u16, u16) = (1280, 720);

/// Fails any request that could be cached, and answers a move as a GM's full disk would.
const UNCACHED_AND_UNSAVED: &str = "((real) => window.fetch = async (path, options) => {
    if (options.cache !== 'no-store') throw new Error('cached');
    const response = await real(path, options);
    if (!options.body?.includes('Rope')) return response;
    return Response.json({ id: (await response.json()).id, unsaved: 'NOT SAVED' });
})(window.fetch.bind(window))";

struct Evening {
    table: Table,
    gm: Pty,
    socket: String,
    browser: Browser,
}

impl Evening {
    fn begin(rules: RuleSet) -> Option<Self> {
        let browser = Browser::start(&format!("seats play {}", rules.title()))?;
        let table = Table::sample(rules);
        // An entry from just now, so that the screen does not open with "Previously".
        table.stakes("do", &["ban Harm to animals", "veil Torture"]);
        let mut gm = play(&table, "127.0.0.1:0");
        let screen = gm.screen().contents();
        let socket = screen.split("http://").nth(1)?.split_whitespace().next()?.to_owned();
        Some(Self { table, gm, socket, browser })
    }

    fn seat(&mut self, name: &str, size: (u16, u16)) -> Tab {
        let tab = self.browser.open(&format!("http://{}", self.socket), size);
        tab.sees("Who do you play?").picture(&format!("lobby-{}", size.0)).taps(&[name]);
        tab.sees("Tell the GM").picture(&format!("code-{}", size.0));
        let code: String = tab.text().matches(char::is_numeric).collect();
        self.gm.wait_for(&format!("asks to join, code {code}"));
        self.keys("S\r", "taken at");
        self.back_out("Close the seats");
        tab.sees("Pause");
        tab
    }

    #[track_caller]
    fn keys(&mut self, keys: &str, shows: &str) {
        self.gm.send(keys);
        self.gm.wait_for(shows);
    }

    fn commands(&mut self, commands: &[&str]) {
        commands.iter().for_each(|command| self.gm.send(&format!(":{command}\r")));
    }

    /// As from another terminal.
    #[track_caller]
    fn runs(&self, verb: &str, args: &[&str]) {
        let output = self.table.stakes(verb, args);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    /// An Esc that is followed at once by another key reads as Alt.
    #[track_caller]
    fn back_out(&mut self, of: &str) {
        self.gm.wait_for(of);
        self.gm.send("\x1b");
        self.gm.wait_until("it closed", |screen| !screen.contents().contains(of));
    }

    fn restart(&mut self, tabs: &[&Tab]) {
        self.gm.send("q");
        assert!(self.gm.wait_for_exit().success());
        tabs.iter().for_each(|tab| _ = tab.sees("Offline"));
        tabs[0].picture("offline");
        self.gm = play(&self.table, &self.socket);
        tabs.iter().for_each(|tab| _ = tab.loses("Offline"));
    }

    fn log(&self) -> String {
        String::from_utf8(self.table.stakes("log", &["--players"]).stdout).unwrap()
    }
}

fn play(table: &Table, socket: &str) -> Pty {
    let mut command = table.binary();
    command.arg("play").arg(table.folder.path()).args(["--seats", socket, "--seed", "3"]);
    let mut gm = Pty::spawn(&command, 80, 24);
    gm.wait_for(" (S");
    gm.wait_for("? help");
    gm
}

#[test]
fn four_seats_play_a_fight_in_firefly() {
    let Some(mut evening) = Evening::begin(RuleSet::Firefly) else { return };
    let [marit, teo, wen, sabine] =
        ["Marit", "Teo", "Wen", "Sabine"].map(|it| evening.seat(it, PHONE));
    let television = evening.seat("Just watch", TELEVISION);
    television.picture("television-at-rest");
    marit.picture("play").taps(&["Sheet"]).sees("Attributes").picture("sheet");
    evening.commands(&["page Bill of Lading: Twelve **filters**, paid in full.", "handout bill"]);
    evening.gm.send("y");
    television.sees("Twelve filters").picture("television-handout");
    evening.commands(&["handout"]);
    marit.taps(&["Scene"]).sees("Handouts").taps(&["Bill of Lading"]).sees("Twelve filters");
    marit.picture("scene").taps(&["Play"]);
    evening.commands(&[
        "pp teo: 4",
        "grant teo: d8",
        "complication wen: Dazed",
        "fight greaves",
        "turn teo",
    ]);

    teo.shows("Your turn").taps(&["Physical", "Fight", "Pit Hammer"]);
    sabine.taps(&["Lend Teo"]).picks("Trick");
    sabine.shows("You help Teo with Trick d10").shows("complication may be yours").picture("loan");
    teo.sees("Trick from Sabine d10").picture("pool");
    evening.commands(&["set greaves: d12, d12, d6 = 12 11 1"]);
    teo.shows("24 or more")
        .taps(&["Real dice"])
        .faces(&[6, 5, 4, 2])
        .picture("faces")
        .picks("Done");
    teo.sees("Teo keeps").picture("roll").portrait();
    television.sees("Teo stays in").picture("television-roll");
    wen.taps(&["Buy an opportunity"]).picks("Dazed");
    teo.taps(&["Teo keeps", "Teo rolls hero"]).picks("d8").faces(&[3]).picks("Done");
    teo.sees("hero d8").loses("Teo rolls hero").reload();
    teo.taps(&["Teo stays in"]).types("Cracked Rib").picture("question").picks("Done");
    teo.sees("Cracked Rib d12").taps(&["Pass the turn"]).picks("Wen");

    wen.shows("Your turn").taps(&["Mental", "Fly"]);
    evening.gm.wait_for("Mental d10, Fly d12");
    evening.keys("r3hard\r", "aise the stakes");
    assert!(!marit.sees("raises the stakes").text().contains("to beat"), "they are Wen's");
    wen.shows("to beat").taps(&["Roll"]).loses("Put down");
    wen.taps(&["Pass the turn"]).picks("Factor").shows("Greaves has the turn");

    sabine.sleep(true);
    evening.restart(&[&marit, &teo, &wen, &television]);
    marit
        .taps(&["Pick up dice", "Physical", "Shoot", "Real dice"])
        .faces(&[6, 8])
        .picks("Done")
        .sees("Ready");
    evening.gm.wait_for("Marit is ready");
    evening.keys("r1factor physical shoot 5\r", "Factor Greaves would be Taken");
    evening.gm.send("\r");
    sabine.sleep(false).sees("Taken Out");
    sabine.taps(&["Make an asset"]).types("<b>His Ledger</b>").picks("Done");
    marit.taps(&["Log"]).sees("<b>His Ledger</b>").picture("log");

    sabine.taps(&["Notes"]).types("I keep a page back").taps(&["Send"]).sees("You\n");
    evening.gm.wait_for("A note from Sabine");
    evening.keys("S\r", "I keep a page back");
    evening.gm.send("nIt has your name on it\r");
    sabine.sees("It has your name on it").picture("notes");
    wen.taps(&["Pause"]);
    television.sees("Paused");
    teo.sees("Paused").picture("paused").taps(&["Ask to rewind"]);
    evening.gm.wait_for("someone asks to rewind");
    assert_eq!(evening.log().matches("rolls real dice").count(), 3, "{}", evening.log());
}

#[test]
fn four_seats_play_a_job_in_2400() {
    let Some(mut evening) = Evening::begin(RuleSet::Xx24) else { return };
    let [ines, bastion, oru, doc] =
        ["Ines", "Bastion", "Oru", "Doc"].map(|it| evening.seat(it, PHONE));
    let television = evening.seat("Just watch", TELEVISION);
    bastion.taps(&["Sheet"]).sees("Vest").picture("2400-sheet").taps(&["Play", "Shooting"]);
    oru.taps(&["Lend Bastion"]).picks("unskilled");
    doc.taps(&["Lend Bastion"]).picks("Persuasion").shows("You help Bastion with Persuasion");
    bastion.sees("from Oru").picture("2400-pool");
    evening.keys("r2death\r", "back out");
    doc.shows("You share the risk: risking death").picture("2400-loan").taps(&["Take it back"]);
    bastion.loses("from Doc").shows("dies").picture("2400-risk").taps(&["Real dice"]);
    bastion.shows("unskilled from Oru").faces(&[2, 1]).picks("Done");
    television.sees("Disaster").picture("2400-television");
    bastion
        .sees("Disaster")
        .sees("would die")
        .reload()
        .taps(&["Break an item"])
        .sees("What breaks")
        .picture("2400-break")
        .picks("Vest");
    oru.taps(&["Break an item"]).picks("Rifle").loses("would die");
    bastion.loses("would die");
    evening.gm.send("\r");
    bastion.loses("Disaster").sees("Shaken");

    doc.taps(&["unskilled d6"]);
    evening.gm.wait_for("Doc picks up");
    evening.keys("r4serious injury\r", "back out");
    doc.taps(&["Back out"]).loses("would roll");
    evening.restart(&[&ines, &bastion, &oru, &doc]);
    ines.taps(&["Hacking", "Signal tracer"]);
    evening.gm.wait_for("Signal tracer d6");
    evening.keys("r1no harm\r", "back out");
    ines.taps(&["Roll"]).loses("would roll");
    evening.commands(&["settle", "advance"]);
    evening.back_out("Leave it unpaid");
    ines.taps(&["Advance"]).types("Juggling").picks("Done").shows("improves Juggling to d8");
    oru.taps(&["Advance"]).shows("d6 → d8").picture("2400-advance").types("elec").picks("Done");
    oru.picks("Electronics").shows("improves Electronics to d8");
    doc.taps(&["Safety", "Fast-forward"]);
    television.sees("»»");
    evening.keys("Sd", "4 seats taken");
    ines.sees("Who do you play?");
}

#[test]
fn a_bad_connection_or_a_double_tap_loses_and_doubles_nothing() {
    let Some(mut evening) = Evening::begin(RuleSet::Firefly) else { return };
    let teo = evening.seat("Teo", PHONE);
    evening.commands(&["episode Two", "episode Three"]);
    teo.sees("Three");
    let before = evening.log();
    teo.double_taps("Advance").sees("2 episodes to spend on").sees("Physical d10 → d12 · Social");
    teo.picture("advance").picks("Back");
    assert_eq!(evening.log(), before);

    teo.reload_after(UNCACHED_AND_UNSAVED).taps(&["Make an asset"]).types("Rope").picks("Done");
    teo.shows("NOT SAVED");

    teo.taps(&["Notes"]).types("Half a").reload().has_typed("Half a");
    teo.loses_a_reply().taps(&["Send", "Send"]).types("More").sees("You\n").loses("Sending");
    assert_eq!(teo.has_typed("More").text().matches("Half a").count(), 1);

    evening.gm.send("\x03");
    assert!(evening.gm.wait_for_exit().success());
    teo.taps(&["Send", "Safety", "Fast-forward"]).sees("has not heard yet");
    evening.gm = play(&evening.table, &evening.socket);
    evening.gm.wait_for("Fast-forward, please");
    teo.sees("asked to skip ahead").taps(&["Notes"]).loses("Sending").sees("More").sees("»»");
}
