//! The trace: on the card, on its own screen and as JSON.

use crate::support::{Project, RUN, reference};
use serde_json::{Value, json};

fn chain(design: &str) -> Project {
    let project = Project::at("SD");
    let criteria =
        "# PRD\n\n## Acceptance Criteria\n\n- AC-001: Quick\n- AC-002: Safe\n- AC-003: Cheap\n";
    project.write(&Project::document(RUN, "PRD"), criteria);
    project.write(&Project::document(RUN, "SD"), design);
    project
}

fn trace(project: &Project, run: &str) -> Value {
    project
        .gatecard(&["show", "--screen", "trace", "--json", "--run", run])
        .exits(0)
        .json()
}

fn findings(trace: &Value) -> Value {
    json!([trace["undefined"], trace["uncovered"], trace["duplicates"]])
}

#[test]
fn gaps_warn_and_close_no_gate() {
    let project = chain("- SDD-1: Cache (AC-001..002, AC-099)\n- SDD-1: Again\n");
    project
        .gatecard(&["show"])
        .says("SD.md mentions AC-099, which no document of this run defines.")
        .says("SD.md never mentions the criterion AC-003.")
        .says("SD.md defines SDD-1 more than once.");
    project
        .gatecard(&["show", "--screen", "trace"])
        .says("AC-002 Safe ✓ 1 AC-003 Cheap ✗ none");
    let trace = trace(&project, RUN);
    assert_eq!(findings(&trace), json!([["AC-099"], ["AC-003"], ["SDD-1"]]));
    let place = |kind, line| json!({"path": Project::document(RUN, kind), "line": line});
    assert_eq!(
        trace["ids"][1],
        json!({"id": "AC-002", "defined": place("PRD", 6), "mentions": [place("SD", 1)]})
    );
    project.approve(RUN, "SD");
}

#[test]
fn a_criterion_counts_however_it_is_written() {
    let project = chain("Covers AC\u{2011}001.\n");
    let criteria = "## Acceptance Criteria\n\n- [AC-001] Quick\n-\u{a0}AC\u{2011}002:\u{a0}Safe\n\n\
                    **AC-003:** Cheap\n**AC-004** Small\n\n[AC-005] Plain\n\nAC-006 is only talked of.\n";
    project.write(&Project::document(RUN, "PRD"), criteria);
    assert_eq!(
        trace(&project, RUN)["uncovered"],
        json!(["AC-002", "AC-003", "AC-004", "AC-005"])
    );
}

#[test]
fn a_note_on_an_uncovered_criterion_starts_with_its_id() {
    let project = chain("Covers AC-001 and AC-002.\n");
    let terminal = project.terminal(&["--screen", "trace"]);
    terminal
        .sees("Cheap")
        .send("/Cheap\rcWhere?\x13")
        .sees("list notes")
        .send("q")
        .ends();
    project
        .gatecard(&["show", "--screen", "notes"])
        .says("AC-003: Where?");
}

#[test]
fn one_sentence_says_that_no_criterion_is_mentioned() {
    chain("A design.\n")
        .gatecard(&["show"])
        .says("SD.md mentions none of the PRD's 3 criteria.");
    assert!(
        !Project::at("SD")
            .gatecard(&["show"])
            .out
            .contains("mentions")
    );
}

#[test]
fn a_definition_stands_under_the_cursor_and_enter_goes_there() {
    let project = chain("Cache it (AC-002).\n");
    let terminal = project.terminal(&["--screen", "reader"]);
    terminal
        .sees("AC-002 PRD.md:6 Safe")
        .send("\r")
        .sees("› 6 • AC-002: Safe")
        .escape()
        .sees("› 1 Cache it");
    terminal
        .send("t/Cheap\r\r")
        .sees("› 7 • AC-003: Cheap")
        .escape()
        .sees("✗ none")
        .escape()
        .sees("› 1 Cache it");
}

#[test]
#[ignore = "needs GATECARD_REFERENCE"]
fn conformance_of_the_trace_on_real_documents() {
    let nothing = json!([[], [], []]);
    let project = Project::copy_of(&reference("agdf/real-v2"));
    for run in ["tp-authoring-test", "gate-check-recovery-command"] {
        let trace = trace(&project, run);
        assert_eq!(findings(&trace), nothing, "{run}");
        assert_eq!(trace["ids"].as_array().unwrap().len(), 10, "{run}");
    }
    let run = "run-9c609e83-5a41-4644-8892-3aed624a617d";
    let real = Project::copy_of(&reference("agdf/real-v4/prd-waiting"));
    assert_eq!(findings(&trace(&real, run)), nothing);

    let project = chain("Covers AC-001 to AC-004, AC-006..009 and AC-017.\n");
    let requirements = real.read(&format!(".agdf/control/runs/{run}/documents/PRD.md"));
    project.write(&Project::document(RUN, "PRD"), requirements);
    assert_eq!(
        findings(&trace(&project, RUN)),
        json!([["AC-017"], ["AC-005"], []])
    );
}
