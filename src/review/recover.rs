//! Hand-overs whose result was left open: entering those that AGDF's command has recorded since,
//! and repeating one whose write was interrupted.

use super::{Decider, Ending};
use crate::{
    approve::{Validated, handover, revalidate_handover},
    base::Phrase,
    gate::{Answer, Outcome},
    model::Decision,
    project::Run,
    store::Handover,
};

impl Decider {
    /// What every command that may write does first.
    pub fn start_up(&self) {
        if self.project.require().is_ok() {
            // The console and `doctor` say that the state folder cannot be written.
            let _ = self.store.enrol();
        }
        self.recover();
        // What cannot be published stays held, and the card says that the approval is not signed.
        let _ = self.publish_held_receipts();
    }

    /// Ends each hand-over whose result the run shows by now. The others wait for the next start.
    fn recover(&self) {
        for handover in self.store.handovers() {
            if self.conclude(&handover) {
                self.store.end_handover(&handover.decision);
            }
        }
    }

    /// The hand-over that AGDF has begun to write into this run and has not ended.
    pub(super) fn interrupted(&self, run: &Run) -> Option<Handover> {
        let mut handovers = self.store.handovers().into_iter();
        handovers.find(|handover| {
            handover.decision.run_id == run.situation.id && handover::is_unfinished(run, handover)
        })
    }

    /// Repeats an interrupted hand-over, if the answer is its exact value. After a failure the
    /// record stays, because AGDF may still need it.
    pub fn repeat(&self, handover: &Handover, answer: &Answer) -> Ending {
        let approval = match revalidate_handover(&self.project, handover, answer) {
            Ok(Validated::Approval(approval)) => approval,
            Ok(Validated::SendBack) => return Ending::Undecided(Outcome::Invalid),
            Ok(Validated::Undecided(outcome)) => return Ending::Undecided(outcome),
            Err(failure) => return Ending::Failed(failure),
        };
        match handover::approve(&self.project, &self.commands, &approval, handover) {
            Ok(recorded) => {
                let decision = handover.decision.clone();
                let mut ending = self.keep_approval(approval.run(), decision, recorded);
                if let Ending::Decided(_, warnings) = &mut ending {
                    warnings.extend(self.publish_held_receipts().err());
                }
                ending
            }
            Err(failure) => Ending::Failed(failure),
        }
    }

    /// Says whether nothing is left to do for this hand-over.
    fn conclude(&self, handover: &Handover) -> bool {
        let decision = &handover.decision;
        let surroundings = self.project.surroundings();
        let run = self.project.open(&decision.run_id, &surroundings);
        if handover::is_unfinished(&run.listed, handover) {
            return false;
        }
        if let Some(approval) = run.situation().approvals.get(&decision.gate)
            && handover::is_ours(&approval.mark, handover)
        {
            // A failure is not told: this runs before any command, the hook's too, and nothing is
            // lost, because the hand-over stays and is tried again.
            return self.enter_late(decision, &approval.mark).is_ok();
        }
        // AGDF takes the approval only at the revision that it was given for.
        run.situation().is_valid() && run.situation().revision_id != decision.revision_id
    }

    pub(super) fn enter_late(&self, decision: &Decision, mark: &str) -> Result<(), Phrase> {
        let marked = Decision {
            mark: Some(mark.to_owned()),
            ..decision.clone()
        };
        self.journal.append(&marked)?;
        self.drop_drafts(decision)
    }
}
