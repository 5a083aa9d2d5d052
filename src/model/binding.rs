//! What an answer is about, and the validator that holds it to what is on disk now.

use super::{
    CodeDigest, FileMark, FileVersion, FilesDigest, ObjectId, ProjectPath, Purpose, RevisionId,
    RunKey, Situation, TextDigest,
};
use crate::gate::{Gate, Outcome, Step};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The exact version of a run that an answer is about. Only a run that is ready has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pub run: RunKey,
    pub gate: Gate,
    pub revision: Option<u64>,
    pub revision_id: RevisionId,
    /// Covers the bytes of the run file and of all its documents.
    pub files: FilesDigest,
    /// The digests of the documents one by one, to tell later which has changed.
    pub documents: BTreeMap<ProjectPath, TextDigest>,
    /// The run's files do not tell it, so the review adds it.
    pub code: Option<BoundCode>,
}

/// The code that a decision is bound to. It is stored: see `docs/state.md`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoundCode {
    #[serde(default, rename = "of")]
    pub version: CodeFormat,
    pub base: ObjectId,
    pub digest: CodeDigest,
    /// The files that differ from the base, to tell later which has changed again.
    pub files: BTreeMap<ProjectPath, FileMark>,
    /// The versions in HEAD or the index that are neither the base's nor the snapshot's.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub other_versions: BTreeSet<(ProjectPath, FileMark)>,
}

/// What the marks of a [`BoundCode`] were taken from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CodeFormat {
    /// The bytes on the disk, as version 0.2.0 bound them.
    #[default]
    Disk,
    Snapshot,
}

impl BoundCode {
    /// Lists the files of which a later reading has a version in HEAD or the index that this one has not shown.
    pub fn new_versions<'a>(
        &'a self,
        later: &'a BoundCode,
    ) -> impl Iterator<Item = &'a ProjectPath> {
        let new = later.other_versions.difference(&self.other_versions);
        new.filter(|_| self.version == CodeFormat::Snapshot)
            .map(|(path, _)| path)
    }

    /// The files that differ between two readings against the same base.
    pub fn differing<'a>(&'a self, later: &'a BoundCode) -> BTreeSet<&'a ProjectPath> {
        let paths = self.files.keys().chain(later.files.keys());
        paths
            .filter(|path| self.files.get(*path) != later.files.get(*path))
            .collect()
    }
}

/// What a change does to one path. `None` is a file that is not there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transition {
    pub before: Option<FileVersion>,
    pub after: Option<FileVersion>,
    /// The mark of the version after, if its content has been read.
    pub mark: Option<FileMark>,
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
    pub fn validate(&self, now: &Situation, purpose: Purpose) -> Result<(), Refusal> {
        if self.run != now.key() {
            Err(Refusal::WrongRun)
        } else if Some(Step::Gate(self.gate)) != purpose.step(now) {
            Err(Refusal::WrongGate)
        } else if self.revision_id != now.revision_id {
            Err(Refusal::StaleRevision)
        } else if purpose.gate(now).is_none() {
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
        let shown = now.binding(Purpose::Decide).unwrap();
        assert_eq!(shown.validate(&now, Purpose::Decide), Ok(()));
        now.version = "other".into();
        assert_eq!(
            shown.validate(&now, Purpose::Decide),
            Err(Refusal::ContentChanged)
        );
        now.documents.clear();
        assert_eq!(
            shown.validate(&now, Purpose::Decide),
            Err(Refusal::NotReady)
        );
        now.revision_id = "2".into();
        assert_eq!(
            shown.validate(&now, Purpose::Decide),
            Err(Refusal::StaleRevision)
        );
        now.machine = Verdict::awaiting(Gate::Tp);
        assert_eq!(
            shown.validate(&now, Purpose::Decide),
            Err(Refusal::WrongGate)
        );
        now.checkout = Checkout::new("/elsewhere".as_ref());
        assert_eq!(
            shown.validate(&now, Purpose::Decide),
            Err(Refusal::WrongRun)
        );
    }
}
