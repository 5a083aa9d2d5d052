//! Holding an approval against its receipts.

use super::{
    Keygen, Signers, Statement,
    keygen::{self, Rejection},
    receipts,
    statement::{self, SignedCode},
};
use crate::{
    base::{Phrase, files, say, text},
    gate::Gate,
    model::{ProjectPath, RunId, Situation},
};
use jiff::Timestamp;
use rayon::prelude::*;
use serde::Serialize;
use std::{collections::BTreeSet, path::Path};

/// Of several receipts for one approval, the one with the first verdict counts.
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
    /// As the receipt claims it. It is proven only with the first three verdicts.
    pub approver: Option<String>,
    pub files: Vec<ProjectPath>,
    pub cause: Option<Phrase>,
    pub receipt: Option<ProjectPath>,
    pub at: Option<Timestamp>,
    pub code: Option<SignedCode>,
}

impl Check {
    /// Who is proven to have signed.
    pub fn signer(&self) -> Option<&str> {
        self.approver
            .as_deref()
            .filter(|_| self.verdict <= Verdict::DocumentsChanged)
    }
}

pub struct Checker<'a> {
    root: &'a Path,
    /// Or why no signature can be accepted.
    means: Result<(Keygen, Signers), Phrase>,
}

impl<'a> Checker<'a> {
    pub fn new(root: &'a Path, signers: Result<Signers, Phrase>) -> Checker<'a> {
        Checker {
            root,
            means: Keygen::find(root).and_then(|keygen| Ok((keygen, signers?))),
        }
    }

    pub fn problem(&self) -> Option<&Phrase> {
        self.means.as_ref().err()
    }

    /// The gates that the run shows as approved. A clone knows a swarm's approval only by its receipt.
    pub fn approved_gates(&self, run: &Situation) -> Vec<Gate> {
        let mut gates = BTreeSet::from_iter(run.approvals.keys().copied());
        if run.id.swarm_name().is_some()
            && receipts::paths(self.root, &run.id, Gate::Swarm) != Ok(Vec::new())
        {
            gates.insert(Gate::Swarm);
        }
        gates.into_iter().collect()
    }

    /// In the order given.
    pub fn check_all(&self, approvals: &[(&Situation, Gate)]) -> Vec<Check> {
        approvals
            .par_iter()
            .map(|(run, gate)| self.check(run, *gate))
            .collect()
    }

    fn check(&self, run: &Situation, gate: Gate) -> Check {
        let mut unsigned = Check {
            run_id: run.id.clone(),
            gate,
            verdict: Verdict::Unsigned,
            approver: None,
            files: Vec::new(),
            cause: None,
            receipt: None,
            at: None,
            code: None,
        };
        let paths = receipts::paths(self.root, &run.id, gate).unwrap_or_else(|cause| {
            unsigned.cause = Some(cause);
            Vec::new()
        });
        let checks = paths.into_iter().map(|path| {
            self.check_receipt(
                run,
                Check {
                    receipt: Some(path),
                    ..unsigned.clone()
                },
            )
        });
        checks
            .min_by_key(|check| (check.verdict, std::cmp::Reverse(check.at)))
            .unwrap_or(unsigned)
    }

    /// `blank` names the receipt, and has no verdict yet.
    fn check_receipt(&self, run: &Situation, blank: Check) -> Check {
        let path = blank.receipt.clone().unwrap_or_default();
        let failed = |verdict, approver, cause| Check {
            verdict,
            approver,
            cause: Some(cause),
            ..blank.clone()
        };
        let (statement, bytes, signature) = match self.read(&path) {
            Ok(read) => read,
            Err(cause) => return failed(Verdict::BadSignature, None, cause),
        };
        let approver = Some(statement.approver.clone());
        let rejection = self.verify(&statement.approver, &bytes, &signature);
        if let Ok(Err(Rejection::BadSignature(said))) = &rejection {
            let cause = say!("receipt-bad", path = &path).and(keygen::quoted(said));
            return failed(Verdict::BadSignature, approver, cause);
        }
        if statement.run_id != run.id || statement.gate != blank.gate {
            let cause = say!(
                "receipt-foreign",
                path = &path,
                run = &statement.run_id,
                gate = statement.gate
            );
            return failed(Verdict::Unsigned, None, cause);
        }
        let not_listed = say!("receipt-not-listed", name = &statement.approver);
        match rejection {
            Ok(Ok(())) => {}
            Ok(Err(Rejection::UnknownSigner(said))) if !said.trim().is_empty() => {
                return failed(
                    Verdict::UnknownSigner,
                    approver,
                    not_listed.and(keygen::quoted(&said)),
                );
            }
            Ok(Err(_)) => return failed(Verdict::UnknownSigner, approver, not_listed),
            Err(cause) => return failed(Verdict::UnknownSigner, approver, cause),
        }

        let now = statement::subject_of(run, blank.gate);
        let paths = BTreeSet::from_iter(now.keys().chain(statement.subject.keys()));
        let files = Vec::from_iter(
            paths
                .into_iter()
                .filter(|&path| now.get(path) != statement.subject.get(path))
                .cloned(),
        );
        let verdict = if files.is_empty() {
            Verdict::Signed
        } else {
            Verdict::DocumentsChanged
        };
        Check {
            verdict,
            approver,
            files,
            at: Some(statement.at),
            code: statement.code,
            ..blank
        }
    }

    fn read(&self, path: &ProjectPath) -> Result<(Statement, Vec<u8>, String), Phrase> {
        let read =
            |path: &str| files::read_inside(self.root, path).map_err(|error| error.phrase(path));
        let (bytes, _) = read(path)?;
        let statement = Statement::parse(path, &bytes)?;
        let (signature, _) = read(&format!("{path}.sig"))?;
        let lines = Vec::from_iter(
            text::canonical(&signature)
                .lines()
                .map(|line| line.trim().to_owned()),
        );
        Ok((statement, bytes, lines.join("\n") + "\n"))
    }

    /// A checkout or an editor may have changed the line ends, or added one. The statement is the same.
    fn verify(
        &self,
        name: &str,
        bytes: &[u8],
        signature: &str,
    ) -> Result<Result<(), Rejection>, Phrase> {
        let (keygen, signers) = self.means.as_ref().map_err(Phrase::clone)?;
        let with_lf = text::canonical(bytes);
        let mut spellings = vec![bytes, with_lf.as_bytes(), with_lf.trim_end().as_bytes()];
        spellings.dedup();
        let mut result = Ok(());
        for spelling in spellings {
            result = keygen.verify(&signers.text, name, spelling, signature)?;
            if !matches!(result, Err(Rejection::BadSignature(_))) {
                break;
            }
        }
        Ok(result)
    }
}
