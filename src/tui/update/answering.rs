//! The way from a chosen option to a settled answer, in the order of its steps.

use super::Update;
use crate::{
    agdf::presentation::Presentation,
    approve::{Clearance, Failure, FailureKind},
    base::{
        Phrase, say,
        text::{Tone, harmless},
    },
    gate::{Answer, Outcome},
    model::Anchor,
    present::card::Choice,
    review::{Ending, Inspection, Rebind, Submission, WithNotes},
    store::Handover,
    tui::{
        keymap::Action,
        message::{Occasion, Settled, Work},
        state::{Confirm, Deed, Dialog, Leaving, Mode, SendBack, Text, Write},
    },
};
use std::sync::Arc;

impl Update<'_> {
    pub fn choose_highlighted(&mut self) {
        let Some(open) = &self.state.open else { return };
        if let Some(handover) = open.review.shown.interrupted.clone() {
            if self.may_write(Write::Repetition) {
                self.confirm(None, WithNotes::No, Some(handover));
            }
            return;
        }
        let (Some(choice), Some(_)) = (open.highlight, open.review.ready()) else {
            return;
        };
        match choice {
            Choice::Approve if !open.takes_approval() => {}
            Choice::Approve if !open.review.has_drafts_to_pass() => self.prepare(WithNotes::No),
            Choice::Approve => self.state.dialog = Some(Dialog::PassNotes),
            Choice::Revise | Choice::Decline if open.review.shown.only_signs() => {
                self.leave_run(Leaving::Cancel)
            }
            Choice::Revise => self.start_sending_back(Answer::Revise),
            Choice::Decline => self.start_sending_back(Answer::Decline),
            Choice::Cancel => self.leave_run(Leaving::Cancel),
        }
    }

    fn start_sending_back(&mut self, answer: Answer) {
        let Some(open) = &self.state.open else { return };
        self.state.dialog = Some(Dialog::SendBack(SendBack {
            answer,
            shown: Arc::clone(&open.review.shown.run),
            code: open.review.shown.code.clone(),
            editor: self.general_editor(open),
        }));
    }

    /// Starts a revise whose general note lists what AGDF wants done.
    pub fn pass_on_reasons(&mut self) {
        let Some(open) = &self.state.open else { return };
        let reasons = open.review.shown.agdf_reasons();
        if reasons.is_empty() {
            return self.tell(say!("reasons-none"));
        }
        let mut list = self.state.locale.get("reasons-note");
        for reason in reasons {
            list += &format!("\n- {}", harmless(&reason.replace('\n', " ")));
        }
        let mut note = open.review.note_at(Anchor::Review, self.fresh_id);
        if !note.text.contains(&list) {
            note.text = format!("{}\n{list}", note.text).trim().to_owned();
            self.save_draft(note.into());
        }
        self.start_sending_back(Answer::Revise);
    }

    /// AGDF's order is check, present, answer. A check that is still running asks for the
    /// presentation when it ends.
    pub fn prepare(&mut self, with_notes: WithNotes) {
        if !self.may_write(Write::Approval(with_notes)) {
            return;
        }
        let Some(open) = &self.state.open else { return };
        self.state.dialog = Some(Dialog::Preparing(with_notes));
        match open.review.shown.clearance {
            // Its reading goes on from here.
            _ if open.review.shown.awaits_code() => {}
            Clearance::NotAsked => self.ask_for_value(None),
            Clearance::Granted => self.work(Work::Present(Arc::clone(open.review.bound()))),
            _ => {}
        }
    }

    pub fn checked(&mut self, clearance: Clearance) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let run = &open.review.shown.run;
        let version = (
            run.situation().checkout.clone(),
            run.situation().version.clone(),
        );
        if matches!(clearance, Clearance::Withheld { .. }) {
            self.state.inbox.held_back.insert(version);
        } else {
            self.state.inbox.held_back.remove(&version);
        }
        open.review.set_clearance(clearance);

        if !matches!(open.review.shown.clearance, Clearance::Granted) {
            open.highlight = None;
            self.close_approval();
        } else if matches!(self.state.dialog, Some(Dialog::Preparing(_)))
            && !open.review.shown.awaits_code()
        {
            let run = Arc::clone(&open.review.shown.run);
            self.work(Work::Present(run));
        }
        self.rebuild_inbox();
    }

    pub fn presented(&mut self, result: Result<Presentation, Failure>) {
        let (Some(Dialog::Preparing(_)), Some(open)) = (&self.state.dialog, &mut self.state.open)
        else {
            return;
        };

        match result {
            Ok(presentation) => self.ask_for_value(Some(presentation)),
            Err(failure) => {
                open.review.refused(&failure);
                self.show_text(Text::Problem(failure.sentence()));
            }
        }
    }

    fn ask_for_value(&mut self, presented: Option<Presentation>) {
        let Some(Dialog::Preparing(with_notes)) = self.state.dialog else {
            return;
        };
        self.confirm(presented, with_notes, None);
    }

    fn confirm(
        &mut self,
        presented: Option<Presentation>,
        with_notes: WithNotes,
        repeats: Option<Box<Handover>>,
    ) {
        self.state.dialog = Some(Dialog::Confirm(Confirm {
            typed: String::new(),
            complaint: None,
            presented,
            with_notes,
            repeats,
            scroll: 0,
        }));
        self.state.question_number += 1;
    }

    /// An answer with more text around it is no answer, and none of it stays for a later Enter.
    pub fn refuse_lines(&mut self) {
        if let Some(Dialog::Confirm(confirm)) = &mut self.state.dialog {
            confirm.typed.clear();
            confirm.complaint = Some(say!("confirm-several-lines"));
        }
    }

    /// Ends whatever step of an approval is on screen. Notes that are being typed stay.
    pub fn close_approval(&mut self) {
        if let Some(
            Dialog::PassNotes
            | Dialog::Preparing(_)
            | Dialog::Confirm(_)
            | Dialog::Sure(Deed::Disturb(_, Write::Approval(_) | Write::Repetition)),
        ) = self.state.dialog
        {
            self.state.dialog = None;
        }
    }

    /// Submits the exact value. With anything else the confirmation stays, and says what it wants.
    pub fn submit_confirmation(&mut self) {
        // A Verified Change may have begun while the confirmation was open.
        if let Some(Dialog::Confirm(confirm)) = &self.state.dialog {
            let write = if confirm.repeats.is_some() {
                Write::Repetition
            } else {
                Write::Approval(confirm.with_notes)
            };
            if !self.may_write(write) {
                return;
            }
        }
        let (Some(Dialog::Confirm(confirm)), Some(open)) =
            (&mut self.state.dialog, &self.state.open)
        else {
            return;
        };
        let Some(gate) = confirm.gate(&open.review) else {
            return self.close_approval();
        };
        let answer = confirm.answer();
        match answer.outcome(gate) {
            Outcome::Approve => {
                if let Some(handover) = confirm.repeats.take() {
                    self.state.dialog = Some(Dialog::Writing);
                    return self.work(Work::Repeat(handover, answer));
                }
                let submission =
                    open.review
                        .answer(answer, confirm.presented.take(), confirm.with_notes);
                self.submit(submission);
            }
            Outcome::Empty => confirm.complaint = Some(say!("confirm-empty", gate = gate)),
            _ => confirm.complaint = Some(say!("confirm-wrong", gate = gate)),
        }
    }

    pub fn submit(&mut self, submission: Submission) {
        self.state.dialog = Some(Dialog::Writing);
        self.work(Work::Settle(Box::new(submission)));
    }

    /// The ending waits for the run to be read again, so that it never stands beside the old card.
    pub fn settled(&mut self, settled: Settled) {
        // Notes that exist only here must outlive an answer that has failed.
        let has_unsaved =
            matches!(&self.state.open, Some(open) if !open.review.unsaved().is_empty());
        let is_done =
            matches!(settled.ending, Ending::Decided(..) | Ending::Signed(_)) || !has_unsaved;
        if (self.state.mode == Mode::Ask && is_done) || self.state.quit_after_write {
            self.quit_with(settled.ending);
        } else if let Some(run_id) = self.visited_run() {
            self.read_run(run_id, Occasion::Answer(settled));
        }
    }

    /// Returns what the reading that comes with the ending does to the binding.
    pub fn show_ending(&mut self, settled: Settled, afterwards: &Inspection) -> Rebind {
        self.state.dialog = None;
        self.tell_ending(&settled, afterwards);
        // A stale answer may be the first sign of a change.
        self.read_code_again();
        let Some(open) = &mut self.state.open else {
            return Rebind::No;
        };
        open.highlight = None;
        if let Ending::Failed(failure) = &settled.ending {
            open.review.refused(failure);
        }
        let Ending::Decided(decision, _) = &settled.ending else {
            return Rebind::No;
        };
        open.review.decided(decision);
        if decision.outcome == Outcome::Approve {
            open.walk.gone_through.clear();
            open.show_main_page();
            return Rebind::ToNewVersion;
        }

        // A send-back leaves the binding as it is: the agent may have changed the files already.
        Rebind::No
    }

    fn tell_ending(&mut self, settled: &Settled, afterwards: &Inspection) {
        let sentence = settled.ending.sentence();
        match &settled.ending {
            // The next gate of this very run is on screen, and nothing should lead away from it.
            Ending::Decided(decision, warnings)
                if warnings.is_empty()
                    && afterwards.ready().is_some_and(|gate| gate != decision.gate) =>
            {
                let told = settled.was_awaited.then(|| say!("console-agent-told"));
                self.flash(Tone::Good, told.into_iter().fold(sentence, Phrase::and));
            }
            Ending::Decided(_, warnings) if warnings.is_empty() => {
                let mut sentence = sentence.and(self.what_follows(settled));
                if self.state.next_waiting().is_some() {
                    sentence = sentence.and(say!(
                        "console-next",
                        key = self.state.key(Action::NextWaiting)
                    ));
                }
                self.flash(Tone::Good, sentence);
            }
            Ending::Failed(failure) if failure.kind == FailureKind::Stale => {
                self.flash(Tone::Warning, sentence)
            }
            _ => self.show_text(Text::Problem(sentence)),
        }
    }

    fn what_follows(&self, settled: &Settled) -> Phrase {
        if self.state.mode == Mode::Demo {
            say!("demo-agent-answers")
        } else if settled.was_awaited {
            say!("console-agent-told")
        } else {
            say!("console-tell-agent", key = self.state.key(Action::Copy))
        }
    }
}
