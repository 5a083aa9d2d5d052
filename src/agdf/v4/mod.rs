//! Runs kept as event records: version 4. The result is an approximation that AGDF's `gate-check`
//! has the last word on.

mod material;
mod replay;
mod verdict;

use super::{
    EVIDENCE, RecordedDecision, SealStatus, deviations,
    meta::{Flaw, Header, Meta},
    records::{self, Record, Section, read_verified},
    seal::{self, Computed},
    sections::{self, Sections, field},
    state::{Body, Remarks},
};
use crate::{
    base::{Phrase, files, say},
    gate::{Gate, Reason},
    model::{Approval, Document, Finding, Sources},
    reading::Reading,
};
use material::Registered;
use replay::{State, replay};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};
use verdict::Grounds;

const MODES: [&str; 6] = [
    "undecided",
    "quick_task",
    "verified_change",
    "structured_slice",
    "structured_delivery",
    "block",
];
/// The fields and sections that only the versions with tables may have.
const OLD_FIELDS: [&str; 3] = ["current_gate", "next_allowed_action", "decision"];
const OLD_SECTIONS: [&str; 6] = [
    "Current Control State",
    "Approvals",
    "Gate Checklist",
    "Artefacts",
    "Artefact Chain",
    "Evidence",
];

pub fn read(
    header: &Header,
    reading: &mut Reading,
    sections: &Sections,
    meta: &Meta,
) -> Result<Body, Flaw> {
    let mode = mode(header, sections, meta)?;
    if let Some(part) = old_part(sections, meta) {
        return Err(say!("run-old-part", path = &header.file, part = part).into());
    }
    let records = Records::read(sections, header).map_err(Flaw::in_records)?;
    let state = replay(records.events(), &records.evidence)
        .map_err(|record| record.damaged(&header.file))?;
    let sealed_paths = sealed_paths(&state);
    let documents = load_documents(&state, &sealed_paths, reading);

    let sources = &reading.sources;
    let registered = Registered {
        id: &header.id,
        documents: &documents,
        sources,
    };
    let decisions = decisions(&state, &registered);
    let report = registered.path("QA");
    let deviations = deviations::proposed(report, registered.status("QA"), &reading.contents);
    let grounds = Grounds {
        lifecycle: header.lifecycle,
        mode,
        registered: &registered,
        state: &state,
        evidence: &records.evidence,
        review_reassessed: records::review_is_reassessed(&records.revisions),
        proposes_deviations: deviations.is_some(),
        decisions: &decisions,
    };
    let (machine, route) = (grounds.verdict(), grounds.route());

    let mut seal = seal::judge(meta, || {
        compute_seals(sections, &records, &sealed_paths, sources)
    });
    let finding = if let Some(archive) = records.lost_archive(reading.root()) {
        seal = SealStatus::Invalid;
        Some(invalid_seal(archive))
    } else if seal == SealStatus::Unsealed {
        // Version 4 has no unsealed runs.
        Some(invalid_seal(&header.file))
    } else {
        seal::finding(seal, &header.file, sources, &state.digests)
    };
    Ok(Body {
        approvals: approvals(&state),
        documents,
        deviations,
        machine,
        seal,
        findings: finding.into_iter().collect(),
        remarks: Remarks {
            route,
            decisions,
            ..Remarks::default()
        },
    })
}

/// Returns the way of delivery, which counts once its reason and evidence are stated.
fn mode<'a>(header: &Header, sections: &Sections, meta: &Meta<'a>) -> Result<&'a str, Phrase> {
    let mode = meta.require(&header.file, "mode", &MODES.join(" | "), |mode| {
        MODES.contains(&mode).then_some(mode)
    })?;
    let scope = sections.body("Mode/Slice Decision");
    if field(scope, "scope_reason").is_empty() || field(scope, "evidence").is_empty() {
        return Ok("undecided");
    }
    Ok(mode)
}

fn old_part(sections: &Sections, meta: &Meta) -> Option<&'static str> {
    let field = OLD_FIELDS.into_iter().find(|key| meta.get(key).is_some());
    let section = OLD_SECTIONS
        .into_iter()
        .find(|name| sections.span(name).is_some());
    field.or(section)
}

struct Records {
    operations: Vec<Record>,
    /// The approval receipts. A missing section and an empty one give different approval seals.
    approvals: Option<Vec<Record>>,
    bindings: Vec<Record>,
    revisions: Vec<Record>,
    evidence: Vec<Record>,
}

impl Records {
    fn read(sections: &Sections, header: &Header) -> Result<Records, Phrase> {
        let read = |section| read_verified(sections, header, section);
        Ok(Records {
            operations: read(Section::Operations)?.unwrap_or_default(),
            approvals: read(Section::Approvals)?,
            bindings: read(Section::Bindings)?.unwrap_or_default(),
            revisions: read(Section::SourceRevisions)?.unwrap_or_default(),
            evidence: read(Section::Evidence)?.unwrap_or_default(),
        })
    }

    /// Lists the records that change the run. Evidence bindings are only referred to by these.
    fn events(&self) -> Vec<&Record> {
        let mut events = Vec::new();
        events.extend(&self.operations);
        events.extend(self.approvals.iter().flatten());
        events.extend(&self.bindings);
        events.extend(&self.revisions);
        events
    }

    /// Returns the first archive that a source revision names and that is not on the disk.
    fn lost_archive(&self, root: &Path) -> Option<&str> {
        for revision in &self.revisions {
            let path = revision.text("/archive/path");
            if !path.is_empty() && !root.join(path).exists() {
                return Some(path);
            }
        }
        None
    }
}

fn sealed_paths<'a>(state: &'a State) -> BTreeSet<&'a str> {
    let mut paths: BTreeSet<&str> = state.snapshot.into_iter().collect();
    for document in &state.documents {
        paths.insert(&document.path);
    }
    for binding in state.evidence.values() {
        paths.insert(binding.text("/report/path"));
    }
    paths.remove("");
    paths
}

/// Loads the artefacts, and after them every other sealed file as evidence.
fn load_documents(
    state: &State,
    sealed_paths: &BTreeSet<&str>,
    reading: &mut Reading,
) -> Vec<Document> {
    let mut documents = state.documents.clone();
    for &path in sealed_paths {
        sections::load(reading, path, SealStatus::Valid);
        let is_artefact = state.documents.iter().any(|document| document.path == path);
        if !is_artefact {
            documents.push(Document::new(EVIDENCE, path, ""));
        }
    }
    documents
}

fn approvals(state: &State) -> BTreeMap<Gate, Approval> {
    let mut approvals = BTreeMap::new();
    for (&gate, receipt) in &state.approvals {
        let approval = Approval {
            mark: receipt.id.clone(),
            documents: material::approved_documents(receipt),
        };
        approvals.insert(gate, approval);
    }
    approvals
}

fn decisions(state: &State, registered: &Registered) -> Vec<RecordedDecision> {
    let mut decisions = Vec::new();
    for record in &state.decisions {
        let Some(gate) = Gate::parse(record.text("/effect/record/gate")) else {
            continue;
        };
        let decided_version = record.text("/effect/record/material_version");
        decisions.push(RecordedDecision {
            gate,
            declined: record.text("/effect/record/action") == "reject",
            comment: record.text("/effect/record/comment").to_owned(),
            current: decided_version == registered.material_version(gate),
        });
    }
    decisions
}

fn compute_seals(
    sections: &Sections,
    records: &Records,
    sealed_paths: &BTreeSet<&str>,
    sources: &Sources,
) -> Computed {
    let body = format!("{}\n", seal::body(sections).replace('\r', "\n").trim_end());
    let mut listed = Vec::new();
    for &path in sealed_paths {
        listed.push((path, sources.digest(path)));
    }
    let approvals = records.approvals.as_deref().map(records::joined);
    let approvals = approvals.unwrap_or_default();
    let revisions = records::joined(&records.revisions);
    Computed {
        content: seal::content("agdf-run-seal/2", &body, &listed),
        approval: files::digest(["agdf-approval-seal/4\n", &approvals, "\n", &revisions]),
    }
}

fn invalid_seal(path: &str) -> Finding {
    Finding::block(Reason::SealInvalid, say!("in-file", path = path))
}
