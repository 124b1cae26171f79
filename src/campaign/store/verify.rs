//! Reading every line of the journal and replaying every change, to say what is wrong. It takes no
//! lock.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Disk, Folder, Journal, Result, WorkingCopy,
    segment::{self, ENTRIES, Segment},
};
use crate::{
    campaign::history::{Change, diff, replay},
    table::Campaign,
};

/// The journal's faults, each with its file. A torn last line is not a fault, as its action was
/// never reported as done.
pub fn verify(folder: &Folder, disk: Arc<dyn Disk>) -> Result<Vec<String>> {
    let (journal, mut faults) = (folder.journal(), Vec::new());
    let firsts = segment::firsts(&*disk, &journal)?;
    let earlier = Journal::empty(folder, disk.clone());
    let (mut state, mut expected) = (None, 1);
    for &first in &firsts {
        if first != expected {
            let name = segment::path(&journal, expected);
            faults.push(format!(
                "{}: the file is missing; entries {expected} to {} are lost",
                name.display(),
                first - 1
            ));
            state = None;
        }
        expected = first + ENTRIES;
        let file = Segment::read(&*disk, &journal, first)?.unwrap_or_default();
        let is_last = Some(&first) == firsts.last();
        let last = if is_last { file.newest().unwrap_or(first) } else { expected - 1 };
        let name = segment::path(&journal, first);
        faults.extend(
            faults_in(&file, first, last, &mut state, &earlier)
                .iter()
                .map(|it| format!("{}:{it}", name.display())),
        );
    }
    Ok(faults)
}

/// `state` is what the earlier files come to, if that is known, and becomes what this one does.
fn faults_in(
    file: &Segment,
    first: u64,
    last: u64,
    state: &mut Option<Campaign>,
    journal: &Journal,
) -> Vec<String> {
    let entries: BTreeMap<_, _> =
        (first..first + ENTRIES).filter_map(|number| Some((number, file.entry(number)?))).collect();
    let bad_lines = file.bad_lines(|number| entries.contains_key(&number));
    let mut faults: Vec<String> = bad_lines
        .iter()
        .map(|line| format!("{line}: this line is damaged, or has been changed"))
        .collect();
    let base = file.base();
    match (state.as_ref(), base.as_ref()) {
        (_, None) if bad_lines.contains(&2) || !file.has_copy() => {}
        (_, None) => {
            faults.push("2: its copy of the campaign is damaged, or has been changed".into())
        }
        (Some(state), Some(base)) if state != base => {
            faults.push(
                "2: its copy of the campaign is not what the entries before it come to".into(),
            );
        }
        _ => {}
    }
    if file.has_copy() {
        *state = base;
    }
    for number in first..=last {
        let changes = entries.get(&number).map(|entry| {
            if entry.by_reference {
                entry.implied_changes(journal)
            } else {
                Some(entry.changes.clone())
            }
        });
        let fault = match (changes, state.as_mut()) {
            (None, _) => "is missing",
            (Some(None), _) => "refers to one that is lost",
            (Some(Some(changes)), Some(state)) if !fits(&changes, state) => {
                "does not follow from the one before"
            }
            (Some(Some(changes)), Some(state)) => {
                replay(state, &changes);
                continue;
            }
            (Some(_), None) => continue,
        };
        // One fault explains all that follows from it in this file.
        if state.take().is_some() && bad_lines.is_empty() {
            faults.push(format!(" entry {number} {fault}"));
        }
    }
    if let Some(problem) = state.as_ref().and_then(|state| WorkingCopy::validate(state).err()) {
        faults.push(format!(" its entries do not come to a valid campaign, as {}", problem.cause));
    }
    faults
}

/// Whether an entry's records from before are those of `before`.
fn fits(changes: &[Change], before: &Campaign) -> bool {
    if changes.is_empty() {
        return true;
    }
    let mut after = before.clone();
    replay(&mut after, changes);
    let found = diff(before, &after);
    found.len() == changes.len() && found.iter().all(|it| changes.contains(it))
}
