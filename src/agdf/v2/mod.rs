//! Runs kept as Markdown tables: the legacy file, version 2 and version 3.

mod findings;
mod hints;
mod seals;
mod tables;

pub use hints::hints;
pub use tables::{APPROVAL_SECTIONS, Tables};

use super::{
    Declared, SealStatus, deviations,
    meta::{Flaw, Header, Meta},
    seal::{self, Computed, Noted},
    sections::{self, Cells, Sections, path_in},
    state::{Body, Remarks},
    statuses::is_objection,
};
use crate::{
    gate::{Gate, Standing, evaluate},
    model::{Approval, Document, TextDigest},
    reading::Reading,
};
use seals::Receipts;
use std::collections::BTreeMap;
use tables::Recorded;

/// How many digits of a document's digest stand in the evidence of an approval.
pub const EVIDENCE_DIGITS: usize = 16;

pub fn read(
    header: &Header,
    reading: &mut Reading,
    sections: &Sections,
    meta: &Meta,
) -> Result<Body, Flaw> {
    let receipts = Receipts::read(sections, header).map_err(Flaw::in_records)?;
    let mut tables = Tables::of(sections);
    let presumed_seal = meta.seals().err().unwrap_or(SealStatus::Valid);
    let documents = load_documents(&tables, reading, presumed_seal);
    let mut deviations = None;
    if presumed_seal.is_sealed() {
        let (report, status) = (tables.path("QA"), tables.status("QA"));
        deviations = deviations::proposed(report, status, &reading.contents);
        tables.recorded = Recorded {
            review_reassessed: receipts.review_is_reassessed(),
            proposes_deviations: deviations.is_some(),
            accepted_deviations: receipts.accepted_deviations(),
        };
    }
    let facts = tables.facts(header.lifecycle, &reading.contents);

    let mut approvals = BTreeMap::new();
    let mut skipped = Vec::new();
    for (gate, standing) in Gate::ALL.into_iter().zip(facts.gates) {
        match standing {
            Standing::Open => {}
            Standing::Skipped => skipped.push(gate),
            Standing::Approved | Standing::NotDurable => {
                approvals.insert(gate, approval(&tables, gate));
            }
        }
    }

    let sources = &reading.sources;
    let seal = seal::judge(meta, || Computed {
        content: seals::content_seal(&tables, header, sources),
        approval: seals::approval_seal(&tables, &receipts),
    });
    let noted = noted_digests(&receipts, &approvals);
    let broken_seal = seal::finding(seal, &header.file, sources, &noted);
    Ok(Body {
        documents,
        approvals,
        deviations,
        machine: evaluate(&facts),
        seal,
        findings: findings::all(&tables, &header.file, seal, broken_seal),
        remarks: Remarks {
            skipped,
            route: facts.route,
            risks: declared(sections, "Risks"),
            missing_evidence: declared(sections, "Missing Evidence"),
            objections: objections(&tables),
            decisions: Vec::new(),
        },
    })
}

fn load_documents(tables: &Tables, reading: &mut Reading, seal: SealStatus) -> Vec<Document> {
    let mut documents = Vec::new();
    for row in &tables.artefacts {
        let kind = row.raw(0);
        let path = path_in(row.raw(1)).unwrap_or_default();
        sections::load(reading, path, seal);
        // The last row of a type wins, also when it names no file.
        let withdrawn = Gate::parse(kind).is_some() && tables.path(kind).is_empty();
        if !path.is_empty() && !withdrawn {
            documents.push(Document::new(kind, path, row.clean(2)));
        }
    }
    documents
}

fn approval(tables: &Tables, gate: Gate) -> Approval {
    let evidence = tables.approval_evidence(gate);
    let path = tables.path(gate.id());
    let mut documents = Vec::new();
    if let Some(digest) = digest_in(evidence, path) {
        documents.push((path.into(), digest));
    }
    Approval {
        mark: evidence.to_owned(),
        documents,
    }
}

/// Finds the start of a document's digest, which AGDF and gatecard both write into the evidence cell.
fn digest_in(evidence: &str, path: &str) -> Option<TextDigest> {
    let (_, rest) = evidence.split_once(&format!("`{path}` sha256:"))?;
    let digits = rest.get(..EVIDENCE_DIGITS)?;
    if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    Some(format!("sha256:{digits}").into())
}

/// Collects the digests that the run notes. What an approval notes for a file replaces what its binding noted.
fn noted_digests(receipts: &Receipts, approvals: &BTreeMap<Gate, Approval>) -> Noted {
    let mut noted = Noted::new();
    for binding in &receipts.bindings {
        let path = binding.text("/destination/path");
        let digest = binding.text("/destination/digest");
        noted.insert(path.into(), digest.into());
    }
    for approval in approvals.values() {
        noted.extend(approval.documents.iter().cloned());
    }
    noted
}

fn objections(tables: &Tables) -> BTreeMap<Gate, String> {
    let mut objections = BTreeMap::new();
    for gate in Gate::ALL {
        for status in [tables.approval_status(gate), tables.status(gate.id())] {
            if is_objection(status) {
                objections.insert(gate, status.to_owned());
            }
        }
    }
    objections
}

/// Reads a section's table rows without their header, and the bullets or prose that agents write instead.
fn declared(sections: &Sections, name: &str) -> Vec<Declared> {
    let mut entries = Vec::new();
    for line in sections.body(name) {
        let (text, impact, next_step) = if let Some(row) = Cells::parse(line) {
            if row.is_rule() {
                // The row above it was the header.
                entries.pop();
                continue;
            }
            (row.raw(0), row.clean(1), row.raw(2))
        } else if let Some(bullet) = line.strip_prefix("- ") {
            (bullet, "", "")
        } else if line.starts_with(' ')
            && let Some(Declared { text, .. }) = entries.last_mut()
        {
            // An indented line continues the entry above it.
            text.push(' ');
            text.push_str(line.trim());
            continue;
        } else {
            (line.trim(), "", "")
        };
        if !text.is_empty() {
            entries.push(Declared {
                text: text.to_owned(),
                impact: impact.to_owned(),
                next_step: next_step.to_owned(),
            });
        }
    }
    entries
}
