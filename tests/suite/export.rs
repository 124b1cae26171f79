//! The recap, the page and the rolls.

use jiff::tz::TimeZone;
use stakes::{
    campaign::view::Audience::{self, Gm, Players},
    exchange::export::{Error, Format, Scope, Source},
    session::Session,
    table::RuleSet::{Firefly, Xx24},
};

use crate::support::Table;

const FORMATS: [Format; 4] = [Format::Markdown, Format::Html, Format::Csv, Format::Sheets];
const DAY: i64 = 24 * 60 * 60;

fn try_export(
    session: &Session,
    format: Format,
    audience: Audience,
    scope: Scope,
) -> Result<String, Error> {
    let (archive, mut out) = (session.archive(), Vec::new());
    Source::new(&archive.campaign, audience, TimeZone::UTC).write(
        &mut out,
        format,
        scope,
        archive.timeline(),
    )?;
    Ok(String::from_utf8(out).unwrap().trim_start_matches('\u{FEFF}').to_owned())
}

pub fn export(session: &Session, format: Format, audience: Audience) -> String {
    try_export(session, format, audience, Scope::Campaign).unwrap()
}

/// Every format, one after another.
pub fn all(session: &Session, audience: Audience) -> String {
    let (archive, vault) = (session.archive(), tempfile::tempdir().unwrap());
    let source = Source::new(&archive.campaign, audience, TimeZone::UTC);
    source.write_vault(vault.path(), archive.timeline()).unwrap();
    let previously = format!("{:?}", source.previously(archive.timeline()));
    let others = previously + &crate::recap::all_text(vault.path());
    FORMATS.map(|format| export(session, format, audience)).concat() + &others
}

fn play(table: &Table, script: &str) -> Session {
    table.run(&script.lines().map(str::trim).collect::<Vec<_>>())
}

fn story_and_rolls(session: &Session) -> String {
    export(session, Format::Markdown, Players) + "\n" + &export(session, Format::Csv, Players)
}

#[test]
fn a_firefly_game_reads_as_a_story() {
    let table = Table::empty(Firefly);
    let session = play(
        &table,
        "pc Ada
        player ada: Mo
        add ada: Social d10, Physical d6, Influence d8, Fly d8, distinction Ferry Pilot
        define ada: Old Favour (on ferry, asset A Friend Inside d8, lasts scene)
        npc Warden Pell
        add pell: Social d8, Influence d8
        reveal pell
        minor Sniper
        add sniper: Crack Shot d8
        alias sniper: The Watcher
        episode Short Wieght
        retitle episode: Short Weight
        pp ada: 5
        scene The Gate
        trait Driving Rain d6
        clock Curfew: 2
        note The warden will not open the gate.
        set pell: social, influence = 7 5
        trigger ada: old favour
        raise ada: social, influence, ferry pilot, d6 = 6 5 4 1
        keep ada
        jinx ada: Promised Too Much
        settle
        set ada: physical = 3
        raise sniper: crack shot = 7
        high
        stay ada: Grazed Arm
        settle
        tick curfew: 2
        scene Lifting Off
        set hard, d6 = 4 3
        raise ada: physical, fly = 2 2
        retype ada = 2 3
        grant ada: d8
        hero ada: d8 = 8
        settle
        note This never happened.
        undo
        roll 2d6 = 3 4
        episode Long Way Round
        scene Sick Bay
        recover ada: grazed = 2 3
        raise ada: physical, treat = total 9
        settle
        set d6 = 2
        raise ada: fly = 1
        settle
        clock Fuel: 4",
    );
    insta::assert_snapshot!(story_and_rolls(&session));
}

#[test]
fn a_2400_game_reads_as_a_story() {
    let table = Table::empty(Xx24);
    let session = play(
        &table,
        "pc Pax
        add pax: Hacking d10, item Vest, item Stims (supply)
        pc Oru
        add oru: Shooting d8
        npc Scrap Hound
        add hound: defence Plating
        reveal hound
        episode Dead Relay
        scene The Spine
        goal Restart the relay
        risk pax: hacking, shooting from oru, risking injury = 2 3
        settle
        risk pax: risking death, against hound = 1
        break pax: vest
        settle
        warn oru: risking being seen
        withdraw
        risk oru: shooting, against hound = 2
        retype = 7
        break hound: plating
        settle
        risk oru: risking serious injury = 2
        settle
        supply pax: stims = 3
        luck = 1",
    );
    insta::assert_snapshot!(story_and_rolls(&session));
}

#[test]
fn no_secret_reaches_the_players() {
    let shared = "pc Ada
        about ada: ZEBRAa
        npc ZEBRAb
        npc Pell
        about pell: ZEBRAc
        episode One
        scene Two
        secret note ZEBRAd
        secret clock ZEBRAe: 4
        secret clock ZEBRAf: 1
        tick zebraf
        table ZEBRAg: ZEBRAh, ZEBRAh too
        secret draw zebrag
        next ZEBRAi
        reveal pell";
    let firefly = "add zebrab: distinction ZEBRAj, Mental d8
        add pell: signature ZEBRAk, Mental d8
        define pell: ZEBRAl (asset ZEBRAm d8, lasts scene) ZEBRAn
        trigger pell: zebral
        secret trait ZEBRAo d8
        pp gm: 5
        fight zebrab
        set ada: fly = 4
        raise zebrab: zebraj, zebrao = 2 1
        stay zebrab: ZEBRAp
        settle
        set zebrab: mental, zebraj = 8 8
        raise ada: fly, zebrap from zebrab = 2 2
        low
        settle";
    let xx24 = "add pell: defence ZEBRAj, behaviour ZEBRAk, item ZEBRAl (supply), risk ZEBRAm
        add zebrab: quirk ZEBRAn, defence ZEBRAo
        hindrance zebrab: ZEBRAp
        supply pell: zebral = 1
        risk ada: against pell = 6
        break pell: zebraj
        risk ada: against zebrab = 6
        break zebrab: zebrao
        settle";
    let taken_back = "plan YAK1\nscene YAK2\nnote YAK3\nrewind 3\nnote YAK4\nundo";
    for (rules, own) in [(Firefly, firefly), (Xx24, xx24)] {
        let table = Table::empty(rules);
        play(&table, shared);
        let session = play(&table, own);
        let (public, private) = (all(&session, Players), all(&session, Gm));
        assert!(public.contains("Ada") && !public.contains("ZEBRA"), "{public}");
        ('a'..='p').for_each(|mark| {
            assert!(private.contains(&format!("ZEBRA{mark}")), "{mark}: {private}")
        });
        let session = play(&table, taken_back);
        assert!(!all(&session, Gm).contains("YAK"));
    }
}

#[test]
fn the_recap_keeps_back_a_hidden_opponents_risk_and_a_break_that_was_undone() {
    let table = Table::empty(Xx24);
    let session = play(
        &table,
        "pc Pax
        add pax: item Vest
        npc Lurker
        add lurker: risk Acid Spit
        risk pax: risking Acid Spit = 1
        break pax: vest
        retype = 6
        settle",
    );
    let told = |audience| export(&session, Format::Markdown, audience);
    assert!(told(Gm).ends_with("- Pax takes a chance, and succeeds (the risk: Acid Spit).\n"));
    assert!(
        told(Players).ends_with("- Pax takes a chance, risking something unseen, and succeeds.\n")
    );
}

#[test]
fn peoples_text_stays_text() {
    let table = Table::empty(Firefly);
    let session = play(
        &table,
        "pc =HYPERLINK<i>
        episode <img src=x>
        scene -2+3;@SUM
        note # <script>x</script> [a](http://b.io) ![[c]] @everyone <@1> www.d.org ||e|| %%f%% &lt;
        note 1. not a list
        set \"=HYPERLINK<i>\": fly = 3",
    );
    let markdown = export(&session, Format::Markdown, Players);
    let escaped = concat!(
        r"\# \<~script\>x\<~/script\> \[a\](http:~//b.~io) !\[\[c\]\] ",
        r"@~everyone \<~@~1\> www.~d.~org \|\|e\|\| \%\%f\%\% \&lt;"
    );
    assert!(markdown.contains(&escaped.replace('~', "\u{200B}")), "{markdown}");
    assert!(markdown.contains("\n1\\. not a list\n"));

    let page = export(&session, Format::Html, Players);
    assert!(
        page.contains("&lt;script&gt;x&lt;/script&gt;")
            && page.contains("<h2>=HYPERLINK&lt;i&gt;</h2>")
    );
    ["<script", "<img", "<i>", "href", "url("]
        .iter()
        .for_each(|live| assert!(!page.contains(live), "{live}"));

    assert!(export(&session, Format::Csv, Players).contains(",'-2+3;'@SUM,'=HYPERLINK<i>,set,"));
}

#[test]
fn a_scope_takes_one_episode_or_one_sitting() {
    let table = Table::empty(Firefly);
    play(
        &table,
        "note prologue\nepisode First\nscene Dock\nnote early\nepisode Second\nscene Bar\nnote \
         middle",
    );
    table.wait(7 * DAY);
    play(&table, "note late\nscene Street\nroll d6 = 5");
    table.wait(DAY);
    let session = play(&table, "npc Pell\npc Ada\nsecret note plotting");
    let words = [
        "prologue", "First", "Dock", "early", "Second", "Bar", "middle", "late", "Street",
        "plotting",
    ];
    let told = |audience, scope| {
        let recap = try_export(&session, Format::Markdown, audience, scope).unwrap();
        words.into_iter().filter(|word| recap.contains(word)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(told(Gm, Scope::Campaign), words.join(" "));
    assert_eq!(told(Players, Scope::Episode(1)), "First Dock early");
    assert_eq!(told(Players, Scope::Episode(2)), "Second Bar middle late Street");
    assert_eq!(told(Players, Scope::LastSitting), "Second Bar late Street");
    let rolls =
        |scope| try_export(&session, Format::Csv, Players, scope).unwrap().lines().count() - 1;
    assert_eq!([Scope::Episode(1), Scope::LastSitting].map(rolls), [0, 1]);
    let refused = try_export(&session, Format::Markdown, Players, Scope::Episode(3)).unwrap_err();
    assert_eq!(refused.to_string(), "there is no episode 3; the first is 1 and the latest is 2");
}

#[test]
fn a_sample_opens_with_its_one_scene() {
    let recap = export(&Table::sample(Firefly).open(), Format::Markdown, Players);
    let marks: Vec<&str> = recap
        .lines()
        .filter_map(|line| line.split(' ').next())
        .filter(|it| it.starts_with('#'))
        .collect();
    assert_eq!(marks, ["#", "##", "###", "##"], "{recap}");
}

#[test]
fn the_command_is_fit_for_players_unless_told() {
    let table = Table::empty(Xx24);
    play(&table, "note open\nsecret note ZEBRA");
    let printed = |args: &[&str]| String::from_utf8(table.stakes("export", args).stdout).unwrap();
    assert!(printed(&["--format", "md"]).ends_with("\nopen\n"));
    assert!(printed(&["--format", "html", "--gm", "--last-sitting"]).contains("ZEBRA"));
    assert_eq!(table.stakes("export", &["--episode", "1"]).status.code(), Some(1));
    assert_eq!(
        table.stakes("export", &["--episode", "1", "--last-sitting"]).status.code(),
        Some(2)
    );
}
