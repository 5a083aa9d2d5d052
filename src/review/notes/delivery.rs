//! Putting together what the agent is told, and recording that it has been.

use super::following::Follower;
use crate::{
    base::{Phrase, say},
    locale::Locale,
    model::{Decision, Hearing, History, Note},
    present::message::{self, About, Message},
    project::Run,
    review::{Observer, Review},
};
use std::sync::Arc;

/// A message that is ready to be handed over.
pub struct Delivery {
    pub run: Run,
    pub about: About,
    /// Each where its passage stands now.
    pub notes: Vec<Note>,
    history: Arc<History>,
}

impl Delivery {
    pub fn message(&self) -> Message<'_> {
        Message {
            run: &self.run,
            about: self.about,
            notes: &self.notes,
        }
    }

    /// As of the history that it was put together from.
    pub fn last_decision_id(&self) -> Option<uuid::Uuid> {
        self.history.last_decision_id(&self.run.id)
    }

    /// For when `told`, some or all of its notes, have been handed over.
    pub fn hearing(&self, told: &[Note]) -> Option<Hearing> {
        self.history.hearing(&self.run.id, told)
    }
}

impl Observer {
    /// The notes that were `decided` on go with it, and so do all others that are due.
    pub fn delivery(&self, run: &Run, about: About, decided: &[Note]) -> Delivery {
        let history = self.store.history();
        let mut notes = history.notes_to_tell(run, decided);
        if !notes.is_empty() {
            let now = self.project.open(&run.id, &run.surroundings);
            // A run that is away for a moment has not lost its passages.
            if now.is_valid() {
                let mut follower = Follower::new(self, &now, &history);
                notes = notes
                    .into_iter()
                    .map(|note| follower.follow(note).note)
                    .collect();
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
        let run = self
            .project
            .open(&decision.run_id, &self.project.surroundings());
        let decided = self.store.history().notes_up_to(decision);
        self.delivery(
            &run,
            About::Answer(decision.gate, decision.outcome),
            &decided,
        )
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
    /// The message about the person's last word on this run, with what to record once it has been
    /// copied; or why there is none.
    pub fn message(
        &self,
        history: &History,
        locale: &Locale,
    ) -> Result<(String, Option<Hearing>), Phrase> {
        let (about, decided) = self.last_word(history)?;
        let mut notes = history.notes_to_tell(&self.run, &decided);
        for note in &mut notes {
            if let Some(shown) = self.note(note.id) {
                note.anchor = shown.note.anchor.clone();
                note.passage = shown.note.passage;
            }
        }
        let text = Message {
            run: &self.run,
            about,
            notes: &notes,
        }
        .text(locale);
        Ok((text, history.hearing(&self.run.id, &notes)))
    }

    fn last_word(&self, history: &History) -> Result<(About, Vec<Note>), Phrase> {
        let run = &self.run;
        let last_id = history.last_decision_id(&run.id);
        let mut sent_since = Vec::new();
        for sent in history.open_notes(run) {
            if sent.sending.last_decision == last_id && Some(sent.sending.id) != last_id {
                sent_since.push(sent.note.clone());
            }
        }
        if !sent_since.is_empty() && history.sent_back(run).is_none() {
            return Ok((About::notes_of(run, history), sent_since));
        }
        // The journal may have failed to take the decision that was made here.
        let unrecorded = self
            .last_decision()
            .filter(|own| history.of(&run.id).all(|known| known.id != own.id));
        let last = unrecorded
            .or(history.of(&run.id).next_back())
            .ok_or(say!("console-no-message"))?;
        match message::check_still_holds(last, run) {
            Ok(()) => Ok((
                About::Answer(last.gate, last.outcome),
                [history.notes_up_to(last), sent_since].concat(),
            )),
            Err(_) if history.due_notes(run).next().is_some() => Ok((About::Notes, Vec::new())),
            Err(why_not) => Err(why_not),
        }
    }
}
