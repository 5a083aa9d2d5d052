//! The code of a checkout under review: each file's difference, and what has changed since a decision.

use super::{line_ends::Comparable, mentions::Mentions};
use crate::{
    base::{Phrase, say},
    code::{ChangedFile, Changes, KeptOut, Rebase, Section, Side, Storage},
    diff::{Difference, Fate, Kind},
    model::{BoundCode, FileMark, ProjectPath},
    project::OpenedRun,
    review::Since,
    store::CodeChoices,
};
use rayon::prelude::*;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// How many files a notice names.
const NAMED: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum CodeState {
    /// Nobody has asked for it, or it is being read.
    #[default]
    Unread,
    /// The project has never been in Git, or the person has done without. It is neither shown nor bound.
    Absent(Phrase),
    /// There is code, and it cannot be read. Approving is withheld.
    Unreadable(Phrase),
    Read(Arc<CodeView>),
}

impl CodeState {
    pub fn view(&self) -> Option<&Arc<CodeView>> {
        match self {
            CodeState::Read(view) => Some(view),
            _ => None,
        }
    }

    pub fn bound(&self) -> Option<&BoundCode> {
        Some(&self.view()?.changes.bound)
    }
}

#[derive(Debug)]
pub struct CodeView {
    pub changes: Changes,
    /// One for each of the changed files, and then one for each version that is set aside.
    pub details: Vec<Details>,
    /// What has changed since the decisions that bear on the run now.
    pub since: Vec<ChangedSince>,
    /// The files marked as viewed, as stored when the code was read.
    pub viewed: BTreeMap<ProjectPath, FileMark>,
}

/// A reading of the code equals only itself.
impl PartialEq for CodeView {
    fn eq(&self, other: &CodeView) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Debug)]
pub struct Details {
    /// Whether all that it has of versions are texts.
    pub is_text: bool,
    /// A version that is no text counts as empty, so that a text in its place is shown whole.
    pub texts: Comparable,
    pub difference: Difference,
    pub added: usize,
    pub removed: usize,
    /// A document of the run mentions it, or in a swarm a worker has reported it.
    pub is_accounted_for: bool,
    /// An approval is being signed again, and its last receipt has this very change.
    pub is_as_signed: bool,
}

/// One heading of the page, and one row of its list of files.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    Difference(Section, &'a ChangedFile, &'a Details),
    Untracked(&'a KeptOut),
}

impl<'a> Item<'a> {
    pub fn section(self) -> Section {
        match self {
            Item::Difference(section, ..) => section,
            Item::Untracked(_) => Section::KeptOut,
        }
    }

    pub fn is_as_signed(self) -> bool {
        matches!(self, Item::Difference(_, _, details) if details.is_as_signed)
    }

    pub fn path(self) -> &'a ProjectPath {
        match self {
            Item::Difference(_, file, _) => &file.path,
            Item::Untracked(kept_out) => &kept_out.path,
        }
    }
}

#[derive(Debug)]
pub struct ChangedSince {
    pub since: Since,
    /// The changed files, or why they cannot be told.
    pub files: Result<Vec<FileChange>, Phrase>,
    pub rebase: Option<Rebase>,
}

/// A file at two moments. One that was absent is empty, and `None` is no text or not known.
#[derive(Debug)]
pub struct FileChange {
    pub path: ProjectPath,
    pub old: Option<Arc<String>>,
    pub new: Option<Arc<String>>,
}

impl FileChange {
    pub(super) fn of(file: &ChangedFile) -> FileChange {
        FileChange {
            path: file.path.clone(),
            old: text_of(file.old.as_ref()),
            new: text_of(file.new.as_ref()),
        }
    }
}

/// Returns a version's text: empty for a file that is absent, and `None` for one that is no text.
pub fn text_of(side: Option<&Side>) -> Option<Arc<String>> {
    match side {
        Some(side) => side.text().cloned(),
        None => Some(Arc::default()),
    }
}

impl CodeView {
    pub fn new(
        changes: Changes,
        run: &OpenedRun,
        since: Vec<ChangedSince>,
        choices: CodeChoices,
    ) -> CodeView {
        let mentions = Mentions::of(run);
        let aside = changes.aside.par_iter().map(|aside| &aside.file);
        let files = changes.files.par_iter().chain(aside);
        let mut details: Vec<Details> = files.map(|file| Details::new(file, &mentions)).collect();
        if let [
            ChangedSince {
                since: Since::Signature,
                files: Ok(differing),
                ..
            },
        ] = &since[..]
        {
            let differing: BTreeSet<&ProjectPath> =
                differing.iter().map(|file| &file.path).collect();
            for (file, details) in changes.files.iter().zip(&mut details) {
                let mut paths = file.renamed_from.iter().chain([&file.path]);
                details.is_as_signed = paths.all(|path| {
                    changes.transitions.contains_key(path) && !differing.contains(path)
                });
            }
        }
        CodeView {
            changes,
            details,
            since,
            viewed: choices.viewed,
        }
    }

    pub fn files(&self) -> impl ExactSizeIterator<Item = (&ChangedFile, &Details)> {
        self.changes.files.iter().zip(&self.details)
    }

    /// Lists the changed files, and after them what is not part of the snapshot.
    pub fn items(&self) -> impl ExactSizeIterator<Item = Item<'_>> {
        let count = self.details.len() + self.changes.kept_out.len();
        (0..count).map(|position| {
            let Changes { files, aside, .. } = &self.changes;
            let Some(details) = self.details.get(position) else {
                return Item::Untracked(&self.changes.kept_out[position - self.details.len()]);
            };
            match position.checked_sub(files.len()) {
                None => Item::Difference(Section::Snapshot, &files[position], details),
                Some(at) => Item::Difference(aside[at].section, &aside[at].file, details),
            }
        })
    }

    pub fn item(&self, position: usize) -> Option<Item<'_>> {
        self.items().nth(position)
    }

    /// What has changed from this reading to a `later` one.
    pub fn changes_until(&self, later: &CodeView) -> Vec<FileChange> {
        let mut changes = Vec::new();
        for path in self.changes.differing(&later.changes) {
            let has_one_base = self.changes.base.id == later.changes.base.id;
            let (old, new) = match (self.changes.sides_at(&path), later.changes.sides_at(&path)) {
                (Some((_, old)), Some((_, new))) => (text_of(old), text_of(new)),
                (Some((new, old)), None) | (None, Some((old, new))) if has_one_base => {
                    (text_of(old), text_of(new))
                }
                _ => (None, None),
            };
            // A new version in a commit or in the index stands on the page of code.
            if old.is_none()
                || old != new
                || self.changes.bound.files.get(&path) != later.changes.bound.files.get(&path)
            {
                changes.push(FileChange { path, old, new });
            }
        }
        changes
    }

    /// Names the files that Git will pass through a filter, whose result is not known yet.
    pub fn unfiltered(&self) -> Option<Phrase> {
        let is_unfiltered = |side: &Side| matches!(side.storage, Storage::Filtered(_));
        let files = self.changes.files.iter();
        let files = files.filter(|file| file.new.as_ref().is_some_and(is_unfiltered));
        let files = names(files.map(|file| &file.path))?;
        Some(say!("code-unfiltered", files = files))
    }

    /// Returns the newer base that has come since the last decision.
    pub fn rebase(&self) -> Option<&Rebase> {
        self.since.last()?.rebase.as_ref()
    }

    pub fn paths_since(&self, is_meant: impl Fn(&Since) -> bool) -> Vec<&ProjectPath> {
        let meant = self.since.iter().filter(|changed| is_meant(&changed.since));
        let files = meant.filter_map(|changed| changed.files.as_ref().ok());
        files.flatten().map(|file| &file.path).collect()
    }
}

impl Details {
    fn new(file: &ChangedFile, mentions: &Mentions) -> Details {
        let (old, new) = (text_of(file.old.as_ref()), text_of(file.new.as_ref()));
        let is_text = old.is_some() && new.is_some();
        let texts = Comparable::new(&old.unwrap_or_default(), &new.unwrap_or_default());
        let difference = Difference::new(&texts.old, &texts.new, Kind::Code);
        let count = |fate| {
            let changes = difference.changes.iter();
            changes.filter(|change| change.fate == fate).count()
        };
        Details {
            added: count(Fate::Added),
            removed: count(Fate::Removed),
            is_text,
            texts,
            difference,
            is_as_signed: false,
            is_accounted_for: mentions.has(&file.path),
        }
    }
}

/// Names the first few of these files and counts the rest. Returns `None` if there are none.
pub fn names<'a>(paths: impl IntoIterator<Item = &'a ProjectPath>) -> Option<Phrase> {
    let mut paths = paths.into_iter();
    let named: Vec<_> = paths.by_ref().take(NAMED).map(|path| &**path).collect();
    (!named.is_empty()).then(|| say!("code-names", names = named.join(", "), more = paths.count()))
}
