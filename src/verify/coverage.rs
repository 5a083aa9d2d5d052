//! Holding the code of a pull request against its new receipts, path by path.

use super::Verification;
use crate::{
    base::{Phrase, say},
    code::{CommitFiles, Repository, Shipped},
    model::{FileVersion, ObjectId, ProjectPath},
    signing::{SignedCode, SignedFiles, Statement, Verdict},
};
use std::collections::{BTreeMap, BTreeSet};

/// What the latest receipt that names a path makes of it.
enum Finding {
    Covered,
    /// The receipt has nothing against it, and does not cover it either.
    Open,
    /// The path is not as signed, with what there is to say beyond that it has changed.
    Broken(Option<Phrase>),
}

struct PullRequest<'a> {
    repository: &'a Repository,
    merge_base: &'a ObjectId,
    at_merge_base: &'a CommitFiles<'a>,
    shipped: Shipped<'a>,
}

impl Verification {
    /// Checks the code against `proven`, the receipts that a listed key has signed and that the merge base does not
    /// have.
    pub(super) fn check_code(
        &mut self,
        repository: &Repository,
        (merge_base, at_merge_base): (&ObjectId, &CommitFiles),
        mut proven: Vec<&Statement>,
    ) -> Result<(), Phrase> {
        let shipped = repository.shipped()?;
        let mut uncovered: BTreeSet<ProjectPath> =
            shipped.differing_from(at_merge_base).into_iter().collect();
        let request = PullRequest {
            repository,
            merge_base,
            at_merge_base,
            shipped,
        };

        proven.sort_by_key(|statement| (statement.at, statement.gate));
        let latest = latest_by_path(&proven);
        for (position, statement) in proven.iter().enumerate() {
            let Some(code) = &statement.code else {
                continue;
            };
            let mut paths = code.files.paths();
            paths.retain(|path| latest.get(path) == Some(&position));
            let mut signed = Receipt {
                request: &request,
                code,
                ancestry: None,
                base_files: None,
            };
            let (mut broken, mut first_cause) = (Vec::new(), None);
            for path in paths {
                match signed.finding(path)? {
                    Finding::Covered => {
                        uncovered.remove(path);
                    }
                    Finding::Open => {}
                    Finding::Broken(cause) => {
                        broken.push(path.clone());
                        first_cause = first_cause.or(cause);
                    }
                }
            }
            self.blame(statement, broken, first_cause);
        }
        self.uncovered_code = uncovered.into_iter().collect();
        Ok(())
    }

    /// Fails the approval that a receipt belongs to, unless it has failed already.
    fn blame(&mut self, statement: &Statement, paths: Vec<ProjectPath>, cause: Option<Phrase>) {
        for check in &mut self.approvals {
            let is_its_own = check.run_id == statement.run_id && check.gate == statement.gate;
            if is_its_own && check.verdict <= Verdict::CodeChanged && !paths.is_empty() {
                check.verdict = Verdict::CodeChanged;
                check.files.extend_from_slice(&paths);
                check.cause = check.cause.take().or(cause.clone());
            }
        }
    }
}

/// Returns, for each path, the position of the last of these receipts that names it.
fn latest_by_path<'a>(receipts: &[&'a Statement]) -> BTreeMap<&'a ProjectPath, usize> {
    let mut latest: BTreeMap<&ProjectPath, usize> = BTreeMap::new();
    for (position, statement) in receipts.iter().enumerate() {
        let Some(code) = &statement.code else {
            continue;
        };
        // Version 1 does not name what is as in the base again, so it replaces all that its run has signed.
        if matches!(code.files, SignedFiles::OnDisk(_)) {
            latest.retain(|_, earlier| receipts[*earlier].run_id != statement.run_id);
        }
        for path in code.files.paths() {
            latest.insert(path, position);
        }
    }
    latest
}

/// One receipt's code. What it takes Git to know is asked once, and only if it is needed.
struct Receipt<'a> {
    request: &'a PullRequest<'a>,
    code: &'a SignedCode,
    ancestry: Option<Ancestry>,
    base_files: Option<CommitFiles<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ancestry {
    /// This clone lacks the receipt's base.
    BaseMissing,
    /// The merge base lies between the receipt's base and its HEAD.
    Between,
    Elsewhere,
}

impl Receipt<'_> {
    fn finding(&mut self, path: &ProjectPath) -> Result<Finding, Phrase> {
        let (request, code) = (self.request, self.code);
        let now = request.shipped.version_at(path);
        let then = request.at_merge_base.version_at(path);
        let is_as_signed = match &code.files {
            SignedFiles::OnDisk(marks) => match marks.get(path) {
                Some(mark) => request.shipped.has_disk_mark(path, mark)?,
                None => return Ok(Finding::Open),
            },
            SignedFiles::InGit { changed, .. } => match changed.get(path) {
                Some(signed) if signed.after != now && now == then && signed.before != now => {
                    return self.finding_for_landed(path, &signed.after);
                }
                Some(signed) if signed.after != now => false,
                Some(signed) => match &signed.mark {
                    Some(mark) => request.shipped.has_mark(path, mark)?,
                    None => true,
                },
                None => return Ok(Finding::Open),
            },
        };
        if !is_as_signed {
            return Ok(Finding::Broken(None));
        }
        if now == then || self.started_from(path, &then)? || self.ancestry()? == Ancestry::Between {
            return Ok(Finding::Covered);
        }
        Ok(Finding::Broken(Some(match self.ancestry()? {
            Ancestry::BaseMissing => say!("verify-base-missing", id = code.base.short()),
            Ancestry::Between | Ancestry::Elsewhere => say!("verify-other-start"),
        })))
    }

    /// Judges a path that is as in the merge base, and neither as it was signed nor as it was before. That
    /// is in order only if the signed version has reached the default branch, and was changed again there.
    fn finding_for_landed(
        &mut self,
        path: &ProjectPath,
        signed: &Option<FileVersion>,
    ) -> Result<Finding, Phrase> {
        let (repository, merge_base) = (self.request.repository, self.request.merge_base);
        let has_landed = self.ancestry()? != Ancestry::BaseMissing
            && repository
                .versions_between(&self.code.base, merge_base, path)?
                .contains(signed);
        Ok(if has_landed {
            Finding::Open
        } else {
            Finding::Broken(None)
        })
    }

    /// Whether the signer saw the change as starting from this version.
    fn started_from(
        &mut self,
        path: &ProjectPath,
        version: &Option<FileVersion>,
    ) -> Result<bool, Phrase> {
        if let SignedFiles::InGit { changed, .. } = &self.code.files {
            return Ok(changed
                .get(path)
                .is_some_and(|signed| signed.before == *version));
        }
        if self.base_files.is_none() && self.ancestry()? != Ancestry::BaseMissing {
            self.base_files = Some(self.request.repository.files_of(&self.code.base)?);
        }
        let base_files = self.base_files.as_ref();
        Ok(base_files.is_some_and(|files| files.version_at(path) == *version))
    }

    fn ancestry(&mut self) -> Result<Ancestry, Phrase> {
        if let Some(known) = self.ancestry {
            return Ok(known);
        }
        let (repository, merge_base) = (self.request.repository, self.request.merge_base);
        let base = &self.code.base;
        let ancestry = match &self.code.files {
            _ if !repository.has_base(base)? => Ancestry::BaseMissing,
            SignedFiles::InGit {
                head: Some(head), ..
            } if repository.has_base(head)?
                && repository.lies_between(base, merge_base, head)? =>
            {
                Ancestry::Between
            }
            _ => Ancestry::Elsewhere,
        };
        Ok(*self.ancestry.insert(ancestry))
    }
}
