//! The code of a checkout as a person is shown it: each file's difference, and what is notable about it.

mod facts;
mod mentions;
mod notices;
mod page;

pub use facts::{base_reason, counts, entry, summary};
pub use notices::{bound_summary, notices};
pub use page::{Arrangement, LaidOutFiles, Page, PageOptions, add_file_change};

use crate::{
    base::Phrase,
    code::{ChangedFile, Changes, Side},
    model::{BoundCode, FileMark, ProjectPath},
    present::{
        card::Since,
        document::diff::{Difference, Fate, Kind},
    },
    project::OpenedRun,
    store::CodeChoices,
};
use mentions::Mentions;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone, Debug, Default)]
pub enum CodeState {
    /// Nobody has asked for it, or it is being read.
    #[default]
    Unread,
    /// There is no repository or no Git, or the person has done without. It is neither shown nor bound.
    Absent(Phrase),
    /// Nor is it if it cannot be read.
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
    /// One for each of the changed files.
    details: Vec<Details>,
    /// What has changed since the decisions that bear on the run now.
    pub since: Vec<ChangedSince>,
    /// As it was stored when the code was read.
    pub viewed: BTreeMap<ProjectPath, FileMark>,
}

#[derive(Debug)]
pub struct Details {
    /// `None` unless all that it has of versions are texts.
    pub difference: Option<Difference>,
    pub added: usize,
    pub removed: usize,
    /// A document of the run mentions it, or in a swarm a worker has reported it.
    pub is_accounted_for: bool,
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
        let details = changes
            .files
            .par_iter()
            .map(|file| Details::new(file, &mentions))
            .collect();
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

    pub fn mark(&self, path: &ProjectPath) -> Option<&FileMark> {
        self.changes.bound.files.get(path)
    }

    /// What has changed from this reading to a `later` one.
    pub fn changes_until(&self, later: &CodeView) -> Vec<FileChange> {
        let mut changes = Vec::new();
        for path in self.changes.bound.differing(&later.changes.bound) {
            let (old, new) = match (self.changes.sides_at(path), later.changes.sides_at(path)) {
                (Some((_, old)), Some((_, new)))
                | (Some((new, old)), None)
                | (None, Some((old, new))) => (old, new),
                (None, None) => continue,
            };
            changes.push(FileChange {
                path: path.clone(),
                old: text_of(old),
                new: text_of(new),
            });
        }
        changes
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
        let texts = text_of(file.old.as_ref()).zip(text_of(file.new.as_ref()));
        let difference = texts.map(|(old, new)| Difference::new(&old, &new, Kind::Code));
        let count = |fate| {
            difference
                .iter()
                .flat_map(|difference| &difference.changes)
                .filter(|change| change.fate == fate)
                .count()
        };
        Details {
            added: count(Fate::Added),
            removed: count(Fate::Removed),
            difference,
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
            "is_text": details.difference.is_some(),
            "accounted_for": details.is_accounted_for,
        }));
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
        "changed_since_approval": since(|since| matches!(since, Since::Approval(_))),
        "changed_since_decision": since(|since| matches!(since, Since::Decision)),
        "unavailable": unavailable,
    })
}
