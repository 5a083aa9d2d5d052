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

/// The run file without the four lines that change with every revision.
pub fn body(sections: &Sections) -> String {
    let meta = sections.meta_span();
    let volatile = |line| {
        matches!(
            key_value(line),
            Some((
                "revision" | "revision_id" | "content_seal" | "approval_seal",
                _
            ))
        )
    };
    let kept = sections
        .lines
        .iter()
        .enumerate()
        .filter(|(at, line)| !(meta.contains(at) && volatile(line)));
    kept.map(|(_, line)| *line).collect::<Vec<_>>().join("\n")
}

pub fn content<'a>(
    domain: &'a str,
    body: &'a str,
    listed: impl Iterator<Item = (&'a str, &'a str)>,
) -> String {
    files::digest(
        [domain, "\n", body, "\n\0artefacts"]
            .into_iter()
            .chain(listed.flat_map(|(path, digest)| ["\n", path, "\t", digest])),
    )
}

/// Compares the stored seals with the `computed` content and approval seals.
pub fn judge(meta: &Meta, computed: impl FnOnce() -> (String, String)) -> SealStatus {
    let (content, approval) = match meta.seals() {
        Ok(stored) => stored,
        Err(status) => return status,
    };
    match computed() {
        (_, actual) if actual != approval => SealStatus::ApprovalsChanged,
        (actual, _) if actual != content => SealStatus::ContentChanged,
        _ => SealStatus::Valid,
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
