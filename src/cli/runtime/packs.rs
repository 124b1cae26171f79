//! Where packs come from: the program itself, the config directory, and any file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};

use super::config::Config;
use crate::{
    exchange::import::{self, Setting},
    table::{PackInUse, RuleSet, clean, fold},
};

/// A pack that is sound by itself, with where it came from.
#[derive(Clone)]
pub struct PackFile {
    pub pack: PackInUse,
    source: String,
    text: String,
}

/// The packs that come with the program, and then each in the config directory or its `packs` folder.
/// One that is faulty is there as its file's name and the fault.
pub fn available() -> Vec<Result<PackFile, (String, String)>> {
    let read = |path: PathBuf| {
        let name = clean(&path.file_name().unwrap_or_default().to_string_lossy());
        read(&path).map_err(|fault| (name, clean(&fault.root_cause().to_string())))
    };
    shipped().map(Ok).chain(configured().into_iter().map(read)).collect()
}

/// A pack that comes with the program, by its name; else a file; else one of the config
/// directory's, by its name or its file's.
pub fn find(named: &Path) -> Result<PackFile> {
    let slug = |name: &str| fold(name).replace([' ', '_'], "-");
    let wanted = slug(&named.to_string_lossy());
    let is_wanted = |it: &PackFile| slug(&it.pack.name) == wanted;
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
pub fn setting(rules: RuleSet, files: &[PackFile]) -> Result<Setting> {
    let mut setting = Setting::from(rules);
    if !files.is_empty() {
        setting.packs = files.iter().map(|it| it.pack.clone()).collect();
    }
    for PackFile { pack, source, text } in files {
        import::fit_pack(pack, text, &setting).with_context(|| source.clone())?;
    }
    Ok(setting)
}

impl PackFile {
    /// Checks it against a campaign that is under way.
    pub fn found(self, setting: &Setting) -> Result<import::Found> {
        import::fit_pack(&self.pack, &self.text, setting).context(self.source)?;
        Ok(import::found_pack(self.pack))
    }
}

fn shipped() -> impl Iterator<Item = PackFile> {
    let example = |text| import::read_pack(text).expect("the examples are tested");
    let of_game = move |rules: RuleSet| {
        rules.built_in_pack().cloned().into_iter().chain(rules.example_pack().map(example))
    };
    let file =
        |pack: PackInUse| PackFile { source: pack.name.to_string(), pack, text: String::new() };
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
    let pack = import::read_pack(&text).with_context(|| source.clone())?;
    Ok(PackFile { pack, source, text })
}
