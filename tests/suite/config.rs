//! The config file, as people write it and miswrite it.

use std::fs;

use stakes::{cli::runtime::config::Config, screen::ui::theme::Theme, table::RuleSet};
use tempfile::TempDir;

use crate::support::Table;

fn read(text: &str) -> Result<Config, String> {
    let scratch = TempDir::new().unwrap();
    let path = scratch.path().join("config.ron");
    fs::write(&path, text).unwrap();
    Config::read(&path).map_err(|error| error.to_string())
}

#[test]
fn the_file_and_every_field_are_optional() {
    let usual = Config { theme: Theme { colour: true, ascii: false }, mouse: true };
    assert_eq!(Config::read(&TempDir::new().unwrap().path().join("absent.ron")).unwrap(), usual);
    for text in ["", "\n// nothing yet\n", "()"] {
        assert_eq!(read(text), Ok(usual), "{text:?}");
    }
    for text in [
        "(mouse: false)",
        "\u{feff}(\r\n  mouse: false, // no clicks\r\n)\r\n",
        "Config(mouse: false)",
    ] {
        assert_eq!(read(text), Ok(Config { mouse: false, ..usual }), "{text:?}");
    }
    for text in ["(colour: false, ascii: true)", "(ascii: true, color: false)"] {
        assert_eq!(read(text).unwrap().theme, Theme { colour: false, ascii: true }, "{text:?}");
    }
}

#[test]
fn a_mistake_is_named_by_file_and_line() {
    for (text, line, cause) in [
        ("(\n  ascii: true,\n  moose: false,\n)", 3, "moose"),
        ("(\n  ascii: yes,\n)", 2, "boolean"),
        ("(\n  ascii: true,\n  ascii: false,\n)", 3, "duplicate"),
        ("// mine\nascii = true", 2, "(colour: true, ascii: false, mouse: true)"),
    ] {
        let error = read(text).unwrap_err();
        assert!(
            error.contains(&format!("config.ron:{line}: ")) && error.contains(cause),
            "{text:?}: {error}"
        );
    }
}

#[test]
fn a_mistake_stops_a_screen_and_no_script() {
    let table = Table::empty(RuleSet::Firefly);
    fs::write(table.scratch.path().join("config.ron"), "(moose: false)").unwrap();
    let output = table.stakes("watch", &[]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("config.ron:1: "));
    assert!(table.stakes("show", &[]).status.success());
}
