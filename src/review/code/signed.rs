//! The code as a receipt names it, and what differs from the code that was signed before.

use super::{FileChange, text_of};
use crate::{
    base::Phrase,
    code::Changes,
    model::{FileVersion, ProjectPath},
    project::Run,
    review::Decider,
    signing::{RECEIPTS, Receipts, SignedCode, SignedFiles},
};
use std::{collections::BTreeSet, sync::Arc};

impl Decider {
    /// Returns what a receipt says of the code. It also names each path at which an earlier receipt of this
    /// branch has another version, or that one would still pass for it.
    pub(in crate::review) fn code_to_sign(&self, changes: &Changes) -> Result<SignedCode, Phrase> {
        let repository = self.repository()?;
        let receipts = repository.files_of(&changes.base.id)?.paths_below(RECEIPTS);
        let in_base: BTreeSet<ProjectPath> = receipts.into_iter().collect();
        let mut unchanged = BTreeSet::new();
        for found in Receipts::of_project(self.project.root()).all() {
            if let Ok(statement) = &found.statement
                && let Some(code) = &statement.code
                && !in_base.contains(&found.path)
            {
                for path in code.files.paths() {
                    if !still_has(changes, code, path) && !changes.transitions.contains_key(path) {
                        unchanged.insert(path.clone());
                    }
                }
            }
        }
        Ok(SignedCode {
            base: changes.base.id.clone(),
            files: SignedFiles::InGit {
                head: changes.head.clone(),
                changed: changes.transitions.clone(),
                unchanged,
            },
        })
    }

    /// Compares the code with the run's newest receipt that has any. `None` if there is no such receipt.
    pub(super) fn changes_from_signed(&self, run: &Run, now: &Changes) -> Option<Vec<FileChange>> {
        let checks = self.observer().signatures(&[run]);
        let proven = checks.into_iter().filter(|check| check.code.is_some());
        let signed = proven.max_by_key(|check| check.at)?.code?;
        let mut paths: BTreeSet<&ProjectPath> = now.transitions.keys().collect();
        paths.retain(|path| !is_the_same_change(now, &signed, path));
        for path in signed.files.paths() {
            if !now.transitions.contains_key(path) && !still_has(now, &signed, path) {
                paths.insert(path);
            }
        }

        let mut changes = Vec::new();
        for path in paths {
            let in_base = now.sides_at(path).and_then(|(old, _)| text_of(old));
            let new = self.text_in_git(&now.version_at(path));
            let new = now.sides_at(path).map_or(new, |(_, new)| text_of(new));
            let as_signed = match &signed.files {
                SignedFiles::OnDisk(marks) => marks
                    .get(path)
                    .map(|mark| self.store.code_text(mark).map(Arc::new)),
                SignedFiles::InGit { changed, .. } => changed.get(path).map(|it| {
                    let kept = it.mark.as_ref().and_then(|mark| self.store.code_text(mark));
                    kept.map(Arc::new).or_else(|| self.text_in_git(&it.after))
                }),
            };
            // The same text on top of another base is news only as its difference from that base.
            let old = as_signed.filter(|signed| *signed != new).unwrap_or(in_base);
            let path = path.clone();
            changes.push(FileChange::new(path, old, new));
        }
        Some(changes)
    }

    /// Returns the text of a version, which is empty for a file that is not there.
    fn text_in_git(&self, version: &Option<FileVersion>) -> Option<Arc<String>> {
        match version {
            Some(version) => self.repository().ok()?.text_of(version),
            None => Some(Arc::default()),
        }
    }
}

/// Whether the snapshot has at `path` what a receipt has signed there. Version 1 does not let that be told
/// of a file that is as in the base.
fn still_has(now: &Changes, signed: &SignedCode, path: &ProjectPath) -> bool {
    match &signed.files {
        SignedFiles::OnDisk(marks) => marks.get(path) == now.bound.files.get(path),
        SignedFiles::InGit { changed, .. } => changed
            .get(path)
            .is_none_or(|it| it.after == now.version_at(path)),
    }
}

/// Whether a changed file goes from the same version to the same version as it did when it was signed.
fn is_the_same_change(now: &Changes, signed: &SignedCode, path: &ProjectPath) -> bool {
    match &signed.files {
        SignedFiles::OnDisk(_) => signed.base == now.base.id && still_has(now, signed, path),
        SignedFiles::InGit { changed, .. } => changed.get(path) == now.transitions.get(path),
    }
}
