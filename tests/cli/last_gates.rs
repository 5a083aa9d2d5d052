//! What AGDF does around the first and the last gates, as the stand-in plays it.

use crate::{
    handover::stand_in,
    records::version_4,
    support::{Project, RUN, formats::RunFile},
};

#[test]
fn a_run_goes_through_a_revise_at_qa_in_the_order_of_the_message() {
    let project = version_4("QA").0.with("GATECARD_AGDF_CLI", stand_in());
    let terminal = project.card(&["--no-code"]);
    terminal
        .send("2\rThe last order is lost.\x13")
        .sees("sent back");
    let told = project
        .gatecard(&["wait", "--timeout", "0", "--json"])
        .json();
    let message = told["message"].as_str().unwrap();
    let steps = [
        "qa-gate",
        "says `revise`",
        "continue_delivery",
        "record tests, reviews and QA",
    ];
    assert!(steps.map(|step| message.find(step).unwrap()).is_sorted());

    let mut run = RunFile::open(&project.root, RUN).unwrap();
    assert_eq!(
        run.record_step("CD+Tests").err(),
        Some("internal_step_not_ready")
    );
    run.register("QA", "revise").save();
    terminal.loses("Approval: QA");
    for step in ["CD+Tests", "CR", "TP Review", "Clean Implementation Review"] {
        run.record_step(step).unwrap();
    }
    run.register("QA", "pass").save();
    project
        .question(&["--no-code"])
        .send("Approval: QA\r")
        .exits(0);
    assert_eq!(project.status(RUN)["current_gate"], "UAT");
}

#[test]
fn the_person_is_told_what_a_revise_at_uat_undoes() {
    let (project, mut run) = version_4("QA");
    run.approve("op", "presentation").save();
    let project = project.with("GATECARD_AGDF_CLI", stand_in());
    let undoes = "undoes the approvals of TP and QA";
    project
        .question(&["--no-code"])
        .printed(undoes)
        .send("cancel\r");
    let terminal = project.card(&["--no-code"]);
    terminal
        .send("2\r")
        .sees(undoes)
        .send("Too slow.\x13")
        .sees("sent back");
    project
        .gatecard(&["wait", "--timeout", "0"])
        .says("Only preview it")
        .says("Apply source revision");
}

#[test]
fn the_ur_card_says_when_approving_starts_the_code() {
    for (mode, effect) in [
        ("structured_slice", "Implementation stays blocked."),
        ("quick_task", "starts coding at once, as a quick task"),
        ("verified_change", "starts coding at once, within the files"),
    ] {
        let (project, mut run) = version_4("UR");
        run.set("mode", mode);
        run.save();
        project.gatecard(&["show"]).says(effect);
    }
}

/// A project that is ready at PRD, beside a second run whose Verified Change is under way.
fn beside_a_verified_change() -> Project {
    let project = version_4("PRD").0.with("GATECARD_AGDF_CLI", stand_in());
    let mut change = RunFile::create(&project.root, "typo");
    change.set("mode", "verified_change");
    change.register("UR", "draft").approve("op", "presentation");
    change.register("Brownfield Review", "done").save();
    assert_eq!(
        project.status("typo")["current_gate"],
        "Verified Change Execution"
    );
    project
}

const WARNING: &str = "is a Verified Change under way";

#[test]
fn no_command_writes_beside_a_verified_change_without_a_yes() {
    let project = beside_a_verified_change();
    let before = project.bytes();
    let commands: [&[&str]; 2] = [
        &["lessons", "add", "Name the index."],
        &["hook", "install", "claude"],
    ];
    for command in commands {
        project.gatecard(command).exits(1).says(WARNING);
        project
            .terminal(command)
            .sees("Type yes")
            .send("no\r")
            .exits(1);
    }
    let terminal = project.terminal(&["ask", "--plain"]);
    terminal
        .sees("Type yes")
        .send("no\r")
        .sees("can go on")
        .sees("revise");
    terminal.send("Approval: PRD\r").exits(3);
    assert_eq!(project.bytes(), before);
    assert!(!project.path(".gatecard").exists() && !project.path(".claude/settings.json").exists());

    project
        .terminal(commands[0])
        .sees("Type yes")
        .send("yes\r")
        .exits(0);
    project.gatecard(&["lessons"]).says("Name the index.");
}

#[test]
fn the_console_presents_beside_a_verified_change_only_after_a_yes() {
    let project = beside_a_verified_change();
    let before = project.bytes();
    let terminal = project.card(&["--run", RUN]);
    terminal.send("1\r").sees(WARNING).escape().loses(WARNING);
    assert_eq!(project.bytes(), before);
    terminal
        .send("1\r")
        .sees(WARNING)
        .send("y")
        .sees("To approve, type");
    terminal.send("PRD\r").sees("Recorded: Approval: PRD.");
}
