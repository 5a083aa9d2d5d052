//! The notes of a review: drafts while the person writes them, and as they go to the agent.

use super::Review;
use crate::model::Note;

impl Review {
    /// The notes that have not been sent, each with its passage as it stood when it was written.
    pub fn drafts(&self) -> &[Note] {
        &self.drafts
    }

    /// The notes in reading order, with their line numbers as they are in the documents now.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for draft in &self.drafts {
            if has_text(draft) {
                notes.push(self.follow_passage(draft.clone()));
            }
        }
        Note::sort(&mut notes);
        notes
    }

    /// A note whose passage is gone keeps its line: its quote still says what it was about.
    fn follow_passage(&self, mut note: Note) -> Note {
        if let Some(place) = note.anchor.passage_mut()
            && let Some(text) = self.run.text(&place.path)
            && let Some(line) = place.find(&text)
        {
            place.line = line;
        }
        note
    }

    /// The draft about the review as a whole, or an empty one to start it with.
    pub fn general_note(&self) -> Note {
        match self.drafts.iter().find(|note| note.is_general()) {
            Some(note) => note.clone(),
            None => Note::new(crate::model::Anchor::Review, ""),
        }
    }

    /// Adds or replaces a draft. One without text is removed.
    pub fn keep_draft(&mut self, note: Note) {
        self.drop_draft(&note);
        if has_text(&note) {
            self.drafts.push(note);
        }
    }

    pub(super) fn drop_draft(&mut self, note: &Note) {
        self.drafts.retain(|draft| draft.id != note.id);
    }

    /// Adds the drafts that another console has stored. A draft that is here already stays as it
    /// is: it is never older than what is stored, and may be all there is.
    pub(super) fn adopt_drafts(&mut self, stored: Vec<Note>) {
        for note in stored {
            if !self.drafts.iter().any(|draft| draft.id == note.id) {
                self.drafts.push(note);
            }
        }
    }
}

fn has_text(note: &Note) -> bool {
    !note.text.trim().is_empty()
}
