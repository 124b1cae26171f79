//! The recap as a story: what it opens with, what it keeps, and the notes for Obsidian.

use std::{fs, path::Path};

use jiff::tz::TimeZone;
use stakes::{
    campaign::view::Audience::{Gm, Players},
    exchange::export::{Format, Source},
    session::Session,
    table::RuleSet::Xx24,
};

use crate::{export::export, support::Table};

const WEEK: i64 = 7 * 24 * 60 * 60;

const FIRST: &str = "pc Pax
    add pax: Hacking d10
    pc Oru
    credits pax: 9
    buy pax: Rope
    job = 6
    npc Warden Ilse
    npc Lurker
    page Shift Roster: Nobody is on nights. %%[[Lurker]] ate them.%%
    page Relay Nine: A mast on a dead moon, kept by [[warden ilse]].
    plan The Spine
    prep spine: aloud Frost furs the ladder. Something has climbed it lately.
    prep spine: clue The rungs are worn from above
    prep spine: clue The warden has a twin
    episode Dead Relay
    start spine
    reveal ilse
    risk pax: hacking, against ilse, risking the alarm goes off = 2
    found rungs
    handout roster
    split Cellar: oru
    risk oru: risking death = 3
    settle
    relabel oru: maimed, Maimed: two fingers gone
    cut
    cut
    cut
    risk pax: risking injury = 1
    settle
    note The lights go out.";

const SECOND: &str = "pc Vey
    player vey: Sam
    add vey: Medicine d8
    scene Sick Bay
    risk vey: medicine, risking the patient dies = 6
    risk pax: against ilse = 5
    settle";

fn play(table: &Table, script: &str) -> Session {
    table.run(&script.lines().map(str::trim).collect::<Vec<_>>())
}

fn two_evenings() -> (Table, Session) {
    let table = Table::empty(Xx24);
    play(&table, FIRST);
    table.wait(WEEK);
    let session = play(&table, SECOND);
    (table, session)
}

#[test]
fn two_evenings_read_as_one_story() {
    let (_table, session) = two_evenings();
    insta::assert_snapshot!(export(&session, Format::Markdown, Players));
}

#[test]
fn a_reopened_roll_is_told_where_it_was_played() {
    let table = Table::empty(Xx24);
    let played =
        "pc Pax\nscene Dock\nrisk pax: risking injury = 1\nsettle\nnote Then rain.\nscene Bar";
    play(&table, played);
    let session = play(&table, "reopen 4\nretype = 6\nsettle");
    let recap = export(&session, Format::Markdown, Players);
    let story = "### Dock\n\n- Pax takes a chance, risking injury, and succeeds.\n\nThen \
        rain.\n\n### Bar\n";
    assert!(recap.ends_with(story), "{recap}");
}

#[test]
fn previously_is_the_last_sitting_in_brief() {
    let table = Table::empty(Xx24);
    let archive = play(&table, FIRST).archive();
    let source = Source::new(&archive.campaign, Players, TimeZone::UTC);
    let lines: Vec<String> =
        source.previously(archive.timeline()).into_iter().map(|it| it.text).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn the_notes_are_linked_and_replace_only_what_is_ours() {
    let (table, session) = two_evenings();
    let (vault, archive) = (table.scratch.path().join("vault"), session.archive());
    let write = |audience| {
        let source = Source::new(&archive.campaign, audience, TimeZone::UTC);
        source.write_vault(&vault, archive.timeline()).unwrap()
    };
    let path = |note: &str| vault.join("Test").join(note).with_extension("md");
    let read = |note: &str| fs::read_to_string(path(note)).unwrap();
    assert_eq!(write(Gm).notes, 10);
    assert!(
        read("Sessions/Session 1")
            .contains("The team meets [[Test/Characters/Warden Ilse|Warden Ilse]].")
    );
    assert!(
        read("Sessions/Session 2").contains("|Vey]]")
            && !read("Sessions/Session 2").contains("Frost")
    );
    assert!(
        read("Characters/Warden Ilse")
            .ends_with("1|Session 1]]\n- [[Test/Sessions/Session 2|Session 2]]\n")
    );
    assert!(read("Pages/Shift Roster").contains("[[Test/Characters/Lurker|Lurker]] ate them"));
    assert!(read("Test").contains("|Lurker]]\n"));

    let own = read("Characters/Pax") + "Owes me a drink.\n";
    fs::write(path("Characters/Pax"), &own).unwrap();
    fs::copy(path("Characters/Oru"), path("Characters/Oru copy")).unwrap();
    assert_eq!(write(Players).left_alone, [path("Characters/Pax")]);
    assert_eq!(read("Characters/Pax"), own);
    assert!(path("Characters/Oru copy").exists());
    assert!(!all_text(&vault).contains("Lurker") && !all_text(&vault).contains("twin"));
}

#[test]
fn no_note_of_the_gms_is_replaced_removed_or_left_in_silence() {
    let (table, _) = two_evenings();
    let vault = table.scratch.path().join("vault");
    let write = |audience| {
        let archive = table.open().archive();
        let source = Source::new(&archive.campaign, audience, TimeZone::UTC);
        source.write_vault(&vault, archive.timeline()).unwrap()
    };
    let path = |note: &str| vault.join("Test").join(note).with_extension("md");
    let edit = |note| fs::write(path(note), fs::read_to_string(path(note)).unwrap() + "Mine");
    write(Gm);
    ["Characters/Lurker", "Characters/Pax", "Characters/Vey"]
        .into_iter()
        .try_for_each(edit)
        .unwrap();
    fs::create_dir(vault.join("Test/Old")).unwrap();
    fs::rename(path("Pages/Relay Nine"), path("Old/Relay Nine")).unwrap();
    fs::write(path("Ideas"), "Mine").unwrap();
    play(&table, "rename vey: Vee\nhide ilse");

    let written = write(Players);
    let left = ["Characters/Lurker", "Characters/Vey", "Old/Relay Nine", "Characters/Pax"];
    assert_eq!(written.secret, left.map(path));
    assert_eq!(written.removed, [path("Characters/Warden Ilse")]);
    let told = written.lines(Gm).join("\n");
    for piece in ["Lurker.md", "Ideas.md", "Warden Ilse.md", "Replaced 5 notes of the GM's copy"] {
        assert!(told.contains(piece), "{told}");
    }
    let shown = written.to_string();
    assert!(shown.contains("secrets") && !shown.contains("Lurker") && !shown.contains("Ilse"));
    assert!(write(Gm).to_string().contains("it now has secrets"));

    let file = table.folder.working_copy();
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("\"Test\"", "\"Sequel\"")).unwrap();
    assert_eq!(write(Players).secret, [vault.join("Test")]);
}

#[test]
fn the_command_needs_a_folder_for_the_notes() {
    let (table, session) = two_evenings();
    drop(session);
    let vault = table.scratch.path().join("vault");
    assert_eq!(table.stakes("export", &["--format", "obsidian"]).status.code(), Some(2));
    let args = ["--format", "obsidian", "--gm", "--into", vault.to_str().unwrap()];
    assert!(table.stakes("export", &args).stdout.starts_with(b"Wrote 10 notes in "));
    assert!(all_text(&vault).contains("Lurker"));
}

/// The names and the words of every file.
pub fn all_text(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(files) => files.map(|file| all_text(&file.unwrap().path())).collect(),
        Err(_) => format!("{}\n{}", path.display(), fs::read_to_string(path).unwrap()),
    }
}
