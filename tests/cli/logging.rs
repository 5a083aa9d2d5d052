//! `GATECARD_LOG`: enough to diagnose a hook or a watcher, and nothing that anyone wrote.

use crate::support::{Output, Project};
use serde_json::json;
use std::{fs, os::unix::fs::PermissionsExt};

fn hook(project: &Project, event: serde_json::Value) -> Output {
    Output::of(project.start(&["hook"], &event.to_string())).exits(0)
}

#[test]
fn the_log_says_why_and_quotes_nobody() {
    let project = Project::at("SD");
    let path = project.outside("gatecard.log");
    let project = project.with("GATECARD_LOG", &path);
    let stop = |message: &str| json!({"hook_event_name": "Stop", "session_id": "s1", "last_assistant_message": message});
    hook(&project, stop("Quince, nothing more."));
    hook(&project, stop("Quince: export is ready."));

    let terminal = project.card(&[]);
    project.write(&Project::document("export", "SD"), "# Damson\n");
    terminal.take_up();
    terminal
        .send("2\rMedlar\x13")
        .sees("SD sent back")
        .send("q")
        .exits(0);
    let prompt =
        json!({"hook_event_name": "UserPromptSubmit", "session_id": "s1", "prompt": "Rowan"});
    hook(&project, prompt).says("Medlar");
    project
        .gatecard(&["lessons", "add", "Sloe berries"])
        .exits(0);

    let log = fs::read_to_string(&path).unwrap();
    for line in [
        "silent: the last message names no run",
        "silent: no console is open run=export",
        "watcher looks again",
        "answer settled run=export gate=SD",
        "speaks: decisions",
        "took=",
    ] {
        assert!(log.contains(line), "no {line:?} in:\n{log}");
    }
    for word in ["Quince", "Damson", "Medlar", "Rowan", "Sloe"] {
        assert!(!log.contains(word), "{word} in:\n{log}");
    }
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_log_that_cannot_be_written_is_named_and_stops_nothing() {
    let project = Project::at("SD");
    let path = project.outside("missing/gatecard.log");
    let status = project.with("GATECARD_LOG", &path).gatecard(&["status"]);
    status.exits(0).says("export").says("missing/gatecard.log");
}
