//! Finding damage, and rebuilding `campaign.ron` from the journal.

use super::{Env, Session};
use crate::store::{Error, Folder, Journal, Result, WorkingCopy};

/// Every fault in a campaign's files. It changes nothing.
pub fn check(folder: &Folder) -> Result<Vec<String>> {
    if !folder.holds_campaign() {
        return Err(Error::NoCampaign(folder.path().display().to_string()));
    }
    let mut faults = Journal::open(folder)?.verify()?;
    match folder.read_working_copy().and_then(|text| WorkingCopy::read(&text, &folder.working_copy())) {
        Err(fault @ Error::Invalid { .. }) => faults.insert(0, fault.to_string()),
        other => drop(other?),
    }
    Ok(faults)
}

/// Rebuilds a missing or garbled `campaign.ron`, and says what it did.
pub fn restore(folder: Folder, env: Env) -> Result<String> {
    let mut session = Session::load(folder, Env { plays_on: true, ..env }).map_err(|error| match error {
        Error::Invalid { path, cause, .. } => Error::Io {
            path,
            cause: std::io::Error::other(format!("{cause}, and there is no journal to rebuild it from")),
        },
        other => other,
    })?;
    session.restore()
}

impl Session {
    pub fn restore(&mut self) -> Result<String> {
        self.locked(|session| {
            let entry = session.head.number;
            if session.invalid.is_none() {
                session.save(None);
                return session
                    .unsaved
                    .take()
                    .map_or(Ok("campaign.ron is sound, so there was nothing to restore".into()), Err);
            }
            let (disk, text) = (&*session.env.disk, WorkingCopy::write(&session.campaign, entry));
            let aside = session.folder.set_working_copy_aside(disk)?;
            session.folder.write_working_copy(disk, &text)?;
            (session.invalid, session.accounted_for) = (None, text);
            session.save(None);
            let kept =
                aside.map(|path| format!("; the damaged file is kept as {}", path.display())).unwrap_or_default();
            Ok(format!("Rebuilt campaign.ron from the journal, up to entry {entry}{kept}"))
        })
    }
}
