//! Which checkout a folder of state belongs to.

use super::{
    Store,
    format::{Stored, decode},
};
use crate::{
    base::{Phrase, files},
    code::Worktrees,
    model::Checkout,
};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

pub const FILE: &str = "checkout.json";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// `None` once the checkout is known to be gone.
    pub path: Option<PathBuf>,
    /// The project's place in the main checkout.
    pub repository: PathBuf,
    /// Tells the folder again after it has been renamed.
    pub birth: Option<String>,
}

impl Stored for Label {
    const VERSION: u32 = 1;
}

impl Label {
    pub(super) fn of(checkout: &Checkout, worktrees: Option<&Worktrees>) -> Label {
        let root = checkout.root();
        Label {
            path: Some(root.to_owned()),
            repository: worktrees.map_or(root.to_owned(), Worktrees::origin),
            birth: birth(root),
        }
    }

    /// `None` if there is none, or if it is damaged, which that checkout's `doctor` tells.
    pub(super) fn read(folder: &Path) -> Option<Label> {
        decode(&files::read(&folder.join(FILE)).ok()?)
    }

    pub(super) fn is_of_main_checkout(&self) -> bool {
        self.path.as_ref() == Some(&self.repository)
    }
}

/// The inode alone would not do: the next new folder often gets that of a removed one.
fn birth(folder: &Path) -> Option<String> {
    let metadata = fs::metadata(folder).ok()?;
    let created = metadata.created().ok()?.duration_since(UNIX_EPOCH).ok()?;
    #[cfg(unix)]
    let inode = std::os::unix::fs::MetadataExt::ino(&metadata);
    #[cfg(not(unix))]
    let inode = 0;
    Some(format!("{inode}-{}", created.as_nanos()))
}

/// The folders of all checkouts. A state folder that cannot be listed has none, and `doctor` says why.
pub(super) fn folders_in(state_folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(state_folder).into_iter().flatten().flatten();
    let mut folders = Vec::from_iter(entries.map(|entry| entry.path()));
    folders.sort();
    folders
}

/// Where gatecard or its hook has been used.
#[derive(Default)]
pub struct UsedPlaces {
    pub projects: BTreeSet<PathBuf>,
    /// Worktrees, and the main checkouts that they belong to. One that is gone is not missed.
    pub worktrees: BTreeSet<PathBuf>,
}

pub fn used_places(state_folder: &Path) -> UsedPlaces {
    let mut used = UsedPlaces::default();
    for folder in folders_in(state_folder) {
        if let Some(Label {
            path: Some(path),
            repository,
            ..
        }) = Label::read(&folder)
        {
            if path == repository {
                used.projects.insert(repository);
            } else {
                used.worktrees.extend([path, repository]);
            }
        }
    }
    used
}

impl Store {
    pub fn label_path(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    pub(super) fn save_label(&self, label: &Label) -> Result<(), Phrase> {
        if Label::read(&self.folder).as_ref() == Some(label) {
            return Ok(());
        }
        self.save(FILE, label)
    }
}
