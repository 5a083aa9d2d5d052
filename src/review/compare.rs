//! Finding the earlier versions of a run's documents that a person knows: the one that was
//! approved, the one that was sent back, and the one that they last saw.

use super::{Comparison, Revision, Since, answers, inspection::Unrevised};
use crate::{
    base::Phrase,
    diff::{Difference, Kind},
    gate::{Gate, Outcome},
    model::{History, ProjectPath, Situation, TextDigest},
    project::{Catalog, OpenedRun},
    store::{Seen, Store},
};
use serde::Serialize;
use std::sync::Arc;

/// One version of one document.
struct Known {
    path: ProjectPath,
    /// The digest, whole or its start: a run's evidence cell holds only 16 digits.
    digest: TextDigest,
    since: Since,
}

impl Known {
    fn new(path: &ProjectPath, digest: &TextDigest, since: Since) -> Known {
        Known {
            path: path.clone(),
            digest: digest.clone(),
            since,
        }
    }

    fn differs_from(&self, run: &Situation) -> bool {
        let is_in_run = run.sources.get(&self.path).is_some();
        is_in_run && !run.sources.matches(&self.path, &self.digest)
    }

    fn repeats(&self, earlier: &Known) -> bool {
        self.path == earlier.path && self.digest.matches(&earlier.digest)
    }
}

/// An approved document that is not what was approved.
#[derive(Clone, Debug, Serialize)]
pub struct ChangedSinceApproval {
    pub gate: Gate,
    pub path: ProjectPath,
}

/// Each known version that differs from the run, once, under the weightiest reason to know it.
pub fn comparisons(opened: &OpenedRun, history: &History, store: &Store) -> Vec<Comparison> {
    let run = opened.situation();
    let seen = store.seen(&run.id);
    let mut versions = approved(run, history, &seen);
    versions.extend(sent_back(run, history));
    versions.extend(last_seen(&seen));

    let mut comparisons = Vec::new();
    for version in differing(versions, run) {
        let mut comparison = Comparison {
            old: store.text(&version.digest).map(Arc::new),
            path: version.path,
            since: version.since,
            blocks: Vec::new(),
            is_as_suggested: false,
        };
        if let (Since::Decision, Some(old), Some(decision)) =
            (&comparison.since, &comparison.old, history.objection(run))
        {
            let path = &comparison.path;
            let new = opened.text(path).unwrap_or_default();
            comparison.blocks = Difference::new(old, &new, Kind::of(path)).blocks();
            comparison.is_as_suggested =
                answers::is_as_suggested(path, (old, &new), &decision.notes);
        }
        comparisons.push(comparison);
    }
    comparisons
}

/// The revise that the run's present version answers, and whether the person has seen that version.
pub fn revision(run: &Situation, history: &History, store: &Store) -> Option<Revision> {
    let asked_by = history.answered_revise(run)?.id;
    let is_seen = differing(last_seen(&store.seen(&run.id)), run).is_empty();
    Some(Revision { asked_by, is_seen })
}

/// Returns the revise that has had no new version yet, as far as the run's files and the history tell.
pub(super) fn unrevised(run: &Situation, history: &History) -> Option<Unrevised> {
    let revise = history
        .objection(run)
        .filter(|it| it.outcome == Outcome::Revise && !history.has_new_version(it, run))?;
    Some(Unrevised {
        revise: revise.id,
        code: revise.code.as_ref().map(|code| code.digest.clone()),
        has_reply: history.replied_revise(run).is_some(),
    })
}

/// Lists the approved documents that have changed. This compares digests, and reads at most one small file.
pub fn changed_since_approval(
    run: &Situation,
    history: &History,
    store: &Store,
) -> Vec<ChangedSinceApproval> {
    let mut approvals = run.approvals.values();
    let seen = if approvals.any(|approval| approval.documents.is_empty()) {
        store.seen(&run.id)
    } else {
        Seen::default()
    };
    let mut changed = Vec::new();
    for Known { path, since, .. } in differing(approved(run, history, &seen), run) {
        if let Since::Approval(gate) = since {
            changed.push(ChangedSinceApproval { gate, path });
        }
    }
    changed
}

fn differing(versions: Vec<Known>, run: &Situation) -> Vec<Known> {
    let mut differing: Vec<Known> = Vec::new();
    for version in versions {
        let repeated = differing.iter().any(|earlier| version.repeats(earlier));
        if !repeated && version.differs_from(run) {
            differing.push(version);
        }
    }
    differing
}

fn approved(run: &Situation, history: &History, seen: &Seen) -> Vec<Known> {
    let mut versions = Vec::new();
    for (&gate, approval) in &run.approvals {
        for (path, digest) in &approval.documents {
            versions.push(Known::new(path, digest, Since::Approval(gate)));
        }
        if approval.documents.is_empty() {
            versions.extend(approved_unnoted(run, gate, history, seen));
        }
    }
    versions
}

/// Where the run notes no digest, the journal may know what was approved, or gatecard has seen the
/// document since.
fn approved_unnoted(run: &Situation, gate: Gate, history: &History, seen: &Seen) -> Option<Known> {
    let path = &run.document_for(gate)?.path;
    let mark = &run.approvals.get(&gate)?.mark;
    let last_here = || {
        history
            .of(&run.id)
            .rfind(|decision| decision.gate == gate && decision.outcome == Outcome::Approve)
    };
    let decision = history.approval(run, gate).or_else(last_here);
    let in_journal = decision.and_then(|decision| decision.documents.get(path));
    let digest = in_journal.or(seen.approved(gate, mark))?;
    Some(Known::new(path, digest, Since::Approval(gate)))
}

fn sent_back(run: &Situation, history: &History) -> Vec<Known> {
    let Some(decision) = history.objection(run) else {
        return Vec::new();
    };

    let mut versions = Vec::new();
    for (path, digest) in &decision.documents {
        versions.push(Known::new(path, digest, Since::Decision));
    }
    versions
}

fn last_seen(seen: &Seen) -> Vec<Known> {
    let mut versions = Vec::new();
    for (path, digest) in &seen.documents {
        versions.push(Known::new(path, digest, Since::Seen));
    }
    versions
}

impl super::Decider {
    /// Keeps the texts that there may be something to compare with, and removes the others.
    pub fn prune_texts(&self) -> Result<(), Phrase> {
        self.remove_copies_of_ignored_files()?;
        self.store.prune_texts(|| {
            let catalog = Catalog::read(&self.project).ok()?;
            let runs = catalog.runs();
            let approvals = runs.flat_map(|run| run.situation.approvals.values());
            let documents = approvals.flat_map(|approval| &approval.documents);
            Some(documents.map(|(_, digest)| digest.clone()).collect())
        })
    }
}
