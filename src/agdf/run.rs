//! The run as everything above this module sees it, whatever its format.

use super::{
    Surroundings,
    sources::{Content, Sources},
};
use crate::{
    base::{
        Phrase,
        files::{ReadError, Stamp},
        say,
    },
    gate::{Gate, Reason, Status, Step, Subject, Verdict},
};
use serde::Serialize;
use std::{collections::BTreeMap, sync::Arc, time::SystemTime};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Legacy,
    V2,
    V3,
    V4,
    Swarm,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lifecycle {
    Active,
    Completed,
    Superseded,
    Abandoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SealStatus {
    /// The run file could not be read that far.
    None,
    Unsealed,
    Invalid,
    ApprovalsChanged,
    ContentChanged,
    Valid,
}

/// The two lines of AGDF's command. Each refuses the other's runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// 0.20: sealed version-2 runs.
    Sealed,
    /// 0.30 and later: version 4.
    Records,
}

/// Who may write an approval into this run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Writer {
    Native,
    Command(Generation),
    /// For a swarm, the journal is the record.
    Journal,
    Nobody(NoWriter),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoWriter {
    Legacy,
    Version3,
    Upgraded,
    /// Something about the files leaves doubt; the phrase says what.
    Doubt(Phrase),
}

/// The type given to sealed files that are no artefact.
pub const EVIDENCE: &str = "Evidence";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// The type of its row: `SD`, `Brownfield Review`, or anything an agent chose.
    pub kind: String,
    pub path: String,
    pub status: String,
}

#[derive(Clone, Debug, Default)]
pub struct Approval {
    /// What identifies this approval in the run: the evidence cell, or the operation id.
    pub mark: String,
    /// The digests, whole or their start, that documents had when it was given.
    pub documents: Vec<(String, String)>,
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
    pub(super) fn block(reason: Reason, detail: Phrase) -> Finding {
        Finding {
            severity: Severity::Block,
            reason,
            detail,
        }
    }
}

/// A risk or a gap in the evidence that the agent wrote into the run.
#[derive(Clone, Debug)]
pub struct Declared {
    pub text: String,
    pub impact: String,
    pub next_step: String,
}

/// A revise or decline that AGDF itself recorded.
#[derive(Clone, Debug)]
pub struct RecordedDecision {
    pub gate: Gate,
    pub declined: bool,
    pub comment: String,
    /// It concerns the documents as they are now.
    pub current: bool,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub id: String,
    pub title: String,
    pub format: Format,
    pub lifecycle: Option<Lifecycle>,
    /// The run file. Like every path here it is relative to the project.
    pub file: String,
    pub revision: Option<u64>,
    pub revision_id: String,
    pub seal: SealStatus,
    pub content_seal: String,
    pub approvals: BTreeMap<Gate, Approval>,
    pub skipped: Vec<Gate>,
    pub documents: Vec<Document>,
    pub risks: Vec<Declared>,
    pub missing_evidence: Vec<Declared>,
    pub decisions: Vec<RecordedDecision>,
    /// Things worth knowing that block nothing.
    pub hints: Vec<Phrase>,
    pub swarm: Option<Arc<crate::swarm::Swarm>>,
    pub sources: Sources,
    /// Changes with any byte of the run file or its documents.
    pub version: String,
    pub surroundings: Arc<Surroundings>,
    /// The state machine's verdict, before findings.
    pub(super) machine: Verdict,
    pub(super) own_findings: Vec<Finding>,
    pub(super) pending_journal: Option<String>,
    pub(super) has_presentations: bool,
    /// Where a journal would appear.
    pub(super) folders: Vec<(String, Stamp)>,
    pub(super) doubt: Option<Phrase>,
}

impl Run {
    pub(super) fn blank(id: &str, file: &str, surroundings: &Arc<Surroundings>) -> Run {
        Run {
            id: id.to_owned(),
            title: String::new(),
            format: Format::Unknown,
            lifecycle: None,
            file: file.to_owned(),
            revision: None,
            revision_id: String::new(),
            seal: SealStatus::None,
            content_seal: String::new(),
            approvals: BTreeMap::new(),
            skipped: Vec::new(),
            documents: Vec::new(),
            risks: Vec::new(),
            missing_evidence: Vec::new(),
            decisions: Vec::new(),
            hints: Vec::new(),
            swarm: None,
            sources: Sources::default(),
            version: String::new(),
            surroundings: Arc::clone(surroundings),
            machine: Verdict::unreadable(),
            own_findings: Vec::new(),
            pending_journal: None,
            has_presentations: false,
            folders: Vec::new(),
            doubt: None,
        }
    }

    pub fn is_valid(&self) -> bool {
        self.machine.step.is_some()
    }

    pub fn is_active(&self) -> bool {
        self.is_valid()
            && self
                .lifecycle
                .is_none_or(|lifecycle| lifecycle == Lifecycle::Active)
    }

    pub fn is_finished(&self) -> bool {
        self.is_valid() && !self.is_active()
    }

    pub fn is_swarm(&self) -> bool {
        self.format == Format::Swarm
    }

    /// An approval that was edited into a sealed run does not count.
    pub fn shows_approval(&self, gate: Gate) -> bool {
        self.is_valid()
            && self.approvals.contains_key(&gate)
            && !matches!(
                self.seal,
                SealStatus::Invalid | SealStatus::ApprovalsChanged
            )
    }

    pub(super) fn is_sealed(&self) -> bool {
        !matches!(self.seal, SealStatus::None | SealStatus::Unsealed)
    }

    /// In AGDF's order: the project's findings, then the run's own.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        // Version 4 keeps runs apart: another run's journal is no obstacle.
        let shared = self.is_valid() && !matches!(self.format, Format::V4 | Format::Swarm);
        let project = self
            .surroundings
            .pending
            .iter()
            .chain(&self.surroundings.drift)
            .filter(move |_| shared);
        project.chain(&self.own_findings)
    }

    /// The finding that blocks the run: the first of the highest severity.
    pub fn obstacle(&self) -> Option<&Finding> {
        self.findings()
            .filter(|_| self.machine.status != Status::Closed)
            .min_by_key(|finding| finding.severity)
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

    pub fn document(&self, kind: &str) -> Option<&Document> {
        self.documents
            .iter()
            .rfind(|document| document.kind == kind)
    }

    /// The document of this type, if its file resolves.
    pub fn existing(&self, kind: &str) -> Option<&Document> {
        self.document(kind)
            .filter(|document| self.resolves(document))
    }

    pub fn resolves(&self, document: &Document) -> bool {
        !document.path.contains(['<', '>']) && self.sources.content(&document.path).is_some()
    }

    /// What a person reads at this gate. Runs name their reports freely (`UAT Report`, `QA_REPORT`), and many have
    /// none for UAT, which then rests on the QA report.
    pub fn document_for(&self, gate: Gate) -> Option<&Document> {
        let named = |gate: Gate| {
            let mentions = |name: &str| {
                name.split(|c: char| !c.is_alphanumeric())
                    .any(|word| word.eq_ignore_ascii_case(gate.id()))
            };
            let by = |name: fn(&Document) -> &str| {
                self.documents
                    .iter()
                    .rfind(|document| self.resolves(document) && mentions(name(document)))
            };
            self.existing(gate.id())
                .or_else(|| by(|document| &document.kind))
                .or_else(|| by(|document| document.path.rsplit('/').next().unwrap_or_default()))
        };
        match gate {
            Gate::Uat => named(Gate::Uat).or_else(|| named(Gate::Qa)),
            Gate::Qa => named(Gate::Qa),
            _ => self.existing(gate.id()),
        }
    }

    /// The gate that can be decided now, as far as the files tell.
    pub fn ready(&self) -> Option<Gate> {
        self.verdict()
            .awaited()
            .filter(|_| self.is_active())
            .filter(|&gate| match gate {
                Gate::Uat | Gate::Swarm => true,
                Gate::Qa => self
                    .existing("QA")
                    .is_some_and(|report| matches!(&*report.status, "pass" | "passed")),
                _ => self.existing(gate.id()).is_some(),
            })
    }

    /// The documents that could be read, by path.
    pub fn contents(&self) -> impl Iterator<Item = (&String, &Content)> {
        self.sources
            .iter()
            .filter(|(path, _)| **path != self.file)
            .filter_map(|(path, source)| Some((path, source.content.as_ref().ok()?)))
    }

    /// Documents that exist but could not be read, with the cause.
    pub fn unreadable(&self) -> impl Iterator<Item = (&Document, &ReadError)> {
        let failed = self
            .documents
            .iter()
            .filter_map(|document| Some((document, self.sources.error(&document.path)?)));
        failed.filter(|(_, error)| !matches!(error, ReadError::Missing))
    }

    /// The line of AGDF's command that writes such runs.
    pub fn generation(&self) -> Option<Generation> {
        match self.format {
            Format::V4 => Some(Generation::Records),
            Format::V2 if self.is_sealed() => Some(Generation::Sealed),
            _ => None,
        }
    }

    pub fn writer(&self) -> Writer {
        // A decision cannot be bound to bytes that were not read. Agents do list folders and outside paths among
        // their lesser artefacts; those have no bytes to bind.
        let unbound = self.unreadable().find(|(document, error)| {
            Gate::parse(&document.kind).is_some()
                || !matches!(error, ReadError::NotRegular | ReadError::Outside)
        });
        if let Some(doubt) = self
            .doubt
            .clone()
            .or_else(|| unbound.map(|(document, error)| error.phrase(&document.path)))
        {
            return Writer::Nobody(NoWriter::Doubt(doubt));
        }
        match self.format {
            _ if let Some(generation) = self.generation() => Writer::Command(generation),
            Format::Legacy => Writer::Nobody(NoWriter::Legacy),
            Format::V3 => Writer::Nobody(NoWriter::Version3),

            Format::V2 if self.surroundings.upgraded => Writer::Nobody(NoWriter::Upgraded),
            Format::V2 => Writer::Native,
            Format::Swarm => Writer::Journal,
            Format::V4 | Format::Unknown => {
                Writer::Nobody(NoWriter::Doubt(say!("run-newer-format", path = &self.file)))
            }
        }
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject {
            run_id: &self.id,
            gate: self.step().and_then(Step::gate),
            revision_id: &self.revision_id,
            content: &self.version,
            ready: self.ready().is_some(),
        }
    }

    /// The files and folders to look at for changes, each as it was when the run was read.
    pub fn stamps(&self) -> impl Iterator<Item = (&str, Stamp)> {
        let read = self
            .sources
            .iter()
            .filter(|(_, source)| !source.refused)
            .map(|(path, source)| (path, source.stamp));
        read.chain(self.folders.iter().map(|(path, stamp)| (path, *stamp)))
            .map(|(path, stamp)| (path.as_str(), stamp))
    }

    /// When the run file or one of its documents was last written.
    pub fn modified(&self) -> Option<SystemTime> {
        self.sources
            .iter()
            .filter_map(|(_, source)| source.stamp.modified)
            .max()
    }
}
