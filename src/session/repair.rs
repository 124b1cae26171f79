//! Finding damage, and rebuilding `campaign.ron` from the journal.

use super::{Env, Session};
use crate::{
    rules::clean,
    store::{self, Error, Folder, Result},
};

/// Every fault in a campaign's files. It changes nothing.
pub fn check(folder: &Folder) -> Result<Vec<String>> {
    // Before the journal, so that a writer at work cannot make it look ahead.
    let text = folder.read_working_copy();
    let tried = Session::load(folder.clone(), Env::command(None)).and_then(|mut session| {
        session.take_up(text?)?;
        Ok(session.warnings)
    });
    let mut faults = match tried {
        Err(fault @ Error::Invalid { .. }) => vec![fault.to_string()],
        other => other?,
    };
    faults.extend(store::verify(folder)?);
    Ok(faults)
}

/// Rebuilds a missing or garbled `campaign.ron`, and says what it did and what it could not.
pub fn restore(folder: Folder, env: Env) -> Result<String> {
    let mut session =
        Session::load(folder, Env { plays_on: true, ..env }).map_err(|error| match error {
            Error::Invalid { path, line, cause } => {
                let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
                Error::other(
                    path,
                    format!("{line}{cause}, and there is no journal to rebuild it from"),
                )
            }
            other => other,
        })?;
    session.folder.keep_private();
    let mut report = vec![session.restore()?];
    report.extend(session.take_warnings());
    if !store::verify(&session.folder)?.is_empty() {
        report.push(
            "The journal is damaged, which cannot be mended; play can go on, and `stakes check` says more".into(),
        );
    }
    Ok(report.join("\n"))
}

impl Session {
    /// Rebuilds `campaign.ron` if it is invalid, and says in one line what it did.
    pub fn restore(&mut self) -> Result<String> {
        self.locked(|session| {
            session.acquire(session.env.patience)?;
            session.save(None);
            if let Some(cause) = &session.unsaved {
                return Err(Error::other(session.folder.journal(), cause.brief()));
            }
            if session.invalid.is_none() {
                return Ok("campaign.ron is sound, so there was nothing to restore".into());
            }
            let text = session.working_copy();
            let aside = session.folder.rebuild_working_copy(&*session.env.disk, &text)?;
            (session.invalid, session.restamped, session.accounted_for) = (None, None, Some(text));
            let kept =
                aside.map(|path| format!("; the damaged file is kept as {}", path.display()));
            let (entry, kept) = (session.head.number, clean(&kept.unwrap_or_default()));
            Ok(format!("Rebuilt campaign.ron from the journal, up to entry {entry}{kept}"))
        })
    }
}
