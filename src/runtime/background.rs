//! Work that reads the whole journal, on a thread of its own so that typing never waits for it.
//!
//! Invariant: starting a job abandons the one before, and nothing that an abandoned job found is ever reported.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver},
    },
    thread,
};

use crate::{
    app::{Outcome, Search},
    rules::fold,
    session::Archive,
    view::{Audience, LogLine, Statistics},
};

/// Entries read between reports, so that the newest lines show while the oldest are still being read.
const BATCH: usize = 512;

pub(super) enum Report {
    Found { query: String, lines: Vec<LogLine>, is_complete: bool },
    Counted(Statistics),
}

#[derive(Default)]
pub(super) struct Background {
    job: Option<(Receiver<Report>, Arc<AtomicBool>)>,
    wake: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Background {
    pub fn wake_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.wake = Some(Arc::new(wake));
    }

    /// Finds the newest lines that hold every word of `query`.
    pub fn search(&mut self, archive: Archive, audience: Audience, query: String) -> Outcome {
        self.start(move |report, abandoned| {
            let (words, presenter) = (fold(&query), archive.presenter(audience));
            let fits = |line: &LogLine| {
                let text = fold(&line.text);
                words.split_whitespace().all(|word| text.contains(word))
            };
            let (mut standing, mut lines, mut reported) =
                (archive.standing().peekable(), Vec::new(), None);
            while !abandoned.load(Relaxed) {
                let room = Search::MOST - lines.len();
                lines.extend(
                    presenter.newest_first(standing.by_ref().take(BATCH)).filter(fits).take(room),
                );
                let is_complete = lines.len() == Search::MOST || standing.peek().is_none();
                if reported.replace(lines.len()) != Some(lines.len()) || is_complete {
                    report(Report::Found {
                        query: query.clone(),
                        lines: lines.clone(),
                        is_complete,
                    });
                }
                if is_complete {
                    break;
                }
            }
        })
    }

    pub fn count(&mut self, archive: Archive, audience: Audience) -> Outcome {
        self.start(move |report, abandoned| {
            let standing = archive.standing().take_while(|_| !abandoned.load(Relaxed));
            report(Report::Counted(archive.presenter(audience).statistics(standing)));
        })
    }

    pub fn reports(&mut self, wait: bool) -> Vec<Report> {
        match &self.job {
            Some((reports, _)) if wait => reports.iter().collect(),
            Some((reports, _)) => reports.try_iter().collect(),
            None => Vec::new(),
        }
    }

    pub fn abandon(&mut self) {
        self.job.take().into_iter().for_each(|(_, abandoned)| abandoned.store(true, Relaxed));
    }

    fn start(
        &mut self,
        job: impl FnOnce(&dyn Fn(Report), &AtomicBool) + Send + 'static,
    ) -> Outcome {
        self.abandon();
        let ((sender, receiver), abandoned, wake) =
            (mpsc::channel(), Arc::new(AtomicBool::new(false)), self.wake.clone());
        self.job = Some((receiver, abandoned.clone()));
        let report = move |report| {
            if sender.send(report).is_ok() {
                wake.iter().for_each(|wake| wake());
            }
        };
        thread::spawn(move || job(&report, &abandoned));
        Outcome::quiet()
    }
}
