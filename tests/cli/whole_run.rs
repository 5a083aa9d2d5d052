//! One version-4 run from its first gate to its last. The test plays the agent, and the stand-in AGDF.

use crate::{
    handover::stand_in,
    records::{stands, version_4},
    support::{
        Output, Project, RUN,
        formats::{DEVIATIONS, RunFile},
    },
    waiting::waiting,
};

/// The run as AGDF's command has left it.
fn agent(project: &Project) -> RunFile {
    RunFile::open(&project.root, RUN).unwrap()
}

/// Approves in the full screen while the agent waits.
#[track_caller]
fn approve(project: &Project, gate: &str) {
    stands(project, ["open", gate, "none"], true);
    let wait = waiting(project, &[]);
    project.card(&["ask"]).approve(gate).exits(0);
    Output::of(wait)
        .exits(0)
        .says(&format!("gate {gate}: approved"));
}

#[test]
fn a_run_goes_from_ur_to_uat_with_one_revise_and_one_deviation() {
    let project = version_4("UR").0.with("GATECARD_AGDF_CLI", stand_in());
    approve(&project, "UR");
    stands(&project, ["open", "Brownfield Review", "none"], false);

    agent(&project)
        .register("Brownfield Review", "done")
        .register("PRD", "draft")
        .save();
    let (wait, before) = (waiting(&project, &[]), project.bytes());
    let console = project.card(&["ask"]);
    console.send("2\rName the file format.\x13").exits(10);
    Output::of(wait).exits(10).says("Name the file format.");
    assert_eq!(project.bytes(), before);
    agent(&project)
        .register_with("PRD", "draft", "\nThe file is CSV.\n")
        .save();
    project.gatecard(&["show"]).says("The file is CSV.");
    let console = project.terminal(&["ask"]);
    console
        .sees("✎ Name the file format.")
        .send("+")
        .sees("All notes are resolved");
    console.approve("PRD").exits(0);

    for gate in ["SD", "TP"] {
        agent(&project).register(gate, "draft").save();
        approve(&project, gate);
    }

    agent(&project)
        .register("Brownfield Analysis", "done")
        .register("CD+Tests", "done")
        .register("CR", "done")
        .register("TP Review", "revise")
        .register("Clean Implementation Review", "done")
        .register_with("QA", "revise", DEVIATIONS)
        .save();
    approve(&project, "QA");
    approve(&project, "UAT");

    stands(&project, ["open", "OR", "none"], false);
    assert!(agent(&project).is_intact());
    assert_eq!(agent(&project).qa_status(), "revise");
    let log = project.gatecard(&["log", "--json"]).json();
    let mut approved = Vec::new();
    for approval in log["approvals"].as_array().unwrap() {
        assert_eq!(approval["made_in"], "gatecard");
        approved.push(approval["gate"].as_str().unwrap());
    }
    assert_eq!(approved, ["UR", "PRD", "SD", "TP", "QA", "UAT"]);
}
