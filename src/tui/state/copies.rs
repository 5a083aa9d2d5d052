//! Keeps track of what Git has been asked about the copies of runs.
//!
//! Git is asked when a run's set of copies has changed, never on a timer, and one batch at a time.

use crate::{
    base::Phrase,
    model::{FilesDigest, RunKey},
    review::{
        CopyAnswers, CopyQuestion,
        inbox::{self, CopyFacts, Entry},
    },
};
use jiff::{SignedDuration, Timestamp};
use std::collections::BTreeSet;

/// After this long without an answer, the copies in question are shown.
const TIMEOUT: SignedDuration = SignedDuration::from_secs(3);

/// The copies of one run, each with its branch and version.
type CopySet = Vec<(RunKey, Option<String>, FilesDigest)>;

#[derive(Default)]
pub struct Copies {
    pub facts: CopyFacts,
    /// These stay out of the inbox until Git has answered, or an older copy would ring the bell.
    pub held_back: BTreeSet<RunKey>,
    answered: BTreeSet<CopySet>,
    /// The sets of the batch that is under way.
    asked: Vec<CopySet>,
    unanswered_since: Option<Timestamp>,
    is_overdue: bool,
    last_problem: Option<Phrase>,
}

impl Copies {
    /// Takes in the present copies of each run, and returns the next batch if one is due. `shown`
    /// is what the inbox has held so far.
    pub fn follow(
        &mut self,
        runs: Vec<Vec<&Entry>>,
        shown: &[Entry],
        now: Timestamp,
    ) -> Vec<CopyQuestion> {
        let is_free = self.asked.is_empty();
        let answered_before = std::mem::take(&mut self.answered);
        let mut batch = Vec::new();
        self.held_back.clear();
        for copies in runs.iter().filter(|copies| inbox::needs_git(copies)) {
            let set = copy_set(copies);
            let mut questions = Vec::new();
            if !answered_before.contains(&set) {
                questions = CopyQuestion::about(copies, &self.facts);
            }
            if questions.is_empty() {
                self.answered.insert(set);
                continue;
            }
            self.held_back.extend(copies.iter().map(|it| it.run.key()));
            if is_free {
                self.asked.push(set);
                batch.extend(questions);
            }
        }
        if self.held_back.is_empty() {
            (self.unanswered_since, self.is_overdue) = (None, false);
            return batch;
        }
        self.unanswered_since.get_or_insert(now);
        if self.is_overdue {
            self.held_back.clear();
        }
        for entry in shown {
            self.held_back.remove(&entry.run.key());
        }
        batch
    }

    /// Takes the answers to the batch. Returns its problem, unless the last one had the same.
    pub fn take(&mut self, answers: CopyAnswers) -> Option<Phrase> {
        self.facts.0.extend(answers.facts.0);
        self.answered.extend(self.asked.drain(..));
        let before = std::mem::replace(&mut self.last_problem, answers.problem.clone());
        answers.problem.filter(|now| Some(now) != before.as_ref())
    }

    pub fn is_waiting(&self) -> bool {
        self.unanswered_since.is_some() && !self.is_overdue
    }

    /// Stops waiting if Git has had its time. Says whether that has happened just now.
    pub fn expire(&mut self, now: Timestamp) -> bool {
        let is_late = |since| now.duration_since(since).abs() > TIMEOUT;
        let has_expired = self.is_waiting() && self.unanswered_since.is_some_and(is_late);
        self.is_overdue |= has_expired;
        has_expired
    }
}

fn copy_set(copies: &[&Entry]) -> CopySet {
    let mut set = Vec::new();
    for Entry { run, site, .. } in copies {
        set.push((
            run.key(),
            site.branch.clone(),
            run.situation.version.clone(),
        ));
    }
    set.sort();
    set
}
