//! Asking the agent a question, and answering its reply.

use super::Update;
use crate::{
    base::{say, text::Tone},
    model::{Note, NoteKind},
    review::NoteAct,
    tui::{
        keymap::Action,
        state::{Dialog, Mode, NoteEditor, Pane, Part},
    },
};

impl Update<'_> {
    /// Starts a question where a note would be written. On a sent note it goes into that thread.
    pub fn start_question(&mut self) {
        let Some(open) = &self.state.open else { return };
        match open.note_at_cursor() {
            Some(tracked) if !tracked.is_draft() => {
                let reply = open
                    .review
                    .reply_to(&tracked.note, NoteKind::Question, self.fresh_id);
                return self.edit(reply.into(), Part::Text);
            }
            // A draft becomes the question.
            Some(tracked) => {
                let question = Note {
                    kind: NoteKind::Question,
                    ..tracked.note.clone()
                };
                return self.edit(question.into(), Part::Text);
            }
            None if open.pane == Pane::Card => self.write_general_note(),
            None => self.write_note_at_cursor(),
        }
        // A note at the same place stays what it is.
        if let Some(Dialog::Note(editor)) = self.state.dialog.take() {
            let mut draft = *editor.draft;
            draft.note = Note {
                kind: NoteKind::Question,
                ..Note::empty(self.fresh_id, draft.note.anchor)
            };
            self.state.dialog = Some(Dialog::Note(NoteEditor::new(draft, Part::Text)));
        }
    }

    /// Starts a reply of the note's own kind: to a question it goes at once, and else with the next revise.
    pub fn start_reply(&mut self) {
        let (Some(tracked), Some(open)) = (self.chosen_note(), &self.state.open) else {
            return;
        };
        let note = if tracked.is_draft() {
            tracked.note
        } else {
            open.review
                .reply_to(&tracked.note, tracked.note.kind, self.fresh_id)
        };
        self.edit(note.into(), Part::Text);
    }

    pub fn send_question(&mut self, question: Note) {
        if question.is_empty() {
            return self.finish_editing(&question);
        }
        if let Some(open) = &mut self.state.open {
            open.reader.selecting = None;
            open.reader.to_reveal = Some(question.id);
        }
        self.act_on_notes(NoteAct::SendNow(question));
    }

    /// Says what becomes of a question that has been sent.
    pub fn tell_of_question(&mut self) {
        let is_awaited =
            matches!(&self.state.open, Some(open) if open.review.shown.waiter.is_some());
        let sentence = if is_awaited || self.state.mode == Mode::Demo {
            say!("question-asked")
        } else {
            say!("question-waits", key = self.state.key(Action::Copy))
        };
        self.flash(Tone::Good, sentence);
    }
}
