//! What the simulated agent delivers at each step, and how it enters that in the run file. No I/O.

use crate::gate::{Gate, Step};

/// The run whose QA report does not pass.
const FAILS_QA: &str = "gift-cards";
/// The run that takes the short route.
const QUICK_TASK: &str = "cover-images";

pub struct Deliverable {
    /// The type of its row in the run file.
    pub kind: &'static str,
    pub file_name: &'static str,
    pub status: &'static str,
}

pub fn deliverables(run_id: &str, step: Step) -> Vec<Deliverable> {
    let file = |kind, file_name, status| Deliverable {
        kind,
        file_name,
        status,
    };
    match step {
        Step::Gate(Gate::Ur) => vec![file("UR", "UR.md", "draft")],
        Step::BrownfieldReview => vec![file("Brownfield Review", "BROWNFIELD_REVIEW.md", "done")],
        Step::Gate(Gate::Prd) => vec![file("PRD", "PRD.md", "draft")],
        Step::Gate(Gate::Sd) => vec![file("SD", "SD.md", "draft")],
        Step::Gate(Gate::Tp) => vec![file("TP", "TP.md", "draft")],
        Step::BrownfieldAnalysis => vec![file(
            "Brownfield Analysis",
            "BROWNFIELD_ANALYSIS.md",
            "done",
        )],
        Step::Implementation => vec![file("CD+Tests", "CD_TESTS.md", "done")],
        Step::CodeReview => vec![file("CR", "CODE_REVIEW.md", "done")],
        Step::Gate(Gate::Qa) => {
            let result = if run_id == FAILS_QA { "block" } else { "pass" };
            vec![
                file("QA", "QA_REPORT.md", result),
                file("UAT Report", "UAT_REPORT.md", "draft"),
            ]
        }
        Step::Report | Step::QuickTask => vec![file("OR", "OR.md", "done")],
        _ => Vec::new(),
    }
}

/// The run file once the step is done. `rows` are those of the new documents.
pub fn enter(run_file: &str, run_id: &str, step: Step, rows: &str) -> String {
    // Each table ends where the next section begins.
    let after_documents = "\n## Mode/Slice Decision";
    let after_links = "\n## Closeout";
    let mut text = run_file.replace(after_documents, &format!("{rows}{after_documents}"));
    if let Some(link) = trace_link(step) {
        let row = format!("| {link} | Checked against its source |\n");
        text = text.replace(after_links, &format!("{row}{after_links}"));
    }
    match step {
        Step::BrownfieldReview => choose_route(&text, run_id),
        Step::Report | Step::QuickTask => text.replace("lifecycle: active", "lifecycle: completed"),
        _ => text,
    }
}

fn trace_link(step: Step) -> Option<&'static str> {
    match step.gate()? {
        Gate::Prd => Some("PRD | derived_from | UR"),
        Gate::Sd => Some("SD | derived_from | PRD"),
        Gate::Tp => Some("TP | derived_from | SD"),
        Gate::Qa => Some("QA_REPORT | tests | TP"),
        _ => None,
    }
}

fn choose_route(run_file: &str, run_id: &str) -> String {
    let route = if run_id == QUICK_TASK {
        "quick_task"
    } else {
        "structured_slice"
    };
    let decided = format!(
        "- decision: {route}\n\
         - scope_reason: One part of the shop\n\
         - evidence: BROWNFIELD_REVIEW.md"
    );
    run_file.replace("- decision:\n- scope_reason:\n- evidence:", &decided)
}
