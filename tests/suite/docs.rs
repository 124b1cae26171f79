//! The docs are true: generated parts are fresh, links lead somewhere, and the commands run.
//!
//! `STAKES_BLESS=1 cargo test docs` writes the generated parts anew.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use stakes::{command, screen::app, table::RuleSet};

/// What follows this in a page is generated.
const GENERATED: &str = "<!-- Generated from here on: STAKES_BLESS=1 cargo test docs -->\n";

#[test]
fn the_list_of_commands_is_fresh() {
    fresh_after_marker("docs/reference/commands.md", &command::reference(None));
}

#[test]
fn the_list_of_keys_is_fresh() {
    let mut page = String::new();
    let games = RuleSet::ALL.map(|rules| (rules.title(), app::key_reference(rules)));
    for (section, (title, _)) in games[0].1.iter().enumerate() {
        page += &format!("\n### {title}\n\n| Key | Game | Does |\n|---|---|---|\n");
        let mut listed = Vec::new();
        for hint in games.iter().flat_map(|(_, keys)| &keys[section].1) {
            if listed.contains(&hint) {
                continue;
            }
            listed.push(hint);
            let with_it = games.iter().filter(|(_, keys)| keys[section].1.contains(hint));
            let titles: Vec<_> = with_it.map(|(title, _)| *title).collect();
            let game = if titles.len() == games.len() { "all".into() } else { titles.join(", ") };
            page += &format!("| `{}` | {game} | {} |\n", hint.key.replace('|', "\\|"), hint.label);
        }
    }
    fresh_after_marker("docs/reference/keys.md", &page);
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    for page in pages() {
        let name = page.strip_prefix(root()).unwrap().to_str().unwrap().replace('\\', "/");
        assert!(
            name == "README.md" || readme.contains(&format!("({name})")),
            "the README lacks {name}"
        );
        let text = fs::read_to_string(&page).unwrap();
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|it| !it.starts_with("https:"));
        for (file, anchor) in links.map(|it| it.split_once('#').unwrap_or((it, ""))) {
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{name} links to {file}");
            assert!(
                anchor.is_empty() || anchors(&target).contains(&anchor.to_owned()),
                "{name} links to {file}#{anchor}"
            );
        }
    }
}

fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words =
            heading.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
        words.trim().replace(' ', "-")
    };
    fs::read_to_string(page).unwrap().lines().filter(|it| it.starts_with('#')).map(anchor).collect()
}

/// CC BY 4.0 asks for each of these.
#[test]
fn the_24xx_credit_has_its_author_source_licence_and_changes() {
    for file in ["README.md", "assets/packs/24xx.ron"] {
        let text = fs::read_to_string(root().join(file)).unwrap();
        for part in ["Jason Tocci", "jasontocci.itch.io/24xx", "licenses/by/4.0", "changed"] {
            assert!(text.contains(part), "{file} lacks {part}");
        }
    }
}

/// Each page's `sh` blocks run in order, in an empty folder with an empty data directory.
#[cfg(unix)] // Windows has no `sh`.
#[test]
fn the_commands_in_the_docs_run() {
    let mut commands = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        let script: String = blocks.filter(|block| !block.contains("cargo ")).collect();
        let table = crate::support::Table::vacant();
        let stakes = table.binary();
        let folders = [Path::new(stakes.get_program()).parent().unwrap().to_owned()];
        let path = env::join_paths(
            folders.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())),
        )
        .unwrap();
        let mut sh = std::process::Command::new("sh");
        sh.envs(stakes.get_envs().filter_map(|(name, value)| Some((name, value?))))
            .env("PATH", path);
        let output = sh.current_dir(table.scratch.path()).args(["-ec", &script]).output().unwrap();
        assert!(
            output.status.success(),
            "{}: {}",
            page.display(),
            String::from_utf8_lossy(&output.stderr)
        );
        commands += script.matches("stakes ").count();
    }
    assert!(commands > 20, "only {commands} commands were found");
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let docs = ["docs", "docs/reference", "docs/dev"]
        .into_iter()
        .flat_map(|it| fs::read_dir(root().join(it)).unwrap())
        .map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([root().join("README.md")])
        .collect()
}

fn fresh_after_marker(page: &str, generated: &str) {
    let text = fs::read_to_string(root().join(page)).unwrap().replace("\r\n", "\n");
    fresh(page, &format!("{}{GENERATED}{generated}", text.split_once(GENERATED).unwrap().0));
}

pub fn fresh(file: &str, expected: &str) {
    if env::var_os("STAKES_BLESS").is_some() {
        fs::write(root().join(file), expected).unwrap();
    }
    let found = fs::read_to_string(root().join(file)).unwrap().replace("\r\n", "\n");
    assert!(found == expected, "{file} is stale; `STAKES_BLESS=1 cargo test docs` writes it anew");
}
