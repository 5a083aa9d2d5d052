//! Checking a project's approvals against their receipts: all of them, or those of a pull request.
//! It needs nothing of gatecard's own state.

use crate::{
    base::{Phrase, files, say},
    code::Repository,
    gate::Gate,
    model::{Checkout, Digests, ObjectId, ProjectPath, RunId, Situation},
    project::{Catalog, Project, Run},
    signing::{self, Check, Checker, SIGNERS, Signers, Verdict},
};
use std::{collections::BTreeMap, env, fs, path::Path};

pub struct Request<'a> {
    pub run: Option<&'a RunId>,
    pub since: Option<&'a str>,
    pub signers: Option<&'a Path>,
}

#[derive(Default)]
pub struct Verification {
    /// The failures first.
    pub approvals: Vec<Check>,
    pub uncovered_code: Vec<ProjectPath>,
    /// What kept something from being checked.
    pub problems: Vec<Phrase>,
    /// The change edits or removes the list of signers. That fails nothing, but a reviewer should know.
    pub changes_signers: bool,
}

/// Where a pull request has left the branch that it is for.
struct Fork {
    repository: Repository,
    named: ObjectId,
    base: ObjectId,
}

impl Verification {
    pub fn of(checkout: &Checkout, request: &Request) -> Result<Verification, Phrase> {
        // Without a store, so that the result is the same in every clone.
        let (project, root) = (Project::at(checkout.clone()), checkout.root());
        let catalog = Catalog::read(&project)?;
        let runs: Vec<&Run> = match request.run {
            Some(id) => vec![catalog.named(id)?],
            None => catalog.runs().map(AsRef::as_ref).collect(),
        };
        let fork = request
            .since
            .map(|name| Fork::find(root, name))
            .transpose()?;
        let signers = match (request.signers, &fork) {
            (Some(path), _) => files::read(path)
                .map_err(|error| error.phrase(path))
                .and_then(|bytes| Signers::parse(path, &bytes)),
            (None, Some(fork)) => fork.signers(request.since.unwrap_or_default()),
            (None, None) if signing::is_used_in(root) => Signers::of_project(root),
            (None, None) => Err(say!("verify-no-signers", path = SIGNERS)),
        };
        let checker = Checker::new(root, signers);

        let earlier = fork
            .as_ref()
            .map(|fork| fork.earlier_runs(&runs))
            .transpose()?
            .unwrap_or_default();
        let (mut verification, mut approvals) = (Verification::default(), Vec::new());
        for run in runs {
            let earlier = earlier.get(&run.id);
            if !run.is_valid() && !matches!(earlier, Some(Earlier::Same)) {
                let cause = run.obstacle().map(|finding| finding.detail.clone());
                verification.problems.push(
                    cause
                        .into_iter()
                        .fold(say!("verify-unreadable", run = &run.id), Phrase::and),
                );
            }
            for gate in checker.approved_gates(run) {
                if gate == Gate::Swarm
                    || !earlier.is_some_and(|earlier| earlier.has_approval(run, gate))
                {
                    approvals.push((&**run, gate));
                }
            }
        }
        verification.approvals = checker.check_all(&approvals);
        if let Some(fork) = &fork {
            fork.drop_old_swarms(&mut verification.approvals, &earlier)?;
            verification.check_code(fork)?;
            verification.changes_signers = fork.has_other_signers(root)?;
        }
        if !verification.approvals.is_empty() || request.signers.is_some() {
            verification.problems.extend(checker.problem().cloned());
        }
        verification
            .approvals
            .sort_by_key(|check| check.verdict == Verdict::Signed);
        Ok(verification)
    }

    pub fn holds(&self) -> bool {
        self.problems.is_empty()
            && self
                .approvals
                .iter()
                .all(|check| check.verdict == Verdict::Signed)
    }

    /// Each run's newest receipt with code stands for its code.
    fn check_code(&mut self, fork: &Fork) -> Result<(), Phrase> {
        let changes = fork.repository.changes_since(&fork.base)?;
        let mut uncovered = changes.bound.files.clone();
        for of_run in self
            .approvals
            .chunk_by_mut(|one, next| one.run_id == next.run_id)
        {
            let with_code = of_run.iter_mut().filter(|check| check.code.is_some());
            let Some(newest) = with_code.max_by_key(|check| (check.at, check.gate)) else {
                continue;
            };
            let mut differing = Vec::new();
            for (path, mark) in newest.code.iter().flat_map(|code| &code.files) {
                if fork.repository.still_has(&changes, path, mark) {
                    uncovered.remove(path);
                } else {
                    differing.push(path.clone());
                }
            }
            if !differing.is_empty() && newest.verdict == Verdict::Signed {
                (newest.verdict, newest.files) = (Verdict::CodeChanged, differing);
            }
        }
        self.uncovered_code = uncovered.into_keys().collect();
        Ok(())
    }
}

/// A run at the merge base.
enum Earlier {
    Same,
    Other(Box<Situation>),
}

impl Earlier {
    /// Whether it had this approval, for the same documents.
    fn has_approval(&self, run: &Situation, gate: Gate) -> bool {
        let Earlier::Other(earlier) = self else {
            return true;
        };
        let mark = |run: &Situation| {
            run.approvals
                .get(&gate)
                .map(|approval| approval.mark.clone())
        };
        mark(earlier) == mark(run)
            && signing::subject_of(earlier, gate) == signing::subject_of(run, gate)
    }
}

impl Fork {
    fn find(root: &Path, name: &str) -> Result<Fork, Phrase> {
        let repository = Repository::find(root)?;
        let (named, base) = repository.fork_from(name)?;
        Ok(Fork {
            repository,
            named,
            base,
        })
    }

    /// From the named commit, so that a change cannot admit its own key.
    fn signers(&self, name: &str) -> Result<Signers, Phrase> {
        let found = self.repository.files_at(&self.named, &[SIGNERS])?;
        let bytes =
            found
                .get(SIGNERS)
                .ok_or(say!("verify-no-signers-at", path = SIGNERS, name = name))?;
        Signers::parse(format!("{name}:{SIGNERS}").as_ref(), bytes)
    }

    fn has_other_signers(&self, root: &Path) -> Result<bool, Phrase> {
        let then = self.repository.files_at(&self.base, &[SIGNERS])?;
        let now = files::read_inside(root, SIGNERS).ok();
        Ok(then.get(SIGNERS).map(|bytes| Digests::of(bytes).text)
            != now.map(|(bytes, _)| Digests::of(&bytes).text))
    }

    fn earlier_runs(&self, runs: &[&Run]) -> Result<BTreeMap<RunId, Earlier>, Phrase> {
        let paths = runs
            .iter()
            .flat_map(|run| run.sources.iter().map(|(path, _)| &**path));
        let stored = self
            .repository
            .files_at(&self.base, &Vec::from_iter(paths))?;

        // A run that has changed is read from a copy of its old files.
        let scratch =
            tempfile::tempdir().map_err(|error| files::unwritable(&env::temp_dir(), &error))?;
        let root = dunce::canonicalize(scratch.path())
            .map_err(|error| files::unwritable(scratch.path(), &error))?;
        let project = Project::at(Checkout::new(&root));
        let mut earlier = BTreeMap::new();
        for run in runs {
            let digest_then = |path| stored.get(path).map(|bytes| Digests::of(bytes).text);
            let has_files = run
                .sources
                .iter()
                .any(|(path, _)| stored.contains_key(path));
            if has_files
                && run
                    .sources
                    .iter()
                    .all(|(path, _)| digest_then(path).as_ref() == run.sources.text_digest(path))
            {
                earlier.insert(run.id.clone(), Earlier::Same);
                continue;
            }
            for (path, _) in run
                .sources
                .iter()
                .filter(|(path, _)| ProjectPath::is_plain(path))
            {
                if let Some(bytes) = stored.get(path) {
                    let copy = root.join(path);
                    let written = fs::create_dir_all(files::folder_of(&copy))
                        .and_then(|()| fs::write(&copy, bytes));
                    written.map_err(|error| files::unwritable(&copy, &error))?;
                }
            }
            let then = project.open(&run.id, &run.surroundings);
            earlier.insert(
                run.id.clone(),
                Earlier::Other(Box::new(Situation::clone(&then))),
            );
        }
        Ok(earlier)
    }

    /// A swarm's approval is its receipt, so it is old if the base has that and the same documents.
    fn drop_old_swarms(
        &self,
        checks: &mut Vec<Check>,
        earlier: &BTreeMap<RunId, Earlier>,
    ) -> Result<(), Phrase> {
        let is_unchanged_swarm = |check: &Check| {
            check.gate == Gate::Swarm && matches!(earlier.get(&check.run_id), Some(Earlier::Same))
        };
        let receipts = Vec::from_iter(
            checks
                .iter()
                .filter(|check| is_unchanged_swarm(check))
                .filter_map(|check| check.receipt.as_deref()),
        );
        if !receipts.is_empty() {
            let stored = self.repository.files_at(&self.base, &receipts)?;
            checks.retain(|check| {
                !check
                    .receipt
                    .as_ref()
                    .is_some_and(|path| stored.contains_key(path))
            });
        }
        Ok(())
    }
}
