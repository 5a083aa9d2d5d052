//! What the agent reports at QA, and the files that it offers as evidence.

use crate::support::{Project, RUN, reference};
use serde_json::{Value, json};

const PLAN: &str = "| criterion_id | task_id | scenario_id | expected_result |\n|---|---|---|---|\n\
    | AC-1 | T-1 | SCN-1 | It is quick |\n| AC-2 | T-1 | SCN-2 | It is safe |\n| AC-3 | T-2 | SCN-3 |\n\n\
    | Scenario_ID | Test Route | owner |\n|---|---|---|\n| SCN-1 | `cargo test` | agent | extra |\n";

fn at_qa(report: &str) -> Project {
    let project = Project::at("QA");
    let criteria = "## Acceptance Criteria\n\n- AC-1: Quick\n- AC-2: Safe\n- AC-3: Cheap\n";
    project.write(&Project::document(RUN, "PRD"), criteria);
    project.write(&Project::document(RUN, "TP"), PLAN);
    project.write(&Project::document(RUN, "QA"), report);
    project
}

fn trace(project: &Project) -> Value {
    project
        .gatecard(&["show", "--screen", "trace", "--json"])
        .json()
}

#[test]
fn an_admitted_failure_stands_out_where_its_scenario_is_called_fulfilled() {
    let project = at_qa(
        "| scenario_id | Status |\n|---|---|\n| SCN-1 | fulfilled |\n\n\
         | Check | Scenarios | Result |\n|---|---|---|\n| all | SCN-1..2 | 114 pass, 2 fail |\n",
    );
    project
        .gatecard(&["show"])
        .says("the agent reports “114 pass, 2 fail” (QA.md:7)")
        .says("No report or review reaches the criterion AC-3.");
    let page = project.gatecard(&["show", "--screen", "trace"]).says(
        "SCN-1 It is quick Planned test: cargo test The agent reports “fulfilled” (QA.md:3) \
         But it also reports “114 pass, 2 fail” (QA.md:7)",
    );
    assert!(!page.out.contains('✓'));
    let criteria = &trace(&project)["criteria"];
    let second = &criteria[1]["scenarios"][0];
    assert_eq!(second["reported"], "114 pass, 2 fail");
    assert_eq!(
        second["source"],
        json!({"path": Project::document(RUN, "QA"), "line": 7})
    );
    assert_eq!(criteria[2]["scenarios"][0]["reported"], Value::Null);
}

#[test]
fn the_card_and_the_details_give_the_reports_limits_risks_and_open_findings() {
    let project = at_qa(
        "AC-1 to AC-3 hold.\n\n- qualification_limits: No browser test.\n- delivery_risks: Slow on old disks.\n\n\
         | finding_id | gap_status | evidence |\n|---|---|---|\n| F-1 | open | A lock is missing |\n",
    );
    project
        .gatecard(&["show"])
        .says("Warning: Open finding: “F-1 A lock is missing”")
        .says("Limits, by the agent: “No browser test.” Risks, by the agent: “Slow on old disks.”");
    project
        .card(&[])
        .send("i")
        .sees("Slow on old disks. (QA.md:4)");
}

#[test]
#[ignore = "needs GATECARD_REFERENCE"]
fn conformance_of_a_real_run_at_qa() {
    let project = Project::copy_of(&reference("agdf/real-v4/qa-waiting"));
    let trace = trace(&project);
    let criteria = trace["criteria"].as_array().unwrap();
    let scenarios: Vec<_> = criteria
        .iter()
        .flat_map(|it| it["scenarios"].as_array().unwrap())
        .collect();
    assert_eq!((criteria.len(), scenarios.len()), (9, 13));
    assert!(
        scenarios
            .iter()
            .all(|it| it["reported"] == "pass" && it["admits_failure"] == false)
    );
    let card = project.gatecard(&["show", "--lang", "en"]).out;
    // The copy lacks some of the project's own files.
    let warnings = card
        .lines()
        .filter(|line| line.starts_with("Warning") && !line.contains(".agdf/control"));
    assert_eq!(warnings.collect::<Vec<_>>(), [""; 0]);
}
