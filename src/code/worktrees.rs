//! The checkouts of one project, read from Git's own files. No program is started.

mod reftable;

use crate::{
    base::{files, git_folders::GitFolders, text},
    model::Checkout,
};
use std::path::{Path, PathBuf};

/// Where a project lies in its repository.
#[derive(Clone, Debug)]
pub struct Worktrees {
    folders: GitFolders,
    /// The way from the repository's top to the project.
    below: PathBuf,
}

impl Worktrees {
    pub fn find(root: &Path) -> Option<Worktrees> {
        let folders = GitFolders::discover(root)?;
        Some(Worktrees {
            below: root.strip_prefix(&folders.top).ok()?.to_owned(),
            folders,
        })
    }

    fn project_in(&self, top: &Path) -> PathBuf {
        top.components().chain(self.below.components()).collect()
    }

    /// Returns the project's place in the main checkout, which stands for the repository.
    pub fn origin(&self) -> PathBuf {
        let main = self.folders.main_top();
        self.project_in(main.as_ref().unwrap_or(&self.folders.common))
    }

    /// Returns the path by which stored state names the repository.
    ///
    /// It differs from [`Worktrees::origin`] only where the main checkout's `.git` is a file.
    pub fn stored_origin(&self) -> PathBuf {
        let GitFolders { top, own, common } = &self.folders;
        if own == common {
            self.project_in(top)
        } else if common.ends_with(".git") {
            self.project_in(files::folder_of(common))
        } else {
            self.project_in(common)
        }
    }

    /// Lists the project's place in each checkout that Git has on record, the main one first. None of them is
    /// looked at.
    pub fn listed(&self) -> Vec<Checkout> {
        let mut checkouts = Vec::new();
        for top in self.folders.tops() {
            checkouts.push(Checkout::new(&self.project_in(&top)));
        }
        checkouts
    }

    /// Returns a path that changes when a worktree is added or removed.
    pub fn list_path(&self) -> PathBuf {
        self.folders.worktree_list()
    }

    /// Returns a path that changes with the branch.
    pub fn head_path(&self) -> PathBuf {
        let tables = self.folders.own.join("reftable").join(reftable::LIST);
        if tables.exists() {
            tables
        } else {
            self.folders.own.join("HEAD")
        }
    }

    /// Returns the branch that is checked out, or `None` for a detached head.
    pub fn branch(&self) -> Option<String> {
        let own = &self.folders.own;
        match reftable::head(&own.join("reftable")) {
            Some(target) => branch_in(&[b"ref: ", target.as_slice()].concat()),
            None => branch_in(&files::read(&own.join("HEAD")).ok()?),
        }
    }
}

fn branch_in(head: &[u8]) -> Option<String> {
    let head = text::canonical(head);
    let name = head.lines().next()?.strip_prefix("ref: refs/heads/")?;
    // A repository that keeps its references in a table has this placeholder.
    (name != ".invalid").then(|| text::excerpt(name, 200))
}

/// Parses `bytes` as each of Git's files, for the fuzzer.
pub fn exercise(bytes: &[u8]) {
    branch_in(&[b"ref: refs/heads/", bytes].concat());
    reftable::head_in(&[b"REFT\x01".as_slice(), &[0; 19], b"r", bytes].concat());
    crate::base::git_folders::exercise(bytes);
}
