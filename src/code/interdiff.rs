//! What has changed between the code of a decision and the present snapshot, apart from what came with a
//! newer base.
//!
//! After a rebase or a merge, the reviewed version is first brought onto the new base. Whatever the
//! snapshot has beyond that is the agent's, also where it undoes a line of the base.

use super::{
    ChangedFile, Changes, Content, KnownDigests, Mode, Repository, Side, Storage,
    compare::differing,
    content::Algorithm,
    listing::{Entry, Tree},
    name::Name,
    objects::{Fetched, Objects},
    position::is_empty_tree,
    records::Role,
    renames,
};
use crate::{
    base::{Phrase, text::Encoding},
    diff,
    model::{BoundCode, FileMark, ObjectId, ProjectPath},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

#[derive(Debug, Default)]
pub struct Interdiff {
    /// Each file as it was reviewed and as it is. Renames are not paired.
    pub files: Vec<ChangedFile>,
    pub rebase: Option<Rebase>,
}

/// A newer commit of a default branch has come under the work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rebase {
    pub onto: ObjectId,
    /// How many files have changed on that branch.
    pub files: usize,
}

/// Returns the text that gatecard has kept of a reviewed version.
pub type KeptTexts<'a> = &'a dyn Fn(&FileMark) -> Option<String>;

/// The default branch as the work stood on it then, and as it does now. Both are empty without a rebase.
#[derive(Default)]
struct Upstream {
    before: Tree,
    after: Tree,
    changed: BTreeSet<Name>,
}

impl Repository {
    pub fn interdiff(
        &self,
        then: &BoundCode,
        now: &Changes,
        known: &KnownDigests,
        kept: KeptTexts,
    ) -> Result<Interdiff, Phrase> {
        let upstream = self.upstream(&then.base, now.fork.as_ref())?;
        let onto = now.fork.clone().filter(|_| !upstream.changed.is_empty());
        let against_its_base;
        let now = if then.base == now.base.id {
            now
        } else {
            against_its_base = self.changes_since(&then.base, known)?;
            &against_its_base
        };
        let differs = self.changed_since(then, now)?;
        let mut paths: BTreeSet<ProjectPath> = differs.iter().copied().cloned().collect();
        paths.extend(upstream.changed.iter().map(|name| self.shown(name)));
        let versions = self.versions(&paths, now, &upstream)?;

        let mut files = BTreeMap::new();
        for path in paths {
            let mut file = versions.against_base(&path)?;
            if !differs.contains(&path) {
                file.old.clone_from(&file.new);
            } else if let Some(mark) = then.files.get(&path) {
                file.old = reviewed(mark, kept(mark), &file, Algorithm::of(&then.base));
            }
            files.insert(path, file);
        }
        let from_upstream = versions.changes_of(&upstream)?;
        for change in &from_upstream {
            leave_out(change, &mut files);
        }
        Ok(Interdiff {
            files: files.into_values().collect(),
            rebase: onto.map(|onto| Rebase {
                onto,
                files: from_upstream.len(),
            }),
        })
    }

    fn upstream(&self, old_base: &ObjectId, fork: Option<&ObjectId>) -> Result<Upstream, Phrase> {
        let Some(fork) = fork.filter(|_| !is_empty_tree(old_base)) else {
            return Ok(Upstream::default());
        };
        let Some(common) = self.merge_base(old_base, fork)?.filter(|id| id != fork) else {
            return Ok(Upstream::default());
        };
        let (before, after) = (self.tree(&common)?, self.tree(fork)?);
        let mut changed = BTreeSet::new();
        for name in differing(before.iter(), after.iter()) {
            let mut entries = before.get(name).into_iter().chain(after.get(name));
            if entries.any(|entry| self.role_of(name, entry.mode) == Role::Code) {
                changed.insert(name.clone());
            }
        }
        Ok(Upstream {
            before,
            after,
            changed,
        })
    }

    /// Reads all versions of these paths that `now` does not hold already.
    fn versions<'a>(
        &'a self,
        paths: &BTreeSet<ProjectPath>,
        now: &'a Changes,
        upstream: &Upstream,
    ) -> Result<Versions<'a>, Phrase> {
        let mut changed = BTreeMap::new();
        for file in now.files.iter().flat_map(ChangedFile::unpaired) {
            changed.insert(file.path.clone(), file);
        }
        let mut objects = Objects::default();
        for path in paths.iter().filter(|path| !changed.contains_key(*path)) {
            if let Some(entry) = now.entry_at(path) {
                objects.want_marked(entry);
            }
        }
        for name in &upstream.changed {
            for tree in [&upstream.before, &upstream.after] {
                if let Some(entry) = tree.get(name) {
                    objects.want(entry);
                }
            }
        }
        Ok(Versions {
            repository: self,
            now,
            changed,
            objects: objects.fetch(|arguments| self.command(arguments))?,
        })
    }
}

struct Versions<'a> {
    repository: &'a Repository,
    now: &'a Changes,
    changed: BTreeMap<ProjectPath, ChangedFile>,
    objects: Fetched,
}

impl Versions<'_> {
    fn side(&self, entry: Option<&Entry>) -> Result<Option<Side>, Phrase> {
        self.repository.stored_side(entry, &self.objects)
    }

    /// Lists what the default branch has changed, with its renames paired.
    fn changes_of(&self, upstream: &Upstream) -> Result<Vec<ChangedFile>, Phrase> {
        let mut files = Vec::new();
        for name in &upstream.changed {
            files.push(ChangedFile {
                path: self.repository.shown(name),
                renamed_from: None,
                old: self.side(upstream.before.get(name))?,
                new: self.side(upstream.after.get(name))?,
                mark: FileMark::default(),
            });
        }
        renames::arrange(&mut files);
        Ok(files)
    }

    /// Returns a file as the decision's base has it and as it is now, whether or not the two differ.
    fn against_base(&self, path: &ProjectPath) -> Result<ChangedFile, Phrase> {
        if let Some(file) = self.changed.get(path) {
            return Ok(file.clone());
        }
        let entry = self.now.entry_at(path);
        let mark = entry.map(|entry| self.objects.mark(entry)).transpose()?;
        let side = self.side(entry)?.or_else(|| self.in_inner_repository(path));
        Ok(ChangedFile {
            path: path.clone(),
            renamed_from: None,
            old: side.clone(),
            new: side,
            mark: mark.unwrap_or_else(FileMark::deletion),
        })
    }

    /// Reads a file that is as an inner repository has committed it. The snapshot names only that commit.
    fn in_inner_repository(&self, path: &ProjectPath) -> Option<Side> {
        let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
        let mut entries = folders.filter_map(|folder| self.now.entry_at(folder));
        entries.find(|entry| entry.mode == Mode::Repository)?;
        let bytes = self.repository.read(&self.repository.name_of(path)?).ok()?;
        let id = Algorithm::of(&self.now.base.id).blob_id(&bytes);
        let content = Content::of(&bytes, Mode::File);
        Some(Side::new(&Entry::new(Mode::File, id), content))
    }
}

/// Applies one change of the default branch to the reviewed files, and drops those that then are as they are now.
fn leave_out(change: &ChangedFile, files: &mut BTreeMap<ProjectPath, ChangedFile>) {
    let is_free = files
        .get(&change.path)
        .is_some_and(|file| file.old.is_none());
    let source = change
        .renamed_from
        .as_ref()
        .filter(|_| is_free)
        .unwrap_or(&change.path);
    let reviewed = files.get_mut(source).and_then(|file| file.old.take());
    if let Some(file) = files.get_mut(&change.path) {
        file.old = rebased(reviewed, change.old.clone(), change.new.clone(), &file.new);
    }
    for path in [source, &change.path] {
        if files
            .get(path)
            .is_some_and(|file| is_same(&file.old, &file.new))
        {
            files.remove(path);
        }
    }
    // The reviewed version had both names, so the old one cannot have been carried over.
    if let Some(file) = change
        .renamed_from
        .as_ref()
        .filter(|_| !is_free)
        .and_then(|from| files.get_mut(from))
    {
        file.old = file.old.take().filter(|_| file.new.is_none());
    }
}

/// Rebuilds the version with this mark, which `present` has replaced.
fn reviewed(
    mark: &FileMark,
    text: Option<String>,
    present: &ChangedFile,
    algorithm: Algorithm,
) -> Option<Side> {
    let (mode, _) = mark.split_once(' ')?;
    let encoding = match present.new.as_ref().map(|side| &side.content) {
        Some(Content::Text(_, encoding)) => *encoding,
        _ => Encoding::Utf8,
    };
    Some(Side {
        mode: Mode::parse(mode),
        id: algorithm.blob_id(text.as_deref().unwrap_or(mark).as_bytes()),
        content: text.map_or(Content::NotKept, |it| Content::Text(Arc::new(it), encoding)),
        storage: Storage::AsShown,
    })
}

/// Brings the reviewed version onto a base whose own has gone from `before` to `after`.
fn rebased(
    reviewed: Option<Side>,
    before: Option<Side>,
    after: Option<Side>,
    present: &Option<Side>,
) -> Option<Side> {
    if is_same(&reviewed, &before) || is_same(&reviewed, &after) {
        return after;
    }
    if let Some(merged) = merged(&reviewed, &before, &after) {
        return Some(merged);
    }
    // The two cannot be merged, so the present version is held against one that it differs from.
    if is_same(&after, present) {
        reviewed
    } else {
        after
    }
}

fn merged(reviewed: &Option<Side>, before: &Option<Side>, after: &Option<Side>) -> Option<Side> {
    let (reviewed, after) = (reviewed.as_ref()?, after.as_ref()?);
    let Content::Text(upstream, encoding) = &after.content else {
        return None;
    };
    let ancestor = match before {
        Some(side) => side.text()?.as_str(),
        None => "",
    };
    let text = diff::merge(ancestor, [upstream, reviewed.text()?]);
    let has_kept_mode = before.as_ref().is_some_and(|it| it.mode == reviewed.mode);
    Some(Side {
        mode: if has_kept_mode { after } else { reviewed }.mode,
        id: Algorithm::of(&after.id).blob_id(text.as_bytes()),
        content: Content::Text(Arc::new(text), *encoding),
        storage: after.storage.clone(),
    })
}

fn is_same(one: &Option<Side>, other: &Option<Side>) -> bool {
    let (Some(one), Some(other)) = (one, other) else {
        return one.is_none() && other.is_none();
    };
    let has_same_content = match (&one.content, &other.content) {
        (Content::Text(text, encoding), Content::Text(other_text, other_encoding)) => {
            text == other_text && encoding == other_encoding
        }
        _ => one.id == other.id,
    };
    one.mode == other.mode && has_same_content
}
