//! The shape of the source: its layers, the purity of its core, who names a game, and rings.

mod imports;

use std::{collections::BTreeSet, sync::LazyLock};

use imports::Sources;

static SOURCES: LazyLock<Sources> = LazyLock::new(Sources::of_project);

/// Lowest first: each shared folder, and the part of a game's folder that stands at its height.
const LAYERS: [(&str, Option<&str>); 12] = [
    ("table", Some("rules")),
    ("campaign/history", None),
    ("campaign/view", Some("view")),
    ("campaign/store", None),
    ("command", Some("command")),
    ("exchange/import", Some("import")),
    ("exchange/export", Some("export")),
    ("screen/app", Some("screen")),
    ("screen/ui", None),
    ("session", None),
    ("seats", Some("seats")),
    ("cli", None),
];

/// These leave files, the clock and the terminal to the others.
const PURE: [&str; 5] = ["table", "campaign/history", "campaign/view", "command", "screen/app"];

/// `None` for a file that joins layers: the crate's root, the list of games, a game's own type.
fn layer(module: &str) -> Option<usize> {
    let own_part = module.strip_prefix("games/").and_then(|rest| rest.split('/').nth(1));
    LAYERS.iter().position(|&(folder, part)| {
        format!("{module}/").starts_with(&format!("{folder}/"))
            || part.is_some() && part == own_part
    })
}

#[test]
fn each_file_imports_only_from_its_layer_and_those_below() {
    let sources = &*SOURCES;
    let mut wrong = Vec::new();
    for module in sources.modules() {
        let is_parent = ["", "main", "campaign", "exchange", "screen"].contains(&module);
        let is_of_games = module.starts_with("games") && module.split('/').count() <= 3;
        assert!(layer(module).is_some() || is_parent || is_of_games, "{module} has no layer");
        let Some(height) = layer(module) else { continue };
        let above = sources.imported_by(module).into_iter().filter(|it| layer(it) > Some(height));
        wrong.extend(above.map(|used| format!("{module} imports {used}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_core_touches_no_file_clock_or_terminal() {
    let sources = &*SOURCES;
    let is_pure = |module: &&str| layer(module).is_some_and(|at| PURE.contains(&LAYERS[at].0));
    let core: Vec<&str> = sources.modules().filter(is_pure).collect();
    assert!(core.contains(&"games/xx24/rules/risk") && core.contains(&"table/apply"));
    for module in core {
        // The screen's state is told of keys in the terminal's own types.
        let terminal =
            ["crossterm", "ratatui"].into_iter().filter(|_| layer(module) < layer("screen/app"));
        for outside in terminal.chain(["fs::", "io::", "env::", "process::", "::now(", "println!"])
        {
            assert!(!sources.code(module).contains(outside), "{module} uses {outside}");
        }
    }
}

#[test]
fn five_files_outside_the_games_own_folders_name_a_game() {
    let sources = &*SOURCES;
    let is_shared =
        |module: &&str| !module.starts_with("games/cortex") && !module.starts_with("games/xx24");
    let names_a_game = |module: &&str| {
        let code = sources.code(module).to_lowercase();
        ["firefly", "cortex", "xx24"].iter().any(|game| code.contains(game))
    };
    assert_eq!(
        sources.modules().filter(is_shared).filter(names_a_game).collect::<Vec<_>>(),
        ["campaign/history/change", "games", "games/data", "games/state", "table/event"]
    );
}

#[test]
fn no_ring_of_imports_has_more_than_six_files() {
    let sources = &*SOURCES;
    let large: BTreeSet<_> = sources.rings().into_iter().filter(|ring| ring.len() > 6).collect();
    assert!(large.is_empty(), "{large:#?}");
}

#[test]
fn a_ring_is_found_through_re_exports_aliases_and_paths_in_code() {
    let sources = Sources::of([
        ("", "mod a; mod b; mod c;"),
        ("a", "mod inner;\npub use inner::*;"),
        ("a/inner", "use crate::{b::{self, B as Other}};\npub struct A(Other);"),
        ("b", "pub struct B;\nfn f() { super::c::run() }"),
        ("c", "use crate::a;\npub fn run() { a::A::new(); }"),
    ]);
    assert_eq!(sources.rings(), BTreeSet::from([vec!["a/inner", "b", "c"]]));
}
