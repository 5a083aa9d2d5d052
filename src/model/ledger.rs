//! What has become of the notes that were sent. Decisions send and close notes; all else that
//! happens to one is an event, which is stored, so its fields are a format: see `docs/state.md`.

use super::{Author, Decision, Note, NoteNumber, NoteState, Reply, RunId, Situation, TextDigest};
use crate::gate::{Gate, Outcome};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use uuid::Uuid;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NoteEvent {
    pub id: Uuid,
    pub at: Timestamp,
    pub run_id: RunId,
    /// The run's last decision before this event. It gives the order, since clocks can be set back.
    pub after: Option<Uuid>,
    #[serde(flatten)]
    pub change: NoteChange,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum NoteChange {
    /// Notes were sent without a decision. A note that was sent before gets these words.
    Sent {
        gate: Option<Gate>,
        revision: Option<u64>,
        notes: Vec<Note>,
    },
    Resolved {
        note: Uuid,
    },
    Reopened {
        note: Uuid,
    },
    Withdrawn {
        note: Uuid,
    },
    /// Notes were heard, each with the sending that was handed over. A later sending is still due.
    Heard {
        sendings: BTreeMap<Uuid, Uuid>,
    },
    /// The agent's word: its reply to each of these notes, and how it has ended a revise.
    Replied {
        replies: BTreeMap<Uuid, String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        stopped: Option<Stopped>,
    },
}

/// How the agent has stopped after a revise whose documents it has left as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stopped {
    Unchanged,
    WithOtherCode,
}

/// One decision or event that has sent notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sending {
    pub id: Uuid,
    /// The run's last decision then, which may be this sending itself.
    pub last_decision: Option<Uuid>,
    pub revision: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct SentNote {
    pub note: Note,
    /// Where the run stood when the note was first sent.
    pub gate: Option<Gate>,
    /// The note's file as it was then. It stands in for an origin that was not stored.
    pub sent_on: Option<TextDigest>,
    pub state: NoteState,
    /// Whether these words have been handed over at least once.
    pub heard: bool,
    /// The latest sending has not been handed over.
    pub is_due: bool,
    pub sending: Sending,
    /// The agent has replied since it has heard the latest sending.
    pub has_reply: bool,
    /// Whether an approval of its gate resolves it, also one that was given elsewhere.
    closes_with_gate: bool,
}

impl SentNote {
    /// Returns the note's state. The run may show an approval that was given elsewhere.
    pub fn state_in(&self, run: &Situation) -> NoteState {
        let is_approved = self.gate.is_some_and(|gate| run.shows_approval(gate));
        if self.state == NoteState::Open && self.closes_with_gate && is_approved {
            return NoteState::Resolved;
        }
        self.state
    }
}

/// The sent notes of one run, in the order in which they were first sent.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    notes: Vec<SentNote>,
    positions: BTreeMap<Uuid, usize>,
    /// How the agent has ended each revise that it has answered without a new version of the documents.
    pub stops: BTreeMap<Uuid, Stopped>,
    /// The event of the agent's last word, unless the person has decided since.
    pub last_reply: Option<Uuid>,
}

impl Ledger {
    /// Builds the ledger from one run's decisions and events, both oldest first.
    pub fn new(decisions: &[&Decision], events: &[NoteEvent]) -> Ledger {
        let mut ledger = Ledger::default();
        let mut counts_up_to = BTreeMap::new();
        if !events.is_empty() {
            counts_up_to.extend(decisions.iter().map(|decision| decision.id).zip(1..));
        }
        let mut taken = 0;
        for event in events {
            if let Some(&count) = event.after.and_then(|id| counts_up_to.get(&id))
                && count > taken
            {
                ledger.take_decisions(&decisions[taken..count]);
                taken = count;
            }
            ledger.take_event(event);
        }
        ledger.take_decisions(&decisions[taken..]);
        ledger
    }

    /// Gives the lowest free number to each note that has none, or one that is taken. Notes that
    /// were sent in this checkout come first, since its agent knows them by their numbers.
    pub fn complete_numbers(&mut self, is_own: impl Fn(Uuid) -> bool) {
        let notes = self.notes.iter_mut();
        let (own, inherited): (Vec<_>, Vec<_>) = notes.partition(|it| is_own(it.sending.id));
        let mut taken = BTreeSet::new();
        let mut free = NoteNumber::FIRST;
        for mut notes in [own, inherited] {
            notes.retain(|sent| !sent.note.number.is_some_and(|it| taken.insert(it)));
            for sent in notes {
                while !taken.insert(free) {
                    free = free.next();
                }
                sent.note.number = Some(free);
            }
        }
    }

    pub fn notes(&self) -> &[SentNote] {
        &self.notes
    }

    pub fn get(&self, id: Uuid) -> Option<&SentNote> {
        self.notes.get(*self.positions.get(&id)?)
    }

    fn get_mut(&mut self, id: Uuid) -> Option<&mut SentNote> {
        self.notes.get_mut(*self.positions.get(&id)?)
    }

    fn take_decisions(&mut self, decisions: &[&Decision]) {
        for decision in decisions {
            if decision.outcome == Outcome::Approve {
                self.close(decision);
            }
            let sending = Sending {
                id: decision.id,
                last_decision: Some(decision.id),
                revision: decision.revision,
            };
            self.last_reply = None;
            for note in &decision.notes {
                if self.add_to_thread(note, sending, decision.at) {
                    continue;
                }
                let path = note.anchor.path();
                let file = path.and_then(|path| decision.documents.get(path));
                let sent = self.send(note, Some(decision.gate), sending);
                sent.sent_on = sent.sent_on.take().or(file.cloned());
                sent.closes_with_gate = decision.notes_close_with_gate;
            }
        }
    }

    fn close(&mut self, approval: &Decision) {
        for id in approval.closed_notes.iter().flatten() {
            if let Some(sent) = self.get_mut(*id)
                && sent.state == NoteState::Open
            {
                sent.state = NoteState::Resolved;
            }
        }
    }

    /// Takes a reply of the person's, which opens its note and sends it again. Says whether `reply` is one.
    fn add_to_thread(&mut self, reply: &Note, sending: Sending, at: Timestamp) -> bool {
        let Some(sent) = reply.reply_to.and_then(|id| self.get_mut(id)) else {
            return false;
        };
        let from = Author::Person {
            kind: reply.kind,
            is_heard: false,
        };
        sent.note.replies.push(Reply {
            id: reply.id,
            from,
            text: reply.text.clone(),
            at,
        });
        (sent.state, sent.sending) = (NoteState::Open, sending);
        (sent.is_due, sent.has_reply, sent.closes_with_gate) = (true, false, false);
        true
    }

    fn send(&mut self, note: &Note, gate: Option<Gate>, sending: Sending) -> &mut SentNote {
        let mut sent = SentNote {
            note: note.clone(),
            gate,
            sent_on: None,
            state: NoteState::Open,
            heard: false,
            is_due: true,
            sending,
            has_reply: false,
            closes_with_gate: false,
        };
        let position = *self.positions.entry(note.id).or_insert(self.notes.len());
        match self.notes.get_mut(position) {
            Some(earlier) => {
                sent.gate = earlier.gate;
                sent.note.number = note.number.or(earlier.note.number);
                sent.note.replies = std::mem::take(&mut earlier.note.replies);
                sent.sent_on = earlier.sent_on.take();
                sent.heard = earlier.heard && earlier.note.says_the_same_as(note);
                *earlier = sent;
            }
            None => self.notes.push(sent),
        }
        &mut self.notes[position]
    }

    fn take_event(&mut self, event: &NoteEvent) {
        match &event.change {
            NoteChange::Sent {
                gate,
                revision,
                notes,
            } => {
                let sending = Sending {
                    id: event.id,
                    last_decision: event.after,
                    revision: *revision,
                };
                for note in notes {
                    if !self.add_to_thread(note, sending, event.at) {
                        self.send(note, *gate, sending);
                    }
                }
            }
            NoteChange::Resolved { note } => self.set_state(*note, NoteState::Resolved),
            NoteChange::Reopened { note } => self.set_state(*note, NoteState::Open),
            NoteChange::Withdrawn { note } => self.set_state(*note, NoteState::Withdrawn),
            NoteChange::Replied { replies, stopped } => self.take_replies(event, replies, *stopped),
            NoteChange::Heard { sendings } => {
                for (note, sending) in sendings {
                    if let Some(sent) = self.get_mut(*note)
                        && sent.sending.id == *sending
                    {
                        sent.heard = true;
                        sent.is_due = false;
                        for reply in &mut sent.note.replies {
                            if let Author::Person { is_heard, .. } = &mut reply.from {
                                *is_heard = true;
                            }
                        }
                    }
                }
            }
        }
    }

    fn take_replies(
        &mut self,
        event: &NoteEvent,
        replies: &BTreeMap<Uuid, String>,
        stopped: Option<Stopped>,
    ) {
        self.last_reply = Some(event.id);
        for (note, text) in replies {
            if let Some(sent) = self.get_mut(*note) {
                sent.has_reply = !sent.is_due;
                sent.note.replies.push(Reply {
                    id: event.id,
                    from: Author::Agent,
                    text: text.clone(),
                    at: event.at,
                });
            }
        }
        // A script has no turn that ends, so its reply to the last note of a revise counts as that.
        let is_of_revise = |sent: &&SentNote| Some(sent.sending.id) == event.after;
        let of_revise: Vec<_> = self.notes.iter().filter(is_of_revise).collect();
        let is_done = |sent: &&SentNote| sent.has_reply || sent.state != NoteState::Open;
        let has_all_replies = of_revise.iter().all(is_done)
            && of_revise
                .iter()
                .any(|sent| replies.contains_key(&sent.note.id));
        if let Some(revise) = event.after
            && let Some(stopped) = stopped.or(has_all_replies.then_some(Stopped::Unchanged))
        {
            let known = self.stops.entry(revise).or_insert(stopped);
            if stopped == Stopped::WithOtherCode {
                *known = stopped;
            }
        }
    }

    fn set_state(&mut self, note: Uuid, state: NoteState) {
        if let Some(sent) = self.get_mut(note) {
            sent.state = state;
            sent.closes_with_gate = false;
        }
    }
}
