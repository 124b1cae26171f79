//! Reading triggers from their words: the corpus in `tests/triggers.txt`, and garbled copies of it.

use rand::{
    RngExt, SeedableRng,
    rngs::ChaCha12Rng,
    seq::{IndexedRandom, SliceRandom},
};

use stakes::{
    campaign::view::{Audience, sheet},
    games::cortex::{
        DieChange, FireflySet, HoldingKind, Operation, Piece, Reading, Rulebook, Sheet, Size,
        Target, Timing, Trait, Traits, Which,
    },
    table::{Die, Name, RuleSet, fold},
};

use crate::{moves::play_every_move, random_play, support::Table};

const GARBLINGS: usize = 1500;
/// The corpus is more than one sheet holds.
const ON_A_SHEET: usize = 150;

#[derive(Default)]
struct Example {
    text: &'static str,
    words: &'static str,
    unread: Vec<&'static str>,
}

fn corpus() -> Vec<Example> {
    let mut all: Vec<Example> = Vec::new();
    let lines = include_str!("../triggers.txt").lines();
    for line in lines.filter(|it| !it.is_empty() && !it.starts_with('#')) {
        match (line.split_once(' '), all.last_mut()) {
            (Some(("=", words)), Some(last)) => last.words = words,
            (Some(("?", sentence)), Some(last)) => last.unread.push(sentence),
            _ => all.push(Example { text: line, ..Example::default() }),
        }
    }
    assert!(all.len() >= 100);
    all
}

fn sheet() -> Sheet {
    let traits = [
        (FireflySet::Skill, "Gamble"),
        (FireflySet::Specialty, "Knives"),
        (FireflySet::Signature, "Old Bess"),
    ];
    let traits = traits.map(|(kind, name)| Trait::new(kind, Name::fixed(name), Die::D6));
    Sheet { traits: traits.into(), ..Sheet::default() }
}

#[test]
fn each_trigger_is_read_as_the_corpus_says() {
    let misread = corpus().into_iter().filter_map(|it| {
        let reading = Reading::of(it.text, &sheet(), Rulebook::firefly());
        let unread: Vec<&str> = reading.unread.iter().map(|it| &**it).collect();
        (reading.words() != it.words || unread != it.unread)
            .then(|| format!("{}\n= {}\n? {unread:?}", it.text, reading.words()))
    });
    let misread: Vec<String> = misread.collect();
    assert!(misread.is_empty(), "{} are misread:\n{}", misread.len(), misread.join("\n"));
}

#[test]
fn a_reading_in_plain_words_reads_back_the_same() {
    let changed = corpus().into_iter().filter_map(|it| {
        let first =
            Reading { unread: Vec::new(), ..Reading::of(it.text, &sheet(), Rulebook::firefly()) };
        let second = Reading::of(&first.words(), &sheet(), Rulebook::firefly());
        (first != second).then(|| format!("{}\n= {}", first.words(), second.words()))
    });
    let changed: Vec<String> = changed.collect();
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

#[test]
fn garbled_words_have_no_effect_that_they_do_not_name() {
    let (corpus, sheet) = (corpus(), sheet());
    let scraps =
        ["\"", "“", "'s", "(", ")", "é", "宁", "0", "999999999999", "d7", "-", "\n", "?", "’"];
    for seed in random_play::seeds() {
        let (mut rng, mut pieces) = (ChaCha12Rng::seed_from_u64(seed), 0);
        for _ in 0..GARBLINGS {
            let [mut words, others] = [(); 2]
                .map(|()| corpus.choose(&mut rng).unwrap().text.split(' ').collect::<Vec<_>>());
            for _ in 0..rng.random_range(1..4) {
                let (at, to) = (rng.random_range(0..words.len()), rng.random_range(0..words.len()));
                match rng.random_range(0..7) {
                    0 => words.shuffle(&mut rng),
                    1 => words.swap(at, to),
                    2 if words.len() > 1 => drop(words.remove(at)),
                    3 => words.insert(at, others.choose(&mut rng).unwrap()),
                    4 => words.insert(at, scraps.choose(&mut rng).unwrap()),
                    5 => words.truncate(at + 1),
                    _ => {
                        drop(words.splice(at.., others[to.min(others.len() - 1)..].iter().copied()))
                    }
                }
            }
            let text = words.join(" ");
            for piece in Reading::of(&text, &sheet, Rulebook::firefly()).pieces() {
                for needed in words_for(piece) {
                    let is_said = needed.split('|').any(|it| fold(&text).contains(&fold(it)));
                    assert!(is_said, "{piece:?} needs {needed:?}, and came of: {text}");
                }
                pieces += 1;
            }
        }
        assert!(pieces > GARBLINGS / 4, "only {pieces} pieces were read");
    }
}

/// Words that a text has to hold to mean this piece, each with its synonyms.
fn words_for(piece: &Piece) -> Vec<String> {
    use Operation::*;
    let change = |it: &DieChange| ["up", "back|down|reduce", "double"][*it as usize];
    let verbs = match &piece.does {
        Spend(_) => vec!["spend|pay|cost|lose|give|for", "pp|point"],
        Gain(_) => vec!["gain|get|give|take|bank|create", "pp|point"],
        Hero(_) => vec!["hero"],
        Keep => vec!["keep|total", "die|dice"],
        Reroll(_) => vec!["reroll|re-roll|again"],
        Change(_, it) | ChangeUnnamed(_, it) | Shift(_, it) => vec![change(it)],
        Become(_, die) | Resize(_, die) => vec![die.word()],
        Swap(..) => vec!["instead|place|substitute"],
        Add(_) => vec!["add|lend|roll|gain|get|give"],
        Effect(_) => vec!["effect"],
        Doom(_) => vec!["doom"],
        ShutDown(_) => vec!["shut"],
        Twos => vec!["2", "jinx|complication"],
        Make(..) => vec!["take|creat|gain|get|give|inflict|step|add|turn|make|replace|begin|start"],
        Remove(_) => vec!["remove|give|sacrifice|shut|spend|lose|turn|replace"],
        Ignore(_) => vec!["ignore|shut|give|sacrifice|remove|spend"],
        Exploit(_) => vec!["asset|pool|roll"],
        Transfer { .. } => vec!["turn|transfer|move|take|rename|give|replace|hand"],
    };
    let mut words: Vec<String> = verbs.into_iter().map(str::to_owned).collect();
    if let Some(Traits::OneOf(names)) = piece.traits() {
        words.extend(names.iter().map(Name::to_string));
    }
    if let Hero(Size::Die(die)) | Add(Size::Die(die)) | Make(_, Size::Die(die)) = piece.does {
        words.push(die.to_string());
    }
    for mention in piece.mentions() {
        words.push(match mention.holding.0 {
            HoldingKind::Complication => "complication|take or step up".into(),
            HoldingKind::Hero => "hero".into(),
            other => other.word().into(),
        });
        if let Which::Named(name) = &mention.holding.1 {
            words.extend(name.split(' ').map(str::to_owned));
        }
    }
    words.extend(
        piece
            .lasts
            .filter(|it| !it.is_one_roll() && !matches!(piece.does, Make(..) | Transfer { .. }))
            .map(|it| it.words().split(' ').next().unwrap().into()),
    );
    words.extend((piece.whose == Target::Ship).then(|| "ship|boat|its".into()));
    words.extend((piece.when == Timing::OnLoss).then(|| "fail|los|n't|otherwise|opponent".into()));
    words
}

/// Everyone has something for each trigger to act on, and the dice hold a 1 on each side.
#[test]
fn every_answer_that_is_offered_for_every_trigger_is_accepted() {
    corpus().chunks(ON_A_SHEET).for_each(accepts_every_answer);
}

fn accepts_every_answer(examples: &[Example]) {
    let mut setup = "pc Ada\npc Ben\nship Tern\nnpc Cole\nreveal Cole\npp ada: 3\n\
        add ada: Mental d8, Fly d8, Gamble d6, signature Old Bess d8, asset Good Name d6\n\
        add tern: Engines d8, Hull d8\nadd cole: Mental d8, asset Cover d6\n\
        complication ada: Limp d12\ncomplication ben: Cough\ncomplication tern: Leak\n\
        complication cole: Winded\ngrant ada: d8\n"
        .to_owned();
    for (number, it) in examples.iter().enumerate() {
        setup += &format!("define ada: T{number}: {}\n", it.text);
    }
    setup += "set cole: mental, cover, limp from ada = 1 4 5\nraise ada: mental, fly = 1 6\n";
    let table = Table::from_script(Name::fixed("Test"), RuleSet::Firefly, &setup);
    assert!(play_every_move(table.open().campaign(), "the corpus").len() > 3);
}

#[test]
fn an_export_keeps_each_reading() {
    corpus().chunks(ON_A_SHEET).for_each(comes_back_from_an_export);
}

fn comes_back_from_an_export(examples: &[Example]) {
    let mut setup = "pc Ada\nadd ada: Gamble d6, signature Old Bess d8\n".to_owned();
    for (number, it) in examples.iter().enumerate() {
        setup += &match number % 2 {
            1 => format!(
                "define ada: T{number}: Other words.\ninterpret ada: T{number}, {}\n",
                it.text
            ),
            _ => format!("define ada: T{number}: {}\n", it.text),
        };
    }
    setup += "define ada: Rash: Once per scene, use Fix instead of Know, replace \
        Mental with a d4, add a d6, double your largest die and count 2s as jinxes.\ntrigger \
        ada: rash\n";
    let (from, to) = (
        Table::from_script(Name::fixed("Test"), RuleSet::Firefly, &setup),
        Table::empty(RuleSet::Firefly),
    );
    let file = to.scratch.path().join("sheets.txt");
    std::fs::write(&file, from.stakes("export", &["--format", "sheets"]).stdout).unwrap();
    assert!(to.stakes("import", &[file.to_str().unwrap()]).status.success());
    let [before, after] = [from, to].map(|it| it.open().campaign().characters[0].clone());
    let [before, after] = [&before, &after].map(|it| it.cortex().unwrap());
    before.sheet.triggers.iter().zip(&after.sheet.triggers).for_each(|(a, b)| assert_eq!(a, b));
    assert_eq!((before.sheet, before.standing), (after.sheet, after.standing));
}

#[test]
fn an_export_notes_a_price_that_is_still_to_come() {
    let setup = "pc Ada\nadd ada: Drive d8\n\
        define ada: Floor It: Step up Drive. If you fail, take a Dented Complication.\n\
        define ada: Squint: Step up Notice.\n\
        trigger ada: floor it\ntrigger ada: squint\n";
    let table = Table::from_script(Name::fixed("Test"), RuleSet::Firefly, setup);
    let sheets = String::from_utf8(table.stakes("export", &["--format", "sheets"]).stdout).unwrap();
    assert!(sheets.contains("In effect: Drive (up, roll, from Floor It), Notice"), "{sheets}");
    assert!(
        sheets.contains("from Floor It: take or step up Dented if the roll is lost"),
        "{sheets}"
    );
}

#[test]
fn an_import_reads_triggers() {
    let sheet = "Ida Brook\nMental d8, Physical d8, Social d8\nFerry Hand d8\n\
        - Tip Jar: Gain 1 PP when you work for nothing.\n- Odd: The GM doubles your worst die.\n";
    let table = Table::empty(RuleSet::Firefly);
    let file = table.scratch.path().join("ida.txt");
    std::fs::write(&file, sheet).unwrap();
    let said = table.stakes("import", &[file.to_str().unwrap(), "--as", "pc"]).stdout;
    let said = String::from_utf8(said).unwrap();
    assert!(
        said.contains("reads as: gain a plot point") && said.contains("left as words"),
        "{said}"
    );
    let session = table.run(&["trigger ida: tip jar"]);
    assert_eq!(session.campaign().characters[0].cortex().unwrap().standing.points, 2);
}

#[test]
fn an_effect_shows_on_the_die_and_players_never_get_the_name_of_the_gms_trigger() {
    let setup = "pc Ada\nadd ada: Fight d8, Shoot d8\nnpc Cole\nreveal cole\n\
        define ada: Rage: Step up and double Fight for the scene. Step up Move for the scene.\n\
        define cole: Evil Eye: Step back an opponent's Shoot for the scene.\n\
        trigger ada: rage\ntrigger cole: evil eye, for ada\n";
    let session = Table::from_script(Name::fixed("Test"), RuleSet::Firefly, setup).open();
    for audience in [Audience::Gm, Audience::Players] {
        let view = session.view(audience);
        let lines: Vec<String> = sheet::lines(&view.cast[0]).iter().map(|it| it.text()).collect();
        for shown in
            ["Fight 2d10", "Move d6", "Shoot d6 (usually d8)", "Fight up (scene, from Rage)"]
        {
            assert!(lines.iter().any(|it| it.starts_with(shown)), "{shown} in {lines:#?}");
        }
        let is_named = format!("{:?}", view.cast).contains("Evil Eye");
        assert_eq!(is_named, audience == Audience::Gm);
    }
}

/// Each is a trigger as formats 1 and 2 saved it, and what it does now.
#[test]
fn every_old_form_of_a_trigger_comes_to_the_one_form() {
    let reading = |name| {
        format!("reading: (clauses: [Always((does: Change(OneOf([{name:?}]), Up), lasts: Roll))]")
    };
    let old = [
        (r#"costs: [Points(1), StepBack("Social")], effects: [Boost(Up, "Knives")], lasts: Scene"#.into(),
            "spend 1 plot point and step back Social for the scene to step up Knives for the scene"),
        (r#"effects: [Asset("Cover", d8)]"#.into(), "make the asset Cover d8 for the roll"),
        (r#"text: "Spend 1 PP to try again.", effects: [RerollPool]"#.into(), "spend 1 plot point to reroll the pool"),
        (r#"text: "Spend 1 PP to double Knives.""#.into(), "spend 1 plot point to double Knives for the roll"),
        (r#"text: "If you succeed, gain 1 PP.", reading: (clauses: [Always((does: Gain(1)))])"#.into(),
            "if the roll is won, gain a plot point"),
        (format!(r#"text: "Step up Fight.", {})"#, reading("Knives")), "step up Knives for the roll"),
        (format!(r#"text: "Double Fight.", {}, is_corrected: true)"#, reading("Fight")), "step up Fight for the roll"),
        (format!(r#"text: "Spend 1 PP to step up Fight.", costs: [Points(1)], {})"#, reading("Fight")),
            "spend 1 plot point to step up Fight for the roll"),
    ];
    let dialect =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    for (fields, now) in old {
        let traits = r#"[(kind: Specialty, name: "Knives", die: d6)]"#;
        let saved = format!(r#"(traits: {traits}, triggers: [(name: "Old", {fields})])"#);
        let sheet: Sheet = dialect.from_str(&saved).unwrap();
        assert_eq!(sheet.triggers[0].does.words(), now);
        let again = dialect.to_string(&sheet).unwrap();
        assert!(!again.contains("costs") && !again.contains("reading"), "{again}");
        assert_eq!(dialect.from_str::<Sheet>(&again).unwrap(), sheet);
    }
}
