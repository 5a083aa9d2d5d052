//! What a person reads about signing: on the card, and from `verify`.

use super::card::Notice;
use crate::{
    base::{Phrase, say, text::shell_word},
    review::Signing,
    signing::{Check, SIGNERS, Verdict},
};
use std::collections::BTreeMap;

/// How many changed files a line names.
const MOST_FILES: usize = 8;

pub fn warnings(signing: &Signing, checks: &[Check]) -> Vec<Phrase> {
    let mut warnings = Vec::new();
    if let Signing::Vanished(record) = signing {
        let record = record.as_path();
        warnings.push(say!("signers-vanished", path = SIGNERS, sign = record));
    }
    // A changed document also changes every later receipt, so the first of a kind says enough.
    let mut by_verdict = BTreeMap::new();
    for check in checks.iter().filter(|check| is_faulty(check)) {
        let (gates, _) = by_verdict
            .entry(check.verdict)
            .or_insert((Vec::new(), check));
        gates.push(check.gate.id());
    }
    for (gates, first) in by_verdict.into_values() {
        let (gates, finding) = (gates.join(", "), finding(first));
        warnings.push(say!("notice-receipt", gates = gates, finding = finding));
    }
    warnings
}

fn is_faulty(check: &Check) -> bool {
    !matches!(check.verdict, Verdict::Signed | Verdict::Unsigned)
}

/// Who has signed which gates, and which nobody has.
pub fn remark(checks: &[Check]) -> Option<Notice> {
    let mut by_signer: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
    for check in checks.iter().filter(|check| !is_faulty(check)) {
        let gates = by_signer.entry(check.signer()).or_default();
        gates.push(check.gate.id());
    }
    let sentences = by_signer
        .into_iter()
        .rev()
        .map(|(signer, gates)| match signer {
            Some(name) => say!("notice-signed", gates = gates.join(", "), name = name),
            None => say!("notice-unsigned", gates = gates.join(", ")),
        });
    sentences.reduce(Phrase::and).map(Notice::remark)
}

pub fn finding(check: &Check) -> Phrase {
    let name = check.approver.as_deref().unwrap_or_default();
    let named = check.files.iter().take(MOST_FILES);
    let mut files: Vec<_> = named.map(|path| path.to_string()).collect();
    if check.files.len() > MOST_FILES {
        files.push(format!("+{}", check.files.len() - MOST_FILES));
    }
    let files = files.join(", ");
    let verdict = match check.verdict {
        Verdict::Signed => say!("verdict-signed", name = name),
        Verdict::Unsigned => say!("verdict-unsigned"),
        Verdict::BadSignature => say!("verdict-bad-signature"),
        Verdict::UnknownSigner => say!("verdict-unknown-signer"),
        Verdict::DocumentsChanged => say!("verdict-documents-changed", name = name, files = files),
        Verdict::CodeChanged => say!("verdict-code-changed", name = name, files = files),
    };
    check.cause.iter().cloned().fold(verdict, Phrase::and)
}

/// Returns what to do about a check's verdict, or `None` where nothing has to be done.
pub fn way_out(check: &Check) -> Option<Phrase> {
    let (run, gate) = (shell_word(&check.run_id), check.gate);
    let command = format!("gatecard sign --run {run} --gate {gate}");
    match check.verdict {
        Verdict::Signed => None,
        Verdict::Unsigned => Some(say!("way-out-sign", command = command)),
        Verdict::UnknownSigner => Some(say!("way-out-list", command = command)),
        Verdict::BadSignature | Verdict::DocumentsChanged | Verdict::CodeChanged => {
            Some(say!("way-out-restore", command = command))
        }
    }
}
