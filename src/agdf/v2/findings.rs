//! What AGDF's doctor finds in the tables of a run, in the order in which it reports it.

use super::Tables;
use crate::{
    agdf::{
        SealStatus,
        sections::{Cells, clean, field, is_filled, is_safe_path, path_in},
    },
    base::{say, text::excerpt},
    gate::{Gate, Reason, Standing},
    model::{Finding, ProjectPath, Severity},
};
use std::collections::BTreeSet;

/// The gates come first. The last type is known only to the releases that seal runs.
pub const KNOWN_TYPES: [&str; 17] = [
    "UR",
    "PRD",
    "SD",
    "TP",
    "QA",
    "UAT",
    "Brownfield Review",
    "Verified Change",
    "Brownfield Analysis",
    "CD+Tests",
    "CR",
    "Code Review",
    "TP Review",
    "Clean Implementation Review",
    "Clean Review",
    "OR",
    "UX Intent Definition",
];

/// A finding with the line of the run file that it is about.
pub struct Found {
    severity: Severity,
    reason: Reason,
    pub line: String,
}

impl Found {
    fn in_row(severity: Severity, reason: Reason, cells: &[&str]) -> Found {
        let shown = &cells[..cells.len().min(3)];
        let line = format!("| {} |", shown.join(" | "));
        Found {
            severity,
            reason,
            line,
        }
    }

    fn in_field(severity: Severity, reason: Reason, key: &str, value: &str) -> Found {
        let line = format!("- {key}: {value}").trim_end().to_owned();
        Found {
            severity,
            reason,
            line,
        }
    }

    fn into_finding(self, file: &ProjectPath) -> Finding {
        Finding {
            severity: self.severity,
            reason: self.reason,
            detail: say!("in-row", path = file, row = excerpt(&self.line, 120)),
        }
    }
}

pub fn all(
    tables: &Tables,
    file: &ProjectPath,
    seal: SealStatus,
    broken_seal: Option<Finding>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for found in unfilled_fields(tables) {
        findings.push(found.into_finding(file));
    }
    findings.extend(broken_seal);
    for found in in_tables(tables, seal) {
        findings.push(found.into_finding(file));
    }
    findings
}

fn unfilled_fields(tables: &Tables) -> Vec<Found> {
    let mut found = Vec::new();
    for (key, reason) in [
        ("current_gate", Reason::CurrentGateMissing),
        ("next_allowed_action", Reason::NextActionMissing),
    ] {
        if !is_filled(field(&tables.sections.lines, key)) {
            found.push(Found::in_field(Severity::Revise, reason, key, ""));
        }
    }
    found
}

fn in_tables(tables: &Tables, seal: SealStatus) -> Vec<Found> {
    let mut found = Vec::new();
    if seal.is_sealed() {
        found.extend(repeated_type(tables));
    }
    found.extend(inconsistent_statuses(tables));
    let rows = known_rows(tables, seal);
    found.extend(invalid_paths(&rows, seal));
    found.extend(shared_paths(tables, &rows, seal));
    for gate in Gate::ALL {
        if tables.standing(gate) == Standing::Approved {
            found.extend(chain_gap(tables, gate));
        }
    }
    found.extend(declared_rows(
        tables,
        "Missing Evidence",
        Reason::EvidenceMissing,
    ));
    found.extend(declared_rows(tables, "Risks", Reason::RiskDeclared));
    found.extend(context_graph_effect(tables));
    found.extend(scope_doubts(tables));
    found
}

fn repeated_type(tables: &Tables) -> Option<Found> {
    let mut seen = BTreeSet::new();
    for row in &tables.artefacts {
        if !seen.insert(row.raw(0)) {
            return Some(Found::in_row(Severity::Block, Reason::RowDuplicate, &row.0));
        }
    }
    None
}

/// Documents whose gate is approved while their own status says something else.
fn inconsistent_statuses(tables: &Tables) -> Vec<Found> {
    let mut found = Vec::new();
    for gate in Gate::ALL {
        if tables.standing(gate) != Standing::NotDurable {
            continue;
        }
        let Some(row) = tables.artefact(gate.id()) else {
            continue;
        };
        if !tables.path(gate.id()).is_empty() && !tables.status(gate.id()).is_empty() {
            found.push(Found::in_row(
                Severity::Revise,
                Reason::StatusInconsistent,
                &row.0,
            ));
        }
    }
    found
}

/// The row that counts for each type that AGDF knows.
fn known_rows<'a>(tables: &'a Tables, seal: SealStatus) -> Vec<&'a Cells<'a>> {
    let [known_to_all @ .., _] = &KNOWN_TYPES;
    let kinds: &[&str] = if seal.is_sealed() {
        &KNOWN_TYPES
    } else {
        known_to_all
    };
    let mut rows = Vec::new();
    for kind in kinds {
        rows.extend(tables.artefact(kind));
    }
    rows
}

fn invalid_paths(rows: &[&Cells], seal: SealStatus) -> Vec<Found> {
    let mut found = Vec::new();
    for row in rows {
        let reason = match path_in(row.raw(1)) {
            None => Reason::PathFormatInvalid,
            Some(path) if path.is_empty() || is_safe_path(path, seal) => continue,
            Some(_) => Reason::PathInvalid,
        };
        found.push(Found::in_row(Severity::Block, reason, &row.0));
    }
    found
}

/// Rows that name a file which an earlier row has given another role.
fn shared_paths(tables: &Tables, rows: &[&Cells], seal: SealStatus) -> Vec<Found> {
    let mut found = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        let path = path_in(row.raw(1)).unwrap_or_default();
        if path.is_empty() {
            continue;
        }
        for earlier in &rows[..at] {
            if path_in(earlier.raw(1)) == Some(path) && !may_share(tables, earlier, row, seal) {
                found.push(Found::in_row(Severity::Block, Reason::RoleAlias, &row.0));
                break;
            }
        }
    }
    found
}

fn may_share(tables: &Tables, one: &Cells, other: &Cells, seal: SealStatus) -> bool {
    let both_in = |kinds: &[&str]| kinds.contains(&one.raw(0)) && kinds.contains(&other.raw(0));
    if both_in(&["Brownfield Review", "Verified Change", "OR"]) {
        return tables.mode() == "verified_change";
    }
    let name_one_review = both_in(&["CR", "Code Review"])
        || both_in(&["Clean Implementation Review", "Clean Review"]);
    seal.is_sealed() && name_one_review && one.clean(2) == other.clean(2)
}

/// What the Artefact Chain lacks for an approval of `gate`.
pub fn chain_gap(tables: &Tables, gate: Gate) -> Option<Found> {
    let link = match gate {
        Gate::Ur => ["UR", "approved_by", "Approval: UR"],
        Gate::Prd => ["PRD", "derived_from", "UR"],
        Gate::Sd => ["SD", "derived_from", "PRD"],
        Gate::Tp => ["TP", "derived_from", "SD"],
        Gate::Qa => ["QA_REPORT", "tests", "TP"],
        _ => return None,
    };
    let rows = tables.sections.rows("Artefact Chain");
    let row = rows
        .iter()
        .find(|row| [row.raw(0), row.clean(1), row.clean(2)] == link);
    let reason = match row {
        None => Reason::ChainRowMissing,
        Some(row) if is_filled(row.raw(3)) => return None,
        Some(_) => Reason::ChainEvidenceMissing,
    };
    Some(Found::in_row(Severity::Revise, reason, &link))
}

fn severity(word: &str) -> Option<Severity> {
    match word {
        "block" => Some(Severity::Block),
        "revise" => Some(Severity::Revise),
        _ => None,
    }
}

/// The rows of a section that the agent itself has declared to stand in the way.
fn declared_rows(tables: &Tables, section: &str, reason: Reason) -> Vec<Found> {
    let mut found = Vec::new();
    for row in tables.sections.rows(section) {
        if let Some(severity) = severity(row.clean(1)) {
            found.push(Found::in_row(severity, reason.clone(), &row.0));
        }
    }
    found
}

fn context_graph_effect(tables: &Tables) -> Option<Found> {
    let key = "context_graph_gate_effect";
    let effect = clean(field(&tables.sections.lines, key));
    Some(Found::in_field(
        severity(effect)?,
        Reason::ContextGraph,
        key,
        effect,
    ))
}

fn scope_doubts(tables: &Tables) -> Vec<Found> {
    let scope = tables.sections.section("Source And Scope State");
    let mut found = Vec::new();

    let key = "multi_scope_state";
    let state = clean(field(scope, key));
    let severity = match state {
        "blocked" => Some(Severity::Block),
        "ambiguous" => Some(Severity::Revise),
        _ => None,
    };
    if let Some(severity) = severity {
        found.push(Found::in_field(
            severity,
            Reason::ScopeAmbiguous,
            key,
            state,
        ));
    }

    let key = "branch_workspace_scope_effect";
    let effect = clean(field(scope, key));
    if effect == "conflicts" {
        found.push(Found::in_field(
            Severity::Revise,
            Reason::BranchConflict,
            key,
            effect,
        ));
    }
    found
}
