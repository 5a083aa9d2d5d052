//! What the agent is told to do after a decision, which depends on the AGDF behind the run.

use crate::{
    handover::stand_in,
    hook::Host,
    records::{sealed, version_4},
    support::{Project, RUN, assert_says, formats::RunFile},
};

pub const CONTINUE: &str = "with `run_id: export` and `continue_delivery: true`";

pub fn revision_id(project: &Project) -> String {
    let run = RunFile::open(&project.root, RUN).unwrap();
    run.get("revision_id").to_owned()
}

/// The dispatch that reopens the draft, at the run's present revision.
pub fn draft_route(project: &Project, action: &str) -> String {
    format!(
        "`intake: true`, `intake_mode: resume`, `run_id: export`, \
         `expected_revision_id: {}` and `{action}: revise`",
        revision_id(project)
    )
}

fn told_after_revise(project: &Project) -> String {
    project.revise(RUN, "Shorter.");
    project.gatecard(&["wait"]).exits(10).out
}

#[test]
fn an_approval_continues_a_sealed_or_version_4_run() {
    for (project, version) in [(sealed("UR"), "0.20"), (version_4("UR").0, "0.32")] {
        let project = project
            .with("GATECARD_AGDF_CLI", stand_in())
            .with("STAND_IN_VERSION", version);
        project
            .question(&[])
            .send("Approval: UR\r")
            .exits(0)
            .printed(CONTINUE);
        let told = Host::new(&project, "one").begin();
        assert_says(&told, CONTINUE);
        assert!(!told.contains("implement"), "{told}");
    }
}

#[test]
fn a_revise_names_the_dispatch_for_its_draft() {
    for gate in ["UR", "PRD", "SD", "TP"] {
        for project in [sealed(gate), version_4(gate).0] {
            let told = told_after_revise(&project);
            let action = format!("{}_action", gate.to_lowercase());
            assert_says(&told, &draft_route(&project, &action));
            assert!(!told.contains("continue_delivery"), "{told}");
        }
    }
}

#[test]
fn qa_and_uat_have_routes_of_their_own() {
    for (gate, route) in [("QA", "skill qa-gate"), ("UAT", "(`run-revise`)")] {
        let project = sealed(gate);
        let told = told_after_revise(&project);
        assert_says(&told, route);
        assert_says(&told, "the run export");
        assert_says(&told, &revision_id(&project));
        assert!(!told.contains("_action"), "{told}");
    }
}

#[test]
fn a_revise_without_a_note_asks_first_and_still_names_the_route() {
    let (project, _) = version_4("SD");
    project
        .question(&[])
        .send("revise\r")
        .prompted(2)
        .send("\r")
        .exits(10)
        .printed("ask what should change")
        .printed(&draft_route(&project, "sd_action"));
}

#[test]
fn the_console_shows_the_route_and_the_hook_keeps_it_behind_long_notes() {
    let (project, _) = version_4("SD");
    let route = draft_route(&project, "sd_action");
    let console = project.card(&[]);
    console
        .send("2\rShorter.\x13")
        .sees("sent back")
        .send("m")
        .sees(&route);
    for _ in 0..8 {
        project.revise(RUN, &"Shorter. ".repeat(100));
    }
    let told = Host::new(&project, "one").begin();
    assert_says(&told, "The notes go on.");
    assert_says(&told, &route);
}

#[test]
fn an_unsealed_run_hears_nothing_of_a_dispatcher() {
    let project = Project::at("UR");
    project.approve(RUN, "UR");
    let told = Host::new(&project, "one").begin();
    assert_says(
        &told,
        "Run AGDF's gate check, then do the Brownfield Review",
    );
    assert!(!told.contains("implement"), "{told}");

    for (gate, instruction) in [
        ("SD", "Revise the document"),
        ("QA", "repeat QA"),
        ("UAT", "Change the result"),
    ] {
        let told = told_after_revise(&Project::at(gate));
        assert_says(&told, instruction);
        assert!(!told.contains("AGDF"), "{told}");
    }
}

#[test]
fn an_approval_has_a_message_only_while_the_run_shows_it() {
    let project = Project::at("SD");
    let run_file = Project::run_file(RUN);
    let other_branch = project.read(&run_file);
    let console = project.card(&[]);
    console.approve("SD").sees("Recorded: Approval: SD.");
    let this_branch = project.read(&run_file);
    console.send("m").sees("gate SD: approved");

    project.write(&run_file, other_branch);
    console.sees("does not show your approval of SD");
    console.escape().loses("does not show your approval");
    console.send("y").sees("does not show your approval of SD");
    assert!(!console.raw().contains("\x1b]52;"), "nothing is copied");

    project.write(&run_file, this_branch);
    console
        .loses("4 Cancel")
        .send("m")
        .sees("gate SD: approved");
}

#[test]
fn a_revise_has_a_message_only_while_the_run_is_at_its_gate() {
    let project = Project::at("SD");
    project.revise(RUN, "Shorter.");
    project.hear(RUN);
    project.add_run(RUN, "TP");
    project.card(&[]).send("m").sees("The run is not at SD");
}
