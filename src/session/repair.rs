//! Finding damage, and rebuilding `campaign.ron` from the journal.

use super::{Env, KnownCopy, Session, pictures};
use crate::{
    campaign::store::{self, ConflictCopies, Error, Folder, Result},
    table::clean,
};

/// Every fault in `campaign.ron`, the journal and the pictures, and every conflict copy. It changes
/// nothing.
pub fn check(folder: &Folder) -> Result<Vec<String>> {
    // Before the journal, so that a writer at work cannot make it look ahead.
    let env = Env::command(None);
    let (disk, text) = (env.disk.clone(), folder.read_working_copy(&*env.disk));
    let tried = Session::load(folder.clone(), env).and_then(|mut session| {
        session.take_up(text?)?;
        Ok([session.take_warnings(), pictures::faults(folder, &session.campaign)].concat())
    });
    let mut faults = match tried {
        Err(fault) if fault.is_of_working_copy() => vec![fault.to_string()],
        other => other?,
    };
    faults.extend(store::verify(folder, disk.clone())?);
    faults.extend(ConflictCopies::default().find_new(folder, &*disk)?);
    Ok(faults)
}

/// Rebuilds `campaign.ron` from the journal, and says what it did and what it could not.
pub fn restore(folder: Folder, env: Env) -> Result<String> {
    repair(folder, env, Session::restore)
}

/// The other way round: makes the table as `campaign.ron` has it.
pub fn take_file(folder: Folder, env: Env) -> Result<String> {
    repair(folder, env, Session::take_file)
}

fn repair(folder: Folder, env: Env, repair: fn(&mut Session) -> Result<String>) -> Result<String> {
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
    let mut report = vec![repair(&mut session)?];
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
    /// Takes `campaign.ron` whole, as one action, and says in one line what it did.
    pub fn take_file(&mut self) -> Result<String> {
        self.locked(|session| {
            session.acquire(session.env.patience)?;
            session.journal.check_presence()?;
            let before = session.head.number;
            session.take_whole()?;
            session.invalid = None;
            session.save_or_fail()?;
            Ok(if session.head.number == before {
                "The table was already as campaign.ron has it".into()
            } else {
                "The table is now as campaign.ron has it, which `undo` takes back".into()
            })
        })
    }

    /// Rebuilds `campaign.ron` if it is no use, and says in one line what it did.
    pub fn restore(&mut self) -> Result<String> {
        self.locked(|session| {
            session.acquire(session.env.patience)?;
            session.journal.check_presence()?;
            session.save_or_fail()?;
            if session.invalid.is_none() {
                return Ok("campaign.ron is sound, so there was nothing to restore".into());
            }
            let text = session.working_copy();
            let aside = session.folder.rebuild_working_copy(&*session.env.disk, &text)?;
            (session.invalid, session.copy) = (None, KnownCopy::of(text));
            let kept = aside.map(|path| format!("; the old file is kept as {}", path.display()));
            let (entry, kept) = (session.head.number, clean(&kept.unwrap_or_default()));
            Ok(format!("Rebuilt campaign.ron from the journal, up to entry {entry}{kept}"))
        })
    }

    fn save_or_fail(&mut self) -> Result<()> {
        self.save();
        let failure = |cause: &Error| Err(Error::other(self.folder.journal(), cause.brief()));
        self.unsaved.as_ref().map_or(Ok(()), failure)
    }
}
