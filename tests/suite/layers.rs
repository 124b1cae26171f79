//! A module imports only from those below it, and the rules touch nothing outside the program.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// Lowest first.
const LAYERS: [&str; 8] =
    ["table", "campaign", "command", "exchange", "screen", "session", "seats", "cli"];

#[test]
fn each_module_imports_only_from_those_below_it() {
    let mut imports = 0;
    for (module, path, code) in
        sources().into_iter().filter(|(module, ..)| !["lib", "main", "games"].contains(&&**module))
    {
        let height = LAYERS
            .iter()
            .position(|it| *it == module)
            .unwrap_or_else(|| panic!("{module} has no layer"));
        for used in modules_named(&code).into_iter().filter(|it| *it != "games") {
            assert!(LAYERS[..=height].contains(&used), "{} imports {used}", path.display());
            imports += 1;
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}

#[test]
fn the_core_touches_no_file_clock_or_terminal() {
    for (module, path, code) in sources() {
        let in_folder = |name: &str| path.parent().is_some_and(|it| it.ends_with(name));
        if ["table", "campaign", "command", "games"].contains(&&*module)
            && !["store", "journal", "screen", "export", "cortex", "xx24"]
                .into_iter()
                .any(in_folder)
        {
            for outside in
                ["fs::", "io::", "env::", "process::", "::now(", "println!", "crossterm", "ratatui"]
            {
                assert!(!code.contains(outside), "{} uses {outside}", path.display());
            }
        }
    }
}

#[test]
fn imports_are_found_in_every_form() {
    let code = "use crate::{rules::{self, ui}, view::View, store}; fn f() { crate::cli::run() }";
    assert_eq!(modules_named(code), ["rules", "view", "store", "cli"]);
}

/// The first segment of every path that starts at `crate`.
fn modules_named(code: &str) -> Vec<&str> {
    let mut modules = Vec::new();
    for path in code.split("crate::").skip(1) {
        let mut starts = vec![usize::from(path.starts_with('{'))];
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match depth {
                0 => break,
                1 if c == ',' => starts.push(at + 1),
                _ => {}
            }
        }
        let words = starts
            .into_iter()
            .filter_map(|at| path[at..].trim_start().split(|c: char| !c.is_alphanumeric()).next());
        modules.extend(words.filter(|word| !word.is_empty()));
    }
    modules
}

/// Each file's top module, path, and code without its comments.
fn sources() -> Vec<(String, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut sources, mut paths) = (Vec::new(), vec![root.clone()]);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let top = path
                .strip_prefix(&root)
                .unwrap()
                .iter()
                .next()
                .unwrap()
                .to_string_lossy()
                .replace(".rs", "");
            let text = fs::read_to_string(&path).unwrap();
            sources.push((
                top,
                path,
                text.lines().filter(|line| !line.trim_start().starts_with("//")).collect(),
            ));
        }
    }
    sources
}

#[test]
fn few_files_outside_the_games_own_name_a_game() {
    let names_a_game = |text: &str| {
        ["firefly", "cortex", "xx24"].iter().any(|game| text.to_lowercase().contains(game))
    };
    let shared =
        sources().into_iter().filter(|(module, ..)| !["table", "games"].contains(&&**module));
    let naming: Vec<_> =
        shared.filter(|(.., code)| names_a_game(code)).map(|(_, path, _)| path).collect();
    assert!((1..=30).contains(&naming.len()), "{naming:#?}");
}
