//! Comparing the whole working tree with the base.

use super::{
    Base, ChangedFile, Changes, Mode, Side, content,
    disk::{Disk, Finding},
    folders::Folders,
    git::{self, Position, Repository},
    listing::{Entry, Indexed, Name, Settings, Tree},
    renames,
};
use crate::{
    base::{
        Phrase,
        files::{self, Stamp},
        say, text,
    },
    model::{BoundCode, FileMark, ObjectId},
};
use rayon::prelude::*;
use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    path::Path,
    time::Instant,
};

const MOST_CHANGED: usize = 10_000;
const MOST_FILES: usize = 200_000;

/// The files that an earlier scan has found to be as in its base, by their stamps. They only spare
/// a display the reading: no decision is checked with them.
#[derive(Default)]
pub struct Unchanged {
    base: ObjectId,
    stamps: HashMap<Name, Stamp>,
}

impl Unchanged {
    pub(super) fn holds(&self, name: &Name, stamp: Stamp) -> bool {
        self.stamps.get(name) == Some(&stamp)
    }
}

/// What a path that differs is now.
enum Now {
    Deleted,
    OnDisk(Side, FileMark),
    /// It is left out of a sparse checkout, or is a submodule that is not checked out.
    InIndex(Entry),
}

impl Repository {
    /// Reads every file, as an answer's revalidation has to.
    pub fn scan_afresh(&self, base: Base) -> Result<Changes, Phrase> {
        self.scan(base, &mut Unchanged::default())
    }

    pub fn scan(&self, base: Base, unchanged: &mut Unchanged) -> Result<Changes, Phrase> {
        self.scan_at_depth(base, unchanged, 0)
    }

    /// The first few of the base's files that differ, for a screen to start with. It says nothing
    /// about the others, and nothing may be bound to it.
    pub fn first_changes(&self, base: Base) -> Result<Changes, Phrase> {
        const ENOUGH: usize = 4;
        const AT_ONCE: usize = 64;
        const MOST_READ: usize = 1024;

        let (tree, settings) = both(|| self.tree(&base.id), || self.settings());
        let (tree, settings, unchanged) = (tree?, settings?, Unchanged::default());
        let disk = Disk::new(self, &base.id, &unchanged, &settings, 0);
        let mut names = Vec::from_iter(tree.keys());
        names.sort_unstable();
        names.truncate(MOST_READ);
        let (mut folders, mut differing) = (Folders::new(&self.root), BTreeMap::new());
        for part in names.chunks(AT_ONCE) {
            if differing.len() >= ENOUGH {
                break;
            }
            let part = part.iter().map(|&name| (name, tree.get(name))).collect();
            for (name, finding) in examine(&disk, part, &mut folders)? {
                if let Finding::Differs(side, mark) = finding {
                    differing.insert(name, Now::OnDisk(side, mark));
                }
            }
        }
        self.describe(base.clone(), differing, &tree, folders)
    }

    pub(super) fn scan_at_depth(
        &self,
        base: Base,
        unchanged: &mut Unchanged,
        depth: usize,
    ) -> Result<Changes, Phrase> {
        if unchanged.base != base.id {
            *unchanged = Unchanged {
                base: base.id.clone(),
                ..Unchanged::default()
            };
        }
        let (tree, settings) = both(|| self.tree(&base.id), || self.settings());
        let (tree, settings) = (tree?, settings?);
        check_count(tree.len(), MOST_FILES, "code-too-many-files")?;
        let disk = Disk::new(self, &base.id, unchanged, &settings, depth);
        let mut folders = Folders::new(&self.root);

        // The base's files are read while Git looks for the others.
        let in_base = tree
            .iter()
            .map(|(name, entry)| (name, Some(entry)))
            .collect();
        let (findings, (found, (index, committed))) = both(
            || examine(&disk, in_base, &mut folders),
            || {
                both(
                    || self.working_tree(&settings),
                    || (self.index(), self.committed(&base.id)),
                )
            },
        );
        let (mut findings, mut found, index, (position, committed)) =
            (findings?, found?, index?, committed?);
        self.open_false_repositories(&mut found.names, &folders, &settings)?;
        let others: HashSet<&Name> = found
            .names
            .iter()
            .chain(index.keys())
            .filter(|name| !tree.contains_key(*name))
            .collect();
        if self.root != self.top && tree.is_empty() && others.is_empty() {
            return Err(say!("code-project-ignored", path = self.top.as_path()));
        }
        check_count(others.len(), MOST_CHANGED, "code-too-many-changes")?;
        findings.extend(examine(
            &disk,
            others.into_iter().map(|name| (name, None)).collect(),
            &mut folders,
        )?);

        let sorted = sort_out(findings, &tree, &index, &settings);
        check_count(
            sorted.differing.len(),
            MOST_CHANGED,
            "code-too-many-changes",
        )?;
        let undone = committed.and_then(|committed| undone(&committed, &tree, &sorted.differing));
        let mut changes = self.describe(base.clone(), sorted.differing, &tree, folders)?;
        unchanged.stamps = sorted.stamps;
        changes.warnings.extend(undone);
        changes.warnings.extend(under_way(&position.git_folder));
        if !found.complaint.trim().is_empty() {
            changes.warnings.push(say!(
                "code-git-warned",
                text = text::excerpt(&found.complaint, 300)
            ));
        }
        if sorted.left_out > 0 {
            changes
                .warnings
                .push(say!("code-sparse", count = sorted.left_out));
        }
        if self.root != self.top {
            changes
                .remarks
                .push(say!("code-below-top", path = self.top.as_path()));
        }
        Ok(changes)
    }

    /// Where the checkout stands, and the files of its commit unless that is the base.
    fn committed(&self, base: &ObjectId) -> Result<(Position, Option<Tree>), Phrase> {
        let position = self.position()?;
        let tree = position
            .head
            .as_ref()
            .filter(|head| *head != base)
            .map(|head| self.tree(head))
            .transpose()?;
        Ok((position, tree))
    }

    /// `git init` in a folder of the base would keep Git from listing the new files in it.
    fn open_false_repositories(
        &self,
        names: &mut Vec<Name>,
        of_base: &Folders,
        settings: &Settings,
    ) -> Result<(), Phrase> {
        let mut waiting = std::mem::take(names);
        while let Some(name) = waiting.pop() {
            if of_base.has(&name) && self.root.join(name.path()).join(".git").exists() {
                let found = self
                    .inner(self.root.join(name.path()))
                    .working_tree(settings)?;
                waiting.extend(
                    found
                        .names
                        .iter()
                        .map(|inner| Name([&name.0[..], &inner.0].join(&b'/'))),
                );
            } else {
                names.push(name);
            }
        }
        Ok(())
    }

    /// Fetches the base's version of each file that differs, and binds them all.
    fn describe(
        &self,
        base: Base,
        differing: BTreeMap<&Name, Now>,
        tree: &Tree,
        folders: Folders,
    ) -> Result<Changes, Phrase> {
        let mut wanted = Vec::new();
        for (name, now) in &differing {
            wanted.extend(tree.get(*name));
            if let Now::InIndex(entry) = now {
                wanted.push(entry);
            }
        }
        let stored = self.stored(&wanted)?;
        let folders = folders.with_first(differing.keys().copied());
        let (mut files, mut marks) = (Vec::new(), BTreeMap::new());
        for (name, now) in differing {
            let (new, mark) = match now {
                Now::Deleted => (None, FileMark::deletion()),
                Now::OnDisk(side, mark) => (Some(side), mark),
                Now::InIndex(entry) => (
                    Some(stored.side(&entry)),
                    content::mark(entry.mode, entry.id.as_bytes()),
                ),
            };
            marks.insert(name.shown(), mark);
            files.push(ChangedFile {
                path: name.shown(),
                renamed_from: None,
                old: tree.get(name).map(|entry| stored.side(entry)),
                new,
            });
        }
        let mut files = renames::pair(files);
        files.sort_by_key(|file| !file.is_ignore_list());
        let digest = files::digest(
            marks
                .iter()
                .flat_map(|(path, mark)| [&**path, "\0", &**mark, "\0"]),
        );
        let bound = BoundCode {
            base: base.id.clone(),
            digest: digest.into(),
            files: marks,
        };
        Ok(Changes {
            base,
            bound,
            files,
            warnings: Vec::new(),
            remarks: Vec::new(),
            folders,
        })
    }
}

fn examine<'n>(
    disk: &Disk,
    names: Vec<(&'n Name, Option<&Entry>)>,
    folders: &mut Folders,
) -> Result<Vec<(&'n Name, Finding)>, Phrase> {
    let reachable = Vec::from_iter(names.iter().map(|(name, _)| folders.lead_to(name)));
    let each = names
        .into_par_iter()
        .zip(reachable)
        .map(|((name, entry), is_reachable)| {
            if Instant::now() > disk.deadline {
                return Err(git::too_slow());
            }
            Ok((
                name,
                if is_reachable {
                    disk.examine(name, entry)
                } else {
                    Finding::Absent
                },
            ))
        });
    each.collect()
}

#[derive(Default)]
struct Sorted<'n> {
    differing: BTreeMap<&'n Name, Now>,
    stamps: HashMap<Name, Stamp>,
    /// How many files a sparse checkout leaves out.
    left_out: usize,
}

fn sort_out<'n>(
    findings: Vec<(&'n Name, Finding)>,
    tree: &Tree,
    index: &HashMap<Name, Indexed>,
    settings: &Settings,
) -> Sorted<'n> {
    let mut sorted = Sorted::default();
    for (name, finding) in findings {
        let now = match (finding, index.get(name)) {
            (Finding::Differs(side, mark), _) => Now::OnDisk(side, mark),
            (Finding::Absent, Some(indexed)) if indexed.is_skipped && settings.is_sparse => {
                sorted.left_out += 1;
                Now::InIndex(indexed.entry.clone())
            }
            (Finding::NotCheckedOut, Some(indexed)) if indexed.entry.mode == Mode::Repository => {
                Now::InIndex(indexed.entry.clone())
            }
            (Finding::Absent | Finding::NotCheckedOut, _) if tree.contains_key(name) => {
                Now::Deleted
            }
            (Finding::AsInBase(Some(stamp)), _) => {
                sorted.stamps.insert(name.clone(), stamp);
                continue;
            }
            _ => continue,
        };
        if !matches!(&now, Now::InIndex(entry) if tree.get(name) == Some(entry)) {
            sorted.differing.insert(name, now);
        }
    }
    sorted
}

/// A change that is committed would be pushed, although the working tree has taken it back.
fn undone(committed: &Tree, base: &Tree, differing: &BTreeMap<&Name, Now>) -> Option<Phrase> {
    let paths = committed.keys().chain(base.keys());
    let undone =
        BTreeSet::from_iter(paths.filter(|name| {
            committed.get(*name) != base.get(*name) && !differing.contains_key(name)
        }));
    let files = say!(
        "code-names",
        names = &undone.first()?.shown(),
        more = undone.len() - 1
    );
    Some(say!("code-undone", files = files))
}

fn under_way(git_folder: &Path) -> Option<Phrase> {
    let signs = [
        ("rebase-merge", "rebase"),
        ("rebase-apply", "rebase"),
        ("MERGE_HEAD", "merge"),
        ("CHERRY_PICK_HEAD", "cherry-pick"),
        ("REVERT_HEAD", "revert"),
    ];
    let (_, command) = signs
        .into_iter()
        .find(|(sign, _)| git_folder.join(sign).exists())?;
    Some(say!("code-under-way", command = command))
}

fn check_count(count: usize, limit: usize, problem: &'static str) -> Result<(), Phrase> {
    if count > limit {
        return Err(say!(problem, count = count, limit = limit));
    }
    Ok(())
}

/// Each mostly waits for Git, so the second gets a thread of its own and not a core of the pool.
pub(super) fn both<A, B: Send>(
    first: impl FnOnce() -> A,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    std::thread::scope(|scope| {
        let second = scope.spawn(second);
        let first = first();
        (
            first,
            second
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        )
    })
}
