//! The checkouts of one repository, read from Git's own files. No program is started.

use crate::{
    base::{files, text},
    model::Checkout,
};
use std::{
    fs,
    path::{Component, Path, PathBuf},
};

const MOST_WORKTREES: usize = 500;

/// Where a project lies in its repository.
#[derive(Clone, Debug)]
pub struct Worktrees {
    /// The folder that holds `.git`.
    top: PathBuf,
    /// From there to the project.
    below: PathBuf,
    /// Git's folder for this checkout alone.
    own: PathBuf,
    /// Git's folder for all of them.
    common: PathBuf,
}

impl Worktrees {
    pub fn find(root: &Path) -> Option<Worktrees> {
        let top = root
            .ancestors()
            .find(|folder| folder.join(".git").exists())?;
        let own = path_in(&top.join(".git"), "gitdir: ").unwrap_or(top.join(".git"));
        Some(Worktrees {
            top: top.to_owned(),
            below: root.strip_prefix(top).ok()?.to_owned(),
            common: path_in(&own.join("commondir"), "").unwrap_or(own.clone()),
            own,
        })
    }

    /// `None` in a bare repository.
    fn main_top(&self) -> Option<&Path> {
        if self.own == self.common {
            return Some(&self.top);
        }
        self.common
            .parent()
            .filter(|_| self.common.ends_with(".git"))
    }

    fn project_in(&self, top: &Path) -> PathBuf {
        top.components().chain(self.below.components()).collect()
    }

    /// The project's place in the main checkout. It stands for the repository.
    pub fn origin(&self) -> PathBuf {
        self.project_in(self.main_top().unwrap_or(&self.common))
    }

    /// The project's place in each checkout that Git has on record, the main one first. None of
    /// them is looked at.
    pub fn listed(&self) -> Vec<Checkout> {
        let mut tops = Vec::new();
        // A repository without further worktrees has no such folder.
        for entry in fs::read_dir(self.list_path())
            .into_iter()
            .flatten()
            .flatten()
            .take(MOST_WORKTREES)
        {
            if let Some(link) = path_in(&entry.path().join("gitdir"), "") {
                tops.push(files::folder_of(&link).to_owned());
            }
        }
        tops.sort();
        let all = self
            .main_top()
            .into_iter()
            .chain(tops.iter().map(PathBuf::as_path));
        all.map(|top| Checkout::new(&self.project_in(top)))
            .collect()
    }

    /// It changes when a worktree is added or removed.
    pub fn list_path(&self) -> PathBuf {
        self.common.join("worktrees")
    }

    /// It changes with the branch.
    pub fn head_path(&self) -> PathBuf {
        self.own.join("HEAD")
    }

    /// It is written whenever Git commits or checks out here.
    pub fn moves_path(&self) -> PathBuf {
        self.own.join("logs").join("HEAD")
    }

    /// `None` for a detached head.
    pub fn branch(&self) -> Option<String> {
        branch_in(&files::read(&self.head_path()).ok()?)
    }
}

fn first_line(bytes: &[u8]) -> Option<String> {
    Some(text::canonical(bytes).lines().next()?.to_owned())
}

fn branch_in(head: &[u8]) -> Option<String> {
    let head = first_line(head)?;
    let name = head.strip_prefix("ref: refs/heads/")?;
    // A repository that keeps its references in a table has this placeholder.
    (name != ".invalid").then(|| text::excerpt(name, 200))
}

/// The path that one of Git's link files names, without looking where it leads.
fn path_in(file: &Path, prefix: &str) -> Option<PathBuf> {
    linked_path(files::folder_of(file), &files::read(file).ok()?, prefix)
}

fn linked_path(folder: &Path, link: &[u8], prefix: &str) -> Option<PathBuf> {
    let named = folder.join(first_line(link)?.strip_prefix(prefix)?);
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

/// For the fuzzer.
pub fn exercise(bytes: &[u8]) {
    branch_in(&[b"ref: refs/heads/", bytes].concat());
    if let Some(path) = linked_path(Path::new("/shop/.git"), bytes, "") {
        assert!(path.components().all(|part| part != Component::ParentDir));
    }
}
