//! The folders that a scan passes through.

use super::listing::Name;
use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

/// Which of the folders on the way to files are real ones. A link in their place leads elsewhere.
pub struct Folders<'a> {
    root: &'a Path,
    are_real: HashMap<Name, bool>,
}

impl<'a> Folders<'a> {
    pub fn new(root: &'a Path) -> Folders<'a> {
        Folders {
            root,
            are_real: HashMap::new(),
        }
    }

    pub fn has(&self, folder: &Name) -> bool {
        self.are_real.get(folder) == Some(&true)
    }

    pub fn lead_to(&mut self, name: &Name) -> bool {
        let Some(folder) = name.folder() else {
            return true;
        };
        if let Some(&is_real) = self.are_real.get(&folder) {
            return is_real;
        }
        // What cannot be looked at is told of by the files in it.
        let is_link = || {
            fs::symlink_metadata(self.root.join(folder.path()))
                .is_ok_and(|metadata| metadata.is_symlink())
        };
        let is_real = !is_link() && self.lead_to(&folder);
        self.are_real.insert(folder, is_real);
        is_real
    }

    /// The root, the folders of `changed`, and then the others from the top down.
    pub fn with_first<'n>(self, changed: impl Iterator<Item = &'n Name>) -> Vec<PathBuf> {
        let busy: HashSet<Name> = changed.filter_map(Name::folder).collect();
        let mut folders = Vec::from_iter(
            self.are_real
                .into_iter()
                .filter_map(|(folder, is_real)| is_real.then_some(folder)),
        );
        folders.sort_by_cached_key(|folder| {
            (
                !busy.contains(folder),
                folder.0.iter().filter(|&&byte| byte == b'/').count(),
                folder.clone(),
            )
        });
        let below = folders.iter().map(|folder| self.root.join(folder.path()));
        std::iter::once(self.root.to_owned()).chain(below).collect()
    }
}
