//! Replays the records of a version-4 run into its approvals, artefacts and evidence.

use crate::{
    agdf::{
        RUNS,
        records::{Record, Section},
        seal::Noted,
    },
    gate::Gate,
    model::Document,
};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct State<'a> {
    pub approvals: BTreeMap<Gate, &'a Record>,
    /// The artefacts, in the order in which they were first registered.
    pub documents: Vec<Document>,
    /// The current evidence binding of each step.
    pub evidence: BTreeMap<&'a str, &'a Record>,
    pub snapshot: Option<&'a str>,
    pub decisions: Vec<&'a Record>,
    /// The newest digest that any record notes for a path.
    pub digests: Noted,
}

/// Evidence bindings by their id.
type Bindings<'a> = BTreeMap<&'a str, &'a Record>;

/// Applies the records in the order of their revisions, or fails with the record that cannot be applied.
pub fn replay<'a>(
    mut records: Vec<&'a Record>,
    evidence: &'a [Record],
) -> Result<State<'a>, &'a Record> {
    let mut bindings = Bindings::new();
    for binding in evidence {
        bindings.insert(&binding.id, binding);
    }
    records.sort_by_key(|record| record.revision());
    let mut state = State::default();
    for record in records {
        state.apply(record, &bindings)?;
    }
    Ok(state)
}

impl<'a> State<'a> {
    fn apply(&mut self, record: &'a Record, bindings: &Bindings<'a>) -> Result<(), &'a Record> {
        match record.section {
            Section::Operations => self.operate(record, bindings)?,
            Section::Approvals => {
                let gate = Gate::parse(record.text("/binding/gate")).ok_or(record)?;
                self.approve(gate, record);
            }
            Section::Bindings => self.bind_artefact(record, bindings),
            Section::SourceRevisions => {
                let source = Gate::parse(record.text("/source_gate")).ok_or(record)?;
                self.go_back_to(source, record);
            }
            Section::Evidence => {}
        }
        Ok(())
    }

    fn approve(&mut self, gate: Gate, receipt: &'a Record) {
        self.approvals.insert(gate, receipt);
        if Gate::DRAFTED.contains(&gate) {
            self.set_status(gate, "approved");
        }
    }

    fn bind_artefact(&mut self, record: &'a Record, bindings: &Bindings<'a>) {
        let kind = match record.text("/destination/type") {
            "QA_REPORT" => "QA",
            kind => kind,
        };
        let path = self.note(record, "/destination");
        self.register(kind, path, record.text("/destination/status"));
        if kind == "QA"
            && let Some(binding) = bindings.get(record.text("/operation/id"))
        {
            self.evidence.insert("QA", binding);
        }
    }

    /// Undoes `source` and all that came after it, except the analyses that `revision` retains.
    fn go_back_to(&mut self, source: Gate, revision: &Record) {
        self.approvals.retain(|&gate, _| gate < source);
        self.documents
            .retain(|document| match Gate::parse(&document.kind) {
                Some(gate) => gate < source,
                None => revision.disposes(&document.kind, "retain"),
            });
        self.evidence.clear();
    }

    fn operate(&mut self, record: &'a Record, bindings: &Bindings<'a>) -> Result<(), &'a Record> {
        match record.text("/kind") {
            "run.create" | "lifecycle_close.record" => {}
            "run.create_from_planned" => {
                let path = format!("{RUNS}/{}/documents/UR.md", record.text("/run_id"));
                self.register("UR", &path, "draft");
                self.snapshot = Some(self.note(record, "/effect/record/snapshot"));
            }
            "step.record" | "ur_draft.replace" => {
                let id = record.text("/effect/record/evidence_binding_id");
                let binding = bindings.get(id).ok_or(record)?;
                self.record_step(binding, record.text("/effect/record/status"));
            }
            "prd_revision.reopen" => {
                self.approvals.remove(&Gate::Prd);
                self.set_status(Gate::Prd, "draft");
            }
            "closeout.record" => self.close_out(record),
            "presentation_decision.record" => self.decisions.push(record),
            _ => return Err(record),
        }
        Ok(())
    }

    fn record_step(&mut self, binding: &'a Record, status: &str) {
        let step = binding.text("/step");
        let path = self.note(binding, "/report");
        self.evidence.insert(step, binding);
        match step {
            "evidence" => {}
            "ur" => self.register("UR", path, "draft"),
            "route" => self.register("Brownfield Review", path, status),
            "review" => self.register("CR", path, status),
            _ => self.register(step, path, status),
        }
    }

    fn close_out(&mut self, record: &'a Record) {
        if record.text("/effect/record/mode") == "verified_change" {
            // The record of the change is also the delivery report.
            let path = self.note(record, "/effect/record/verified_change");
            self.register("Verified Change", path, "executed");
            self.register("OR", path, "done");
        } else {
            let path = self.note(record, "/effect/record/or");
            self.register("OR", path, "done");
        }
    }

    /// Remembers the digest of the `{path, digest}` object at `pointer`, and returns its path.
    fn note(&mut self, record: &'a Record, pointer: &str) -> &'a str {
        let path = record.text(&format!("{pointer}/path"));
        let digest = record.text(&format!("{pointer}/digest"));
        if !digest.is_empty() {
            self.digests.insert(path.into(), digest.into());
        }
        path
    }

    fn register(&mut self, kind: &str, path: &str, status: &str) {
        let document = Document::new(kind, path, status);
        match self.document_mut(kind) {
            Some(known) => *known = document,
            None => self.documents.push(document),
        }
    }

    fn set_status(&mut self, gate: Gate, status: &str) {
        if let Some(document) = self.document_mut(gate.id()) {
            status.clone_into(&mut document.status);
        }
    }

    fn document_mut(&mut self, kind: &str) -> Option<&mut Document> {
        self.documents
            .iter_mut()
            .find(|document| document.kind == kind)
    }
}
