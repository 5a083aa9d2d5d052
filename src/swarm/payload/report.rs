//! The contract of a worker's result, in each spelling.

use super::item::{Item, prose};
use crate::{
    base::say,
    swarm::{Report, State, Weight},
};
use serde_json::Value;

/// Each word that `status` may be, and what it means.
type Statuses = [(&'static str, State); 3];

const TYPED_STATUSES: Statuses = [
    ("success", State::Done),
    ("failure", State::Stopped),
    ("escalate", State::Escalated),
];
const SCOPED_STATUSES: Statuses = [
    ("COMPLETE", State::Done),
    ("BLOCKED", State::Stopped),
    ("ERROR", State::Escalated),
];
/// The severities of findings, the gravest first.
const SEVERITIES: [&str; 4] = ["critical", "high", "medium", "low"];

/// Reads a typed result, or returns `None` without an id or a known status.
pub fn read_typed(item: &mut Item) -> Option<Report> {
    let id = item.text("task_id", Weight::Malformed);
    item.text("agent", Weight::Error);
    let state = read_state(item, TYPED_STATUSES);
    match state {
        Some(State::Done) => {
            item.text("output", Weight::Error);
            require_empty(item, "error");
        }
        Some(State::Stopped | State::Escalated) => {
            item.text("error", Weight::Error);
            require_empty(item, "output");
        }
        None => {}
    }
    let attempts = item.count("attempts");
    if id.is_empty() {
        return None;
    }
    Some(read_common(item, state?, attempts))
}

/// Reads a scoped result, or returns `None` without a known status.
pub fn read_scoped(item: &mut Item) -> Option<Report> {
    let state = read_state(item, SCOPED_STATUSES)?;
    let required = match state {
        State::Done => "summary",
        State::Stopped => "blocked_by",
        State::Escalated => "error",
    };
    if item.said(required).is_none() {
        item.fault(Weight::Error, required, say!("swarm-needs-text"));
    }
    let attempts = item.optional_count("attempts");
    Some(read_common(item, state, attempts))
}

fn read_state(item: &mut Item, statuses: Statuses) -> Option<State> {
    let status = &item.value["status"];
    let mut words = Vec::new();
    for (word, state) in statuses {
        if status == word {
            return Some(state);
        }
        words.push(word);
    }
    // A worker that is still running has not reported, and nothing is in doubt.
    let weight = if status == "RUNNING" {
        Weight::Error
    } else {
        Weight::Malformed
    };
    let cause = say!("swarm-needs-one-of", values = words.join(", "));
    item.fault(weight, "status", cause);
    None
}

fn require_empty(item: &mut Item, field: &'static str) {
    if item.said(field).is_some() {
        let cause = say!("swarm-needs-empty", status = prose(&item.value["status"]));
        item.fault(Weight::Error, field, cause);
    }
}

/// Reads the fields that both spellings may have.
fn read_common(item: &mut Item, state: State, attempts: Option<u64>) -> Report {
    let findings = read_findings(item);
    let mut said = Vec::new();
    for field in ["error", "blocked_by", "summary", "output"] {
        said.extend(item.said(field));
    }
    Report {
        origin: item.origin.clone(),
        id: item.said("task_id"),
        wave: item.wave(),
        worker: item.said("agent").or(item.said("worker_type")),
        state,
        status: prose(&item.value["status"]),
        remedy: item.said("unblocked_by"),
        said,
        attempts,
        files: item.paths("files_modified").unwrap_or_default(),
        findings,
    }
}

/// Reads the findings, the gravest first.
fn read_findings(item: &mut Item) -> Vec<String> {
    let mut findings: Vec<&Value> = Vec::new();
    for field in ["findings", "issues_found"] {
        findings.extend(item.list(field).unwrap_or_default());
    }
    findings.sort_by_cached_key(|finding| severity_rank(finding));
    findings.into_iter().map(prose).collect()
}

/// Ranks a finding by its `severity` field, or by its first word: `[HIGH] …`. Without either it comes last.
fn severity_rank(finding: &Value) -> usize {
    let severity = prose(finding.get("severity").unwrap_or(finding)).to_lowercase();
    let severity = severity.trim_start_matches('[');
    let rank = SEVERITIES
        .iter()
        .position(|word| severity.starts_with(word));
    rank.unwrap_or(SEVERITIES.len())
}
