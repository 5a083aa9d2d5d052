//! Checking a project's approvals against their receipts: all of them, or those of a pull request.
//!
//! It needs nothing of gatecard's own state. Only signed fields and the merge base decide which receipt
//! counts; a run file or a file's name can at most bring one more approval into the check.

mod coverage;
mod earlier;

use crate::{
    base::{Phrase, files, say},
    code::{CommitFiles, Repository},
    gate::Gate,
    model::{Checkout, Digests, ProjectPath, RunId, Situation},
    project::{Catalog, Project, Run},
    signing::{
        self, Check, Checker, Found, RECEIPTS, Receipts, SIGNERS, Signers, Statement, Unreadable,
        Validity, Verdict,
    },
};
use earlier::Earlier;
use rayon::prelude::*;
use std::{collections::BTreeMap, path::Path};

pub struct Request<'a> {
    pub run: Option<&'a RunId>,
    pub since: Option<&'a str>,
    pub signers: Option<&'a Path>,
}

#[derive(Default)]
pub struct Verification {
    /// The checked approvals, the failures first.
    pub approvals: Vec<Check>,
    pub uncovered_code: Vec<ProjectPath>,
    /// What kept something from being checked.
    pub problems: Vec<Phrase>,
    /// The change edits or removes the list of signers. That fails nothing, but a reviewer should know.
    pub changes_signers: bool,
}

impl Verification {
    pub fn of(checkout: &Checkout, request: &Request) -> Result<Verification, Phrase> {
        // Without a store, so that the result is the same in every clone.
        let catalog = Catalog::read(&Project::at(checkout.clone()))?;
        let runs: Vec<&Run> = match request.run {
            Some(id) => vec![catalog.named(id)?],
            None => catalog.runs().map(AsRef::as_ref).collect(),
        };
        let mut verification = Verification::default();
        let checker = match request.since {
            Some(name) => verification.check_pull_request(checkout.root(), &runs, name, request)?,
            None => verification.check_everything(checkout.root(), &runs, request),
        };
        verification
            .problems
            .extend_from_slice(&checker.receipts.problems);
        if !verification.approvals.is_empty() || request.signers.is_some() {
            verification.problems.extend(checker.problem().cloned());
        }
        verification
            .approvals
            .sort_by_key(|check| check.verdict == Verdict::Signed);
        Ok(verification)
    }

    pub fn holds(&self) -> bool {
        let is_signed = |check: &Check| check.verdict == Verdict::Signed;
        self.problems.is_empty() && self.approvals.iter().all(is_signed)
    }

    fn check_everything(&mut self, root: &Path, runs: &[&Run], request: &Request) -> Checker {
        let signers = match request.signers {
            Some(path) => Signers::of_file(path),
            None if signing::is_used_in(root) => Signers::of_project(root),
            None => Err(say!("verify-no-signers", path = SIGNERS)),
        };
        let receipts = Receipts::of_project(root);
        let checker = Checker::new(root, signers, receipts, Validity::WhenSigned);
        let mut approvals = Vec::new();
        for run in runs {
            self.note_if_unreadable(&run.situation);
            for gate in checker.approved_gates(&run.situation) {
                approvals.push((&run.situation, gate));
            }
        }
        self.approvals = checker.check_all(&approvals);
        checker
    }

    /// Checks what is new since the merge base with the commit `name`.
    fn check_pull_request(
        &mut self,
        root: &Path,
        runs: &[&Run],
        name: &str,
        request: &Request,
    ) -> Result<Checker, Phrase> {
        let repository = Repository::discover(root)?;
        let (named, merge_base) = repository.fork_from(name)?;
        let at_merge_base = repository.files_of(&merge_base)?;
        let signers = match request.signers {
            Some(path) => Signers::of_file(path),
            // They come from the named commit, so that a change cannot admit its own key.
            None => match repository.files_of(&named)?.read([SIGNERS])?.get(SIGNERS) {
                Some(bytes) => Ok(Signers::new(bytes)),
                None => Err(say!("verify-no-signers-at", path = SIGNERS, name = name)),
            },
        };
        let mut receipts = Receipts::of_project(root);
        let old_paths = at_merge_base.paths_below(RECEIPTS);
        let old_files = at_merge_base.read(old_paths.iter().map(|path| &**path))?;
        self.note_lost_receipts(root, &old_files);
        receipts.add_old(old_files);
        let checker = Checker::new(root, signers, receipts, Validity::WhenSignedAndNow);

        self.check_new_approvals(runs, &earlier::read(runs, &at_merge_base)?, &checker);
        let all = checker.receipts.all();
        let new = all.par_iter().filter(|found| !found.is_old);
        let proven: Vec<&Statement> = new.filter_map(|found| checker.proven(found)).collect();
        self.check_other_receipts(root, &checker, &at_merge_base, request.run);
        self.check_code(&repository, (&merge_base, &at_merge_base), proven)?;

        let text = |bytes: &Vec<u8>| Digests::of(bytes).text;
        let now = files::read_inside(root, SIGNERS)
            .ok()
            .map(|(bytes, _)| text(&bytes));
        self.changes_signers = at_merge_base.read([SIGNERS])?.get(SIGNERS).map(text) != now;
        Ok(checker)
    }

    /// Reports the receipts that are gone, as one would count as new when a later branch brings it back.
    fn note_lost_receipts(&mut self, root: &Path, old_files: &BTreeMap<ProjectPath, Vec<u8>>) {
        for (path, bytes) in old_files {
            let is_signed = old_files.contains_key(&*format!("{path}.sig"));
            if !is_signed && !path.ends_with(".json.sig") {
                continue;
            }
            let is_kept = files::read_inside(root, path)
                .is_ok_and(|(now, _)| Digests::of(&now).text == Digests::of(bytes).text);
            if !is_kept {
                self.problems.push(say!("verify-receipt-lost", path = path));
            }
        }
    }

    /// Checks each approval that the merge base lacks, has for other documents, or has another receipt for.
    fn check_new_approvals(
        &mut self,
        runs: &[&Run],
        earlier: &BTreeMap<RunId, Earlier>,
        checker: &Checker,
    ) {
        let (mut approvals, mut skipped) = (Vec::new(), Vec::new());
        for run in runs {
            let earlier = earlier.get(run.id()).unwrap_or(&Earlier::Absent);
            if !matches!(earlier, Earlier::Same) {
                self.note_if_unreadable(&run.situation);
            }
            for gate in checker.approved_gates(&run.situation) {
                let receipts = checker.receipts.of(run.id(), gate);
                let has_new_receipt = receipts.iter().any(|found| !found.is_old);
                if has_new_receipt || !earlier.has_approval(run, gate) {
                    approvals.push((&run.situation, gate));
                }
            }
            // Only a structured run has a QA gate, whatever its run file says now.
            let has_signed_qa = !checker.receipts.of(run.id(), Gate::Qa).is_empty();
            for gate in earlier.newly_skipped(run, has_signed_qa) {
                let cause = Some(say!("verify-not-applicable"));
                skipped.push(Check {
                    cause,
                    ..Check::unsigned(run.id(), gate)
                });
            }
        }
        self.approvals = checker.check_all(&approvals);
        self.approvals.extend(skipped);
    }

    /// Looks at the receipts that no run has brought into the check. Removing an approval from its run
    /// file must neither free a signed document to be deleted, nor part signed code from its documents.
    fn check_other_receipts(
        &mut self,
        root: &Path,
        checker: &Checker,
        at_merge_base: &CommitFiles,
        only: Option<&RunId>,
    ) {
        let mut newest: BTreeMap<(&RunId, Gate), (&Found, &Statement)> = BTreeMap::new();
        for found in checker.receipts.all() {
            let statement = match &found.statement {
                Ok(statement) if found.is_old || checker.proven(found).is_some() => statement,
                Err(Unreadable::UnknownVersion(cause)) if !found.is_old => {
                    self.problems.push(cause.clone());
                    continue;
                }
                _ => continue,
            };
            let known = newest
                .entry((&statement.run_id, statement.gate))
                .or_insert((found, statement));
            if known.1.at < statement.at {
                *known = (found, statement);
            }
        }
        for check in &self.approvals {
            newest.retain(|&(run_id, gate), _| (run_id, gate) != (&check.run_id, check.gate));
        }
        let mut checks = Vec::new();
        for (found, statement) in newest.into_values() {
            let covers_code = !found.is_old && statement.code.is_some();
            let mut differing = Vec::new();
            for (path, digest) in &statement.subject {
                let differs = match files::read_inside(root, path) {
                    Ok((bytes, _)) => covers_code && Digests::of(&bytes).text != *digest,
                    Err(_) => !found.is_old || at_merge_base.version_at(path).is_some(),
                };
                differing.extend(differs.then(|| path.clone()));
            }
            if (covers_code || !differing.is_empty())
                && only.is_none_or(|id| *id == statement.run_id)
            {
                checks.push(Check::of_statement(&found.path, statement, differing));
            }
        }
        self.approvals.extend(checks);
    }

    fn note_if_unreadable(&mut self, run: &Situation) {
        if !run.is_valid() {
            let cause = run.obstacle().map(|finding| finding.detail.clone());
            let problem = say!("verify-unreadable", run = &run.id);
            self.problems
                .push(cause.into_iter().fold(problem, Phrase::and));
        }
    }
}
