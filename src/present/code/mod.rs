//! The code of a checkout as a person is shown it: each file's difference, and what is notable about it.

mod facts;
mod gate_files;
mod line_ends;
mod mentions;
mod notices;
mod page;

pub use facts::{base_reason, counts, entry, section_heading, summary};
pub use notices::{bound_summary, notices, unfiltered, withheld};
pub use page::{Arrangement, LaidOutFiles, Page, PageOptions, add_file_change};

use crate::{
    base::Phrase,
    code::{ChangedFile, Changes, KeptOut, Section, Side, Storage},
    diff::{Difference, Fate, Kind},
    model::{BoundCode, FileMark, ProjectPath},
    present::card::Since,
    project::OpenedRun,
    store::CodeChoices,
};
use line_ends::Comparable;
use mentions::Mentions;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

#[derive(Clone, Debug, Default)]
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
    details: Vec<Details>,
    /// What has changed since the decisions that bear on the run now.
    pub since: Vec<ChangedSince>,
    /// As it was stored when the code was read.
    pub viewed: BTreeMap<ProjectPath, FileMark>,
}

#[derive(Debug)]
pub struct Details {
    /// Whether all that it has of versions are texts.
    pub is_text: bool,
    /// A version that is no text counts as empty, so that a text in its place is shown whole.
    texts: Comparable,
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
    /// Or why that cannot be told.
    pub files: Result<Vec<FileChange>, Phrase>,
}

/// A file at two moments. One that was absent is empty, and `None` is no text or not known.
#[derive(Debug)]
pub struct FileChange {
    pub path: ProjectPath,
    pub old: Option<Arc<String>>,
    pub new: Option<Arc<String>>,
}

/// Empty for a file that is absent, and `None` for one that is no text.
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
            let Changes {
                files,
                aside,
                kept_out,
                ..
            } = &self.changes;
            let Some(details) = self.details.get(position) else {
                return Item::Untracked(&kept_out[position - self.details.len()]);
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

    /// Lists the files that Git will pass through a filter, whose result is not known yet.
    pub fn unfiltered(&self) -> impl Iterator<Item = &ProjectPath> {
        let is_unfiltered = |side: &Side| matches!(side.storage, Storage::Filtered(_));
        let files = self
            .changes
            .files
            .iter()
            .filter(move |file| file.new.as_ref().is_some_and(is_unfiltered));
        files.map(|file| &file.path)
    }

    fn paths_since(&self, is_meant: impl Fn(&Since) -> bool) -> Vec<&ProjectPath> {
        let files = self
            .since
            .iter()
            .filter(|changed| is_meant(&changed.since))
            .filter_map(|changed| changed.files.as_ref().ok());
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

/// The report of `show --screen code --json`. `unavailable` is the sentence that says why there is no code.
pub fn json(view: Option<&CodeView>, unavailable: Option<String>) -> Value {
    let mut files = Vec::new();
    for (file, details) in view.into_iter().flat_map(CodeView::files) {
        files.push(json!({
            "path": file.path,
            "status": file.status(),
            "added": details.added,
            "removed": details.removed,
            "renamed_from": file.renamed_from,
            "is_text": details.is_text,
            "accounted_for": details.is_accounted_for,
            "blob": file.new.as_ref().map(|side| &side.id),
            "mode": file.new.as_ref().map(|side| side.mode.octal()),
        }));
    }
    let (mut kept_out, mut other_versions) = (Vec::new(), Vec::new());
    if let Some(view) = view {
        kept_out.extend(view.changes.kept_out_paths());
        for aside in &view.changes.aside {
            let place = match aside.section {
                Section::TakenBack => "default_branch",
                Section::Committed => "head",
                Section::Staged => "index",
                Section::Snapshot | Section::KeptOut => continue,
            };
            let version = if aside.section == Section::TakenBack {
                &aside.file.old
            } else {
                &aside.file.new
            };
            let blob = version.as_ref().map(|side| &side.id);
            other_versions.push(json!({"path": aside.file.path, "in": place, "blob": blob}));
        }
    }
    let since = |is_meant: fn(&Since) -> bool| {
        view.map(|view| view.paths_since(is_meant))
            .unwrap_or_default()
    };
    json!({
        "schema_version": 1,
        "base": view.map(|view| &view.changes.base.id),
        "base_reason": view.map(|view| facts::reason_id(&view.changes.base.reason)),
        "digest": view.map(|view| &view.changes.bound.digest),
        "files": files,
        "kept_out": kept_out,
        "other_versions": other_versions,
        "changed_since_approval": since(|since| matches!(since, Since::Approval(_))),
        "changed_since_decision": since(|since| matches!(since, Since::Decision)),
        "unavailable": unavailable,
    })
}
