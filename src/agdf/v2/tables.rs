//! The tables that decide the gate, and the facts that they state.

use crate::{
    agdf::{
        sections::{Cells, Sections, clean, field, is_filled, path_in},
        statuses::{WORK, is_done, qa_objection},
    },
    gate::{ChangeRecord, Facts, Gate, Reason, Route, Standing},
    model::Lifecycle,
    reading::Contents,
};

pub const APPROVAL_SECTIONS: [&str; 2] = ["Approvals", "Gate Checklist"];

pub struct Tables<'a> {
    pub sections: &'a Sections<'a>,
    /// The approval rows: gate, status, evidence.
    pub approvals: Vec<Cells<'a>>,
    /// The artefact rows: type, path, status.
    pub artefacts: Vec<Cells<'a>>,
    pub recorded: Recorded,
}

/// What a sealed run's receipts and QA report add to its tables. An unsealed run has none of it.
#[derive(Default)]
pub struct Recorded {
    pub review_reassessed: bool,
    pub proposes_deviations: bool,
    /// The newest approval of QA has accepted deviations.
    pub accepted_deviations: bool,
}

impl<'a> Tables<'a> {
    pub fn of(sections: &'a Sections<'a>) -> Tables<'a> {
        let mut approvals = Vec::new();
        for name in APPROVAL_SECTIONS {
            approvals.extend(sections.rows(name));
        }
        let mut artefacts = sections.rows("Artefacts");
        artefacts.retain(|row| !row.clean(1).eq_ignore_ascii_case("path"));
        Tables {
            sections,
            approvals,
            artefacts,
            recorded: Recorded::default(),
        }
    }

    /// Returns the approval row of a gate. The last one wins.
    fn approval(&self, gate: Gate) -> Option<&Cells<'a>> {
        self.approvals.iter().rfind(|row| row.raw(0) == gate.id())
    }

    pub fn approval_status(&self, gate: Gate) -> &'a str {
        self.approval(gate).map_or("", |row| row.clean(1))
    }

    pub fn approval_evidence(&self, gate: Gate) -> &'a str {
        self.approval(gate).map_or("", |row| row.raw(2))
    }

    /// Returns the artefact row of a type. The last one wins.
    pub fn artefact(&self, kind: &str) -> Option<&Cells<'a>> {
        self.artefacts.iter().rfind(|row| row.raw(0) == kind)
    }

    pub fn path(&self, kind: &str) -> &'a str {
        let cell = self.artefact(kind).map_or("", |row| row.raw(1));
        path_in(cell).unwrap_or_default()
    }

    pub fn status(&self, kind: &str) -> &'a str {
        self.artefact(kind).map_or("", |row| row.clean(2))
    }

    pub fn standing(&self, gate: Gate) -> Standing {
        match self.approval_status(gate) {
            "not_applicable" => return Standing::Skipped,
            "approved" => {}
            "pass" | "passed" if gate == Gate::Qa => {}
            _ => return Standing::Open,
        }
        if self.is_durable(gate) {
            Standing::Approved
        } else {
            Standing::NotDurable
        }
    }

    /// Whether the gate's document is registered with the status that an approval calls for.
    fn is_durable(&self, gate: Gate) -> bool {
        let has_path = !self.path(gate.id()).is_empty();
        let status = self.status(gate.id());
        match gate {
            // Acceptance has no document.
            Gate::Uat => true,
            Gate::Qa if status == "revise" => has_path && self.recorded.accepted_deviations,
            Gate::Qa => has_path && matches!(status, "pass" | "passed"),
            _ => has_path && status == "approved",
        }
    }

    /// Returns the way of delivery, which counts once its reason and evidence are stated.
    pub fn mode(&self) -> &'a str {
        let mut section = self.sections.section("Mode/Slice Decision");
        if section.is_empty() {
            section = self.sections.section("Mode / Slice Decision");
        }
        for key in ["decision", "scope_reason", "evidence"] {
            if !is_filled(field(section, key)) {
                return "undecided";
            }
        }
        clean(field(section, "decision"))
    }

    pub fn facts(&self, lifecycle: Option<Lifecycle>, contents: &Contents) -> Facts {
        let mut done = Vec::new();
        for step in WORK {
            if is_done(step, self.status(step.id())) {
                done.push(step);
            }
        }
        let closed_out = lifecycle == Some(Lifecycle::Completed)
            && clean(field(&self.sections.lines, "current_gate")) == "OR"
            && self.status("OR") == "done";
        Facts {
            gates: Gate::ALL.map(|gate| self.standing(gate)),
            done,
            route: Route::parse(self.mode(), || self.change_record(contents)),
            review_reassessed: self.recorded.review_reassessed,
            closed_out,
            qa_objection: self.unaccepted_objection(),
            qa_reviews_pending: false,
        }
    }

    /// Returns the QA report's objection, unless an approval of QA may accept it.
    fn unaccepted_objection(&self) -> Option<Reason> {
        let is_decided = match self.standing(Gate::Qa) {
            Standing::Open => self.recorded.proposes_deviations,
            Standing::Approved => true,
            Standing::Skipped | Standing::NotDurable => false,
        };
        if is_decided {
            return None;
        }
        qa_objection(self.status("QA"))
    }

    /// Reads the status that the Verified Change document itself states.
    fn change_record(&self, contents: &Contents) -> ChangeRecord {
        let path = self.path("Verified Change");
        let text = contents.text(path).unwrap_or_default();
        let record = Sections::new(&text);
        ChangeRecord::parse(clean(field(&record.lines, "status")))
    }
}
