//! What an answer is about, and the validator that holds it to what is on disk now.

use super::{
    CodeDigest, FileMark, FilesDigest, ObjectId, ProjectPath, RevisionId, RunKey, Situation,
    TextDigest,
};
use crate::gate::{Gate, Outcome};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Only a run that is ready has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pub run: RunKey,
    pub gate: Gate,
    pub revision: Option<u64>,
    pub revision_id: RevisionId,
    /// Covers the bytes of the run file and of all its documents.
    pub files: FilesDigest,
    /// The same documents one by one, to tell later which has changed.
    pub documents: BTreeMap<ProjectPath, TextDigest>,
    /// The run's files do not tell it, so the review adds it.
    pub code: Option<BoundCode>,
}

/// The working tree, as its difference from a base. It is stored: see `docs/state.md`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoundCode {
    pub base: ObjectId,
    pub digest: CodeDigest,
    /// The changed files one by one, to tell later which has changed again.
    pub files: BTreeMap<ProjectPath, FileMark>,
}

impl BoundCode {
    /// The files that differ between two readings against the same base.
    pub fn differing<'a>(&'a self, later: &'a BoundCode) -> BTreeSet<&'a ProjectPath> {
        let paths = self.files.keys().chain(later.files.keys());
        paths
            .filter(|path| self.files.get(*path) != later.files.get(*path))
            .collect()
    }
}

/// Why an answer no longer applies. Each gives the outcome `stale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    WrongRun,
    WrongGate,
    StaleRevision,
    NotReady,
    ContentChanged,
}

impl Refusal {
    pub fn reason(self) -> &'static str {
        match self {
            Refusal::WrongRun => "changed_or_wrong_run",
            Refusal::WrongGate => "changed_or_wrong_gate",
            Refusal::StaleRevision => "stale_revision",
            Refusal::NotReady => "durable_artefact_not_ready",
            Refusal::ContentChanged => Outcome::Stale.reason(),
        }
    }
}

impl Binding {
    /// Whether an answer still applies to the run as it is `now`, in the order of AGDF's validator.
    pub fn validate(&self, now: &Situation) -> Result<(), Refusal> {
        if self.run != now.key() {
            Err(Refusal::WrongRun)
        } else if Some(self.gate) != now.gate() {
            Err(Refusal::WrongGate)
        } else if self.revision_id != now.revision_id {
            Err(Refusal::StaleRevision)
        } else if now.ready().is_none() {
            Err(Refusal::NotReady)
        } else if self.files != now.version {
            Err(Refusal::ContentChanged)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{gate::Verdict, model::Checkout};

    #[test]
    fn the_first_difference_gives_the_reason() {
        let mut now = Situation::example(Gate::Sd, &[("SD.md", "text")]);
        let shown = now.binding().unwrap();
        assert_eq!(shown.validate(&now), Ok(()));
        now.version = "other".into();
        assert_eq!(shown.validate(&now), Err(Refusal::ContentChanged));
        now.documents.clear();
        assert_eq!(shown.validate(&now), Err(Refusal::NotReady));
        now.revision_id = "2".into();
        assert_eq!(shown.validate(&now), Err(Refusal::StaleRevision));
        now.machine = Verdict::awaiting(Gate::Tp);
        assert_eq!(shown.validate(&now), Err(Refusal::WrongGate));
        now.checkout = Checkout::new("/elsewhere".as_ref());
        assert_eq!(shown.validate(&now), Err(Refusal::WrongRun));
    }
}
