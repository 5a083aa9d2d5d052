//! Reading sealed and version-4 runs, with what the real cases lack.

use crate::support::{Project, RUN, formats::RunFile};

const STEPS: [(&str, &str); 11] = [
    ("UR", "draft"),
    ("Brownfield Review", "done"),
    ("PRD", "draft"),
    ("SD", "draft"),
    ("TP", "draft"),
    ("Brownfield Analysis", "done"),
    ("CD+Tests", "done"),
    ("CR", "done"),
    ("TP Review", "done"),
    ("Clean Implementation Review", "done"),
    ("QA", "pass"),
];

fn approve(run: &mut RunFile) -> &mut RunFile {
    run.approve(&uuid::Uuid::new_v4().to_string(), "earlier")
}

/// A version-4 run in which this document is the last to have been registered.
pub fn version_4(last: &str) -> (Project, RunFile) {
    let project = Project::new();
    project.write(
        ".agdf/control/config.json",
        r#"{"control_layout": "run-folders-v1", "chat_language": "en"}"#,
    );
    crate::code::give_git(&project);
    let mut run = RunFile::create(&project.root, RUN);
    for (kind, status) in STEPS {
        run.register(kind, status);
        if kind == last {
            break;
        } else if status == "draft" {
            approve(&mut run);
        }
    }
    run.save();
    (project, run)
}

pub fn sealed(gate: &str) -> Project {
    let project = Project::at(gate);
    RunFile::open(&project.root, RUN).unwrap().save();
    project
}

#[track_caller]
pub fn stands(project: &Project, expected: [&str; 3], ready: bool) {
    let run = project.status(RUN);
    assert_eq!(
        [
            &run["status"],
            &run["current_gate"],
            &run["blocking_reason"]
        ],
        expected
    );
    assert_eq!(run["ready"], ready);
}

#[test]
fn a_run_passes_qa_and_uat() {
    stands(&version_4("CR").0, ["open", "QA", "none"], false);
    let (project, mut run) = version_4("QA");
    stands(&project, ["open", "QA", "none"], true);
    project
        .gatecard(&["show"])
        .says("The report to decide on: .agdf/control/runs/export/documents/QA.md");
    run.clone().register("QA", "revise").save();
    stands(&project, ["open", "QA", "qa_revise_required"], false);
    approve(run.register("QA", "pass")).save();
    stands(&project, ["open", "UAT", "none"], true);
    approve(&mut run).save();
    stands(&project, ["open", "OR", "none"], false);
    run.set("lifecycle", "abandoned");
    run.save();
    stands(&project, ["closed", "OR", "none"], false);
}

#[test]
fn a_source_revision_reopens_its_gate() {
    let (project, mut run) = version_4("CD+Tests");
    run.revise_source("SD").save();
    stands(&project, ["open", "SD", "none"], false);
    project
        .gatecard(&["show"])
        .says("UR · PRD · SD (not yet created) · TP (not yet created)");
    run.register("SD", "draft").save();
    stands(&project, ["open", "SD", "none"], true);
}

#[test]
fn a_source_revision_can_return_the_run_to_the_brownfield_review() {
    let (project, mut run) = version_4("CD+Tests");
    run.revise_source_and_review("SD", "reassess").save();
    stands(&project, ["open", "Brownfield Review", "none"], false);
}

#[test]
fn a_recorded_decision_bars_that_version_only() {
    for action in ["request_change", "reject"] {
        let (project, mut run) = version_4("PRD");
        run.send_back("PRD", action, "Too broad.").save();
        stands(
            &project,
            ["open", "PRD", "presentation_version_decided"],
            false,
        );
        project
            .gatecard(&["show"])
            .says("can no longer be approved")
            .says("Too broad.");
        run.register("PRD", "draft").save();
        stands(&project, ["open", "PRD", "none"], true);
    }
}

#[test]
fn a_broken_seal_names_the_file() {
    let (project, _) = version_4("SD");
    project.replace(
        ".agdf/control/runs/export/documents/SD.md",
        "Orders",
        "Others",
    );
    stands(&project, ["blocked", "SD", "AGDF_RUN_SEAL_MISMATCH"], false);
    project
        .gatecard(&["show"])
        .says("documents/SD.md has changed.");

    let project = sealed("SD");
    stands(&project, ["open", "SD", "none"], true);
    project.replace(
        &Project::run_file(RUN),
        "| SD | missing |",
        "| SD | approved |",
    );
    assert_eq!(project.status(RUN)["seal_status"], "approvals_changed");
}

#[test]
fn changed_material_blocks_even_under_a_fresh_seal() {
    let (project, mut run) = version_4("SD");
    project.replace(
        ".agdf/control/runs/export/documents/PRD.md",
        "Orders",
        "Others",
    );
    run.save();
    stands(
        &project,
        ["blocked", "SD", "approved_material_sources_changed"],
        false,
    );
    project
        .gatecard(&["show"])
        .says("PRD.md has changed since PRD was approved");
}

#[test]
fn a_journal_blocks_only_if_it_stays() {
    let (project, _) = version_4("UR");
    let journal = ".agdf/control/runs/export/control/RUN_STEP_PENDING.json";
    let log = project.outside("log");
    let project = project.with("GATECARD_LOG", &log);
    project.write(journal, "{}");
    let status = project.start(&["status", "--json"], "");
    let has_seen_it =
        || std::fs::read_to_string(&log).is_ok_and(|log| log.contains("being written"));
    crate::support::until(has_seen_it, || "status never saw the journal".into());
    std::fs::remove_file(project.path(journal)).unwrap();
    assert_eq!(
        crate::support::Output::of(status).json()["runs"][0]["ready"],
        true
    );
    project.write(journal, "{}");
    stands(
        &project,
        ["blocked", "UR", "AGDF_RUN_STEP_RECOVERY_REQUIRED"],
        false,
    );
}

#[test]
fn a_newer_format_is_listed_and_never_offered() {
    let (project, mut run) = version_4("UR");
    run.set("control_state_version", "5");
    project.write(&Project::run_file(RUN), &run.text);
    let listed = project.status(RUN);
    assert_eq!(
        [&listed["format"], &listed["approve_via"]],
        ["unknown", "none"]
    );
    project
        .terminal(&["ask"])
        .exits(3)
        .printed("Update gatecard");
}
