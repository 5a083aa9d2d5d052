//! The folders that a look at the working tree passes through.

use super::name::Name;
use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

/// Which of the folders on the way to files are real ones. A link in their place leads elsewhere.
#[derive(Default)]
pub struct Folders(HashMap<Name, bool>);

impl Folders {
    /// Whether `name` can be reached from `top` without following a link.
    pub fn lead_to(&mut self, top: &Path, name: &Name) -> bool {
        let folder = name.folder();
        if folder.is_top() {
            return true;
        }
        if let Some(&is_real) = self.0.get(&folder) {
            return is_real;
        }
        // What cannot be looked at is told of by the files in it.
        let metadata = fs::symlink_metadata(top.join(folder.path()));
        let is_link = metadata.is_ok_and(|metadata| metadata.is_symlink());
        let is_real = !is_link && self.lead_to(top, &folder);
        self.0.insert(folder, is_real);
        is_real
    }

    /// Whether a file that Git tracks or would add lies in `folder`.
    pub fn has(&self, folder: &Name) -> bool {
        folder.is_top() || self.0.contains_key(folder)
    }

    /// Lists the top, the folders of `changed`, and then the others from the top down.
    pub fn with_first<'n>(
        &self,
        top: &Path,
        changed: impl Iterator<Item = &'n Name>,
    ) -> Vec<PathBuf> {
        let busy: HashSet<Name> = changed.map(Name::folder).collect();
        let mut folders = Vec::new();
        for (folder, _) in self.0.iter().filter(|(_, is_real)| **is_real) {
            let depth = folder.0.iter().filter(|&&byte| byte == b'/').count();
            folders.push((!busy.contains(folder), depth, folder));
        }
        folders.sort();
        let mut paths = vec![top.to_owned()];
        for (_, _, folder) in folders {
            paths.push(top.join(folder.path()));
        }
        paths
    }
}
