//! What is said of the changes after a revise: which stand at a note, and which no note asked for.

use crate::{
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    diff::{Block, Difference},
    locale::Locale,
    model::{NoteNumber, ProjectPath},
    review::Inspection,
};
use serde_json::{Value, json};
use std::{collections::BTreeSet, ops::Range};

/// Sums the changes up for the card. Without a note that has a place there is nothing to tell apart.
pub fn summary(review: &Inspection) -> Option<Phrase> {
    review.asking_notes().next()?;
    if review.is_as_suggested() {
        return Some(say!("answers-as-suggested"));
    }
    let changes = review.changes_since_decision();
    let count = changes.iter().filter(|it| it.notes.is_empty()).count();
    match changes.len() {
        0 => None,
        all => Some(say!("answers-unasked", count = count, all = all)),
    }
}

/// The labels for the changes of one file since a revise.
#[derive(Clone, Default, PartialEq)]
pub struct Labels(Vec<(Block, Vec<NoteNumber>)>);

impl Labels {
    pub fn new(review: &Inspection, path: &ProjectPath, difference: &Difference) -> Labels {
        if review.asking_notes().next().is_none() {
            return Labels::default();
        }
        let blocks = difference.blocks();
        let notes = review.notes_at(path, &blocks);
        Labels(blocks.into_iter().zip(notes).collect())
    }

    /// Returns the label for the lines at these positions among the changes.
    pub fn of(&self, changes: &Range<usize>, locale: &Locale) -> Row {
        let first = self
            .0
            .partition_point(|(block, _)| block.changes.end <= changes.start);
        let within = self.0[first..]
            .iter()
            .take_while(|(block, _)| block.changes.start < changes.end);
        let (mut numbers, mut has_unasked) = (BTreeSet::new(), false);
        for (_, notes) in within {
            numbers.extend(notes.iter().copied());
            has_unasked |= notes.is_empty();
        }
        let names: Vec<String> = numbers.iter().map(ToString::to_string).collect();
        let mut row = Row::new(&names.join(", "), Tone::Good);
        if has_unasked && numbers.is_empty() {
            row.push(&locale.get("answers-no-note"), Tone::Warning);
        } else if has_unasked {
            row = row
                .with(" · ", Tone::Muted)
                .with(&locale.get("answers-and-more"), Tone::Warning);
        }
        row
    }
}

/// The report of `show --screen changes --json`.
pub fn json(review: &Inspection) -> Value {
    let mut hunks = Vec::new();
    for change in review.all_changes() {
        hunks.push(json!({"path": change.path, "line": change.line, "notes": change.notes}));
    }
    json!({"schema_version": 1, "hunks": hunks, "as_suggested": review.is_as_suggested()})
}
