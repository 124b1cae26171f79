//! The user's preferences for the screens.
//!
//! Invariant: the file and each of its fields are optional, and a mistake in it is named and never
//! passed over.

use std::{
    env,
    ffi::OsString,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};
use directories::ProjectDirs;
use serde::Deserialize;

use crate::{campaign::store, screen::ui::theme::Theme};

const MOST_BYTES: u64 = 1 << 20;
const EXAMPLE: &str = "(colour: true, ascii: false, mouse: true)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    pub theme: Theme,
    pub mouse: bool,
}

impl Config {
    /// From `STAKES_CONFIG`, else `config.ron` in the platform's config directory. `NO_COLOR`
    /// overrules the file.
    pub fn load() -> Result<Self> {
        let path = Self::path();
        let mut config = path.map_or_else(|| Ok(Self::default()), |path| Self::read(&path))?;
        config.theme.colour &= set("NO_COLOR").is_none();
        Ok(config)
    }

    pub(super) fn path() -> Option<PathBuf> {
        let usual =
            || ProjectDirs::from("", "", "stakes").map(|dirs| dirs.config_dir().join("config.ron"));
        set("STAKES_CONFIG").map(PathBuf::from).or_else(usual)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = match store::read_text(path, MOST_BYTES) {
            Err(store::Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
                String::new()
            }
            read => read?,
        };
        if text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with("//")) {
            return Ok(Self::default());
        }
        ron::from_str::<File>(&text).map(Self::from).map_err(|error| {
            anyhow!(
                "{}:{}: {}; a whole config file is {EXAMPLE}",
                path.display(),
                error.span.end.line,
                error.code
            )
        })
    }
}

fn set(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

impl Default for Config {
    fn default() -> Self {
        File::default().into()
    }
}

#[derive(Deserialize)]
#[serde(rename = "Config", default, deny_unknown_fields)]
struct File {
    #[serde(alias = "color")]
    colour: bool,
    ascii: bool,
    mouse: bool,
}

impl Default for File {
    fn default() -> Self {
        let Theme { colour, ascii } = Theme::default();
        Self { colour, ascii, mouse: true }
    }
}

impl From<File> for Config {
    fn from(File { colour, ascii, mouse }: File) -> Self {
        Self { theme: Theme { colour, ascii }, mouse }
    }
}
