//! Settling an answer: revalidate, write if it approves, keep the decision in the journal, and tidy
//! up after it.

use super::{CodeState, Decider, Ending, Signing, WithNotes, offer::unreadable_code, sign::Signed};
use crate::{
    agdf::presentation::Presentation,
    approve::{
        Failure, FailureKind, Recorded, Revalidated, Validated, handover, journal, native,
        revalidate,
    },
    base::{Phrase, say},
    gate::{Answer, Outcome},
    model::{Binding, Decision, Purpose},
    project::{OpenedRun, Writer},
    signing::Signer,
    store::{Handover, HeldReceipt, Looked},
};
use std::sync::Arc;

/// An answer with all that it is bound to. Only a [`Review`](super::Review) makes one.
#[derive(Clone, Debug)]
pub struct Submission {
    pub shown: Arc<OpenedRun>,
    pub(super) purpose: Purpose,
    pub(super) code: CodeState,
    /// The states of the person's checks, as they were shown.
    pub(super) checks: Vec<crate::model::CheckResult>,
    pub(super) presented: Option<Presentation>,
    pub(super) answer: Answer,
    pub(super) with_notes: WithNotes,
    pub(super) drafts: super::notes::OwnDrafts,
    /// The open notes that were listed, which an approval closes.
    pub(super) listed: Vec<uuid::Uuid>,
    pub(super) signing: Signing,
    /// The result of signing, or `None` until [`Decider::sign`] has had its turn.
    pub(super) signed: Option<Result<Signed, Phrase>>,
}

impl Submission {
    /// The key that has to sign before this can be settled.
    pub fn signer(&self) -> Option<&Signer> {
        match &self.signing {
            Signing::With(signer)
                if self
                    .answer
                    .outcome(self.purpose.gate(self.shown.situation())?)
                    == Outcome::Approve =>
            {
                Some(signer)
            }
            _ => None,
        }
    }

    /// What is signed, and then revalidated.
    pub(super) fn binding(&self) -> Option<Binding> {
        let code = self
            .code
            .bound()
            .filter(|_| self.purpose.binds_code(self.shown.situation()))
            .cloned();
        Some(Binding {
            code,
            ..self.shown.situation().binding(self.purpose)?
        })
    }
}

impl Decider {
    /// The line for the journal, should the answer hold.
    fn decision(&self, submission: &Submission, binding: &Binding) -> Decision {
        let outcome = submission.answer.outcome(binding.gate);
        let mut notes = Vec::new();
        if submission.with_notes == WithNotes::Yes {
            for tracked in self.present_notes(&submission.shown, &submission.drafts) {
                let goes_along = match outcome {
                    Outcome::Revise => tracked.goes_with_revise(),
                    Outcome::Approve => {
                        tracked.is_draft() && submission.drafts.was_shown(tracked.note.id)
                    }
                    _ => tracked.is_draft(),
                };
                if goes_along {
                    notes.push(tracked.note);
                }
            }
        }
        self.store
            .history()
            .give_numbers(&binding.run.id, &mut notes);
        let who = login_name();
        let mut decision = Decision::new(binding, outcome, notes, who, jiff::Timestamp::now());
        decision.checks.clone_from(&submission.checks);
        decision.worktree = self.project.site().worktree();
        if outcome == Outcome::Approve {
            decision.closed_notes = Some(submission.listed.clone());
        }
        decision
    }

    pub fn settle(&self, submission: &Submission) -> Ending {
        let Some(mut binding) = submission.binding() else {
            return Ending::nothing_to_decide("not_ready", say!("plain-nothing-to-decide"));
        };
        let code = match (&submission.code, submission.answer.outcome(binding.gate)) {
            _ if !submission.purpose.binds_code(submission.shown.situation()) => CodeState::Unread,
            (CodeState::Unread, Outcome::Approve) => {
                let cause = say!("result-not-recorded").and(say!("code-reading"));
                return Ending::nothing_to_decide("not_ready", cause);
            }
            (CodeState::Unreadable(cause), Outcome::Approve) => {
                let cause = say!("result-not-recorded").and(unreadable_code(cause));
                return Ending::nothing_to_decide("not_ready", cause);
            }
            // It will still be of use to know what has changed since.
            (CodeState::Unread, Outcome::Revise | Outcome::Decline) => {
                self.read_code(&submission.shown, &self.store.history())
            }
            (code, _) => code.clone(),
        };
        binding.code = code.bound().cloned();
        let mut decision = self.decision(submission, &binding);
        self.note_head(submission.shown.situation(), &mut decision);
        let settled = self.settle_with_receipt(submission, decision);
        let failure = settled.as_ref().err().map(|it| it.kind);
        tracing::info!(run = %binding.run.id, gate = %binding.gate, ?failure, "answer settled");
        // What was shown may have rested on a kept digest that is wrong.
        if failure == Some(FailureKind::Stale) {
            self.store.forget_digests();
        }
        let mut ending = settled.unwrap_or_else(Ending::Failed);
        if let (Ending::Decided(_, warnings), Some(view)) = (&mut ending, code.view())
            && let Err(problem) = self.keep_code(view)
            && warnings.is_empty()
        {
            warnings.push(problem);
        }
        ending
    }

    /// Records the decision. `receipt` is held back once the answer has proved fresh, and before anything is written.
    pub(super) fn write(
        &self,
        submission: &Submission,
        decision: Decision,
        receipt: Option<&HeldReceipt>,
    ) -> Result<Ending, Failure> {
        let hold = || {
            receipt.map_or(Ok(()), |held| {
                self.store.hold_receipt(held).map_err(Failure::write_failed)
            })
        };
        if submission.shown.id().kind().has_run_file() {
            self.settle_run(submission, decision, hold)
        } else {
            self.settle_in_journal(submission, decision, hold)
        }
    }

    pub(super) fn revalidate(
        &self,
        submission: &Submission,
        decision: &Decision,
    ) -> Result<Validated, Failure> {
        let (shown, answer) = (&submission.shown, &submission.answer);
        let code = decision.code.as_ref();
        revalidate(&self.project, shown, submission.purpose, code, answer)
    }

    fn settle_in_journal(
        &self,
        submission: &Submission,
        decision: Decision,
        hold_receipt: impl Fn() -> Result<(), Failure>,
    ) -> Result<Ending, Failure> {
        let shown = &submission.shown;
        // Only an answer that decides needs the turn, so a cancel does not fail for want of it.
        let turn = journal::Turn::take(&self.store, &self.journal);
        let decision = match self.revalidate(submission, &decision)? {
            Validated::Approval(approval) if approval.run().listed.writer() == Writer::Journal => {
                let turn = turn?;
                hold_receipt()?;
                turn.approve(&approval, decision)?
            }
            Validated::Approval(_) => return Err(no_writer()),
            Validated::SendBack => turn?.send_back(decision)?,
            Validated::Undecided(outcome) => return Ok(Ending::Undecided(outcome)),
        };
        let remembered = self
            .store
            .remember(shown.situation(), &shown.contents, Looked::AtChanges);
        let problem = self.drop_drafts(&decision).and(remembered).err();
        let warnings = problem.into_iter().collect();
        Ok(Ending::Decided(Box::new(decision), warnings))
    }

    fn settle_run(
        &self,
        submission: &Submission,
        decision: Decision,
        hold_receipt: impl Fn() -> Result<(), Failure>,
    ) -> Result<Ending, Failure> {
        let shown = &submission.shown;
        let approval = match self.revalidate(submission, &decision)? {
            Validated::Approval(approval) => approval,
            Validated::SendBack => return Ok(self.keep(shown, decision, Vec::new())),
            Validated::Undecided(outcome) => return Ok(Ending::Undecided(outcome)),
        };
        hold_receipt()?;
        match (approval.run().listed.writer(), &submission.presented) {
            (Writer::Native, _) => {
                let recorded = native::approve(&self.project, &approval)?;
                Ok(self.keep_approval(shown, decision, recorded))
            }
            (Writer::Command(_), Some(presentation)) => {
                self.hand_over(&approval, presentation, decision)
            }
            _ => Err(no_writer()),
        }
    }

    /// AGDF's command may outlast this process, so the hand-over is on record for as long as its
    /// result is not known. `recover` takes it from there.
    fn hand_over(
        &self,
        approval: &Revalidated,
        presentation: &Presentation,
        decision: Decision,
    ) -> Result<Ending, Failure> {
        let record = Handover {
            decision: decision.clone(),
            presentation: presentation.id.clone(),
            language: Some(presentation.language.clone()),
        };
        // gatecard's own state decides no gate, so the approval goes ahead without the record.
        let unrecorded = self.store.begin_handover(&record).err();
        let written = handover::approve(&self.project, &self.commands, approval, &record);
        // The presentation is used up or refused. The card says if the state cannot be written.
        let _ = self.store.forget_presented(&decision.run_id);
        match written {
            Ok(mut recorded) => {
                recorded.warnings.extend(unrecorded);
                Ok(self.keep_approval(approval.run(), decision, recorded))
            }
            Err(mut failure) if failure.kind == FailureKind::Unknown => {
                if let Some(cause) = unrecorded {
                    failure.cause = failure.cause.and(say!("handover-not-kept")).and(cause);
                }
                Err(failure)
            }
            Err(failure) => {
                // Nothing was approved, so there is nothing that the record would be needed for.
                self.store.end_handover(&decision);
                Err(failure)
            }
        }
    }

    pub(super) fn keep_approval(
        &self,
        shown: &OpenedRun,
        mut decision: Decision,
        recorded: Recorded,
    ) -> Ending {
        decision.mark = Some(recorded.mark);
        self.keep(shown, decision, recorded.warnings)
    }

    /// Keeps a decision about an AGDF run. It stands even if gatecard's state cannot be written.
    fn keep(&self, shown: &OpenedRun, decision: Decision, mut warnings: Vec<Phrase>) -> Ending {
        let remembered = self
            .store
            .remember(shown.situation(), &shown.contents, Looked::AtChanges);
        // One problem is told, the gravest: they mostly have the same cause.
        let kept = match self.journal.append(&decision) {
            Ok(()) => {
                // Until now, a hand-over's record was all that could bring this decision into the journal.
                self.store.end_handover(&decision);
                self.drop_drafts(&decision).and(remembered)
            }
            Err(cause) => Err(say!("journal-not-written").and(cause)),
        };
        warnings.extend(kept.err());
        Ending::Decided(Box::new(decision), warnings)
    }

    /// Removes the drafts of a decision that the journal has. Until then they are all there is of its notes.
    pub(super) fn drop_drafts(&self, decision: &Decision) -> Result<(), Phrase> {
        self.store
            .drop_sent_drafts(&decision.run_id, &decision.notes)
    }
}

fn no_writer() -> Failure {
    Failure::no_writer(say!("write-no-writer"))
}

/// The environment comes first, because a static program cannot safely load the system's modules for network accounts.
fn login_name() -> String {
    std::env::var("LOGNAME").unwrap_or_else(|_| whoami::username().unwrap_or_default())
}
