//! The process's one file watcher. It passes each event to the feeds that watch its path.
//!
//! Watches are set on the hub's own thread, so that no feed waits for another one's disk.

use super::{Mailbox, Signal};
use crate::base::watches;
use notify::{Config, EventKindMask, PathOp, RecommendedWatcher, RecursiveMode, Watcher};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::PathBuf,
    sync::{
        LazyLock,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

pub type Folders = BTreeMap<PathBuf, RecursiveMode>;

static HUB: LazyLock<Sender<Request>> = LazyLock::new(|| {
    let (sender, requests) = mpsc::channel();
    // Without the thread every request fails, and the feeds poll.
    let _ = thread::Builder::new().spawn(move || Hub::default().serve(&requests));
    sender
});

enum Request {
    Subscribe(u64, Folders, Mailbox),
    Unsubscribe(u64),
    Route(notify::Result<notify::Event>),
}

/// One feed's watches. They end when it is dropped.
pub struct Subscription(u64);

impl Subscription {
    /// Asks for events in `folders`. The answer comes as [`Signal::Watching`].
    pub fn new(folders: Folders, mailbox: &Mailbox) -> Subscription {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let request = Request::Subscribe(id, folders, mailbox.clone());
        if HUB.send(request).is_err() {
            mailbox.send(Signal::Watching { has_failed: true });
        }
        Subscription(id)
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        // A hub that is not running holds no watches.
        let _ = HUB.send(Request::Unsubscribe(self.0));
    }
}

#[derive(Default)]
struct Hub {
    watcher: Option<RecommendedWatcher>,
    subscriptions: HashMap<u64, (Folders, Mailbox)>,
    /// The subscriptions to each watched folder.
    subscribers: HashMap<PathBuf, BTreeMap<u64, RecursiveMode>>,
    /// The trees that are watched in place of those folders, where the system wants that.
    trees: BTreeSet<PathBuf>,
}

impl Hub {
    fn serve(mut self, requests: &Receiver<Request>) {
        for request in requests {
            match request {
                Request::Subscribe(id, folders, mailbox) => {
                    let has_failed = self.subscribe(id, &folders).is_err();
                    mailbox.send(Signal::Watching { has_failed });
                    self.subscriptions.insert(id, (folders, mailbox));
                }
                Request::Unsubscribe(id) => self.unsubscribe(id),
                Request::Route(Ok(event)) if event.need_rescan() => {
                    self.tell(&[], || Signal::EventsLost);
                }
                Request::Route(Ok(event)) => {
                    self.tell(&event.paths, || Signal::Touched(event.paths.clone()));
                }
                Request::Route(Err(error)) => {
                    // Any other error costs single events, and the rounds make up for those.
                    if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) {
                        self.tell(&error.paths, || Signal::Watching { has_failed: true });
                    }
                }
            }
        }
    }

    fn subscribe(&mut self, id: u64, folders: &Folders) -> notify::Result<()> {
        let mut changes = Vec::new();
        for (folder, mode) in folders {
            let subscribers = self.subscribers.entry(folder.clone()).or_default();
            subscribers.insert(id, *mode);
            // A folder that is watched already is watched again, because it may have been replaced.
            changes.push(match mode {
                RecursiveMode::Recursive => PathOp::watch_recursive(folder),
                RecursiveMode::NonRecursive => PathOp::watch_non_recursive(folder),
            });
        }
        if watches::cover_trees() {
            return self.watch_trees();
        }
        self.update(changes)
    }

    fn watch_trees(&mut self) -> notify::Result<()> {
        let wanted = watches::trees_around(self.subscribers.keys());
        let before = std::mem::replace(&mut self.trees, wanted);
        for tree in before.difference(&self.trees) {
            // This fails where the watch has already gone with its folder.
            let _ = self.watcher.as_mut().map(|watcher| watcher.unwatch(tree));
        }
        self.update(
            self.trees
                .difference(&before)
                .map(PathOp::watch_recursive)
                .collect(),
        )
    }

    fn update(&mut self, changes: Vec<PathOp>) -> notify::Result<()> {
        let watcher = match &mut self.watcher {
            Some(watcher) => watcher,
            None => self.watcher.insert(start_watcher()?),
        };
        watcher.update_paths(changes).map_err(|error| error.source)
    }

    fn unsubscribe(&mut self, id: u64) {
        let Some((folders, _)) = self.subscriptions.remove(&id) else {
            return;
        };
        for folder in folders.keys() {
            let Some(subscribers) = self.subscribers.get_mut(folder) else {
                continue;
            };
            subscribers.remove(&id);
            if subscribers.is_empty() {
                self.subscribers.remove(folder);
                if let Some(watcher) = self.watcher.as_mut().filter(|_| !watches::cover_trees()) {
                    // This fails where the watch has already gone with its folder.
                    let _ = watcher.unwatch(folder);
                }
            }
        }
        if watches::cover_trees() && self.watch_trees().is_err() {
            self.tell(&[], || Signal::Watching { has_failed: true });
        }
    }

    /// Sends a signal to the feeds that watch one of `paths`, or to all if there is no path.
    fn tell(&self, paths: &[PathBuf], signal: impl Fn() -> Signal) {
        let mut ids = BTreeSet::<&u64>::new();
        if paths.is_empty() {
            ids.extend(self.subscriptions.keys());
        }
        for path in paths {
            for (depth, folder) in path.ancestors().enumerate() {
                for (id, mode) in self.subscribers.get(folder).into_iter().flatten() {
                    if depth <= 1 || *mode == RecursiveMode::Recursive {
                        ids.insert(id);
                    }
                }
            }
        }
        for id in ids {
            if let Some((_, mailbox)) = self.subscriptions.get(id) {
                mailbox.send(signal());
            }
        }
    }
}

fn start_watcher() -> notify::Result<RecommendedWatcher> {
    let config = Config::default()
        .with_event_kinds(EventKindMask::CORE)
        .with_follow_symlinks(false);
    let pass_on = |event| {
        // Sending fails only if the hub has ended, and then nobody wants the event.
        let _ = HUB.send(Request::Route(event));
    };
    RecommendedWatcher::new(pass_on, config)
}
