//! Waiting for the decision on one gate.

use crate::{
    gate::{Gate, Outcome, Step},
    locale::Locale,
    model::RunId,
    model::{Decision, History, Note},
    present::card,
    project::{Run, watch::Feed},
    review::Observer,
    store::Cancel,
};
use std::time::{Duration, Instant};
use uuid::Uuid;

/// An approval reaches the run a moment before its notes reach the journal, and a run may vanish for a moment.
const GRACE: Duration = Duration::from_secs(2);
/// A console that is killed sends no event.
const PRESENCE: Duration = Duration::from_millis(500);

/// What the agent is told about a gate.
pub struct Word {
    pub run_id: RunId,
    pub gate: Gate,
    pub outcome: Outcome,
    pub notes: Vec<Note>,
    /// The last decision in the journal that it covers; `None` for what was recorded elsewhere or not at all.
    pub decision: Option<Uuid>,
}

impl Word {
    fn bare(run_id: &RunId, gate: Gate, outcome: Outcome) -> Word {
        Word {
            run_id: run_id.to_owned(),
            gate,
            outcome,
            notes: Vec::new(),
            decision: None,
        }
    }

    /// The last of these decisions, with the notes of all.
    pub fn of(decisions: &[&Decision]) -> Option<Word> {
        let (last, notes) = (
            decisions.last()?,
            decisions
                .iter()
                .flat_map(|decision| decision.notes.clone())
                .collect(),
        );
        Some(Word {
            notes,
            decision: Some(last.id),
            ..Word::bare(&last.run_id, last.gate, last.outcome)
        })
    }

    /// A revise or decline of the run's present documents that AGDF itself has recorded.
    pub fn recorded_in(run: &Run) -> Option<Word> {
        let recorded = run
            .recorded_decisions()
            .iter()
            .rfind(|decision| decision.current && run.step() == Some(Step::Gate(decision.gate)))?;
        let notes = Some(Note::new(crate::model::Anchor::Review, &recorded.comment))
            .into_iter()
            .filter(|note| !note.text.trim().is_empty())
            .collect();
        Some(Word {
            notes,
            ..Word::bare(
                &run.id,
                recorded.gate,
                if recorded.declined {
                    Outcome::Decline
                } else {
                    Outcome::Revise
                },
            )
        })
    }

    pub fn message(&self, locale: &Locale) -> String {
        card::message(&self.run_id, self.gate, self.outcome, &self.notes, locale)
    }
}

/// What had been decided when the wait began. Taken before the run is read, so that nothing falls in between.
pub struct Before {
    pub history: History,
    cancel: Option<Cancel>,
}

impl Before {
    pub fn now(observer: &Observer) -> Before {
        Before {
            cancel: observer.store.last_cancel(),
            history: observer.store.history(),
        }
    }
}

pub struct Wait<'a> {
    pub observer: &'a Observer,
    pub before: &'a Before,
    pub run: &'a Run,
    pub gate: Gate,
    pub limit: Option<Duration>,
    /// Ends as cancelled when the last console closes.
    pub needs_console: bool,
}

impl Wait<'_> {
    /// `None` if the run has left the gate without a decision, or is gone.
    pub fn until_decided(&self) -> Option<Word> {
        let (store, deadline) = (
            &self.observer.store,
            self.limit
                .and_then(|limit| Instant::now().checked_add(limit)),
        );
        let bare = |outcome| Word::bare(&self.run.id, self.gate, outcome);
        // This also makes the folder that is watched next.
        let _presence = store.await_run(&self.run.id);
        let mut feed = Feed::new(
            &self.observer.project,
            vec![store.journal_path(), store.cancel_path()],
        );
        feed.focus().set(Some(&self.run.id));
        let mut grace = None;
        loop {
            // In this order: a console that has gone has written all that it will, to the run before the journal.
            let (attended, cancel, history) =
                (store.is_attended(), store.last_cancel(), store.history());
            let run = super::read_run(self.observer, &self.run.id);
            let approved = run.shows_approval(self.gate);
            let here = history
                .approval(&run, self.gate)
                .filter(|_| approved)
                .into_iter()
                .collect();
            let word = [here, self.sent_back(&history)]
                .iter()
                .find_map(|decisions: &Vec<_>| Word::of(decisions));
            if let Some(word) = word.or_else(|| {
                Word::recorded_in(&run).filter(|_| {
                    run.recorded_decisions().len() > self.run.recorded_decisions().len()
                })
            }) {
                return Some(word);
            }
            let now = Instant::now();
            let late = deadline.is_some_and(|deadline| now >= deadline);
            let left = run.is_finished()
                || (run.is_valid() && run.step() != self.run.step())
                || !self.observer.project.root().join(&run.file).exists();
            grace = (approved || left).then(|| grace.unwrap_or(now + GRACE));
            let cancelled = cancel != self.before.cancel
                && cancel.is_some_and(|cancel| cancel.run_id == run.id && cancel.gate == self.gate);
            if grace.is_some_and(|end| now >= end || late || (approved && !attended)) {
                return approved.then(|| bare(Outcome::Approve));
            } else if !approved && (cancelled || (self.needs_console && !attended)) {
                return Some(bare(Outcome::Cancel));
            } else if late {
                return Some(bare(Outcome::Timeout));
            }
            let until = [deadline, grace].into_iter().flatten().min();
            let pause = || {
                until
                    .into_iter()
                    .chain(self.needs_console.then(|| Instant::now() + PRESENCE))
                    .min()
            };
            while !feed.wait(pause())
                && until.is_none_or(|until| Instant::now() < until)
                && store.is_attended()
            {}
        }
    }

    fn sent_back<'h>(&self, history: &'h History) -> Vec<&'h Decision> {
        let known = self
            .before
            .history
            .of(&self.run.id)
            .next_back()
            .map(|decision| decision.id);
        let new = history.since(&self.run.id, known).into_iter();
        new.filter(|decision| decision.gate == self.gate && decision.sends_back())
            .collect()
    }
}
