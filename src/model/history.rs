//! The decisions made in a project, and the rules that say which of them still apply to a run.

mod notes;

use super::{Decision, Note, NoteEvent, RunId, Situation, Stopped, ledger::Ledger};
use crate::{
    base::Phrase,
    gate::{Gate, Outcome},
};
pub use notes::Hearing;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};
use uuid::Uuid;

#[derive(Clone, Debug, Default)]
pub struct History {
    /// The decisions, oldest first.
    pub decisions: Vec<Decision>,
    /// What kept the journal from being read whole.
    pub problem: Option<Phrase>,
    /// Where each run's decisions stand among the others.
    positions: BTreeMap<RunId, Vec<usize>>,
    ledgers: BTreeMap<RunId, Ledger>,
    /// The ids of the decisions and events from checkouts that have gone. No agent here is told of them.
    inherited: BTreeSet<Uuid>,
    /// The approvals that were given in the repository's other checkouts. One counts where a run shows it, as
    /// after a merge.
    approvals_elsewhere: Arc<Approvals>,
}

/// The approvals of each run.
pub type Approvals = BTreeMap<RunId, Vec<Decision>>;

/// What is on record for some checkouts, oldest first.
#[derive(Default)]
pub struct Record {
    pub decisions: Vec<Decision>,
    pub events: Vec<NoteEvent>,
    pub problem: Option<Phrase>,
}

impl Record {
    pub fn extend(&mut self, later: Record) {
        self.decisions.extend(later.decisions);
        self.events.extend(later.events);
        let problems = self.problem.take().into_iter().chain(later.problem);
        self.problem = problems.reduce(Phrase::and);
    }
}

impl History {
    pub fn new(
        decisions: Vec<Decision>,
        events: Vec<NoteEvent>,
        problem: Option<Phrase>,
    ) -> History {
        History::of_record(
            Record {
                decisions,
                events,
                problem,
            },
            BTreeSet::new(),
        )
    }

    fn of_record(record: Record, inherited: BTreeSet<Uuid>) -> History {
        let Record {
            mut decisions,
            events,
            problem,
        } = record;
        // An approval that AGDF was slow to write can be entered by two processes.
        let mut ids = BTreeSet::new();
        decisions.retain(|decision| ids.insert(decision.id));
        let mut positions: BTreeMap<RunId, Vec<usize>> = BTreeMap::new();
        for (position, decision) in decisions.iter().enumerate() {
            let of_run = positions.entry(decision.run_id.clone()).or_default();
            of_run.push(position);
        }
        let mut history = History {
            decisions,
            problem,
            positions,
            inherited,
            ..History::default()
        };
        history.keep_ledgers(events);
        history
    }

    /// What is `inherited` comes first, so that the last word on a run is always this checkout's own.
    pub fn across_checkouts(
        own: Record,
        mut inherited: Record,
        elsewhere: Arc<Approvals>,
    ) -> History {
        inherited.decisions.sort_by_key(|decision| decision.at);
        inherited.events.sort_by_key(|event| event.at);
        let mut ids: BTreeSet<_> = inherited.decisions.iter().map(|it| it.id).collect();
        ids.extend(inherited.events.iter().map(|event| event.id));

        let mut all = inherited;
        all.extend(own);
        let mut history = History::of_record(all, ids);
        history.approvals_elsewhere = elsewhere;
        history
    }

    /// The decisions of several checkouts, only to be listed.
    pub fn merged(histories: &[&History]) -> History {
        let decisions = histories.iter().flat_map(|it| it.decisions.clone());
        let problem = histories.iter().find_map(|history| history.problem.clone());
        History::new(decisions.collect(), Vec::new(), problem)
    }

    fn is_own(&self, id: Uuid) -> bool {
        !self.inherited.contains(&id)
    }

    /// The approvals of a run that were given in gatecard, in any checkout; this one's come last.
    pub fn approvals_of<'a>(
        &'a self,
        id: &RunId,
    ) -> impl DoubleEndedIterator<Item = &'a Decision> + use<'a> {
        let elsewhere = self.approvals_elsewhere.get(id).into_iter().flatten();
        // Those of this checkout are among them.
        let is_here =
            move |decision: &Decision| self.of(&decision.run_id).any(|it| it.id == decision.id);
        elsewhere.filter(move |decision| !is_here(decision)).chain(
            self.of(id)
                .filter(|decision| decision.outcome == Outcome::Approve),
        )
    }

    /// One run's decisions, oldest first.
    pub fn of<'a>(&'a self, id: &RunId) -> impl DoubleEndedIterator<Item = &'a Decision> + use<'a> {
        let positions = self.positions.get(id).into_iter().flatten();
        positions.filter_map(|&position| self.decisions.get(position))
    }

    /// The revise or decline that the run's present gate last got, whether or not the files have changed since.
    pub fn objection(&self, run: &Situation) -> Option<&Decision> {
        let last = self.of(&run.id).next_back()?;
        (last.sends_back() && Some(last.gate) == run.gate() && self.is_own(last.id)).then_some(last)
    }

    /// Returns the objection that the agent has neither answered with a new version nor replied to.
    /// This is what "sent back" means everywhere.
    pub fn sent_back(&self, run: &Situation) -> Option<&Decision> {
        self.objection(run).filter(|it| self.awaits_agent(it, run))
    }

    /// Returns the revise to which the agent has replied without changing anything.
    pub fn replied_revise(&self, run: &Situation) -> Option<&Decision> {
        let objection = self.objection(run)?;
        (self.stop_after(objection).is_some() && !self.has_new_version(objection, run))
            .then_some(objection)
    }

    pub fn stop_after(&self, objection: &Decision) -> Option<Stopped> {
        let stop = self
            .ledgers
            .get(&objection.run_id)?
            .stops
            .get(&objection.id);
        stop.copied()
            .filter(|_| objection.outcome == Outcome::Revise)
    }

    pub fn has_new_version(&self, objection: &Decision, run: &Situation) -> bool {
        !is_unanswered(objection, run) || self.stop_after(objection) == Some(Stopped::WithOtherCode)
    }

    fn awaits_agent(&self, objection: &Decision, run: &Situation) -> bool {
        is_unanswered(objection, run) && self.stop_after(objection).is_none()
    }

    /// Returns the revise that the run's present version answers.
    pub fn answered_revise(&self, run: &Situation) -> Option<&Decision> {
        let revise = self
            .objection(run)
            .filter(|it| it.outcome == Outcome::Revise);
        revise.filter(|it| self.has_new_version(it, run))
    }

    /// Which version at its present gate the run shows: the first, or one more for each that was sent back.
    pub fn round(&self, run: &Situation) -> usize {
        let mut objections = Vec::new();
        for decision in self.of(&run.id).rev() {
            if !decision.sends_back() || Some(decision.gate) != run.gate() {
                break;
            }
            objections.push(decision);
        }
        let code_of = |decision: &Decision| Some(decision.code.as_ref()?.digest.clone());
        objections.dedup_by(|one, other| match one.gate {
            Gate::Qa | Gate::Uat => one.content == other.content && code_of(one) == code_of(other),
            _ => one.documents == other.documents,
        });
        let is_new = self
            .objection(run)
            .is_none_or(|it| self.has_new_version(it, run));
        objections.len() + usize::from(is_new)
    }

    /// A run's decisions after the one with this id.
    pub fn since(&self, id: &RunId, known: Option<Uuid>) -> Vec<&Decision> {
        let newest_first = self.of(id).rev();
        let mut new: Vec<_> = newest_first.take_while(|it| Some(it.id) != known).collect();
        new.reverse();
        new
    }

    /// The notes of `last`, behind those of the decisions before it that said the same about the same documents.
    pub fn notes_up_to(&self, last: &Decision) -> Vec<Note> {
        let mut alike = vec![last];
        for earlier in self.of(&last.run_id).rev() {
            if earlier.id == last.id || earlier.at > last.at {
                continue;
            }
            let same = self.is_own(earlier.id)
                && earlier.gate == last.gate
                && earlier.outcome == last.outcome
                && earlier.documents == last.documents;
            if !same || !last.sends_back() {
                break;
            }
            alike.push(earlier);
        }
        alike.iter().rev().flat_map(|it| it.notes.clone()).collect()
    }

    /// The decisions that the agent has yet to act on: the run's last, and those before it that say the same.
    pub fn standing(&self, run: &Situation) -> Vec<&Decision> {
        let mut standing: Vec<&Decision> = Vec::new();
        for decision in self.of(&run.id).rev() {
            let last = standing.first().copied().unwrap_or(decision);
            if decision.gate != last.gate
                || decision.outcome != last.outcome
                || !self.applies(decision, run)
            {
                break;
            }
            standing.push(decision);
        }
        standing.reverse();
        standing
    }

    fn applies(&self, decision: &Decision, run: &Situation) -> bool {
        if !self.is_own(decision.id) {
            return false;
        }
        let gate = decision.gate;
        if decision.sends_back() {
            return run.is_active() && run.gate() == Some(gate) && self.awaits_agent(decision, run);
        }
        let is_last = run.shows_approval(gate)
            && self.approval(run, gate) == Some(decision)
            && run.approvals.keys().all(|&other| other <= gate);
        // Notes that went with an approval hold until the next document is done.
        let notes_hold = !decision.notes.is_empty() && run.ready().is_none();
        let is_news = run.is_active() && (covers(decision, run) || notes_hold);
        is_last && (is_news || !run.id.kind().has_run_file())
    }

    /// The decision behind an approval that the run shows, if it was made in gatecard.
    pub fn approval(&self, run: &Situation, gate: Gate) -> Option<&Decision> {
        let mark = &run.approvals.get(&gate)?.mark;
        self.approvals_of(&run.id)
            .rfind(|decision| decision.gate == gate && decision.mark.as_ref() == Some(mark))
    }

    /// Returns the mark of the approval that covers the documents as they are, for a run with only the
    /// journal as record.
    pub fn covering_approval(&self, run: &Situation) -> Option<&str> {
        let last = self.of(&run.id).rfind(|decision| covers(decision, run))?;
        if last.outcome != Outcome::Approve || run.obstacle().is_some() {
            return None;
        }
        last.mark.as_deref()
    }
}

/// Whether the agent has changed nothing in answer to a revise or decline.
fn is_unanswered(objection: &Decision, run: &Situation) -> bool {
    match objection.gate {
        // The answer may be a change to the code that the run file records.
        Gate::Qa | Gate::Uat => objection.content == run.version,
        _ => covers(objection, run),
    }
}

/// Whether the run's documents are those that were decided on.
fn covers(decision: &Decision, run: &Situation) -> bool {
    let counts = |(path, _): &(&_, &_)| Some(*path) != run.running_notes.as_ref();
    run.digests()
        .filter(counts)
        .eq(decision.documents.iter().filter(counts))
}

#[cfg(test)]
mod tests;
