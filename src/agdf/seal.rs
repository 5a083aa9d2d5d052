//! What the seals of all versions share: the content digest, the status, and naming the file that broke it.

use super::{
    SealStatus,
    meta::Meta,
    sections::{Sections, key_value},
};
use crate::{
    base::{Phrase, files, say},
    gate::Reason,
    model::{Finding, ProjectPath, Sources, TextDigest},
};
use std::collections::BTreeMap;

/// The fields of Run Meta that change with every revision.
const VOLATILE: [&str; 4] = ["revision", "revision_id", "content_seal", "approval_seal"];

/// The seals that a run's files give now.
pub struct Computed {
    pub content: String,
    pub approval: String,
}

/// Returns the run file without its volatile fields.
pub fn body(sections: &Sections) -> String {
    let meta = sections.meta_span();
    let mut kept = Vec::new();
    for (at, &line) in sections.lines.iter().enumerate() {
        if meta.contains(&at)
            && let Some((key, _)) = key_value(line)
            && VOLATILE.contains(&key)
        {
            continue;
        }
        kept.push(line);
    }
    kept.join("\n")
}

/// Computes the content seal. `listed` holds the path and the digest of each sealed file.
pub fn content(domain: &str, body: &str, listed: &[(&str, &str)]) -> String {
    let mut parts = vec![domain, "\n", body, "\n\0artefacts"];
    for &(path, digest) in listed {
        parts.extend(["\n", path, "\t", digest]);
    }
    files::digest(parts)
}

/// Compares the stored seals with the computed ones. An unsealed run is spared the computing.
pub fn judge(meta: &Meta, compute: impl FnOnce() -> Computed) -> SealStatus {
    let (content, approval) = match meta.seals() {
        Ok(stored) => stored,
        Err(status) => return status,
    };
    let computed = compute();
    if computed.approval != approval {
        SealStatus::ApprovalsChanged
    } else if computed.content != content {
        SealStatus::ContentChanged
    } else {
        SealStatus::Valid
    }
}

/// By path, the digest (or its start) that the run last noted for a file.
pub type Noted = BTreeMap<ProjectPath, TextDigest>;

pub fn finding(
    seal: SealStatus,
    file: &ProjectPath,
    sources: &Sources,
    noted: &Noted,
) -> Option<Finding> {
    let (reason, detail) = match seal {
        SealStatus::Invalid => (Reason::SealInvalid, say!("in-file", path = file)),
        SealStatus::ApprovalsChanged => (Reason::ApprovalsUnrecorded, say!("in-file", path = file)),
        SealStatus::ContentChanged => (Reason::SealMismatch, culprit(file, sources, noted)),
        SealStatus::None | SealStatus::Unsealed | SealStatus::Valid => return None,
    };
    Some(Finding::block(reason, detail))
}

fn culprit(file: &ProjectPath, sources: &Sources, noted: &Noted) -> Phrase {
    let (mut changed, mut unproven) = (Vec::new(), Vec::new());
    for (path, source) in sources.iter() {
        match noted.get(path) {
            Some(digest) if sources.matches(path, digest) => {}
            Some(_) => changed.push(path),
            None => unproven.push((path, source.stamp.unwrap_or_default())),
        }
    }
    if let [first, rest @ ..] = changed.as_slice() {
        return say!("seal-file-changed", path = *first, more = rest.len());
    }
    // A version-2 run notes no digest for a draft. Among the files that remain, the newest is the best lead.
    match unproven
        .iter()
        .max_by_key(|(_, stamp)| (!stamp.exists(), stamp.modified))
    {
        Some((path, _)) if unproven.len() > 1 => say!("seal-file-probably", path = *path),
        _ => say!("seal-file-changed", path = file, more = 0),
    }
}
