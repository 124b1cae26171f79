//! Pictures: bringing them in, keeping them, and who gets to see them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use stakes::{
    campaign::{
        history::Actor,
        store::{Folder, PictureFile},
        view::Audience,
    },
    screen::{
        app::Pane,
        ui::{theme::Theme, watch},
    },
    session::{self, Session},
    table::{Picture, RuleSet::Firefly, limits},
};

use crate::{
    frames, reading,
    screen::Gm,
    support::{Table, chart, picture_of},
};

fn with_a_map() -> (Table, Session) {
    let table = Table::empty(Firefly);
    let session = table.run(&["page Map: The coast.", &format!("picture map: {}", chart("png"))]);
    (table, session)
}

#[track_caller]
fn play(session: &mut Session, commands: &str) {
    for command in commands.split("; ") {
        session.run(command, Actor::Gm).unwrap_or_else(|error| panic!("{command}: {error}"));
    }
}

/// The scene's, then the handouts'.
fn seen(session: &Session) -> Vec<Picture> {
    let story = session.public().story.clone();
    story.picture.into_iter().chain(story.handouts.iter().filter_map(|it| it.picture)).collect()
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

fn put(path: PathBuf, bytes: impl AsRef<[u8]>) -> PathBuf {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

fn copy(extension: &str, to: PathBuf) -> PathBuf {
    put(to, fs::read(chart(extension)).unwrap())
}

/// All that `stakes import` says.
#[track_caller]
fn import(table: &Table, prep: &Path) -> String {
    let output = table.stakes("import", &[prep.to_str().unwrap(), "--as", "prep"]);
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{said}");
    said
}

fn attached(session: &Session, title: &str) -> Option<Picture> {
    session.campaign().pictures().find(|(owner, _)| owner.is(title)).map(|(_, picture)| picture)
}

#[test]
fn a_picture_is_told_by_its_content_and_loses_all_but_which_way_is_up() {
    let (table, mut session) = with_a_map();
    for (extension, kind) in [("png", "png"), ("jpg", "jpeg"), ("webp", "webp"), ("gif", "gif")] {
        let file = copy(extension, table.scratch.path().join("my chart.txt"));
        assert!(holds(&fs::read(&file).unwrap(), b"PRIVATE"));
        play(&mut session, &format!("picture map: '{}'", file.display()));
        let picture = attached(&session, "Map").unwrap();
        assert_eq!(picture.media_type(), format!("image/{kind}"));
        let kept = table.folder.read_picture(picture).unwrap();
        assert!(!holds(&kept, b"PRIVATE"), "{extension}");
        let exif = exif::Reader::new().read_from_container(&mut std::io::Cursor::new(kept));
        let fields =
            exif.iter().flat_map(|it| it.fields()).map(|it| (it.tag, it.value.get_uint(0)));
        let turned = (extension == "jpg").then_some((exif::Tag::Orientation, Some(6)));
        assert_eq!(Vec::from_iter(fields), Vec::from_iter(turned));
    }
}

#[test]
fn anything_else_is_refused_and_changes_nothing() {
    let (table, mut session) = with_a_map();
    let (entry, file) = (session.entry(), table.scratch.path().join("new.png"));
    let mut refusal = |typed: &str| {
        session.run(&format!("picture map: {typed}"), Actor::Gm).unwrap_err().to_string()
    };
    assert!(refusal("https://pictures.example/map.png").contains("Nothing is fetched"));
    assert!(refusal(file.to_str().unwrap()).contains("no such file"));
    let mut cases = vec![
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>".to_vec(), "not a PNG, JPEG, WebP or GIF"),
        (Vec::new(), "not a PNG"),
        (vec![0; limits::PICTURE as usize + 1], "limit of 16 MB"),
    ];
    for extension in ["png", "jpg", "webp", "gif"] {
        let whole = fs::read(chart(extension)).unwrap();
        cases.push((whole[..whole.len() - 40].to_vec(), "damaged"));
    }
    for (bytes, cause) in cases {
        let said = refusal(put(file.clone(), bytes).to_str().unwrap());
        assert!(said.contains(cause), "{said}");
    }
    assert!(session.run(&format!("picture map: {}", chart("gif")), Actor::SharedScreen).is_err());
    assert_eq!(
        (session.entry(), fs::read_dir(table.folder.pictures()).unwrap().count()),
        (entry, 1)
    );
}

#[test]
fn no_spoilt_byte_makes_reading_one_panic() {
    let scratch = tempfile::tempdir().unwrap();
    for extension in ["png", "jpg", "webp", "gif"] {
        let whole = fs::read(chart(extension)).unwrap();
        let is_refused = |&(place, byte): &(usize, u8)| {
            let spoilt = [&whole[..place], &[byte], &whole[place + 1..]].concat();
            PictureFile::read(&put(scratch.path().join("spoilt"), spoilt)).is_err()
        };
        let spoilings = (0..whole.len().min(600)).flat_map(|place| [(place, 0), (place, 255)]);
        assert!(spoilings.filter(is_refused).count() > 10);
    }
}

#[test]
fn players_see_a_pages_picture_only_as_it_was_handed_out() {
    let ((_table, mut session), [png, gif]) = (with_a_map(), ["png", "gif"].map(picture_of));
    assert_eq!(seen(&session), []);
    play(&mut session, &format!("handout map; picture map: {}", chart("gif")));
    assert_eq!(seen(&session), [png]);
    assert!(session.run("handout map", Actor::SharedScreen).is_err());
    let steps = [
        ("handout map", Some(gif)),
        ("hide map", None),
        ("undo", Some(gif)),
        ("picture map", None),
        ("undo", Some(gif)),
        ("undo; undo; undo", None),
        ("redo", Some(png)),
    ];
    for (commands, picture) in steps {
        play(&mut session, commands);
        assert_eq!(seen(&session), Vec::from_iter(picture), "after {commands}");
    }
    let screen = frames::text((80, 24), Theme::default(), |frame| {
        watch::draw(frame, Some(&session.public()), Theme::default())
    });
    assert!(screen.contains("(A picture)") && !screen.contains("chart"), "{screen}");
    play(&mut session, "picture map");
    let log = reading::text(&session, Audience::Players);
    assert!(log.contains("The coast.") && !log.contains("picture"), "{log}");
    assert!(session.run("picture map", Actor::Gm).unwrap_err().to_string().contains("without"));
}

#[test]
fn a_scenes_picture_is_shown_when_it_starts_or_is_revealed() {
    let (table, [png, gif]) = (Table::empty(Firefly), ["png", "gif"].map(picture_of));
    let mut session = table.run(&["plan Quay", &format!("picture quay: {}", chart("png"))]);
    let before = session.entry() + 1;
    let steps = [
        ("luck".to_owned(), None),
        ("start quay".to_owned(), Some(png)),
        (format!("rewind {before}"), None),
        ("start quay; jot hide picture".to_owned(), None),
        ("scene Elsewhere; start quay".to_owned(), None),
        ("jot reveal picture".to_owned(), Some(png)),
        (format!("scene The Loft; picture loft: {}", chart("gif")), None),
        ("jot reveal picture".to_owned(), Some(gif)),
        ("picture loft".to_owned(), None),
    ];
    for (commands, picture) in steps {
        play(&mut session, &commands);
        assert_eq!(seen(&session), Vec::from_iter(picture), "after {commands}");
    }
}

#[test]
fn a_picture_outlasts_its_file_and_a_move_and_check_names_a_lost_one() {
    let (table, mut session) = with_a_map();
    let (png, entry) = (picture_of("png"), session.entry());
    play(&mut session, &format!("luck; revert {entry}"));
    assert_eq!(attached(&session, "Map"), None);
    let moved = Folder::new(table.scratch.path().join("moved"));
    session.save_as(moved.clone()).unwrap();
    play(&mut session, "undo");
    assert_eq!((attached(&session, "Map"), session::check(&moved).unwrap()), (Some(png), vec![]));
    let kept = moved.pictures().join(png.to_string());
    fs::write(&kept, "other bytes").unwrap();
    assert!(session::check(&moved).unwrap()[0].contains("damaged; it is the picture of Map"));
    play(&mut session, &format!("picture map: {}", chart("png")));
    assert_eq!(session::check(&moved).unwrap(), [""; 0]);
    fs::remove_file(&kept).unwrap();
    assert!(session::check(&moved).unwrap()[0].contains("missing"));
}

#[test]
fn no_entry_refers_to_a_picture_that_could_not_be_kept() {
    let table = Table::empty(Firefly);
    let mut session = table.run(&["page Map: The coast."]);
    fs::write(table.folder.pictures(), "in the way").unwrap();
    let entry = session.entry();
    assert!(session.run(&format!("picture map: {}", chart("png")), Actor::Gm).is_err());
    assert_eq!(table.open().entry(), entry);
}

#[test]
fn prep_finds_a_picture_however_it_is_written() {
    let table = Table::empty(Firefly);
    let vault = table.scratch.path().join("vault");
    fs::create_dir_all(vault.join(".obsidian")).unwrap();
    copy("png", vault.join("Files/Old Map.png"));
    copy("png", vault.join("Game/maps/sea chart.png"));
    let spellings = [
        "![[Old Map.png]]",
        "![[old map.PNG|300]]",
        "![[Files/Old Map.png|The coast|300x200]]",
        "![](maps/sea%20chart.png)",
        "![The coast](<maps/sea chart.png>)\n\nAfter it.",
        "![](<Old Map.png> \"A title\")\n\nAfter it.",
        "Before ![|300](../Files/Old%20Map.png) it.",
        "| A |\n|---|\n| ![[Old Map.png\\|100]] |",
    ];
    let handout = |(place, embed)| format!("## Handout: Number {place}\n\n{embed}\n\n");
    let prep: String = spellings.iter().enumerate().map(handout).collect();
    let said = import(&table, &put(vault.join("Game/prep.md"), prep));
    assert!(!said.contains("left out"), "{said}");
    fs::remove_dir_all(vault).unwrap();
    let mut session = table.open();
    (0..spellings.len()).for_each(|place| play(&mut session, &format!("handout Number {place}")));
    assert_eq!(seen(&session), [picture_of("png"); 8]);
    let shown = session.public().text() + &reading::text(&session, Audience::Players);
    assert!(!shown.contains("Map") && !shown.contains("chart"), "{shown}");
    assert_eq!(
        (shown.matches("After it.").count(), session::check(&table.folder).unwrap()),
        (2, vec![])
    );
}

#[test]
fn prep_reports_what_it_cannot_take_and_leaves_the_gms_own() {
    let table = Table::empty(Firefly);
    let folder = table.scratch.path();
    copy("png", folder.join("attachments/map.png"));
    copy("png", folder.join("map-gm.png"));
    put(folder.join("map.svg"), "<svg/>");
    let cases = [
        ("![[lost.png]]", "lost.png is left out: there is no such file"),
        ("![](https://pictures.example/map.png)", "nothing is fetched"),
        ("![[map.svg]]", "not a PNG"),
        ("%% ![[map.png]] %%", ""),
        ("<details>![](map.png)</details>", ""),
        ("(the truth is ![[map.png]])", "for you alone"),
        ("GM: the traps\n\n![[map.png]]", ""),
        ("> [!warning] Traps\n> ![[map.png]]", ""),
        ("![[map.png]] (GM only)", ""),
        ("![secret](map.png)", ""),
        ("![[map-gm.png]]", ""),
        ("~~![[map.png]]~~", ""),
    ];
    let handout =
        |(place, (embed, _))| format!("## Handout: Number {place}\n\nWords.\n\n{embed}\n\n");
    let prep: String = cases.into_iter().enumerate().map(handout).collect();
    let said = import(&table, &put(folder.join("prep.md"), prep));
    assert!(cases.iter().all(|(_, cause)| said.contains(cause)), "{said}");
    assert_eq!(table.open().campaign().pictures().collect::<Vec<_>>(), []);
    assert!(!table.folder.pictures().exists());
}

#[test]
fn a_picture_among_a_scenes_notes_waits() {
    let table = Table::empty(Firefly);
    copy("png", table.scratch.path().join("images/map.png"));
    let prep = "## Scene: Above\n![[map.png]]\n\n> Fog.\n\n## Scene: Within\n> Fog.\n> ![[map.png]]\n\n\
        ## Scene: Below\n> Fog.\n\nThe guards stand here.\n\n![[map.png]]\n";
    let said = import(&table, &put(table.scratch.path().join("prep.md"), prep));
    assert_eq!(said.matches("waits until you reveal it").count(), 1, "{said}");
    let mut session = table.open();
    for (commands, count) in
        [("start above", 1), ("start within", 1), ("start below", 0), ("jot reveal picture", 1)]
    {
        play(&mut session, commands);
        assert_eq!(seen(&session).len(), count, "after {commands}");
        assert_eq!(&*session.public().story.aloud.clone().unwrap().text, "Fog.");
    }
    play(&mut session, "prep above: hide picture");
    copy("gif", table.scratch.path().join("images/map.png"));
    let prep = table.scratch.path().join("prep.md");
    import(&table, &prep);
    assert_eq!(seen(&table.run(&["start above"])), []);
    assert_eq!(seen(&table.run(&["start within"])), [picture_of("gif")]);
    let checked = table.binary().arg("check").arg(prep).output().unwrap();
    let said = String::from_utf8(checked.stdout).unwrap();
    assert!(said.contains("waits until") && !said.contains("left out"), "{said}");
}

#[test]
fn importing_again_takes_only_what_the_file_changed() {
    let table = Table::empty(Firefly);
    let [png, gif, webp] = ["png", "gif", "webp"].map(picture_of);
    let map = copy("png", table.scratch.path().join("map.png"));
    let prep = put(table.scratch.path().join("prep.md"), "## Handout: Map\nWords.\n\n![[map.png]]");
    let again = || {
        import(&table, &prep);
        attached(&table.open(), "Map")
    };
    assert_eq!(again(), Some(png));
    table.run(&["handout map"]);
    copy("gif", map.clone());
    assert_eq!((again(), seen(&table.open())), (Some(gif), vec![png]));
    table.run(&["picture map"]);
    assert_eq!(again(), None);
    table.run(&[&format!("picture map: {}", chart("webp"))]);
    assert_eq!(again(), Some(webp));
    copy("png", map.clone());
    assert_eq!(again(), Some(png));
    fs::remove_file(&map).unwrap();
    assert_eq!(again(), Some(png));
    copy("png", map);
    again();
    fs::write(&prep, "## Handout: Map\nWords.").unwrap();
    assert_eq!(again(), None);
}

#[test]
fn the_exports_have_the_pictures_that_their_readers_may_see() {
    let (table, mut session) = with_a_map();
    play(&mut session, &format!("page Traps: Here.; picture traps: {}", chart("gif")));
    play(&mut session, "handout map; handout traps; hide traps");
    let export = |args: &[&str]| String::from_utf8(table.stakes("export", args).stdout).unwrap();
    let (players, gm) = (export(&["--format", "html"]), export(&["--format", "html", "--gm"]));
    assert!(players.contains("data:image/png;base64,iVBOR") && !players.contains("image/gif"));
    assert!(gm.contains("GM</span> <img alt=\"A picture\" src=\"data:image/gif"));
    assert!(export(&["--format", "md"]).contains("(A picture)"));

    let vault = table.scratch.path().join("vault");
    let (into, shelf) = (vault.to_str().unwrap(), vault.join("Test/Pictures"));
    let own = put(shelf.join("own.png"), "not ours");
    let is_there = |extension| shelf.join(picture_of(extension).to_string()).exists();
    export(&["--format", "obsidian", "--into", into, "--gm"]);
    assert!(is_there("png") && is_there("gif"));
    export(&["--format", "obsidian", "--into", into]);
    assert!(is_there("png") && !is_there("gif") && own.exists());
    let note = fs::read_to_string(vault.join("Test/Pages/Map.md")).unwrap();
    assert!(note.contains(&format!("![[Test/Pictures/{}]]", picture_of("png"))), "{note}");
}

#[test]
fn the_screen_asks_before_it_shows_a_picture() {
    let table = Table::empty(Firefly);
    table.run(&["page Map: The coast.", "plan Quay", "prep quay: aloud Fog."]);
    let mut gm = Gm::at(&table);
    gm.press('b').enter().choose("picture").answer(&chart("png")).sees("Picture chart.png");
    gm.choose("show").sees("the picture chart.png");
    assert_eq!(seen(&gm.driver.session), []);
    gm.choose("show it");
    assert_eq!(seen(&gm.driver.session), [picture_of("png")]);
    gm.choose("no picture").back_out().back_out();

    gm.command("start quay").pane(Pane::Scene).enter().choose("Give the scene a picture");
    gm.answer(&chart("gif")).sees("chart.gif (not shown)");
    gm.press('v').choose("chart.gif").sees("the picture chart.gif");
    assert_eq!(seen(&gm.driver.session), []);
    gm.choose("show it").lacks("(not shown)");
    assert_eq!(seen(&gm.driver.session), [picture_of("gif")]);
    gm.command("scene Elsewhere").command("start quay").sees("the picture chart.gif");
    gm.back_out().press('P').lacks("chart");
}
