//! Asking the agent a question, and answering its reply.

use super::Update;
use crate::{
    base::{say, text::Tone},
    model::{Anchor, Note, NoteKind},
    review::{Draft, NoteAct, Noting, agents_questions::AgentsQuestion},
    tui::{
        keymap::Action,
        pages::Page,
        state::{Dialog, Mode, NoteEditor, Pane, Part},
    },
};
use std::sync::Arc;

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

    /// Shows the next of the agent's questions that has no answer, and starts the note for it.
    pub fn answer_next_question(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let shown = &open.review.shown;
        let questions = shown.unanswered_questions();
        // One that the person has passed over is still among them.
        let passed = questions
            .iter()
            .position(|it| Some(it) == open.last_question.as_ref());
        let position = passed.map_or(0, |at| (at + 1) % questions.len());
        let Some(question) = questions.get(position).cloned() else {
            return self.tell(say!("questions-none"));
        };
        open.last_question = Some(question.clone());
        let document = shown.questioned_document().and_then(|path| {
            let text = Arc::new(shown.run.text(path)?.into_owned());
            Some(Noting::new(path.clone(), text, &shown.run))
        });
        match (question, document) {
            (AgentsQuestion::Clarification(id, text), document) => {
                let anchor = document.as_ref().map_or(Anchor::Review, Noting::on_file);
                let note = Note {
                    text: format!("{id}: {text}\n"),
                    ..Note::empty(self.fresh_id, anchor)
                };
                self.edit(
                    Draft {
                        note,
                        written_on: document,
                    },
                    Part::Text,
                );
            }
            (AgentsQuestion::Decision(line), Some(file)) => {
                open.show_line(&file.path, line);
                let anchor = file.on_lines(&(line..=line), 0);
                self.write_on(file, anchor, Part::Text);
            }
            // A section may hold any number of questions, so the person reads it and notes each.
            (AgentsQuestion::Section(line, _), Some(file)) => {
                open.show_line(&file.path, line);
                let key = self.state.key(Action::NoteHere);
                return self.tell(say!("questions-section", key = key));
            }
            (_, None) => return,
        }
        let key = self.state.key(Action::AgentsQuestions);
        self.tell(say!(
            "questions-left",
            number = position + 1,
            count = questions.len(),
            key = key
        ));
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

    /// Says that the agent has replied, but not in place of a warning, such as a failed `notify_command`.
    pub fn tell_of_reply(&mut self) {
        if matches!(&self.state.flash, Some(flash) if flash.tone == Tone::Warning) {
            return;
        }
        let mut sentence = say!("reply-arrived");
        if !matches!(&self.state.open, Some(open) if open.reader.page == Page::Notes) {
            sentence = sentence.and(say!("reply-where", key = self.state.key(Action::Notes)));
        }
        self.tell(sentence);
    }
}
