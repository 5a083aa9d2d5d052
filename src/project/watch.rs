//! Follows a project on disk and reads again only what has changed.
//!
//! An event means no more than "look again". Beside the events runs a slow round of `stat` calls, which covers
//! mounts that send none, the system's watch limit and documents outside `.agdf`.

use super::{Catalog, OWN, Project, Run};
use crate::{
    agdf::{CONTROL, RUNS},
    base::{Phrase, files::Stamp},
    model::RunId,
    swarm,
};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

const TREES: [&str; 2] = [".agdf", OWN];
const ROUND: Duration = Duration::from_secs(1);
/// How many runs one round looks at, with and without working events.
const RUNS_PER_ROUND: usize = 20;
const RUNS_PER_BLIND_ROUND: usize = 250;
/// Lets the steps of one save arrive together.
const SETTLE: Duration = Duration::from_millis(8);
const FIRST_BATCH: usize = 128;
const BATCH: usize = 2048;

enum Signal {
    Event(notify::Result<notify::Event>),
    Focus(Option<RunId>),
}

/// Tells the feed which run is on screen; that one is looked at in every round.
#[derive(Clone)]
pub struct Focus(Sender<Signal>);

impl Focus {
    pub fn set(&self, id: Option<&RunId>) {
        let _ = self.0.send(Signal::Focus(id.cloned()));
    }
}

/// The project at one moment.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub catalog: Catalog,
    /// Why the runs cannot be listed.
    pub problem: Option<Phrase>,
    /// Some runs have not been read yet.
    pub loading: bool,
    /// File events are not to be had, so changes show with a delay.
    pub polling: bool,
}

pub struct Feed {
    project: Project,
    now: Snapshot,
    /// The most recently written last.
    unread: Vec<RunId>,
    signals: (Sender<Signal>, Receiver<Signal>),
    watcher: Option<RecommendedWatcher>,
    /// The watches have to be set anew: at the start, and when `.agdf` has been replaced.
    unwatched: bool,
    /// Files outside the runs, each as it was last seen. The first are the project's landmarks.
    stamps: Vec<(PathBuf, Stamp)>,
    focus: Option<RunId>,
    next_round: Instant,
    position: usize,
}

impl Feed {
    /// Reads the first runs. `also` names further files whose change ends [`Feed::wait`].
    pub fn new(project: &Project, also: Vec<PathBuf>) -> Feed {
        let files = Project::landmarks()
            .into_iter()
            .map(|path| project.root().join(path))
            .chain(also);
        let mut feed = Feed {
            project: project.clone(),
            stamps: files.map(|path| (path.clone(), Stamp::of(&path))).collect(),
            now: Snapshot {
                catalog: Catalog::default(),
                ..Snapshot::default()
            },
            unread: Vec::new(),
            signals: mpsc::channel(),
            watcher: None,
            unwatched: true,
            focus: None,
            next_round: Instant::now(),
            position: 0,
        };
        feed.survey();
        feed.read_some(FIRST_BATCH);
        feed
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.now
    }

    pub fn focus(&self) -> Focus {
        Focus(self.signals.0.clone())
    }

    pub fn read_all(&mut self) {
        self.read_some(usize::MAX);
    }

    fn survey(&mut self) {
        (self.unread, self.now.problem) = match self.now.catalog.survey(&self.project) {
            Ok(ids) => (ids, None),
            Err(problem) => (Vec::new(), Some(problem)),
        };
        if self.unread.len() > FIRST_BATCH {
            self.unread
                .sort_by_cached_key(|id| self.project.run_stamp(id).modified);
        }
    }

    fn read_some(&mut self, limit: usize) {
        let batch = self
            .unread
            .split_off(self.unread.len().saturating_sub(limit));
        self.now.catalog.reread(&self.project, &batch);
        self.now.loading = !self.unread.is_empty();
    }

    /// Blocks until something has changed, or until `deadline`. Says whether anything has.
    pub fn wait(&mut self, deadline: Option<Instant>) -> bool {
        loop {
            let was_polling = self.now.polling;
            let dirty = if self.unwatched {
                self.watch();
                // Whatever happened before the watches stood has sent no event.
                self.outdated(self.now.catalog.runs().map(|run| &**run))
            } else if self.now.loading {
                self.read_some(BATCH);
                return true;
            } else if Instant::now() >= self.next_round {
                self.round()
            } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return false;
            } else {
                self.listen(
                    deadline.map_or(self.next_round, |deadline| deadline.min(self.next_round)),
                )
            };
            if self.refresh(dirty) || self.now.polling != was_polling {
                return true;
            }
        }
    }

    fn watch(&mut self) {
        self.unwatched = false;
        self.watcher = None;
        let sender = self.signals.0.clone();
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false);
        let watcher =
            RecommendedWatcher::new(move |event| _ = sender.send(Signal::Event(event)), config);
        let root = self.project.root();
        let others = self
            .stamps
            .iter()
            .filter_map(|(path, _)| path.parent())
            .filter(|folder| !TREES.iter().any(|tree| folder.starts_with(root.join(tree))));
        let folders = others
            .chain([root])
            .map(|folder| (folder.to_owned(), RecursiveMode::NonRecursive));
        let mut folders = folders
            .chain(TREES.map(|tree| (root.join(tree), RecursiveMode::Recursive)))
            .filter(|(folder, _)| folder.is_dir());
        self.watcher = watcher.ok();
        self.now.polling = !self.watcher.as_mut().is_some_and(|watcher| {
            folders.all(|(folder, mode)| watcher.watch(&folder, mode).is_ok())
        });
    }

    /// The runs that events point to.
    fn listen(&mut self, until: Instant) -> BTreeSet<RunId> {
        let Ok(first) = self
            .signals
            .1
            .recv_timeout(until.saturating_duration_since(Instant::now()))
        else {
            return BTreeSet::new();
        };
        std::thread::sleep(SETTLE);
        let mut paths = BTreeSet::new();
        for signal in std::iter::once(first).chain(self.signals.1.try_iter()) {
            match signal {
                Signal::Focus(id) => self.focus = id,
                Signal::Event(Ok(event)) if event.need_rescan() => self.unwatched = true,
                Signal::Event(Ok(event)) => paths.extend(
                    event
                        .paths
                        .iter()
                        .filter_map(|path| relative(self.project.root(), path)),
                ),
                Signal::Event(Err(error)) => {
                    self.now.polling |= matches!(error.kind, notify::ErrorKind::MaxFilesWatch)
                }
            }
        }
        self.unwatched |= TREES
            .into_iter()
            .chain([CONTROL])
            .any(|folder| paths.contains(folder));
        // The project's top folder is watched only for `.agdf` itself; what else happens there is no run's business.
        if paths.iter().all(|path| !path.starts_with('.')) {
            return BTreeSet::new();
        }
        let mut named = BTreeSet::new();
        for path in &paths {
            named.extend(entry_below(RUNS, path).map(RunId::from));
            named.extend(entry_below(swarm::FOLDER, path).map(RunId::swarm));
        }
        named.retain(|id| self.now.catalog.get(id).is_some());
        // An event may name the file, or any folder above it that was moved or removed.
        let hit = |path: &str| {
            path.match_indices('/')
                .any(|(end, _)| paths.contains(&path[..end]))
                || paths.contains(path)
        };
        let touched = self
            .now
            .catalog
            .runs()
            .filter(|run| run.sources.iter().any(|(path, _)| hit(path)));
        touched.map(|run| run.id.clone()).chain(named).collect()
    }

    /// The runs, among this round's share, whose files no longer look the same.
    fn round(&mut self) -> BTreeSet<RunId> {
        self.next_round = Instant::now() + ROUND;
        let (catalog, share) = (
            &self.now.catalog,
            if self.now.polling {
                RUNS_PER_BLIND_ROUND
            } else {
                RUNS_PER_ROUND
            },
        );
        let focused = self.focus.as_ref().and_then(|id| catalog.get(id));
        let outdated = self.outdated(
            catalog
                .runs()
                .skip(self.position)
                .take(share)
                .chain(focused)
                .map(|run| &**run),
        );
        self.position = if self.position + share < catalog.runs().len() {
            self.position + share
        } else {
            0
        };
        outdated
    }

    fn outdated<'a>(&self, runs: impl Iterator<Item = &'a Run>) -> BTreeSet<RunId> {
        runs.filter(|run| {
            run.sources
                .stamps()
                .any(|(path, stamp)| Stamp::of(&self.project.root().join(path)) != stamp)
        })
        .map(|run| run.id.clone())
        .collect()
    }

    fn refresh(&mut self, mut dirty: BTreeSet<RunId>) -> bool {
        let mut changed = Vec::new();
        for (at, (path, stamp)) in self.stamps.iter_mut().enumerate() {
            let now = Stamp::of(path);
            if std::mem::replace(stamp, now) != now {
                changed.push(at);
            }
        }
        let landmark = changed
            .first()
            .is_some_and(|&at| at < Project::landmarks().len());
        // A projection goes stale with its run, and a legacy file may have changed its id.
        if landmark || (!dirty.is_empty() && self.now.catalog.surroundings.has_single_file()) {
            self.survey();
            dirty.retain(|id| self.now.catalog.get(id).is_some());
        }
        if changed.is_empty() && dirty.is_empty() {
            return false;
        }
        // A swarm's approval is in the journal, which may be among the files that have changed.
        dirty.extend(
            self.outdated(
                self.now
                    .catalog
                    .runs()
                    .filter(|run| run.is_swarm())
                    .map(|run| &**run),
            ),
        );
        self.now
            .catalog
            .reread(&self.project, &dirty.into_iter().collect::<Vec<_>>());
        self.read_some(BATCH);
        true
    }
}

/// A path as runs write it: relative to the project, with `/`.
fn relative(root: &Path, path: &Path) -> Option<String> {
    Some(
        path.strip_prefix(root)
            .ok()?
            .iter()
            .map(|part| part.to_string_lossy())
            .collect::<Vec<_>>()
            .join("/"),
    )
}

fn entry_below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(folder)?
        .strip_prefix('/')?
        .split('/')
        .next()
}
