//! Telling the GM that saving has failed, and trying again.

use super::Driver;
use crate::{
    campaign::{store, view::Audience},
    screen::app::{Banner, Message, Outcome, Source},
    session::{SaveProblem, Session},
    table::clean,
};

/// A cause can quote a file or a path, so a shared screen gives this in its place.
const UNSAID: &str = "leave shared mode (P) to see why";

impl Driver {
    pub(super) fn retry_saving(
        &mut self,
        save: impl FnOnce(&mut Session) -> store::Result<String>,
    ) -> Outcome {
        let result = save(&mut self.session);
        self.show(Source::ThisScreen);
        match &self.app.banner {
            Some(Banner::NotSaved { cause, .. }) if result.is_ok() => {
                Outcome::refused(format!("Still not saved: {cause}"))
            }
            _ => self.or_refused(result.map(|said| Outcome::said(clean(&said)))),
        }
    }

    pub(super) fn or_refused(&self, result: store::Result<Outcome>) -> Outcome {
        result.unwrap_or_else(|error| Outcome::refused(self.cause(error.to_string())))
    }

    pub(super) fn note_trouble(&mut self) {
        let problem = self.session.trouble().map(|trouble| match trouble {
            SaveProblem::NotSaved(mut cause) => {
                if self.session.is_players_screen_frozen() {
                    cause += ", and the players' screen is FROZEN";
                }
                Banner::NotSaved { cause: clean(&cause), has_spare: self.session.spare().is_some() }
            }
            SaveProblem::Invalid(cause) => Banner::Invalid(self.cause(cause)),
            SaveProblem::OtherCopy => Banner::OtherCopy,
        });
        self.app.banner =
            problem.or_else(|| self.session.conflict_copy().map(Banner::ConflictCopy));
        let mut warnings = self.session.take_warnings();
        if let Some(Banner::ConflictCopy(shown)) = &self.app.banner {
            warnings.retain(|warning| warning != shown);
        }
        if !warnings.is_empty() {
            self.app.message = Some(Message::Refused(self.cause(warnings.join("; "))));
        }
    }

    pub(super) fn cause(&self, cause: String) -> String {
        if Audience::watching(self.actor) == Audience::Gm {
            clean(&cause)
        } else {
            format!("There is trouble with the files; {UNSAID}")
        }
    }
}
