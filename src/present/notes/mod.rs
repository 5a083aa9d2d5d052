//! A run's notes as the person is shown them: where each stands now, and how far it has got.

mod page;
mod rows;
mod thread;

use crate::model::{Author, Note, TrackedNote};
use serde_json::{Value, json};
use std::ops::RangeInclusive;

pub use page::add_listed;
pub use rows::{in_margin, label, place_label, place_label_in, quote_rows, summary};
pub use thread::{agents_words, whole_thread};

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
        "number": note.number,
        "kind": note.kind,
        "replies": replies_json(note),
        }));
    }
    json!({ "schema_version": 1, "round": round, "notes": entries })
}

/// Returns a note as it is stored, with its thread.
pub fn note_json(note: &Note) -> Value {
    let mut json = json!(note);
    json["number"] = json!(note.number);
    json["replies"] = replies_json(note);
    json
}

fn replies_json(note: &Note) -> Value {
    let mut replies = Vec::new();
    for reply in &note.replies {
        let from = match reply.from {
            Author::Agent => "agent",
            Author::Person { .. } => "person",
        };
        replies.push(json!({"from": from, "text": reply.text, "at": reply.at}));
    }
    replies.into()
}
