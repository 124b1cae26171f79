//! Where packs come from: the program itself, the config directory, and any file.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};

use super::config::Config;
use crate::{
    exchange::import::{self, PackText, Setting},
    screen::app::PackOnOffer,
    table::{PackInUse, RuleSet, clean, fold, limits},
};

/// A pack as it was read, with where it came from.
pub struct PackFile {
    source: String,
    read: PackText,
}

/// The packs that come with the program, and then each in the config directory or its `packs`
/// folder.
pub fn available() -> Vec<PackFile> {
    shipped().chain(configured().iter().filter_map(|path| read(path).ok())).collect()
}

/// Where the GM's own packs go.
pub fn folder() -> Option<PathBuf> {
    Some(Config::path()?.parent()?.join("packs"))
}

/// Writes a game's example into that folder under a name of its own, and overwrites nothing.
pub fn copy_example(rules: RuleSet) -> Result<PathBuf> {
    let example = rules.example_pack().context("this game has no example")?;
    let name = format!("name: \"{}\"", import::read_pack(example)?.name);
    let folder = folder().context("there is no config directory")?;
    fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
    let numbered = (1..).map(|number| (number, folder.join(format!("my-game-{number}.ron"))));
    let (number, path) = numbered
        .take(limits::LIST)
        .find(|(_, path)| !path.exists())
        .context("there are too many copies")?;
    let text = example.replacen(&name, &format!("name: \"My Game {number}\""), 1);
    let written = fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.with_context(|| path.display().to_string())?;
    Ok(path)
}

/// A pack that comes with the program, by its name; else a file; else one of the config
/// directory's, by its name or its file's.
pub fn find(named: &Path) -> Result<PackFile> {
    let slug = |name: &str| fold(name).replace([' ', '_'], "-");
    let wanted = slug(&named.to_string_lossy());
    let is_wanted = |it: &PackFile| it.read.pack().is_some_and(|pack| slug(&pack.name) == wanted);
    if let Some(shipped) = shipped().find(is_wanted) {
        return Ok(shipped);
    }
    if named.exists() {
        return read(named);
    }
    let files = configured();
    let by_file = files.iter().find(|file| {
        [file.file_stem(), file.file_name()]
            .iter()
            .flatten()
            .any(|it| slug(&it.to_string_lossy()) == wanted)
    });
    match by_file {
        Some(path) => read(path),
        None => files.iter().filter_map(|it| read(it).ok()).find(is_wanted).ok_or_else(|| {
            let shipped: Vec<String> = shipped().map(|it| it.source).collect();
            let (named, shipped) = (named.display(), shipped.join(", "));
            anyhow!("{named}: there is no such file or pack; the program's own are {shipped}")
        }),
    }
}

/// A new campaign that uses these packs, if each is for its game and has whatever it names. With
/// none, it uses the game's built-in one.
pub fn setting(rules: RuleSet, files: &[&PackFile]) -> Result<Setting> {
    let mut setting = Setting::from(rules);
    if !files.is_empty() {
        setting.packs = files.iter().filter_map(|it| it.read.pack().cloned()).collect();
    }
    for PackFile { source, read } in files {
        read.fitting(&setting).with_context(|| source.clone())?;
    }
    if let Some(usual) = rules.built_in_pack().filter(|_| !setting.packs.are_playable(rules)) {
        let name = &usual.name;
        bail!(
            "these packs only add to a game; choose one first, as with \
             --pack \"{name}\""
        );
    }
    Ok(setting)
}

impl PackFile {
    /// Checks it against a campaign that is under way.
    pub fn found(self, setting: &Setting) -> Result<import::Found> {
        self.read.found(setting).context(self.source)
    }

    pub fn offer(&self) -> PackOnOffer {
        let file = Path::new(&self.source).file_name().unwrap_or_default().to_string_lossy();
        let fault = self.read.alone().err().map(|fault| fault.to_string());
        PackOnOffer { file: clean(&file), pack: self.read.pack().cloned(), fault }
    }
}

fn shipped() -> impl Iterator<Item = PackFile> {
    let example = |text| import::read_pack(text).expect("the examples are tested");
    let of_game = move |rules: RuleSet| {
        let built_in = rules.built_in_pack();
        let is_another = |pack: &PackInUse| built_in.is_none_or(|it| it.name != pack.name);
        built_in.cloned().into_iter().chain(rules.example_pack().map(example).filter(is_another))
    };
    let file = |pack: PackInUse| PackFile { source: pack.name.to_string(), read: pack.into() };
    RuleSet::ALL.into_iter().flat_map(of_game).map(file)
}

fn configured() -> Vec<PathBuf> {
    let Some(config) = Config::path() else { return Vec::new() };
    let folders = config.parent().into_iter().flat_map(|it| [it.to_owned(), it.join("packs")]);
    let entries = folders.filter_map(|it| fs::read_dir(it).ok()).flatten().flatten();
    let is_pack = |path: &PathBuf| {
        *path != config
            && path.is_file()
            && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
    };
    let mut files: Vec<PathBuf> = entries.map(|it| it.path()).filter(is_pack).collect();
    files.sort();
    files
}

fn read(path: &Path) -> Result<PackFile> {
    let source = path.display().to_string();
    let text = import::text_in(path).with_context(|| source.clone())?;
    Ok(PackFile { source, read: PackText::read(&text) })
}
