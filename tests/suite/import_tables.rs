//! Roll tables as people post them, each kind in several of its forms.

use stakes::{exchange::import::ImportKind::Table, table::RuleSet::Xx24};

use crate::import::{check, check_all, check_refusals, read};

const TWO: &str = "Sky (d2) | 1: Dust | 2: Rain | Sea (d2) | 1: Calm | 2: Rough";

#[test]
fn a_wrapped_row_is_one_row() {
    check_all(
        Xx24,
        Table,
        "Sky (d2) | 1: Dust from the Red Flats. | 2: Rain, at last.",
        &[
            "Sky\nd2 Weather\n1 Dust\nfrom the Red Flats.\n2 Rain,\nat last.",
            "d2 Sky\n1 Dust from the\nRed Flats.\n2 Rain, at\nlast.\nFrom page 12",
            "# Sky\n1. Dust\nfrom\nthe\nRed Flats.\n2. Rain, at last.",
            "# Sky\n- Dust from<br>the Red Flats.\n- Rain,\n  at last.",
            "# Sky\n1. Dust from the Red Flats.\n   1. thin\n   2. thick\n2. Rain, at last.",
        ],
    );
}

#[test]
fn a_quantity_is_no_roll() {
    check(
        Xx24,
        Table,
        &[
            ("- 1 hat\n- A cat\n- 12 eggs", "File (d3) | 1: 1 hat | 2: A cat | 3: 12 eggs"),
            ("* 2 hats\n* 9 cats\n* 1 egg", "File (d3) | 1: 2 hats | 2: 9 cats | 3: 1 egg"),
            ("- 1 hat\n- 2 cats\n- An egg", "File (d3) | 1: 1 hat | 2: 2 cats | 3: An egg"),
            ("- 1-3 hats\n- A cat", "File (d2) | 1: 1-3 hats | 2: A cat"),
            ("1 hat\n40 cats\n6 eggs", "File (d3) | 1: 1 hat | 2: 40 cats | 3: 6 eggs"),
            ("1d6 hats\nA cat", "File (d2) | 1: 1d6 hats | 2: A cat"),
            ("1. 2 hats\n2. 1 <animal>", "File (d2) | 1: 2 hats | 2: 1 <animal>"),
        ],
    );
}

#[test]
fn a_faulty_table_is_listed_and_costs_no_other() {
    for (fault, cause) in [
        ("1 Ice\n2 Ore\n2 Tin\n4 Tea", "starts at 2 where 3 is due"),
        ("|2d6|Load|\n|-|-|\n|2-7|Ice|\n|8-11|Ore|", "can roll 12"),
        ("|d4|Load|\n|-|-|\n|1-3|Ice|\n|4||", "give the roll a result"),
        ("|d6|Load|\n|-|-|\n|1|Ice|\n|2|Ore|", "d6 can roll 3"),
        ("| |1|2|\n|-|-|-|\n|1|Ice|Ore|\n|2|Tin|Tea|", "run across"),
        ("1 Ice 3 Tin\n2 Ore 4 Tea", "share a line"),
    ] {
        let text = format!("# Sky\n- Dust\n- Rain\n# Hold\n{fault}\n# Sea\n1 Calm\n2 Rough");
        check(Xx24, Table, &[(&text, TWO)]);
        let kept = read(&text, Xx24, Table).kept;
        assert!(
            kept[0].starts_with("The table Hold is left out") && kept[0].contains(cause),
            "{kept:?}"
        );
    }
}

#[test]
fn tables_may_be_stacked_or_side_by_side() {
    check_all(
        Xx24,
        Table,
        TWO,
        &[
            ",Sky,\n,Look,\n1,Dust,\n2,Rain,\n,,\n,Sea,\n1,Calm,\n2,Rough,",
            "d2;Sky\n1;Dust\n2;Rain\nd2;Sea\n1;Calm\n2;Rough",
            "Sky\n1\tDust\n2\tRain\n\nSea\n1\tCalm\n2\tRough",
            "d2,Sky,,d2,Sea\n1,Dust,,1,Calm\n2,Rain,,2,Rough",
            "Sky\n\nDust\nRain\n\nSea\n\nCalm\nRough",
            "Sky\n1 Dust\n2 Rain\nSea\n1 Calm\n2 Rough",
            "|`dice: 1d2`|Sky|\n|-|-|\n|1|Dust|\n|2|Rain|\n^sky\n\n|d2|Sea|\n|-|-|\n|1|Calm|\n|\
             2|Rough|",
        ],
    );
    let kept = read("Dust\nRain\n\nSea\nCalm", Xx24, Table).kept;
    assert_eq!(kept, ["Line 4 is taken as more of the table above"]);
}

#[test]
fn a_table_with_no_title_is_named_by_its_column_and_not_by_prose() {
    check(
        Xx24,
        Table,
        &[
            (
                "Roll at dawn.\n\n|d2|The Sky|\n|-|-|\n|1|Dust|\n|2|Rain|",
                "The Sky (d2) | 1: Dust | 2: Rain",
            ),
            ("d2 | The Sky\n1 | Dust\n2 | Rain", "The Sky (d2) | 1: Dust | 2: Rain"),
            ("Roll at dawn.\nDust\nRain\nFog", "File (d3) | 1: Dust | 2: Rain | 3: Fog"),
            ("Item,Price\nHat,9\nCat,2", "File (d2) | 1: Hat · 9 | 2: Cat · 2"),
            (
                "# Ada\nDistinctions: Late d8\n# Table: Sky\n1. Dust\n2. Rain",
                "Sky (d2) | 1: Dust | 2: Rain",
            ),
            (
                "Roll d2 for the sky over the port at dawn\n1 Dust\n2 Rain",
                "File (d2) | 1: Dust | 2: Rain",
            ),
            ("Chapter Two\n\nSky\n1 Dust\n2 Rain", "Sky (d2) | 1: Dust | 2: Rain"),
            ("Roll,Weather\n1,Dust\n2,Rain", "File (d2) | 1: Dust | 2: Rain"),
        ],
    );
}

#[test]
fn foundry_tables_are_read() {
    check_all(
        Xx24,
        Table,
        "Sky (d3) | 1-2: Dust | 3: Rain",
        &[
            r#"{"name": "Sky", "formula": "1d3", "results": [
                {"text": "Rain", "range": [3, 3]}, {"text": "Dust", "range": [1, 2]}]}"#,
            r#"[{"name": "Sky", "results": [
                {"name": "", "description": "<p><em>Dust</em></p>", "range": [1, 2]},
                {"name": "Rain", "range": [3, 3]}]}]"#,
        ],
    );
}

#[test]
fn a_format_that_is_not_read_is_refused_as_that() {
    check_refusals(
        Xx24,
        Table,
        &[
            ("# Sky\nMy lists.\n```js\nsky\n  dust\n  rain\n```", "generator"),
            ("// mine\n{\"results\": [\n{\"range\": [1, 2]}]}", "JSON is broken"),
            ("output\n  It is [sky]\nsky\n  dust\n  rain", "generator"),
            ("!import-table --Sky\n!import-table-item --Sky --Dust --1", "macro"),
            ("<table>\n<tr><td>1</td><td>Dust</td></tr>\n</table>", "code of a web page"),
            ("{| class=\"wikitable\"\n| 1 || Dust\n|-\n| 2 || Rain\n|}", "a wiki"),
            (r#"{"origin": ["Dust", "Rain"]}"#, "JSON that is not Foundry's"),
        ],
    );
}

#[test]
fn a_list_about_the_file_is_no_table_unless_it_is_numbered() {
    let tables = "# Sky\n- Dust\n- Rain\n# Sea\n- Calm\n- Rough\n";
    for heading in ["Credits", "SOURCES", "Licence"] {
        let text = format!("{tables}# {heading}\n- Words by me\n- Maps by me");
        check(Xx24, Table, &[(&text, TWO)]);
        assert!(read(&text, Xx24, Table).kept[0].contains("number its results"));
    }
    let numbered = format!("{tables}# Credits\n1. None\n2. Plenty");
    check(Xx24, Table, &[(&numbered, &format!("{TWO} | Credits (d2) | 1: None | 2: Plenty"))]);
}

#[test]
fn lines_that_may_each_be_a_table_are_refused_unless_numbered() {
    check_refusals(Xx24, Table, &[("Sky: dust, rain, fog\nSea: calm, rough", "a whole table")]);
    assert!(read("1. Ada: tall, rude\n2. Bo: short, kind", Xx24, Table).kept.is_empty());
    assert!(read("Ada: tall, rude\nA dog", Xx24, Table).kept.is_empty());
}

#[test]
fn a_header_row_may_be_empty_missing_or_a_title() {
    check_all(
        Xx24,
        Table,
        "Sky (d3) | 1-2: Dust | 3: Rain",
        &[
            "# Sky\n| | |\n|-|-|\n| 1-2 | Dust |\n| 3 | Rain |",
            "# Sky\n|||\n|-|-|\n| **d3** | **Look** |\n| 1-2 | Dust |\n| 3 | Rain |",
            "# Sky\n| 1-2 | Dust |\n|-|-|\n| 3 | Rain |",
            "# Sky\n| 1-2 | Dust |\n| 3 | Rain |",
            "| Sky | |\n|-|-|\n| Roll | Result |\n| 1-2 | Dust |\n| 3 | Rain |",
            "Sky;;\nby Mo, for Friday;;\n;;\nRoll;Look;\n1-2;Dust;\n;;\n3;Rain;",
        ],
    );
}

#[test]
fn a_sentence_above_a_table_is_listed_and_is_not_its_name() {
    for sentence in [
        "Roll on this when the crew lands",
        "Use these in port:",
        "What do they see?",
        "Good for any moon",
        "**Roll when they are late.**",
        "The sky changes every few hours out here",
    ] {
        for rows in ["1. Dust\n2. Rain", "|d2|Result|\n|-|-|\n|1|Dust|\n|2|Rain|"] {
            let text = format!("{sentence}\n\n{rows}");
            check(Xx24, Table, &[(&text, "File (d2) | 1: Dust | 2: Rain")]);
            assert!(read(&text, Xx24, Table).kept[0].ends_with(sentence));
            check(Xx24, Table, &[(&format!("Sky\n\n{text}"), "Sky (d2) | 1: Dust | 2: Rain")]);
        }
    }
    check(
        Xx24,
        Table,
        &[
            ("# Sky\nRoll 2d2 at dawn.\n2-3 Dust\n4 Rain", "Sky (2d2) | 2-3: Dust | 4: Rain"),
            ("# Sky\nIt lasts d6 days.\n1 Dust\n2 Rain", "Sky (d2) | 1: Dust | 2: Rain"),
            ("d2 Things that fall\n1 Dust\n2 Rain", "Things that fall (d2) | 1: Dust | 2: Rain"),
            ("Things in the sky\n1 Dust\n2 Rain", "Things in the sky (d2) | 1: Dust | 2: Rain"),
        ],
    );
}

#[test]
fn yaml_toml_and_other_json_are_refused() {
    check_refusals(
        Xx24,
        Table,
        &[
            ("# Mine\ntitle: Moons\nsky:\n  - dust\n  - rain", "YAML"),
            ("lists:\n  sky:\n    - dust\n    - rain", "YAML"),
            ("---\nName: Moons\nLists:\n- Name: Sky\n  Rows:\n  - dust\n  - rain", "YAML"),
            ("- roll: 1\n  result: Dust\n- roll: 2\n  result: Rain", "YAML"),
            ("sky:\n  - {to: 1, text: Dust}\n  - {to: 2, text: Rain}", "YAML"),
            ("[[rows]]\ntext = \"Dust\"\n[[rows]]\ntext = \"Rain\"", "TOML"),
            ("[sky]\n1 = \"Dust\"\n2 = \"Rain\"", "TOML"),
            ("\"a key\": 1\nlists:\n  sky:\n    - dust\n    - rain", "YAML"),
            ("{\n  sky: [\n    'dust',\n    'rain'\n  ]\n}", "JSON is broken"),
            ("sky = [\n  \"Dust\",\n  \"Rain\",\n]", "TOML"),
            ("[\n [1, \"Dust\"],\n [2, \"Rain\"]\n]", "JSON that is not Foundry's"),
        ],
    );
    check_all(Xx24, Table, TWO, &["Sky:\n  - Dust\n  - Rain\nSea:\n  - Calm\n  - Rough"]);
}

#[test]
fn what_is_no_result_or_is_for_the_gm_is_left_out_and_listed() {
    for (text, listed) in [
        ("---\nby: Mo\nsee:\n  also: Sea\n---\n# Sky\n- Dust\n- Rain", "by: Mo"),
        ("+++\nby = \"Mo\"\n+++\nSky:\nDust\nRain", "by = \"Mo\""),
        ("# To do\n- [ ] Maps\n- [x] Snacks\n# Sky\n- Dust\n- Rain", "Snacks"),
        ("# Contents\n- [Sky](#sky)\n- [Sea](#sea)\n# Sky\n- Dust\n- Rain", "Sea"),
        ("# Sky\n1. Dust %%poison%%\n2. Rain", "poison"),
        ("# Sky\n1. Dust <!-- or\n3. Ash -->\n2. Rain", "Ash"),
        ("# Sky\n1. Dust\n   Secret: poison\n2. Rain", "poison"),
        ("# Sky\n|1|Dust ||poison|| |\n|2|Rain|", "poison"),
        ("Sky\nRoll,Result\n1,\"Dust (GM: poison, mild)\"\n2,Rain", "poison, mild"),
        ("Sky\nRoll;Result;GM note\n1;Dust;poison\n2;Rain;", "The column GM note"),
        (
            r#"{"name": "Sky", "results": [{"range": [2, 2], "text": "Rain"}, {"range": [1, 1],
                "text": "Dust<section class=\"secret\">poison</section>"}]}"#,
            "poison",
        ),
    ] {
        check(Xx24, Table, &[(text, "Sky (d2) | 1: Dust | 2: Rain")]);
        let kept = read(text, Xx24, Table).kept;
        assert!(kept.iter().any(|line| line.contains(listed)), "{text}\n{kept:?}");
    }
}
