//! On both screens a roll is one line of the log, while the full log lists every event.

use stakes::{
    campaign::view::{
        Audience::{self, Gm, Players},
        LogLine, Tone,
    },
    session::Session,
    table::{Name, RuleSet},
};

use crate::support::Table;

const CREW: &str = "pc Ada Quill
    add ada: Social d10, Physical d6, Influence d8, Fly d8, distinction Ferry Pilot
    define ada: Second Wind (cost 1, reroll die)
    pc Bo
    add bo: Mental d8, Treat d8
    npc Warden Pell
    add pell: Social d8, Influence d8
    reveal pell
    minor Sniper
    add sniper: Crack Shot d8
    pp ada: 5
    pp gm: 5
    scene Start";

const TEAM: &str = "pc Pax
    add pax: Hacking d10, item Vest, item Comm
    pc Oru
    add oru: Shooting d8
    npc Scrap Hound
    add hound: defence Plating
    reveal hound
    npc Lurker
    add lurker: risk Acid Spit
    scene Start";

fn play(rules: RuleSet, script: &str) -> (Table, Session) {
    let setting = if rules == RuleSet::Firefly { CREW } else { TEAM };
    let table = Table::from_script(Name::fixed("Test"), rules, "");
    let session =
        table.run(&setting.lines().chain(script.lines()).map(str::trim).collect::<Vec<_>>());
    (table, session)
}

/// The screen's log since the setting.
fn since_start(session: &Session, audience: Audience) -> Vec<LogLine> {
    let log = session.view(audience).log.into_iter();
    log.skip_while(|line| line.tone != Tone::Scene).skip(1).collect()
}

fn lines(rules: RuleSet, audience: Audience, script: &str) -> Vec<String> {
    since_start(&play(rules, script).1, audience).into_iter().map(|line| line.text).collect()
}

#[track_caller]
fn both_read(rules: RuleSet, script: &str, expected: &[&str]) {
    for audience in [Gm, Players] {
        assert_eq!(lines(rules, audience, script), expected, "{audience:?}");
    }
}

#[track_caller]
fn firefly(script: &str, expected: &[&str]) {
    both_read(RuleSet::Firefly, script, expected);
}

#[track_caller]
fn xx24(script: &str, expected: &[&str]) {
    both_read(RuleSet::Xx24, script, expected);
}

#[test]
fn a_contest_is_one_line_at_every_step() {
    let steps = [
        ("set pell: social, influence = 7 5", "Pell sets the stakes at 12 with Influence"),
        ("high", "Pell sets the stakes at 12 with Influence, high stakes"),
        (
            "raise ada: social, influence, ferry pilot, d6 = 6 5 4 1",
            "Ada loses to Pell with Influence, 11 to 12, high stakes",
        ),
        ("keep ada", "Ada beats Pell with Influence, 15 to 12, high stakes"),
        (
            "jinx ada: In Debt",
            "Ada beats Pell with Influence, 15 to 12, high stakes; takes In Debt d6",
        ),
        (
            "settle",
            "Ada beats Pell with Influence, 15 to 12, high stakes; takes In Debt d6; \
             Pell is Taken Out",
        ),
    ];
    for (done, (_, line)) in steps.iter().enumerate() {
        let script: Vec<&str> = steps[..=done].iter().map(|step| step.0).collect();
        firefly(&script.join("\n"), &[line]);
    }
}

#[test]
fn a_roll_that_the_next_one_settles_keeps_its_place_and_its_own_outcome() {
    firefly(
        "set d8, d6 = 3 2
        raise ada: social, fly = 9 8
        note The gate swings open.
        set ada: fly, ferry pilot d4 = 4 3",
        &[
            "Ada succeeds with Fly, 17 to 5, extraordinary; banks a hero d8",
            "The gate swings open.",
            "Ada sets the stakes at 7 with Fly",
        ],
    );
}

#[test]
fn what_the_gm_does_in_mid_roll_keeps_its_own_line() {
    firefly(
        "set d8, d6 = 5 4
        note Rain.
        pp ada: +1
        complication bo: Soaked
        raise ada: physical, fly = 3 4
        settle",
        &[
            "Rain.",
            "Ada Quill gains 1 point, and has 6",
            "Bo has the complication Soaked d6",
            "Ada fails with Fly, 7 to 9",
        ],
    );
}

#[test]
fn an_undo_in_mid_roll_leaves_the_line_as_it_was() {
    let undone = "set d8, d6 = 5 4\nraise ada: physical, fly = 3 4\nundo";
    assert_eq!(lines(RuleSet::Firefly, Gm, undone), ["The GM sets the stakes at 9"]);
    assert_eq!(
        lines(RuleSet::Firefly, Players, &format!("{undone}\nraise bo: mental, treat = 6 5")),
        ["A roll was taken back", "Bo succeeds with Treat, 11 to 9"]
    );
}

#[test]
fn recoveries_botches_corrections_and_dropped_stakes_say_so() {
    firefly(
        "complication ada: Cut d8
        recover ada: cut = 2 3
        raise bo: mental, treat = 4 3
        set d8 = 3
        settle
        set d6 = 2
        raise ada: fly = 5
        retype ada = 1",
        &[
            "Ada Quill has the complication Cut d8",
            "Bo succeeds with Treat, 7 to 5, for Ada to recover from Cut; Ada is rid of Cut",
            "The GM sets the stakes at 3, and nobody raises",
            "Ada fails with Fly, 0 to 2, a botch, corrected",
        ],
    );
}

#[test]
fn a_hidden_opponent_is_nameless_in_the_players_line() {
    let script = "set ada: fly = 7\nraise sniper: crack shot = 3\nhigh\nstay sniper: Spotted";
    let line = |audience| lines(RuleSet::Firefly, audience, script).concat();
    assert_eq!(
        line(Gm),
        "Sniper loses to Ada with Crack Shot, 3 to 7, high stakes; stays in with Spotted d8"
    );
    assert_eq!(
        line(Players),
        "Someone loses to Ada, 3 to 7, high stakes; stays in with a complication"
    );
    let script = "risk pax: against lurker, risking Acid Spit = 6";
    let line = |audience| lines(RuleSet::Xx24, audience, script).concat();
    assert_eq!(line(Gm), "Pax takes a risk (Acid Spit) against Lurker: 6, success");
    assert_eq!(line(Players), "Pax risks something unseen against Someone: 6, success");
}

#[test]
fn a_risk_is_one_line_with_what_was_at_stake() {
    let warning = "warn pax: hacking, risking death, against hound";
    xx24(warning, &["Pax would risk death against Hound with Hacking"]);
    xx24(
        &format!("{warning}\nwithdraw"),
        &["Pax backs out of risking death against Hound with Hacking"],
    );
    xx24(
        &format!("{warning}\ngo = 2\nbreak pax: vest\nsettle"),
        &["Pax risks death against Hound with Hacking: 2, disaster; breaks Vest; is Shaken"],
    );
    xx24(
        "risk oru: shooting, hacking from pax, risking death = 1 2\nspare pax\nsettle",
        &["Oru risks death with Shooting and help from Pax: 2, disaster; Pax is spared; Oru dies"],
    );
    xx24(
        "risk oru: shooting, against hound = 7\nout hound\nsettle",
        &["Oru takes a risk against Hound with Shooting: 7, success; Hound is out of action"],
    );
}

#[test]
fn stakes_that_are_a_clause_are_set_apart() {
    let warning = "warn pax: hacking, risking the alarm goes off";
    xx24(warning, &["Pax would take a risk (the alarm goes off) with Hacking"]);
    xx24(
        &format!("{warning}\ngo = 3"),
        &["Pax takes a risk (the alarm goes off) with Hacking: 3, setback"],
    );
}

#[test]
fn a_roll_in_a_fight_is_at_high_stakes_unless_the_gm_says_not() {
    let roll = "fight pell\nset pell: social = 7\nraise ada: physical = 5";
    let last = |script: &str| lines(RuleSet::Firefly, Players, script).pop().unwrap();
    assert_eq!(last(roll), "Ada loses to Pell, 5 to 7, high stakes");
    assert_eq!(last(&format!("{roll}\nlow")), "Ada loses to Pell, 5 to 7");
}

#[test]
fn a_break_that_was_taken_back_is_not_told() {
    let broken = "risk pax: risking death = 2\nbreak pax: vest";
    xx24(&format!("{broken}\nretype = 6"), &["Pax risks death: 6, success, corrected"]);
    xx24(&format!("{broken}\nspare pax"), &["Pax risks death: 2, disaster; is spared"]);
    xx24("wreck pax: vest", &["Pax's Vest breaks"]);
    xx24(
        "risk pax: risking death = 6\nwreck pax: vest\nwreck pax: comm",
        &["Pax risks death: 6, success; breaks Vest; breaks Comm"],
    );
}

#[test]
fn a_mob_comes_and_goes_in_one_line() {
    firefly(
        "extra Hand d6 x3\nextra Cook d4",
        &["Hand ×3 joins the cast as an extra", "Cook joins the cast as an extra"],
    );
    let prepared = "plan Yard\nprep yard: extra Hand d6 x3\nstart yard";
    assert_eq!(
        lines(RuleSet::Firefly, Players, prepared).last().unwrap(),
        "Hand ×3 comes on stage"
    );
}

#[test]
fn a_rewind_to_a_roll_keeps_that_roll_and_nothing_later() {
    let roll = "risk pax: risking being seen = 6";
    for (later, is_open) in [("settle\nnote Later.", false), ("risk oru = 5", true)] {
        let (table, session) = play(RuleSet::Xx24, &format!("{roll}\n{later}"));
        let line = since_start(&session, Gm).remove(0);
        drop(session);
        let session = table.run(&[&format!("rewind {}", line.entry)]);
        assert_eq!(session.view(Gm).roll.is_some(), is_open);
        let log = since_start(&session, Gm).into_iter().map(|it| it.text);
        assert_eq!(log.collect::<Vec<_>>(), [&line.text, "The story is rewound"]);
    }
}

#[test]
fn the_full_log_still_lists_every_event() {
    let (table, _) = play(RuleSet::Xx24, "risk pax: risking being seen = 6\nsettle");
    let log = String::from_utf8(table.stakes("log", &[]).stdout).unwrap();
    for line in
        ["Pax is risking being seen", "Pax rolls 6: success", "Pax's roll ends in a success"]
    {
        assert!(log.contains(line), "{log}");
    }
}

#[test]
fn nobody_is_said_to_act_with_the_other_sides_complication() {
    let script = "complication pell: Drunk d8
        set pell: social, influence = 3 3
        raise ada: social, drunk from pell = 4 4";
    let told = lines(RuleSet::Firefly, Players, script);
    assert_eq!(told.last().unwrap(), "Ada beats Pell, 8 to 6");
}
