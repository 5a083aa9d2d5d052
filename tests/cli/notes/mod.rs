//! Notes from their writing to their closing.

mod anchors;
mod delivery;
mod losses;
mod plain;
mod rounds;

use crate::support::{Project, RUN, Terminal};
use serde_json::{Value, json};

const SD: &str = ".agdf/control/artefacts/export/SD.md";

/// Puts the cursor on the first row that has `words`.
#[track_caller]
fn go_to(console: &Terminal, words: &str) {
    console
        .send(&format!("/{words}\r"))
        .sees(&format!("{words}” 1 of"));
}

#[track_caller]
fn write(console: &Terminal, words: &str, note: &str) {
    console.send("g");
    go_to(console, words);
    console
        .send("c")
        .sees("saved as you type")
        .send(note)
        .send("\x13")
        .loses("saved as you type");
    console.escape().loses(&format!("{words}” 1 of"));
}

#[track_caller]
fn revise(console: &Terminal) {
    console
        .send("2\r")
        .sees("Send SD back")
        .send("\x13")
        .sees("SD sent back");
}

/// These fields of every note, in reading order.
#[track_caller]
fn listed(project: &Project, fields: &[&str]) -> Value {
    let report = project
        .gatecard(&["show", "--run", RUN, "--screen", "notes", "--json"])
        .exits(0)
        .json();
    let mut rows = Vec::new();
    for note in report["notes"].as_array().unwrap() {
        rows.push(Value::from_iter(
            fields.iter().map(|field| note.get(field).unwrap().clone()),
        ));
    }
    json!(rows)
}

fn block(project: &Project) {
    let risk = "## Risks\n\n| Risk | Impact |\n|---|---|\n| Leak | block |\n\n## Closeout";
    project.replace(&Project::run_file(RUN), "## Closeout", risk);
}
