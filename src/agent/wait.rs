//! Waiting for the decision on one gate.

use super::{GateResult, Unheard};
use crate::{
    base::output,
    gate::{Gate, Outcome},
    model::{History, Situation},
    project::{OpenedRun, Run, watch::Feed},
    review::Observer,
    store::Cancel,
};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// How long a wait outlasts the run's leaving its gate. An approval reaches the run a moment before its notes
/// reach the journal, and a run may vanish for a moment.
const GRACE: Duration = Duration::from_secs(2);
/// How often a console is looked for, since one that is killed sends no event.
const CONSOLE_CHECK: Duration = Duration::from_millis(500);

/// What had been decided when the wait began. Taken before the run is read, so that nothing falls in between.
pub struct Baseline {
    pub history: Arc<History>,
    cancel: Option<Cancel>,
}

impl Baseline {
    pub fn now(observer: &Observer) -> Baseline {
        Baseline {
            cancel: observer.store.last_cancel(),
            history: observer.store.history(),
        }
    }
}

/// What a wait does when no console is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WithoutConsole {
    KeepWaiting,
    Cancel,
}

/// Which notes end a wait without a decision.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WakesFor {
    NoNotes,
    Questions,
    AllNotes,
}

pub struct Wait<'a> {
    pub observer: &'a Observer<'a>,
    pub baseline: &'a Baseline,
    /// The run as it was when the wait began.
    pub run: &'a Run,
    pub gate: Gate,
    pub limit: Option<Duration>,
    pub without_console: WithoutConsole,
    pub wakes_for: WakesFor,
}

/// What one look at the files shows.
struct Look {
    console_open: bool,
    cancel: Option<Cancel>,
    history: Arc<History>,
    run: OpenedRun,
}

impl Wait<'_> {
    /// Waits for the gate's result. The caller holds `Store::await_run`, which has also made the folder that
    /// is watched.
    ///
    /// `None` if the run has left the gate without a decision, or is gone.
    pub fn until_decided(&self) -> Option<Unheard> {
        let store = &self.observer.store;
        // A limit too long for the clock is none.
        let deadline = self.limit.and_then(|it| Instant::now().checked_add(it));
        let mut feed = Feed::new(self.observer.project, store.answer_files());
        feed.focus().set(Some(self.run.id()));

        let mut end_of_grace = None;
        loop {
            let look = self.look();
            if let Some(result) = self.decided(&look) {
                return Some(result.into());
            }
            if let Some(notes) = self.notes(&look) {
                return Some(notes);
            }
            let now = Instant::now();
            let timed_out = has_come(deadline, now);
            let approved = look.run.situation().shows_approval(self.gate);
            if approved || self.has_left_gate(look.run.situation()) {
                let grace_is_over = now >= *end_of_grace.get_or_insert(now + GRACE) || timed_out;
                if approved && (grace_is_over || !look.console_open) {
                    return Some(self.bare(Outcome::Approve));
                }
                if grace_is_over {
                    return None;
                }
            } else {
                end_of_grace = None;
            }
            if !approved && self.is_cancelled(&look) {
                return Some(self.bare(Outcome::Cancel));
            }
            if timed_out {
                return Some(self.bare(Outcome::Timeout));
            }
            self.sleep(&mut feed, earlier(deadline, end_of_grace));
        }
    }

    fn look(&self) -> Look {
        let store = &self.observer.store;
        // In this order: a console that has gone has written all that it will, to the run before the journal.
        let console_open = store.is_attended();
        let cancel = store.last_cancel();
        let history = store.history();
        let project = &self.observer.project;
        let run = project.open(self.run.id(), &project.surroundings());
        Look {
            console_open,
            cancel,
            history,
            run,
        }
    }

    /// Returns a decision that the journal, or AGDF in the run, has recorded since the wait began.
    fn decided(&self, look: &Look) -> Option<GateResult> {
        let (run, history) = (&look.run.listed, &look.history);
        if run.situation.shows_approval(self.gate)
            && let Some(approval) = history.approval(&run.situation, self.gate)
        {
            return GateResult::of(run, &[approval]);
        }

        let last_known = self.baseline.history.last_decision_id(self.run.id());
        let mut sent_back = history.since(self.run.id(), last_known);
        sent_back.retain(|decision| decision.gate == self.gate && decision.sends_back());
        if !sent_back.is_empty() {
            // A run that cannot be read just now shows neither its format nor its revision.
            let is_valid = run.situation.is_valid();
            return GateResult::of(if is_valid { run } else { self.run }, &sent_back);
        }

        if run.recorded_decisions().len() > self.run.recorded_decisions().len() {
            return GateResult::recorded_in(run);
        }
        None
    }

    fn notes(&self, look: &Look) -> Option<Unheard> {
        let mut due = look.history.due_notes(look.run.situation());
        let wakes = match self.wakes_for {
            WakesFor::NoNotes => false,
            WakesFor::Questions => due.any(|sent| sent.note.asks()),
            WakesFor::AllNotes => true,
        };
        Unheard::notes(&look.history, &look.run.listed)
            .filter(|_| wakes && look.run.situation().is_valid())
    }

    fn has_left_gate(&self, run: &Situation) -> bool {
        let moved_on = run.is_valid() && run.step() != self.run.situation.step();
        let gone = !self.observer.project.root().join(&run.file).exists();
        run.is_finished() || moved_on || gone
    }

    fn is_cancelled(&self, look: &Look) -> bool {
        if self.without_console == WithoutConsole::Cancel
            && (!look.console_open || output::has_lost_its_reader())
        {
            return true;
        }
        let Some(cancel) = &look.cancel else {
            return false;
        };
        let is_new = look.cancel != self.baseline.cancel;
        is_new && cancel.run_id == look.run.situation().id && cancel.gate == self.gate
    }

    /// Returns when a file has changed, `until` has come, or the last console is found to be gone.
    fn sleep(&self, feed: &mut Feed, until: Option<Instant>) {
        loop {
            let console_check = match self.without_console {
                WithoutConsole::Cancel => Some(Instant::now() + CONSOLE_CHECK),
                WithoutConsole::KeepWaiting => None,
            };
            let changed = feed.wait(earlier(until, console_check));
            if changed
                || has_come(until, Instant::now())
                || !self.observer.store.is_attended()
                || output::has_lost_its_reader()
            {
                return;
            }
        }
    }

    fn bare(&self, outcome: Outcome) -> Unheard {
        GateResult::bare(self.run, self.gate, outcome).into()
    }
}

fn has_come(moment: Option<Instant>, now: Instant) -> bool {
    moment.is_some_and(|moment| now >= moment)
}

fn earlier(one: Option<Instant>, other: Option<Instant>) -> Option<Instant> {
    one.into_iter().chain(other).min()
}
