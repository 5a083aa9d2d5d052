//! How the person has set the page of code.

use crate::{
    code::Section,
    model::{FileMark, ObjectId, ProjectPath},
    review::{
        CodeView, Inspection,
        code::{CodeDiff, CodeScope, Item},
    },
};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::Arc,
};

pub(super) const USUAL_CONTEXT: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ScopeChoice {
    /// What has changed since the last review, if anything has, and else the whole change.
    #[default]
    Usual,
    Whole,
    SinceReview,
    Commit(Arc<CodeDiff>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct PageOptions {
    pub scope: ScopeChoice,
    /// How many unchanged lines stand around a change.
    pub context: usize,
    pub side_by_side: bool,
    /// The list of files goes by the plan's tasks, and not by folders.
    pub by_task: bool,
    /// The files that have been folded or unfolded by hand.
    pub flipped: BTreeSet<(Section, ProjectPath)>,
    /// The folders whose files are folded, each with its slash.
    pub folded_folders: BTreeSet<String>,
    /// The hidden stretches that have been opened, by the position of their file.
    pub opened: BTreeMap<usize, Vec<Range<usize>>>,
    /// The files that were viewed in one commit, which says nothing about the rest of their change.
    pub viewed_in_commits: BTreeSet<(ObjectId, ProjectPath)>,
}

impl Default for PageOptions {
    fn default() -> PageOptions {
        PageOptions {
            scope: ScopeChoice::Usual,
            context: USUAL_CONTEXT,
            side_by_side: false,
            by_task: false,
            flipped: BTreeSet::new(),
            folded_folders: BTreeSet::new(),
            opened: BTreeMap::new(),
            viewed_in_commits: BTreeSet::new(),
        }
    }
}

impl ScopeChoice {
    /// Returns what is shown of a reading. Before the first review, all of the change is new.
    pub fn of<'a>(&'a self, view: &'a CodeView) -> &'a Arc<CodeDiff> {
        match (self, &view.since_review) {
            (ScopeChoice::Commit(diff), _) => diff,
            (ScopeChoice::SinceReview, Some(diff)) => diff,
            (ScopeChoice::Usual, Some(diff)) if diff.files().len() > 0 => diff,
            _ => &view.whole,
        }
    }
}

impl PageOptions {
    pub fn flip(&mut self, item: Item) {
        let key = (item.section(), item.path().clone());
        if !self.flipped.remove(&key) {
            self.flipped.insert(key);
        }
    }
}

/// The files that the page shows, with the person's marks and folds.
#[derive(Clone, Copy)]
pub struct ShownCode<'a> {
    pub view: &'a Arc<CodeView>,
    pub diff: &'a Arc<CodeDiff>,
    pub options: &'a PageOptions,
    viewed: &'a BTreeMap<ProjectPath, FileMark>,
}

impl<'a> ShownCode<'a> {
    /// Returns `None` unless the code has been read.
    pub fn new(review: &'a Inspection, options: &'a PageOptions) -> Option<ShownCode<'a>> {
        let view = review.code.view()?;
        Some(ShownCode {
            view,
            diff: options.scope.of(view),
            options,
            viewed: &review.viewed,
        })
    }

    /// Says whether this version of the file is marked as viewed. What is set aside cannot be marked.
    pub fn has_viewed(self, item: Item) -> bool {
        let Item::Difference(Section::Snapshot, file, _) = item else {
            return false;
        };
        match &self.diff.scope {
            CodeScope::Commit { id, .. } => self
                .options
                .viewed_in_commits
                .contains(&(id.clone(), file.path.clone())),
            _ => self.viewed.get(&file.path) == Some(&file.mark),
        }
    }

    pub fn count_viewed(self) -> usize {
        self.diff
            .items()
            .filter(|item| self.has_viewed(*item))
            .count()
    }

    pub fn is_in_folded_folder(self, path: &str) -> bool {
        let mut folders = self.options.folded_folders.iter();
        folders.any(|folder| path.starts_with(folder))
    }

    pub(super) fn is_folded(self, item: Item) -> bool {
        let starts_folded = match item {
            Item::Difference(_, _, details) => details.generated.is_some() || details.is_as_signed,
            Item::Untracked(_) => true,
        };
        let is_folded =
            starts_folded || self.has_viewed(item) || self.is_in_folded_folder(item.path());
        is_folded
            != self
                .options
                .flipped
                .contains(&(item.section(), item.path().clone()))
    }
}
