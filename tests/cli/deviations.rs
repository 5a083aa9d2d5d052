//! A QA report that asks for changes and proposes to accept them as deviations.

use crate::{
    handover::stand_in,
    records::{stands, version_4},
    support::{
        Project, RUN, assert_says,
        formats::{DEVIATIONS, RunFile},
    },
};

const ON_CARD: &str = "approving accepts the deviations that its report lists";
const IN_CONFIRMATION: &str = "You are accepting deviations";
const DEVIATION: &str = "The export was not tried on Windows.";

/// Long enough for the section to lie beyond a document's first layout.
fn far_down(section: &str) -> String {
    format!("{}\n{section}", "\nOne more case passed.\n".repeat(400))
}

fn version_4_with(status: &str, section: &str) -> Project {
    let (project, mut run) = version_4("Clean Implementation Review");
    run.register("TP Review", "revise")
        .register_with("QA", status, &far_down(section))
        .save();
    project.with("GATECARD_AGDF_CLI", stand_in())
}

fn unsealed_with(section: &str) -> Project {
    let project = Project::at("QA");
    let report = Project::document(RUN, "QA");
    project.write(&report, project.read(&report) + &far_down(section));
    project.replace(&Project::run_file(RUN), "| pass |", "| revise |");
    project
}

fn sealed_with(section: &str) -> Project {
    let project = unsealed_with(section);
    RunFile::open(&project.root, RUN).unwrap().save();
    project
        .with("GATECARD_AGDF_CLI", stand_in())
        .with("STAND_IN_VERSION", "0.20")
}

fn both_formats_with(section: &str) -> [Project; 2] {
    [version_4_with("revise", section), sealed_with(section)]
}

#[test]
fn the_console_says_what_is_accepted_and_shows_the_section_at_one_key() {
    for project in both_formats_with(DEVIATIONS) {
        stands(&project, ["open", "QA", "none"], true);
        let console = project.card(&[]);
        console
            .sees(ON_CARD)
            .sees("Deviations to accept: x shows them.")
            .loses("Asking AGDF")
            .send("x")
            .sees("DEV-1")
            .send("g")
            .loses("DEV-1");
        console
            .confirmation()
            .sees(IN_CONFIRMATION)
            .sees("Tab deviations")
            .send("QA\t")
            .loses(IN_CONFIRMATION)
            .sees("DEV-1");
        stands(&project, ["open", "QA", "none"], true);

        console
            .approve("QA")
            .sees("Recorded: Approval: QA.")
            .sees("Deviations accepted at QA: x shows them.");
        stands(&project, ["open", "UAT", "none"], true);
    }
}

#[test]
fn plain_text_prints_the_section_before_its_question() {
    for project in both_formats_with(DEVIATIONS) {
        let question = project.question(&[]);
        for text in [ON_CARD, "(QA.md, line 8", DEVIATION, IN_CONFIRMATION] {
            assert_says(&question.raw(), text);
        }
        assert!(!project.gatecard(&["show"]).out.contains("One more case"));
        question.send("Approval: QA\r").exits(0);

        project
            .gatecard(&["show"])
            .says("Deviations accepted at QA")
            .says(DEVIATION);
        project.approve(RUN, "UAT");
        stands(&project, ["open", "OR", "none"], false);
    }
}

#[test]
fn the_german_card_fits_a_small_window() {
    version_4_with("revise", DEVIATIONS)
        .terminal(&["--lang", "de"])
        .sees("Abweichungen akzeptieren und fortfahren")
        .sees("4 Abbrechen");
}

#[test]
fn a_proposal_that_the_gate_check_turns_down_is_not_offered() {
    for project in both_formats_with(&DEVIATIONS.replace('{', "")) {
        stands(&project, ["open", "QA", "none"], true);
        let before = project.bytes();
        project
            .terminal(&["ask", "--plain"])
            .exits(3)
            .printed("the QA report asks for changes");
        assert_eq!(project.bytes(), before);
    }
}

#[test]
fn only_a_revise_report_of_a_sealed_run_can_propose_deviations() {
    let heading_alone = "## QA Deviation Acceptance\n\nNone.\n";
    for project in both_formats_with(heading_alone) {
        stands(&project, ["open", "QA", "qa_revise_required"], false);
    }
    let unsealed = unsealed_with(DEVIATIONS);
    stands(&unsealed, ["open", "QA", "qa_revise_required"], false);
    let blocked = version_4_with("block", DEVIATIONS);
    stands(&blocked, ["blocked", "QA", "qa_blocked"], false);
}

#[test]
fn a_sealed_approval_without_its_receipt_accepts_nothing() {
    let project = sealed_with(DEVIATIONS);
    let mut run = RunFile::open(&project.root, RUN).unwrap();
    run.approve("", "earlier").save();
    let reason = "AGDF_GATE_ARTEFACT_STATUS_INCONSISTENT";
    stands(&project, ["blocked", "QA", reason], false);
}
