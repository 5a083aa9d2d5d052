//! The person and the agent talk: replies, questions, whose turn it is, and being called back.

mod last_message;
mod notify;
mod questions;
mod replies;

use crate::support::{Project, RUN};
use serde_json::Value;

const AT_GATE: &str = "The design for export is ready.";

fn notes(project: &Project) -> Vec<Value> {
    let listed = project.gatecard(&["show", "--screen", "notes", "--json", "--run", RUN]);
    listed.json()["notes"].as_array().unwrap().clone()
}

/// Returns the thread of a note as `from: text` lines.
fn thread(project: &Project, number: u64) -> Vec<String> {
    let note = notes(project).into_iter().find(|it| it["number"] == number);
    let note = note.unwrap_or_else(|| panic!("no N{number}"));
    let line = |it: &Value| {
        format!(
            "{}: {}",
            it["from"].as_str().unwrap(),
            it["text"].as_str().unwrap()
        )
    };
    note["replies"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}
