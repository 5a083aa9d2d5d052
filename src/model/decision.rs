//! What a person decided. It is stored, so its fields are a format: see `docs/state.md`.

use super::{
    Binding, BoundCode, FilesDigest, Note, ObjectId, ProjectPath, RevisionId, RunId, TextDigest,
};
use crate::gate::{Gate, Outcome};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use uuid::Uuid;

/// One approve, revise or decline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub id: Uuid,
    pub at: Timestamp,
    pub who: String,
    pub run_id: RunId,
    pub gate: Gate,
    pub outcome: Outcome,
    pub revision: Option<u64>,
    pub revision_id: RevisionId,
    /// The run file and all its documents, as they were shown.
    pub content: FilesDigest,
    pub documents: BTreeMap<ProjectPath, TextDigest>,
    pub notes: Vec<Note>,
    /// What identifies an approval in the run: the evidence cell or the operation id.
    pub mark: Option<String>,
    /// The open notes that an approval has closed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closed_notes: Option<Vec<Uuid>>,
    /// Whether its notes count as resolved wherever the run shows their gate as approved. It is not stored.
    #[serde(skip)]
    pub notes_close_with_gate: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<BoundCode>,
    /// What the person's checks said about that code.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<super::CheckResult>,
    /// The commit that was checked out, if this is an approval of TP.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub head: Option<ObjectId>,
    /// The branch, if it was made outside the main checkout.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worktree: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signed_as: Option<String>,
}

impl Decision {
    pub fn new(
        binding: &Binding,
        outcome: Outcome,
        notes: Vec<Note>,
        who: String,
        at: Timestamp,
    ) -> Decision {
        Decision {
            id: Uuid::new_v4(),
            at,
            who,
            run_id: binding.run.id.clone(),
            gate: binding.gate,
            outcome,
            revision: binding.revision,
            revision_id: binding.revision_id.clone(),
            content: binding.files.clone(),
            documents: binding.documents.clone(),
            notes,
            mark: None,
            closed_notes: Some(Vec::new()),
            notes_close_with_gate: false,
            code: binding.code.clone(),
            checks: Vec::new(),
            head: None,
            worktree: None,
            signed_as: None,
        }
    }

    pub fn sends_back(&self) -> bool {
        matches!(self.outcome, Outcome::Revise | Outcome::Decline)
    }
}
