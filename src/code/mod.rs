//! The code of a checkout: the snapshot that `git add -A` would commit, and how it differs from a base.
//!
//! The agent can write to `.git`, so nothing found there may start a program or hide a change. gatecard
//! hashes the working tree itself, and shows apart whatever Git has been told to pass over.

mod attributes;
mod base;
mod commits;
mod compare;
mod content;
mod convert;
mod digests;
mod disk;
mod folders;
mod git;
mod interdiff;
mod kept_out;
mod lfs;
mod limits;
mod lineage;
mod listing;
mod name;
mod objects;
mod own_commits;
mod position;
mod records;
mod released;
mod renames;
mod scratch;
mod settings;
mod shipped;
mod sides;
mod snapshot;
mod start;
mod tree_watcher;
mod worktrees;

pub use base::{Base, BaseHints, Commit, Reason};
pub use commits::CommitChanges;
pub use content::{Content, Mode, Side, Storage};
pub use digests::KnownDigests;
pub use git::{Git, GitError, Repository};
pub use interdiff::Rebase;
pub use kept_out::KeptOut;
pub use lineage::Lineage;
pub use listing::exercise;
pub use renames::arrange;
pub use settings::personal_settings;
pub use shipped::{CommitFiles, Shipped};
pub use tree_watcher::TreeWatcher;
pub use worktrees::{Worktrees, exercise as exercise_worktrees};

use crate::{
    base::{Phrase, files},
    model::{BoundCode, CodeFormat, FileMark, FileVersion, ObjectId, ProjectPath, Transition},
};
use listing::Entry;
use name::Name;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

#[derive(Clone, Debug)]
pub struct Changes {
    pub base: Base,
    /// The commit that is checked out, or `None` before the first commit.
    pub head: Option<ObjectId>,
    /// The commit of a default branch that the work stands on, whichever base is shown. No commit behind it was
    /// made here.
    fork: Option<ObjectId>,
    pub bound: BoundCode,
    /// What a commit of the snapshot changes, as a receipt names it. An inner repository counts as its commit.
    pub transitions: BTreeMap<ProjectPath, Transition>,
    /// The files in which the snapshot differs from the base. Those that rule others come first.
    pub files: Vec<ChangedFile>,
    /// The versions of tracked files that are not the snapshot's, by section.
    pub aside: Vec<Aside>,
    pub kept_out: Vec<KeptOut>,
    /// The list of signers and the playbook, if they have changed. They are no code.
    pub changed_rules: Vec<ProjectPath>,
    /// The changed files that the base's own attributes call generated.
    pub generated: BTreeSet<ProjectPath>,
    /// What bears on how to read the changes, such as a merge that is under way.
    pub warnings: Vec<Phrase>,
    /// The folders to watch, those with changes first.
    pub folders: Vec<PathBuf>,
    /// All that the digest covers. `None` is a file that is deleted in an inner repository.
    snapshot: BTreeMap<Name, Option<Entry>>,
    project: Name,
    /// The submodules that are not checked out.
    absent_repositories: Vec<ProjectPath>,
}

/// Where a version of a file is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Snapshot,
    /// In the snapshot and the base alike, although a default branch has had another version since.
    TakenBack,
    /// In HEAD, from where it can be pushed.
    Committed,
    /// In the index, from where it can be committed.
    Staged,
    /// On the disk, where Git passes over it.
    KeptOut,
}

/// The difference between another version of a file and the snapshot's.
#[derive(Clone, Debug)]
pub struct Aside {
    pub section: Section,
    pub file: ChangedFile,
}

#[derive(Clone, Debug)]
pub struct ChangedFile {
    pub path: ProjectPath,
    pub renamed_from: Option<ProjectPath>,
    pub old: Option<Side>,
    pub new: Option<Side>,
    /// The mark of the new version.
    pub mark: FileMark,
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

    /// Splits a rename into a deletion and an addition.
    fn unpaired(&self) -> Vec<ChangedFile> {
        let mut files = vec![self.clone()];
        if let Some(from) = files[0].renamed_from.take() {
            let old = files[0].old.take();
            files.push(ChangedFile {
                path: from,
                renamed_from: None,
                old,
                new: None,
                mark: FileMark::deletion(),
            });
        }
        files
    }

    /// Whether it tells Git to ignore or convert other files.
    pub fn rules_other_files(&self) -> bool {
        let mut paths = self.renamed_from.iter().chain([&self.path]);
        paths.any(|path| matches!(path.file_name(), ".gitignore" | ".gitattributes"))
    }
}

impl Changes {
    /// Returns what the base, and what the snapshot, has at a changed path.
    pub fn sides_at(&self, path: &ProjectPath) -> Option<(Option<&Side>, Option<&Side>)> {
        for file in &self.files {
            if file.renamed_from.as_ref() == Some(path) {
                return Some((file.old.as_ref(), None));
            }
            if file.path == *path {
                let old = file.old.as_ref().filter(|_| file.renamed_from.is_none());
                return Some((old, file.new.as_ref()));
            }
        }
        None
    }

    /// Returns the paths at which a later look has found another snapshot, or a new version beside it.
    /// The two looks may have different bases.
    pub fn differing(&self, later: &Changes) -> BTreeSet<ProjectPath> {
        let mut paths: BTreeSet<ProjectPath> =
            self.bound.new_versions(&later.bound).cloned().collect();
        for name in compare::differing(self.snapshot.iter(), later.snapshot.iter()) {
            paths.insert(name.shown_from(&self.project));
        }
        paths
    }

    /// Lists those of the [`Changes::differing`] paths that have only come with a newer base: the work has
    /// changed them in neither look.
    pub fn brought_by_newer_base(&self, later: &Changes) -> BTreeSet<ProjectPath> {
        let mut paths = BTreeSet::new();
        if self.base.id != later.base.id && later.fork.as_ref() == Some(&later.base.id) {
            paths = self.differing(later);
            paths.retain(|path| {
                !self.bound.files.contains_key(path) && !later.bound.files.contains_key(path)
            });
            for aside in &later.aside {
                paths.remove(&aside.file.path);
            }
        }
        paths
    }

    /// Returns the snapshot's version of any file, changed or not.
    pub fn version_at(&self, path: &str) -> Option<FileVersion> {
        self.entry_at(path).map(Entry::version)
    }

    /// Returns the new name of a file that is gone, whose text was `text`.
    pub fn successor(&self, path: &ProjectPath, text: Option<String>) -> Option<ProjectPath> {
        let find = |files: &[ChangedFile]| {
            let file = files
                .iter()
                .find(|file| file.renamed_from.as_ref() == Some(path))?;
            Some(file.path.clone())
        };
        if let Some(known) = find(&self.files) {
            return Some(known);
        }
        // The base never had the file, so it is paired here with the files that are new.
        let text = text?;
        let entry = Entry::new(
            Mode::File,
            content::Algorithm::of(&self.base.id).blob_id(text.as_bytes()),
        );
        let mut files = vec![ChangedFile {
            path: path.clone(),
            renamed_from: None,
            old: Some(Side::new(&entry, Content::of(text.as_bytes(), Mode::File))),
            new: None,
            mark: FileMark::deletion(),
        }];
        let unpaired = self.files.iter().flat_map(ChangedFile::unpaired);
        files.extend(unpaired.filter(|file| file.old.is_none()));
        renames::arrange(&mut files);
        find(&files)
    }

    /// Says whether the snapshot has a regular file at `path`.
    pub fn has_file_at(&self, path: &str) -> bool {
        self.entry_at(path)
            .is_some_and(|entry| matches!(entry.mode, Mode::File | Mode::Executable))
    }

    fn entry_at(&self, path: &str) -> Option<&Entry> {
        self.snapshot
            .get(&Name::from_shown(path, &self.project)?)?
            .as_ref()
    }

    /// Lists every file that is kept out of Git, tracked or not.
    pub fn kept_out_paths(&self) -> impl Iterator<Item = &ProjectPath> {
        let is_kept_out = |aside: &&Aside| aside.section == Section::KeptOut;
        let tracked = self.aside.iter().filter(is_kept_out);
        let untracked = self.kept_out.iter().flat_map(|group| &group.files);
        tracked.map(|aside| &aside.file.path).chain(untracked)
    }
}

fn bind(
    base: &ObjectId,
    snapshot: &BTreeMap<Name, Option<Entry>>,
    files: BTreeMap<ProjectPath, FileMark>,
    aside: &[Aside],
) -> BoundCode {
    let mut parts: Vec<&[u8]> = Vec::new();
    for (name, entry) in snapshot {
        parts.extend([&name.0[..], b"\0"]);
        if let Some(Entry { mode, id }) = entry {
            parts.extend([mode.octal().as_bytes(), id.as_bytes()]);
        }
        parts.push(b"\0");
    }
    let mut other_versions = BTreeSet::new();
    for Aside { section, file } in aside {
        if matches!(section, Section::Committed | Section::Staged) {
            other_versions.insert((file.path.clone(), file.mark.clone()));
        }
    }
    BoundCode {
        version: CodeFormat::Snapshot,
        base: base.clone(),
        digest: files::digest(parts).into(),
        files,
        other_versions,
    }
}
