//! How the changes after a revise relate to its notes: which stand at one, and which nobody asked for.

use super::{Inspection, Since};
use crate::{
    diff::{Block, Difference, Kind},
    model::{Anchor, Note, NoteKind, NoteNumber, ProjectPath, TrackedNote},
};
use std::{borrow::Cow, collections::BTreeSet, ops::Range};

/// Lines that are put in this near to a passage count as its answer. An empty line may stand between.
const NEAR: usize = 1;

/// Changed lines in a row.
pub struct PlacedChange<'a> {
    pub path: &'a ProjectPath,
    /// The line of the present text at which they start.
    pub line: usize,
    pub notes: Vec<NoteNumber>,
}

impl Inspection {
    /// Lists the notes with a place that went with the revise which this version answers.
    pub fn asking_notes(&self) -> impl Iterator<Item = &TrackedNote> {
        self.notes.iter().filter(|tracked| {
            let asks_for_change =
                tracked.note.kind == NoteKind::Change && tracked.note.anchor.path().is_some();
            asks_for_change && self.sent_back_with.contains_key(&tracked.note.id)
        })
    }

    /// Returns, for each of the blocks of one file, the notes that it stands at.
    pub fn notes_at(&self, path: &ProjectPath, blocks: &[Block]) -> Vec<Vec<NoteNumber>> {
        let mut numbers = vec![Vec::new(); blocks.len()];
        for tracked in self
            .asking_notes()
            .filter(|it| it.note.anchor.path() == Some(path))
        {
            let lines = reach(tracked);
            let first = blocks.partition_point(|block| block.new.end + NEAR < lines.start);
            let near = blocks.iter().enumerate().skip(first);
            for (at, block) in
                near.take_while(|(_, it)| it.new.start <= lines.end.saturating_add(NEAR))
            {
                let overlaps = block.new.start < lines.end && lines.start < block.new.end;
                if overlaps || block.old.is_empty() || lines.is_empty() {
                    numbers[at].extend(tracked.note.number);
                }
            }
        }
        numbers
    }

    /// Lists the changes since the last decision.
    pub fn changes_since_decision(&self) -> Vec<PlacedChange<'_>> {
        self.place(self.blocks_since_decision())
    }

    /// Lists the changes of each file against the most recent version of it that the person knows.
    pub fn all_changes(&self) -> Vec<PlacedChange<'_>> {
        let mut files = self.blocks_since_decision();
        let mut taken: BTreeSet<_> = files.iter().map(|(path, _)| *path).collect();
        for comparison in &self.comparisons {
            if let Some(old) = comparison
                .old
                .as_ref()
                .filter(|_| taken.insert(&comparison.path))
            {
                let new = self.run.text(&comparison.path).unwrap_or_default();
                let blocks = Difference::new(old, &new, Kind::of(&comparison.path)).blocks();
                files.push((&comparison.path, blocks.into()));
            }
        }
        let code = self.code.view().and_then(|view| view.since_review.as_ref());
        for (file, details) in code.into_iter().flat_map(|diff| diff.files()) {
            if taken.insert(&file.path) {
                files.push((&file.path, Cow::from(&details.blocks)));
            }
        }
        self.place(files)
    }

    fn blocks_since_decision(&self) -> Vec<(&ProjectPath, Cow<'_, [Block]>)> {
        let mut files = Vec::new();
        for comparison in &self.comparisons {
            if matches!(comparison.since, Since::Decision) {
                files.push((&comparison.path, Cow::from(&comparison.blocks)));
            }
        }
        if let Some(view) = self.code.view()
            && view
                .since
                .last()
                .is_some_and(|it| matches!(it.since, Since::Decision))
            && let Some(diff) = &view.since_review
        {
            files.extend(
                diff.files()
                    .map(|(file, details)| (&file.path, Cow::from(&details.blocks))),
            );
        }
        files
    }

    fn place<'a>(&self, files: Vec<(&'a ProjectPath, Cow<[Block]>)>) -> Vec<PlacedChange<'a>> {
        let mut changes = Vec::new();
        for (path, blocks) in files {
            for (block, notes) in blocks.iter().zip(self.notes_at(path, &blocks)) {
                let line = block.new.start + 1;
                changes.push(PlacedChange { path, line, notes });
            }
            // A file can change without any line, as a picture or a mode does.
            if blocks.is_empty() && self.situation().sources.get(path).is_none() {
                let own = self
                    .asking_notes()
                    .filter(|it| it.note.anchor.path() == Some(path));
                let notes = own.filter_map(|tracked| tracked.note.number).collect();
                changes.push(PlacedChange {
                    path,
                    line: 1,
                    notes,
                });
            }
        }
        changes
    }

    /// Says whether all that has changed since the revise is exactly the wordings that it suggested.
    pub fn is_as_suggested(&self) -> bool {
        let mut verdicts = Vec::new();
        for comparison in self
            .comparisons
            .iter()
            .filter(|it| matches!(it.since, Since::Decision))
        {
            verdicts.push((&comparison.path, comparison.is_as_suggested));
        }
        let in_code = self.code.view().into_iter().flat_map(|view| &view.since);
        for since in in_code.filter(|it| matches!(it.since, Since::Decision)) {
            let Ok(files) = &since.files else {
                return false;
            };
            verdicts.extend(files.iter().map(|file| (&file.path, file.is_as_suggested)));
        }
        let suggestions = self
            .sent_back_with
            .values()
            .filter(|note| note.suggestion.is_some());
        let mut paths = suggestions.filter_map(|note| note.anchor.path());
        !verdicts.is_empty()
            && !self.awaits_code()
            && verdicts.iter().all(|(_, is_as_suggested)| *is_as_suggested)
            && paths.all(|path| verdicts.contains(&(path, true)))
    }
}

/// Returns the lines of the present text that a note is about, counted from 0. A passage that is gone has none.
fn reach(tracked: &TrackedNote) -> Range<usize> {
    match (tracked.lines(), tracked.stands_after) {
        (Some(lines), _) => lines.start().saturating_sub(1)..*lines.end(),
        (None, Some(line)) => line..line,
        (None, None) => 0..usize::MAX,
    }
}

/// Says whether `new` is `old` with each wording that `notes` suggest for this file, and nothing else.
pub(super) fn is_as_suggested(
    path: &ProjectPath,
    (old, new): (&str, &str),
    notes: &[Note],
) -> bool {
    let mut suggestions = Vec::new();
    for note in notes.iter().filter(|note| note.anchor.path() == Some(path)) {
        if let (Anchor::Lines(passage), Some(wording)) = (&note.anchor, &note.suggestion) {
            suggestions.push((passage.line.saturating_sub(1)..passage.end_line, wording));
        }
    }
    suggestions.sort_by_key(|(lines, _)| lines.start);
    let old: Vec<&str> = old.lines().collect();
    let (mut expected, mut done) = (Vec::new(), 0);
    for (lines, wording) in &suggestions {
        let Some(before) = old.get(done..lines.start) else {
            return false;
        };
        expected.extend(before.iter().copied().chain(wording.lines()));
        done = lines.end;
    }
    expected.extend(old.iter().skip(done));
    !suggestions.is_empty() && new.lines().eq(expected)
}
