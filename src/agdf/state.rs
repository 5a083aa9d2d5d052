//! What only an AGDF run has, whatever its format.

use super::{Seals, Surroundings};
use crate::{
    base::{Phrase, say},
    gate::{Gate, Route, Verdict},
    model::{Approval, Deviations, Document, Finding, ProjectPath},
};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Legacy,
    V2,
    V3,
    V4,
    Unknown,
}

impl Format {
    pub fn id(self) -> &'static str {
        match self {
            Format::Legacy => "legacy",
            Format::V2 => "v2",
            Format::V3 => "v3",
            Format::V4 => "v4",
            Format::Unknown => "unknown",
        }
    }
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

impl SealStatus {
    pub fn is_sealed(self) -> bool {
        !matches!(self, SealStatus::None | SealStatus::Unsealed)
    }
}

/// The two lines of AGDF's command. Each refuses the other's runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// 0.20: sealed version-2 runs.
    Sealed,
    /// 0.30 and later: version 4.
    Records,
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
    /// Whether the decision concerns the documents as they are now.
    pub current: bool,
}

/// What a run states beside its documents and approvals.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// The gates that are marked as not applicable.
    pub skipped: Vec<Gate>,
    pub route: Route,
    pub risks: Vec<Declared>,
    pub missing_evidence: Vec<Declared>,
    /// The gates with a row whose status speaks against them, and that status.
    pub objections: BTreeMap<Gate, String>,
    pub decisions: Vec<RecordedDecision>,
}

/// What the reader of one format makes of all that stands below Run Meta.
pub(super) struct Body {
    pub documents: Vec<Document>,
    pub approvals: BTreeMap<Gate, Approval>,
    pub deviations: Option<Deviations>,
    pub machine: Verdict,
    pub seal: SealStatus,
    pub findings: Vec<Finding>,
    pub remarks: Remarks,
}

#[derive(Clone, Debug)]
pub struct RunState {
    pub format: Format,
    pub seal: SealStatus,
    pub content_seal: String,
    pub remarks: Remarks,
    /// The journal of a write that AGDF has not finished.
    pub pending_journal: Option<ProjectPath>,
    pub(super) has_presentations: bool,
    /// Why the run, though readable, must not be written.
    pub doubt: Option<Phrase>,
}

impl RunState {
    /// Whether the run has traces that only AGDF 0.20 or later leaves.
    pub fn shows_newer_agdf(&self) -> bool {
        self.seal.is_sealed() || self.has_presentations
    }

    /// Whether the run's agent works through AGDF's dispatcher, as it does from 0.20 on.
    pub fn has_dispatcher(&self) -> bool {
        self.format == Format::V4 || self.seal.is_sealed()
    }

    /// Returns the line of AGDF's command that writes such runs.
    pub fn generation(&self) -> Option<Generation> {
        match self.format {
            Format::V4 => Some(Generation::Records),
            Format::V2 if self.seal.is_sealed() => Some(Generation::Sealed),
            _ => None,
        }
    }

    /// Returns why gatecard may not write a run that AGDF has no command for, or `None` if it may.
    pub fn bars_native_write(
        &self,
        file: &ProjectPath,
        surroundings: &Surroundings,
    ) -> Option<NoWriter> {
        match self.format {
            Format::Legacy => Some(NoWriter::Legacy),
            Format::V3 => Some(NoWriter::Version3),
            Format::V2 if surroundings.seals == Seals::Absent => None,
            Format::V2 => Some(NoWriter::Upgraded),
            Format::V4 | Format::Unknown => {
                Some(NoWriter::Doubt(say!("run-newer-format", path = file)))
            }
        }
    }
}
