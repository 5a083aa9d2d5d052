//! `gatecard wait`.

use crate::{
    records::{sealed, version_4},
    support::{Output, Project, RUN, until},
};
use std::{fs, process::Child};

/// Starts `wait`, and returns once it is listening.
pub fn waiting(project: &Project, arguments: &[&str]) -> Child {
    // It takes this lock each time that it looks for a console, which is after it has read where things stand.
    let sign = || {
        fs::read_dir(project.outside("state"))
            .ok()?
            .next()?
            .ok()
            .map(|folder| folder.path().join("consoles.lock"))
    };
    sign().iter().for_each(|sign| _ = fs::remove_file(sign));
    let child = project.start(&[&["wait"], arguments].concat(), "");
    until(
        || sign().is_some_and(|sign| sign.exists()),
        || "wait never listened".to_owned(),
    );
    child
}

#[test]
fn status_and_wait_agree_on_whether_a_changed_run_file_answers_a_revise() {
    for (gate, code, group) in [("SD", 10, "Sent back"), ("QA", 14, "Waiting for you")] {
        let (project, file) = (Project::at(gate), Project::run_file(RUN));
        project.revise(RUN, "Shorter.");
        project.write(&file, project.read(&file) + "\nA remark.\n");
        project.gatecard(&["wait", "--timeout", "0"]).exits(code);
        project.gatecard(&["status"]).says(group);
    }
}

#[test]
fn each_decision_ends_the_wait_with_its_code() {
    let answers = [
        ("Approval: SD\r", 0, "gate SD: approved"),
        ("revise\rShorter.\r", 10, "| Shorter."),
        ("decline\r\r", 11, "Do not continue this run"),
        ("cancel\r", 12, "closed without a decision"),
    ];
    for (keys, code, message) in answers {
        let project = Project::at("SD");
        let wait = waiting(&project, &[]);
        project.question(&[]).send(keys).ends();
        Output::of(wait).exits(code).says(message);
    }
}

#[test]
fn the_notes_of_an_approval_are_not_lost() {
    let project = Project::at("SD");
    let (wait, console) = (waiting(&project, &["--json"]), project.card(&[]));
    console
        .send("CMind the index.\x131\r")
        .sees("Pass it on")
        .send("y")
        .sees("To approve, type")
        .send("SD\r");
    let result = Output::of(wait).exits(0).json();
    assert_eq!(
        [
            &result["outcome"],
            &result["gate"],
            &result["notes"][0]["text"]
        ],
        ["approve", "SD", "Mind the index."]
    );
}

#[test]
fn what_was_sent_back_returns_at_once_until_the_document_changes() {
    let project = Project::at("SD");
    project.revise(RUN, "First.");
    project.revise(RUN, "Second.");
    project.replace(&Project::run_file(RUN), "Ask for the approval.", "Revise.");
    project
        .gatecard(&["wait"])
        .exits(10)
        .says("N1 · General note: | First. N2 · General note: | Second.");
    project
        .gatecard(&["wait", "--next", "--timeout", "0.1"])
        .exits(14)
        .says("no decision yet");
    project.replace(&Project::document(RUN, "SD"), "for ever", "for a week");
    assert_eq!(
        project
            .gatecard(&["wait", "--timeout", "0", "--json"])
            .exits(14)
            .json()["outcome"],
        "timeout"
    );

    let (project, mut run) = version_4("PRD");
    run.send_back("PRD", "request_change", "Too broad.").save();
    project.gatecard(&["wait"]).exits(10).says("| Too broad.");
}

#[test]
fn an_approval_counts_if_and_only_if_the_run_shows_it() {
    let (project, mut run) = version_4("PRD");
    let wait = waiting(&project, &["--json"]);
    run.approve(&uuid::Uuid::new_v4().to_string(), "in the chat")
        .save();
    assert!(Output::of(wait).exits(0).json()["decision_id"].is_null());

    // The journal has an approval that the run no longer shows.
    let project = Project::at("SD");
    let before = project.read(&Project::run_file(RUN));
    project.approve(RUN, "SD");
    project.write(&Project::run_file(RUN), before);
    project.gatecard(&["wait", "--timeout", "0.1"]).exits(14);

    let project = sealed("SD");
    let wait = waiting(&project, &[]);
    project.replace(
        &Project::run_file(RUN),
        "| SD | missing |",
        "| SD | approved |",
    );
    project.replace(
        &Project::run_file(RUN),
        "SD.md` | draft |",
        "SD.md` | approved |",
    );
    Output::of(wait).exits(3).says("without a decision");
}

#[test]
fn with_nothing_to_decide_it_exits_3() {
    let project = Project::at("UR");
    project.add_run("wishlist", "UR");
    project
        .gatecard(&["wait"])
        .exits(3)
        .says("gatecard wait --run wishlist");
    project.approve(RUN, "UR");
    assert!(
        project
            .gatecard(&["wait", "--run", RUN, "--json"])
            .exits(3)
            .says("Review of the existing code")
            .json()["outcome"]
            .is_null()
    );
    project.gatecard(&["wait", "--timeout", "soon"]).exits(2);
}
