//! What a GM is told about a faulty pack.

use stakes::{
    exchange::import::{self, ImportKind, PackText},
    table::RuleSet::Xx24,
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
        ("dice: [(name: \"D\", sizes: [d7])],".into(), 4, "d7"),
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
