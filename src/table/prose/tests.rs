use super::{Medium::*, *};

fn shown(markdown: &str, medium: Medium) -> String {
    for_players(markdown, medium).map(|it| it.to_string()).unwrap_or_default()
}

/// Each stands in a paragraph, and keeps back no more than itself.
const REMARKS: [&str; 29] = [
    r"\[Corpse\]",
    r"\[\[Corpse\]\]",
    r"(Corpse 12\)",
    r"\#wet\_Corpse",
    "\\<\\!-- a\n\nCorpse \\--\\>",
    r"\<i\>Corpse\</i\>",
    r"\[spoiler\]Corpse\[/spoiler\]",
    r"\|\|Corpse\|\|",
    "(Corpse)",
    "(a (wet) Corpse)",
    "(a Corpse :) surely)",
    "[Corpse]",
    "{Corpse}",
    "（Corpse）",
    "%%Corpse%%",
    "%%a\n\n- Corpse\n\n%%",
    "<!-- a\n\n# Corpse -->",
    "^[Corpse]",
    "~~Corpse~~",
    "`Corpse`",
    "#twist/Corpse",
    "<span class=\"secret\">a <span>wet</span> Corpse</span>",
    "||Corpse||",
    "{{note a {{wet}}\n\nCorpse}}",
    ">!a Corpse!<",
    "[spoiler]Corpse[/spoiler]",
    "![[Corpse.png]]",
    "![Corpse](map.png)",
    "<https://example.com/Corpse>",
];

#[test]
fn a_remark_is_kept_back_and_the_words_around_it_are_not() {
    for remark in REMARKS {
        for medium in [Aloud, Clue, Handout] {
            assert_eq!(
                shown(&format!("Paid {remark} in full."), medium),
                "Paid in full.",
                "{remark}"
            );
            assert_eq!(
                shown(&format!("- Paid {remark}, twice"), medium),
                "- Paid, twice",
                "{remark}"
            );
        }
    }
    for remark in REMARKS.into_iter().filter(|it| !it.contains('\n')) {
        assert_eq!(title(&format!("The Weir {remark}")).as_deref(), Some("The Weir"), "{remark}");
    }
}

#[test]
fn a_label_for_the_gm_or_a_mark_left_open_keeps_back_all_that_follows() {
    for rest in [
        "\n\nGM note: a Corpse",
        "\n\n**Keeper's Note.** A Corpse",
        "\n\n**GM ONLY**\nA Corpse",
        "\n\n**Secrets**\n\n- A Corpse",
        "\n\n## The Truth\nA Corpse\n\n### More",
        "\nSecret - a Corpse",
        "\nSecret \\- a Corpse",
        "\nNote to self: a Corpse",
        " DM: a Corpse",
        " *GM note: a Corpse*",
        " GM - a Corpse",
        "\n\nGM tip — a Corpse",
        "\n\n**Keeper** A Corpse",
        "\n\nGame Master: a Corpse",
        " (a Corpse",
        " %% a Corpse",
        " || a Corpse",
        "\n\n<div>",
        "\n\n!!! warning\n    A Corpse",
    ] {
        let page = format!("The bill has been paid.{rest}\n\nAnother Corpse");
        assert_eq!(shown(&page, Handout), "The bill has been paid.", "{rest}");
    }
}

#[test]
fn some_remarks_end_with_their_paragraph_item_or_quotation() {
    for aside in [
        "A Corpse (GM only)",
        "A Corpse #secret",
        "A Corpse, for the GM only",
        "// a\nCorpse",
        "-> Corpse",
        r"\-\> Corpse",
        r"\~\~Corpse\~\~",
        "> \\[\\!warning\\] Corpse\n>\n> Corpse",
        "🔒 Corpse",
        "truth:: Corpse",
        "> [!warning]- Corpse\n> Corpse\n>\n> Corpse",
        "> **Keeper Note:** Corpse\n>\n> Corpse",
        "- gm: Corpse\n  - Corpse",
        "[^1]: Corpse",
        ":::secret\nCorpse\n\nCorpse\n:::",
        "```ad-secret\nCorpse\n```",
        "<details>\n<summary>Corpse</summary>\n\nCorpse\n</details>",
    ] {
        assert_eq!(shown(&format!("Paid\n\n{aside}\n\nOrla"), Handout), "Paid\n\nOrla", "{aside}");
    }
}

#[test]
fn any_opening_label_counts_in_what_is_spoken_but_not_in_a_handout() {
    for medium in [Aloud, Clue] {
        assert_eq!(shown("Fog.\nIf they search: a Corpse", medium), "Fog.");
        assert_eq!(shown("Fog. **Tactics:** a Corpse", medium), "Fog.");
        assert_eq!(shown("Sign\\: keep out until 12:30", medium), "Sign: keep out until 12:30");
    }
    assert_eq!(
        shown("To: Orla\nFrom: Oke\n\n**SECRET**", Handout),
        "To: Orla\nFrom: Oke\n\nSECRET"
    );
}

#[test]
fn what_is_plain_comes_out_as_obsidian_shows_it() {
    for (written, read) in [
        ("I leave it \\(if sober\\) to ==her==. ^a1b2c3", "I leave it (if sober) to her."),
        ("> [!quote] One line", "One line"),
        (r"> \[\!quote\] Berth \#3 \- 5 \+ 2\!", "Berth #3 - 5 + 2!"),
        ("> [!quote]- If they ask\n> Two lines", "Two lines"),
        ("[[People/Traitors/Tomas#Why]], [[Orla|a clerk]], [Oke](x.md)", "Tomas, a clerk, Oke"),
        ("Berth #3, ~40 crates & 5% off<br>Signed", "Berth #3, ~40 crates & 5% off\nSigned"),
        ("1. Salt\n   - wet\n2. Rope", "1. Salt\n  - wet\n2. Rope"),
    ] {
        assert_eq!(shown(written, Handout), read);
    }
    assert_eq!(title("The Keeper").as_deref(), Some("The Keeper"));
    assert_eq!(title("1. The Weir: Night - DM: Corpse").as_deref(), Some("1. The Weir: Night"));
}

#[test]
fn a_handout_keeps_its_subheadings_tables_and_code() {
    let page = "## Cargo\n| Crate | Secret | Kg |\n|---|---|---|\n| Salt (wet) | Corpse | 40 |\n\n\
        ```\n[OK]  pump\n```";
    let text = shown(page, Handout);
    assert_eq!(text, "Cargo\n─────\nCrate │ Kg\n──────┼───\nSalt  │ 40\n\n┃ [OK]  pump");
    let table =
        Block::Table { rows: vec![vec!["Crate", "Kg"], vec!["Salt", "40"]], is_headed: true };
    let code = Block::Code(vec!["[OK]  pump"]);
    assert_eq!(blocks(&text), [Block::Heading("Cargo"), table, Block::Prose(vec![""]), code]);
}

#[test]
fn one_part_can_be_let_through_and_the_others_stay_back() {
    let others = ["\n\nSign: a Corpse", "\n\n🔒 Corpse", "\n\nGM only Corpse", " // Corpse"];
    // What is in a second pair of brackets is a part of its own.
    for remark in REMARKS.into_iter().filter(|it| !it.starts_with(r"\[\[")).chain(others) {
        let text = format!("Paid (Traitor) in full. {remark}");
        let back: Vec<Run> =
            runs(&text, Aloud).into_iter().filter(|it| it.kept_back.is_some()).collect();
        assert!(back[1].words.contains("Corpse") && back[1].kept_back == Some(1), "{back:?}");
        let after = shown(&let_through(&text, Aloud, 1).unwrap(), Aloud);
        assert!(after.contains("Corpse") && !after.contains("Traitor"), "{remark}: {after}");
    }
}

#[test]
fn an_emphasised_run_in_is_a_label_in_what_is_spoken() {
    for label in
        ["***Secret Door.***", "**Trap**.", "_Trap!_", "**_Trap._**", "**Trap** —", "**Trap**"]
    {
        for (medium, gap) in [(Aloud, "\n>\n"), (Clue, "\n")] {
            let text = format!("> A hall.{gap}> {label} A Corpse (wet).");
            assert_eq!(shown(&text, medium), "A hall.", "{label}");
            assert!(shown(&let_through(&text, medium, 0).unwrap(), medium).ends_with("A Corpse."));
        }
    }
    for plain in ["*Serenity* lands.", "**Run!**", "*Dusk.*\n*Rain.*", r"**Sign\:** Keep out"] {
        assert_eq!(shown(plain, Aloud), readable(plain));
    }
    assert_eq!(shown("**Wanted.** Alive", Handout), "Wanted. Alive");
}

#[test]
fn what_is_within_a_part_that_is_let_through_stays_back() {
    let outers = [
        "> [!quote] Salt _\n> Gulls.",
        "> [!warning]- Salt _",
        "(Salt _)",
        r"\[Salt _\]",
        "[GM: Salt _]",
        "GM: Salt _",
        "Sign: Salt _",
        "***Trap.*** Salt _",
        "-> Salt _",
        "_ Salt (GM only)",
        "<p>Salt _</p>",
        "<p>_ Salt</p>",
        "{{Salt _}}",
        "^[Salt _]",
        ":::note\nSalt _\n:::",
    ];
    let inners = REMARKS.into_iter().filter(|it| !it.contains('\n'));
    for inner in inners.chain(["rope. Secret: Corpse"]) {
        for outer in outers.into_iter().filter(|it| !inner.contains(": ") || it.contains("Salt _"))
        {
            let text = let_through(&outer.replace('_', inner), Aloud, 0).unwrap();
            let after = shown(&text, Aloud);
            assert!(after.contains("Salt") && !after.contains("Corpse"), "{text}: {after}");
            let is_part = |run: &Run| run.kept_back.is_some() && run.words.contains("Corpse");
            assert!(runs(&text, Aloud).iter().any(is_part), "{text}");
        }
    }
}

#[test]
fn a_callouts_title_can_be_let_through_unless_it_only_says_to_read() {
    let through = let_through("> [!quote] Oke\n> Halt.", Aloud, 0).unwrap();
    assert_eq!(shown(&through, Aloud), "Oke\nHalt.");
    assert_eq!(let_through("> [!quote] Read aloud\n> Halt.", Aloud, 0), None);
    assert_eq!(readable("> [!quote] Read aloud\n> Halt. ^a1b2"), "Halt.");
}

#[test]
fn no_run_of_marks_is_a_fault() {
    use rand::{SeedableRng, rngs::ChaCha12Rng, seq::IndexedRandom};
    let pieces = "é|\\[|\\<|\\)|***|-->|a|GM|Note|:|：| |\n|\n\n|> |- |# |(|)|[|]|[[|]]|%%|<b>|</b>|<br>|\\|*|**|`|```|~~|^|#|\
        &amp;|[!quote]|🔒|    |1. |{{|==|.|—|!|/|\n¦-¦\n|¦|[^1]|<!--";
    let pieces: Vec<String> = pieces.split('|').map(|piece| piece.replace('¦', "|")).collect();
    let mut rng = ChaCha12Rng::seed_from_u64(1);
    for _ in 0..3000 {
        let text: String = (0..12).map(|_| &**pieces.choose(&mut rng).unwrap()).collect();
        let worked = std::panic::catch_unwind(|| {
            _ = (readable(&text), paragraphs(&text), title_and_remarks(&text.replace('\n', "")).0);
            for medium in [Aloud, Handout] {
                blocks(&shown(&text, medium));
                _ = (runs(&text, medium), let_through(&text, medium, 0));
            }
        });
        assert!(worked.is_ok(), "{text:?}");
    }
}

#[test]
fn the_gm_reads_everything_with_wrapped_lines_joined() {
    let wrapped = "The hold is dark, and something in it has been *breathing*\nfor a while.";
    let page = format!("## Cargo\n{wrapped}\n\nSigned,\nOrla (no) %%Oke%%");
    let read = "Cargo\nThe hold is dark, and something in it has been breathing for a \
        while.\n\nSigned,\nOrla (no) %%Oke%%";
    assert_eq!(readable(&page), read);
}

#[test]
fn a_link_names_its_page_alone_and_can_be_led_elsewhere() {
    let text = "[[People/Orla Finch#Debts|her]] and `[[no]]`";
    assert_eq!(links(text), ["Orla Finch"]);
    let moved = relinked(text, |name| (name == "Orla Finch").then_some("Mina"));
    assert_eq!(moved.as_deref(), Some("[[People/Mina#Debts|her]] and `[[no]]`"));
}

#[test]
fn paragraphs_that_one_remark_runs_across_stay_together() {
    let text = "One\n\n%%\n\nTwo\n\n%%\n\nThree\n\nGM: four\n\nFive";
    assert_eq!(paragraphs(text), ["One", "%%\n\nTwo\n\n%%", "Three", "GM: four\n\nFive"]);
}
