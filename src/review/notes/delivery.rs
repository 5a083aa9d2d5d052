//! Putting together what the agent is told, and recording that it has been.

use super::following::Tracker;
use crate::{
    base::{Phrase, say},
    gate::{Gate, Outcome},
    model::{Decision, Hearing, History, Note, Situation},
    project::Run,
    review::{Observer, Review},
};
use std::sync::Arc;

/// What a message to the agent is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    Answer(Gate, Outcome),
    /// Notes that decide nothing.
    Notes,
    /// Notes that want only an answer.
    Questions,
    /// Notes that the agent has heard before.
    OpenNotes,
}

impl About {
    /// Returns what a message with notes is about. A decision that the agent has missed still holds while the
    /// run is at that gate.
    pub fn notes_of(run: &Situation, history: &History) -> About {
        if let Some(objection) = history.objection(run)
            && history
                .due_notes(run)
                .any(|sent| sent.sending.id == objection.id)
        {
            return About::Answer(objection.gate, objection.outcome);
        }
        let mut due = history.due_notes(run).peekable();
        if due.peek().is_some() && due.all(|sent| sent.note.asks()) {
            About::Questions
        } else {
            About::Notes
        }
    }
}

/// A message that is ready to be handed over.
pub struct Delivery {
    pub run: Run,
    pub about: About,
    /// Each where its passage stands now.
    pub notes: Vec<Note>,
    history: Arc<History>,
}

impl Delivery {
    /// Returns the run's last decision as of the history that it was put together from.
    pub fn last_decision_id(&self) -> Option<uuid::Uuid> {
        self.history.last_decision_id(self.run.id())
    }

    /// Returns the record to keep once `told`, some or all of its notes, have been handed over.
    pub fn hearing(&self, told: &[Note]) -> Option<Hearing> {
        self.history.hearing(self.run.id(), told)
    }
}

impl Observer<'_> {
    /// The notes that were `decided` on go with it, and so do all others that are due.
    pub fn delivery(&self, run: &Run, about: About, decided: &[Note]) -> Delivery {
        let history = self.store.history();
        let mut notes = history.notes_to_tell(&run.situation, decided);
        if !notes.is_empty() {
            let now = self.project.open(run.id(), &run.surroundings);
            // A run that is away for a moment has not lost its passages.
            if now.situation().is_valid() {
                let mut tracker = Tracker::new(self, &now, &history);
                let followed = notes.into_iter().map(|note| tracker.follow(note).note);
                notes = followed.collect();
            }
        }
        Delivery {
            run: run.clone(),
            about,
            notes,
            history,
        }
    }

    pub fn delivery_of(&self, decision: &Decision) -> Delivery {
        let surroundings = self.project.surroundings();
        let run = self.project.open(&decision.run_id, &surroundings);
        let decided = self.store.history().notes_up_to(decision);
        let about = About::Answer(decision.gate, decision.outcome);
        self.delivery(&run.listed, about, &decided)
    }

    /// All of its notes have been handed over.
    pub fn mark_heard(&self, delivery: &Delivery) -> Result<(), Phrase> {
        match delivery.hearing(&delivery.notes) {
            Some(hearing) => self.store.mark_heard(&hearing),
            None => Ok(()),
        }
    }
}

impl Review {
    /// Puts together the message about the person's last word on this run, or says why there is none.
    pub fn delivery(&self, history: &Arc<History>) -> Result<Delivery, Phrase> {
        let (about, decided) = self.last_word(history)?;
        let mut notes = history.notes_to_tell(self.situation(), &decided);
        for note in &mut notes {
            if let Some(shown) = self.shown.note(note.id) {
                note.anchor = shown.note.anchor.clone();
                note.passage = shown.note.passage;
            }
        }
        Ok(Delivery {
            run: Run::clone(&self.shown.run.listed),
            about,
            notes,
            history: Arc::clone(history),
        })
    }

    fn last_word(&self, history: &History) -> Result<(About, Vec<Note>), Phrase> {
        let run = &self.shown.run;
        let last_id = history.last_decision_id(run.id());
        let mut sent_since = Vec::new();
        for sent in history.open_notes(run.situation()) {
            if sent.sending.last_decision == last_id && Some(sent.sending.id) != last_id {
                sent_since.push(sent.note.clone());
            }
        }
        if !sent_since.is_empty() && history.sent_back(run.situation()).is_none() {
            return Ok((About::notes_of(run.situation(), history), sent_since));
        }
        // The journal may have failed to take the decision that was made here.
        let unrecorded = self
            .last_decision()
            .filter(|own| history.of(run.id()).all(|known| known.id != own.id));
        let last = unrecorded
            .or(history.of(run.id()).next_back())
            .ok_or(say!("console-no-message"))?;
        match check_still_holds(last, run.situation()) {
            Ok(()) => Ok((
                About::Answer(last.gate, last.outcome),
                [history.notes_up_to(last), sent_since].concat(),
            )),
            Err(_) if history.due_notes(run.situation()).next().is_some() => {
                Ok((About::Notes, Vec::new()))
            }
            Err(why_not) => Err(why_not),
        }
    }
}

/// The journal outlives a change of branch. The error says why a message about `decision` would
/// mislead the agent of the run as it stands.
fn check_still_holds(decision: &Decision, run: &Situation) -> Result<(), Phrase> {
    let gate = decision.gate;
    if decision.sends_back() {
        if run.gate() != Some(gate) {
            return Err(say!("message-gate-left", gate = gate));
        }
        return Ok(());
    }
    let shown_mark = run.approvals.get(&gate).map(|approval| &approval.mark);
    if !run.shows_approval(gate) || shown_mark != decision.mark.as_ref() {
        return Err(say!("message-approval-gone", gate = gate));
    }
    Ok(())
}
