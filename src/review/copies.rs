//! Asks Git about the copies of runs, so that the inbox can choose among them. It writes nothing.

use super::{
    BasePick, CodeRequest, Decider, Workspace, batch,
    inbox::{self, CopyFacts, Entry, GitFacts},
    workspace::TIME_TO_READ,
};
use crate::{
    base::{Phrase, say, sync::lock, timeout},
    code::{Lineage, Repository},
    model::{Checkout, FilesDigest, ObjectId, RunKey},
    project::Site,
};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

/// When no checkout has answered for this long, the next one is asked beside the slow ones.
const STALL: Duration = Duration::from_secs(1);
/// Git removes a worktree file by file, so its folder outlasts the first failure.
const TIME_TO_LEAVE: Duration = Duration::from_millis(200);

/// What is still to be found out about one copy.
pub struct CopyQuestion {
    copy: Entry,
    known: GitFacts,
    needs_lineage: bool,
    needs_code: bool,
}

#[derive(Clone, Default)]
pub struct CopyAnswers {
    pub facts: CopyFacts,
    /// The first reason for which Git could not tell.
    pub problem: Option<Phrase>,
}

/// What the worktrees of a repository share during one batch, by their main checkout.
#[derive(Default)]
struct Shared {
    repositories: BTreeMap<Checkout, Repository>,
    lineages: BTreeMap<(Checkout, ObjectId, FilesDigest), Arc<Lineage>>,
}

impl CopyQuestion {
    /// Lists the questions about the copies of one run. A commit or new code changes none of the
    /// run's files, so only a yes is taken over from `known`.
    pub fn about(copies: &[&Entry], known: &CopyFacts) -> Vec<CopyQuestion> {
        let differ = inbox::differ(copies);
        let mut questions = Vec::new();
        for &copy in copies {
            let known = known.of(copy).cloned().unwrap_or(GitFacts {
                version: copy.run.situation.version.clone(),
                branch: copy.site.branch.clone(),
                lineage: None,
                has_code: false,
            });
            let is_committed = known.lineage.as_ref().is_some_and(|it| it.is_committed);
            let mut equals = copies
                .iter()
                .filter(|it| it.run.situation.version == copy.run.situation.version);
            let needs_lineage = differ && !is_committed;
            let needs_code = copy.binds_code() && !known.has_code && equals.nth(1).is_some();
            if needs_lineage || needs_code {
                questions.push(CopyQuestion {
                    copy: copy.clone(),
                    known,
                    needs_lineage,
                    needs_code,
                });
            }
        }
        questions
    }
}

impl Workspace {
    pub fn ask_git(&self, questions: Vec<CopyQuestion>) -> CopyAnswers {
        let mut by_checkout: BTreeMap<Checkout, Vec<CopyQuestion>> = BTreeMap::new();
        for question in questions {
            let checkout = question.copy.run.situation.checkout.clone();
            by_checkout.entry(checkout).or_default().push(question);
        }
        let shared = Arc::new(Mutex::default());
        let ask = |(checkout, questions): (Checkout, Vec<CopyQuestion>)| {
            let (decider, shared) = (self.decider(&checkout), Arc::clone(&shared));
            let answer = move || answer_all(&decider, questions, &shared);
            timeout::within(TIME_TO_READ, answer)
                .unwrap_or_else(|| Err(say!("project-silent", path = checkout.root())))
                .map_err(|cause| (self.decider(&checkout), cause))
        };
        let (mut answers, mut failures) = (CopyAnswers::default(), Vec::new());
        for answer in batch::map(by_checkout.into_iter().collect(), STALL, ask) {
            match answer {
                Ok(facts) => answers.facts.0.extend(facts),
                Err(failure) => failures.push(failure),
            }
        }
        if !failures.is_empty() {
            thread::sleep(TIME_TO_LEAVE);
        }
        let mut lasting = failures.into_iter().filter(|it| !has_left(&it.0));
        answers.problem = lasting.next().map(|(decider, cause)| {
            say!("copies-not-compared", path = decider.project.root()).and(cause)
        });
        answers
    }
}

/// A worktree that has been removed has nothing left to compare, so a failure there is none.
fn has_left(decider: &Arc<Decider>) -> bool {
    let decider = Arc::clone(decider);
    let look = move || !decider.project.root().exists() || !decider.store.is_current();
    timeout::within(timeout::FOR_A_FOLDER, look) == Some(true)
}

/// Answers the questions about the copies in the checkout of `decider`.
fn answer_all(
    decider: &Decider,
    questions: Vec<CopyQuestion>,
    shared: &Mutex<Shared>,
) -> Result<Vec<(RunKey, GitFacts)>, Phrase> {
    let repository = repository(&decider.project.site(), shared)?;
    let head = repository.head()?;
    let mut answers = Vec::new();
    for question in questions {
        let (copy, mut facts) = (question.copy, question.known);
        if question.needs_lineage
            && let Some(head) = &head
        {
            facts.lineage = Some(lineage(&repository, head, &copy, shared)?);
        }
        if question.needs_code && decider.code_wish != super::CodeWish::Off {
            facts.has_code = has_code(decider, &repository, &copy);
        }
        answers.push((copy.run.key(), facts));
    }
    Ok(answers)
}

fn repository(site: &Site, shared: &Mutex<Shared>) -> Result<Repository, Phrase> {
    let known = lock(shared).repositories.get(&site.origin).cloned();
    if let Some(known) = known {
        return known.worktree(site.checkout.root());
    }
    let found = Repository::discover(site.checkout.root())?;
    lock(shared)
        .repositories
        .insert(site.origin.clone(), found.clone());
    Ok(found)
}

fn lineage(
    repository: &Repository,
    head: &ObjectId,
    Entry { run, site, .. }: &Entry,
    shared: &Mutex<Shared>,
) -> Result<Arc<Lineage>, Phrase> {
    let version = run.situation.version.clone();
    let key = (site.origin.clone(), head.clone(), version);
    if let Some(lineage) = lock(shared).lineages.get(&key) {
        return Ok(Arc::clone(lineage));
    }
    let lineage = Arc::new(repository.lineage(head, &run.situation.sources)?);
    lock(shared).lineages.insert(key, Arc::clone(&lineage));
    Ok(lineage)
}

/// Whether the copy's card would list changed files. The card itself says why code cannot be read.
fn has_code(
    decider: &Decider,
    repository: &Repository,
    Entry { run, history, .. }: &Entry,
) -> bool {
    let request = CodeRequest {
        run: Arc::new(decider.project.open(run.id(), &run.surroundings)),
        history: Arc::clone(history),
        pick: BasePick::Stored,
    };
    let changes = decider.scan_code_in(repository, &request, &decider.store.known_digests());
    changes.is_ok_and(|changes| !changes.files.is_empty())
}
