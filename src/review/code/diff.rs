//! The files of one scope, each with its difference and what of it is folded.

use super::{Comparable, generated::Generated, mentions::Mentions, text_of};
use crate::{
    code::{ChangedFile, Changes, KeptOut, Section, Status},
    diff::{Block, Compared, Difference, Fold, Folds, Kind},
    model::{BoundCode, ObjectId, ProjectPath},
};
use rayon::prelude::*;
use std::sync::OnceLock;

/// The folds of up to this many changed lines are found within a millisecond or two.
const QUICK_TO_FOLD: usize = 500;

/// What is looked at. It has no bearing on what an answer is bound to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CodeScope {
    Whole,
    SinceReview,
    Commit { id: ObjectId, message: String },
}

#[derive(Debug)]
pub struct CodeDiff {
    pub scope: CodeScope,
    /// The scope's own files, and after them the versions that are set aside.
    differences: Vec<(Section, ChangedFile, Details)>,
    own_files: usize,
    kept_out: Vec<KeptOut>,
    has_folds: OnceLock<()>,
}

/// One reading equals only itself.
impl PartialEq for CodeDiff {
    fn eq(&self, other: &CodeDiff) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Debug)]
pub struct Details {
    /// Whether all that it has of versions are texts.
    pub is_text: bool,
    /// A version that is no text counts as empty, so that a text in its place is shown whole.
    pub texts: Comparable,
    /// It has no marks for words, which are made only for what is shown.
    pub difference: Difference,
    pub blocks: Vec<Block>,
    pub added: usize,
    pub removed: usize,
    /// A document of the run mentions it, or in a swarm a worker has reported it.
    pub is_accounted_for: bool,
    /// An approval is being signed again, and its last receipt has this very change.
    pub is_as_signed: bool,
    pub generated: Option<Generated>,
    /// The folds with their counts, once [`CodeDiff::find_folds`] has run.
    folds: OnceLock<(Folds, LineCounts)>,
}

/// Removed and added lines together, by what becomes of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineCounts {
    pub to_read: usize,
    pub layout: usize,
    pub moved: usize,
    pub generated: usize,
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

    /// Says whether only lines have changed, and all of those are generated or differ in layout alone.
    pub fn is_all_folded(self) -> bool {
        let Item::Difference(_, file, details) = self else {
            return false;
        };
        let modes = [&file.old, &file.new].map(|side| side.as_ref().map(|it| it.mode));
        let has_only_lines = file.status() == Status::Modified
            && modes[0] == modes[1]
            && details.is_text
            && details.texts.facts.is_empty();
        let counts = details.counts();
        has_only_lines && !details.blocks.is_empty() && counts.to_read + counts.moved == 0
    }
}

impl CodeDiff {
    /// Compares `files`. What `changes` has beside the snapshot is added where it bears on the scope.
    pub(super) fn new(
        scope: CodeScope,
        files: Vec<ChangedFile>,
        changes: &Changes,
        mentions: &Mentions,
    ) -> CodeDiff {
        let own_files = files.len();
        let mut listed: Vec<_> = files
            .into_iter()
            .map(|file| (Section::Snapshot, file))
            .collect();
        if !matches!(scope, CodeScope::Commit { .. }) {
            listed.extend(changes.aside.iter().map(|it| (it.section, it.file.clone())));
        }
        let mut kept_out = Vec::new();
        if scope == CodeScope::Whole {
            kept_out.clone_from(&changes.kept_out);
        }
        let compare = |(section, file)| {
            let details = Details::new(&file, changes, mentions);
            (section, file, details)
        };
        CodeDiff {
            scope,
            differences: listed.into_par_iter().map(compare).collect(),
            own_files,
            kept_out,
            has_folds: OnceLock::new(),
        }
    }

    /// Leaves out the committed and staged versions that the person has decided on.
    pub(super) fn without_versions_of(mut self, reviewed: &BoundCode) -> CodeDiff {
        self.differences.retain(|(section, file, _)| {
            let is_known = reviewed.files.get(&file.path) == Some(&file.mark)
                || reviewed
                    .other_versions
                    .contains(&(file.path.clone(), file.mark.clone()));
            !is_known || !matches!(section, Section::Committed | Section::Staged)
        });
        self
    }

    pub(super) fn mark_as_signed(&mut self, is_as_signed: impl Fn(&ProjectPath) -> bool) {
        for (_, file, details) in &mut self.differences[..self.own_files] {
            details.is_as_signed = file
                .renamed_from
                .iter()
                .chain([&file.path])
                .all(&is_as_signed);
        }
    }

    pub fn files(&self) -> impl ExactSizeIterator<Item = (&ChangedFile, &Details)> {
        let own = self.differences[..self.own_files].iter();
        own.map(|(_, file, details)| (file, details))
    }

    /// Lists the scope's own files, and after them what is not part of the snapshot.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        (0..).map_while(|position| self.item(position))
    }

    pub fn item(&self, position: usize) -> Option<Item<'_>> {
        match self.differences.get(position) {
            Some((section, file, details)) => Some(Item::Difference(*section, file, details)),
            None => self
                .kept_out
                .get(position - self.differences.len())
                .map(Item::Untracked),
        }
    }

    /// Says whether a first screen can wait for [`CodeDiff::find_folds`].
    pub fn is_quick_to_fold(&self) -> bool {
        self.has_folds.get().is_some() || self.counts().to_read <= QUICK_TO_FOLD
    }

    /// Finds the folds, once. Until then every changed line counts as one to read.
    pub fn find_folds(&self) {
        self.has_folds.get_or_init(|| {
            let nothing = Difference::new("", "", Kind::Code);
            let mut compared = Vec::new();
            for (
                file,
                Details {
                    texts,
                    difference,
                    generated,
                    ..
                },
            ) in self.files()
            {
                // Nothing moves into or out of a file that nobody reads.
                compared.push(match generated {
                    Some(_) => Compared::new(&file.path, "", "", &nothing),
                    None => Compared::new(&file.path, &texts.old, &texts.new, difference),
                });
            }
            for ((_, details), folds) in self.files().zip(Folds::find(&compared)) {
                let counts = details.counts_with(&folds);
                details.folds.get_or_init(|| (folds, counts));
            }
        });
    }

    pub fn counts(&self) -> LineCounts {
        let mut all = LineCounts::default();
        for counts in self.files().map(|(_, details)| details.counts()) {
            all.to_read += counts.to_read;
            all.layout += counts.layout;
            all.moved += counts.moved;
            all.generated += counts.generated;
        }
        all
    }
}

impl Details {
    fn new(file: &ChangedFile, changes: &Changes, mentions: &Mentions) -> Details {
        let (old, new) = (text_of(file.old.as_ref()), text_of(file.new.as_ref()));
        let is_text = old.is_some() && new.is_some();
        let texts = Comparable::new(&old.unwrap_or_default(), &new.unwrap_or_default());
        let difference = Difference::of_lines(&texts.old, &texts.new);
        let blocks = difference.blocks();
        Details {
            added: blocks.iter().map(|block| block.new.len()).sum(),
            removed: blocks.iter().map(|block| block.old.len()).sum(),
            generated: Generated::of(file, &texts, &changes.generated),
            is_text,
            texts,
            difference,
            blocks,
            is_as_signed: false,
            is_accounted_for: mentions.has(&file.path),
            folds: OnceLock::new(),
        }
    }

    pub fn folds(&self) -> Option<&Folds> {
        self.folds.get().map(|(folds, _)| folds)
    }

    pub fn counts(&self) -> LineCounts {
        match self.folds.get() {
            Some((_, counts)) => *counts,
            None => self.counts_with(&Folds::default()),
        }
    }

    fn counts_with(&self, folds: &Folds) -> LineCounts {
        let changed = self.added + self.removed;
        let generated = if self.generated.is_some() { changed } else { 0 };
        let layout = folds.iter().filter(|fold| *fold == Fold::Layout).count();
        let moved = folds.iter().count() - layout;
        LineCounts {
            to_read: changed - generated - layout - moved,
            layout,
            moved,
            generated,
        }
    }
}
