//! The way from a chosen option to a submitted answer.

use super::{app::App, dialog::Dialog, effects::Work, note_editor::Editor};
use crate::{
    agdf::presentation::Presentation,
    approve::Clearance,
    base::{Phrase, say},
    gate::{APPROVAL_PREFIX, Answer, Outcome},
    present::card::Choice,
    project::OpenedRun,
    review::{Review, Submission, WithNotes},
};
use std::sync::Arc;

/// The last step of an approval, in which the person types its exact value.
pub struct Confirm {
    pub typed: String,
    pub complaint: Option<Phrase>,
    pub presented: Option<Presentation>,
    pub with_notes: WithNotes,
    pub scroll: usize,
}

impl Confirm {
    /// The field completes `Approval: `, unless the person has typed that too.
    pub fn value(&self) -> String {
        let typed = self.typed.trim_start();
        if typed.starts_with(APPROVAL_PREFIX.trim_end()) {
            typed.to_owned()
        } else {
            format!("{APPROVAL_PREFIX}{typed}")
        }
    }

    fn answer(&self) -> Answer {
        if self.typed.trim().is_empty() {
            Answer::Typed(String::new())
        } else {
            Answer::Typed(self.value())
        }
    }
}

fn send_back_dialog(review: &Review, answer: Answer) -> Dialog {
    Dialog::SendBack {
        answer,
        shown: Arc::clone(&review.run),
        editor: Editor::new(review.general_note()),
    }
}

impl App {
    pub(super) fn choose(&mut self, choice: Choice) {
        let Some(open) = &self.open else { return };
        let review = &open.review;
        match choice {
            Choice::Approve if review.withheld().is_some() => {}
            Choice::Approve if review.notes().is_empty() => self.prepare(WithNotes::No),
            Choice::Approve => self.dialog = Some(Dialog::PassNotes),
            Choice::Revise => self.dialog = Some(send_back_dialog(review, Answer::Revise)),
            Choice::Decline => self.dialog = Some(send_back_dialog(review, Answer::Decline)),
            Choice::Cancel => {}
        }
    }

    /// AGDF's order is check, present, answer. A check that is still running asks for the
    /// presentation when it ends.
    pub(super) fn prepare(&mut self, with_notes: WithNotes) {
        let Some(open) = &self.open else { return };
        self.dialog = Some(Dialog::Preparing { with_notes });
        match open.review.clearance {
            Clearance::NotAsked => self.confirm(None),
            Clearance::Granted => self.work(Work::Present(Arc::clone(open.review.bound()))),
            _ => {}
        }
    }

    pub(super) fn confirm(&mut self, presented: Option<Presentation>) {
        let Some(Dialog::Preparing { with_notes }) = self.dialog else {
            return;
        };
        self.dialog = Some(Dialog::Confirm(Confirm {
            typed: String::new(),
            complaint: None,
            presented,
            with_notes,
            scroll: 0,
        }));
        self.question_number += 1;
    }

    /// An answer with more text around it is no answer, and none of it stays for a later Enter.
    pub(super) fn refuse_lines(&mut self) {
        if let Some(Dialog::Confirm(confirm)) = &mut self.dialog {
            confirm.typed.clear();
            confirm.complaint = Some(say!("confirm-several-lines"));
        }
    }

    pub fn is_confirming(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Confirm(_)))
    }

    /// Submits the exact value. With anything else the confirmation stays, and says what it wants.
    pub(super) fn submit_confirmation(&mut self, mut confirm: Confirm) {
        let Some(open) = &self.open else { return };
        let review = &open.review;
        let Some(gate) = review.bound().ready() else {
            return;
        };
        let answer = confirm.answer();
        let complaint = match answer.outcome(gate) {
            Outcome::Approve => {
                let submission = review.answer(answer, confirm.presented, confirm.with_notes);
                return self.submit(submission);
            }
            Outcome::Empty => say!("confirm-empty", gate = gate),
            _ => say!("confirm-wrong", gate = gate),
        };
        confirm.complaint = Some(complaint);
        self.dialog = Some(Dialog::Confirm(confirm));
    }

    pub(super) fn send_back(&mut self, answer: Answer, shown: Arc<OpenedRun>) {
        if let Some(open) = &self.open {
            self.submit(open.review.send_back(answer, shown));
        }
    }

    fn submit(&mut self, submission: Submission) {
        self.dialog = Some(Dialog::Writing);
        self.work(Work::Settle(submission));
    }
}
