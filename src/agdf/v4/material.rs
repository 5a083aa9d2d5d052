//! The material of a decision, and whether it is still what a record says it was.

use crate::{
    agdf::records::{Record, canonical_json},
    base::files,
    gate::Gate,
    model::{Document, ProjectPath, RunId, Sources, TextDigest},
};
use serde_json::{Value, json};

/// What a decision is about: the first four up to the gate, or all of them at QA and UAT.
const MATERIAL: [&str; 10] = [
    "UR",
    "PRD",
    "SD",
    "TP",
    "Brownfield Analysis",
    "CD+Tests",
    "TP Review",
    "Clean Implementation Review",
    "CR",
    "QA",
];
/// The reviews, which may be corrected after QA or UAT without undoing the approval.
const REVIEWS: [&str; 3] = ["TP Review", "Clean Implementation Review", "CR"];

/// The run's documents as they are now, which its records are held to.
pub struct Registered<'a> {
    pub id: &'a RunId,
    pub documents: &'a [Document],
    pub sources: &'a Sources,
}

impl Registered<'_> {
    fn document(&self, kind: &str) -> Option<&Document> {
        self.documents
            .iter()
            .rfind(|document| document.kind == kind)
    }

    pub fn path(&self, kind: &str) -> &str {
        self.document(kind).map_or("", |document| &document.path)
    }

    pub fn status(&self, kind: &str) -> &str {
        self.document(kind).map_or("", |document| &document.status)
    }

    /// Returns the material of a gate, in the form in which a receipt lists it.
    fn material(&self, gate: Gate) -> Vec<Value> {
        let kinds = if Gate::DRAFTED.contains(&gate) {
            &MATERIAL[..=gate as usize]
        } else {
            &MATERIAL
        };
        let mut material = Vec::new();
        for kind in kinds {
            if let Some(document) = self.document(kind)
                && !document.path.is_empty()
            {
                let digest = self.sources.digest(&document.path);
                material.push(json!({"type": kind, "path": document.path, "digest": digest}));
            }
        }
        material
    }

    pub fn material_version(&self, gate: Gate) -> String {
        let material = json!({"run_id": self.id, "gate": gate, "sources": self.material(gate)});
        files::digest(["agdf-decision-material/1\0", &canonical_json(material)])
    }

    /// Whether the approval in `receipt` was given for other material than the run has now.
    pub fn material_changed(&self, gate: Gate, receipt: &Record) -> bool {
        if receipt.text("/effect/material_version") == self.material_version(gate) {
            return false;
        }
        if gate < Gate::Qa {
            return true;
        }
        let approved = receipt.list("/effect/material_sources");
        without_reviews(approved) != without_reviews(&self.material(gate))
    }

    /// Whether the report of an evidence binding, and all that it was made from, are unchanged.
    pub fn is_current(&self, binding: &Record) -> bool {
        let report = binding.text("/report/path");
        if self.sources.digest(report) != binding.text("/report/digest") {
            return false;
        }
        let sources = binding.list("/sources");
        sources.iter().all(|source| self.is_unchanged(source))
    }

    fn is_unchanged(&self, source: &Value) -> bool {
        let Some(now) = self.document(text(source, "type")) else {
            return text(source, "path").is_empty();
        };
        source["path"] == *now.path
            && source["status"] == *now.status
            && source["digest"] == self.sources.digest(&now.path)
    }
}

/// Lists the documents whose change would undo the approval in `receipt`.
pub fn approved_documents(receipt: &Record) -> Vec<(ProjectPath, TextDigest)> {
    let mut documents = Vec::new();
    for source in without_reviews(receipt.list("/effect/material_sources")) {
        documents.push((text(source, "path").into(), text(source, "digest").into()));
    }
    documents
}

fn without_reviews(material: &[Value]) -> Vec<&Value> {
    material
        .iter()
        .filter(|source| !REVIEWS.contains(&text(source, "type")))
        .collect()
}

fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap_or_default()
}
