//! Holding an approval against its receipts.

use super::{
    Found, Keygen, Receipts, Signers, Statement,
    keygen::{self, Rejection},
    statement::{self, SignedCode, Unreadable},
};
use crate::{
    base::{Phrase, say, text},
    gate::Gate,
    model::{ProjectPath, RunId, Situation},
};
use jiff::Timestamp;
use rayon::prelude::*;
use serde::Serialize;
use std::{collections::BTreeSet, path::Path};

/// The result of checking an approval, in order from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Signed,
    CodeChanged,
    DocumentsChanged,
    UnknownSigner,
    BadSignature,
    Unsigned,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub run_id: RunId,
    pub gate: Gate,
    pub verdict: Verdict,
    /// The approver that the receipt claims. It is proven only with the first three verdicts.
    pub approver: Option<String>,
    pub files: Vec<ProjectPath>,
    pub cause: Option<Phrase>,
    pub receipt: Option<ProjectPath>,
    pub at: Option<Timestamp>,
    pub code: Option<SignedCode>,
}

impl Check {
    /// Returns the check of an approval that has no receipt.
    pub fn unsigned(run_id: &RunId, gate: Gate) -> Check {
        Check {
            run_id: run_id.clone(),
            gate,
            verdict: Verdict::Unsigned,
            approver: None,
            files: Vec::new(),
            cause: None,
            receipt: None,
            at: None,
            code: None,
        }
    }

    /// Returns the check of a receipt whose signature holds, and of whose documents these differ.
    pub fn of_statement(
        path: &ProjectPath,
        statement: &Statement,
        differing: Vec<ProjectPath>,
    ) -> Check {
        Check {
            verdict: if differing.is_empty() {
                Verdict::Signed
            } else {
                Verdict::DocumentsChanged
            },
            approver: Some(statement.approver.clone()),
            files: differing,
            receipt: Some(path.clone()),
            at: Some(statement.at),
            code: statement.code.clone(),
            ..Check::unsigned(&statement.run_id, statement.gate)
        }
    }

    /// Returns who is proven to have signed.
    pub fn signer(&self) -> Option<&str> {
        self.approver
            .as_deref()
            .filter(|_| self.verdict <= Verdict::DocumentsChanged)
    }
}

/// Why a receipt proves nothing.
#[derive(Clone)]
pub(super) struct Rejected {
    verdict: Verdict,
    cause: Phrase,
}

/// When the signer's key has to be valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Validity {
    WhenSigned,
    /// Now as well, since a receipt's time is only its signer's claim.
    WhenSignedAndNow,
}

pub struct Checker {
    /// The means to check signatures, or why no signature can be accepted.
    means: Result<(Keygen, Signers), Phrase>,
    validity: Validity,
    pub receipts: Receipts,
}

impl Checker {
    pub fn new(
        root: &Path,
        signers: Result<Signers, Phrase>,
        receipts: Receipts,
        validity: Validity,
    ) -> Checker {
        Checker {
            means: Keygen::find(root).and_then(|keygen| Ok((keygen, signers?))),
            validity,
            receipts,
        }
    }

    pub fn problem(&self) -> Option<&Phrase> {
        self.means.as_ref().err()
    }

    /// Lists the gates that the run shows as approved. A clone knows a swarm's approval only by its receipt.
    pub fn approved_gates(&self, run: &Situation) -> Vec<Gate> {
        let mut gates: BTreeSet<Gate> = run.approvals.keys().copied().collect();
        for &gate in run.id.kind().gates() {
            if !run.id.kind().has_run_file() && !self.receipts.of(&run.id, gate).is_empty() {
                gates.insert(gate);
            }
        }
        gates.into_iter().collect()
    }

    /// Checks the approvals on all cores, and returns them in the order given.
    pub fn check_all(&self, approvals: &[(&Situation, Gate)]) -> Vec<Check> {
        approvals
            .par_iter()
            .map(|(run, gate)| self.check(run, *gate))
            .collect()
    }

    /// Checks one approval, by the newest receipt that a listed key has signed for it.
    fn check(&self, run: &Situation, gate: Gate) -> Check {
        let candidates = self.receipts.of(&run.id, gate);
        let is_unknown =
            |found: &&&Found| matches!(found.statement, Err(Unreadable::UnknownVersion(_)));
        if let Some(found) = candidates.iter().find(is_unknown) {
            return self.check_receipt(run, gate, found);
        }
        let mut failures = Vec::new();
        for found in candidates {
            let check = self.check_receipt(run, gate, found);
            if check.signer().is_some() {
                return check;
            }
            failures.push(check);
        }
        let nearest_miss = failures.into_iter().min_by_key(|check| check.verdict);
        nearest_miss.unwrap_or_else(|| Check {
            cause: self.receipts.problems.first().cloned(),
            ..Check::unsigned(&run.id, gate)
        })
    }

    fn check_receipt(&self, run: &Situation, gate: Gate, found: &Found) -> Check {
        let failed = |verdict, approver, cause| Check {
            verdict,
            approver,
            cause: Some(cause),
            receipt: Some(found.path.clone()),
            ..Check::unsigned(&run.id, gate)
        };
        let statement = match &found.statement {
            Ok(statement) => statement,
            Err(unreadable) => {
                return failed(Verdict::BadSignature, None, unreadable.cause().clone());
            }
        };
        let is_foreign = statement.run_id != run.id || statement.gate != gate;
        match self.authenticity(found, statement) {
            Err(Rejected { verdict, cause })
                if !is_foreign || *verdict == Verdict::BadSignature =>
            {
                return failed(*verdict, Some(statement.approver.clone()), cause.clone());
            }
            _ if is_foreign => {
                let cause = say!(
                    "receipt-foreign",
                    path = &found.path,
                    run = &statement.run_id,
                    gate = statement.gate
                );
                return failed(Verdict::Unsigned, None, cause);
            }
            _ => {}
        }
        let now = statement::subject_of(run, gate);
        let mut paths: BTreeSet<&ProjectPath> =
            now.keys().chain(statement.subject.keys()).collect();
        paths.retain(|path| now.get(*path) != statement.subject.get(*path));
        Check::of_statement(&found.path, statement, paths.into_iter().cloned().collect())
    }

    /// Returns what a receipt says, if a listed key has signed it.
    pub fn proven<'f>(&self, found: &'f Found) -> Option<&'f Statement> {
        let statement = found.statement.as_ref().ok()?;
        self.authenticity(found, statement)
            .is_ok()
            .then_some(statement)
    }

    fn authenticity<'f>(
        &self,
        found: &'f Found,
        statement: &Statement,
    ) -> &'f Result<(), Rejected> {
        found.authenticity.get_or_init(|| {
            let rejected = |verdict, cause| Err(Rejected { verdict, cause });
            let signature = match &found.signature {
                Ok(signature) => signature,
                Err(cause) => return rejected(Verdict::BadSignature, cause.clone()),
            };
            let not_listed = say!("receipt-not-listed", name = &statement.approver);
            match self.verify(statement, &found.bytes, signature) {
                Ok(Ok(())) => Ok(()),
                Ok(Err(Rejection::BadSignature(said))) => {
                    let cause = say!("receipt-bad", path = &found.path);
                    rejected(Verdict::BadSignature, keygen::with_quote(cause, &said))
                }
                Ok(Err(Rejection::UnknownSigner(said))) => rejected(
                    Verdict::UnknownSigner,
                    keygen::with_quote(not_listed, &said),
                ),
                Err(cause) => rejected(Verdict::UnknownSigner, cause),
            }
        })
    }

    /// Verifies a signature, also where a checkout or an editor has changed the statement's line ends or added one.
    fn verify(
        &self,
        statement: &Statement,
        bytes: &[u8],
        signature: &[u8],
    ) -> Result<Result<(), Rejection>, Phrase> {
        let (keygen, signers) = self.means.as_ref().map_err(Phrase::clone)?;
        let signature: String = text::canonical(signature)
            .lines()
            .map(|line| format!("{}\n", line.trim()))
            .collect();
        let with_lf = text::canonical(bytes);
        let mut spellings = vec![bytes, with_lf.as_bytes(), with_lf.trim_end().as_bytes()];
        spellings.dedup();
        // Only a list with dates is asked about another time, which an older OpenSSH cannot be.
        let then = signers.has_dates().then_some(statement.at);
        let name = &statement.approver;
        let mut result = Ok(());
        for message in spellings {
            let at = |time| keygen.verify(&signers.text, name, message, &signature, time);
            result = at(then)?;
            if result.is_ok() && then.is_some() && self.validity == Validity::WhenSignedAndNow {
                result = at(None)?;
            }
            if !matches!(result, Err(Rejection::BadSignature(_))) {
                break;
            }
        }
        Ok(result)
    }
}
