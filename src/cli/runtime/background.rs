//! Work that reads the whole journal, on a thread of its own so that typing never waits for it.
//!
//! Invariant: starting a job abandons the one before, and nothing that an abandoned job found is
//! ever reported.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver},
    },
    thread,
};

use jiff::tz::TimeZone;

use crate::{
    campaign::{
        history::with_whole_rolls,
        view::{Audience, LogLine},
    },
    command::closeness,
    exchange::export,
    screen::app::{MOST_FOUND, Outcome, Report},
    session::Archive,
    table::fold,
};

/// Entries read between reports, so that the newest lines show while the oldest are still being
/// read.
const BATCH: usize = 128;

/// Entries that "Previously" reads at most.
const SITTING: usize = 2000;

#[derive(Default)]
pub(super) struct Background {
    job: Option<(Receiver<Report>, Arc<AtomicBool>)>,
    /// It may be set after a job has started.
    wake: Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>,
}

impl Background {
    pub fn wake_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        // Wake once now, in case a job finished before this was set.
        self.wake.get_or_init(|| Box::new(wake))();
    }

    /// Finds the newest lines that hold every word of `query`: as whole words first, then as the
    /// starts of words, then anywhere.
    pub fn search(&mut self, archive: Archive, audience: Audience, query: String) -> Outcome {
        self.start(move |report, abandoned| {
            let (words, presenter) = (fold(&query), archive.presenter(audience));
            let (mut timeline, mut reported) = (archive.timeline().peekable(), None);
            let mut ranks: [Vec<LogLine>; 3] = Default::default();
            while !abandoned.load(Relaxed) {
                let unread = timeline.by_ref().take_while(|_| !abandoned.load(Relaxed));
                for line in presenter.searchable(&with_whole_rolls(unread, BATCH)) {
                    let found = rank(&words, &line.text).map(|rank| &mut ranks[rank]);
                    if let Some(found) = found.filter(|it| it.len() < MOST_FOUND) {
                        found.push(line);
                    }
                }
                let is_complete = ranks[0].len() == MOST_FOUND || timeline.peek().is_none();
                let counts = ranks.each_ref().map(Vec::len);
                if reported.replace(counts) != Some(counts) || is_complete {
                    let lines = ranks.iter().flatten().take(MOST_FOUND).cloned().collect();
                    report(Report::Found { query: query.clone(), lines, is_complete });
                }
                if is_complete {
                    break;
                }
            }
        })
    }

    pub fn count(&mut self, archive: Archive, audience: Audience) -> Outcome {
        self.start(move |report, abandoned| {
            let timeline = archive.timeline().take_while(|_| !abandoned.load(Relaxed));
            report(Report::Counted(archive.presenter(audience).statistics(timeline)));
        })
    }

    pub fn recall(
        &mut self,
        archive: Archive,
        audience: Audience,
        zone: fn() -> TimeZone,
    ) -> Outcome {
        self.start(move |report, _| {
            let source = export::Source::new(&archive.campaign, audience, zone());
            report(Report::Recalled(source.previously(archive.timeline().take(SITTING))));
        });
        Outcome::Previously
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
                wake.get().into_iter().for_each(|wake| wake());
            }
        };
        thread::spawn(move || job(&report, &abandoned));
        Outcome::quiet()
    }
}

/// As good as its worst word, from 0; `None` if one of the folded `words` is not there.
fn rank(words: &str, text: &str) -> Option<usize> {
    let text = fold(text);
    let of_word = |word| {
        text.contains(word).then(|| closeness(word, &text).map_or(2, |it| usize::from(it > 1)))
    };
    words.split_whitespace().try_fold(0, |worst, word| Some(worst.max(of_word(word)?)))
}
