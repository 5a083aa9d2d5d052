//! Storing what a person does with notes, short of a decision.

use super::{Draft, OwnDrafts};
use crate::{
    base::{Phrase, say},
    model::{History, Note, NoteChange, NoteEvent, NoteState, RunId, Situation, TrackedNote},
    project::OpenedRun,
    review::{Decider, Review},
};
use jiff::Timestamp;
use uuid::Uuid;

#[derive(Clone, Debug)]
pub enum NoteAct {
    /// All drafts of the run.
    SendDrafts(OwnDrafts),
    /// A question, or new words for a note that has been sent.
    SendNow(Note),
    Resolve(Uuid),
    Reopen(Uuid),
    /// A draft, or a sent note that the agent has not heard.
    Withdraw(Note),
}

impl Decider {
    /// Stores a draft and the text that it was written on. `before` is the version that the writer last knew.
    pub fn save_draft(
        &self,
        run_id: &RunId,
        draft: &Draft,
        before: Option<&Note>,
    ) -> Result<(), Phrase> {
        self.store.save_draft(run_id, &draft.note, before)?;
        match &draft.written_on {
            Some(version) => self.store.keep_text(&version.digest, &version.text),
            None => Ok(()),
        }
    }

    /// The notes as they are stored at this moment, since another console may have changed them,
    /// with what only this one has.
    pub(in crate::review) fn present_notes(
        &self,
        run: &OpenedRun,
        own: &OwnDrafts,
    ) -> Vec<TrackedNote> {
        // Drafts first: one that is being sent reaches the history before it is removed.
        let (stored, damage) = self.store.drafts(run.id());
        let shown = if damage.is_some() {
            &own.shown[..]
        } else {
            &[]
        };
        let drafts = [shown, &stored, &own.unsaved].concat();
        self.observer().notes(run, &self.store.history(), drafts)
    }

    /// Reads only the notes again, for a front end that follows no files.
    pub fn renew_notes(&self, review: &mut Review) {
        review.shown.notes = self.present_notes(&review.shown.run, &review.own_drafts());
    }

    /// Says which notes have got which state. `history` is as the person knew it.
    pub fn act_on_notes(
        &self,
        run: &OpenedRun,
        history: &History,
        act: NoteAct,
    ) -> Result<(Vec<Uuid>, NoteState), Phrase> {
        match act {
            NoteAct::SendDrafts(own) => {
                let notes = self.present_notes(run, &own).into_iter();
                let drafts = notes.filter(TrackedNote::is_draft).map(|it| it.note);
                self.send(run.situation(), history, drafts.collect())
            }
            NoteAct::SendNow(note) => self.send(run.situation(), history, vec![note]),
            NoteAct::Resolve(note) => {
                self.enter(run.situation(), history, NoteChange::Resolved { note })?;
                Ok((vec![note], NoteState::Resolved))
            }
            NoteAct::Reopen(note) => {
                self.enter(run.situation(), history, NoteChange::Reopened { note })?;
                Ok((vec![note], NoteState::Open))
            }
            NoteAct::Withdraw(note) => {
                self.withdraw(run.situation(), history, &note)?;
                Ok((vec![note.id], NoteState::Withdrawn))
            }
        }
    }

    fn send(
        &self,
        run: &Situation,
        history: &History,
        mut notes: Vec<Note>,
    ) -> Result<(Vec<Uuid>, NoteState), Phrase> {
        if notes.is_empty() {
            return Err(say!("notes-none-to-send"));
        }
        self.store.history().give_numbers(&run.id, &mut notes);
        let sent = NoteChange::Sent {
            gate: run.gate(),
            revision: run.revision,
            notes: notes.clone(),
        };
        self.enter(run, history, sent)?;
        // A draft that says what was sent is passed over, so one that stays behind does no harm.
        let _ = self.store.drop_sent_drafts(&run.id, &notes);
        Ok((notes.iter().map(|note| note.id).collect(), NoteState::Open))
    }

    fn withdraw(&self, run: &Situation, history: &History, note: &Note) -> Result<(), Phrase> {
        let empty = Note::empty(note.id, note.anchor.clone());
        self.store.save_draft(&run.id, &empty, Some(note))?;
        match self.store.history().sent_note(&run.id, note.id) {
            Some(sent) if sent.heard => Err(say!("notes-heard-already")),
            Some(_) => self.enter(run, history, NoteChange::Withdrawn { note: note.id }),
            None => Ok(()),
        }
    }

    fn enter(&self, run: &Situation, history: &History, change: NoteChange) -> Result<(), Phrase> {
        self.journal.append_event(&NoteEvent {
            id: Uuid::new_v4(),
            at: Timestamp::now(),
            run_id: run.id.clone(),
            after: history.last_decision_id(&run.id),
            change,
        })
    }
}
