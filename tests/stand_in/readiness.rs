//! The reply to `gate-check`, which presenting and approving go by too.
//!
//! | In the gate's document | Effect |
//! |---|---|
//! | A line `- Open: <text>` | Blocked, with the text among the open items of the gate's readiness field |
//! | No summary for a language other than `artifact_language` | Open, but with no presentation |
//! | A QA report that says `revise` | Ready only with a section `QA Deviation Acceptance` |

use crate::formats::RunFile;
use serde_json::{Value, json};

/// The gate, the blocking reason, the readiness field and its list.
const CHECKS: [[&str; 4]; 4] = [
    [
        "UR",
        "AGDF_UR_REQUIREMENTS_INCOMPLETE",
        "ur_readiness",
        "open_items",
    ],
    [
        "PRD",
        "AGDF_PRD_DECISIONS_OPEN",
        "prd_readiness",
        "open_decisions",
    ],
    [
        "SD",
        "AGDF_SD_DECISIONS_OPEN",
        "sd_readiness",
        "open_decisions",
    ],
    [
        "TP",
        "AGDF_TP_TRACEABILITY_INCOMPLETE",
        "traceability_readiness",
        "open_items",
    ],
];

pub fn report(run: &RunFile, language: &str, artifact_language: &str) -> Value {
    let gate = run.gate();
    let mut report = json!({
        "schema_version": "1", "status": "open", "current_gate": gate, "blocking_reason": "none",
        "missing_approval": "none", "approval_presentation": null,
        "next_allowed_action": format!("Complete the {gate}."), "doctor_report": {"findings": []},
    });
    if let Some(code) = finding(run) {
        report["doctor_report"]["findings"] = json!([{"code": code, "severity": "block"}]);
        return blocked(report, code);
    }
    if gate == "OR" {
        return report;
    }
    if gate == "QA" && run.qa_status() == "block" {
        return blocked(report, "qa_blocked");
    }
    if gate == "QA" && run.qa_status() == "revise" && run.qa_acceptance().is_none() {
        report["blocking_reason"] = "qa_revise_required".into();
        return report;
    }

    report["missing_approval"] = format!("Approval: {gate}").into();
    if gate != "UAT" {
        let Some(document) = run.document(gate) else {
            return report;
        };
        let open: Vec<_> = document
            .lines()
            .filter_map(|line| line.strip_prefix("- Open: "))
            .collect();
        if let Some([_, code, field, list]) = CHECKS.into_iter().find(|check| check[0] == gate) {
            report[field] = json!({"ready": open.is_empty(), list: open});
            if !open.is_empty() {
                return blocked(report, code);
            }
        }
        let summary = format!("## AGDF Approval Summary ({language}; source={artifact_language})");
        if language != artifact_language && !document.contains(&summary) {
            report["presentation_diagnostics"] = json!({
                "approval_presentation_errors": ["approval_summary_missing"],
                "approval_presentation_recovery": format!("Add the section {summary} to the {gate}."),
            });
            return report;
        }
    }
    report["approval_presentation"] = json!({"revision_id": run.get("revision_id")});
    report
}

fn finding(run: &RunFile) -> Option<&'static str> {
    if run.journal().exists() {
        return Some("AGDF_RUN_STEP_RECOVERY_REQUIRED");
    }
    (!run.is_intact()).then_some("AGDF_RUN_SEAL_MISMATCH")
}

fn blocked(mut report: Value, code: &str) -> Value {
    report["status"] = "blocked".into();
    report["blocking_reason"] = code.into();
    report
}
