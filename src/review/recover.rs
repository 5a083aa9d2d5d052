//! Entering the approvals that AGDF's command recorded after gatecard had stopped waiting for it.

use super::Decider;
use crate::{approve::handover, base::Phrase, model::Decision, store::Handover};

impl Decider {
    /// Ends each hand-over whose result the run shows by now. The others wait for the next start.
    pub fn recover(&self) {
        for handover in self.store.handovers() {
            if self.conclude(&handover) {
                self.store.end_handover(&handover.decision);
            }
        }
    }

    /// Says whether nothing is left to do for this hand-over.
    fn conclude(&self, handover: &Handover) -> bool {
        let decision = &handover.decision;
        let surroundings = self.project.surroundings();
        let run = self.project.open(&decision.run_id, &surroundings);
        if let Some(approval) = run.approvals.get(&decision.gate)
            && handover::is_ours(&approval.mark, decision.id, &handover.presentation)
        {
            // A failure is not told: this runs before any command, the hook's too, and nothing is
            // lost, because the hand-over stays and is tried again.
            return self.enter_late(decision, &approval.mark).is_ok();
        }
        // AGDF takes the approval only at the revision that it was given for.
        run.is_valid() && run.revision_id != decision.revision_id
    }

    fn enter_late(&self, decision: &Decision, mark: &str) -> Result<(), Phrase> {
        let marked = Decision {
            mark: Some(mark.to_owned()),
            ..decision.clone()
        };
        self.journal.append(&marked)?;
        self.drop_drafts(decision)
    }
}
