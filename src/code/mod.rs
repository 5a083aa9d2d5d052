//! The code of a checkout: how its working tree differs from a base commit.
//!
//! The agent can write to `.git`, so Git is asked only for what no setting there can bend: the
//! base's files, and which files the `.gitignore` files leave. gatecard reads and hashes the working
//! tree itself. Git's index is never believed about what has changed.

mod base;
mod content;
mod disk;
mod folders;
mod git;
mod listing;
mod lookout;
mod past;
mod renames;
mod scan;
mod stored;
mod worktrees;

pub use base::{Base, BaseHints, Commit, Reason};
pub use content::{Content, LineEnds, Mode, Side};
pub use git::Repository;
pub use listing::exercise;
pub use lookout::Lookout;
pub use past::global_setting;
pub use scan::Unchanged;
pub use worktrees::{Worktrees, exercise as exercise_worktrees};

use crate::{
    base::Phrase,
    model::{BoundCode, ProjectPath},
};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Changes {
    pub base: Base,
    pub bound: BoundCode,
    /// Changed `.gitignore` files first, and then by path.
    pub files: Vec<ChangedFile>,
    /// What bears on how to read them, such as a merge that is under way.
    pub warnings: Vec<Phrase>,
    pub remarks: Vec<Phrase>,
    /// The folders that hold files, those with changes first.
    pub folders: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct ChangedFile {
    pub path: ProjectPath,
    pub renamed_from: Option<ProjectPath>,
    pub old: Option<Side>,
    pub new: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Added,
    Modified,
    Deleted,
    Renamed,
}

impl ChangedFile {
    pub fn status(&self) -> Status {
        match (&self.old, &self.new, &self.renamed_from) {
            (_, _, Some(_)) => Status::Renamed,
            (None, _, _) => Status::Added,
            (_, None, _) => Status::Deleted,
            _ => Status::Modified,
        }
    }

    /// It can hide other files.
    pub fn is_ignore_list(&self) -> bool {
        self.path.file_name() == ".gitignore"
            || self
                .renamed_from
                .as_ref()
                .is_some_and(|from| from.file_name() == ".gitignore")
    }
}

impl Changes {
    /// What the base, and what the working tree, has at a changed path.
    pub fn sides_at(&self, path: &ProjectPath) -> Option<(Option<&Side>, Option<&Side>)> {
        for file in &self.files {
            if file.renamed_from.as_ref() == Some(path) {
                return Some((file.old.as_ref(), None));
            }
            if file.path == *path {
                return Some((
                    file.old.as_ref().filter(|_| file.renamed_from.is_none()),
                    file.new.as_ref(),
                ));
            }
        }
        None
    }
}
