//! Replays the records of a version-4 run into its approvals, artefacts and evidence.

use super::{
    records::{Record, Section},
    seal::Noted,
};
use crate::{gate::Gate, model::Document};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct State<'a> {
    pub approvals: BTreeMap<Gate, &'a Record>,
    /// In the order in which they were first registered.
    pub documents: Vec<Document>,
    /// The current evidence binding of each step.
    pub evidence: BTreeMap<&'a str, &'a Record>,
    pub snapshot: Option<&'a str>,
    pub decisions: Vec<&'a Record>,
    /// The newest digest that any record notes for a path.
    pub digests: Noted,
}

/// Fails with the record that cannot be applied.
pub fn replay<'a>(
    mut records: Vec<&'a Record>,
    evidence: &'a [Record],
) -> Result<State<'a>, &'a Record> {
    let evidence = evidence
        .iter()
        .map(|binding| (binding.id.as_str(), binding))
        .collect();
    records.sort_by_key(|record| record.revision());
    let mut state = State::default();
    for record in records {
        state.apply(record, &evidence).ok_or(record)?;
    }
    Ok(state)
}

impl<'a> State<'a> {
    fn apply(&mut self, record: &'a Record, evidence: &BTreeMap<&str, &'a Record>) -> Option<()> {
        match record.section {
            Section::Operations => return self.operate(record, evidence),
            Section::Approvals => {
                let gate = Gate::parse(record.text("/binding/gate"))?;
                self.approvals.insert(gate, record);
                if Gate::DRAFTED.contains(&gate) {
                    self.set_status(gate, "approved");
                }
            }
            Section::Bindings => {
                let kind = Some(record.text("/destination/type"))
                    .filter(|&kind| kind != "QA_REPORT")
                    .unwrap_or("QA");
                let path = self.note(record, "/destination");
                self.register(kind, path, record.text("/destination/status"));
                if let Some(binding) = evidence
                    .get(record.text("/operation/id"))
                    .filter(|_| kind == "QA")
                {
                    self.evidence.insert("QA", binding);
                }
            }
            Section::SourceRevisions => {
                let source = Gate::parse(record.text("/source_gate"))?;
                let retained = |kind: &str| {
                    record.list("/analyses").iter().any(|analysis| {
                        analysis["type"] == kind && analysis["disposition"] == "retain"
                    })
                };
                self.approvals.retain(|&gate, _| gate < source);
                self.documents.retain(|document| {
                    Gate::parse(&document.kind)
                        .map_or_else(|| retained(&document.kind), |gate| gate < source)
                });
                self.evidence.clear();
            }
            Section::Evidence => {}
        }
        Some(())
    }

    fn operate(&mut self, record: &'a Record, evidence: &BTreeMap<&str, &'a Record>) -> Option<()> {
        match record.text("/kind") {
            "run.create" | "lifecycle_close.record" => {}
            "run.create_from_planned" => {
                self.register(
                    "UR",
                    &format!("{}/{}/documents/UR.md", super::RUNS, record.text("/run_id")),
                    "draft",
                );
                self.snapshot = Some(self.note(record, "/effect/record/snapshot"));
            }
            "step.record" | "ur_draft.replace" => {
                let binding = *evidence.get(record.text("/effect/record/evidence_binding_id"))?;
                let (step, path, status) = (
                    binding.text("/step"),
                    self.note(binding, "/report"),
                    record.text("/effect/record/status"),
                );
                self.evidence.insert(step, binding);
                match step {
                    "evidence" => {}
                    "ur" => self.register("UR", path, "draft"),
                    "route" => self.register("Brownfield Review", path, status),
                    "review" => self.register("CR", path, status),
                    _ => self.register(step, path, status),
                }
            }
            "prd_revision.reopen" => {
                self.approvals.remove(&Gate::Prd);
                self.set_status(Gate::Prd, "draft");
            }
            "closeout.record" if record.text("/effect/record/mode") == "verified_change" => {
                let path = self.note(record, "/effect/record/verified_change");
                self.register("Verified Change", path, "executed");
                self.register("OR", path, "done");
            }
            "closeout.record" => {
                let path = self.note(record, "/effect/record/or");
                self.register("OR", path, "done");
            }
            "presentation_decision.record" => self.decisions.push(record),
            _ => return None,
        }
        Some(())
    }

    /// The path of the `{path, digest}` object at `pointer`, whose digest is remembered.
    fn note(&mut self, record: &'a Record, pointer: &str) -> &'a str {
        let (path, digest) = (
            record.text(&format!("{pointer}/path")),
            record.text(&format!("{pointer}/digest")),
        );
        if !digest.is_empty() {
            self.digests.insert(path.into(), digest.into());
        }
        path
    }

    fn register(&mut self, kind: &str, path: &str, status: &str) {
        let document = Document::new(kind, path, status);
        match self.documents.iter_mut().find(|known| known.kind == kind) {
            Some(known) => *known = document,
            None => self.documents.push(document),
        }
    }

    fn set_status(&mut self, gate: Gate, status: &str) {
        if let Some(document) = self
            .documents
            .iter_mut()
            .find(|document| document.kind == gate.id())
        {
            status.clone_into(&mut document.status);
        }
    }
}
