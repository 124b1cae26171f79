//! Importing prep again, after the file and the campaign have both moved on.

use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng};
use stakes::{
    campaign::{history::Actor, view::Audience},
    exchange::import::{self, ImportKind, Setting},
    session::Session,
    table::{Action, Fate, HeadingKind, Name, PageDraft, Prep, RuleSet::Firefly, Text},
};

use crate::{
    import_prep::{import, public, run},
    support::Table,
};

const WEEK: &str = "# Week 1\n## Scene: Ambush\n> Bandits.\n\nCast: Oke, Thug d6 x2\n\nAsk [[Oke]].\n\n\
    - [ ] A hat\n## Town\nSleepy.\n\nOn a hill.\n## Oke\nMental d8, Physical d6, Social d10\n";

fn imported() -> (Table, Session) {
    let table = Table::empty(Firefly);
    let mut session = table.run(&["pc Ida"]);
    import(&mut session, WEEK);
    (table, session)
}

fn fates(session: &Session, text: &str) -> Vec<(String, Fate)> {
    let reading = import::read_prep(text, &Firefly.into(), "notes").unwrap();
    let changes = reading.prepared.changes(session.campaign()).unwrap().into_iter();
    changes
        .filter(|it| it.fate != Fate::Unchanged)
        .map(|it| (it.title.to_string(), it.fate))
        .collect()
}

fn names(session: &Session) -> Vec<String> {
    let campaign = session.campaign();
    let cast = campaign.characters.iter().map(|it| it.name());
    let titles =
        campaign.plans.iter().map(|it| &it.title).chain(campaign.pages.iter().map(|it| &it.title));
    cast.chain(titles).map(Name::to_string).collect()
}

#[test]
fn only_what_the_file_changed_is_touched_and_a_text_that_both_changed_has_both() {
    let (_table, mut session) = imported();
    let town = session.campaign().pages[0].id;
    let text = Text::new("Sleepy, and in debt.\n\nOn a hill.").unwrap();
    let page = PageDraft { title: Name::fixed("Town"), page: Some(town), text };
    session.submit(Action::Page(page).into(), Actor::Gm).unwrap();
    run(&mut session, &["add oke: Shoot d10", "about oke: Owes Ida", "prep ambush: drop hat"]);
    let before = session.campaign().clone();
    import(&mut session, WEEK);
    assert_eq!(session.campaign(), &before);

    let edited = WEEK.replace("Sleepy", "Awake").replace("Social d10", "Social d12");
    assert_eq!(
        fates(&session, &edited),
        [("Town".into(), Fate::Merged), ("Oke".into(), Fate::Merged)]
    );
    import(&mut session, &edited);
    assert_eq!(&*session.campaign().pages[0].text, "Awake.\n\nSleepy, and in debt.\n\nOn a hill.");
    let oke = &session.view(Audience::Gm).json()["characters"][1];
    assert_eq!((&oke["skills"]["Shoot"], &oke["attributes"]["Social"]), (&10.into(), &12.into()));
    assert_eq!(session.campaign().characters[1].profile.notes.as_deref(), Some("Owes Ida"));
    assert!(session.campaign().plans[0].clues.is_empty());
}

#[test]
fn a_rename_or_a_removal_in_the_file_leaves_no_twin() {
    let (_table, mut session) = imported();
    let renamed = WEEK
        .replace("Ambush", "The Ditch")
        .replace("Town", "Village")
        .replace("## Oke", "## Marshal Oke");
    import(&mut session, &renamed);
    assert_eq!(names(&session), ["Ida", "Marshal Oke", "Thug", "Thug 2", "The Ditch", "Village"]);
    import(&mut session, "# Week 1\n## Inn\nWarm.");
    assert_eq!(names(&session), ["Ida", "Inn"]);

    let (_table, mut session) = imported();
    run(&mut session, &["start ambush", "page Town: Burnt."]);
    let kept =
        fates(&session, "# Week 1\n## Inn\nWarm.").into_iter().filter(|it| it.1 == Fate::Kept);
    assert_eq!(kept.map(|it| it.0).collect::<Vec<_>>(), ["Ambush", "Town", "Oke"]);
}

#[test]
fn what_was_renamed_or_removed_in_play_stays_so_and_links_follow() {
    let (_table, mut session) = imported();
    run(&mut session, &["rename oke: Mina", "call ambush: The Ditch", "clear town"]);
    assert_eq!(session.campaign().plans[0].text.as_deref(), Some("Ask [[Mina]]."));
    import(
        &mut session,
        &WEEK.replace("Ask", "Bribe").replace("Sleepy", "Awake").replace("x2", "x1"),
    );
    assert_eq!(names(&session), ["Ida", "Mina", "Thug", "The Ditch"]);
    assert_eq!(session.campaign().plans[0].text.as_deref(), Some("Bribe [[Mina]]."));
}

#[test]
fn another_files_namesakes_are_other_things_and_the_unplayed_one_is_meant() {
    let (_table, mut session) = imported();
    run(&mut session, &["start ambush", "jot clue A boot", "handout town", "scene Later"]);
    let before = session.campaign().clone();
    import(
        &mut session,
        &WEEK.replace("Week 1", "Week 2").replace("Bandits", "Eels").replace("Sleepy", "Wet"),
    );
    run(&mut session, &["start ambush", "handout town"]);
    let (campaign, seen) = (session.campaign(), session.public().json());
    assert_eq!((&campaign.plans[0], &campaign.pages[0]), (&before.plans[0], &before.pages[0]));
    assert_eq!(
        (&seen["scene"]["aloud"], &seen["handout"]["text"]),
        (&"Eels.".into(), &"Wet.\n\nOn a hill.".into())
    );
    assert_eq!(campaign.characters.iter().filter(|it| it.name().starts_with("Oke")).count(), 1);
}

#[test]
fn a_choice_of_what_a_heading_is_lasts() {
    let (_table, mut session) = imported();
    for choices in [vec![(Name::fixed("town"), HeadingKind::Scene)], Vec::new()] {
        let setting = Setting { choices, ..(&session.view(Audience::Gm)).into() };
        let found = import::read(WEEK, setting, ImportKind::Prep, "notes").unwrap();
        session.submit(found.action.into(), Actor::Gm).unwrap();
        assert_eq!((session.campaign().plans.len(), session.campaign().pages.len()), (2, 0));
    }
}

/// What the GM is told of it.
fn import_from(session: &mut Session, path: &str, text: &str) -> String {
    let setting = Setting { path: Some(path.into()), ..(&session.view(Audience::Gm)).into() };
    let prepared = import::read_prep(text, &setting, "notes").unwrap().prepared;
    let said = import::summary(&prepared.changes(session.campaign()).unwrap());
    session.submit(Action::Prepared(Box::new(prepared)).into(), Actor::Gm).unwrap();
    said.join("\n")
}

#[test]
fn what_is_renamed_and_lightly_edited_leaves_no_twin() {
    let table = Table::empty(Firefly);
    let mut session = table.run(&["pc Ida"]);
    let text =
        "# W\n## Ambush\n> Shots from the ridge.\n\nThey flee at dawn.\n## Inn\nWarm and dry.";
    import(&mut session, text);
    run(&mut session, &["start ambush"]);
    let seen = public(&session);
    let edited = text.replace("Ambush", "Ridge Ambush").replace("ridge", "high ridge");
    import(&mut session, &edited.replace("dawn", "dusk").replace("Inn\nWarm", "Old Inn\nHot"));
    assert_eq!(names(&session), ["Ida", "Ridge Ambush", "Old Inn"]);
    assert_eq!(public(&session), seen);
}

#[test]
fn a_found_clue_with_words_added_stays_found_but_another_fact_is_another_clue() {
    for (reworded, expected) in [
        ("A hat, small", &[("A hat, small", true)][..]),
        ("Hat", &[("Hat", true)]),
        ("A boot", &[("A boot", false), ("A hat", true)]),
    ] {
        let (_table, mut session) = imported();
        run(&mut session, &["start ambush", "found hat"]);
        let seen = public(&session);
        import(&mut session, &WEEK.replace("A hat", reworded));
        let clues = session.campaign().plans[0].clues.iter();
        assert_eq!(clues.map(|it| (&*it.text, it.found.is_some())).collect::<Vec<_>>(), expected);
        assert_eq!(public(&session), seen);
    }
}

#[test]
fn what_is_added_to_a_running_scene_is_said_to_wait() {
    let (_table, mut session) = imported();
    run(&mut session, &["start ambush"]);
    let seen = public(&session);
    let edited = WEEK.replace("Cast:", "Clocks: Alarm 4\nTraits: Dark d6\nCast:");
    let said = import_from(&mut session, "week.md", &edited);
    assert!(said.contains("Ambush: changed; waiting for its next start: Dark, Alarm"), "{said}");
    assert_eq!(public(&session), seen);
    run(&mut session, &["scene Later", "start ambush"]);
    assert!(public(&session).contains("Dark") && session.campaign().clocks.len() == 1);
}

#[test]
fn next_weeks_file_from_one_template_is_another_file_and_a_copy_is_not() {
    let table = Table::empty(Firefly);
    let mut session = table.run(&["pc Ida"]);
    let week = |scene| format!("# Prep\n## {scene}\n## Oke\nMental d8, Physical d6, Social d10");
    import_from(&mut session, "prep/z1.md", &week("Ambush\n> Shots from the ridge."));
    let said = import_from(&mut session, "prep/z2.md", &week("Ball\n> A waltz."));
    assert!(said.starts_with("Taken as another file") && said.contains(" z1.md"), "{said}");
    assert_eq!(names(&session), ["Ida", "Oke", "Ambush", "Ball"]);
    import_from(&mut session, "prep/z1.md", &week("Ambush\n> Shots from the ditch."));
    import_from(&mut session, "prep/copy.md", &week("Ball\n> A slow waltz."));
    assert_eq!(names(&session), ["Ida", "Oke", "Ambush", "Ball"]);
}

/// Each hides a word that starts with `Corpse`.
const REMARKS: [&str; 12] = [
    " (@)",
    " [@]",
    " %%@%%",
    " %%\n\n@\n\n%%",
    " <!-- @ -->",
    " ||@||",
    " ~~@~~",
    " {{note @}}",
    " #@",
    " <span class=\"secret\">@</span>",
    " ^[@]",
    " GM: @",
];

/// A scene or a handout, in which every word is there once.
struct Section {
    is_scene: bool,
    title: String,
    shown: Vec<String>,
    notes: Vec<String>,
    clues: Vec<String>,
}

struct Writer {
    rng: ChaCha12Rng,
    words: u32,
}

impl Writer {
    fn word(&mut self, stem: &str) -> String {
        self.words += 1;
        format!("{stem}{}z", self.words)
    }

    fn phrase(&mut self, stem: &str, is_one_line: bool) -> String {
        let remark = REMARKS.get(self.rng.random_range(0..2 * REMARKS.len()));
        let remark = remark.filter(|it| !(is_one_line && it.contains('\n'))).unwrap_or(&"");
        self.word(stem) + &remark.replace('@', &self.word(&format!("Corpse{stem}")))
    }

    fn section(&mut self) -> Section {
        let is_scene = self.rng.random_bool(0.6);
        let mut phrases =
            |count, is_one_line| (0..count).map(|_| self.phrase("File", is_one_line)).collect();
        let count = if is_scene { 2 } else { 0 };
        let (shown, notes, clues) =
            (phrases(3, false), phrases(count, false), phrases(count, true));
        Section { is_scene, title: self.phrase("Title", true), shown, notes, clues }
    }

    fn edit(&mut self, file: &mut Vec<Section>) {
        let place = self.rng.random_range(0..file.len());
        match self.rng.random_range(0..8) {
            0 => file.insert(place, self.section()),
            1 if file.len() > 2 => drop(file.remove(place)),
            2 => file[place].title = self.phrase("Title", true),
            _ => {
                let Section { is_scene, shown, notes, clues, .. } = &mut file[place];
                let which = self.rng.random_range(0..if *is_scene { 3 } else { 1 });
                let (phrase, list) =
                    (self.phrase("File", which == 2), &mut *[shown, notes, clues][which]);
                let at = self.rng.random_range(0..list.len());
                match self.rng.random_range(0..3) {
                    0 => list.insert(at, phrase),
                    1 if list.len() > 1 => drop(list.remove(at)),
                    _ => list[at] = phrase,
                }
            }
        }
    }

    /// Adds words to a text, as a paragraph or to one.
    fn added_to(&mut self, old: Option<&Text>, typed: &mut String) -> Text {
        let (old, phrase) = (old.map_or("", |it| it), self.phrase("Table", false));
        *typed += &format!(" {phrase}");
        let text = match self.rng.random_range(0..3) {
            0 => format!("{phrase}\n\n{old}"),
            1 => format!("{phrase} {old}"),
            _ => format!("{old}\n\n{phrase}"),
        };
        Text::new(&text).unwrap()
    }

    fn play(&mut self, session: &mut Session, typed: &mut String) {
        let campaign = session.campaign().clone();
        let plan = campaign.plans.get(self.any(campaign.plans.iter().map(|it| it.id)));
        let page = campaign.pages.get(self.any(campaign.pages.iter().map(|it| it.id)));
        let action = match (self.rng.random_range(0..9), plan, page) {
            (0, Some(plan), _) => Action::Start(plan.id),
            (1, Some(plan), _) => {
                Action::Prep(plan.id, Prep::Text(Some(self.added_to(plan.text.as_ref(), typed))))
            }
            (2, Some(plan), _) => {
                Action::Prep(plan.id, Prep::Aloud(Some(self.added_to(plan.aloud.as_ref(), typed))))
            }
            (3, Some(plan), _) => Action::Prep(plan.id, Prep::Clue(self.added_to(None, typed))),
            (4, Some(plan), _) => {
                let title = self.word("Table");
                *typed += &format!(" {title}");
                *typed = typed.replace(&*plan.title, "");
                Action::RenameThing(plan.id, Name::new(&title).unwrap())
            }
            (5 | 6, _, Some(page)) => {
                let text = self.added_to(Some(&page.text), typed);
                Action::Page(PageDraft { title: page.title.clone(), page: Some(page.id), text })
            }
            (7, _, Some(page)) => Action::Handout(Some(page.id)),
            _ => match campaign
                .live_plan()
                .and_then(|it| it.clues.iter().find(|it| it.found.is_none()))
            {
                Some(clue) => Action::Find(clue.text.clone(), true),
                None => return,
            },
        };
        session.submit(action.into(), Actor::Gm).unwrap();
    }

    fn any<T: Default>(&mut self, mut all: impl ExactSizeIterator<Item = T>) -> T {
        all.nth(self.rng.random_range(0..all.len().max(1))).unwrap_or_default()
    }
}

fn markdown(file: &[Section]) -> String {
    let mut text = "# Prep\n".to_owned();
    for Section { is_scene, title, shown, notes, clues } in file {
        let shown = shown.join("\n\n");
        text += &match is_scene {
            true => format!(
                "\n## Scene: {title}\n\n> {}\n\n{}\n\n",
                shown.replace('\n', "\n> "),
                notes.join("\n\n")
            ),
            false => format!("\n## Handout: {title}\n\n{shown}\n"),
        };
        text.extend(clues.iter().map(|clue| format!("- [ ] {clue}\n")));
    }
    text
}

fn markers(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| word.ends_with('z') && !word.starts_with("Title"))
}

#[test]
fn whatever_is_edited_and_played_between_imports_no_word_is_lost_and_no_remark_is_shown() {
    for seed in crate::random_play::seeds().flat_map(|seed| 4 * seed..4 * seed + 4) {
        let mut writer = Writer { rng: ChaCha12Rng::seed_from_u64(seed), words: 0 };
        let mut file: Vec<Section> = (0..4).map(|_| writer.section()).collect();
        let table = Table::empty(Firefly);
        let (mut session, mut typed) = (table.run(&["pc Ida"]), String::new());
        for round in 0..12 {
            let (text, seen) = (markdown(&file), public(&session));
            let at = format!("seed {seed}, round {round}:\n{text}");
            import(&mut session, &text);
            assert_eq!(public(&session), seen, "{at}");
            let campaign = session.campaign().clone();
            let held = format!("{:?}{:?}", campaign.plans, campaign.pages).replace("\\n", " ");
            for word in markers(&text).chain(markers(&typed)) {
                assert!(held.contains(word), "{word} is lost; {at}\n{held}");
            }
            import(&mut session, &text);
            assert_eq!(session.campaign(), &campaign, "{at}");
            (0..4).for_each(|_| writer.play(&mut session, &mut typed));
            let seen = public(&session);
            assert!(!seen.contains("Corpse"), "{at}\n{seen}");
            (0..2).for_each(|_| writer.edit(&mut file));
        }
        assert!(public(&session).contains("File"), "seed {seed} showed nothing");
    }
}

#[test]
fn what_ails_a_character_follows_the_file_only_where_the_file_changed() {
    let week = format!("{WEEK}Complications: Limp d6, Drunk d6\nAssets: Warrant d6\n");
    let (_table, mut session) = imported();
    import(&mut session, &week);
    run(&mut session, &["remove oke: drunk", "complication oke: Shot d8"]);
    import(&mut session, &week.replace("Limp d6", "Limp d10").replace("Warrant d6", "Warrant d8"));
    let oke = session.campaign().characters.iter().find(|it| it.name().is("Oke")).unwrap();
    let held = stakes::campaign::view::sheet::conditions(oke);
    let held: Vec<String> = held.iter().map(|it| it.brief()).collect();
    assert_eq!(held, ["Limp d10", "Shot d8", "Warrant d8"]);
}

#[test]
fn a_2400_opponents_hindrances_and_credits_follow_the_file_too() {
    let week = "# Week\n## People\n### Moray\nSkills: Piloting d8\nCredits: 2\nHindrances: Limp\n";
    let table = Table::empty(stakes::table::RuleSet::Xx24);
    let mut session = table.run(&["pc Ida"]);
    import(&mut session, week);
    import(&mut session, &week.replace("Limp", "Deaf").replace(": 2", ": 5"));
    let moray = session.campaign().characters.iter().find(|it| it.name().is("Moray")).unwrap();
    let standing = moray.xx24().unwrap().standing;
    let hindrances: Vec<&str> = standing.hindrances.iter().map(|it| &*it.name).collect();
    assert_eq!((standing.credits, hindrances), (5, vec!["Deaf"]));
}

#[test]
fn a_sheet_that_has_changed_since_an_earlier_release_brought_in_its_scene_makes_no_twin() {
    // As that release left it, with no record of the file.
    let earlier = |aloud: &str| {
        let table = Table::empty(Firefly);
        let mut session = table.run(&["plan Ambush", aloud, "prep ambush: npc Oke"]);
        run(&mut session, &["add oke: Mental d8, Physical d6, Social d6"]);
        import(&mut session, WEEK);
        names(&session).into_iter().filter(|name| name.starts_with("Oke")).collect::<Vec<_>>()
    };
    assert_eq!(earlier("prep ambush: aloud Bandits."), ["Oke"]);
    assert_eq!(earlier("prep ambush: aloud Another ambush."), ["Oke", "Oke 2"]);
}
