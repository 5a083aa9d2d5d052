//! The two seals of a run that is kept as tables, and the receipts that they cover.

use super::Tables;
use crate::{
    agdf::{
        SealStatus, deviations,
        meta::Header,
        records::{self, Record, Section},
        seal,
        sections::{Sections, is_safe_path, path_in},
    },
    base::{Phrase, files},
    gate::Gate,
    model::Sources,
};
use std::collections::BTreeSet;

/// The record sections of a run. A missing section and an empty one give different approval seals, hence the
/// options.
pub struct Receipts {
    approvals: Option<Vec<Record>>,
    revisions: Option<Vec<Record>>,
    pub bindings: Vec<Record>,
}

impl Receipts {
    pub fn read(sections: &Sections, header: &Header) -> Result<Receipts, Phrase> {
        let approvals = records::read_verified(sections, header, Section::Approvals)?;
        // Nothing is taken from the operations, but a damaged one makes the run invalid.
        records::read(sections, &header.file, Section::Operations)?;
        let revisions = records::read(sections, &header.file, Section::SourceRevisions)?;
        let bindings = records::read(sections, &header.file, Section::Bindings)?;
        Ok(Receipts {
            approvals,
            revisions,
            bindings: bindings.unwrap_or_default(),
        })
    }

    pub fn accepted_deviations(&self) -> bool {
        let mut approvals = self.approvals.iter().flatten();
        let newest = approvals.rfind(|receipt| receipt.text("/binding/gate") == Gate::Qa.id());
        newest.is_some_and(deviations::accepted_by)
    }

    pub fn review_is_reassessed(&self) -> bool {
        records::review_is_reassessed(self.revisions.as_deref().unwrap_or_default())
    }
}

pub fn content_seal(tables: &Tables, header: &Header, sources: &Sources) -> String {
    let mut seen = BTreeSet::new();
    let mut listed = Vec::new();
    for row in &tables.artefacts {
        let path = path_in(row.raw(1)).unwrap_or(row.raw(1));
        if !path.is_empty() && seen.insert(path) {
            listed.push((path, sealed_digest(path, header, sources)));
        }
    }
    seal::content("agdf-run-seal/1", &seal::body(tables.sections), &listed)
}

fn sealed_digest<'a>(path: &str, header: &Header, sources: &'a Sources) -> &'a str {
    if header.file == *path {
        return "self";
    }
    // A cell with stray backticks is sealed as a path of that name, which no file has.
    if sources.get(path).is_none() && is_safe_path(path, SealStatus::Valid) {
        return "missing";
    }
    sources.digest(path)
}

pub fn approval_seal(tables: &Tables, receipts: &Receipts) -> String {
    let mut lines = Vec::new();
    for gate in Gate::ALL {
        let status = match tables.approval_status(gate) {
            "" => "missing",
            status => status,
        };
        let evidence = tables.approval_evidence(gate);
        lines.push(format!("{gate}\t{status}\t{evidence}"));
    }
    let rows = lines.join("\n");
    let approvals = receipts.approvals.as_deref().map(records::joined);
    let revisions = receipts.revisions.as_deref().map(records::joined);
    let sealed = match (approvals, revisions) {
        (None, None) => format!("agdf-approval-seal/1\n{rows}"),
        (Some(approvals), None) => format!("agdf-approval-seal/2\n{rows}\n{approvals}"),
        (approvals, Some(revisions)) => {
            let approvals = approvals.unwrap_or_default();
            format!("agdf-approval-seal/3\n{rows}\n{approvals}\n{revisions}")
        }
    };
    files::digest([sealed])
}
