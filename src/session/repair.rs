//! Finding damage, and rebuilding `campaign.ron` from the journal.

use super::{Env, KnownCopy, Session, hand_edits::FOREIGN};
use crate::{
    rules::clean,
    store::{self, Error, Folder, Result},
};

/// Every fault in a campaign's files. It changes nothing.
pub fn check(folder: &Folder) -> Result<Vec<String>> {
    // Before the journal, so that a writer at work cannot make it look ahead.
    let env = Env::command(None);
    let (disk, text) = (env.disk.clone(), folder.read_working_copy(&*env.disk));
    let tried = Session::load(folder.clone(), env).and_then(|mut session| {
        session.take_up(text?)?;
        Ok(session.take_warnings())
    });
    let mut faults = match tried {
        Err(fault @ Error::Invalid { .. }) => vec![fault.to_string()],
        other => other?,
    };
    let damage = store::verify(folder, disk.clone())?;
    // A changed line is reason enough for the two files not to match.
    faults.retain(|fault| damage.is_empty() || fault != FOREIGN);
    faults.extend(damage);
    faults.extend(store::conflict_copies(folder, &*disk)?);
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
    if !store::verify(&session.folder, session.env.disk.clone())?.is_empty() {
        report.push(
            "The journal is damaged, which cannot be mended; play can go on, and `stakes check` \
             says more"
                .into(),
        );
    }
    Ok(report.join("\n"))
}

impl Session {
    /// Rebuilds `campaign.ron` if it is invalid, and says in one line what it did.
    pub fn restore(&mut self) -> Result<String> {
        self.locked(|session| {
            session.acquire(session.env.patience)?;
            session.journal.check_presence()?;
            session.save();
            if let Some(cause) = &session.unsaved {
                return Err(Error::other(session.folder.journal(), cause.brief()));
            }
            if session.invalid.is_none() {
                return Ok("campaign.ron is sound, so there was nothing to restore".into());
            }
            let text = session.working_copy();
            let aside = session.folder.rebuild_working_copy(&*session.env.disk, &text)?;
            (session.invalid, session.copy) = (None, KnownCopy::of(text));
            let kept =
                aside.map(|path| format!("; the damaged file is kept as {}", path.display()));
            let (entry, kept) = (session.head.number, clean(&kept.unwrap_or_default()));
            Ok(format!("Rebuilt campaign.ron from the journal, up to entry {entry}{kept}"))
        })
    }
}
