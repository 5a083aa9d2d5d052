//! What AGDF does around the first and the last gates, as the stand-in plays it.

use crate::{
    handover::stand_in,
    records::version_4,
    support::{RUN, formats::RunFile},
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
    let project = version_4("UAT").0.with("GATECARD_AGDF_CLI", stand_in());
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
