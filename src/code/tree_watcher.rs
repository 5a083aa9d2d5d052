//! Telling when the working tree may have changed.
//!
//! Linux watches folders one by one, so only those with code get a watch. macOS and Windows watch the whole
//! tree with one.

use crate::base::watches;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

const MOST_WATCHED: usize = 512;
/// How many folders are followed that are new, and hold no file that counts yet.
const MOST_NEW: usize = 32;

pub struct TreeWatcher {
    /// The system's watcher, or `None` if the system gives no events.
    watcher: Option<RecommendedWatcher>,
    mode: RecursiveMode,
    watched: BTreeSet<PathBuf>,
    /// The folders whose entries count.
    of_interest: BTreeSet<PathBuf>,
    new: Vec<PathBuf>,
    is_complete: bool,
}

impl TreeWatcher {
    /// Makes a watcher that gives `touched` the paths of each event. An empty list means that events have been
    /// lost.
    pub fn new(touched: impl Fn(Vec<PathBuf>) + Send + 'static) -> TreeWatcher {
        let mode = if watches::cover_trees() {
            RecursiveMode::Recursive
        } else {
            RecursiveMode::NonRecursive
        };
        TreeWatcher::with_mode(mode, touched)
    }

    fn with_mode(
        mode: RecursiveMode,
        touched: impl Fn(Vec<PathBuf>) + Send + 'static,
    ) -> TreeWatcher {
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false);
        let pass_on = move |event: notify::Result<Event>| {
            touched(event.map(|event| event.paths).unwrap_or_default());
        };
        TreeWatcher {
            watcher: RecommendedWatcher::new(pass_on, config).ok(),
            mode,
            watched: BTreeSet::new(),
            of_interest: BTreeSet::new(),
            new: Vec::new(),
            is_complete: false,
        }
    }

    /// Whether every folder with files is watched. If not, only looking again finds all changes.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Takes in the path of an event, and says whether it can bear on the code. What a build writes deep
    /// in an ignored folder cannot.
    pub fn notice(&mut self, path: &Path) -> bool {
        let counts = |folder: &Path| {
            self.of_interest.contains(folder) || self.new.iter().any(|new| new == folder)
        };
        if !counts(path) && !path.parent().is_some_and(counts) {
            return false;
        }
        // A folder that has been made or replaced needs a new watch.
        if self.mode == RecursiveMode::NonRecursive
            && (path.is_dir() || self.watched.contains(path))
        {
            self.watched.retain(|folder| !folder.starts_with(path));
        }
        if path.is_dir()
            && !self.of_interest.contains(path)
            && !path.iter().any(|part| part == ".git")
        {
            self.follow_new_folder(path);
        }
        true
    }

    fn follow_new_folder(&mut self, path: &Path) {
        let mut waiting = vec![path.to_owned()];
        let mut room = MOST_NEW;
        while room > 0
            && let Some(folder) = waiting.pop()
        {
            if fs::symlink_metadata(&folder).is_ok_and(|metadata| metadata.is_dir())
                && !self.new.contains(&folder)
            {
                // A folder that cannot be listed is told of by the next look, if it counts.
                let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
                waiting.extend(entries.map(|entry| entry.path()));
                self.new.push(folder);
                room -= 1;
            }
        }
        self.new.drain(..self.new.len().saturating_sub(MOST_NEW));
    }

    /// Watches these folders, or the first of them. Says whether there is a new watch, before which a
    /// change may have gone unnoticed.
    pub fn watch(&mut self, folders: &[PathBuf]) -> bool {
        self.of_interest = folders.iter().cloned().collect();
        let wanted = self.to_watch(folders);
        let Some(watcher) = &mut self.watcher else {
            return false;
        };
        for folder in self
            .watched
            .extract_if(.., |folder| !wanted.contains(folder))
        {
            // A folder that is gone has taken its watch along.
            let _ = watcher.unwatch(&folder);
        }
        self.is_complete = self.mode == RecursiveMode::Recursive || folders.len() <= MOST_WATCHED;
        let mut has_new_watch = false;
        for folder in wanted {
            if self.watched.contains(&folder) {
                continue;
            }
            match watcher.watch(&folder, self.mode) {
                Ok(()) => has_new_watch |= self.watched.insert(folder),
                Err(_) => self.is_complete = false,
            }
        }
        has_new_watch
    }

    fn to_watch(&self, folders: &[PathBuf]) -> BTreeSet<PathBuf> {
        let mut wanted = BTreeSet::new();
        if self.mode == RecursiveMode::NonRecursive {
            wanted.extend(folders.iter().take(MOST_WATCHED).chain(&self.new).cloned());
        } else {
            wanted = watches::trees_around(&self.of_interest);
        }
        wanted.retain(|folder| folder.is_dir());
        wanted
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{sync::mpsc, time::Duration};

    #[test]
    fn one_watch_of_the_whole_tree_tells_of_code_and_not_of_a_build() {
        let scratch = tempfile::tempdir().unwrap();
        let top = dunce::canonicalize(scratch.path()).unwrap();
        let mut folders = vec![top.clone()];
        folders.extend((0..600).map(|number| top.join(format!("part-{number}"))));
        for folder in folders.iter().chain([&top.join("target/debug")]) {
            fs::create_dir_all(folder).unwrap();
        }
        let (sender, events) = mpsc::channel();
        let mut tree_watcher = TreeWatcher::with_mode(RecursiveMode::Recursive, move |paths| {
            _ = sender.send(paths)
        });
        assert!(tree_watcher.watch(&folders) && tree_watcher.is_complete());
        assert_eq!(tree_watcher.watched, BTreeSet::from([top.clone()]));

        let (built, source) = (top.join("target/debug/shop"), top.join("part-599/a.rs"));
        for file in [&built, &source] {
            fs::write(file, "new").unwrap();
            while !events
                .recv_timeout(Duration::from_secs(30))
                .unwrap()
                .contains(file)
            {}
        }
        assert!(!tree_watcher.notice(&built) && tree_watcher.notice(&source));
    }
}
