//! Finding the pictures that prep embeds.
//!
//! Invariant: nothing is fetched. A picture that may be the GM's own is not taken, or waits.

use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
};

use percent_encoding::percent_decode_str;
use walkdir::{DirEntry, WalkDir};

use super::Reading;
use crate::{
    campaign::store::PictureFile,
    table::{
        Attachment, Embedded, Name, Picture, PrepPart, Text, excerpt,
        prose::{self, Embed, Medium},
    },
};

/// Where pictures are kept beside prep that is in no vault.
const USUAL_FOLDERS: [&str; 6] = ["attachments", "assets", "images", "img", "media", "pictures"];
/// Files that are looked through for a name.
const MOST_FILES: usize = 100_000;

struct Finder<'a> {
    /// That of the prep. A paste has none.
    folder: Option<&'a Path>,
    /// The files that a bare name may mean.
    known: OnceCell<Vec<PathBuf>>,
    taken: Vec<(Picture, String)>,
    /// About the heading that is being read.
    doubts: Vec<String>,
}

/// Gives each page and scene its picture. `path` is where the prep is.
pub fn attach(reading: &mut Reading, path: Option<&str>) {
    let folder = path.and_then(|path| Path::new(path).parent());
    let mut finder = Finder { folder, known: OnceCell::new(), taken: vec![], doubts: vec![] };
    for (part, heading) in reading.prepared.parts.iter_mut().zip(&mut reading.headings) {
        match part {
            PrepPart::Page { text, picture, .. } => {
                // A page has to have some text.
                *text = finder.take(text, Medium::Handout, picture).unwrap_or(text.clone());
            }
            PrepPart::Scene(scene) => {
                let picture = &mut scene.picture;
                scene.aloud =
                    scene.aloud.take().and_then(|it| finder.take(&it, Medium::Aloud, picture));
                scene.text = scene.text.take().and_then(|it| finder.take_from_notes(&it, picture));
            }
            PrepPart::Character(..) | PrepPart::Table(_) => {}
        }
        for doubt in finder.doubts.drain(..) {
            heading.doubts.push((heading.line, doubt.clone()));
            reading.findings.doubts.push((heading.line, doubt));
        }
    }
    reading.prepared.pictures = finder.taken;
}

impl Finder<'_> {
    /// Takes the first picture that is for players out of a text, and gives what is left.
    fn take(&mut self, text: &Text, medium: Medium, picture: &mut Embedded) -> Option<Text> {
        let mut rest = Some(text.clone());
        for embed in prose::embeds(text, medium) {
            let found = match picture {
                _ if embed.is_withheld => Err("it seems to be for you alone".into()),
                Embedded::Nothing => self.read(&embed).inspect_err(|_| *picture = Embedded::Unread),
                _ => Err("a heading has one picture; give this one a heading of its own".into()),
            };
            match found {
                Ok(attachment) => {
                    *picture = Embedded::Found(attachment);
                    rest = Text::new(&prose::without_embed(text, &embed, medium)).ok();
                }
                Err(why) => {
                    let target = excerpt(&embed.target);
                    self.doubts.push(format!("the picture {target} is left out: {why}"));
                }
            }
        }
        rest
    }

    /// A picture that comes after some of the GM's notes may be part of them.
    fn take_from_notes(&mut self, notes: &Text, picture: &mut Embedded) -> Option<Text> {
        let is_first = *picture == Embedded::Nothing;
        let embed = prose::embeds(notes, Medium::Handout).into_iter().find(|it| !it.is_withheld);
        let rest = self.take(notes, Medium::Handout, picture);
        if let (true, Some(embed), Embedded::Found(found)) = (is_first, embed, picture)
            && notes[..embed.range.start].contains(char::is_alphanumeric)
        {
            found.waits = true;
            let name = &found.name;
            self.doubts
                .push(format!("{name} is among your notes, so it waits until you reveal it"));
        }
        rest
    }

    fn read(&mut self, embed: &Embed) -> Result<Attachment, String> {
        let target = embed.target.replace('\\', "/");
        if target.contains("://") || target.starts_with("//") || target.starts_with("data:") {
            return Err("nothing is fetched; save it beside your prep".into());
        }
        let path = self.find(&target)?;
        let file = PictureFile::read(&path).map_err(|cause| cause.brief())?;
        let path = path.to_str().ok_or("its path is not text; rename it")?;
        self.taken.push((file.attachment.picture, path.to_owned()));
        Ok(file.attachment)
    }

    fn find(&self, target: &str) -> Result<PathBuf, String> {
        let folder = self.folder.ok_or("pasted prep has no folder; import its file")?;
        let decoded = percent_decode_str(target).decode_utf8_lossy();
        let spellings = [target, &decoded];
        let vault = folder.ancestors().find(|it| it.join(".obsidian").is_dir());
        let bases = [folder].into_iter().chain(vault);
        let mut exact = bases.flat_map(|base| spellings.map(|spelling| base.join(spelling)));
        if let Some(path) = exact.find(|path| path.is_file()) {
            return Ok(path);
        }
        let known = self.known.get_or_init(|| files_near(folder, vault));
        let is_meant = |path: &&PathBuf| spellings.iter().any(|it| ends_with(path, it));
        let mut fitting: Vec<&PathBuf> = known.iter().filter(is_meant).collect();
        if fitting.iter().any(|path| path.starts_with(folder)) {
            fitting.retain(|path| path.starts_with(folder));
        }
        match fitting[..] {
            [only] => Ok(only.clone()),
            [] => Err("there is no such file beside your prep, or in its attachments".into()),
            _ => Err("several files have that name; write its folder too".into()),
        }
    }
}

/// Obsidian finds a name anywhere in its vault.
fn files_near(folder: &Path, vault: Option<&Path>) -> Vec<PathBuf> {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        match (entry.depth(), vault) {
            (0, _) => true,
            (1, None) if entry.file_type().is_dir() => {
                USUAL_FOLDERS.iter().any(|usual| Name::same(usual, &name))
            }
            _ => !name.starts_with('.'),
        }
    };
    let entries = WalkDir::new(vault.unwrap_or(folder)).into_iter().filter_entry(is_searched);
    let files = entries.take(MOST_FILES).flatten().filter(|entry| !entry.file_type().is_dir());
    files.map(DirEntry::into_path).collect()
}

/// Whatever the case, as prep is often written on a disk that ignores it.
fn ends_with(path: &Path, target: &str) -> bool {
    let mut names = path.iter().rev().map(|name| name.to_string_lossy());
    let mut wanted = target.rsplit('/').filter(|name| !["", "."].contains(name)).peekable();
    wanted.peek().is_some()
        && wanted.all(|name| names.next().is_some_and(|found| Name::same(&found, name)))
}
