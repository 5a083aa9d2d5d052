//! Where a run stands, in the terms that AGDF's runs and swarms share.

use super::{
    Binding, Checkout, FilesDigest, ProjectPath, Purpose, RevisionId, RunId, RunKey, Sources,
    TextDigest,
};
use crate::{
    base::{Phrase, files::ReadError, say},
    gate::{Gate, Reason, Status, Step, Verdict},
};
use serde::Serialize;
use std::{collections::BTreeMap, ops::RangeInclusive};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lifecycle {
    Active,
    Completed,
    Superseded,
    Abandoned,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// The type of its row: `SD`, `Brownfield Review`, or anything an agent chose.
    pub kind: String,
    pub path: ProjectPath,
    pub status: String,
}

impl Document {
    pub fn new(kind: &str, path: &str, status: &str) -> Document {
        Document {
            kind: kind.to_owned(),
            path: path.into(),
            status: status.to_owned(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Approval {
    /// What identifies this approval in the run: the evidence cell, or the operation id.
    pub mark: String,
    /// The digests, whole or their start, that documents had when it was given.
    pub documents: Vec<(ProjectPath, TextDigest)>,
}

/// The section in which a QA report that asks for changes lists findings to accept instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deviations {
    pub report: ProjectPath,
    /// The section's lines, counted from 1, the heading first.
    pub lines: RangeInclusive<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Block,
    Revise,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub severity: Severity,
    pub reason: Reason,
    /// Names the file, row or line.
    pub detail: Phrase,
}

impl Finding {
    pub fn block(reason: Reason, detail: Phrase) -> Finding {
        Finding {
            severity: Severity::Block,
            reason,
            detail,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Situation {
    pub checkout: Checkout,
    pub id: RunId,
    /// The title as AGDF gives it: it follows the current document.
    pub title: String,
    /// The title on screen, which stays the same from gate to gate.
    pub steady_title: String,
    /// The run file, or a swarm's folder.
    pub file: ProjectPath,
    pub lifecycle: Option<Lifecycle>,
    pub revision: Option<u64>,
    pub revision_id: RevisionId,
    pub documents: Vec<Document>,
    /// A document that the agent goes on writing while the person decides on the others.
    pub running_notes: Option<ProjectPath>,
    pub approvals: BTreeMap<Gate, Approval>,
    /// The approvals were edited past their seal, so none of them counts.
    pub approvals_in_doubt: bool,
    /// What an approval of QA accepts, or has accepted.
    pub deviations: Option<Deviations>,
    /// Things worth knowing that block nothing.
    pub hints: Vec<Phrase>,
    pub sources: Sources,
    /// Changes with any byte of the run file or its documents.
    pub version: FilesDigest,
    /// The state machine's verdict, before findings.
    pub machine: Verdict,
    /// What the rest of the project holds against this run.
    pub project_findings: Vec<Finding>,
    pub own_findings: Vec<Finding>,
}

impl Situation {
    pub fn key(&self) -> RunKey {
        RunKey {
            checkout: self.checkout.clone(),
            id: self.id.clone(),
        }
    }

    /// Returns what a sentence calls the run: its id, or its title where the id is a UUID.
    pub fn name(&self) -> Phrase {
        let last_part = self
            .id
            .get(self.id.len().saturating_sub(uuid::fmt::Hyphenated::LENGTH)..);
        if last_part.is_some_and(|part| uuid::Uuid::try_parse(part).is_ok()) {
            say!("run-by-title", title = &self.steady_title)
        } else {
            say!("run-by-id", id = &self.id)
        }
    }

    /// Returns the folder that holds the run.
    pub fn folder(&self) -> &str {
        match self.file.rsplit_once('/') {
            Some((folder, _)) if self.id.kind().has_run_file() => folder,
            _ => &self.file,
        }
    }

    pub fn is_valid(&self) -> bool {
        self.machine.step.is_some()
    }

    pub fn is_active(&self) -> bool {
        self.is_valid() && matches!(self.lifecycle, None | Some(Lifecycle::Active))
    }

    pub fn is_finished(&self) -> bool {
        self.is_valid() && !self.is_active()
    }

    /// Whether the run is at an earlier revision than this one.
    pub fn is_behind(&self, revision: Option<u64>) -> bool {
        matches!((self.revision, revision), (Some(own), Some(other)) if own < other)
    }

    pub fn shows_approval(&self, gate: Gate) -> bool {
        self.is_valid() && self.approvals.contains_key(&gate) && !self.approvals_in_doubt
    }

    /// Lists the findings in AGDF's order: the project's findings, then the run's own.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.project_findings.iter().chain(&self.own_findings)
    }

    /// The finding that blocks the run: the first of the highest severity.
    pub fn obstacle(&self) -> Option<&Finding> {
        if self.machine.status == Status::Closed {
            return None;
        }
        self.findings().min_by_key(|finding| finding.severity)
    }

    pub fn verdict(&self) -> Verdict {
        match self.obstacle() {
            Some(finding) => self.machine.clone().blocked(finding.reason.clone()),
            None => self.machine.clone(),
        }
    }

    pub fn step(&self) -> Option<Step> {
        self.machine.step
    }

    /// The gate at which the run stands, whether or not it can be decided.
    pub fn gate(&self) -> Option<Gate> {
        self.step()?.gate()
    }

    pub fn document(&self, kind: &str) -> Option<&Document> {
        self.documents.iter().rfind(|it| it.kind == kind)
    }

    /// The document of this type, if its file resolves.
    pub fn existing(&self, kind: &str) -> Option<&Document> {
        self.document(kind)
            .filter(|document| self.resolves(document))
    }

    fn resolves(&self, document: &Document) -> bool {
        !document.path.contains(['<', '>']) && self.sources.was_read(&document.path)
    }

    /// What a person reads at this gate. Many runs have no report for UAT, which then rests on the QA report.
    pub fn document_for(&self, gate: Gate) -> Option<&Document> {
        match gate {
            Gate::Uat => self.report(Gate::Uat).or(self.report(Gate::Qa)),
            Gate::Qa => self.report(Gate::Qa),
            _ => self.existing(gate.id()),
        }
    }

    /// Finds a gate's report. Runs name their reports freely: `UAT Report`, `QA_REPORT`.
    fn report(&self, gate: Gate) -> Option<&Document> {
        let readable = || self.documents.iter().filter(|it| self.resolves(it));
        let by_type = readable().rfind(|document| names(&document.kind, gate));
        let by_file = readable().rfind(|document| names(document.path.file_name(), gate));
        self.existing(gate.id()).or(by_type).or(by_file)
    }

    /// The gate that can be decided now, as far as the files tell.
    pub fn ready(&self) -> Option<Gate> {
        let gate = self.verdict().awaited()?;
        let has_document = match gate {
            _ if !gate.needs_document() => true,
            Gate::Qa if self.accepts_deviations_at(gate) => self.existing("QA").is_some(),
            Gate::Qa => matches!(&*self.existing("QA")?.status, "pass" | "passed"),
            _ => self.existing(gate.id()).is_some(),
        };
        (has_document && self.is_active()).then_some(gate)
    }

    pub fn accepts_deviations_at(&self, gate: Gate) -> bool {
        gate == Gate::Qa && self.deviations.is_some()
    }

    /// What an answer given now would be about.
    pub fn binding(&self, purpose: Purpose) -> Option<Binding> {
        Some(Binding {
            gate: purpose.gate(self)?,
            run: self.key(),
            revision: self.revision,
            revision_id: self.revision_id.clone(),
            files: self.version.clone(),
            code: None,
            documents: self.owned_digests(),
        })
    }

    /// The documents that could be read, in the order of their paths.
    pub fn digests(&self) -> impl Iterator<Item = (&ProjectPath, &TextDigest)> {
        self.sources
            .iter()
            .filter_map(|(path, source)| match &source.digests {
                Ok(digests) if *path != self.file => Some((path, &digests.text)),
                _ => None,
            })
    }

    /// Returns a copy of [`Situation::digests`], to be stored.
    pub fn owned_digests(&self) -> BTreeMap<ProjectPath, TextDigest> {
        self.digests()
            .map(|(path, digest)| (path.clone(), digest.clone()))
            .collect()
    }

    /// Lists the documents that exist but could not be read, with the cause.
    pub fn unreadable(&self) -> impl Iterator<Item = (&Document, &ReadError)> {
        self.documents
            .iter()
            .filter_map(|document| match self.sources.error(&document.path)? {
                ReadError::Missing => None,
                error => Some((document, error)),
            })
    }
}

fn names(text: &str, gate: Gate) -> bool {
    text.split(|c: char| !c.is_alphanumeric())
        .any(|word| word.eq_ignore_ascii_case(gate.id()))
}

#[cfg(test)]
impl Situation {
    /// A run that is ready at `gate`, with these files and texts. A document's type is its name without the ending.
    pub fn example(gate: Gate, files: &[(&str, &str)]) -> Situation {
        let (mut sources, mut documents) = (Sources::default(), Vec::new());
        for (path, text) in files {
            let digests = Ok(super::Digests::of(text.as_bytes()));
            sources.insert(
                (*path).into(),
                super::Source {
                    stamp: None,
                    digests,
                },
            );
            documents.push(Document::new(path.split('.').next().unwrap(), path, "pass"));
        }
        Situation {
            checkout: Checkout::new("/shop".as_ref()),
            id: "export".into(),
            title: String::new(),
            steady_title: String::new(),
            file: "RUN_STATE.md".into(),
            lifecycle: Some(Lifecycle::Active),
            revision: Some(1),
            revision_id: "1".into(),
            documents,
            running_notes: Some("task.md".into()),
            approvals: BTreeMap::new(),
            approvals_in_doubt: false,
            deviations: None,
            hints: Vec::new(),
            version: sources.version(),
            sources,
            machine: Verdict::awaiting(gate),
            project_findings: Vec::new(),
            own_findings: Vec::new(),
        }
    }
}
