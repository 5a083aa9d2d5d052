//! One run under review, as a plain value. Full screen and plain text both drive it, so that they
//! agree on what an answer is bound to and on when approval is on offer.

use super::{CodeState, FollowedChanges, Inspection, Signing, Submission, notes::Pending};
use crate::{
    agdf::presentation::Presentation,
    approve::{Clearance, Failure},
    base::{Phrase, say, text::file_name},
    gate::{Answer, Gate},
    model::{Decision, History, RunId, Situation},
    project::{OpenedRun, Writer},
};
use std::{collections::BTreeSet, sync::Arc};

/// The state of one run under review. It reads no file and writes none: a [`Decider`](super::Decider) does both for it.
#[derive(Clone)]
pub struct Review {
    /// The newest reading, which the person is shown.
    pub shown: Inspection,
    /// The reading that the person opened or took up. Once it was ready, only they move it.
    bound: Arc<OpenedRun>,
    /// The files that have changed since then, even if they have changed back.
    pub(super) changed: BTreeSet<crate::model::ProjectPath>,
    /// The revise that the bound version answered, when it was bound.
    bound_answers: Option<uuid::Uuid>,
    pub(super) bound_code: CodeState,
    pub(super) pending: Pending,
    last_decision: Option<Decision>,
    edition: u64,
}

/// What a new reading of the run does to the version that an approval is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rebind {
    /// The person asked for this reading.
    ToNewVersion,
    /// The reading came by itself, as after a file event.
    No,
}

/// Whether an approval takes the person's notes along to the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WithNotes {
    Yes,
    No,
}

/// What the first option would approve. When this changes, a new card has come up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offered {
    version: crate::model::FilesDigest,
    gate: Gate,
    writer: Writer,
    signing: Signing,
    agdf_language: Option<String>,
}

impl Review {
    pub fn new(shown: Inspection) -> Review {
        Review {
            bound: Arc::clone(&shown.run),
            bound_code: shown.code.clone(),
            bound_answers: shown.revision().map(|revision| revision.asked_by),
            shown,
            changed: BTreeSet::new(),
            pending: Pending::default(),
            last_decision: None,
            edition: 0,
        }
    }

    /// Counts the changes to what is shown, apart from the person's own changes to notes.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub(super) fn shown_mut(&mut self) -> &mut Inspection {
        self.edition += 1;
        &mut self.shown
    }

    /// Returns where the run stands in the newest reading.
    pub fn situation(&self) -> &Situation {
        self.shown.situation()
    }

    pub fn run_id(&self) -> &RunId {
        self.shown.run_id()
    }

    pub fn ready(&self) -> Option<Gate> {
        self.shown.ready()
    }

    pub fn bound(&self) -> &Arc<OpenedRun> {
        &self.bound
    }

    /// Returns the gate that an approval would be about.
    pub fn bound_gate(&self) -> Option<Gate> {
        self.shown.purpose.gate(self.bound.situation())
    }

    /// The files that have changed since the bound version was read.
    pub fn changed(&self) -> &BTreeSet<crate::model::ProjectPath> {
        &self.changed
    }

    /// The last decision that was made in this review.
    pub fn last_decision(&self) -> Option<&Decision> {
        self.last_decision.as_ref()
    }

    /// Whether `run` is what is shown: the same bytes, and the same gate to decide.
    pub fn shows(&self, run: &Situation) -> bool {
        self.situation().version == run.version
            && self.shown.purpose.gate(self.situation()) == self.shown.purpose.gate(run)
    }

    /// Shows a new reading of the run, which was asked for after the person's `own_changes`.
    pub fn refresh(
        &mut self,
        mut reading: Inspection,
        own_changes: FollowedChanges,
        rebind: Rebind,
    ) {
        // The code has readings of its own.
        reading.code = self.shown.code.clone();
        reading.viewed = std::mem::take(&mut self.shown.viewed);
        if rebind == Rebind::No && self.shows(reading.situation()) {
            // AGDF's word holds for its language, and the changes must not vanish while the person reads them.
            if reading.agdf_language == self.shown.agdf_language {
                reading.clearance = self.shown.clearance.clone();
                reading.recovery = self.shown.recovery.take();
            }
            reading.comparisons = std::mem::take(&mut self.shown.comparisons);
        }
        if rebind == Rebind::ToNewVersion || !self.stays_bound(reading.situation()) {
            self.bind(&reading);
        } else {
            let before = &self.shown.situation().sources;
            let differing = before.differing(&reading.situation().sources);
            self.changed.extend(differing.cloned());
        }
        self.pending.lay_over(&mut reading.notes, own_changes);
        *self.shown_mut() = reading;
    }

    fn bind(&mut self, reading: &Inspection) {
        self.bound = Arc::clone(&reading.run);
        self.bound_answers = reading.revision().map(|revision| revision.asked_by);
        self.bound_code = reading.code.clone();
        self.changed.clear();
    }

    /// Binds an answer to the version that is shown, since the person has looked at its changes.
    pub fn take_up_shown(&mut self) {
        self.bind(&self.shown.clone());
        self.edition += 1;
    }

    /// Says whether `new` puts the question of a later gate, with the bound one approved.
    pub fn is_followed_by(&self, new: &Situation) -> bool {
        let (Some(bound), Some(next)) = (self.bound_gate(), self.shown.purpose.gate(new)) else {
            return false;
        };
        next > bound && new.approvals.contains_key(&bound)
    }

    /// Says whether `new` has all the documents of the bound version as they were, and the code is the same.
    pub fn keeps_documents(&self, new: &Situation) -> bool {
        let before = self.bound.situation();
        let mut changed = before.sources.differing(&new.sources).chain(&self.changed);
        changed.all(|path| {
            *path == new.file || !before.sources.was_read(path) && new.sources.was_read(path)
        })
    }

    /// A binding guards an open question. There is none if the bound version put none, or if the
    /// run has gone on to a step that asks nothing.
    fn stays_bound(&self, new: &Situation) -> bool {
        let is_at_other_step =
            self.shown.purpose.step(new) != self.shown.purpose.step(self.bound.situation());
        let moved_on = new.is_valid() && self.shown.purpose.gate(new).is_none() && is_at_other_step;
        self.bound_gate().is_some() && !moved_on
    }

    /// Takes what AGDF's `gate-check` said about the version that is shown.
    pub fn set_clearance(&mut self, clearance: Clearance) {
        self.shown_mut().clearance = clearance;
    }

    /// Keeps AGDF's advice beside the card, and withdraws an offer that it would refuse again.
    pub fn refused(&mut self, failure: &Failure) {
        self.shown_mut().recovery.clone_from(&failure.recovery);
        if failure.lasts {
            self.shown.clearance = Clearance::Refused(failure.cause.clone());
        }
    }

    /// AGDF's `gate-check` has yet to speak about the bound version.
    pub fn is_checking(&self) -> bool {
        matches!(self.shown.clearance, Clearance::Pending) && self.changed.is_empty()
    }

    pub fn offered(&self) -> Option<Offered> {
        if !self.changed.is_empty() {
            return None;
        }
        Some(Offered {
            version: self.situation().version.clone(),
            gate: self.shown.purpose.gate(self.situation())?,
            writer: self.shown.run.listed.writer_for(self.shown.purpose),
            signing: self.shown.signing.clone(),
            agdf_language: self.shown.agdf_language.clone(),
        })
    }

    pub fn has_changes(&self) -> bool {
        let code_has_changed = self.shown.code.view().is_some_and(|view| {
            view.since
                .iter()
                .any(|since| since.files.as_ref().is_ok_and(|files| !files.is_empty()))
        });
        !self.changed.is_empty() || !self.shown.comparisons.is_empty() || code_has_changed
    }

    /// What has changed since the bound version was read is the revision that the person asked for.
    pub fn is_revised(&self) -> bool {
        let revision = self.shown.revision();
        let is_new_answer =
            revision.is_some_and(|revision| Some(revision.asked_by) != self.bound_answers);
        is_new_answer && !self.changed.is_empty()
    }

    /// Names what has changed since the bound version was read.
    pub fn change_notice(&self) -> Option<Phrase> {
        // A document says more than the run file that changed along with it.
        let run_file = &self.situation().file;
        let document = self.changed.iter().find(|path| *path != run_file);
        let named = document.or(self.changed.first())?;
        if self.is_only_rebased() {
            return Some(say!("changed-by-rebase"));
        }
        let (file, more) = (file_name(named), self.changed.len() - 1);
        Some(say!("changed-while-open", file = file, more = more))
    }

    /// Why approval is not on offer at a gate that is ready.
    pub fn withheld(&self) -> Option<Phrase> {
        let gate = self.shown.ready()?;
        self.shown.no_approval(gate).or(self.change_notice())
    }

    /// Nothing withholds approval but a change that the person has not taken up.
    pub fn needs_taking_up(&self) -> bool {
        let Some(gate) = self.shown.ready() else {
            return false;
        };
        !self.changed.is_empty() && self.shown.no_approval(gate).is_none()
    }

    /// The answer to the question about the bound version. Only this can become an approval.
    pub fn answer(
        &self,
        answer: Answer,
        presented: Option<Presentation>,
        with_notes: WithNotes,
    ) -> Submission {
        Submission {
            shown: Arc::clone(&self.bound),
            code: self.bound_code.clone(),
            checks: self.shown.checks_to_record(&self.bound_code),
            purpose: self.shown.purpose,
            presented,
            answer,
            with_notes,
            drafts: self.own_drafts(),
            signing: self.shown.signing.clone(),
            signed: None,
            listed: self.shown.open_notes().map(|note| note.id).collect(),
        }
    }

    /// A revise or decline with all notes. It needs no taking up, so it is about the version that
    /// was `shown` when the person chose to send it back.
    pub fn send_back(&self, answer: Answer, shown: Arc<OpenedRun>, code: CodeState) -> Submission {
        Submission {
            shown,
            checks: self.shown.checks_to_record(&code),
            code,
            ..self.answer(answer, None, WithNotes::Yes)
        }
    }

    /// The gate at which a waiting agent is let go if the person leaves now. Leaving a gate that
    /// was just sent back is no second answer.
    pub fn gate_to_cancel(&self, history: &History) -> Option<Gate> {
        if history.sent_back(self.situation()).is_some() || self.shown.only_signs() {
            return None;
        }
        self.situation().ready()
    }

    /// A signature alone tells the agent nothing.
    pub fn has_drafts_to_pass(&self) -> bool {
        self.shown.drafts().next().is_some() && !self.shown.only_signs()
    }

    pub fn decided(&mut self, decision: &Decision) {
        self.last_decision = Some(decision.clone());
    }
}
