//! Follows a project on disk and reads again only what has changed.
//!
//! An event means no more than "look again". Beside the events runs a slow round of `stat` calls, which covers
//! mounts that send none, the system's watch limit and documents outside `.agdf`.

mod events;
mod hub;

use super::{Catalog, Project, Run};
use crate::{
    base::{
        Phrase,
        files::{Stamp, WatchedFile},
    },
    model::RunId,
};
use events::Touched;
use hub::Subscription;
use std::{
    collections::BTreeSet,
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

const ROUND: Duration = Duration::from_secs(1);
/// How many runs one round looks at, with and without working events.
const RUNS_PER_ROUND: usize = 20;
const RUNS_PER_BLIND_ROUND: usize = 250;
/// Lets the steps of one save arrive together.
pub const DEBOUNCE: Duration = Duration::from_millis(8);
const FIRST_BATCH: usize = 128;
const BATCH: usize = 2048;

enum Signal {
    /// The watches stand, or some could not be set.
    Watching {
        has_failed: bool,
    },
    Touched(Vec<PathBuf>),
    EventsLost,
    Focus(Option<RunId>),
    FocusFile(Option<String>),
}

/// A function that is called when a feed should take a step before its time.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone)]
struct Mailbox {
    sender: Sender<Signal>,
    wake: Wake,
}

impl Mailbox {
    fn send(&self, signal: Signal) {
        // Sending fails only if the feed has ended, and then nothing is looked at.
        if self.sender.send(signal).is_ok() {
            (self.wake)();
        }
    }
}

/// Tells the feed which run is on screen; that one is looked at in every round.
#[derive(Clone)]
pub struct Focus(Mailbox);

impl Focus {
    pub fn set(&self, id: Option<&RunId>) {
        self.0.send(Signal::Focus(id.cloned()));
    }

    /// Tells the feed which file of the project is on screen.
    pub fn set_file(&self, path: Option<String>) {
        self.0.send(Signal::FocusFile(path));
    }

    /// Asks whoever steps the feed for a step.
    pub fn wake(&self) {
        (self.0.wake)();
    }
}

/// The project at one moment.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub catalog: Catalog,
    /// Why the runs cannot be listed.
    pub problem: Option<Phrase>,
    /// The runs that have not been read yet.
    pub unread: Arc<BTreeSet<RunId>>,
    /// File events are not to be had, so changes show with a delay.
    pub polling: bool,
    /// How often the file on screen has been found changed.
    pub file_changes: u64,
}

impl Snapshot {
    pub fn is_loading(&self) -> bool {
        !self.unread.is_empty()
    }
}

pub struct Feed {
    project: Project,
    now: Snapshot,
    /// The most recently written last.
    unread: Vec<RunId>,
    mailbox: Mailbox,
    signals: Receiver<Signal>,
    /// The signal that has ended a wait, kept for the next step.
    first_signal: Option<Signal>,
    subscription: Option<Subscription>,
    /// The watches have to be set anew: at the start, and when `.agdf` has been replaced.
    unwatched: bool,
    /// The files whose change makes the feed list the runs anew.
    landmarks: Vec<WatchedFile>,
    /// The further files that the caller has named.
    extras: Vec<WatchedFile>,
    focus: Option<RunId>,
    focused_file: Option<WatchedFile>,
    next_round: Instant,
    /// The run with which the next round begins.
    position: usize,
    /// How many checkouts are followed. They share the rounds, so that many cost no more than one.
    pub checkouts: usize,
}

impl Feed {
    /// Reads the first runs. `also` names further files whose change ends [`Feed::wait`].
    pub fn new(project: &Project, also: Vec<PathBuf>) -> Feed {
        Feed::among(1, Arc::new(|| {}), project, also)
    }

    /// Makes a feed whose owner calls [`Feed::step`]: at [`Feed::next_step`], and after each `wake`.
    pub fn among(checkouts: usize, wake: Wake, project: &Project, also: Vec<PathBuf>) -> Feed {
        let mut landmarks = Vec::new();
        for path in Project::landmarks() {
            landmarks.push(WatchedFile::new(project.root().join(path)));
        }
        let (sender, signals) = mpsc::channel();
        let mut feed = Feed {
            project: project.clone(),
            now: Snapshot::default(),
            unread: Vec::new(),
            mailbox: Mailbox { sender, wake },
            signals,
            first_signal: None,
            subscription: None,
            unwatched: true,
            landmarks,
            extras: also.into_iter().map(WatchedFile::new).collect(),
            focus: None,
            focused_file: None,
            next_round: Instant::now(),
            position: 0,
            checkouts,
        };
        feed.survey();
        if let [only] = &feed.unread[..]
            && checkouts <= 1
        {
            feed.now.catalog.read_ahead(project, only);
            feed.unread.clear();
        }
        feed.read_some(feed.first_batch());
        feed
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.now
    }

    pub fn focus(&self) -> Focus {
        Focus(self.mailbox.clone())
    }

    pub fn read_all(&mut self) {
        self.read_some(usize::MAX);
    }

    fn first_batch(&self) -> usize {
        match self.checkouts {
            0 | 1 => FIRST_BATCH,
            several => (FIRST_BATCH / 2).div_ceil(several),
        }
    }

    fn survey(&mut self) {
        (self.unread, self.now.problem) = match self.now.catalog.survey(&self.project) {
            Ok(ids) => (ids, None),
            Err(problem) => (Vec::new(), Some(problem)),
        };
        if self.unread.len() > self.first_batch() {
            self.unread
                .sort_by_cached_key(|id| self.project.run_stamp(id).modified);
        }
    }

    fn read_some(&mut self, limit: usize) {
        let left_for_later = self.unread.len().saturating_sub(limit);
        let batch = self.unread.split_off(left_for_later);
        self.now.catalog.reread(&self.project, &batch);
        self.now.unread = Arc::new(self.unread.iter().cloned().collect());
    }

    /// Blocks until something has changed, or until `deadline`. Says whether anything has.
    pub fn wait(&mut self, deadline: Option<Instant>) -> bool {
        while !self.step() {
            let (now, next) = (Instant::now(), self.next_step());
            let until = match deadline {
                Some(deadline) if now >= deadline => return false,
                Some(deadline) => deadline.min(next),
                None => next,
            };
            let timeout = until.saturating_duration_since(now);
            if let Ok(signal) = self.signals.recv_timeout(timeout) {
                self.first_signal = Some(signal);
                std::thread::sleep(DEBOUNCE);
            }
        }
        true
    }

    /// Does what is due, without waiting for more. Says whether anything has changed.
    pub fn step(&mut self) -> bool {
        if self.now.is_loading() {
            self.read_some(BATCH);
            // The signals that have come are left for a further step.
            (self.mailbox.wake)();
            return true;
        }
        let was_polling = self.now.polling;
        let mut dirty = self.take_signals();
        if self.unwatched {
            self.watch();
        }
        if Instant::now() >= self.next_round {
            dirty.extend(self.round());
        }
        if !dirty.is_empty() || self.now.polling != was_polling {
            tracing::info!(runs = ?dirty, polling = self.now.polling, "watcher looks again");
        }
        self.refresh(dirty) || self.now.polling != was_polling
    }

    /// Returns when the next step is due if no signal comes.
    pub fn next_step(&self) -> Instant {
        if self.now.is_loading() || self.unwatched {
            Instant::now()
        } else {
            self.next_round
        }
    }

    fn watch(&mut self) {
        self.unwatched = false;
        // The old watches count against the system's limit.
        self.subscription = None;
        let followed = self.landmarks.iter().chain(&self.extras);
        let files = followed.map(|file| file.path.as_path());
        let folders = events::folders(self.project.root(), files);
        self.subscription = Some(Subscription::new(folders, &self.mailbox));
    }

    /// Takes in the signals that have come, and returns the runs that they point to.
    fn take_signals(&mut self) -> BTreeSet<RunId> {
        let mut touched = Touched::default();
        let mut has_new_watches = false;
        let first = self.first_signal.take();
        for signal in first.into_iter().chain(self.signals.try_iter()) {
            match signal {
                Signal::Focus(id) => {
                    self.focus = id;
                    self.next_round = self.next_round.min(Instant::now() + ROUND);
                }
                // It may have changed since it was read, so the first look finds it changed.
                Signal::FocusFile(path) => {
                    self.focused_file = path.map(|path| WatchedFile {
                        path: self.project.root().join(path),
                        stamp: Stamp::default(),
                    })
                }
                Signal::Touched(paths) => touched.add(self.project.root(), &paths),
                Signal::EventsLost => self.unwatched = true,
                Signal::Watching { has_failed } => {
                    // Without watches, the rounds find the changes.
                    self.now.polling = has_failed;
                    if has_failed {
                        self.next_round = self.next_round.min(Instant::now() + ROUND);
                    }
                    has_new_watches = true;
                }
            }
        }
        self.unwatched |= touched.includes_watched_folder();
        let mut dirty = touched.runs(&self.now.catalog);
        if has_new_watches {
            // Whatever happened before the watches stood has sent no event.
            dirty.extend(self.outdated(self.runs()));
        }
        dirty
    }

    /// The runs, among this round's share, whose files no longer look the same.
    fn round(&mut self) -> BTreeSet<RunId> {
        let is_urgent = self.focus.is_some() || self.now.polling;
        let rounds = if is_urgent { 1 } else { self.checkouts };
        self.next_round = Instant::now() + ROUND.mul_f64(rounds as f64);
        let share = if self.now.polling {
            RUNS_PER_BLIND_ROUND
        } else {
            RUNS_PER_ROUND
        };
        let mut runs: Vec<&Run> = self.runs().skip(self.position).take(share).collect();
        if let Some(id) = &self.focus
            && let Some(focused) = self.now.catalog.get(id)
        {
            runs.push(focused);
        }
        let outdated = self.outdated(runs);
        self.position += share;
        if self.position >= self.now.catalog.runs().len() {
            self.position = 0;
        }
        outdated
    }

    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.now.catalog.runs().map(|run| &**run)
    }

    fn outdated<'a>(&self, runs: impl IntoIterator<Item = &'a Run>) -> BTreeSet<RunId> {
        let mut outdated = BTreeSet::new();
        for run in runs {
            if self.project.has_touched(run) {
                outdated.insert(run.id().clone());
            }
        }
        outdated
    }

    /// Reads the `dirty` runs again. Says whether they or a followed file have changed.
    fn refresh(&mut self, mut dirty: BTreeSet<RunId>) -> bool {
        let landmark_changed = WatchedFile::any_changed(&mut self.landmarks);
        let file_changed = WatchedFile::any_changed(self.focused_file.as_mut_slice());
        self.now.file_changes += u64::from(file_changed);
        let mut extra_changed = file_changed;
        for extra in &mut self.extras {
            let was_absent = !extra.stamp.exists();
            extra_changed |= extra.has_changed();
            self.unwatched |= was_absent && extra.stamp.exists() && extra.path.is_dir();
        }
        // A projection goes stale with its run, and a legacy file may have changed its id.
        let list_may_differ = !dirty.is_empty() && self.now.catalog.surroundings.has_single_file();
        if landmark_changed || list_may_differ {
            self.survey();
            dirty.retain(|id| self.now.catalog.get(id).is_some());
        }
        if !landmark_changed && !extra_changed && dirty.is_empty() {
            return false;
        }
        // A swarm's approval is in the journal, which may be among the files that have changed.
        dirty.extend(self.outdated(self.runs().filter(|run| !run.id().kind().has_run_file())));
        let dirty: Vec<RunId> = dirty.into_iter().collect();
        self.now.catalog.reread(&self.project, &dirty);
        self.read_some(BATCH);
        true
    }
}
