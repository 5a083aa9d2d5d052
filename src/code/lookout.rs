//! Telling when the working tree may have changed, without watching all of a large one.

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

const MOST_WATCHED: usize = 512;
/// For folders that are new, and hold no file that counts yet.
const MOST_NEW: usize = 32;
const NO_CODE: [&str; 3] = [".git", ".agdf", ".gatecard"];

pub struct Lookout {
    /// `None` if the system gives no events.
    watcher: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
    new: Vec<PathBuf>,
    is_complete: bool,
}

impl Lookout {
    /// `touched` is given the paths of each event. None means that events have been lost.
    pub fn new(touched: impl Fn(Vec<PathBuf>) + Send + 'static) -> Lookout {
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false);
        let pass_on = move |event: notify::Result<Event>| {
            let paths = event.map(|event| event.paths).unwrap_or_default();
            let is_code = |path: &PathBuf| !NO_CODE.iter().any(|name| path.ends_with(name));
            if paths.is_empty() || paths.iter().any(is_code) {
                touched(paths);
            }
        };
        Lookout {
            watcher: RecommendedWatcher::new(pass_on, config).ok(),
            watched: BTreeSet::new(),
            new: Vec::new(),
            is_complete: false,
        }
    }

    /// Whether every folder with files is watched. If not, only looking again finds all changes.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Takes in the path of an event. A folder that has been made or replaced needs a new watch.
    pub fn notice(&mut self, path: &Path) {
        if !path.is_dir() && !self.watched.contains(path) {
            return;
        }
        self.watched.retain(|folder| !folder.starts_with(path));
        let mut waiting = vec![path.to_owned()];
        let mut room = MOST_NEW;
        while room > 0
            && let Some(folder) = waiting.pop()
        {
            if fs::symlink_metadata(&folder).is_ok_and(|metadata| metadata.is_dir())
                && !self.new.contains(&folder)
            {
                waiting.extend(
                    fs::read_dir(&folder)
                        .into_iter()
                        .flatten()
                        .flatten()
                        .map(|entry| entry.path()),
                );
                self.new.push(folder);
                room -= 1;
            }
        }
        self.new.drain(..self.new.len().saturating_sub(MOST_NEW));
    }

    /// Watches the first of these folders. Says whether there is a new watch, before which a change
    /// may have gone unnoticed.
    pub fn watch(&mut self, folders: &[PathBuf]) -> bool {
        let Some(watcher) = &mut self.watcher else {
            return false;
        };
        let wanted: BTreeSet<&PathBuf> = folders
            .iter()
            .take(MOST_WATCHED)
            .chain(&self.new)
            .filter(|folder| folder.is_dir())
            .collect();
        for folder in self
            .watched
            .extract_if(.., |folder| !wanted.contains(folder))
        {
            // A folder that is gone has taken its watch along.
            let _ = watcher.unwatch(&folder);
        }
        self.is_complete = folders.len() <= MOST_WATCHED;
        let mut has_new_watch = false;
        for folder in wanted {
            if self.watched.contains(folder) {
                continue;
            }
            match watcher.watch(folder, RecursiveMode::NonRecursive) {
                Ok(()) => has_new_watch |= self.watched.insert(folder.clone()),
                Err(_) => self.is_complete = false,
            }
        }
        has_new_watch
    }
}
