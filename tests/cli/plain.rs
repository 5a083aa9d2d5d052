//! The plain exact-text mode.

use crate::support::{Project, RUN, assert_says};
use rustix::process::Signal;
use serde_json::{Value, json};

#[test]
fn every_outcome_but_approve_leaves_the_run_alone() {
    let project = Project::at("SD");
    let before = project.bytes();
    let invalid = [
        "approve",
        "yes",
        "1",
        "stale",
        "SD",
        "approval: sd",
        "Approval: TP",
        "Approval: SD.",
    ]
    .map(|text| (format!("{text}\r"), 16));
    let others = [
        ("revise\r\r", 10),
        ("Revise\r\r", 10),
        ("decline\r\r", 11),
        ("cancel\r", 12),
        ("\x04", 13),
        ("Approval: SD\x04\x04", 13),
        ("  \r", 15),
    ];
    for (keys, code) in others
        .map(|(keys, code)| (keys.to_owned(), code))
        .into_iter()
        .chain(invalid)
    {
        project.question(&[]).send(&keys).exits(code);
        assert_eq!(project.bytes(), before, "{keys:?}");
    }
    assert_eq!(project.question(&[]).signal(Signal::INT).ends(), None);
    assert_eq!(project.bytes(), before);
}

#[test]
fn the_exact_value_approves_without_any_escape_code() {
    let project = Project::at("SD");
    let terminal = project.question(&[]);
    for text in [
        "because of --plain",
        "SD: .agdf/control/artefacts/export/SD.md",
        "TP (not yet created)",
        "type exactly: Approval: SD",
        "Nothing has been decided or changed yet",
    ] {
        assert_says(&terminal.raw(), text);
    }
    terminal
        .send("Approval: SD\r")
        .exits(0)
        .printed("Recorded: Approval: SD.")
        .printed("then draft the TP");
    assert!(!terminal.raw().contains('\x1b'));
    assert_eq!(project.status(RUN)["current_gate"], "TP");
}

#[test]
fn german_labels_are_answers_and_the_value_is_not_translated() {
    let project = Project::at("UR");
    project.write(".agdf/control/config.json", r#"{"chat_language": "de-AT"}"#);
    project
        .question(&[])
        .printed("Bereit für deine Entscheidung")
        .send("Überarbeiten\r\r")
        .exits(10);
    project.question(&[]).send("ablehnen\r\r").exits(11);
    project.question(&[]).send("cancel\r").exits(12);
    project
        .question(&["--lang", "en"])
        .send("Abbrechen\r")
        .exits(16);
    project.question(&[]).send("Approval: UR\r").exits(0);
}

#[test]
fn a_changed_run_is_stale() {
    let project = Project::at("SD");
    let terminal = project.question(&["--json"]);
    project.replace(&Project::run_file(RUN), "0b9d1c1e", "0b9d1c1f");
    let changed = project.bytes();
    terminal
        .send("Approval: SD\r")
        .exits(17)
        .printed(r#""outcome":"stale","reason":"stale_revision""#);
    assert_eq!(project.bytes(), changed);
}

#[test]
fn a_cancel_after_a_change_is_still_a_cancel() {
    let project = Project::at("SD");
    let terminal = project.question(&[]);
    project.replace(&Project::run_file(RUN), "0b9d1c1e", "0b9d1c1f");
    terminal.send("cancel\r").exits(12);
}

#[test]
fn a_pipe_cannot_approve() {
    let project = Project::at("SD");
    let before = project.bytes();
    let piped =
        crate::support::Output::of(project.start(&["ask", "--json"], "Approval: SD\n")).exits(13);
    let expected = json!({
        "schema_version": 1, "outcome": "no_response", "reason": "no_response", "presentation": "unsafe_to_wait",
        "run_id": RUN, "gate": "SD", "recorded": false, "message": null,
    });
    assert_eq!(piped.json(), expected);
    assert_says(&piped.err, "Ready for your decision");
    project.shell("echo 'Approval: SD' | \"$0\"").exits(13);
    // A terminal to read from is not enough: nobody would see the question.
    project
        .shell("\"$0\" ask >../out 2>&1")
        .send("Approval: SD\r")
        .exits(13);
    assert_eq!(project.bytes(), before);
}

#[test]
fn with_redirected_output_the_question_goes_to_standard_error() {
    let project = Project::at("TP");
    let terminal = project.shell("\"$0\" ask --json >../out");
    terminal
        .prompted(1)
        .printed("the output is not a terminal")
        .send("revise\r")
        .prompted(2)
        .send("Add a test.\r")
        .exits(10);
    let result: Value = serde_json::from_str(&project.read("../out")).unwrap();
    assert_eq!(
        [&result["outcome"], &result["presentation"]],
        ["revise", "unavailable_before_invocation"]
    );
    assert_says(
        result["message"].as_str().unwrap(),
        "gate TP: not approved, revision requested. N1 · General note: | Add a test.",
    );
}

#[test]
fn plain_is_chosen_by_itself_and_says_why() {
    Project::at("UR")
        .with("TERM", "dumb")
        .terminal(&[])
        .prompted(1)
        .printed("TERM=dumb")
        .send("cancel\r")
        .exits(12);
    let project = Project::at("UR");
    let sizeless = crate::support::Terminal::start(
        &project,
        &[crate::support::GATECARD, "ask", "--json"],
        (0, 0),
    );
    sizeless
        .prompted(1)
        .printed("full screen could not be started")
        .send("cancel\r")
        .exits(12)
        .printed("attempted_not_applied");
}

#[test]
fn several_ready_runs_are_offered() {
    let project = Project::at("SD");
    project.add_run("wishlist", "UR");
    project
        .gatecard(&["ask"])
        .exits(3)
        .says("gatecard ask --run export")
        .says("gatecard ask --run wishlist");
    project
        .question(&[])
        .printed("2. User requirements")
        .send("2\r")
        .prompted(2)
        .send("Approval: UR\r")
        .exits(0);
    assert_eq!(project.status(RUN)["ready"], true);
    assert_eq!(
        project.status("wishlist")["current_gate"],
        "Brownfield Review"
    );
    project.gatecard(&["ask"]).exits(13).says("SD of export");
    project
        .with("AGDF_RUN_ID", "wishlist")
        .gatecard(&["ask"])
        .exits(3)
        .says("takes no approval");
}

#[test]
fn leaving_a_gate_that_was_sent_back_is_no_second_answer() {
    let project = Project::at("SD");
    project.revise(RUN, "Delete the files.");
    let cancel = project.state().join("cancel.json");
    project.card(&["ask"]).send("q").exits(12);
    project.question(&[]).send("cancel\r").exits(12);
    assert!(!cancel.exists());

    project.replace(&Project::document(RUN, "SD"), "for ever", "for 30 days");
    project.question(&[]).send("cancel\r").exits(12);
    assert!(cancel.exists());
}

#[test]
fn a_note_that_cannot_be_saved_is_reported() {
    let project = Project::at("SD");
    let terminal = project.question(&[]);
    std::fs::write(project.state().join("drafts"), "").unwrap();
    project.replace(&Project::document(RUN, "SD"), "for ever", "for 30 days");
    terminal
        .send("revise\r")
        .prompted(2)
        .send("Delete the files.\r")
        .exits(17)
        .printed("Warning: Your note could not be saved as a draft")
        .printed("gatecard cannot write its own file");
}

#[test]
fn a_cancel_that_cannot_be_passed_on_is_reported() {
    let project = Project::at("SD");
    let terminal = project.question(&[]);
    std::fs::create_dir(project.state().join("cancel.json")).unwrap();
    terminal
        .send("cancel\r")
        .exits(12)
        .printed("Warning: An agent that waits at this gate has not been told.")
        .printed("cancel.json");
}
