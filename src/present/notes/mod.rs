//! A run's notes as the person is shown them: where each stands now, and how far it has got.

mod page;
mod rows;

use crate::model::TrackedNote;
use serde_json::{Value, json};
use std::ops::RangeInclusive;

pub use page::add_listed;
pub use rows::{in_margin, label, place_label, place_label_in, quote_rows, summary};

/// The report of `show --screen notes --json`.
pub fn json(notes: &[TrackedNote], round: usize) -> Value {
    let mut entries = Vec::new();
    for tracked in notes {
        let (note, lines) = (&tracked.note, tracked.lines());
        entries.push(json!({
            "id": note.id,
            "text": note.text,
            "state": tracked.state,
            "passage": note.passage,
            "heard": tracked.heard,
            "path": note.anchor.path(),
            "line": lines.as_ref().map(RangeInclusive::start),
            "end_line": lines.as_ref().map(RangeInclusive::end),
            "quote": note.anchor.quote(),
            "suggestion": note.suggestion,
            "task": note.anchor.task_id(),
            "gate": tracked.gate,
        }));
    }
    json!({ "schema_version": 1, "round": round, "notes": entries })
}
