//! Runs kept as Markdown tables: the legacy file, version 2 and version 3.

use super::{
    Declared, SealStatus, findings,
    meta::{Flaw, Header, Meta},
    records::{self, Record, Section},
    seal,
    sections::{self, Cells, Sections, clean, field, is_filled, path_in},
    state::{Body, Remarks},
};
use crate::{
    base::{Phrase, files},
    gate::{ChangeRecord, Facts, Gate, Reason, Route, Standing, Step, evaluate},
    model::{Approval, Document, Lifecycle, Sources},
    reading::{Contents, Reading},
};
use std::collections::{BTreeMap, BTreeSet};

pub const APPROVAL_SECTIONS: [&str; 2] = ["Approvals", "Gate Checklist"];

/// The tables that decide the gate.
pub struct Tables<'a> {
    pub sections: &'a Sections<'a>,
    pub approvals: Vec<Cells<'a>>,
    pub artefacts: Vec<Cells<'a>>,
}

impl<'a> Tables<'a> {
    pub fn of(sections: &'a Sections<'a>) -> Tables<'a> {
        let mut artefacts = sections.rows("Artefacts");
        artefacts.retain(|row| !row.clean(1).eq_ignore_ascii_case("path"));
        Tables {
            sections,
            approvals: APPROVAL_SECTIONS
                .iter()
                .flat_map(|name| sections.rows(name))
                .collect(),
            artefacts,
        }
    }

    pub fn approval(&self, gate: Gate) -> Option<&Cells<'a>> {
        self.approvals.iter().rfind(|row| row.raw(0) == gate.id())
    }

    pub fn artefact(&self, kind: &str) -> Option<&Cells<'a>> {
        self.artefacts.iter().rfind(|row| row.raw(0) == kind)
    }

    pub fn path(&self, kind: &str) -> &'a str {
        self.artefact(kind)
            .and_then(|row| path_in(row.raw(1)))
            .unwrap_or_default()
    }

    pub fn status(&self, kind: &str) -> &'a str {
        self.artefact(kind).map_or("", |row| row.clean(2))
    }

    pub fn standing(&self, gate: Gate) -> Standing {
        let passes = |status| gate == Gate::Qa && matches!(status, "pass" | "passed");
        let status = self.status(gate.id());
        let durable = !self.path(gate.id()).is_empty()
            && if gate == Gate::Qa {
                passes(status)
            } else {
                status == "approved"
            };
        match self.approval(gate).map_or("", |row| row.clean(1)) {
            "not_applicable" => Standing::Skipped,
            word if word != "approved" && !passes(word) => Standing::Open,
            _ if durable || gate == Gate::Uat => Standing::Approved,
            _ => Standing::NotDurable,
        }
    }

    pub fn mode(&self) -> &'a str {
        let section = ["Mode/Slice Decision", "Mode / Slice Decision"]
            .map(|name| self.sections.section(name));
        let section = section
            .into_iter()
            .find(|lines| !lines.is_empty())
            .unwrap_or_default();
        let decided = ["decision", "scope_reason", "evidence"]
            .iter()
            .all(|key| is_filled(field(section, key)));
        if decided {
            clean(field(section, "decision"))
        } else {
            "undecided"
        }
    }

    pub fn facts(&self, lifecycle: Option<Lifecycle>, contents: &Contents) -> Facts {
        let record = || {
            let text = contents
                .text(self.path("Verified Change"))
                .unwrap_or_default();
            ChangeRecord::parse(clean(field(&Sections::new(&text).lines, "status")))
        };
        Facts {
            gates: Gate::ALL.map(|gate| self.standing(gate)),
            done: WORK
                .into_iter()
                .filter(|&step| is_done(step, self.status(step.id())))
                .collect(),
            route: Route::parse(self.mode(), record),
            closed_out: lifecycle == Some(Lifecycle::Completed)
                && clean(field(&self.sections.lines, "current_gate")) == "OR"
                && self.status("OR") == "done",
            qa_objection: qa_objection(self.status("QA")),
            qa_reviews_pending: false,
        }
    }
}

/// The steps that count as done by the status of their artefact.
pub const WORK: [Step; 4] = [
    Step::BrownfieldReview,
    Step::BrownfieldAnalysis,
    Step::Implementation,
    Step::CodeReview,
];

pub fn is_done(step: Step, status: &str) -> bool {
    status == "done"
        || (status == "not_applicable"
            && matches!(step, Step::BrownfieldReview | Step::BrownfieldAnalysis))
}

pub fn qa_objection(status: &str) -> Option<Reason> {
    match status {
        "revise" => Some(Reason::QaRevise),
        "block" => Some(Reason::QaBlocked),
        _ => None,
    }
}

pub fn read(
    header: &Header,
    reading: &mut Reading,
    sections: &Sections,
    meta: &Meta,
) -> Result<Body, Flaw> {
    let receipts = Receipts::read(sections, header).map_err(Flaw::in_records)?;
    let tables = Tables::of(sections);
    let documents = documents(
        &tables,
        reading,
        meta.seals().err().unwrap_or(SealStatus::Valid),
    );
    let facts = tables.facts(header.lifecycle, &reading.contents);
    let (mut approvals, mut skipped) = (BTreeMap::new(), Vec::new());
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
    let seal = seal::judge(meta, || {
        (
            content_seal(&tables, header, sources),
            approval_seal(&tables, &receipts),
        )
    });
    let mut noted = seal::Noted::new();
    for record in &receipts.bindings {
        noted.insert(
            record.text("/destination/path").into(),
            record.text("/destination/digest").into(),
        );
    }
    for approval in approvals.values() {
        noted.extend(approval.documents.iter().cloned());
    }
    let broken_seal = seal::finding(seal, &header.file, sources, &noted);
    Ok(Body {
        documents,
        approvals,
        machine: evaluate(&facts),
        seal,
        findings: findings::all(&tables, &header.file, seal, broken_seal),
        remarks: Remarks {
            skipped,
            risks: declared(sections, "Risks"),
            missing_evidence: declared(sections, "Missing Evidence"),
            decisions: Vec::new(),
        },
    })
}

fn documents(tables: &Tables, reading: &mut Reading, seal: SealStatus) -> Vec<Document> {
    let mut documents = Vec::new();
    for row in &tables.artefacts {
        let (kind, path) = (row.raw(0), path_in(row.raw(1)).unwrap_or_default());
        sections::load(reading, path, seal);
        // The last row of a type wins, also when it names no file.
        let withdrawn = Gate::parse(kind).is_some() && tables.path(kind).is_empty();
        if !path.is_empty() && !withdrawn {
            documents.push(Document::new(kind, path, row.clean(2)));
        }
    }
    documents
}

struct Receipts {
    approvals: Option<Vec<Record>>,
    revisions: Option<Vec<Record>>,
    bindings: Vec<Record>,
}

impl Receipts {
    fn read(sections: &Sections, run: &Header) -> Result<Receipts, Phrase> {
        let section = |section| records::read(sections, &run.file, section);
        let approvals = section(Section::Approvals)?;
        records::verify(approvals.as_deref().unwrap_or_default(), run)?;
        section(Section::Operations)?;
        Ok(Receipts {
            approvals,
            revisions: section(Section::SourceRevisions)?,
            bindings: section(Section::Bindings)?.unwrap_or_default(),
        })
    }
}

/// AGDF and gatecard both write the document's path and the start of its digest into the evidence cell.
fn approval(tables: &Tables, gate: Gate) -> Approval {
    let (evidence, path) = (
        tables.approval(gate).map_or("", |row| row.raw(2)),
        tables.path(gate.id()),
    );
    let digest = evidence
        .split_once(&format!("`{path}` sha256:"))
        .and_then(|(_, rest)| rest.get(..16));
    let digest = digest.filter(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()));
    Approval {
        mark: evidence.to_owned(),
        documents: digest
            .map(|hex| (path.into(), format!("sha256:{hex}").into()))
            .into_iter()
            .collect(),
    }
}

/// Table rows without their header, and the bullets that agents write instead.
fn declared(sections: &Sections, name: &str) -> Vec<Declared> {
    let mut entries: Vec<Declared> = Vec::new();
    for line in sections.body(name) {
        let (text, impact, next_step) = match (
            Cells::parse(line),
            line.strip_prefix("- "),
            entries.last_mut(),
        ) {
            (Some(rule), ..) if rule.is_rule() => {
                entries.pop();
                continue;
            }
            (Some(row), ..) => (row.raw(0), row.clean(1), row.raw(2)),
            (None, Some(bullet), _) => (bullet, "", ""),
            (None, None, Some(last)) if line.starts_with(' ') => {
                last.text.extend([" ", line.trim()]);
                continue;
            }
            (None, None, _) => (line.trim(), "", ""),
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

fn content_seal(tables: &Tables, run: &Header, sources: &Sources) -> String {
    let mut seen = BTreeSet::new();
    let paths = tables
        .artefacts
        .iter()
        .map(|row| path_in(row.raw(1)).unwrap_or(row.raw(1)))
        .filter(|path| !path.is_empty() && seen.insert(*path));
    let digest = |path: &str| match sources.get(path) {
        _ if run.file == *path => "self",
        // A cell with stray backticks is sealed as a path of that name, which no file has.
        None if sections::is_safe_path(path, SealStatus::Valid) => "missing",
        _ => sources.digest(path),
    };
    seal::content(
        "agdf-run-seal/1",
        &seal::body(tables.sections),
        paths.map(|path| (path, digest(path))),
    )
}

fn approval_seal(tables: &Tables, receipts: &Receipts) -> String {
    let line = |gate: Gate| {
        let row = tables.approval(gate);
        let status = row
            .map(|row| row.clean(1))
            .filter(|status| !status.is_empty())
            .unwrap_or("missing");
        format!("{gate}\t{status}\t{}", row.map_or("", |row| row.raw(2)))
    };
    let record = Gate::ALL.map(line).join("\n");
    files::digest([
        match (
            receipts.approvals.as_deref().map(records::joined),
            receipts.revisions.as_deref().map(records::joined),
        ) {
            (None, None) => format!("agdf-approval-seal/1\n{record}"),
            (Some(approvals), None) => format!("agdf-approval-seal/2\n{record}\n{approvals}"),
            (approvals, Some(revisions)) => {
                format!(
                    "agdf-approval-seal/3\n{record}\n{}\n{revisions}",
                    approvals.unwrap_or_default()
                )
            }
        },
    ])
}
