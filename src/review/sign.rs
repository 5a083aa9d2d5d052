//! Signing an approval, in this order: sign, revalidate, hold the receipt back, record the approval,
//! publish the receipt.

use super::{Decider, Ending, Observer, Submission};
use crate::{
    agdf::edit,
    approve::{Failure, FailureKind, Validated},
    base::{Phrase, output::Stream, say},
    code,
    gate::{Gate, Outcome},
    model::{Decision, Purpose, Refusal, Situation},
    project::Run,
    signing::{
        self, Check, Checker, GitSigning, Receipt, Receipts, Signer, Signers, Statement, Validity,
    },
    store::HeldReceipt,
};
use jiff::Timestamp;
use std::path::PathBuf;
use uuid::Uuid;

/// Whether an approval given now would be signed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Signing {
    #[default]
    Off,
    /// The list of signers is gone, though this file says that the person has signed here.
    Vanished(PathBuf),
    /// The project signs, and the run is at no gate.
    NotAsked,
    With(Box<Signer>),
    Impossible(Phrase),
}

/// A receipt, with what it has fixed of the decision.
#[derive(Clone, Debug)]
pub struct Signed {
    receipt: Receipt,
    decision_id: Uuid,
    at: Timestamp,
    name: String,
}

/// What has become of the approval that a receipt was held back for.
enum Fate {
    Recorded,
    NotRecorded,
    /// AGDF's command may still write it, or the run cannot be read just now.
    Open,
}

impl Observer<'_> {
    /// One check for each approval of these runs. In a project that does not sign, none.
    pub fn signatures(&self, runs: &[&Run]) -> Vec<Check> {
        let root = self.project.root();
        if !signing::is_used_in(root) {
            return Vec::new();
        }
        let checker = Checker::new(
            root,
            Signers::of_project(root),
            Receipts::of_runs(root, runs.iter().map(|run| run.id())),
            Validity::WhenSigned,
        );
        let mut approvals: Vec<(&Situation, Gate)> = Vec::new();
        for run in runs {
            for gate in checker.approved_gates(&run.situation) {
                approvals.push((&run.situation, gate));
            }
        }
        checker.check_all(&approvals)
    }
}

impl Decider {
    pub fn signer(&self) -> Result<Signer, Phrase> {
        let root = self.project.root();
        // A key file that is named for gatecard alone needs nothing of Git's, such as a password manager.
        let git = match &self.signing_key {
            Some(key) if key.private_file().is_some() => GitSigning::default(),
            _ => GitSigning::of(&code::personal_settings(root)?),
        };
        Signer::find(root, self.signing_key.clone(), &git)
    }

    pub(super) fn signing(&self, run: &Situation) -> Signing {
        if !signing::is_used_in(self.project.root()) {
            return self
                .store
                .record_of_signing()
                .map_or(Signing::Off, Signing::Vanished);
        }
        if self.purpose.gate(run).is_none() {
            return Signing::NotAsked;
        }
        self.signer().map_or_else(Signing::Impossible, |signer| {
            Signing::With(Box::new(signer))
        })
    }

    /// The front end has given up the terminal, at which `stream` is.
    pub fn sign(&self, submission: &mut Submission, stream: Stream) {
        let (Some(signer), Some(binding)) = (submission.signer(), submission.binding()) else {
            return;
        };
        // Without a terminal `ssh-keygen` fails by itself, if it has anything to ask.
        let _ = stream.text(&self.locale.say(&say!(
            "sign-under-way",
            value = binding.gate.approval(),
            run = &binding.run.id
        )));
        let (decision_id, at, name) = (Uuid::new_v4(), Timestamp::now(), signer.name.clone());
        let view = submission.code.view().filter(|_| binding.code.is_some());
        let code = view
            .map(|view| self.code_to_sign(&view.changes))
            .transpose();
        let receipt = code.and_then(|code| {
            let mut statement =
                Statement::new(&binding, submission.shown.situation(), code, &name, at);
            statement.checks.clone_from(&submission.checks);
            signer.sign(self.project.root(), &statement, decision_id)
        });
        submission.signed = Some(receipt.map(|receipt| Signed {
            receipt,
            decision_id,
            at,
            name,
        }));
    }

    pub(super) fn settle_with_receipt(
        &self,
        submission: &Submission,
        mut decision: Decision,
    ) -> Result<Ending, Failure> {
        let only_signs = submission.purpose != Purpose::Decide;
        let signed = match &submission.signed {
            Some(Ok(signed)) => signed,
            Some(Err(cause)) => return Err(Failure::not_recorded("not_signed", cause.clone())),
            None if decision.outcome == Outcome::Approve
                && (only_signs || signing::is_used_in(self.project.root())) =>
            {
                return Err(Failure::stale_file(
                    Refusal::ContentChanged,
                    signing::SIGNERS,
                ));
            }
            None if only_signs => return Ok(Ending::Undecided(decision.outcome)),
            None => return self.write(submission, decision, None),
        };
        if only_signs {
            return self.publish_alone(submission, &signed.receipt, &decision);
        }
        (decision.id, decision.at, decision.signed_as) =
            (signed.decision_id, signed.at, Some(signed.name.clone()));
        let presentation = submission
            .presented
            .as_ref()
            .map(|presented| presented.id.clone());
        let held = HeldReceipt {
            decision: decision.clone(),
            presentation,
            receipt: signed.receipt.clone(),
        };

        let _turn = self.store.lock_receipts().map_err(Failure::write_failed)?;
        // A receipt that a crash has left must not come to pass for this approval's.
        let earlier = self.see_to_held_receipts();
        let mut written = self.write(submission, decision, Some(&held));
        match &mut written {
            Ok(Ending::Decided(_, warnings)) => {
                let published = self
                    .publish(&held)
                    .map_err(|cause| say!("sign-held-back").and(cause));
                warnings.extend(published.and(earlier).err());
            }
            Err(failure) if failure.kind == FailureKind::Unknown => {}
            // If it stays, the next start finds that its approval is not on record.
            _ => {
                let _ = self.store.release_receipt(&held.decision);
            }
        }
        written
    }

    /// Publishes the receipt for an approval that is on record already.
    fn publish_alone(
        &self,
        submission: &Submission,
        receipt: &Receipt,
        decision: &Decision,
    ) -> Result<Ending, Failure> {
        let Validated::Approval(_) = self.revalidate(submission, decision)? else {
            return Ok(Ending::Undecided(Outcome::Invalid));
        };
        receipt
            .publish(self.project.root())
            .map_err(Failure::write_failed)?;
        // The receipt stands. The card says if the state folder cannot be written.
        let _ = self.store.note_signing();
        Ok(Ending::Signed(receipt.path.clone()))
    }

    fn publish(&self, held: &HeldReceipt) -> Result<(), Phrase> {
        held.receipt.publish(self.project.root())?;
        self.store.note_signing()?;
        self.store.release_receipt(&held.decision)
    }

    /// Publishes the receipts that a crash or a slow command has held back.
    pub(super) fn publish_held_receipts(&self) -> Result<(), Phrase> {
        if self.store.held_receipts().is_empty() {
            return Ok(());
        }
        match self.store.try_lock_receipts() {
            Some(_turn) => self.see_to_held_receipts(),
            None => Ok(()),
        }
    }

    /// The caller has the turn.
    fn see_to_held_receipts(&self) -> Result<(), Phrase> {
        for held in self.store.held_receipts() {
            match self.fate(&held)? {
                Fate::Recorded => self.publish(&held)?,
                Fate::NotRecorded => self.store.release_receipt(&held.decision)?,
                Fate::Open => {}
            }
        }
        Ok(())
    }

    /// An approval that reached the run and not the journal is entered there too.
    fn fate(&self, held: &HeldReceipt) -> Result<Fate, Phrase> {
        let (decision, history) = (&held.decision, self.store.history());
        if history
            .of(&decision.run_id)
            .any(|known| known.id == decision.id)
        {
            return Ok(Fate::Recorded);
        }
        let run = self
            .project
            .open(&decision.run_id, &self.project.surroundings());
        let handovers = self.store.handovers();
        let is_handed_over = handovers.iter().any(|open| open.decision.id == decision.id);
        if is_handed_over
            || !run.situation().is_valid()
            || (!run.id().kind().has_run_file() && history.problem.is_some())
        {
            return Ok(Fate::Open);
        }
        let Some(approval) = run.situation().approvals.get(&decision.gate) else {
            return Ok(Fate::NotRecorded);
        };
        let mark = &approval.mark;
        let is_ours = match (&held.presentation, decision.revision) {
            (Some(id), _) => {
                *mark == decision.id.to_string() || mark.contains(&format!("presentation {id}"))
            }
            (None, Some(revision)) => edit::is_evidence_of(mark, decision.gate, revision),
            (None, None) => false,
        };
        if !is_ours || history.approval(run.situation(), decision.gate).is_some() {
            return Ok(Fate::NotRecorded);
        }
        self.enter_late(decision, mark)?;
        Ok(Fate::Recorded)
    }
}
