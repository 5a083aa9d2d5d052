//! What a verification asks of the repository: the files of a commit, and the code that a checkout ships.

use super::{
    KnownDigests, Mode, Repository,
    compare::differing,
    content, lfs,
    listing::{Entry, Tree},
    name::Name,
    objects::Objects,
    records::Role,
    sides::Pair,
    snapshot::{Snapshot, Timing},
};
use crate::{
    base::{Phrase, say},
    model::{FileMark, FileVersion, ObjectId, ProjectPath},
};
use std::collections::BTreeMap;

/// The files of one commit, by their paths from the project.
pub struct CommitFiles<'a> {
    repository: &'a Repository,
    tree: Tree,
}

/// The code of a checkout, as a verification holds it against receipts.
pub struct Shipped<'a> {
    repository: &'a Repository,
    snapshot: Snapshot,
}

impl Repository {
    /// Returns the commit that `name` stands for, and its merge base with HEAD.
    pub fn fork_from(&self, name: &str) -> Result<(ObjectId, ObjectId), Phrase> {
        let named = self.named_commit(name)?;
        let fork = self.merge_base(&named, "HEAD")?;
        Ok((named, fork.ok_or(say!("verify-no-fork", name = name))?))
    }

    pub fn files_of(&self, commit: &ObjectId) -> Result<CommitFiles<'_>, Phrase> {
        let tree = self.whole_tree(commit)?;
        Ok(CommitFiles {
            repository: self,
            tree,
        })
    }

    /// Takes the snapshot. A file that has not been touched since it was checked out counts as committed,
    /// even if Git would convert it on adding it again.
    pub fn shipped(&self) -> Result<Shipped<'_>, Phrase> {
        let snapshot = self.snapshot(&KnownDigests::default(), Timing::AsCheckedOut)?;
        Ok(Shipped {
            repository: self,
            snapshot,
        })
    }

    /// Whether this clone has the commit. It always has the empty tree.
    pub fn has_base(&self, id: &ObjectId) -> Result<bool, Phrase> {
        Ok(super::position::is_empty_tree(id) || self.commit(id)?.is_some())
    }

    /// Whether `commit` lies on the way from `base` to `head`. Both have to be in this clone.
    pub fn lies_between(
        &self,
        base: &ObjectId,
        commit: &ObjectId,
        head: &ObjectId,
    ) -> Result<bool, Phrase> {
        let follows_base =
            super::position::is_empty_tree(base) || self.is_ancestor(base, commit)?;
        Ok(follows_base && self.is_ancestor(commit, head)?)
    }

    /// Lists the versions that `path` has had on the way from `base` to `commit`. `None` is no file.
    pub fn versions_between(
        &self,
        base: &ObjectId,
        commit: &ObjectId,
        path: &ProjectPath,
    ) -> Result<Vec<Option<FileVersion>>, Phrase> {
        let Some(name) = self.name_of(path) else {
            return Ok(Vec::new());
        };
        let mut log = self.command(&["--literal-pathspecs", "log"]);
        log.args(["--no-show-signature", "--format=", "--raw"]);
        log.args(["--no-abbrev", "--no-renames", "--root", "-m", commit]);
        if !super::position::is_empty_tree(base) {
            log.arg(format!("^{base}"));
        }
        log.arg("--").arg(name.path());
        let mut versions = Vec::new();
        for line in String::from_utf8_lossy(&super::git::output(log, b"")?).lines() {
            let words: Vec<&str> = line.trim_start_matches(':').split(' ').collect();
            if let [old_mode, new_mode, old_id, new_id, ..] = words[..] {
                for (mode, id) in [(old_mode, old_id), (new_mode, new_id)] {
                    versions.push((mode != "000000").then(|| FileVersion::new(mode, id)));
                }
            }
        }
        Ok(versions)
    }

    /// Returns the text of a version, if this clone has it and it is one.
    pub fn text_of(&self, version: &FileVersion) -> Option<std::sync::Arc<String>> {
        let (mode, id) = version.parts();
        let entry = Entry::new(Mode::parse(mode), ObjectId::parse(id)?);
        let mut objects = Objects::default();
        objects.want(&entry);
        let objects = objects.fetch(|arguments| self.command(arguments)).ok()?;
        objects.side(&entry).ok()?.text().cloned()
    }
}

impl CommitFiles<'_> {
    pub fn version_at(&self, path: &str) -> Option<FileVersion> {
        Some(self.tree.get(&self.repository.name_of(path)?)?.version())
    }

    /// Lists the files below a folder of the project.
    pub fn paths_below(&self, folder: &str) -> Vec<ProjectPath> {
        let project = &self.repository.project;
        let start = project.join(format!("{folder}/").as_bytes());
        let names = self.tree.range(start.clone()..).map(|(name, _)| name);
        let below = names.take_while(|name| name.0.starts_with(&start.0));
        below.map(|name| self.repository.shown(name)).collect()
    }

    /// Reads those of these paths that are regular files in the commit.
    pub fn read<'p>(
        &self,
        paths: impl IntoIterator<Item = &'p str>,
    ) -> Result<BTreeMap<ProjectPath, Vec<u8>>, Phrase> {
        let mut entries = BTreeMap::new();
        for path in paths {
            if let Some(name) = self.repository.name_of(path)
                && let Some(entry) = self.tree.get(&name)
                && matches!(entry.mode, Mode::File | Mode::Executable)
            {
                entries.insert(ProjectPath::from(path), entry);
            }
        }
        if entries.is_empty() {
            return Ok(BTreeMap::new());
        }
        let bytes = Objects::bytes_of(entries.values().copied(), self.repository)?;
        Ok(entries.into_keys().zip(bytes).collect())
    }
}

impl Shipped<'_> {
    /// Lists the code that differs from a commit's.
    pub fn differing_from(&self, commit: &CommitFiles) -> Vec<ProjectPath> {
        let is_code = |(name, entry): &(&Name, &Entry)| {
            self.repository.role_of(name, entry.mode) == Role::Code
        };
        let now = self.snapshot.entries().filter(is_code);
        let names = differing(commit.tree.iter().filter(is_code), now).into_iter();
        names.map(|name| self.repository.shown(name)).collect()
    }

    pub fn version_at(&self, path: &str) -> Option<FileVersion> {
        let name = self.repository.name_of(path)?;
        self.snapshot.entry(&name).map(Entry::version)
    }

    /// Whether the content at `path` has this mark. That holds SHA-256, where Git's id may be SHA-1.
    pub fn has_mark(&self, path: &str, mark: &FileMark) -> Result<bool, Phrase> {
        Ok(self.marks_at(path)?.first() == Some(mark))
    }

    /// Whether `path` is as a receipt of version 1 has it. Such a receipt marks the bytes on the signer's
    /// disk, which may have been a checkout with CRLF, or the content of an LFS pointer.
    pub fn has_disk_mark(&self, path: &ProjectPath, mark: &FileMark) -> Result<bool, Phrase> {
        let is_there = self.version_at(path).is_some();
        Ok(self.marks_at(path)?.contains(mark)
            || (is_there && self.repository.disk_still_has(path, mark)))
    }

    /// Returns the file's own mark, and after it those of the forms that it may have on a disk.
    fn marks_at(&self, path: &str) -> Result<Vec<FileMark>, Phrase> {
        let name = self.repository.name_of(path).unwrap_or_default();
        let pair = Pair {
            name: &name,
            old: None,
            new: self.snapshot.files.get(&name).cloned(),
        };
        let mut marks = Vec::new();
        for file in self.repository.read_pairs(&[pair], &self.snapshot)? {
            marks.push(file.mark);
            let Some(side) = &file.new else { continue };
            if let Some(text) = side.text().filter(|text| !text.contains('\r')) {
                let with_crlf = text.replace('\n', "\r\n");
                marks.push(content::mark(side.mode, with_crlf.as_bytes()));
                if let Some(digits) = lfs::pointed_to(text) {
                    marks.push(content::mark_of_digest(side.mode, digits));
                }
            }
        }
        Ok(marks)
    }
}
