//! Which checkout a folder of state belongs to.

use super::{
    Store,
    format::{Stored, decode},
};
use crate::{
    base::{Phrase, files, git_folders::GitFolders, timeout},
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

/// The record of whose a folder of state is. A birth is a folder's inode and time of creation. It is `None`
/// where the file system keeps no such time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// The checkout's path, or `None` for a folder that is only read, beside its checkout's own.
    pub path: Option<PathBuf>,
    /// The project's place in the main checkout.
    pub repository: PathBuf,
    /// The birth of the project's folder.
    pub birth: Option<String>,
    /// The birth of the checkout's top, with the way to the project. Git may remove and recreate a folder
    /// below the top.
    #[serde(default)]
    pub top_birth: Option<String>,
    /// The birth, with that same way, of Git's folder that all worktrees share.
    #[serde(default)]
    pub repository_birth: Option<String>,
    /// The checkout beside whose folder this one is read. It decides only where there are no births.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beside: Option<PathBuf>,
}

impl Stored for Label {
    const VERSION: u32 = 1;
}

impl Label {
    pub(super) fn of(root: &Path) -> Label {
        let folders = GitFolders::discover(root);
        let birth_above = |folder: &Path| {
            let below = root.strip_prefix(&folders.as_ref()?.top).ok()?;
            Some(format!("{}/{}", birth(folder)?, below.display()))
        };
        Label {
            path: Some(root.to_owned()),
            repository: Worktrees::find(root).map_or(root.to_owned(), |it| it.stored_origin()),
            birth: birth(root),
            top_birth: folders.as_ref().and_then(|it| birth_above(&it.top)),
            repository_birth: folders.as_ref().and_then(|it| birth_above(&it.common)),
            beside: None,
        }
    }

    /// Reads a folder's label. Returns `None` if there is none, or if it is damaged, which that checkout's
    /// `doctor` tells.
    pub(super) fn read(folder: &Path) -> Option<Label> {
        decode(&files::read(&folder.join(FILE)).ok()?)
    }

    /// Returns the label for a further folder of this checkout, which is only read.
    pub(super) fn read_beside(&self) -> Label {
        Label {
            path: None,
            beside: self.path.clone(),
            ..self.clone()
        }
    }

    pub(super) fn is_of_main_checkout(&self) -> bool {
        self.path.as_ref() == Some(&self.repository)
    }

    /// Whether both are proven to be about one checkout, wherever it was.
    pub(super) fn has_birth_of(&self, other: &Label) -> bool {
        (self.birth.is_some() && self.birth == other.birth)
            || (self.top_birth.is_some() && self.top_birth == other.top_birth)
            || (self.birth.is_none() && self.beside.is_some() && self.beside == other.path)
    }

    /// Whether it is about the checkout that is now at its path. Without births, the path decides.
    pub(super) fn fits(&self, here: &Label) -> bool {
        match (time_in(&self.birth), time_in(&here.birth)) {
            (Some(then), Some(now)) => {
                then == now
                    || (self.top_birth.is_some()
                        && time_in(&self.top_birth) == time_in(&here.top_birth))
            }
            _ => self.path.is_some(),
        }
    }

    /// Whether its checkout is no longer where it was. One that does not answer counts as still there.
    pub(super) fn is_away(&self) -> bool {
        let label = self.clone();
        let look = move || {
            label.path.as_ref().is_none_or(|path| {
                matches!(path.try_exists(), Ok(false)) || !label.fits(&Label::of(path))
            })
        };
        timeout::within(timeout::FOR_A_FOLDER / 4, look) == Some(true)
    }

    /// A label of 0.2.0 knows its repository by the path alone.
    pub(super) fn shares_repository(&self, other: &Label) -> bool {
        match (&self.repository_birth, &other.repository_birth) {
            (Some(one), Some(another)) => one == another,
            _ => self.repository == other.repository,
        }
    }
}

/// A birth without its inode, which some file systems number anew at each mount.
fn time_in(birth: &Option<String>) -> Option<&str> {
    Some(birth.as_ref()?.split_once('-')?.1)
}

/// A checkout's folder of state as the first at its path.
pub(super) fn first_folder(state_folder: &Path, checkout: &Checkout) -> PathBuf {
    folder_named(state_folder, checkout, None)
}

/// A checkout's folder of state. If the first at its path is another's, it gets one named after its birth too.
pub(super) fn own_folder(state_folder: &Path, checkout: &Checkout) -> PathBuf {
    let here = Label::of(checkout.root());
    let first = first_folder(state_folder, checkout);
    let born = time_in(&here.top_birth).or(time_in(&here.birth));
    let later = folder_named(state_folder, checkout, born);
    if later.exists() || Label::read(&first).is_some_and(|label| !label.fits(&here)) {
        later
    } else {
        first
    }
}

fn folder_named(state_folder: &Path, checkout: &Checkout, born: Option<&str>) -> PathBuf {
    let path = checkout.root().as_os_str().as_encoded_bytes();
    let digest = files::digest([path].into_iter().chain(born.map(str::as_bytes)));
    let name = super::file_name(&checkout.name());
    state_folder.join(format!("{name}-{:.16}", files::hex(&digest)))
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
    let mut folders: Vec<_> = entries.map(|entry| entry.path()).collect();
    folders.sort();
    folders
}

/// The places where gatecard or its hook has been used.
#[derive(Default)]
pub struct UsedPlaces {
    pub projects: BTreeSet<PathBuf>,
    /// Worktrees, and the main checkouts that they belong to. One that is gone is not missed.
    pub worktrees: BTreeSet<PathBuf>,
}

pub fn used_places(state_folder: &Path) -> UsedPlaces {
    let mut used = UsedPlaces::default();
    for folder in folders_in(state_folder) {
        if let Some(label) = Label::read(&folder)
            && let Some(path) = label.path
        {
            let repository = label.repository;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_births_an_adopted_folder_belongs_to_its_adopter_alone() {
        let at = |path: &str| Label::of(Path::new(path));
        let (adopter, other) = (at("/no/such/shop"), at("/no/such/worktree"));
        assert_eq!(adopter.birth, None);
        assert!(adopter.read_beside().has_birth_of(&adopter));
        assert!(!adopter.read_beside().has_birth_of(&other));
        assert!(!adopter.has_birth_of(&other));
    }

    #[test]
    fn births_tell_whose_a_folder_is() {
        let label = |birth: Option<&str>, top_birth: Option<&str>| Label {
            birth: birth.map(str::to_owned),
            top_birth: top_birth.map(str::to_owned),
            ..Label::of(Path::new("/no/such/shop"))
        };
        let here = label(Some("1-100"), Some("2-50/shop"));
        for (case, birth, top_birth, fits, is_proven) in [
            ("same folder", Some("1-100"), None, true, true),
            ("new inode", Some("9-100"), None, true, false),
            ("reused inode", Some("1-200"), None, false, false),
            ("same top", Some("3-200"), Some("2-50/shop"), true, true),
            ("other top", Some("3-200"), Some("4-60/shop"), false, false),
            ("no births", None, None, true, false),
        ] {
            let stored = label(birth, top_birth);
            assert_eq!(stored.fits(&here), fits, "{case}");
            assert_eq!(stored.has_birth_of(&here), is_proven, "{case}");
        }
    }
}
