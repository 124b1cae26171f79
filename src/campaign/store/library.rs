//! The data directory, where campaigns live under their titles.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf, is_separator},
    time::SystemTime,
};

use directories::{BaseDirs, ProjectDirs};
use serde::Deserialize;

use super::{Error, Folder, Result, is_device, segment};
use crate::{
    campaign::view::Audience,
    table::{Name, clean, fold, lexer::bare_words},
};

pub struct Library(PathBuf);

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub folder: Folder,
    pub title: Name,
    pub played: Option<SystemTime>,
}

/// The folder that a CAMPAIGN argument names, unless it is a title.
pub fn as_path(argument: &str) -> Option<PathBuf> {
    match (argument.strip_prefix('~'), BaseDirs::new()) {
        (Some(rest), Some(dirs)) if rest.is_empty() || rest.starts_with(is_separator) => {
            Some(dirs.home_dir().join(rest.trim_start_matches(is_separator)))
        }
        _ => {
            let folder = Folder::new(argument);
            let is_path = argument.starts_with(['.', '~']) || Path::new(argument).has_root();
            (is_path
                || (!argument.is_empty() && (folder.holds_campaign() || folder.players().exists())))
            .then(|| argument.into())
        }
    }
}

impl Library {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// `STAKES_HOME`, else the platform's data directory.
    pub fn home() -> Result<Self> {
        let chosen = std::env::var_os("STAKES_HOME").filter(|it| !it.is_empty()).map(PathBuf::from);
        let usual = || ProjectDirs::from("", "", "stakes").map(|dirs| dirs.data_dir().to_owned());
        let homeless = || Error::other("~", "no home directory; set STAKES_HOME");
        chosen.or_else(usual).map(Self).ok_or_else(homeless)
    }

    /// Where play can be kept while its campaign cannot be saved. The second is in memory, so it
    /// has room when the disk has none.
    pub fn spare_places() -> Vec<PathBuf> {
        let home = Self::home().ok().map(|home| home.0.join(".unsaved"));
        let runtime = BaseDirs::new().and_then(|dirs| Some(dirs.runtime_dir()?.join("stakes")));
        home.into_iter().chain(runtime).collect()
    }

    /// The most recently played first.
    pub fn list(&self) -> Vec<Listing> {
        self.list_for(Audience::Gm)
    }

    fn list_for(&self, audience: Audience) -> Vec<Listing> {
        let folders =
            fs::read_dir(&self.0).into_iter().flatten().flatten().map(|it| Folder::new(it.path()));
        let mut listings: Vec<Listing> = folders
            .filter(Folder::holds_campaign)
            .filter_map(|folder| listing(folder, audience))
            .collect();
        listings.sort_by(|a, b| {
            b.played.cmp(&a.played).then_with(|| a.folder.path().cmp(b.folder.path()))
        });
        listings
    }

    /// The campaign with this title, or else in a folder of this name. For players, only
    /// `players.ron` is opened.
    pub fn find(&self, title: &str, audience: Audience) -> Result<Folder> {
        let title =
            Name::new(title).map_err(|_| Error::NoCampaign(format!("{:?}", clean(title))))?;
        let all = self.list_for(audience);
        let is_folder =
            |it: &Listing| it.folder.path().file_name().is_some_and(|name| *name == *title);
        let ways: [&dyn Fn(&Listing) -> bool; 5] = [
            &|it| it.title.is(&title) && is_folder(it),
            &|it| it.title == title,
            &|it| it.title.is(&title),
            &is_folder,
            // With no file to give its title, a campaign goes by its folder's name.
            &|it| *it.title == slug(&title),
        ];
        let found = ways
            .iter()
            .map(|fits| all.iter().filter(|it| fits(it)).collect::<Vec<_>>())
            .find(|it| !it.is_empty());
        match found.as_deref() {
            Some([only]) => Ok(only.folder.clone()),
            // A copy kept as a backup has the same title, and must not be played by mistake.
            Some(several) => Err(Error::Ambiguous(
                several.iter().map(|it| it.folder.path().to_owned()).collect(),
            )),
            None => Err(Error::NoCampaign(format!("\"{title}\" in {}", self.0.display()))),
        }
    }

    /// An unused folder for a new campaign, unless the title is taken.
    pub fn place(&self, title: &Name) -> Result<Folder> {
        if let Some(taken) = self.list().into_iter().find(|it| it.title.is(title)) {
            return Err(Error::Exists(taken.folder.path().to_owned()));
        }
        let stem = slug(title);
        let (mut path, mut number) = (self.0.join(&stem), 1);
        while !Folder::new(&path).is_vacant() {
            number += 1;
            path = self.0.join(format!("{stem}-{number}"));
        }
        Ok(Folder::new(path))
    }
}

fn listing(folder: Folder, audience: Audience) -> Option<Listing> {
    let files = match audience {
        // A damaged campaign has to be found too, to be restored.
        Audience::Gm => {
            vec![folder.working_copy(), folder.players(), segment::path(&folder.journal(), 1)]
        }
        Audience::Players => vec![folder.players()],
    };
    let title = files.iter().find_map(|path| title_in(path));
    let title = title.or_else(|| Name::new(&folder.path().file_name()?.to_string_lossy()).ok())?;
    let played = files.iter().find_map(|path| fs::metadata(path).and_then(|it| it.modified()).ok());
    Some(Listing { folder, title, played })
}

/// The title is the first field of a campaign, so the start of a file is enough.
fn title_in(path: &Path) -> Option<Name> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(4096).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    Name::deserialize(
        &mut ron::Deserializer::from_str(start.split_once("title:")?.1.trim_start()).ok()?,
    )
    .ok()
}

/// A folder name that is safe on any platform.
fn slug(title: &str) -> String {
    let folded: String = fold(title).chars().take(48).collect();
    let slug = bare_words(&folded).collect::<Vec<_>>().join("-");
    match slug.as_str() {
        "" => "campaign".to_owned(),
        _ if is_device(&slug) => format!("{slug}-campaign"),
        _ => slug,
    }
}
