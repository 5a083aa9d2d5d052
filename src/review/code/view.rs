//! The code of a checkout under review: each file's difference, and what has changed since a decision.

use super::{
    CodeDiff, CodeScope, Details, PlanTask, mentions::Mentions, plan, viewed::StoredMarks,
};
use crate::{
    base::{Phrase, say},
    code::{ChangedFile, Changes, Rebase, Side, Storage},
    model::{BoundCode, Note, ProjectPath},
    project::OpenedRun,
    review::{Since, answers},
    store::CodeChoices,
};
use std::{collections::BTreeSet, sync::Arc};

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
    pub whole: Arc<CodeDiff>,
    /// What has changed since the last decision that was bound to code, if there is one.
    pub since_review: Option<Arc<CodeDiff>>,
    /// What has changed since the decisions that bear on the run now.
    pub since: Vec<ChangedSince>,
    pub tasks: Vec<PlanTask>,
    pub(super) marks: StoredMarks,
}

/// The code of the last decision, and the files that have changed since.
pub(super) type Reviewed<'a> = (&'a BoundCode, Vec<ChangedFile>);

/// A reading of the code equals only itself.
impl PartialEq for CodeView {
    fn eq(&self, other: &CodeView) -> bool {
        std::ptr::eq(self, other)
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
    pub renamed_from: Option<ProjectPath>,
    pub is_as_suggested: bool,
}

impl FileChange {
    pub(super) fn new(
        path: ProjectPath,
        old: Option<Arc<String>>,
        new: Option<Arc<String>>,
    ) -> FileChange {
        FileChange {
            path,
            old,
            new,
            renamed_from: None,
            is_as_suggested: false,
        }
    }

    /// Describes a file that has changed since a decision with these notes.
    pub(super) fn since(file: &ChangedFile, notes: &[Note]) -> FileChange {
        let mut change = FileChange::new(
            file.path.clone(),
            text_of(file.old.as_ref()),
            text_of(file.new.as_ref()),
        );
        change.renamed_from.clone_from(&file.renamed_from);
        let [old_mode, new_mode] =
            [&file.old, &file.new].map(|side| side.as_ref().map(|it| it.mode));
        if let (Some(old), Some(new), true) = (
            &change.old,
            &change.new,
            old_mode == new_mode && file.renamed_from.is_none(),
        ) {
            change.is_as_suggested = answers::is_as_suggested(&file.path, (old, new), notes);
        }
        change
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
        (since, reviewed): (Vec<ChangedSince>, Option<Reviewed>),
        choices: CodeChoices,
    ) -> CodeView {
        let mentions = Mentions::of(run);
        let diff = |scope, files| CodeDiff::new(scope, files, &changes, &mentions);
        let (mut whole, since_review) = rayon::join(
            || diff(CodeScope::Whole, changes.files.clone()),
            || {
                reviewed.map(|(then, files)| {
                    Arc::new(diff(CodeScope::SinceReview, files).without_versions_of(then))
                })
            },
        );
        if let [
            ChangedSince {
                since: Since::Signature,
                files: Ok(differing),
                ..
            },
        ] = &since[..]
        {
            let differing: BTreeSet<_> = differing.iter().map(|file| &file.path).collect();
            whole.mark_as_signed(|path| {
                changes.transitions.contains_key(path) && !differing.contains(path)
            });
        }
        CodeView {
            tasks: plan::tasks(run, &changes.files),
            marks: StoredMarks::new(choices, &whole),
            whole: Arc::new(whole),
            since_review,
            changes,
            since,
        }
    }

    pub fn files(&self) -> impl ExactSizeIterator<Item = (&ChangedFile, &Details)> {
        self.whole.files()
    }

    /// What has changed from this reading to a `later` one.
    pub fn changes_until(&self, later: &CodeView) -> Vec<FileChange> {
        let mut changes = Vec::new();
        let from_base = self.changes.brought_by_newer_base(&later.changes);
        for path in &self.changes.differing(&later.changes) - &from_base {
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
                changes.push(FileChange::new(path, old, new));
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
        let paths = files
            .flatten()
            .flat_map(|file| file.renamed_from.iter().chain([&file.path]));
        BTreeSet::from_iter(paths).into_iter().collect()
    }
}

/// Names the first few of these files and counts the rest. Returns `None` if there are none.
pub fn names<'a>(paths: impl IntoIterator<Item = &'a ProjectPath>) -> Option<Phrase> {
    let mut paths = paths.into_iter();
    let named: Vec<_> = paths.by_ref().take(NAMED).map(|path| &**path).collect();
    (!named.is_empty()).then(|| say!("code-names", names = named.join(", "), more = paths.count()))
}
