//! What AGDF's doctor finds in the tables of a run, in the order in which it reports it.

use super::Tables;
use crate::{
    agdf::{
        SealStatus,
        sections::{Cells, clean, field, is_filled, is_safe_path, path_in, row},
    },
    base::{say, text::excerpt},
    gate::{Gate, Reason, Standing},
    model::{Finding, ProjectPath, Severity},
};
use std::collections::BTreeSet;

/// The artefact types that AGDF knows, the gates first. The last type is known only to the releases that seal runs.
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

pub fn all(
    tables: &Tables,
    file: &ProjectPath,
    seal: SealStatus,
    broken_seal: Option<Finding>,
) -> Vec<Finding> {
    let mut doctor = Doctor {
        tables,
        file,
        seal,
        findings: Vec::new(),
    };
    doctor.check_required_field("current_gate", Reason::CurrentGateMissing);
    doctor.check_required_field("next_allowed_action", Reason::NextActionMissing);
    doctor.findings.extend(broken_seal);
    if seal.is_sealed() {
        doctor.check_repeated_types();
    }
    doctor.check_statuses();
    let rows = known_rows(tables, seal);
    doctor.check_paths(&rows);
    doctor.check_shared_paths(&rows);
    doctor.check_chain();
    doctor.check_declared("Missing Evidence", Reason::EvidenceMissing);
    doctor.check_declared("Risks", Reason::RiskDeclared);
    doctor.check_context_graph();
    doctor.check_scope();
    doctor.findings
}

/// Collects the findings of one run file.
struct Doctor<'a> {
    tables: &'a Tables<'a>,
    file: &'a ProjectPath,
    seal: SealStatus,
    findings: Vec<Finding>,
}

impl Doctor<'_> {
    fn report(&mut self, severity: Severity, reason: Reason, line: &str) {
        let detail = say!("in-row", path = self.file, row = excerpt(line, 120));
        self.findings.push(Finding {
            severity,
            reason,
            detail,
        });
    }

    fn report_row(&mut self, severity: Severity, reason: Reason, cells: &[&str]) {
        self.report(severity, reason, &row(&cells[..cells.len().min(3)]));
    }

    fn report_field(&mut self, severity: Severity, reason: Reason, key: &str, value: &str) {
        self.report(severity, reason, format!("- {key}: {value}").trim_end());
    }

    fn check_required_field(&mut self, key: &str, reason: Reason) {
        if !is_filled(field(&self.tables.sections.lines, key)) {
            self.report_field(Severity::Revise, reason, key, "");
        }
    }

    fn check_repeated_types(&mut self) {
        let mut seen = BTreeSet::new();
        for row in &self.tables.artefacts {
            if !seen.insert(row.raw(0)) {
                self.report_row(Severity::Block, Reason::RowDuplicate, &row.0);
                return;
            }
        }
    }

    /// Reports the documents whose gate is approved while their own status says something else.
    fn check_statuses(&mut self) {
        for gate in Gate::ALL {
            if self.tables.standing(gate) == Standing::NotDurable
                && let Some(row) = self.tables.artefact(gate.id())
                && !self.tables.path(gate.id()).is_empty()
                && !self.tables.status(gate.id()).is_empty()
            {
                self.report_row(Severity::Revise, Reason::StatusInconsistent, &row.0);
            }
        }
    }

    fn check_paths(&mut self, rows: &[&Cells]) {
        for row in rows {
            let reason = match path_in(row.raw(1)) {
                None => Reason::PathFormatInvalid,
                Some(path) if path.is_empty() || is_safe_path(path, self.seal) => continue,
                Some(_) => Reason::PathInvalid,
            };
            self.report_row(Severity::Block, reason, &row.0);
        }
    }

    /// Reports the rows that name a file which an earlier row has given another role.
    fn check_shared_paths(&mut self, rows: &[&Cells]) {
        for (at, row) in rows.iter().enumerate() {
            let path = path_in(row.raw(1)).unwrap_or_default();
            if path.is_empty() {
                continue;
            }
            for earlier in &rows[..at] {
                if path_in(earlier.raw(1)) == Some(path)
                    && !may_share(self.tables, earlier, row, self.seal)
                {
                    self.report_row(Severity::Block, Reason::RoleAlias, &row.0);
                    break;
                }
            }
        }
    }

    fn check_chain(&mut self) {
        for gate in Gate::ALL {
            if self.tables.standing(gate) == Standing::Approved
                && let Some((reason, link)) = chain_gap(self.tables, gate)
            {
                self.report_row(Severity::Revise, reason, &link);
            }
        }
    }

    /// Reports the rows of a section that the agent itself has declared to stand in the way.
    fn check_declared(&mut self, section: &str, reason: Reason) {
        for row in self.tables.sections.rows(section) {
            if let Some(severity) = severity(row.clean(1)) {
                self.report_row(severity, reason.clone(), &row.0);
            }
        }
    }

    fn check_context_graph(&mut self) {
        let key = "context_graph_gate_effect";
        let effect = clean(field(&self.tables.sections.lines, key));
        if let Some(severity) = severity(effect) {
            self.report_field(severity, Reason::ContextGraph, key, effect);
        }
    }

    fn check_scope(&mut self) {
        let scope = self.tables.sections.section("Source And Scope State");
        let key = "multi_scope_state";
        let state = clean(field(scope, key));
        match state {
            "blocked" => self.report_field(Severity::Block, Reason::ScopeAmbiguous, key, state),
            "ambiguous" => self.report_field(Severity::Revise, Reason::ScopeAmbiguous, key, state),
            _ => {}
        }

        let key = "branch_workspace_scope_effect";
        let effect = clean(field(scope, key));
        if effect == "conflicts" {
            self.report_field(Severity::Revise, Reason::BranchConflict, key, effect);
        }
    }
}

/// Returns the row that counts for each type that AGDF knows.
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

fn may_share(tables: &Tables, one: &Cells, other: &Cells, seal: SealStatus) -> bool {
    let both_in = |kinds: &[&str]| kinds.contains(&one.raw(0)) && kinds.contains(&other.raw(0));
    if both_in(&["Brownfield Review", "Verified Change", "OR"]) {
        return tables.mode() == "verified_change";
    }
    let name_one_review = both_in(&["CR", "Code Review"])
        || both_in(&["Clean Implementation Review", "Clean Review"]);
    seal.is_sealed() && name_one_review && one.clean(2) == other.clean(2)
}

/// Returns the row that the Artefact Chain lacks for an approval of `gate`, with what is wrong with it.
pub fn chain_gap(tables: &Tables, gate: Gate) -> Option<(Reason, [&'static str; 3])> {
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
    match row {
        None => Some((Reason::ChainRowMissing, link)),
        Some(row) if is_filled(row.raw(3)) => None,
        Some(_) => Some((Reason::ChainEvidenceMissing, link)),
    }
}

fn severity(word: &str) -> Option<Severity> {
    match word {
        "block" => Some(Severity::Block),
        "revise" => Some(Severity::Revise),
        _ => None,
    }
}
