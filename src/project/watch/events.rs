//! File events: which folders are watched, and which runs an event points to.

use super::hub::Folders;
use crate::{
    agdf::CONTROL,
    base::files,
    model::{RunId, RunKind},
    project::{Catalog, OWN, runs_folder},
};
use notify::RecursiveMode;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// The folders that are watched with all that is below them.
const TREES: [&str; 2] = [".agdf", OWN];

/// Lists what to watch: the project's top folder, its trees, and the folders of those `files` that lie outside them.
pub fn folders<'a>(root: &Path, files: impl Iterator<Item = &'a Path>) -> Folders {
    let trees = TREES.map(|tree| root.join(tree));
    let mut folders = Folders::from([(root.to_owned(), RecursiveMode::NonRecursive)]);
    for file in files {
        let folder = if file.is_dir() {
            file
        } else {
            files::folder_of(file)
        };
        if !trees.iter().any(|tree| folder.starts_with(tree)) {
            folders.insert(folder.to_owned(), RecursiveMode::NonRecursive);
        }
    }
    for tree in trees {
        folders.insert(tree, RecursiveMode::Recursive);
    }
    folders.retain(|folder, _| folder.is_dir());
    folders
}

/// The paths that events have named, as runs write them: relative to the project, with `/`.
#[derive(Default)]
pub struct Touched(BTreeSet<String>);

impl Touched {
    /// A path outside the project belongs to no run, and is left out.
    pub fn add(&mut self, root: &Path, paths: &[PathBuf]) {
        for path in paths {
            if let Ok(relative) = path.strip_prefix(root) {
                let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
                self.0.insert(parts.join("/"));
            }
        }
    }

    /// Whether a watched folder was touched. Such a folder may have been replaced, and its watches lost with it.
    pub fn includes_watched_folder(&self) -> bool {
        self.0.contains(CONTROL) || TREES.iter().any(|tree| self.0.contains(*tree))
    }

    pub fn runs(&self, catalog: &Catalog) -> BTreeSet<RunId> {
        let mut ids = BTreeSet::new();
        // The project's top folder is watched only for the trees; what else happens there is no run's business.
        if !self.0.iter().any(|path| path.starts_with('.')) {
            return ids;
        }
        for path in &self.0 {
            for kind in RunKind::ALL {
                ids.extend(entry_below(runs_folder(kind), path).map(|name| kind.id(name)));
            }
        }
        ids.retain(|id| catalog.get(id).is_some());
        for run in catalog.runs() {
            let mut sources = run.situation.sources.iter();
            if sources.any(|(path, _)| self.reaches(path)) {
                ids.insert(run.id().clone());
            }
        }
        ids
    }

    /// Whether an event has named the file, or a folder above it that was moved or removed.
    fn reaches(&self, file: &str) -> bool {
        let mut path = file;
        while !self.0.contains(path) {
            let Some((folder, _)) = path.rsplit_once('/') else {
                return false;
            };
            path = folder;
        }
        true
    }
}

/// The name of the entry of `folder` in which `path` lies.
fn entry_below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let below = path.strip_prefix(folder)?.strip_prefix('/')?;
    below.split('/').next()
}
