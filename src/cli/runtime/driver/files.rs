//! Files outside the campaign: exports, prep to read, and the external editor's.

use std::path::Path;

use super::Driver;
use crate::{
    campaign::view::Audience,
    exchange::{export, import},
    screen::app::{Incoming, Outcome},
    session::Archive,
    table::clean,
};

impl Driver {
    pub(super) fn export(
        &mut self,
        path: &Path,
        format: export::Format,
        scope: export::Scope,
        audience: Audience,
    ) -> Outcome {
        match self.exporting(audience, |source, archive| {
            source.write_file(path, format, scope, archive.timeline())
        }) {
            Ok(saved) => Outcome::said(clean(&saved.words(path))),
            Err(error) => Outcome::refused(clean(&format!("{}: {error}", path.display()))),
        }
    }

    pub(super) fn export_vault(&mut self, path: &Path) -> Outcome {
        let audience = Audience::watching(self.actor);
        match self
            .exporting(audience, |source, archive| source.write_vault(path, archive.timeline()))
        {
            Ok(written) => Outcome::said(clean(&written.to_string())),
            Err(error) => Outcome::refused(self.cause(format!("{}: {error}", path.display()))),
        }
    }

    fn exporting<T: Send>(
        &mut self,
        audience: Audience,
        write: impl FnOnce(&export::Source<'_>, &Archive) -> T + Send,
    ) -> T {
        let zone = (self.zone)();
        self.aside(|session| {
            let archive = session.archive();
            let source = export::Source::new(&archive.campaign, audience, zone);
            write(&source.with_pictures(session.folder()), &archive)
        })
    }

    pub(super) fn read(&mut self, file: &Path) -> Outcome {
        match import::text_in(file) {
            Ok(text) => {
                let path = import::path_of(file);
                path.iter().for_each(|path| self.prep_files.note_read(path, &text));
                self.note_changed_files();
                Outcome::File(Incoming::new(&text, import::name_of(file), path))
            }
            Err(error) => Outcome::refused(self.cause(format!("{}: {error}", file.display()))),
        }
    }

    pub(super) fn note_changed_files(&mut self) {
        let known = &mut self.app.view.gm_only;
        known.changed_files = self.prep_files.changed(&known.sources);
    }

    pub(super) fn edit(&mut self, draft: String, text: &str, is_asked: bool) -> Outcome {
        let folder = self.session.folder();
        match &mut self.editor {
            None if is_asked => {
                Outcome::refused("Set $VISUAL or $EDITOR before starting, to use your own editor")
            }
            None => Outcome::quiet(),
            Some(editor) => {
                let written = folder.write_editing(text).map(|()| editor.open(folder.editing()));
                self.in_editor = written.is_ok().then_some(draft);
                self.or_refused(written.map(|()| Outcome::quiet()))
            }
        }
    }
}
