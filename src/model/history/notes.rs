//! The history's word on notes: which are open, and which the agent has yet to hear.

use super::History;
use crate::model::{
    Note, NoteChange, NoteEvent, NoteNumber, NoteState, RunId, SentNote, Situation, ledger::Ledger,
};
use jiff::Timestamp;
use std::collections::{BTreeMap, BTreeSet};
use uuid::Uuid;

/// The fact that some notes of a run have been handed over. Only [`History::hearing`] makes one.
#[derive(Clone, Debug)]
pub struct Hearing {
    run_id: RunId,
    after: Option<Uuid>,
    sendings: BTreeMap<Uuid, Uuid>,
}

impl Hearing {
    pub fn event(&self, id: Uuid, at: Timestamp) -> NoteEvent {
        NoteEvent {
            id,
            at,
            run_id: self.run_id.clone(),
            after: self.after,
            change: NoteChange::Heard {
                sendings: self.sendings.clone(),
            },
        }
    }
}

impl History {
    pub(super) fn keep_ledgers(&mut self, events: Vec<NoteEvent>) {
        let mut by_run: BTreeMap<RunId, Vec<NoteEvent>> = BTreeMap::new();
        for run_id in self.positions.keys() {
            by_run.insert(run_id.clone(), Vec::new());
        }
        for event in events {
            by_run.entry(event.run_id.clone()).or_default().push(event);
        }
        for (run_id, events) in by_run {
            let mut ledger = Ledger::new(&self.of(&run_id).collect::<Vec<_>>(), &events);
            ledger.complete_numbers(|sending| self.is_own(sending));
            self.ledgers.insert(run_id, ledger);
        }
    }

    /// The runs that have decisions or notes.
    pub fn run_ids(&self) -> impl Iterator<Item = &RunId> {
        self.ledgers.keys()
    }

    /// Returns the id of the agent's last word on a run, unless the person has decided since.
    pub fn last_reply(&self, run_id: &RunId) -> Option<Uuid> {
        self.ledgers.get(run_id)?.last_reply
    }

    pub fn last_decision_id(&self, run_id: &RunId) -> Option<Uuid> {
        Some(self.of(run_id).next_back()?.id)
    }

    pub fn sent_notes(&self, run_id: &RunId) -> &[SentNote] {
        self.ledgers.get(run_id).map_or(&[], Ledger::notes)
    }

    pub fn sent_note(&self, run_id: &RunId, id: Uuid) -> Option<&SentNote> {
        self.ledgers.get(run_id)?.get(id)
    }

    pub fn numbered_note(&self, run_id: &RunId, number: NoteNumber) -> Option<&SentNote> {
        let mut notes = self.sent_notes(run_id).iter();
        notes.find(|sent| sent.note.number == Some(number) && sent.state != NoteState::Withdrawn)
    }

    /// Numbers notes that are about to be sent. One that was sent before keeps its number.
    pub fn give_numbers(&self, run_id: &RunId, notes: &mut [Note]) {
        let known = self.sent_notes(run_id).iter();
        let last = known.filter_map(|sent| sent.note.number).max();
        let mut next = last.map_or(NoteNumber::FIRST, NoteNumber::next);
        for note in notes {
            let earlier = self.sent_note(run_id, note.reply_to.unwrap_or(note.id));
            note.number = earlier.and_then(|sent| sent.note.number);
            if note.number.is_none() {
                note.number = Some(next);
                next = next.next();
            }
        }
    }

    pub fn open_notes<'a>(&'a self, run: &'a Situation) -> impl Iterator<Item = &'a SentNote> {
        self.sent_notes(&run.id)
            .iter()
            .filter(|sent| sent.state_in(run) == NoteState::Open)
    }

    /// Whether a note that was sent in this very checkout is open.
    pub fn has_own_open_notes(&self, run: &Situation) -> bool {
        self.open_notes(run)
            .any(|sent| self.is_own(sent.sending.id))
    }

    /// Whether any note may be due. It takes no reading of the run to tell.
    pub fn may_have_due_notes(&self, run_id: &RunId) -> bool {
        self.sent_notes(run_id).iter().any(|sent| {
            sent.is_due && sent.state == NoteState::Open && self.is_own(sent.sending.id)
        })
    }

    /// The open notes that go out with the next delivery. They wait while the run is at an earlier
    /// revision than they were sent on, as it is during a `git stash`.
    pub fn due_notes<'a>(&'a self, run: &'a Situation) -> impl Iterator<Item = &'a SentNote> {
        self.open_notes(run).filter(|sent| {
            sent.is_due && self.is_own(sent.sending.id) && !run.is_behind(sent.sending.revision)
        })
    }

    /// The notes of a message: those of its decisions that still stand, in their latest words,
    /// and then all others that are due.
    pub fn notes_to_tell(&self, run: &Situation, decided: &[Note]) -> Vec<Note> {
        let mut notes = Vec::new();
        for note in decided {
            match self.sent_note(&run.id, note.reply_to.unwrap_or(note.id)) {
                Some(sent) if sent.state == NoteState::Open => notes.push(sent.note.clone()),
                Some(_) => {}
                // AGDF has recorded it, or the journal has failed to.
                None => notes.push(note.clone()),
            }
        }
        notes.extend(self.due_notes(run).map(|sent| sent.note.clone()));
        let mut ids = BTreeSet::new();
        notes.retain(|note| ids.insert(note.id));
        notes
    }

    /// What to record once `told` has been handed over. `None` if that changes nothing.
    pub fn hearing(&self, run_id: &RunId, told: &[Note]) -> Option<Hearing> {
        let mut sendings = BTreeMap::new();
        for note in told {
            if let Some(sent) = self.sent_note(run_id, note.id)
                && sent.is_due
                && sent.note.says_the_same_as(note)
            {
                sendings.insert(note.id, sent.sending.id);
            }
        }
        if sendings.is_empty() {
            return None;
        }
        Some(Hearing {
            run_id: run_id.clone(),
            after: self.last_decision_id(run_id),
            sendings,
        })
    }
}
