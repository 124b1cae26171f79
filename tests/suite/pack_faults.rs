//! What a GM is told about a faulty pack.

use stakes::{
    exchange::import::{self, ImportKind, PackText},
    table::{Action, Pack, RuleSet::Xx24, tables::TableRow},
};

const EXAMPLE: &str = include_str!("../../assets/packs/cold-freight.ron");

fn faults(text: &str) -> Vec<String> {
    PackText::read(text).check()
}

#[test]
fn a_faulty_pack_is_refused_with_its_line_and_the_cause() {
    let many: String = (0..201).map(|it| format!("\"S{it}\",")).collect();
    let option =
        |more: &str| format!("steps: [(name: \"S\", options: [\n(name: \"O\", {more})])],");
    for (body, line, cause) in [
        ("skills: [\"A\"]\ngear: [],".to_owned(), 4, "comma is missing"),
        ("skils: [],".into(), 4, "`skils` has no place here"),
        ("gear: [(cost: 2)],".into(), 4, "lacks its `name`"),
        (
            "tables: [(name: \"Dins\", rows: [\"a\"]),\n(name: \"T\", rows: [\"{Din}\"])],".into(),
            5,
            "did you mean Dins?",
        ),
        ("credit: “Me”,".into(), 4, "straight quotes"),
        (
            "dice: [(name: \"D\", sizes: [d6],\nwhen_highest:\"Ill\")],".into(),
            5,
            "no table called Ill",
        ),
        ("dice: [(name: \"D\", sizes: [])],".into(), 4, "at least one size"),
        ("dice: [(name: \"D\", sizes: [d7])],".into(), 4, "of d4, d6, d8, d10, d12, d20, and"),
        ("bands: (success: 2),".into(), 4, "it is the usual 3 and `success` is 2"),
        ("bands: (setback: 6),".into(), 4, "it is 6 and `success` is the usual 5"),
        (option("abilities: [\"Flight\"]"), 5, "no ability called Flight"),
        (option("skills: {\"Hop\": d6}"), 5, "a skill is d8, d10 or d12"),
        (option("skills: {\"Hop\": d20}"), 5, "d20"),
        ("steps: [(name: \"S\", options: [])],".into(), 4, "at least one option"),
        ("gear: [(name: \"Hat\"),\n(name: \"Hat\")],".into(), 5, "has Hat twice"),
        ("gear: [(name: \"Hat\",\ntags: [\"breaks 0\"])],".into(), 5, "the breaks"),
        ("counters: [(name: \"C\", min: 3, max: 1)],".into(), 4, "`min` is above `max`"),
        ("abilities: [(name: \"A\", refresh: scene)],".into(), 4, "no `uses`"),
        ("tables: [(name: \"T\", rows: [\"1-2 a\",\n\"4-6 b\",\n])],".into(), 5, "where 3 is due"),
        ("tables: [(name: \"T\", die: \"d8\", rows: [\"1-6 a\"])],".into(), 4, "can roll 7"),
        ("advance_pays: \"lots\",".into(), 4, "pay is written like"),
        ("clients: \"Nobody\",".into(), 4, "no table called Nobody"),
        (format!("skills: [{many}],"), 4, "limit of 200"),
    ] {
        let text = format!("// gear: \"Hat\"\n(\nname: \"P\",\n{body}\n)");
        let message = import::read(&text, Xx24, ImportKind::Pack, "").unwrap_err().to_string();
        let is_right = message.starts_with(&format!("Line {line}: ")) && message.contains(cause);
        assert!(is_right, "{body}\n{message}");
    }
}

#[test]
fn slips_of_syntax_of_type_and_of_sense_are_listed_together_and_nothing_else_is() {
    let text = r#"(
  name: "Slips"
  # prices
  gear: [
    (name: "Rope", cost: "two"),
    (name: “Lamp”, tags: "hot"),
    (name: "Vest", tags: ["breaks 0"]),
  abilites: [(name: "Luck", uses: 1, refresh: daily)],
  dice: [
    (name: "Fear", sizes: [d7], when_highest: "Frights"),
    (name: "Hope", sizes: [d6], when_highest: "Boons"),
    (name: "Rage", sizes: [d6], when_highest: "Fits"),
  ],
  counters: [(name: "Oil, of: team)],
  tables: [
    (name: "Frights", rows: ["1-2 a", "4-6 b"]),
    (name: Fits, rows: ["a"]),
  ],
)"#;
    let wanted = [
        (2, "a comma is missing after \"Slips\""),
        (3, "starts with //"),
        (4, "the [ after `gear` is never closed; a ] is missing at the end of line 7"),
        (5, "`cost` takes a whole number"),
        (6, "straight quotes"),
        (6, "`tags` takes a list"),
        (7, "the breaks"),
        (8, "did you mean `abilities`?"),
        (8, "`refresh` takes one of scene, session, episode"),
        (10, "d7"),
        (11, "no table called Boons"),
        (14, "a quote (\") is missing"),
        (16, "where 3 is due"),
        (17, "`name` takes words between double quotes"),
    ];
    let found = faults(text);
    assert_eq!(found.len(), wanted.len(), "{found:#?}");
    for (fault, (line, words)) in found.iter().zip(wanted) {
        assert!(
            fault.starts_with(&format!("Line {line}: ")) && fault.contains(words),
            "{found:#?}"
        );
    }
    let imported = import::read(text, Xx24, ImportKind::Pack, "").unwrap_err().to_string();
    assert!(imported.ends_with(&found.join("\n")), "{imported}");
}

#[test]
fn any_one_mark_left_out_of_the_example_is_one_fault_that_names_its_line() {
    let lines = EXAMPLE.lines().filter(|line| !line.trim_start().starts_with("//"));
    let (text, mut misses, mut tried) = (lines.collect::<Vec<_>>().join("\n"), Vec::new(), 0);
    for (at, mark) in text.match_indices(['(', ')', '[', ']', '{', '}', ',', ':', '"']) {
        let found = faults(&format!("{}{}", &text[..at], &text[at + 1..]));
        let line = text[..at].matches('\n').count() + 1;
        // A bracket on a line of its own is missed after the line before.
        let is_there = |fault: &str| {
            fault.starts_with(&format!("Line {line}: "))
                || [line, line - 1].iter().any(|end| fault.ends_with(&format!("of line {end}")))
        };
        tried += usize::from(!found.is_empty());
        match &found[..] {
            [] => {}
            // Words that run over several lines are named by their first.
            [only]
                if only.contains("lack their closing quote")
                    && text[..at].ends_with("resets it.") => {}
            [only] if is_there(only) || at == 0 => {}
            _ => misses.push(format!("{mark} of line {line}: {found:?}")),
        }
    }
    assert!(misses.is_empty() && tried > 500, "{tried} tried\n{}", misses.join("\n"));
}

#[test]
fn what_is_no_pack_is_told_so_once() {
    for text in ["# My Game\n\nSome *words*.\n\n## Gear\n", "{\"name\": \"P\"}", "name: P", ""] {
        let found = faults(text);
        assert!(found.len() == 1 && found[0].contains("this is not a pack"), "{found:?}");
    }
}

#[test]
fn no_run_of_marks_panics_or_passes_for_a_pack() {
    use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng};
    let pieces = [
        "(", ")", "[", "]", "{", "}", ",", ":", "\"", "“", "'", "\n  ", " é ", "gear", "#", "\\",
        "/*", "r#\"",
    ];
    let mut random = ChaCha12Rng::seed_from_u64(7);
    for _ in 0..3000 {
        let run =
            (0..random.random_range(0..30)).map(|_| pieces[random.random_range(0..pieces.len())]);
        let text = format!("({}", run.collect::<String>());
        assert!(!faults(&text).is_empty(), "{text}");
    }
    assert!(faults(&"(a:".repeat(100_000)).iter().any(|it| it.contains("too many brackets")));
}

#[test]
fn a_slip_in_an_option_hides_none_of_its_wrong_names() {
    let option = r#"(name: "P", skills: {"X": d6}, abilities: ["Nope"], one_skill_of: ["A", "B"])"#;
    let found = faults(&format!("(name: \"G\", steps: [(name: \"S\", options: [{option}])])"));
    assert_eq!(found.len(), 3, "{found:#?}");
    for words in ["curly brackets", "X is d6", "no ability called Nope"] {
        assert!(found.iter().any(|fault| fault.contains(words)), "{found:#?}");
    }
}

fn pack_with_rows(dice: &str, rows: &[&str]) -> Pack {
    let die = if dice.is_empty() { String::new() } else { format!("die: {dice:?},") };
    let text = format!("(name: \"P\", tables: [(name: \"T\", {die} rows: {rows:?})])");
    Pack::clone(&import::read_pack(&text).unwrap())
}

fn listed(rows: &[TableRow]) -> String {
    let row = |row: &TableRow| format!("{}-{} {}", row.from, row.to, row.text);
    rows.iter().map(row).collect::<Vec<_>>().join("; ")
}

#[test]
fn rolls_are_read_as_people_write_them_in_a_pack_and_in_an_imported_table() {
    let (d6, two_d6) = ("1-3 Ash; 4-6 Elm", "2-6 Ash; 7-12 Elm");
    for (dice, rows, wanted) in [
        ("", ["1-3 Ash", "4 or more Elm"], "1-3 Ash; 4-4 Elm"),
        ("", ["1-4 Ash", "5 and up Elm"], "1-4 Ash; 5-6 Elm"),
        ("", ["1 - 3 Ash", "4 – 6 Elm"], d6),
        ("", ["1 to 3: Ash", "4 to 6: Elm"], d6),
        ("", ["1-3 - Ash", "4-6. Elm"], d6),
        ("d6", ["3 or less Ash", "4 or Higher: Elm"], d6),
        ("2d6", ["6 or lower Ash", "7 or more, Elm"], two_d6),
    ] {
        assert_eq!(listed(&pack_with_rows(dice, &rows).tables[0].rows), wanted);
        let text = format!("# Trees {dice}\n{}", rows.join("\n"));
        let found = import::read(&text, Xx24, ImportKind::Table, "").unwrap();
        let Action::Tables(tables) = found.action else { panic!("{text}") };
        assert_eq!(listed(&tables[0].rows), wanted);
    }
}

#[test]
fn a_result_that_starts_like_a_roll_stays_whole_and_is_saved_so() {
    for (rows, wanted) in [
        (["1,000 credits", "2,000 credits"], "1-1 1,000 credits; 2-2 2,000 credits"),
        (["1.5 tons", "2.5 tons"], "1-1 1.5 tons; 2-2 2.5 tons"),
        (["2 to 4 guards", "A dog"], "1-1 2 to 4 guards; 2-2 A dog"),
        (["1 - 2 rats", "2 - 3 bats"], "1-1 2 rats; 2-2 3 bats"),
        (["1 -2 to hit", "2 + 1 gold"], "1-1 -2 to hit; 2-2 + 1 gold"),
        (["- dashed", "or more"], "1-1 - dashed; 2-2 or more"),
        (["...and then", "to 6 people"], "1-1 ...and then; 2-2 to 6 people"),
    ] {
        let pack = pack_with_rows("", &rows);
        assert_eq!(listed(&pack.tables[0].rows), wanted);
        assert_eq!(Pack::parse(&ron::to_string(&pack).unwrap()).unwrap(), pack);
    }
}
