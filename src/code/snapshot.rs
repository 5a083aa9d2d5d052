//! The snapshot: the files that `git add -A` would commit, in the whole repository.
//!
//! The index says which files are tracked, and which of them Git passes over. What a file holds is never
//! taken from it: gatecard hashes every file itself.

use super::{
    Mode,
    digests::{KnownDigests, Measured},
    disk::{Disk, DiskFile, Found},
    folders::Folders,
    git::{self, Repository},
    limits,
    listing::{Entry, Index, Indexed, Untracked},
    name::Name,
    records::Role,
    scratch::Scratch,
    settings::Settings,
};
use crate::base::{Phrase, git_folders::GitFolders, say};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// One version of a file, with where its content can be read.
#[derive(Clone)]
pub(super) struct Version {
    pub entry: Entry,
    pub source: Source,
}

#[derive(Clone)]
pub(super) enum Source {
    /// Git takes the file's bytes as they are.
    Disk(Measured),
    /// Git would pass the file's bytes through a filter of this name, which gatecard does not run.
    Unfiltered(Measured, String),
    /// Git takes this pointer in place of the file's bytes.
    Lfs(Measured, String),
    /// The repository has it, or else the scratch repository.
    Objects,
}

impl Version {
    pub fn stored(entry: Entry) -> Version {
        Version {
            entry,
            source: Source::Objects,
        }
    }
}

/// What becomes of a file that was staged within the second in which it was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Timing {
    /// The file is converted again, as `git add` does.
    AsGitAdds,
    /// The file counts as the version that it was checked out from.
    AsCheckedOut,
}

pub(super) struct Snapshot {
    pub files: BTreeMap<Name, Version>,
    /// The tracked files of which Git takes the index's version, although the disk has this one or none.
    pub passed_over: BTreeMap<Name, Option<Version>>,
    /// The submodules and other repositories that are checked out.
    pub repositories: Vec<Name>,
    /// The submodules that are not.
    pub absent_repositories: Vec<Name>,
    /// How many files a sparse checkout leaves out.
    pub left_out: usize,
    pub index: Index,
    pub untracked: Untracked,
    /// A `.gitignore` lies in the working tree that Git does not track.
    pub has_untracked_ignore_list: bool,
    pub settings: Settings,
    pub folders: Folders,
    /// The repository that holds the files that Git has converted, if there were any.
    pub scratch: Option<Scratch>,
}

impl Repository {
    pub(super) fn snapshot(
        &self,
        known: &KnownDigests,
        timing: Timing,
    ) -> Result<Snapshot, Phrase> {
        let mut folders = Folders::default();
        // The tracked files are hashed while Git looks for the others.
        let (tracked, untracked) = git::both(
            || {
                let (index, settings) = git::both(|| self.index(), || self.settings());
                let (mut index, settings) = (index?, settings?);
                if timing == Timing::AsCheckedOut {
                    index.values_mut().for_each(Indexed::go_by_times);
                }
                limits::check_files(index.len())?;
                let paths = index.iter().map(|(name, indexed)| (name, Some(indexed)));
                let found = self.look_at(paths.collect(), &settings, known, &mut folders)?;
                Ok::<_, Phrase>((index, settings, found))
            },
            || self.files_to_add(),
        );
        let (index, settings, mut found) = tracked?;
        let (untracked, has_untracked_ignore_list) = untracked?;
        let paths = untracked.names.iter().map(|name| (name, None));
        found.extend(self.look_at(paths.collect(), &settings, known, &mut folders)?);

        let (mut certain, mut uncertain) = (Vec::with_capacity(found.len()), Vec::new());
        for (name, found) in found {
            match found {
                Found::Staged(version) => certain.push((name, version)),
                _ => uncertain.push((name, found)),
            }
        }
        let mut snapshot = Snapshot {
            files: certain.into_iter().collect(),
            passed_over: BTreeMap::new(),
            repositories: Vec::new(),
            absent_repositories: Vec::new(),
            left_out: 0,
            index,
            untracked,
            has_untracked_ignore_list,
            settings,
            folders,
            scratch: None,
        };
        let mut unconverted = Vec::new();
        for (name, found) in uncertain {
            unconverted.extend(self.take(name, found, &mut snapshot)?);
        }
        self.add_converted(unconverted, &mut snapshot, known)?;
        snapshot
            .files
            .retain(|name, file| self.role_of(name, file.entry.mode) != Role::Record);
        Ok(snapshot)
    }

    /// Lists the untracked files that Git does not ignore. Says too whether there is an untracked
    /// `.gitignore`, which Git would not list if it ignores itself.
    fn files_to_add(&self) -> Result<(Untracked, bool), Phrase> {
        const LISTING: [&str; 4] = ["ls-files", "-z", "--others", "--exclude-standard"];
        let mut with_ignore_lists = self.command(&LISTING);
        with_ignore_lists.arg("--exclude=!.gitignore");
        let mut untracked = self.untracked(with_ignore_lists)?;
        let has_list = untracked.names.iter().any(Name::is_ignore_list);
        if has_list {
            untracked = self.untracked(self.command(&LISTING))?;
        }
        if untracked.complaint.contains("could not open directory") {
            return Err(untracked.warning().and(say!("code-make-readable")));
        }
        let is_code = |name: &&Name| self.role_of(name, Mode::File) == Role::Code;
        limits::check_changed(untracked.names.iter().filter(is_code).count())?;
        Ok((untracked, has_list))
    }

    fn look_at(
        &self,
        paths: Vec<(&Name, Option<&Indexed>)>,
        settings: &Settings,
        known: &KnownDigests,
        folders: &mut Folders,
    ) -> Result<Vec<(Name, Found)>, Phrase> {
        let disk = Disk {
            repository: self,
            settings,
            known,
            bytes_so_far: 0.into(),
        };
        let mut are_reachable = Vec::new();
        for neighbours in
            paths.chunk_by(|(one, _), (next, _)| one.folder_bytes() == next.folder_bytes())
        {
            let is_reachable = folders.lead_to(&self.folders.top, neighbours[0].0);
            are_reachable.resize(are_reachable.len() + neighbours.len(), is_reachable);
        }
        let each = paths.into_par_iter().zip(are_reachable);
        each.map(|((name, indexed), is_reachable)| {
            let found = if is_reachable {
                disk.look(name, indexed)?
            } else {
                Found::Nothing
            };
            Ok((name.clone(), found))
        })
        .collect()
    }

    /// Enters what was found at one path. Returns a file that Git may convert before it takes it.
    fn take(
        &self,
        name: Name,
        found: Found,
        snapshot: &mut Snapshot,
    ) -> Result<Option<(Name, DiskFile)>, Phrase> {
        let indexed = snapshot.index.get(&name);
        let submodule = indexed
            .filter(|indexed| indexed.entry.mode == Mode::Repository)
            .map(|indexed| Version::stored(indexed.entry.clone()));
        let version = match found {
            Found::Staged(version) => Some(version),
            Found::File(file) => return Ok(Some((name, file))),
            Found::Record => return Ok(None),
            Found::Repository if self.is_own_worktree(&name) => submodule,
            Found::Repository => {
                snapshot.repositories.push(name.clone());
                let commit = self.inner(&name).head()?;
                let entry = commit.map(|id| Entry::new(Mode::Repository, id));
                entry.map(Version::stored).or(submodule)
            }
            Found::Folder if submodule.is_some() => {
                snapshot.absent_repositories.push(name.clone());
                submodule
            }
            Found::Folder | Found::Nothing => None,
        };
        snapshot.add(name, version);
        Ok(None)
    }

    /// Whether another worktree of this repository lies at `name`.
    pub(super) fn is_own_worktree(&self, name: &Name) -> bool {
        let there = GitFolders::at(&self.path_of(name));
        let real = |folders: &GitFolders| dunce::canonicalize(&folders.common).ok();
        there.own != there.common && real(&there).is_some_and(|it| Some(it) == real(&self.folders))
    }
}

impl Snapshot {
    /// Lists the files with their entries, sorted by name.
    pub fn entries(&self) -> impl Iterator<Item = (&Name, &Entry)> {
        self.files.iter().map(|(name, file)| (name, &file.entry))
    }

    pub fn entry(&self, name: &Name) -> Option<&Entry> {
        self.files.get(name).map(|file| &file.entry)
    }
    /// Enters the disk's version of a path, unless Git has been told to keep the index's.
    pub fn add(&mut self, name: Name, on_disk: Option<Version>) {
        let kept = self.index.get(&name).filter(|indexed| {
            indexed.is_frozen() && on_disk.as_ref().map(|it| &it.entry) != Some(&indexed.entry)
        });
        let Some(kept) = kept else {
            self.files.extend(on_disk.map(|version| (name, version)));
            return;
        };
        if on_disk.is_none() && kept.is_skipped() && self.settings.is_sparse {
            self.left_out += 1;
        } else {
            self.passed_over.insert(name.clone(), on_disk);
        }
        self.files.insert(name, Version::stored(kept.entry.clone()));
    }
}
