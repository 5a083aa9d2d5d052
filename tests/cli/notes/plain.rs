//! Notes in plain text.

use super::{SD, block, listed};
use crate::support::{Project, RUN};
use serde_json::json;

#[test]
fn a_pasted_note_arrives_whole() {
    let project = Project::at("SD");
    let long = "wörd ".repeat(2000);
    let question = project.question(&[]);
    question
        .send("revise\r")
        .prompted(2)
        .send(&format!("First.\r\r{long}\rLast, with no line end"))
        .printed("no line end");
    question.send(".x\x7f\r").exits(10).is_restored();
    assert_eq!(
        listed(&project, &["text"]),
        json!([[format!("First.\n\n{long}\nLast, with no line end.")]])
    );
}

#[test]
fn ctrl_c_keeps_what_was_typed_as_a_draft() {
    let project = Project::at("SD");
    let question = project.question(&[]);
    question
        .send("revise\r")
        .prompted(2)
        .send("Half a thou\x03")
        .ends();
    question.is_restored();
    assert_eq!(
        listed(&project, &["text", "state"]),
        json!([["Half a thou", "draft"]])
    );
}

#[test]
fn notes_are_written_on_lines_gone_through_and_closed() {
    let project = Project::at("SD");
    let question = project.question(&[]);
    question
        .send("note 99\r")
        .printed("Name lines from 1 to")
        .prompted(2);
    question
        .send("note 3-5\r")
        .prompted(3)
        .send("Too vague.\r")
        .prompted(4);
    question
        .send("suggest 9\r")
        .prompted(5)
        .send("One row for each item.\r")
        .prompted(6);
    question.send("revise\r").prompted(7).send("\r").exits(10);
    crate::support::assert_says(
        &question.raw(),
        "SD.md, lines 3-5: > ## Storage > Files are kept for ever. | Too vague.",
    );
    question.printed("+ One row for each item.");

    project.replace(SD, "for ever", "for a week");
    let question = project.question(&[]);
    question
        .printed("This is round 2, and 2 notes are open.")
        .printed("2 notes are still open. Approving closes them");
    question
        .send("notes\r")
        .prompted(2)
        .send("resolve\r")
        .prompted(3)
        .send("\r")
        .prompted(4)
        .printed("One note stays open");
    assert_eq!(
        listed(&project, &["state", "passage"]),
        json!([["resolved", "changed"], ["open", "unchanged"]])
    );
    question.send("Approval: SD\r").exits(0);
    project
        .gatecard(&["show", "--run", RUN, "--screen", "notes"])
        .says("SD.md, line 9 · resolved");
}

#[test]
fn drafts_can_be_sent_from_a_blocked_run() {
    let project = Project::at("SD");
    project.card(&[]).send("CWhy blocked?\x13q").exits(0);
    block(&project);
    project.question(&["--run", RUN]).send("yes\r").exits(3);
    assert_eq!(
        listed(&project, &["state", "heard"]),
        json!([["open", false]])
    );
    project
        .gatecard(&["wait", "--run", RUN])
        .exits(3)
        .says("| Why blocked?");
    assert_eq!(
        project.gatecard(&["wait", "--run", RUN, "--json"]).json()["notes"],
        json!([])
    );
}
