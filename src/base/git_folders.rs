//! Where a Git repository and its worktrees lie, read from Git's own link files. No program is started.

use super::{files, text};
use std::{
    fs,
    path::{Component, Path, PathBuf},
};

const MOST_WORKTREES: usize = 500;

#[derive(Clone, Debug)]
pub struct GitFolders {
    /// The folder that holds `.git`.
    pub top: PathBuf,
    /// Git's folder for this checkout alone.
    pub own: PathBuf,
    /// Git's folder for all checkouts of the repository.
    pub common: PathBuf,
}

impl GitFolders {
    /// Finds the nearest repository that contains `folder`. A `.git` that is broken counts as one.
    pub fn discover(folder: &Path) -> Option<GitFolders> {
        let top = folder.ancestors().find(|folder| has_git_entry(folder))?;
        Some(GitFolders::at(top))
    }

    pub fn at(top: &Path) -> GitFolders {
        let own = path_in(&top.join(".git"), "gitdir: ").unwrap_or(top.join(".git"));
        GitFolders {
            top: top.to_owned(),
            common: path_in(&own.join("commondir"), "").unwrap_or(own.clone()),
            own,
        }
    }

    /// Returns the top of the main checkout, or the folder whose `.git` file names a bare repository.
    ///
    /// All checkouts of a repository get the same answer, which is `None` where Git's files do not tell.
    pub fn main_top(&self) -> Option<PathBuf> {
        if self.own == self.common && !self.worktree_list().exists() {
            return Some(self.top.clone());
        }
        let parent = self.common.parent().map(Path::to_owned);
        if self.common.ends_with(".git") {
            return parent;
        }
        let mut candidates = self.configured_top().into_iter().chain(parent);
        candidates.find(|top| GitFolders::at(top).own == self.common)
    }

    /// Reads `core.worktree`, by which the folder of a submodule names its checkout.
    fn configured_top(&self) -> Option<PathBuf> {
        for name in ["config.worktree", "config"] {
            if let Ok(config) = files::read(&self.common.join(name))
                && let Some(top) = worktree_setting(&text::canonical(&config))
            {
                return linked_path(&self.common, top.as_bytes(), "");
            }
        }
        None
    }

    /// Lists the top of each checkout that Git has on record, the main one first. None is looked at.
    pub fn tops(&self) -> Vec<PathBuf> {
        let mut tops = Vec::new();
        // A repository without further worktrees has no such folder.
        let entries = fs::read_dir(self.worktree_list()).into_iter().flatten();
        for entry in entries.flatten().take(MOST_WORKTREES) {
            if let Some(link) = path_in(&entry.path().join("gitdir"), "") {
                tops.push(files::folder_of(&link).to_owned());
            }
        }
        tops.sort();
        if let Some(main) = self.main_top() {
            tops.insert(0, main);
        }
        if self.own == self.common && !tops.contains(&self.top) {
            tops.insert(0, self.top.clone());
        }
        tops
    }

    /// Returns the folder that changes when a worktree is added or removed.
    pub fn worktree_list(&self) -> PathBuf {
        self.common.join("worktrees")
    }
}

pub fn has_git_entry(folder: &Path) -> bool {
    folder.join(".git").symlink_metadata().is_ok()
}

/// Finds `core.worktree` in a configuration as Git writes it. Included files are not followed.
fn worktree_setting(config: &str) -> Option<String> {
    let (mut is_in_core, mut setting) = (false, None);
    for line in config.lines().map(str::trim) {
        if line.starts_with('[') {
            is_in_core = line.eq_ignore_ascii_case("[core]");
        } else if is_in_core
            && let Some((key, value)) = line.split_once('=')
            && key.trim().eq_ignore_ascii_case("worktree")
        {
            setting = Some(value.trim().trim_matches('"').replace(r"\\", r"\"));
        }
    }
    setting
}

/// Reads the path that one of Git's link files names, without looking where it leads.
fn path_in(file: &Path, prefix: &str) -> Option<PathBuf> {
    linked_path(files::folder_of(file), &files::read(file).ok()?, prefix)
}

fn linked_path(folder: &Path, link: &[u8], prefix: &str) -> Option<PathBuf> {
    let link = text::canonical(link);
    let named = folder.join(link.lines().next()?.strip_prefix(prefix)?);
    let mut path = PathBuf::new();
    for part in named.components() {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
    }
    Some(path)
}

/// Parses `bytes` as a link file, for the fuzzer.
pub fn exercise(bytes: &[u8]) {
    worktree_setting(&text::canonical(bytes));
    if let Some(path) = linked_path(Path::new("/shop/.git"), bytes, "") {
        assert!(path.components().all(|part| part != Component::ParentDir));
    }
}
